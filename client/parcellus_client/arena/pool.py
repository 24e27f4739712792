"""The local arena's processes: handing out the groups, and noticing a bot that hangs or takes its process down."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from time import monotonic

from parcellus_client.arena.local import Plan, game_after
from parcellus_client.arena.outcome import ArenaStopped, Played, failure
from parcellus_client.arena.worker import GroupPlayed, Whereabouts, work
from parcellus_client.kit.retry import Tell

SLOW_MOVE = 10.0
_LOOK_EVERY = 0.25
# How many groups a process may be ahead of the slowest, since they wait in memory to be told in order.
_LEAD = 8
# Never a fork, which would keep this process's hash seed, and with it an order of sets that differs from run to run.
_SPAWN = multiprocessing.get_context("spawn")
# Without the second, a bot called random.py in the current folder would be imported in place of Python's module.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1"}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_locally(plan: Plan, groups: int, jobs: int, move_limit: float, tell: Tell) -> Generator[Played, None, None]:
    """Each game, in the schedule's order. Raises `ArenaStopped` when a bot fails."""
    workers: list[_Worker] = []
    ended: dict[int, GroupPlayed] = {}
    handed_out = 0
    try:
        _start(workers, plan, min(jobs, groups))
        for group in range(groups):
            while group not in ended:
                for worker in workers:
                    if worker.group is None and handed_out < min(groups, group + _LEAD * len(workers)):
                        worker.begin(handed_out)
                        handed_out += 1
                busy = {worker.group: worker for worker in workers if worker.group is not None}
                wait([worker.pipe for worker in busy.values()], _LOOK_EVERY)
                for number, worker in busy.items():
                    if answer := worker.answer(move_limit, tell):
                        ended[number] = answer
            games, fault = ended.pop(group)
            yield from games
            if fault:
                raise fault
    finally:
        _end(workers)


def _start(workers: list["_Worker"], plan: Plan, count: int) -> None:
    try:
        with _as_workers_need():
            workers.extend(_Worker(plan) for _ in range(count))
    except OSError as error:
        raise ArenaStopped(f"Cannot start {count} processes: {error.strerror}. Try a lower --jobs.") from error


def _end(workers: list["_Worker"]) -> None:
    """Those that are idle get a moment to end by themselves, so that what a bot has written to a file is kept."""
    for worker in workers:
        worker.pipe.close()
        if worker.group is not None:
            worker.process.kill()
    until = monotonic() + 2
    for worker in workers:
        worker.process.join(max(0, until - monotonic()))
        worker.process.kill()
        worker.process.join()


@contextmanager
def _as_workers_need() -> Iterator[None]:
    """A new process inherits the variables, and deafness to Ctrl-C, which is for this one to answer."""
    before = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _ENVIRONMENT:
            del os.environ[name]
        os.environ.update(before)
        signal.signal(signal.SIGINT, handler)


class _Worker:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.group: int | None = None
        self.whereabouts = _SPAWN.RawValue(Whereabouts, -1)
        self.pipe, its_end = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=work, args=(plan, its_end, self.whereabouts))
        self.process.start()
        its_end.close()
        self._doing: tuple[int, int, int] | None = None
        self._looked, self._stuck_for, self._told = monotonic(), 0.0, False

    def begin(self, group: int) -> None:
        self.group, self._doing = group, None
        with suppress(OSError):  # If it has died, `answer` finds that out.
            self.pipe.send(group)

    def answer(self, move_limit: float, tell: Tell) -> GroupPlayed | None:
        """None while it is still at work."""
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                played: GroupPlayed = self.pipe.recv()
                self.group = None
                return played
            # A process that a bot has started may hold the pipe open.
            if self.process.is_alive():
                self._watch(move_limit, tell)
                return None
        self.process.join(1)
        code = self.process.exitcode or 0
        how = f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
        if self.whereabouts.entrant < 0:
            raise ArenaStopped(f"A process of the arena {how}.")
        raise self._failure(f"Its process {how} {self._where()}.")

    def _watch(self, move_limit: float, tell: Tell) -> None:
        at, now = self.whereabouts, monotonic()
        doing = (at.entrant, at.game, at.seq)
        # A long gap is no thinking time: the whole arena was suspended, or its output was held up.
        self._stuck_for = self._stuck_for + min(now - self._looked, 1) if doing == self._doing else 0
        self._doing, self._looked = doing, now
        if at.entrant < 0:
            return
        if self._stuck_for >= move_limit:
            self.process.terminate()  # It prints where it was.
            self.process.join(1)
            raise self._failure(f"It took over {move_limit:g} s {self._where()}. --move-limit SECONDS allows more.")
        if self._stuck_for >= SLOW_MOVE and not self._told:
            self._told = True
            tell(f"{self._bot()} has taken {SLOW_MOVE:g} s so far {self._where()}. The limit is {move_limit:g} s.")

    def _failure(self, how: str) -> ArenaStopped:
        at = self.whereabouts
        return failure(self._bot(), [how], game_after(self.plan, at.game, at.seq, at.moves) if at.seq else None)

    def _bot(self) -> str:
        return self.plan.names[self.whereabouts.entrant]

    def _where(self) -> str:
        at = self.whereabouts
        return f"at a move of game {at.game}" if at.seq else "while it was being loaded"
