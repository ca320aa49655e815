"""Sharing batches of fights among processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import islice
from threading import Thread, current_thread, main_thread
from time import monotonic
from typing import TYPE_CHECKING, TypeAlias

from ..engine.compiler.functions import Compiler
from ..errors import RulesError
from .fight_runner import Batch, FightRunner, Setup

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Job: TypeAlias = tuple[int, Sequence[int]]  # the position of a setup, and the numbers of its fights

MOST_JOBS = 61 if sys.platform == "win32" else 256  # Windows can wait for no more processes than that
MOST_KEPT = 100  # kept in one process
SHORT_RUN = 1.0  # seconds


class FightRunners:
    def __init__(self, setups: Sequence[Setup], first: Compiler) -> None:
        compiler = lru_cache(MOST_KEPT)(
            lambda program: first if program is first.program else Compiler(program)
        )
        self.runner = lru_cache(MOST_KEPT)(lambda at: FightRunner(compiler(setups[at].program), setups[at]))

    def play(self, job: Job) -> Batch:
        try:
            return self.runner(job[0]).play(job[1])
        except RulesError as error:  # in setting them on the field
            return Batch(error=error)


class Workers(ExitStack):
    """With no number of `jobs`, a short run stays in this process, and a long one goes on with every core."""

    def __init__(self, setups: Sequence[Setup], compiler: Compiler, jobs: int | None) -> None:
        super().__init__()
        self.setups = setups
        self.here = FightRunners(setups, compiler)
        self.jobs = min(jobs or _cores(), MOST_JOBS)
        self.alone_until = monotonic() + (0 if jobs else SHORT_RUN)
        self.pool: ProcessPoolExecutor | None = None
        self.presses: list[int] = []

    def play(self, jobs: Iterable[Job]) -> Generator[Batch, None, None]:
        """The batches come in the order of their jobs."""
        jobs = iter(jobs)
        while self.jobs == 1 or monotonic() < self.alone_until:
            if (job := next(jobs, None)) is None:
                return
            yield self.here.play(job)
        yield from self._in_processes(jobs)

    def _in_processes(self, jobs: Iterator[Job]) -> Iterator[Batch]:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        if not self.pool:
            self.presses = self.enter_context(_ctrl_c_noted())
            self.pool = ProcessPoolExecutor(self.jobs, initializer=_start_worker, initargs=(self.setups,))
            self.callback(self.pool.shutdown, cancel_futures=True)
        under_way: deque[Future[Batch]] = deque()
        try:
            while not self.presses:
                for job in islice(jobs, 4 * self.jobs - len(under_way)):
                    under_way.append(self.pool.submit(_play_in_worker, job))
                if not under_way:
                    return
                yield under_way.popleft().result()
        except BrokenExecutor as error:
            if not self.presses:
                raise RulesError(
                    "A process that was playing fights has died. Try again with one job."
                ) from error
        finally:
            for unwanted in under_way:
                unwanted.cancel()
        raise KeyboardInterrupt


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _ctrl_c_noted() -> Iterator[list[int]]:
    """If Ctrl-C were raised at once, it could leave a lock of the pool held, and the pool would never shut down."""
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


_arenas: list[FightRunners] = []


def _start_worker(setups: Sequence[Setup]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    _arenas.append(FightRunners(setups, Compiler(setups[0].program)))


def _end_with_parent() -> None:
    """A worker stops when its parent dies, since nobody is left to take the results."""
    from multiprocessing import parent_process

    if parent := parent_process():
        first = os.getppid()
        # A forked worker inherits the earlier workers' pipes, so they may never close when the parent dies.
        while parent.is_alive() and os.getppid() == first:
            parent.join(0.2)
        os._exit(1)


def _play_in_worker(job: Job) -> Batch:
    return _arenas[-1].play(job)
