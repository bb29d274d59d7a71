"""Games in PGN, with the names and the behaviour of python-chess's `chess.pgn`.

>>> import io
>>> game = read_game(io.StringIO("1. e4 { [%clk 0:03:00] } e5 *"))
>>> [(node.san(), node.clock()) for node in game.mainline()]
[('e4', 180.0), ('e5', None)]

`tabiya.read_games` is faster still, reads compressed files, and never guesses at a move.
"""

from typing import Final

from .._native.pgn import read_headers, skip_game
from . import Color as Color
from . import Square as Square
from ._pgn.comments import Comment
from ._pgn.exporters import FileExporter, StringExporter, StringExporterMixin
from ._pgn.game import LOGGER, Game, GameBuilder, GameT, read_game
from ._pgn.headers import TAG_ROSTER, Headers, HeadersBuilder, HeadersT
from ._pgn.nodes import ChildNode, GameNode, Mainline, MainlineMapT
from ._pgn.time_controls import TimeControl, TimeControlPart, TimeControlType, parse_time_control
from ._pgn.visitors import SKIP, BaseVisitor, BoardBuilder, ResultT, SkipType, SkipVisitor
from .svg import Arrow

NAG_NULL: Final = 0
NAG_GOOD_MOVE: Final = 1
NAG_MISTAKE: Final = 2
NAG_BRILLIANT_MOVE: Final = 3
NAG_BLUNDER: Final = 4
NAG_SPECULATIVE_MOVE: Final = 5
NAG_DUBIOUS_MOVE: Final = 6
NAG_FORCED_MOVE: Final = 7
NAG_SINGULAR_MOVE: Final = 8
NAG_WORST_MOVE: Final = 9
NAG_DRAWISH_POSITION: Final = 10
NAG_QUIET_POSITION: Final = 11
NAG_ACTIVE_POSITION: Final = 12
NAG_UNCLEAR_POSITION: Final = 13
NAG_WHITE_SLIGHT_ADVANTAGE: Final = 14
NAG_BLACK_SLIGHT_ADVANTAGE: Final = 15
NAG_WHITE_MODERATE_ADVANTAGE: Final = 16
NAG_BLACK_MODERATE_ADVANTAGE: Final = 17
NAG_WHITE_DECISIVE_ADVANTAGE: Final = 18
NAG_BLACK_DECISIVE_ADVANTAGE: Final = 19
NAG_WHITE_ZUGZWANG: Final = 22
NAG_BLACK_ZUGZWANG: Final = 23
NAG_WHITE_MODERATE_COUNTERPLAY: Final = 132
NAG_BLACK_MODERATE_COUNTERPLAY: Final = 133
NAG_WHITE_DECISIVE_COUNTERPLAY: Final = 134
NAG_BLACK_DECISIVE_COUNTERPLAY: Final = 135
NAG_WHITE_MODERATE_TIME_PRESSURE: Final = 136
NAG_BLACK_MODERATE_TIME_PRESSURE: Final = 137
NAG_WHITE_SEVERE_TIME_PRESSURE: Final = 138
NAG_BLACK_SEVERE_TIME_PRESSURE: Final = 139
NAG_NOVELTY: Final = 146

__all__ = [
    "LOGGER",
    "NAG_ACTIVE_POSITION",
    "NAG_BLACK_DECISIVE_ADVANTAGE",
    "NAG_BLACK_DECISIVE_COUNTERPLAY",
    "NAG_BLACK_MODERATE_ADVANTAGE",
    "NAG_BLACK_MODERATE_COUNTERPLAY",
    "NAG_BLACK_MODERATE_TIME_PRESSURE",
    "NAG_BLACK_SEVERE_TIME_PRESSURE",
    "NAG_BLACK_SLIGHT_ADVANTAGE",
    "NAG_BLACK_ZUGZWANG",
    "NAG_BLUNDER",
    "NAG_BRILLIANT_MOVE",
    "NAG_DRAWISH_POSITION",
    "NAG_DUBIOUS_MOVE",
    "NAG_FORCED_MOVE",
    "NAG_GOOD_MOVE",
    "NAG_MISTAKE",
    "NAG_NOVELTY",
    "NAG_NULL",
    "NAG_QUIET_POSITION",
    "NAG_SINGULAR_MOVE",
    "NAG_SPECULATIVE_MOVE",
    "NAG_UNCLEAR_POSITION",
    "NAG_WHITE_DECISIVE_ADVANTAGE",
    "NAG_WHITE_DECISIVE_COUNTERPLAY",
    "NAG_WHITE_MODERATE_ADVANTAGE",
    "NAG_WHITE_MODERATE_COUNTERPLAY",
    "NAG_WHITE_MODERATE_TIME_PRESSURE",
    "NAG_WHITE_SEVERE_TIME_PRESSURE",
    "NAG_WHITE_SLIGHT_ADVANTAGE",
    "NAG_WHITE_ZUGZWANG",
    "NAG_WORST_MOVE",
    "SKIP",
    "TAG_ROSTER",
    "Arrow",
    "BaseVisitor",
    "BoardBuilder",
    "ChildNode",
    "Comment",
    "FileExporter",
    "Game",
    "GameBuilder",
    "GameNode",
    "GameT",
    "Headers",
    "HeadersBuilder",
    "HeadersT",
    "Mainline",
    "MainlineMapT",
    "ResultT",
    "SkipType",
    "SkipVisitor",
    "StringExporter",
    "StringExporterMixin",
    "TimeControl",
    "TimeControlPart",
    "TimeControlType",
    "parse_time_control",
    "read_game",
    "read_headers",
    "skip_game",
]

# Pickles name a class by its module, which must be the public one.
for _class in (globals()[_name] for _name in __all__):
    if isinstance(_class, type) and _class is not Arrow:
        _class.__module__ = __name__
