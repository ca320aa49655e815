"""The functions that expressions can call. One entry here is all that a new one needs."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import attrgetter, methodcaller
from typing import Any, NamedTuple

from .. import limits
from ..errors import RulesError, past_limit
from .dice import Dice, combine_all, extremes, separate
from .types import ANYTHING, BOOL, COMBATANT, DICE, FACES, INT, NUMBER, TEXT, Type, list_of
from .values import Value, sized


class Form(NamedTuple):
    takes: tuple[Type, ...]
    gives: Type  # ANYTHING stands for the type of the first argument
    run: Callable[..., Value]


class BuiltIn(NamedTuple):
    usage: str
    forms: tuple[Form, ...]  # the first that fits is taken
    gathers: bool = False  # several arguments stand for one list
    reads_fight: bool = False


def _numeric(count: int, run: Callable[..., Value]) -> tuple[Form, ...]:
    return Form((INT,) * count, INT, run), Form((NUMBER,) * count, NUMBER, run)


def _extreme(name: str, best: Callable[[Sequence[Any]], Value]) -> BuiltIn:
    def of(pick: Callable[[tuple[Value, ...]], Value]) -> Callable[[tuple[Value, ...]], Value]:
        def run(items: tuple[Value, ...]) -> Value:
            if not items:
                raise RulesError(
                    f"{name}() was given an empty list. Test the list first, or add a value to it."
                )
            return pick(items)

        return run

    numbers = (Form((list_of(kind),), kind, of(best)) for kind in (INT, NUMBER))
    dice = Form((list_of(DICE),), DICE, of(lambda items: combine_all(name, items)))
    return BuiltIn(f"{name}(a, b, ...) or {name}(list)", (*numbers, dice), gathers=True)


def _sum(items: tuple[Fraction, ...]) -> Fraction:
    total: Any = 0
    for item in items:
        total = sized(total + item)
    return Fraction(total)


def _sum_of_dice(items: tuple[Dice, ...]) -> Dice:
    return combine_all("+", (0, *items))


def _range(*bounds: int) -> tuple[int, ...]:
    if len(bounds) == 3 and not bounds[2]:
        raise RulesError("range() can't count in steps of 0. Give it another step.")
    numbers = range(*bounds)
    if numbers[limits.ACTION_STEPS :]:
        raise past_limit("steps and list items in one action", limits.ACTION_STEPS, "Use a shorter range.")
    return tuple(numbers)


def _whole(name: str, run: Callable[[Fraction], int]) -> BuiltIn:
    return BuiltIn(f"{name}(number)", (Form((NUMBER,), INT, run),))


def _of_combatant(name: str, gives: Type) -> BuiltIn:
    """The combatant's method of the same name does the work."""
    return BuiltIn(f"{name}(combatant)", (Form((COMBATANT,), gives, methodcaller(name)),), reads_fight=True)


def _by_key(name: str, pick: Callable[..., Value]) -> Callable[..., Value]:
    def run(items: tuple[Value, ...], keys: tuple[Value, ...]) -> Value:
        if not items and pick is not sorted:
            raise RulesError(f"{name}() was given an empty list. Test the list first.")
        found = pick(range(len(items)), key=keys.__getitem__)
        return tuple([items[at] for at in found]) if pick is sorted else items[found]

    return run


# As in `min(foe in foes(actor) by foe.hp)`. Each takes the items and their keys, and the first of equals wins.
BY_KEY = {name: _by_key(name, pick) for name, pick in (("min", min), ("max", max), ("sorted", sorted))}

FUNCTIONS = {
    "min": _extreme("min", min),
    "max": _extreme("max", max),
    "abs": BuiltIn("abs(number)", _numeric(1, abs)),
    "floor": _whole("floor", math.floor),
    "ceil": _whole("ceil", math.ceil),
    "round": _whole("round", lambda number: math.floor(number + Fraction(1, 2))),
    "clamp": BuiltIn(
        "clamp(number, lowest, highest)", _numeric(3, lambda x, low, high: max(low, min(x, high)))
    ),
    "sum": BuiltIn(
        "sum(list of numbers or dice)",
        (
            Form((list_of(INT),), INT, lambda items: sized(sum(items))),
            Form((list_of(NUMBER),), NUMBER, _sum),
            Form((list_of(DICE),), DICE, _sum_of_dice),
        ),
    ),
    "len": BuiltIn("len(list)", (Form((list_of(ANYTHING),), INT, len), Form((TEXT,), INT, len))),
    "sorted": BuiltIn(
        "sorted(list of numbers or texts)",
        tuple(
            Form((list_of(kind),), ANYTHING, lambda items: tuple(sorted(items))) for kind in (NUMBER, TEXT)
        ),
    ),
    "unique": BuiltIn(
        "unique(list)", (Form((list_of(ANYTHING),), ANYTHING, lambda items: tuple(dict.fromkeys(items))),)
    ),
    "count": BuiltIn("count(list, item)", (Form((list_of(ANYTHING), ANYTHING), INT, tuple.count),)),
    "any": BuiltIn("any(list of tests)", (Form((list_of(BOOL),), BOOL, any),)),
    "all": BuiltIn("all(list of tests)", (Form((list_of(BOOL),), BOOL, all),)),
    "range": BuiltIn(
        "range(count), range(first, stop) or range(first, stop, step)",
        tuple(Form((INT,) * count, list_of(INT), _range) for count in (1, 2, 3)),
    ),
    "highest": BuiltIn("highest(dice)", (Form((DICE,), INT, lambda dice: extremes(dice)[1]),)),
    "lowest": BuiltIn("lowest(dice)", (Form((DICE,), INT, lambda dice: extremes(dice)[0]),)),
    "faces": BuiltIn("faces(dice)", (Form((DICE,), FACES, separate),)),
    "foes": _of_combatant("foes", list_of(COMBATANT)),
    "allies": _of_combatant("allies", list_of(COMBATANT)),
    "is_out": _of_combatant("is_out", BOOL),
    "can_act": _of_combatant("can_act", BOOL),
    "standing": BuiltIn(
        "standing(list of combatants)",
        (
            Form(
                (list_of(COMBATANT),),
                list_of(COMBATANT),
                lambda all_: tuple([one for one in all_ if not one.is_out()]),
            ),
        ),
        reads_fight=True,
    ),
    "is_player": BuiltIn("is_player(combatant)", (Form((COMBATANT,), BOOL, attrgetter("is_player")),)),
}
