"""The loop of `play`: one stored move after another, stopping only where a player must roll or decide."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple

from ...campaign.campaign import Campaign
from ...display.brief import passages
from ...display.lines import Line, Styled, faint, wrapped
from ...display.status import command_text
from ...display.story import story_lines
from ...display.tracker import tracker
from ...errors import InputError, MovedOn, Refusal, RulesError
from ...inputs.arguments import PLAYERS
from ...language.printing import as_typed
from ...play.fight import Fight
from ...play.results import Entry, Question, Resolution
from ...play.saved.state import Document
from ...play.status import Status
from ...play.store import Reply
from ...spelling import by_start, find, titled
from ..asking import LINES_OF_CONTEXT, help_lines, wording
from ..output import say, speaks_unicode, warn, warn_of_rules
from ..replies import take_answer
from .other import ask_for_action
from .story import Story
from .terminal import Completions, PlainLines, Terminal

OTHER, SAME = "other", "."


class Restart(Exception):
    """The fight has been changed while a question was waiting."""


class OtherAction(Exception):
    """The player has picked `other`, and perhaps typed more after it."""

    def __init__(self, words: list[str]) -> None:
        self.words = words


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
    story: Story = field(default_factory=Story)
    repeats: bool = False  # whether the declarations of the move under way are as in the last round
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
            try:
                self.make(
                    lambda: fight.play_on(ask=[PLAYERS], prefer=self.prefer, seed=self.seed), self.answers
                )
            except OtherAction as other:
                self.question = None
                self.take_other_action(status.turn[0], other.words)
        self.answers, self.seed = [], None
        fight.keep_unfinished([])

    def take_other_action(self, who: str, words: list[str]) -> None:
        """If the player thinks better of it, or the rules refuse, the turn is still theirs."""
        fight = self.campaign.fight
        try:
            action, inputs, words = ask_for_action(
                fight, who, words, lambda asked: self.read(asked, []), self.complain
            )
            if action:
                move = partial(fight.do, action, inputs, ends_turn=True, ask=[PLAYERS], prefer=self.prefer)
                self.make(move, [], words=words)
        except RulesError as error:
            self.complain(
                f"Refused: {error.problems[0].message}" if isinstance(error, Refusal) else str(error)
            )

    def finish(self) -> None:
        if self.agrees("? Referee, close the fight and write the characters back"):
            closed = self.make(lambda: self.campaign.fight.end(ask=[PLAYERS]), [], is_told=False)
            say(*story_lines([entry for entry in closed.trace if not entry.minor]))
        else:
            say(faint("The fight stays open. To close it: rulewright fight end"))

    def make(
        self,
        move: Callable[[], Reply],
        answers: list[Given],
        *,
        words: Sequence[str] = (),
        is_told: bool = True,
    ) -> Resolution:
        """`answers` are those from before a restart, and it keeps them up to date."""
        reply, words, position, self.repeats = move(), list(words), 0, False
        while isinstance(reply, Question):
            question = wording(reply)
            if answers[position:] and answers[position].question in (None, question):
                reply = reply.answer(answers[position].text)
            else:
                del answers[position:]
                reply, text, words = self.ask(reply, words, position if answers is self.answers else None)
                answers.append(Given(text, question))
                self.undone = []
                if answers is self.answers and isinstance(reply, Question):
                    self.campaign.fight.keep_unfinished(answers)
            position += 1
        if is_told:
            self.story.tell(reply.trace, self.keyboard.columns, reply.outputs if reply.action else None)
        left_over = " ".join(words)
        warn(
            [
                *reply.warnings,
                *([f"Nothing asked for this, so it is dropped: {left_over}"] if left_over else []),
            ]
        )
        self.story.end_move()
        self.status, self.question = reply.status, None
        return reply

    def ask(
        self, question: Question[Resolution], words: list[str], position: int | None
    ) -> tuple[Reply, str, list[str]]:
        """Until there is an answer that will do. Returns what comes next, the answer, and the words left.

        `position` counts the questions of the fight's own move. It is None in an action that someone has named.
        """
        *_, (above, under_way) = passages(question.trace)
        self.story.tell(question.trace[: len(question.trace) - len(under_way)], self.keyboard.columns)
        is_in_turn = bool(above and above.kind == "turn")
        is_between_turns = position is not None and not is_in_turn
        is_declaration = is_between_turns and question.kind == "choice"
        if above and is_between_turns:  # each has only their own rolls to go by
            under_way = [entry for entry in under_way if entry.who == question.who or entry.kind == "change"]
        context = story_lines(_leading_up(under_way))[-LINES_OF_CONTEXT:]
        has_other = position == 0 and is_in_turn and above and above.text == question.who
        has_other = bool(has_other and OTHER not in (question.options or ()))
        shown = _with_other(question) if has_other else question
        while True:
            self.question = question
            if self.repeats and is_declaration and (same := self.as_last_round(question)) is not None:
                return question.answer(same), same, words
            words, text = words or self.read(shown, context), ""
            if words[:1] == [SAME] and is_between_turns:
                self.repeats, words = True, words[1:]
                continue
            try:
                text, words = (
                    (OTHER, words[1:]) if has_other and words[:1] == [OTHER] else take_answer(shown, words)
                )
                if has_other and text == OTHER:
                    raise OtherAction(words)
                return question.answer(text), text, words
            except MovedOn:
                say(faint("The fight was changed from somewhere else, so that answer is dropped."))
                self.answers, self.story.told = [], []
                raise Restart from None
            except InputError as error:
                if not (text or words):
                    raise
                self.complain(str(error))
                words = []

    def as_last_round(self, question: Question[Resolution]) -> str | None:
        """The last such declaration, or the default if there was none. None if it is no longer on offer."""
        for move in reversed(self.campaign.fight.log()):
            for entry in _declarations(move):
                if (entry.who, entry.name) == (question.who, question.name):
                    return find(as_typed(entry.value), question.options or ())
        return ""

    def complain(self, message: str) -> None:
        say(
            *(
                line
                for part in message.split("\n")
                for line in wrapped([Styled(part, "bad")], self.keyboard.columns)
            )
        )

    def read(self, question: Question[Resolution], context: list[Line]) -> list[str]:
        while (line := self.read_line(wording(question), context, question.options or [])) == "?":
            say(*help_lines(question, self.keyboard.columns))
        return line.replace(",", " ").split()

    def read_line(self, prompt: str, context: list[Line], options: list[str]) -> str:
        while True:
            status = cache(lambda: self.as_it_stands().status().as_dict())
            line = self.keyboard.read(
                prompt, context, partial(self.tracker, status), self.completions(self, options)
            )
            if not line.startswith("/"):
                return line
            self.obey(self, line)

    def tracker(
        self, status: Callable[[], dict[str, Any]], columns: int, most_lines: int | None
    ) -> list[Line]:
        asked = (self.question.who or "") if self.question else None
        return tracker(status(), columns, most_lines, asked=asked, blocks=speaks_unicode())

    def agrees(self, prompt: str) -> bool:
        while True:
            line = self.read_line(f"{prompt} (yes, no) [yes]", [], ["yes", "no"])
            if answer := by_start(line or "yes", ["yes", "no"]):
                return answer == "yes"
            say(Styled("Answer yes or no.", "bad"))

    def undo(self) -> None:
        """Back to the last decision: an answer, or a command of the referee's."""
        if not self.answers:
            log = self.campaign.fight.log()
            decided = [entry for entry in log if entry.get("answers") or entry["command"] != "play"]
            if not decided or decided[-1]["command"] == "start":
                raise RulesError("Nobody has decided anything yet, so there is nothing to undo.")
            for _ in range(next(back for back, entry in enumerate(reversed(log), 1) if entry is decided[-1])):
                entry = self.campaign.undo()
            self.story.told = []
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


def _declarations(move: Document) -> Iterator[Entry]:
    """The choices that were made outside any turn."""
    for above, entries in () if move["action"] else passages(list(map(Entry.from_dict, move["trace"]))):
        if not (above and above.kind == "turn"):
            yield from (entry for entry in entries if entry.kind == "choose")


def _leading_up(entries: list[Entry]) -> list[Entry]:
    """Without what is plain from the answers, and without others' places in the order."""
    last_queued = max((place for place, entry in enumerate(entries, 1) if entry.kind == "queue"), default=0)
    kept = (entry for entry in entries[last_queued:] if entry.kind != "choose")
    return [entry for entry in kept if not entry.minor]


def _with_other(question: Question[Resolution]) -> Question[Resolution]:
    """At a roll it is not listed, but it can still be typed."""
    if not question.options or question.kind != "choice":
        return question
    return replace(
        question,
        options=[*question.options, OTHER],
        numbers=question.numbers and [*question.numbers, 0],
        help=question.help | {OTHER: "Any other action that the rules allow. It counts as the turn."},
    )
