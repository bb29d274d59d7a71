"""Reading and writing whole games."""

from __future__ import annotations

import io
import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import IO, TYPE_CHECKING, Any

from . import _native
from ._jobs import Errors, Progress
from ._native import Game
from ._sources import Path, Pgn, Source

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
    return _each(games.start(_native.start_games))


def _each(lists: Generator[list[Game], None, None]) -> Generator[Game, None, None]:
    with closing(lists):
        for games in lists:
            yield from games


def write_games(games: Game | Iterable[Game], path: Path | IO[Any]) -> None:
    """Writes games as PGN to a file object, or to a path.

    A path is compressed if it ends in `.zst`, `.gz`, `.bz2` or `.zip`. The file is replaced only
    once every game is written, so the games may be read from it meanwhile.
    """
    texts = map(_text, [games] if isinstance(games, Game) else games)
    if isinstance(path, str | bytes | os.PathLike):
        _native.write_file(os.path.expanduser(os.fsdecode(path)), texts)
        return
    is_text = isinstance(path, io.TextIOBase) or hasattr(path, "encoding")
    for text in texts:
        path.write(text if is_text else text.encode())


def _text(game: Game) -> str:
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    return f"{game}\n\n"
