//! A board's attributes, and its rights to castle and to capture en passant.

use pyo3::prelude::*;
use tabiya::{CastlingSide, CastlingStyle, Color, Square};

use super::{Board, This};
use crate::{
    chess::{
        by_color::{ByColor, Part},
        play,
        state::AnyBoard,
        values::{self, At, Mask, Side, flag},
    },
    errors,
};

fn counter(name: &str, value: i64) -> PyResult<u32> {
    errors::within(name, value, 0..=u32::MAX.into())
}

#[pymethods]
impl Board {
    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(this: &This<'_>) -> bool {
        this.position().turn() == Color::White
    }

    #[setter]
    fn set_turn(this: &This<'_>, color: Side) -> PyResult<()> {
        this.edit(|position| position.setup.turn = color.0)
    }

    /// The bitboard of the rooks that may castle, as it was set. See `clean_castling_rights`.
    #[getter]
    fn castling_rights(this: &This<'_>) -> u64 {
        this.position().setup.castling_rooks.0
    }

    #[setter]
    fn set_castling_rights(this: &This<'_>, rooks: Mask) -> PyResult<()> {
        this.edit(|position| position.setup.castling_rooks = rooks.0)
    }

    /// The square that a pawn has just passed. `tabiya.Board` has it only if a capture is legal.
    #[getter]
    fn ep_square(this: &This<'_>) -> Option<usize> {
        let is_checked = this.traits().is_checked;
        let passed = this.position().setup.en_passant;
        passed.filter(|_| !is_checked || Board::has_legal_en_passant(this)).map(Square::index)
    }

    #[setter]
    fn set_ep_square(this: &This<'_>, square: Option<At>) -> PyResult<()> {
        this.edit(|position| position.setup.en_passant = square.map(|it| it.0))
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(this: &This<'_>) -> u32 {
        this.position().setup.halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(this: &This<'_>, plies: i64) -> PyResult<()> {
        let plies = counter("halfmove_clock", plies)?;
        this.edit(|position| position.setup.halfmove_clock = plies)
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(this: &This<'_>) -> u32 {
        this.position().setup.fullmove_number
    }

    #[setter]
    fn set_fullmove_number(this: &This<'_>, number: i64) -> PyResult<()> {
        let number = counter("fullmove_number", number)?;
        this.edit(|position| position.setup.fullmove_number = number)
    }

    /// Whether castling follows Chess960, and is written as the king's move onto its rook.
    #[getter]
    pub(super) fn chess960(this: &This<'_>) -> bool {
        this.position().castling_style == CastlingStyle::Chess960
    }

    #[setter]
    fn set_chess960(this: &This<'_>, is_on: &Bound<'_, PyAny>) -> PyResult<()> {
        let style = values::style(flag(is_on)?);
        this.edit(|position| position.castling_style = style)
    }

    fn _pockets(this: Bound<'_, Self>) -> ByColor {
        ByColor { board: this.into_super().unbind(), part: Part::Pockets }
    }

    fn _checks_left(this: Bound<'_, Self>) -> ByColor {
        ByColor { board: this.into_super().unbind(), part: Part::ChecksLeft }
    }

    /// The bitboard of those `castling_rights` that the pieces bear out.
    fn clean_castling_rights(this: &This<'_>) -> u64 {
        this.position().castling_rooks().0
    }

    /// Whether a side still has the right to castle either way.
    fn has_castling_rights(this: &This<'_>, color: Side) -> bool {
        CastlingSide::ALL.into_iter().any(|it| this.position().castling_rook(color.0, it).is_some())
    }

    /// Whether a side still has the right to castle short.
    fn has_kingside_castling_rights(this: &This<'_>, color: Side) -> bool {
        this.position().castling_rook(color.0, CastlingSide::King).is_some()
    }

    /// Whether a side still has the right to castle long.
    fn has_queenside_castling_rights(this: &This<'_>, color: Side) -> bool {
        this.position().castling_rook(color.0, CastlingSide::Queen).is_some()
    }

    /// Whether a right to castle is one that only Chess960 has.
    fn has_chess960_castling_rights(this: &This<'_>) -> bool {
        play::needs_chess960(&this.position())
    }

    /// Whether a pawn could capture en passant if the king did not matter.
    fn has_pseudo_legal_en_passant(this: &This<'_>) -> bool {
        this.position().pseudo_legal_en_passant().is_some()
    }

    /// Whether a pawn can capture en passant.
    fn has_legal_en_passant(this: &This<'_>) -> bool {
        this.position().en_passant().is_some()
    }
}
