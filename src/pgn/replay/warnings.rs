//! The warnings that concern a game as a whole, and so every command that reads it.

use crate::pgn::{
    Error, ErrorKind, RawGame, Tags,
    input::between::ends_with_result,
    syntax::{characters::blanks, token::Token},
};
#[cfg(feature = "variants")]
use crate::{pgn::GameResult, variant::VariantPosition};

impl RawGame<'_> {
    /// What there is to warn of in the main line, such as a missing move, two results or a game
    /// that is cut off. [`RawGame::check`] gives these, and those of variations.
    ///
    /// It replays the game, unless any earlier replay has shown it to be sound.
    ///
    /// ```
    /// use tabiya::pgn::{ErrorKind, Reader};
    ///
    /// let mut reader = Reader::new("[Result \"1-0\"]\n\n1. e4 e5 2.".as_bytes());
    /// let game = reader.next_game()?.unwrap();
    /// assert_eq!(*game.warnings()[0].kind(), ErrorKind::Unfinished);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        if !self.is_known_clean() && self.check_lines(false, &mut |it| warnings.push(it)).is_err() {
            warnings.extend(self.unfinished());
        }
        warnings
    }

    /// Fails as [`RawGame::plies`] does, but spares the replay of a game that has had a clean one.
    #[cfg(feature = "scan")]
    pub(crate) fn require_valid(&self) -> Result<(), Error> {
        if self.is_known_clean() { self.any_start().map(drop) } else { self.plies().map(drop) }
    }

    fn is_known_clean(&self) -> bool {
        self.frame.clean_in.get() == Some(self.language)
    }

    pub(crate) fn unfinished(&self) -> Option<Error> {
        let is_cut_off =
            !ends_with_result(self.movetext()) && self.frame.fault.is_none() && self.stops_short();
        is_cut_off.then(|| self.error(self.frame.movetext.end, None, ErrorKind::Unfinished))
    }

    /// People often leave the result out, so that alone does not show that text is lost.
    #[cold]
    fn stops_short(&self) -> bool {
        let (moves, result) = (self.movetext(), self.tag("Result"));
        let repeats_tag = result.as_ref().is_some_and(|it| moves.ends_with(it.as_bytes()));
        if repeats_tag || moves.ends_with(b"#") || self.result_marker().is_some() {
            return false;
        }
        let last = self.tokens(moves).last();
        let (next, line_ends) = blanks(&self.text[self.frame.movetext.end..], false);
        let is_in_mid_line = line_ends == 0 && (next.is_empty() || self.frame.is_tidy);
        match (last, result) {
            (Some((_, Token::Number(..))), _) => true,
            (Some((_, Token::ClosingWords)), _) => false,
            (Some(_), Some(_)) if is_in_mid_line => true,
            _ if !next.is_empty() => false,
            (_, Some(result)) => !Tags::is_blank_result(Some(&result)),
            (last, None) => {
                last.is_none() && !self.frame.tags.is_empty() && self.tag("FEN").is_none()
            }
        }
    }
}

#[cfg(feature = "variants")]
impl RawGame<'_> {
    /// The warning for a result that the last position contradicts, as a mate or a stalemate does.
    /// It replays the game.
    #[must_use]
    pub fn wrong_result(&self) -> Option<Error> {
        let end = match self.end() {
            Ok((end, _)) => end.into(),
            Err(_) if self.is_diagram() => return None,
            Err(_) => self.variant_end().ok()?.0,
        };
        Some(self.tag_error("Result", self.result().contradiction_by(&end)?))
    }

    /// Whether a move is written as a mate, though the last of the game's `plies` may not be the
    /// winner's. Only then is [`RawGame::wrong_result`] likely to find anything.
    #[must_use]
    pub fn has_doubtful_mate(&self, plies: usize) -> bool {
        let moves = self.movetext();
        let follows_move = |at: usize| moves[..at].last().is_some_and(u8::is_ascii_alphanumeric);
        let win_of_last = || {
            let first = self.start().ok()?.turn();
            Some(GameResult::Win(if plies % 2 == 1 { first } else { !first }))
        };
        memchr::memrchr_iter(b'#', moves).any(follows_move) && win_of_last() != Some(self.result())
    }
}

#[cfg(feature = "variants")]
impl GameResult {
    /// Why this cannot be the result of a game that ends in `end`, if no move is left there.
    #[must_use]
    pub fn contradiction_by(self, end: &VariantPosition) -> Option<ErrorKind> {
        let is_judged = self != GameResult::Unknown && !end.has_legal_moves();
        let due = GameResult::from(is_judged.then(|| end.outcome(0))??);
        (due != self).then_some(ErrorKind::WrongResult { stated: self, due })
    }
}
