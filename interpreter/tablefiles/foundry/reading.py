"""Foundry VTT's RollTables, versions 10 to 13, as JSON or YAML."""

import json
from itertools import pairwise
from pathlib import Path

from ... import limits
from ...documents.nodes import Node
from ...documents.reader import parse_document
from ...errors import Place, Report, RulesError
from ...language.chances import reach
from ...language.dice import Pool
from ...language.ranges import Span, label, merged, overlaps, touching, without
from ...language.scalars import read_dice, read_whole, read_whole_cell
from ..dialects import SHEET_VALUE, from_foundry
from ..found import FoundRow, FoundTable, text_cell, too_many_cells
from ..keys import key_spans
from ..links import link_to, without_rolls
from .markup import paragraphs_of

USUAL_PICTURES = "icons/svg/"


def foundry_tables(path: Path, text: str, report: Report) -> list[FoundTable]:
    start = Place(str(path), 1, 1)
    root = _document(path, text, start)
    documents = [node for node in (root["tables"].items or root.items) if node["results"].is_list]
    if not any(node["results"].items for node in documents):
        raise RulesError(
            "This is no Foundry RollTable: it has no 'results'. In Foundry, use Export Data on the table.",
            start,
        )
    for node in [node for node in (root["tables"].items or root.items) if not node["results"].items]:
        report.warn(
            f"'{node['name'].text or 'This'}' has no results, so it is left out.", node.place or start
        )
    try:
        return [_table(node, path, start, report) for node in documents if node["results"].items]
    except RulesError as error:
        raise error.locate(start) from None


def _document(path: Path, text: str, start: Place) -> Node:
    """Read as YAML, for the line numbers; as JSON where the two differ, or where each line is a table."""
    try:
        return parse_document(text, str(path))
    except RulesError:
        if path.suffix.lower() in (".yaml", ".yml"):
            raise
    try:
        is_lines = path.suffix.lower() == ".db"
        return Node.of(
            [json.loads(line) for line in text.splitlines() if line.strip()]
            if is_lines
            else json.loads(text),
            quoted=True,
        )
    except json.JSONDecodeError as error:
        raise RulesError(
            "This is not sound JSON here. Export the table from Foundry again.",
            Place(str(path), error.lineno, error.colno),
        ) from error
    except (RecursionError, ValueError, RulesError) as error:
        raise RulesError(
            "This JSON is nested too deeply, or has too large a number. Export it again.", start
        ) from error


def _table(node: Node, path: Path, start: Place, report: Report) -> FoundTable:
    columns = [column.text for column in node["flags"]["rulewright"]["columns"].items] or ["result"]
    table = FoundTable(
        node["name"].text or path.stem, [Node(column, start) for column in columns], node.place or start
    )
    sources = (
        node["_stats"]["exportSource"]["uuid"],
        node["flags"]["exportSource"]["uuid"],
        node["_stats"]["compendiumSource"],
        node["flags"]["core"]["sourceId"],
    )
    ids = [node["_id"].text, *(source.text.rpartition(".")[2] for source in sources)]
    table.link_id, *table.other_ids = list(filter(None, ids)) or [
        f"{path.stem} at {table.place.line if table.place else 0}"
    ]
    table.about = without_rolls("\n".join(paragraphs_of(node["description"].text, start, Report())))
    results, top = [one.holding({"text": one}) if one.is_scalar else one for one in node["results"].items], 0
    _warn_of_what_is_dropped(node, start, report)
    # With no formula, Foundry works the ranges out again from the weights.
    is_reweighed = not node["formula"].text.strip() and any("weight" in result for result in results)
    by_weight = is_reweighed or not any(
        result["range"].items and any(end.text for end in result["range"].items) for result in results
    )
    for result in results:
        place, ends = (
            result.place or start,
            [read_whole_cell(end.text) for end in result["range"].items],
        )
        if by_weight:
            ends = [top + 1, top := top + max(read_whole(result["weight"].text) or 1, 1)]
        low, high = ends if len(ends) == 2 else (None, None)
        if low is None or high is None or low > high:
            raise RulesError(
                f"This result's range is '{result['range']}'. Give it a lowest and a highest number, such as [1, 5].",
                place,
            )
        row = FoundRow(str(Span(low, high)), [Span(low, high)], _cells(result, columns, place, report), place)
        own = result["flags"]["rulewright"]
        if own["key"].text and own["range"].plain() == [low, high]:
            row.spans = key_spans(own["key"].text)
            row.key = label(row.spans) or own["key"].text
        table.rows.append(row)
    table.rows.sort(key=lambda row: row.spans[0].low if row.spans else 0)
    if not table.is_numbered:
        return table
    _join_overlaps(table, report)
    if node["formula"].text.strip():
        table.roll = _roll(node, table, node["formula"].place or start, report)
        if not node["flags"]["rulewright"]["formula"].text:  # our own export says what its gaps were
            _roll_again_in_gaps(table, report)
    return table


def _join_overlaps(table: FoundTable, report: Report) -> None:
    """Foundry gives every row that fits."""
    if not (shared := overlaps([row.spans for row in table.rows])):
        return
    message = f"Several results fit {shared[0][0]}. Foundry gives them all, so they are joined in one row."
    report.warn(message, table.rows[shared[0][2]].place)
    edges = sorted({edge for row in table.rows for low, high in row.spans for edge in (low, high + 1)})
    if len(edges) * len(table.rows) > limits.NODES:
        raise too_many_cells(table.place or Place(""))
    rows = []
    for span in (Span(low, following - 1) for low, following in pairwise(edges)):
        if fitting := [row for row in table.rows if touching(span, row.spans)]:
            columns = zip(*(row.cells for row in fitting), strict=True)
            cells = [
                column[0].holding("; ".join(cell.text for cell in column if cell.text)) for column in columns
            ]
            rows.append(FoundRow(str(span), [span], cells, fitting[0].place))
    table.rows = rows


def _roll_again_in_gaps(table: FoundTable, report: Report) -> None:
    assert table.roll
    possible = reach(read_dice(Node(table.roll)))
    missing = without(possible, merged(span for row in table.rows for span in row.spans))
    if missing == possible:
        raise RulesError(f"{table.roll} can't roll any of this table's rows. Mend its formula.", table.place)
    if missing:
        report.warn(
            f"No result fits {label(missing[:12])}, so the table rolls again there, as in Foundry.",
            table.place,
        )
        again = [text_cell(link_to(table.link_id, table.name), table.place)]
        again += [Node("", table.place)] * (len(table.headers) - 1)
        table.rows += [FoundRow(str(span), [span], again, table.place) for span in missing]
        table.rows.sort(key=lambda row: row.spans)


def _roll(node: Node, table: FoundTable, place: Place, report: Report) -> str:
    formula, own = node["formula"].text, node["flags"]["rulewright"]
    written = (
        own["roll"].text if own["formula"].text == formula else from_foundry(SHEET_VALUE.sub("", formula))
    )
    if not written:
        cure = "Change it to plain dice, such as 2d6+1, and import the table again."
        raise RulesError(f"The formula '{formula}' has no dice here with the same odds. {cure}", place)
    for value in SHEET_VALUE.findall(formula):
        cure = "To add a bonus, use: table roll --dice"
        report.warn(
            f"'{value.lstrip('+- ')}' comes from a sheet in Foundry, so it counts as 0 here. {cure}", place
        )
    dice = read_dice(Node(written))
    covered = merged(span for row in table.rows for span in row.spans)
    low, high = covered[0].low, covered[-1].high
    if (
        isinstance(dice, Pool)
        and dice == Pool(1, dice.sides)
        and low == 1
        and high < dice.sides
        and not own["roll"].text
    ):
        fitting = Pool(1, int(high))
        report.warn(
            f"The formula is {dice}, but the rows end at {high}. So the table rolls {fitting}.", place
        )
        return str(fitting)
    return str(dice)


def _warn_of_what_is_dropped(node: Node, start: Place, report: Report) -> None:
    results = node["results"].items
    if node["replacement"].text.lower() == "false":
        cure = "For several results with no repeats, use: table roll -n 3 --unique"
        report.warn(
            f"'replacement: false' is dropped: a table here keeps no memory. {cure}",
            node["replacement"].place or start,
        )
    for result in [one for one in results if one["drawn"].text.lower() == "true"][:1]:
        report.warn(
            "Which results have been drawn is dropped. All of them can come up.", result.place or start
        )
    for result in [
        one for one in results if one["img"].text and not one["img"].text.startswith(USUAL_PICTURES)
    ][:1]:
        report.warn("The results' pictures are dropped.", result.place or start)


def _link(result: Node, words: str) -> str:
    """To the table that a result stands for. A pack's result does not say what kind of thing it is."""
    *kinds, target = result["documentUuid"].text.split(".")
    collection = result["documentCollection"].text or result["collection"].text
    target = target or result["documentId"].text or result["resultId"].text
    is_table = "RollTable" in (*kinds, collection)
    if result["type"].text in ("0", "text") or not (is_table or target):
        return ""
    return link_to(target or "unknown", words, may_be_no_table=not is_table)


def _cells(result: Node, columns: list[str], place: Place, report: Report) -> list[Node]:
    paragraphs = paragraphs_of(result["description"].text or result["text"].text, place, report)
    name = result["name"].text.strip()
    if link := _link(result, name or without_rolls(" ".join(paragraphs))):
        link = "\n".join([link, *(text for text in paragraphs if name and text != name)])
        return [text_cell(text, place) for text in (link, *[""] * (len(columns) - 1))]
    if not (paragraphs or result["name"].text.strip() or "rulewright" in result["flags"]):
        report.warn("This result has no text, so its row is empty.", place)
    if name:
        paragraphs = (
            paragraphs
            if paragraphs[:1] == [name]
            else [f"{name}: {paragraphs[0]}" if paragraphs else name, *paragraphs[1:]]
        )
    if len(columns) == 1:
        return [text_cell("\n".join(paragraphs), place)]
    cells = dict.fromkeys(columns, "")
    for paragraph in paragraphs:
        column, colon, text = paragraph.partition(":")
        if not (colon and column in cells):
            report.warn(f"'{paragraph[:40]}' names no column, so it is added to {columns[-1]}.", place)
            column, text = columns[-1], paragraph
        cells[column] = f"{cells[column]}\n{text.strip()}".strip()
    return [text_cell(text, place) for text in cells.values()]
