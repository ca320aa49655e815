"""Expressions and texts with {expressions} into syntax trees. Nothing here knows what a name means."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, v_args

from .. import limits
from ..documents.nodes import Node
from ..errors import LimitError, RulesError, mistake, past_limit
from .dice import Mark
from .values import sized

SIGNS = {"−": "-", "–": "-", "‒": "-", "—": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}
DIE = re.compile(r"([0-9]*)d([0-9]+|%|f|\()(.*)")
MARK = re.compile(r"([kd][hl]|k|m(?:in?|ax?)|cs|!|r[or]?|x)([<>]=?|=|)(-?[0-9]+|\(|)")
HOLE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
FOREIGN = {
    "==": "",
    "&&": "Write 'and'.",
    "||": "Write 'or'.",
    "**": "There are no powers: multiply.",
    "=>": "Write '>='.",
    "=<": "Write '<='.",
    "<>": "Write '!='.",
    "=": "To compare, write '=='.",
    "!": "Write 'not', or '!=' to compare.",
    "{": "Braces belong only in the text of say, ask and otherwise. Remove them.",
    "is ": "To compare, write '=='.",
    "'": "Its closing quote is missing.",
    '"': "Its closing quote is missing.",
}


Form: TypeAlias = Literal[
    "literal",
    "name",
    "attribute",
    "index",
    "slice",
    "list",
    "call",
    "comprehension",
    "loop",
    "conditional",
    "logic",
    "comparison",
    "arithmetic",
    "sign",
    "dice",
]


class Syntax(NamedTuple):
    form: Form
    offset: int
    parts: tuple["Syntax", ...] = ()  # for dice: the count, the sides, and a number for each mark
    word: str = ""  # a name, a sign or a word of logic; for dice, their style
    value: int | Fraction | str | None = None  # of a literal
    signs: tuple[str, ...] = ()  # between the parts
    marks: tuple[Mark, ...] = ()
    height: int = 1


class _Misspelt(Exception):
    """Holds a message and an offset, since the builder doesn't know which value it is reading."""


def _tree(
    form: Form, offset: int | None, parts: Sequence[Syntax] = (), word: str = "", **more: Any
) -> Syntax:
    height = 1 + max([part.height for part in parts], default=0)
    if height > limits.NESTING + 1:
        raise past_limit("levels of nesting", limits.NESTING, "Name a part of it with 'let'.")
    return Syntax(form, offset or 0, tuple(parts), str(word), height=height, **more)


def _literal(offset: int | None, value: int | Fraction | str | None) -> Syntax:
    return Syntax("literal", offset or 0, value=value)


def _chain(form: Form, items: Sequence[Any]) -> Syntax:
    """A long sum stays flat, so that its length never becomes depth."""
    signs = tuple(SIGNS.get(sign, str(sign)) for sign in items[1::2])
    return _tree(form, items[0].offset, items[::2], signs=signs)


@v_args(inline=True)
class _Builder(Transformer[Token, Syntax]):
    def number(self, token: Token) -> Syntax:
        return _literal(token.start_pos, sized(Fraction(token)) if "." in token else sized(int(token)))

    def text(self, token: Token) -> Syntax:
        return _literal(token.start_pos, str(token[1:-1]))

    def keyword(self, token: Token) -> Syntax:
        return _literal(token.start_pos, {"true": True, "false": False}.get(token))

    def name(self, token: Token) -> Syntax:
        return Syntax("name", token.start_pos or 0, word=str(token))

    def attribute(self, owner: Syntax, name: Token) -> Syntax:
        return _tree("attribute", name.start_pos, [owner], name)

    def index(self, owner: Syntax, bracket: Token, *keys: Syntax) -> Syntax:
        return _tree("index", bracket.start_pos, [owner, *keys])

    def slice(self, owner: Syntax, bracket: Token, *bounds: Syntax) -> Syntax:
        return _tree("slice", bracket.start_pos, [owner, *bounds])

    def bound(self, *given: Syntax) -> Syntax:
        return given[0] if given else _literal(0, None)

    def items(self, *items: Syntax) -> Syntax:
        return Syntax("list", 0, items, height=max((item.height for item in items), default=0))

    def list(self, bracket: Token, inside: Syntax) -> Syntax:
        return _tree(inside.form, bracket.start_pos, inside.parts)

    def call(self, name: Token, inside: Syntax) -> Syntax:
        return _tree("call", name.start_pos, inside.parts if inside.form == "list" else [inside], name)

    def call_by(self, name: Token, source: Syntax, by: Token, key: Syntax) -> Syntax:
        """`by` is no keyword, so that it can still be a name."""
        is_loop = source.form == "comparison" and source.signs == ("in",) and source.parts[0].form == "name"
        if by != "by" or not is_loop:
            cure = "Put a comma or a sign before it. To go by a key, write it like min(foe in foes(actor) by foe.hp)."
            raise _Misspelt(f"'{by}' makes no sense here. {cure}", by.start_pos or 0)
        loop = _tree("loop", source.offset, [source.parts[1], key], source.parts[0].word)
        return _tree("call", name.start_pos, [loop], name)

    def comprehension(self, item: Syntax, *loops: Syntax) -> Syntax:
        for loop in reversed(loops):
            item = _tree("loop", loop.offset, [loop.parts[0], item, *loop.parts[1:]], loop.word)
        return _tree("comprehension", item.offset, [item])

    def loop(self, name: Token, _in: Token, source: Syntax, *tests: Syntax) -> Syntax:
        return _tree("loop", name.start_pos, [source, *tests], name)

    def conditional(self, then: Syntax, test: Syntax, otherwise: Syntax) -> Syntax:
        return _tree("conditional", then.offset, [test, then, otherwise])

    def either(self, *parts: Syntax) -> Syntax:
        return _tree("logic", parts[0].offset, parts, "or")

    def both(self, *parts: Syntax) -> Syntax:
        return _tree("logic", parts[0].offset, parts, "and")

    def not_(self, word: Token, part: Syntax) -> Syntax:
        return _tree("logic", word.start_pos, [part], "not")

    def comparer(self, *words: Token) -> str:
        return " ".join(words)

    def comparison(self, *items: Any) -> Syntax:
        return _chain("comparison", items)

    def sum(self, *items: Any) -> Syntax:
        return _chain("arithmetic", items)

    product = sum

    def sign(self, sign: Token, part: Syntax) -> Syntax:
        if part.form == "literal" and isinstance(part.value, int | Fraction) and type(part.value) is not bool:
            return _literal(sign.start_pos, part.value if sign == "+" else -part.value)
        return _tree("sign", sign.start_pos, [part], SIGNS.get(sign, sign))

    def dice(self, *items: Any) -> Syntax:
        """Its tokens are read as one text, in which each "(" stands for the next of its expressions."""
        tokens = [item for item in items if isinstance(item, Token)]
        holes = iter([item for item in items if isinstance(item, Syntax)])
        start, written = tokens[0].start_pos or 0, "".join(tokens)
        found = DIE.fullmatch(written.lower())
        assert found
        digits, sides, rest = found.groups()
        if isinstance(items[0], Syntax) and digits:
            raise _Misspelt("These dice have two counts. Keep one, as in (level)d8.", start)
        parts = [next(holes) if isinstance(items[0], Syntax) else _literal(start, int(digits or 1))]
        parts.append(
            next(holes) if sides == "(" else _literal(start, {"%": 100, "f": 3}.get(sides) or int(sides))
        )
        marks = []
        for letters, test, number in MARK.findall(rest):
            _check_mark(letters, test, number, start)
            marks.append(Mark({"mi": "min", "ma": "max"}.get(letters, letters), test))
            parts.append(next(holes) if number == "(" else _literal(start, int(number) if number else None))
        kinds = {
            mark.letters if mark.letters[0] == "m" else mark.letters[0].replace("d", "k") for mark in marks
        }
        if len(kinds) < len(marks):
            raise _Misspelt(
                "Dice take one reroll, one '!' and one keep or drop at the most. Remove one.", start
            )
        style = {"f": "F", "66": "66"}.get(sides, "")
        return _tree("dice", start, parts, style, marks=tuple(marks))


def _check_mark(letters: str, test: str, number: str, offset: int) -> None:
    at = test + number
    if letters == "r":
        cure = f"Write 'ro{at or 1}' to reroll once, or 'rr{at or 1}' to reroll until it is gone."
        raise _Misspelt(f"Tools disagree about what 'r{at}' means. {cure}", offset)
    if letters == "x":
        cure = f"Write '!{at}' to explode the dice, or '*{number or 2}' to multiply them."
        raise _Misspelt(f"Tools disagree about what 'x' means. {cure}", offset)
    if letters == "k":
        raise _Misspelt(f"Say which dice to keep: 'kh{at}' for the highest, 'kl{at}' for the lowest.", offset)
    if letters[0] == "r" and not number:
        raise _Misspelt(f"Say which faces to reroll, as in '{letters}1' or '{letters}<=2'.", offset)


@cache
def parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_Builder(), maybe_placeholders=False)


@lru_cache(maxsize=4_096)
def _parse(text: str) -> Syntax:
    tree: Any = parser().parse(text)
    assert isinstance(tree, Syntax)
    return tree


def parse(node: Node, start: int = 0, end: int | None = None) -> Syntax:
    """The expression in a scalar, or in a slice of one. Offsets count from `start`."""
    text = str(node.value)[start:end]
    if len(text) > limits.EXPRESSION_LENGTH:
        cure = "Name a part of it with 'let'."
        raise past_limit("characters in an expression", limits.EXPRESSION_LENGTH, cure, node.place)
    try:
        return _parse(text)
    except _Misspelt as error:
        raise mistake(error.args[0], node.place_at(start + error.args[1])) from None
    except UnexpectedInput as error:
        raise _explain(error, text, node, start) from None
    except LimitError as error:
        raise error.locate(node.place) from None


def _explain(error: UnexpectedInput, text: str, node: Node, start: int) -> RulesError:
    token = getattr(error, "token", None)
    ended = not isinstance(error, UnexpectedCharacters) and (token is None or token.type == "$END")
    offset = len(text.rstrip()) if ended else error.pos_in_stream or 0
    unclosed = text.count("(") + text.count("[") > text.count(")") + text.count("]")
    if not text.strip():
        message = "An expression is missing here. Write a value, such as 0."
    elif ended and unclosed and node.in_flow and not node.quoted:
        message = f"YAML split '{text}' at a comma, because it is inside {{}} or []. Put it in double quotes."
    elif ended:
        lacks = "Add what should follow."
        if re.search(r"\bif\b", text) and not re.search(r"\b(else|for)\b", text):
            lacks = "An 'if' needs an 'else'."
        message = f"'{text}' ends too soon. {'Close its bracket.' if unclosed else lacks}"
    else:
        nearby = (text[offset:], text[max(offset - 1, 0) :][:2])
        foreign = (cure for sign, cure in FOREIGN.items() if nearby[0].startswith(sign) or nearby[1] == sign)
        cure = next(foreign, "") or "Look for a missing sign or comma before it."
        if found := re.search(r"\b([^\W\d]\w*) (d[0-9]+)", text):
            cure = f"A name for the number of dice goes in brackets: ({found[1]}){found[2]}."
        elif found := re.search(r"(d[0-9]+[a-z!]+[<>=]+)([^\W\d][\w.]*)", text):
            cure = f"A name inside dice goes in brackets: {found[1]}({found[2]})."
        if re.fullmatch(r"[^\W\d]+( [^\W\d]+)+[.!]?", text):
            cure = f"If this is text, write \"'{text}'\". A name has '_' in place of spaces."
        message = f"'{token or text[offset]}' makes no sense at this point of '{text}'. {cure}"
    return mistake(message, node.place_at(start + offset))


def parse_text(node: Node) -> list[str | tuple[Syntax, int]]:
    """The plain pieces of a text, and each {expression} with the offset at which it starts."""
    text, done = str(node.value), 0
    pieces: list[str | tuple[Syntax, int]] = []
    for hole in HOLE.finditer(text):
        pieces.append(text[done : hole.start()])
        done = hole.end()
        if hole[1] is not None:
            pieces.append((parse(node, hole.start(1), hole.end(1)), hole.start(1)))
        elif len(hole[0]) == 2:
            pieces.append(hole[0][0])
        else:
            message = (
                f"This '{hole[0]}' has no partner. Add it, or write '{hole[0] * 2}' for the sign itself."
            )
            raise mistake(message, node.place_at(hole.start()))
    return [piece for piece in (*pieces, text[done:]) if piece]


def is_name(text: str) -> bool:
    try:
        tree = _parse(text[: limits.EXPRESSION_LENGTH])
    except (UnexpectedInput, _Misspelt, LimitError):
        return False
    return text == {"name": tree.word, "dice": tree.value}.get(tree.form)


def walk(tree: Syntax) -> Iterator[Syntax]:
    yield tree
    for part in tree.parts:
        yield from walk(part)
