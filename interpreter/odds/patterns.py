"""Pools in which it matters only which dice match, and not what they show.

Ten d10 can fall as 92,378 lists of faces, but in only 42 patterns, such as three alike, two pairs and three
single dice. If the steps after a roll can't tell two lists of one pattern apart, one list stands for them all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import factorial, perm, prod

from ..language import expressions as e
from ..language import steps as s
from ..language.chances import Chances, WorkLimit
from ..language.dice import Dice, Pool
from ..language.program import Program

IGNORE_ORDER = ("len", "max", "min", "sum", "any", "all")


class Reading:
    """Whether expressions look only at the pattern of the dice in one slot."""

    def __init__(self, program: Program, slot: int) -> None:
        self.program = program
        self.slot = slot
        self.sides: set[int] = set()  # of the dice that loops over `range(1, sides + 1)` would need

    def steps_are_blind(self, steps: Sequence[s.Step]) -> bool:
        return all(
            self.is_blind(expr)
            for step in s.all_steps(s.Block(tuple(steps)))
            for expr in s.expressions_of(step)
        )

    def is_blind(self, expr: e.Expr, faces: frozenset[int] = frozenset()) -> bool:
        """`faces` are the depths of the comprehensions around it whose item is a face."""
        match expr:
            case e.Local():
                return expr.slot != self.slot
            case e.LoopItem():
                return expr.depth not in faces
            case e.FunctionCall(arguments=(pool,)) if self.is_pool(pool) and (
                result := self.program.functions[expr.name].result
            ):
                inner = Reading(self.program, 1)
                inner.sides = self.sides
                return inner.is_blind(result)
            case e.BuiltInCall(name="count", arguments=(pool, e.LoopItem(depth=depth))) if self.is_pool(pool):
                return depth in faces
            case e.BuiltInCall(name="len", arguments=(items,)) if self.holds_faces(items):
                return True
            case e.BuiltInCall(arguments=(e.Comprehension() as loop,)) if (
                expr.name in IGNORE_ORDER and not loop.flattens
            ):
                if self.slot in e.slots_read(loop) and (
                    self.holds_faces(loop.source) or self.is_every_face(loop.source)
                ):
                    only_counts = expr.name == "len" and isinstance(loop.item, e.LoopItem)
                    parts = loop.tests if only_counts else (loop.item, *loop.tests)
                    return all(self.is_blind(part, faces | {loop.depth}) for part in parts)
        return all(self.is_blind(part, faces) for part in e.parts(expr))

    def is_pool(self, expr: e.Expr) -> bool:
        return isinstance(expr, e.Local) and expr.slot == self.slot

    def holds_faces(self, expr: e.Expr) -> bool:
        is_same_faces = isinstance(expr, e.BuiltInCall) and expr.name in ("unique", "sorted")
        return self.holds_faces(e.parts(expr)[0]) if is_same_faces else self.is_pool(expr)

    def is_every_face(self, expr: e.Expr) -> bool:
        match expr:
            case e.BuiltInCall(name="range", arguments=(e.Literal(value=1), e.Literal(value=stop))):
                self.sides.add(stop - 1)
                return True
        return False


def pattern_lists(dice: Dice, sides: frozenset[int], effort: WorkLimit) -> Chances[tuple[int, ...]] | None:
    """One list of faces for each pattern, with the weight of them all. None unless the dice are plain and alike."""
    if not (isinstance(dice, Pool) and dice == Pool(dice.number, dice.sides) and sides <= {dice.sides}):
        return None
    weights = {}
    for sizes in _partitions(dice.number, dice.sides, dice.number):
        effort.spend(1 + dice.number // 8)
        orders = factorial(dice.number) // prod(map(factorial, sizes))
        namings = perm(dice.sides, len(sizes)) // prod(map(factorial, Counter(sizes).values()))
        weights[tuple(dice.sides - rank for rank, size in enumerate(sizes) for _ in range(size))] = (
            orders * namings
        )
    return Chances(weights, dice.sides**dice.number)


def _partitions(number: int, most_parts: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not number:
        yield ()
    for first in range(min(number, largest), 0, -1):
        if first * most_parts >= number:
            yield from ((first, *rest) for rest in _partitions(number - first, most_parts - 1, first))
