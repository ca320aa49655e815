"""Steps and expressions in plain words, for a reader who will never open the YAML."""

import re
from collections.abc import Callable
from typing import NamedTuple, assert_never

from ..documents.nodes import Node
from ..errors import RulesError
from ..language.printing import for_people
from ..language.program import Field
from ..language.syntax import Syntax, parse
from ..spelling import listing, spaced, titled

SIGNS = {
    "==": "is",
    "!=": "is not",
    ">=": "≥",
    "<=": "≤",
    "*": "×",
    "/": "÷",
    "//": "÷",
    "in": "is among",
    "not in": "is not among",
}
TIGHTNESS = {"conditional": 0, "or": 1, "and": 2, "not": 3, "comparison": 4, "sum": 5, "product": 6}
CALLS = {
    "len": "the number of {}",
    "sum": "the total of {}",
    "min": "the least of {}",
    "max": "the greatest of {}",
    "floor": "({}, rounded down)",
    "ceil": "({}, rounded up)",
    "foes": "the foes of {}",
    "allies": "the allies of {}",
    "is_out": "{} is out",
    "is_player": "{} is a player’s",
    "can_act": "{} can act",
    "standing": "those still standing among {}",
    "highest": "the highest of {}",
    "lowest": "the lowest of {}",
    "faces": "the faces of {}",
}
DOER = "whoever did it"  # an event's input `by`
EVENTS = {
    "fumbled": "fumbles",
    "critically_hit": "takes a critical hit",
    "harmed": "takes damage",
    "about_to_be_harmed": "is about to take damage",
    "fight_start": "enters a fight",
    "round_start": "begins a round",
    "turn_start": "begins a turn",
    "turn_end": "ends a turn",
    "round_end": "ends a round",
    "fight_end": "comes to the end of a fight",
}


class Worded(NamedTuple):
    text: str
    id: str
    file: str
    inner: list["Worded"]
    step: Node | None = None  # as it is written


def said(node: Node) -> str:
    if node.is_list:
        return listing((item.text if item.quoted else said(item) for item in node.items), "or") or "nothing"
    try:
        return _said(parse(node))
    except RulesError:  # a name, such as an action's, that is no expression
        return spaced(str(node))


def _said(tree: Syntax, tightness: int = 0) -> str:
    """In brackets, if what is around it binds more tightly than it does."""
    is_sum = tree.form == "arithmetic" and tree.signs[0] in "+-"
    kind = (
        tree.word
        if tree.form == "logic"
        else ("sum" if is_sum else "product")
        if tree.form == "arithmetic"
        else tree.form
    )
    own = TIGHTNESS.get(kind, len(TIGHTNESS))
    text = _words(tree, [_said(part, own + 1 if kind in TIGHTNESS else 0) for part in tree.parts])
    return f"({text})" if own < tightness else text


def _words(tree: Syntax, parts: list[str]) -> str:
    match tree.form:
        case "literal":
            return f"“{tree.value}”" if isinstance(tree.value, str) else for_people(tree.value)
        case "name":
            return spaced(tree.word)
        case "attribute" if tree.parts[0].form == "attribute" and tree.parts[0].word == "conditions":
            return f"{_said(tree.parts[0].parts[0])}’s condition “{spaced(tree.word)}”"
        case "attribute":
            return f"{_said(tree.parts[0], len(TIGHTNESS))}’s {spaced(tree.word)}"
        case "index" if tree.parts[1].form == "literal" and tree.parts[1].value == 0 and len(parts) == 2:
            return f"the first of {parts[0]}"
        case "index":
            return (
                f"{parts[0]} at ({', '.join(parts[1:])})"
                if " " in parts[1]
                else f"{parts[0]} at {', '.join(parts[1:])}"
            )
        case "slice":
            return (
                f"part of {parts[0]} ({' to '.join(part.replace('none', 'its end') for part in parts[1:3])})"
            )
        case "list":
            return f"[{', '.join(parts)}]" if parts else "nothing"
        case "comprehension":
            return parts[0]
        case "loop":
            every = f"each {spaced(tree.word)} among {parts[0]}" + "".join(
                f" where {test}" for test in parts[2:]
            )
            return every if parts[1] == spaced(tree.word) else f"({parts[1]}, for {every})"
        case "call" if tree.parts and (loop := tree.parts[0]).form == "loop":
            source, key = map(_said, loop.parts)
            order = {"min": "least", "max": "greatest"}.get(tree.word)
            best = f"the {spaced(loop.word)} among {source} with the {order} of {key}"
            return best if order else f"each {spaced(loop.word)} among {source}, in order of {key}"
        case "call" if tree.word in ("any", "all"):
            return f"{tree.word} of these hold: {parts[0]}"
        case "call":
            is_plain = tree.word in CALLS and parts
            return (
                CALLS[tree.word].format(listing(parts))
                if is_plain
                else f"{spaced(tree.word)} ({', '.join(parts)})"
            )
        case "conditional":
            return f"{parts[1]} if {parts[0]}, or else {_said(tree.parts[2])}"
        case "logic":
            return f"not {parts[0]}" if tree.word == "not" else f" {tree.word} ".join(parts)
        case "comparison" | "arithmetic":
            text = parts[0] + "".join(
                f" {SIGNS.get(sign, sign)} {part}" for sign, part in zip(tree.signs, parts[1:], strict=True)
            )
            return f"{text} (rounded down)" if "//" in tree.signs else text
        case "sign":
            return tree.word + _said(tree.parts[0], len(TIGHTNESS))
        case "dice":
            number, sides, *marked = (
                "" if text == "none" else text if text.lstrip("-").isdecimal() else f"({text})"
                for text in parts
            )
            marks = (
                f"{mark.letters}{mark.test}{text}" for mark, text in zip(tree.marks, marked, strict=True)
            )
            return f"{number}d{tree.word or sides}{''.join(marks)}"
    assert_never(tree.form)


def _filled(node: Node) -> str:
    return (
        "“"
        + re.sub(r"\{([^{}]+)\}", lambda hole: f"‹{said(Node(hole[1]))}›", " ".join(node.text.split()))
        + "”"
    )


def _pairs(node: Node, pattern: str) -> str:
    return "; ".join(pattern.format(said(entry.key_node), said(entry)) for entry in node.entries.values())


def _change(entry: Node) -> str:
    amount, field = said(entry), said(entry.key_node)
    is_taken = entry.is_scalar and parse(entry).form in ("sign", "literal") and amount.startswith("-")
    return f"take {amount[1:]} from {field}" if is_taken else f"add {amount} to {field}"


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
    "roll": lambda step: (
        "roll "
        + _pairs(step["roll"], "{1} for {0}")
        + (", and add up " + _pairs(step["modifiers"], "the {1} as {0}") if "modifiers" in step else "")
    ),
    "draw": lambda step: "draw " + _pairs(step["draw"], "{} from {}"),
    "choose": lambda step: (
        f"choose {said(step['choose'])}"
        + _clause(step, "from", " from {}")
        + _clause(step, "default", " (by default, {})")
        + ":" * ("options" in step)
    ),
    "change": lambda step: "; ".join(map(_change, step["change"].entries.values())),
    "delay": lambda step: f"make {said(step['delay'])} act {said(step['by'])} later",
    "join": lambda step: (
        f"bring in {said(step['join'])} on the side {said(step['side'])}" + _clause(step, "as", ", as {}")
    ),
    "set": lambda step: "change " + _pairs(step["set"], "{} to {}"),
    "apply": lambda step: (
        f"put the condition {said(step['apply'])} on {said(step['to'])}{_given(step)}{_lasting(step)}"
    ),
    "inflict": lambda step: _inflicted(step),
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
        result.append(Worded(f"{text} {step['about'].text}".strip(), step["id"].text, file, inner, step))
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
        parts.append(f"by default {for_people(field.default)}")
    bounds = {"at least": field.low, "at most": field.high}
    parts += [f"{name} {bound}" for name, bound in bounds.items() if bound is not None]
    return "; ".join(parts)


def signed(value: Node) -> str:
    return f"{value.plain():+}" if type(value.plain()) is int else said(value)


def whenever(test: Node) -> str:
    return "always" if test.text == "true" else f"when {said(test)}"


def happening(event: str) -> str:
    """What someone does when they have the event."""
    return EVENTS.get(event, f"has “{spaced(event)}” happen")


def _inflicted(step: Node) -> str:
    effects = [text.strip() for item in step["inflict"].items for text in re.split("[;,]", item.text)]
    verbs = (
        "takes " if text.endswith("damage") else "" if text.startswith(("lose", "heal")) else "is "
        for text in effects
    )
    who = {"self": "it", "by": DOER}.get(step["to"].text) or said(step["to"])
    return f"{who} {listing(verb + spaced(text) for verb, text in zip(verbs, effects, strict=True))}"


def tactic_text(node: Node) -> str:
    if "first" in node:
        return ", or else ".join(
            tactic_text(one["take"]) + _clause(one, "when", " when {}") for one in node["first"].items
        )
    if node.is_mapping:
        ((best, score),) = node.entries.items()
        field = re.fullmatch(r"option\.(\w+)", score.text)
        return (
            f"the one with the {best} {spaced(field[1])}"
            if field
            else f"the option with the {best} of {said(score)}"
        )
    special = {"random": "any at random", "spread": "each a different one"}
    return special.get(node.text) or ", or else ".join(spaced(item.text) for item in node.items)
