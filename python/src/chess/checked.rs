//! `tabiya.Board`: the board that stays legal, and says why it refuses a move.

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyDict, PyIterator, PyTuple, PyType},
};
use tabiya::{
    Bitboard, CastlingStyle, MoveError, Position, San, Square, diagram::SvgDiagram,
    variant::VariantPosition,
};

use super::{
    BoardClass, Line, Move,
    board::Board,
    generate::{Between, Moves},
    line::legal_position,
    overrides::{self, by_rules},
    play, san,
    square_set::Squares,
    state::{AnyBoard, BaseBoard},
    values::{At, PieceType, Side},
};
use crate::errors::{self, FenError};

/// `position` without its stale rights, if it is legal.
pub(super) fn legalized(position: &VariantPosition) -> PyResult<VariantPosition> {
    Ok(VariantPosition { setup: legal_position(position)?.into(), ..*position })
}

/// Reads all that the library does, and turns Chess960 on if the rights need it.
pub(super) fn read_fen(text: &str, style: CastlingStyle) -> PyResult<VariantPosition> {
    let is_chess960 = style == CastlingStyle::Chess960;
    let start = if is_chess960 { Position::from_fen(text, style) } else { text.parse() };
    let start = start.map_err(|cause| FenError::new_err(cause.to_string()))?;
    Ok(Line::standard(start, if is_chess960 { style } else { start.castling_style() }).position)
}

/// Whether `KQkq` would be read back as stale rights, so that a FEN must name the rooks' files.
pub(super) fn needs_files(position: &VariantPosition) -> bool {
    position.castling_style == CastlingStyle::Chess960
        && play::needs_chess960(position)
        && position.to_string() != position.x_fen()
}

/// Accepts a legal move with castling in either style, and a null move out of check.
#[inline(always)]
pub(super) fn require_legal(position: &VariantPosition, mv: Move) -> PyResult<()> {
    if play::legal(position, mv).is_some() { Ok(()) } else { require_respelled(position, mv) }
}

#[cold]
fn require_respelled(position: &VariantPosition, mv: Move) -> PyResult<()> {
    if play::legal(position, play::respelled(position, mv, position.castling_style)).is_some() {
        return Ok(());
    }
    let standard = legal_position(position)?;
    match Move::of(mv.resolve(&standard)?, &standard, position.castling_style) {
        Move::NULL => Ok(()),
        // The library also takes the king's target for castling from a file other than `e`.
        meant => Err(errors::IllegalMoveError::new_err(format!("{mv} is written {meant} here"))),
    }
}

/// What the library makes of `text`, or why it refuses it.
fn explained(
    position: &VariantPosition,
    text: &str,
    read: impl FnOnce(&Position) -> Result<tabiya::Move, MoveError>,
) -> PyResult<Move> {
    let standard = legal_position(position)?;
    let mv = read(&standard).map_err(|cause| errors::of_move(text.trim(), &standard, cause))?;
    Ok(Move::of(mv.into(), &standard, position.castling_style))
}

pub(super) fn read_san(position: &VariantPosition, text: &str) -> PyResult<Move> {
    match san::read(position, text) {
        Ok(Move::NULL) => require_legal(position, Move::NULL).map(|()| Move::NULL),
        Ok(mv) => Ok(mv),
        Err(_) => explained(position, text, |it| Ok(text.parse::<San>()?.to_move(it)?)),
    }
}

pub(super) fn read_uci(position: &VariantPosition, text: &str) -> PyResult<Move> {
    if let Some(mv) = san::read_uci(position, text).ok().filter(|mv| !mv.is_null()) {
        return Ok(mv);
    }
    let standard = legal_position(position)?;
    Ok(Move::of(Move::from_uci(text)?.resolve(&standard)?, &standard, position.castling_style))
}

/// A `tabiya.chess.Board` whose position is always legal.
///
/// A FEN or an edit that gives no legal position raises `FenError`, and an illegal move raises
/// `IllegalMoveError`. Castling rights that need Chess960 turn it on. Sets of squares are lists.
#[pyclass(frozen, extends = Board, subclass, name = "Board", module = "tabiya")]
pub struct CheckedBoard;

type This<'py> = Bound<'py, CheckedBoard>;

fn standard(this: &This<'_>) -> PyResult<Position> {
    this.state().line.to_position()
}

fn listed(squares: Bitboard) -> Vec<usize> {
    squares.into_iter().map(Square::index).collect()
}

#[pymethods]
impl CheckedBoard {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(fen='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', *, chess960=False)")]
    fn new(
        cls: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<CheckedBoard>> {
        let base = PyClassInitializer::from(BaseBoard::blank(cls)?);
        Ok(base.add_subclass(Board).add_subclass(CheckedBoard))
    }

    /// The legal moves, to loop over, count, index or test with `in`.
    #[getter]
    fn legal_moves(this: &This<'_>) -> PyResult<LegalMoves> {
        by_rules(
            this.as_super(),
            |&position| Ok(LegalMoves { position, overridden: None }),
            |it| {
                let moves = overrides::listed(&it.board.call_method0("generate_legal_moves")?)?;
                Ok(LegalMoves { position: it.position, overridden: Some(moves) })
            },
        )
    }

    /// The squares of a side's pieces of one type.
    fn pieces(this: &This<'_>, piece_type: PieceType, color: Side) -> Vec<usize> {
        listed(this.state().pieces().pieces(color.0, piece_type.0))
    }

    /// The squares that the piece on `square` attacks or defends, pinned or not.
    fn attacks(this: &This<'_>, square: At) -> Vec<usize> {
        listed(this.state().attacks_from(square.0))
    }

    /// The squares from which a side attacks or defends `square`.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(
        this: &This<'_>,
        color: Side,
        square: At,
        occupied: Option<Squares>,
    ) -> Vec<usize> {
        listed(this.state().attackers_of(color, square, occupied))
    }

    /// The whole line on which `square` alone shields the king of `color`, or else every square.
    fn pin(this: &This<'_>, color: Side, square: At) -> Vec<usize> {
        listed(this.state().pin_line(color, square))
    }

    /// The squares of the pieces that give check.
    fn checkers(this: &This<'_>) -> Vec<usize> {
        listed(this.position().checkers())
    }

    /// The legal move that a person means by text such as `nf3`, `e2-e4` or `Bxc6!?`.
    fn parse_move(this: &This<'_>, text: &str) -> PyResult<Move> {
        explained(&this.position(), text, |position| position.parse_move(text))
    }

    /// The position that `pack` gave, or that a table has in the column `packed`.
    #[classmethod]
    fn unpack<'py>(cls: &Bound<'py, PyType>, packed: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let bytes =
            packed.try_into().map_err(|_| errors::input("a packed position has 32 bytes"))?;
        let start = Position::unpack(bytes).map_err(errors::input)?;
        BoardClass::of(cls)?.make(cls.py(), Line::standard(start, start.castling_style()))
    }

    /// As `unpack`. It takes the place of python-chess's, which would misread what `pack` gives here.
    #[classmethod]
    #[pyo3(signature = (packed, *, chess960 = false))]
    fn from_packed<'py>(
        cls: &Bound<'py, PyType>,
        packed: &[u8],
        chess960: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = CheckedBoard::unpack(cls, packed)?;
        if chess960 {
            board.setattr("chess960", true)?;
        }
        Ok(board)
    }

    /// The position as 32 bytes, which are the same in every version.
    fn pack(this: &This<'_>) -> PyResult<[u8; 32]> {
        Ok(standard(this)?.pack())
    }

    /// The position's hash as a signed number, as a table has it in the column `hash`.
    fn zobrist(this: &This<'_>) -> PyResult<i64> {
        Ok(standard(this)?.zobrist().0.cast_signed())
    }

    /// The board as an SVG picture, with the last move and a check marked.
    #[pyo3(signature = (*, flipped = false))]
    fn svg(this: &This<'_>, flipped: bool) -> PyResult<String> {
        let (position, state) = (standard(this)?, this.state());
        let last_move = state
            .line
            .steps()
            .next()
            .and_then(|(before, mv)| mv.resolve_real(&before.to_standard()?).ok());
        let diagram = SvgDiagram::of_moment(&position, last_move);
        Ok(diagram.flipped(flipped).title(position.to_string()).to_string())
    }

    fn _repr_svg_(this: &This<'_>) -> PyResult<String> {
        CheckedBoard::svg(this, false)
    }
}

/// The legal moves of a position, as a sequence. Later moves on the board do not change it.
#[pyclass(frozen, sequence, module = "tabiya")]
pub struct LegalMoves {
    position: VariantPosition,
    /// Those of a subclass with rules of its own.
    overridden: Option<Vec<Move>>,
}

impl LegalMoves {
    fn list(&self) -> Vec<Move> {
        self.overridden.clone().unwrap_or_else(|| Moves::legal(&self.position).all(Between::ANY))
    }
}

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self) -> usize {
        self.overridden.as_ref().map_or_else(|| self.position.count_legal_moves(), Vec::len)
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, self.list())?.try_iter()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Move> {
        let moves = self.list();
        let place =
            if index < 0 { moves.len().checked_add_signed(index) } else { Some(index as usize) };
        let found = place.and_then(|place| moves.get(place));
        found.copied().ok_or_else(|| PyIndexError::new_err("no such legal move"))
    }

    fn __contains__(&self, mv: Option<Move>) -> bool {
        mv.is_some_and(|mv| match &self.overridden {
            Some(moves) => {
                moves.contains(&play::respelled(&self.position, mv, self.position.castling_style))
            }
            None => play::legal(&self.position, mv).is_some(),
        })
    }

    fn __repr__(&self) -> PyResult<String> {
        let names = self.list().into_iter().map(|mv| san::write(&self.position, mv));
        Ok(format!("<LegalMoves ({})>", names.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }
}
