//! The warnings that concern a game as a whole, and so every command that reads it.

use crate::pgn::{
    Error, ErrorKind, RawGame, Tags,
    input::between::ends_with_result,
    syntax::{characters::blanks, token::Token},
};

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
        if self.frame.clean_in.get() != Some(self.language)
            && self.check_lines(false, &mut |it| warnings.push(it)).is_err()
        {
            warnings.extend(self.unfinished());
        }
        warnings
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
