"""The commands in a comment, as values and as text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field

from ..._native import pgn as _native
from .. import WHITE, Color, Square
from .._engine.scores import Cp, Mate, PovScore
from ..svg import Arrow


def score_of(is_mate: bool, lead: int, turn: Color) -> PovScore:
    """What `[%eval]` says for White, seen from the side that moves next."""
    return PovScore((Mate if is_mate else Cp)(lead if turn else -lead), turn)


def eval_command(score: PovScore, depth: int | None) -> str:
    """`[%eval]` with this score."""
    lead, mate = score.white().score(), score.white().mate()
    text = f"#{mate}" if lead is None else f"{lead / 100:.2f}"
    return f"[%eval {text}]" if depth is None else f"[%eval {text},{max(depth, 0):d}]"


def arrow_commands(arrows: Iterable[Arrow | tuple[Square, Square]]) -> list[str]:
    """`[%csl]` for any circles, and `[%cal]` for any arrows."""
    lists: dict[str, list[str]] = {"csl": [], "cal": []}
    for arrow in map(Arrow._of, arrows):
        lists["csl" if arrow.tail == arrow.head else "cal"].append(arrow.pgn())
    return [f"[%{name} {','.join(texts)}]" for name, texts in lists.items() if texts]


@dataclass
class Comment:
    """A comment's `text` apart from the commands in it. Times are in seconds."""

    text: str = ""
    _: KW_ONLY
    arrows: list[Arrow] = field(default_factory=list)
    eval: PovScore | None = None
    eval_depth: int | None = None
    clock: float | None = None
    emt: float | None = None

    @classmethod
    def from_pgn(cls, comment: str, *, turn: Color | None = None) -> Comment:
        """Reads what stands between the braces. `[%eval #0]` needs the `turn` of who is mated."""
        text, arrows, found, clock, emt = _native.split_comment(comment)
        parts = cls(text, arrows=[Arrow.from_pgn(it) for it in arrows], clock=clock, emt=emt)
        if found is not None:
            is_mate, lead, depth = found
            side = turn if is_mate and lead == 0 else WHITE
            if side is not None:
                parts.eval = PovScore(score_of(is_mate, lead, side).white(), WHITE)
                parts.eval_depth = depth
        return parts

    def pgn(self) -> str:
        """The text without any brace, and then the commands."""
        parts = [self.text.replace("{", "").replace("}", ""), *arrow_commands(self.arrows)]
        if self.eval is not None:
            parts.append(eval_command(self.eval, self.eval_depth))
        times = {"emt": self.emt, "clk": self.clock}
        parts += [
            _native.time_command(name, round(it, 3)) for name, it in times.items() if it is not None
        ]
        return " ".join(filter(None, parts))

    def __str__(self) -> str:
        return self.pgn()
