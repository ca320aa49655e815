"""The tables in a Markdown or Obsidian note, each under its heading."""

import re
from collections import Counter
from collections.abc import Iterator
from math import isinf
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .. import limits
from ..errors import Place, Report, RulesError
from ..language.chances import reach
from ..language.program import Hole, Table
from ..language.ranges import Span, read_key
from ..spelling import listing, titled
from ..text import markdown_text, printable
from .cells import TableCells, cell_grid, linked_tables
from .dialects import to_dice_roller
from .found import BLOCK_ID, FRONT_MATTER, PIPE_TABLE, RawGrid, text_cell, too_many_cells
from .foundry.writing import FAR
from .links import ROLL, as_dice, roll_of

WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
UNESCAPED_LINK_BAR = re.compile(r"(\[\[[^\[\]|\n]*?)(?<!\\)\|(?=[^\[\]|\n]*\]\])")
MARKUP = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|sup|sub|small|div|font)\b|<!--", re.IGNORECASE)
MOST_CELLS = limits.NODES // 5  # each takes several times the memory of a spreadsheet's


def markdown_grids(path: Path, text: str, report: Report) -> list[RawGrid]:
    if text.count("|") + text.count("\n") > MOST_CELLS:
        raise too_many_cells(Place(str(path), 1, 1), MOST_CELLS)
    if front_matter := FRONT_MATTER.match(text):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    numbers, lines = zip(*_with_tables_ended(UNESCAPED_LINK_BAR.sub(r"\1\\|", text)), strict=True)
    tokens = MarkdownIt("commonmark").enable("table").disable(["html_block", "code"]).parse("\n".join(lines))
    grids: list[RawGrid] = []
    settings: list[str] = []  # for each grid, the heading above its own
    headings: dict[str, str] = {}  # by tag, outermost first
    paragraph, place = "", Place(str(path))
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "table_open":
            *_, setting, heading = "", "", *headings.values()
            grids.append(RawGrid(heading or path.stem, [], has_header=True, caption=f"{paragraph} {heading}"))
            first, end = token.map or (0, 1)
            grids[-1].lines, grids[-1].is_headed = (
                set(range(numbers[first], numbers[end - 1] + 1)),
                bool(heading),
            )
            settings.append(setting)
            paragraph = ""
        elif token.type == "tr_open" and token.map:
            place = Place(str(path), numbers[token.map[0]], 1)
            line, rows = lines[token.map[0]].strip(" >\t"), grids[-1].rows
            written = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            if rows and "".join(written[len(rows[0]) :]).strip():
                report.warn(
                    "This row has more cells than the header, and the rest are left out. Write a bar as \\|.",
                    place,
                )
            rows.append([])
        elif token.type == "inline" and before:
            if before.type in ("th_open", "td_open"):
                if not re.fullmatch(r"\^[\w-]+", token.content) or grids[-1].rows[-1]:
                    grids[-1].rows[-1].append(text_cell(_words(token), place))
            elif before.type == "heading_open":
                outer = {tag: words for tag, words in headings.items() if tag < before.tag}
                headings, paragraph = outer | {before.tag: _words(token)}, ""
            else:
                paragraph = _words(token)
    _tell_apart(grids, settings)
    _find_block_ids(grids, text.split("\n"))
    return grids


def _with_tables_ended(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, and a blank one where prose and a table touch: Markdown would run them together."""
    lines = text.split("\n")
    is_row_ahead = False
    marked = []
    for at in reversed(range(len(lines))):
        marked.append((at + 1, lines[at]))
        if "|" in lines[at] or not lines[at].strip():
            is_row_ahead = "|" in lines[at] and not PIPE_TABLE.match("".join(lines[at + 1 : at + 2]))
            is_header = lines[at].startswith("|") and not is_row_ahead
            marked += [(at + 1, "")] * (is_header and "|" not in lines[at - 1])
        elif at and "|" in lines[at - 1] and not is_row_ahead:
            marked.append((at + 1, ""))
    return reversed(marked)


def _find_block_ids(grids: list[RawGrid], lines: list[str]) -> None:
    names = Counter(grid.name for grid in grids)
    for grid in grids:
        last = max(grid.lines)
        below = [(at, line) for at, line in enumerate(lines[last - 1 : last + 2], last) if line.strip()]
        for at, found in [(at, BLOCK_ID.fullmatch(line)) for at, line in below[:2]]:
            if found:
                grid.block_id = found[1]
                grid.lines.add(at)
        grid.is_headed &= names[grid.name] == 1


def _tell_apart(grids: list[RawGrid], settings: list[str]) -> None:
    """The same heading in several chapters takes each chapter's name."""
    settings_of: dict[str, set[str]] = {}
    for grid, setting in zip(grids, settings, strict=True):
        settings_of.setdefault(grid.name, set()).add(setting)
    for grid, setting in zip(grids, settings, strict=True):
        if len(settings_of[grid.name]) > 1 and setting != grid.name:
            grid.name = f"{setting} {grid.name}".strip()


def _words(inline: Token) -> str:
    """A roll of Obsidian's keeps its backticks, and is read with the other links."""
    parts = []
    for child in inline.children or ():
        if child.type == "html_inline":
            is_break = child.content.lower().startswith("<br")
            parts.append("\n" if is_break else "" if MARKUP.match(child.content) else child.content)
        elif child.type == "code_inline" and ROLL.fullmatch(f"`{child.content}`"):
            parts.append(f"`{child.content}`")
        else:
            parts.append(" " if child.type in ("softbreak", "hardbreak") else child.content)
    words = "".join(parts).replace("\u00a0", " ")
    if "[[" in inline.content.replace("\\[", ""):
        words = re.sub(f"{ROLL.pattern}|{WIKI_LINK.pattern}", _without_link, words)
    return words.strip()


def _without_link(found: re.Match[str]) -> str:
    """A link to a note becomes its words, but `[[1d6]]` is a roll."""
    if found[1]:
        return found[0]
    return roll_of(dice) if "|" not in found[0] and (dice := as_dice(found[2])) else found[2]


def markdown_bytes(laid: TableCells) -> bytes:
    """A table with dice is written as Obsidian's Dice Roller reads it."""
    table = laid.table
    header, *rows = ([markdown_cell(str(cell)) for cell in row] for row in cell_grid(laid, printable))
    for row, (entry, _) in zip(rows, laid.rows, strict=True):
        for column, pieces in entry.pieces.items():
            row[1 + laid.headers.index(column)] = "".join(
                _obsidian_piece(one, table) for one in pieces
            ).strip()
    if dice := dice_for_dice_roller(table):
        header[0] = f"dice: {dice}"
        rows = [
            [key, *row[1:]] for row, keys in zip(rows, _closed_ranges(table), strict=True) for key in keys
        ]
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    lines += [f"^{_block_id(table.name)}"] if dice else []
    about = [markdown_text(table.about), ""] if table.about else []
    return "\n".join([f"# {markdown_text(titled(table.name))}", "", *about, *lines, ""]).encode()


def dice_for_dice_roller(table: Table) -> str | None:
    """None if it could not roll on the table. It can't read a negative number in a range."""
    return None if table.roll is None or reach(table.roll)[0].low < 0 else to_dice_roller(table.roll)


def _closed_ranges(table: Table) -> Iterator[list[str]]:
    """For each row. Dice Roller reads 10+ as 10, and '1, 3' as 1 to 3."""
    assert table.roll is not None
    possible, keys = reach(table.roll), table.keys
    least, most = max(possible[0].low, -FAR), min(possible[-1].high, FAR)
    for entry in table.rows:
        closed = []
        for low, high in read_key(entry.name) or ():
            is_first, is_last = (
                keys.clamps and low == keys.spans[0].low,
                keys.clamps and high == keys.spans[-1].high,
            )
            low = (
                min(low, least)
                if is_first and not isinf(low)
                else least
                if isinf(low) and least <= high
                else low
            )
            high = (
                max(high, most)
                if is_last and not isinf(high)
                else most
                if isinf(high) and low <= most
                else high
            )
            closed.append(str(Span(low, high)))
        yield closed


def dice_roller_warnings(laid: TableCells) -> Iterator[str]:
    table = laid.table
    if links := listing(linked_tables(table)):
        yield f"It rolls on {links}. Export each beside it, as its name and '.md'."
    if picked := listing(entry.name for entry in table.rows if any(link.column for link in entry.links)):
        yield f"Dice Roller ignores a link to a column of a table with dice, and gives its first: {picked}."
    if table.roll is not None and not dice_for_dice_roller(table):
        yield f"Dice Roller can't roll {table.roll} on a table, so this one is written without its 'dice:'."


def markdown_cell(text: str) -> str:
    return "<br>".join(map(markdown_text, text.split("\n")))


def _block_id(name: str) -> str:
    return name.replace("_", "-")


def _obsidian_piece(piece: str | Hole, table: Table) -> str:
    if isinstance(piece, str):
        inner = markdown_cell(piece)
        return " " * piece.startswith(" ") + inner + " " * (bool(inner) and piece.endswith(" "))
    if (dice := "" if piece.dice is None else to_dice_roller(piece.dice)) is None:
        raise RulesError(f"Dice Roller has no dice with the odds of {piece.dice}. Use others.", table.place)
    link = piece.table and f"[[{piece.table}#^{_block_id(piece.table)}]]"
    return f"`dice: {dice}{link}" + (f"\\|{piece.column}`" if piece.column else "`")
