"""Remembers where games come from, so that `write_games` can spare those files."""

import collections
import contextlib
import functools
import hashlib
import itertools
import os
import stat
import weakref
from collections.abc import Iterator

# Orders the uses of all origins.
_TICKS = itertools.count()
_OPEN: "weakref.WeakValueDictionary[int, Origin]" = weakref.WeakValueDictionary()
_CLOSED: "collections.deque[Origin]" = collections.deque(maxlen=64)


def now() -> int:
    """A moment, which is later than every use so far."""
    return next(_TICKS)


def identity(file: object) -> object:
    """What is equal for a path and for all file objects that read or write the same bytes."""
    with contextlib.suppress(AttributeError, OSError, ValueError):
        status = os.stat(file if isinstance(file, str) else file.fileno())  # type: ignore[attr-defined]
        # What is written to a terminal or a socket does not come back as input.
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else object()
    return id(file)


def source(path: str) -> str:
    """Stands for a file under any of its names. It is a digest, as games take it into pickles."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()


_recent_source = functools.lru_cache(maxsize=16)(source)


def source_of(file: object) -> str | None:
    """The `source` of a file object, if it has a name."""
    name = getattr(file, "name", None)
    if not isinstance(name, str | bytes | os.PathLike):
        return None
    name = os.fsdecode(name)
    return _recent_source(name if os.path.isabs(name) else os.path.abspath(name))


def _files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    names = [it for it in os.listdir(path) if ".pgn" in it.lower() or it.lower().endswith(".zip")]
    return [os.path.join(path, name) for name in names]


class Origin:
    """The files of one call of `read_games`, or its file object."""

    def __init__(self, paths: list[str], file: object) -> None:
        self._file = file
        self._paths = [os.path.realpath(it) for path in paths for it in _files(path)]
        self.sources = {*map(source, self._paths)} if paths else {source_of(file)}
        self.last_use = now()
        _OPEN[id(self)] = self

    @functools.cached_property
    def identities(self) -> set[object]:
        """Those of all that it reads."""
        return set(map(identity, self._paths)) or {identity(self._file)}

    def source_named(self, name: str) -> str | None:
        """The `source` of the file that a job calls `name`."""
        if len(self.sources) == 1:
            return next(iter(self.sources))
        import pathlib  # It is slow to load, and `tabiya.chess.pgn` never gets here.

        # A member of an archive is named as if that were a folder.
        places = map(source, map(str, [name, *pathlib.PurePath(name).parents]))
        return next((it for it in places if it in self.sources), None)

    def use(self) -> None:
        """Notes that a game is handed out."""
        self.last_use = now()

    def close(self) -> None:
        """Notes that nothing more is read."""
        self.use()
        self._file = None
        _OPEN.pop(id(self), None)
        _CLOSED.append(self)


def _open() -> list[Origin]:
    # Another thread may add one meanwhile, and `valuerefs` alone is a single step.
    return [origin for reference in _OPEN.valuerefs() if (origin := reference())]


def readers(source: str) -> Iterator[Origin]:
    """The open and the latest closed origins that have this `source`."""
    return (origin for origin in [*_open(), *_CLOSED] if source in origin.sources)


def is_being_read(file: object) -> bool:
    """Whether more games may yet be read from the file with this `identity`."""
    return any(file in origin.identities for origin in _open())
