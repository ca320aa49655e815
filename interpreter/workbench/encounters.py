"""The sides of a fight, and their tactics. An encounter here is plain data, with an encounter file's keys."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from ..book.wording import tactic_text
from ..documents.nodes import Node
from ..errors import InputError
from ..inputs.encounter import Encounter
from ..lab.sampling import Sampling
from ..lab.tactics_to_try import choices_made, fixed_options, is_among_combatants, ways_to_pick
from ..language.program import Program
from ..language.tactics import EVERYONE
from ..ruleset import Ruleset
from ..spelling import loose, spaced, titled
from .forms import Blank, Form, Values, menu, new_name

Plain: TypeAlias = dict[str, Any]
FIGHTS_TO_FIND_CHOICES = 12
MOST_NUMBERS = 12


def name_of(member: Any) -> str:
    return str(member.get("name") or member.get("like") if isinstance(member, dict) else member)


def count_of(member: Any) -> Any:
    return member.get("count", 1) if isinstance(member, dict) else 1


def _unnumbered(name: str) -> str:
    """`guard_2` is one of the members called `guard`."""
    return re.sub("_[0-9]+$", "", loose(name))


def playable(encounter: Plain, program: Program) -> Plain:
    """Without the sides that have nobody yet. What is said of one who was taken out waits for their return."""
    sides = {name: members for name, members in encounter.get("sides", {}).items() if members}
    if len(sides) < 2:
        raise InputError("A fight needs two sides with someone in each. Add some, under Fights.")
    names = {loose(name) for side, members in sides.items() for name in (side, *map(name_of, members))}

    def is_here(name: str) -> bool:
        return loose(name) in names or _unnumbered(name) in names

    inputs = encounter.get("inputs", {})
    parts = {
        "inputs": {
            key: inputs[key]
            for key in inputs
            if "." not in key or key.startswith("scene.") or is_here(key.partition(".")[0])
        },
        "tactics": {
            key: own
            for key, own in encounter.get("tactics", {}).items()
            if is_here(key) or key in (*program.roster, EVERYONE)
        },
        "players": list(filter(is_here, encounter.get("players", ()))),
    }
    return {"sides": sides} | {key: part for key, part in parts.items() if part}


def with_members(encounter: Plain, side: str, members: list[Any]) -> Plain:
    return encounter | {"sides": encounter["sides"] | {side: members}}


def with_one_more(encounter: Plain, side: str, name: str) -> Plain:
    members = list(encounter["sides"][side])
    for at, member in enumerate(members):
        is_plain = not isinstance(member, dict) or member.keys() <= {"like", "count"}
        if is_plain and name_of(member) == name and type(count_of(member)) is int:
            members[at] = {"like": name, "count": count_of(member) + 1}
            return with_members(encounter, side, members)
    return with_members(encounter, side, [*members, name])


def with_one_fewer(encounter: Plain, side: str, at: int) -> Plain:
    members = encounter["sides"][side]
    count = count_of(members[at])
    left = [members[at] | {"count": count - 1}] if type(count) is int and count > 1 else []
    return with_members(encounter, side, [*members[:at], *left, *members[at + 1 :]])


def without_side(encounter: Plain, side: str) -> Plain:
    return encounter | {
        "sides": {name: members for name, members in encounter["sides"].items() if name != side}
    }


def with_tactics(encounter: Plain, tactics: Plain) -> Plain:
    """A tactic of None is taken out."""
    old = encounter.get("tactics", {})
    joined = {who: {**old.get(who, {}), **tactics.get(who, {})} for who in old | tactics}
    kept = {
        who: {choice: one for choice, one in own.items() if one is not None} for who, own in joined.items()
    }
    return encounter | {"tactics": {who: own for who, own in kept.items() if own}}


def side_form(encounter: Plain, side: str, take: Callable[[Plain], None]) -> Form:
    """With no `side`, for a new one."""

    def save(values: Values, is_sure: bool) -> None:
        sides = encounter.get("sides", {})
        name = new_name(values, [one for one in sides if one != side])
        if not side:
            take(encounter | {"sides": sides | {name: []}})
            return

        def swapped(part: Any, *, is_by_name: bool) -> Any:
            if isinstance(part, dict):
                return {
                    re.sub(rf"^{re.escape(side)}(?=\.|$)", name, key): inner
                    if is_by_name
                    else swapped(inner, is_by_name=True)
                    for key, inner in part.items()
                }
            return (
                [name if one == side else one for one in part]
                if isinstance(part, list)
                else name
                if part == side
                else part
            )

        take({key: swapped(part, is_by_name=key != "inputs") for key, part in encounter.items()})

    return Form(
        f"Rename {spaced(side)}" if side else "New side",
        [Blank("name", "Name", spaced(side))],
        save,
        verb="OK",
    )


def tactics_in_words(encounter: Plain, side: str) -> list[str]:
    names = {loose(name) for name in (side, *map(name_of, encounter["sides"][side]))}
    return [
        f"{'' if who == side else f'{titled(who)}: '}for {spaced(choice)}, {tactic_text(Node.of(tactic))}"
        for who, own in encounter.get("tactics", {}).items()
        if _unnumbered(who) in names
        for choice, tactic in own.items()
    ]


def choices_met(rules: Ruleset, encounter: Plain, side: str) -> dict[str, Plain]:
    """For each choice that the side meets, the tactics that it might take, by their words."""
    sampling = Sampling(rules, Encounter.read(playable(encounter, rules.program)), None, 1, 1)
    world = sampling.field()
    members = [who.name for who in world.everyone if who.side == side]
    found = {}
    for choice in choices_made(sampling, members, FIGHTS_TO_FIND_CHOICES):
        if is_among_combatants(rules.program, choice):
            tactics = list(ways_to_pick(world).values())
        else:
            tactics = list(fixed_options(sampling, world, side, choice, FIGHTS_TO_FIND_CHOICES).values())
        found[choice] = {tactic_text(Node.of(tactic)): tactic for tactic in tactics}
    return found


def tactics_form(rules: Ruleset, encounter: Plain, side: str, take: Callable[[Plain], None]) -> Form:
    """For the whole side, and for each member who has a tactic of their own."""
    met, written = choices_met(rules, encounter, side), encounter.get("tactics", {})
    members = {loose(name_of(member)) for member in encounter["sides"][side]}
    asked = [(side, choice) for choice in met | written.get(side, {})]
    asked += [(who, choice) for who, own in written.items() if _unnumbered(who) in members for choice in own]
    blanks, meanings = [], {}
    for who, choice in asked:
        now = written.get(who, {}).get(choice)
        words = "" if now is None else tactic_text(Node.of(now))
        meanings[who, choice] = tactics = {"": None} | met.get(choice, {}) | {words: now}
        options = {text: text or "as the game has it" for text in tactics}
        blanks.append(
            menu(f"{who}.{choice}", titled(choice) + f", for {spaced(who)}" * (who != side), options, words)
        )

    def save(values: Values, is_sure: bool) -> None:
        tactics: Plain = {}
        for who, choice in asked:
            tactics.setdefault(who, {})[choice] = meanings[who, choice][values[f"{who}.{choice}"]]
        take(with_tactics(encounter, tactics))

    return Form(
        f"Tactics of {spaced(side)}", blanks, save, "" if blanks else "This side has nothing to choose.", "OK"
    )
