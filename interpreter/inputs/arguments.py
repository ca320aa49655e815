"""What a caller may pass, and reading it."""

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from random import Random
from typing import Any, TypeAlias, TypedDict

from ..documents.nodes import Node
from ..engine.world import Answers
from ..errors import InputError
from ..language.choices import choices_of
from ..language.printing import as_typed
from ..language.program import Program
from ..loader.check.context import Context
from ..loader.check.data import pick
from .asking import PLAYERS as PLAYERS
from .plus import Named, plus_words

Inputs: TypeAlias = Mapping[str, Any]
Rolls: TypeAlias = Iterable[int | str]
Choices: TypeAlias = Mapping[str, Any]
Prefer: TypeAlias = Mapping[str, Any]  # {"who": {"choice": tactic}}, or {"who.choice": tactic}
Ask: TypeAlias = Iterable[str] | bool  # names or sides; True is everyone, and the referee too


class Supplied(TypedDict, total=False):
    """What the people at the table may supply to a move."""

    rolls: Rolls | None
    choices: Choices | None
    prefer: Prefer | None
    plus: Named | None
    ask: Ask | None
    seed: int | None


def frozen_copy(supplied: Supplied) -> Supplied:
    """A move is run again after each answer, so it must not depend on anything that can be used up or changed."""
    if strays := sorted(supplied.keys() - Supplied.__optional_keys__):
        raise TypeError(f"A move takes no argument '{strays[0]}'.")
    return deepcopy(
        supplied
        | {"rolls": read_rolls(supplied.get("rolls")), "plus": plus_words(supplied.get("plus")), "ask": None}
    ) | {"ask": supplied.get("ask")}


def new_seed(seed: int | None = None) -> int:
    if seed is not None and type(seed) is not int:
        raise InputError(f"A seed is a whole number, and this is '{seed}'.")
    return int.from_bytes(os.urandom(4)) % 10**6 if seed is None else seed


def at_least_one(name: str, number: int) -> int:
    if type(number) is not int or number < 1:
        raise InputError(f"{name} must be a whole number from 1 up, and this is {number}.")
    return number


def listed_texts(texts: Iterable[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())


def read_choices(program: Program, choices: Choices | None) -> Answers:
    names = choices_of(program) if choices else {}
    read: dict[str, tuple[str, ...]] = {}
    for key, answers in (choices or {}).items():
        name = pick(Context(program), key, names, f"There is no choice called '{key}'.", None)
        read[name] = read.get(name, ()) + tuple(
            map(as_typed, answers if isinstance(answers, list | tuple) else [answers])
        )
    return tuple(entry for entry in read.items() if entry[1])


def read_rolls(rolls: Rolls | None) -> list[str]:
    return [
        str(face).strip()
        for face in (rolls.replace(",", " ").split() if isinstance(rolls, str) else rolls or ())
    ]


def read_inputs(inputs: Inputs | Node | None) -> Node:
    if not isinstance(inputs, Mapping | Node | None):
        raise InputError("Inputs are a mapping of names to values.")
    return Node.of(inputs or {})


def read_prefer(prefer: Prefer | None) -> Node:
    tactics: dict[str, Node] = {}
    for key, node in read_inputs(prefer).entries.items():
        who, _, choice = key.rpartition(".")
        if not (who or node.is_mapping):
            raise InputError(f"Say whose choice '{key}' is, as in NAME.{key}. The name may be a side's.")
        own = {choice: node.named(choice)} if who else node.entries
        tactics[who or key] = Node(tactics.get(who or key, Node({})).entries | own, key=who or key)
    return Node(tactics)


def as_logged(inputs: Inputs | Node | None) -> dict[str, Any]:
    """Text stays as it was typed, and the rest becomes what JSON can hold."""
    given = inputs if isinstance(inputs, Mapping) else {}
    return {
        name: value if isinstance(value, str) else Node.of(value).plain() for name, value in given.items()
    }


def seed_after(seed: int) -> int:
    return int(Random(f"after {seed}").random() * 10**9)
