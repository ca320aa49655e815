"""Reading what earlier releases stored. Each release so far has only added keys, so they are filled in here."""

from typing import Any, cast

from ...spelling import find
from .state import FightRecord, StoredState, blank_fight


def upgraded_state(state: Any) -> StoredState:
    state.setdefault("notes", {})
    for characters in state["characters"].values():
        for character in characters.values():
            character.setdefault("absent", False)
            _upgrade_conditions(character)
    if state["fight"]:
        state["fight"] = upgraded_fight(state["fight"], state["seed"])
    return cast(StoredState, state)


def upgraded_fight(fight: Any, seed: int) -> FightRecord:
    """`seed` is the one that was stored beside the fight, for its next move."""
    for key, value in blank_fight(seed).items():
        if key not in ("combatants", "round", "queue"):
            fight.setdefault(key, value)
    for name, combatant in fight["combatants"].items():
        combatant.setdefault("member", name)
        combatant.setdefault("is_removed", False)
        called = dict.fromkeys((name, combatant["member"], combatant["side"]))
        is_named = any(find(player, called) for player in fight["players"] or ())
        combatant.setdefault("is_player", is_named or combatant["character"] == name)
        _upgrade_conditions(combatant)
    return cast(FightRecord, fight)


def _upgrade_conditions(sheet: Any) -> None:
    for condition in sheet["conditions"]:
        condition.setdefault("waits", False)
        condition.setdefault("is_new", False)
