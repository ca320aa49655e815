"""Whole fights: a summary that follows each edit, and the lab's other questions."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ..authoring.samples import lab_suggestions
from ..display.brief import brief
from ..display.comparisons import compared_fights, compared_fights_notes
from ..display.fights import (
    STOPPED,
    fight_figures,
    fights_played,
    matters_figure,
    matters_notes,
    ranking_figure,
    ranking_notes,
    refusal_notes,
    verdict,
)
from ..display.figures import Figure
from ..display.lines import plain_text
from ..errors import InputError, RulesError
from ..lab.comparison import Comparison
from ..lab.progress import Run
from ..lab.questions import Lab
from ..lab.simulation import Simulation
from ..odds.inquiry import TooManyStates
from ..ruleset import Ruleset
from ..text import printable
from .figures import Figures
from .pane import Host, Pane, Problems, button, choice, row, text_field
from .sides import Sides

SEED = 1
FIGHTS = 2_000
TIME_TO_DRAW = 0.1  # seconds in which the browser has the machine to itself, for the odds
QUESTIONS = {
    "of": ("How often…?", ["What, at the end of a fight"]),
    "tally": ("Which rows come up, and who does the harm?", []),
    "rank": ("Which option is best?", ["Whose choice, as NAME.CHOICE"]),
    "vary": ("What if a number were another?", ["NAME=2..9 or NAME=a,b,c", "A second, for a grid"]),
    "matters": ("Which numbers matter?", []),
    "exact": ("What are the exact chances?", []),
    "story": ("What happens in one fight?", ["Its number"]),
}


class SummaryPane(Pane):
    """Beside the editor, and in full under Fights. It waits for the odds, which come sooner."""

    def __init__(self, host: Host, odds_are_in: asyncio.Event) -> None:
        super().__init__(host)
        self.odds_are_in = odds_are_in
        self.most: int | None = FIGHTS
        self.detail: Callable[[list[Figure], str], None] = lambda figures, verdict: None
        with (
            self.box.classes("summary").props("aria-label='The fight'"),
            ui.element("article").classes("card") as self.card,
        ):
            with row().classes("heading"):
                self.title = ui.label().classes("title")
                button("More", partial(host.open_tab, "Fights"))
            self.problems = Problems()
            self.figures = Figures()
            self.verdict = ui.label().classes("verdict")
            self.played = ui.label().classes("about")

    def refresh(self, most: int | None = FIGHTS) -> None:
        self.most = most
        self.box.set_visibility(bool(self.shared.encounter))
        self.card.classes(add="stale")
        self.title.text = printable(
            f"Fight: {self.shared.encounter_file.stem}" if self.shared.encounter_file else "Fight"
        )
        self.work_on(self.play())

    async def play(self) -> None:
        await self.odds_are_in.wait()
        await asyncio.sleep(TIME_TO_DRAW)
        rules, base = self.bench.rules, self.bench.base
        if not (rules and base and self.shared.encounter):
            return
        try:
            run = await asyncio.to_thread(self.comparing, rules, base)
            async for found in self.answers(run):
                self.show(found)
        except RulesError as error:
            self.problems.tell(self.host, "This fight can't be played", error.problems)
            self.figures.draw([])
            self.verdict.text = self.played.text = ""
            self.detail([], " ".join(one.message for one in error.problems))
        self.card.classes(remove="stale")

    def comparing(self, rules: Ruleset, base: Ruleset) -> Run[Comparison[Simulation]]:
        within = None if self.most else "1%"
        try:
            if base is not rules:
                return base.lab(self.shared.fight, seed=SEED).compare(
                    self.most, against=[rules], within=within
                )
        except RulesError:  # it has someone in it whom the base lacks
            pass
        return rules.lab(self.shared.fight, seed=SEED).compare(self.most, within=within)

    def show(self, found: Comparison[Simulation]) -> None:
        results = list(found.labelled().values())
        names = [self.shared.base_name, "yours"][-len(results) :]
        figures = fight_figures(dict(zip(names, results, strict=True)))
        self.problems.tell(self.host, "", [])
        self.figures.draw(figures[:1], has_base=True)
        self.verdict.text = printable(
            " ".join(verdict("your rules", one[()]) for one in found.differences.values())
        )
        self.verdict.text += "".join(f" {printable(note)}" for note in refusal_notes({"yours": results[-1]}))
        self.played.text = fights_played(results, interrupted=False) + " Sharpening…" * found.interrupted
        self.card.classes(remove="stale")
        self.detail(figures, f"{self.verdict.text} {self.played.text}".strip())


class FightsPane(Pane):
    def __init__(self, host: Host, summary: SummaryPane) -> None:
        super().__init__(host)
        self.summary, summary.detail = summary, self.show_summary
        self.latest: tuple[list[Figure], str] = [], ""
        self.run: Run[Any] | None = None
        self.unanswered: tuple[str, list[str]] | None = None
        with self.box:
            self.none = ui.label(
                "These rules have no 'fight' section, so they can't play a whole fight."
            ).classes("about")
            with ui.element("div").classes("stack") as self.all:
                self.sides = Sides(host)
                # Above the figures, which move whatever is below them as they are drawn.
                with row().classes("lab"):
                    self.question = choice(
                        "Question",
                        {key: one[0] for key, one in QUESTIONS.items()},
                        "tally",
                        on_change=self.lay_out,
                    )
                    self.details = [text_field("").on("keydown.enter", lambda: self.ask()) for _ in range(2)]
                    button("Ask", lambda: self.ask(), is_main=True)
                    self.stop_button = button("Stop", self.stop_early, "stop")
                with ui.element("div").classes("stack").props("aria-label='The answer'"):
                    self.problems = Problems()
                    self.notes = ui.label().classes("verdict")
                    self.answer = Figures()
                    self.story = ui.label().classes("told")
                with row():
                    self.verdict = ui.label().classes("verdict")
                    button("Play on, to within one point", partial(summary.refresh, None))
                self.figures = Figures()
                self.combatants = Figures()
        self.stop_button.set_visibility(False)
        self.lay_out()

    def refresh(self) -> None:
        can_fight = bool(self.bench.rules and self.bench.rules.program.fight)
        self.none.set_visibility(not can_fight)
        self.all.set_visibility(can_fight)
        self.sides.refresh()
        self.show_summary(*self.latest)
        self.answer.classes(add="stale")

    def show_summary(self, figures: list[Figure], verdict: str) -> None:
        self.latest = figures, verdict
        if self.box.visible:
            self.figures.draw(figures[:2], has_base=True)
            self.combatants.draw(figures[2:], has_base=True)
            self.verdict.text = verdict

    def lay_out(self) -> None:
        labels = QUESTIONS[self.question.value][1]
        for at, field in enumerate(self.details):
            field.set_visibility(at < len(labels))
            field.label, field.value = "".join(labels[at : at + 1]), ""
        if labels and self.bench.rules:
            offered = lab_suggestions(
                self.bench.rules, self.shared.encounter_file or self.shared.encounter, self.question.value
            )
            self.details[0].set_autocomplete(offered)
            self.details[0].value = next(iter(offered), "")

    def ask(self, question: str = "") -> None:
        self.unanswered = question or self.question.value, [field.value.strip() for field in self.details]
        self.work_on(self.find_out(*self.unanswered))

    def resume(self) -> None:
        """An edit stops a question, which is then asked again of the new rules."""
        if self.unanswered and not self.is_working:
            self.work_on(self.find_out(*self.unanswered))

    def stop_early(self) -> None:
        if self.run:
            self.run.cancel()

    async def find_out(self, question: str, details: list[str]) -> None:
        rules = self.bench.rules
        assert rules
        self.problems.tell(self.host, "", [])
        self.story.text, self.notes.text = "", "Working…"
        self.answer.draw([])
        self.answer.classes(remove="stale")
        try:
            if question == "story":
                self.story.text, self.notes.text = await asyncio.to_thread(self.told, rules, details[0]), ""
                self.unanswered = None
                return
            self.run, shown = await asyncio.to_thread(
                _asking, rules.lab(self.shared.fight, seed=SEED), question, details
            )
            self.stop_button.set_visibility(True)
            async for found in self.answers(self.run):
                figures, notes = shown(found)
                self.answer.draw(figures)
                told = printable(" ".join(notes))
                self.notes.text = told if self.run.is_cancelled() else told.replace(STOPPED, "So far: ")
            if not self.run.done:
                self.notes.text = "Stopped."
        except RulesError as error:
            self.notes.text, is_too_big = "", isinstance(error, TooManyStates)
            cures = {"Sample it instead": lambda: self.ask("sample")} if is_too_big else {}
            self.problems.tell(
                self.host,
                "Too big for an exact answer" if is_too_big else "This can't be asked",
                error.problems,
                cures,
            )
        self.stop_button.set_visibility(False)
        self.unanswered = None

    def told(self, rules: Ruleset, number: str) -> str:
        if not number.isdecimal():
            raise InputError("Say which fight, by a number from 1 up.")
        result = rules.replay(self.shared.fight, int(number), seed=SEED)
        return "\n".join(map(plain_text, brief(result.trace)))


def _asking(
    lab: Lab, question: str, details: list[str]
) -> tuple[Run[Any], Callable[[Any], tuple[list[Figure], list[str]]]]:
    """The run, and how to show its answers."""
    if question == "rank":
        return lab.rank(details[0], FIGHTS), lambda found: ([ranking_figure(found)], ranking_notes(found))
    if question == "matters":
        return lab.matters(), lambda found: ([matters_figure(found)], matters_notes(found))
    vary = (
        {name.strip(): values for name, _, values in (one.partition("=") for one in details if one)}
        if question == "vary"
        else None
    )
    run = lab.compare(
        FIGHTS // 2 if vary else FIGHTS,
        vary=vary,
        of=[details[0]] if question == "of" else None,
        tally=question == "tally",
        exact=question == "exact",
    )
    known = 3 if question in ("of", "tally") else 0  # wins, rounds and who falls are shown already
    return run, lambda found: (compared_fights(found)[known:], compared_fights_notes(found))
