"""Expressions into Python over a frame: one builder for each form."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from .. import limits
from ..errors import RulesError
from ..model.dice import make_pool
from ..model.functions import FUNCTIONS
from ..model.program import Expr
from ..model.values import Value, bulk, sized, sized_text
from ..spelling import counted, offer
from .arithmetic import COSTLY, GLANCES_PER_STEP, OPERATORS
from .plain import told
from .python import Several, Tree
from .world import Evaluate, Frame, World

if TYPE_CHECKING:
    from .machine import Machine

Builder: TypeAlias = Callable[..., Tree]
BUILDERS: dict[str, Builder] = {}
BULKY = ("list", "text", "dice", "outputs")
COMPARISONS = {symbol: f"{{0}} {symbol} {{1}}" for symbol in ("==", "!=", "<", "<=", ">", ">=")}
WHOLE_SUMS = {("int", "+"): "{0} + {1}", ("int", "-"): "{0} - {1}"}
LOOP = """
    if not (items := {0}):
        return ()
    f[0].spend(len(items) * {1})
    made = []
    f.append(None)
    try:
        for f[-1] in items:
            if {2}:
                made += {3}
    finally:
        f.pop()
    return tuple(made)
"""


def compile_expr(machine: Machine, expr: Expr) -> Evaluate:
    """The commonest forms are spared Python's compiler: an explanation looks at many, once each."""
    if expr.form == "local":
        return itemgetter(expr.detail)
    if expr.form == "literal":
        value = expr.detail
        return lambda f: value
    return machine.python.function("return {0}", build(machine, expr))


def build(machine: Machine, expr: Expr) -> Tree:
    if id(expr) not in machine.trees:
        tree = BUILDERS[expr.form](machine, expr, *[build(machine, arg) for arg in expr.args])
        machine.trees[id(expr)] = expr, _once(machine, tree) if expr.args and _is_fixed(expr) else tree
    return machine.trees[id(expr)][1]


def _is_fixed(expr: Expr) -> bool:
    if expr.form in ("literal", "constant"):
        return True
    is_small = expr.type.kind in ("int", "number", "dice")
    return is_small and expr.form in ("arithmetic", "pool", "call") and all(map(_is_fixed, expr.args))


def _once(machine: Machine, tree: Tree) -> Tree:
    """Not before it is needed: a mistake in a branch that is never taken is no mistake."""
    return machine.python.expression("{0}[0] if {0} else {0}.setdefault(0, {1})", {}, tree)


def form(builder: Builder) -> Builder:
    BUILDERS[builder.__name__.strip("_")] = builder
    return builder


@form
def _literal(machine: Machine, expr: Expr) -> Tree:
    return machine.python.tree(expr.detail)


@form
def _constant(machine: Machine, expr: Expr) -> Tree:
    return machine.python.tree(machine.program.constants[expr.detail].value)


@form
def _local(machine: Machine, expr: Expr) -> Tree:
    return machine.python.expression("f[{0}]", expr.detail)


@form
def _world(machine: Machine, expr: Expr) -> Tree:
    return machine.python.expression("{0}(f[0])", attrgetter(expr.detail))


@form
def _present(machine: Machine, expr: Expr, value: Tree) -> Tree:
    def fail() -> NoReturn:
        name = f"'{expr.label}'" if expr.label else "This"
        cure = "Test it with '!= null' first."
        raise RulesError(f"{name} is null, so it can't be used here. {cure}", expr.detail)

    return machine.python.expression("{1}() if (found := {0}) is None else found", value, fail)


@form
def _worded(machine: Machine, expr: Expr, value: Tree) -> Tree:
    def check(found: Value) -> Value:
        if isinstance(found, tuple):
            return tuple(map(check, found))
        if found is not None and found not in expr.detail:
            raise RulesError(f"{expr.label or 'This'} can't be '{found}' here. {offer(found, expr.detail)}")
        return found

    return machine.python.expression("{0}({1})", check, value)


@form
def _field(machine: Machine, expr: Expr, who: Tree) -> Tree:
    if machine.sheets.is_bare(expr.detail):
        return machine.python.expression(
            "{0}.values[{1}]", who, machine.program.sheet.by_name[expr.detail].slot
        )
    return machine.python.expression("{0}({1}, {2})", machine.sheets.read, who, expr.detail)


@form
def _identity(machine: Machine, expr: Expr, who: Tree) -> Tree:
    return machine.python.expression("{0}({1})", attrgetter(expr.detail), who)


@form
def _conditions(machine: Machine, expr: Expr, who: Tree) -> Tree:
    return machine.python.expression("{0}({1})", machine.sheets.condition_names, who)


@form
def _instances(machine: Machine, expr: Expr, who: Tree) -> Tree:
    is_automatic = expr.detail in machine.sheets.automatic
    template = "{0}({1}, {2})" if is_automatic else "(who := {1}).conditions and {0}(who, {2})"
    return machine.python.expression(template, machine.sheets.instances, who, expr.detail)


@form
def _cell(machine: Machine, expr: Expr, row: Tree) -> Tree:
    return machine.python.expression("{0}(f[0], {1}, {2})", machine.cell, row, expr.detail)


@form
def _key(machine: Machine, expr: Expr, row: Tree) -> Tree:
    return machine.python.expression("str({0}.key)" if expr.type.kind == "text" else "{0}.key", row)


@form
def _input(machine: Machine, expr: Expr, instance: Tree) -> Tree:
    position = list(machine.program.conditions[expr.args[0].type.name].inputs.by_name).index(expr.detail)
    return machine.python.expression("{0}.inputs[{1}]", instance, position)


@form
def _output(machine: Machine, expr: Expr, outputs: Tree) -> Tree:
    return machine.python.expression("{0}[{1}]", outputs, (expr.args[0].type.words or ()).index(expr.detail))


@form
def _pick(machine: Machine, expr: Expr, word: Tree, *options: Tree) -> Tree:
    functions = (machine.python.function("return {0}", option) for option in options)
    return machine.python.expression("{0}[{1}](f)", dict(zip(expr.detail, functions, strict=True)), word)


@form
def _item(machine: Machine, expr: Expr, items: Tree, position: Tree) -> Tree:
    def item(found: tuple[Value, ...], at: int) -> Value:
        if not -len(found) <= at < len(found):
            cure = "The first is [0]; test len() first."
            raise RulesError(f"A list of {counted(len(found), 'item')} has no [{at}]. {cure}")
        return found[at]

    return machine.python.expression("{0}({1}, {2})", item, items, position)


@form
def _lookup(machine: Machine, expr: Expr, *args: Tree) -> Tree:
    @lru_cache
    def look_up(name: str, key: Value, column: Value = None) -> Value:
        table = machine.program.tables[name]
        try:
            entry = table.rows[table.keys.position(key, name)]
            if column is not None and table.across:
                return entry.value[table.across.position(column, name)]
        except RulesError as error:
            raise error.locate(expr.detail) from None
        return entry.value if table.columns is None else entry.row

    return machine.python.expression("{0}({1})", look_up, Several(args))


@form
def _has(machine: Machine, expr: Expr, name: Tree, key: Tree) -> Tree:
    return machine.python.expression("{0}[{1}].keys.find({2}) is not None", machine.program.tables, name, key)


@form
def _items(machine: Machine, expr: Expr, name: Tree) -> Tree:
    def items(world: World, table: str) -> Value:
        rows = [entry.row for entry in machine.program.tables[table].rows]
        world.spend(len(rows) // GLANCES_PER_STEP)
        kind = expr.type.item.kind
        return tuple(rows if kind == "row" else [str(row.key) if kind == "text" else row.key for row in rows])

    return machine.python.expression("{0}(f[0], {1})", items, name)


@form
def _dice_of(machine: Machine, expr: Expr, name: Tree) -> Tree:
    def dice_of(table: str) -> Value:
        if (dice := machine.program.tables[table].roll) is None:
            raise RulesError(f"The table {table} has no dice. Give it some, as in 'roll: 1d20'.")
        return dice

    return machine.python.expression("{0}({1})", dice_of, name)


@form
def _pool(machine: Machine, expr: Expr, number: Tree, sides: Tree) -> Tree:
    return machine.python.expression("{0}({1}, {2}, *{3})", make_pool, number, sides, expr.detail)


@form
def _text(machine: Machine, expr: Expr, *pieces: Tree) -> Tree:
    def text(f: Frame, *parts: Evaluate) -> str:
        line = ""
        for part in parts:
            line = sized_text(line + told(part(f)))
        f[0].spend(len(line) // 50)
        return line

    one_at_a_time = Several(machine.python.expression("lambda f: {0}", piece) for piece in pieces)
    return machine.python.expression("{0}(f, {1})", text, one_at_a_time)


@form
def _unheard(machine: Machine, expr: Expr, *pieces: Tree) -> Tree:
    """A text that nobody reads need not be put together, but a mistake in a piece of it is still a mistake."""
    tried = Several(machine.python.expression("({0},)", piece) for piece in pieces)
    return machine.python.expression("True and {0} and ''", tried)


@form
def _list(machine: Machine, expr: Expr, *items: Tree) -> Tree:
    return _paid_for(machine, expr, machine.python.expression("({0},)", Several(items)))


def _paid_for(machine: Machine, expr: Expr, made: Tree) -> Tree:
    def pay(world: World, items: tuple[Value, ...]) -> Value:
        for item in items:
            world.spend(bulk(item) - 1)
        return items

    return machine.python.expression("{0}(f[0], {1})", pay, made) if expr.type.item.kind in BULKY else made


@form
def _loop(machine: Machine, expr: Expr, source: Tree, item: Tree, *tests: Tree) -> Tree:
    python, cost = machine.python, 1 + sum(1 for arg in expr.args[1:] for _ in arg.walk()) // 20
    passes = python.expression("True and {0}", Several(tests)) if tests else True
    # With a second `for`, each item is a list already.
    added = item if expr.detail else python.expression("({0},)", item)
    return _paid_for(
        machine, expr, python.expression("{0}(f)", python.function(LOOP, source, cost, passes, added))
    )


@form
def _conditional(machine: Machine, expr: Expr, test: Tree, then: Tree, otherwise: Tree) -> Tree:
    return machine.python.expression("{1} if {0} else {2}", test, then, otherwise)


@form
def _not(machine: Machine, expr: Expr, test: Tree) -> Tree:
    return machine.python.expression("not {0}", test)


@form
def _and(machine: Machine, expr: Expr, *tests: Tree) -> Tree:
    return machine.python.expression("True if True and {0} else False", Several(tests))


@form
def _or(machine: Machine, expr: Expr, *tests: Tree) -> Tree:
    return machine.python.expression("True if False or {0} else False", Several(tests))


@form
def _comparison(machine: Machine, expr: Expr, left: Tree, right: Tree) -> Tree:
    def search(world: World, wanted: Value, items: Value) -> bool:
        world.spend(len(items or ()) // GLANCES_PER_STEP)
        found = wanted in items if expr.detail.endswith("in") else wanted == items
        return bool(found) is (expr.detail in ("in", "=="))

    if expr.detail in COMPARISONS and expr.args[0].type.kind != "list":
        return machine.python.expression(COMPARISONS[expr.detail], left, right)
    return machine.python.expression("{0}(f[0], {1}, {2})", search, left, right)


@form
def _arithmetic(machine: Machine, expr: Expr, tree: Tree, *others: Tree) -> Tree:
    python = machine.python
    for step, other in zip(expr.detail, others, strict=True):
        family, symbol = step
        if step in WHOLE_SUMS:
            tree = python.expression(WHOLE_SUMS[step], tree, other)
        elif family in COSTLY:
            tree = python.expression("{0}(f[0], {1}, {2}, {3})", COSTLY[family], symbol, tree, other)
        else:
            tree = python.expression("{0}({1}, {2})", OPERATORS[family][symbol], tree, other)
    if expr.detail[-1] not in WHOLE_SUMS:
        return tree
    return python.expression(
        "total if {1} <= (total := {0}) <= {2} else {3}(total)", tree, -limits.NUMBER, limits.NUMBER, sized
    )


@form
def _call(machine: Machine, expr: Expr, *args: Tree) -> Tree:
    name, position = expr.detail
    run, first = FUNCTIONS[name].forms[position].run, expr.args[0]
    if FUNCTIONS[name].reads_world:
        return machine.python.expression("{0}(f[0], {1})", run(World), Several(args))
    has_dice = first.type.innermost.kind == "dice"

    def call(world: World, *given: Value) -> Value:
        value = run(*given)
        if type(value) is tuple:
            world.spend(len(value) // 2)
        elif (
            isinstance(given[0], tuple) and (size := (bulk if has_dice else len)(given[0])) > GLANCES_PER_STEP
        ):
            world.spend(size // 4)
        return value

    if name != "len" and (has_dice or "list" in (first.type.kind, expr.type.kind)):
        return machine.python.expression("{0}(f[0], {1})", call, Several(args))
    return machine.python.expression("{0}({1})", run, Several(args))
