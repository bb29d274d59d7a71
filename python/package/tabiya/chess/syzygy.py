"""Syzygy tablebases of standard chess, with the names of python-chess's `chess.syzygy`."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NoReturn

from .._native import syzygy as _native
from . import Board
from ._table_names import (
    TBPIECES,
    all_dependencies,
    calc_key,
    dependencies,
    is_tablename,
    normalize_tablename,
    tablenames,
)

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [
    "TBPIECES",
    "MissingTableError",
    "Tablebase",
    "all_dependencies",
    "calc_key",
    "dependencies",
    "is_tablename",
    "normalize_tablename",
    "open_tablebase",
    "tablenames",
]

_KINDS: Final = {".rtbw": "wdl", ".rtbz": "dtz"}


class MissingTableError(KeyError):
    """A probe needs a table that was not added."""


class Tablebase:
    """A set of tables, which threads may share. Each is read when a probe first needs it.

    At most 100 files are open at a time, whatever `max_fds` says. A set for a variant takes no
    table, and so knows only the games that are over.
    """

    def __init__(self, *, max_fds: int | None = 128, VariantBoard: type[Board] = Board) -> None:
        self.variant = VariantBoard
        self._is_standard = VariantBoard.uci_variant == Board.uci_variant
        self.max_fds = max_fds
        self.close()

    def close(self) -> None:
        """Closes and forgets every table."""
        self._files: dict[tuple[str, str], str] = {}
        vars(self).pop("_tables", None)

    @functools.cached_property
    def _tables(self) -> _native.Tables:
        return _native.Tables(list(self._files.values()))

    @property
    def wdl(self) -> dict[str, str]:
        """The path of each table of results, under its name with either side first."""
        return self._paths("wdl")

    @property
    def dtz(self) -> dict[str, str]:
        """The same for the tables of distances."""
        return self._paths("dtz")

    def _paths(self, wanted: str) -> dict[str, str]:
        return {
            "v".join(sides): path
            for (kind, name), path in self._files.items()
            if kind == wanted
            for sides in itertools.permutations(name.split("v"))
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _require_standard(self, error: type[Exception] = NotImplementedError) -> None:
        if not self._is_standard:
            variant = self.variant.uci_variant
            raise error(f"tabiya reads the tablebases of standard chess, not of {variant}")

    def add_directory(
        self, directory: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True
    ) -> int:
        """Adds the `.rtbw` and `.rtbz` files in a folder, and returns how many there are."""
        self._require_standard()
        paths = [os.path.join(directory, name) for name in os.listdir(os.path.abspath(directory))]
        return sum(self.add_file(path, load_wdl=load_wdl, load_dtz=load_dtz) for path in paths)

    def add_file(
        self, path: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True
    ) -> int:
        """Adds a file, and returns 1 if it is a table that is wanted, or else 0."""
        self._require_standard()
        name, extension = os.path.splitext(os.path.basename(path))
        kind = _KINDS.get(extension, "")
        is_wanted = {"wdl": load_wdl, "dtz": load_dtz}.get(kind)
        if not (is_wanted and is_tablename(name) and os.path.isfile(path)):
            return 0
        self._files[kind, name] = os.path.abspath(path)
        vars(self).pop("_tables", None)
        return 1

    def _probe(self, board: Board, probe: Callable[[Board], int | None], *kinds: str) -> int:
        if board.uci_variant != self.variant.uci_variant:
            variants = f"{self.variant.uci_variant}, probed with: {board.uci_variant}"
            raise KeyError(f"tablebase has been opened for {variants}")
        if not self._is_standard:
            if not board.is_variant_end():
                self._require_standard(MissingTableError)
            return (board.is_variant_win() - board.is_variant_loss()) * (1 if "dtz" in kinds else 2)
        value = probe(board)
        return self._fail(board, kinds) if value is None else value

    def _fail(self, board: Board, kinds: tuple[str, ...]) -> NoReturn:
        own = normalize_tablename(calc_key(board))
        others = (("wdl", name) for name in all_dependencies([own]))
        for kind, name in itertools.chain([(kind, own) for kind in kinds], others):
            if (kind, name) not in self._files:
                shown = calc_key(board) if name == own else name
                raise MissingTableError(f"did not find {kind} table {shown}")
            if fault := self._tables.fault(self._files[kind, name]):
                raise OSError(fault)
        raise OSError(f"the table {own}, or one that it leads to, is damaged or cannot be read")

    def probe_wdl(self, board: Board) -> int:
        """The result for the side to move, as if the halfmove clock stood at zero.

        It is 2 for a win, 0 for a draw and -2 for a loss. 1 and -1 are a win and a loss that the
        fifty-move rule draws.

        Raises:
            KeyError: No table can have the position. `MissingTableError` is one of these.
            OSError: A table is damaged.
        """
        return self._probe(board, self._tables.wdl, "wdl")

    def probe_wdl_table(self, board: Board) -> int:
        """What the table stores, which may be wrong where a capture is best."""
        return self._probe(board, self._tables.stored_wdl, "wdl")

    def probe_dtz(self, board: Board) -> int:
        """The plies to a capture, a pawn move or mate, with errors as for `probe_wdl`.

        It is positive in a win, negative in a loss or after mate, and 0 in a draw. Beyond 100
        either way, the fifty-move rule draws. Some tables round a distance down by a ply.
        """
        return self._probe(board, self._tables.dtz, "wdl", "dtz")

    def probe_dtz_no_ep(self, board: Board) -> int:
        """As `probe_dtz`, if no pawn could be taken en passant."""
        board = board.copy(stack=False)
        board.ep_square = None
        return self.probe_dtz(board)

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_wdl`, with `default` in place of a `KeyError`."""
        try:
            return self.probe_wdl(board)
        except KeyError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_dtz`, with `default` in place of a `KeyError`."""
        try:
            return self.probe_dtz(board)
        except KeyError:
            return default


def open_tablebase(
    directory: str | os.PathLike[str],
    *,
    load_wdl: bool = True,
    load_dtz: bool = True,
    max_fds: int | None = 128,
    VariantBoard: type[Board] = Board,
) -> Tablebase:
    """The tables in a folder. A probe also needs those that captures and promotions lead to."""
    tables = Tablebase(max_fds=max_fds, VariantBoard=VariantBoard)
    tables.add_directory(directory, load_wdl=load_wdl, load_dtz=load_dtz)
    return tables
