"""The kinds of step. Each declares its `effects`, from which odds work out what to keep and where to branch.

What a ruleset writes may become several of these: `when` is an `If`, `change` is a `Set`, and a menu is
a `Choose` followed by an `If` for each option.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ..errors import Place
from .expressions import Expr, Local
from .record import Record
from .tactics import View
from .types import COMBATANT

CALLER_OWNER = 0  # the slot that holds the owner of the step that called this routine

Given: TypeAlias = dict[str, Expr]  # from `with` and `pass`


class Origin(Record):
    """Where a step was written, whose it is, and how an explanation treats it."""

    place: Place | None
    owners: tuple[int, ...] = (CALLER_OWNER,)  # it belongs to the first of these slots that holds someone
    is_quiet: bool = False
    is_shown: bool | None = None  # what `explain` says of it; None leaves it to the usual rule
    begins: Place | None = None  # the written step that this is the first part of, for coverage

    @property
    def owner_names(self) -> tuple[Expr, ...]:
        return tuple(Local(COMBATANT, slot) for slot in self.owners)


class Block(Record):
    steps: tuple["Step", ...] = ()
    cost: int = 0  # toward the limit on steps, without the loops inside it


class Effects(Record):
    reads: tuple[Expr | None, ...]
    binds: int | None = None  # a slot
    changes: bool = False  # something besides its own routine's names
    blocks: tuple[Block, ...] = ()


class Let(Record):
    origin: Origin
    slot: int
    name: str
    value: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.value,), self.slot)


class Roll(Record):
    origin: Origin
    slot: int
    name: str
    dice: Expr
    whose: Expr | None = None  # from `for`
    ask: Expr | None = None
    first_of: Expr | None = None
    modifiers: tuple[str, ...] = ()  # the names of its tables of modifiers

    @property
    def effects(self) -> Effects:
        return Effects((self.dice, self.whose, self.ask, self.first_of), self.slot)


class Draw(Record):
    """Picks an item at random. A `Set` follows it, to take the item out of its list."""

    origin: Origin
    slot: int
    name: str
    items: Expr
    whose: Expr | None = None
    ask: Expr | None = None

    @property
    def effects(self) -> Effects:
        return Effects((self.items, self.whose, self.ask), self.slot)


class TakePlus(Record):
    """After a roll with `modifiers`: binds the rows of that table that someone has named, and any ruling."""

    origin: Origin
    slot: int
    table: str
    whose: Expr | None = None

    @property
    def effects(self) -> Effects:
        return Effects((self.whose, *self.origin.owner_names), self.slot)


class Choose(Record):
    origin: Origin
    slot: int
    name: str
    options: Expr
    default: Expr | None = None
    whose: Expr | None = None
    ask: Expr | None = None
    numbers: Expr | None = None  # from `numbered_by`: a number for each option
    shows: tuple[Local, ...] = ()  # what tactics may read
    helps: tuple[tuple[str, str], ...] = ()  # a menu's words, each with its `about`
    by_ruling: tuple[str, ...] = ()  # options that are the referee's to allow, so the lab does not try them

    @property
    def is_among_combatants(self) -> bool:
        return self.options.type.item.kind == "combatant"

    @property
    def view(self) -> View:
        return ("option", self.options.type.item), *((one.name, one.type) for one in self.shows)

    @property
    def has_default_list(self) -> bool:
        """Among combatants, `default` may list several who are equally good."""
        return self.is_among_combatants and self.default is not None and self.default.type.kind == "list"

    @property
    def effects(self) -> Effects:
        reads = (
            self.options,
            self.default,
            self.whose,
            self.ask,
            self.numbers,
            *self.shows,
            *self.origin.owner_names,
        )
        return Effects(reads, self.slot, changes=True)  # it uses up an answer


class Set(Record):
    origin: Origin
    target: Expr
    value: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.target, self.value), changes=True)


class Apply(Record):
    origin: Origin
    condition: str
    who: Expr
    given: Given
    rounds: Expr
    until: str | None
    times: Expr
    of: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.who, self.rounds, self.times, self.of, *self.given.values()), changes=True)


class Remove(Record):
    origin: Origin
    condition: str
    who: Expr
    only: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.who, self.only), changes=True)


class Emit(Record):
    origin: Origin
    event: str
    who: Expr
    given: Given
    slot: int | None

    @property
    def effects(self) -> Effects:
        return Effects((self.who, *self.given.values()), self.slot, changes=True)


class Call(Record):
    origin: Origin
    action: str
    given: Given
    slot: int | None

    @property
    def effects(self) -> Effects:
        return Effects((*self.given.values(), *self.origin.owner_names), self.slot, changes=True)


class RunRow(Record):
    origin: Origin
    row: Expr
    given: Given
    slot: int | None
    outputs: tuple[str, ...]

    @property
    def effects(self) -> Effects:
        return Effects((self.row, *self.given.values(), *self.origin.owner_names), self.slot, changes=True)


class If(Record):
    origin: Origin
    test: Expr
    then: Block
    otherwise: Block = Block()

    @property
    def effects(self) -> Effects:
        return Effects((self.test,), blocks=(self.then, self.otherwise))


class Each(Record):
    origin: Origin
    slot: int
    items: Expr
    body: Block
    spare: int  # the first of two slots in which odds keep the items, and how far they have come

    @property
    def effects(self) -> Effects:
        return Effects((self.items,), self.slot, blocks=(self.body,))


class While(Record):
    origin: Origin
    test: Expr
    body: Block

    @property
    def effects(self) -> Effects:
        return Effects((self.test,), blocks=(self.body,))


class Require(Record):
    origin: Origin
    test: Expr
    reason: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.test, self.reason))


class Say(Record):
    origin: Origin
    text: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.text,))


class QueueTurn(Record):
    origin: Origin
    who: Expr
    at: Expr
    action: str
    given: Given

    @property
    def effects(self) -> Effects:
        return Effects((self.who, self.at, *self.given.values()), changes=True)


class Delay(Record):
    origin: Origin
    who: Expr
    by: Expr

    @property
    def effects(self) -> Effects:
        return Effects((self.who, self.by), changes=True)


class Join(Record):
    """Brings someone in. An `Emit` of `fight_start` follows it."""

    origin: Origin
    slot: int
    entry: str
    side: Expr
    thrown: tuple[Expr, ...] = ()  # for the entry's fields that are dice

    @property
    def effects(self) -> Effects:
        return Effects((self.side, *self.thrown), self.slot, changes=True)


Step: TypeAlias = (
    Let
    | Roll
    | TakePlus
    | Draw
    | Choose
    | Set
    | Apply
    | Remove
    | Emit
    | Call
    | RunRow
    | If
    | Each
    | While
    | Require
    | Say
    | QueueTurn
    | Delay
    | Join
)


def expressions_of(step: Step) -> list[Expr]:
    return [expr for expr in step.effects.reads if expr is not None]


def all_steps(block: Block) -> Iterator[Step]:
    """With those inside them."""
    for step in block.steps:
        yield step
        for inner in step.effects.blocks:
            yield from all_steps(inner)
