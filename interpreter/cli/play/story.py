"""What `play` has told so far."""

from collections.abc import Sequence
from typing import Any

from ...display.brief import brief, reports_in
from ...display.lines import Line, plain_text, wrapped
from ...explain.entries import Entry
from ...play.results import Resolution
from ...play.saved.state import Document
from ..output import say

UNWRAPPED = 10**9


class Story:
    def __init__(self) -> None:
        self.told: list[str] = []  # of the move under way, which is run again after each answer
        self.earlier: list[list[Entry]] = []  # the working of each action that rolled, for /why
        self.latest: list[list[Entry]] = []  # the same, of the move under way

    @property
    def workings(self) -> list[list[Entry]]:
        return self.earlier + self.latest

    def tell(self, trace: list[Entry], columns: int, outputs: dict[str, Any] | None = None) -> None:
        """Only the reports that have not been told yet."""
        unmatched, fresh = list(self.told), list[Line]()
        for report in brief(trace, UNWRAPPED, outputs):
            if (text := plain_text(report)) in unmatched:
                unmatched.remove(text)
            else:
                self.told.append(text)
                fresh += wrapped(report, columns) if isinstance(report, list) else [report]
        say(*fresh)
        reports = (one for _, reports in reports_in(trace, outputs) for one in reports if one.headline)
        self.latest = [one.entries for one in reports if any(entry.kind == "roll" for entry in one.entries)]

    def end_move(self) -> None:
        self.earlier, self.told, self.latest = self.workings, [], []

    def retell(self, log: Sequence[Document], columns: int) -> None:
        """From the start of the last round in which anything happened."""
        begun: list[Document] = []
        for entry in reversed(log):
            begun.insert(0, entry)
            if any(one["kind"] == "round" for one in entry["trace"]) and any(map(_has_turn, begun[1:])):
                break
        for at, result in enumerate(map(Resolution.from_dict, begun)):
            first = max(
                (place for place, one in enumerate(result.trace) if one.kind == "round" and not at), default=0
            )
            self.tell(result.trace[first:], columns, result.outputs if result.action else None)
            self.end_move()


def _has_turn(entry: Document) -> bool:
    return bool(entry["action"]) or any(one["kind"] == "turn" for one in entry["trace"][:-1])
