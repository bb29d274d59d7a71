"""Lines to and from an engine's process."""

# The arguments for `subprocess.Popen` are of any type.
# ruff: noqa: ANN401

from __future__ import annotations

import asyncio
import logging
import subprocess
import sys
from typing import TYPE_CHECKING, Any, Final, cast

from .built_in import BuiltInTransport
from .values import EngineTerminatedError

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..._sources import Path

    Command = Path | list[str] | None

LOGGER: Final = logging.getLogger("chess.engine")

MOST_LINE_BYTES = 1 << 20
SECONDS_FOR_LAST_WORDS = 0.2


class Pipes(asyncio.SubprocessProtocol):
    """Carries lines, and logs them.

    Attributes:
        returncode: A future for the engine's exit status.
    """

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.transport: asyncio.SubprocessTransport | None = None
        self.returncode: asyncio.Future[int] = self.loop.create_future()
        self._unfinished = {1: b"", 2: b""}
        self._end: str | None = None

    @classmethod
    async def popen(
        cls, command: Command = None, *, setpgrp: bool = False, **popen_args: Any
    ) -> tuple[asyncio.SubprocessTransport, Self]:
        """Starts an engine as `popen_uci` does, but says nothing to it yet."""
        protocol = cls()
        if command is None:
            if popen_args:
                raise TypeError(f"the built-in engine is no process, and takes no {[*popen_args]}")
            return BuiltInTransport(protocol), protocol
        if setpgrp:
            if sys.platform == "win32":
                flags = popen_args.get("creationflags", 0) | subprocess.CREATE_NEW_PROCESS_GROUP
                popen_args["creationflags"] = flags
            else:
                popen_args["start_new_session"] = True
        words = command if isinstance(command, list) else [command]
        return await protocol.loop.subprocess_exec(lambda: protocol, *words, **popen_args)

    def send_line(self, line: str) -> None:
        """Sends a line as it is."""
        assert self.transport is not None, "there is no engine yet"
        LOGGER.debug("%s: << %s", self, line)
        stdin = cast("asyncio.WriteTransport", self.transport.get_pipe_transport(0))
        stdin.write(f"{line}\n".encode())

    def line_received(self, line: str) -> None:
        """Hears of each line of standard output. It is for subclasses."""

    def error_line_received(self, line: str) -> None:
        """Logs a line of standard error."""
        LOGGER.warning("%s: stderr >> %s", self, line)

    def _obey(self, line: str) -> None:
        raise NotImplementedError

    def _give_up(self, cause: str) -> None:
        self._end = self._end or cause
        if self.transport:
            self.transport.close()

    def _check_running(self) -> None:
        if self._end:
            raise EngineTerminatedError(self._end)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.SubprocessTransport", transport)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        data = data.encode() if isinstance(data, str) else data
        *lines, self._unfinished[fd] = (self._unfinished[fd] + data).split(b"\n")
        for line in (it.decode(errors="replace").removesuffix("\r") for it in lines):
            if fd == 1:
                LOGGER.debug("%s: >> %s", self, line)
                self.line_received(line)
                if not self._end:
                    self._obey(line)
            else:
                self.error_line_received(line)
        if len(self._unfinished[fd]) > MOST_LINE_BYTES:
            self._unfinished[fd] = b""
            if fd == 1:
                self._give_up("the engine wrote a line of over 1 MiB, and was ended")

    def process_exited(self) -> None:
        # The pipes of a crashed program stay open while one of its children lives.
        if self.transport:
            self.loop.call_later(SECONDS_FOR_LAST_WORDS, self.transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        code = self.transport.get_returncode() if self.transport else None
        self._give_up(f"the engine has ended (exit code: {code})")
        if not self.returncode.done():
            self.returncode.set_result(-1 if code is None else code)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} (pid={self.transport.get_pid() if self.transport else '?'})>"
        )
