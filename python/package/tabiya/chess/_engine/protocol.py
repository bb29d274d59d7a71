"""Engines for asyncio. The protocol itself is the library's."""

# The arguments for `subprocess.Popen` are of any type.
# ruff: noqa: ANN401

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Iterable, MutableMapping
from typing import TYPE_CHECKING, Any, NoReturn, overload

from ..._native.chess import Move
from ..._native.uci import Search, Session
from ...errors import EngineError
from .analysis import AnalysisResult
from .options import NO_OPTIONS, ConfigMapping, Option, UciOptionMap, announced, texts
from .pipes import LOGGER, Pipes
from .values import BestMove, EngineTerminatedError, Info, InfoDict, Limit, Opponent, PlayResult

if TYPE_CHECKING:
    from .. import Board
    from .pipes import Command

NO_XBOARD = "tabiya speaks only UCI, not XBoard; use popen_uci"
OPPONENT = "UCI_Opponent"


class Protocol(Pipes):
    """A talk with an engine, which `popen_uci` begins. Each call stops the search before it.

    Attributes:
        id: What the engine says of itself, such as its `name` and `author`.
        options: The engine's options, by their names in any case.
    """

    def __init__(self) -> None:
        super().__init__()
        self.id: dict[str, str] = {}
        self.options: MutableMapping[str, Option] = UciOptionMap()
        self.initialized = False
        self._session = Session()
        # What waits for each answer, and the search if it is one.
        self._asked: deque[tuple[AnalysisResult, Search | None]] = deque()
        self._playing: asyncio.Future[BestMove] | None = None
        self._opponent: Opponent | None = None
        # Of the last search: the caller's name for the game, and the words for the opponent.
        self._game: tuple[object, str | None] | None = None

    async def initialize(self) -> None:
        """Asks for `id` and `options`."""
        if self.initialized:
            raise EngineError("the engine is already initialized")
        self._check_running()
        self._session.introduce()
        await self._await().wait()
        self.id.update(self._session.id())
        self.options.update((it[0], announced(Option(*it))) for it in self._session.options())
        self.initialized = True

    async def ping(self) -> None:
        """Waits until the engine is idle, and has done all that it was told."""
        self._check_ready()
        self._session.ping()
        await self._await().wait()

    async def configure(self, options: ConfigMapping) -> None:
        """Sets options for all later searches. Those that are managed raise `EngineError`."""
        self._check_ready()
        for name, value in texts(options, self.options):
            self._session.set_option(name, value)
            self._move_on()

    async def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Names the opponent of later moves, if the engine asks. UCI has no `engine_rating`."""
        self._check_ready()
        self._opponent = opponent

    async def send_game_result(
        self,
        board: Board,
        winner: bool | None = None,
        game_ending: str | None = None,
        game_complete: bool = True,
    ) -> None:
        """Does nothing, since UCI has no words for a result."""

    async def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = Info.NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
        opponent: Opponent | None = None,
    ) -> PlayResult:
        """The engine's move. Another call before that is known cancels this one.

        Args:
            board: The position, and the moves that led to it.
            limit: When the search ends.
            game: Any name for the game. With another than the last, the engine starts afresh.
            info: Which news the result holds.
            ponder: Whether the engine goes on to think about the reply that it expects.
            draw_offered: Means nothing to a UCI engine.
            root_moves: The moves to choose from, in place of all.
            options: For this search alone.
            opponent: For this search alone.
        """
        began = time.perf_counter()
        told = _words(opponent or self._opponent) if OPPONENT in self.options else None
        chosen = texts({OPPONENT: told, **options} if told else options, self.options)
        search = Search(board, limit, root_moves, chosen, info, may_ponder=ponder)
        with self._start(search, (game, told)) as analysis:
            self._playing = self.loop.create_task(analysis.wait())
            best = await self._playing
        if ponder and best.move and best.ponder and not self._end:
            self._session.ponder(search, best.move, best.ponder, time.perf_counter() - began)
            self._speak()
        latest: InfoDict = {}
        async for news in analysis:
            latest.update(news)
        return PlayResult(best.move, best.ponder, latest)

    async def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> AnalysisResult:
        """Starts a search for the `multipv` best lines. Without a `limit` it must be stopped.

        The other arguments are those of `play`.
        """
        chosen = texts(options, self.options)
        search = Search(board, limit, root_moves, chosen, info, is_analysis=True, lines=multipv)
        return self._start(search, (game, self._game[1] if self._game else None))

    @overload
    async def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> InfoDict: ...
    @overload
    async def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> list[InfoDict]: ...
    async def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> InfoDict | list[InfoDict]:
        """What a whole `analysis` finds or, with `multipv`, a list of that for each line."""
        with await self.analysis(
            board,
            limit,
            multipv=multipv,
            game=game,
            info=info,
            root_moves=root_moves,
            options=options,
        ) as analysis:
            await analysis.wait()
        return analysis.info if multipv is None else analysis.multipv

    async def quit(self) -> None:
        """Tells the engine to end, and waits until it has."""
        if not self._end:
            self.send_line("quit")
        await asyncio.shield(self.returncode)

    def _check_ready(self) -> None:
        self._check_running()
        if not self.initialized:
            raise EngineError("the engine is not initialized")

    def _start(self, search: Search, game: tuple[object, str | None]) -> AnalysisResult:
        self._check_ready()
        self._session.search(search, is_new_game=game != self._game)
        self._game = game
        return self._await(search)

    def _await(self, search: Search | None = None) -> AnalysisResult:
        """What will get the answer to the session's last command."""

        def stop() -> None:
            # Any later command has stopped it already.
            if self._asked[-1][1] is search:
                self._session.stop()
                self._speak()

        answer = AnalysisResult(stop)
        self._asked.append((answer, search))
        self._move_on()
        return answer

    def _move_on(self) -> None:
        """Follows each command to the session, which has cut short any move that was asked for."""
        if self._playing:
            self._playing.cancel()
        self._speak()

    def _speak(self) -> None:
        for line in self._session.lines():
            self.send_line(line)

    def _obey(self, line: str) -> None:
        try:
            kind, news = self._session.hear(line, self._asked[0][1] if self._asked else None)
        except EngineError as wrong_move:
            self._asked.popleft()[0].set_exception(wrong_move)
        else:
            if kind == "info":
                self._asked[0][0].post(news)
            elif kind == "end":
                self._asked.popleft()[0].set_finished(BestMove(*news))
            elif kind == "unexpected" and self.initialized:
                LOGGER.warning("%s: no question has the answer %r", self, line)
        self._speak()

    def _give_up(self, cause: str) -> None:
        super()._give_up(cause)
        while self._asked:
            self._asked.popleft()[0].set_exception(EngineTerminatedError(self._end))


class UciProtocol(Protocol):
    """The Universal Chess Interface."""


class XBoardProtocol(Protocol):
    """Not supported: making one raises `NotImplementedError`."""

    def __init__(self) -> None:
        raise NotImplementedError(NO_XBOARD)


async def popen_uci(
    command: Command = None, *, setpgrp: bool = False, **popen_args: Any
) -> tuple[asyncio.SubprocessTransport, UciProtocol]:
    """Starts an engine, and returns its process and the talk with it.

    Args:
        command: A program, or a list of that and its arguments. The default is the built-in engine.
        setpgrp: Whether the program is kept from the terminal's signals, such as Ctrl-C.
        popen_args: For `subprocess.Popen`, such as `cwd`, `env` or `stderr`.
    """
    transport, protocol = await UciProtocol.popen(command, setpgrp=setpgrp, **popen_args)
    try:
        await protocol.initialize()
    except BaseException:
        transport.close()
        raise
    return transport, protocol


async def popen_xboard(command: Command, *, setpgrp: bool = False, **popen_args: Any) -> NoReturn:
    """Not supported: raises `NotImplementedError`."""
    raise NotImplementedError(NO_XBOARD)


def _words(opponent: Opponent | None) -> str | None:
    if not opponent or not opponent.name:
        return None
    kind = "computer" if opponent.is_engine else "human"
    return f"{opponent.title or 'none'} {opponent.rating or 'none'} {kind} {opponent.name}"
