//! FEN as python-chess reads and writes it.
//!
//! The library's reader mends what it can and drops stale rights. This one refuses what
//! python-chess refuses, in its words, and keeps the rights for `status` to report.

use std::fmt::Write;

use pyo3::{exceptions::PyValueError, prelude::*};
use tabiya::{
    Bitboard, Board, ByColor, CastlingStyle, Color, File, Material, Piece, Role, Setup, Square,
    variant::{Rules, VariantPosition},
};

use super::{
    moves,
    piece::not_in_list,
    play,
    pocket::{self, Counts},
    text::Quoted,
};

fn refusal(words: &str, text: &str) -> PyErr {
    PyValueError::new_err(format!("{words}: {}", Quoted(text)))
}

/// No pieces, and White to move.
pub fn empty(rules: Rules, castling_style: CastlingStyle) -> VariantPosition {
    VariantPosition {
        rules: if rules == Rules::Antichess { Rules::Giveaway } else { rules },
        setup: Setup::empty(),
        castling_style,
        promoted: Bitboard::EMPTY,
        pockets: Material::default(),
        checks_left: ByColor::new(3, 3),
    }
}

pub fn read(text: &str, rules: Rules, style: CastlingStyle) -> PyResult<VariantPosition> {
    let mut position = empty(rules, style);
    let mut fields: Vec<&str> = text.split_whitespace().collect();
    match rules {
        Rules::ThreeCheck => take_checks(&mut fields, &mut position.checks_left)?,
        Rules::Crazyhouse => take_pockets(&mut fields, text, &mut position.pockets)?,
        _ => return read_fields(&fields, text, position),
    }
    read_fields(&fields, &fields.join(" "), position)
}

fn read_fields(
    fields: &[&str],
    text: &str,
    mut position: VariantPosition,
) -> PyResult<VariantPosition> {
    let field = |index: usize, default| fields.get(index).copied().unwrap_or(default);
    let pieces = fields.first().ok_or_else(|| PyValueError::new_err("empty fen"))?;
    position.setup.turn = match field(1, "w") {
        "w" => Color::White,
        "b" => Color::Black,
        _ => return Err(refusal("expected 'w' or 'b' for turn part of fen", text)),
    };
    if !is_castling_field(field(2, "-")) {
        return Err(refusal("invalid castling part in fen", text));
    }
    position.setup.en_passant = match *field(3, "-").as_bytes() {
        [b'-'] => None,
        [file, rank] if moves::square(file, rank).is_some() => moves::square(file, rank),
        _ => return Err(refusal("invalid en passant part in fen", text)),
    };
    let counter = |field: &str, name: &str| match field.parse::<i64>() {
        Ok(..0) => Err(refusal(&format!("{name} cannot be negative"), text)),
        number => (number.ok().and_then(|it| u32::try_from(it).ok()))
            .ok_or_else(|| refusal(&format!("invalid {name} in fen"), text)),
    };
    position.setup.halfmove_clock = counter(field(4, "0"), "half-move clock")?;
    position.setup.fullmove_number = counter(field(5, "1"), "fullmove number")?.max(1);
    if fields.len() > 6 {
        return Err(refusal("fen string has more parts than expected", text));
    }
    (position.setup.board, position.promoted) = read_pieces(pieces)?;
    position.setup.castling_rooks = read_castling(&position, field(2, "-"))?;
    Ok(position)
}

/// The pieces, and those marked as promoted.
pub(super) fn read_pieces(text: &str) -> PyResult<(Board, Bitboard)> {
    let text = text.trim();
    let fault = |words: &str| Err(refusal(&format!("{words} in position part of fen"), text));
    if text.contains(' ') {
        return Err(refusal("expected position part of fen, got multiple parts", text));
    }
    if text.bytes().filter(|&it| it == b'/').count() != 7 {
        return fault("expected 8 rows");
    }
    let (mut board, mut promoted) = (Board::default(), Bitboard::EMPTY);
    for (row, symbols) in text.split('/').enumerate() {
        let (mut files, mut previous) = (0, '/');
        let at = |file: usize| Square::ALL[56 - 8 * row + file % 8];
        for symbol in symbols.chars() {
            match (symbol, Piece::from_char(symbol)) {
                (_, Some(piece)) => {
                    board.set(at(files), Some(piece));
                    files += 1;
                }
                ('1'..='8', _) if previous.is_ascii_digit() => {
                    return fault("two subsequent digits");
                }
                ('1'..='8', _) => files += symbol as usize - '0' as usize,
                ('~', _) if previous.is_alphabetic() => promoted |= at(files - 1),
                ('~', _) => return fault("'~' not after piece"),
                _ => return fault("invalid character"),
            }
            previous = symbol;
        }
        if files != 8 {
            return fault("expected 8 columns per row");
        }
    }
    Ok((board, promoted))
}

/// A dash, or up to two rights of White's and then up to two of Black's.
fn is_castling_field(field: &str) -> bool {
    let black = field.trim_start_matches(|it| matches!(it, 'K' | 'Q' | 'A'..='H'));
    let rest = black.trim_start_matches(|it| matches!(it, 'k' | 'q' | 'a'..='h'));
    field == "-" || rest.is_empty() && black.len() <= 2 && field.len() - black.len() <= 2
}

/// The rights as written, whether or not the pieces bear them out.
pub(super) fn read_castling(position: &VariantPosition, field: &str) -> PyResult<Bitboard> {
    if !is_castling_field(field) {
        return Err(refusal("invalid castling fen", field));
    }
    let rook = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rooks = position.board().pieces(color, Role::Rook) & color.back_rank();
        let (king, on) = (play::king(position, color), |it| Square::new(it, color.back_rank()));
        match letter.to_ascii_lowercase() {
            'k' => {
                rooks.last().filter(|&it| king.is_some() && king < Some(it)).or(Some(on(File::H)))
            }
            'q' if king.is_some() && rooks.first() < king => rooks.first(),
            'q' => Some(on(File::A)),
            name => File::from_char(name).map(on),
        }
    };
    Ok(field.chars().filter_map(rook).collect())
}

/// Those left, as in `2+3` before the counters, or those given, as in `+1+0` after them.
fn take_checks(fields: &mut Vec<&str>, checks_left: &mut ByColor<u8>) -> PyResult<()> {
    let counts = |text: &str| {
        let (white, black) = text.split_once('+')?;
        Some(ByColor::new(white.parse::<u8>().ok()?, black.parse().ok()?))
    };
    if let Some(given) = fields.get(6).and_then(|field| field.strip_prefix('+')) {
        let words = "invalid check part in lichess three-check fen";
        let given = counts(given).ok_or_else(|| refusal(words, fields[6]))?;
        *checks_left = given.map(|count| 3_u8.saturating_sub(count));
        fields.remove(6);
    } else if fields.get(4).is_some_and(|field| field.contains('+')) {
        let field = fields.remove(4);
        *checks_left =
            counts(field).ok_or_else(|| refusal("invalid check part in three-check fen", field))?;
    }
    Ok(())
}

/// In brackets, or as a ninth row.
fn take_pockets(fields: &mut [&str], text: &str, pockets: &mut Material) -> PyResult<()> {
    let Some(first) = fields.first_mut() else { return Ok(()) };
    let rows = first.split('/').count();
    let (pieces, letters) = match first.strip_suffix(']') {
        Some(_) if rows != 8 => {
            return Err(refusal("expected 8 rows in position part of zh fen", text));
        }
        Some(open) => open.split_once('[').unwrap_or((open, "")),
        None => first.rsplit_once('/').filter(|_| rows == 9).unwrap_or((first, "")),
    };
    for letter in letters.chars() {
        let piece = Piece::from_char(letter)
            .ok_or_else(|| not_in_list(&letter.to_lowercase().to_string()))?;
        let more = pockets[piece].checked_add(1);
        pockets[piece] = more.ok_or_else(|| refusal("too many pieces in a pocket", text))?;
    }
    *first = pieces;
    Ok(())
}

/// When an en passant square is written.
#[derive(Clone, Copy, Default)]
pub enum EnPassant {
    #[default]
    Legal,
    PseudoLegal,
    Always,
}

impl EnPassant {
    pub(super) fn named(name: &str) -> EnPassant {
        match name {
            "fen" => EnPassant::Always,
            "xfen" => EnPassant::PseudoLegal,
            _ => EnPassant::Legal,
        }
    }

    pub(super) fn square(self, position: &VariantPosition) -> Option<Square> {
        position.setup.en_passant.and_then(|square| match self {
            EnPassant::Legal => position.en_passant(),
            EnPassant::PseudoLegal => position.pseudo_legal_en_passant(),
            EnPassant::Always => Some(square),
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub shredder: bool,
    pub en_passant: EnPassant,
    /// Whether promoted pieces are marked. By default they are where the rules need it.
    pub promoted: Option<bool>,
}

impl Options {
    pub(super) fn new(shredder: bool, en_passant: &str, promoted: Option<bool>) -> Options {
        Options { shredder, en_passant: EnPassant::named(en_passant), promoted }
    }
}

pub fn write(position: &VariantPosition, options: Options) -> String {
    let mut text = without_counters(position, options);
    let _ = write!(text, " {} {}", position.setup.halfmove_clock, position.setup.fullmove_number);
    text
}

pub(super) fn without_counters(position: &VariantPosition, options: Options) -> String {
    let mut text = pieces(position, options.promoted);
    if position.rules == Rules::Crazyhouse {
        let [white, black] =
            Color::ALL.map(|color| pocket(pocket::counts(&position.pockets, color), color));
        text.extend(["[", &white, &black, "]"]);
    }
    text.push_str(if position.turn() == Color::White { " w " } else { " b " });
    write_castling(position, options.shredder, &mut text);
    match options.en_passant.square(position) {
        Some(square) => text.extend([' ', square.file().char(), square.rank().char()]),
        None => text.push_str(" -"),
    }
    if position.rules == Rules::ThreeCheck {
        let [white, black] = Color::ALL.map(|color| position.checks_left[color]);
        let _ = write!(text, " {white}+{black}");
    }
    text
}

/// The first field, with room for the others.
pub(super) fn pieces(position: &VariantPosition, marks_promoted: Option<bool>) -> String {
    let mut text = String::with_capacity(128);
    let _ = write!(text, "{}", position.board());
    let marks_matter = || match position.rules {
        rules if rules.is_antichess() => play::needs_chess960(position),
        rules => rules == Rules::Crazyhouse,
    };
    if position.promoted.is_empty() || !marks_promoted.unwrap_or_else(marks_matter) {
        return text;
    }
    let mut squares = position.board().occupied().flip_vertical().into_iter();
    let marked = |symbol: char| {
        let square = symbol.is_alphabetic().then(|| squares.next()).flatten();
        let is_promoted = square.is_some_and(|it| position.promoted.contains(it.flip_vertical()));
        [Some(symbol), is_promoted.then_some('~')]
    };
    text.chars().flat_map(marked).flatten().collect()
}

/// The letters of a pocket, the strongest first.
pub(super) fn pocket(counts: Counts, color: Color) -> String {
    let letters =
        |piece: Piece| std::iter::repeat_n(piece.char(), counts[piece.role.index()].into());
    Role::ALL.into_iter().rev().flat_map(|role| letters(Piece::new(color, role))).collect()
}

/// Each right as its rook's file or, without `shredder`, as its side if the rook is outermost.
pub(super) fn write_castling(position: &VariantPosition, shredder: bool, text: &mut String) {
    let rights = position.castling_rooks();
    if rights.is_empty() {
        return text.push('-');
    }
    for color in Color::ALL {
        let rooks = position.board().pieces(color, Role::Rook) & color.back_rank();
        let king = play::king(position, color).map(Square::file);
        for rook in (rights & color.back_rank()).into_iter().rev() {
            let (side, outermost) =
                if Some(rook.file()) < king { ('q', rooks.first()) } else { ('k', rooks.last()) };
            let letter =
                if shredder || outermost != Some(rook) { rook.file().char() } else { side };
            text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
}
