"""A game's tags."""

from __future__ import annotations

import re
from collections.abc import (
    Callable,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    MutableMapping,
    ValuesView,
)
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar

from ..._native import pgn as _native
from .. import Board
from ..variant import find_variant
from .visitors import SKIP, BaseVisitor, SkipType

if TYPE_CHECKING:
    from typing_extensions import Self

HeadersT = TypeVar("HeadersT", bound="Headers")
Pairs: TypeAlias = Mapping[str, str] | Iterable[tuple[str, str]]

TAG_ROSTER: Final = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]

_UNKNOWN: Final = dict.fromkeys(TAG_ROSTER, "?") | {"Date": "????.??.??", "Result": "*"}
_CHESS960: Final = {"chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random"}
_WILD: Final = {f"wild/{kind}" for kind in (*range(9), "8a")}
_ESCAPE: Final = re.compile(r'\\([\\"])')


class Headers(dict[str, str]):
    """Tags by name: the seven of the roster first, and the others in the order of their setting.

    Without `data` it has the roster, with unknown values. A value is as it stands in the file.
    """

    def __init__(self, data: Pairs | None = None, **kwargs: str) -> None:
        if data is None:
            dict.update(self, _UNKNOWN)
        else:
            self.update(data)
        if kwargs:
            self.update(kwargs)

    def __setitem__(self, key: str, value: str) -> None:
        _native.set_header(self, key, value)

    if not TYPE_CHECKING:
        # Those of dict would go past `__setitem__` and `__iter__`.
        update = MutableMapping.update
        setdefault = MutableMapping.setdefault
        popitem = MutableMapping.popitem

        def keys(self) -> KeysView[str]:
            """The names."""
            return KeysView(self)

        def values(self) -> ValuesView[str]:
            """The values."""
            return ValuesView(self)

        def items(self) -> ItemsView[str, str]:
            """The names with their values."""
            return ItemsView(self)

        def __ior__(self, other: Pairs) -> Self:
            self.update(other)
            return self

    def _pairs(self) -> list[tuple[str, str]]:
        return list(dict.items(self) if type(self) is Headers else self.items())

    def __iter__(self) -> Iterator[str]:
        # A loop may set and delete tags.
        return iter(list(dict.keys(self)))

    def copy(self) -> Self:
        """New headers with the same tags."""
        return type(self)(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        tags = ", ".join(f"{name}={value!r}" for name, value in self.items())
        return f"{type(self).__name__}({tags})"

    def is_chess960(self) -> bool:
        """Whether the `Variant` tag names Chess960."""
        return self.get("Variant", "").lower() in _CHESS960

    def is_wild(self) -> bool:
        """Whether it names one of the wild starts of FICS, which have the usual rules."""
        return self.get("Variant", "").lower() in _WILD

    def variant(self) -> type[Board]:
        """The class of board that the `Variant` tag asks for."""
        if "Variant" not in self or self.is_chess960() or self.is_wild():
            return Board
        return find_variant(self["Variant"])

    def board(self) -> Board:
        """A new board in the position where the game starts."""
        return self._board_of(self.variant())

    def _board_of(self, kind: type[Board]) -> Board:
        if "FEN" not in self and "Variant" not in self:
            return kind()
        board = kind(self.get("FEN", kind.starting_fen), chess960=self.is_chess960())
        board.chess960 = board.chess960 or board.has_chess960_castling_rights()
        return board

    def _board_for(self, visitor: BaseVisitor[object]) -> Board | None:
        """The board on which a reader plays the moves. Faults go to the visitor."""
        kind = Board
        try:
            kind = self.variant()
        except ValueError as error:
            visitor.handle_error(error)
        try:
            return self._board_of(kind)
        except ValueError as error:
            visitor.handle_error(error)
            return None

    def _set_start(self, board: Board) -> None:
        fen, variant = board.fen(), board.aliases[0]
        if fen == board.starting_fen:
            self.pop("FEN", None)
            self.pop("SetUp", None)
        else:
            self.update(FEN=fen, SetUp="1")
        if variant != "Standard":
            self.update(Variant=variant, FEN=fen)
        elif board.chess960:
            self["Variant"] = "Chess960"
        else:
            self.pop("Variant", None)

    def _tags(self) -> list[tuple[str, str]]:
        """The tags for the library, which keeps values without their escapes."""
        return [(name, _ESCAPE.sub(r"\1", str(value))) for name, value in dict.items(self)]

    @classmethod
    def builder(cls) -> HeadersBuilder[Self]:
        """A visitor that gives headers of this class."""
        return HeadersBuilder(Headers=cls)


class HeadersBuilder(BaseVisitor[HeadersT]):
    """Gives a game's tags, and skips its moves."""

    def __init__(self, *, Headers: Callable[[Any], HeadersT] = Headers) -> None:  # type: ignore[assignment]
        self.Headers = Headers

    def begin_headers(self) -> HeadersT:
        """Starts with no tag."""
        self.headers = self.Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """Sets a tag."""
        self.headers[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        """Skips the moves."""
        return SKIP

    def result(self) -> HeadersT:
        """The tags."""
        return self.headers
