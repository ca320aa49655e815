"""The moves of a fight. One that is held in memory and one that a campaign keeps have the same."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from ..errors import InputError
from ..read.nodes import Node
from ..rounds.loop import Extent, Rounds
from ..spelling import by_start, find, offer, titled
from ..world.state import Combatant
from ..world.turns import move_turn
from .arguments import Inputs, Supplied, read_inputs
from .referee import Ruling, overrule
from .results import Question, Resolution
from .shorthand import Shorthand
from .stage import Stage
from .status import Status

Reply: TypeAlias = Resolution | Question[Resolution]
Work: TypeAlias = Callable[[Stage, Rounds | None], None]  # there are no rounds until the fight has started
LogEntry: TypeAlias = dict[str, Any]


class Moves(ABC):
    @abstractmethod
    def make(self, entry: LogEntry, work: Work, supplied: Supplied) -> Reply:
        """All or nothing."""

    @abstractmethod
    def status(self) -> Status: ...

    def do(
        self,
        action: str | Node,
        inputs: Inputs | Node | None = None,
        *,
        words: Sequence[str] = (),
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Resolves any action on the fight's combatants. The turn stays. `words` fill the inputs in order."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            found = stage.rules.action(action)
            stage.do_each(found, shorthand(stage, rounds).spelled_out(found, written, words), copies=False)
            actor = next((who for who in stage.inputs.values() if isinstance(who, Combatant)), None)
            if not rounds:
                stage.world.queue = ()
            elif stage.action and rounds.current and actor is rounds.current.who:
                stage.about = stage.about | {"has_acted": True}

        written = read_inputs(inputs)
        return self.make({"command": "do", "inputs": as_logged(inputs), "words": list(words)}, work, supplied)

    def next(self, **supplied: Unpack[Supplied]) -> Reply:
        """Ends this turn, and begins the next."""
        return self.make({"command": "next"}, lambda stage, rounds: _moving(stage, rounds).next(), supplied)

    def play_on(self, **supplied: Unpack[Supplied]) -> Reply:
        """The smallest step: the start, a turn, or the change of round. Together they roll as `auto("end")` does."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            rounds = _moving(stage, rounds)
            seed, taken = (supplied.get("seed") is None and stage.about.get("dice")) or (stage.seed, 0)
            stage.dice.go_on_from(seed, taken)
            if rounds.current:
                stage.tracer.moment("turn", rounds.current.who.name)
            rounds.play_on()
            stage.about = stage.about | {"dice": [seed, stage.dice.taken]}

        return self.make({"command": "play"}, work, supplied)

    def hand_over(self, name: str, *, to_player: bool) -> Reply:
        """Makes a combatant or a side one of the players, or leaves it to the program."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            everyone = stage.world.everyone
            known = dict.fromkeys([*(who.name for who in everyone), *stage.world.sides])
            if not (found := by_start(name, known)):
                raise InputError(f"Nobody and no side here is called '{name}'. {offer(name, known)}")
            meant = [who for who in everyone if found in (who.name, who.side)]
            kept = [who for who in stage.asked_players if who not in meant]
            stage.about = stage.about | {"players": [who.name for who in kept + meant * to_player]}
            stage.note(f"{titled(found)} is now played by {'the table' if to_player else 'the program'}.")

        return self.make({"command": "take" if to_player else "leave", "inputs": {"name": name}}, work, {})

    def auto(self, extent: Extent = "turn", **supplied: Unpack[Supplied]) -> Reply:
        """Plays this turn's own action, or the rest of the round or of the fight, and begins the next turn."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            rounds = _moving(stage, rounds)
            if rounds.current or rounds.is_over:
                stage.tracer.moment("turn", rounds.require_turn().who.name)
            rounds.advance()
            if not rounds.is_over:
                rounds.play(extent)

        if extent not in ("turn", "round", "end"):
            raise InputError(
                f"A fight can be played for a 'turn', a 'round' or to the 'end', and not '{extent}'."
            )
        return self.make({"command": "auto", "extent": extent}, work, supplied)

    def set(
        self,
        name: str,
        fields: Inputs | None = None,
        *,
        apply: Sequence[str] = (),
        remove: Sequence[str] = (),
        rounds: int | None = None,
        until: str | None = None,
        times: int = 1,
        of: str | None = None,
        note: Sequence[str] = (),
        at: int | None = None,
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Changes a combatant's fields and conditions, or with the name `scene` the scene's fields."""
        return self.rule(
            name,
            Ruling(
                fields or {}, as_list(apply), as_list(remove), rounds, until, times, of, as_list(note), at
            ),
            supplied,
        )

    def rule(self, name: str, ruling: Ruling, supplied: Supplied) -> Reply:
        def work(stage: Stage, rounds: Rounds | None) -> None:
            is_someone = find(name, [who.name for who in stage.world.cast])
            if (
                stage.world.scene
                and find(name, ["scene"])
                and not (is_someone or ruling.apply or ruling.remove)
            ):
                stage.muster.take_scene(read_inputs({"scene": ruling.fields}))
            else:
                overrule(stage, who := stage.muster.present(Node(name)), ruling)
                if ruling.at is not None:
                    _started(stage, rounds).require_turn()
                    move_turn(who, ruling.at)
                    stage.note(f"{titled(who.name)} acts at {ruling.at} in this round.")

        return self.make(ruling.as_entry(name), work, supplied)

    def join(self, side: str, sheet: Inputs | str, **supplied: Unpack[Supplied]) -> Reply:
        """Brings in newcomers, written as in an encounter. They act from the next round."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            if rounds and rounds.is_over:
                rounds.require_turn()
            stage.muster.throw = stage.dice.total
            joined = find(side, stage.world.sides) or side
            newcomers = stage.muster.add_sides({joined: [read_inputs(fields)]})
            stage.tracer.changes.meet_newcomers()
            stage.note(f"Joining {joined}: {', '.join(who.name for who in newcomers)}.")
            if rounds:
                _started(stage, rounds).welcome(newcomers)

        fields = {"like": sheet} if isinstance(sheet, str) else sheet
        return self.make({"command": "join", "inputs": {"side": side, **as_logged(fields)}}, work, supplied)


def shorthand(stage: Stage, rounds: Rounds | None) -> Shorthand:
    sides = {who.name: who.side for who in stage.world.everyone}
    return Shorthand(stage.rules, sides, rounds.current.who.name if rounds and rounds.current else None)


def _moving(stage: Stage, rounds: Rounds | None) -> Rounds:
    """For a move that ends the turn."""
    stage.about = stage.about | {"has_acted": False}
    return _started(stage, rounds)


def _started(stage: Stage, rounds: Rounds | None) -> Rounds:
    if rounds is None:
        raise InputError("The fight has not started, so there is no turn yet. Start it first.")
    stage.meet_players()
    return rounds


def as_list(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def as_logged(inputs: Inputs | Node | None) -> dict[str, Any]:
    """Text stays as it was typed, and the rest becomes what JSON can hold."""
    given = inputs if isinstance(inputs, Mapping) else {}
    return {
        name: value if isinstance(value, str) else Node.of(value).plain() for name, value in given.items()
    }
