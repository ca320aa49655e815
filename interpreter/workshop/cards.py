"""A condition, a creature or an action, opened by itself."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from ..book.contents import Contents
from ..book.wording import happening
from ..documents.editor import are_same
from ..documents.nodes import Node
from ..spelling import spaced, titled
from ..text import printable
from ..workbench.condition_forms import condition_form, remove_condition
from ..workbench.creature_forms import creature_form, formulas, new_field_form, remove_creature
from ..workbench.encounters import with_one_more
from ..workbench.forms import Subject
from ..workbench.step_forms import (
    Position,
    drop_changes,
    free_events,
    leave_out,
    step_form,
    steps_of,
    trigger_form,
)
from ..workbench.turns import can_be_used, is_used, stop_using, use_form
from ..workbench.workbench import Workbench
from .forms import SavingForm, open_form
from .pane import Host, Pane, View, button, drop_down, row

INVENTED = "Its numbers are our own: the game's author did not give them."


class _Card(Pane):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.name = ""
        with self.box.classes("sheet"):
            self.title = ui.label().classes("title").props("role=heading aria-level=2")
            self.about = ui.label().classes("about")
            self.tools = row()

    def head(self, about: str, basis: str) -> None:
        self.title.text = printable(titled(self.name))
        self.about.text = printable(about) + f" {INVENTED}" * (basis == "invented")

    def forget(self) -> None:
        """What was typed, and not saved."""
        for form in self.box.descendants():
            if isinstance(form, SavingForm):
                form.view = None

    async def remove(self, remove: Callable[[Workbench, str], None]) -> None:
        if await self.host.change(partial(remove, self.bench, self.name)):
            self.host.tell("Done. Undo takes it back.")


class Steps(View):
    """Steps in words. Choosing one offers what can be done there."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.bench = host, host.shared.bench
        self.groups: dict[str, Subject] = {}
        self.chosen: tuple[Subject, int] | None = None

    def draw(self, groups: dict[str, Subject]) -> None:
        self.groups = groups
        steps = {heading: (subject, steps_of(self.bench, subject)) for heading, subject in groups.items()}
        self.show(
            "steps",
            groups=steps,
            chosen=self.chosen,
            choose=self.choose,
            add=self.add,
            leave_out=self.leave_out,
        )

    def choose(self, subject: Subject, at: int) -> None:
        self.chosen = None if self.chosen == (subject, at) else (subject, at)
        self.draw(self.groups)

    async def add(self, subject: Subject, step: Node, position: Position) -> None:
        self.chosen = None
        self.draw(self.groups)
        await open_form(self.host, partial(step_form, self.bench, subject, step, position))

    async def leave_out(self, subject: Subject, step: Node) -> None:
        self.chosen = None
        await self.host.change(partial(leave_out, self.bench, subject, step))


class ConditionCard(_Card):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        with self.tools:
            with button("Add a step", icon="add"):
                self.events, self.offered = drop_down(), dict[str, str]()
            button("Remove", partial(self.remove, remove_condition), "delete_outline")
            button("YAML", lambda: host.open_yaml("conditions", self.name), "code")
        with self.box, ui.element("div").classes("beside"):
            self.form = SavingForm(host)
            with ui.element("div").classes("stack"):
                self.facts = ui.label()
                self.steps = Steps(host)
                self.on_end = View()

    def refresh(self) -> None:
        assert self.bench.rules
        condition, article = (
            self.bench.program.conditions[self.name],
            Contents(self.bench.rules).article("conditions", self.name),
        )
        self.head(
            "" if condition.active else "A row can inflict it, and so can a step of an action.",
            condition.basis,
        )
        self.form.show(f"conditions.{self.name}", condition_form(self.bench, self.name))
        self.facts.text = printable(" ".join(article.facts))
        if (free := free_events(self.bench.program, self.name)) != self.offered:
            self.offered = free
            with self.events.clear():
                for event, words in free.items():
                    ui.menu_item(
                        printable(f"Whenever its bearer {words}"), partial(self.add_step, event)
                    ).props("dense")
        self.steps.draw(
            {
                f"Whenever its bearer {happening(event)}": Subject("conditions", self.name, event)
                for event in self.bench.document["conditions"][self.name]["triggers"].entries
            }
        )
        self.on_end.show("ending", steps=article.steps.get("When it ends"))

    async def add_step(self, event: str) -> None:
        await open_form(self.host, partial(trigger_form, self.bench, self.name, event))


class CreatureCard(_Card):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        with self.tools:
            self.fight_button = button("Add to the fight", icon="groups")
            with self.fight_button:
                self.sides, self.offered = drop_down(), list[str]()
            button("New field", partial(open_form, host, partial(new_field_form, self.bench)), "add")
            button("Remove", partial(self.remove, self.take_out), "delete_outline")
            button("Everyone", partial(host.open, Subject("roster")), "table_rows")
        with self.box:
            self.form = SavingForm(host)
            self.formulas = ui.label().classes("about")
            ui.label("A grey value is worked out, or is the usual one. Type over it to change it.").classes(
                "about"
            )

    def refresh(self) -> None:
        sheet = self.bench.program.roster[self.name]
        self.head(sheet.about, sheet.basis)
        self.form.show(f"roster.{self.name}", creature_form(self.bench, self.name))
        worked_out = ", ".join(
            f"{spaced(name)} {value}" for name, value in formulas(self.bench, self.name).items()
        )
        self.formulas.text = printable(f"Always worked out: {worked_out}." * bool(worked_out))
        sides = list(self.shared.encounter.get("sides", ()))
        self.fight_button.set_visibility(bool(sides))
        if sides != self.offered:
            self.offered = sides
            with self.sides.clear():
                for side in sides:
                    ui.menu_item(printable(f"With {spaced(side)}"), partial(self.join, side)).props("dense")

    def join(self, side: str) -> None:
        self.shared.set_fight(with_one_more(self.shared.encounter, side, self.name))
        self.host.refresh()

    def take_out(self, bench: Workbench, name: str) -> None:
        self.shared.refuse_if_fighting(name)
        remove_creature(bench, name)


class ActionCard(_Card):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        with self.tools:
            button("Try it", lambda: host.try_action(self.name), "casino")
            self.use = button("", self.use_in_fights, "groups")
            self.drop = button("", partial(self.remove, drop_changes), "history")
            button("YAML", lambda: host.open_yaml("actions", self.name), "code")
        with self.box:
            ui.label(
                "Choose a step, to add one beside it or to replace it. A grey one can't be chosen."
            ).classes("about")
            self.steps = Steps(host)

    def refresh(self) -> None:
        action, bench = self.bench.program.actions[self.name], self.bench
        is_usable, used = can_be_used(bench, self.name), is_used(bench, self.name)
        self.head(action.about + " Nobody uses it in a fight yet." * (is_usable and not used), action.basis)
        self.use.text = "Stop using it in fights" if used else "Use it in fights"
        self.use.set_visibility(is_usable)
        is_the_bases = self.name in bench.in_base("actions")
        self.drop.text = "Back to the game's own" if is_the_bases else "Remove"
        self.drop.set_visibility(
            not is_the_bases
            or not are_same(bench.document["actions"][self.name], bench.in_base("actions", self.name))
        )
        self.steps.draw({"": Subject("actions", self.name)})

    async def use_in_fights(self) -> None:
        if is_used(self.bench, self.name):
            await self.remove(stop_using)
        else:
            await open_form(self.host, partial(use_form, self.bench, self.name))
