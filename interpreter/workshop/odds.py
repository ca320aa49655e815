"""The pinned questions' odds, always in sight: the base beside the house rule."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from threading import Timer
from typing import Any

from nicegui import ui

from ..authoring.samples import OddsQuestion, usual_questions
from ..display.chances import odds_notes
from ..errors import Cancelled, RulesError
from ..lab.progress import Run
from ..odds.inquiry import ROUGH_CUT, Odds, TooManyStates
from ..ruleset import Ruleset
from ..spelling import spaced, titled
from ..text import printable
from ..workbench.odds_questions import askable, question_form
from .answers import odds_answer
from .figures import Figures
from .forms import open_form
from .pane import Host, Pane, Problems, button, row

SAMPLES = 20_000
PATIENCE = 1.0  # seconds that a question may take, if it is to be pinned for the user
TRIES = 4
SLOW = 0.7  # seconds, after which a card says that it is working, and the fights wait no longer


class _Card:
    def __init__(self, pane: "OddsPane", question: OddsQuestion) -> None:
        self.question = question
        self.samples: int | None = None
        self.known: dict[Ruleset, Odds] = {}
        self.run: Run[Any] | None = None
        self.is_stopped = False
        with ui.element("article").classes("card") as self.box:
            with row().classes("heading"):
                self.title = ui.label(printable(titled(question.action))).classes("title")
                button("", partial(pane.reword, question), "edit").props(
                    "aria-label='Ask for something else'"
                ).tooltip("Ask for something else")
                button("", partial(pane.unpin, question), "close").props("aria-label=Unpin").tooltip("Unpin")
            inputs = ", ".join(f"{spaced(name)} {spaced(value)}" for name, value in question.inputs.items())
            named = "".join(f", with {spaced(one)}" for one in question.plus)
            ui.label(printable(f"{titled(question.action)}: {inputs}{named}")).classes("about")
            self.sentence = ui.label().classes("verdict")
            with row() as self.working:
                ui.label("Working…").classes("about")
                button("Stop", self.stop, "stop")
            self.working.set_visibility(False)
            self.problems = Problems()
            self.figures = Figures()
            self.notes = ui.label().classes("about")

    def stop(self) -> None:
        self.is_stopped = True
        if self.run:
            self.run.cancel()


class OddsPane(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cards: list[_Card] = []
        self.box.classes("odds").props("aria-label=Odds aria-live=polite")
        self.is_settled = asyncio.Event()

    def refresh(self) -> None:
        self.is_settled.clear()
        self.work_on(self.work_out())

    async def work_out(self) -> None:
        rules, base = self.bench.rules, self.bench.base
        if rules and self.shared.pins is None:
            self.shared.pins = await asyncio.to_thread(_first_pin, rules)
        self.lay_out(self.shared.pins or [])
        timer = asyncio.get_running_loop().call_later(SLOW, self.show_work)
        try:
            if rules and base:
                await asyncio.gather(*(self.answer(card, rules, base) for card in self.cards))
        finally:
            timer.cancel()
        self.is_settled.set()

    def show_work(self) -> None:
        for card in self.cards:
            card.working.set_visibility("stale" in card.box.classes)
        self.is_settled.set()

    def lay_out(self, pins: list[OddsQuestion]) -> None:
        if [card.question for card in self.cards] == pins and pins:
            return
        stopped = [card.question for card in self.cards if card.is_stopped]
        self.box.clear()
        self.cards = [_Card(self, question) for question in pins]
        for card in self.cards:
            card.is_stopped = card.question in stopped
        if not pins:
            ui.label("Pin an action under Try. Its odds stay here, and follow your edits.").classes(
                "about card"
            )

    async def answer(self, card: _Card, rules: Ruleset, base: Ruleset) -> None:
        card.box.classes(add="stale")
        try:
            ours = await self.odds(card, rules)
        except RulesError as error:
            is_too_big, cures = isinstance(error, TooManyStates), dict[str, Callable[[], None]]()
            if is_too_big or card.is_stopped:
                cures[f"Sample {SAMPLES:,} tries"] = partial(self.ask_again, card, SAMPLES)
            if card.is_stopped:
                cures["Try again"] = partial(self.ask_again, card, card.samples)
            problems = [one._replace(place=None) for one in error.problems] if is_too_big else error.problems
            card.problems.tell(
                self.host, "Too big for an exact answer" if is_too_big else "No odds", problems, cures
            )
            card.figures.draw([])
            card.sentence.text = ""
        else:
            runs = {"yours": ours}
            with suppress(RulesError):  # the base may lack what is asked of
                if base is not rules:
                    runs = {self.shared.base_name: await self.odds(card, base)} | runs
            card.problems.tell(self.host, "", [])
            answer = odds_answer(runs, askable(rules.program, card.question.action))
            card.figures.draw(answer.figures, has_base=True)
            card.sentence.text = printable(answer.sentence)
            if card.question.of:
                card.title.text = printable(
                    next((figure.title for figure in answer.figures), titled(card.question.action))
                )
            card.notes.text = printable(_notes(ours))
        card.known = {one: odds for one, odds in card.known.items() if one in (rules, base)}
        card.box.classes(remove="stale")
        card.working.set_visibility(False)

    async def odds(self, card: _Card, rules: Ruleset) -> Odds:
        if rules not in card.known and not card.is_stopped:
            action, inputs, of, plus = card.question
            run = card.run = rules.compare_odds(
                action, inputs, of=of, plus=plus, samples=card.samples, seed=1, is_rough=True
            )
            async for found in self.answers(run):
                (card.known[rules],) = found.labelled().values()
        if rules not in card.known:
            raise Cancelled("Stopped.")
        return card.known[rules]

    def ask_again(self, card: _Card, samples: int | None) -> None:
        card.samples, card.known, card.is_stopped = samples, {}, False
        self.refresh()

    def unpin(self, question: OddsQuestion) -> None:
        self.repin([pin for pin in self.shared.pins or () if pin != question])

    async def reword(self, question: OddsQuestion) -> None:
        def take(new: OddsQuestion) -> None:
            self.shared.repin([new if pin == question else pin for pin in self.shared.pins or ()])

        if question.action in self.bench.program.actions:
            await open_form(self.host, partial(question_form, self.bench.program, question, take))

    def repin(self, pins: list[OddsQuestion]) -> None:
        self.shared.repin(pins)
        self.host.refresh()


def _notes(odds: Odds) -> str:
    if not odds.outputs:
        return "This action has no outputs. Click the pencil, and say what you want the chances of."
    shown = replace(odds, unresolved=Fraction(0)) if odds.unresolved < ROUGH_CUT else odds
    return " ".join(odds_notes({"": shown}))


def _first_pin(rules: Ruleset) -> list[OddsQuestion]:
    for question in usual_questions(rules)[:TRIES]:
        with suppress(RulesError):
            run = rules.compare_odds(question.action, question.inputs, of=question.of, is_rough=True)
            (timer := Timer(PATIENCE, run.cancel)).start()
            (odds,) = run.result().labelled().values()
            timer.cancel()
            if odds.refused < 1:
                return [question]
    return []
