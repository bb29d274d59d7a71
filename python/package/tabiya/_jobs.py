"""Waits for the native threads, and does for them all that needs the interpreter."""

import sys
import time
import warnings
from collections.abc import Callable, Generator
from types import FrameType
from typing import Literal, TypeAlias, TypeVar

from . import _native
from .errors import InputError, PgnError, PgnWarning

T = TypeVar("T")

Errors: TypeAlias = Literal["raise", "skip"]
Progress: TypeAlias = bool | Callable[[int, int | None], object]

SECONDS_BETWEEN_UPDATES = 0.1


class Faults:
    """Raises or warns, as the caller of a public function chose."""

    def __init__(self, errors: Errors) -> None:
        if errors not in ("raise", "skip"):
            raise InputError(f"errors: expected 'raise' or 'skip', not {errors!r}")
        self._skips = errors == "skip"
        # Warnings come later, perhaps on another library's thread, but are about the caller's line.
        frame: FrameType = sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
        self._place = (frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__"))

    def report(self, fault: PgnError | PgnWarning) -> None:
        """Raises an error, or else warns of it."""
        if isinstance(fault, PgnError):
            if not self._skips:
                raise fault
            place = (fault.file, fault.line, fault.column, fault.game, fault.kind)
            fault = PgnWarning(f"{fault} (skipped)", *place)
        # Without a registry, Python does not keep the text of every warning for ever.
        file, line, module = self._place
        warnings.warn_explicit(fault, PgnWarning, file, line, module or "<unknown>")


class Meter:
    """Tells a callable, or a line on standard error, how far a call has got."""

    def __init__(self, progress: Progress, unit: str, total: int | None = None) -> None:
        if not isinstance(progress, bool) and not callable(progress):
            raise TypeError("progress is True, False or a function of (done, total)")
        self._progress = progress
        self._unit = unit
        self._total = total
        self._told = -SECONDS_BETWEEN_UPDATES
        self._state: tuple[int, int | None] = (0, None)
        self._has_drawn = False

    def update(self, done: int, total: int | None) -> None:
        """Notes the state, and tells it unless that was done a moment ago."""
        self._state = (done, total or self._total)
        if time.monotonic() - self._told >= SECONDS_BETWEEN_UPDATES:
            self.tell()

    def tell(self) -> None:
        """Tells the state."""
        self._told = time.monotonic()
        done, total = self._state
        if callable(self._progress):
            self._progress(done, total)
        elif self._progress:
            share = f" of {total:,} ({done / total:.0%})" if total else ""
            print(f"\r{self._unit}: {done:,}{share}", end="", file=sys.stderr, flush=True)
            self._has_drawn = True

    def close(self) -> None:
        """Ends the line on standard error."""
        if self._has_drawn:
            self._has_drawn = False
            print(file=sys.stderr, flush=True)


def values(
    job: "_native.Job[T]",
    faults: Faults | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
    read: Callable[[], "bytes | _native.Rows"] | None = None,
) -> Generator[T, None, None]:
    """The values of a job, which is stopped when they are no longer wanted.

    Each wait is short, so Python handles signals in between.
    """
    try:
        while True:
            news, payload = job.wait()
            if on_progress:
                on_progress(*job.progress())
            if news == "value":
                yield payload
            elif news == "fault" and faults:
                faults.report(payload)
            elif news == "read" and read:
                job.feed(read())
            elif news == "end":
                return
    finally:
        job.stop()


def metered(
    job: "_native.Job[T]",
    meter: Meter,
    faults: Faults | None = None,
    read: Callable[[], "bytes | _native.Rows"] | None = None,
) -> Generator[T, None, None]:
    """As `values`, with the job's progress shown to its end."""
    try:
        yield from values(job, faults, meter.update, read)
        meter.tell()
    finally:
        meter.close()
