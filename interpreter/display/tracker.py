"""The tracker: a row for each combatant, with its place in the order, its health and its conditions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..language.printing import for_people
from ..spelling import spaced, titled
from ..text import width
from .lines import Line, Piece, Styled, faint, strong, words, wrapped
from .status import field_text, whose_turn

Status = Mapping[str, Any]
BAR = 8
ROOM_FOR_CONDITIONS = 26
LONGEST_CELL = 24


def tracker(
    status: Status,
    columns: int,
    most_lines: int | None = None,
    *,
    asked: str | None = None,
    blocks: bool = True,
) -> list[Line]:
    """Past `most_lines`, it folds those who matter least. Between turns, the one who is `asked` has the mark."""
    marked = status["turn"][:1] or [asked]
    waiting = [turn["who"] for turn in status["order"] if turn["who"] in status["combatants"]]
    names = sorted(dict.fromkeys([*waiting, *status["combatants"]]), key=status["out"].__contains__)
    extras = [name for name in names if name not in status["players"] and name not in marked]
    folds = {
        "out": [name for name in extras if name in status["out"]],
        "unhurt": [name for name in extras if _is_untouched(status, name)],
        "also": [name for name in extras if name not in status["out"] and not _is_untouched(status, name)],
    }
    lines: list[Line] = []
    for count in range(len(folds) + 1):
        folded = dict(list(folds.items())[:count])
        listed = [name for name in names if not any(name in group for group in folded.values())]
        lines = _rows(status, listed, marked, columns, blocks=blocks, is_waiting=asked is not None)
        for label, group in (folded | {"away": status["removed"]}).items():
            texts = [f"{titled(name)} {_health(status, name)}".strip() for name in group]
            text = ", ".join(texts) if label == "also" else _runs(group)
            lines += wrapped([faint(f"{label}: {text}")], columns, "      ", "        ") if group else ()
        lines += wrapped([f"Scene: {scene}"], columns) if (scene := _scene(status)) else ()
        if most_lines is None or len(lines) <= most_lines:
            return lines
    assert most_lines is not None
    return [*lines[: max(most_lines - 1, 2)], faint("      ... /status has the rest")]


def _is_untouched(status: Status, name: str) -> bool:
    now, most = status["health"].get(name, (None, None))
    is_hurt = None not in (now, most) and now < most
    return not (is_hurt or name in status["out"] or status["durations"][name])


def _runs(names: Sequence[str]) -> str:
    """Guard 1, 2, 5; and for very many, only how many."""
    groups: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition("_")
        groups.setdefault(titled(stem if number.isdecimal() and stem else name), []).append(
            number * number.isdecimal()
        )
    return ", ".join(
        f"{stem} ×{len(numbers)}" if numbers[8:] else f"{stem} {', '.join(numbers)}".strip()
        for stem, numbers in groups.items()
    )


def _scene(status: Status) -> str:
    return ", ".join(f"{spaced(name)} {for_people(status['scene'][name])}" for name in status["scene_shown"])


def _health(status: Status, name: str) -> str:
    now, most = status["health"].get(name, (None, None))
    return (
        ""
        if name not in status["health"]
        else "unhurt"
        if now is None
        else f"{now}/{most}"
        if most
        else str(now)
    )


def _bar(status: Status, name: str, *, blocks: bool) -> Piece:
    """It is full only for the unhurt, and empty only at 0."""
    now, most = status["health"][name]
    share = 1 if now is None or not most else now / most
    filled = BAR if share >= 1 else 0 if share <= 0 else min(max(round(share * BAR), 1), BAR - 1)
    full, empty = "█░" if blocks else "#."
    return Styled(full * filled + empty * (BAR - filled), "good" if share > 0.5 else "bad")


def _column_title(field: str) -> str:
    is_initials = len(field) == 2 and field[-1] not in "aeiou"  # AC and HP, but not ki
    return field.upper() if is_initials else spaced(field)


def _conditions(status: Status, name: str) -> list[str]:
    counted = Counter(one["reads"] + " (after acting)" * one["waits"] for one in status["durations"][name])
    return [text + f" ×{count}" * (count > 1) for text, count in counted.items()]


def _rows(
    status: Status, names: list[str], marked: list[Any], columns: int, *, blocks: bool, is_waiting: bool
) -> list[Line]:
    sheets, places = status["combatants"], dict[str, list[str]]()
    for turn in status["order"]:
        places.setdefault(turn["who"], []).append(str(turn["at"]))
    # Each column is its heading and its cells.
    table: dict[str, tuple[str, list[Piece]]] = {
        "mark": (
            "",
            [Styled(">" if name in marked else "=" * (name in status["turn"]), "good") for name in names],
        ),
        "at": (
            "",
            ["out" if name in status["out"] else ",".join(places.get(name, ["-"])[:2]) for name in names],
        ),
        "name": ("", [strong(titled(name)) if name in marked else titled(name) for name in names]),
        "side": ("", [faint(spaced(sheets[name]["side"])) for name in names]),
    }
    if status["health"]:
        table["bar"] = (
            _column_title(status["health_fields"][0])[:BAR],
            [_bar(status, name, blocks=blocks) for name in names],
        )
        table["health"] = "", [_health(status, name) for name in names]
    fields = [f"field {field}" for field in status["shown"] if field not in status["health_fields"]]
    for key in fields:
        field = key.removeprefix("field ")
        table[key] = _column_title(field), [field_text(sheets[name], field, absent="-") for name in names]
    widths = {key: max(map(width, [title, *map(words, cells)])) for key, (title, cells) in table.items()}
    conditions = [_conditions(status, name) for name in names]
    wanted = min(max(map(width, map(", ".join, conditions)), default=0), ROOM_FOR_CONDITIONS)
    too_long = [key for key in fields if widths[key] > LONGEST_CELL]
    for key in [*too_long, *reversed(fields), "side", "bar"]:  # dropped in this order, until the rest fit
        if sum(size + 1 for size in widths.values()) + len(widths) // 2 + wanted > columns:
            widths.pop(key, None)

    numeric = [
        key
        for key in fields
        if all(words(cell).strip("-").isdecimal() or cell == "-" for cell in table[key][1])
    ]

    def line(cells: Mapping[str, Piece]) -> list[Piece]:
        pieces: list[Piece] = []
        for key, size in widths.items():
            padding, gap = (
                " " * (size - width(words(cells[key]))),
                " " * (1 + (key in ("at", "side", "health"))),
            )
            is_number = key in ("at", "health") or key in numeric
            pieces += [padding, cells[key], gap] if is_number else [cells[key], padding + gap]
        return pieces

    lines = _heading(
        status, line({key: faint(title) for key, (title, _) in table.items()}), columns, is_waiting
    )
    for at, held in enumerate(conditions):
        start = line({key: cells[at] for key, (_, cells) in table.items()})
        used = sum(width(words(piece)) for piece in start) + 1
        beside = next(
            count
            for count in range(len(held), -1, -1)
            if not count or used + width(", ".join(held[:count])) < columns
        )
        lines.append([*start, " ", ", ".join(held[:beside]) + "," * (0 < beside < len(held))])
        if rest := ", ".join(held[beside:]):
            indent = " " * max(min(used, columns - width(rest)), 8)
            lines += wrapped([rest], columns, indent, indent)
    return lines


def _heading(status: Status, titles: list[Piece], columns: int, is_waiting: bool) -> list[Line]:
    """Whose turn it is, on the same line as the columns' headings if there is room."""
    is_between_turns = is_waiting and not (status["turn"] or status["over"])
    turn = f"Round {status['round'] or 1}" if is_between_turns else whose_turn(status)
    text = "".join(map(words, titles)).rstrip()
    if not text or len(text) - len(text.lstrip()) > width(turn):
        return [[strong(turn), faint(text[width(turn) :])]]
    return [*wrapped([strong(turn)], columns), faint(text)]
