"""Which names a routine can still read, so that states that differ only in the others can merge."""

from collections.abc import Iterable

from ..model.program import Op


def live_slots(ops: list[Op], wanted: Iterable[int]) -> list[tuple[int, ...]]:
    """For each position, and for the end."""
    reads = [
        {
            part.detail
            for expr in op.expressions
            for part in expr.walk()
            if part.form == "local" and part.detail > 0
        }
        for op in ops
    ]
    live: list[set[int]] = [*(set() for _ in ops), set(wanted)]
    changed = True
    while changed:
        changed = False
        for position in reversed(range(len(ops))):
            op = ops[position]
            needed = set(reads[position])
            if op.kind not in ("jump", "again"):
                needed |= live[position + 1] - {op.slot}
            if op.kind in ("jump", "again", "branch", "next"):
                needed |= live[op.jump]
            changed |= needed != live[position]
            live[position] = needed
    return [tuple(sorted(slots)) for slots in live]
