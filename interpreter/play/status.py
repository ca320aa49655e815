"""How combatants and a fight stand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..engine.rounds import Rounds
from ..engine.world import Combatant, World
from ..errors import RulesError
from ..explain.durations import condition_text, details_of
from ..explain.sheets import scene_as_dict, sheet_as_dict, shown_fields, shown_scene
from ..language.printing import plain
from ..language.program import NO_HEALTH
from .notes import as_durations
from .saved.state import FightRecord


@dataclass(frozen=True, slots=True)
class Status:
    """How a fight stands."""

    round: int
    turn: list[str]  # whose turn it is, then the rest of its tie
    order: list[dict[str, Any]]
    out: list[str]
    over: bool
    winner: str | None
    combatants: dict[str, dict[str, Any]]
    shown: list[str]
    durations: dict[str, list[dict[str, Any]]]
    scene: dict[str, Any]
    scene_shown: list[str]
    players: list[str]
    health: dict[
        str, list[int | None]
    ]  # for each, what it has and its most; empty if the game has no `health`
    health_fields: list[str]
    removed: list[str]  # who have left the fight, and can be brought back
    has_acted: bool = False  # whether `do` has resolved an action of the one whose turn it is

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


def durations(who: Combatant) -> list[dict[str, Any]]:
    conditions = who.world.program.conditions
    with who.world.running(who.world.program.place):
        held = [
            instance for one in conditions.values() if not one.is_quiet for instance in who.readings[one.slot]
        ]
    return [
        {
            "name": instance.condition,
            "rounds": instance.rounds,
            "until": instance.until,
            "times": instance.times or None,
            "of": plain(instance.of),
            "waits": position >= len(held),
            "text": details_of(who, instance),
            "reads": condition_text(who, instance),
        }
        for position, instance in enumerate((*held, *who.waiting))
        if not conditions[instance.condition].is_quiet
    ]


def health_of(who: Combatant) -> list[int | None]:
    """Either may be None, where a game rolls hit points only when they are first needed."""
    program = who.world.program
    if not program.health:
        raise RulesError(NO_HEALTH, program.place)
    with who.world.running(program.place):
        return [
            who.readings[program.sheet.by_name[name].slot]
            for name in (program.health.field, program.health.most)
        ]


def fight_status(
    world: World, rounds: Rounds | None, players: Iterable[Combatant], record: FightRecord
) -> Status:
    """With no `rounds`, it has not started."""
    turns = [rounds.current, *world.queue] if rounds and rounds.current else []
    direction, usual = (rounds.rules.direction, rounds.rules.turn) if rounds else (1, "")
    health, this_round = world.program.health, world.this_round if rounds else 0
    with world.running(world.program.place):
        return Status(
            round=this_round,
            turn=[who.name for who in rounds.acting_together] if rounds else [],
            order=[
                {
                    "who": turn.who.name,
                    "at": plain(turn.at * direction),
                    "action": turn.action if turn.action not in ("", usual) else None,
                }
                for turn in turns
            ],
            out=[who.name for who in world.everyone if who.is_out()],
            over=bool(rounds and rounds.is_over),
            winner=rounds.winner if rounds else None,
            combatants={who.name: sheet_as_dict(who) for who in world.everyone},
            shown=[field.name for field in shown_fields(world.program)],
            durations={
                who.name: durations(who) + as_durations(record["notes"], who.name, this_round)
                for who in world.everyone
            },
            scene=scene_as_dict(world),
            scene_shown=[field.name for field in shown_scene(world.program)],
            players=[who.name for who in players],
            health={who.name: health_of(who) for who in world.everyone if health},
            health_fields=[health.field, health.most] if health else [],
            removed=[who.name for who in world.present if who.is_removed],
            has_acted=record["has_acted"],
        )
