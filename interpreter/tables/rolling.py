"""Rolling on a table by itself, outside any action."""

from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from ..dice_roller import Throw, throw_dice
from ..documents.nodes import Node
from ..engine import inline
from ..engine.dice import SeededDice
from ..engine.world import World
from ..errors import InputError, RulesError, past_limit
from ..inputs.arguments import Rolls, at_least_one, new_seed, read_rolls
from ..inputs.asking import NOBODY, Asking
from ..language.chances import reach
from ..language.printing import for_people, plain
from ..language.program import Table
from ..language.ranges import touching
from ..language.scalars import read_dice
from ..loaded_rules import LoadedRules
from ..play.resolver import faces_left_over
from ..ruleset import as_loaded
from .layout import dice_for, lay_out

MOST_ROWS = 1_000
MOST_THROWS = 20_000


@dataclass(frozen=True, slots=True)
class TableRoll:
    table: str
    throw: Throw
    row: str | int
    label: str  # the row's key, as it was written
    cells: dict[str, Any]
    told: dict[str, str]  # the cells that are not empty, for people
    basis: str
    rolls: list[int | str] = field(default_factory=list)  # all that it took, with those for its holes
    # For each hole: a table, the throw and a row.
    inner: list[tuple[str, Throw, str]] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        return self.throw.as_dict() | {
            "rolls": self.rolls,
            "table": self.table,
            "row": self.row,
            "cells": self.cells,
        }


class _Thrower:
    """One throw after another. The typed faces come first."""

    def __init__(self, rolls: Rolls | None, seed: int | None, asking: Asking) -> None:
        self.typed, self.seed, self.asking = read_rolls(rolls), new_seed(seed), asking
        self.seeds = SeededDice(f"{self.seed} again")
        self.throws = 0
        self.faces: list[int | str] = []

    def throw(self, dice: str) -> Throw:
        if self.throws >= MOST_THROWS:
            raise past_limit(
                "rolls for one command", MOST_THROWS, "Ask for fewer rows, or let fewer lead to others."
            )
        seed = next(self.seeds.numbers) if self.throws else self.seed
        thrown = throw_dice(dice, self.typed, seed, self.asking)
        self.typed, self.throws = self.typed[len(thrown.rolls) :], self.throws + 1
        self.faces += thrown.rolls
        return replace(thrown, seed=self.seed)


def roll_table(
    rules: LoadedRules | str | PathLike[str],
    name: str,
    dice: str | None = None,
    *,
    rolls: Rolls | None = None,
    seed: int | None = None,
) -> TableRoll:
    """Reads the row that comes up. Its steps are not run."""
    return roll_rows(rules, name, 1, dice, rolls=rolls, seed=seed)[0]


def roll_rows(
    rules: LoadedRules | str | PathLike[str],
    name: str,
    count: int,
    dice: str | None = None,
    *,
    unique: bool = False,
    rolls: Rolls | None = None,
    seed: int | None = None,
    asking: Asking = NOBODY,
) -> list[TableRoll]:
    """With `unique`, a row that has come up already is rolled again."""
    rules = as_loaded(rules)
    laid, thrower = lay_out(rules.compiler, name), _Thrower(rolls, seed, asking)
    table, world = laid.table, World(rules.compiler, SeededDice(0))
    written = dice_for(table) if table.keys.words or not dice else dice
    _check_count(table, written, at_least_one("count", count), unique=unique)
    results: list[TableRoll] = []
    seen = set()
    while len(results) < count:
        thrown = thrower.throw(written)
        position = _position(table, thrown)
        if unique and position in seen:
            continue
        seen.add(position)
        entry, cells = laid.rows[position]
        by_header, inner = dict(zip(laid.headers, cells, strict=True)), []
        with world.running(entry.place):
            filling = inline.begin(world, table.name, thrown.total)
            while inline.is_open(world, filling):
                linked, more = (
                    inline.next_hole(filling).rolled_table,
                    thrower.throw(str(inline.dice(world, filling))),
                )
                tables = rules.program.tables
                inner.append(
                    (linked, more, linked and tables[linked].rows[_position(tables[linked], more)].name)
                )
                filling = inline.fill(world, filling, more.total)
        by_header |= dict(filling[1])
        filled = {header: for_people(cell) for header, cell in by_header.items() if cell not in (None, "")}
        plain_cells = {header: plain(cell) for header, cell in by_header.items()}
        faces, thrower.faces = thrower.faces, []
        thrown = replace(thrown, warnings=faces_left_over(thrower.typed) if len(results) + 1 == count else [])
        results.append(
            TableRoll(
                table.name,
                thrown,
                plain(entry.row),
                entry.name,
                plain_cells,
                filled,
                entry.basis,
                faces,
                inner,
            )
        )
    return results


def _position(table: Table, thrown: Throw) -> int:
    if type(thrown.total) is not int or (position := table.keys.find(thrown.total)) is None:
        message = (
            f"{thrown.dice} rolled {thrown.total}, and the table has no row for that. Add one, or roll again."
        )
        raise RulesError(message, table.place)
    return position


def _check_count(table: Table, dice: str, count: int, *, unique: bool) -> None:
    if count > MOST_ROWS:
        raise InputError(f"At most {MOST_ROWS:,} rows can be rolled at once. Ask for fewer.")
    rows = len(table.rows)
    if unique and dice == str(table.roll) and not table.keys.clamps:
        possible, keys = reach(read_dice(Node(dice))), table.keys
        rows = len(
            {owner for span, owner in zip(keys.spans, keys.owners, strict=True) if touching(span, possible)}
        )
    if unique and count > rows:
        raise InputError(
            f"Only {rows:,} different rows of {table.name} can come up. Ask for fewer, or allow repeats."
        )
