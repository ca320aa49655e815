"""Playing an encounter many times. Fight number N has its own dice, so any split into jobs gives the same."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from threading import Thread, current_thread, main_thread
from typing import TYPE_CHECKING

from .. import limits
from ..compile.compiler import Compiler
from ..errors import Problem, RulesError
from ..model.dice import Dice
from ..model.program import Program, Sheet
from ..model.values import Value
from ..rounds.encounter import Encounter, dice_for_extras
from ..rounds.loop import Rounds
from ..rounds.muster import Muster
from ..world.dice import SeededDice
from ..world.state import Answers, Combatant, World
from .tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Future

BATCH = 50
MOST_READ_AHEAD = 1_000  # steps for each combatant
MOST_JOBS = 61 if sys.platform == "win32" else 256  # Windows can wait for no more processes than that


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a process needs to play the fights."""

    program: Program
    encounter: Encounter
    characters: Mapping[str, Sheet]
    answers: Answers
    seed: int
    sheet_files: bool

    def deploy(
        self, compiler: Compiler, throw: Callable[[Dice], int]
    ) -> tuple[World, dict[str, Value], bool]:
        """With the inputs of the start, and whether the encounter had dice to throw."""
        world = World(compiler, SeededDice(self.seed))
        world.answers = self.answers
        muster = Muster(world, self.characters, sheet_files=self.sheet_files)
        muster.throw = throw
        return world, self.encounter.deploy(muster), bool(muster.throws)


def seed_of_fight(seed: int, number: int) -> str:
    return f"{seed}/{number}"


class Arena:
    def __init__(self, compiler: Compiler, setup: Setup) -> None:
        self.compiler, self.setup, self.seed = compiler, setup, setup.seed
        self.world, self.given, is_rolled = setup.deploy(compiler, dice_for_extras(setup.seed, 1))
        self.rounds = Rounds(self.world)
        self.fresh = self.rounds.save()
        self.blank = Tally.of(self.world, varies=is_rolled)
        self.first_readings = [(who, _all_readings(who)) for who in self.world.cast]

    def play(self, numbers: range) -> Tally:
        rounds, given, tally = self.rounds, self.given, self.blank.emptied()
        number = 0
        try:
            with self.world.running(rounds.rules.place):
                for number in numbers:
                    if tally.varies:
                        world, given, _ = self.setup.deploy(self.compiler, dice_for_extras(self.seed, number))
                        rounds, tally.present = Rounds(world), len(world.everyone)
                    else:
                        rounds.restore(self.fresh, 0)
                        for who, readings in self.first_readings:
                            who.readings.update(readings)
                    rounds.world.dice.reseed(seed_of_fight(self.seed, number))
                    rounds.start(given)
                    if not rounds.is_over:
                        rounds.play("end")
                    tally.count(rounds)
                    tally.rounds[rounds.world.this_round] += 1
        except RulesError as error:
            error.fight = self.seed, number
            error.problems.append(
                Problem(f"That was in fight {number} of seed {self.seed}, which can be replayed.")
            )
            raise
        return tally


def _all_readings(who: Combatant) -> dict[int, Value]:
    """Those that can be kept. Every fight begins with the same."""
    with suppress(RulesError), who.world.running(None):
        for key, (_, can_be_kept) in who.world.rules.readers.items():
            if can_be_kept and who.world.budget > limits.ACTION_STEPS - MOST_READ_AHEAD:
                with suppress(RulesError):
                    who.readings[key]
    return dict(who.readings)


def play_fights(
    compiler: Compiler, setup: Setup, fights: int, jobs: int, progress: Callable[[int], None] | None
) -> Tally:
    """On Ctrl-C, returns the fights that are done."""
    arena, jobs = Arena(compiler, setup), min(jobs, MOST_JOBS)
    tally = arena.blank.emptied()
    size = max(1, min(BATCH, fights // (jobs * 4), 400 // len(arena.world.everyone)))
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
                    "A process that was playing fights has died. Try again with one job."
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
    Thread(target=_end_with_parent, daemon=True).start()
    _arenas.append(Arena(Compiler(setup.program), setup))


def _end_with_parent() -> None:
    """However the parent ends: nobody is left to take the results."""
    from multiprocessing import parent_process

    if parent := parent_process():
        first = os.getppid()
        # A forked worker holds its elders' ends of the pipes, so the parent's own signal of its end may never come.
        while parent.is_alive() and os.getppid() == first:
            parent.join(0.2)
        os._exit(1)


def _play_in_worker(numbers: range) -> Tally:
    return _arenas[-1].play(numbers)
