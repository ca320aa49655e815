"""Expressions into closures over a frame: one builder for each form."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias

from .. import limits
from ..errors import RulesError
from ..model.dice import make_pool
from ..model.functions import FUNCTIONS
from ..model.program import Expr
from ..model.values import Value, bulk, sized, sized_text
from ..spelling import counted, offer
from .arithmetic import COMPARISONS, OPERATORS
from .plain import told
from .world import Evaluate, Frame

if TYPE_CHECKING:
    from .machine import Machine

Builder: TypeAlias = Callable[..., Evaluate]
BUILDERS: dict[str, Builder] = {}
BULKY = ("list", "text", "dice", "outputs")
GLANCES_PER_STEP = 16  # looking at an item costs far less than making one


def compile_expr(machine: Machine, expr: Expr) -> Evaluate:
    evaluate = BUILDERS[expr.form](machine, expr, *[compile_expr(machine, arg) for arg in expr.args])
    return _once(evaluate) if expr.args and _is_fixed(expr) else evaluate


def _is_fixed(expr: Expr) -> bool:
    if expr.form in ("literal", "constant"):
        return True
    is_small = expr.type.kind in ("int", "number", "dice")
    return is_small and expr.form in ("arithmetic", "pool", "call") and all(map(_is_fixed, expr.args))


def _once(evaluate: Evaluate) -> Evaluate:
    """Not before it is needed: a mistake in a branch that is never taken is no mistake."""
    found = None

    def once(f: Frame) -> Value:
        nonlocal found
        if found is None:
            found = evaluate(f)
        return found

    return once


def form(builder: Builder) -> Builder:
    BUILDERS[builder.__name__.strip("_")] = builder
    return builder


@form
def _literal(machine: Machine, expr: Expr) -> Evaluate:
    value = expr.detail
    return lambda f: value


@form
def _constant(machine: Machine, expr: Expr) -> Evaluate:
    value = machine.program.constants[expr.detail].value
    return lambda f: value


@form
def _local(machine: Machine, expr: Expr) -> Evaluate:
    return itemgetter(expr.detail)


@form
def _world(machine: Machine, expr: Expr) -> Evaluate:
    return lambda f: getattr(f[0], expr.detail)


@form
def _present(machine: Machine, expr: Expr, value: Evaluate) -> Evaluate:
    def present(f: Frame) -> Value:
        if (found := value(f)) is None:
            name = f"'{expr.label}'" if expr.label else "This"
            raise RulesError(
                f"{name} is null, so it can't be used here. Test it with '!= null' first.", expr.detail
            )
        return found

    return present


@form
def _worded(machine: Machine, expr: Expr, value: Evaluate) -> Evaluate:
    def check(found: Value) -> Value:
        if isinstance(found, tuple):
            return tuple(map(check, found))
        if found is not None and found not in expr.detail:
            raise RulesError(f"{expr.label or 'This'} can't be '{found}' here. {offer(found, expr.detail)}")
        return found

    return lambda f: check(value(f))


@form
def _field(machine: Machine, expr: Expr, who: Evaluate) -> Evaluate:
    if machine.sheets.is_bare(expr.detail):
        slot = machine.program.sheet.by_name[expr.detail].slot
        if expr.args[0].form == "local":
            holder = expr.args[0].detail
            return lambda f: f[holder].values[slot]
        return lambda f: who(f).values[slot]
    read, name = machine.sheets.read, expr.detail
    return lambda f: read(who(f), name)


@form
def _identity(machine: Machine, expr: Expr, who: Evaluate) -> Evaluate:
    return lambda f: getattr(who(f), expr.detail)


@form
def _conditions(machine: Machine, expr: Expr, who: Evaluate) -> Evaluate:
    return lambda f: machine.sheets.condition_names(who(f))


@form
def _instances(machine: Machine, expr: Expr, who: Evaluate) -> Evaluate:
    instances, name = machine.sheets.instances, expr.detail
    if name not in machine.sheets.automatic:
        return lambda f: (bearer := who(f)).conditions and instances(bearer, name)
    return lambda f: instances(who(f), name)


@form
def _cell(machine: Machine, expr: Expr, row: Evaluate) -> Evaluate:
    cell, column = machine.cell, expr.detail
    return lambda f: cell(f[0], row(f), column)


@form
def _key(machine: Machine, expr: Expr, row: Evaluate) -> Evaluate:
    return (lambda f: str(row(f).key)) if expr.type.kind == "text" else lambda f: row(f).key


@form
def _input(machine: Machine, expr: Expr, instance: Evaluate) -> Evaluate:
    position = list(machine.program.conditions[expr.args[0].type.name].inputs.by_name).index(expr.detail)
    return lambda f: instance(f).inputs[position]


@form
def _output(machine: Machine, expr: Expr, outputs: Evaluate) -> Evaluate:
    position = (expr.args[0].type.words or ()).index(expr.detail)
    return lambda f: outputs(f)[position]


@form
def _pick(machine: Machine, expr: Expr, word: Evaluate, *options: Evaluate) -> Evaluate:
    by_word = dict(zip(expr.detail, options, strict=True))
    return lambda f: by_word[word(f)](f)


@form
def _item(machine: Machine, expr: Expr, items: Evaluate, position: Evaluate) -> Evaluate:
    def item(f: Frame) -> Value:
        found, at = items(f), position(f)
        if not -len(found) <= at < len(found):
            raise RulesError(
                f"A list of {counted(len(found), 'item')} has no [{at}]. The first is [0]; test len() first."
            )
        return found[at]

    return item


@form
def _lookup(
    machine: Machine, expr: Expr, name: Evaluate, key: Evaluate, column: Evaluate | None = None
) -> Evaluate:
    tables = machine.program.tables

    def lookup(f: Frame) -> Value:
        table, wanted = tables[name(f)], key(f)
        try:
            entry = table.rows[table.keys.position(wanted, table.name)]
            if column and table.across:
                return entry.value[table.across.position(column(f), table.name)]
        except RulesError as error:
            raise error.locate(expr.detail) from None
        return entry.value if table.columns is None else entry.row

    return lookup


@form
def _has(machine: Machine, expr: Expr, name: Evaluate, key: Evaluate) -> Evaluate:
    return lambda f: machine.program.tables[name(f)].keys.find(key(f)) is not None


@form
def _items(machine: Machine, expr: Expr, name: Evaluate) -> Evaluate:
    def items(f: Frame) -> Value:
        rows = [entry.row for entry in machine.program.tables[name(f)].rows]
        f[0].spend(len(rows) // GLANCES_PER_STEP)
        kind = expr.type.item.kind
        return tuple(rows if kind == "row" else [str(row.key) if kind == "text" else row.key for row in rows])

    return items


@form
def _dice_of(machine: Machine, expr: Expr, name: Evaluate) -> Evaluate:
    def dice_of(f: Frame) -> Value:
        table = machine.program.tables[name(f)]
        if table.roll is None:
            raise RulesError(f"The table {table.name} has no dice. Give it some, as in 'roll: 1d20'.")
        return table.roll

    return dice_of


@form
def _pool(machine: Machine, expr: Expr, number: Evaluate, sides: Evaluate) -> Evaluate:
    return lambda f: make_pool(number(f), sides(f), *expr.detail)


@form
def _text(machine: Machine, expr: Expr, *pieces: Evaluate) -> Evaluate:
    def text(f: Frame) -> str:
        line = ""
        for piece in pieces:
            line = sized_text(line + told(piece(f)))
        f[0].spend(len(line) // 50)
        return line

    return text


@form
def _list(machine: Machine, expr: Expr, *items: Evaluate) -> Evaluate:
    return _paid_for(expr, lambda f: tuple([item(f) for item in items]))


def _paid_for(expr: Expr, make: Evaluate) -> Evaluate:
    if expr.type.item.kind not in BULKY:
        return make

    def paid_for(f: Frame) -> Value:
        made = make(f)
        for item in made:
            f[0].spend(bulk(item) - 1)
        return made

    return paid_for


@form
def _loop(machine: Machine, expr: Expr, source: Evaluate, item: Evaluate, *tests: Evaluate) -> Evaluate:
    cost = 1 + sum(1 for arg in expr.args[1:] for _ in arg.walk()) // 20

    passes = _and(machine, expr, *tests) if tests[1:] else tests[0] if tests else None

    def loop(f: Frame) -> Value:
        items, made = source(f), []
        if not items:
            return ()
        f[0].spend(len(items) * cost)
        f.append(None)
        try:
            for f[-1] in items:
                if passes is None or passes(f):
                    made.append(item(f))
        finally:
            f.pop()
        return tuple([inner for items in made for inner in items] if expr.detail else made)

    return _paid_for(expr, loop)


@form
def _conditional(
    machine: Machine, expr: Expr, test: Evaluate, then: Evaluate, otherwise: Evaluate
) -> Evaluate:
    return lambda f: then(f) if test(f) else otherwise(f)


@form
def _not(machine: Machine, expr: Expr, test: Evaluate) -> Evaluate:
    return lambda f: not test(f)


@form
def _and(machine: Machine, expr: Expr, *tests: Evaluate) -> Evaluate:
    def every(f: Frame) -> bool:
        for test in tests:
            if not test(f):
                return False
        return True

    return every


@form
def _or(machine: Machine, expr: Expr, *tests: Evaluate) -> Evaluate:
    def some(f: Frame) -> bool:
        for test in tests:
            if test(f):
                return True
        return False

    return some


@form
def _comparison(machine: Machine, expr: Expr, left: Evaluate, right: Evaluate) -> Evaluate:
    if expr.detail in COMPARISONS and expr.args[0].type.kind != "list":
        compare, constant = COMPARISONS[expr.detail], expr.args[1].detail
        if expr.args[1].form == "literal":
            return lambda f: compare(left(f), constant)
        return lambda f: compare(left(f), right(f))

    def search(f: Frame) -> bool:
        wanted, items = left(f), right(f)
        f[0].spend(len(items or ()) // GLANCES_PER_STEP)
        found = wanted in items if expr.detail.endswith("in") else wanted == items
        return bool(found) is (expr.detail in ("in", "=="))

    return search


@form
def _arithmetic(machine: Machine, expr: Expr, first: Evaluate, *others: Evaluate) -> Evaluate:
    steps = [
        (OPERATORS[family][symbol], other)
        for (family, symbol), other in zip(expr.detail, others, strict=True)
    ]
    most = limits.NUMBER

    def on_numbers(f: Frame) -> Value:
        value = first(f)
        for apply, other in steps:
            value = apply(value, other(f))
        return value if -most <= value <= most else sized(value)

    def on_others(f: Frame) -> Value:
        value = first(f)
        for (apply, other), (family, symbol) in zip(steps, expr.detail, strict=True):
            brought = other(f)
            value = apply(value, brought)
            if family == "list":
                f[0].spend(bulk(brought) + len(value) // (GLANCES_PER_STEP if symbol == "+" else 2))
            elif family == "dice" and not isinstance(value, int):
                f[0].spend(value.size // 200)
        return value

    return on_numbers if expr.type.kind in ("int", "number") else on_others


@form
def _call(machine: Machine, expr: Expr, *args: Evaluate) -> Evaluate:
    name, position = expr.detail
    function = FUNCTIONS[name]
    run = function.forms[position].run
    if function.reads_world:
        return lambda f: run(f[0], args[0](f))

    weigh = bulk if expr.args[0].type.innermost.kind == "dice" else len

    def call(f: Frame) -> Value:
        given = [arg(f) for arg in args]
        value = run(*given)
        if type(value) is tuple:
            f[0].spend(len(value) // 2)
        elif isinstance(given[0], tuple) and name != "len" and (size := weigh(given[0])) > GLANCES_PER_STEP:
            f[0].spend(size // 4)
        return value

    return call
