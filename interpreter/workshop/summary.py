"""The fight beside the editor, played again after each edit."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import ui

from ..display.fights import fight_figures, fights_played, refusal_notes, verdict
from ..display.figures import Figure
from ..errors import RulesError
from ..lab.comparison import Comparison
from ..lab.progress import Run
from ..lab.simulation import Simulation
from ..ruleset import Ruleset
from ..text import printable
from ..workbench.fight_questions import FIGHTS, SEED
from .answers import SAME, wins_sentence
from .figures import Figures
from .pane import Host, Pane, Problems, button, row

TIME_TO_DRAW = 0.1  # seconds in which the browser has the machine to itself, for the odds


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
            self.verdict = ui.label().classes("verdict")
            self.figures = Figures()
            self.played = ui.label().classes("about")

    def refresh(self, most: int | None = FIGHTS) -> None:
        self.most = most
        self.box.set_visibility(bool(self.shared.encounter))
        self.card.classes(add="stale")
        self.title.text = printable(
            f"Fight: {self.shared.encounter_file.stem.replace('-', ' ')}"
            if self.shared.encounter_file
            else "Fight"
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
        is_same = all((one.wins, one.rounds) == (results[0].wins, results[0].rounds) for one in results)
        changes = (
            SAME if is_same else verdict("your rules", one[()])
            for one in found.differences.values()
            if not found.interrupted  # to judge at every look would often find a difference that is only luck
        )
        self.verdict.text = printable(" ".join([wins_sentence(results[-1]), *changes]))
        if not results[1:] and self.bench.base is not self.bench.rules:
            self.verdict.text += " It has someone new in it, so there is no earlier fight to compare with."
        self.verdict.text += "".join(f" {printable(note)}" for note in refusal_notes({"yours": results[-1]}))
        self.played.text = fights_played(results, interrupted=False) + " Sharpening…" * found.interrupted
        self.card.classes(remove="stale")
        self.detail(figures, f"{self.verdict.text} {self.played.text}".strip())
