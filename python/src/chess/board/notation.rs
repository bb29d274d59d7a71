//! Moves as text.

use pyo3::{intern, prelude::*, types::PyString};
use tabiya::{CastlingSide, variant::VariantPosition};

use super::{Board, This, before};
use crate::chess::{
    Move, checked,
    overrides::{self, Overrides, by_rules},
    play, san,
    state::AnyBoard,
    values::{self, choice},
};

/// The move that `own` reads, or `checked` for `tabiya.Board`.
#[inline]
fn parsed(
    this: &This<'_>,
    text: &str,
    own: fn(&VariantPosition, &str, Option<&Overrides<'_>>) -> PyResult<Move>,
    checked: fn(&VariantPosition, &str) -> PyResult<Move>,
    write: fn(&VariantPosition, Move) -> PyResult<String>,
) -> PyResult<Move> {
    match this.traits().is_checked {
        false => by_rules(this, |it| own(it, text, None), |it| own(&it.position, text, Some(it))),
        true => by_rules(
            this,
            |it| checked(it, text),
            |it| {
                // It reads more spellings than `own` does.
                let plain = write(&it.position, checked(&it.position, text)?)?;
                own(&it.position, &plain, Some(it))
            },
        ),
    }
}

/// Plays a move, through the `push` of a subclass.
#[inline]
fn push_for(this: &This<'_>, mv: Move) -> PyResult<Move> {
    if this.traits().is_subclass {
        this.call_method1(intern!(this.py(), "push"), (mv,))?;
    } else {
        Board::push(this, mv)?;
    }
    Ok(mv)
}

/// Reads a move, through the method `name` of a subclass, and plays it.
#[inline]
fn push_text(
    this: &This<'_>,
    text: &str,
    name: &Bound<'_, PyString>,
    own: fn(&This<'_>, &str) -> PyResult<Move>,
) -> PyResult<Move> {
    if !this.traits().is_subclass {
        return push_for(this, own(this, text)?);
    }
    push_for(this, this.call_method1(name, (text,))?.extract()?)
}

#[pymethods]
impl Board {
    /// A legal move in SAN, such as `Nf3`. The null move is `--`.
    fn san(this: &This<'_>, r#move: Move) -> PyResult<String> {
        before(this, r#move)?;
        by_rules(this, |it| san::write(it, r#move), |it| san::write_overridden(it, r#move, false))
    }

    /// A legal move in long algebraic notation, such as `Ng1-f3`.
    fn lan(this: &This<'_>, r#move: Move) -> PyResult<String> {
        before(this, r#move)?;
        by_rules(
            this,
            |it| san::write_long(it, r#move),
            |it| san::write_overridden(it, r#move, true),
        )
    }

    /// Plays a move, and returns its SAN.
    fn san_and_push(this: &This<'_>, r#move: Move) -> PyResult<String> {
        let san = Board::san(this, r#move)?;
        push_for(this, r#move).map(|_| san)
    }

    /// Legal moves in sequence from here, as in `1. e4 e5 2. Nf3`.
    fn variation_san(this: &This<'_>, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let copy = by_rules(this, |_| Ok(None), |it| it.board.call_method0("copy").map(Some))?;
        // The iterator may change the board.
        let start = this.position();
        san::write_line(start, &overrides::listed(variation)?, copy)
    }

    /// The legal move, or the null move, that is written so in SAN.
    ///
    /// It raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san(this: &This<'_>, san: &str) -> PyResult<Move> {
        parsed(this, san, san::read_by, checked::read_san, san::write)
    }

    /// Plays the move that `parse_san` reads, and returns it.
    fn push_san(this: &This<'_>, san: &str) -> PyResult<Move> {
        push_text(this, san, intern!(this.py(), "parse_san"), Board::parse_san)
    }

    /// A move in UCI coordinates, with castling as this board or `chess960` would write it.
    #[pyo3(signature = (r#move, *, chess960 = None))]
    fn uci(
        this: &This<'_>,
        r#move: Move,
        #[pyo3(from_py_with = choice)] chess960: Option<bool>,
    ) -> PyResult<String> {
        let position = &before(this, r#move)?;
        let style = chess960.map_or(position.castling_style, values::style);
        Ok(play::respelled(position, r#move, style).to_string())
    }

    /// The legal move, or the null move, that is written so in UCI. Castling may be in either style.
    fn parse_uci(this: &This<'_>, uci: &str) -> PyResult<Move> {
        parsed(this, uci, san::read_uci_by, checked::read_uci, |_, mv| Ok(mv.to_string()))
    }

    /// Plays the move that `parse_uci` reads, and returns it.
    fn push_uci(this: &This<'_>, uci: &str) -> PyResult<Move> {
        push_text(this, uci, intern!(this.py(), "parse_uci"), Board::parse_uci)
    }

    /// A move as the XBoard protocol writes it, which in Chess960 has `O-O` and `O-O-O`.
    #[pyo3(signature = (r#move, chess960 = None))]
    fn xboard(
        this: &This<'_>,
        r#move: Move,
        #[pyo3(from_py_with = choice)] chess960: Option<bool>,
    ) -> String {
        let side = play::castling_side(&this.position(), r#move);
        match side.filter(|_| chess960.unwrap_or_else(|| Board::chess960(this))) {
            Some(CastlingSide::King) => "O-O".into(),
            Some(CastlingSide::Queen) => "O-O-O".into(),
            None => r#move.xboard(),
        }
    }

    /// As `parse_san`, which reads all that `xboard` writes.
    fn parse_xboard<'py>(this: &This<'py>, xboard: &str) -> PyResult<Bound<'py, PyAny>> {
        this.call_method1(intern!(this.py(), "parse_san"), (xboard,))
    }

    /// As `push_san`.
    fn push_xboard(this: &This<'_>, san: &str) -> PyResult<Move> {
        Board::push_san(this, san)
    }
}
