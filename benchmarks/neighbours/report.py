"""The bounds, and a line for each load."""

import re
import subprocess
from collections import Counter
from pathlib import Path
from statistics import median

from .bystander import Times

MOST_TIMES_QUIET, WORST_MOVE, WORST_HARD, MOST_MEGABYTES = 5, 0.25, 1.0, 200
WORST_SCHEDULE = 1.0


class Report:
    """The first times that are added are the quiet ones."""

    def __init__(self) -> None:
        self.missed: list[str] = []
        self._quiet = 0.0

    def add(self, name: str, times: Times, statuses: Counter[int] | None = None) -> None:
        usual, worst, hard = median(times.moves), max(times.moves), max(times.hard, default=0)
        self._quiet, statuses = self._quiet or usual, statuses or Counter()
        in_time = usual <= MOST_TIMES_QUIET * self._quiet and worst < WORST_MOVE and hard < WORST_HARD
        answers = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
        figures = f"{usual * 1000:5.1f} ms{usual / self._quiet:7.1f}{worst * 1000:7.0f} ms{hard * 1000:5.0f} ms"
        self._print(name, f"{figures}  {answers}", in_time and not {500, 503} & {*statuses})

    def add_season_starts(self, starts: list[tuple[float, float]]) -> None:
        planned, answered = map(max, zip(*starts, strict=True))
        figures = f"{planned * 1000:5.0f} ms, and {answered * 1000:.0f} ms until the first round is dealt and shown"
        self._print(f"the slowest of {len(starts)} seasons' schedules", figures, planned < WORST_SCHEDULE)

    def add_memory(self, pid: int) -> None:
        peak = _peak_megabytes(pid)
        self._print("peak memory, with the process of house:hard", f"{peak:5.0f} MB", peak < MOST_MEGABYTES)

    def _print(self, name: str, figures: str, within: bool) -> None:
        print(f"{' ' if within else '!'} {name[:58]:58}{figures}", flush=True)
        if not within:
            self.missed.append(name)


def _peak_megabytes(pid: int) -> float:
    """The sum of each process's own peak, which Linux keeps."""
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True, check=False).stdout.split()
    statuses = [Path(f"/proc/{process}/status").read_text() for process in (pid, *children)]
    return sum(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) * 1024 / 1e6
