"""The exceptions and warnings. Each is also a name in `tabiya` itself."""


class InputError(ValueError):
    """Something given to tabiya is wrong: an argument, or the data."""


class FenError(InputError):
    """A FEN cannot be read, or its position cannot be played."""


class MoveError(InputError):
    """A move cannot be read or played."""


class InvalidMoveError(MoveError):
    """The text is not a move at all."""


class IllegalMoveError(MoveError):
    """The move is not legal in the position."""


class AmbiguousMoveError(MoveError):
    """More than one piece can make the move."""


class EngineError(RuntimeError):
    """An engine cannot be started, has failed or is closed."""


class _Placed(Exception):
    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        game: int | None = None,
        kind: str | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column
        self.game = game
        self.kind = kind


class PgnError(_Placed, InputError):
    """A game is invalid, or a file cannot be read as PGN.

    `file`, `line`, `column` and `game` give the place, counting from 1, and `kind` names the fault.
    Each is `None` where it does not apply.
    """


class PgnWarning(_Placed, UserWarning):
    """A game was skipped, or something is doubtful. It has the attributes of `PgnError`."""
