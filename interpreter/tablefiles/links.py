"""Rolls inside cells, and links to other tables.

The readers leave them all in Obsidian's spelling: `dice: 2d6` and `dice: [[note#^id]]`. Dice after '=' are in our own
spelling, and an id after '?' may be of something that is no table. Once every table has its
name, they become `[[2d6]]` and `[[name]]`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ..documents.nodes import Node
from ..errors import Place, Report, RulesError
from ..language.holes import holes_in, without_holes
from ..language.scalars import read_dice
from ..spelling import find, loose
from .dialects import from_dice_roller
from .found import FoundTable

ROLL = re.compile(r"`dice(?:-mod|\+|-)?: *([^`]+)`")
LINK = re.compile(r"([0-9d+*-]{0,20}) ?\[\[([^\[\]|#^]*)#?(?:\^([^\[\]|]*))?[^\[\]|]*(?:\|([^\[\]]*))?\]\]")
MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)(\^[\w-]+)?")
LOOKS = (
    "nodice",
    "render",
    "norender",
    "form",
    "noform",
    "avg",
    "none",
    "paren",
    "noparen",
)  # only how it is shown
SPREADSHEETS = (".csv", ".tsv", ".xlsx")


class Link(NamedTuple):
    note: str
    id: str
    shown: str
    column: str
    times: str  # a number or dice
    may_be_no_table: bool

    @property
    def words(self) -> str:
        return self.shown or self.id or self.note

    def hole(self, table: str) -> str:
        if self.times.isdecimal() and 0 < int(self.times) < 100:
            return ", ".join([f"[[{table}]]"] * int(self.times))
        return f"[[{from_dice_roller(self.times) or self.times} x {table}]]"


def link_to(table_id: str, shown: str, *, may_be_no_table: bool = False) -> str:
    return f"`dice: [[#^{'?' * may_be_no_table}{_plain(table_id)}|{_plain(shown)}]]`"


def roll_of(dice: str) -> str:
    return f"`dice: ={dice}`"


def _plain(text: str) -> str:
    return re.sub(r"[`\[\]|]", "", text)


def _read(written: str) -> Link | str:
    """A link, or else what may be dice."""
    written = written.replace("\\|", "|").strip()
    written = MARKDOWN_LINK.sub(lambda link: f"[[{unquote(link[2])}{link[3] or ''}]]", written)
    found = LINK.match(written)
    first, *settings = written[found.end() if found else 0 :].split("|")
    if not found or first.strip():
        return written.partition("|")[0].strip()
    columns = [one.strip() for one in settings if one.strip().lower() not in LOOKS]
    note = found[2].strip().rpartition("/")[2].removesuffix(".md")
    id, times = (found[3] or "").strip(), found[1].removesuffix("d") or "1"
    return Link(
        note, id.removeprefix("?"), (found[4] or "").strip(), "".join(columns[:1]), times, id[:1] == "?"
    )


def _dice(written: str) -> str | None:
    return written[1:] if written[:1] == "=" else from_dice_roller(written)


def without_rolls(text: str) -> str:
    return ROLL.sub(lambda roll: _as_words(roll[1]), text)


def linked_ids(tables: Iterable[FoundTable]) -> set[str]:
    texts = (cell.text for table in tables for row in table.rows for cell in row.cells)
    found = (_read(written) for text in texts for written in ROLL.findall(text))
    return {link.id.lower() for link in found if isinstance(link, Link) and link.id}


def as_dice(written: str) -> str | None:
    from ..language.typed_dice import respelled

    with suppress(RulesError):
        if re.search("[dD]", written) and len(written) < 200:
            return str(read_dice(Node(respelled(written))))
    return None


def _as_words(written: str) -> str:
    return found.words if isinstance(found := _read(written), Link) else found.removeprefix("=")


def follow_links_by_name(table: FoundTable, *, is_inline: bool) -> None:
    """For a table's `file`. A link must name a table of the ruleset, and the checker sees to that."""

    def as_hole(written: str) -> str:
        found = _read(written)
        if isinstance(found, str):
            return f"[[{_dice(found) or found}]]"
        if found.may_be_no_table:
            return found.words
        return found.hole(f"{loose(found.words)}{'.' * bool(found.column)}{found.column}")

    _change_cells(
        table, lambda cell: ROLL.sub(lambda roll: (as_hole if is_inline else _as_words)(roll[1]), cell.text)
    )


def _change_cells(table: FoundTable, change: Callable[[Node], str], sign: str = "`dice") -> None:
    for row in table.rows:
        row.cells = [cell.holding(change(cell)) if sign in cell.text else cell for cell in row.cells]


class Links:
    def __init__(self, tables: Mapping[str, FoundTable], report: Report) -> None:
        """`tables` are those that can be rolled on, by their new names."""
        self.tables = tables
        self.report = report
        self.by_id: dict[str, list[str]] = {}
        for name, table in tables.items():
            for id in dict.fromkeys([table.link_id, *table.other_ids]):
                self.by_id.setdefault(id.lower(), []).append(name)

    def follow(self, table: FoundTable, *, may_roll: bool) -> bool:
        """Returns whether the table now has holes."""
        holes = {
            (written, cell.place): self._hole(written, cell.place, may_roll=may_roll)
            for row in table.rows
            for cell in row.cells
            for written in ROLL.findall(cell.text)
        }
        is_inline = any(holes.values())
        if not holes and may_roll and _file_of(table.place).suffix.lower() in SPREADSHEETS:
            return self._has_our_holes(table)

        def changed(cell: Node) -> str:
            done, words = "", ""
            for at, part in enumerate(ROLL.split(cell.text)):
                if at % 2 and (hole := holes[part, cell.place]):
                    done, words = done + without_holes(words) + " " * words.endswith("\\") + hole, ""
                else:
                    words += _as_words(part) if at % 2 else part
            return done + (without_holes(words) if is_inline else words)

        _change_cells(table, changed, sign="")
        return is_inline

    def _has_our_holes(self, table: FoundTable) -> bool:
        """As export writes them to a spreadsheet."""
        texts = (cell.text for row in table.rows for cell in row.cells if "[[" in cell.text)
        holes = {piece for text in texts for piece, is_hole in holes_in(text) if is_hole}
        strays = [hole for hole in sorted(holes) if not (self._is_here(hole) or as_dice(hole) == hole)]
        if strays and len(strays) < len(holes):
            message = f"[[{strays[0]}]] is no table here, so nothing in [[ ]] is rolled. Import its file too."
            self.report.warn(message, table.place)
        return bool(holes) and not strays

    def _is_here(self, hole: str) -> bool:
        name, _, column = hole.rpartition(" x ")[2].partition(".")
        return name in self.tables and column in ("", *self.tables[name].columns)

    def _hole(self, written: str, place: Place | None, *, may_roll: bool) -> str:
        """Empty, after a warning, if it has to stay text."""
        found = _read(written)
        if isinstance(found, Link) and found.may_be_no_table and found.id.lower() not in self.by_id:
            return ""
        if not may_roll:
            self.report.warn(f"This table has no dice, so '{_as_words(written)}' in it stays text.", place)
        elif isinstance(found, str) and (dice := _dice(found)):
            return f"[[{dice}]]"
        elif isinstance(found, str):
            self.report.warn(f"'{found}' is not dice that can be rolled here, so it stays text.", place)
        elif name := self._target(found, place):
            return found.hole(name + self._column(found, name, place))
        else:
            cure = "Import its file together with this one."
            self.report.warn(
                f"This links to the table '{found.words}', which is not here, so it stays text. {cure}", place
            )
        return ""

    def _target(self, link: Link, place: Place | None) -> str | None:
        note = loose(link.note or _file_of(place).stem)
        same_id = self.by_id.get(link.id.lower(), []) if link.id else list(self.tables)
        in_note = [name for name in same_id if loose(_file_of(self.tables[name].place).stem) == note]
        same_name = [name for name, table in self.tables.items() if link.shown and table.name == link.shown]
        fitting = (in_note, same_id if link.id else [], [] if link.note else same_name)
        return next((names[0] for names in fitting if len(names) == 1), None)

    def _column(self, link: Link, name: str, place: Place | None) -> str:
        table = self.tables[name]
        headers = {header.text: column for header, column in zip(table.headers, table.columns, strict=True)}
        if link.column and (header := find(link.column, headers)):
            return f".{headers[header]}"
        if link.column:
            self.report.warn(
                f"'{link.column}' is no column of {name}, so the link gives the whole row.", place
            )
        return ""


def _file_of(place: Place | None) -> Path:
    return Path(place.file if place else "")
