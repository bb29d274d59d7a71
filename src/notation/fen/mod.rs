//! Forsyth-Edwards Notation.

mod board;
mod castling;
mod error;

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use nom::{
    IResult, Parser,
    bytes::complete::{take_till1, take_while},
    sequence::preceded,
};

pub use self::{castling::CastlingStyle, error::FenError};
use super::epd;
use crate::{
    Color, Position, Setup,
    text::{excerpt, is_dash},
};

impl Position {
    /// Reads a FEN with the castling rights taken in the given style.
    ///
    /// `str::parse` chooses the style itself: Chess960 when the rights are file letters, or when
    /// each has its king on the back rank and a rook on that side; otherwise standard. Either way,
    /// rights and an en passant square that the board rules out are dropped, the fields after the
    /// side to move may be missing, and EPD operations may follow. `startpos` is the standard start.
    ///
    /// # Errors
    /// Names the field that is wrong, or says why the position cannot be played.
    pub fn from_fen(text: &str, style: CastlingStyle) -> Result<Position, FenError> {
        read_whole(text, Some(style))
    }

    /// The FEN with every castling right as its rook's file, such as `HAha`.
    #[must_use]
    pub fn shredder_fen(&self) -> String {
        format!("{} {} {}", four_fields(self, true), self.halfmove_clock(), self.fullmove_number())
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        read_whole(text, None)
    }
}

/// The FEN, with Chess960 rights in X-FEN and an en passant square only if the capture is legal.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (clock, number) = (self.halfmove_clock(), self.fullmove_number());
        write!(f, "{} {clock} {number}", four_fields(self, false))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// The fields that FEN and EPD share.
pub(super) fn four_fields(position: &Position, file_letters: bool) -> ArrayString<96> {
    let mut text = board::write(position.board());
    text.push_str(if position.turn() == Color::White { " w " } else { " b " });
    castling::letters(position, file_letters).for_each(|letter| text.push(letter));
    text.push_str(if text.ends_with(' ') { "- " } else { " " });
    match position.en_passant() {
        Some(square) => text.push_str(&square.name()),
        None => text.push('-'),
    }
    text
}

fn read_whole(text: &str, style: Option<CastlingStyle>) -> Result<Position, FenError> {
    let (mut setup, rest) = read_fields(text, style)?;
    if !rest.is_empty() {
        let trailing = || FenError::TrailingText(excerpt(rest));
        let operations = epd::read_operations(rest).map_err(|_| trailing())?;
        // Without a semicolon anywhere, this is more likely a stray word or a list of moves.
        if !rest.contains(';') && !operations.iter().all(epd::Operation::is_well_known) {
            return Err(trailing());
        }
        epd::apply_counters(&mut setup, &operations)?;
    }
    Ok(Position::try_from(setup)?)
}

/// Underscores stand for spaces in URLs, and copied text carries invisible marks.
#[inline(always)]
fn is_separator(character: char) -> bool {
    if character.is_ascii_graphic() {
        return character == '_';
    }
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn field(text: &str) -> Option<(&str, &str)> {
    let found: IResult<_, _, ()> =
        preceded(take_while(is_separator), take_till1(is_separator)).parse(text);
    found.ok()
}

/// Reads up to six fields, and returns what follows them.
pub(super) fn read_fields(
    text: &str,
    style: Option<CastlingStyle>,
) -> Result<(Setup, &str), FenError> {
    let (rest, board) = field(unquoted(text)).ok_or(FenError::Empty)?;
    if board == "startpos" {
        return Ok((Position::default().into(), rest.trim_matches(is_separator)));
    }
    let mut setup = Setup { board: board.parse()?, ..Setup::empty() };
    let (mut rest, turn) = field(rest).ok_or(FenError::MissingTurn)?;
    setup.turn = match turn {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        _ => return Err(FenError::Turn(excerpt(turn))),
    };
    if let Some((after, rights)) = field(rest) {
        setup.castling_rooks = castling::read(rights, &setup.board, style)?;
        rest = after;
    }
    if let Some((after, square)) = field(rest) {
        let square = square.trim_end_matches(';');
        if !square.chars().all(is_dash) {
            setup.en_passant =
                Some(square.parse().map_err(|_| FenError::EnPassant(excerpt(square)))?);
        }
        rest = after;
    }
    for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
        let is_operation =
            |word: &str| word.starts_with(|first: char| first.is_alphabetic() || first == ';');
        let Some((after, digits)) = field(rest).filter(|(_, word)| !is_operation(word)) else {
            break;
        };
        let digits = digits.trim_end_matches(';');
        if !digits.chars().all(is_dash) {
            *counter = read_counter(digits)?;
        }
        rest = after;
    }
    Ok((setup, rest.trim_matches(is_separator)))
}

/// A FEN out of a PGN tag, a spreadsheet cell or a word processor may still wear its quotes.
fn unquoted(text: &str) -> &str {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    let text = text.trim_matches(is_separator);
    let tag_value = text.strip_prefix("[FEN ").and_then(|rest| rest.strip_suffix(']'));
    let inner = tag_value.unwrap_or(text).strip_prefix(QUOTES);
    inner.and_then(|inner| inner.strip_suffix(QUOTES)).unwrap_or(text)
}

pub(super) fn read_counter(digits: &str) -> Result<u32, FenError> {
    digits.parse().map_err(|_| FenError::Counter(excerpt(digits)))
}
