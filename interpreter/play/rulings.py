"""The referee's rulings: changing fields and conditions directly."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..documents.nodes import Node
from ..engine import conditions, events
from ..engine.world import Combatant
from ..errors import InputError, RulesError
from ..inputs.arguments import listed_texts, read_inputs
from ..language.printing import for_people
from ..language.program import LOSING_TURNS, LOST_TURN, NO_HEALTH, Field
from ..language.types import DICE
from ..language.values import Value
from ..loader.check.data import pick, read_value
from ..loader.check.sheets import read_condition
from ..spelling import find, listing, titled
from .notes import current
from .resolver import Resolver


@dataclass(slots=True)
class Ruling:
    fields: Mapping[str, Any]  # the sheet's, and the inputs of the conditions to apply
    apply: Sequence[str] = ()
    remove: Sequence[str] = ()
    rounds: int | str | None = None  # a number, or dice
    until: str | None = None
    times: int = 1
    of: str | None = None
    note: Sequence[str] = ()
    at: int | float | Fraction | str | None = None
    skip: int | str | None = None

    def __post_init__(self) -> None:
        for name in ("apply", "remove", "note"):
            setattr(self, name, listed_texts(getattr(self, name)))
        if not (self.fields or self.apply or self.remove or self.note or self.skip or self.at is not None):
            raise InputError("Say what to change: a field's value, a condition to apply, or one to remove.")
        if ((self.rounds is not None and not self.note) or self.until) and not self.apply:
            raise InputError("'rounds' and 'until' say how long a condition lasts. Name one to apply.")
        if (self.of or self.times != 1) and not self.until:
            raise InputError("'times' and 'of' count an event. Name one with 'until'.")
        if str(self.rounds).startswith("-") or str(self.skip).startswith("-") or self.times < 1:
            raise InputError("'rounds' and 'skip' are 0 or more, and 'times' is 1 or more.")

    def as_entry(self, name: str) -> dict[str, Any]:
        """For the log."""
        options = {
            "apply": ",".join(self.apply),
            "remove": ",".join(self.remove),
            "rounds": self.rounds,
            "until": self.until,
            "times": self.times if self.times > 1 else None,
            "of": self.of,
            "note": ",".join(self.note),
            "at": None if self.at is None else str(self.at),
            "skip": self.skip,
        }
        given = {key: value for key, value in options.items() if value not in (None, "")}
        return {"command": "set", "inputs": {"name": name, **self.fields, **given}}


def apply_ruling(resolver: Resolver, people: Sequence[Combatant], ruling: Ruling) -> None:
    """Dice are thrown once for them all."""
    fields = {
        key: Node.of(thrown(resolver, node.named(key[:-1]))) if key.endswith(("+", "-")) else node
        for key, node in read_inputs(ruling.fields).entries.items()
        if key != "name"  # a fight sees to that
    }
    rounds, skip = (
        None if amount is None else max(thrown(resolver, Node.of(amount, key=key)), 0)
        for key, amount in (("rounds", ruling.rounds), ("skip", ruling.skip))
    )
    for who in people:
        _apply_to(resolver, who, ruling, fields, rounds)
        if skip:
            resolver.tracer.leave_steps()
            conditions.apply(who, LOSING_TURNS, who, None, LOST_TURN, skip, None, {})


def thrown(resolver: Resolver, amount: Node) -> int:
    dice, first = read_value(resolver.input_reader.context, DICE, amount), len(resolver.dice.rolls)
    total = resolver.dice.total(dice)
    if faces := resolver.dice.rolls[first:]:
        resolver.note(f"{dice} [{', '.join(map(str, faces))}] = {total}")
    return total


def change_health(resolver: Resolver, people: Sequence[Combatant], verb: str, amount: int | str) -> None:
    """`verb` is `harm` or `heal`. It goes through the game's own action, so its triggers run."""
    program, world = resolver.program, resolver.world
    if not program.health:
        raise RulesError(NO_HEALTH, program.place)
    if verb not in program.health.routines:
        cure = "Give 'health' a 'heal' action."
        raise RulesError(
            f"{program.health.field} is worked out from other fields, so it can't be raised. {cure}",
            program.place,
        )
    if str(amount).strip().startswith("-"):
        raise InputError(
            f"The amount is 0 or more. To do the reverse, use {'heal' if verb == 'harm' else 'hurt'}."
        )
    resolver.tracer.changes.meet_newcomers()
    resolver.read_asking_and_tactics()
    total = max(thrown(resolver, Node.of(amount, key="The amount")), 0)
    for who in people:
        with world.running(program.place):
            world.rules.routine(program.health.routines[verb]).run(world, 0, who, None, who, total)
        resolver.inputs[who.name] = who
        resolver.tracer.tell_changes()


def _apply_to(
    resolver: Resolver, who: Combatant, ruling: Ruling, values: Mapping[str, Node], rounds: int | None
) -> None:
    context = resolver.input_reader.context
    resolver.tracer.changes.meet_newcomers()
    resolver.inputs[who.name] = who
    for name in _change_notes(resolver, who, ruling, rounds):
        held = dict.fromkeys(instance.condition for instance in (*who.conditions, *who.waiting))
        name = pick(context, name, held, f"{who.name} has no '{name}' to remove.", None)
        events.run_triggers(resolver.world, 0, conditions.remove(who, name))
    written = dict(_with_sum(resolver, who, *entry) for entry in values.items())
    fields = dict(written)
    for name in ruling.apply:
        name = pick(
            context,
            name,
            resolver.program.written("conditions"),
            f"There is no condition called '{name}'.",
            None,
        )
        given = {
            key: node
            for key, node in written.items()
            if find(key, resolver.program.conditions[name].inputs.by_name)
        }
        fields = {key: node for key, node in fields.items() if key not in given}
        _apply(resolver, who, Node(given, key=name), ruling, rounds)
    before, defaults = who.values, _defaults(resolver, who)
    resolver.input_reader.change(who, Node(fields))
    changed = [field for field in resolver.program.sheet if who.values[field.slot] != before[field.slot]]
    named = {find(key, resolver.program.sheet.by_name) for key in fields}
    for name, now in _defaults(resolver, who).items():
        field = resolver.program.sheet.by_name[name]
        if name not in named and now not in (defaults.get(name), who.values[field.slot]):
            sources = listing(source.name for source in changed if _leads_to(resolver, source, field))
            resolver.note(
                f"{titled(who.name)}'s {name} was worked out from {sources or 'other fields'}, "
                f"and stays {for_people(who.values[field.slot])}. "
                f"It would now be {for_people(now)}. To work it out again, set {name}=default."
            )


def _change_notes(resolver: Resolver, who: Combatant, ruling: Ruling, rounds: int | None) -> list[str]:
    """Returns the names to remove that are not of notes."""
    notes, now = resolver.notes, resolver.round_of_notes
    own, others = {text: notes[who.name][text] for text in current(notes, who.name, now)}, []
    for name in ruling.remove:
        if text := find(name, own):
            del own[text]
            resolver.note(f"{titled(who.name)} loses {text}")
        else:
            others.append(name)
    for text in ruling.note:
        own[text] = None if rounds is None else now + rounds
        resolver.note(f"{titled(who.name)} gains {text}")
    if own or who.name in notes:
        notes[who.name] = own
    return others


def _with_sum(resolver: Resolver, who: Combatant, key: str, node: Node) -> tuple[str, Node]:
    """`hp-=7` becomes `hp`, and the number that it leaves."""
    fields, context = resolver.program.sheet.by_name, resolver.input_reader.context
    if not key.endswith(("+", "-")):
        if node.text[:1] == "+" and (name := find(key, fields)) and fields[name].type.is_numeric:
            resolver.warnings.append(f"{key}={node} sets {name}. To add to it, write {key}+={node.text[1:]}.")
        return key, node
    field = fields[pick(context, key[:-1], fields, f"A sheet has no field '{key[:-1]}'.", None)]
    old = who.values[field.slot]
    if field.is_formula:
        return field.name, node  # which is refused as any other change to a formula is
    if not field.type.is_numeric or old is None:
        raise InputError(
            f"{who.name}'s {field.name} is {for_people(old)}, and no number. Set it with {field.name}=..."
        )
    amount = int(node.text)
    return field.name, Node(str(old + amount if key[-1] == "+" else old - amount), key=field.name)


def _apply(resolver: Resolver, who: Combatant, written: Node, ruling: Ruling, rounds: int | None) -> None:
    input_reader = resolver.input_reader
    condition = read_condition(input_reader.context, written)
    if rounds is not None or ruling.until:
        condition = condition._replace(rounds=rounds, until=None, times=0)
    if ruling.until:
        until = pick(
            input_reader.context,
            ruling.until,
            resolver.program.events,
            f"There is no event '{ruling.until}'.",
            None,
        )
        whose = input_reader.find_present(Node(ruling.of)) if ruling.of else None
        condition = condition._replace(until=until, times=ruling.times, of=whose)
    input_reader.give(who, condition)
    resolver.tracer.leave_steps()
    resolver.tracer.condition("apply", who, who.conditions[-1])


def _defaults(resolver: Resolver, who: Combatant) -> dict[str, Value]:
    """What each `default_from` would give now."""
    found = {}
    for field in resolver.program.sheet:
        if field.derived and not (field.is_formula or field.is_quiet):
            with suppress(RulesError):
                found[field.name] = resolver.input_reader.default_of(field, who)
    return found


def _leads_to(resolver: Resolver, source: Field, field: Field) -> bool:
    reached = [source.slot]
    for slot in reached:
        reached += [
            reader for reader in resolver.program.readings.readers.get(slot, ()) if reader not in reached
        ]
    return field.slot in reached
