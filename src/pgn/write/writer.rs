//! Lays out a game in the standard's export format.

use std::{
    hint::{cold_path, select_unpredictable},
    io::Write,
};

use super::header::{self, TagList};
use crate::{
    Color, Language, Position,
    pgn::{
        GamePosition, GameResult, Nag, Ply,
        replay::start::Start,
        syntax::characters::{Markup, comment_text},
    },
    text::ShortText,
};

/// The standard asks for lines of fewer than 80 characters.
pub(crate) const LINE_WIDTH: usize = 79;

/// Appends one game to a buffer, as UTF-8.
pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    result: GameResult,
    language: Language,
    place: Place,
    /// The last check, and the position before it, until it is known not to be mate.
    check: Option<(Position, Ply)>,
    last_ply_end: usize,
}

/// How far the movetext has got.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    length: usize,
    /// The characters on the current line.
    column: usize,
    /// The column of the last word, and where the space before it is unless that is 0.
    last_column: usize,
    last_gap: usize,
    follows_parenthesis: bool,
    needs_number: bool,
}

impl<'a> Writer<'a> {
    /// Writes the tags.
    pub(crate) fn new(
        out: &'a mut Vec<u8>,
        tags: TagList<'_>,
        start: &Start,
        language: Language,
    ) -> Writer<'a> {
        let result = header::write(out, tags, start);
        let place = Place {
            length: 0,
            column: 0,
            last_column: 0,
            last_gap: 0,
            follows_parenthesis: false,
            needs_number: true,
        };
        Writer { out, result, language, place, check: None, last_ply_end: 0 }
    }

    pub(crate) fn place(&self) -> Place {
        Place { length: self.out.len(), ..self.place }
    }

    /// Forgets what was written since `place`.
    pub(crate) fn rewind(&mut self, place: Place) {
        self.mark_mate();
        self.out.truncate(place.length);
        self.place = place;
        // The last word may have been moved to a new line since.
        if place.last_column > 0 {
            self.out[place.last_gap] = b' ';
        }
    }

    /// Starts a word that is `width` wide, on a new line if it does not fit.
    #[inline(always)]
    fn begin(&mut self, width: usize) {
        if let Some(gap) = self.gap_before(width) {
            self.out.push(gap);
        }
    }

    /// Counts such a word, and returns what must be written before it.
    #[inline(always)]
    fn gap_before(&mut self, width: usize) -> Option<u8> {
        let place = &mut self.place;
        if place.follows_parenthesis | (place.column == 0) {
            cold_path();
            place.follows_parenthesis = false;
            self.extend(width);
            return None;
        }
        let start = place.column + 1;
        let fits = start + width <= LINE_WIDTH;
        (place.last_gap, place.last_column) =
            (self.out.len(), select_unpredictable(fits, start, 0));
        place.column = place.last_column + width;
        Some(select_unpredictable(fits, b' ', b'\n'))
    }

    /// Lengthens the last word, and moves it to a new line if it no longer fits.
    fn extend(&mut self, width: usize) {
        self.place.column += width;
        if self.place.column > LINE_WIDTH && self.place.last_column > 0 {
            self.out[self.place.last_gap] = b'\n';
            self.place.column -= std::mem::take(&mut self.place.last_column);
        }
    }

    #[inline(always)]
    fn word(&mut self, word: &[u8]) {
        self.begin(word.len());
        self.out.extend_from_slice(word);
    }

    #[inline(always)]
    pub(crate) fn ply<P: GamePosition>(&mut self, before: &P, ply: P::Ply) {
        if before.turn() == Color::White {
            self.number(before.fullmove_number(), ".");
        } else if self.place.needs_number {
            self.number(before.fullmove_number(), "...");
        }
        if self.language == Language::English {
            let text = before.hasty_text(ply, &mut self.check);
            self.short_word(text);
            self.last_ply_end = self.out.len();
        } else {
            self.translated_ply(before, ply);
        }
    }

    #[inline(always)]
    fn number(&mut self, mut number: u32, dots: &str) {
        let mut word = ShortText::default().after_all(dots);
        let digit = |number| char::from(b'0' + (number % 10) as u8);
        self.place.needs_number = false;
        if let 10..100 = number {
            return self.short_word(word.after(digit(number)).after(digit(number / 10)));
        }
        while number > 0 {
            (word, number) = (word.after(digit(number)), number / 10);
        }
        self.short_word(word);
    }

    #[inline(always)]
    fn short_word(&mut self, word: ShortText) {
        self.gap_before(word.len()).map_or(word, |gap| word.after(gap.into())).append_to(self.out);
    }

    #[cold]
    fn translated_ply<P: GamePosition>(&mut self, before: &P, ply: P::Ply) {
        let english = before.ply_text(ply).to_str();
        let text = self.language.translate(&english);
        self.begin(text.chars().count());
        self.out.extend_from_slice(text.as_bytes());
    }

    /// A move with a reply is no mate, so that is only asked where a line ends or is interrupted.
    fn mark_mate(&mut self) {
        if let Some((before, ply)) = self.check.take()
            && let mark @ b'+' = &mut self.out[self.last_ply_end - 1]
        {
            *mark = ply.after(&before).suffix_of_check().char() as u8;
        }
    }

    pub(crate) fn nag(&mut self, nag: Nag) {
        self.begin(2 + nag.0.checked_ilog10().unwrap_or(0) as usize);
        // Writing to a vector cannot fail.
        let _ = write!(self.out, "{nag}");
    }

    /// Takes words that are one space apart, as [`comment_text`] gives them.
    ///
    /// A comment stays on one line if it can, since other readers keep the breaks inside it.
    pub(crate) fn comment(&mut self, text: &str) {
        if text.is_empty() {
            return;
        } else if text.contains('}') {
            return self.comment(&without_closing_braces(text));
        }
        if self.comment_on_one_line(text.as_bytes(), text.chars().count()) {
            return;
        }
        self.place.needs_number = true;
        self.word(b"{");
        for (index, piece) in unbreakable_pieces(text).enumerate() {
            if index == 0 && !may_start_line(piece.as_bytes()) {
                self.extend(1 + piece.chars().count());
                self.out.push(b' ');
            } else {
                self.begin(piece.chars().count());
            }
            self.out.extend_from_slice(piece.as_bytes());
        }
        self.word(b"}");
    }

    /// Writes a comment of so many characters, none of them a `}`, if it fits on one line.
    #[inline]
    pub(crate) fn comment_on_one_line(&mut self, text: &[u8], characters: usize) -> bool {
        let width = characters + "{  }".len();
        let fits = characters > 0 && width < LINE_WIDTH;
        if fits {
            self.place.needs_number = true;
            self.begin(width);
            self.out.extend_from_slice(b"{ ");
            self.out.extend_from_slice(text);
            self.out.extend_from_slice(b" }");
        }
        fits
    }

    pub(crate) fn open(&mut self) {
        self.mark_mate();
        self.word(b"(");
        (self.place.follows_parenthesis, self.place.needs_number) = (true, true);
    }

    pub(crate) fn has_just_opened(&self) -> bool {
        self.place.follows_parenthesis
    }

    pub(crate) fn close(&mut self) {
        self.mark_mate();
        self.extend(1);
        if self.place.column > LINE_WIDTH {
            self.out.push(b'\n');
            self.place.column = 1;
        }
        self.out.push(b')');
        (self.place.follows_parenthesis, self.place.needs_number) = (false, true);
    }

    pub(crate) fn finish(mut self) {
        self.mark_mate();
        self.word(self.result.as_str().as_bytes());
        self.out.extend_from_slice(b"\n\n");
    }
}

/// Whether text would not look like an escape, a tag or a quotation at the start of a line.
fn may_start_line(text: &[u8]) -> bool {
    text.starts_with(b"[%") || !matches!(text, [b'%' | b'[' | b'>', ..])
}

/// Splits a comment at the spaces where a line may end, which are outside its commands.
pub(crate) fn unbreakable_pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let mut command_start = None;
        let end = (0..bytes.len()).find(|&at| {
            match &bytes[at..] {
                [b'[', b'%', ..] => command_start = Some(at),
                [b']', ..] => command_start = None,
                [b' ', b'[', b'%', ..] => return true,
                [b' ', next @ ..] if !may_start_line(next) => {}
                [b' ', ..] => return command_start.is_none_or(|start| at - start > LINE_WIDTH / 2),
                _ => {}
            }
            false
        });
        let piece;
        (piece, text) = end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

/// The text of a variation that cannot be played, in a form that a comment can hold.
pub(crate) fn variation_as_comment(text: &[u8], markup: Markup) -> String {
    let text = comment_text(text, markup);
    text.chars()
        .map(|it| match it {
            '{' => '(',
            '}' => ')',
            _ => it,
        })
        .collect()
}

/// The format has no way to quote a `}`, so it and any `{` that it closes become parentheses.
fn without_closing_braces(text: &str) -> String {
    let mut unmatched = 0_usize;
    let plain = |character| match character {
        '}' => {
            unmatched += 1;
            ')'
        }
        '{' if unmatched > 0 => {
            unmatched -= 1;
            '('
        }
        _ => character,
    };
    let backwards: Vec<char> = text.chars().rev().map(plain).collect();
    backwards.into_iter().rev().collect()
}
