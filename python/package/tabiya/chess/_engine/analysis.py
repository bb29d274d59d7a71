"""The news of a search that goes on."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable

from .values import AnalysisComplete, BestMove, InfoDict

# More lines than any position has moves, in any variant.
MOST_LINES = 1024


class AnalysisResult:
    """A running analysis. `async for` gives its news, and leaving a `with` block stops it.

    Attributes:
        multipv: For each line of play, the latest of all that the engine has said of it.
    """

    def __init__(self, stop: Callable[[], None] | None = None) -> None:
        self.multipv: list[InfoDict] = [{}]
        self._stop = stop
        self._news: deque[InfoDict] = deque()
        self._end: BestMove | Exception | None = None
        self._has_changed = asyncio.Event()

    @property
    def info(self) -> InfoDict:
        """The first of `multipv`."""
        return self.multipv[0]

    def post(self, info: InfoDict) -> None:
        """Adds news from the engine."""
        if info:
            number = min(max(info.get("multipv", 1), 1), MOST_LINES)
            while len(self.multipv) < number:
                self.multipv.append({})
            self.multipv[number - 1].update(info)
            self._news.append(info)
            self._has_changed.set()

    def set_finished(self, best: BestMove) -> None:
        """Ends the analysis with the engine's choice."""
        self._finish(best)

    def set_exception(self, exc: Exception) -> None:
        """Ends the analysis with a failure."""
        self._finish(exc)

    def _finish(self, end: BestMove | Exception) -> None:
        self._end = self._end or end
        self._has_changed.set()

    def stop(self) -> None:
        """Tells the engine to end the analysis."""
        stop, self._stop = self._stop, None
        if stop and not self._end:
            stop()

    async def wait(self) -> BestMove:
        """The engine's choice, once the analysis has ended."""
        while self._end is None:
            await self._change()
        if isinstance(self._end, Exception):
            raise self._end
        return self._end

    async def next(self) -> InfoDict | None:
        """The next news, or `None` after the last."""
        while not (info := self._take()) and self._end is None:
            await self._change()
        if not info:
            await self.wait()
        return info

    def _take(self) -> InfoDict | None:
        """The next news, if it is there. Any thread may call this."""
        try:
            return self._news.popleft()
        except IndexError:
            return None

    async def get(self) -> InfoDict:
        """As `next`, but raises `AnalysisComplete` after the last."""
        return or_raise(await self.next(), AnalysisComplete)

    def empty(self) -> bool:
        """Whether all news so far has been taken."""
        return not self._news

    def would_block(self) -> bool:
        """Whether `next` would have to wait for the engine."""
        return self._end is None and not self._news

    async def _change(self) -> None:
        self._has_changed.clear()
        await self._has_changed.wait()

    def __aiter__(self) -> AnalysisResult:
        return self

    async def __anext__(self) -> InfoDict:
        return or_raise(await self.next(), StopAsyncIteration)

    def __enter__(self) -> AnalysisResult:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def or_raise(info: InfoDict | None, end: type[Exception]) -> InfoDict:
    """The news, if there is any."""
    if info is None:
        raise end
    return info
