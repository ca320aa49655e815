"""If a house rule breaks a base that was sound, the error is reported at the house rule."""

import re
from collections.abc import Sequence

from ...errors import Place, Problem, source_line
from ...spelling import counted
from ..merge.layers import Source
from ..merge.overlay import Change


def told_at_house_rule(errors: Sequence[Problem], source: Source) -> list[Problem]:
    top = source.layers[-1]
    changes = [change for change in source.changes if change.place and change.place.file in top.files]
    told = []
    caused: dict[tuple[Place | None, str], list[Problem]] = {}
    for problem in errors:
        if problem.place is None or problem.place.file in top.files:
            told.append(problem)
            continue
        holder, text = _holder(source, problem.place), f"{problem.message} {source_line(problem.place)}"
        words = set(re.findall(r"\w+", text))
        cause = max(changes, key=lambda change: _suspicion(change, holder, words), default=None)
        is_clear = cause and (len(changes) == 1 or _suspicion(cause, holder, words))
        place = cause.place if cause and is_clear else top.document["extends"].where
        caused.setdefault((place, cause.path if cause and is_clear else ""), []).append(problem)
    for (place, path), (first, *others) in caused.items():
        more = f", with {counted(len(others), 'more mistake')} that it causes" if others else ""
        found = f"{first.message} (That is at {first.place}{more}.)"
        if re.fullmatch(r"actions\.[^.]+\.steps", path):
            cure = (
                "To change only some, write 'patch: [{after: STEP_ID, steps: [...]}]'; "
                "'rulewright show' gives the ids."
            )
            cause_text = first.message.split(". ")[0].removesuffix(".")
            told.append(
                Problem(f"'steps' takes the place of all the base's steps. {cause_text}. {cure}", place)
            )
        else:
            told.append(Problem(f"This breaks the rules that it extends. {found}", place))
    return told


def _holder(source: Source, place: Place) -> str:
    """The definition that a place is in, such as `actions.rest`."""
    starts = [
        (node.where, f"{section}.{name}")
        for layer in source.layers
        for section, entries in layer.document.entries.items()
        for name, node in entries.entries.items()
        if node.where and node.where.file == place.file and node.where <= place
    ]
    return max(starts, default=(place, ""))[1]


def _suspicion(change: Change, holder: str, words: set[str]) -> int:
    """A change is the likelier cause the more the mistake names it, and a removal is likelier than an addition."""
    path = re.split(r"[.,]", change.path)
    named = sum(
        weight for weight, part in enumerate(path[1:], 2) if part in words and part not in ("rows", "steps")
    )
    closeness = named + 3 * (".".join(path[:2]) == holder)
    return closeness and closeness + (change.old is not None) + 3 * (change.new is None)
