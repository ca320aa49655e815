"""A table as a Foundry VTT RollTable, in version 12's shape, which 13 takes too."""

import json
import re
from hashlib import sha256
from html import escape
from math import inf, isinf
from typing import Any

from ...errors import RulesError
from ...language.chances import reach
from ...language.dice import Combined, Dice, Faces, Pool, extremes, pools
from ...language.program import Hole, Table, TableRow
from ...language.ranges import Span, without
from ...language.values import Value
from ...spelling import listing, titled
from ...text import printable
from ..cells import TableCells, as_cell, linked_tables

CORE_VERSION = "12.331"  # without one, Foundry migrates the rows as if they were ancient
FAR = 1_000_000  # stands for an open end, under dice that explode


def foundry_json(laid: TableCells) -> bytes:
    """The flags hold what Foundry has no place for."""
    table = laid.table
    spans = _spans(table)
    ends = [int(end) for span, _ in spans for end in span if not isinf(end)] or [1]
    ends += extremes(table.roll) if table.roll is not None else ()
    least, most = min(ends), max(ends)
    room = FAR if table.roll is not None and any(pool.explode for pool in pools(table.roll)) else 0
    results = []
    for span, position in spans:
        entry, cells = laid.rows[position]
        usual = [int(max(span.low, least)), int(min(span.high, most))]
        bounds = [usual[0] - room * isinf(span.low), usual[1] + room * isinf(span.high)]
        key = (
            entry.name
            if table.keys.words or ([one for _, one in spans].count(position) == 1 and table.keys.clamps)
            else str(span)
        )
        results.append(
            _result(laid, entry, cells)
            | {"weight": usual[1] - usual[0] + 1, "range": bounds, "drawn": False}
            | {"flags": {"rulewright": {"key": key, "range": bounds}}}
        )
    guessed = f"1d{most - least + 1}" + (f"{least - 1:+}" if least != 1 else "")
    formula = guessed if table.roll is None else _formula(table.roll, table)
    own = {"columns": laid.headers} | (
        {} if table.roll is None else {"roll": str(table.roll), "formula": formula}
    )
    document = {
        "_id": _id(table.name),
        "name": titled(table.name),
        "description": _html(printable(table.about)),
        "formula": formula,
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "flags": {"rulewright": own},
        "_stats": {"coreVersion": CORE_VERSION},
    }
    return (json.dumps(document, indent=2) + "\n").encode()


def foundry_warnings(laid: TableCells) -> list[str]:
    table, warnings = laid.table, []
    if table.roll is None:
        warnings.append("The table has no dice, so in Foundry it gets one die that covers its rows.")
    elif without(reach(table.roll), [span for span, _ in _spans(table)]):
        warnings.append("Some results of its dice have no row. Foundry rolls those again.")
    shown = {position for _, position in _spans(table)}
    if hidden := [entry.name for position, entry in enumerate(table.rows) if position not in shown]:
        warnings.append(
            f"Earlier rows cover these, and Foundry would draw both, so they are left out: {listing(hidden)}."
        )
    if links := linked_tables(table):
        warnings.append(
            f"It rolls on {listing(links)}. Export each too. If Foundry gives one a new id, drag it onto its row again."
        )
    if mixed := [entry.name for entry in table.rows if entry.links and not _only_link(laid, entry)]:
        warnings.append(f"Foundry shows a link among words, and doesn't roll it by itself: {listing(mixed)}.")
    if picked := [entry.name for entry in table.rows if any(link.column for link in entry.links)]:
        warnings.append(f"Foundry can't link to one column, so these link to whole rows: {listing(picked)}.")
    return warnings


def _spans(table: Table) -> list[tuple[Span, int]]:
    """Each with its row's position. None overlap, since Foundry draws every row that fits."""
    if table.keys.words:
        return [(Span(position + 1, position + 1), position) for position in range(len(table.rows))]
    spans = list(table.keys.spans)
    if table.keys.clamps:
        spans[0] = Span(-inf, spans[0].high)
        spans[-1] = Span(spans[-1].low, inf)
    return list(zip(spans, table.keys.owners, strict=True))


def _only_link(laid: TableCells, entry: TableRow) -> str:
    pieces = [piece for pieces in entry.pieces.values() for piece in pieces if piece]
    links = entry.links
    return (
        links[0].table
        if len(laid.headers) == len(pieces) == len(links) == 1 and links[0] == Hole(table=links[0].table)
        else ""
    )


def _result(laid: TableCells, entry: TableRow, cells: list[Value]) -> dict[str, Any]:
    if linked := _only_link(laid, entry):
        return {
            "type": "document",
            "documentCollection": "RollTable",
            "documentId": _id(linked),
            "text": titled(linked),
        }
    texts = [
        "".join(_piece(piece, laid.table) for piece in entry.pieces.get(header) or [str(as_cell(cell))])
        for header, cell in zip(laid.headers, cells, strict=True)
    ]
    named = (
        f"<strong>{escape(header)}:</strong> {text}"
        for header, text in zip(laid.headers, texts, strict=True)
        if text
    )
    return {"type": "text", "text": "".join(f"<p>{part}</p>" for part in (named if texts[1:] else texts))}


def _piece(piece: str | Hole, table: Table) -> str:
    if isinstance(piece, str):
        return _html(printable(piece))
    dice = "" if piece.dice is None else f"[[{escape(_formula(piece.dice, table))}]]"
    link = piece.table and f"@UUID[RollTable.{_id(piece.table)}]{{{escape(titled(piece.table))}}}"
    return " × ".join(filter(None, [dice, link]))


def _html(text: str) -> str:
    """Foundry looks for its markup in the text between tags, so a tag through the middle keeps text as text."""
    html = escape(text, quote=False).replace("\n", "<br>")
    return re.sub(r"\[(?=\[)|(?:@|&amp;)(?=[A-Za-z]+\[)", r"<span>\g<0></span>", html)


def _id(name: str) -> str:
    return sha256(name.encode()).hexdigest()[:16]


def _formula(dice: Dice, table: Table) -> str:
    if isinstance(dice, Pool):
        return _pool(dice, table)
    if isinstance(dice, int):
        return str(dice)
    text, is_sum = _formula(dice.parts[0], table), _is_sum(dice.parts[0])
    for sign, part in zip(dice.operators, dice.parts[1:], strict=True):
        other = _formula(part, table)
        if sign in ("min", "max"):
            text, is_sum = f"{sign}({text}, {other})", False
            continue
        other = f"({other})" if isinstance(part, Combined) or _is_sum(part) or other[0] == "-" else other
        text = f"({text})" if is_sum and sign in ("*", "//") else text
        text, is_sum = f"floor({text}/{other})" if sign == "//" else f"{text}{sign}{other}", sign in "+-"
    return text


def _is_sum(dice: Dice) -> bool:
    return isinstance(dice, Combined) or (isinstance(dice, Pool) and dice.style == "66")


def _pool(pool: Pool, table: Table) -> str:
    is_read_whole = pool.kept is not None or pool.successes or pool.least is not None or pool.most is not None
    if (pool.style == "66" and pool.suffix) or (pool.explode and is_read_whole):
        why = (
            "it has no die that is read as digits"
            if pool.style == "66"
            else "there, a die that explodes adds a die of its own"
        )
        raise RulesError(
            f"Foundry has no formula with the odds of {pool}: {why}. Give the table other dice.", table.place
        )
    if pool.style == "66":
        return "+".join(["1d6*10+1d6"] * pool.number) or "0"
    marks = [
        pool.reroll and ("r" if pool.reroll_once else "rr") + _faces(pool.reroll, pool),
        pool.explode and "x" + ("" if pool.explode == (pool.faces[-1],) * 2 else _faces(pool.explode, pool)),
        pool.least is not None and f"min{pool.least}",
        pool.most is not None and f"max{pool.most}",
        pool.kept is not None and f"{'kh' if pool.keeps_highest else 'kl'}{pool.kept}",
        pool.successes and "cs" + _faces(pool.successes, pool),
    ]
    return f"{pool.number}d{pool.style or pool.sides}" + "".join(
        mark for mark in marks if isinstance(mark, str)
    )


def _faces(faces: Faces, pool: Pool) -> str:
    if faces.low == faces.high:
        return str(faces.low)
    return f"<={faces.high}" if faces.low <= pool.faces[0] else f">={faces.low}"
