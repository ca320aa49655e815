"""What every question about an encounter starts from, and how its fights are cut into batches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from ..documents.nodes import Node
from ..engine.rounds import Rounds
from ..engine.world import World
from ..errors import InputError, RulesError
from ..inputs.arguments import Choices, Prefer, read_choices, read_inputs, read_prefer
from ..inputs.encounter import Encounter, dice_for_extras
from ..language import expressions as e
from ..language import steps as s
from ..language.dice import extremes
from ..language.types import COMBATANT, TEXT, Type, one_of
from ..loaded_rules import LoadedRules
from ..spelling import offer
from ..text import tidy
from .days import Day
from .fight_runner import Batch, Setup, first_side
from .sweeps import varied_rules
from .workers import Workers

LARGEST_BATCH = 50
# Every 100 fights, check whether the interval is narrow enough to stop. So the number of jobs changes nothing.
FIGHTS_PER_LOOK = 100


@dataclass(frozen=True, slots=True)
class Sampling:
    rules: LoadedRules
    encounter: Encounter
    choices: Choices | None
    seed: int
    jobs: int | None
    day: Day | None = None

    def setup(self, of: Sequence[str] = (), *, is_watched: bool = False, keeps_lines: bool = False) -> Setup:
        rules, queries = self.rules, []
        if of:
            from ..inputs.queries import Query

            names = self.names_at_the_end()
            queries = [Query(rules.program, Node(tidy(text)), None, names) for text in of]
            _check_sides([query.expr for query in queries], names["winner"].words)
        return Setup(
            rules.program,
            self.encounter,
            rules.characters,
            read_choices(rules.program, self.choices),
            self.seed,
            rules.sheet_files,
            queries,
            is_watched,
            keeps_lines,
            self.day,
        )

    def field(self, throws: int | None = None) -> World:
        """The world as the first fight begins, or with the encounter's dice at their lowest (0) or highest (1)."""
        throw = dice_for_extras(self.seed, 1) if throws is None else lambda dice: extremes(dice)[throws]
        world = self.setup().deploy(self.rules.compiler, throw)[0]
        Rounds(world)  # which refuses rules that can't play a fight
        return world

    def with_day(self, day: Day) -> "Sampling":
        """It sets out each later fight, so that a mistake in one is found before any is played."""
        world, setup = self.field(), self.setup()
        party, rounds = first_side(world), Rounds(world)
        for encounter in day.later:
            with world.running(None):
                day.next_fight(rounds, party, encounter, setup.reader(dice_for_extras(0, 1), world))
        return replace(self, day=day)

    def varied(self, values: Mapping[str, str]) -> "Sampling":
        """With inputs, constants or cells set."""
        rules, given = varied_rules(self.rules, values, self.inputs() if values else [])
        return replace(self, rules=rules, encounter=self.encounter.given(read_inputs(given)))

    def preferring(self, tactics: Prefer) -> "Sampling":
        return replace(self, encounter=self.encounter.preferring(read_prefer(tactics)))

    def names_at_the_end(self) -> dict[str, Type]:
        """Only those who are in every fight can be named."""
        world = self.field(throws=0)
        steps = list(world.program.steps())
        new_sides = [step.side for step in steps if isinstance(step, s.Join)]
        new_sides += [
            step.value for step in steps if isinstance(step, s.Set) and isinstance(step.target, e.Identity)
        ]
        is_closed = all(isinstance(side, e.Identity) for side in new_sides)
        winner = (one_of(*world.sides) if is_closed else TEXT)._replace(optional=True)
        return dict.fromkeys((who.name for who in world.everyone), COMBATANT) | {"winner": winner}

    def inputs(self) -> list[str]:
        """All that `name=value` may begin with."""
        program, names = self.rules.program, []
        for side, members in self.encounter.sides.entries.items():
            names += [side, *(one.text or one["name"].text or one["like"].text for one in members.items)]
        start = (
            program.actions[program.fight.start].inputs.by_name
            if program.fight and program.fight.start
            else ()
        )
        try:
            return [*start, *names, *(who.name for who in self.field().everyone)]
        except RulesError:  # it may need the very input that is to be varied
            return [*start, *names]

    def workers(self, setups: Sequence[Setup]) -> Workers:
        return Workers(setups, self.rules.compiler, self.jobs)

    def batch_size(self, world: World) -> int:
        """In one process a batch is short, since a run can be cancelled only between two."""
        present = max(len(world.everyone), 1)
        return max(1, min(LARGEST_BATCH, (32 if self.jobs == 1 and present > 2 else 200) // present))


def _check_sides(asked: list[e.Expr], sides: Sequence[str] | None) -> None:
    """A test for a side that is not there would say "never", and be believed."""
    for test in e.walk(*asked):
        match test:
            case e.Compare(left=e.Identity(name="side"), right=e.Literal(value=str(side))) if sides:
                if side not in sides:
                    raise InputError(f"There is no side '{side}' in this encounter. {offer(side, sides)}")


def looks(most: int | None, step: int = FIGHTS_PER_LOOK) -> Iterator[range]:
    """The numbers of the fights from one check of the interval to the next."""
    for done in takewhile(lambda done: most is None or done < most, count(0, step)):
        yield range(done + 1, min(done + step, most or done + step) + 1)


def batches(stretches: Iterable[Sequence[int]], size: int) -> Iterator[Sequence[int]]:
    return (numbers[at : at + size] for numbers in stretches for at in range(0, len(numbers), size))


def sound(batch: Batch) -> Batch:
    if batch.error:
        raise batch.error
    return batch
