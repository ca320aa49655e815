"""Whole fights: who is in them, and the lab's questions."""

import asyncio
from functools import partial
from typing import Any

from nicegui import ui

from ..display.brief import brief
from ..display.fights import STOPPED
from ..display.figures import Figure
from ..display.lines import plain_text
from ..errors import RulesError
from ..lab.best_play import Best
from ..lab.progress import Run
from ..language.chances import TooManyStates
from ..ruleset import Ruleset
from ..spelling import counted, titled, winning
from ..text import printable
from ..workbench.encounters import Plain, with_tactics
from ..workbench.fight_questions import SEED, asked_about, questions_form, run_for
from ..workbench.forms import Values
from ..workbench.mistakes import wrong
from .answers import fight_answer
from .figures import Figures
from .forms import FormView
from .pane import Host, Pane, Problems, button, row
from .sides import Sides
from .summary import SummaryPane


class FightsPane(Pane):
    def __init__(self, host: Host, summary: SummaryPane) -> None:
        super().__init__(host)
        self.summary, summary.detail = summary, self.show_summary
        self.latest: tuple[list[Figure], str] = [], ""
        self.run: Run[Any] | None = None
        self.unanswered: Values | None = None
        self.answered_for: object = None
        self.form: FormView | None = None
        self.tactics: Plain = {}  # the best that were found
        with self.box:
            self.none = ui.label(
                "These rules have no 'fight' section, so they can't play a whole fight."
            ).classes("about")
            with ui.element("div").classes("stack") as self.all:
                self.sides = Sides(host)
                # Above the figures, which move whatever is below them as they are drawn.
                self.holder = ui.element("div").classes("lab")
                with row():
                    button("Ask", lambda: self.ask(), is_main=True)
                    self.stop_button = button("Stop", self.stop_early, "stop")
                with ui.element("div").classes("stack").props("aria-label='The answer'"):
                    self.problems = Problems()
                    self.sentence = ui.label().classes("verdict answer")
                    with row():
                        self.adopt_button = button("Play this way", self.adopt, "check").classes("outlined")
                    self.answer = Figures()
                    self.notes = ui.label().classes("about")
                    self.story = ui.label().classes("told")
                ui.label("The fight as it stands").classes("title ruled")
                with row():
                    self.verdict = ui.label().classes("verdict")
                    button("Play on, to within one point", partial(summary.refresh, None))
                self.figures = Figures()
                self.combatants = Figures()
        self.stop_button.set_visibility(False)
        self.adopt_button.set_visibility(False)

    def refresh(self) -> None:
        rules = self.bench.rules
        can_fight = bool(rules and rules.program.fight)
        self.none.set_visibility(not can_fight)
        self.all.set_visibility(can_fight)
        if rules and can_fight:
            self.sides.refresh()
            self.offer_questions(rules)
        self.show_summary(*self.latest)
        if self.answered_for != (rules, self.shared.version):
            for part in (self.answer, self.sentence):
                part.classes(add="stale")

    def offer_questions(self, rules: Ruleset) -> None:
        form = questions_form(rules, self.shared.encounter, self.bench.folder, self.take_question)
        if self.form and self.form.form.blanks == form.blanks:
            return
        chosen = self.form.values if self.form else {}
        kept = {
            one.name: chosen[one.name]
            for one in form.blanks
            if chosen and (one.kind != "menu" or chosen[one.name] in one.options)
        }
        with self.holder.clear():
            self.form = FormView(self.host, form)
        self.form.put(kept)

    def show_summary(self, figures: list[Figure], verdict: str) -> None:
        self.latest = figures, verdict
        if self.box.visible:
            self.figures.draw(figures[:2], has_base=True)
            self.combatants.draw(figures[2:], has_base=True)
            self.verdict.text = verdict

    def ask(self, question: str = "") -> None:
        assert self.form
        try:
            self.form.form.submit(self.form.values | ({"question": question} if question else {}))
        except RulesError as error:
            self.form.show_mistake(error)

    def take_question(self, values: Values) -> None:
        self.unanswered = values
        self.work_on(self.find_out(values))

    def resume(self) -> None:
        """An edit stops a question, which is then asked again of the new rules."""
        if self.unanswered and not self.is_working:
            self.work_on(self.find_out(self.unanswered))

    def stop_early(self) -> None:
        if self.run:
            self.run.cancel()

    def adopt(self) -> None:
        self.shared.set_fight(with_tactics(self.shared.encounter, self.tactics))
        self.adopt_button.set_visibility(False)
        self.host.refresh()

    async def find_out(self, values: Values) -> None:
        rules = self.bench.rules
        assert rules and self.form
        self.form.show_mistake(None)
        self.problems.tell(self.host, "", [])
        self.story.text, self.notes.text, self.sentence.text = "", "", "Working…"
        self.adopt_button.set_visibility(False)
        self.answer.draw([])
        self.answered_for = rules, self.shared.version
        for part in (self.answer, self.sentence):
            part.classes(remove="stale")
        try:
            await (
                self.tell_story(rules, values["fight"])
                if values["question"] == "story"
                else self.weigh(rules, values)
            )
        except RulesError as error:
            self.sentence.text, is_too_big = "", isinstance(error, TooManyStates)
            if self.form.form.blank_of(error):
                self.form.show_mistake(error)
            else:
                heading = "Too big for an exact answer" if is_too_big else "This can't be asked"
                cures = {"Sample it instead": lambda: self.ask("wins")} if is_too_big else {}
                self.problems.tell(self.host, heading, error.problems, cures)
        self.stop_button.set_visibility(False)
        self.unanswered = None

    async def weigh(self, rules: Ruleset, values: Values) -> None:
        assert self.form
        words, found = asked_about(self.form.form, values), None
        self.run = run = await asyncio.to_thread(
            run_for, rules, self.shared.fight, self.shared.encounter, values
        )
        self.stop_button.set_visibility(True)
        async for found in self.answers(run):
            sentence, figures, notes = fight_answer(found, values["question"], words)
            is_under_way = not (run.is_finished or run.is_cancelled())
            self.answer.draw(figures)
            self.sentence.text = (
                "Working…"
                if is_under_way and isinstance(found, Best)
                else printable("So far: " * is_under_way + sentence)
            )
            self.notes.text = printable(" ".join(notes).replace(STOPPED, "" if is_under_way else STOPPED))
        if found is None:
            self.sentence.text = "Stopped."
        elif isinstance(found, Best) and found.tactics:
            self.tactics = found.tactics
            self.adopt_button.set_visibility(True)

    async def tell_story(self, rules: Ruleset, number: str) -> None:
        if not number.isdecimal():
            raise wrong("fight", "Say which fight, by a number from 1 up.")
        result = await asyncio.to_thread(rules.replay, self.shared.fight, int(number), seed=SEED)
        winner, rounds = result.outputs["winner"], counted(result.outputs["rounds"], "round")
        self.sentence.text = printable(
            f"{titled(winning(winner))} this one, in {rounds}."
            if winner
            else f"Nobody wins this one, after {rounds}."
        )
        self.story.text = "\n".join(map(plain_text, brief(result.trace)))
