"""The built-in engine, behind the interface of a child process."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import Callable

from ..._jobs import values
from ..._native.uci import start_server


class BuiltInTransport(asyncio.SubprocessTransport, asyncio.WriteTransport):
    """Runs on threads of this process. Whatever would end a program makes it quit."""

    def __init__(self, protocol: asyncio.SubprocessProtocol) -> None:
        super().__init__()
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._job = start_server()
        self._returncode: int | None = None
        self._is_closing = False
        protocol.connection_made(self)
        threading.Thread(target=self._listen, name="tabiya engine", daemon=True).start()

    def _listen(self) -> None:
        returncode = 1
        # Either the loop has been closed or the engine has crashed, and said so.
        with contextlib.suppress(RuntimeError):
            for output in values(self._job, on_progress=self._check_loop):
                self._soon(self._protocol.pipe_data_received, 1, output)
            returncode = 0
        with contextlib.suppress(RuntimeError):
            self._soon(self._end, returncode)

    def _check_loop(self, *_: object) -> None:
        if self._loop.is_closed():
            raise RuntimeError("nobody listens any more")

    def _soon(self, callback: Callable[..., object], *arguments: object) -> None:
        self._loop.call_soon_threadsafe(callback, *arguments)

    def _end(self, returncode: int) -> None:
        self._returncode, self._is_closing = returncode, True
        self._protocol.connection_lost(None)

    def get_pid(self) -> None:  # type: ignore[override]
        return None

    def get_returncode(self) -> int | None:
        return self._returncode

    def get_pipe_transport(self, fd: int) -> asyncio.BaseTransport | None:
        return self if fd == 0 else None

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._job.feed(bytes(data))

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        self._is_closing = True
        self.write(b"quit\n")

    kill = terminate = close
