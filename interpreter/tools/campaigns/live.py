"""A fight under way, into the store's plain data and back."""

from fractions import Fraction

from ...api.scene import Scene
from ...errors import RulesError
from ...model.program import Fields
from ...read.nodes import Node
from ...run.fight import Fight
from ...run.plain import plain
from ...run.world import Combatant, Standing, Turn
from .records import misfit, record_of, require_fields, restored_fields, sheet_of, stored
from .store import Document


def fight_record(fight: Fight, before: Document) -> Document:
    world = fight.world
    combatants = {}
    for who in world.cast:
        combatants[who.name] = record_of(who, before["combatants"].get(who.name)) | {
            "side": who.side,
            "takes_part": who in world.everyone,
            "character": who.origin.character,
            "held": who.held and {"conditions": sorted(who.held.automatic), "out": who.held.is_out},
            "had_turn": who in fight.had_turn,
        }
    return before | {
        "combatants": combatants,
        "round": world.this_round,
        "current": fight.current and _turn_record(fight, fight.current),
        "queue": [_turn_record(fight, turn) for turn in world.queue],
        "tie_at": plain(fight.tie_at),
        "over": fight.is_over,
        "winner": fight.winner,
    }


def _inputs_of(fight: Fight, action: str) -> Fields:
    found = fight.world.machine.program.actions.get(action or fight.rules.turn)
    return found.inputs if found else Fields()


def _turn_record(fight: Fight, turn: Turn) -> Document:
    inputs = _inputs_of(fight, turn.action).by_name
    given = {name: stored(value, inputs[name].type) for name, value in turn.given}
    return {"at": plain(turn.at), "who": turn.who.name, "action": turn.action, "inputs": given}


def resume(scene: Scene, record: Document) -> Fight:
    world, muster = scene.world, scene.muster
    fight = scene.fight = Fight(world)
    world.this_round = record["round"]
    cast: dict[str, Combatant] = {}
    for name, entry in record["combatants"].items():
        sheet = sheet_of(scene.program, name, entry)
        sheet.character = entry["character"]
        cast[name] = muster.enlist(sheet, name, entry["side"], Node(name), takes_part=entry["takes_part"])
    muster.ready()
    for name, entry in record["combatants"].items():
        cast[name].held = entry["held"] and Standing(
            frozenset(entry["held"]["conditions"]), entry["held"]["out"]
        )

    def turn(entry: Document) -> Turn:
        inputs = _inputs_of(fight, entry["action"])
        try:
            if entry["action"] and entry["action"] not in scene.program.actions:
                raise RulesError(f"There is no action called '{entry['action']}'.")
            given = restored_fields(muster.context, entry["inputs"], inputs)
            require_fields(given, inputs, "actor")
        except RulesError as error:
            raise misfit(f"a turn of {entry['who']}", error) from None
        linked = tuple((name, muster.linked(value, "")) for name, value in given.items())
        return Turn(Fraction(entry["at"]), cast[entry["who"]], entry["action"], linked)

    world.queue = tuple(map(turn, record["queue"]))
    fight.current = record["current"] and turn(record["current"])
    world.acting = fight.current and fight.current.who
    fight.tie_at = None if record["tie_at"] is None else Fraction(record["tie_at"])
    fight.had_turn = frozenset(
        cast[name] for name, entry in record["combatants"].items() if entry["had_turn"]
    )
    fight.is_over, fight.winner = record["over"], record["winner"]
    return fight
