"""Keyword arguments as the flags by which the command chooses games."""

import datetime
import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias, TypedDict

from .chess import Board
from .errors import InputError

Texts: TypeAlias = str | Iterable[str]
End: TypeAlias = int | str | datetime.date
Span: TypeAlias = End | range | tuple[End | None, End | None]
Spans: TypeAlias = Span | list[Span]

SPANS = frozenset({"date", "eco", "elo", "game", "plies"})
SWITCHES = frozenset({"invert", "rest", "variations", "with_clocks"})
SINGLES = frozenset({"limit", "sample", "seed"})


class UnseededFilters(TypedDict, total=False):
    """All filters but `seed`, which `batches` also has a use for."""

    player: Texts | None
    white: Texts | None
    black: Texts | None
    opponent: Texts | None
    elo: Spans | None
    date: Spans | None
    result: Texts | None
    speed: Texts | None
    variant: Texts | None
    eco: Spans | None
    plies: Spans | None
    fen: str | Board | Iterable[str | Board] | None
    moves: Texts | None
    material: Texts | None
    where: Texts | None
    structure: Texts | None
    ending: Texts | None
    opening: Texts | None
    with_clocks: bool
    tag: Texts | Mapping[str, object] | None
    variations: bool
    invert: bool
    sample: float | str | None
    rest: bool
    game: Spans | None
    limit: int | None


class Filters(UnseededFilters, total=False):
    """The filters. All must hold; a list means "or", except for `tag`."""

    seed: int | None


def flags(filters: Mapping[str, object]) -> list[tuple[str, str]]:
    """The name and the text of each flag."""
    return [(name, text) for name, value in filters.items() for text in _texts(name, value)]


def _texts(name: str, value: object) -> Iterator[str]:
    if name not in Filters.__annotations__:
        import difflib

        nearest = difflib.get_close_matches(name, Filters.__annotations__, n=1)
        advice = f"; did you mean {nearest[0]!r}?" if nearest else ""
        raise TypeError(f"unexpected keyword argument {name!r}{advice}")
    if value is None:
        return
    if name in SWITCHES:
        if value not in (True, False):
            raise TypeError(f"{name} is True or False")
        if value:
            yield "true"
    elif name == "tag" and isinstance(value, Mapping):
        yield from (f"{tag}={_text(name, wanted)}" for tag, wanted in value.items())
    elif name in SINGLES or _is_one(name, value):
        yield _text(name, value)
    else:
        assert isinstance(value, Iterable)
        yield from _alternatives(name, list(value))


def _is_one(name: str, value: object) -> bool:
    is_span = name in SPANS and isinstance(value, tuple | range)
    return is_span or isinstance(value, str | bytes) or not isinstance(value, Iterable)


def _alternatives(name: str, values: list[object]) -> list[str]:
    if not values and name != "tag":
        raise InputError(f"{name}: an empty list would choose no game")
    is_pair = len(values) == 2 and all(isinstance(it, numbers.Real) for it in values)
    if is_pair and name in ("elo", "plies"):
        raise InputError(f"{name}: a range is a tuple, and a list means 'or' of ranges")
    return [_text(name, value) for value in values]


def _text(name: str, value: object) -> str:
    if name in SPANS and isinstance(value, range):
        if value.step != 1:
            raise InputError(f"{name}: a range has no step")
        value = (value.start, value.stop - 1)
    if name in SPANS and isinstance(value, tuple):
        if len(value) != 2:
            raise InputError(f"{name}: a tuple is a range of two ends, and a list means 'or'")
        return "..".join("" if end is None else _text(name, end) for end in value)
    if isinstance(value, datetime.date):
        return f"{value.year:04}.{value.month:02}.{value.day:02}"
    if isinstance(value, Board):
        return value.fen()
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
        raise TypeError(f"{name} cannot be {value!r}")
    # pandas turns a column of ratings into floats if one is missing.
    if not isinstance(value, str | numbers.Integral) and float(value).is_integer():
        return f"{float(value):.0f}"
    return str(value)
