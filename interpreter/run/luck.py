"""The outside world: where faces and choices come from."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from math import floor
from random import Random
from typing import Protocol

from .. import limits
from ..errors import InputError, RulesError
from ..model.chances import reach
from ..model.dice import Combined, Dice, Pool, throw, too_many_dice
from ..model.ranges import Span, label, touching
from ..model.values import Value
from ..read.scalars import read_truth, read_whole
from ..spelling import find, offer, spaced
from .plain import by_label, plain, typed

FATE_SIGNS = {"+": 1, "-": -1}


class Asker(Protocol):
    """Someone at the table. An empty answer leaves it to the program."""

    def roll(self, name: str, dice: str) -> Sequence[str]: ...

    def choose(self, question: str, options: Sequence[str], default: str) -> str: ...

    def correct(self, message: str) -> None: ...


class Luck:
    """Random dice and default choices, with nothing recorded."""

    def __init__(self, seed: int | str, choices: Mapping[str, Sequence[str]] | None = None) -> None:
        self.generator = Random(str(seed))
        # Of the random module, only random() is promised to stay the same across versions of Python.
        self.random = self.generator.random
        self.answers = tuple((name, tuple(given)) for name, given in (choices or {}).items() if given)
        self.thrown = 0

    def reseed(self, seed: str) -> None:
        self.generator.seed(seed)

    def roll(self, dice: Dice, name: str) -> int:
        self.thrown = 0
        if type(dice) is Combined and (usual := dice.usual):
            lowest, sides = usual
            return lowest + floor(self.random() * sides)
        return throw(dice, self.face)

    def face(self, low: int, high: int) -> int:
        self.thrown += 1
        if self.thrown > limits.DICE:
            raise too_many_dice("Roll fewer, or let fewer faces roll again.")
        return floor(self.random() * (high - low + 1)) + low

    def choose(self, name: str, options: tuple[Value, ...], default: Value, question: str) -> Value:
        if self.answers and (answer := self.next_answer(name)) is not None:
            return pick(answer, options, name)
        if default is None:
            return options[0]
        if default not in options:
            raise RulesError(
                f"The default, {typed(default)}, is not among the options for {name}. Make it one."
            )
        return default

    def next_answer(self, name: str) -> str | None:
        waiting = dict(self.answers)
        if name not in waiting:
            return None
        answer, *waiting_still = waiting[name]
        waiting[name] = tuple(waiting_still)
        self.answers = tuple(entry for entry in waiting.items() if entry[1])
        return answer


def pick(answer: str, options: Sequence[Value], name: str) -> Value:
    labelled = by_label(options)
    readings = (answer, typed(read_whole(answer)), typed(read_truth(answer)))
    for reading in readings[:1] + tuple(reading for reading in readings[1:] if reading != "null"):
        if (found := find(reading, labelled)) is not None:
            return labelled[found]
    raise InputError(f"{name} can't be '{answer}' here. {offer(answer, labelled)}")


class TableLuck(Luck):
    """Faces and answers from the table first, then random ones, with all of it recorded."""

    def __init__(
        self,
        seed: int,
        rolls: Iterable[str] = (),
        choices: Mapping[str, Sequence[str]] | None = None,
        asker: Asker | None = None,
    ) -> None:
        super().__init__(seed, choices)
        self.seed = seed
        self.given = deque(rolls)
        self.asker = asker
        self.rolls: list[int | str] = []
        self.choices: dict[str, list[Value]] = {}
        self.drawn = 0  # how many faces were random
        self.was_default = True

    def roll(self, dice: Dice, name: str) -> int:
        if isinstance(dice, int):
            return dice
        before = len(self.rolls)
        while self.asker and not self.given:
            self.given += self.asker.roll(name, str(dice))
            try:
                total = self.throw(dice)
                if not self.given:
                    return total
                raise InputError(f"That is more faces than {dice} needs. For a total, type = before it.")
            except InputError as error:
                self.asker.correct(str(error))
                self.given.clear()
                del self.rolls[before:]
        return self.throw(dice)

    def split_call(self, whole: Dice) -> None:
        """A total called for open-ended dice becomes the lowest first face that can make it, and the rest."""
        total = read_whole(self.given[0][1:]) if self.given and self.given[0].startswith("=") else None
        if total is None or not isinstance(whole, Pool) or not whole.explode or total <= whole.sides:
            return
        possible = reach(whole)
        for face in range(whole.explode.low, whole.explode.high + 1):
            if touching(Span(total - face, total - face), possible):
                self.given[0] = f"={total - face}"
                self.given.appendleft(str(face))
                return

    def throw(self, dice: Dice) -> int:
        assert not isinstance(dice, int)
        self.thrown = 0
        if not (self.given and self.given[0].startswith("=")):
            return dice.throw(self.face)
        called = self.given.popleft()
        total, possible = read_whole(called[1:]), reach(dice)
        if total is None or not touching(Span(total, total), possible):
            raise InputError(f"{dice} can't total {called[1:]}. It can make {label(possible[:8])}.")
        self.rolls.append(f"={total}")
        return total

    def face(self, low: int, high: int) -> int:
        # Drawn even when a face is given, so that typing one die does not change all the later ones.
        face: int | None = super().face(low, high)
        if self.given:
            text = self.given.popleft()
            face = 100 if (text, high) == ("00", 100) else FATE_SIGNS.get(text) if low < 0 else None
            face = read_whole(text) if face is None else face
            if face is None or not low <= face <= high:
                cure = (
                    "A total with = must stand for a whole roll."
                    if text[:1] == "="
                    else f"Give {low} to {high}."
                )
                cure = "For its 0, type 10." if (text, high) == ("0", 10) else cure
                die = "A Fate die" if low < 0 else f"A d{high}"
                raise InputError(
                    f"{die} has no face '{text}' (it is face {len(self.rolls) + 1} of the rolls). {cure}"
                )
        else:
            self.drawn += 1
        assert face is not None
        self.rolls.append(face)
        return face

    def choose(self, name: str, options: tuple[Value, ...], default: Value, question: str) -> Value:
        self.was_default = name not in dict(self.answers)
        chosen = super().choose(name, options, default, question)
        labels = {option: label for label, option in by_label(options).items()}
        while self.asker and self.was_default and len(labels) > 1:
            answer = self.asker.choose(
                question or f"Choose {spaced(name)}", list(labels.values()), labels[chosen]
            )
            try:
                chosen, self.was_default = pick(answer, options, name) if answer else chosen, False
            except InputError as error:
                self.asker.correct(str(error))
        self.choices.setdefault(name, []).append(
            plain(chosen) if labels[chosen] == typed(chosen) else labels[chosen]
        )
        return chosen

    def leftovers(self) -> list[str]:
        unused = [f"These faces were left over: {', '.join(self.given)}."] if self.given else []
        return unused + [
            f"These answers for {name} were left over: {', '.join(rest)}." for name, rest in self.answers
        ]
