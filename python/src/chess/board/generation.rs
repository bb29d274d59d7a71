//! The lists of a board's moves.

use pyo3::{
    prelude::*,
    types::{PyIterator, PyTuple},
};
use tabiya::variant::VariantPosition;

use super::{Board, This};
use crate::chess::{
    Move,
    generate::{self, Between, Moves},
    generators::{LegalMoveGenerator, PseudoLegalMoveGenerator},
    overrides::{Overrides, by_rules},
    state::AnyBoard,
    values::Mask,
};

type Iter<'py> = PyResult<Bound<'py, PyIterator>>;

#[inline]
fn generated<'py>(
    this: &This<'py>,
    (from_mask, to_mask): (Mask, Mask),
    own: impl FnOnce(&VariantPosition, Between) -> Vec<Move>,
    asked: impl FnOnce(&Overrides<'py>, Between) -> PyResult<Vec<Move>>,
) -> Iter<'py> {
    let (py, wanted) = (this.py(), Between(from_mask.0, to_mask.0));
    PyTuple::new(py, by_rules(this, |it| Ok(own(it, wanted)), |it| asked(it, wanted))?)?.try_iter()
}

#[pymethods]
impl Board {
    /// The legal moves, to loop over, `count` or test with `in`.
    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoveGenerator {
        LegalMoveGenerator { board: this.into_any() }
    }

    /// As `legal_moves`, with those that would leave the king in check.
    #[getter]
    fn pseudo_legal_moves(this: Py<Self>) -> PseudoLegalMoveGenerator {
        PseudoLegalMoveGenerator { board: this.into_any() }
    }

    /// The legal moves from a square of `from_mask` to one of `to_mask`.
    ///
    /// For the masks, castling is a move onto the rook.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_legal_moves<'py>(this: &This<'py>, from_mask: Mask, to_mask: Mask) -> Iter<'py> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::legal(it).all(wanted),
            Overrides::legal,
        )
    }

    /// The captures among `generate_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_legal_captures<'py>(this: &This<'py>, from_mask: Mask, to_mask: Mask) -> Iter<'py> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::legal(it).captures(wanted),
            |it, wanted| it.captures("generate_legal_moves", "generate_legal_ep", wanted),
        )
    }

    /// The captures en passant among `generate_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_legal_ep<'py>(this: &This<'py>, from_mask: Mask, to_mask: Mask) -> Iter<'py> {
        let own = |it: &VariantPosition, wanted| {
            it.en_passant().map_or(Vec::new(), |_| Moves::legal(it).en_passant(wanted))
        };
        generated(this, (from_mask, to_mask), own, Overrides::legal_en_passant)
    }

    /// As `generate_legal_moves`, whatever becomes of the king, and without drops.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_pseudo_legal_moves<'py>(
        this: &This<'py>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> Iter<'py> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).on_board(wanted),
            Overrides::pseudo_legal,
        )
    }

    /// The captures among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_pseudo_legal_captures<'py>(
        this: &This<'py>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> Iter<'py> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).captures(wanted),
            |it, wanted| {
                it.captures("generate_pseudo_legal_moves", "generate_pseudo_legal_ep", wanted)
            },
        )
    }

    /// The captures en passant among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_pseudo_legal_ep<'py>(
        this: &This<'py>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> Iter<'py> {
        let own = |it: &VariantPosition, wanted| {
            it.pseudo_legal_en_passant()
                .map_or(Vec::new(), |_| Moves::pseudo_legal(it).en_passant(wanted))
        };
        generated(this, (from_mask, to_mask), own, |it, wanted| Ok(own(&it.position, wanted)))
    }

    /// The ways to castle among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    #[pyo3(
        text_signature = "($self, from_mask=18446744073709551615, to_mask=18446744073709551615)"
    )]
    fn generate_castling_moves<'py>(this: &This<'py>, from_mask: Mask, to_mask: Mask) -> Iter<'py> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).castlings(wanted),
            Overrides::castlings,
        )
    }

    fn _drops<'py>(this: &This<'py>, to_mask: Mask, are_legal: bool) -> Iter<'py> {
        let moves = if are_legal { Moves::legal } else { Moves::pseudo_legal };
        PyTuple::new(this.py(), moves(&this.position()).drops(to_mask.0))?.try_iter()
    }

    fn _drop_squares(this: &This<'_>) -> u64 {
        generate::drop_squares(&this.position()).0
    }
}
