"""Durations and effects as people write them, such as `on fire for 1d4 rounds`, and the steps that carry them out."""

import re

from ...documents.nodes import Node
from ...language.dice import Dice, combine, extremes
from ...language.expressions import Compare, Expr, Literal
from ...language.program import LOSING_TURNS, LOST_TURN, Duration, Effect
from ...language.scalars import read_dice
from ...language.steps import Apply, Block, Given, If, Origin, Roll
from ...language.types import BOOL, DICE, INT
from ...spelling import find, listing, spaced
from .blocks import Builder
from .context import Context
from .data import pick
from .health import health_step
from .typer import literal

AMOUNT = r"((?:[0-9]|d[0-9%F]).*?)"
DAMAGE = re.compile(rf"{AMOUNT} damage", re.IGNORECASE)
HEALING = re.compile(rf"heals? {AMOUNT}", re.IGNORECASE)
LOST_TURNS = re.compile(rf"loses? {AMOUNT} turns?", re.IGNORECASE)
ROUNDS = re.compile(rf"(?:for )?{AMOUNT} rounds?", re.IGNORECASE)
UNTIL = re.compile(r"until (.+?)(?: ([0-9]{1,9}) times?)?", re.IGNORECASE)
WITH_DURATION = re.compile(r"(.+?) ((?:for|until) .+)", re.IGNORECASE)
DURATIONS = "Write it like '3 rounds', '1d4 rounds', 'until harmed' or 'until turn end 2 times'"
EFFECTS = (
    "An effect is like '1d6 damage', 'heals 1d4', 'loses 1 turn', 'CONDITION' or 'CONDITION for 2 rounds'."
)


def read_duration(context: Context, node: Node, text: str, cure: str = f"{DURATIONS}.") -> Duration:
    if found := ROUNDS.fullmatch(text):
        return Duration(rounds=_amount(node, found[1]))
    if not (found := UNTIL.fullmatch(text)) or not int(found[2] or 1):
        raise node.error(f"'{text}' is no duration. {cure}")
    events = [name for name in context.program.events if name != "expired"]
    event = pick(context, found[1], events, f"There is no event called '{found[1]}'.", node.place)
    return Duration(until=event, times=int(found[2] or 1))


def _amount(node: Node, text: str) -> Dice:
    """Never below 0, so 1d4-2 damage heals nobody."""
    dice = read_dice(node.holding(text))
    return combine("max", dice, 0) if extremes(dice)[0] < 0 else dice


def read_effects(context: Context, written: Node) -> tuple[Effect, ...]:
    effects = []
    for item in written.items:
        if not item.is_scalar:
            raise item.error(f"'inflicts' takes plain words. {EFFECTS}")
        for part in re.finditer(r"[^;,\s][^;,]*", item.text):
            node = Node(" ".join(part[0].split()).removesuffix("."), item.place_at(part.start()))
            with context.report.attempt(node.place):
                effects.append(_effect(context, node))
    return tuple(effects)


def _effect(context: Context, node: Node) -> Effect:
    text, conditions = node.text, context.program.written("conditions")
    name, duration = text, Duration()
    if not find(text, conditions):
        if found := DAMAGE.fullmatch(spaced(text)):
            return Effect(node.place, damage=_amount(node, found[1]))
        if found := HEALING.fullmatch(spaced(text)):
            return Effect(node.place, damage=_amount(node, found[1]), heals=True)
        if found := LOST_TURNS.fullmatch(spaced(text)):
            return Effect(node.place, None, LOSING_TURNS, Duration(None, LOST_TURN, _amount(node, found[1])))
        if found := WITH_DURATION.fullmatch(text):
            cure = "Write it like 'for 3 rounds', 'for 1d4 rounds' or 'until harmed'."
            name, duration = found[1], read_duration(context, node, found[2], cure)
        elif re.search(r"[0-9]", text):
            raise node.error(f"'{text}' is no effect. {EFFECTS}")
    condition = conditions[
        pick(context, name, conditions, f"There is no condition called '{name}'.", node.place)
    ]
    if condition.active:
        raise node.error(f"{condition.name} comes and goes by its own 'while', so nothing can inflict it.")
    if needed := listing(one.name for one in condition.inputs if one.required):
        raise node.error(f"{condition.name} needs {needed}. Give that a default, or use an 'apply' step.")
    return Effect(node.place, None, condition.name, duration)


def add_effect(code: Builder, effect: Effect, who: Expr) -> None:
    origin = Origin(effect.place, code.owners, begins=effect.place)
    if effect.damage is not None:
        amount = rolled(code, origin, "healing" if effect.heals else "damage", Literal(DICE, effect.damage))
        code.add(health_step(code.program, "heal" if effect.heals else "harm", origin, who, amount))
    else:
        apply_for(code, origin, effect.condition, who, {}, effect.duration)


def rolled(code: Builder, origin: Origin, name: str, dice: Expr) -> Expr:
    total = code.unnamed(INT)._replace(name=name)
    code.add(Roll(origin, total.slot, name, dice))
    return total


def apply_for(code: Builder, origin: Origin, name: str, who: Expr, given: Given, duration: Duration) -> None:
    """With an empty duration, the condition's own `lasts` is used."""

    def number(dice: Dice | None, what: str) -> Expr:
        return (
            literal(dice) if isinstance(dice, int | None) else rolled(code, origin, what, Literal(DICE, dice))
        )

    duration = code.program.conditions[name].lasts if duration == Duration() else duration
    rounds = number(duration.rounds, f"rounds {spaced(name)}")
    times = number(duration.times if duration.until else 1, "turns lost")
    step = Apply(origin, name, who, given, rounds, duration.until, times, literal(None))
    is_sure = not duration.until or extremes(duration.times)[0] > 0
    code.add(step if is_sure else If(origin, Compare(BOOL, ">", times, literal(0)), Block((step,))))
