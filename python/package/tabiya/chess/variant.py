"""Boards for the variants of Lichess. `find_variant` gives one by its name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

from .._native.chess import CrazyhousePocket as CrazyhousePocket
from .._native.chess import packed_variant as _packed_variant
from . import (
    BB_ALL,
    BLACK,
    STARTING_BOARD_FEN,
    STARTING_FEN,
    WHITE,
    Bitboard,
    Board,
    ByColor,
    EnPassantSpec,
    Move,
    SquareSet,
)

# The suffix and the first bytes of each kind of Syzygy table. tabiya does not probe these.
_SUICIDE_TABLES = ".stbw", bytes.fromhex("7bf69315"), ".stbz", bytes.fromhex("e4cfe723")
_GIVEAWAY_TABLES = ".gtbw", bytes.fromhex("bc55bc21"), ".gtbz", bytes.fromhex("d6f51b50")
_ATOMIC_TABLES = ".atbw", bytes.fromhex("558da449"), ".atbz", bytes.fromhex("91a95eeb")

_Operand: TypeAlias = str | float | Move | Iterable[Move] | None


class _Variant(Board):
    """The rules are native. A class only names them, and its own start."""

    _tabiya_rules: ClassVar[str]
    tbw_suffix: ClassVar[str | None] = None
    tbz_suffix: ClassVar[str | None] = None
    tbw_magic: ClassVar[bytes | None] = None
    tbz_magic: ClassVar[bytes | None] = None


class SuicideBoard(_Variant):
    """Captures are compulsory, and losing every man wins. A stalemate goes to the fewer men."""

    _tabiya_rules = uci_variant = xboard_variant = "suicide"
    packed_variants: ClassVar[list[int]] = [128]
    aliases: ClassVar[list[str]] = ["Suicide", "Suicide chess"]
    connected_kings = captures_compulsory = True
    one_king = False
    tbw_suffix, tbw_magic, tbz_suffix, tbz_magic = _SUICIDE_TABLES
    pawnless_tbw_suffix, pawnless_tbw_magic = _GIVEAWAY_TABLES[:2]
    pawnless_tbz_suffix, pawnless_tbz_magic = _GIVEAWAY_TABLES[2:]


class GiveawayBoard(SuicideBoard):
    """As `SuicideBoard`, but the stalemated side wins."""

    _tabiya_rules = uci_variant = xboard_variant = "giveaway"
    packed_variants: ClassVar[list[int]] = [129]
    aliases: ClassVar[list[str]] = ["Giveaway", "Giveaway chess", "Give away", "Give away chess"]
    tbw_suffix, tbw_magic, tbz_suffix, tbz_magic = _GIVEAWAY_TABLES
    pawnless_tbw_suffix, pawnless_tbw_magic = _SUICIDE_TABLES[:2]
    pawnless_tbz_suffix, pawnless_tbz_magic = _SUICIDE_TABLES[2:]


class AntichessBoard(GiveawayBoard):
    """As `GiveawayBoard`, but it starts without castling rights."""

    _tabiya_rules = uci_variant = "antichess"
    packed_variants: ClassVar[list[int]] = [6]
    aliases: ClassVar[list[str]] = ["Antichess", "Anti chess", "Anti"]
    starting_fen = f"{STARTING_BOARD_FEN} w - - 0 1"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)


class AtomicBoard(_Variant):
    """A capture explodes both men, and all but pawns around them. Exploding the king wins."""

    _tabiya_rules = uci_variant = xboard_variant = "atomic"
    packed_variants: ClassVar[list[int]] = [7]
    aliases: ClassVar[list[str]] = ["Atomic", "Atom", "Atomic chess"]
    connected_kings = True
    tbw_suffix, tbw_magic, tbz_suffix, tbz_magic = _ATOMIC_TABLES


class KingOfTheHillBoard(_Variant):
    """A king on one of the four central squares wins."""

    _tabiya_rules = uci_variant = xboard_variant = "kingofthehill"
    packed_variants: ClassVar[list[int]] = [4]
    aliases: ClassVar[list[str]] = ["King of the Hill", "KOTH", "kingOfTheHill"]


class RacingKingsBoard(_Variant):
    """No move may give check, and the first king on the eighth rank wins."""

    _tabiya_rules = uci_variant = xboard_variant = "racingkings"
    packed_variants: ClassVar[list[int]] = [9]
    aliases: ClassVar[list[str]] = ["Racing Kings", "Racing", "Race", "racingkings"]
    starting_fen = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)


class HordeBoard(_Variant):
    """White has 36 pawns and no king, and loses with the last man."""

    _tabiya_rules = uci_variant = xboard_variant = "horde"
    packed_variants: ClassVar[list[int]] = [8]
    aliases: ClassVar[list[str]] = ["Horde", "Horde chess"]
    starting_fen = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)


class _WithLongerFen(_Variant):
    """In python-chess these boards alone take the options of `epd` by position."""

    def epd(  # type: ignore[override]
        self,
        *operations: Mapping[str, _Operand] | bool | str | None,
        shredder: bool = False,
        en_passant: EnPassantSpec = "legal",
        promoted: bool | None = None,
        **more: _Operand,
    ) -> str:
        """As `Board.epd`. In place of a mapping, the three options may be given by position."""
        options: dict[str, Any] = {
            "shredder": shredder,
            "en_passant": en_passant,
            "promoted": promoted,
        }
        if operations and isinstance(operations[0], Mapping):
            options["operations"], operations = operations[0], operations[1:]
        if len(operations) > 3:
            raise TypeError("epd() takes at most three options by position")
        options.update(zip(list(options), operations, strict=False), **more)
        return super().epd(**options)


class ThreeCheckBoard(_WithLongerFen):
    """The third check wins."""

    _tabiya_rules = uci_variant = xboard_variant = "3check"
    packed_variants: ClassVar[list[int]] = [5]
    aliases: ClassVar[list[str]] = [
        *["Three-check", "Three check", "Threecheck", "Three check chess"],
        *["3-check", "3 check", "3check"],
    ]
    starting_fen = STARTING_FEN.replace(" - ", " - 3+3 ")

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    @property
    def remaining_checks(self) -> ByColor[int]:
        """How many more checks each side must give, to index by colour."""
        return self._checks_left()

    @remaining_checks.setter
    def remaining_checks(self, counts: Iterable[int]) -> None:
        left = self._checks_left()
        left[BLACK], left[WHITE] = counts


class CrazyhouseBoard(_WithLongerFen):
    """A captured piece changes sides, and may be dropped in place of a move."""

    _tabiya_rules = uci_variant = xboard_variant = "crazyhouse"
    packed_variants: ClassVar[list[int]] = [1]
    aliases: ClassVar[list[str]] = ["Crazyhouse", "Crazy House", "House", "ZH"]
    starting_fen = STARTING_FEN.replace(" w ", "[] w ")
    has_drops = True

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    @property
    def pockets(self) -> ByColor[CrazyhousePocket]:
        """Each side's pocket, to index by colour. Changing one changes the board."""
        return self._pockets()

    @pockets.setter
    def pockets(self, pockets: Iterable[CrazyhousePocket]) -> None:
        own = self._pockets()
        own[BLACK], own[WHITE] = [pocket.copy() for pocket in pockets]

    def legal_drop_squares_mask(self) -> Bitboard:
        """`legal_drop_squares` as a bitboard."""
        return self._drop_squares()

    def legal_drop_squares(self) -> SquareSet:
        """Where the side to move could drop a piece other than a pawn, if it had one."""
        return SquareSet(self._drop_squares())

    def generate_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        """The legal drops on the squares of `to_mask`."""
        return self._drops(to_mask, True)

    def generate_pseudo_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        """As `generate_legal_drops`, whatever becomes of the king."""
        return self._drops(to_mask, False)


ThreeCheckBoardT = TypeVar("ThreeCheckBoardT", bound=ThreeCheckBoard)
CrazyhouseBoardT = TypeVar("CrazyhouseBoardT", bound=CrazyhouseBoard)
CrazyhousePocketT = TypeVar("CrazyhousePocketT", bound=CrazyhousePocket)

VARIANTS: list[type[Board]] = [
    Board,
    SuicideBoard,
    GiveawayBoard,
    AntichessBoard,
    AtomicBoard,
    KingOfTheHillBoard,
    RacingKingsBoard,
    HordeBoard,
    ThreeCheckBoard,
    CrazyhouseBoard,
]


def find_variant(name: str) -> type[Board]:
    """The class among `VARIANTS` with this alias, in any case, or else `ValueError`."""
    wanted = name.lower()
    for variant in VARIANTS:
        if wanted in map(str.lower, variant.aliases):
            return variant
    raise ValueError(f"unsupported variant: {name}")


def from_packed(packed: bytes, *, chess960: bool = False) -> Board:
    """The position that `pack` gave, as a board of its own class among `VARIANTS`."""
    number = _packed_variant(packed)
    for variant in VARIANTS:
        if number in variant.packed_variants:
            return variant.from_packed(packed, chess960=chess960)
    raise ValueError(f"unsupported variant in packed setup: {number}")
