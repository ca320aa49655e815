"""Menus of plain phrases, each standing for an expression or an effect. `…` marks a box to fill in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..book.wording import DOER, EVENTS, happening, said
from ..documents.nodes import Node
from ..language.program import BUILT_IN_EVENTS, Program
from ..language.steps import Emit
from ..language.types import Type
from ..spelling import spaced

BLANK = "…"
MOST_VALUES = 80  # of a field, for each to have a phrase
ANY_EXPRESSION = {BLANK: "an expression of my own: …"}


class Part(NamedTuple):
    template: str
    filling: str = ""


@dataclass(frozen=True, slots=True)
class Phrases:
    words: Mapping[str, str]  # by template
    joint: str = ""  # between several; with none, only one is chosen
    empty: str = ""  # what choosing none means
    offers_new_condition: bool = False
    begins_with: str = ""  # the template that is chosen at first, if one must be

    def parts(self, text: str) -> list[Part]:
        pieces = _split(text, self.joint) if self.joint else [text]
        parts = [self._part(piece) for piece in pieces if piece]
        is_own = self.joint == " and " and (len(_split(text, " or ")) > 1 or len(_split(text, " if ")) > 1)
        return [Part(BLANK, text)] if is_own else parts

    def _part(self, text: str) -> Part:
        if text in self.words:
            return Part(text)
        for template in sorted(self.words, key=len, reverse=True):
            start, blank, end = template.partition(BLANK)
            filling = r"(\S+)" if self.joint == " and " else "(.+)"
            if blank and (
                found := re.fullmatch(re.escape(start) + filling + re.escape(end), text, re.DOTALL)
            ):
                return Part(template, "" if found[1] == BLANK else found[1])
        return Part(BLANK, text)

    def text(self, parts: list[Part]) -> str:
        texts = [template.replace(BLANK, filling.strip() or BLANK) for template, filling in parts if template]
        if self.joint == " and " and texts[1:]:
            texts = [
                f"({text})" if _split(text, " or ")[1:] or _split(text, " if ")[1:] else text
                for text in texts
            ]
        return self.joint.join(texts)

    def said(self, text: str) -> str:
        return (self.joint or " ").join(
            said(Node(filling)) if template == BLANK else self.words[template].replace(BLANK, filling)
            for template, filling in self.parts(text)
        )


def _split(text: str, joint: str) -> list[str]:
    """Not inside brackets or quotes."""
    pieces = [""]
    for piece in re.split("[;,] *" if joint == "; " else re.escape(joint), text):
        so_far = pieces[-1]
        is_open = sum(map(so_far.count, "([")) > sum(map(so_far.count, ")]")) or so_far.count("'") % 2
        pieces[-1:] = [f"{so_far}{', ' if joint == '; ' else joint}{piece}"] if is_open else [so_far, piece]
    return pieces[1:]


def subject(name: str, self_is: str = "its bearer") -> str:
    return {"self": self_is, "by": DOER}.get(name, f"the {spaced(name)}")


def tests(
    program: Program, names: Mapping[str, Type], empty: str = "always", self_is: str = "its bearer"
) -> Phrases:
    """What may be asked of those names."""
    words = {"true": "always"} if empty != "always" else {}
    for name, kind in names.items():
        words |= dict(tests_of(program, name, kind, subject(name, self_is)))
    words |= {"this_round == 1": "it is the first round", "this_round >= …": "it is round … or later"}
    return Phrases(words | ANY_EXPRESSION, " and ", empty)


def amounts(program: Program, names: Mapping[str, Type], plain: str = "the number …") -> Phrases:
    """A number that is typed, or one that those names lead to."""
    words = {BLANK: plain}
    for template, text in (pair for name, kind in names.items() for pair in tests_of(program, name, kind)):
        if (path := template.removesuffix(" == …")) != template:
            words[path] = text.removesuffix(" is exactly …")
    return Phrases(words, begins_with=BLANK)


def tests_of(program: Program, name: str, kind: Type, called: str = "") -> Iterator[tuple[str, str]]:
    called = called or subject(name)
    if kind.kind != "combatant":
        yield from _of_value(program, name, called, kind)
        return
    if kind.optional:
        return
    if health := program.health:
        yield f"{name}.{health.field} * 2 < {name}.{health.most}", f"{called} is badly hurt (below half)"
        yield f"{name}.{health.field} == {name}.{health.most}", f"{called} is unhurt"
    yield f"len(foes({name})) > len(allies({name})) + 1", f"{called} is outnumbered"
    yield f"len(allies({name})) >= …", f"{called} has at least … allies standing"
    yield f"is_out({name})", f"{called} is out of the fight"
    for condition in shown_conditions(program):
        yield f"{name}.conditions.{condition}", f"{called} is {spaced(condition)}"
        yield f"not {name}.conditions.{condition}", f"{called} is not {spaced(condition)}"
    yield f"is_player({name})", f"{called} is a player’s"
    for field in program.sheet:
        path, whose = f"{name}.{field.name}", f"{called}’s {spaced(field.name)}"
        if not field.is_quiet:
            yield from _of_value(program, path, whose, field.type)


def _of_value(
    program: Program, path: str, called: str, kind: Type, *, is_cell: bool = False
) -> Iterator[tuple[str, str]]:
    if kind.optional:
        for template, words in _of_value(program, path, called, kind.required, is_cell=is_cell):
            yield f"({path} != null and {template})", words
    elif kind.is_numeric:
        for sign, words in ((">=", "is at least"), ("<=", "is at most"), ("==", "is exactly")):
            yield f"{path} {sign} …", f"{called} {words} …"
    elif kind.kind == "bool":
        is_hit = path == "hit"
        yield path, "it hits" if is_hit else f"{called}: yes"
        yield f"not {path}", "it misses" if is_hit else f"{called}: no"
    elif kind.kind == "list" and kind.item.kind == "text":
        yield from (
            (f"'{word}' in {path}", f"{called} include {spaced(word)}")
            for word in _values(program, kind.item)
        )
    elif kind.kind in ("text", "row"):
        key = f"{path}.key" if kind.kind == "row" else path
        yield from ((f"{key} == '{word}'", f"{called} is {spaced(word)}") for word in _values(program, kind))
        for column in (kind.kind == "row" and not is_cell and program.tables[kind.name].columns) or ():
            whose = f"{called}’s {spaced(column.name)}"
            yield from _of_value(program, f"{path}.{column.name}", whose, column.type, is_cell=True)


def _values(program: Program, kind: Type) -> list[str]:
    words = program.tables[kind.name].keys.words if kind.kind == "row" else kind.words
    return [word for word in words or () if word and "'" not in word][:MOST_VALUES]


def shown_conditions(program: Program) -> list[str]:
    return [name for name, one in program.written("conditions").items() if not one.is_quiet]


def plain_conditions(program: Program) -> list[str]:
    """Those that can be given with nothing more said."""
    conditions = ((name, program.conditions[name]) for name in shown_conditions(program))
    return [
        name for name, one in conditions if not (one.active or any(field.required for field in one.inputs))
    ]


def effects(program: Program, empty: str = "nothing") -> Phrases:
    words = {"… damage": "takes … damage", "heals …": "heals …"} if program.health else {}
    words |= {"loses 1 turn": "loses a turn", "loses … turns": "loses … turns"}
    for called in map(spaced, plain_conditions(program)):
        words |= {called: f"is {called}", f"{called} for … rounds": f"is {called} for … rounds"}
    return Phrases(words | {BLANK: "something else: …"}, "; ", empty, offers_new_condition=True)


def events(program: Program) -> dict[str, str]:
    """Those that can happen, each as what someone does."""
    emitted = [step.event for step in program.steps() if isinstance(step, Emit)]
    possible = {*emitted, *BUILT_IN_EVENTS} - {"expired"}
    return {name: happening(name) for name in (*EVENTS, *emitted) if name in possible}


def lasting(program: Program) -> Phrases:
    words = {"1 round": "1 round", "… rounds": "… rounds", "fight": "the rest of the fight"}
    words |= {f"until {spaced(name)}": f"until its bearer {text}" for name, text in events(program).items()}
    return Phrases(words | {BLANK: "something else: …"}, empty="until it is removed")
