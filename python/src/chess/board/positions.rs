//! A position as text, or as the number of a start.

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyType},
};
use tabiya::{CastlingStyle, variant::VariantPosition};

use super::{Board, This, blank};
use crate::chess::{
    checked,
    chess960::{self, Ignored},
    epd, fen,
    state::AnyBoard,
    values::{choice, flag},
};

fn fen_options(this: &This<'_>, mut options: fen::Options) -> fen::Options {
    options.shredder |= this.traits().is_checked && checked::needs_files(&this.position());
    options
}

fn castling_field(this: &This<'_>, shredder: bool) -> String {
    let mut field = String::new();
    fen::write_castling(&this.position(), shredder, &mut field);
    field
}

fn read_fen(this: &This<'_>, text: &str) -> PyResult<VariantPosition> {
    let state = this.state();
    match state.traits.is_checked {
        true => checked::read_fen(text, state.line.style()),
        false => fen::read(text, state.traits.rules, state.line.style()),
    }
}

#[pymethods]
impl Board {
    /// A new board after `set_epd`, and the operations.
    #[classmethod]
    #[pyo3(signature = (epd, *, chess960 = false))]
    fn from_epd<'py>(
        cls: &Bound<'py, PyType>,
        epd: &str,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let board = blank(cls, chess960)?;
        board.call_method1(intern!(cls.py(), "set_epd"), (epd,)).map(|it| (board, it))
    }

    /// The FEN.
    ///
    /// `shredder` writes each castling right as its rook's file. An en passant square is written
    /// if the capture is legal (`"legal"`), if it is pseudo-legal (`"xfen"`), or always (`"fen"`).
    /// With `promoted`, a `~` follows each piece that was a pawn.
    #[pyo3(signature = (*, shredder = false, en_passant = "legal", promoted = None))]
    pub(super) fn fen(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
    ) -> String {
        let options = fen_options(this, fen::Options::new(shredder, en_passant, promoted));
        fen::write(&this.position(), options)
    }

    /// The FEN with each castling right as its rook's file, such as `HAha`.
    #[pyo3(signature = (*, en_passant = "legal", promoted = None))]
    fn shredder_fen(
        this: &This<'_>,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
    ) -> String {
        Board::fen(this, true, en_passant, promoted)
    }

    /// The castling field of the FEN, such as `KQkq`.
    fn castling_xfen(this: &This<'_>) -> String {
        castling_field(this, false)
    }

    /// The castling field of `shredder_fen`, such as `HAha`.
    fn castling_shredder_fen(this: &This<'_>) -> String {
        castling_field(this, true)
    }

    /// Starts afresh from a FEN, or raises `ValueError` and changes nothing.
    pub(super) fn set_fen(this: &This<'_>, fen: &str) -> PyResult<()> {
        let position = read_fen(this, fen)?;
        this.start_over(position)
    }

    /// Sets the rights from the castling field of a FEN, and forgets the moves.
    fn set_castling_fen(this: &This<'_>, castling_fen: &str) -> PyResult<()> {
        let rooks = fen::read_castling(&this.position(), castling_fen)?;
        this.set_up(|position| position.setup.castling_rooks = rooks)
    }

    /// Starts afresh from the Chess960 start with this number, and turns `chess960` on.
    fn set_chess960_pos(this: &This<'_>, scharnagl: i64) -> PyResult<()> {
        let start = chess960::start(scharnagl)?;
        this.set_up(|it| {
            (it.setup, it.promoted) = (start.into(), Default::default());
            it.castling_style = CastlingStyle::Chess960;
        })
    }

    /// The number of the Chess960 start that this is, if any.
    #[pyo3(signature = (*, ignore_turn = false, ignore_castling = false, ignore_counters = true))]
    fn chess960_pos(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] ignore_turn: bool,
        #[pyo3(from_py_with = flag)] ignore_castling: bool,
        #[pyo3(from_py_with = flag)] ignore_counters: bool,
    ) -> Option<u16> {
        let ignored =
            Ignored { turn: ignore_turn, castling: ignore_castling, counters: ignore_counters };
        chess960::number(&this.position(), ignored)
    }

    /// The FEN without its counters, and then the operations, such as `bm=[move]` or `id="1"`.
    ///
    /// An operand is `None`, a number, a string or a move; for `pv`, `am` and `bm` also a list of
    /// moves. `operations` may give them as a mapping. The other arguments are those of `fen`.
    #[pyo3(signature = (operations = None, *, shredder = false, en_passant = "legal", promoted = None, **more))]
    fn epd(
        this: &This<'_>,
        operations: Option<&Bound<'_, PyAny>>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
        more: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<String> {
        let options = fen_options(this, fen::Options::new(shredder, en_passant, promoted));
        let position = this.position();
        let mut text = fen::without_counters(&position, options);
        for operations in [operations, more.map(Bound::as_any)].into_iter().flatten() {
            epd::write(&position, operations.cast()?, &mut text)?;
        }
        Ok(text)
    }

    /// Starts afresh from an EPD line, and returns its operations. `hmvc` and `fmvn` set the counters.
    fn set_epd<'py>(this: &This<'py>, epd: &str) -> PyResult<Bound<'py, PyDict>> {
        let (fen, operations) =
            epd::read(this.py(), epd, this.traits().rules, |it| read_fen(this, it))?;
        this.call_method1(intern!(this.py(), "set_fen"), (fen,)).map(|_| operations)
    }
}
