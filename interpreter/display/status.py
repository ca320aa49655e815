"""Fights and campaigns at a glance, and their logs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..language.printing import for_people
from ..play.results import Resolution
from ..spelling import listing, spaced, titled
from ..text import markdown_text
from .brief import brief
from .lines import Line, Piece, Styled, columns, faint, plain_text, strong
from .story import story


def field_text(sheet: Mapping[str, Any], field: str, absent: str = "none") -> str:
    """A row that was given a name of its own goes by that."""

    def named(value: Any, cells: Any) -> Any:
        if isinstance(cells, list):
            return list(map(named, value, cells))
        return cells.get("name", value) if cells else value

    cells = sheet["cells"].get(field) if isinstance(sheet.get("cells"), dict) else None
    return absent if sheet[field] is None else for_people(named(sheet[field], cells))


def _sheet_cells(status: Mapping[str, Any], sheet: Mapping[str, Any]) -> list[Piece]:
    held = ", ".join(entry["reads"] for entry in status["durations"][sheet["name"]])
    return [*(field_text(sheet, name) for name in status["shown"]), held]


def whose_turn(status: Mapping[str, Any]) -> str:
    if status["over"]:
        outcome = f"victory for {status['winner']}" if status["winner"] else "a draw"
        return f"Over in round {status['round']}: {outcome}."
    if not status["turn"]:
        return (
            f"Round {status['round']} has ended." if status["round"] else "The first round is yet to begin."
        )
    first, *tied = map(titled, status["turn"])
    doing = f" ({spaced(status['order'][0]['action'])})" if status["order"][0]["action"] else ""
    when = f"Round {status['round']}" if status["round"] else "Surprise round"
    return f"{when}: {first}'s turn{doing}" + (f", at once with {listing(tied)}" if tied else "")


def sheet_table(fields: Iterable[Mapping[str, str]]) -> list[Line]:
    return columns([[spaced(one["field"]), strong(one["value"]), faint(one["from"])] for one in fields])


def campaign_table(status: Mapping[str, Any]) -> list[Line]:
    game = f" (house rules for {status['game']})" if status["game"] != status["ruleset"] else ""
    lines: list[Line] = [["Rules: ", strong(status["ruleset"]), game]]
    if fight := status["fight"]:
        lines.append(
            f"A fight is under way: {fight['name']}, round {fight['round']}. The sheets below are from before it."
        )
    rows: list[list[Piece]] = [[faint(spaced(name)) for name in ("name", *status["shown"], "conditions")]]
    rows += [[name, *_sheet_cells(status, sheet)] for name, sheet in status["characters"].items()]
    if status["characters"]:
        lines += columns(rows)
    if needy := status["need_sheets"]:
        lines.append(f"Still in need of a sheet for {status['game']}: {listing(needy)}.")
    lines += status["advice"]
    if needy or not (status["characters"] or status["misfits"]):
        lines.append(faint("To add a sheet: rulewright campaign add NAME like=ROSTER_ENTRY"))
    return lines


def command_text(entry: Mapping[str, Any]) -> str:
    inputs = [f"{name}={value}" for name, value in entry.get("inputs", {}).items()]
    return " ".join(
        filter(
            None,
            [entry["command"], entry["action"] or entry.get("encounter"), *entry.get("words", ()), *inputs],
        )
    )


def entry_story(entry: Mapping[str, Any], *, verbose: bool = False) -> list[Line]:
    # The command before has already said whose turn it is.
    trace = (
        entry["trace"][1:]
        if entry["trace"][:1] and entry["trace"][0]["kind"] == "turn" and entry["command"] in ("auto", "play")
        else entry["trace"]
    )
    return story(Resolution.from_dict({**entry, "trace": trace}), verbose=verbose, seed=False)


def log_lines(entries: Iterable[Mapping[str, Any]], *, verbose: bool) -> list[Line]:
    return [
        line
        for entry in entries
        for line in (
            *([] if entry["command"] == "play" else [faint(f"> {command_text(entry)}")]),
            *entry_story(entry, verbose=verbose),
        )
    ]


def brief_log(entries: Iterable[Mapping[str, Any]]) -> list[Line]:
    results = map(Resolution.from_dict, entries)
    return [line for one in results for line in brief(one.trace, outputs=one.outputs if one.action else None)]


def log_markdown(entries: Sequence[Mapping[str, Any]], *, verbose: bool) -> str:
    """Headings for fights and rounds, and a list of what happened. Whatever a user wrote stays text."""
    blocks: list[str] = []
    for entry in entries:
        if entry["command"] == "start":
            blocks.append(f"\n# {markdown_text(titled(entry['encounter']))}\n")
        for line in entry_story(entry, verbose=verbose):
            text = plain_text(line)
            if isinstance(line, Styled) and (found := re.fullmatch("== (.*) ==", text)):
                blocks.append(f"\n## {markdown_text(found[1])}\n")
            elif isinstance(line, Styled) and line.style != "faint":
                blocks.append(f"\n**{markdown_text(text)}**\n")
            elif text.strip():
                blocks.append(f"- {markdown_text(re.sub(' {2,}', ' · ', text.strip()))}")
    return re.sub("\n{3,}", "\n\n", "\n".join(blocks)).strip() + "\n"
