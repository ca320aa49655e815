"""Tables of modifiers: which rows people have named, and what the rows that count add up to."""

from collections.abc import Sequence
from typing import NoReturn

from ..errors import RulesError
from ..language.dice import combine_all
from ..language.values import Value, sized
from .world import Combatant, World


def take_plus(world: World, who: Combatant | None, table: str) -> tuple[str | int, ...]:
    """What has been named for this roll. A row counts in each of its combatant's rolls, and a ruling only once."""
    rows = world.program.tables[table].keys.words or ()
    taken = [
        plus
        for plus in world.plus
        if plus.who is who and (plus.what in rows if isinstance(plus.what, str) else not plus.was_used)
    ]
    world.plus = tuple([plus._replace(was_used=True) if plus in taken else plus for plus in world.plus])
    return tuple([plus.what for plus in taken])


def outdone(kinds: Sequence[str], values: Sequence[Value]) -> list[int]:
    """The positions of the rows that count for nothing: of one kind, only the best bonus and the worst penalty do."""
    strongest: dict[tuple[str, bool], int] = {}
    rivals = [at for at, kind in enumerate(kinds) if kind and values[at]]
    for at in rivals:
        group = kinds[at], values[at] > 0
        if abs(values[at]) > abs(values[strongest.setdefault(group, at)]):
            strongest[group] = at
    return [at for at in rivals if at not in strongest.values()] if rivals[1:] else []


def add_up(kinds: Sequence[str], values: Sequence[Value], plus: Sequence[str | int], are_dice: bool) -> Value:
    """A row that does not count has the value None."""
    counted = list(filter(None, values))
    for at in outdone(kinds, values) if kinds and counted[1:] else ():
        counted.remove(values[at])
    if plus:
        counted += [ruling for ruling in plus if isinstance(ruling, int)]
    return combine_all("+", (0, *counted)) if are_dice else sized(sum(counted)) if counted else 0


def no_row_holds(table: str) -> NoReturn:
    raise RulesError(f"No row of {table} holds here. Give it a last row with no 'when'.")
