"""The tactics that are worth trying for a choice: its options, and ways to pick among combatants."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.world import Combatant, World
from ..errors import RulesError
from ..explain.sheets import changing_fields
from ..language.choices import choices_of
from ..language.printing import as_typed
from ..language.program import Program
from ..language.types import Type
from .sampling import Sampling, sound


def names_of(who: Combatant) -> list[str]:
    """All that a tactic may call it."""
    return [name for name in (who.name, who.origin.name, who.origin.like, who.side) if name]


def choices_made(sampling: Sampling, names: Collection[str], fights: int) -> dict[str, list[str]]:
    """The options that those combatants take in some fights, by choice. The commonest choice comes first."""
    with replace(sampling, jobs=1).workers([sampling.setup(is_watched=True)]) as workers:
        (batch,) = map(sound, workers.play([(0, range(1, fights + 1))]))
    made: dict[str, list[str]] = {}
    for (kind, choice, *rest), _ in batch.tally.deeds.most_common():
        if kind == "choosers" and rest[0] in names:
            made.setdefault(choice, []).append(rest[1])
    return made


def fixed_options(sampling: Sampling, world: World, who: str, choice: str, fights: int) -> dict[str, Any]:
    """Where the rules don't list them, as with numbers, they are those that are taken at random in some fights."""
    listed = [_listed(world.program, step.options.type.item) for step in choices_of(world.program)[choice]]
    options = [option for some in listed for option in some or ()]
    if None in listed:
        ours = {one.name for one in world.everyone if who in names_of(one)}
        taken = choices_made(sampling.preferring({who: {choice: "random"}}), ours, fights).get(choice, [])
        options += sorted(taken, key=lambda text: (len(text), text))
    ruled = {word for step in choices_of(world.program)[choice] for word in step.by_ruling}
    return {option: [option] for option in options if option and option not in ruled}


def is_among_combatants(program: Program, choice: str) -> bool:
    return all(step.is_among_combatants for step in choices_of(program)[choice])


def ways_to_pick(world: World) -> dict[str, Any]:
    """A field is left out if it never changes, and ranks everyone as another does, or not at all."""
    changing, rankings = changing_fields(world.program), set()
    ways: dict[str, Any] = {"spread": "spread", "random": "random"}
    for field in world.program.sheet:
        if field.is_quiet or not field.type.is_numeric:
            continue
        with suppress(RulesError), world.running(None):
            values = [who.readings[field.slot] or 0 for who in world.everyone]
            ranking = tuple(map(sorted(values).index, values))
            if field in changing or (any(ranking) and ranking not in rankings):
                ways |= {
                    f"{end} {field.name}": {end: f"option.{field.name}"} for end in ("lowest", "highest")
                }
            rankings |= set() if field in changing else {ranking}
    return ways


def _listed(program: Program, kind: Type) -> list[str] | None:
    if kind.kind == "row" and not kind.loose:
        return [as_typed(entry.row) for entry in program.tables[kind.name].rows]
    if kind.kind == "bool":
        return ["true", "false"]
    return list(kind.words) if kind.kind == "text" and kind.words else None
