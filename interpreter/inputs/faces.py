"""The faces that were thrown at the table."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from ..engine.dice import SeededDice
from ..engine.options import option_named
from ..errors import InputError
from ..language.chances import reach
from ..language.dice import Dice, Pool, pools
from ..language.printing import as_typed
from ..language.ranges import Span, label, touching
from ..language.scalars import read_whole
from ..language.values import Value

FATE_SIGNS = {"+": 1, "-": -1}

TENS_AND_UNITS = re.compile(r"([0-9])0\+([0-9])")  # the two dice of a d100, as in 60+0


class TypedDice(SeededDice):
    """The faces that were typed come first, then the seed's. All are recorded."""

    def __init__(self, seed: int | str, typed_faces: Iterable[str] = ()) -> None:
        super().__init__(seed)
        self.given = deque(typed_faces)
        self.rolls: list[int | str] = []
        self.drawn = 0  # how many of them were the seed's
        self.taken = 0  # how many numbers the seed has given

    def skip(self, taken: int) -> None:
        """Goes on from where an earlier move stopped, so that a whole fight is one run of dice."""
        for _ in range(taken):
            next(self.numbers)
        self.taken = taken

    def one_of(self, items: Sequence[Value]) -> Value:
        self.taken += 1
        return super().one_of(items)

    def called_total(self) -> int | None:
        return read_whole(self.given[0][1:]) if self.given and self.given[0].startswith("=") else None

    def split_call(self, whole: Dice) -> bool:
        """A total called for open-ended dice becomes the lowest first face that can make it, and the rest."""
        total = self.called_total()
        if total is None or not isinstance(whole, Pool) or not whole.explode or total <= whole.sides:
            return False
        possible = reach(whole)
        for face in range(whole.explode.low, whole.explode.high + 1):
            if touching(Span(total - face, total - face), possible):
                self.given[0] = f"={total - face}"
                self.given.appendleft(str(face))
                return True
        return False

    def total(self, dice: Dice) -> int:
        if isinstance(dice, int) or not (self.given and self.given[0].startswith("=")):
            return super().total(dice)
        total, possible, called = self.called_total(), reach(dice), self.given.popleft()
        if total is None or not touching(Span(total, total), possible):
            raise InputError(f"{dice} can't total {called[1:]}. It can make {label(possible[:8])}.")
        self.thrown = 0
        self.rolls.append(f"={total}")
        return total

    def faces(self, dice: Dice) -> tuple[int, ...]:
        if self.called_total() is not None and any(pool.number for pool in pools(dice)):
            raise InputError(f"The rules read each die of {dice}, so a total won't do. Type every face.")
        return super().faces(dice)

    def face(self, low: int, high: int) -> int:
        # Drawn even when a face is given, so that typing one die does not change all the later ones.
        face = super().face(low, high)
        self.taken += 1
        if self.given:
            face = self._typed_face(self.given.popleft(), low, high)
        else:
            self.drawn += 1
        self.rolls.append(face)
        return face

    def _typed_face(self, text: str, low: int, high: int) -> int:
        face = 100 if (text, high) == ("00", 100) else FATE_SIGNS.get(text) if low < 0 else None
        if high == 100 and (both := TENS_AND_UNITS.fullmatch(text)):
            face = int(both[1] + both[2]) or 100
        face = read_whole(text) if face is None else face
        if face is not None and low <= face <= high:
            return face
        cure = "A total with = must stand for a whole roll." if text[:1] == "=" else f"Give {low} to {high}."
        cure = "For its 0, type 10." if (text, high) == ("0", 10) else cure
        die = "A Fate die" if low < 0 else f"A d{high}"
        raise InputError(
            f"{die} has no face '{text}' (it is face {len(self.rolls) + 1} of the rolls). {cure}"
        )

    def drawn_item(self, items: Sequence[Value], name: str) -> Value:
        """An item's name stands for its face."""
        item = self.one_of(items)
        if self.given:
            item = option_named(self.given.popleft(), items, name)
        else:
            self.drawn += 1
        self.rolls.append(item if type(item) is int else as_typed(item))
        return item
