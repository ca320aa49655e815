"""A fight under way, into plain data and back."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from ...documents.nodes import Node
from ...engine.rounds import Rounds
from ...engine.runtime import UnresolvedInput
from ...engine.world import BeforeTie, Combatant, Turn, World
from ...errors import RulesError
from ...inputs.combatants import InputReader
from ...language.printing import plain
from ...language.program import Fields, Program
from ...language.values import Value
from .sheets import misfit, record_of, require_fields, restored_fields, sheet_of, stored
from .state import Document, FightRecord, SheetRecord, StartRecord, TurnRecord


def update_record(
    record: FightRecord,
    world: World,
    rounds: Rounds | None,
    start_inputs: Mapping[str, Value],
    characters: Mapping[str, SheetRecord],
) -> None:
    """With no `rounds`, the fight has not started. Characters keep data that the rules no longer define."""
    program, earlier = world.program, record["combatants"]
    record["combatants"] = {
        who.name: {
            **record_of(
                who, earlier.get(who.name) or (characters.get(who.name) if who.is_character else None)
            ),
            "side": who.side,
            "takes_part": who in world.everyone,
            "is_removed": who.is_removed,
            "character": who.origin.character,
            "member": who.origin.name,
            "is_player": who.is_player,
            "held": {"conditions": sorted(who.before_tie.automatic), "out": who.before_tie.is_out}
            if who.before_tie
            else None,
            "had_turn": bool(rounds and who in rounds.had_turn),
        }
        for who in world.present
    }
    record["scene"] |= {
        field.name: stored(world.scene[field.slot], field.type)
        for field in program.scene
        if not field.is_formula
    }
    record["sides"], record["round"] = list(world.sides), world.this_round
    record["queue"] = [_turn_record(program, turn) for turn in world.queue]
    record["start"] = None if rounds else _start_record(program, start_inputs)
    if rounds:
        record["current"] = _turn_record(program, rounds.current) if rounds.current else None
        record["tie_at"], record["over"], record["winner"] = (
            plain(rounds.tie_at),
            rounds.is_over,
            rounds.winner,
        )


def _inputs_of(program: Program, action: str) -> Fields:
    return program.actions[action].inputs if action in program.actions else Fields()


def _start_record(program: Program, given: Mapping[str, Value]) -> StartRecord:
    inputs = _inputs_of(program, program.fight.start if program.fight else "").by_name
    return {
        "inputs": {
            name: stored(value, inputs[name].type)
            for name, value in given.items()
            if type(value) is not UnresolvedInput
        },
        "named": {name: value.key for name, value in given.items() if type(value) is UnresolvedInput},
    }


def _turn_record(program: Program, turn: Turn) -> TurnRecord:
    inputs = _inputs_of(program, turn.action or (program.fight.turn if program.fight else "")).by_name
    given = {name: stored(value, inputs[name].type) for name, value in turn.given}
    return {"at": plain(turn.at), "who": turn.who.name, "action": turn.action, "inputs": given}


def resume(input_reader: InputReader, record: FightRecord) -> tuple[Rounds | None, dict[str, Value]]:
    """Fills the world. Returns the round loop, or else the inputs of a fight that is yet to start."""
    world, program = input_reader.world, input_reader.program
    world.this_round, world.sides = record["round"], tuple(record["sides"])
    world.begin_fight()
    input_reader.players = record["players"] or ()
    cast = _cast(input_reader, record)
    _restore_tactics(input_reader, record)
    if start := record["start"]:
        given = _inputs(
            input_reader,
            start["inputs"],
            program.fight.start if program.fight else "",
            "its start",
            is_whole=False,
        )
        return None, given | {name: UnresolvedInput(key, None) for name, key in start["named"].items()}
    rounds = Rounds(world)

    def turn(entry: TurnRecord) -> Turn:
        given = _inputs(
            input_reader, entry["inputs"], entry["action"] or rounds.rules.turn, f"a turn of {entry['who']}"
        )
        at = Fraction(entry["at"])
        return Turn(
            at.numerator if at.denominator == 1 else at,
            cast[entry["who"]],
            entry["action"],
            tuple(given.items()),
        )

    world.queue = tuple(map(turn, record["queue"]))
    rounds.current = turn(record["current"]) if record["current"] else None
    rounds.tie_at = None if record["tie_at"] is None else Fraction(record["tie_at"])
    rounds.had_turn = frozenset(
        cast[name] for name, entry in record["combatants"].items() if entry["had_turn"]
    )
    rounds.is_over, rounds.winner = record["over"], record["winner"]
    return rounds, {}


def _cast(input_reader: InputReader, record: FightRecord) -> dict[str, Combatant]:
    cast = {}
    try:
        input_reader.scene = restored_fields(
            input_reader.context, record["scene"], input_reader.program.scene
        )
        require_fields(input_reader.scene, input_reader.program.scene)
    except RulesError as error:
        raise misfit("the scene", error, "scene") from None
    for name, entry in record["combatants"].items():
        sheet = sheet_of(input_reader.program, name, entry)
        sheet.name, sheet.character = entry["member"], entry["character"]
        cast[name] = input_reader.add(sheet, name, entry["side"], takes_part=entry["takes_part"])
        cast[name].is_player, cast[name].is_removed = entry["is_player"], entry["is_removed"]
    input_reader.ready()
    for name, entry in record["combatants"].items():
        if held := entry["held"]:
            cast[name].before_tie = BeforeTie(frozenset(held["conditions"]), held["out"])
            cast[name].readings.clear()
    return cast


def _inputs(
    input_reader: InputReader, written: Document, action: str, what: str, *, is_whole: bool = True
) -> dict[str, Value]:
    inputs = _inputs_of(input_reader.program, action)
    try:
        if action and action not in input_reader.program.actions:
            raise RulesError(f"There is no action called '{action}'.")
        given = restored_fields(input_reader.context, written, inputs)
        if is_whole:
            require_fields(given, inputs, "actor")
    except RulesError as error:
        raise misfit(what, error) from None
    return {name: input_reader.linked(value, "") for name, value in given.items()}


def _restore_tactics(input_reader: InputReader, record: FightRecord) -> None:
    """Loads the saved tactics. Those for choices that no longer exist are skipped, but stay in the record."""
    for whom, tactics in record["tactics"].items():
        for choice, tactic in tactics.items():
            with suppress(RulesError):
                input_reader.add_tactics(Node.of({whom: {choice: tactic}}))
