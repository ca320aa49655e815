"""Foundry VTT's RollTables, versions 10 to 13, as JSON or YAML."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

from ...errors import Place, Report, RulesError
from ...model.ranges import Span, label
from ...text import tidy
from ..documents import parse_document
from ..nodes import Node
from ..scalars import read_dice, read_whole, read_whole_cell
from .found import FoundRow, FoundTable, text_cell
from .keys import key_spans

LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
TAG = re.compile(
    r"</?(?:p|br|div|span|a|b|i|u|em|strong|ul|ol|li|h[1-6]|table|img|script|style|sup|sub)\b[^<>]*>|&#?\w+;",
    re.IGNORECASE,
)


class _Paragraphs(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[list[str]] = [[]]
        self.is_hidden = False
        self.feed(html.replace("<![", "&lt;!["))
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_hidden = tag in ("script", "style")
        if tag == "br":
            self.found[-1].append("\n")
        elif tag in ("p", "div", "li", "tr", "td") or re.fullmatch("h[1-6]", tag):
            self.found.append([])

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False

    def handle_data(self, data: str) -> None:
        self.found[-1] += [] if self.is_hidden else [data]


def _paragraphs(html: str) -> list[str]:
    texts = ["".join(parts) for parts in _Paragraphs(html).found] if TAG.search(html) else [html]
    return [text for text in (tidy(LINK.sub(r"\1", text)).strip() for text in texts) if text]


def foundry_tables(path: Path, text: str, report: Report) -> list[FoundTable]:
    start = Place(str(path), 1, 1)
    root = _document(path, text, start)
    documents = [node for node in (root["tables"].items or root.items) if node["results"].is_list]
    if not any(node["results"].items for node in documents):
        raise RulesError(
            "This is no Foundry RollTable: it has no 'results'. In Foundry, use Export Data on the table.",
            start,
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
    results, top = node["results"].items, 0
    by_weight = not any(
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
    formula = node["formula"]
    try:
        table.roll = (
            str(read_dice(Node(formula.text.lower()))) if formula.text.strip() and table.is_numbered else None
        )
    except RulesError:
        report.warn(
            f"The formula '{formula}' is not dice that can be rolled here, so it is left out.",
            formula.place or start,
        )
    return table


def _cells(result: Node, columns: list[str], place: Place, report: Report) -> list[Node]:
    paragraphs = _paragraphs(result["description"].text or result["text"].text)
    if name := result["name"].text.strip():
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
