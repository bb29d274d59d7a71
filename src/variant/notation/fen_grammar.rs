//! Takes the variants' parts out of a FEN, and leaves a standard one.
//!
//! ```text
//! first-field = rank 7("/" rank) [pockets]
//! rank        = *(piece ["~"] | digit)
//! pockets     = "[" (*piece | "-") "]" | "/" *piece
//! checks      = digit "+" digit | "+" digit "+" digit     (left, or given; after the en passant field)
//! ```

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{take_till, take_while},
    character::complete::{self as character, char},
    combinator::{all_consuming, iterator, opt, recognize, rest},
    multi::many_m_n,
    sequence::{delimited, preceded, separated_pair},
};

use crate::{
    Bitboard, Board, ByColor, FenError, Material, Piece, Role,
    notation::fen::{
        Parsed,
        grammar::{is_separator, unquoted},
    },
    text::excerpt,
    variant::exceptions::three_check::CHECKS,
};

/// A FEN, taken apart.
#[derive(Default)]
pub(super) struct Parts {
    /// The board, unless the field is `startpos` or has a fault that the standard reader will name.
    pub(super) board: Option<Board>,
    /// The first field without marks and pockets.
    pub(super) ranks: String,
    /// The other standard fields and any EPD operations, each after a separator.
    pub(super) others: String,
    pub(super) promoted: Bitboard,
    pub(super) pockets: Option<Material>,
    pub(super) checks_left: Option<ByColor<u8>>,
}

pub(super) fn split(text: &str) -> Result<Parts, FenError> {
    let (mut text, first) = word(unquoted(text)).unwrap_or_default();
    let (pockets, ranks) = ranks(first).unwrap_or(("", first));
    let mut parts = Parts { ranks: ranks.replace('~', ""), ..Parts::default() };
    parts.board = match parts.ranks.parse() {
        Err(cause) if parts.ranks != first => return Err(cause),
        board => board.ok(),
    };
    parts.promoted = promoted(ranks, parts.board.unwrap_or_default())?;
    parts.pockets = read_pockets(pockets)?;
    // The checks are among the next six fields, and no other has a `+` after a digit.
    for index in 0..6 {
        let Ok((after, field)) = word(text) else { break };
        let is_name =
            field.trim_start_matches(';').starts_with(|it: char| it.is_alphabetic() || it == '#');
        // The operations begin, whose operands may look like anything.
        if is_name && (index > 2 || first == "startpos") {
            break;
        }
        let count = field.trim_start_matches('+');
        let is_checks = count.starts_with(|it: char| it.is_ascii_digit()) && count.contains('+');
        if is_checks && parts.checks_left.is_none() {
            let error = || FenError::Checks(excerpt(field));
            parts.checks_left = Some(checks_left(field.trim_end_matches(';')).ok_or_else(error)?);
        } else {
            parts.others.push_str(&text[..text.len() - after.len()]);
        }
        text = after;
    }
    parts.others.push_str(text);
    Ok(parts)
}

fn word(text: &str) -> Parsed<'_, &str> {
    preceded(take_while(is_separator), take_till(is_separator)).parse(text)
}

/// Up to eight ranks, which the standard reader will judge.
fn ranks(text: &str) -> Parsed<'_, &str> {
    let rank = || take_till(|it| it == '/' || it == '[');
    recognize((rank(), many_m_n(0, 7, (char('/'), rank())))).parse(text)
}

/// The squares of the pieces with a `~` after them.
fn promoted(ranks: &str, board: Board) -> Result<Bitboard, FenError> {
    let mut squares = board.occupied().flip_vertical().into_iter();
    let mut symbols = iterator(ranks, (character::anychar::<_, ()>, opt(char('~'))));
    let mut promoted = Bitboard::EMPTY;
    for (symbol, mark) in &mut symbols {
        let is_piece = Piece::from_char(symbol).is_some();
        if symbol == '~' || mark.is_some() && !is_piece {
            return Err(FenError::PromotionMark);
        }
        if is_piece && let Some(square) = squares.next().filter(|_| mark.is_some()) {
            promoted |= square.flip_vertical();
        }
    }
    Ok(promoted)
}

fn read_pockets(text: &str) -> Result<Option<Material>, FenError> {
    // Some programs end a standard board with a slash.
    if matches!(text, "" | "/") {
        return Ok(None);
    }
    let bracketed = delimited((opt(char('/')), char('[')), take_till(|it| it == ']'), char(']'));
    let mut spellings = alt((all_consuming(bracketed), preceded(char('/'), rest)));
    let error = || FenError::Pockets(excerpt(text));
    let read: Parsed<'_, &str> = spellings.parse(text);
    let (_, letters) = read.map_err(|_| error())?;
    if text.starts_with('/') && letters.contains(|it: char| it.is_ascii_digit() || it == '/') {
        return Err(FenError::RankCount(8 + text.trim_end_matches('/').matches('/').count()));
    }
    let mut pockets = Material::default();
    for letter in letters.chars().filter(|_| letters != "-") {
        let piece = Piece::from_char(letter).filter(|piece| piece.role != Role::King);
        let held = &mut pockets[piece.ok_or(FenError::PocketCharacter(letter))?];
        *held = held.checked_add(1).ok_or_else(error)?;
    }
    Ok(Some(pockets))
}

fn checks_left(field: &str) -> Option<ByColor<u8>> {
    let counts = separated_pair(character::u8, char('+'), character::u8);
    let read: Parsed<'_, _> = all_consuming((opt(char('+')), counts)).parse(field);
    let (_, (are_given, (white, black))) = read.ok()?;
    let left =
        |count: u8| if are_given.is_some() { CHECKS.checked_sub(count) } else { Some(count) };
    Some(ByColor::new(left(white)?, left(black)?))
}
