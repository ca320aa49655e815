"""The types of values, and how to speak of them to someone who doesn't program."""

from typing import Literal, NamedTuple, TypeAlias, assert_never

from ..spelling import listing

Kind: TypeAlias = Literal[
    "int",
    "number",
    "bool",
    "text",
    "dice",
    "faces",
    "combatant",
    "scene",
    "row",
    "table",
    "list",
    "instance",
    "outputs",
    "null",
    "nothing",
    "anything",
    "unknown",
]


class Type(NamedTuple):
    kind: Kind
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

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("int", "number")

    @property
    def can_be_large(self) -> bool:
        """Whether a value's size has to be counted toward the limits."""
        match self.kind:
            case "list" | "text" | "dice" | "faces" | "outputs" | "anything":
                return True
            case "int" | "number" | "bool" | "combatant" | "scene" | "row" | "table" | "instance":
                return False
            case "null" | "nothing" | "unknown":
                return False
        assert_never(self.kind)

    def __str__(self) -> str:
        match self.kind:
            case "int":
                return "a whole number"
            case "number":
                return "a number that may have a fraction"
            case "bool":
                return "true or false"
            case "text" if self.words:
                return "the text " + listing((f"'{word}'" for word in self.words), "or")
            case "faces":
                return "dice whose faces are not yet rolled"
            case "combatant":
                return "a combatant"
            case "scene":
                return "the scene"
            case "row":
                return f"a row of {self.name}"
            case "table":
                return f"a table like {self.name}"
            case "list":
                return "a list" if self.item == NOTHING else f"a list in which each item is {self.item}"
            case "instance":
                return f"an instance of {self.name}"
            case "outputs":
                return f"the outputs of {self.name}"
            case "nothing":
                return "an item of an empty list"
            case "text" | "dice" | "null" | "anything" | "unknown":
                return self.kind
        assert_never(self.kind)


INT = Type("int")
NUMBER = Type("number")
BOOL = Type("bool")
TEXT = Type("text")
DICE = Type("dice")
FACES = Type("faces")
SCENE = Type("scene")
COMBATANT = Type("combatant")
NULL = Type("null", optional=True)
NOTHING = Type("nothing")
ANYTHING = Type("anything")  # in what a built-in function takes
UNKNOWN = Type("unknown")  # of something whose mistake is already reported

SIMPLE: dict[str, Type] = {simple.kind: simple for simple in (INT, NUMBER, BOOL, TEXT, DICE, COMBATANT)}


def list_of(item: Type) -> Type:
    return Type("list", parts=(item,))


def one_of(*words: str) -> Type:
    return Type("text", words=tuple(dict.fromkeys(words)))
