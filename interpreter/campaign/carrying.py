"""Carrying a party to another game: a new sheet for each character, with the same level and share of health."""

import math
from collections.abc import Mapping
from fractions import Fraction

from ..documents.nodes import Node
from ..engine.world import Combatant
from ..errors import InputError, RulesError
from ..inputs.arguments import seed_after
from ..language.program import NO_HEALTH
from ..loaded_rules import LoadedRules
from ..play.resolver import Resolver
from ..play.rulings import change_health
from ..play.saved.sheets import write_back
from ..play.saved.state import StoredState
from ..play.status import health_of
from ..spelling import find, offer, spaced, titled
from .characters import Characters, in_person


def carry_party(state: StoredState, old: LoadedRules, new: LoadedRules, like: Mapping[str, str]) -> list[str]:
    party = dict.fromkeys(name for records in state["characters"].values() for name in in_person(records))
    records, told = state["characters"].setdefault(new.program.game, {}), []
    for typed, entry in like.items():
        if not (name := find(typed, party)):
            raise InputError(f"There is no character called '{typed}'. {offer(typed, party)}")
        if name in records:
            told.append(f"{titled(name)} has a sheet for {new.program.game} already, and keeps it.")
            continue
        resolver = Resolver(new, {})
        with resolver.move(state["seed"], {}):
            who, sentence = _carried(resolver, name, entry, _as_they_are(state, old, name))
            write_back(records, (who,), {})
        state["seed"] = seed_after(state["seed"])
        told.append(sentence)
    return told


def _as_they_are(state: StoredState, rules: LoadedRules, name: str) -> Combatant | None:
    characters = Characters(rules.program, state)
    if name not in characters.records:
        return None
    return Resolver(rules, characters).input_reader.add_sides({"party": [Node(name, quoted=True)]})[0]


def _carried(resolver: Resolver, name: str, entry: str, was: Combatant | None) -> tuple[Combatant, str]:
    program, reader = resolver.program, resolver.input_reader
    level = _level(resolver, was)
    sheet = reader.sheet(Node.of({"like": entry} | ({} if level is None else {"level": level})))
    sheet.character = name
    who = reader.add_written(sheet, name, "party", Node(name))
    reader.ready()
    sentence = f"{titled(name)} is now like {spaced(sheet.like)}" + f", at level {level}" * (
        level is not None
    )
    if not program.health:
        raise RulesError(NO_HEALTH, program.place)
    had, had_most = health_of(was) if was else (None, None)
    share = min(Fraction(had, had_most), Fraction(1)) if had is not None and had_most else Fraction(1)
    if share < 1:
        _wound(resolver, who, share)
    now, most = health_of(who)
    if now is None:
        return who, f"{sentence}, and unhurt."
    before = f" (it was {had} of {had_most})" if share < 1 else ""
    return who, f"{sentence}, with {now} of {most} {spaced(program.health.field)}{before}."


def _level(resolver: Resolver, was: Combatant | None) -> int | None:
    field = resolver.program.sheet.by_name.get("level")
    old = was and was.world.program.sheet.by_name.get("level")
    if not (was and field and old) or field.is_formula or not field.type.kind == old.type.kind == "int":
        return None
    with was.world.running(old.place):
        level: int | None = was.readings[old.slot]
    if level is None:
        return None
    return int(
        min(
            max(level, level if field.low is None else field.low), level if field.high is None else field.high
        )
    )


def _wound(resolver: Resolver, who: Combatant, share: Fraction) -> None:
    """The field is set where it can be, so that no trigger makes more or less of the wound."""
    health = resolver.program.health
    assert health
    if None in health_of(who):  # the game rolls it when it is first needed
        change_health(resolver, [who], "harm", 0)
    now, most = health_of(who)
    if now is None or most is None:
        raise RulesError(
            f"{who.name}'s {health.most} is not known yet, so no wound can be carried. Add them afresh."
        )
    field, left = resolver.program.sheet.by_name[health.field], math.ceil(share * most)
    if field.is_formula:
        change_health(resolver, [who], "harm", max(now - left, 0))
    else:
        who.put(field.slot, left if field.low is None else max(left, int(field.low)))
