"""A fight under way. Each move reads it from its store, plays, and stores it again."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack

from ..documents.nodes import Node
from ..engine.rounds import Extent
from ..errors import InputError, RulesError
from ..inputs.arguments import Inputs, Supplied, as_logged, at_least_one, new_seed, read_inputs
from ..inputs.asking import Asking, Unanswered
from ..inputs.encounter import Encounter
from ..inputs.plus import Named, plus_words
from ..loaded_rules import LoadedRules
from ..spelling import by_start
from .live_fight import LiveFight
from .results import Question, Resolution
from .rulings import Ruling
from .saved.fights import resume
from .saved.migrations import upgraded_fight
from .saved.state import Document, FightRecord, StoredState
from .status import Status
from .store import LogEntry, MemoryStore, Reply, Store

if TYPE_CHECKING:
    from ..odds.inquiry import Odds

SAVE_FORMAT = 1
NO_FIGHT = "There is no fight under way. Start one: rulewright fight start ENCOUNTER"


class Fight:
    """`Ruleset.fight` and `Ruleset.resume` make one in memory. `Campaign.fight` is one on disk."""

    def __init__(self, store: Store) -> None:
        self.store = store

    @staticmethod
    def from_encounter(rules: LoadedRules, encounter: Encounter, seed: int) -> "Fight":
        record = LiveFight.new(rules, encounter, seed, rules.characters).saved({})
        return Fight(MemoryStore(rules, rules.characters, record))

    @staticmethod
    def from_saved(rules: LoadedRules, saved: Mapping[str, Any]) -> "Fight":
        if not isinstance(saved, Mapping) or saved.get("format") != SAVE_FORMAT:
            raise InputError(
                f"This is not a fight saved in format {SAVE_FORMAT}. Pass what save() gave, or upgrade Rulewright."
            )
        try:
            record = upgraded_fight(deepcopy(saved["fight"]), new_seed(saved["seed"]))
            fight = Fight(MemoryStore(rules, rules.characters, record))
            with fight.live().move({}):
                return fight
        except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
            raise InputError("This saved fight is not whole. Pass what save() gave, unchanged.") from error

    def save(self) -> dict[str, Any]:
        """Plain JSON data, for `Ruleset.resume`. It does not hold what can be undone."""
        record = fight_in(self.store.state())
        return {"format": SAVE_FORMAT, "seed": record["dice"][0], "fight": record}

    def snapshot(self, question: Question[Resolution] | None = None) -> "Fight":
        """A copy in memory. With a question, it is of the fight as it stands while that question waits."""
        if question and question._fight:
            return Fight(MemoryStore(*question._fight))
        state = self.store.state()
        return Fight(MemoryStore(*self.store.rules_of(state), fight_in(state)))

    def live(self, state: StoredState | None = None) -> LiveFight:
        state = state or self.store.state()
        rules, characters = self.store.rules_of(state)
        return LiveFight.resumed(rules, fight_in(state), characters)

    def status(self) -> Status:
        return self.live().status()

    def sheet(self, name: str) -> list[dict[str, Any]]:
        """Each field, with its value and where that comes from."""
        from .sheets import explained_sheet

        resolver = self.live().resolver
        name = by_start(name, [who.name for who in resolver.world.present]) or name
        return explained_sheet(resolver, resolver.input_reader.find_present(Node(name)))

    def odds(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        words: Sequence[str] = (),
        of: Sequence[str] = (),
        plus: Named | None = None,
        samples: int | None = None,
    ) -> "Odds":
        """The chances of an action as things stand. Nothing changes."""
        from ..odds.inquiry import Inquiry

        live = self.live()
        rules, found, seed = live.resolver.rules, live.resolver.rules.action(action), live.record["dice"][0]
        written, *more = live.shorthand().spelled_out(found, read_inputs(inputs), words)
        if more:
            raise InputError("Odds are for one action at a time. Name one combatant for each input.")
        inquiry = Inquiry(
            rules, found, written, of, (), Node({}), seed, plus, partial(resume, record=live.record)
        )
        return inquiry.exact() if samples is None else inquiry.sampled(at_least_one("samples", samples), seed)

    def start(self, **supplied: Unpack[Supplied]) -> Reply:
        """Goes as far as the first turn. Tactics that are supplied here last for the whole fight."""
        return self._move({"command": "start"}, LiveFight.start, supplied)

    def do(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        words: Sequence[str] = (),
        ends_turn: bool = False,
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Resolves any action on the fight's combatants. `words` fill the inputs in order."""
        written, words = read_inputs(inputs), list(words)
        entry: LogEntry = {"command": "do", "inputs": as_logged(inputs), "words": words}
        entry |= {"plus": plus} if (plus := plus_words(supplied.get("plus"))) else {}
        return self._move(entry, lambda live: live.do(action, written, words, ends_turn=ends_turn), supplied)

    def next(self, **supplied: Unpack[Supplied]) -> Reply:
        """Ends this turn, and begins the next."""
        return self._move({"command": "next"}, LiveFight.next, supplied)

    def play_on(self, **supplied: Unpack[Supplied]) -> Reply:
        """The smallest move: the start, one turn, or the change of round."""
        return self._move({"command": "play"}, LiveFight.play_on, supplied)

    def auto(self, extent: Extent = "turn", **supplied: Unpack[Supplied]) -> Reply:
        """Plays this turn's own action, or the rest of the round or of the fight, and begins the next turn."""
        if extent not in ("turn", "round", "end"):
            raise InputError(
                f"A fight can be played for a 'turn', a 'round' or to the 'end', and not '{extent}'."
            )
        return self._move({"command": "auto", "extent": extent}, lambda live: live.auto(extent), supplied)

    def set(
        self,
        name: str,
        fields: Inputs | None = None,
        *,
        apply: Sequence[str] = (),
        remove: Sequence[str] = (),
        rounds: int | str | None = None,
        until: str | None = None,
        times: int = 1,
        of: str | None = None,
        note: Sequence[str] = (),
        at: int | float | Fraction | str | None = None,
        skip: int | str | None = None,
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Changes fields and conditions. `name` is one combatant, `a,b`, a side, `all`, or `scene`."""
        return self._set(
            name, Ruling(fields or {}, apply, remove, rounds, until, times, of, note, at, skip), supplied
        )

    def _set(self, name: str, ruling: Ruling, supplied: Supplied) -> Reply:
        return self._move(ruling.as_entry(name), lambda live: live.set(name, ruling), supplied)

    def hurt(self, name: str, amount: int | str, **supplied: Unpack[Supplied]) -> Reply:
        """Damage, through the game's `health`. Dice are thrown once for all who are named."""
        entry = {"command": "hurt", "words": [name, str(amount)]}
        return self._move(entry, lambda live: live.change_health(name, "harm", amount), supplied)

    def heal(self, name: str, amount: int | str, **supplied: Unpack[Supplied]) -> Reply:
        entry = {"command": "heal", "words": [name, str(amount)]}
        return self._move(entry, lambda live: live.change_health(name, "heal", amount), supplied)

    def remove(self, name: str, **supplied: Unpack[Supplied]) -> Reply:
        """Out of this fight, with their sheets as they are. `join` brings one back."""
        return self._move({"command": "remove", "words": [name]}, lambda live: live.remove(name), supplied)

    def actions(self, name: str | None = None) -> list[str]:
        """Those that a combatant can take as things stand; by default, the one whose turn it is."""
        from .possible_actions import possible_actions

        live = self.live()
        who = live.named(name)[0] if name else live.require_rounds().require_turn().who
        with live.move({}):
            return [action.name for action in possible_actions(who)]

    def join(self, side: str, sheet: Inputs | str | PathLike[str], **supplied: Unpack[Supplied]) -> Reply:
        """Brings in newcomers, written as in an encounter. They act from the next round."""
        fields = {"like": sheet} if isinstance(sheet, str | PathLike) else sheet
        written, entry = (
            read_inputs(fields),
            {"command": "join", "inputs": {"side": side, **as_logged(fields)}},
        )
        return self._move(entry, lambda live: live.join(side, written), supplied)

    def hand_over(self, name: str, *, to_player: bool) -> Reply:
        """Has the table play a combatant or a side, or leaves it to the program."""
        entry = {"command": "take" if to_player else "leave", "inputs": {"name": name}}
        return self._move(entry, lambda live: live.hand_over(name, to_player=to_player), {})

    def spread_blows(self) -> None:
        """Gives the sides without players the tactic `spread`, unless they have tactics for their targets."""
        self._move({"command": "spread"}, LiveFight.spread_blows, {})

    def log(self) -> Sequence[Document]:
        """The commands of the latest fight."""
        with self.store.open(writes=False) as history:
            if not (number := history.state()["fights"]):
                raise RulesError(NO_FIGHT)
            return history.entries(number)

    def undo(self) -> Document:
        """Takes back the last command, dice and all, and returns its entry in the log."""
        with self.store.open(writes=True) as history:
            return history.undo()

    def redo(self) -> Document:
        with self.store.open(writes=True) as history:
            return history.redo()

    def _move(self, entry: LogEntry, work: Callable[[LiveFight], object], supplied: Supplied) -> Reply:
        def command(state: StoredState, supplied: Supplied, asking: Asking) -> tuple[Resolution, LogEntry]:
            live = self.live(state)
            began_in = {"round": live.world.this_round}
            return make_move(state, live, work, supplied, asking), entry | began_in

        return self.store.run(command, supplied, in_fight=True)


def fight_in(state: StoredState) -> FightRecord:
    if not state["fight"]:
        raise RulesError(NO_FIGHT)
    return state["fight"]


def make_move(
    state: StoredState,
    live: LiveFight,
    work: Callable[[LiveFight], object],
    supplied: Supplied,
    asking: Asking,
) -> Resolution:
    """Makes the move, and puts the fight that it leaves into the state."""
    characters = state["characters"].get(live.record["game"], {})
    try:
        with live.move(supplied, asking):
            work(live)
            result = live.resolver.result()
    except Unanswered as stop:
        stop.fight = live.resolver.rules, live.characters, live.saved(characters)
        raise
    state["fight"] = live.saved(characters)
    return replace(result, status=live.status())
