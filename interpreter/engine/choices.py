"""Deciding a choice: by an answer given beforehand, or else by a tactic, or else by the default."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias

from ..errors import Refusal, RulesError
from ..language.printing import as_typed
from ..language.steps import Choose
from ..language.tactics import EVERYONE, First, Preferring, Tactic, game_default
from ..language.values import Value
from ..spelling import spaced
from .options import find_option, option_named
from .world import Combatant, World

FEW_OPTIONS = 16  # a search through more counts toward the limit on steps

Numbers: TypeAlias = Callable[[], Sequence[int]]  # worked out only if someone answers
Reason: TypeAlias = Literal["chosen", "tactics", "default", "at random"]


def choose(
    world: World,
    step: Choose,
    who: Combatant | None,
    options: tuple[Value, ...],
    default: Value,
    numbers: Numbers,
    shown: Sequence[Value],
) -> Value:
    return one_at_random(world, candidates(world, step, who, options, default, numbers, shown)[0])


def any_of(world: World, options: tuple[Value, ...], best: tuple[Value, ...] | None) -> Value:
    """The plain case of a choice among combatants in a fight. None leaves it to `choose`."""
    if not (world.picks_at_random and 0 < len(options) < FEW_OPTIONS):
        return None
    for one in best or ():
        if one is None or one not in options:
            return None
    distinct = tuple(dict.fromkeys(best or options))
    return world.dice.one_of(distinct) if len(distinct) > 1 else distinct[0]


def one_at_random(world: World, equally_likely: tuple[Value, ...]) -> Value:
    return world.dice.one_of(equally_likely) if equally_likely[1:] else equally_likely[0]


def candidates(
    world: World,
    step: Choose,
    who: Combatant | None,
    options: tuple[Value, ...],
    default: Value,
    numbers: Numbers,
    shown: Sequence[Value],
) -> tuple[tuple[Value, ...], Reason]:
    """The options that may be taken, and why. Where there are several, one is taken at random."""
    if not options:
        raise Refusal(f"There is no {spaced(step.name)} to choose.")
    world.scan(len(options))
    if world.answers and (answer := _next_answer(world, step.name)) is not None:
        return (option_named(answer, options, step.name, numbers()),), "chosen"
    for tactic in _tactics_of(who, world.tactics[step.name]) if who and step.name in world.tactics else ():
        if who and (found := _by_tactic(tactic, step, who, options, numbers, shown)):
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


def _tactics_of(who: Combatant, tactics: dict[str, Tactic]) -> Iterator[Tactic]:
    """The encounter's, and then the game's. In each, a name wins over a roster entry, and that over a side."""
    entry = who.origin.like
    for keys in (
        (who.name, who.origin.name, entry, who.side, EVERYONE),
        (game_default(entry), game_default(EVERYONE)),
    ):
        for key in keys:
            if key in tactics:
                yield tactics[key]
                break


def _by_tactic(
    tactic: Tactic,
    step: Choose,
    who: Combatant,
    options: tuple[Value, ...],
    numbers: Numbers,
    shown: Sequence[Value],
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
    evaluate = world.rules.evaluate
    if isinstance(tactic, First):
        for take, tests in tactic.cases:
            holds = tests is None or (
                step.view in tests and evaluate(tests[step.view], world, who, None, *shown)
            )
            if holds and (taken := _by_tactic(take, step, who, options, numbers, shown)):
                return taken
        return ()
    if not (score := tactic.scores.get(step.view)):
        return ()
    best = min if tactic.best == "lowest" else max
    scored = [(evaluate(score, world, who, option, *shown), option) for option in options]
    known = [pair for pair in scored if pair[0] is not None]
    return (best(known, key=lambda pair: pair[0])[1],) if known else ()
