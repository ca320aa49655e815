"""The keys of a found table: telling a range from a word or a date, and making keys where there are none."""

import re
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from ..documents.nodes import Node
from ..errors import Report, RulesError
from ..language.ranges import DASHES, Span, merged, read_key
from ..language.scalars import read_whole
from ..spelling import loose
from .found import DICE, NAMED_DATE, NUMERIC_DATE, TURNED_INTO_A_DATE, DateText, FoundRow, dice_in

LOWS = ("min", "minimum", "from", "low", "lower", "start", "min_roll", "roll_min", "range_start", "von", "de")
HIGHS = ("max", "maximum", "to", "high", "upper", "end", "max_roll", "roll_max", "range_end", "bis", "à")
WEIGHTS = ("weight", "weights", "frequency", "chance", "odds", "probability")
ROLLED = ("roll", "die", "dice")
KEYS = (*ROLLED, "range", "key", "#", "no.", "number")
PERCENTAGE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,9})?) ?(%?)")
DAYS_SINCE_1900 = range(36_000, 60_000)  # how a spreadsheet stores a date of our times


def _key_text(text: str) -> str:
    text = text.translate(DASHES).strip().lower()[:200]
    text = re.sub(r"(?<=[0-9])(?:\.0+|[.:)*†%]+)$", "", text)
    text = re.sub(r"^([2-9]) ?- ?0$", r"\1-10", text)
    return re.sub(r"(?<=[0-9]) (?:or|and|&) (?=[0-9])", ", ", text)


def key_spans(text: str) -> list[Span]:
    """Nothing for a word."""
    try:
        return read_key(_key_text(text)) or []
    except RulesError:
        return []


def is_blank(node: Node) -> bool:
    return not node.text.translate(DASHES).strip("-")


def is_dash(node: Node) -> bool:
    """As a key: the row can't be rolled."""
    return bool(node.text) and is_blank(node)


def _is_date(node: Node) -> bool:
    return isinstance(node.value, DateText) or bool(
        NAMED_DATE.fullmatch(node.text) or NUMERIC_DATE.fullmatch(node.text)
    )


def looks_like_key(node: Node) -> bool:
    return bool(key_spans(node.text)) or _is_date(node)


def heads_keys(node: Node) -> bool:
    return loose(node.text) in (*KEYS, *LOWS, *WEIGHTS) or bool(dice_in(node.text))


def is_key_column(body: list[list[Node]], at: int) -> bool:
    filled = [row[at] for row in body[:500] if not is_blank(row[at])]
    return sum(map(looks_like_key, filled)) * 2 > len(filled)


def covered_by(body: list[list[Node]], at: int) -> list[Span]:
    """What a column covers, if it is all ranges that rise, as keys do."""
    keys = [key_spans(row[at].text) for row in body if not is_blank(row[at])]
    spans = sorted(span for key in keys for span in key)
    rises = all(keys) and keys == sorted(keys) and all(one.high < other.low for one, other in pairwise(spans))
    return merged(spans) if rises else []


def read_spans(node: Node, above: list[FoundRow]) -> list[Span]:
    spans, before = key_spans(node.text), above[-1].spans[-1].high if above else 0
    if _is_date(node) or (before < 1_000 and read_whole(node.text) in DAYS_SINCE_1900):
        raise node.error(TURNED_INTO_A_DATE.format(node))
    if not (spans or read_key(_key_text(node.text))):
        cure = "Write it like 7, 15-19, 25+ or 14 or less."
        raise node.error(f"'{node.text[:40]}' is not a number or a range. {cure}")
    if spans == [Span(0, 0)] and before in (9, 99) and above[0].spans[0].low == 1:
        return [Span(before + 1, before + 1)]  # the 0 of a d10, or 00 with its zeros lost
    return spans


def with_keys_first(rows: list[list[Node]], report: Report) -> list[list[Node]]:
    """Of a header and its rows. The keys may be two columns of ends, weights, further along, or missing."""
    header, *body = rows
    names = [*(loose(re.sub(r"\(?%\)?", "", cell.text)) for cell in header), ""]
    if header[1:] and all(row[0].text.endswith("%") and PERCENTAGE.fullmatch(row[0].text) for row in body):
        names[0] = "chance"
    numbered = [at for at in range(len(header)) if is_key_column(body, at)]

    def fronted(heading: Node, keys: list[Node], *gone: int) -> list[list[Node]]:
        rests = ([cell for at, cell in enumerate(row) if at not in gone] for row in rows)
        return [[key, *rest] for key, rest in zip([heading, *keys], rests, strict=True)]

    for low in numbered[:1]:
        if names[low] in LOWS and names[low + 1] in HIGHS and header[2:]:
            return fronted(Node(""), [_between(row[low], row[low + 1], report) for row in body], low, low + 1)
    if len(header) == 1:
        report.warn(
            f"This list has no numbers, so its {len(body)} lines are numbered in order.", body[0][0].place
        )
        return fronted(Node(""), [Node(str(number), row[0].place) for number, row in enumerate(body, 1)])
    for at in [at for at in numbered if at and is_only_dice(header[at]) and covered_by(body, at)]:
        if header[0].text and not heads_keys(header[0]) and not key_spans(header[0].text):
            return fronted(header[at], [row[at] for row in body], at)
    if names[0] == "key" or (0 in numbered and names[0] not in WEIGHTS):
        return rows
    for at in [at for at in numbered if names[at] in KEYS or dice_in(header[at].text)]:
        return fronted(header[at], [row[at] for row in body], at)
    may_weigh = range(2 if len(header) == 2 else 1)
    for at in [at for at in may_weigh if names[at] in WEIGHTS and not _is_worded(body, at)]:
        weights = _weights(header[at], [row[at] for row in body])
        spans = (
            Span(top - weight + 1, top) for weight, top in zip(weights, accumulate(weights), strict=True)
        )
        return fronted(
            Node(""), [row[at].holding(str(span)) for row, span in zip(body, spans, strict=True)], at
        )
    return rows


def is_only_dice(header: Node) -> bool:
    """As `d20` or `Roll (d20)`, and unlike `Days (d4)`."""
    rest = re.sub(r"\W+", "", DICE.sub("", header.text)).lower()
    return bool(dice_in(header.text)) and rest in ("", *KEYS)


def _is_worded(body: list[list[Node]], at: int) -> bool:
    """Odds such as 'Likely' and 'Small chance' name their rows, and don't weigh them."""
    return sum(row[at].text[:1].isalpha() for row in body) * 2 > len(body)


def _between(low: Node, high: Node, report: Report) -> Node:
    first, last = _key_text(low.text), _key_text(high.text)
    if bool(first) != bool(last):
        only = first or last
        message = f"This row has only one end, so it is read as just {only}. For an open end, write {only}+."
        report.warn(message, low.place)
    return low.holding(
        f"{first} to {last}" if first and last and first != last.rstrip("+") else last or first
    )


def _weights(header: Node, cells: list[Node]) -> list[int]:
    if "%" not in header.text and not any("%" in cell.text for cell in cells):
        return list(map(_weight, cells))
    shares: list[Fraction] = []
    for cell in cells:
        if not (found := PERCENTAGE.fullmatch(cell.text)) or not (
            share := Fraction(found[1].replace(",", "."))
        ):
            raise cell.error(
                f"A chance is a percentage above 0, and this is '{cell}'. Mend it, or remove the row."
            )
        shares.append(share)
    decimals = max(len(re.sub("^[0-9]*.?|[ %]", "", cell.text)) for cell in cells)
    # Each may have been rounded by half of its last digit. Round numbers, such as 30% and 65%, were not.
    rounding = 0 if all(share % 5 == 0 for share in shares) else Fraction(len(shares), 2 * 10**decimals)
    if abs(sum(shares, Fraction()) - 100) > rounding:
        cure = "Make them add up to 100%, or write them as weights with no '%'."
        raise cells[0].error(f"These chances add up to {float(sum(shares)):g}%. {cure}")
    if decimals > 3:
        shares = [(share / 100).limit_denominator(1_000) for share in shares]
    scale = lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def _weight(node: Node) -> int:
    weight = read_whole(_key_text(node.text))
    if weight is None or weight < 1:
        raise node.error(
            f"A weight is a whole number from 1 up, and this is '{node}'. Mend it, or remove the row."
        )
    return weight
