//! Moves as text, with python-chess's grammar and exceptions.
//!
//! The library writes them, but its reader accepts text that python-chess refuses, such as `nf3`.

use std::fmt::{Display, Write};

use pyo3::{exceptions::PyAssertionError, prelude::*};
use tabiya::{
    Bitboard, CastlingSide, CastlingStyle, Color, File, Piece, Rank, Role, Square, attacks,
    variant::{Rules, VariantMove, VariantPosition, VariantSan},
};

use super::{
    Line, Move, fen,
    generate::Between,
    overrides::{self, Overrides},
    play,
    text::Quoted,
    values,
};
use crate::errors::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError};

#[cold]
fn placed(words: impl Display, position: &VariantPosition) -> String {
    format!("{words} in {}", fen::write(position, fen::Options::default()))
}

#[cold]
fn illegal(words: &str, text: &str, position: &VariantPosition) -> PyErr {
    IllegalMoveError::new_err(placed(format_args!("{words}: {}", Quoted(text)), position))
}

#[cold]
pub(super) fn illegal_in_line(mv: impl Display, position: &VariantPosition) -> PyErr {
    let fen = fen::write(position, fen::Options::default());
    IllegalMoveError::new_err(format!("illegal move {mv} in position {fen}"))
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

/// The subclass to ask what is legal, if it has rules of its own.
type Asked<'a, 'py> = Option<&'a Overrides<'py>>;

#[inline]
fn is_legal(position: &VariantPosition, mv: Move, asked: Asked<'_, '_>) -> PyResult<bool> {
    asked.map_or_else(|| Ok(play::legal(position, mv).is_some()), |it| it.says_of("is_legal", mv))
}

#[inline]
pub fn read(position: &VariantPosition, text: &str) -> PyResult<Move> {
    read_by(position, text, None)
}

pub(super) fn read_by(
    position: &VariantPosition,
    text: &str,
    asked: Asked<'_, '_>,
) -> PyResult<Move> {
    let castling = |side| {
        let found = match asked {
            Some(it) => overrides::listed(&it.board.call_method0("generate_castling_moves")?)?
                .into_iter()
                .find(|&mv| play::castling_side(position, mv) == Some(side)),
            None => position.find_castling(side).ok().map(|mv| Move::written(mv, position)),
        };
        found.ok_or_else(|| illegal("illegal san", text, position))
    };
    let bare = text.strip_suffix(['+', '#']).unwrap_or(text);
    match (parts(bare.as_bytes()), bare) {
        (Some(parts), _) => resolve(position, parts, text, asked),
        (_, "O-O" | "0-0") => castling(CastlingSide::King),
        (_, "O-O-O" | "0-0-0") => castling(CastlingSide::Queen),
        _ if matches!(text, "--" | "Z0" | "0000" | "@@@@") => Ok(Move::NULL),
        _ if position.rules == Rules::Crazyhouse && text.contains('@') => {
            read_drop(position, text, asked)
        }
        _ => Err(InvalidMoveError::new_err(format!("invalid san: {}", Quoted(text)))),
    }
}

fn resolve(
    position: &VariantPosition,
    parts: Parts,
    text: &str,
    asked: Asked<'_, '_>,
) -> PyResult<Move> {
    let Parts { role, file, rank, to, promotion } = parts;
    if let (None, Some(file), Some(rank)) = (role, file, rank) {
        let from = Square::new(file, rank);
        let mv = match asked {
            Some(it) => {
                let arguments = (from.index(), to.index(), promotion.map(values::piece_type));
                it.board.call_method1("find_move", arguments)?.extract()?
            }
            None => find(position, from, to, promotion, None)?,
        };
        let missing = || illegal("missing promotion piece type", text, position);
        return (mv.promotion == promotion).then_some(mv).ok_or_else(missing);
    }
    let (board, us) = (position.board(), position.turn());
    let reach = match role {
        _ if asked.is_some() && (role.is_some() || file.is_some()) => Bitboard::FULL,
        Some(role) => attacks::of(Piece::new(us, role), to, board.occupied()),
        None if file.is_none_or(|file| file == to.file()) => to.file().into(),
        None => attacks::pawn(!us, to),
    };
    let origins = board.pieces(us, role.unwrap_or(Role::Pawn))
        & reach
        & file.map_or(Bitboard::FULL, Bitboard::from)
        & rank.map_or(Bitboard::FULL, Bitboard::from);
    let is_free = !board.by_color(us).contains(to);
    if let Some(it) = asked.filter(|_| is_free) {
        let moves = it.generated("generate_legal_moves", Between(origins, to.into()))?;
        return only(moves.into_iter().filter(|mv| mv.promotion == promotion), text, position);
    }
    let candidates = origins.into_iter().map(|from| Move { from, to, promotion, drop: None });
    only(candidates.filter(|&mv| is_free && play::legal(position, mv).is_some()), text, position)
}

#[inline]
fn only(
    mut moves: impl Iterator<Item = Move>,
    text: &str,
    position: &VariantPosition,
) -> PyResult<Move> {
    match (moves.next(), moves.next()) {
        (Some(mv), None) => Ok(mv),
        (None, _) => Err(illegal("illegal san", text, position)),
        _ => {
            let words = format_args!("ambiguous san: {}", Quoted(text));
            Err(AmbiguousMoveError::new_err(placed(words, position)))
        }
    }
}

fn read_drop(position: &VariantPosition, text: &str, asked: Asked<'_, '_>) -> PyResult<Move> {
    let pawn = if text.starts_with('@') { "P" } else { "" };
    let mv = Move::from_uci(&[pawn, text.trim_end_matches(['+', '#'])].concat())?;
    is_legal(position, mv, asked)?
        .then_some(mv)
        .ok_or_else(|| illegal("illegal drop san", text, position))
}

/// The legal move between two squares. A pawn becomes a queen unless told otherwise.
pub(super) fn find(
    position: &VariantPosition,
    from: Square,
    to: Square,
    promotion: Option<Role>,
    asked: Asked<'_, '_>,
) -> PyResult<Move> {
    let promotes = position.board().by_role(Role::Pawn).contains(from)
        && matches!(to.rank(), Rank::First | Rank::Eighth);
    let promotion = promotion.or(promotes.then_some(Role::Queen));
    let mut mv = Move { from, to, promotion, drop: None };
    if position.castling_style == CastlingStyle::Standard {
        mv = play::respelled(position, mv, CastlingStyle::Standard);
    }
    is_legal(position, mv, asked)?.then_some(mv).ok_or_else(|| {
        let words = format_args!("no matching legal move for {mv} ({from} -> {to})");
        IllegalMoveError::new_err(placed(words, position))
    })
}

/// A legal move or the null move, with castling in either style.
#[inline]
pub fn read_uci(position: &VariantPosition, text: &str) -> PyResult<Move> {
    read_uci_by(position, text, None)
}

pub(super) fn read_uci_by(
    position: &VariantPosition,
    text: &str,
    asked: Asked<'_, '_>,
) -> PyResult<Move> {
    let mv = play::respelled(position, Move::from_uci(text)?, position.castling_style);
    let is_fine = mv.is_null() || is_legal(position, mv, asked)?;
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

/// With the rivals, the checks and the mates of a subclass's own rules.
pub(super) fn write_overridden(asked: &Overrides<'_>, mv: Move, is_long: bool) -> PyResult<String> {
    let position = &asked.position;
    let usual = if is_long { write_long(position, mv) } else { write(position, mv) }?;
    if mv.is_null() {
        return Ok(usual);
    }
    let mut text = usual.trim_end_matches(['+', '#']).to_owned();
    let role = position.board().role_at(mv.from).filter(|&role| role != Role::Pawn);
    if let Some(role) = role.filter(|_| !is_long && !text.starts_with('O')) {
        let others = position.board().pieces(position.turn(), role) & !Bitboard::from(mv.from);
        let rivals = asked.generated("generate_legal_moves", Between(others, mv.to.into()))?;
        let shares_file = rivals.iter().any(|it| it.from.file() == mv.from.file());
        let shares_rank = rivals.iter().any(|it| it.from.rank() == mv.from.rank());
        let file =
            (shares_rank || !rivals.is_empty() && !shares_file).then(|| mv.from.file().char());
        let origin: String =
            file.into_iter().chain(shares_file.then(|| mv.from.rank().char())).collect();
        text.replace_range(1..text.find('x').unwrap_or(text.len() - 2), &origin);
    }
    text.extend(asked.after(mv, || {
        let is_check = asked.says("is_check")?;
        let is_end = is_check && asked.says("is_checkmate")?
            || asked.says("is_variant_loss")?
            || asked.says("is_variant_win")?;
        Ok(if is_end { Some('#') } else { is_check.then_some('+') })
    })?);
    Ok(text)
}

/// Legal moves in sequence, as in `1. e4 e5 2. Nf3` or `1...e5`. They are played on `board`, if a
/// subclass has rules of its own.
pub(super) fn write_line(
    mut position: VariantPosition,
    moves: &[Move],
    board: Option<Bound<'_, PyAny>>,
) -> PyResult<String> {
    let mut text = String::new();
    for &mv in moves {
        let (number, turn) = (position.setup.fullmove_number, position.turn());
        let mut add = |san: &dyn Display| {
            let _ = match turn {
                Color::White => write!(text, "{number}. {san} "),
                Color::Black if text.is_empty() => write!(text, "{number}...{san} "),
                Color::Black => write!(text, "{san} "),
            };
        };
        if let Some(board) = &board {
            if !board.call_method1("is_legal", (mv,))?.is_truthy()? {
                return Err(illegal_in_line(mv, &position));
            }
            add(&board.call_method1("san_and_push", (mv,))?);
            position = board.extract::<Line>()?.position;
        } else {
            add(&position
                .san(play::legal(&position, mv).ok_or_else(|| illegal_in_line(mv, &position))?));
            play::play(&mut position, mv)?;
        }
    }
    text.pop();
    Ok(text)
}
