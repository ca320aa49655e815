"""What the readers find, and how a cell is made safe for a spreadsheet and read back."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from .. import limits
from ..documents.nodes import NULLS, Node
from ..errors import Place, RulesError, past_limit
from ..language.ranges import Span
from ..language.scalars import read_dice
from .dialects import from_dice_roller

DICE = re.compile(
    r"""(?<![^\W_])
    [0-9]{0,3} [dw] (?:[0-9]{1,7}|%|f) (?:k[hl][0-9]?|!|\*10{1,2}(?=\+))?       # 2d6, or a German 2W6
    (?:\ ?[-+−–]\ ? (?:[0-9]{0,3}d[0-9]{1,7}|[0-9]{1,4}) (?![^\W_]))*           # more dice, or a number
    (?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
PIPE_TABLE = re.compile(r"^[ >\t]*(\|[ \t]*:?-+:?[ \t]*(\||$)|:?-+:?[ \t]*\|)", re.MULTILINE)
FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)
BLOCK_ID = re.compile(r"[ >|]*\^([\w-]+)[ |]*")
MONTHS = "jan|feb|f[eé]v|mar|m[aä]r|mrz|apr|avr|abr|ma[yi]|jun|jui|jul|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz]|ene"
MONTH = rf"(?:{MONTHS})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l)?\.?"
NAMED_DATE = re.compile(
    rf"[0-9]{{1,2}}(?:-|\. ?){MONTH}(?:[- ][0-9]{{2,4}})?|{MONTH}[-. ][0-9]{{1,4}}", re.IGNORECASE
)
NUMERIC_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:]+)?|[0-9]{1,2}/[0-9]{1,2}")
TURNED_INTO_A_DATE = (
    "'{}' is a date: a spreadsheet has turned a range such as 1-5 into one. Format the column as text and type "
    "the range again, or write it as '1 to 5'."
)
CONVERTIBLE = re.compile(
    r"\s*[=+\-@].*|[0-9 .,:/%eE$(+)-]*[0-9][0-9 .,:/%)-]*([AP]M)?|true|false|null", re.IGNORECASE | re.DOTALL
)


FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # around text that was copied from a chat
TERMINAL_CODE = re.compile(
    r"(?:\x1b|_x001B_)(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))", re.IGNORECASE
)


class DateText(str):
    """A workbook's cell that holds a date."""


@dataclass(slots=True)
class RawGrid:
    name: str
    rows: list[list[Node]]
    has_header: bool = False  # known for sure, as in Markdown
    caption: str = ""  # words above it, which may name its dice
    about: list[str] = field(default_factory=list)  # the lines around it that are not rows
    block_id: str = ""  # Obsidian's, from the line below it
    lines: set[int] = field(default_factory=set)  # of the text, those that it was read from
    is_headed: bool = True  # whether its name is its own, and not the file's or one that it shares
    sheet: str = ""  # of a workbook
    decimal_mark: str = ""  # what the kind of file suggests

    @property
    def names_dice(self) -> bool:
        return bool(dice_in(self.caption))


@dataclass(slots=True)
class FoundRow:
    key: str
    spans: list[Span]  # none where the key is a word
    cells: list[Node]
    place: Place | None


@dataclass(slots=True)
class FoundTable:
    name: str
    headers: list[Node]
    place: Place | None
    rows: list[FoundRow] = field(default_factory=list)
    roll: str | None = None  # only if the file says so
    key_header: str = ""
    about: str = ""
    link_id: str = ""  # what links call it: Obsidian's block id, or Foundry's id
    better_name: str = ""
    columns: list[str] = field(default_factory=list)  # the names that import gives its headers
    other_ids: list[str] = field(default_factory=list)  # Foundry's, of what it was copied or exported from
    sheet: str = ""  # of a workbook
    decimal_mark: str = ""  # where it is known

    @property
    def is_numbered(self) -> bool:
        return all(row.spans for row in self.rows)


def dice_in(text: str) -> str | None:
    """The dice that a heading names, as we write them."""
    whole = text.strip("` ")
    if whole.startswith("dice:"):
        return from_dice_roller(whole.removeprefix("dice:").partition("|")[0])
    if len(whole) < 80 and re.search("[0-9]d[0-9(F]", whole) and " " not in whole.replace(", ", ""):
        with suppress(RulesError):
            return str(read_dice(Node(re.sub(r"d00\b", "d100", whole))))
    for found in DICE.finditer(text[:300]):
        written = found[0].lower().replace("w", "d").replace("d%", "d100")
        try:
            return str(read_dice(Node(re.sub(r"d00\b", "d100", written))))
        except RulesError:
            continue
    return None


def needs_guard(text: str) -> bool:
    """Whether a spreadsheet would make a formula, a date or a number of this text."""
    text = text.lstrip("'")
    return bool(CONVERTIBLE.fullmatch(text[:200]) or NAMED_DATE.fullmatch(text))


def guarded(text: str) -> str:
    """For a CSV file."""
    return f"'{text}" if needs_guard(text) else text


def cell(text: str, place: Place | None) -> Node:
    """Takes off the apostrophe, or the ="...", that kept a text from being converted."""
    text = text.strip()
    if text.startswith("'") and needs_guard(text):
        return Node(text[1:], place, quoted=True)
    if re.fullmatch(r'="[^"]*"', text):
        return Node(text[2:-1], place, quoted=True)
    return text_cell(text, place)


def text_cell(text: str, place: Place | None) -> Node:
    """Only a blank cell is empty: outside YAML, the word null is a word."""
    text = TERMINAL_CODE.sub("", text)
    return Node(text, place, quoted=bool(text) and text in NULLS)


def too_many_cells(place: Place, limit: int = limits.NODES) -> RulesError:
    return past_limit(
        "cells in a file of tables", limit, "Split it, or delete its empty rows and columns.", place
    )
