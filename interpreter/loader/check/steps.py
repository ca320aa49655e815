"""Each kind of step that a ruleset can write, checked and turned into the steps of the model."""

from collections.abc import Callable

from ...documents.nodes import SPLIT, Node
from ...errors import RulesError
from ...language.dice import Combined, Pool
from ...language.expressions import (
    Arithmetic,
    Compare,
    Comprehension,
    Expr,
    ListOf,
    Literal,
    Local,
    Offered,
    Operator,
    Pick,
    TableDice,
    label,
)
from ...language.program import Duration, Field, Fields
from ...language.steps import (
    Apply,
    Call,
    Choose,
    Delay,
    Draw,
    Each,
    Emit,
    Given,
    If,
    Join,
    Let,
    QueueTurn,
    Remove,
    Require,
    Roll,
    RunRow,
    Say,
    Set,
    While,
)
from ...language.syntax import parse
from ...language.types import BOOL, COMBATANT, DICE, INT, NUMBER, TEXT, UNKNOWN, Type, list_of, one_of
from ...spelling import listing, spaced
from . import operators
from .blocks import Builder
from .effects import add_effect, apply_for, read_effects, rolled
from .expressions import check_syntax, expression, items, reject_old_school_range, template, truth
from .fit import kin
from .inline import fill_holes
from .modifiers import bind_modifiers
from .targets import target
from .typer import Typer, literal

SOMEONE_OR_NULL = COMBATANT._replace(optional=True)


def check_step(code: Builder, step: Node) -> None:
    STEPS[next(key for key in step.entries if key in STEPS)](code, step)


def _entries(node: Node) -> list[Node]:
    for entry in node.entries.values():
        if entry.is_split:
            raise RulesError(SPLIT, entry.where)
    return list(node.entries.values())


def _optional(code: Builder, step: Node, key: str, wanted: Type) -> Expr | None:
    return expression(code.scope, step[key], wanted) if key in step else None


def _asking(code: Builder, step: Node) -> tuple[Expr | None, Expr | None]:
    """Whose it is, and how it is asked for."""
    return _optional(code, step, "for", SOMEONE_OR_NULL), template(
        code.scope, step["ask"]
    ) if "ask" in step else None


def let(code: Builder, step: Node) -> None:
    for entry in _entries(step["let"]):
        with code.binding(entry.key_node):
            if entry.key not in code.scope.slots:
                code.assigned[entry.key] = entry.key_node
            code.assign(entry.key_node, expression(code.scope, entry), entry)


def roll(code: Builder, step: Node) -> None:
    tables = tuple(entry.text for entry in step["modifiers"].entries.values())
    _roll_dice(code, step, tables)
    for entry in _entries(step["modifiers"]):
        with code.binding(entry.key_node):
            bind_modifiers(code, entry, _asking(code, step)[0])


def _roll_dice(code: Builder, step: Node, modifiers: tuple[str, ...]) -> None:
    for entry in _entries(step["roll"]):
        with code.binding(entry.key_node):
            typer, origin = Typer(code.scope, entry), code.origin(entry, entry.key)
            if entry.is_scalar:
                reject_old_school_range(parse(entry), entry)
            thrown, asking = typer.present(expression(code.scope, entry), 0), _asking(code, step)
            if thrown.type.kind != "table":
                gives_faces, first_of = thrown.type.kind == "faces", _optional(code, step, "first_of", DICE)
                dice = thrown if gives_faces else typer.fit(thrown, DICE, 0, "roll")
                slot = code.bind(entry.key_node, Local(list_of(INT) if gives_faces else INT, 0))
                code.add(Roll(origin, slot, entry.key, dice, *asking, first_of, modifiers))
                continue
            if code.program.tables[thrown.type.name].roll is None and not thrown.type.loose:
                raise entry.error(
                    f"The table {thrown.type.name} has no dice. Give it some, as in 'roll: 1d20'."
                )
            number = code.unnamed(INT)
            code.add(Roll(origin, number.slot, entry.key, TableDice(DICE, thrown), *asking, None, modifiers))
            code.assign(entry.key_node, typer.lookup(thrown, [number], 0), entry)
            if any(code.program.tables[name].is_inline for name in kin(code.program, thrown.type)):
                fill_holes(code, entry, thrown, number, asking[0])


def draw(code: Builder, step: Node) -> None:
    for entry in _entries(step["draw"]):
        with code.binding(entry.key_node):
            deck = target(code.scope, entry, "draw")
            if deck.type.kind != "list":
                raise entry.error(
                    f"'draw' takes an item out of a list, and this is {deck.type}. Name a list field."
                )
            left, drawn = Typer(code.scope, entry).present(deck, 0), code.unnamed(deck.type.item)
            unnamed = code.origin(entry)._replace(is_quiet=True)
            code.add(
                Require(unnamed, left, literal(f"There is nothing left in {spaced(label(deck))} to draw."))
            )
            code.add(Draw(code.origin(entry), drawn.slot, entry.key, left, *_asking(code, step)))
            rest = Arithmetic(left.type, (left, ListOf(left.type, (drawn,))), (Operator("list", "-"),))
            code.add(Set(unnamed, deck, rest))
            code.add(Let(unnamed, code.bind(entry.key_node, drawn), "", drawn))


def choose(code: Builder, step: Node) -> None:
    if ("from" in step) == ("options" in step):
        with code.binding(step["choose"]):
            raise RulesError(
                "'choose' needs 'from' or 'options' beside it. Give it one of them.", step["choose"].where
            )
    elif "options" in step:
        _menu(code, step)
    else:
        with code.binding(step["choose"]):
            _choice(code, step, items(code.scope, step["from"]))


def _choice(code: Builder, step: Node, options: Expr) -> Local:
    name, scope, option = step["choose"], code.scope, options.type.item
    wanted = option
    if (
        option.kind == "combatant"
        and "default" in step
        and expression(scope, step["default"]).type.kind == "list"
    ):
        wanted = list_of(option._replace(optional=True))
    default, asking = _optional(code, step, "default", wanted._replace(optional=True)), _asking(code, step)
    numbers = None
    if "numbered_by" in step:
        scope.looping.append(("option", option))
        try:
            numbers = Comprehension(list_of(INT), 0, options, expression(scope, step["numbered_by"], INT))
        finally:
            scope.looping.pop()
    shows = tuple(_shown(code, node) for node in step["shows"].items)
    helps = tuple((word, node["about"].text.strip()) for word, node in step["options"].entries.items())
    slot = code.bind(name, Local(option, 0))
    ruled = tuple(word for word, node in step["options"].entries.items() if node["by_ruling"].plain())
    origin = code.origin(name)
    code.add(Choose(origin, slot, name.text, options, default, *asking, numbers, shows, helps, ruled))
    return Local(option, slot)


def _shown(code: Builder, name: Node) -> Local:
    found = code.scope.lookup(name.text, name.place)
    if not isinstance(found, Local) or name.text == "option":
        raise name.error(
            f"'shows' lists an action's own names, and tactics can read '{name}' anyway. Remove it."
        )
    return found


def _menu(code: Builder, step: Node) -> None:
    """The word is copied to a slot of its own, since an option's steps may bind its name again."""
    scope, options = code.scope, step["options"].entries
    tests = tuple(
        code.test(option["when"]) if "when" in option else literal(True) for option in options.values()
    )
    word = code.unnamed(one_of(*options))
    with code.binding(step["choose"]):
        chosen = _choice(code, step, Offered(list_of(word.type), tuple(options), tests))
        code.add(Let(code.origin(step), word.slot, "", chosen))
    before, on_every_path = set(scope.bound), None
    for name, option in options.items():
        scope.bound = set(before)
        if (body := code.block(option["steps"])).steps:
            is_chosen = Compare(BOOL, "==", word, literal(name))
            code.add(If(code.origin(option)._replace(is_shown=False), is_chosen, body))
        on_every_path = scope.bound if on_every_path is None else on_every_path & scope.bound
    scope.bound = on_every_path or before


def set_(code: Builder, step: Node) -> None:
    for entry in _entries(step["set"]):
        with code.report.attempt(entry.where):
            changed = target(code.scope, entry.key_node, "set")
            if changed.type.kind == "dice" and entry.is_scalar:
                reject_old_school_range(parse(entry), entry)
            _store(code, entry, changed, expression(code.scope, entry))


def change(code: Builder, step: Node) -> None:
    for entry in _entries(step["change"]):
        with code.report.attempt(entry.where):
            typer, changed = Typer(code.scope, entry), target(code.scope, entry.key_node, "change")
            if changed.type.kind not in ("int", "number", "dice", "list"):
                raise entry.key_node.error(
                    f"'change' adds to a field, and this one is {changed.type}. Use 'set'."
                )
            old = Typer(code.scope, entry.key_node).present(changed, 0)
            sign, amount = _signed(code, entry, is_list=changed.type.kind == "list")
            _store(code, entry, changed, operators.arithmetic(typer, [old, amount], [sign], [0, 0]))


def _signed(code: Builder, entry: Node, *, is_list: bool) -> tuple[str, Expr]:
    """`-damage` is explained as a subtraction, and `-[item]` takes the item out."""
    typer = Typer(code.scope, entry)
    if is_list and entry.is_scalar and (tree := parse(entry)).form == "sign" and tree.word == "-":
        return "-", typer.present(check_syntax(typer, tree.parts[0]), 0)
    amount = typer.present(expression(code.scope, entry), 0)
    match amount:
        case Arithmetic(operands=(Literal(value=0), taken), operators=(Operator(sign="-"),)):
            return "-", taken
    return "+", amount


def _store(code: Builder, entry: Node, changed: Expr, value: Expr) -> None:
    typer = Typer(code.scope, entry)
    for option in changed.options if isinstance(changed, Pick) else (changed,):
        value = typer.fit(value, option.type, 0, entry.key)
    # In `explain`, a step's own name comes first.
    name = "" if label(changed) in code.scope.slots else label(changed)
    code.add(Set(code.origin(entry, name), changed, value))


def _given(code: Builder, step: Node, inputs: Fields, owner: str, *supplied: str) -> Given:
    written = _entries(step["with"]) + [
        Node(name.value, name.place, key=name.text, key_place=name.place) for name in step["pass"].items
    ]
    given, seen = {}, set(supplied)
    for entry in written:
        with code.report.attempt(entry.where):
            if entry.key not in inputs.by_name:
                raise code.context.unknown(
                    f"{owner} has no input '{entry.key}'.", entry.key, inputs.by_name, entry.where
                )
            if entry.key in given:
                raise RulesError(
                    f"'{entry.key}' is given twice. Keep it in 'with' or in 'pass'.", entry.where
                )
            seen.add(entry.key)
            given[entry.key] = expression(code.scope, entry, inputs.by_name[entry.key].type)
    missing = [f"'{field.name}'" for field in inputs if field.required and field.name not in seen]
    if missing and len(given) == len(written):
        code.report.error(f"{owner} needs {listing(missing)}. Add that under 'with' or 'pass'.", step.place)
    return given


def _condition(code: Builder, node: Node) -> str:
    name = code.context.require("condition", node, code.program.conditions)
    if code.program.conditions[name].active:
        raise node.error(f"{name} comes and goes by its own 'while'. Change what that looks at instead.")
    return name


def _event(code: Builder, node: Node) -> str:
    if node.text == "expired":
        raise node.error("'expired' is only a trigger, for a condition that runs out. Use another event.")
    return code.context.require("event", node, code.program.events)


def apply(code: Builder, step: Node) -> None:
    name = _condition(code, step["apply"])
    given = _given(code, step, code.program.conditions[name].inputs, f"The condition {name}")
    bearer = expression(code.scope, step["to"], COMBATANT)
    if "rounds" not in step and "until" not in step:
        apply_for(code, code.origin(step, ""), name, bearer, given, Duration())
        return
    rounds, times = _optional(code, step, "rounds", INT), _optional(code, step, "times", INT)
    until = _event(code, step["until"]) if "until" in step else None
    whose = _optional(code, step, "of", COMBATANT) or literal(None)
    code.add(
        Apply(
            code.origin(step, ""),
            name,
            bearer,
            given,
            rounds or literal(None),
            until,
            times or literal(1),
            whose,
        )
    )


def inflict(code: Builder, step: Node) -> None:
    victim = code.unnamed(COMBATANT)
    code.add(Let(code.origin(step), victim.slot, "", expression(code.scope, step["to"], COMBATANT)))
    for effect in read_effects(code.scope.context, step["inflict"]):
        add_effect(code, effect, victim)


def remove(code: Builder, step: Node) -> None:
    name = _condition(code, step["remove"])
    only = _optional(code, step, "only", Type("instance", name)) or literal(None)
    code.add(Remove(code.origin(step), name, expression(code.scope, step["from"], COMBATANT), only))


def _outputs_slot(code: Builder, step: Node, owner: str, outputs: dict[str, Field]) -> int | None:
    found = Type("outputs", owner, tuple(outputs), tuple(field.type for field in outputs.values()))
    return code.bind(step["as"], Local(found, 0)) if "as" in step else None


def emit(code: Builder, step: Node) -> None:
    with code.binding(step["as"]):
        name, bearer = _event(code, step["emit"]), expression(code.scope, step["to"], COMBATANT)
        inputs, outputs = code.program.events[name]
        given = _given(code, step, inputs, f"The event {name}")
        slot = _outputs_slot(code, step, name, {output: inputs.by_name[output] for output in outputs})
        code.add(Emit(code.origin(step, ""), name, bearer, given, slot))


def call(code: Builder, step: Node) -> None:
    with code.binding(step["as"]):
        action = code.program.actions[code.context.require("action", step["call"], code.program.actions)]
        given = _given(code, step, action.inputs, f"The action {action.name}")
        code.add(
            Call(
                code.origin(step, ""),
                action.name,
                given,
                _outputs_slot(code, step, action.name, action.outputs),
            )
        )


def run(code: Builder, step: Node) -> None:
    with code.binding(step["as"]):
        row = Typer(code.scope, step["run"]).present(expression(code.scope, step["run"]), 0)
        if row.type.kind != "row":
            raise step["run"].error(
                f"'run' takes a row of a table with columns or steps, but this is {row.type}."
            )
        tables, table = code.program.tables, code.program.tables[row.type.name]
        # Where any like table may turn up, an input is needed if one of them has no default for it.
        needed = {
            field.name: field
            for name in kin(code.program, row.type)
            for field in tables[name].inputs
            if field.required
        }
        given = _given(code, step, Fields(table.inputs.by_name | needed), f"The table {table.name}")
        slot = _outputs_slot(
            code, step, table.name, {name: table.inputs.by_name[name] for name in table.outputs}
        )
        code.add(RunRow(code.origin(step, ""), row, given, slot, tuple(table.outputs)))


def if_(code: Builder, step: Node) -> None:
    test, before = code.test(step["if"]), set(code.scope.bound)
    then = code.block(step["then"])
    after_then, code.scope.bound = code.scope.bound, before
    code.add(If(code.origin(step["if"], ""), test, then, code.block(step["else"])))
    code.scope.bound &= after_then


def each(code: Builder, step: Node) -> None:
    scope, name = code.scope, step["each"]
    source: Expr = Literal(list_of(UNKNOWN), ())
    with code.report.attempt(step.place):
        source = items(scope, step["in"])
    origin, before, is_own, slot = code.origin(step), set(scope.bound), name.text not in scope.slots, 0
    with code.binding(name):
        slot = code.bind(name, Local(source.type.item, 0))
    code.own(slot, source.type.item)
    spare, _ = scope.new_slot(), scope.new_slot()
    code.add(Each(origin, slot, source, code.block(step["do"]), spare))
    code.owners, scope.bound = origin.owners, before
    if is_own:
        del scope.slots[name.text], scope.types[name.text]


def while_(code: Builder, step: Node) -> None:
    test, before = code.test(step["while"]), set(code.scope.bound)
    code.add(While(code.origin(step["while"], ""), test, code.block(step["do"])))
    code.scope.bound = before


def require(code: Builder, step: Node) -> None:
    test = truth(code.scope, step["require"])
    unmet = literal(f"This needs: {step['require']}")
    code.add(
        Require(
            code.origin(step), test, template(code.scope, step["otherwise"]) if "otherwise" in step else unmet
        )
    )
    if isinstance(test, Literal) and test.value is False:
        code.scope.bound |= code.scope.slots.keys()


def say(code: Builder, step: Node) -> None:
    code.add(Say(code.origin(step["say"]), template(code.scope, step["say"])))


def turn(code: Builder, step: Node) -> None:
    name, given = "", {}
    if "action" in step:
        name = code.context.require("action", step["action"], code.program.actions)
    if name or "with" in step or "pass" in step:
        usual = code.program.fight.turn if code.program.fight else ""
        inputs = code.program.actions[name or usual].inputs if name or usual else Fields()
        actor = [field.name for field in inputs if (field.name, field.type.kind) == ("actor", "combatant")]
        given = _given(code, step, inputs, f"The action {name or usual}", *actor)
    who, at = expression(code.scope, step["turn"], COMBATANT), _optional(code, step, "at", NUMBER)
    code.add(QueueTurn(code.origin(step), who, at or literal(0), name, given))


def delay(code: Builder, step: Node) -> None:
    who, amount = expression(code.scope, step["delay"], COMBATANT), expression(code.scope, step["by"], NUMBER)
    code.add(Delay(code.origin(step), who, amount))


def join(code: Builder, step: Node) -> None:
    with code.binding(step["as"]):
        entry = code.context.require("roster entry", step["join"], code.program.roster)
        side = expression(code.scope, step["side"], TEXT)
        slot = code.bind(step["as"], Local(COMBATANT, 0)) if "as" in step else code.scope.new_slot()
        sheet = code.program.roster[entry]
        dice = {one.name: sheet.values.get(one.name) for one in code.program.sheet if one.type.is_numeric}
        dice |= {f"rounds {one.condition}": one.rounds for one in sheet.conditions}
        thrown = [
            rolled(code, code.origin(step), name, Literal(DICE, value))
            for name, value in dice.items()
            if isinstance(value, Pool | Combined)
        ]
        code.add(Join(code.origin(step), slot, entry, side, tuple(thrown)))
        code.add(Emit(code.origin(step), "fight_start", Local(COMBATANT, slot), {}, None))


def broken(code: Builder, step: Node) -> None:
    """In the place of a step that failed its schema."""
    code.scope.has_holes = True


STEPS: dict[str, Callable[[Builder, Node], None]] = {
    step.__name__.rstrip("_"): step
    for step in (
        *(let, roll, draw, choose, set_, change, apply, inflict, remove, emit, call, run),
        *(if_, each, while_, require, say, turn, delay, join, broken),
    )
}
