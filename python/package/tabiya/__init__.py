"""Fast chess: boards, PGN, Arrow tables, training batches and an engine.

>>> import tabiya
>>> board = tabiya.Board()
>>> for san in ["f3", "e5", "g4", "Qh4#"]:
...     _ = board.push_san(san)
>>> board.is_checkmate()
True

`read_games`, `table` and `batches` read PGN as games, as an Arrow stream and as NumPy arrays.
`replay` makes the same tables from a column of movetext. `Engine` and `review` analyse, as
`evaluate` and `review_games` do in bulk. `features`, `planes` and `legal_masks` take a column of
FENs, and a `BoardVector` plays many games at once.
`tabiya.chess` stands in for python-chess.
"""

import importlib as _importlib
import typing as _typing

from . import _native
from . import chess as chess
from . import errors as errors

__version__ = _native.VERSION

if _typing.TYPE_CHECKING:
    from ._public import *  # noqa: F403
    from .chess._squares import *  # noqa: F403
else:
    # A program that only uses `tabiya.chess` need not load the rest, nor have its objects in every
    # run of the collector.

    def _load() -> None:
        public = _importlib.import_module("._public", __name__)
        globals().update({name: getattr(public, name) for name in [*public.__all__, "__all__"]})
        # The interpreter is slower with the attributes of a module that has this hook.
        globals().pop("__getattr__", None)

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            _load()
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        _load()
        return list(globals())
