//! Colours, squares, piece types and bitboards as Python's booleans and integers.

use pyo3::{
    exceptions::{PyAssertionError, PyIndexError},
    prelude::*,
    types::{PyBool, PyInt},
};
use tabiya::{Bitboard, CastlingStyle, Color, Role, Square};

use crate::errors;

/// White is `True`.
pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// `a1` is 0, `b1` is 1 and `h8` is 63.
pub fn square(number: i64) -> PyResult<Square> {
    Ok(Square::ALL[errors::within::<usize>("square", number, 0..=63)?])
}

/// A pawn is 1 and a king is 6.
pub fn role(piece_type: i64) -> PyResult<Role> {
    Ok(Role::ALL[errors::within::<usize>("piece type", piece_type, 1..=6)? - 1])
}

pub fn piece_type(role: Role) -> usize {
    role.index() + 1
}

pub fn style(is_chess960: bool) -> CastlingStyle {
    if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
}

/// An argument that counts by its truth, so that 1 serves for `True`.
pub fn flag(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.is_truthy()
}

/// A [`flag`], or `None` for the board's own choice.
pub fn choice(value: &Bound<'_, PyAny>) -> PyResult<Option<bool>> {
    (!value.is_none()).then(|| value.is_truthy()).transpose()
}

/// A colour as an argument: a boolean, 0 or 1.
#[derive(Clone, Copy)]
pub struct Side(pub Color);

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Side> {
        if let Ok(is_white) = value.cast::<PyBool>() {
            return Ok(Side(color(is_white.is_true())));
        }
        // NumPy's booleans are no integers.
        match value.extract::<bool>().map(i64::from).or_else(|_| value.extract())? {
            index @ -2..=1 => Ok(Side(color(index & 1 == 1))),
            _ => Err(out_of_range()),
        }
    }
}

/// A square as an argument. As with an index of a list, -1 is the last.
#[derive(Clone, Copy)]
pub struct At(pub Square);

impl FromPyObject<'_, '_> for At {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<At> {
        match value.extract::<i64>()? {
            index @ -64..64 => Ok(At(Square::ALL[index as usize % 64])),
            _ => Err(out_of_range()),
        }
    }
}

/// A piece type as an argument.
#[derive(Clone, Copy)]
pub struct PieceType(pub Role);

impl FromPyObject<'_, '_> for PieceType {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<PieceType> {
        match value.extract::<i64>()? {
            number @ 1..=6 => Ok(PieceType(Role::ALL[number as usize - 1])),
            number => Err(PyAssertionError::new_err(format!("expected PieceType, got {number}"))),
        }
    }
}

/// A bitboard as an argument: the low 64 bits of an integer, which `~` may have made negative.
#[derive(Clone, Copy)]
pub struct Mask(pub Bitboard);

impl Mask {
    pub const ALL: Mask = Mask(Bitboard::FULL);
}

impl FromPyObject<'_, '_> for Mask {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Mask> {
        let low_bits = |cause| match value.cast::<PyInt>() {
            Ok(number) => number.bitand(u64::MAX)?.extract(),
            Err(_) => value.extract::<i64>().map(i64::cast_unsigned).map_err(|_| cause),
        };
        Ok(Mask(Bitboard(value.extract::<u64>().or_else(low_bits)?)))
    }
}

#[cold]
pub fn out_of_range() -> PyErr {
    PyIndexError::new_err("list index out of range")
}
