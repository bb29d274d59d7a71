//! Lays out a game in the standard's export format.

use std::{borrow::Cow, io::Write};

use crate::{
    Color, Position,
    pgn::{
        GameResult, Nag, Ply,
        replay::start,
        syntax::{
            characters::{Markup, comment_text, is_printable, prose},
            scan::is_name_byte,
        },
        tree::tags::ROSTER,
    },
};

/// The standard asks for lines of fewer than 80 characters.
pub(crate) const LINE_WIDTH: usize = 79;

pub(crate) type TagList<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// Appends one game to a buffer, as UTF-8.
pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    result: GameResult,
    place: Place,
}

/// How far the movetext has got.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    length: usize,
    /// The characters on the current line.
    column: usize,
    /// Where the space before the last word is, and that word's column.
    last_gap: Option<(usize, usize)>,
    follows_parenthesis: bool,
    needs_number: bool,
}

impl<'a> Writer<'a> {
    /// Writes the tags.
    pub(crate) fn new(out: &'a mut Vec<u8>, mut tags: TagList<'_>, start: &Position) -> Writer<'a> {
        describe_start(&mut tags, start);
        let mut result = GameResult::Unknown;
        // The last of a repeated tag is the one that counts, so it must stay the last.
        tags.iter_mut().for_each(|(name, _)| make_valid(name));
        tags.sort_by_key(|(name, _)| roster_index(name));
        let others = tags.partition_point(|(name, _)| roster_index(name) < ROSTER.len());
        tags[others..].sort_by(|a, b| a.0.cmp(&b.0));
        let mut rest = &tags[..];
        for (name, unknown) in ROSTER {
            let given;
            (given, rest) = rest.split_at(rest.iter().take_while(|it| it.0 == name).count());
            let value = given.last().map_or(unknown, |(_, value)| value);
            let earlier = given.iter().filter(|(_, it)| it != value);
            // A second `Event` tag further down would be read as the next game's.
            let room = if name == "Event" { 1 } else { usize::MAX };
            earlier.take(room).for_each(|(_, value)| write_tag(out, name, value));
            write_tag(out, name, value);
            if name == "Result" {
                result = GameResult::from_text(value).unwrap_or_default();
            }
        }
        rest.iter().for_each(|(name, value)| write_tag(out, name, value));
        out.push(b'\n');
        let place = Place {
            length: 0,
            column: 0,
            last_gap: None,
            follows_parenthesis: false,
            needs_number: true,
        };
        Writer { out, result, place }
    }

    pub(crate) fn place(&self) -> Place {
        Place { length: self.out.len(), ..self.place }
    }

    /// Forgets what was written since `place`.
    pub(crate) fn rewind(&mut self, place: Place) {
        self.out.truncate(place.length);
        self.place = place;
        // The last word may have been moved to a new line since.
        if let Some((gap, _)) = place.last_gap {
            self.out[gap] = b' ';
        }
    }

    /// Starts a word that is `width` wide, on a new line if it does not fit.
    #[inline(always)]
    fn begin(&mut self, width: usize) {
        if std::mem::take(&mut self.place.follows_parenthesis) {
            return self.extend(width);
        }
        let place = &mut self.place;
        if place.column + 1 + width > LINE_WIDTH && place.column > 0 {
            self.out.push(b'\n');
            (place.column, place.last_gap) = (0, None);
        } else if place.column > 0 {
            place.column += 1;
            place.last_gap = Some((self.out.len(), place.column));
            self.out.push(b' ');
        }
        place.column += width;
    }

    /// Lengthens the last word, and moves it to a new line if it no longer fits.
    fn extend(&mut self, width: usize) {
        self.place.column += width;
        if self.place.column > LINE_WIDTH
            && let Some((gap, column)) = self.place.last_gap.take()
        {
            self.out[gap] = b'\n';
            self.place.column -= column;
        }
    }

    #[inline(always)]
    fn word(&mut self, word: &[u8]) {
        self.begin(word.len());
        self.out.extend_from_slice(word);
    }

    #[inline(always)]
    pub(crate) fn ply(&mut self, before: &Position, ply: Ply) {
        let is_white = before.turn() == Color::White;
        if std::mem::take(&mut self.place.needs_number) | is_white {
            let mut text = *b"0000000000...";
            let (mut number, mut first) = (before.fullmove_number(), 10);
            while number > 0 {
                first -= 1;
                text[first] += (number % 10) as u8;
                number /= 10;
            }
            self.word(&text[first..if is_white { 11 } else { 13 }]);
        }
        self.word(ply.text(before).as_bytes());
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
        }
        self.place.needs_number = true;
        let width = text.chars().count() + "{  }".len();
        if width < LINE_WIDTH {
            self.begin(width);
            self.out.extend_from_slice(b"{ ");
            self.inside_comment(text);
            return self.out.extend_from_slice(b" }");
        }
        self.word(b"{");
        for (index, piece) in unbreakable_pieces(text).enumerate() {
            if index == 0 && !may_start_line(piece.as_bytes()) {
                self.extend(1 + piece.chars().count());
                self.out.push(b' ');
            } else {
                self.begin(piece.chars().count());
            }
            self.inside_comment(piece);
        }
        self.word(b"}");
    }

    /// The format has no way to quote a brace.
    fn inside_comment(&mut self, text: &str) {
        self.out.extend(text.bytes().map(|byte| if byte == b'}' { b')' } else { byte }));
    }

    pub(crate) fn open(&mut self) {
        self.word(b"(");
        (self.place.follows_parenthesis, self.place.needs_number) = (true, true);
    }

    pub(crate) fn has_just_opened(&self) -> bool {
        self.place.follows_parenthesis
    }

    pub(crate) fn close(&mut self) {
        self.extend(1);
        if self.place.column > LINE_WIDTH {
            self.out.push(b'\n');
            self.place.column = 1;
        }
        self.out.push(b')');
        (self.place.follows_parenthesis, self.place.needs_number) = (false, true);
    }

    pub(crate) fn finish(mut self) {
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

/// The tag's place in the roster, which all others follow.
pub(crate) fn roster_index(name: &str) -> usize {
    ROSTER.iter().position(|(known, _)| *known == name).unwrap_or(ROSTER.len())
}

fn make_valid(name: &mut Cow<'_, str>) {
    if name.is_empty() || !name.bytes().all(is_name_byte) {
        let valid = |it: char| if it.is_ascii_alphanumeric() { it } else { '_' };
        *name = name.chars().map(valid).collect::<String>().into();
    }
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.to_mut().insert_str(0, "Tag");
    }
}

fn write_tag(out: &mut Vec<u8>, name: &str, value: &str) {
    for part in ["[", name, " \""] {
        out.extend_from_slice(part.as_bytes());
    }
    let bytes = value.as_bytes();
    if is_printable(bytes) && !bytes.iter().any(|byte| matches!(byte, b'"' | b'\\')) {
        out.extend_from_slice(bytes);
    } else {
        for character in prose(bytes, Markup::default()) {
            out.extend(matches!(character, '"' | '\\').then_some(b'\\'));
            out.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
    }
    out.extend_from_slice(b"\"]\n");
}

/// Makes `Variant`, `FEN` and `SetUp` say where the game starts, changing no more than it must.
fn describe_start(tags: &mut TagList<'_>, start: &Position) {
    let get = |tags: &TagList<'_>, wanted: &str| {
        tags.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.to_string())
    };
    let set = |tags: &mut TagList<'_>, name: &'static str, value: String| {
        tags.retain(|(it, _)| it != name);
        tags.push((name.into(), value.into()));
    };
    let mut is_chess960 =
        get(tags, "Variant").is_some_and(|it| start::is_chess960(&it) == Ok(true));
    if !is_chess960 && start.needs_chess960() {
        set(tags, "Variant", "Chess960".into());
        is_chess960 = true;
    }
    let fen = get(tags, "FEN");
    if fen.is_none() && *start == *start::STANDARD {
        return;
    }
    let is_sound = fen.is_some_and(|fen| {
        fen.is_ascii()
            && fen.split(' ').count() == 6
            && start::position(&fen, is_chess960).as_ref() == Ok(start)
    });
    if !is_sound {
        set(tags, "FEN", start.to_string());
    }
    set(tags, "SetUp", "1".into());
}
