"""Opening books, with the names and the behaviour of python-chess's `chess.polyglot`."""

from __future__ import annotations

import bisect
import itertools
import mmap
import os
import random as _random
import struct
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

from .._native import polyglot as _native
from .._native.polyglot import zobrist_hash
from . import BaseBoard, Board, Move

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [
    "ENTRY_STRUCT",
    "POLYGLOT_RANDOM_ARRAY",
    "Entry",
    "MemoryMappedReader",
    "ZobristHasher",
    "open_reader",
    "zobrist_hash",
]

StrOrBytesPath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]

ENTRY_STRUCT: Final = struct.Struct(">QHHI")
POLYGLOT_RANDOM_ARRAY: Final = _native.keys()

_SIZE: Final = ENTRY_STRUCT.size


class ZobristHasher:
    """Makes keys as Polyglot does, from any 781 numbers."""

    def __init__(self, array: list[int]) -> None:
        assert len(array) >= len(POLYGLOT_RANDOM_ARRAY)
        self.array = array

    def _part(self, board: BaseBoard, indices: range) -> int:
        key = 0
        for index in filter(indices.__contains__, _native.key_indices(board)):
            key ^= self.array[index]
        return key

    def hash_board(self, board: BaseBoard) -> int:
        """The pieces' part of the key."""
        return self._part(board, range(768))

    def hash_castling(self, board: Board) -> int:
        """That of the castling rights."""
        return self._part(board, range(768, 772))

    def hash_ep_square(self, board: Board) -> int:
        """That of the en passant square, which counts if a pawn stands ready, even a pinned one."""
        return self._part(board, range(772, 780))

    def hash_turn(self, board: Board) -> int:
        """That of the side to move."""
        return self._part(board, range(780, 781))

    def __call__(self, board: Board) -> int:
        """The whole key."""
        rights = self.hash_castling(board) ^ self.hash_ep_square(board)
        return self.hash_board(board) ^ rights ^ self.hash_turn(board)


class Entry(NamedTuple):
    """A record of a book. `move` is `raw_move` decoded."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """A book as a sequence of its entries. Only those that are asked for are read."""

    def __init__(self, filename: StrOrBytesPath) -> None:
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % _SIZE:
                raise OSError(
                    f"invalid file size: ensure {filename!r} is a valid polyglot opening book"
                )
            # An empty file cannot be mapped.
            self.mmap = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""

    def close(self) -> None:
        """Closes the file."""
        if isinstance(self.mmap, mmap.mmap):
            self.mmap.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self.mmap) // _SIZE

    def __getitem__(self, index: int) -> Entry:
        offset = range(0, len(self.mmap), _SIZE)[index]
        key, bits, weight, learn = ENTRY_STRUCT.unpack_from(self.mmap, offset)
        return Entry(key, bits, weight, learn, _native.stored_move(bits))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not below this one."""
        if key >> 64:
            return 0 if key < 0 else len(self)
        data, offsets = self.mmap, range(0, len(self.mmap), _SIZE)
        return bisect.bisect_left(offsets, key.to_bytes(8, "big"), key=lambda at: data[at : at + 8])

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries of a position or a key, in the book's order. A board gets only legal ones."""
        position = board if isinstance(board, Board) else None
        wanted = zobrist_hash(board) if isinstance(board, Board) else int(board)
        for offset in range(self.bisect_key_left(wanted) * _SIZE, len(self.mmap), _SIZE):
            key, bits, weight, learn = ENTRY_STRUCT.unpack_from(self.mmap, offset)
            if key != wanted:
                return
            move = _native.legal_move(position, bits) if position else _native.stored_move(bits)
            if move is not None and weight >= minimum_weight and move not in (exclude_moves or ()):
                yield Entry(key, bits, weight, learn, move)

    def _some(self, board: Board | int, least: int, excluded: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=least, exclude_moves=excluded))
        if not entries:
            raise IndexError("the book has no entry for this position")
        return entries

    def find(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry:
        """The first of the heaviest entries. Without any it raises `IndexError`."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda it: it.weight)

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """As `find`, with `default` in place of the error."""
        try:
            return self.find(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        except IndexError:
            return default

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any entry, each as likely as the next. Without any it raises `IndexError`."""
        chosen, *others = self._some(board, minimum_weight, exclude_moves)
        # A draw for each further entry, so that a seed gives the move that it gives python-chess.
        for index, entry in enumerate(others, 1):
            if (random or _random).randint(0, index) == index:
                chosen = entry
        return chosen

    def weighted_choice(
        self,
        board: Board | int,
        *,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """An entry drawn in proportion to its weight. Without any it raises `IndexError`."""
        entries = self._some(board, 1, exclude_moves)
        tickets = list(itertools.accumulate(entry.weight for entry in entries))
        return entries[bisect.bisect(tickets, (random or _random).randint(0, tickets[-1] - 1))]


def open_reader(path: StrOrBytesPath) -> MemoryMappedReader:
    """Opens a `.bin` book: `with open_reader(path) as book: book.find(board).move`."""
    return MemoryMappedReader(path)
