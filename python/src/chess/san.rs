//! Moves as text, with python-chess's grammar and exceptions.

use std::fmt::{Display, Write};

use pyo3::{exceptions::PyAssertionError, prelude::*};
use tabiya::{
    Bitboard, CastlingSide, CastlingStyle, Color, File, Piece, Rank, Role, Square, attacks,
    variant::{Rules, VariantMove, VariantPosition, VariantSan},
};

use super::{Move, fen, play, text::Quoted};
use crate::errors::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError};

#[cold]
fn placed(words: impl Display, position: &VariantPosition) -> String {
    format!("{words} in {}", fen::write(position, fen::Options::default()))
}

#[cold]
fn illegal(words: &str, text: &str, position: &VariantPosition) -> PyErr {
    IllegalMoveError::new_err(placed(format_args!("{words}: {}", Quoted(text)), position))
}

/// What SAN says of a move on the board. Marks of captures and checks need not be right.
struct Parts {
    role: Option<Role>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

/// Takes the last byte off, if it means something.
fn take_last<T>(text: &mut &[u8], meaning: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = text.split_last()?;
    meaning(last.into()).inspect(|_| *text = rest)
}

/// Read from the end, where no part can be taken for another.
fn parts(mut text: &[u8]) -> Option<Parts> {
    let text = &mut text;
    let piece = |letter| Role::from_char(letter).filter(|&role| role != Role::Pawn);
    let file = |letter: char| File::from_char(letter).filter(|_| letter.is_ascii_lowercase());
    let promotion = take_last(text, piece);
    take_last(text, |it| (it == '=' && promotion.is_some()).then_some(()));
    let to = take_last(text, Rank::from_char)?;
    let to = Square::new(take_last(text, file)?, to);
    take_last(text, |it| matches!(it, 'x' | '-').then_some(()));
    let (rank, file) = (take_last(text, Rank::from_char), take_last(text, file));
    let role = take_last(text, |letter| piece(letter).filter(|_| letter.is_ascii_uppercase()));
    text.is_empty().then_some(Parts { role, file, rank, to, promotion })
}

pub fn read(position: &VariantPosition, text: &str) -> PyResult<Move> {
    let castling = |side| match position.find_castling(side) {
        Ok(mv) => Ok(Move::written(mv, position)),
        Err(_) => Err(illegal("illegal san", text, position)),
    };
    let bare = text.strip_suffix(['+', '#']).unwrap_or(text);
    match (parts(bare.as_bytes()), bare) {
        (Some(parts), _) => resolve(position, parts, text),
        (_, "O-O" | "0-0") => castling(CastlingSide::King),
        (_, "O-O-O" | "0-0-0") => castling(CastlingSide::Queen),
        _ if matches!(text, "--" | "Z0" | "0000" | "@@@@") => Ok(Move::NULL),
        _ if position.rules == Rules::Crazyhouse && text.contains('@') => read_drop(position, text),
        _ => Err(InvalidMoveError::new_err(format!("invalid san: {}", Quoted(text)))),
    }
}

fn resolve(position: &VariantPosition, parts: Parts, text: &str) -> PyResult<Move> {
    let Parts { role, file, rank, to, promotion } = parts;
    if let (None, Some(file), Some(rank)) = (role, file, rank) {
        let mv = find(position, Square::new(file, rank), to, promotion)?;
        let missing = || illegal("missing promotion piece type", text, position);
        return (mv.promotion == promotion).then_some(mv).ok_or_else(missing);
    }
    let (board, us) = (position.board(), position.turn());
    let reach = match role {
        Some(role) => attacks::of(Piece::new(us, role), to, board.occupied()),
        None if file.is_none_or(|file| file == to.file()) => to.file().into(),
        None => attacks::pawn(!us, to),
    };
    let origins = board.pieces(us, role.unwrap_or(Role::Pawn))
        & reach
        & file.map_or(Bitboard::FULL, Bitboard::from)
        & rank.map_or(Bitboard::FULL, Bitboard::from);
    let candidates = origins.into_iter().map(|from| Move { from, to, promotion, drop: None });
    let is_free = !board.by_color(us).contains(to);
    let mut moves = candidates.filter(|&mv| is_free && play::legal(position, mv).is_some());
    match (moves.next(), moves.next()) {
        (Some(mv), None) => Ok(mv),
        (None, _) => Err(illegal("illegal san", text, position)),
        _ => {
            let words = format_args!("ambiguous san: {}", Quoted(text));
            Err(AmbiguousMoveError::new_err(placed(words, position)))
        }
    }
}

fn read_drop(position: &VariantPosition, text: &str) -> PyResult<Move> {
    let pawn = if text.starts_with('@') { "P" } else { "" };
    let mv = Move::from_uci(&[pawn, text.trim_end_matches(['+', '#'])].concat())?;
    play::legal(position, mv).map(|_| mv).ok_or_else(|| illegal("illegal drop san", text, position))
}

/// The legal move between two squares. A pawn becomes a queen unless told otherwise.
pub(super) fn find(
    position: &VariantPosition,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> PyResult<Move> {
    let promotes = position.board().by_role(Role::Pawn).contains(from)
        && matches!(to.rank(), Rank::First | Rank::Eighth);
    let promotion = promotion.or(promotes.then_some(Role::Queen));
    let mut mv = Move { from, to, promotion, drop: None };
    if position.castling_style == CastlingStyle::Standard {
        mv = play::respelled(position, mv, CastlingStyle::Standard);
    }
    play::legal(position, mv).map(|_| mv).ok_or_else(|| {
        let words = format_args!("no matching legal move for {mv} ({from} -> {to})");
        IllegalMoveError::new_err(placed(words, position))
    })
}

/// A legal move or the null move, with castling in either style.
pub fn read_uci(position: &VariantPosition, text: &str) -> PyResult<Move> {
    let mv = play::respelled(position, Move::from_uci(text)?, position.castling_style);
    let is_fine = mv.is_null() || play::legal(position, mv).is_some();
    is_fine.then_some(mv).ok_or_else(|| illegal("illegal uci", text, position))
}

pub fn write(position: &VariantPosition, mv: Move) -> PyResult<String> {
    written(position, mv, VariantPosition::san)
}

pub(super) fn write_long(position: &VariantPosition, mv: Move) -> PyResult<String> {
    written(position, mv, VariantPosition::long_algebraic)
}

fn written(
    position: &VariantPosition,
    mv: Move,
    notation: fn(&VariantPosition, VariantMove) -> VariantSan,
) -> PyResult<String> {
    let mut playable = *position;
    let meant = play::make_playable(&mut playable, mv).ok_or_else(|| {
        let words = format_args!("san() and lan() expect move to be legal or null, but got {mv}");
        PyAssertionError::new_err(placed(words, position))
    })?;
    Ok(notation(&playable, meant).to_string())
}

/// Legal moves in sequence, as in `1. e4 e5 2. Nf3` or `1...e5`.
pub(super) fn write_line(mut position: VariantPosition, moves: &[Move]) -> PyResult<String> {
    let mut text = String::new();
    for &mv in moves {
        let Some(meant) = play::legal(&position, mv) else {
            let fen = fen::write(&position, fen::Options::default());
            return Err(IllegalMoveError::new_err(format!("illegal move {mv} in position {fen}")));
        };
        let (number, san) = (position.setup.fullmove_number, position.san(meant));
        let _ = match position.turn() {
            Color::White => write!(text, "{number}. {san} "),
            Color::Black if text.is_empty() => write!(text, "{number}...{san} "),
            Color::Black => write!(text, "{san} "),
        };
        play::play(&mut position, mv)?;
    }
    text.pop();
    Ok(text)
}
