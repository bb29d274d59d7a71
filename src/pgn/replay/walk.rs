//! Replays a game's movetext for a visitor, without recursion.

use super::spelling;
use crate::{
    Move, Position, Role, San, SanMove,
    cpu::Cpu,
    pgn::{
        Error, ErrorKind, GameResult, MAX_NESTING, Nag, Ply, RawGame,
        input::{
            between::{numbers_run_ahead, swallows_moves},
            frame::span,
        },
        syntax::{
            characters::{blanks, decode, starts_line},
            plain::{self, Shape, Upcoming},
            token::{Token, token, tokens},
        },
    },
    rules::MoveKind,
    text::{excerpt, is_dash},
};

pub(crate) trait Visitor {
    const ENTERS_VARIATIONS: bool = true;
    /// Whether [`Visitor::token`] is wanted, at the cost of the fast path.
    const SEES_TOKENS: bool = false;

    fn token(&mut self, _written: &[u8], _token: Token<'_>, _position: &Position) {}
    #[inline(always)]
    fn ply(&mut self, _before: &Position, _ply: Ply) {}
    #[inline(always)]
    fn comment(&mut self, _text: &[u8]) {}
    fn nag(&mut self, _nag: Nag) {}
    fn open(&mut self) {}
    fn close(&mut self) {}
    /// In place of `close`: what came since `open` is void, and this is the variation's text.
    fn abandon(&mut self, _text: &[u8]) {}
    fn warning(&mut self, _warning: Error) {}
}

/// How the main line ended.
pub(crate) struct Ending {
    pub(crate) position: Position,
    pub(crate) plies: usize,
    pub(crate) marker: GameResult,
}

#[derive(Clone, Copy)]
struct Line {
    position: Position,
    /// Where a variation on the last ply starts.
    previous: Position,
    plies: usize,
}

struct Walker<'a, 'v, V> {
    game: &'a RawGame<'a>,
    moves: &'a [u8],
    visitor: &'v mut V,
    line: Line,
    /// The lines that are interrupted, each with the text from the `(` that did it.
    outer: Vec<(Line, &'a [u8])>,
    marker: GameResult,
    /// Whether there is a `(`, without which no earlier position need be kept.
    may_branch: bool,
    /// Whether the game has shown that it writes piece letters small.
    has_small_letters: bool,
}

pub(crate) fn walk<V: Visitor>(game: &RawGame<'_>, visitor: &mut V) -> Result<Ending, Error> {
    let position = game.start()?;
    for notes in &game.frame.notes {
        let notes = &game.text[notes.clone()];
        for (_, found) in tokens(notes, notes) {
            if let Token::Comment(text) = found {
                visitor.comment(text);
            }
        }
    }
    let moves = &game.text[game.frame.movetext.clone()];
    let mut walker = Walker {
        game,
        moves,
        visitor,
        line: Line { position, previous: position, plies: 0 },
        outer: Vec::new(),
        marker: GameResult::Unknown,
        may_branch: V::ENTERS_VARIATIONS && memchr::memchr(b'(', moves).is_some(),
        has_small_letters: false,
    };
    Cpu::detect().run(
        #[inline(always)]
        || walker.run(),
    )?;
    let Line { position, plies, .. } = walker.line;
    Ok(Ending { position, plies, marker: walker.marker })
}

impl<'a, V: Visitor> Walker<'a, '_, V> {
    #[inline(always)]
    fn run(&mut self) -> Result<(), Error> {
        let mut rest = self.moves;
        if self.game.frame.tags.is_empty() {
            self.require_first_move()?;
        }
        while !rest.is_empty() {
            if !V::SEES_TOKENS {
                rest = self.plain_tokens(rest);
            }
            let next = blanks(rest, starts_line(self.moves, rest)).0;
            let is_spacing = next.len() < rest.len() || next.is_empty();
            rest = if is_spacing { next } else { self.step(next)? };
        }
        match self.outer.first() {
            Some((_, opening)) => Err(self.fault(opening, ErrorKind::UnclosedVariation)),
            None => Ok(()),
        }
    }

    /// Goes on for as long as the fast path can.
    #[inline(always)]
    fn plain_tokens(&mut self, input: &'a [u8]) -> &'a [u8] {
        let mut upcoming = Upcoming::at(input, self.line.position.turn());
        // Reading a move ahead has each shape ready by the time that the processor branches on it.
        while !matches!(upcoming.shape, Shape::Other)
            && let Some((comment, next)) = upcoming.next(!self.line.position.turn())
        {
            let text = upcoming.text;
            let played = match upcoming.shape {
                Shape::Pawn => self.plain_move(text, Role::Pawn, false),
                Shape::PawnTakes => self.plain_move(text, Role::Pawn, true),
                Shape::Knight => self.plain_move(text, Role::Knight, false),
                Shape::KnightTakes => self.plain_move(text, Role::Knight, true),
                Shape::Bishop => self.plain_move(text, Role::Bishop, false),
                Shape::BishopTakes => self.plain_move(text, Role::Bishop, true),
                Shape::Rook => self.plain_move(text, Role::Rook, false),
                Shape::RookTakes => self.plain_move(text, Role::Rook, true),
                Shape::Queen => self.plain_move(text, Role::Queen, false),
                Shape::QueenTakes => self.plain_move(text, Role::Queen, true),
                Shape::King => self.plain_move(text, Role::King, false),
                Shape::KingTakes => self.plain_move(text, Role::King, true),
                Shape::Castling => self.plain_castling(text),
                Shape::Other => None,
            };
            if played.is_none() {
                break;
            }
            if let Some(comment) = comment {
                self.visitor.comment(comment);
            }
            upcoming = next;
        }
        upcoming.text
    }

    /// Each shape gets a copy of this, from which the branches of playing a move fold away.
    #[inline(always)]
    fn plain_move(&mut self, input: &'a [u8], role: Role, captures: bool) -> Option<()> {
        let (_, route) = plain::route(input, role, captures).ok()?;
        let (from, to) = (route.origin(role, captures, &self.line.position)?, route.to());
        if role == Role::Pawn && !captures && from.index().abs_diff(to.index()) == 16 {
            self.advance(Move::new(MoveKind::DoubleStep, from, to));
        } else {
            self.advance(Move::new(MoveKind::plain(role), from, to));
        }
        Some(())
    }

    #[inline(always)]
    fn plain_castling(&mut self, input: &'a [u8]) -> Option<()> {
        let (_, side) = plain::castling(input).ok()?;
        self.advance(self.line.position.find_castling(side).ok()?);
        Some(())
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        self.announce(Ply::Move(mv));
        self.line.position.play_unchecked(mv);
    }

    #[inline(always)]
    fn announce(&mut self, ply: Ply) {
        self.visitor.ply(&self.line.position, ply);
        self.line.plies += 1;
        if V::ENTERS_VARIATIONS && self.may_branch {
            self.line.previous = self.line.position;
        }
    }

    /// Takes one token of any kind.
    #[inline(never)]
    fn step(&mut self, input: &'a [u8]) -> Result<&'a [u8], Error> {
        let (rest, found) = token(input);
        let written = &input[..input.len() - rest.len()];
        if V::SEES_TOKENS {
            self.visitor.token(written, found, &self.line.position);
        }
        if self.outer.is_empty()
            && let Some(rest) = self.past_forfeit(input, found)
        {
            return self.finish(GameResult::Unknown, input, rest);
        }
        let refusal = match found {
            Token::Move(san) => self.play(san, written).err(),
            Token::Null => self.pass().err(),
            Token::Unknown if written == b"}" => Some(ErrorKind::Unopened('}')),
            Token::Unknown => Some(spelling::unknown_word(written)),
            Token::UnclosedComment => return Err(self.fault(input, ErrorKind::UnclosedComment)),
            Token::Open => return self.open(input),
            Token::Close if self.outer.is_empty() && self.follows_number(input) => None,
            Token::Close => {
                let unopened = || self.fault(input, ErrorKind::Unopened(')'));
                self.line = self.outer.last().ok_or_else(unopened)?.0;
                self.outer.pop();
                self.visitor.close();
                None
            }
            Token::Result(marker) if self.outer.is_empty() => {
                return self.finish(marker, input, rest);
            }
            Token::Comment(text) => {
                if written[0] == b'{' && swallows_moves(text) {
                    if numbers_run_ahead(rest, &self.line.position) {
                        return self.abandon(self.fault(input, ErrorKind::UnclosedComment), rest);
                    }
                    self.visitor.warning(self.fault(input, ErrorKind::MovesInComment));
                }
                self.visitor.comment(text);
                None
            }
            Token::Nag(nag) => {
                self.visitor.nag(nag);
                None
            }
            Token::Result(_) | Token::Number(..) | Token::Filler => None,
        };
        match refusal {
            None => Ok(rest),
            Some(kind) => self.abandon(self.refusal(written, kind), input),
        }
    }

    fn play(&mut self, san: San, written: &[u8]) -> Result<(), ErrorKind> {
        self.has_small_letters |= matches!(written, [b'n' | b'r' | b'q' | b'k', ..]);
        let mv = spelling::resolve(san, &self.line.position, self.has_small_letters);
        self.advance(mv.map_err(ErrorKind::IllegalMove)?);
        Ok(())
    }

    fn pass(&mut self) -> Result<(), ErrorKind> {
        let next = self.line.position.after_null_move().ok_or(ErrorKind::NullMoveInCheck)?;
        self.announce(Ply::Null);
        self.line.position = next;
        Ok(())
    }

    fn open(&mut self, input: &'a [u8]) -> Result<&'a [u8], Error> {
        if !V::ENTERS_VARIATIONS {
            return self.skip_variation(input, &input[1..]);
        } else if self.outer.len() == MAX_NESTING {
            return Err(self.fault(input, ErrorKind::TooDeep));
        }
        self.outer.push((self.line, input));
        self.visitor.open();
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
        self.visitor.abandon(&opening[..opening.len() - rest.len()]);
        self.visitor.warning(error);
        Ok(rest)
    }

    /// The text after the variation at `opening`, of which `inside` is still to be read.
    fn skip_variation(&self, opening: &[u8], inside: &'a [u8]) -> Result<&'a [u8], Error> {
        let mut depth = 1;
        for (here, found) in tokens(self.moves, inside) {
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

    /// After the result only comments count. Other words, such as `(time)`, are let pass.
    fn finish(
        &mut self,
        marker: GameResult,
        input: &[u8],
        rest: &'a [u8],
    ) -> Result<&'a [u8], Error> {
        self.marker = marker;
        for (here, found) in tokens(self.moves, rest) {
            match found {
                Token::Comment(text) => self.visitor.comment(text),
                Token::Nag(nag) if here[0] == b'$' => self.visitor.nag(nag),
                Token::UnclosedComment => return Err(self.fault(here, ErrorKind::UnclosedComment)),
                Token::Move(_) => return Err(self.fault(here, ErrorKind::MoveAfterResult)),
                _ => {}
            }
        }
        if V::ENTERS_VARIATIONS
            && let Some(tag) = self.game.result_tag_other_than(marker)
        {
            self.visitor.warning(self.fault(input, ErrorKind::ConflictingResults { tag, marker }));
        }
        Ok(&self.moves[self.moves.len()..])
    }

    /// The text after the last word, if that repeats a forfeit's `Result` tag such as `0-0` or `+/-`.
    ///
    /// Once a move is played, castling that is legal is castling.
    fn past_forfeit(&self, input: &'a [u8], found: Token<'_>) -> Option<&'a [u8]> {
        let is_playable = match found {
            Token::Move(San { body: SanMove::Castle(side), .. }) => {
                self.line.plies > 0 && self.line.position.find_castling(side).is_ok()
            }
            Token::Nag(_) if matches!(input[0], b'$' | b'!' | b'?') => return None,
            Token::Nag(_) | Token::Null | Token::Filler | Token::Unknown => false,
            _ => return None,
        };
        let length = input.iter().take(12).take_while(|&&it| it > b' ' && it != b'{').count();
        let (word, rest) = input.split_at(length);
        if is_playable || tokens(self.moves, rest).any(|(_, it)| !matches!(it, Token::Comment(_))) {
            return None;
        }
        let plain = |text: &str| text.replace(is_dash, "-");
        (plain(&self.game.tag("Result")?) == plain(&decode(word))).then_some(rest)
    }

    /// Whether this `)` is part of a move number in the style of a list, `1)`.
    fn follows_number(&self, input: &[u8]) -> bool {
        let before = &self.moves[..self.moves.len() - input.len()];
        let word = before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        matches!(token(word), ([], Token::Number(..)))
    }

    /// Moves without tags are only a game if they are all of it.
    fn require_first_move(&self) -> Result<(), Error> {
        match tokens(self.moves, self.moves).find(|(_, it)| !matches!(it, Token::Comment(_))) {
            Some((here, Token::Number(number @ 2.., _))) => {
                Err(self.fault(here, ErrorKind::MissingStart(number)))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn fault(&self, here: &[u8], kind: ErrorKind) -> Error {
        self.game.error(span(self.game.text, here).start, None, kind)
    }

    #[cold]
    fn refusal(&self, written: &[u8], kind: ErrorKind) -> Error {
        let word = excerpt(&decode(written));
        let label = format!("{} {}", self.line.position.move_number(), word.escape_debug());
        let label = Some(label).filter(|_| !matches!(kind, ErrorKind::Unopened(_)));
        self.game.error(span(self.game.text, written).start, label, kind)
    }
}
