"""Numbers, truths and dice written as plain data. Each reader gives None for what isn't one."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING

from ..documents.nodes import WHOLE, Node
from ..errors import RulesError
from .dice import COMBINE, Dice, Pool, combine, combine_all, make_pool
from .ranges import DASHES
from .values import sized

if TYPE_CHECKING:
    from .syntax import Syntax

FRACTION = re.compile(r"[+-]?(?:[0-9]{0,40}\.[0-9]{1,40}|[0-9]{1,40}/0*[1-9][0-9]{0,40})")
OLD_SCHOOL = re.compile(r"([0-9]{1,9}) ?- ?([0-9]{1,9})")
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MULTIPLES = (4, 6, 8, 10, 12, 20)
SINGLE_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def read_whole(text: str) -> int | None:
    text = text.strip().translate(DASHES)
    return sized(int(text)) if WHOLE.fullmatch(text) else None


def read_whole_cell(text: str) -> int | None:
    """A spreadsheet may write 2 as 2.0."""
    return read_whole(re.sub(r"(?<=[0-9])\.0+$", "", text))


def read_number(text: str) -> int | Fraction | None:
    text = text.strip().translate(DASHES)
    return sized(Fraction(text)) if FRACTION.fullmatch(text) else read_whole(text)


def read_truth(text: str) -> bool | None:
    return TRUTHS.get(text.strip().lower())


def read_dice(node: Node) -> Dice:
    text = node.text.strip().translate(DASHES)
    if (whole := read_whole(text)) is not None:
        return whole
    try:
        if found := OLD_SCHOOL.fullmatch(text):
            return _old_school(int(found[1]), int(found[2]))
        from .syntax import parse

        dice = _as_dice(parse(node), text)
        if isinstance(dice, int):
            raise RulesError(f"There are no dice in '{text}'. Write dice such as 2d4+1, or one number.")
    except RulesError as error:
        if node.place or type(error) is not RulesError:
            raise error.locate(node.place) from None
        raise node.error(error.problems[0].message) from None
    return dice


def _old_school(low: int, high: int) -> Dice:
    if low and high % low == 0 and high // low in MULTIPLES:
        return make_pool(low, high // low)
    if high - low + 1 in SINGLE_DICE:
        return combine("+", Pool(1, high - low + 1), low - 1)
    if low and high == 3 * low:
        return make_pool(low, 3)
    raise RulesError(f"No usual dice run from {low} to {high}. Write the dice themselves, such as 2d6+1.")


def _as_dice(tree: "Syntax", text: str) -> Dice:
    if tree.form == "literal" and type(tree.value) is int:
        return tree.value
    numbers = [
        part.value for part in tree.parts[2:] if part.form == "literal" and isinstance(part.value, int | None)
    ]
    parts = tuple(_as_dice(part, text) for part in tree.parts[: 2 if tree.form == "dice" else None])
    if (
        tree.form == "dice"
        and isinstance(parts[0], int)
        and isinstance(parts[1], int)
        and len(numbers) == len(tree.marks)
    ):
        return make_pool(parts[0], parts[1], tree.word, tree.marks, *numbers)
    if tree.form == "sign":
        return combine(tree.word, 0, parts[0])
    if tree.form == "call" and tree.word in ("min", "max") and len(parts) > 1:
        return combine_all(tree.word, parts)
    if tree.form == "arithmetic" and all(symbol in COMBINE for symbol in tree.signs):
        dice = parts[0]
        for symbol, part in zip(tree.signs, parts[1:], strict=True):
            dice = combine(symbol, dice, part)
        return dice
    raise RulesError(
        f"'{text}' is not dice. Write dice and whole numbers, such as 2d6+1, joined by + - * or //."
    )
