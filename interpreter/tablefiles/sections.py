"""Tables side by side: the halves of one, or several columns of keys that share their results."""

from itertools import takewhile

from ..documents.nodes import Node
from ..language.ranges import merged, overlaps
from ..spelling import loose
from .found import FoundTable, dice_in
from .keys import covered_by, is_key_column


def sections_of(rows: list[list[Node]]) -> list[tuple[int, range]]:
    """Each column of keys with its columns of values. Keys with none of their own share the next ones."""
    header, *body = rows

    def starts_again(heading: str) -> bool:
        return loose(heading) == loose(header[0].text) or bool(dice_in(heading) and dice_in(header[0].text))

    later = [at for at, cell in enumerate(header[:-1]) if at and cell.text and starts_again(cell.text)]
    starts = sorted({0, *_alternative_keys(body), *(at for at in later if is_key_column(body, at))})
    if not any(cell.text for cell in header):
        starts = _unheaded_halves(body) or starts
    spans = [range(start + 1, end) for start, end in zip(starts, [*starts[1:], len(header)], strict=True)]
    return [(start, next(filter(None, spans[at:]))) for at, start in enumerate(starts)]


def _unheaded_halves(body: list[list[Node]]) -> list[int]:
    """Every other column, if between them they count on without a break."""
    starts = list(range(0, len(body[0]), 2))
    keys = [covered_by(body, at) for at in starts] if len(body[0]) % 2 == 0 and body[1:] else []
    is_unbroken = len(merged(span for key in keys for span in key)) == 1 and not overlaps(keys)
    return starts if is_unbroken and all(keys) else []


def _alternative_keys(body: list[list[Node]]) -> list[int]:
    """The columns after the first that share out the same numbers anew, as for each terrain or level."""
    covered = covered_by(body, 0)
    alike = list(takewhile(lambda at: covered_by(body, at) == covered, range(1, len(body[0]) - 1)))
    differs = any(row[at].text != row[0].text for row in body for at in alike)
    return alike if covered and differs else []


def halves_joined(tables: list[FoundTable]) -> list[FoundTable]:
    joined = tables[:1]
    for table in tables[1:]:
        last = joined[-1]
        is_alike = (last.roll, len(last.headers)) == (table.roll, len(table.headers))
        starts_anew = overlaps([last.rows[0].spans, table.rows[0].spans])
        if is_alike and not starts_anew and table.headers[0] is not last.headers[0]:
            last.rows = sorted(last.rows + table.rows, key=lambda row: row.spans)
        else:
            joined.append(table)
    share_results = len({table.headers[0].text for table in joined}) < len(joined)
    for table in joined if joined[1:] else ():
        table.name += f" {table.key_header if share_results else table.headers[0].text}"
    return joined
