"""How a fight or a campaign stands, as the JSON that --json prints and the table is drawn from."""

from collections.abc import Iterable

from ...odds.tally import shown_fields
from ...run.fight import Fight
from ...run.plain import plain
from ...run.trace import lasting
from ...run.world import Combatant, World
from .store import Document


def standing(world: World, who: Iterable[Combatant]) -> Document:
    sheets = world.machine.sheets
    return {
        "combatants": {one.name: sheets.as_dict(one) for one in who},
        "shown": [field.name for field in shown_fields(world.machine.program)],
        "durations": {one.name: _durations(one) for one in who},
    }


def _durations(who: Combatant) -> list[Document]:
    sheets = who.world.machine.sheets
    with who.world.fresh_start(who.world.machine.program.place):
        held = [instance for name in sheets.listed for instance in sheets.instances(who, name)]
    return [
        {
            "name": instance.condition,
            "rounds": instance.rounds,
            "until": instance.until,
            "times": instance.times or None,
            "of": plain(instance.of),
            "waits": position >= len(held),
            "text": lasting(
                instance,
                dict(zip(sheets.conditions[instance.condition].inputs.by_name, instance.inputs, strict=True)),
            ),
        }
        for position, instance in enumerate((*held, *who.waiting))
        if instance.condition in sheets.listed
    ]


def fight_status(fight: Fight) -> Document:
    world = fight.world
    turns = [fight.current, *world.queue] if fight.current else []
    return {
        "round": world.this_round,
        "turn": [who.name for who in fight.acting_together],
        "order": [
            {
                "who": turn.who.name,
                "at": plain(turn.at * fight.rules.direction),
                "action": turn.action or None,
            }
            for turn in turns
        ],
        "out": [who.name for who in world.everyone if world.is_out(who)],
        "over": fight.is_over,
        "winner": fight.winner,
    } | standing(world, world.everyone)
