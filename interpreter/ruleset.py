"""Loading a ruleset, and the questions that can be put to one.

The parser, the checker and the solvers are imported where they are needed: a referee's second command
should wait for none of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Unpack, overload

from .errors import InputError, Report
from .inputs.arguments import (
    Choices,
    Inputs,
    Prefer,
    Rolls,
    Supplied,
    at_least_one,
    frozen_copy,
    listed_texts,
    new_seed,
    read_choices,
    read_inputs,
    read_prefer,
)
from .inputs.plus import Named
from .language.program import Program
from .loaded_rules import LoadedRules
from .loader import cache
from .loader.merge.origins import Origins
from .paths import locate
from .play.resolver import asked, resolved
from .play.results import Question, Resolution

if TYPE_CHECKING:
    from .inputs.encounter import Encounter, WrittenEncounter
    from .lab.comparison import Comparison
    from .lab.progress import Run
    from .lab.questions import Lab
    from .lab.simulation import Simulation
    from .lab.sweeps import Vary
    from .loader.merge.layers import Source
    from .odds.inquiry import Inquiry, Odds
    from .play.examples import ExampleResult
    from .play.fight import Fight

Files: TypeAlias = Mapping[Any, str | bytes]
Loaded = TypeVar("Loaded", bound=LoadedRules)


def load(rules: str | PathLike[str], *, files: Files | None = None, sheet_files: bool = False) -> Ruleset:
    """A built-in ruleset by its name, or any by its path.

    `files` maps paths to texts that take the place of the disk's. Text that is given for a combatant never
    names a file unless `sheet_files` is true, so it may come from a stranger. A `Path` always names one.
    """
    origins = _origins(files)
    path = locate(str(rules), Path.cwd(), unsaved=origins.unsaved)
    if not files and (cached := cache.fetch(path)):
        program, origins = cached
    else:
        program = read_ruleset(path, origins, with_examples=False)[1]
        if not files:
            cache.keep(path, origins, program)
    return Ruleset(program, path, origins=origins, sheet_files=sheet_files)


def check(
    rules: str | PathLike[str], origins: Origins | None = None, *, files: Files | None = None
) -> Ruleset:
    """As `load`, but always from the files, and with the examples checked too."""
    from .play.examples import check_examples, unknown_rules_covered

    origins = origins or _origins(files)
    path = locate(str(rules), Path.cwd(), unsaved=origins.unsaved)
    source, program = read_ruleset(path, origins, with_examples=True)
    ruleset = Ruleset(program, path, origins=origins)
    ruleset.source = source
    report = Report()
    check_examples(ruleset, source.document["examples"], report)
    report.finish()
    program.warnings += unknown_rules_covered(source)
    return ruleset


def as_loaded(rules: Loaded | str | PathLike[str]) -> Loaded | Ruleset:
    return load(rules) if isinstance(rules, str | PathLike) else rules


def _origins(files: Files | None) -> Origins:
    if not all(isinstance(text, str | bytes) for text in (files or {}).values()):
        raise InputError("'files' maps each path to its text.")
    return Origins(
        unsaved={
            Path(name).resolve(): text.encode(errors="replace") if isinstance(text, str) else text
            for name, text in (files or {}).items()
        }
    )


def read_ruleset(path: Path, origins: Origins, *, with_examples: bool) -> tuple[Source, Program]:
    from .loader.check.house_rule_errors import told_at_house_rule
    from .loader.check.ruleset import check_ruleset
    from .loader.merge.layers import merge_ruleset

    report = Report()
    source = merge_ruleset(path, origins, report, with_examples=with_examples)
    program = check_ruleset(source, report)
    top = source.layers[-1]
    if any(place and place.file not in top.files for _, place in report.errors):
        for base in top.bases:
            read_ruleset(base, origins, with_examples=False)  # a base's own mistakes are told in the base
        report.errors = told_at_house_rule(report.errors, source)
    report.finish()
    program.warnings = report.warnings
    return source, program


class Ruleset(LoadedRules):
    @cached_property
    def source(self) -> Source:
        return read_ruleset(self.path, Origins(unsaved=self.origins.unsaved), with_examples=True)[0]

    @overload
    def resolve(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        rolls: Rolls | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
        plus: Named | None = None,
        seed: int | None = None,
    ) -> Resolution: ...

    @overload
    def resolve(
        self, action: str, inputs: Inputs | None = None, **supplied: Unpack[Supplied]
    ) -> Resolution | Question[Resolution]: ...

    def resolve(
        self,
        action: str,
        inputs: Inputs | None = None,
        **supplied: Unpack[Supplied],
    ) -> Resolution | Question[Resolution]:
        """One action on fresh combatants, explained. Dice beyond `rolls` come from the seed."""

        found, written = self.action(action), read_inputs(inputs)
        supplied = frozen_copy(supplied) | {"seed": new_seed(supplied.get("seed"))}
        return asked(partial(resolved, self, found, written, supplied), supplied.get("ask"))

    def odds(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        of: Iterable[str] | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
        plus: Named | None = None,
        samples: int | None = None,
        seed: int | None = None,
    ) -> Odds:
        """Exact chances of the outputs, or of the expressions in `of`. With `samples`, an estimate."""
        seed = new_seed(seed)
        inquiry = _inquiry(self, action, inputs, listed_texts(of), choices, prefer, seed, plus)
        return inquiry.exact() if samples is None else inquiry.sampled(at_least_one("samples", samples), seed)

    def compare_odds(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        against: Sequence[LoadedRules] = (),
        vary: Vary | None = None,
        of: Iterable[str] | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
        plus: Named | None = None,
        samples: int | None = None,
        seed: int | None = None,
        is_rough: bool = False,
    ) -> Run[Comparison[Odds]]:
        """As `odds`, under other rules too, and for each value of one or two inputs, constants or cells."""
        from .lab.comparison import OddsComparisonRun

        def inquiry(rules: LoadedRules, varied: Inputs) -> Inquiry:
            return _inquiry(
                rules, action, {**(inputs or {}), **varied}, wanted, choices, prefer, chosen_seed, plus
            )

        chosen_seed, wanted = new_seed(seed), listed_texts(of)
        samples = None if samples is None else at_least_one("samples", samples)
        return OddsComparisonRun(
            [self, *against], vary, action, inquiry, samples, chosen_seed, is_rough=is_rough
        )

    def fight(
        self,
        encounter: WrittenEncounter,
        *,
        seed: int | None = None,
        inputs: Inputs | None = None,
        prefer: Prefer | None = None,
    ) -> Fight:
        """With everyone on the field, ready to `start`."""
        from .play.fight import Fight

        return Fight.from_encounter(self, planned(encounter, inputs, prefer), new_seed(seed))

    def resume(self, saved: Mapping[str, Any]) -> Fight:
        """From what `Fight.save` gave."""
        from .play.fight import Fight

        return Fight.from_saved(self, saved)

    def simulate(
        self,
        encounter: WrittenEncounter,
        fights: int = 10_000,
        *,
        seed: int | None = None,
        jobs: int = 1,
        exact: bool = False,
        inputs: Inputs | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Simulation:
        """Plays the encounter unattended. `progress` is told of each batch of fights that is done."""
        lab = self.lab(encounter, seed=seed, jobs=jobs, inputs=inputs, choices=choices, prefer=prefer)
        return lab.simulate(fights, exact=exact).result(progress)

    def lab(
        self,
        encounter: WrittenEncounter,
        *,
        seed: int | None = None,
        jobs: int | None = 1,
        inputs: Inputs | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
    ) -> Lab:
        """For questions about many fights of the encounter. With `jobs=None`, a long run uses every core."""
        from .lab.questions import Lab
        from .lab.sampling import Sampling

        jobs = None if jobs is None else at_least_one("jobs", jobs)
        return Lab(Sampling(self, planned(encounter, inputs, prefer), choices, new_seed(seed), jobs))

    def replay(
        self,
        encounter: WrittenEncounter,
        number: int,
        *,
        seed: int,
        inputs: Inputs | None = None,
        choices: Choices | None = None,
        prefer: Prefer | None = None,
    ) -> Resolution:
        """One fight of a simulation, counting from 1, with its whole story."""
        from .lab.fight_runner import seed_of_fight
        from .play.live_fight import LiveFight

        number, seed = at_least_one("number", number), new_seed(seed)
        fight = LiveFight.new(self, planned(encounter, inputs, prefer), seed, self.characters, number=number)
        return fight.replay(seed_of_fight(seed, number), choices)

    def test(self) -> list[ExampleResult]:
        """Runs the ruleset's own examples."""
        from .play.examples import run_example

        return [run_example(self, example) for example in self.source.document["examples"].items]


def _inquiry(
    rules: LoadedRules,
    action: str,
    inputs: Inputs | None,
    of: list[str],
    choices: Choices | None,
    prefer: Prefer | None,
    seed: int,
    plus: Named | None,
) -> Inquiry:
    from .odds.inquiry import Inquiry

    answers = read_choices(rules.program, choices)
    return Inquiry(
        rules, rules.action(action), read_inputs(inputs), of, answers, read_prefer(prefer), seed, plus
    )


def planned(
    encounter: WrittenEncounter, inputs: Inputs | None = None, prefer: Prefer | None = None
) -> Encounter:
    from .inputs.encounter import Encounter

    return Encounter.read(encounter).given(read_inputs(inputs)).preferring(read_prefer(prefer))
