"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from wordtree.progress import Progress
from wordtree.views.terminal import note

_LOG_SECONDS = 30

Estimates = bool | Callable[[], float | None]
"""Whether to show the time left at the pace so far; or what knows the seconds left better."""


class _Meter:
    def __init__(
        self, unit: str, estimates: Estimates, deadline: float, quiet_seconds: float
    ) -> None:
        self._unit, self._estimates, self._deadline = unit, estimates, deadline
        self._stage_start = (0, 0, 0.0)  # Done, total and time, at the stage's first report.
        self._log_at = time.monotonic() + quiet_seconds
        self.bar: tqdm[None] | None = None

    def __call__(self, done: int, total: int, state: str) -> None:
        now = time.monotonic()
        if total != self._stage_start[1] or done < self._stage_start[0]:
            self._stage_start = done, total, now
        text = f"{done:,}/{total:,} {self._unit}, {state}{self._time_left(done, total, now)}"
        if sys.stderr.isatty():
            self._draw(done, total, text)
        elif now > self._log_at:
            self._log_at = now + _LOG_SECONDS
            note(text)

    def _time_left(self, done: int, total: int, now: float) -> str:
        first_done, _, started = self._stage_start
        if not self._estimates or done == first_done or now < started + 1:
            return ""
        at_this_pace = (total - done) * (now - started) / (done - first_done)
        left = self._estimates() if callable(self._estimates) else at_this_pace
        if left is None:
            return ""
        if now + left > self._deadline:
            return f", stops in {tqdm.format_interval(max(self._deadline - now, 0))}"
        return f", about {tqdm.format_interval(left)} left"

    def _draw(self, done: int, total: int, text: str) -> None:
        if self.bar is None:
            layout = "{elapsed} |{bar:10}| {desc}"
            self.bar = tqdm(
                desc=text, bar_format=layout, leave=False, miniters=0, dynamic_ncols=True
            )
        self.bar.total = total
        self.bar.set_description_str(text, refresh=False)
        self.bar.update(done - self.bar.n)


@contextmanager
def progress_meter(
    unit: str, estimates: Estimates, deadline: float = math.inf, quiet_seconds: float = _LOG_SECONDS
) -> Iterator[Progress]:
    """A log gets its first line after `quiet_seconds`."""
    meter = _Meter(unit, estimates, deadline, quiet_seconds)
    try:
        yield meter
    finally:
        if meter.bar is not None:
            meter.bar.close()
