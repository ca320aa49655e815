"""Steps as Python statements."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, assert_never

from ...language import expressions as e
from ...language import steps as s
from ...language.expressions import Expr
from ...language.program import Fields, Routine
from ...language.values import Row, Value
from ..dice import BITS
from ..runtime import unset
from ..world import Combatant, World
from .expressions import Library
from .fallible import fallible
from .shortcuts import SMALL, plain_dice
from .source import LazyFunction, SourceCode, a_tuple, local

QUICK_SEARCH = 100  # options; a search through more counts toward the limit on steps
SMALL_RANGE = 1_000
MOST_LOOPS = 16  # Python allows 20 in one function


class RoutineLibrary(Library, Protocol):
    def routine(self, routine: Routine) -> LazyFunction: ...

    def run_row(
        self,
        world: World,
        depth: int,
        giver: Combatant | None,
        owner: Combatant | None,
        row: Row,
        given: Mapping[str, Value],
        outputs: tuple[str, ...],
    ) -> tuple[Value, ...]: ...


class StepWriter:
    def __init__(self, library: RoutineLibrary, source: SourceCode, *, explains: bool) -> None:
        self.library = library
        self.program = library.program
        self.source = source
        self.line = source.line
        self.value = source.value
        self.explains = explains
        self.expressions = library.expression_writer(source, explains=explains)
        self.loops = 0

    def complete(self, inputs: Fields) -> None:
        """Works out the inputs that were left to `default_from` or `from`."""
        for field in map(inputs.by_name.__getitem__, inputs.order):
            name, self.source.place = local(field.slot), field.place
            with self.expressions.unexplained():
                if field.among:
                    found = f"one_from({self.value(field)}, {self.expressions.code(field.among)}, {name})"
                    self.line(f"if {name} is LEFT_OUT or type({name}) is UnresolvedInput: {name} = {found}")
                elif field.derived:
                    self.line(f"if {name} is LEFT_OUT: {name} = {self.expressions.code(field.derived)}")

    def steps(self, steps: Iterable[s.Step]) -> None:
        for step in steps:
            self.source.place = step.origin.place
            # What a quiet step calls is quiet too. The steps inside a block have their own marks.
            is_quiet = self.explains and step.origin.is_quiet and step.effects.changes
            if is_quiet:
                self.line("t.quiet_depth += 1")
            self.step(step)
            if is_quiet:
                self.line("t.quiet_depth -= 1")

    def operands(self, step: s.Step, *exprs: Expr | None) -> list[str]:
        """Code for each. When explaining, they are worked out first, and the tracer is told of the step."""
        codes = ["None" if expr is None else self.expressions.code(expr) for expr in exprs]
        if not self.explains:
            return codes
        for position, code in enumerate(codes):
            if code != "None":
                self.line(f"p{position} = {code}")
                codes[position] = f"p{position}"
        self.line(f"t.step({self.value(step)}, {owner(step.origin)})")
        return codes

    def step(self, step: s.Step) -> None:
        line, value, operands = self.line, self.value, self.operands
        match step:
            case s.Let():
                line(f"{local(step.slot)} = {operands(step, step.value)[0]}")
            case s.Roll() | s.Draw() if self.explains:
                operands(step, *step.effects.reads)  # the tracer rolls or asks, and leaves the answer
                line(f"{local(step.slot)} = t.answer")
            case s.Choose() if self.explains:
                operands(step, step.options, step.default, step.whose, step.ask, step.numbers, *step.shows)
                line(f"{local(step.slot)} = t.answer")
            case s.Roll():
                self.try_for_errors(step.ask, step.whose, step.first_of)
                line(f"{local(step.slot)} = {self.roll(step.dice)}")
            case s.TakePlus():
                with self.expressions.unexplained():
                    who = self.expressions.code(step.whose) if step.whose else owner(step.origin)
                line(f"{local(step.slot)} = w.plus and take_plus(w, {who}, {value(step.table)})")
            case s.Draw():
                self.try_for_errors(step.ask, step.whose)
                line(f"{local(step.slot)} = w.dice.one_of({self.expressions.code(step.items)})")
            case s.Choose():
                self.choose(step)
            case s.Set():
                new = operands(step, step.value, step.target if self.explains else None)[0]
                with self.expressions.unexplained():
                    self.store(step.target, new)
            case s.Apply():
                who, rounds, times, whose, *given = operands(
                    step, step.who, step.rounds, step.times, step.of, *step.given.values()
                )
                lasting = f"{rounds}, {value(step.until)}, {times}, {whose}"
                line(
                    f"apply(giver, {value(step.condition)}, {who}, {lasting}, {self.mapping(step.given, given)})"
                )
            case s.Remove():
                who, only = operands(step, step.who, step.only)
                removal = f"remove({who}, {value(step.condition)}, {only})"
                line(
                    f"run_triggers(w, depth, {removal})"
                    if self.program.conditions[step.condition].on_end
                    else removal
                )
            case s.Emit():
                self.emit(step)
            case s.Call():
                self.call(step)
            case s.RunRow():
                row, *given = operands(step, step.row, *step.given.values())
                arguments = (
                    f"{owner(step.origin)}, {row}, {self.mapping(step.given, given)}, {value(step.outputs)}"
                )
                line(f"{_storing(step.slot)}{value(self.library.run_row)}(w, depth + 1, giver, {arguments})")
            case s.If():
                self.branch(step)
            case s.Each() | s.While():
                self.loop(step)
            case s.Require():
                test = self.test(step, step.test)
                with self.expressions.unexplained():
                    line(f"if not {test}: refuse({self.expressions.code(step.reason)})")
            case s.Say() if self.explains:
                operands(step, step.text)
            case s.Say():
                self.try_for_errors(step.text)
            case s.QueueTurn():
                who, at, *given = operands(step, step.who, step.at, *step.given.values())
                pairs = a_tuple(
                    f"({value(name)}, {code})" for name, code in zip(step.given, given, strict=True)
                )
                at = f"-{at}" if self.program.fight and self.program.fight.direction < 0 else at
                line(f"queue_turn({who}, {at}, {value(step.action)}, {pairs})")
            case s.Delay():
                line(f"delay({', '.join(operands(step, step.who, step.by))})")
            case s.Join():
                arguments = ", ".join(operands(step, step.side, *step.thrown))
                line(f"{local(step.slot)} = join(w, {value(step.entry)}, {arguments})")
                if self.explains:
                    line(f"t.joined({local(step.slot)})")
            case _:
                assert_never(step)

    def test(self, step: s.Step, test: Expr) -> str:
        return self.operands(step, test)[0] if self.explains else self.expressions.test(test)

    def try_for_errors(self, *exprs: Expr | None) -> None:
        """Works out texts that only an explanation shows, so that a mistake in one is an error in every mode."""
        for expr in fallible(self.program, *exprs):
            self.line(self.expressions.code(expr))

    def mapping(self, given: s.Given, codes: list[str]) -> str:
        return (
            "{"
            + ", ".join(f"{self.value(name)}: {code}" for name, code in zip(given, codes, strict=True))
            + "}"
        )

    def roll(self, dice: Expr) -> str:
        """For speed, a few plain dice and the numbers added to them are written out in the code."""
        code, fixed = self.expressions.code, self.expressions.fixed
        if dice.type.kind == "faces":
            return f"roll_faces(w, {code(dice)})"
        if dice.type.kind == "int":
            return code(dice)
        if plain := plain_dice(fixed(dice)):
            pool, added = plain
            faces = [f"(next(w.dice.numbers) * {pool.sides} >> {BITS})"] * pool.number
            return f"({' + '.join(faces)} + {pool.number + added})"
        if isinstance(dice, e.Conditional) and not isinstance(dice.otherwise, e.Conditional):
            test = self.expressions.test(dice.test)
            return f"({self.roll(dice.then)} if {test} else {self.roll(dice.otherwise)})"
        if isinstance(dice, e.Arithmetic) and len(dice.operands) <= 8 and dice.operators[0].sign in "+-":
            first, *rest = dice.operands
            if first.type.kind == "dice" and all(one.type.kind == "int" for one in rest):
                signs = ("+" if operator.sign == "+" else "-" for operator in dice.operators)
                terms = "".join(f" {sign} {code(one)}" for sign, one in zip(signs, rest, strict=True))
                is_small = plain_dice(fixed(first)) and all(
                    fixed(one) is not None and abs(fixed(one)) < SMALL for one in rest
                )
                total = f"({self.roll(first)}{terms})"
                return total if is_small else self.expressions.whole(total)
        return f"roll(w, {code(dice)})"

    def store(self, target: Expr, new: str) -> None:
        """Writes an assignment. To set a cell or an item, it stores an updated copy of the row or list."""
        code, value = self.expressions.code, self.value
        match target:
            case e.SheetField():
                slot = self.program.sheet.by_name[target.name].slot
                self.line(f"who = {code(target.who)}")
                self.line(f"if who.values[{slot}] is not (new := {new}): who.put({slot}, new)")
            case e.SceneField():
                self.line(f"w.put({self.program.scene.by_name[target.name].slot}, {new})")
            case e.Identity():
                self.line(f"{code(target.who)}.change_side(side_named(w, {new}))")
            case e.NotNull():
                self.store(target.value, new)
            case e.Cell():
                self.line(f"new = with_cell(w, {code(target.row)}, {value(target.name)}, {new})")
                self.store(target.row, "new")
            case e.Item():
                self.line(f"new = with_item(w, {code(target.items)}, {code(target.which)}, {new})")
                self.store(target.items, "new")
            case e.Pick():
                word = f"word{len(self.source.lines)}"
                self.line(f"{word}, new = {code(target.word)}, {new}")
                for name, option in zip(target.words, target.options, strict=True):
                    with self.source.block(f"if {word} == {value(name)}"):
                        self.store(option, "new")

    def choose(self, step: s.Choose) -> None:
        """For speed, the code takes the default itself in the plain cases, when nobody answers and no tactic does."""
        self.try_for_errors(step.ask, step.whose)
        options, default, whose, numbers = self.operands(
            step, step.options, step.default, step.whose, step.numbers
        )
        is_unasked, menu = f"not w.answers and {self.value(step.name)} not in w.tactics", step.options
        if isinstance(menu, e.Offered) and not fallible(self.program, *menu.tests):
            self.line(f"default, chosen = {default}, None")
            with self.source.block(
                f"if {is_unasked}"
            ):  # only the words up to the one that is taken are tested
                for position, (word, test) in enumerate(
                    zip(map(self.value, menu.words), menu.tests, strict=True)
                ):
                    is_wanted = f"(default is None or default == {word}) and " * bool(step.default)
                    self.line(
                        f"{'elif' if position else 'if'} {is_wanted}{self.expressions.test(test)}: chosen = {word}"
                    )
        elif (
            isinstance(menu, e.BuiltInCall)
            and menu.name == "range"
            and step.default
            and not menu.arguments[1:]
        ):
            stop = self.expressions.code(menu.arguments[0])
            is_among = f"type(default) is int and 0 <= default < {stop} < {SMALL_RANGE}"
            self.line(f"default = {default}", f"chosen = default if {is_unasked} and {is_among} else None")
        else:
            self.line(f"options = {options}", f"default = {default}")
            options = "options"
            if step.default and not step.has_default_list:
                plain = f"default if len(options) < {QUICK_SEARCH} and default in options else None"
            elif step.default:
                plain = "any_of(w, options, default)"
            else:
                is_first = "len(options) == 1" if step.is_among_combatants else "options"
                plain = f"options[0] if {is_first} else any_of(w, options, None)"
            self.line(f"chosen = ({plain}) if {is_unasked} else None")
        who = whose if step.whose else owner(step.origin)
        numbers = f"lambda: {numbers}" if step.numbers else "tuple"
        shown = a_tuple(map(self.expressions.code, step.shows))
        slowly = f"choose(w, {self.value(step)}, {who}, {options}, default, {numbers}, {shown})"
        self.line(f"{local(step.slot)} = {slowly} if chosen is None else chosen")

    def emit(self, step: s.Emit) -> None:
        inputs, outputs = self.program.events[step.event]
        who, *given = self.operands(step, step.who, *step.given.values())
        is_heard = any(step.event in condition.triggers for condition in self.program.conditions.values())
        if not is_heard and not (step.slot is not None and inputs.order):  # as most of a game's hooks are
            event, codes = self.value(step.event), dict(zip(step.given, given, strict=True))
            if step.slot is not None:
                unchanged = (codes.get(name) or self.value(unset(inputs.by_name[name])) for name in outputs)
                self.line(f"{local(step.slot)} = {a_tuple(unchanged)}")
            may_count = f"{event} in w.awaited and (w.awaits_others or {who}.conditions)"
            self.line(f"if {may_count}: emit(w, depth, {event}, ({who},))")
            return
        codes = dict(zip(step.given, given, strict=True))
        values = (
            f", {a_tuple(codes.get(one.name) or self.value(unset(one)) for one in inputs)}"
            if not inputs.order
            else f", w.rules.inputs({self.value(inputs)}, w, {self.mapping(step.given, given)})"
        )
        self.line(f"{_storing(step.slot)}emit(w, depth, {self.value(step.event)}, ({who},){values})")
        if step.slot is not None:
            picked = (f"{local(step.slot)}[{inputs.by_name[name].slot - 1}]" for name in outputs)
            self.line(f"{local(step.slot)} = {a_tuple(picked)}")

    def call(self, step: s.Call) -> None:
        action = self.program.actions[step.action]
        given = dict(zip(step.given, self.operands(step, *step.given.values()), strict=True))
        inputs = [given.get(field.name) or self.value(unset(field)) for field in action.inputs]
        arguments = ", ".join(["w", "depth + 1", "giver", owner(step.origin), *inputs])
        self.line(f"{_storing(step.slot)}{self.source.callee(self.library.routine(action))}({arguments})")

    def branch(self, step: s.If) -> None:
        for heading, block in ((f"if {self.test(step, step.test)}", step.then), ("else", step.otherwise)):
            if block.steps or heading != "else":
                with self.source.block(heading):
                    self.steps(block.steps)

    def loop(self, step: s.Each | s.While) -> None:
        if self.loops == MOST_LOOPS:
            self._in_inner_function(step, lambda: self.loop(step))
            return
        if isinstance(step, s.Each):
            heading = f"for {local(step.slot)} in {self.operands(step, step.items)[0]}"
        else:
            heading = "while True" if self.explains else f"while {self.expressions.test(step.test)}"
        self.loops += 1
        with self.source.block(heading):
            if isinstance(step, s.While) and self.explains:
                self.line(f"if not {self.test(step, step.test)}: break")
            with self.source.paying(max(step.body.cost, 1)):
                self.steps(step.body.steps)
        self.loops -= 1

    def _in_inner_function(self, step: s.Step, write: Callable[[], None]) -> None:
        bound = {inner.effects.binds for inner in s.all_steps(s.Block((step,)))}
        names = [local(slot) for slot in sorted(slot for slot in bound if slot is not None)] or ["new"]
        self.line(f"if False: {' = '.join(names)} = None  # makes them this function's, for `nonlocal`")
        with self.source.block("def inner()"):
            self.line(f"nonlocal {', '.join(names)}")
            self.loops = 0
            write()
            self.loops = MOST_LOOPS
        self.line("inner()")


def owner(origin: s.Origin) -> str:
    return " or ".join(map(local, origin.owners))


def _storing(slot: int | None) -> str:
    return "" if slot is None else f"{local(slot)} = "
