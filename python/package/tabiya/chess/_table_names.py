"""The names of Syzygy tables, such as `KRPvKR`."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Final

from . import BaseBoard

TBPIECES: Final = 7

_ORDER: Final = "KQRBNP"


def _sorted(men: Iterable[str]) -> str:
    return "".join(sorted(men, key=_ORDER.index))


def normalize_tablename(name: str, *, mirror: bool = False) -> str:
    """The name of an ending's file, with the stronger side first or, with `mirror`, last."""
    sides = map(_sorted, name.split("v", 1))
    ranked = sorted(sides, key=lambda men: (-len(men), [_ORDER.index(man) for man in men]))
    return "v".join(reversed(ranked) if mirror else ranked)


def is_tablename(
    name: str, *, one_king: bool = True, piece_count: int | None = TBPIECES, normalized: bool = True
) -> bool:
    """Whether a table can have this name."""
    side = f"K[{_ORDER}]*" if one_king else f"[{_ORDER}]+"
    return (
        re.fullmatch(f"{side}v{side}", name) is not None
        and (piece_count is None or len(name) <= piece_count + 1)
        and not (one_king and name == "KvK")
        and not (normalized and name != normalize_tablename(name))
    )


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """The men on a board, White's first or, with `mirror`, Black's."""
    pieces = board.piece_map().values()
    return "v".join(
        _sorted(piece.symbol().upper() for piece in pieces if piece.color == color)
        for color in (not mirror, bool(mirror))
    )


def _successors(target: str, one_king: bool) -> Iterator[str]:
    sides = target.split("v", 1)
    for man in _ORDER[one_king:]:
        changes = [("P", man)] if man != "P" else []
        for (old, new), side in itertools.product([*changes, (man, "")], (0, 1)):
            men = sides[side].replace(old, new, 1)
            if men and men != sides[side]:
                yield normalize_tablename(f"{men}v{sides[1 - side]}")


def dependencies(target: str, *, one_king: bool = True) -> Iterator[str]:
    """The tables that one capture or promotion leads to."""
    return (
        it for it in dict.fromkeys(_successors(target, one_king)) if it != "KvK" or not one_king
    )


def all_dependencies(targets: Iterable[str], *, one_king: bool = True) -> Iterator[str]:
    """These tables, and all that probing them can need."""
    waiting, seen = [normalize_tablename(it) for it in targets], {"KvK"} if one_king else set()
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            yield name
            waiting += dependencies(name, one_king=one_king)


def tablenames(*, one_king: bool = True, piece_count: int = 6) -> Iterator[str]:
    """Every table with up to so many men."""
    leader, pawns = "K" if one_king else "P", piece_count - 2
    targets = [f"{leader}{'P' * (pawns - it)}v{leader}{'P' * it}" for it in range(pawns // 2 + 1)]
    return all_dependencies(targets, one_king=one_king)
