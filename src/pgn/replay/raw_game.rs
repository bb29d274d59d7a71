//! One game's text, found but not yet replayed.

use std::{borrow::Cow, fmt};

use super::{
    position::GamePosition,
    sink::{Line, Sink},
    walk::walk,
};
use crate::{
    Language, Position,
    pgn::{
        Error, ErrorKind, GameResult, Ply, Tags,
        input::{
            frame::{Frame, TagSpan, initial},
            location::Locator,
        },
        syntax::{
            scan, tag_text,
            token::{Token, tokens},
        },
    },
};

/// A game as it stands in the input. Its tags are at hand; its moves are read on request.
///
/// ```
/// use tabiya::pgn::Reader;
///
/// let mut reader = Reader::new("[White \"Ada\"]\n[Site \"?\"]\n\n1. f3 e5 2. g4 Qh4#".as_bytes());
/// let game = reader.next_game()?.unwrap();
/// assert_eq!((game.known_tag("white"), game.known_tag("Site")), (Some("Ada".into()), None));
/// let (position, plies) = game.end()?;
/// assert!(position.is_checkmate() && plies == 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct RawGame<'a> {
    /// The game and its neighbours.
    pub(crate) text: &'a [u8],
    pub(crate) frame: &'a Frame,
    pub(crate) locator: &'a Locator,
    pub(crate) language: Language,
    #[cfg(feature = "scan")]
    pub(super) memo: Option<&'a super::memo::Memo>,
}

impl<'a> RawGame<'a> {
    pub(crate) fn new(text: &'a [u8], frame: &'a Frame, locator: &'a Locator) -> RawGame<'a> {
        RawGame {
            text,
            frame,
            locator,
            language: Language::English,
            #[cfg(feature = "scan")]
            memo: None,
        }
    }

    /// The same game, with its moves to be read by the piece letters of `language`.
    #[must_use]
    pub fn in_language(self, language: Language) -> RawGame<'a> {
        RawGame { language, ..RawGame::new(self.text, self.frame, self.locator) }
    }

    /// The language in which the moves are read.
    #[must_use]
    pub fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn movetext(&self) -> &'a [u8] {
        &self.text[self.frame.movetext.clone()]
    }

    /// The tokens of `rest`, which is a tail of the movetext, each with the tail that it starts.
    pub(crate) fn tokens(
        &self,
        rest: &'a [u8],
    ) -> impl Iterator<Item = (&'a [u8], Token<'a>)> + use<'a> {
        tokens(self.movetext(), rest, self.language)
    }

    /// The bytes of the game, without the spacing around it.
    #[must_use]
    pub fn bytes(&self) -> &'a [u8] {
        self.text[self.frame.start..self.frame.movetext.end].trim_ascii_end()
    }

    /// [`RawGame::bytes`] as a string.
    #[must_use]
    pub fn text(&self) -> Cow<'a, str> {
        // The lossy reading takes one byte at a time.
        str::from_utf8(self.bytes())
            .map_or_else(|_| String::from_utf8_lossy(self.bytes()), Cow::from)
    }

    /// How many bytes come before [`RawGame::bytes`].
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.locator.start.offset + self.frame.start as u64
    }

    /// The line on which the game starts, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.locator.locate(self.text, self.frame.start, self.frame.start).line
    }

    /// The names and values of the tags, in order. Well-known names get their standard spelling.
    pub fn tags(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> + use<'a> {
        let game = *self;
        let pair = move |tag: &TagSpan| {
            (tag_text::read_name(&game.text[tag.name.clone()]), game.value(tag))
        };
        self.frame.tags.iter().map(pair)
    }

    /// The value of a tag, whose name matches in any case. If it is repeated, this is the last.
    #[inline]
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        // One copy of `value` serves every caller that asks for a single tag.
        #[inline(never)]
        fn value<'a>(game: &RawGame<'a>, tag: &TagSpan) -> Cow<'a, str> {
            game.value(tag)
        }
        self.find_tag(name).map(|tag| value(self, tag))
    }

    /// [`RawGame::tag`], unless the value only says that it is [unknown](Tags::is_unknown).
    #[inline]
    #[must_use]
    pub fn known_tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.tag(name).filter(|value| !Tags::is_unknown(value))
    }

    #[inline(always)]
    pub(crate) fn find_tag(&self, name: &str) -> Option<&'a TagSpan> {
        if self.frame.initials & initial(name.as_bytes()) == 0 {
            return None;
        }
        self.frame.tags.iter().rfind(|tag| {
            tag.name.end - tag.name.start == name.len()
                && self.text[tag.name.clone()].eq_ignore_ascii_case(name.as_bytes())
        })
    }

    /// The value without its escapes and markup. A result is given its standard spelling.
    #[inline(always)]
    pub(crate) fn value(&self, tag: &TagSpan) -> Cow<'a, str> {
        let plain = scan::plain_text(&self.text[tag.value.start..], tag.value.len());
        let plain = plain.filter(|_| !self.frame.markup.html);
        match plain {
            Some(text) if tag.name.len() != "Result".len() => text.into(),
            _ => self.mended_value(tag, plain),
        }
    }

    #[inline(never)]
    fn mended_value(&self, tag: &TagSpan, plain: Option<&'a str>) -> Cow<'a, str> {
        let unescaped = || tag_text::unescape(&self.text[tag.value.clone()], self.frame.markup);
        let text = plain.map_or_else(|| unescaped().into(), Cow::from);
        let is_result = self.text[tag.name.clone()].eq_ignore_ascii_case(b"Result");
        let result = is_result.then(|| GameResult::from_text(&text));
        result.flatten().map_or(text, |result| result.as_str().into())
    }

    /// The result, from the tag or else from the end of the moves, which are not replayed.
    #[must_use]
    pub fn result(&self) -> GameResult {
        self.result_or(|| self.result_marker())
    }

    /// Whether the text has two moves. They are not replayed.
    #[cfg(feature = "scan")]
    pub(crate) fn have_both_moved(&self) -> bool {
        // One move changes four squares at most, so a known end mostly spares reading any.
        let changed = self.memo.and_then(|memo| {
            Some(memo.end.get()?.0.board().occupied() ^ self.start().ok()?.board().occupied())
        });
        changed.is_some_and(|squares| squares.count() > 4)
            || self.tokens(self.movetext()).filter(|(_, it)| it.is_move()).nth(1).is_some()
    }

    /// Whether the game has a variation. The moves are not replayed.
    #[must_use]
    pub fn has_variations(&self) -> bool {
        let tokens = || self.tokens(self.movetext()).map(|(_, token)| token);
        memchr::memchr(b'(', self.movetext()).is_some()
            && tokens()
                .take_while(|it| !matches!(it, Token::Result(_)))
                .any(|it| matches!(it, Token::Open))
    }

    /// The first result outside comments and variations.
    pub(crate) fn result_marker(&self) -> Option<GameResult> {
        self.result_token().map(|(_, result)| result)
    }

    /// [`RawGame::result_marker`], with the tail of the movetext that it starts.
    pub(crate) fn result_token(&self) -> Option<(&'a [u8], GameResult)> {
        let mut depth = 0_usize;
        for (here, found) in self.tokens(self.movetext()) {
            match found {
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Result(result) if depth == 0 => return Some((here, result)),
                _ => {}
            }
        }
        None
    }

    pub(super) fn result_or(&self, marker: impl FnOnce() -> Option<GameResult>) -> GameResult {
        let tag = self.tag("Result");
        let stated = tag.as_deref().and_then(GameResult::from_text).unwrap_or_default();
        if stated == GameResult::Unknown && Tags::is_blank_result(tag.as_deref()) {
            return marker().unwrap_or_default();
        }
        stated
    }

    /// The tag's result, if it and `marker` are both known and differ.
    pub(crate) fn result_tag_other_than(&self, marker: GameResult) -> Option<GameResult> {
        // `Result` is the seventh tag of an exported game, and is seldom repeated.
        let is_marker = |tag: &TagSpan| {
            self.text[tag.name.clone()] == *b"Result"
                && self.text[tag.value.clone()].iter().eq(marker.as_str().as_bytes())
        };
        if marker == GameResult::Unknown || self.frame.tags.iter().take(7).rev().any(is_marker) {
            return None;
        }
        let tag = self.find_tag("Result")?;
        GameResult::from_text(&self.value(tag))
            .filter(|&it| it != marker && it != GameResult::Unknown)
    }

    /// Plays the main line, and returns its final position. This is the fastest way through a game.
    ///
    /// `visit` is given each ply, which is legal, and the position before it. The final position
    /// comes before no ply, so it is only returned. Variations are skipped.
    ///
    /// The loop runs as [`cpu`](crate::cpu) describes, and so does `visit` if it is inlined. It is
    /// compiled for each closure, so pass a `&mut dyn FnMut` where speed does not matter.
    ///
    /// # Errors
    /// The first fault. By then `visit` has seen the plies before it.
    pub fn replay(&self, visit: impl FnMut(&Position, Ply)) -> Result<Position, Error> {
        self.play_main_line(visit)
    }

    #[inline]
    pub(super) fn play_main_line<P: GamePosition>(
        &self,
        visit: impl FnMut(&P, P::Ply),
    ) -> Result<P, Error> {
        Ok(walk(self, &P::start_of(self)?, &mut MainLine(visit))?.position)
    }

    /// Plays the main line, and returns its final position and the number of its plies.
    ///
    /// # Errors
    /// The first fault.
    pub fn end(&self) -> Result<(Position, usize), Error> {
        #[cfg(feature = "scan")]
        if let Some(memo) = self.memo {
            let end = memo.end.get().map_or_else(|| self.end_in(), |&end| Ok(end))?;
            return Ok(*memo.end.get_or_init(|| end));
        }
        self.end_in()
    }

    pub(super) fn end_in<P: GamePosition>(&self) -> Result<(P, usize), Error> {
        let mut checker = Checker { warn: &mut drop, enters_variations: false };
        let ending = walk(self, &P::start_of(self)?, &mut checker)?;
        Ok((ending.position, ending.plies))
    }

    /// Plays the main line by the game's own rules, and returns the number of its plies.
    ///
    /// # Errors
    /// The first fault.
    pub fn plies(&self) -> Result<usize, Error> {
        #[cfg(feature = "scan")]
        if self.memo.is_some() && !self.is_variant() {
            return Ok(self.end()?.1);
        }
        self.check_lines(false, &mut drop)
    }

    /// Plays the main line and every variation by the game's own rules, and returns the number of
    /// main-line plies.
    ///
    /// `warn` is given the faults that leave the game valid, such as a bad move in a variation.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn check(&self, mut warn: impl FnMut(Error)) -> Result<usize, Error> {
        self.check_lines(true, &mut warn)
    }

    pub(super) fn check_lines(
        &self,
        enters_variations: bool,
        warn: &mut dyn FnMut(Error),
    ) -> Result<usize, Error> {
        self.any_start()?.walk(self, &mut Checker { warn, enters_variations })
    }

    /// An error at the value of a tag or, without that tag, at the start of the game.
    #[cold]
    pub(crate) fn tag_error(&self, name: &str, kind: ErrorKind) -> Error {
        self.error(self.find_tag(name).map_or(self.frame.start, |tag| tag.value.start), None, kind)
    }

    #[cold]
    pub(crate) fn error(&self, at: usize, written: Option<String>, kind: ErrorKind) -> Error {
        Error::new(self.locator.locate(self.text, self.frame.start, at), written, kind)
    }
}

/// Gives each ply of the main line to a closure.
struct MainLine<F>(F);

impl<P: GamePosition, F: FnMut(&P, P::Ply)> Sink<P> for MainLine<F> {
    fn play_tidy<'a>(&mut self, line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        P::play_tidy(self, line, input)
    }

    #[inline(always)]
    fn enters_variations(&self) -> bool {
        false
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) {
        self.0(before, ply);
    }
}

/// Only plays the moves.
struct Checker<'a> {
    warn: &'a mut dyn FnMut(Error),
    enters_variations: bool,
}

impl<P: GamePosition> Sink<P> for Checker<'_> {
    fn play_tidy<'a>(&mut self, line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        P::play_tidy(self, line, input)
    }

    #[inline(always)]
    fn enters_variations(&self) -> bool {
        self.enters_variations
    }

    fn warning(&mut self, warning: Error) {
        (self.warn)(warning);
    }
}

impl fmt::Debug for RawGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawGame")
            .field("offset", &self.offset())
            .field("text", &self.text())
            .finish()
    }
}
