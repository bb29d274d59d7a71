//! Replays a game's movetext for a [`Sink`], without recursion.

use super::{
    numbering,
    position::{GamePosition, ply_index},
    sink::{Line, Sink},
    spelling,
};
use crate::{
    San, SanMove,
    notation::san::loose,
    pgn::{
        Error, ErrorKind, Flow, GameResult, MAX_NESTING, RawGame,
        input::{
            between::{numbers_run_ahead, swallows_moves},
            frame::span,
        },
        syntax::{
            characters::{blanks, starts_line},
            token::{Token, token, token_in, tokens},
        },
    },
    text::{excerpt, is_dash},
};

/// How the main line ended.
pub(crate) struct Ending<P> {
    pub(crate) position: P,
    pub(crate) plies: usize,
    pub(crate) marker: Option<GameResult>,
}

struct Walker<'a, 's, P> {
    game: &'a RawGame<'a>,
    start: &'a P,
    moves: &'a [u8],
    sink: &'s mut dyn Sink<P>,
    line: Line<P>,
    /// The lines that are interrupted, each with the text from the `(` that did it.
    outer: Vec<(Line<P>, &'a [u8])>,
    marker: Option<GameResult>,
    /// Whether the game has shown that it writes piece letters in lower case.
    has_lowercase_pieces: bool,
    /// Whether a spot check has failed to confirm the move numbers.
    needs_number_check: bool,
    /// Whether there has been no warning, and the sink has not stopped the walk.
    is_clean: bool,
    /// Where the outermost faulty variations start, once that is needed.
    faulty_variations: Option<Vec<usize>>,
}

pub(crate) fn walk<P: GamePosition>(
    game: &RawGame<'_>,
    start: &P,
    sink: &mut dyn Sink<P>,
) -> Result<Ending<P>, Error> {
    for notes in &game.frame.notes {
        let notes = &game.text[notes.clone()];
        for (_, found) in tokens(notes, notes, game.language) {
            if let Token::Comment(text) = found {
                sink.comment(text);
            }
        }
    }
    let moves = game.movetext();
    let may_branch = sink.enters_variations() && memchr::memchr(b'(', moves).is_some();
    let mut walker = Walker {
        game,
        start,
        moves,
        sink,
        line: Line { position: *start, previous: *start, plies: 0, may_branch },
        outer: Vec::new(),
        marker: None,
        has_lowercase_pieces: false,
        needs_number_check: false,
        is_clean: true,
        faulty_variations: None,
    };
    let outcome = walker.run();
    // A missing move is the usual cause of a later one that is illegal.
    if walker.needs_number_check || outcome.is_err() {
        walker.check_numbers(outcome.as_ref().err());
    }
    outcome?;
    if walker.is_clean {
        game.frame.clean_in.set(Some(game.language));
    }
    let Line { position, plies, .. } = walker.line;
    Ok(Ending { position, plies, marker: walker.marker })
}

impl<'a, P: GamePosition> Walker<'a, '_, P> {
    fn run(&mut self) -> Result<(), Error> {
        let mut rest = self.moves;
        if self.game.frame.tags.is_empty() {
            self.require_first_move()?;
        }
        let has_fast_path = self.game.language.admits_english();
        loop {
            if has_fast_path && !rest.is_empty() {
                rest = self.sink.play_tidy(&mut self.line, rest);
            }
            match self.sink.flow() {
                Flow::Continue if rest.is_empty() => break,
                Flow::Continue => {
                    let next = blanks(rest, starts_line(self.moves, rest)).0;
                    let is_spacing = next.len() < rest.len() || next.is_empty();
                    rest = if is_spacing { next } else { self.step(next)? };
                }
                Flow::SkipVariation if let Some((line, opening)) = self.outer.pop() => {
                    (self.line, rest) = (line, self.skip_variation(opening, rest)?);
                    self.sink.close();
                }
                _ => {
                    self.is_clean = false;
                    return Ok(());
                }
            }
        }
        if let Some((_, opening)) = self.outer.first() {
            return Err(self.fault(opening, ErrorKind::UnclosedVariation));
        } else if self.marker.is_none() {
            self.spot_check_numbers(rest);
            if let Some(warning) = self.game.unfinished() {
                self.warn(warning);
            }
        }
        Ok(())
    }

    /// Takes one token of any kind.
    fn step(&mut self, input: &'a [u8]) -> Result<&'a [u8], Error> {
        let (rest, found) = token_in(input, self.game.language);
        let written = &input[..input.len() - rest.len()];
        self.sink.token(written, found);
        if self.outer.is_empty()
            && let Some(rest) = self.past_forfeit(input, found)
        {
            return self.finish(GameResult::Unknown, input, rest);
        }
        let mut refusal = None;
        match found {
            Token::Move(san) => refusal = self.play(san, written, rest).err(),
            Token::Drop(role, to) => {
                let ply = self.line.position.read_drop(role, to);
                refusal = ply.map(|ply| self.advance(ply)).err().map(ErrorKind::IllegalMove);
            }
            Token::Null if self.line.position.allows(P::PASS) => self.advance(P::PASS),
            Token::Null => refusal = Some(ErrorKind::NullMoveInCheck),
            Token::Unknown if written == b"}" => refusal = Some(ErrorKind::Unopened('}')),
            Token::Unknown => refusal = Some(spelling::unknown_word(written, self.game.language)),
            Token::UnclosedComment => return Err(self.fault(input, ErrorKind::UnclosedComment)),
            Token::Open => return self.open(input),
            Token::Close if self.outer.is_empty() && self.follows_number(input) => {
                self.needs_number_check = true;
            }
            Token::Close => {
                self.spot_check_numbers(input);
                let outer = self.outer.pop();
                self.line = outer.ok_or_else(|| self.fault(input, ErrorKind::Unopened(')')))?.0;
                self.sink.close();
            }
            Token::Result(marker) if self.outer.is_empty() => {
                return self.finish(marker, input, rest);
            }
            Token::Comment(text) => {
                if written[0] == b'{' && swallows_moves(text) {
                    if numbers_run_ahead(rest, ply_index(&self.line.position)) {
                        return self.abandon(self.fault(input, ErrorKind::UnclosedComment), rest);
                    }
                    self.warn(self.fault(input, ErrorKind::MovesInComment));
                }
                self.sink.comment(text);
            }
            Token::DrawOffer => self.sink.comment(b"Draw offered."),
            Token::ClosingWords => self.sink.comment(written),
            Token::Nag(nag) => self.sink.nag(nag),
            Token::Result(_) | Token::Number(..) | Token::Filler => {}
        }
        match refusal {
            None => Ok(rest),
            Some(kind) => self.abandon(self.refusal(written, kind), input),
        }
    }

    fn play(&mut self, san: San, written: &[u8], rest: &[u8]) -> Result<(), ErrorKind> {
        self.has_lowercase_pieces |= matches!(written, [b'n' | b'r' | b'q' | b'k', ..]);
        let (position, language) = (&self.line.position, self.game.language);
        let read = |san| position.read_move(san);
        let ply = loose::resolve(&read, san, position.board(), language, self.has_lowercase_pieces)
            .map_err(|cause| spelling::illegal_move(cause, rest, language))?;
        self.advance(ply);
        Ok(())
    }

    fn advance(&mut self, ply: P::Ply) {
        self.line.announce(self.sink, ply);
        self.line.position = self.line.position.after_ply(ply);
    }

    fn open(&mut self, input: &'a [u8]) -> Result<&'a [u8], Error> {
        self.spot_check_numbers(input);
        if self.outer.len() == MAX_NESTING {
            return Err(self.fault(input, ErrorKind::TooDeep));
        } else if !self.sink.open() {
            return self.skip_variation(input, &input[1..]);
        }
        self.outer.push((self.line, input));
        if self.line.plies == 0 {
            return self.abandon(self.fault(input, ErrorKind::VariationBeforeMove), &input[1..]);
        }
        (self.line.position, self.line.plies) = (self.line.previous, 0);
        Ok(&input[1..])
    }

    /// A fault ends the game in the main line, but elsewhere only its own variation.
    fn abandon(&mut self, error: Error, input: &'a [u8]) -> Result<&'a [u8], Error> {
        let Some((line, opening)) = self.outer.pop() else { return Err(error) };
        let rest = self.skip_variation(opening, input)?;
        self.line = line;
        let is_text_unused =
            self.sink.copies_abandoned_text() && self.is_in_faulty_variation(opening);
        self.warn(error);
        self.sink.abandon(&opening[..if is_text_unused { 0 } else { opening.len() - rest.len() }]);
        Ok(rest)
    }

    /// Whether a variation around the faulty one at `opening` has a fault further on.
    fn is_in_faulty_variation(&mut self, opening: &[u8]) -> bool {
        struct Outermost<'a>(&'a [u8], Vec<usize>);
        impl<P: GamePosition> Sink<P> for Outermost<'_> {
            fn abandon(&mut self, text: &[u8]) {
                let start = span(self.0, text).start;
                self.1.truncate(self.1.partition_point(|&earlier| earlier < start));
                self.1.push(start);
            }
        }
        if self.outer.is_empty() {
            return false;
        }
        let starts = self.faulty_variations.get_or_insert_with(|| {
            let mut found = Outermost(self.moves, Vec::new());
            // This walk will come to the same error itself.
            let _ = walk(self.game, self.start, &mut found);
            found.1
        });
        starts.binary_search(&span(self.moves, opening).start).is_err()
    }

    /// The text after the variation at `opening`, of which `inside` is still to be read.
    fn skip_variation(&self, opening: &[u8], inside: &'a [u8]) -> Result<&'a [u8], Error> {
        let mut depth = 1;
        for (here, found) in self.game.tokens(inside) {
            match found {
                Token::Open if self.outer.len() + depth == MAX_NESTING => {
                    return Err(self.fault(here, ErrorKind::TooDeep));
                }
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(&here[1..]),
                Token::Close => depth -= 1,
                Token::UnclosedComment => return Err(self.fault(here, ErrorKind::UnclosedComment)),
                _ => {}
            }
        }
        let outermost = self.outer.first().map_or(opening, |(_, opening)| opening);
        Err(self.fault(outermost, ErrorKind::UnclosedVariation))
    }

    /// After the result only comments count, and words on its own line, such as `(time)`.
    fn finish(
        &mut self,
        marker: GameResult,
        input: &[u8],
        rest: &'a [u8],
    ) -> Result<&'a [u8], Error> {
        self.marker = Some(marker);
        self.spot_check_numbers(input);
        if !rest.is_empty()
            && let Some(words) = self.words_after_result(rest)
        {
            self.sink.afterword(words);
        }
        for (here, found) in self.game.tokens(rest) {
            match found {
                Token::Comment(text) => self.sink.comment(text),
                Token::Nag(nag) if here[0] == b'$' => self.sink.nag(nag),
                Token::UnclosedComment => return Err(self.fault(here, ErrorKind::UnclosedComment)),
                _ if found.is_move() => return Err(self.fault(here, ErrorKind::MoveAfterResult)),
                _ => {}
            }
        }
        if let Some(tag) = self.game.result_tag_other_than(marker) {
            self.warn(self.fault(input, ErrorKind::ConflictingResults { tag, marker }));
        }
        Ok(&self.moves[self.moves.len()..])
    }

    /// The words at the start of `rest`, up to the end of the line, a comment or a numeric glyph.
    #[cold]
    fn words_after_result(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        let text =
            &rest[..rest.iter().position(|it| b"\r\n{;$".contains(it)).unwrap_or(rest.len())];
        let mut found = tokens(text, text, self.game.language);
        let (first, _) = found.next()?;
        let last = found.last().map_or(first, |(here, _)| here);
        let words = &first[..first.len() - token_in(last, self.game.language).0.len()];
        String::from_utf8_lossy(words).contains(char::is_alphabetic).then_some(words)
    }

    /// The text after the last word, if that repeats a forfeit's `Result` tag such as `0-0` or `+/-`.
    ///
    /// Once a move is played, castling that is legal is castling.
    fn past_forfeit(&self, input: &'a [u8], found: Token<'_>) -> Option<&'a [u8]> {
        let is_playable = match found {
            Token::Move(San { body: SanMove::Castle(side), .. }) => {
                self.line.plies > 0 && self.line.position.can_castle(side)
            }
            Token::Nag(_) if matches!(input[0], b'$' | b'!' | b'?') => return None,
            Token::Nag(_) | Token::Null | Token::Filler | Token::Unknown => false,
            _ => return None,
        };
        let length = input.iter().take(12).take_while(|&&it| it > b' ' && it != b'{').count();
        let (word, rest) = input.split_at(length);
        if is_playable || self.game.tokens(rest).any(|(_, it)| !matches!(it, Token::Comment(_))) {
            return None;
        }
        let plain = |text: &str| text.replace(is_dash, "-");
        (plain(&self.game.tag("Result")?) == plain(&String::from_utf8_lossy(word))).then_some(rest)
    }

    /// Whether this `)` is part of a move number in the style of a list, `1)`.
    fn follows_number(&self, input: &[u8]) -> bool {
        let before = &self.moves[..self.moves.len() - input.len()];
        let word = before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        matches!(token(word), ([], Token::Number(..)))
    }

    /// Moves without tags are only a game if they are all of it.
    fn require_first_move(&self) -> Result<(), Error> {
        match self.game.tokens(self.moves).find(|(_, it)| !matches!(it, Token::Comment(_))) {
            Some((here, Token::Number(number @ 2.., _))) => {
                Err(self.fault(here, ErrorKind::MissingStart(number)))
            }
            _ => Ok(()),
        }
    }

    /// Compares the last move number before `here` with the line. The fast path reads no numbers.
    fn spot_check_numbers(&mut self, here: &[u8]) {
        let before = &self.moves[..self.moves.len() - here.len()];
        self.needs_number_check = self.needs_number_check
            || !numbering::last_number_fits(before, ply_index(&self.line.position));
    }

    #[cold]
    fn check_numbers(&mut self, error: Option<&Error>) {
        let first = self.game.locator.start.offset + self.game.frame.movetext.start as u64;
        let length = error.map_or(self.moves.len(), |it| (it.offset() - first) as usize);
        if let Some((at, number)) =
            numbering::early_number(self.game, ply_index(self.start), length)
        {
            self.warn(self.game.error(at, None, ErrorKind::MissingMove(number)));
        }
    }

    #[cold]
    fn warn(&mut self, warning: Error) {
        self.is_clean = false;
        self.sink.warning(warning);
    }

    #[cold]
    fn fault(&self, here: &[u8], kind: ErrorKind) -> Error {
        self.game.error(span(self.game.text, here).start, None, kind)
    }

    #[cold]
    fn refusal(&self, written: &[u8], kind: ErrorKind) -> Error {
        let word = excerpt(&String::from_utf8_lossy(written));
        let (number, turn) = (self.line.position.fullmove_number(), self.line.position.turn());
        let label = format!("{number}{} {}", [".", "..."][turn.index()], word.escape_debug());
        let label = Some(label).filter(|_| !matches!(kind, ErrorKind::Unopened(_)));
        self.game.error(span(self.game.text, written).start, label, kind)
    }
}
