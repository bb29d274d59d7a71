"""An engine's event loop, as other threads use it."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from .protocol import Protocol
from .values import EngineTerminatedError

T = TypeVar("T")

SECONDS_TO_END = 1.0
CLOSED = "the engine is closed"


class Background:
    """Hands calls to the loop of a protocol, until its engine has ended."""

    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._process = os.getpid()
        # A finalizer may close the engine on a thread that holds this.
        self._lock = threading.RLock()
        self._is_closed = False
        self._thread: threading.Thread | None = None

    def check_open(self) -> None:
        """Raises `EngineTerminatedError` if there is no engine to call."""
        if self._process != os.getpid():
            raise EngineTerminatedError("this engine was started before a fork; start another")
        if self._is_closed:
            raise EngineTerminatedError(self._protocol._end or CLOSED)

    def call(self, start: Callable[[], Coroutine[Any, Any, T]], timeout: float | None = None) -> T:
        """The result of a coroutine, which Ctrl-C cancels."""

        async def run() -> T:
            return await asyncio.wait_for(start(), timeout)

        # In a fork, the lock may be held by a thread that is not there.
        self.check_open()
        with self._lock:
            self.check_open()
            future = asyncio.run_coroutine_threadsafe(run(), self._protocol.loop)
        try:
            return future.result()
        finally:
            future.cancel()

    def soon(self, callback: Callable[[], None]) -> None:
        """Has the loop make a call, unless the engine has ended."""
        if self._process == os.getpid():
            with self._lock:
                if not self._is_closed and not self._protocol.loop.is_closed():
                    self._protocol.loop.call_soon_threadsafe(callback)

    def close(self) -> None:
        """Ends the engine, and gives its thread a moment to end too."""
        self.soon(lambda: self._protocol._give_up(CLOSED))
        self._is_closed = True
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(SECONDS_TO_END)

    async def serve(self) -> None:
        """Keeps a loop of its own going until the engine has ended, and every call with it."""
        self._thread = threading.current_thread()
        await self._protocol.returncode
        with self._lock:
            self._is_closed = True
        await asyncio.sleep(0)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*others, return_exceptions=True)


def run(start: Callable[[], Awaitable[tuple[T, Background]]], debug: bool | None) -> T:
    """What `start` makes on a new thread's loop. The thread does not keep Python from ending."""
    started: Future[list[T]] = Future()

    async def serve() -> None:
        try:
            *made, background = await start()
        except Exception as error:
            started.set_exception(error)
        else:
            started.set_result(made)
            await background.serve()

    threading.Thread(target=lambda: asyncio.run(serve(), debug=debug), daemon=True).start()
    # Taken out of its list, it is the caller's alone, and can be collected.
    return started.result().pop()
