"""Dice as people type them into chat and other tools, respelled as steps. Only what has one meaning is taken."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from .. import limits
from ..documents.nodes import Node
from ..errors import InputError, past_limit
from .syntax import SIGNS, Syntax, parse

MOST_TIMES = 100
EXAMPLES = "Write dice such as 2d6+3, 4d6kh3 or 1d20+5>=15, and put a label after a '#'."
FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "round", "clamp")

COMMAND = re.compile(r"[/!.](?:r|roll|gr|gmr|gmroll)\s+", re.IGNORECASE)
TIMES = re.compile(r"([0-9]{1,9})\s*#\s*(?=[-+({0-9]|d[0-9%f])", re.IGNORECASE)
LABEL = re.compile(r"\[\s*[^\W\d][^\[\]]*\]")
EDGE = re.compile(r"\s(?:with\s+)?(adv|advantage|dis|disadv|disadvantage)\s*$")
DIE = re.compile(r"(?<![a-z_])([0-9]*)[dw]([0-9]+|%|f)((?:[a-z!]+(?:(?:[<>]=?|=)?[0-9]+)?)*)")
MARK = re.compile(r"(!!?|[kdp][hl]|m(?:in?|ax?)|cs|r[or]|[a-z]+)((?:[<>]=?|=)?[0-9]*)")
MARKS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh", "!!": "!", "e": "!"}
KEEP = re.compile(r"\s*([kdp][hl])([0-9]{0,9})")
PICKS = {"kh": "[-{}:]", "kl": "[:{}]", "dl": "[{}:]", "dh": "[:-{}]"}


@dataclass(slots=True)
class TypedRoll:
    times: int = 1
    rolls: dict[str, str] = field(default_factory=dict)  # the dice in their order, each under a name
    total: str = ""  # an expression over those names
    notes: list[str] = field(default_factory=list)


def read_typed_dice(text: str) -> TypedRoll:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise past_limit("characters in an expression", limits.EXPRESSION_LENGTH, "Roll it in parts.")
    roll, text = TypedRoll(), without_frame(text)
    if times := TIMES.match(text):
        roll.times, text = int(times[1]), text[times.end() :]
        if not 1 <= roll.times <= MOST_TIMES:
            raise InputError(
                f"Dice can be rolled 1 to {MOST_TIMES} times over, and this says {roll.times}. Change it."
            )
    try:
        tree = parse(Node(_with_sets_as_calls(respelled(text))))
    except InputError as error:
        if unread := re.match(
            r".*?(?:makes no sense|ends too soon|is missing here)", error.problems[0].message
        ):
            raise InputError(f"{unread[0].replace('no sense', 'no sense here')}. {EXAMPLES}") from None
        raise
    roll.total = _worked_out(tree, roll, is_whole=True)
    return roll


def without_frame(text: str) -> str:
    """A chat's command, or the brackets of an inline roll."""
    text = text.strip()
    text = text[2:-2].strip() if text.startswith("[[") and text.endswith("]]") else text
    return text[found.end() :] if (found := COMMAND.match(text)) else text


def respelled(text: str) -> str:
    """In the spelling of a ruleset, and without labels."""
    text = LABEL.sub("", text).partition("#")[0].lower().strip()
    text = re.sub(r"(?:(?<=[0-9%f)}])\s+|(?<=[)}]))x\s*(?=[0-9(d])", "*", text)
    text = DIE.sub(_die, text)
    if edge := EDGE.search(text):
        text = _with_edge(text[: edge.start()], edge[1])
    return re.sub(r"(?<![<>=!a-z])=(?!=)", "==", text)


def _die(found: re.Match[str]) -> str:
    number, sides, marks = found.groups()
    marks = MARK.sub(
        lambda mark: (
            mark[0]
            if mark[1] in "kd" and mark[2][:1] in ("<", ">", "=")
            else MARKS.get(mark[1], mark[1]) + mark[2]
        ),
        marks,
    )
    return f"{number}d{'100' if sides == '00' else sides}{marks}"


def _with_edge(text: str, word: str) -> str:
    singles = [
        die
        for die in DIE.finditer(text)
        if die[1] in ("", "1") and not die[3] and text[: die.start()][-1:] != ")"
    ]
    fitting = [die for die in singles if die[2] == "20"] or (singles if len(DIE.findall(text)) == 1 else [])
    if len(fitting) != 1:
        raise InputError(
            f"'{word}' needs one d20 to roll twice. For other dice, write 2d20kh1 or {{2d6,2d6}}kh1."
        )
    (die,) = fitting
    return f"{text[: die.start()]}2d{die[2]}{'kh1' if word[0] == 'a' else 'kl1'}{text[die.end() :]}"


def _with_sets_as_calls(text: str) -> str:
    """`{a, b}kh1` and `(a, b)kh1` become `kh(1, a, b)`, and a set with no mark becomes `dl(0, a, b)`."""
    opened: list[tuple[int, bool]] = []  # each bracket, and whether it has a comma of its own
    at = 0
    while at < len(text):
        if text[at] in "({":
            opened.append((at, False))
        elif text[at] == "," and opened:
            opened[-1] = opened[-1][0], True
        elif text[at] in ")}" and opened:
            start, is_list = opened.pop()
            is_call, keep = text[:start][-1:].isalpha(), KEEP.match(text, at + 1)
            if keep and not (is_list or is_call):
                raise InputError(
                    f"Tools disagree about '{keep[0]}' after brackets. Put it on the dice, as in 4d6kh3."
                )
            if not is_call and (is_list or text[at] == "}"):
                mark, number = (MARKS.get(keep[1], keep[1]), keep[2] or 1) if keep else ("dl", 0)
                call = f" {mark}({number},{text[start + 1 : at]})"
                text, at = text[:start] + call + text[keep.end() if keep else at + 1 :], start + len(call) - 1
        at += 1
    return text


def _worked_out(tree: Syntax, roll: TypedRoll, *, is_whole: bool = False) -> str:
    """The expression, with a name in place of each of its dice."""
    parts = [_worked_out(part, roll) for part in tree.parts]
    match tree.form:
        case "literal" if tree.value is None or type(tree.value) in (int, Fraction):
            return "null" if tree.value is None else f"({tree.value})"
        case "dice":
            number, sides, *numbers = (part if part == "null" else f"({part})" for part in parts)
            marks = "".join(
                f"{mark.letters}{mark.test}{'' if value == 'null' else value}"
                for mark, value in zip(tree.marks, numbers, strict=True)
            )
            roll.rolls[name := f"roll_{len(roll.rolls) + 1}"] = f"{number}d{tree.word or sides}{marks}"
            return name
        case "sign":
            return f"({tree.word}{parts[0]})"
        case "arithmetic" | "comparison" if set(tree.signs) <= {*"+-*/%<>", "//", "==", *SIGNS.values()}:
            joined = parts[0] + "".join(
                f" {sign} {part}" for sign, part in zip(tree.signs, parts[1:], strict=True)
            )
            if tree.form == "arithmetic":
                return f"({joined})"
            roll.notes += _about_counting(tree)
            return joined if is_whole else f"(1 if {joined} else 0)"
        case "call" if tree.word in PICKS and tree.parts[1:] and type(kept := tree.parts[0].value) is int:
            picked = PICKS[tree.word].format(kept) if kept else "[:0]" * (tree.word[0] == "k")
            return f"sum(sorted([{', '.join(parts[1:])}]){picked})"
        case "call" if tree.word in FUNCTIONS:
            return f"{tree.word}({', '.join(parts)})"
    raise InputError(
        f"'{tree.word}' is not dice. {EXAMPLES}" if tree.word.isalpha() else f"This is not dice. {EXAMPLES}"
    )


def _about_counting(tree: Syntax) -> list[str]:
    """Some tools count the dice that pass, where we compare the total."""
    dice, mark = tree.parts[0], tree.parts[1].value
    if dice.form != "dice" or any(one.letters == "cs" for one in dice.marks) or type(mark) is not int:
        return []
    number, sides = dice.parts[0].value, dice.parts[1].value
    if (
        number == 1
        or type(sides) is not int
        or mark > sides
        or any(one.letters[0] in "kd" for one in dice.marks)
    ):
        return []
    counting = f"{number or 5}d{sides}cs{tree.signs[0].replace('==', '=')}{mark}"
    return [f"This compares the total. To count the dice that pass, write {counting}."]
