"""The moves of a fight. One that is held in memory and one that a campaign keeps have the same."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from ..errors import InputError
from ..read.nodes import Node
from ..rounds.loop import Extent, Rounds
from ..spelling import find
from .arguments import Inputs, Supplied, read_inputs
from .referee import Ruling, overrule
from .results import Question, Resolution, Status
from .stage import Stage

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
        self, action: str | Node, inputs: Inputs | Node | None = None, **supplied: Unpack[Supplied]
    ) -> Reply:
        """Resolves any action on the fight's combatants. The turn stays."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            stage.do(stage.rules.action(action), written, copies=False)
            if not rounds:
                stage.world.queue = ()

        written = read_inputs(inputs)
        return self.make({"command": "do", "inputs": as_logged(inputs)}, work, supplied)

    def next(self, **supplied: Unpack[Supplied]) -> Reply:
        """Ends this turn, and begins the next."""
        return self.make({"command": "next"}, lambda stage, rounds: _started(stage, rounds).next(), supplied)

    def auto(self, extent: Extent = "turn", **supplied: Unpack[Supplied]) -> Reply:
        """Plays this turn's own action, or the rest of the round or of the fight, and begins the next turn."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            rounds = _started(stage, rounds)
            stage.tracer.moment("turn", rounds.require_turn().who.name)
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
        **supplied: Unpack[Supplied],
    ) -> Reply:
        """Changes a combatant's fields and conditions, or with the name `scene` the scene's fields."""
        return self.rule(
            name, Ruling(fields or {}, as_list(apply), as_list(remove), rounds, until, times, of), supplied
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
                overrule(stage, stage.muster.present(Node(name)), ruling)

        return self.make(ruling.as_entry(name), work, supplied)

    def join(self, side: str, sheet: Inputs | str, **supplied: Unpack[Supplied]) -> Reply:
        """Brings in newcomers, written as in an encounter. They act from the next round."""

        def work(stage: Stage, rounds: Rounds | None) -> None:
            if rounds:
                rounds.require_turn()
            joined = find(side, stage.world.sides) or side
            newcomers = stage.muster.add_sides({joined: [read_inputs(fields)]})
            stage.tracer.changes.meet_newcomers()
            stage.note(f"Joining {joined}: {', '.join(who.name for who in newcomers)}.")
            if rounds:
                _started(stage, rounds).welcome(newcomers)

        fields = {"like": sheet} if isinstance(sheet, str) else sheet
        return self.make({"command": "join", "inputs": {"side": side, **as_logged(fields)}}, work, supplied)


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
