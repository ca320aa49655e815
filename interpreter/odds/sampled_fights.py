"""Playing an encounter many times. Fight number N has its own dice, so any split into jobs gives the same."""

import signal
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from ..errors import Problem, RulesError
from ..model.program import Program, Sheet
from ..model.values import Value
from ..run.encounter import Encounter
from ..run.fight import Fight
from ..run.luck import Luck
from ..run.machine import Machine
from ..run.muster import Muster
from ..run.world import World
from .tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Future

BATCH = 50


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a process needs to play the fights."""

    program: Program
    encounter: Encounter
    characters: Mapping[str, Sheet]
    choices: Mapping[str, Sequence[str]]
    seed: int

    def deploy(self) -> tuple[World, dict[str, Value]]:
        world = World(Machine(self.program), Luck(self.seed, self.choices))
        return world, self.encounter.deploy(Muster(world, self.characters))

    def seed_of(self, number: int) -> str:
        return f"{self.seed}/{number}"


class Arena:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        world, self.given = setup.deploy()
        self.fight = Fight(world)
        self.fresh = self.fight.save()
        self.fields = Tally.of(setup.program).fields

    def play(self, numbers: range) -> Tally:
        fight, tally = self.fight, Tally(self.fields)
        for number in numbers:
            fight.restore(self.fresh, 0)
            fight.world.luck.reseed(self.setup.seed_of(number))
            try:
                fight.start(self.given)
                if not fight.is_over:
                    fight.play("end")
            except RulesError as error:
                replay = f"--seed {self.setup.seed} --replay {number}"
                error.problems.append(Problem(f"That was in fight {number}. To see its story, add: {replay}"))
                raise
            tally.count(fight)
            tally.rounds[fight.world.this_round] += 1
        return tally


def play_fights(setup: Setup, fights: int, jobs: int, progress: Callable[[int], None] | None) -> Tally:
    """On Ctrl-C, returns the fights that are done."""
    arena = Arena(setup)
    tally = Tally(arena.fields)
    size = max(1, min(BATCH, fights // (jobs * 4), 400 // len(arena.fight.world.everyone)))
    batches = (range(first, min(first + size, fights + 1)) for first in range(1, fights + 1, size))
    try:
        for done in map(arena.play, batches) if jobs == 1 else _in_processes(setup, batches, jobs):
            tally.add(done)
            if progress:
                progress(done.fights)
    except KeyboardInterrupt:
        if not tally.fights:
            raise
    return tally


def _in_processes(setup: Setup, batches: Iterator[range], jobs: int) -> Iterator[Tally]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    under_way: deque[Future[Tally]] = deque()
    with _ctrl_c_noted() as presses:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(setup,))
        try:
            while not presses:
                for batch in islice(batches, 4 * jobs - len(under_way)):
                    under_way.append(pool.submit(_play_in_worker, batch))
                if not under_way:
                    return
                yield under_way.popleft().result()
        except BrokenExecutor as error:
            if not presses:
                raise RulesError(
                    "A process that was playing fights has died. Try again with --jobs 1."
                ) from error
        finally:
            pool.shutdown(cancel_futures=True)
    raise KeyboardInterrupt


@contextmanager
def _ctrl_c_noted() -> Iterator[list[int]]:
    """Raised at once, it could leave a lock of the pool held, and the pool would never shut down."""
    presses: list[int] = []
    is_ours = (
        current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if is_ours:
        signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    try:
        yield presses
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


_arenas: list[Arena] = []


def _start_worker(setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _arenas.append(Arena(setup))


def _play_in_worker(numbers: range) -> Tally:
    return _arenas[-1].play(numbers)
