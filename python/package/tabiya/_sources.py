"""Files and file objects as the input of a job."""

import os
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Protocol, TypeAlias, TypeVar, runtime_checkable

from . import _native
from ._filters import flags
from ._jobs import Errors, Faults, Meter, Progress, metered
from .errors import InputError

T = TypeVar("T")

READ_BYTES = 1 << 18


@runtime_checkable
class Readable(Protocol):
    """A file object, of bytes or of text."""

    def read(self, size: int, /) -> bytes | str:
        """Up to so many bytes or characters, and none at the end."""


Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Readable | Iterable[Path]


class Pgn:
    """Chosen games of a source. Making one checks every argument, and reads nothing."""

    def __init__(
        self,
        source: Source,
        filters: Mapping[str, object],
        *,
        errors: Errors,
        progress: Progress,
        threads: int | None,
        encoding: str | None,
        language: str,
        unit: str = "bytes",
    ) -> None:
        self._file = source if isinstance(source, Readable) else None
        self._start = _offset(self._file)
        self._passes = 0
        self._faults = Faults(errors)
        self._meter = Meter(progress, unit)
        self._has_encoding = encoding is not None
        self.paths = [] if isinstance(source, Readable) else _paths(source)
        named = _name(source) if isinstance(source, Readable) else self.paths
        self.reading = _native.Reading(named, flags(filters), threads, encoding, language)

    def start(
        self, start_job: Callable[[_native.Reading], "_native.Job[T]"]
    ) -> Generator[T, None, None]:
        """Starts a job on the games, and returns its values."""
        if self._file is not None and self._passes:
            if self._start is None:
                raise InputError("this file object cannot seek, so it can be read only once")
            self._file.seek(self._start)  # type: ignore[attr-defined]
        self._passes += 1
        this_pass = self._passes
        return metered(
            start_job(self.reading), self._meter, self._faults, lambda: self._read(this_pass)
        )

    def _read(self, this_pass: int) -> bytes:
        assert self._file is not None
        if this_pass != self._passes:
            raise InputError("a file object cannot be read by two streams at once")
        data = self._file.read(READ_BYTES)
        if not isinstance(data, str):
            return bytes(data)
        if self._has_encoding:
            raise InputError("encoding: the file object is already decoded; open it with 'rb'")
        return data.encode(errors="surrogateescape")


def _name(file: Readable) -> str:
    name = getattr(file, "name", None)
    return name.encode(errors="replace").decode() if isinstance(name, str) and name else "<stream>"


def _offset(file: Readable | None) -> int | None:
    """Where the file stands, if it can return there."""
    try:
        return file.tell() if file.seekable() else None  # type: ignore[union-attr]
    except (AttributeError, OSError):
        return None


def _paths(source: Path | Iterable[Path]) -> list[str]:
    if isinstance(source, str) and "\n" in source:
        raise InputError("this is text, not a path; give io.StringIO(text)")
    if not isinstance(source, os.PathLike | Iterable):
        raise TypeError(f"expected a path, a list of paths or a file object, not {source!r}")
    paths = [source] if isinstance(source, str | bytes | os.PathLike) else list(source)
    if not paths:
        raise InputError("the list of files is empty")
    return [os.path.expanduser(os.fsdecode(path)) for path in paths]
