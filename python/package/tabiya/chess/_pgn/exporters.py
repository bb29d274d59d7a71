"""Visitors that write PGN."""

from typing import TextIO

from ..._native import pgn as _native
from .visitors import SKIP, BaseVisitor, SkipType


class StringExporterMixin(_native.Exporter):
    """Lays out a game as lines.

    Args:
        columns: The width at which the moves wrap, or `None` for one line. A comment stays whole.
        headers: Whether to write the tags.
        comments: Whether to write comments and glyphs.
        variations: Whether to write more than the main line.
    """

    def __init__(
        self,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        self.columns = columns
        self.headers = bool(headers)
        self.comments = bool(comments)
        self.variations = bool(variations)
        self.found_headers = False
        self.force_movenumber = True
        self.variation_depth = 0
        self.current_line = ""
        self.lines: list[str] = []

    def begin_headers(self) -> None:
        """Forgets the tags of an earlier game."""
        self.found_headers = False

    def end_headers(self) -> None:
        """Sets any tags off from the moves."""
        if self.found_headers:
            self.write_line()

    def _write_parenthesis(self, token: str) -> None:
        if self.variations:
            self.write_token(token)
            self.force_movenumber = True

    def begin_variation(self) -> SkipType | None:
        """Opens a variation, or skips it."""
        self.variation_depth += 1
        self._write_parenthesis("( ")
        return None if self.variations else SKIP

    def end_variation(self) -> None:
        """Closes a variation."""
        self.variation_depth -= 1
        self._write_parenthesis(") ")

    def visit_result(self, result: str) -> None:
        """Writes the result."""
        self.write_token(f"{result} ")

    def end_game(self) -> None:
        """Ends the game with a blank line."""
        self.write_line()


class StringExporter(StringExporterMixin, BaseVisitor[str]):
    """Gives PGN as a string: `game.accept(StringExporter(columns=None))`."""

    def result(self) -> str:
        """All that was written so far, without a line end after it."""
        return "\n".join([*self.lines, self.current_line]).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(StringExporterMixin, BaseVisitor[int]):
    """Writes PGN to a text file, with a blank line after each game."""

    written = 0

    def __init__(
        self,
        handle: TextIO,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle

    def _emit(self, line: str) -> None:
        self.written += self.handle.write(f"{line}\n")

    def begin_game(self) -> None:
        """Counts anew."""
        self.written = 0

    def result(self) -> int:
        """The number of characters in the last game."""
        return self.written

    def __repr__(self) -> str:
        return f"<FileExporter at {id(self):#x}>"
