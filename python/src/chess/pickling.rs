//! Pickles that rebuild an object without calling a subclass's `__init__`.

use pyo3::{
    prelude::*,
    types::{PyDict, PyString, PyTuple},
};
use tabiya::{
    Bitboard, ByColor, Color, Setup,
    variant::{Rules, VariantPosition},
};

use super::{Line, Move, fen, play, pocket, values};
use crate::errors;

/// Goes up with any change to what the pickle of a board holds.
pub const VERSION: u32 = 1;

pub fn require_version(version: &Bound<'_, PyAny>) -> PyResult<()> {
    match version.eq(VERSION)? {
        true => Ok(()),
        false => Err(errors::input("this board was pickled by a later version of tabiya")),
    }
}

/// The answer to `__reduce__`.
pub fn reduce<'py>(
    object: &Bound<'py, PyAny>,
    state: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let make = object.py().import("copyreg")?.getattr("__newobj__")?;
    (make, (object.get_type(),), state).into_pyobject(object.py())
}

/// The object's `__dict__` and a subclass's slots, with its attributes of these `names` added.
pub fn attributes<'py>(object: &Bound<'py, PyAny>, names: &[&str]) -> PyResult<Bound<'py, PyDict>> {
    let py = object.py();
    let attributes = PyDict::new(py);
    if let Some(own) = object.getattr_opt("__dict__")? {
        attributes.update(own.cast()?)?;
    }
    let slots: Vec<String> =
        py.import("copyreg")?.call_method1("_slotnames", (object.get_type(),))?.extract()?;
    for name in names.iter().copied().chain(slots.iter().map(String::as_str)) {
        if let Some(value) = object.getattr_opt(name)? {
            attributes.set_item(name, value)?;
        }
    }
    Ok(attributes)
}

pub fn set_attributes(object: &Bound<'_, PyAny>, attributes: &Bound<'_, PyDict>) -> PyResult<()> {
    attributes
        .copy()?
        .iter()
        .try_for_each(|(name, it)| object.setattr(name.cast::<PyString>()?, it))
}

/// Every field of a position. A FEN would lose those that are invalid.
type Fields = (String, u64, bool, u64, Option<i64>, u32, u32, bool, [pocket::Counts; 2], [u8; 2]);

/// A line: its moves, and each position that does not follow from the move before, by its ply.
type SavedLine = (Vec<u32>, Vec<(usize, Fields)>);

fn fields(position: &VariantPosition) -> Fields {
    let setup = position.setup;
    (
        setup.board.to_string(),
        position.promoted.0,
        setup.turn == Color::White,
        setup.castling_rooks.0,
        setup.en_passant.map(|square| square as i64),
        setup.halfmove_clock,
        setup.fullmove_number,
        position.castling_style == values::style(true),
        Color::ALL.map(|color| pocket::counts(&position.pockets, color)),
        Color::ALL.map(|color| position.checks_left[color]),
    )
}

fn position(rules: Rules, fields: &Fields) -> PyResult<VariantPosition> {
    let &(ref pieces, promoted, turn, rooks, passed, clock, number, chess960, pockets, checks) =
        fields;
    let mut position = fen::empty(rules, values::style(chess960));
    position.setup = Setup {
        board: fen::read_pieces(pieces)?.0,
        turn: values::color(turn),
        castling_rooks: Bitboard(rooks),
        en_passant: passed.map(values::square).transpose()?,
        halfmove_clock: clock,
        fullmove_number: number,
    };
    position.promoted = Bitboard(promoted);
    position.checks_left = ByColor::new(checks[0], checks[1]);
    for (color, counts) in Color::ALL.into_iter().zip(pockets) {
        pocket::fill(&mut position.pockets, color, counts);
    }
    Ok(position)
}

pub fn save(line: &Line) -> SavedLine {
    let (mut later, mut edited) = (&line.position, Vec::new());
    for (ply, (before, mv)) in (1..=line.len()).rev().zip(line.steps()) {
        if !play::after(before, mv).is_ok_and(|next| play::is_identical(&next, later)) {
            edited.push((ply, fields(later)));
        }
        later = before;
    }
    edited.push((0, fields(later)));
    (line.moves().into_iter().map(Move::code).collect(), edited)
}

pub fn load(rules: Rules, (moves, mut edited): SavedLine) -> PyResult<Line> {
    let mut saved = |ply| edited.pop_if(|it| it.0 == ply).map(|it| position(rules, &it.1));
    let mut line = Line::new(saved(0).unwrap_or(Ok(play::start(rules)))?);
    for mv in moves.into_iter().map(Move::from_code) {
        let next = saved(line.len() + 1).unwrap_or_else(|| play::after(&line.position, mv))?;
        line.record(mv, next);
    }
    Ok(line)
}
