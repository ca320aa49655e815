"""What a store holds after each command. It is plain JSON, and these are its types."""

import os
from typing import Any, TypeAlias, TypedDict

Document: TypeAlias = dict[str, Any]
# The referee's own conditions: for each combatant, each text with the last round that it lasts.
Notes: TypeAlias = dict[str, dict[str, int | None]]


class ConditionRecord(TypedDict):
    name: str
    inputs: Document
    rounds: int | None
    until: str | None
    times: int
    of: str | None
    waits: bool  # it was inflicted during a tie, and has not landed yet
    is_new: bool  # it does damage each round, but was applied in this one


class SheetRecord(TypedDict):
    like: str
    fields: Document
    conditions: list[ConditionRecord]


class CharacterRecord(SheetRecord):
    absent: bool  # no longer in the party, and kept only because another sheet names them


class TieRecord(TypedDict):
    conditions: list[str]
    out: bool


class CombatantRecord(SheetRecord):
    side: str
    takes_part: bool
    is_removed: bool
    character: str
    member: str  # its name in the encounter, before any number was added
    is_player: bool
    held: TieRecord | None
    had_turn: bool


class TurnRecord(TypedDict):
    at: int | str
    who: str
    action: str
    inputs: Document


class StartRecord(TypedDict):
    inputs: Document
    named: dict[str, str]  # inputs with `from`, which are looked up when the fight starts


class FightRecord(TypedDict):
    name: str
    ruleset: str
    game: str
    players: list[str] | None  # the names or sides that the encounter gave
    asked: list[str] | None  # who is asked at the table, once `hand_over` has changed that
    tactics: Document  # as they were written
    notes: Notes
    has_acted: bool
    dice: list[int]  # the seed, and how many numbers have been taken from it
    combatants: dict[str, CombatantRecord]
    scene: Document
    sides: list[str]
    round: int
    start: StartRecord | None  # None once the fight has started
    current: TurnRecord | None
    queue: list[TurnRecord]
    tie_at: int | str | None
    over: bool
    winner: str | None


class StoredState(TypedDict):
    seed: int  # for the next fight, or the next action between fights
    characters: dict[str, dict[str, CharacterRecord]]  # by game, then by name
    notes: Notes
    fights: int  # how many have been started
    fight: FightRecord | None


def blank_state() -> StoredState:
    seed = int.from_bytes(os.urandom(4)) % 10**6
    return {"seed": seed, "characters": {}, "notes": {}, "fights": 0, "fight": None}


def blank_fight(seed: int) -> FightRecord:
    return {
        "name": "",
        "ruleset": "",
        "game": "",
        "players": None,
        "asked": None,
        "tactics": {},
        "notes": {},
        "has_acted": False,
        "dice": [seed, 0],
        "combatants": {},
        "scene": {},
        "sides": [],
        "round": 0,
        "start": None,
        "current": None,
        "queue": [],
        "tie_at": None,
        "over": False,
        "winner": None,
    }
