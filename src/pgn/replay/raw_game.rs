//! One game's text, found but not yet replayed.

use std::{borrow::Cow, fmt};

use super::{
    start,
    walk::{Visitor, walk},
};
use crate::{
    Position,
    pgn::{
        Error, ErrorKind, GameResult, Ply,
        input::{
            frame::{Frame, TagSpan, initial},
            location::Locator,
        },
        syntax::{characters::decode, token::result_marker},
        tree::tags,
    },
};

/// A game as it stands in the input. Its tags are at hand; its moves are read on request.
#[derive(Clone, Copy)]
pub struct RawGame<'a> {
    /// The game and its neighbours.
    pub(crate) text: &'a [u8],
    pub(crate) frame: &'a Frame,
    pub(crate) locator: &'a Locator,
}

impl<'a> RawGame<'a> {
    /// The bytes of the game, without the spacing around it. UTF-16 has become UTF-8.
    #[must_use]
    pub fn bytes(&self) -> &'a [u8] {
        self.text[self.frame.start..self.frame.movetext.end].trim_ascii_end()
    }

    /// [`RawGame::bytes`] as a string.
    #[must_use]
    pub fn text(&self) -> Cow<'a, str> {
        decode(self.bytes())
    }

    /// How many bytes come before [`RawGame::bytes`], counting UTF-16 input as UTF-8.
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
        let pair =
            move |tag: &TagSpan| (tags::read_name(&game.text[tag.name.clone()]), game.value(tag));
        self.frame.tags.iter().map(pair)
    }

    /// The value of a tag, whose name matches in any case. If it is repeated, this is the last.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.find_tag(name).map(|tag| self.value(tag))
    }

    #[inline(always)]
    fn find_tag(&self, name: &str) -> Option<&'a TagSpan> {
        if self.frame.initials & initial(name.as_bytes()) == 0 {
            return None;
        }
        self.frame.tags.iter().rfind(|tag| {
            tag.name.end - tag.name.start == name.len()
                && self.text[tag.name.clone()].eq_ignore_ascii_case(name.as_bytes())
        })
    }

    fn value(&self, tag: &TagSpan) -> Cow<'a, str> {
        let (name, value) = (&self.text[tag.name.clone()], &self.text[tag.value.clone()]);
        tags::read_value(name, value, self.frame.markup)
    }

    /// The result, from the tag or else from the end of the moves, which are not replayed.
    #[must_use]
    pub fn result(&self) -> GameResult {
        let tag = self.tag("Result");
        if GameResult::is_blank(tag.as_deref()) {
            return result_marker(&self.text[self.frame.movetext.clone()]);
        }
        tag.and_then(|tag| GameResult::from_text(&tag)).unwrap_or_default()
    }

    /// The tag's result, if it and `marker` are both known and differ.
    pub(crate) fn result_tag_other_than(&self, marker: GameResult) -> Option<GameResult> {
        // The search is short from the front, and `Result` is seldom repeated.
        let is_marker = |tag: &TagSpan| {
            self.text[tag.name.clone()] == *b"Result"
                && self.text[tag.value.clone()].iter().eq(marker.as_str().as_bytes())
        };
        if marker == GameResult::Unknown || self.frame.tags.iter().any(is_marker) {
            return None;
        }
        let tag = self.find_tag("Result")?;
        GameResult::from_text(&self.value(tag))
            .filter(|&it| it != marker && it != GameResult::Unknown)
    }

    /// The position before the first move.
    ///
    /// # Errors
    /// A broken tag, a wrong FEN, an unsupported variant, or a game beyond the limits.
    pub fn start(&self) -> Result<Position, Error> {
        if let Some((at, kind)) = &self.frame.fault {
            return Err(self.error(*at, None, kind.clone()));
        }
        let fault = |tag: &TagSpan, kind| self.error(tag.value.start, None, kind);
        let is_chess960 = match self.find_tag("Variant") {
            Some(tag) => start::is_chess960(&self.value(tag)).map_err(|kind| fault(tag, kind))?,
            None => false,
        };
        match self.find_tag("FEN") {
            Some(tag) => {
                start::position(&self.value(tag), is_chess960).map_err(|it| fault(tag, it))
            }
            None => Ok(*start::STANDARD),
        }
    }

    /// Plays the main line, and returns its final position. This is the fastest way through a game.
    ///
    /// `visit` is given each ply, which is legal, and the position before it. The final position
    /// comes before no ply, so it is only returned. Variations are skipped.
    ///
    /// The loop runs as [`cpu`](crate::cpu) describes, and so does `visit` if it is inlined.
    ///
    /// # Errors
    /// The first fault. By then `visit` has seen the plies before it.
    pub fn replay(&self, visit: impl FnMut(&Position, Ply)) -> Result<Position, Error> {
        struct MainLine<F>(F);
        impl<F: FnMut(&Position, Ply)> Visitor for MainLine<F> {
            const ENTERS_VARIATIONS: bool = false;

            #[inline(always)]
            fn ply(&mut self, before: &Position, ply: Ply) {
                self.0(before, ply);
            }
        }
        Ok(walk(self, &mut MainLine(visit))?.position)
    }

    /// Plays the main line and every variation, and returns the number of main-line plies.
    ///
    /// `warn` is given the faults that leave the game valid, such as a bad move in a variation.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn check(&self, mut warn: impl FnMut(Error)) -> Result<usize, Error> {
        self.check_with(&mut warn)
    }

    fn check_with(&self, warn: &mut dyn FnMut(Error)) -> Result<usize, Error> {
        struct Checker<'a>(&'a mut dyn FnMut(Error));
        impl Visitor for Checker<'_> {
            fn warning(&mut self, warning: Error) {
                self.0(warning);
            }
        }
        Ok(walk(self, &mut Checker(warn))?.plies)
    }

    #[cold]
    pub(crate) fn error(&self, at: usize, written: Option<String>, kind: ErrorKind) -> Error {
        Error::new(self.locator.locate(self.text, self.frame.start, at), written, kind)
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
