//! The numbers of the Chess960 starts.

use std::{collections::HashMap, sync::LazyLock};

use pyo3::{exceptions::PyValueError, prelude::*};
use tabiya::{Board, Color, Position, Role, variant::VariantPosition};

pub fn start(number: i64) -> PyResult<Position> {
    let refusal = || format!("chess960 position index not 0 <= {number} <= 959");
    let start = u16::try_from(number).ok().and_then(Position::chess960);
    start.ok_or_else(|| PyValueError::new_err(refusal()))
}

/// That of the start which the pieces show, if any.
pub fn number_of_pieces(position: &VariantPosition) -> Option<u16> {
    static NUMBERS: LazyLock<HashMap<Board, u16>> = LazyLock::new(|| {
        (0..).map_while(|number| Some((*Position::chess960(number)?.board(), number))).collect()
    });
    let may_be_start = position.board().occupied().count() == 32 && position.promoted.is_empty();
    may_be_start.then(|| NUMBERS.get(position.board()).copied()).flatten()
}

/// What need not be as at the start.
pub struct Ignored {
    pub turn: bool,
    pub castling: bool,
    pub counters: bool,
}

/// That of the start which the whole position is, if any.
pub fn number(position: &VariantPosition, ignored: Ignored) -> Option<u16> {
    let setup = position.setup;
    let is_start = setup.en_passant.is_none()
        && (ignored.turn || setup.turn == Color::White)
        && (ignored.castling || position.castling_rooks() == setup.board.by_role(Role::Rook))
        && (ignored.counters || (setup.halfmove_clock, setup.fullmove_number) == (0, 1));
    number_of_pieces(position).filter(|_| is_start)
}
