"""Steps and expressions in plain words, for a reader who will never open the YAML."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..model.plain import told
from ..model.program import Field
from ..read.nodes import Node
from ..spelling import listing, spaced, titled

SIGNS = {
    "==": "is",
    "!=": "is not",
    ">=": "≥",
    "<=": "≤",
    "*": "×",
    "null": "none",
    "true": "yes",
    "false": "no",
}
PIECES = re.compile(
    r"""'[^']*'|"[^"]*"|\w+\.conditions\.\w+|(?<=[^\W\d]|[)\]])\.(?=[^\W\d])|[=!<>]=|\*|\w+"""
)


class Worded(NamedTuple):
    text: str
    id: str
    file: str
    inner: list["Worded"]


def said(node: Node) -> str:
    def piece(found: re.Match[str]) -> str:
        text = found[0]
        if text[0] in "'\"":
            return f"“{text[1:-1]}”"
        if ".conditions." in text:
            return spaced(text.replace(".conditions.", "’s condition "))
        return "’s " if text == "." else SIGNS.get(text) or spaced(text)

    if node.is_list:
        return listing((item.text if item.quoted else said(item) for item in node.items), "or") or "nothing"
    return re.sub(r"^\((“[^“”]*”)\)$", r"\1", PIECES.sub(piece, " ".join(str(node).split())))


def _filled(node: Node) -> str:
    return (
        "“"
        + re.sub(r"\{([^{}]+)\}", lambda hole: f"‹{said(Node(hole[1]))}›", " ".join(node.text.split()))
        + "”"
    )


def _pairs(node: Node, pattern: str) -> str:
    return "; ".join(pattern.format(said(entry.key_node), said(entry)) for entry in node.entries.values())


def _given(step: Node) -> str:
    given = [f"{said(entry)} as {spaced(name)}" for name, entry in step["with"].entries.items()]
    given += [spaced(name.text) for name in step["pass"].items]
    return (f", with {listing(given)}" if given else "") + _clause(step, "as", ", and call the result {}")


def _clause(step: Node, key: str, pattern: str) -> str:
    return pattern.format(said(step[key])) if key in step else ""


def _lasting(step: Node) -> str:
    whose = _clause(step, "of", "{}’s ")
    until = (
        f", until {whose}{said(step['until'])}" + _clause(step, "times", " has come {} times")
        if "until" in step
        else ""
    )
    return _clause(step, "rounds", ", for this round and {} more") + until


WORDINGS: dict[str, Callable[[Node], str]] = {
    "let": lambda step: "work out " + _pairs(step["let"], "{}: {}"),
    "roll": lambda step: "roll " + _pairs(step["roll"], "{1} for {0}"),
    "draw": lambda step: "draw " + _pairs(step["draw"], "{} from {}"),
    "choose": lambda step: (
        f"choose {said(step['choose'])}"
        + _clause(step, "from", " from {}")
        + _clause(step, "default", " (by default, {})")
        + ":" * ("options" in step)
    ),
    "change": lambda step: "add " + _pairs(step["change"], "{1} to {0}"),
    "delay": lambda step: f"make {said(step['delay'])} act {said(step['by'])} later",
    "join": lambda step: (
        f"bring in {said(step['join'])} on the side {said(step['side'])}" + _clause(step, "as", ", as {}")
    ),
    "set": lambda step: "change " + _pairs(step["set"], "{} to {}"),
    "apply": lambda step: (
        f"put the condition {said(step['apply'])} on {said(step['to'])}{_given(step)}{_lasting(step)}"
    ),
    "remove": lambda step: (
        f"end {_clause(step, 'only', 'one instance of ')}{said(step['remove'])} on {said(step['from'])}"
    ),
    "emit": lambda step: f"count this as “{said(step['emit'])}” for {said(step['to'])}{_given(step)}",
    "call": lambda step: f"do {said(step['call'])}{_given(step)}",
    "run": lambda step: f"carry out the row {said(step['run'])}{_given(step)}",
    "if": lambda step: f"if {said(step['if'])}:",
    "each": lambda step: f"for each {said(step['each'])} in {said(step['in'])}:",
    "while": lambda step: f"for as long as {said(step['while'])}:",
    "require": lambda step: (
        f"refuse unless {said(step['require'])}"
        + (f", saying {_filled(step['otherwise'])}" if "otherwise" in step else "")
    ),
    "say": lambda step: f"say {_filled(step['say'])}",
    "turn": lambda step: (
        f"give {said(step['turn'])} a turn{_clause(step, 'at', ' at {}')}"
        + _clause(step, "action", " to {}")
        + _given(step)
    ),
}


def worded(steps: Node) -> list[Worded]:
    result = []
    for step in steps.items:
        text = _clause(step, "when", "when {}, ") + WORDINGS[
            next(key for key in step.entries if key in WORDINGS)
        ](step)
        text = text[0].upper() + text[1:] + ("" if text.endswith((":", ".”", "!”", "?”")) else ".")
        file = step.place.file if step.place else ""
        inner = (
            worded(step["then"]) + worded(step["do"]) + list(map(_option, step["options"].entries.values()))
        )
        result.append(Worded(f"{text} {step['about'].text}".strip(), step["id"].text, file, inner))
        if step["else"].items:
            result.append(Worded("Otherwise:", "", file, worded(step["else"])))
    return result


def _option(option: Node) -> Worded:
    text = titled(option.key) + _clause(option, "when", ", if {}") + "."
    return Worded(
        f"{text} {option['about'].text}".strip(),
        "",
        option.where.file if option.where else "",
        worded(option["steps"]),
    )


def field_text(field: Field, written: Node) -> str:
    kind = str(field.type.required).replace("true or false", "yes or no")
    if field.type.kind == "text" and field.type.words:
        kind = listing(field.type.words, "or")
    parts = [f"one of {said(written['from'])}" if field.among else kind]
    if field.is_formula:
        parts.append(f"always {said(written['formula'])}")
    elif field.derived:
        parts.append(f"by default {said(written['default_from'])}")
    elif not field.required and (field.default is not None or not field.among):
        parts.append(f"by default {told(field.default)}")
    bounds = {"at least": field.low, "at most": field.high}
    parts += [f"{name} {bound}" for name, bound in bounds.items() if bound is not None]
    return "; ".join(parts)
