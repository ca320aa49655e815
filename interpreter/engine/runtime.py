"""What compiled code can call. `NAMES`, at the end, is all that it can see."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

from .. import limits
from ..errors import InputError, Place, Refusal, RulesError, mistake
from ..language.dice import Combined, Dice, Pool, combine, floor_divide, make_pool
from ..language.expressions import Among, NotNull, Operator, label
from ..language.printing import for_people
from ..language.program import Field
from ..language.values import Row, Value, bulk, sized, sized_text
from ..spelling import counted, find, offer
from . import arrivals, choices, conditions, events, modifiers, turns
from .budget import ITEMS_PER_STEP, called_on_list, exhausted, grown, searched, too_deep
from .dice import BITS
from .options import option_named
from .world import World

LARGEST = limits.NUMBER

LEFT_OUT = object()  # an input that is still to be worked out


class UnresolvedInput(NamedTuple):
    """A `from` input as someone wrote it, before there is a list to find it in."""

    key: str
    place: Place | None


def whole(number: int) -> int:
    return number if -LARGEST <= number <= LARGEST else sized(number)


def operate(world: World, operator: Operator, left: Value, right: Value) -> Value:
    match operator:
        case "dice", sign:
            dice = combine(sign, left, right)
            world.scan(0 if isinstance(dice, int) else dice.size // 25)
            return dice
        case "list", sign:
            return (
                joined(world, left, grown(world, right))
                if sign == "+"
                else without(world, left, grown(world, right))
            )
        case "text", _:
            return sized_text(left + right)
        case _, "+":
            return sized(left + right)
        case _, "-":
            return sized(left - right)
        case _, "*":
            return sized(left * right)
    quotient = floor_divide(left, right)
    return (
        quotient
        if operator.sign == "//"
        else sized(Fraction(left, right) if operator.sign == "/" else left - quotient * right)
    )


def operate_all(world: World, operators: Sequence[Operator], operands: Sequence[Value]) -> Value:
    result = operands[0]
    for operator, operand in zip(operators, operands[1:], strict=True):
        result = operate(world, operator, result, operand)
    return result


def joined(world: World, items: tuple[Value, ...], more: tuple[Value, ...]) -> tuple[Value, ...]:
    world.spend(1 + len(more) + len(items) // ITEMS_PER_STEP)
    return items + more


def without(world: World, items: tuple[Value, ...], unwanted: tuple[Value, ...]) -> tuple[Value, ...]:
    world.spend(1 + len(unwanted) + len(items) // 2)
    if len(unwanted) == 1:
        position = items.index(unwanted[0]) if unwanted[0] in items else len(items)
        return items[:position] + items[position + 1 :]
    owed, left = Counter(unwanted), []
    for one in items:
        if owed[one]:
            owed[one] -= 1
        else:
            left.append(one)
    return tuple(left)


def is_null(check: NotNull) -> NoReturn:
    name = f"'{label(check)}'" if label(check) else "This"
    raise RulesError(f"{name} is null, so it can't be used here. Test it with '!= null' first.", check.place)


def not_null(value: Value, check: NotNull) -> Value:
    return is_null(check) if value is None else value


def among(value: Value, check: Among) -> Value:
    if type(value) is tuple:
        return tuple(among(one, check) for one in value)
    if value is not None and value not in check.words:
        raise RulesError(f"{label(check) or 'This'} can't be '{value}' here. {offer(value, check.words)}")
    return value


def position_of(items: tuple[Value, ...], which: int | Row | str) -> int:
    if isinstance(which, int):
        if -len(items) <= which < len(items):
            return which % len(items)
        raise RulesError(
            f"A list of {counted(len(items), 'item')} has no [{which}]. The first is [0]; test len() first."
        )
    if which in items:
        return items.index(which)
    key = which if isinstance(which, str) else str(which.key)
    for wanted in ("name", "key") if isinstance(which, str) else ("key",):
        for position, row in enumerate(items):
            if row and str(getattr(row, wanted)) == key:
                return position
    raise RulesError(f"This list has no '{key}': it holds {for_people(items)}. Test for it first.")


def item(items: tuple[Value, ...], which: int | Row | str) -> Value:
    if type(which) is int and -len(items) <= which < len(items):
        return items[which]
    return items[position_of(items, which)]


def with_item(
    world: World, items: tuple[Value, ...], which: int | Row | str, value: Value
) -> tuple[Value, ...]:
    world.spend(bulk(value) + len(items) // ITEMS_PER_STEP)
    position = position_of(items, which)
    return (*items[:position], value, *items[position + 1 :])


def with_cell(world: World, row: Row, column: str, value: Value) -> Row:
    """A cell that is back at its table's value is dropped from `changes`, so the row equals an unedited one."""
    world.spend(bulk(value))
    changes, cells = (
        dict(row.changes) | {column: value},
        world.program.tables[row.table].rows[row.position].value,
    )
    if column in cells and cells[column] == value:
        del changes[column]
    return row._replace(changes=tuple(sorted(changes.items())))


def sliced(
    world: World, items: tuple[Value, ...], start: int | None, stop: int | None, step: int | None
) -> Value:
    if step == 0:
        raise RulesError("A slice can't go in steps of 0. Give it another step.")
    return searched(world, items[start:stop:step])


def table_items(world: World, table: str, kind: str) -> tuple[Value, ...]:
    rows = [entry.row for entry in world.program.tables[table].rows]
    world.scan(len(rows))
    return tuple(rows if kind == "row" else [str(row.key) if kind == "text" else row.key for row in rows])


def table_dice(world: World, table: str) -> Dice:
    if (dice := world.program.tables[table].roll) is None:
        raise RulesError(f"The table {table} has no dice. Give it some, as in 'roll: 1d20'.")
    return dice


def text(world: World, *pieces: Value) -> str:
    line = ""
    for piece in pieces:
        line = sized_text(line + for_people(piece))
    world.spend(len(line) // 50)
    return line


def roll(world: World, dice: Dice) -> int:
    if type(dice) is Combined and dice.operators == ("+",) and type(dice.parts[1]) is int:
        return whole(roll(world, dice.parts[0]) + dice.parts[1])
    if type(dice) is Pool and dice.number == 1 and not (dice.suffix or dice.style):
        return (next(world.dice.numbers) * dice.sides >> BITS) + 1
    total = world.dice.total(dice)
    world.scan(2 * world.dice.thrown)
    return total


def roll_faces(world: World, dice: Dice) -> tuple[int, ...]:
    faces = world.dice.faces(dice)
    world.scan(2 * world.dice.thrown)
    return faces


def unset(field: Field) -> Value:
    """The default of an omitted input, or a placeholder if it must be computed."""
    if field.among and field.default:
        return UnresolvedInput(field.default, field.place)
    return LEFT_OUT if field.derived or field.among else field.default


def one_from(field: Field, options: tuple[Value, ...], wanted: UnresolvedInput | object) -> Value:
    if isinstance(wanted, UnresolvedInput):
        try:
            return option_named(wanted.key, options, field.name)
        except InputError as error:
            raise mistake(error.problems[0].message, wanted.place) from None
    if not (options or field.type.optional):
        raise Refusal(f"There is no {field.name} to use.")
    return options[0] if options else None


def refuse(reason: str) -> NoReturn:
    raise Refusal(reason or "The rules don't allow this.")


def side_named(world: World, side: str) -> str:
    return find(side, world.sides) or side


NAMES: dict[str, Any] = {
    function.__name__: function
    for function in (
        *(abs, all, any, bool, int, len, max, min, next, reversed, str, sum, tuple, type, zip),
        *(
            whole,
            sized,
            operate,
            operate_all,
            joined,
            without,
            combine,
            make_pool,
            searched,
            grown,
            called_on_list,
        ),
        *(is_null, not_null, among, item, with_item, with_cell, sliced, table_items, table_dice, text),
        *(roll, roll_faces, one_from, refuse, side_named, exhausted, too_deep, UnresolvedInput),
        *(
            choices.choose,
            choices.any_of,
            conditions.apply,
            conditions.remove,
            events.emit,
            events.run_triggers,
        ),
        *(modifiers.take_plus, modifiers.add_up, modifiers.no_row_holds),
        *(turns.queue_turn, turns.delay, arrivals.join),
    )
} | {"LEFT_OUT": LEFT_OUT}
