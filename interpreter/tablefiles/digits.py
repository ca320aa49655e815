"""Tables for dice that are read as digits: d44, d666, or one column for each of two rolls."""

import re
from math import isinf

from ..documents.nodes import Node
from ..errors import Report
from ..language.ranges import Span, label, merged
from .found import FoundTable, dice_in
from .keys import is_blank, key_spans

ONE_DIE = re.compile("1d([0-9]{1,2})")


def with_two_rolls_as_one(rows: list[list[Node]], report: Report) -> list[list[Node]]:
    """The first roll picks a group of rows, and the second a row in it."""
    header, *body = rows
    dice = [ONE_DIE.fullmatch(dice_in(cell.text) or "") for cell in header[:2]]
    if not (header[2:] and dice[0] and dice[1] and body[0][0].text):
        return rows
    first, second = int(dice[0][1]), int(dice[1][1])
    base, group, keys = 10 if second < 10 else 100, body[0][0], []
    for row in body:
        group = group if is_blank(row[0]) else row[0]
        tens, units = _faces(group, first), _faces(row[1], second)
        keys.append(merged(Span(ten * base + unit, ten * base + unit) for ten in tens for unit in units))
    has_groups = len({row[0].text for row in body} - {""}) < len(body)
    if not (has_groups and all(keys)) or sum(1 in _faces(row[1], second) for row in body) < 2:
        return rows
    roll = "1d66" if first == second == 6 else f"1d{first}*{base}+1d{second}"
    report.warn(f"This table takes two rolls, so they are read as digits: {roll}.", header[0].place)
    keyed = ([row[1].holding(label(key)), *row[2:]] for row, key in zip(body, keys, strict=True))
    return [[header[0].holding(roll), *header[2:]], *keyed]


def _faces(key: Node, sides: int) -> list[int]:
    spans = key_spans(key.text)
    return [face for face in range(1, sides + 1) if any(low <= face <= high for low, high in spans)]


def as_digits(table: FoundTable, report: Report) -> str | None:
    """Its dice: a d44 whose rows run from 11 is two d4, and one whose rows run from 1 has 44 sides."""
    named = re.fullmatch(r"1d\(?(([2-9])\2{1,2})\)?", table.roll or "")
    ends = [str(end) for row in table.rows for span in row.spans for end in span if not isinf(end)]
    if not named:
        return table.roll
    if named[1] == "66":
        if "66%" in table.key_header or (
            all(int(end) >= 11 for end in ends) and re.fullmatch("[1-6]{2}", min(ends))
        ):
            if table.roll != "1d66":
                report.warn(
                    "The rows run from 11, so 1d66 is read as two digits. In Dice Roller, write 1d66%.",
                    table.place,
                )
            return "1d66"
        return "1d(66)" if "1" in ends or table.roll != "1d66" else "1d66"
    digits, sides = len(named[1]), named[2]
    if not all(re.fullmatch(f"[1-{sides}]{{{digits}}}", end) for end in ends):
        return table.roll
    return "+".join(f"1d{sides}{place}" for place in ("*100", "*10", "")[-digits:])
