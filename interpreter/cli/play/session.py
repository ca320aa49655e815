"""The loop of `play`: one stored move after another, stopping only where a player must roll or decide."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...campaign.campaign import Campaign
from ...display.brief import brief, passages
from ...display.lines import Line, Styled, faint
from ...display.status import bar, command_text
from ...display.story import story_lines
from ...errors import InputError, MovedOn, RulesError
from ...inputs.arguments import PLAYERS
from ...play.fight import Fight
from ...play.results import Entry, Question, Resolution
from ...play.status import Status
from ...play.store import Reply
from ...spelling import by_start, titled
from ..asking import LINES_OF_CONTEXT, wording
from ..output import say, warn, warn_of_rules
from ..replies import take_answer
from .terminal import Completions, PlainLines, Terminal


class Restart(Exception):
    """The fight has been changed while a question was waiting."""


class Given(NamedTuple):
    """An answer in the move under way. It is given again after a restart, so long as the question is the same."""

    text: str
    question: str | None = None  # None for one from the log, which is sure to fit


@dataclass(slots=True)
class Session:
    campaign: Campaign
    keyboard: PlainLines | Terminal
    prefer: dict[str, str]
    seed: int | None
    obey: Callable[["Session", str], None]  # for a line that starts with a slash
    completions: Callable[["Session", list[str]], Completions]
    answers: list[Given] = field(default_factory=list)
    undone: list[Given | None] = field(default_factory=list)  # None stands for a command
    printed: list[Line] = field(default_factory=list)  # of the move under way
    last_action: list[Entry] = field(default_factory=list)
    status: Status | None = None
    question: Question[Resolution] | None = None  # the one that is waiting

    def as_it_stands(self) -> Fight:
        """With what the move under way has done so far, which is told but not yet stored."""
        return self.campaign.fight.snapshot(self.question)

    def run(self) -> None:
        self.answers = [Given(*answer) for answer in self.campaign.fight.unfinished_answers()]
        while True:
            try:
                self.status = self.status or self.campaign.fight.status()
                warn_of_rules(self.campaign.warnings)
                if self.status.over:
                    self.finish()
                    return
                self.go_on(self.status)
            except Restart:
                self.status = self.question = None

    def go_on(self, status: Status) -> None:
        fight = self.campaign.fight
        has_acted = status.has_acted and status.turn
        if has_acted and self.agrees(f"? Referee, {titled(status.turn[0])} has acted. End the turn"):
            self.make(lambda: fight.next(ask=[PLAYERS], prefer=self.prefer), self.answers)
        else:
            self.make(lambda: fight.play_on(ask=[PLAYERS], prefer=self.prefer, seed=self.seed), self.answers)
        self.answers, self.seed = [], None
        fight.keep_unfinished([])

    def finish(self) -> None:
        if self.agrees("? Referee, close the fight and write the characters back"):
            closed = self.make(lambda: self.campaign.fight.end(ask=[PLAYERS]), [], is_told=False)
            say(*story_lines([entry for entry in closed.trace if not entry.minor]))
        else:
            say(faint("The fight stays open. To close it: rulewright fight end"))

    def make(self, move: Callable[[], Reply], answers: list[Given], *, is_told: bool = True) -> Resolution:
        """`answers` are those from before a restart, and it keeps them up to date."""
        reply, words, position, asked = move(), list[str](), 0, None
        while isinstance(reply, Question):
            if words and reply.who != asked:
                words = _left_over(words)
            asked, question = reply.who, wording(reply)
            if answers[position:] and answers[position].question in (None, question):
                reply = reply.answer(answers[position].text)
            else:
                del answers[position:]
                reply, text, words = self.ask(reply, words)
                answers.append(Given(text, question))
                self.undone = []
                if answers is self.answers and isinstance(reply, Question):
                    self.campaign.fight.keep_unfinished(answers)
            position += 1
        _left_over(words)
        if is_told:
            self.tell(reply.trace, reply.outputs if reply.action else None)
        warn(reply.warnings)
        self.printed, self.status, self.question = [], reply.status, None
        return reply

    def ask(self, question: Question[Resolution], words: list[str]) -> tuple[Reply, str, list[str]]:
        """Until there is an answer that will do. Returns what comes next, the answer, and the words left."""
        *_, (above, under_way) = passages(question.trace)
        self.tell(question.trace[: len(question.trace) - len(under_way)])
        if above and above.kind != "turn":  # between turns, each has only their own rolls to go by
            under_way = [entry for entry in under_way if entry.who == question.who or entry.kind == "change"]
        context = story_lines(_leading_up(under_way))[-LINES_OF_CONTEXT:]
        while True:
            self.question = question
            prompt = wording(question, self.keyboard.columns if self.keyboard.has_bar else None)
            words = words or self.read(prompt, context, question.options or []).replace(",", " ").split()
            text = ""
            try:
                text, words = take_answer(question, words)
                return question.answer(text), text, words
            except MovedOn:
                say(faint("The fight was changed from somewhere else, so that answer is dropped."))
                self.answers, self.printed = [], []
                raise Restart from None
            except InputError as error:
                if not (text or words):
                    raise
                say(Styled(str(error), "bad"))
                words = []

    def read(self, prompt: str, context: list[Line], options: list[str]) -> str:
        while True:
            foot = (
                bar(self.as_it_stands().status().as_dict(), self.keyboard.columns)
                if self.keyboard.has_bar
                else []
            )
            line = self.keyboard.read(prompt, context, foot, self.completions(self, options))
            if not line.startswith("/"):
                return line
            self.obey(self, line)

    def agrees(self, prompt: str) -> bool:
        while True:
            line = self.read(f"{prompt} (yes, no) [yes]", [], ["yes", "no"])
            if answer := by_start(line or "yes", ["yes", "no"]):
                return answer == "yes"
            say(Styled("Answer yes or no.", "bad"))

    def tell(self, trace: list[Entry], outputs: dict[str, Any] | None = None) -> None:
        """A move is run again after each answer, so what has been printed of it is left out."""
        lines = brief(trace, self.keyboard.columns, outputs)
        is_longer = lines[: len(self.printed)] == self.printed
        say(*(lines[len(self.printed) :] if is_longer else [one for one in lines if one not in self.printed]))
        self.printed = lines if lines[len(self.printed) :] or not is_longer else self.printed
        for above, entries in passages(trace):
            if (above is None or above.kind == "turn") and any(entry.kind == "roll" for entry in entries):
                self.last_action = entries

    def undo(self) -> None:
        """Back to the last decision: an answer, or a command of the referee's."""
        if not self.answers:
            log = self.campaign.fight.log()
            decided = [entry for entry in log if entry.get("answers") or entry["command"] != "play"]
            if not decided or decided[-1]["command"] == "start":
                raise RulesError("Nobody has decided anything yet, so there is nothing to undo.")
            for _ in range(next(back for back, entry in enumerate(reversed(log), 1) if entry is decided[-1])):
                entry = self.campaign.undo()
            self.printed = []
            if entry["command"] != "play":
                self.undone.append(None)
                say(faint(f"Took back: {command_text(entry)}"))
                self.restart(keeps_answers=False)
            self.answers[:] = map(Given, entry["answers"])
        self.undone.append(self.answers.pop())
        say(faint("Took back the last answer, and all that came of it."))
        self.restart()

    def redo(self) -> None:
        if not self.undone:
            raise RulesError("There is nothing to redo. Only what was just undone can be.")
        if given := self.undone.pop():
            self.answers.append(given)
        else:
            say(faint(f"Brought back: {command_text(self.campaign.redo())}"))
        self.restart()

    def restart(self, *, keeps_answers: bool = True) -> None:
        if not keeps_answers:
            self.answers.clear()
        self.campaign.fight.keep_unfinished(self.answers)
        raise Restart


def _leading_up(entries: list[Entry]) -> list[Entry]:
    """Without what is plain from the answers, and without others' places in the order."""
    last_queued = max((place for place, entry in enumerate(entries, 1) if entry.kind == "queue"), default=0)
    kept = (entry for entry in entries[last_queued:] if entry.kind != "choose")
    return [entry for entry in kept if not entry.minor]


def _left_over(words: list[str]) -> list[str]:
    warn([f"Nothing asked for this, so it is dropped: {' '.join(words)}"] if words else [])
    return []
