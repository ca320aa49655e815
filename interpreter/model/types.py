"""The types of values, and how to speak of them to someone who doesn't program."""

from typing import NamedTuple

from ..spelling import listing


class Type(NamedTuple):
    kind: str
    name: str = ""  # the table of a row or a table, or the condition of an instance
    words: tuple[str, ...] | None = None  # every text that it can be, where that is known
    parts: tuple["Type", ...] = ()  # a list's item, or the outputs that `words` names
    optional: bool = False
    loose: bool = False  # any table like `name` will do

    @property
    def item(self) -> "Type":
        return self.parts[0]

    @property
    def innermost(self) -> "Type":
        return self.item.innermost if self.kind == "list" else self

    @property
    def required(self) -> "Type":
        return self._replace(optional=False)

    def __str__(self) -> str:
        if self.kind == "text" and self.words:
            quoted = listing((f"'{word}'" for word in self.words), "or")
            return f"the text {quoted}"
        if self.kind == "list" and self.item != NOTHING:
            return f"a list in which each item is {self.item}"
        return PHRASES[self.kind].format(self.name)


PHRASES = {
    "int": "a whole number",
    "number": "a number that may have a fraction",
    "bool": "true or false",
    "text": "text",
    "dice": "dice",
    "combatant": "a combatant",
    "row": "a row of {}",
    "table": "a table like {}",
    "list": "a list",
    "instance": "an instance of {}",
    "outputs": "the outputs of {}",
    "null": "null",
    "nothing": "an item of an empty list",
    "unknown": "unknown",
}

INT = Type("int")
NUMBER = Type("number")
BOOL = Type("bool")
TEXT = Type("text")
DICE = Type("dice")
COMBATANT = Type("combatant")
NULL = Type("null", optional=True)
NOTHING = Type("nothing")
UNKNOWN = Type("unknown")  # of something whose mistake is already reported

SIMPLE = {simple.kind: simple for simple in (INT, NUMBER, BOOL, TEXT, DICE, COMBATANT)}


def list_of(item: Type) -> Type:
    return Type("list", parts=(item,))


def one_of(*words: str) -> Type:
    return Type("text", words=tuple(dict.fromkeys(words)))
