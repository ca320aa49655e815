"""A fight at a line a blow. A blow is an action that says what it does, that rolls, or that changes someone.

Nothing that happens to anyone is left out. A line that is too long loses only its lesser numbers, and then wraps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..language.printing import for_people
from ..play.results import Entry
from ..spelling import spaced, titled
from ..text import width
from .lines import Line, strong, wrapped
from .story import HEADINGS, heading

COLUMNS = 80
REMARKS = ("say", "apply", "wait", "remove", "expire", "join", "refused")
WORKINGS = ("roll", "draw", "let")


@dataclass(slots=True)
class Blow:
    headline: str
    call: Entry | None = None
    entries: list[Entry] = field(default_factory=list)
    news: dict[str, list[str]] = field(default_factory=dict)  # what it did to whom

    def tell(self, who: str, text: str) -> None:
        if text not in (texts := self.news.setdefault(titled(who), [])):
            texts.append(text)


def passages(trace: Sequence[Entry]) -> Iterator[tuple[Entry | None, list[Entry]]]:
    """Each heading, with what comes under it."""
    above: Entry | None = None
    under: list[Entry] = []
    for entry in trace:
        if entry.kind not in HEADINGS:
            under.append(entry)
            continue
        if above or under:
            yield above, under
        above, under = entry, []
    yield above, under


def brief(
    trace: Sequence[Entry], columns: int = COLUMNS, outputs: dict[str, object] | None = None
) -> list[Line]:
    """`outputs` are those of the action, if the trace is of one."""
    lines: list[Line] = []
    for above, entries in passages(trace):
        if above and above.kind in ("round", "end"):
            lines.append(heading(above))
        if outputs is not None:
            entries = [Entry("call", minor=True, outputs=outputs, inside=len(entries)), *entries]
        blows = _blows(above, entries, is_action=outputs is not None)
        lines += (line for blow in blows for line in _lines(blow, columns))
    return lines


def _blows(above: Entry | None, entries: list[Entry], *, is_action: bool) -> list[Blow]:
    is_turn = is_action or (above is not None and above.kind == "turn")
    changes = [entry for entry in entries if entry.kind == "change"]
    rest = Blow(titled(above.text) if above and is_turn else "")
    blows = _gathered(entries, rest, None, set() if is_turn else {*_changed_fields(changes)})
    _share_out(changes, entries, [rest, *blows])
    for blow in (rest, *blows):
        for entry in blow.entries:
            if entry.kind in ("apply", "wait") and not entry.minor:
                blow.tell(entry.name, spaced(entry.value))
    remarks = [entry for entry in rest.entries if entry.kind in REMARKS and not entry.minor]
    if not is_turn:
        if above is None:
            idle = (blow for blow in blows if not blow.news)
            remarks += [one for blow in idle for one in blow.entries if one.kind == "say" and not one.minor]
        elif any(
            entry.kind == "queue" for entry in entries
        ):  # the order tells more than everyone's initiative
            remarks = [entry for entry in remarks if entry.kind != "say"]
        blows = [blow for blow in blows if blow.news]
    if is_turn and not blows and any(entry.kind == "roll" and not entry.minor for entry in rest.entries):
        return [rest]
    aside = Blow(_remarks(rest.headline, remarks), news=rest.news)
    if not (aside.headline or aside.news):
        return blows
    first = (
        remarks[0] if remarks else next((one for one in rest.entries if one.kind in ("set", "apply")), None)
    )
    is_first = not blows or (
        first is not None and _position(entries, first) < _position(entries, blows[0].call)
    )
    return [aside, *blows] if is_first else [*blows, aside]


def _changed_fields(changes: list[Entry]) -> Iterator[str]:
    """As a `set` entry names them."""
    return (f"{change.name}.{one.field}" for change in changes for one in change.changes)


def _share_out(changes: list[Entry], entries: list[Entry], blows: list[Blow]) -> None:
    """Each change goes to the blow that made it, with the value that this blow left."""
    owners = {id(entry): blow for blow in blows for entry in blow.entries}
    settings = [entry for entry in entries if entry.kind == "set"]
    for change in changes:
        own = [entry for entry in settings if entry.name in _changed_fields([change])]
        last = owners[id(own[-1])] if own else blows[-1]
        for one in change.changes:
            name, made = spaced(one.field.replace(".", " ")), f"{change.name}.{one.field}"
            values = {id(owners[id(entry)]): entry for entry in own if entry.name == made}
            # A field that has only now been given a value, such as hit points rolled late, is no news by itself.
            if one.before is None and len([entry for entry in own if entry.name == made]) < 2 and own[1:]:
                continue
            for entry in values.values():
                owners[id(entry)].tell(change.name, f"{name} {for_people(entry.value)}")
            if not values:
                last.tell(change.name, f"{name} {for_people(one.after)}")
        for state in change.states:
            last.tell(change.name, state.removeprefix("now "))


def _remarks(whose_turn: str, remarks: list[Entry]) -> str:
    for refusal in (entry for entry in remarks if entry.kind == "refused"):
        return f"{whose_turn} loses the turn: {refusal.text}"
    texts = [entry.text.strip().removesuffix(".") for entry in remarks if entry.kind in ("say", "join")]
    ended: dict[str, dict[str, None]] = {}
    for entry in remarks:
        if entry.kind in ("remove", "expire") and not texts:
            ended.setdefault(spaced(entry.value), {})[titled(entry.name)] = None
    return ". ".join([*texts, *(f"{', '.join(names)}: no longer {name}" for name, names in ended.items())])


def _position(entries: list[Entry], wanted: Entry | None) -> int:
    return next((position for position, entry in enumerate(entries) if entry is wanted), 0)


def _gathered(entries: list[Entry], current: Blow, within: str | None, changed: set[str]) -> list[Blow]:
    """Inside a blow, only the same action again is another blow, as a free second swing is."""
    blows, position = [], 0
    while position < len(entries):
        entry, position = entries[position], position + 1
        inner = entries[position : position + entry.inside]
        if within in (None, entry.name) and (headline := _headline(entry, inner, changed)):
            blow = Blow(headline, entry)
            blows += [blow, *_gathered(inner, blow, entry.name, changed)]
            position += entry.inside
        else:
            current.entries.append(entry)
    return blows


def _headline(call: Entry, inner: list[Entry], changed: set[str]) -> str:
    """Empty if the call is no blow."""
    own, first, position = [], None, 0
    while position < len(inner):
        entry, position = inner[position], position + 1
        is_silent = all(one.minor for one in inner[position : position + entry.inside])
        first = first or (None if entry.minor and is_silent else entry)
        own += [] if entry.minor else [entry]
        position += entry.inside
    if first and first.kind == "say" and not first.minor:
        return first.text.strip().removesuffix(".")
    condition, is_trigger, _ = call.name.partition(" on ")
    if is_trigger and any(entry.kind == "set" and entry.name in changed for entry in inner):
        return f"{call.text}'s {spaced(condition)}"
    is_roll = call.outputs and any(entry.kind == "roll" for entry in own)
    return ", ".join(filter(None, [call.text, spaced(call.name)])) or "Done" if is_roll else ""


def _lines(blow: Blow, columns: int) -> Iterator[Line]:
    end = ". ".join(f"{who} {', '.join(texts)}" for who, texts in blow.news.items())
    figures = _figures(blow)
    for texts in (list(figures), [text for text, is_main in figures.items() if is_main]):
        start = ": ".join(filter(None, [blow.headline, ", ".join(texts)])) + ". " * bool(end)
        if width(start + end) <= columns:
            break
    return wrapped(["" if start == ". " else start, strong(end)], columns)


def _figures(blow: Blow) -> dict[str, bool]:
    """What the blow came to, and what was chosen on the way; each with whether it must be told."""
    told = [entry for entry in blow.entries if not entry.minor]
    worked = {entry.name: entry.value for entry in told if entry.kind in WORKINGS and entry.name}
    values = (blow.call and blow.call.outputs) or dict(list(worked.items())[-3:])
    for position, entry in enumerate(blow.entries):  # such as the attack that a spell makes
        inner = blow.entries[position + 1 : position + 1 + entry.inside]
        if (
            entry.outputs
            and _headline(entry, inner, set())
            and inner
            and any(one.kind == "say" for one in inner[:3])
        ):
            values = values | {name: value for name, value in entry.outputs.items() if name not in values}
    numbers = [name for name, value in values.items() if type(value) is int and value]
    verdict = next((name for name, value in values.items() if isinstance(value, bool | str)), None)
    found = {}
    for name, value in values.items():
        if value is True:
            found[spaced(name)] = not numbers
        elif value is False and name == verdict:
            found[f"not {spaced(name)}"] = True
        elif isinstance(value, str) and value:
            found[spaced(value)] = True
        elif name in numbers:
            found[f"{value} {spaced(name)}"] = name == numbers[-1]
    chosen = (entry.value for entry in told if entry.kind == "choose" and entry.text in ("chosen", "tactics"))
    return found | {
        spaced(value): True
        for value in chosen
        if isinstance(value, str) and titled(value) not in blow.headline
    }
