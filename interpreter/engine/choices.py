"""Deciding a choice: by an answer given beforehand, or else by a tactic, or else by the default."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from ..errors import Refusal, RulesError
from ..language.printing import as_typed
from ..language.steps import Choose
from ..language.tactics import Preferring, Tactic
from ..language.values import Value
from ..spelling import spaced
from .options import find_option, option_named
from .world import Combatant, World

Numbers: TypeAlias = Callable[[], Sequence[int]]  # worked out only if someone answers
Reason: TypeAlias = Literal["chosen", "tactics", "default", "at random"]


def choose(
    world: World,
    step: Choose,
    who: Combatant | None,
    options: tuple[Value, ...],
    default: Value,
    numbers: Numbers,
) -> Value:
    return one_at_random(world, candidates(world, step, who, options, default, numbers)[0])


def one_at_random(world: World, equally_likely: tuple[Value, ...]) -> Value:
    return world.dice.one_of(equally_likely) if equally_likely[1:] else equally_likely[0]


def candidates(
    world: World,
    step: Choose,
    who: Combatant | None,
    options: tuple[Value, ...],
    default: Value,
    numbers: Numbers,
) -> tuple[tuple[Value, ...], Reason]:
    """The options that may be taken, and why. Where there are several, one is taken at random."""
    if not options:
        raise Refusal(f"There is no {spaced(step.name)} to choose.")
    world.scan(len(options))
    if world.answers and (answer := _next_answer(world, step.name)) is not None:
        return (option_named(answer, options, step.name, numbers()),), "chosen"
    tactic = who and step.name in world.tactics and _tactic_of(who, world.tactics[step.name])
    if who and tactic and (found := _by_tactic(tactic, step, who, options, numbers)):
        return found, "tactics"
    if step.has_default_list:
        best = tuple(filter(None, default or ())) or options
    else:
        best = options if default is None else (default,)
    for stray in (one for one in best if best is not options and one not in options):
        raise RulesError(
            f"The default, {as_typed(stray)}, is not among the options for {step.name}. Make it one."
        )
    if best[1:] and world.picks_at_random and step.is_among_combatants:
        return tuple(dict.fromkeys(best)), "at random"
    return best[:1], "default"


def _next_answer(world: World, name: str) -> str | None:
    waiting = dict(world.answers)
    if name not in waiting:
        return None
    answer, waiting[name] = waiting[name][0], waiting[name][1:]
    world.answers = tuple(entry for entry in waiting.items() if entry[1])
    return answer


def _tactic_of(who: Combatant, tactics: dict[str, Tactic]) -> Tactic | None:
    """A tactic for its name wins over one for its roster entry, and that over one for its side."""
    for key in (who.name, who.origin.name, who.origin.like, who.side):
        if key in tactics:
            return tactics[key]
    return None


def _by_tactic(
    tactic: Tactic, step: Choose, who: Combatant, options: tuple[Value, ...], numbers: Numbers
) -> tuple[Value, ...]:
    world = who.world
    world.spend(len(options) + len(world.everyone) // 2)
    if tactic == "random":
        return tuple(dict.fromkeys(options))
    if tactic == "spread":
        before = world.everyone[: world.everyone.index(who)] if who in world.everyone else ()
        return (options[sum(one.side == who.side and not one.is_out() for one in before) % len(options)],)
    if isinstance(tactic, Preferring):
        for name in tactic.names:
            numbered = (
                [option for option, number in zip(options, numbers(), strict=False) if str(number) == name]
                if name.isdecimal()
                else []
            )
            if found := find_option(name, options) or numbered:
                return (found[0],)
        return ()
    score, best = tactic.scores[step.options.type.item], min if tactic.best == "lowest" else max
    scored = [(world.rules.evaluate(score, world, who, option), option) for option in options]
    known = [pair for pair in scored if pair[0] is not None]
    return (best(known, key=lambda pair: pair[0])[1],) if known else ()
