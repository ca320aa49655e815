"""Finding the table in a grid of cells: its header, its keys, and its halves if it is printed side by side."""

import re
from itertools import accumulate, zip_longest

from ...errors import Report, RulesError
from ...model.ranges import DASHES, Span, label, overlaps, read_key
from ...spelling import loose
from ..nodes import Node
from ..scalars import read_whole
from .found import NAMED_DATE, NUMERIC_DATE, TURNED_INTO_A_DATE, FoundRow, FoundTable, Grid, dice_in

LOWS = ("min", "minimum", "from", "low", "lower", "start", "min_roll", "roll_min", "range_start", "von", "de")
HIGHS = ("max", "maximum", "to", "high", "upper", "end", "max_roll", "roll_max", "range_end", "bis", "à")
WEIGHTS = ("weight", "weights", "frequency", "chance", "odds", "probability")
KEYS = ("roll", "range", "die", "dice", "key", "#", "no.", "number")
BLANKS = ("", "-", "--", "---")


def _key_text(text: str) -> str:
    text = text.translate(DASHES).strip().lower()[:200]
    text = re.sub(r"(?<=[0-9])(?:\.0+|[.:)*†%]+)$", "", text)
    return re.sub(r"(?<=[0-9]) (?:or|and|&) (?=[0-9])", ", ", text)


def key_spans(text: str) -> list[Span]:
    """Nothing for a word."""
    text = _key_text(text)
    try:
        return read_key(re.sub(r"^([2-9]) ?- ?0$", r"\1-10", text)) or []
    except RulesError:
        return []


def _looks_like_key(node: Node) -> bool:
    text = node.text.strip()
    return bool(key_spans(text) or NAMED_DATE.fullmatch(text) or NUMERIC_DATE.fullmatch(text))


def tables_in(grid: Grid, report: Report) -> list[FoundTable]:
    rows = [row for row in grid.rows if any(cell.text for cell in row)]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell.text})
    if len(rows) * len(used) > 4 * sum(map(len, rows)) + 100_000:
        raise RulesError(
            "One row here is far wider than the rest. Check its separators.", max(rows, key=len)[0].place
        )
    rows = [[row[at] if at < len(row) else Node("", row[0].place) for at in used] for row in rows]
    if not rows:
        return []
    titles, header, body = _split(
        rows, grid, headed=grid.has_header and rows[0][0].place == grid.rows[0][0].place
    )
    if not body:
        return []
    caption = " ".join([*titles, grid.caption, grid.name])
    name = titles[0] if titles else grid.name
    for row in body:
        if (
            not grid.has_header
            and any(cell.text for cell in header)
            and row[-1].text
            and not header[-1].text
            and row[-2].text
            and sum(bool(other[-1].text) for other in body[:200]) * 2 <= len(body[:200])
        ):
            raise RulesError(
                "This row has more cells than the header. Put text that holds the separator in double quotes.",
                row[0].place,
            )
    header, body = _with_keys(header, body, report)
    tables = [_table(name, header, body, key, values, report) for key, values in _sections(header, body)]
    for table in tables:
        table.roll = table.roll or (dice_in(caption) if table.is_numbered else None)
    return _halves_joined([table for table in tables if table.rows])


def _split(
    rows: list[list[Node]], grid: Grid, *, headed: bool
) -> tuple[list[str], list[Node], list[list[Node]]]:
    """Into titles, a header (perhaps blank) and the rest."""
    blank = [Node("", cell.place) for cell in rows[0]]
    first_key = next((at for at, row in enumerate(rows) if _looks_like_key(row[0])), len(rows))
    is_numbered = sum(_looks_like_key(row[0]) for row in rows[first_key:]) * 2 > max(
        len(rows) - first_key, first_key - 3
    )
    if is_numbered and (first_key == 0 or not headed or first_key <= 2):
        above = rows[:first_key]
        named = [
            at
            for at, row in enumerate(above)
            if any(cell.text for cell in row[1:]) or dice_in(row[0].text) == row[0].text
        ]
        at = named[-1] if named else len(above) - 1 if headed else len(above)
        titles = [next(cell.text for cell in row if cell.text) for row in above[:at]]
        return titles, above[at] if above[at:] else blank, rows[min(at + 1, first_key) :]
    if len(blank) == 1:
        is_heading = (
            headed or dice_in(rows[0][0].text[:12]) or loose(rows[0][0].text) in ("result", "results", "name")
        )
        return [], rows[0] if is_heading else blank, rows[bool(is_heading) :]
    at = (
        0
        if headed
        else next(
            (
                at
                for at, row in enumerate(rows)
                if any(cell.text for cell in row[1:]) and sum(bool(cell.text) for cell in row) > 1
            ),
            0,
        )
    )
    return [next(cell.text for cell in row if cell.text) for row in rows[:at]], rows[at], rows[at + 1 :]


def _with_keys(
    header: list[Node], body: list[list[Node]], report: Report
) -> tuple[list[Node], list[list[Node]]]:
    """Makes one column of keys, in front, out of two columns of ends, weights, or nothing at all."""
    names = [loose(cell.text) for cell in header]

    def without(*gone: int) -> tuple[list[Node], list[list[Node]]]:
        kept = [[cell for at, cell in enumerate(row) if at not in gone] for row in (header, *body)]
        return kept[0], kept[1:]

    def fronted(heading: Node, keys: list[Node], *gone: int) -> tuple[list[Node], list[list[Node]]]:
        rest, rows = without(*gone)
        return [heading, *rest], [[key, *row] for key, row in zip(keys, rows, strict=True)]

    numbered = [at for at in range(len(header)) if _is_key_column(body, at)]
    low = next(
        (
            at
            for at in numbered[:2]
            if names[at] in LOWS and names[at + 1 : at + 2] and names[at + 1] in HIGHS
        ),
        None,
    )
    if low is not None and not (low and 0 in numbered):
        return fronted(Node(""), [_between(row[low], row[low + 1], report) for row in body], low, low + 1)
    named = [at for at in numbered if names[at] in KEYS or dice_in(header[at].text)]
    weight = next((at for at, name in enumerate(names) if name in WEIGHTS), None)
    if weight is not None and not named and names[0] != "key" and (weight == 0 or 0 not in numbered):
        weights = [_weight(row[weight]) for row in body]
        keys = [
            row[weight].holding(str(Span(top - size + 1, top)))
            for row, size, top in zip(body, weights, accumulate(weights), strict=True)
        ]
        return fronted(Node(f"1d({sum(weights)})"), keys, weight)
    if named and 0 not in numbered and names[0] != "key":
        return fronted(header[named[0]], [row[named[0]] for row in body], named[0])
    if len(header) == 1:
        report.warn(
            f"This list has no numbers, so its {len(body)} lines are numbered in order.", body[0][0].place
        )
        return fronted(Node(""), [Node(str(number), row[0].place) for number, row in enumerate(body, 1)])
    return header, body


def _is_key_column(body: list[list[Node]], at: int) -> bool:
    filled = [row[at] for row in body[:500] if row[at].text.translate(DASHES) not in BLANKS]
    return sum(map(_looks_like_key, filled)) * 2 > len(filled)


def _between(low: Node, high: Node, report: Report) -> Node:
    if not (low.text and high.text):
        only = low.text or high.text
        report.warn(
            f"This row has only one end, so it is read as just {only}. For an open end, write {only}+.",
            low.place,
        )
        return low.holding(only)
    ends = (_key_text(low.text), _key_text(high.text))
    return low.holding(
        ends[0]
        if ends[0] == ends[1]
        else ends[1]
        if ends[1].endswith("+") and ends[1][:-1] == ends[0]
        else " to ".join(ends)
    )


def _weight(node: Node) -> int:
    weight = read_whole(_key_text(node.text))
    if weight is None or weight < 1:
        raise node.error(
            f"A weight is a whole number from 1 up, and this is '{node}'. Mend it, or remove the row."
        )
    return weight


def _sections(header: list[Node], body: list[list[Node]]) -> list[tuple[int, range]]:
    """Each column of keys with its columns of values. Keys with none of their own share the next ones."""
    first = loose(header[0].text)
    starts = [0] + [
        at
        for at in range(1, len(header) - 1)
        if header[at].text
        and (loose(header[at].text) == first or (dice_in(header[at].text) and dice_in(first)))
        and _is_key_column(body, at)
    ]
    spans = [range(start + 1, end) for start, end in zip(starts, [*starts[1:], len(header)], strict=True)]
    return [(start, next(span for span in spans[at:] if span)) for at, start in enumerate(starts)]


def _table(
    name: str, header: list[Node], body: list[list[Node]], key: int, values: range, report: Report
) -> FoundTable:
    weighted = re.fullmatch(r"1d\(([0-9]+)\)", header[key].text)
    table = FoundTable(name, [header[at] for at in values], body[0][0].place)
    is_numbered = _is_key_column(body, key) and not (
        header[key].text == "key" and not all(_looks_like_key(row[key]) for row in body)
    )
    if is_numbered:
        table.roll = (
            (header[key].text if weighted[1] == "66" else f"1d{weighted[1]}")
            if weighted
            else dice_in(header[key].text)
        )
    problems = Report()
    for row in body:
        node, cells = row[key], [row[at] for at in values]
        is_repeat = [cell.text for cell in row] == [cell.text for cell in header]
        is_keyless = node.text.translate(DASHES) in BLANKS
        if is_repeat or (
            is_keyless and (node.text or values.start > key + 1 or not any(cell.text for cell in cells))
        ):
            continue
        with problems.attempt(node.place):
            for cell in [
                cell
                for cell in cells
                if not cell.quoted
                and re.fullmatch(r"[0-9]{1,2}-[A-Z][a-z]{2}", cell.text)
                and NAMED_DATE.fullmatch(cell.text)
            ]:
                raise cell.error(TURNED_INTO_A_DATE.format(cell))
            if is_keyless:
                _carry_on(table, cells, node, report)
            elif not is_numbered:
                table.rows.append(FoundRow(node.text, [], cells, node.place))
            elif _looks_like_key(node) or any(cell.text for cell in cells):
                spans = _spans(node, table)
                table.rows.append(FoundRow(label(spans), spans, cells, node.place))
            else:
                report.warn(
                    f"'{node.text[:40]}' has no number and no result, so this line is left out.", node.place
                )
    problems.finish()
    return table


def _carry_on(table: FoundTable, cells: list[Node], node: Node, report: Report) -> None:
    if not table.rows:
        raise node.error("This row has no key. Give it a number, a range or a name in the first column.")
    report.warn("This row has no key, so its text is joined to the row above.", node.place)
    above = table.rows[-1]
    above.cells = [
        old.holding(f"{old.text} {new.text}".strip())
        for old, new in zip_longest(above.cells, cells, fillvalue=Node(""))
    ]


def _spans(node: Node, table: FoundTable) -> list[Span]:
    spans, before = key_spans(node.text), table.rows[-1].spans[-1].high if table.rows else 0
    is_serial_date = (
        spans and spans[0].low == spans[0].high and 36_000 < spans[0].low < 60_000 and before < 1_000
    )
    if NAMED_DATE.fullmatch(node.text) or NUMERIC_DATE.fullmatch(node.text) or is_serial_date:
        raise node.error(TURNED_INTO_A_DATE.format(node))
    if not spans:
        read_key(_key_text(node.text))
        raise node.error(
            f"'{node.text[:40]}' is not a number or a range. Write it like 7, 15-19, 25+ or 14 or less."
        )
    if spans == [Span(0, 0)] and before in (9, 99) and table.rows[0].spans[0].low == 1:
        return [Span(before + 1, before + 1)]  # the 0 of a d10, or 00 with its zeros lost
    return spans


def _halves_joined(tables: list[FoundTable]) -> list[FoundTable]:
    joined = tables[:1]
    for table in tables[1:]:
        last = joined[-1]
        is_alike = (last.roll, len(last.headers)) == (table.roll, len(table.headers))
        if (
            is_alike
            and not overlaps([[row.spans[0]] for row in last.rows[:1] + table.rows[:1] if row.spans])
            and table.rows[0].cells != last.rows[0].cells
        ):
            last.rows += table.rows
        else:
            joined.append(table)
    for table in joined if joined[1:] else ():
        table.name = f"{table.name} {table.headers[0].text}"
    return joined
