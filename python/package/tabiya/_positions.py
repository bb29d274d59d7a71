"""Whole columns of positions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._arguments import whole
from ._engine import bounds, expanded
from ._jobs import Errors, Faults, Meter, Progress, metered, values
from ._sources import Path
from ._tables import Table, held, names

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .chess import Board

Positions: TypeAlias = "Iterable[str | bytes | Board | None]"


def features(
    fens: Positions,
    columns: str | Sequence[str] | None = None,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Table:
    """A row of facts for each position, in their order. A null gives a row of nulls.

    | Column | Content |
    |---|---|
    | `color`, `check`, `legal_moves` | The side to move, whether it is in check, and its moves |
    | `material`, `phase` | As in `table` |
    | `white_pawns`, `black_pawns` | Their number. So for `knights`, `bishops`, `rooks`, `queens`, |
    | | `passed_pawns`, `isolated_pawns` and `doubled_pawns` |
    | `fen`, `hash`, `packed` | As in `table`, and only if chosen |

    Args:
        fens: A list, or a column of any library, of FENs, boards or packed positions.
        columns: Some of the above.
        errors: `"raise"` a `FenError` at a wrong position, or `"skip"` it: a warning, and nulls.
        threads: How many work at once. The default is every core.
    """
    faults = Faults(errors)
    [made] = values(column(fens, errors, threads).start_features(names(columns)), faults)
    return held(*made)


def evaluate(
    fens: Positions,
    *,
    engine: Path | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    move_time: float | None = None,
    errors: Errors = "raise",
    progress: Progress = False,
    threads: int | None = None,
) -> Table:
    """An engine's verdict on each position, in their order. A null gives a row of nulls.

    Each is searched afresh. Unless the limit is a time, neither order nor threads change a result.

    | Column | Content |
    |---|---|
    | `eval`, `mate` | For White: pawns, or else the moves to mate, which are 0 in checkmate |
    | `win_chance` | White's, from 0 to 100 |
    | `best_move`, `line` | In UCI notation |
    | `depth`, `nodes` | Of the search |

    The arguments are those of `features` and `review`.
    """
    faults, meter = Faults(errors), Meter(progress, "positions")
    limits = bounds(depth, nodes, move_time)
    job = column(fens, errors, threads).start_evaluations(expanded(engine), limits)
    [made] = metered(job, meter, faults)
    return held(*made)


def planes(
    fens: Positions, *, flip: bool = False, errors: Errors = "raise", threads: int | None = None
) -> NDArray[np.uint8]:
    """The `planes` of `batches` for each position. Zeros stand where `features` has nulls."""
    faults = Faults(errors)
    [array] = values(column(fens, errors, threads).start_planes(bool(flip)), faults)
    return array


def legal_masks(
    fens: Positions, *, flip: bool = False, errors: Errors = "raise", threads: int | None = None
) -> NDArray[np.bool_]:
    """The `legal` of `batches` for each position. No move is legal where `features` has nulls."""
    faults = Faults(errors)
    [array] = values(column(fens, errors, threads).start_legal_masks(bool(flip)), faults)
    return array


def column(fens: Positions, errors: Errors, threads: int | None) -> _native.Positions:
    """The positions, as the native module takes them."""
    if isinstance(fens, str | bytes) or hasattr(fens, "columns") or not isinstance(fens, Iterable):
        raise TypeError(f"expected a list or one column of positions, not {type(fens).__name__}")
    # Those of pyarrow, of pandas and polars, and of NumPy.
    methods = (getattr(fens, name, None) for name in ("to_pylist", "to_list", "tolist"))
    to_list = next(filter(None, methods), lambda: list(fens))
    return _native.Positions(to_list(), errors == "skip", whole("threads", threads))
