"""The tables in a Markdown or Obsidian note, each under its heading."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ... import limits
from ...errors import Place, Report
from .found import Grid, text_cell, too_many_cells

WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
UNESCAPED_LINK_BAR = re.compile(r"(\[\[[^\[\]|\n]*?)(?<!\\)\|(?=[^\[\]|\n]*\]\])")
MARKUP = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|sup|sub|small|div|font)\b|<!--", re.IGNORECASE)
MOST_CELLS = limits.NODES // 5  # each takes several times the memory of a spreadsheet's


def markdown_grids(path: Path, text: str, report: Report) -> list[Grid]:
    if text.count("|") + text.count("\n") > MOST_CELLS:
        raise too_many_cells(Place(str(path), 1, 1), MOST_CELLS)
    if front_matter := re.match(r"---\n.*?\n---\n", text, re.DOTALL):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    lines = UNESCAPED_LINK_BAR.sub(r"\1\\|", text).split("\n")
    tokens = MarkdownIt("commonmark").enable("table").disable(["html_block", "code"]).parse("\n".join(lines))
    grids: list[Grid] = []
    heading, paragraph, place = "", "", Place(str(path))
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "table_open":
            grids.append(Grid(heading or path.stem, [], has_header=True, caption=f"{paragraph} {heading}"))
            paragraph = ""
        elif token.type == "tr_open" and token.map:
            place = Place(str(path), token.map[0] + 1, 1)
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
                heading, paragraph = _words(token), ""
            else:
                paragraph = _words(token)
    return grids


def _words(inline: Token) -> str:
    parts = []
    for child in inline.children or ():
        if child.type == "html_inline":
            is_break = child.content.lower().startswith("<br")
            parts.append("\n" if is_break else "" if MARKUP.match(child.content) else child.content)
        else:
            parts.append(" " if child.type in ("softbreak", "hardbreak") else child.content)
    words = "".join(parts).replace("\u00a0", " ")
    return (WIKI_LINK.sub(r"\1", words) if "[[" in inline.content else words).strip()
