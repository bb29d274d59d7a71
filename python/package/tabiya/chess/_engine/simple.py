"""Engines for programs without an event loop."""

# The arguments for `subprocess.Popen` are of any type.
# ruff: noqa: ANN401

from __future__ import annotations

import asyncio
import weakref
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, NoReturn, overload

from ..._native.chess import Move
from . import background
from .analysis import AnalysisResult, or_raise
from .options import NO_OPTIONS, ConfigMapping, Option, UciOptionMap
from .protocol import NO_XBOARD, Protocol, UciProtocol
from .values import AnalysisComplete, BestMove, Info, InfoDict, Limit, Opponent, PlayResult

if TYPE_CHECKING:
    from typing_extensions import Self

    from .. import Board
    from .pipes import Command


class SimpleEngine:
    """The calls of `Protocol`, which describes them, as ones that wait for their results.

    Leaving a `with` block ends the engine, and so does dropping the last reference to it.

    Attributes:
        timeout: The seconds by which a call may overrun before it raises `asyncio.TimeoutError`.
            A search can only overrun a limit with a `time`.
        returncode: A future for the engine's exit status.
    """

    def __init__(
        self,
        transport: asyncio.SubprocessTransport,
        protocol: Protocol,
        *,
        timeout: float | None = 10.0,
    ) -> None:
        self.transport = transport
        self.protocol = protocol
        self.timeout = timeout
        self._background = background.Background(protocol)
        self.returncode: Future[int] = asyncio.run_coroutine_threadsafe(
            _returncode(protocol), protocol.loop
        )

    @classmethod
    def popen(
        cls,
        Protocol: type[Protocol],
        command: Command = None,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """As `popen_uci`, with a subclass of `UciProtocol`."""

        async def start() -> tuple[Self, background.Background]:
            transport, protocol = await Protocol.popen(command, setpgrp=setpgrp, **popen_args)
            made = cls(transport, protocol, timeout=timeout)
            return made, made._background

        engine: Self = background.run(start, debug)
        weakref.finalize(engine, engine._background.close)
        try:
            engine._background.call(engine.protocol.initialize, timeout)
        except BaseException:
            engine.close()
            raise
        return engine

    @classmethod
    def popen_uci(
        cls,
        command: Command = None,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """Starts an engine as the function `popen_uci` does. `debug` is that of `asyncio.run`."""
        return cls.popen(
            UciProtocol, command, timeout=timeout, debug=debug, setpgrp=setpgrp, **popen_args
        )

    @classmethod
    def popen_xboard(cls, command: Command, **popen_args: Any) -> NoReturn:
        """Not supported: raises `NotImplementedError`."""
        raise NotImplementedError(NO_XBOARD)

    @property
    def id(self) -> Mapping[str, str]:
        """What the engine says of itself."""
        self._background.check_open()
        return self.protocol.id.copy()

    @property
    def options(self) -> MutableMapping[str, Option]:
        """The engine's options."""
        self._background.check_open()
        return UciOptionMap(self.protocol.options.items())

    def ping(self) -> None:
        """Waits until the engine is idle."""
        self._background.call(self.protocol.ping, self.timeout)

    def configure(self, options: ConfigMapping) -> None:
        """Sets options for all later searches."""
        self._background.call(lambda: self.protocol.configure(options))

    def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Names the opponent of later moves."""
        send = self.protocol.send_opponent_information
        self._background.call(lambda: send(opponent=opponent, engine_rating=engine_rating))

    def send_game_result(
        self,
        board: Board,
        winner: bool | None = None,
        game_ending: str | None = None,
        game_complete: bool = True,
    ) -> None:
        """Does nothing, since UCI has no words for a result."""
        self._background.check_open()

    def play(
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
        """The engine's move."""
        return self._background.call(
            lambda: self.protocol.play(
                board,
                limit,
                game=game,
                info=info,
                ponder=ponder,
                draw_offered=draw_offered,
                root_moves=root_moves,
                options=options,
                opponent=opponent,
            ),
            self._timeout_for(limit),
        )

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> SimpleAnalysisResult:
        """Starts a search, whose news can be read while it goes on."""
        inner = self._background.call(
            lambda: self.protocol.analysis(
                board,
                limit,
                multipv=multipv,
                game=game,
                info=info,
                root_moves=root_moves,
                options=options,
            )
        )
        return SimpleAnalysisResult(self, inner)

    @overload
    def analyse(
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
    def analyse(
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
    def analyse(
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

        async def found() -> InfoDict | list[InfoDict]:
            return await self.protocol.analyse(
                board,
                limit,
                multipv=multipv,
                game=game,
                info=info,
                root_moves=root_moves,
                options=options,
            )

        return self._background.call(found, self._timeout_for(limit))

    def quit(self) -> None:
        """Tells the engine to end, and waits until it has."""
        self._background.call(self.protocol.quit, self.timeout)
        self.close()

    def close(self) -> None:
        """Ends the engine at once."""
        self._background.close()

    def _timeout_for(self, limit: Limit | None) -> float | None:
        if self.timeout is None or limit is None or limit.time is None:
            return None
        return max(self.timeout, 0) + limit.time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (pid={self.transport.get_pid()})>"


class SimpleAnalysisResult:
    """The calls of `AnalysisResult`, which describes them, as ones that wait for their results."""

    def __init__(self, simple_engine: SimpleEngine, inner: AnalysisResult) -> None:
        self.simple_engine = simple_engine
        self.inner = inner
        self._background = simple_engine._background

    @property
    def info(self) -> InfoDict:
        """The latest of all that the engine has said of the best line."""
        return self.inner.info.copy()

    @property
    def multipv(self) -> list[InfoDict]:
        """The same for each line."""
        return [info.copy() for info in self.inner.multipv]

    def stop(self) -> None:
        """Tells the engine to end the analysis."""
        self._background.soon(self.inner.stop)

    def wait(self) -> BestMove:
        """The engine's choice, once the analysis has ended."""
        end = self.inner._end
        return end if isinstance(end, BestMove) else self._background.call(self.inner.wait)

    def next(self) -> InfoDict | None:
        """The next news, or `None` after the last."""
        is_complete = isinstance(self.inner._end, BestMove)
        info = self.inner._take()
        return info if info or is_complete else self._background.call(self.inner.next)

    def get(self) -> InfoDict:
        """As `next`, but raises `AnalysisComplete` after the last."""
        return or_raise(self.next(), AnalysisComplete)

    def empty(self) -> bool:
        """Whether all news so far has been taken."""
        return self.inner.empty()

    def would_block(self) -> bool:
        """Whether `next` would have to wait for the engine."""
        return self.inner.would_block()

    def __iter__(self) -> Iterator[InfoDict]:
        return self

    def __next__(self) -> InfoDict:
        return or_raise(self.next(), StopIteration)

    def __enter__(self) -> SimpleAnalysisResult:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


async def _returncode(protocol: Protocol) -> int:
    return await asyncio.shield(protocol.returncode)
