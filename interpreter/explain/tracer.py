"""An entry for each step, and which entries are only book-keeping."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, assert_never

from ..engine.compiler.functions import Compiler
from ..engine.world import Combatant, Moment, World
from ..errors import Place
from ..inputs.asking import Asking
from ..inputs.faces import TypedDice
from ..language import expressions as e
from ..language import steps as s
from ..language.printing import for_people, plain
from ..language.program import LOSING_TURNS, Routine
from ..language.values import Instance, Row, Value, bulk
from ..spelling import counted, spaced, titled
from .answers import Answers
from .changes import Changes, change_text
from .durations import details_of
from .entries import Entry, FieldChange, Kind, Term
from .recording import Recorded, Recorder, looked_up
from .terms import Part, Working, as_rolled, name_of

MOST_ENTRIES = 20_000
BULKIEST_VALUE = 2_000
LONGEST_LINE = 2_000
MOST_FACES = 40
CONDITION_NEWS: dict[Kind, str] = {
    "apply": "gains {}",
    "wait": "will gain {} after acting",
    "remove": "loses {}",
    "expire": "is free of {}",
}


class Tracer(Recorder):
    """Compiled code calls `step` once a step's expressions are worked out, and before it takes effect."""

    def __init__(self, compiler: Compiler, world: World, dice: TypedDice, asking: Asking) -> None:
        super().__init__(compiler, world)
        self.answers = Answers(world, dice, asking)
        self.changes = Changes(world)
        self.changes.meet_newcomers()
        self.entries: list[Entry] = []
        self.reached: set[Place] = set()
        self.answer: Value = None  # to the latest roll, draw or choice
        self.quiet_depth = 0  # how many quiet steps are under way
        self.origin = s.Origin(None)
        self.owner: Combatant | None = None
        self.worked: dict[int, Recorded] = {}
        # Under way, with the place of each one's first entry.
        self.calls: list[tuple[Entry, int, Routine]] = []
        self.whose_turn = ""
        self.rolled: set[str] = set()
        self.bound_at: dict[str, Place | None] = {}
        # For each call under way: the terms of the names that a roll's `modifiers` has bound.
        self.modifier_terms: list[dict[str, list[Part]]] = [{}]

    def add(
        self,
        kind: Kind,
        name: str = "",
        text: str = "",
        value: Value = None,
        *,
        minor: bool = False,
        **details: Any,
    ) -> Entry:
        value = None if bulk(value) > BULKIEST_VALUE else plain(value)
        minor = minor or self.origin.is_quiet or self.quiet_depth > 0
        details = {"who": self.owner and self.owner.name, "place": self.origin.place} | details
        entry = Entry(kind, name, text[:LONGEST_LINE] if kind != "say" else text, value, minor, **details)
        if len(self.entries) < MOST_ENTRIES:
            self.entries.append(entry)
        elif len(self.entries) == MOST_ENTRIES:
            self.entries.append(Entry("say", text=f"(The explanation stops after {MOST_ENTRIES:,} lines.)"))
        return entry

    def is_minor(self, *, usually: bool) -> bool:
        return usually if self.origin.is_shown is None else not self.origin.is_shown

    def working(self) -> Working:
        return Working(self.program, self.bound_at, self.modifier_terms[-1])

    def value_of(self, expr: e.Expr | None, absent: Value = None) -> Value:
        return absent if expr is None else self.worked[id(expr)].value

    def step(self, step: s.Step, owner: Combatant | None) -> None:
        self.origin, self.owner, self.worked = step.origin, owner, self.take()
        if step.origin.begins:
            self.reached.add(step.origin.begins)
        if isinstance(step, s.Roll | s.Draw | s.Choose):
            self.owner = self.value_of(step.whose, owner)
        elif len(self.entries) > MOST_ENTRIES:
            return
        match step:
            case s.Let():
                self.let(step)
            case s.Roll():
                self.roll(step)
            case s.Draw():
                self.answer = self.answers.draw(
                    step, self.owner, self.value_of(step.ask, ""), self.value_of(step.items)
                )
                self.add("draw", step.name, f"drawn from {spaced(e.label(step.items))}", self.answer)
            case s.Choose():
                given = (
                    self.value_of(step.options),
                    self.value_of(step.default),
                    self.value_of(step.numbers, ()),
                    tuple(map(self.value_of, step.shows)),
                )
                self.answer, reason, among = self.answers.choose(
                    step, self.owner, self.value_of(step.ask, ""), *given
                )
                self.add("choose", step.name, reason, self.answer, minor=among < 2)
            case s.Set():
                text, parts = (working := self.working()).tell(worked := self.worked[id(step.value)])
                name, minor = (
                    _path(self.worked[id(step.target)]),
                    not working.operations or self.is_minor(usually=working.operations < 2),
                )
                self.add("set", name, text, worked.value, minor=minor, terms=_terms(worked, parts))
            case s.If() | s.While():
                self.test(self.worked[id(step.test)])
            case s.Say():
                self.add("say", "order" * self.world.is_setting_order, self.value_of(step.text))
            case s.QueueTurn():
                text, parts = (working := self.working()).tell(at := self.worked[id(step.at)])
                doing, who = (
                    f"{spaced(step.action)} at" if step.action else "acts at",
                    self.value_of(step.who).name,
                )
                self.add(
                    "queue",
                    who,
                    f"{doing} {text}" if working.is_notable else doing,
                    at.value,
                    who=who,
                    terms=_terms(at, parts),
                )
            case s.Delay():
                who, amount = self.value_of(step.who), self.value_of(step.by)
                if amount and any(turn.who is who for turn in self.world.queue):
                    self.add(
                        "queue",
                        who.name,
                        f"acts {'later' if amount > 0 else 'earlier'} by",
                        abs(amount),
                        who=who.name,
                    )
            case s.Apply() | s.Emit() | s.Call() | s.RunRow():
                self.given(step.given)
            case s.Remove() | s.Each() | s.Require() | s.Join() | s.TakePlus():
                pass
            case _:
                assert_never(step)

    def let(self, step: s.Let) -> None:
        if not step.name:
            return
        self.bound_at[step.name] = step.origin.place
        whole = self.worked[id(step.value)]
        worked, value = self.branch_taken(whole), whole.value
        if isinstance(worked.what, e.Lookup):
            self.lookup(step, worked)
            return
        text, parts = (working := self.working()).tell(whole)
        self.modifier_terms[-1].pop(step.name, None)
        if working.is_modifiers(whole):  # its rows are shown as terms of the sum that reads it
            self.modifier_terms[-1][step.name] = parts
            self.add("let", step.name, text, value, minor=not working.outdone, terms=_terms(whole, parts))
            return
        text, expr = "" if text == for_people(value) else text, worked.what
        is_test = isinstance(expr, e.Compare | e.Logic) and bool(text)
        is_margin = (
            isinstance(expr, e.Arithmetic)
            and expr.operators == (("int", "-"),)
            and step.name != name_of(worked.parts[0])
        )
        is_news = step.value.type.kind not in ("list", "outputs") and (
            working.is_notable or is_test or is_margin
        )
        is_only_a_name = isinstance(expr, e.Literal | e.Local | e.Output) or (
            isinstance(expr, e.Arithmetic) and len(parts) < 2
        )
        is_copy = (is_only_a_name and not (working.is_notable or is_margin)) or (
            isinstance(expr, e.FunctionCall) and not parts
        )
        self.add(
            "let",
            step.name,
            text,
            value,
            minor=is_copy or self.is_minor(usually=not is_news),
            terms=_terms(whole, parts),
        )

    def lookup(self, step: s.Let, worked: Recorded) -> None:
        table, labels = looked_up(self.program.tables, worked)
        text, value, key = self.working().source(worked), worked.value, worked.parts[1].what
        if isinstance(key, e.Local) and not key.name:  # a roll on a table is one entry, not two
            rolled = self.entries[-1]
            rolled.text, rolled.table, rolled.row = f"{rolled.text} on the {text}", table.name, labels[0]
            is_own_row = isinstance(value, Row) and value.table == table.name
            rolled.value, rolled.terms = None if is_own_row else plain(value), []
            return
        if isinstance(value, Row) and table.keys.words is None:
            columns = [
                column.name for column in table.columns or () if column.type.kind in ("int", "number", "dice")
            ]
            cells = {name: self.compiler.cell(self.world, value, name) for name in columns}
            figures = ", ".join(f"{spaced(name)} {for_people(cell)}" for name, cell in cells.items() if cell)
            text += figures and f": {figures}"
        minor = self.is_minor(usually=step.value.type.kind == "list")
        self.add("let", step.name, text, value, minor=minor, table=table.name, row=" / ".join(labels))

    def branch_taken(self, worked: Recorded) -> Recorded:
        if isinstance(worked.what, e.NotNull | e.Among):
            return self.branch_taken(worked.parts[0])
        if not isinstance(worked.what, e.Conditional):
            return worked
        test, taken = worked.parts
        if self.is_contest(test):
            self.add(
                "test",
                "test",
                self.working().tell(test)[0],
                test.value,
                minor=self.origin.is_shown is not None,
            )
        return self.branch_taken(taken)

    def is_contest(self, test: Recorded) -> bool:
        """A roll set against another number, neither of which is plain from the rules."""
        if not (isinstance(test.what, e.Compare) and test.what.sign[0] in "<>"):
            return False
        sides = test.what.left, test.what.right
        has_roll = any(isinstance(side, e.Local) and side.name in self.rolled for side in sides)
        return has_roll and not any(isinstance(side, e.Literal) for side in sides)

    def test(self, test: Recorded) -> None:
        if isinstance(test.what, e.Compare | e.Logic):
            text = (working := self.working()).tell(test)[0]
            if text != for_people(test.value):
                minor = self.is_minor(usually=not (working.is_notable or self.is_contest(test)))
                self.add("test", "test", text, test.value, minor=minor)

    def roll(self, step: s.Roll) -> None:
        worked, rolls = self.worked[id(step.dice)], self.answers.dice.rolls
        dice, first = worked.value, len(rolls)
        self.answer = self.answers.roll(
            step, self.owner, self.value_of(step.ask, ""), dice, self.value_of(step.first_of), len(self.calls)
        )
        self.modifier_terms[-1].pop(step.name, None)
        self.rolled.add(step.name)
        self.bound_at[step.name] = step.origin.place
        faces = rolls[first:]
        shown = (
            f" [{', '.join(map(str, faces[:MOST_FACES]))}{', ...' * bool(faces[MOST_FACES:])}]"
            if faces
            else ""
        )
        text, parts = (working := self.working()).tell(worked)
        thrown, terms = [part for part in parts if not isinstance(part.value, int)], []
        if len(thrown) == 1 and parts[1:] and isinstance(self.answer, int):
            rest = sum(part.as_term().value for part in parts if part is not thrown[0])
            terms = [
                Term(self.answer - rest, part.text(), part.place) if part is thrown[0] else part.as_term()
                for part in parts
            ]
        if working.is_modifiers(worked) and isinstance(self.answer, int):
            self.modifier_terms[-1][step.name] = as_rolled(parts, self.answer)
        if not working.is_notable:
            text = f"{dice}{shown}"
        else:
            text = working.joined(parts, shown) if len(thrown) == 1 and thrown[0].is_dice else text + shown
        minor = dice == 0 or self.is_minor(usually=False)
        self.add("roll", step.name, text, self.answer, minor=minor, dice=str(dice), faces=faces, terms=terms)

    def given(self, given: s.Given) -> None:
        for name, expr in given.items():
            self.bound_at[name] = self.bound_at.get(e.label(expr), self.origin.place)
            if expr.type.is_numeric:
                text, parts = (working := self.working()).tell(worked := self.worked[id(expr)])
                if working.is_notable:
                    self.add(
                        "let",
                        name,
                        text,
                        worked.value,
                        minor=self.is_minor(usually=False),
                        terms=_terms(worked, parts),
                    )

    def enter(self, routine: Routine, subject: Value) -> None:
        if isinstance(subject, Row) and routine.name not in self.program.actions:
            self.rests_on_row(subject)
        else:
            self.rests_on(routine, routine.name)
        text = for_people(subject) if isinstance(subject, Combatant) else ""
        entry = self.add("call", routine.name, text, minor=True, place=routine.place)
        self.calls.append((entry, len(self.entries), routine))
        self.modifier_terms.append({})

    def leave(self, outputs: tuple[Value, ...]) -> None:
        self.answers.drop_plus(len(self.calls))
        self.modifier_terms.pop()
        entry, first, routine = self.calls.pop()
        entry.inside = len(self.entries) - first
        if routine.name in self.program.actions:
            named = zip(routine.outputs, outputs, strict=True)
            entry.outputs = {name: plain(value) for name, value in named if bulk(value) <= BULKIEST_VALUE}
        if not routine.body.steps and self.entries[-1] is entry:
            self.entries.pop()

    def joined(self, who: Combatant) -> None:
        self.changes.meet_newcomers()
        self.add("join", who.name, f"{titled(who.name)} joins {spaced(who.side)}", who.side, who=who.name)

    def condition(self, kind: Kind, who: Combatant, instance: Instance) -> None:
        condition = self.program.conditions[instance.condition]
        name = spaced(condition.name)
        if kind in ("apply", "wait"):
            self.rests_on(condition, condition.name)
            name += f" ({details})" if (details := details_of(who, instance)) else ""
        if kind == "expire":
            self.origin = s.Origin(condition.place)
        news = f"{titled(who.name)} {CONDITION_NEWS[kind].format(name)}"
        is_routine = condition.name == LOSING_TURNS and kind in ("remove", "expire")
        if condition.name == LOSING_TURNS and not is_routine:
            news = f"{titled(who.name)} loses {counted(instance.times, 'turn')}"
        self.add(kind, who.name, news, condition.name, minor=condition.is_quiet or is_routine, who=who.name)

    def reaction(
        self, who: Combatant, instance: Instance, event: str, old: Sequence[Value], new: Sequence[Value]
    ) -> None:
        condition = self.program.conditions[instance.condition]
        changed = [
            one
            for one in zip(self.program.events[event].inputs.by_name, old, new, strict=True)
            if one[1] != one[2]
        ]
        text = f"{titled(who.name)}'s {spaced(condition.name)}: {', '.join(change_text(*one) for one in changed)}"
        changes = [FieldChange(name, plain(before), plain(after)) for name, before, after in changed]
        self.origin = s.Origin(condition.place)
        self.rests_on(condition, condition.name)
        self.add(
            "reaction",
            condition.name,
            text,
            changes[0].after,
            minor=condition.is_quiet,
            who=who.name,
            changes=changes,
        )

    def moment(self, kind: Moment, text: str) -> None:
        """From outside any step: a round, a turn, a refusal, the end, or a note."""
        self.tell_changes()
        if kind == "lost_turn":
            reason = "" if text == LOSING_TURNS else f" is {spaced(text)}, and"
            self.add("say", text=f"{titled(self.whose_turn)}{reason} loses the turn")
            return
        self.whose_turn = text if kind == "turn" else self.whose_turn
        self.add(kind, text=text, who=text if kind == "turn" else None)

    def leave_steps(self) -> None:
        self.origin, self.owner, self.quiet_depth, self.calls = s.Origin(None), None, 0, []
        self.modifier_terms = [{}]
        self.answers.drop_plus(0)

    def tell_changes(self) -> None:
        self.leave_steps()
        if len(self.entries) < MOST_ENTRIES:
            self.entries += self.changes.since_last_asked()


def _terms(worked: Recorded, parts: list[Part]) -> list[Term]:
    is_number = isinstance(worked.value, int | Fraction) and not isinstance(worked.value, bool)
    return [part.as_term() for part in parts] if is_number and parts[1:] else []


def _path(target: Recorded) -> str:
    """What a `set` changes, by the names that it came to."""
    match target.what:
        case e.SheetField(name=name) | e.Identity(name=name):
            return f"{target.parts[0].value.name}.{name}"
        case e.SceneField(name=name):
            return f"scene.{name}"
        case e.Cell(name=name):
            return f"{_path(target.parts[0])}.{name}"
        case e.Item():
            return f"{_path(target.parts[0])}.{for_people(target.parts[1].value)}"
    return _path(target.parts[-1])
