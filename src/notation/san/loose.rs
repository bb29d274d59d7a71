//! The spellings of a move that people type and typesetters print, in a file or at a prompt.

use arrayvec::ArrayVec;
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, tag_no_case},
    combinator::{opt, value},
};

use super::{Language, San, SanMove, syntax::Parsed};
use crate::{Board, File, IllegalMove, Piece, Role, text::is_dash};

/// Longer than any move.
const WINDOW: usize = 24;

/// The next few characters in plain spelling, each with the length of the input up to its end.
#[derive(Default)]
pub(crate) struct Word {
    text: ArrayVec<u8, { WINDOW + 4 }>,
    ends: ArrayVec<usize, { WINDOW + 4 }>,
    /// A bit for each letter that is a piece for certain: a figurine, or already translated.
    pieces: u32,
}

impl Word {
    /// Takes each character with the length of the input up to its end.
    pub(crate) fn new(mut characters: impl Iterator<Item = (char, usize)>) -> Word {
        let mut word = Word::default();
        while word.text.len() < WINDOW
            && let Some((next, end)) = characters.next()
        {
            word.pieces |= u32::from(Piece::from_symbol(next).is_some()) << word.text.len();
            let mut buffer = [0; 4];
            let spelling = match next {
                ' ' if word.text.last() == Some(&b' ') => "",
                '…' => "...",
                '½' => "1/2",
                _ => plain(next).encode_utf8(&mut buffer),
            };
            spelling.bytes().for_each(|byte| word.push(byte, end));
        }
        word
    }

    fn push(&mut self, byte: u8, end: usize) {
        self.text.push(byte);
        self.ends.push(end);
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn is_piece(&self, at: usize) -> bool {
        self.pieces >> at & 1 != 0
    }

    /// What `parser` finds at the start, and the length that it has in the input.
    pub(crate) fn read<T>(&self, parser: fn(&[u8]) -> Parsed<'_, T>) -> Option<(usize, T)> {
        let (rest, found) = parser(&self.text).ok()?;
        Some((self.ends[self.text.len() - rest.len() - 1], found))
    }

    /// The word with English letters for those of `language`, if it has any where a piece may be.
    pub(crate) fn translated(&self, language: Language) -> Option<Word> {
        let text = str::from_utf8(&self.text).ok().filter(|_| language != Language::English)?;
        let (mut word, mut at, mut has_letter) = (Word::default(), 0, false);
        let starts_with_capital_square = matches!(self.text[..], [b'A'..=b'H', b'1'..=b'8', ..])
            && !matches!(self.text.get(2), Some(b'a'..=b'h' | b'x'));
        while at < text.len() {
            let piece = match self.text[at] {
                _ if self.is_piece(at) || !text.is_char_boundary(at) => None,
                // `A4` and `C2-C4` are pawns' moves in capitals.
                _ if at == 0 && starts_with_capital_square => None,
                // The small letters before `i` are files.
                b'i'..=b'z' if at == 0 => language.piece_at(&text[..1].to_ascii_uppercase()),
                _ if at == 0 => language.piece_at(text),
                _ => language.piece_at(&text[at..]).filter(|&(_, length)| {
                    let before = text[..at].trim_end_matches([' ', '=', '(', '/', '+', '#']);
                    matches!(before.as_bytes(), [.., b'a'..=b'h', b'1' | b'8'])
                        && !text[at + length..].starts_with(char::is_alphanumeric)
                }),
            };
            let (byte, length) =
                piece.map_or((self.text[at], 1), |(role, length)| (role.char() as u8, length));
            has_letter |= piece.is_some();
            word.pieces |= u32::from(at == 0 && (piece.is_some() || self.is_piece(0)));
            at += length;
            word.push(byte, self.ends[at - 1]);
        }
        has_letter.then_some(word)
    }

    /// Whether `san`, which is this word read as English, has a letter that `language` rules out.
    pub(crate) fn is_foreign(&self, san: San, language: Language) -> bool {
        matches!(san.body, SanMove::Normal { role: Some(_), .. })
            && !self.is_piece(0)
            && !language.admits_english()
    }

    /// Joins `O - O`, `N x e5`, `e8 = Q`, `♘ f3` and a line that was broken after a hyphen.
    pub(crate) fn without_inner_spaces(&self) -> Word {
        let mut word = Word::default();
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric();
        let is_promotion = |after: &[u8]| match after.trim_ascii_start() {
            [b'Q' | b'R' | b'B' | b'N', rest @ ..] => !rest.first().is_some_and(is_part),
            _ => false,
        };
        for (at, (&byte, &end)) in self.text.iter().zip(&self.ends).enumerate() {
            let is_inner = match self.text.split_at(at) {
                ([.., b'a'..=b'h', b'1' | b'8'], [b' ', b'=', after @ ..]) => is_promotion(after),
                ([_, .., b'1' | b'8', b' ', b'='], [b' ', after @ ..]) => is_promotion(after),
                ([.., left], [b' ', b'-' | b'x' | b':', b' ', right, ..])
                | ([.., left, b' ', b'-' | b'x' | b':'], [b' ', right, ..])
                | ([.., left, b'-'], [b' ', right, ..]) => is_part(left) && is_part(right),
                ([b'K' | b'Q' | b'R' | b'B'], [b' ', ..]) => true,
                // The letter may mark a novelty, but a figurine cannot.
                ([b'N'], [b' ', ..]) => self.is_piece(0),
                _ => false,
            };
            if !is_inner {
                word.push(byte, end);
            }
        }
        word
    }

    /// Undoes capitals where they cannot be a piece letter of any language: `E4`, `Exd5`, `NF3`.
    pub(crate) fn uncapitalise(&mut self) {
        let length = self.text.iter().take_while(|&&byte| byte != b' ').count();
        let starts_with_piece = self.is_piece(0);
        let word = &mut self.text[..length];
        let has_capital_square = word.windows(2).any(|it| matches!(it, [b'A'..=b'H', b'1'..=b'8']));
        match word {
            [_, rest @ ..] if starts_with_piece && has_capital_square => {
                rest.make_ascii_lowercase()
            }
            [b'@', rest @ ..] | [_, b'@', rest @ ..] => rest.make_ascii_lowercase(),
            _ if starts_with_piece => {}
            [b'B', b'1'..=b'8', b'a'..=b'h' | b'x', ..] => {}
            [b'A'..=b'H', b'1'..=b'8', ..] | [b'E', b'x' | b'X', ..] => word.make_ascii_lowercase(),
            [b'K' | b'Q' | b'R' | b'N', rest @ ..] | [b'B', rest @ .., _]
                if has_capital_square && !matches!(rest, [b'X', b'A' | b'C', ..]) =>
            {
                rest.make_ascii_lowercase();
            }
            _ => {}
        }
        self.capitalise_bishop();
    }

    /// Undoes every capital but a bishop's, for text that is known to be one move in English.
    pub(crate) fn ignore_case(&mut self, starts_with_bishop: bool) {
        self.text.make_ascii_lowercase();
        if let (true, Some(first @ b'b')) = (starts_with_bishop, self.text.first_mut()) {
            *first = b'B';
        }
        self.capitalise_bishop();
    }

    /// A small `b` before an origin, as in `bf1-c4` or `bdxf4`, cannot be a file.
    fn capitalise_bishop(&mut self) {
        let [first @ b'b', b'a'..=b'h', rest @ ..] = &mut self.text[..] else { return };
        let rest = if let [b'1'..=b'8', rest @ ..] = rest { rest } else { rest };
        if let [b'a'..=b'h', b'1'..=b'8', ..] | [b'x' | b'-', b'a'..=b'h', b'1'..=b'8', ..] = rest {
            *first = b'B';
        }
    }
}

fn plain(character: char) -> char {
    match character {
        _ if let Some(piece) = Piece::from_symbol(character) => piece.role.char(),
        '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
        // Cyrillic and Greek twins of Latin letters. Capitals but `О` may be Russian piece letters.
        '×' | '✕' | 'х' => 'x',
        'О' | 'Ο' => 'O',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        '†' => '+',
        '‡' | '≠' | '♯' => '#',
        '⁄' => '/',
        '∗' => '*',
        _ if is_dash(character) => '-',
        _ => character,
    }
}

/// Words after a move that only repeat what it shows.
pub(crate) fn remark(input: &[u8]) -> Parsed<'_, ()> {
    let en_passant = (tag("e"), opt(tag(".")), opt(tag(" ")), tag("p"), opt(tag(".")));
    let check = alt((tag_no_case("checkmate"), tag_no_case("mate"), tag("check"), tag("ch")));
    alt((value((), en_passant), value((), check))).parse(input)
}

/// The move that `san` names, where a small `b` may also stand for a bishop.
///
/// It does where no pawn's move is written so. Elsewhere the bishop is a second reading, if there
/// is nothing to capture or the writer `has_lowercase_pieces`: a wrong `bxc6` must not become `Bxc6`.
/// `to_move` finds the move of one reading.
#[inline(always)]
pub(crate) fn resolve<M>(
    to_move: &impl Fn(San) -> Result<M, IllegalMove>,
    san: San,
    board: &Board,
    language: Language,
    has_lowercase_pieces: bool,
) -> Result<M, IllegalMove> {
    let as_written = to_move(san);
    let SanMove::Normal {
        role: None,
        file: Some(File::B),
        rank: None,
        separator,
        to,
        promotion: None,
    } = san.body
    else {
        return as_written;
    };
    let role = Some(Role::Bishop);
    let body = SanMove::Normal { role, file: None, rank: None, separator, to, promotion: None };
    let as_bishop = || to_move(San { body, ..san });
    let is_quiet = separator.is_none() && !board.occupied().contains(to);
    match to.file() {
        _ if language.reuses_letter_of(Role::Bishop) => as_written,
        File::A | File::C if is_quiet || has_lowercase_pieces => likelier(as_written, as_bishop()),
        File::A | File::C => as_written,
        _ => as_bishop(),
    }
}

/// The better of two readings of one text, or else the first.
pub(super) fn likelier<M>(
    first: Result<M, IllegalMove>,
    second: Result<M, IllegalMove>,
) -> Result<M, IllegalMove> {
    std::cmp::min_by_key(first, second, |reading| match reading {
        Ok(_) | Err(IllegalMove::PromotionNeeded { .. } | IllegalMove::Ambiguous { .. }) => 0,
        // A reading for which no piece even comes into question explains the least.
        Err(IllegalMove::NoneCanReach { .. } | IllegalMove::CannotMoveSo { .. }) => 2,
        Err(_) => 1,
    })
}
