"""Reading and writing whole games."""

from __future__ import annotations

import io
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import IO, TYPE_CHECKING, Any

from . import _origins
from ._game import Game
from ._jobs import Errors, Progress
from ._native import pgn as _native
from ._sources import Path, Pgn, Source
from .chess import pgn
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._filters import Filters


def read_games(
    path: Source,
    *,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
    encoding: str | None = None,
    language: str = "en",
    **filters: Unpack[Filters],
) -> Generator[Game, None, None]:
    """The games of a PGN source in their order, with comments and variations.

    Args:
        path: A file (plain, zstd, gzip, bzip2 or zip), a folder, a list of those, or a file object.
        errors: `"raise"` a `PgnError` at an invalid game, or `"skip"` it with a `PgnWarning`.
        progress: `True` for a line on standard error, or a function of the bytes done and in all.
        threads: How many work at once. The default is every core; the results are the same.
        encoding: That of text which is not UTF-8, such as `windows-1251`, in place of a guess.
        language: That of the piece letters, such as `de` for `Sf3`.
        filters: The command's flags, such as `player="Ada"`, `elo=(2000, None)`, `where="mate"`
            or `limit=100`.
    """
    games = Pgn(
        path,
        filters,
        errors=errors,
        progress=progress,
        threads=threads,
        encoding=encoding,
        language=language,
    )
    origin = _origins.Origin(games.paths, None if games.paths else path)
    return _each(games.start(_native.start_games), origin)


def _each(
    batches: Generator[tuple[str, list[Game]], None, None], origin: _origins.Origin
) -> Generator[Game, None, None]:
    with closing(origin), closing(batches):
        for name, games in batches:
            source = origin.source_named(name)
            # A game that the caller has let go of is freed, even while the rest wait.
            games.reverse()
            while games:
                games[-1]._source = source
                origin.use()
                yield games.pop()


def write_games(games: pgn.Game | Iterable[pgn.Game], path: Path | IO[Any]) -> None:
    """Writes games in the standard's export format to a file object, or to a path.

    A path is compressed if it ends in `.zst`, `.gz`, `.bz2` or `.zip`. The file is replaced only
    once every game is written, so the games may be read from it meanwhile.

    Raises:
        InputError: A game would not read back, the games come from `path` and are fewer than it
            has, or the file object's file is still being read.
    """
    games = [games] if isinstance(games, pgn.Game) else games
    if isinstance(path, str | bytes | os.PathLike):
        name = os.path.expanduser(os.fsdecode(path))
        _native.write_file(name, _texts_to_replace(name, games))
        return
    is_text = isinstance(path, io.TextIOBase) or hasattr(path, "encoding")
    identity = _origins.identity(path)
    for game in games:
        if _origins.is_being_read(identity):
            raise InputError(
                "read_games is still reading this file, and would read what is written; "
                "put the games in a list first, or write to another file"
            )
        text = _native.text_of(game, True)
        path.write(text if is_text else text.encode())


def _texts_to_replace(path: str, games: Iterable[pgn.Game]) -> Iterator[str]:
    """The games' texts. The last step raises if they would thin out their own source."""
    own, start = _origins.source(path), _origins.now()
    sources: set[str | None] = set()
    kept = 0
    for game in games:
        yield _native.text_of(game, True)
        sources.add(game._source)
        # A game that was made anew has no source. One with errors has lost moves.
        kept += game._source in (own, None) and not game.errors
    # A reader that is used up gives no game at all.
    was_read = any(not sources or it.last_use > start for it in _origins.readers(own))
    if (was_read or own in sources) and os.path.isfile(path):
        held = _native.count_games(path)
        if kept < held:
            raise InputError(
                f"{path}: the games were read from this file, and only {kept} of its {held} "
                "would stay whole; write them to another file"
            )
