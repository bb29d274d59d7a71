//! What was played from one position.

use super::Entry;
use crate::{
    Color,
    analysis::Target,
    openings::Opening,
    pgn::{Error, RawGame},
};

/// Files games under the move that they played from one position, for [`Stats`](super::Stats).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explorer {
    root: Target,
}

impl Explorer {
    /// Explores the position, however games came to it.
    pub(crate) fn new(root: Target) -> Explorer {
        Explorer { root }
    }

    /// The game's entry, scored from `side` or else White's, if it reaches the position.
    ///
    /// The row is the first move played there, and the opening's name if that move leads to one.
    pub(crate) fn entry(
        &self,
        game: &RawGame<'_>,
        side: Option<Color>,
    ) -> Result<Option<Entry>, Error> {
        let mut first = None;
        let end = game.replay(|position, ply| {
            if first.is_none() && self.root.is(position) {
                first = Some((*position, ply));
            }
        })?;
        let Some((position, ply)) = first else {
            return Ok(self.root.is(&end).then(|| Entry::new(game, side, "(game ends)")));
        };
        let san = ply.san(&position);
        let label = match ply.to_move().and_then(|mv| Opening::of(&position.after(mv))) {
            Some(opening) => format!("{san:<6} {opening}"),
            None => san.to_string(),
        };
        Ok(Some(Entry::new(game, side, label)))
    }
}
