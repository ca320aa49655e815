"""Dice as Obsidian's Dice Roller and Foundry VTT write them.

Each translation gives None where the other side has nothing with the same odds.
"""

import re

from ..documents.nodes import Node
from ..errors import RulesError
from ..language.dice import Dice, Faces, Mark, Pool, make_pool
from ..language.scalars import read_dice

OBSIDIAN_DIE = re.compile(
    r"([0-9]{0,4})d(?:([0-9]{1,7})(%?)|(%|f)|\[(-?[0-9]{1,7}),(-?[0-9]{1,7})\])([a-z!<>=0-9]*)"
)
OBSIDIAN_MARK = re.compile(r"(!!?|r|k[hl]?|d[hl]|)(i|[0-9]*)((?:[<>]=?|=)[0-9]+|)")
FOUNDRY_DIE = re.compile(r"(?<![a-z])([0-9]{0,4})d([0-9]+|%|f)((?:[a-z]+(?:[<>]?=?[0-9]+)?)*)")
FOUNDRY_MARK = re.compile(r"([a-z]+)([<>]?=?[0-9]*)")
FOUNDRY_MARKS = {"x": "!", "r": "ro", "rr": "rr", "k": "kh", "d": "dl"} | {
    same: same for same in ("kh", "kl", "dh", "dl", "min", "max", "cs")
}
FOUNDRY_SET = re.compile(r"\{([^{}]*)\}(kh?|kl|)1?(?![a-z0-9])")
SHEET_VALUE = re.compile(r"[+-]\s*@[\w.]+(?=\s*(?:[+-]|$))")  # as in 3d6 + @mod
UNKNOWN_DICE = "?"  # it fails to parse, so the whole formula is refused
MOST_EXPLODING = 20


def from_dice_roller(formula: str) -> str | None:
    """There, 1d66 has 66 sides, 1d66% is two digits, and a die explodes or is rolled again only once."""
    text = "".join(formula.lower().split())
    return _checked(OBSIDIAN_DIE.sub(_obsidian_die, text)) if OBSIDIAN_DIE.search(text) else None


def _obsidian_die(found: re.Match[str]) -> str:
    number, sides, as_digits, named, low, high, marks = found.groups()
    count = int(number or 1)
    if as_digits or low:
        if marks or count > MOST_EXPLODING or "0" in (sides or ""):
            return UNKNOWN_DICE
        if low:
            return f"({count}d({int(high) - int(low) + 1})+{count * (int(low) - 1)})".replace("+-", "-")
        digits = "+".join(f"1d{digit}*{10**place}" for place, digit in reversed(list(enumerate(sides[::-1]))))
        return f"{count}d66" if sides == "66" else f"({'+'.join([digits.removesuffix('*1')] * count)})"
    die, parts = _die(count, sides or named), [one for one in OBSIDIAN_MARK.findall(marks) if any(one)]
    if "".join(map("".join, parts)) != marks:
        return UNKNOWN_DICE
    for letters, times, test in parts:
        if letters[:1] == "!":
            if parts[1:] and (letters, times) != ("!!", "i"):
                return UNKNOWN_DICE
            if times != "i":
                return _exploding(count, sides or named, int(times or 1), test)
            die += f"!{test}"
        elif letters == "r" and times in ("", "1", "i"):
            die += ("rr" if times == "i" else "ro") + (test.removeprefix("=") or "1")
        elif letters[:1] in ("k", "d") and times != "i":
            die += ("kh" if letters == "k" else letters) + times + (test and f"cs{test}")
        elif letters or times:
            return UNKNOWN_DICE
        else:
            die += f"cs{test}"
    return die


def _die(count: int, sides: str) -> str:
    return f"{count}d{'(66)' if sides == '66' else sides.upper()}"


def _exploding(count: int, sides: str, times: int, test: str) -> str:
    """A d6 that explodes only once has the odds of one that never stops, held to 12."""
    sides = "100" if sides == "%" else sides
    if not sides.isdecimal() or test.lstrip(">=") not in ("", sides) or not 0 < count <= MOST_EXPLODING:
        return UNKNOWN_DICE
    return "(" + "+".join([f"min({_die(1, sides)}!, {int(sides) * (times + 1)})"] * count) + ")"


def from_foundry(formula: str) -> str | None:
    """There too, d66 is one die with 66 sides."""
    text = re.sub(r"\[[^\[\]]*\]|#.*|\s", "", formula.lower())
    if not (FOUNDRY_DIE.search(text) or text.isdecimal()) or len(text) > 300:
        return None
    text = FOUNDRY_SET.sub(_foundry_set, text)
    while found := re.search(
        r"(floor|ceil|round)\((\((?:[^()]|\([^()]*\))*\)|[^()/+-]+)/([1-9][0-9]*)\)", text
    ):
        way, top, divisor = found[1], found[2], int(found[3])
        added = {"floor": 0, "ceil": divisor - 1, "round": divisor // 2}[way]
        text = f"{text[: found.start()]}(({top}+{added})//{divisor}){text[found.end() :]}"
    return _checked(FOUNDRY_DIE.sub(_foundry_die, text))


def _foundry_set(found: re.Match[str]) -> str:
    if not found[2]:
        return f"({found[1].replace(',', '+')})" if "(" not in found[1] else UNKNOWN_DICE
    return f"{'min' if found[2] == 'kl' else 'max'}({found[1]})"


def _foundry_die(found: re.Match[str]) -> str:
    count, written = int(found[1] or 1), FOUNDRY_MARK.findall(found[3])
    if [letters for letters, _ in written] == ["xo"]:
        return _exploding(count, found[2], 1, written[0][1])
    marks = [(FOUNDRY_MARKS.get(letters, UNKNOWN_DICE), test) for letters, test in written]
    kinds = [letters for letters, _ in marks]
    # There, an explosion adds a die of its own, and modifiers act in the order written.
    if "!" in kinds and (kinds[-1] != "!" or not set(kinds) <= {"!", "ro", "rr"}):
        return UNKNOWN_DICE
    return _die(count, found[2]) + "".join(
        letters + (test or "1" * (letters[0] == "r")) for letters, test in marks
    )


def _checked(dice: str) -> str | None:
    try:
        return str(read_dice(Node(dice)))
    except RulesError:
        return None


def to_dice_roller(dice: Dice) -> str | None:
    if isinstance(dice, int):
        return str(dice)
    if isinstance(dice, Pool):
        return _pool_to_dice_roller(dice)
    first, *others = dice.parts
    if dice.operators[0] == "min" and isinstance(first, Pool) and isinstance(top := others[0], int):
        if (
            top % first.sides
            or top <= first.sides
            or first != make_pool(1, first.sides, "", (Mark("!"),), None)
        ):
            return None
        text: str | None = f"1d{first.sides}!" + (
            f"{top // first.sides - 1}" if top > 2 * first.sides else ""
        )
        pairs = list(zip(dice.operators[1:], others[1:], strict=True))
    else:
        text, pairs = to_dice_roller(first), list(zip(dice.operators, others, strict=True))
    for sign, part in pairs:
        if not text or sign not in ("+", "-", "*") or not (other := to_dice_roller(part)):
            return None
        text = f"({text})" if sign == "*" and re.search("[+-]", text) else text
        text += sign + (f"({other})" if re.search("[+-]", other) else other)
    return text


def _pool_to_dice_roller(pool: Pool) -> str | None:
    def test(faces: Faces) -> str:
        if faces.low == faces.high:
            return f"={faces.low}"
        return f"<={faces.high}" if faces.low <= pool.faces[0] else f">={faces.low}"

    if pool.least is not None or pool.most is not None or (pool.style == "66" and pool.suffix):
        return None
    text = f"{pool.number}d{'66%' if pool.style == '66' else pool.style or pool.sides}"
    if pool.successes and (pool.reroll or pool.explode):
        return None  # its test would be read as the other mark's
    if pool.reroll:
        text += ("r" if pool.reroll_once else "ri") + test(pool.reroll)
    if pool.explode:
        text += "!!i" + ("" if pool.explode == (pool.faces[-1],) * 2 else test(pool.explode))
    if pool.kept is not None:
        text += f"{'kh' if pool.keeps_highest else 'kl'}{pool.kept}"
    return text + (test(pool.successes) if pool.successes else "")
