//! Positions and variations as bytes.

use pyo3::{intern, prelude::*, types::PyType};

use super::{Board, This, blank};
use crate::chess::{
    Move,
    fen::EnPassant,
    overrides,
    packed::{self, Variant},
    packed_moves,
    state::AnyBoard,
    values::flag,
};

fn variant(this: &This<'_>) -> PyResult<Variant> {
    let (py, class) = (this.py(), this.get_type());
    Ok(Variant {
        rules: this.traits().rules,
        numbers: class.getattr(intern!(py, "packed_variants"))?.extract()?,
        name: class.getattr(intern!(py, "uci_variant"))?.to_string(),
    })
}

#[pymethods]
impl Board {
    /// The position and its variant in the bytes of python-chess 2: up to 24 for a legal position
    /// without counters. `en_passant` is as for `fen`.
    #[pyo3(signature = (*, en_passant = "legal", ignore_counters = false))]
    fn pack(
        this: &This<'_>,
        en_passant: &str,
        #[pyo3(from_py_with = flag)] ignore_counters: bool,
    ) -> PyResult<Vec<u8>> {
        let mut position = this.position();
        if ignore_counters {
            (position.setup.halfmove_clock, position.setup.fullmove_number) = (0, 1);
        }
        packed::pack(&position, &variant(this)?, EnPassant::named(en_passant).square(&position))
    }

    /// Starts afresh from what `pack` gave, or raises `ValueError` and changes nothing.
    fn unpack(this: &This<'_>, packed: Vec<u8>) -> PyResult<()> {
        let position = packed::unpack(&packed, &variant(this)?, this.position().castling_style)?;
        this.set_up(|it| *it = position)
    }

    /// A new board after `unpack`.
    #[classmethod]
    #[pyo3(signature = (packed, *, chess960 = false))]
    fn from_packed<'py>(
        cls: &Bound<'py, PyType>,
        packed: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = blank(cls, chess960)?;
        board.call_method1(intern!(cls.py(), "unpack"), (packed,)).map(|_| board)
    }

    /// Legal moves in sequence from here, in about a byte each. The position is not included.
    fn pack_variation(this: &This<'_>, variation: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
        // The iterator may change the board.
        let start = this.position();
        packed_moves::pack(start, &overrides::listed(variation)?)
    }

    /// The moves that `pack_variation` was given in this position, or else `ValueError`.
    fn unpack_variation(this: &This<'_>, packed: Vec<u8>) -> PyResult<Vec<Move>> {
        packed_moves::unpack(this.position(), &packed)
    }
}
