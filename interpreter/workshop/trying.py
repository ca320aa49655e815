"""Trying an action: its form, the questions on the way, and its explanation."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import ui

from ..authoring.samples import OddsQuestion
from ..display.story import WORKED
from ..errors import InputError, Refusal, RulesError
from ..language.printing import for_people
from ..play.results import Entry, Question, Resolution
from ..play.store import Reply
from ..ruleset import Ruleset
from ..spelling import spaced, titled
from ..text import printable
from ..workbench.additions import keep_example
from ..workbench.forms import Subject
from ..workbench.odds_questions import askable, question_form
from ..workbench.outline import column_called
from ..workbench.phrases import BLANK
from .action_form import ActionForm
from .forms import open_form
from .pane import Host, Pane, Problems, View, asked, button, row, text_field


class TryPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.reply: Reply | None = None
        self.inputs: dict[str, str] = {}
        self.plus: tuple[str, ...] = ()
        self.tried_on: Ruleset | None = None
        with self.box:
            self.none = ui.label("These rules have no actions yet. Roll on a table from its grid.").classes(
                "about"
            )
        with self.box, ui.element("div").classes("stack") as self.all:
            self.form = ActionForm()
            with row():
                button("Roll", self.roll, "casino", is_main=True)
                self.faces = text_field("Dice, if you threw them").props('placeholder="such as 14 3"')
                self.faces.on("keydown.enter", self.roll)
                self.asks_dice = ui.checkbox("Ask me for each roll").props("dense")
                button("Pin its odds", self.pin, "push_pin")
            self.problems = Problems()
            self.outdated = ui.label("The rules have changed since this roll. Roll again.").classes("about")
            self.story = View()
            self.question = ui.element("div").classes("question")
            with row() as self.after:
                self.keep_button = button("Keep as an example", self.keep, "bookmark_add")
                self.is_verbose = ui.checkbox("Show the book-keeping", on_change=self.show).props("dense")
        self.after.set_visibility(False)

    def refresh(self) -> None:
        has_actions = bool(self.bench.rules and self.bench.rules.program.actions)
        self.none.set_visibility(not has_actions)
        self.all.set_visibility(has_actions)
        if self.bench.rules:
            self.form.offer(self.bench.rules, next(iter(self.shared.pins or ()), None))
        self.mark_if_stale()

    def mark_if_stale(self) -> None:
        is_stale = bool(self.reply) and self.tried_on is not self.bench.rules
        for part in (self.story, self.question):
            part.classes(**{"add" if is_stale else "remove": "stale"})
        self.outdated.set_visibility(is_stale)
        self.keep_button.set_enabled(not is_stale)

    async def roll(self) -> None:
        rules, action, self.inputs, self.reply = (
            self.bench.rules,
            self.form.action.value,
            self.form.inputs(),
            None,
        )
        if rules and action:
            self.tried_on, self.plus = rules, self.form.plus()
            await self.go_on(
                lambda: rules.resolve(action, self.inputs, rolls=self.faces.value, plus=self.plus, ask=True)
            )

    async def go_on(self, move: Callable[[], Reply]) -> None:
        def until_a_question() -> Reply:
            reply = move()
            while isinstance(reply, Question) and reply.kind == "roll" and not self.asks_dice.value:
                reply = reply.answer("")
            return reply

        try:
            self.reply = await asyncio.to_thread(until_a_question)
            self.problems.tell(self.host, "Note", [], is_warning=True)
        except RulesError as error:
            self.reply = self.reply if isinstance(error, InputError) else None
            self.problems.tell(
                self.host, "Refused" if isinstance(error, Refusal) else "This can't be done", error.problems
            )
        self.show()

    def show(self) -> None:
        reply = self.reply
        entries = [one for one in reply.trace if self.is_verbose.value or not one.minor] if reply else []
        result = reply if isinstance(reply, Resolution) else None
        self.story.show(
            "story",
            entries=entries,
            result=result,
            worked=WORKED,
            for_people=for_people,
            go_to=self.host.go_to,
            follow=self.follow,
        )
        self.after.set_visibility(bool(result))
        self.mark_if_stale()
        self.question.clear()
        if isinstance(reply, Question):
            with self.question:
                self.ask(reply)

    def follow(self, entry: Entry) -> None:
        if entry.table and (grid := self.bench.grid(f"tables.{entry.table}")):
            found = entry.row or ""
            self.host.open(
                Subject("tables", entry.table, found.partition(" / ")[0]), column_called(grid, found)
            )
        elif entry.place:
            self.host.go_to(entry.place)

    def ask(self, question: Question[Resolution]) -> None:
        whose = f"{titled(question.who)}, " if question.who else ""
        ui.label(
            printable(f"{whose}{question.text}{f' ({question.dice})' if question.dice else ''}?")
        ).classes("title")
        with row():
            for option in question.options or ():
                answer = partial(self.go_on, partial(question.answer, option))
                button(printable(spaced(option)), answer, is_main=option == question.default)
            if question.dice:
                faces = text_field("Faces, or =total").props("autofocus")
                faces.on("keydown.enter", lambda: self.go_on(partial(question.answer, faces.value)))
            if question.kind == "roll":
                button("Roll for me", partial(self.go_on, partial(question.answer, "")))

    async def pin(self) -> None:
        def take(pin: OddsQuestion) -> None:
            self.shared.repin([*(self.shared.pins or ()), pin])

        if action := self.form.action.value:
            program = self.bench.program
            first = [next(iter(askable(program, action).words))] * bool(
                program.actions[action].inputs.by_name
            )
            pin = OddsQuestion(
                action, self.form.inputs(), [one for one in first if one != BLANK], self.form.plus()
            )
            await open_form(self.host, partial(question_form, program, pin, take))

    async def keep(self) -> None:
        result = self.reply
        name = await asked(
            "An example guards this result: you are told if a change breaks it.", "What does it show?"
        )
        if name is None or not isinstance(result, Resolution) or self.tried_on is not self.bench.rules:
            return
        if await self.host.change(partial(keep_example, self.bench, result, self.inputs, name, self.plus)):
            self.host.tell(f"It is kept in {self.bench.path.name}.")
