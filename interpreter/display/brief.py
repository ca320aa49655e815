"""A fight as short reports, one for each action: what the game says of it, and then what it changed.

Nothing that happens to anyone is left out. A report that is too long for a line wraps.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..explain.entries import Entry
from ..language.printing import for_people
from ..language.program import LOSING_TURNS
from ..spelling import listing, spaced, titled
from .lines import Line, strong, wrapped
from .story import HEADINGS, heading

COLUMNS = 80
WORKINGS = ("roll", "draw", "let")
# One *is* stunned, on fire or knocked down, but *has* a hurt arm.
IS_STATE = re.compile(r"^\S+$|^(about|at|in|off|on|out) |(ed|ing| back| down| out| up)$")


@dataclass(slots=True)
class News:
    """What one report's action did to one combatant."""

    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # each before and after
    health: str = ""
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)

    @property
    def health_change(self) -> int:
        before, after = self.fields.get(self.health, (None, None))
        return after - before if type(before) is type(after) is int else 0


@dataclass(slots=True)
class ActionReport:
    headline: str = ""
    call: Entry | None = None
    entries: list[Entry] = field(default_factory=list)
    news: dict[str, News] = field(default_factory=dict)

    def about(self, who: str) -> News:
        return self.news.setdefault(who, News())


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
    """`outputs` are those of the action, if the trace begins with one."""
    lines: list[Line] = []
    for above, reports in reports_in(trace, outputs):
        if above and above.kind in ("round", "end"):
            lines.append(heading(above))
        for report in reports:
            told = _story(report)
            changed = _consequences(report, told)
            if told or changed:
                lines += wrapped([told + " " * bool(told and changed), strong(changed)], columns)
    return lines


def reports_in(
    trace: Sequence[Entry], outputs: dict[str, object] | None = None
) -> Iterator[tuple[Entry | None, list[ActionReport]]]:
    for above, entries in passages(trace):
        if outputs is not None and not above:
            entries = [Entry("call", minor=True, outputs=outputs, inside=len(entries)), *entries]
        reports = _split(entries, titled(above.text) if above and above.kind == "turn" else "")
        _share_out_changes(entries, reports)
        yield above, reports


def _split(entries: list[Entry], whose_turn: str) -> list[ActionReport]:
    """Inside an action, only the same action again gets a report of its own, as a free second attack does."""
    for refusal in (entry for entry in entries if entry.kind == "refused"):
        return [ActionReport(f"{whose_turn} loses the turn: {refusal.text}")]
    reports, outer, end = [ActionReport()], "", 0
    for at, entry in enumerate(entries):
        if at == end and at:
            reports.append(ActionReport())
        may_begin = entry.kind == "call" and (at >= end or entry.name == outer)
        if may_begin and (headline := _headline(entry, entries[at + 1 : at + 1 + entry.inside], whose_turn)):
            reports.append(ActionReport(headline, entry))
            outer, end = entry.name, max(end, at + 1 + entry.inside)
        reports[-1].entries.append(entry)
    if whose_turn and not reports[1:] and not any(_is_said(entry) for entry in entries):
        reports[0].headline = f"{whose_turn} acts" if _has_roll(entries) else ""
    return reports


def _is_said(entry: Entry) -> bool:
    """What is said while the order is set tells less than the tracker does."""
    return (
        entry.kind in ("say", "join", "reaction")
        and not entry.minor
        and (entry.kind, entry.name) != ("say", "order")
    )


def _has_roll(entries: list[Entry]) -> bool:
    return any(entry.kind == "roll" and not entry.minor for entry in entries)


def _headline(call: Entry, inner: list[Entry], whose_turn: str) -> str:
    """Empty if the call needs no report of its own."""
    own, first, at = [], None, 0
    while at < len(inner):
        entry, at = inner[at], at + 1
        is_silent = all(one.minor for one in inner[at : at + entry.inside])
        first = first or (None if entry.minor and is_silent else entry)
        own.append(entry)
        at += entry.inside
    if first and first.kind == "say" and _is_said(first):
        return first.text
    condition, is_trigger, _ = call.name.partition(" on ")
    if is_trigger and any(entry.kind == "set" and not entry.name.startswith("scene.") for entry in inner):
        return next((entry.text for entry in inner if _is_said(entry)), f"{call.text} is {spaced(condition)}")
    if call.outputs and _has_roll(own) and (whose_turn or not call.name):
        return f"{call.text or whose_turn or 'The referee'} rolls for {spaced(call.name) or 'it'}"
    return ""


def _share_out_changes(entries: list[Entry], reports: list[ActionReport]) -> None:
    """The trace tells all changes at the end of a turn. Each goes to the report whose step made it."""
    changes = [entry for entry in entries if entry.kind == "change"]
    values = {f"{change.name}.{one.field}": one.before for change in changes for one in change.changes}
    for report in reports:
        for entry in report.entries:
            if entry.kind == "set" and entry.name in values:
                who, name = next(
                    (change.name, entry.name[len(change.name) + 1 :])
                    for change in changes
                    if entry.name.startswith(f"{change.name}.")
                )
                fields, before = report.about(who).fields, values[entry.name]
                first = fields[name][0] if name in fields else before
                # Hit points that are rolled only when they are first needed start from that roll.
                fields[name], values[entry.name] = (
                    (before if first is None else first, entry.value),
                    entry.value,
                )
            elif entry.kind in ("apply", "wait", "remove", "expire") and not entry.minor:
                news = report.about(entry.name)
                (news.gained if entry.kind in ("apply", "wait") else news.lost).append(entry.value)
    for change in changes:
        touched = [report for report in reports if change.name in report.news] or reports[-1:]
        last = next((one for one in reversed(touched) if one.about(change.name).fields), touched[-1]).about(
            change.name
        )
        for one in change.changes:
            if values[f"{change.name}.{one.field}"] != one.after:
                last.fields[one.field] = last.fields.get(one.field, (one.before,))[0], one.after
        for report in touched:
            report.about(change.name).health = change.health
        last.gained += [state.removeprefix("now ") for state in change.states if state.startswith("now ")]
        last.lost += [
            state.removeprefix("no longer ") for state in change.states if not state.startswith("now ")
        ]


def _story(report: ActionReport) -> str:
    headline = report.headline
    said = [_in_words(entry) for entry in report.entries if _is_said(entry)]
    if report.call and " on " in report.call.name and not (said or report.news):  # a trigger's book-keeping
        return ""
    if (
        report.call and " on " in report.call.name and not said
    ):  # what it changes says it all, unless that is a wound
        news = report.news.values()
        headline *= any(one.health_change or not one.health for one in news)
    said += [entry.text for entry in report.entries if entry.value == LOSING_TURNS and not entry.minor]
    if headline in said:
        said.remove(headline)
    if headline and (figures := _figures(report, " ".join([headline, *said]), has_outcome=bool(said))):
        headline = f"{headline.strip().removesuffix('.')} ({', '.join(figures)})"
    texts = (" ".join(text.split()) for text in (headline, *said) if text.strip())
    return " ".join(text if text.endswith((".", "!", "?", '."', ".”")) else f"{text}." for text in texts)


def _in_words(entry: Entry) -> str:
    if entry.kind != "reaction":
        return entry.text
    changes = (
        f"{spaced(one.field)} from {for_people(one.before)} to {for_people(one.after)}"
        for one in entry.changes
    )
    return f"{entry.text.partition(': ')[0]} changes {listing(changes)}"


def _figures(report: ActionReport, said: str, *, has_outcome: bool) -> list[str]:
    """The numbers that the game's own sentences leave out, such as the attack roll."""
    shown = [entry for entry in report.entries if not entry.minor]
    worked = {entry.name: entry.value for entry in shown if entry.kind in WORKINGS and entry.name}
    values = dict(report.call.outputs if report.call else {}) or dict(list(worked.items())[-3:])
    values = {name: worked[name] for name in ("total",) if name in worked} | values
    mentioned, found = set(re.findall(r"-?\w+", said.lower())), []
    mentioned |= {str(abs(news.health_change)) for news in report.news.values()}
    verdict = next((name for name, value in values.items() if isinstance(value, bool | str)), None)
    for name, value in values.items():
        if type(value) is int and value and (str(value) not in mentioned or name == "total"):
            found.append(f"{spaced(name)} {value}")
        elif not has_outcome and (value is True or (value is False and name == verdict)):
            found.append(f"{spaced(name)}: {for_people(value)}")
        elif not has_outcome and isinstance(value, str) and value:
            found.append(spaced(value))
    if has_outcome and not found:
        found += [f"rolls {entry.value}" for entry in shown if entry.kind == "roll" and entry.value][:1]
    chosen = (
        entry.value for entry in shown if entry.kind == "choose" and entry.text in ("chosen", "tactics")
    )
    found += [
        spaced(one) for one in chosen if isinstance(one, str) and not has_outcome and titled(one) not in said
    ]
    return list(dict.fromkeys(found))


def _consequences(report: ActionReport, told: str) -> str:
    """Those to whom the same happens share a sentence."""
    subjects: dict[str, list[str]] = {}
    for who, news in report.news.items():
        subject = "The scene" if who == "scene" else titled(who)
        if parts := _predicates(subject, news, told):
            subjects.setdefault(f"{', '.join(parts[:-1])}{', and ' * bool(parts[1:])}{parts[-1]}", []).append(
                subject
            )
    return " ".join(
        f"{'Each of ' * bool(names[1:])}{listing(names)} {predicate}."
        for predicate, names in subjects.items()
    )


def _predicates(subject: str, news: News, told: str) -> list[str]:
    """What the game has `told` already is not said twice."""
    fields = {name: pair for name, pair in news.fields.items() if pair[0] != pair[1]}
    parts = []
    if change := news.health_change:
        left, unit = fields.pop(news.health)[1], spaced(news.health)
        amount = f"{abs(change)} {unit.removesuffix('s' * (abs(change) == 1))}"
        if change < 0 and re.search(rf"\b{-change} (\S+ )?damage", told):
            parts.append(f"has {left} {unit} left")
        else:
            parts.append(f"loses {amount} ({left} left)" if change < 0 else f"regains {amount} (now {left})")
    gained = [name for name in news.gained if name != LOSING_TURNS and name not in fields]
    lost, has = [name for name in news.lost if name not in news.gained], []
    for name, (old, new) in fields.items():
        if isinstance(new, bool):
            (gained if new else lost).append(name)
        elif old is not None or not news.health:  # a field that has only now been given a value is no news
            has.append(f"{spaced(name.replace('.', ' '))} {for_people(new)}")
    gained = [name for name in map(spaced, dict.fromkeys(gained)) if f"{subject} is {name}" not in told]
    lost = list(map(spaced, dict.fromkeys(lost)))
    for verb, names, word in (
        ("now has", has + [name for name in gained if not IS_STATE.search(name)], "and"),
        ("is now", list(filter(IS_STATE.search, gained)), "and"),
        ("no longer has", [name for name in lost if not IS_STATE.search(name)], "or"),
        ("is no longer", list(filter(IS_STATE.search, lost)), "or"),
    ):
        parts += [f"{verb} {listing(names, word)}"] if names else []
    return parts
