"""Data frames and other Arrow tables as the input of a job."""

import itertools
import mmap
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from typing import Protocol, TypeVar, runtime_checkable

from . import _native
from ._jobs import Errors, Faults, Meter, Progress, metered
from .errors import InputError

T = TypeVar("T")


@runtime_checkable
class ArrowStream(Protocol):
    """A table or a stream of pyarrow, polars, pandas, DuckDB or the like."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


class Frame:
    """The rows of another library's table. `is_lasting` says that each reading has them all."""

    def __init__(
        self, source: ArrowStream, *, errors: Errors, progress: Progress, is_lasting: bool = False
    ) -> None:
        if not isinstance(source, ArrowStream):
            raise TypeError(f"expected an Arrow table or stream, not {type(source).__name__}")
        count = getattr(source, "num_rows", None) or getattr(source, "height", None)
        self._faults = Faults(errors)
        self._meter = Meter(progress, "games", count if isinstance(count, int) else None)
        reader = _native.RowsReader(source.__arrow_c_stream__())
        self.schema = reader.schema()
        self._unused = [reader]
        # A stream that was used up would seem empty. What has a length is more than a stream.
        self._source = source if is_lasting or isinstance(source, Sized) else None
        # DuckDB's next query would end its stream without a word, or wait for it for ever.
        is_of_duckdb = type(source).__module__.lstrip("_").startswith("duckdb")
        self._copy = _Copy(self._unused.pop()) if is_of_duckdb else None

    def start(self, start_job: Callable[[], "_native.Job[T]"]) -> Generator[T, None, None]:
        """Starts a job on the rows, and returns its values."""
        rows = self._rows()
        return metered(start_job(), self._meter, self._faults, lambda: next(rows, b""))

    def _rows(self) -> Iterator[_native.Rows]:
        if self._copy:
            return iter(self._copy)
        if self._unused:
            return self._unused.pop()
        if self._source is None:
            raise InputError("the input is a stream, so it can be read only once")
        return _native.RowsReader(self._source.__arrow_c_stream__())


class _Copy:
    """Record batches in a temporary file, to read any number of times."""

    def __init__(self, batches: Iterable[_native.Rows]) -> None:
        with tempfile.TemporaryFile() as file:
            # An empty file cannot be mapped.
            sizes = [file.write(b"\0"), *(file.write(rows.to_bytes()) for rows in batches)]
            file.flush()
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._ends = list(itertools.accumulate(sizes))

    def __iter__(self) -> Iterator[_native.Rows]:
        for start, end in itertools.pairwise(self._ends):
            yield _native.Rows.from_bytes(self._bytes[start:end])
