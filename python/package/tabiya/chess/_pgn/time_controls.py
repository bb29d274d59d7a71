"""The `TimeControl` tag, as python-chess reads and classes it."""

import enum
import re
from dataclasses import dataclass, field


class TimeControlType(enum.Enum):
    """How fast a game is played."""

    UNKNOWN = 0
    UNLIMITED = 1
    STANDARD = 2
    RAPID = 3
    BLITZ = 4
    BULLET = 5


@dataclass
class TimeControlPart:
    """A period, in seconds. With 0 `moves` it lasts to the end of the game."""

    moves: int = 0
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclass
class TimeControl:
    """The periods of a game. Its `type` goes by the time for 60 moves in the first."""

    parts: list[TimeControlPart] = field(default_factory=list)
    type: TimeControlType = TimeControlType.UNKNOWN

    @staticmethod
    def from_pgn(pgn: str) -> "TimeControl":
        """As `parse_time_control`, but an unknown or a garbled one raises `ValueError`."""
        if pgn != "-" and not all(re.fullmatch(_PERIOD, text) for text in pgn.split(":")):
            raise ValueError(f"invalid time control: {pgn!r}")
        return parse_time_control(pgn)

    def pgn(self) -> str:
        """The tag's value, which is `-` without any period."""
        _require_order(self.parts)
        return ":".join(map(_part_text, self.parts)) or "-"


_PERIOD = r"([1-9][0-9]*/)?[0-9]+(\+[0-9]+(\.[0-9]+)?[dD]?)?"
_SECONDS_FROM = {
    TimeControlType.STANDARD: 3600,
    TimeControlType.RAPID: 900,
    TimeControlType.BLITZ: 180,
}


def _part(text: str) -> TimeControlPart:
    period, *added = text.split("+")
    *moves, seconds = period.split("/")[:2]
    part = TimeControlPart(int(moves[0]) if moves else 0, int(seconds))
    if added and added[0].lower().endswith("d"):
        part.delay = float(added[0][:-1])
    elif added:
        part.increment = float(added[0])
    return part


def _part_text(part: TimeControlPart) -> str:
    if part.increment and part.delay:
        raise ValueError(f"PGN cannot give a period both an increment and a delay: {part}")
    moves = f"{part.moves}/" if part.moves else ""
    added = f"+{part.delay:g}d" if part.delay else f"+{part.increment:g}" if part.increment else ""
    return f"{moves}{part.time}{added}"


def _require_order(parts: list[TimeControlPart]) -> None:
    if not all(part.moves for part in parts[:-1]):
        raise ValueError("Only last part can be 'sudden death'.")


def parse_time_control(time_control: str) -> TimeControl:
    """Reads a value such as `180+2`, `300+5d` or `40/7200:3600`."""
    if not time_control or time_control.startswith("?"):
        return TimeControl()
    if time_control.startswith("-"):
        return TimeControl(type=TimeControlType.UNLIMITED)
    parts = [_part(text) for text in time_control.split(":")]
    _require_order(parts)
    seconds = parts[0].time + 60 * parts[0].increment
    kinds = (kind for kind, least in _SECONDS_FROM.items() if seconds >= least)
    return TimeControl(parts, next(kinds, TimeControlType.BULLET))
