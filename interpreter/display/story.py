"""A resolution as a referee reads it."""

from collections.abc import Iterable
from itertools import groupby, pairwise, takewhile

from ..language.printing import for_people
from ..play.results import Entry, Resolution
from ..spelling import listing, spaced, titled
from .lines import Line, Piece, Styled, columns, faint, strong

HEADINGS = ("round", "turn", "round_end", "end")
WORKED = ("let", "roll", "draw", "choose", "set", "test", "queue")


def story(result: Resolution, *, verbose: bool = False, seed: bool = True) -> list[Line]:
    entries = [entry for entry in result.trace if verbose or not entry.minor]
    lines: list[Line] = []
    if result.action and entries and entries[0].kind == "say":
        lines.append(strong(entries.pop(0).text))
    elif result.action:
        lines.append(strong(_headline(result)))
    changes = (
        list(takewhile(lambda entry: entry.kind == "change", reversed(entries)))[::-1]
        if result.action
        else []
    )
    lines += story_lines(entries[: len(entries) - len(changes)])
    last_told = {entry.name: entry.value for entry in entries if entry.kind in WORKED}
    outputs = {name: value for name, value in result.outputs.items() if result.action and value is not None}
    if untold := [
        name for name, value in outputs.items() if name not in last_told or last_told[name] != value
    ]:
        lines.append(
            ["  ", strong(", ".join(f"{spaced(name)} {for_people(outputs[name])}" for name in untold))]
        )
    lines += (strong(entry.text) for entry in changes)
    for basis in ("invented", "inferred") if verbose else ("invented",):
        if sources := [_source(name, result) for name, found in result.basis.items() if found == basis]:
            lines.append(
                faint(f"Rests on {basis} numbers: {'; '.join(sources[:6])}{'; ...' if sources[6:] else ''}")
            )
    if result.drawn and seed:
        lines.append(faint(f"Seed {result.seed}"))
    return lines


def _source(name: str, result: Resolution) -> str:
    return spaced(name) + (
        f" = {for_people(result.basis_values[name])}" if name in result.basis_values else ""
    )


def _headline(result: Resolution) -> str:
    groups = (sheets if isinstance(sheets, list) else [sheets] for sheets in result.combatants.values())
    names = ", ".join(listing(titled(sheet["name"]) for sheet in sheets) for sheets in groups)
    return titled(result.action) + (f": {names}" if names else "")


def story_lines(entries: Iterable[Entry]) -> list[Line]:
    """The columns line up within each turn."""
    lines: list[Line] = []
    entries = [
        entry
        for entry, after in pairwise([*entries, Entry("end")])
        if entry.kind != "round_end" or after.kind not in HEADINGS
    ]
    is_between_turns = False
    for is_heading, group in groupby(entries, key=lambda entry: entry.kind in HEADINGS):
        passage = list(group)
        if is_heading:
            lines += map(heading, passage)
            is_between_turns = passage[-1].kind != "turn"
            continue
        rows = [_row(entry, says_whose=is_between_turns) for entry in passage if entry.kind in WORKED]
        worked = iter(columns(rows))
        lines += [next(worked) if entry.kind in WORKED else _remark(entry) for entry in passage]
    return lines


def heading(entry: Entry) -> Line:
    if entry.kind == "round":
        return strong("== Surprise round ==" if entry.text == "0" else f"== Round {entry.text} ==")
    if entry.kind == "round_end":
        return strong("End of the round")
    if entry.kind == "turn":
        return strong(f"{titled(entry.text)}'s turn")
    return Styled(
        f"The fight is over: {f'victory for {spaced(entry.text)}' if entry.text else 'a draw'}.", "good"
    )


def _row(entry: Entry, *, says_whose: bool) -> list[Piece]:
    name = titled(entry.name) if entry.kind == "queue" else spaced(entry.name)
    if says_whose and entry.who and entry.kind in ("roll", "draw", "choose"):
        name = f"{titled(entry.who)}'s {name}"
    if entry.kind == "choose":
        reason = f"default; or --choose {entry.name}=..." if entry.text == "default" else entry.text
        return [name, f"{for_people(entry.value)} ({reason})"]
    is_told = (
        entry.value is None
        if entry.kind == "roll"
        else isinstance(entry.value, str) and entry.row == entry.value
    )
    return [
        name,
        entry.text,
        strong("" if is_told else for_people(entry.value)),
    ]


def _remark(entry: Entry) -> Line:
    if entry.kind == "change":
        return ["  ", strong(entry.text)]
    if entry.kind == "call":
        return ["  ", faint(f"({spaced(entry.name)}{f': {entry.text}' if entry.text else ''})")]
    return f"  The turn is lost: {entry.text}" if entry.kind == "refused" else "  " + entry.text.strip()
