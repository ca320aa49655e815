"""Rolls, draws and choices while explaining: they may be typed, or asked for, and all are recorded."""

from typing import Any, NamedTuple

from ..engine import choices
from ..engine.options import option_named
from ..engine.world import Combatant, World
from ..errors import InputError
from ..inputs.asking import Asking, Prompt
from ..inputs.faces import TypedDice
from ..inputs.plus import faces_and_plus, plus_at_a_roll
from ..language.dice import Dice, pools
from ..language.effects import effect_text
from ..language.printing import as_typed, by_label, for_people, plain
from ..language.program import TableRow
from ..language.steps import Choose, Draw, Roll
from ..language.values import Plus, Row, Value
from ..spelling import spaced


class Chosen(NamedTuple):
    value: Value
    reason: choices.Reason
    among: int  # how many different options there were


class Answers:
    def __init__(self, world: World, dice: TypedDice, asking: Asking) -> None:
        self.world = world
        self.dice = dice
        self.asking = asking
        self.choices: dict[str, list[Any]] = {}
        self.dropped_plus: list[Plus] = []

    def ask(self, prompt: Prompt) -> str:
        """One who will lose their turn is not asked about their place in the order, or what they mean to do."""
        is_pointless = (
            self.world.is_setting_order and isinstance(prompt.who, Combatant) and prompt.who.loses_turns()
        )
        return "" if is_pointless else self.asking.answer(prompt)

    def with_modifiers(self, prompt: Prompt, step: Roll) -> Prompt:
        if not self.asking.is_asked(prompt.who):
            return prompt
        rows = [row for name in step.modifiers for row in self.world.program.tables[name].rows]
        rows.sort(key=lambda row: row.value["when"] is not None)  # those that must be named come first
        return prompt._replace(
            modifiers=tuple(row.name for row in rows),
            help=tuple((row.name, _modifier_help(row)) for row in rows),
        )

    def option_help(self, step: Choose, option: Value) -> str:
        program = self.world.program
        if isinstance(option, Combatant):
            return f"on the side {spaced(option.side)}"
        if isinstance(option, Row):
            row = program.tables[option.table].rows[option.position]
            cells = row.value | dict(option.changes)
            own = ", ".join(
                f"{spaced(name)} {for_people(cell)}"
                for name, cell in cells.items()
                if name not in row.defaulted
            )
            return (
                row.about or str(cells.get("text") or "") or "; ".join(map(effect_text, row.inflicts)) or own
            )
        return dict(step.helps).get(option, "")

    def drop_plus(self, depth: int) -> None:
        """What was named at a prompt lasts until the action that asked is over."""
        if self.world.plus:
            self.dropped_plus += [plus for plus in self.world.plus if plus.depth >= depth]
            self.world.plus = tuple(plus for plus in self.world.plus if plus.depth < depth)

    def roll(
        self, step: Roll, who: Combatant | None, text: str, dice: Dice, first_of: Dice | None, depth: int
    ) -> Value:
        source, was_asked = self.dice, False
        if not source.given and any(pool.number for pool in pools(dice)):
            prompt = Prompt(who, "roll", step.name, text, str(dice))._replace(
                faces=sum(pool.number for pool in pools(dice)),
                may_need_more=any(pool.explode or pool.reroll for pool in pools(dice)),
            )
            faces, named = faces_and_plus(self.ask(self.with_modifiers(prompt, step)), dice)
            self.world.plus += plus_at_a_roll(self.world.program, named, step.modifiers, who, depth)
            source.given += faces
            was_asked = bool(source.given)
        is_split = first_of is not None and source.split_call(first_of)
        value = source.faces(dice) if step.dice.type.kind == "faces" else source.total(dice)
        self.world.scan(2 * source.thrown)
        if was_asked and len(source.given) > is_split and first_of is None:
            raise InputError(f"That is more faces than {dice} needs. For a total, type = before it.")
        return value

    def draw(self, step: Draw, who: Combatant | None, text: str, items: tuple[Value, ...]) -> Value:
        if not self.dice.given:
            prompt = Prompt(who, "roll", step.name, text, options=tuple(by_label(items)))
            self.dice.given += filter(None, [self.ask(prompt)])
        return self.dice.drawn_item(items, step.name)

    def choose(
        self,
        step: Choose,
        who: Combatant | None,
        text: str,
        options: tuple[Value, ...],
        default: Value,
        numbers: tuple[int, ...],
        shown: tuple[Value, ...],
    ) -> Chosen:
        candidates, reason = choices.candidates(
            self.world, step, who, options, default, lambda: numbers, shown
        )
        chosen = choices.one_at_random(self.world, candidates)
        labels = {option: label for label, option in by_label(options).items()}
        if reason != "chosen" and len(labels) > 1:
            numbered = dict(zip(options, numbers, strict=False))
            own_numbers = tuple(numbered[option] for option in labels) if numbers else None
            prompt = Prompt(
                who, "choice", step.name, text, None, tuple(labels.values()), labels[chosen], own_numbers
            )
            if self.asking.is_asked(who):
                prompt = prompt._replace(
                    help=tuple((label, self.option_help(step, one)) for one, label in labels.items())
                )
            if answer := self.ask(prompt):
                chosen, reason = option_named(answer, options, step.name, numbers), "chosen"
        self.choices.setdefault(step.name, []).append(
            plain(chosen) if labels[chosen] == as_typed(plain(chosen)) else labels[chosen]
        )
        return Chosen(chosen, reason, len(labels))


def _modifier_help(row: TableRow) -> str:
    value = row.value["value"]
    amount = f"{value:+}" if isinstance(value, int) else spaced(str(value))
    return ". ".join(
        filter(
            None, [amount + ", and it counts by itself when it applies" * bool(row.value["when"]), row.about]
        )
    )
