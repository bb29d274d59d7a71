//! Finds where a readable game departs from the standard's export format.

use std::mem;

use super::{
    header::roster_index,
    writer::{LINE_WIDTH, unbreakable_pieces},
};
use crate::{
    Color, Language,
    pgn::{
        Departure, Error, ErrorKind, GamePosition, GameResult, RawGame,
        input::frame::span,
        replay::sink::Sink,
        syntax::tag_text::{ROSTER, read_name},
        syntax::{
            characters::{is_line_end, is_space, starts_line},
            token::Token,
        },
    },
    sort,
};

struct Inspector<'a> {
    game: RawGame<'a>,
    /// The first departure of each kind.
    found: Vec<(usize, Departure)>,
    /// The last token.
    written: &'a [u8],
    number: Option<(u32, usize)>,
    needs_number: bool,
    /// The `Result` tag's.
    result: Option<GameResult>,
    has_result: bool,
}

impl Inspector<'_> {
    fn require(&mut self, holds: bool, at: usize, departure: Departure) {
        let is_alike = |(_, it): &(_, _)| mem::discriminant(it) == mem::discriminant(&departure);
        if !holds && !self.found.iter().any(is_alike) {
            self.found.push((at, departure));
        }
    }

    fn inspect_tags(&mut self) {
        let RawGame { text, frame, .. } = self.game;
        let (mut last, mut line_start) = (None, frame.start);
        for tag in &frame.tags {
            let (name, value) = (&text[tag.name.clone()], &text[tag.value.clone()]);
            let standard = read_name(name);
            let line = [b"[", standard.as_bytes(), b" \"", value, b"\"]"].concat();
            let unescaped = String::from_utf8_lossy(value).replace("\\\\", "").replace("\\\"", "");
            let after = text[line_start..].strip_prefix(&*line).and_then(past_line_end);
            let is_clean = !unescaped.contains(|it: char| it.is_control() || "\"\\".contains(it));
            self.require(after.is_some() && is_clean, tag.name.start, Departure::TagForm);
            line_start = after.map_or(line_start, |after| text.len() - after.len());
            if standard == "Date" {
                let is_digit = |&byte: &u8| byte.is_ascii_digit() || byte == b'?';
                let shape = value.iter().map(|it| if is_digit(it) { b'9' } else { *it });
                self.require(shape.eq(*b"9999.99.99"), tag.value.start, Departure::DateForm);
            }
            let rank = Some((roster_index(&standard), standard));
            self.require(last <= rank, tag.name.start, Departure::TagOrder);
            last = rank;
        }
        if let Some((name, _)) = ROSTER.iter().find(|(name, _)| self.game.tag(name).is_none()) {
            self.require(false, frame.start, Departure::MissingTag(name));
        }
        let is_announced = self.game.tag("SetUp").as_deref() == Some("1");
        let has_fen = self.game.tag("FEN").is_some();
        self.require(is_announced || !has_fen, frame.start, Departure::MissingSetUp);
    }

    fn inspect_lines(&mut self) {
        let RawGame { text, frame, .. } = self.game;
        let moves = &text[frame.movetext.clone()];
        let below_tags = if starts_line(text, &text[frame.movetext.start..]) {
            Some(moves)
        } else {
            past_line_end(moves)
        };
        let is_apart = below_tags
            .and_then(past_line_end)
            .is_some_and(|it| !it.starts_with(b" ") && past_line_end(it).is_none());
        self.require(
            is_apart || frame.tags.is_empty(),
            frame.movetext.start,
            Departure::BlankLines,
        );
        let after = past_line_end(&text[frame.movetext.end..]).and_then(past_line_end);
        let is_followed = after.is_some_and(|next| past_line_end(next).is_none());
        self.require(is_followed, frame.movetext.end, Departure::BlankLines);
        for line in moves.split(|&byte| is_line_end(byte)).filter(|it| it.len() > LINE_WIDTH) {
            let words = String::from_utf8_lossy(line);
            let fits =
                words.chars().count() <= LINE_WIDTH || unbreakable_pieces(&words).count() == 1;
            self.require(fits, span(text, line).start, Departure::LongLine);
        }
    }
}

fn past_line_end(input: &[u8]) -> Option<&[u8]> {
    input.strip_prefix(b"\n").or_else(|| input.strip_prefix(b"\r\n"))
}

impl<P: GamePosition> Sink<P> for Inspector<'_> {
    fn token(&mut self, written: &[u8], token: Token<'_>) {
        let (text, place) = (self.game.text, span(self.game.text, written));
        let at = place.start;
        if !self.written.is_empty() {
            let is_spaced = match &text[span(text, self.written).end..at] {
                b" " | b"\n" | b"\r\n" => true,
                b"" => self.written == b"(" || token == Token::Close,
                _ => false,
            };
            self.require(is_spaced, at, Departure::Spacing);
        }
        self.written = &text[place.clone()];
        match token {
            Token::Number(number, dots) => {
                self.require(
                    written.is_ascii() && self.number.is_none(),
                    at,
                    Departure::MoveNumber,
                );
                self.number = Some((number, dots));
            }
            Token::Nag(_) => self.require(written[0] == b'$', at, Departure::Symbol),
            Token::Comment(inside) => {
                let is_odd = |it: char| is_space(it) && it.is_control() && !"\r\n".contains(it);
                self.require(
                    !String::from_utf8_lossy(inside).contains(is_odd),
                    at,
                    Departure::Spacing,
                );
                self.needs_number = true;
            }
            Token::Open | Token::Close => self.needs_number = true,
            Token::Result(_) => {
                let is_standard = self.result.is_some_and(|it| it.as_str().as_bytes() == written);
                self.has_result = place.end == self.game.frame.movetext.end;
                self.require(is_standard && self.has_result, at, Departure::Result);
            }
            Token::Filler | Token::DrawOffer | Token::ClosingWords => {
                self.require(false, at, Departure::Filler)
            }
            Token::Move(_)
            | Token::Drop(..)
            | Token::Null
            | Token::UnclosedComment
            | Token::Unknown => {}
        }
    }

    fn ply(&mut self, before: &P, ply: P::Ply) {
        let at = span(self.game.text, self.written).start;
        let needs_number = mem::take(&mut self.needs_number);
        let dots = if before.turn() == Color::White { Some(1) } else { needs_number.then_some(3) };
        let is_numbered = self.number.take() == dots.map(|dots| (before.fullmove_number(), dots));
        self.require(is_numbered, at, Departure::MoveNumber);
        match before.board_san(ply) {
            Some(san) => {
                let is_standard = match self.game.language {
                    Language::English => san.word().to_str().as_bytes() == self.written,
                    other => san.in_language(other).to_string().as_bytes() == self.written,
                };
                self.require(is_standard, at, Departure::MoveSpelling(san));
            }
            // The standard has no spelling of a drop to hold one to.
            None => self.require(ply != P::PASS, at, Departure::NullMove),
        }
    }

    fn abandon(&mut self, text: &[u8]) {
        let end = span(self.game.text, text).end;
        (self.written, self.number, self.needs_number) =
            (&self.game.text[end - 1..end], None, true);
    }
}

impl RawGame<'_> {
    /// Where the game first departs from the standard's export format, for each kind of departure.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn departures(&self) -> Result<Vec<Error>, Error> {
        self.check(drop)?;
        let mut inspector = Inspector {
            game: *self,
            found: Vec::new(),
            written: &[],
            number: None,
            needs_number: true,
            result: self.tag("Result").and_then(|tag| GameResult::from_text(&tag)),
            has_result: false,
        };
        self.any_start()?.walk(self, &mut inspector)?;
        inspector.require(inspector.has_result, self.frame.movetext.end, Departure::Result);
        inspector.inspect_tags();
        inspector.inspect_lines();
        sort::by_key(&mut inspector.found, |(at, _)| *at);
        let located = |(at, departure)| self.error(at, None, ErrorKind::Departure(departure));
        Ok(inspector.found.into_iter().map(located).collect())
    }
}
