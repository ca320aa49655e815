"""What depends on what: the order in which to work things out, and the circles that forbid one."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from ...errors import Place
from .context import Context

BREAK_IT = "Give one of them a plain value."


def in_dependency_order(
    context: Context, needs: dict[str, set[str]], places: Mapping[str, Place | None], cure: str = BREAK_IT
) -> list[str]:
    """Each circle is reported, then cut, so that checking can go on."""
    while True:
        try:
            return list(TopologicalSorter({name: sorted(needs[name]) for name in needs}).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
        start = min(circle, key=lambda name: places.get(name) or Place("\uffff"))
        circle = circle[circle.index(start) : -1] + circle[: circle.index(start) + 1]
        context.report.error(
            f"This goes round in a circle: {' needs '.join(circle)}. {cure}", places.get(start)
        )
        needs[circle[0]].discard(circle[1])
