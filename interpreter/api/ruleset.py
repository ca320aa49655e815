"""Loading a ruleset, and the questions that can be put to one.

The parser, the checker and the solvers are imported where they are needed: a referee's second command
should wait for none of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, Problem, Report, RulesError, in_order
from ..merge.origins import Origins
from ..model.program import Program, Sheet
from ..paths import locate
from ..read.nodes import Node
from ..run.encounter import Encounter
from ..run.fight import Fight
from ..run.luck import Asker, Luck
from ..run.machine import Machine
from . import cache
from .results import Resolution
from .scene import Choices, Inputs, Rolls, Scene, find_action, new_seed, read_choices, read_inputs

if TYPE_CHECKING:
    from ..merge.layers import Source
    from ..odds.sampled_fights import Setup
    from .examples import ExampleResult
    from .odds import Odds
    from .simulation import Simulation


def load(rules: str | PathLike[str]) -> Ruleset:
    """A built-in ruleset by its name, or any by its path."""
    path = locate(str(rules), Path.cwd())
    program = cache.fetch(path)
    if program is None:
        origins = Origins()
        program = _read(path, origins, with_examples=False)[1]
        cache.keep(path, origins, program)
    return Ruleset(program, path)


def check(rules: str | PathLike[str], origins: Origins | None = None) -> Ruleset:
    """As `load`, but always from the files, and with the examples checked too."""
    from .examples import check_examples

    path = locate(str(rules), Path.cwd())
    source, program = _read(path, origins or Origins(), with_examples=True)
    ruleset = Ruleset(program, path)
    ruleset.source = source
    report = Report()
    check_examples(ruleset.traced, source.document["examples"], report)
    report.finish()
    return ruleset


def _read(path: Path, origins: Origins, *, with_examples: bool) -> tuple[Source, Program]:
    from ..check.ruleset import check_ruleset
    from ..merge.layers import merge_ruleset

    report = Report()
    source = merge_ruleset(path, origins, report, with_examples=with_examples)
    program = check_ruleset(source, report)
    report.finish()
    return source, program


class Ruleset:
    def __init__(self, program: Program, path: Path, characters: Mapping[str, Sheet] | None = None) -> None:
        self.program = program
        self.path = path
        self.characters = characters or {}

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def warnings(self) -> list[Problem]:
        return in_order(self.program.warnings)

    @cached_property
    def source(self) -> Source:
        return _read(self.path, Origins(), with_examples=True)[0]

    @cached_property
    def traced(self) -> Machine:
        return Machine(self.program, traced=True)

    @cached_property
    def machine(self) -> Machine:
        return Machine(self.program)

    def resolve(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        rolls: Rolls | None = None,
        choices: Choices | None = None,
        seed: int | None = None,
        asker: Asker | None = None,
    ) -> Resolution:
        """One action on fresh combatants, explained. Dice beyond `rolls` come from the seed."""
        found = find_action(self.program, Node(action))
        scene = Scene(self.traced, self.characters)
        scene.begin(rolls, choices, seed, asker)
        scene.do(found, read_inputs(inputs), copies=True)
        return scene.result(found.name)

    def odds(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        of: Iterable[str] | None = None,
        choices: Choices | None = None,
        samples: int | None = None,
        seed: int | None = None,
    ) -> Odds:
        """Exact chances of the outputs, or of the expressions in `of`. With `samples`, an estimate."""
        from .odds import Inquiry

        seed = new_seed(seed)
        found = find_action(self.program, Node(action))
        luck = Luck(seed, read_choices(self.program, choices))
        asked = [of] if isinstance(of, str) else of or ()
        inquiry = Inquiry(self.machine, found, read_inputs(inputs), asked, luck, self.characters)
        return (
            inquiry.exact() if samples is None else inquiry.sampled(_at_least_one("samples", samples), seed)
        )

    def simulate(
        self,
        encounter: str | PathLike[str],
        fights: int = 10_000,
        *,
        seed: int | None = None,
        jobs: int = 1,
        exact: bool = False,
        inputs: Inputs | None = None,
        choices: Choices | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Simulation:
        """Plays the encounter unattended. `progress` is told of each batch of fights that is done."""
        from ..odds.exact_fights import solve_fight
        from ..odds.sampled_fights import play_fights
        from .simulation import summarise

        setup = self._setup(encounter, inputs, choices, new_seed(seed))
        sides = {who.name: who.side for who in setup.deploy()[0].everyone}
        if exact:
            return summarise(solve_fight(setup), sides, None, None)
        tally = play_fights(setup, _at_least_one("fights", fights), _at_least_one("jobs", jobs), progress)
        return summarise(tally, sides, setup.seed, fights)

    def replay(
        self,
        encounter: str | PathLike[str],
        number: int,
        *,
        seed: int,
        inputs: Inputs | None = None,
        choices: Choices | None = None,
    ) -> Resolution:
        """One fight of a simulation, counting from 1, with its whole story."""
        setup = self._setup(encounter, inputs, choices, seed)
        scene = Scene(self.traced, self.characters)
        given = setup.encounter.deploy(scene.muster)
        scene.begin(None, choices, seed)
        scene.luck.reseed(setup.seed_of(_at_least_one("number", number)))
        fight = Fight(scene.world)
        stopped = []
        try:
            fight.start(given)
            if not fight.is_over:
                fight.play("end")
        except RulesError as error:
            stopped = [f"The fight stopped here.\n{error}"]
        scene.inputs = {who.name: who for who in scene.world.everyone}
        scene.outputs = {"winner": fight.winner, "rounds": scene.world.this_round}
        result = scene.result()
        result.warnings[:] = stopped
        return result

    def test(self) -> list[ExampleResult]:
        """Runs the ruleset's own examples."""
        from .examples import run_example

        return [run_example(self.traced, example) for example in self.source.document["examples"].items]

    def _setup(
        self, encounter: str | PathLike[str], inputs: Inputs | None, choices: Choices | None, seed: int
    ) -> Setup:
        from ..odds.sampled_fights import Setup

        planned = Encounter.read(Path(encounter)).given(read_inputs(inputs))
        return Setup(self.program, planned, self.characters, read_choices(self.program, choices), seed)


def _at_least_one(name: str, number: int) -> int:
    if type(number) is not int or number < 1:
        raise InputError(f"{name} must be a whole number from 1 up, and this is {number}.")
    return number
