"""Chess engines and their scores, under the names of python-chess.

>>> from tabiya import chess
>>> from tabiya.chess.engine import Limit, SimpleEngine
>>> board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
>>> with SimpleEngine.popen_uci() as engine:  # or popen_uci("stockfish")
...     engine.analyse(board, Limit(depth=3))["score"]
PovScore(Mate(+1), WHITE)

`popen_uci` gives the same calls for asyncio. The logger `chess.engine` has every line as debug.
"""

import asyncio
from typing import Any, Final

from ..errors import EngineError
from . import Color
from ._engine.analysis import AnalysisResult
from ._engine.options import MANAGED_OPTIONS, ConfigMapping, ConfigValue, Option, UciOptionMap
from ._engine.pipes import LOGGER
from ._engine.protocol import Protocol, UciProtocol, XBoardProtocol, popen_uci, popen_xboard
from ._engine.scores import Cp, Mate, MateGiven, MateGivenType, PovScore, Score
from ._engine.simple import SimpleAnalysisResult, SimpleEngine
from ._engine.values import (
    AnalysisComplete,
    BestMove,
    EngineTerminatedError,
    Info,
    InfoDict,
    Limit,
    Opponent,
    PlayResult,
)
from ._engine.wdl import PovWdl, Wdl, WdlModel

INFO_NONE: Final = Info.NONE
INFO_BASIC: Final = Info.BASIC
INFO_SCORE: Final = Info.SCORE
INFO_PV: Final = Info.PV
INFO_REFUTATION: Final = Info.REFUTATION
INFO_CURRLINE: Final = Info.CURRLINE
INFO_ALL: Final = Info.ALL


def __getattr__(name: str) -> Any:  # noqa: ANN401
    # Many programs still set this policy, which newer Pythons warn of or lack.
    if name == "EventLoopPolicy":
        return asyncio.DefaultEventLoopPolicy
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "INFO_ALL",
    "INFO_BASIC",
    "INFO_CURRLINE",
    "INFO_NONE",
    "INFO_PV",
    "INFO_REFUTATION",
    "INFO_SCORE",
    "LOGGER",
    "MANAGED_OPTIONS",
    "AnalysisComplete",
    "AnalysisResult",
    "BestMove",
    "Color",
    "ConfigMapping",
    "ConfigValue",
    "Cp",
    "EngineError",
    "EngineTerminatedError",
    "Info",
    "InfoDict",
    "Limit",
    "Mate",
    "MateGiven",
    "MateGivenType",
    "Opponent",
    "Option",
    "PlayResult",
    "PovScore",
    "PovWdl",
    "Protocol",
    "Score",
    "SimpleAnalysisResult",
    "SimpleEngine",
    "UciOptionMap",
    "UciProtocol",
    "Wdl",
    "WdlModel",
    "XBoardProtocol",
    "popen_uci",
    "popen_xboard",
]
