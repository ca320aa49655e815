"""A form as plain data: its blanks, and what saving them does. The page draws any form the same way."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from ..documents.nodes import Node
from ..errors import RulesError
from ..language.program import Field
from ..loader.merge.roster_files import entry_name
from ..ruleset import Ruleset
from ..spelling import find, spaced, titled
from ..text import tidy
from .mistakes import blanks_of, wrong
from .phrases import BLANK, Phrases

Values: TypeAlias = Mapping[str, str]
YES = "yes"


@dataclass(frozen=True, slots=True)
class Blank:
    """A `tick` holds "yes" or nothing. A `menu` holds one of its options, and `text` may suggest some."""

    name: str
    label: str
    value: str = ""
    kind: Literal["text", "long", "tick", "menu", "phrases"] = "text"
    options: Mapping[str, str] = field(default_factory=dict)  # each with its words
    phrases: Phrases | None = None
    usual: str = ""  # what it comes to while it is empty
    about: str = ""
    cure: str = ""  # added to any mistake in it
    group: str = ""  # the heading that it is folded away under
    only_for: tuple[str, ...] = ()  # another blank's name, and the values of it that need this one


class Subject(NamedTuple):
    """Something that can be opened. With no name, it is the whole section."""

    section: str
    name: str = ""
    row: str = ""

    @classmethod
    def of_grid(cls, grid: str, row: str = "") -> "Subject":
        section, _, name = grid.partition(".")
        return cls(section, name, row)

    @property
    def grid(self) -> str:
        """The grid that shows it, if one does."""
        if self.section == "tables":
            return f"tables.{self.name}"
        return self.section if self.section in ("constants", "roster") and not self.name else ""


class Saved(NamedTuple):
    subject: Subject | None = None  # to open next
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    blanks: list[Blank]
    save: Callable[[Values, bool], Saved | None]  # the second argument: save in spite of a warning
    about: str = ""
    verb: str = "Save"

    @property
    def values(self) -> dict[str, str]:
        return {blank.name: blank.value for blank in self.blanks}

    def submit(self, values: Values | None = None, *, is_sure: bool = False) -> Saved:
        """What is left out stays as the form had it."""
        given = self.values | {name: tidy(text).strip() for name, text in (values or {}).items()}
        for blank in self.blanks:
            if blank.phrases and BLANK in given[blank.name] and is_needed(blank, given):
                raise wrong(blank.name, "Fill in the box beside what you chose.")
        return self.save(given, is_sure) or Saved()

    def blank_of(self, error: RulesError) -> str:
        """A blank for a row's cell or a sheet's field is called `cell NAME` or `field NAME`."""
        names = (name for key in blanks_of(error) for name in (f"cell {key}", f"field {key}", key))
        return next((name for name in names if name in self.values), "")


def is_needed(blank: Blank, values: Values) -> bool:
    return not blank.only_for or values[blank.only_for[0]] in blank.only_for[1:]


def menu(
    name: str, label: str, options: Mapping[str, str] | Iterable[str], value: str | None = None
) -> Blank:
    """With no `value`, the first is chosen."""
    worded = dict(options) if isinstance(options, Mapping) else {one: spaced(one) for one in options}
    return Blank(name, label, next(iter(worded), "") if value is None else value, "menu", worded)


def picker(name: str, label: str, phrases: Phrases, value: str = "") -> Blank:
    return Blank(name, label, value, "phrases", phrases=phrases)


def only_for(blank: Blank, other: str, *values: str) -> Blank:
    return replace(blank, only_for=(other, *values))


def filled(values: Values, name: str, what: str) -> str:
    if not values[name]:
        raise wrong(name, f"Give {what}.")
    return values[name]


def new_name(values: Values, taken: Iterable[str], blank: str = "name") -> str:
    """As the rules can use it: "Giant Rat" is `giant_rat`."""
    name = entry_name(filled(values, blank, "it a name"))
    if not name[:1].isalpha():
        raise wrong(blank, "Begin the name with a letter.")
    if twin := find(name, dict.fromkeys(taken)):
        raise wrong(blank, f"There is a '{spaced(twin)}' already. Choose another name.")
    return name


def as_text_node(text: str) -> Node:
    """Text that stays text, though it may look like a number or like null."""
    return Node(text, quoted=Node(text).plain() != text)


def with_entries(node: Node, **entries: Node | None) -> Node:
    """None takes an entry out."""
    changed = {**node.entries, **entries}
    return node.holding({key: value for key, value in changed.items() if value is not None})


def field_blank(rules: Ruleset, name: str, one: Field, value: str, usual: str = "") -> Blank:
    """For a field of a sheet, or a column."""
    is_closed = one.type.kind in ("row", "bool", "table") or (one.type.kind == "text" and one.type.words)
    options = {word: spaced(word) for word in rules.usual_values(one)}
    if one.type.kind == "bool":
        value, usual = ({"true": "yes", "false": "no"}.get(text, text) for text in (value, usual))
    if is_closed and value:
        options.setdefault(value, value)
    hint = f"Names with commas between, such as {', '.join(list(options.values())[:2])}." if options else ""
    return Blank(
        name,
        titled(one.name),
        value,
        "menu" if is_closed else "text",
        options if is_closed else {},
        usual=usual or ("" if is_closed else EXAMPLES.get(one.type.kind, "")),
        about=" ".join(filter(None, [one.about, hint * (one.type.kind == "list")])),
    )


EXAMPLES = {"int": "a whole number", "number": "a number", "dice": "dice, such as 1d6+1"}
KINDS = {"int": "a whole number", "dice": "dice", "bool": "yes or no", "text": "text"}
EMPTY = {"int": "0", "dice": "0", "bool": "false", "text": ""}


def new_field_blanks() -> list[Blank]:
    return [
        Blank("name", "Name"),
        menu("type", "It holds", KINDS),
        Blank("default", "Where it is left empty, it is", usual="0, no, or no text"),
    ]


def new_field(values: Values) -> Node:
    kind = values["type"]
    default = values["default"] or EMPTY[kind]
    return Node(
        {"type": Node(kind), "default": Node(default, quoted=True) if kind == "text" else Node(default)}
    )
