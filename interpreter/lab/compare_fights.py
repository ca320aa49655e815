"""Playing an encounter under one ruleset or several, at each point of a sweep. All play the same seeds."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from typing import Generic

from ..documents.outputs import OutputFile
from ..errors import InputError, Problem, RulesError
from ..loaded_rules import LoadedRules
from .comparison import Comparison, by_name
from .csv_output import FightsCsv
from .fight_runner import Batch
from .progress import Answer, Run
from .sampling import FIGHTS_PER_LOOK, Sampling, batches, looks, sound
from .simulation import Simulation, summarise
from .statistics import Difference, is_within
from .sweeps import ALL, Point, Vary, points, read_vary
from .totals import Totals


@dataclass(frozen=True, slots=True)
class Wanted:
    fights: int | None  # None for as many as `within` takes
    within: float | None
    of: Sequence[str]
    tally: bool
    exact: bool
    each: OutputFile | None


class _Playing(Run[Answer], Generic[Answer]):
    def __init__(
        self,
        sampling: Sampling,
        wanted: Wanted,
        against: Sequence[LoadedRules] = (),
        vary: Vary | None = None,
    ) -> None:
        if wanted.exact and (wanted.within or wanted.tally or wanted.each):
            raise InputError(
                "An exact answer plays no fights, so it has no margin, tally or lines. Ask for one or the other."
            )
        if sampling.day and (wanted.exact or wanted.of or wanted.each):
            raise InputError(
                "A day is many fights, so it has no exact answer, --of or --each. Leave that out."
            )
        start = sampling.rules.program.fight and sampling.rules.program.fight.start
        self.sampling, self.wanted = sampling, wanted
        self.varied = read_vary(vary, sampling.rules, start or "")
        self.is_sorted = list((vary or {}).values()) == [ALL]
        rulesets = by_name([sampling.rules, *against])
        self.names, self.points = list(rulesets), points(self.varied)
        trials = [
            replace(sampling, rules=rules).varied(dict(zip(self.varied, point, strict=True)))
            for point in self.points
            for rules in rulesets.values()
        ]
        self.size = min(one.batch_size(one.field()) for one in trials)
        self.setups = [
            one.setup(wanted.of, is_watched=wanted.tally, keeps_lines=bool(wanted.each)) for one in trials
        ]
        self.lines = None
        if wanted.each:
            conditions = [*(["ruleset"] if against else []), *self.varied]
            queries = dict(zip(wanted.of, self.setups[0].queries, strict=True))
            self.lines = FightsCsv(wanted.each, conditions, (one.field(throws=1) for one in trials), queries)
        self.tallies: dict[Point, list[Totals]] = {}  # one for each ruleset
        # The fights, by our winner and theirs.
        self.pairs: dict[Point, list[Counter[tuple[str | None, str | None]]]] = {}
        self.unfinished: Point | None = None
        each = 1 if wanted.exact else None if wanted.within else wanted.fights
        super().__init__(each and each * len(trials))

    def _work(self) -> Generator[int, None, None]:
        writing: AbstractContextManager[None] = self.lines.writing() if self.lines else nullcontext()
        with writing, self.sampling.workers(self.setups) as workers:
            for at, point in enumerate(self.points):
                arms = range(at * len(self.names), (at + 1) * len(self.names))
                if self.wanted.exact:
                    yield self._solve(point, arms)
                    continue
                jobs = (
                    (arm, numbers)
                    for numbers in batches(looks(self.wanted.fights), self.size)
                    for arm in arms
                )
                with closing(workers.play(jobs)) as played:
                    yield from self._take(point, zip(*[played] * len(arms), strict=True))

    def _solve(self, point: Point, arms: range) -> int:
        from .exact.solver import solve_fight

        self.tallies[point] = [solve_fight(self.setups[arm], self.is_cancelled) for arm in arms]
        return len(arms)

    def _take(self, point: Point, played: Iterator[tuple[Batch, ...]]) -> Iterator[int]:
        tallies = [Totals() for _ in self.names]
        self.pairs[point] = [Counter() for _ in self.names]
        for together in played:
            for name, batch in zip(self.names, together, strict=True):
                self._check(batch, name, point)
            first = tallies[0].fights + 1
            for name, batch, tally, pairs in zip(
                self.names, together, tallies, self.pairs[point], strict=True
            ):
                tally.add(batch.tally)
                if self.names[1:]:
                    pairs.update(zip(together[0].winners, batch.winners, strict=True))
                if self.lines:
                    self.lines.write(first, [*([name] if self.names[1:] else []), *point], batch)
            self.tallies[point] = tallies
            is_enough = tallies[0].fights == self.wanted.fights or self._is_sharp(point)
            self.unfinished = None if is_enough else point
            yield sum(batch.tally.fights for batch in together)
            if is_enough:
                return

    def _check(self, batch: Batch, name: str, point: Point) -> None:
        try:
            sound(batch)
        except RulesError as error:
            if self.setups[1:]:
                values = (f"{what}={value}" for what, value in zip(self.varied, point, strict=True))
                error.problems.append(Problem(f"It was played by {', with '.join([name, *values])}."))
            raise

    def _is_sharp(self, point: Point) -> bool:
        margin = self.wanted.within
        if not margin or self.tallies[point][0].fights % FIGHTS_PER_LOOK:
            return False
        if self.names[1:]:
            spans = [
                one.interval
                for at in range(1, len(self.names))
                for one in self._difference(point, at).values()
            ]
        else:
            result = self._simulation(point, 0)
            assert result.intervals
            spans = [*result.intervals["wins"].values(), result.intervals["draws"]]
            spans += [share.interval for shares in result.outputs.values() for share in shares]
        return all(is_within(span, margin) for span in spans)

    def _simulation(self, point: Point, at: int) -> Simulation:
        wanted = self.wanted
        seed = None if wanted.exact else self.sampling.seed
        tally, interrupted = self.tallies[point][at], point == self.unfinished
        sampling = self.sampling
        day = [one.name for one in (sampling.encounter, *sampling.day.later)] if sampling.day else []
        return summarise(tally, seed, wanted.of, with_deeds=wanted.tally, interrupted=interrupted, day=day)

    def _difference(self, point: Point, at: int) -> dict[str, Difference]:
        ours, theirs = self.tallies[point][0], self.tallies[point][at]
        sides = dict.fromkeys([*ours.sides.values(), *sorted(filter(None, ours.winners | theirs.winners))])
        if self.wanted.exact:
            return {side: Difference.exact(theirs.winners[side] - ours.winners[side]) for side in sides}
        both = {side: self.pairs[point][at][side, side] for side in sides}
        return {
            side: Difference.paired(
                theirs.winners[side] - both[side], ours.winners[side] - both[side], ours.fights
            )
            for side in sides
        }


class SimulationRun(_Playing[Simulation]):
    def _answer(self) -> Simulation:
        return self._simulation((), 0)


class FightComparisonRun(_Playing[Comparison[Simulation]]):
    def _answer(self) -> Comparison[Simulation]:
        named, varied, done = list(enumerate(self.names)), self.varied, list(self.tallies)
        if self.is_sorted:
            done.sort(key=lambda point: -next(iter(self._simulation(point, 0).wins.values())))
            varied = {name: [value for (value,) in done] for name in varied}
        return Comparison(
            varied,
            {name: {point: self._simulation(point, at) for point in done} for at, name in named},
            {name: {point: self._difference(point, at) for point in done} for at, name in named[1:]},
            is_sorted=self.is_sorted,
            interrupted=self.unfinished is not None or len(self.tallies) < len(self.points),
        )
