//! How a recorded game ended.

use crate::pgn::{Error, GameResult, RawGame};

/// What is true at the end of a game's main line. Several may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Ending {
    /// The side to move is mated.
    #[value(alias = "mate")]
    Checkmate,
    /// The side to move has no move.
    Stalemate,
    /// Neither side can mate.
    #[value(alias = "insufficient")]
    InsufficientMaterial,
    /// The last position has stood three times.
    Repetition,
    /// The last fifty moves had no capture or pawn move.
    FiftyMoves,
    /// The Termination tag says that a flag fell.
    Timeout,
    /// A win without mate, for which the Termination tag gives no other reason.
    Resignation,
}

impl Ending {
    pub(crate) fn ends(self, game: &RawGame<'_>) -> Result<bool, Error> {
        let end = || game.replay(|_, _| {});
        let termination = || game.tag("Termination").unwrap_or_default().to_ascii_lowercase();
        Ok(match self {
            Ending::Checkmate => end()?.is_checkmate(),
            Ending::Stalemate => end()?.is_stalemate(),
            Ending::InsufficientMaterial => end()?.is_insufficient_material(),
            Ending::FiftyMoves => end()?.halfmove_clock() >= 100,
            Ending::Repetition => {
                let (last, mut earlier) = (end()?, 0);
                game.replay(|position, _| earlier += usize::from(position.repeats(&last)))?;
                earlier >= 2
            }
            Ending::Timeout => {
                let reason = termination();
                ["time forfeit", " on time", " by timeout"].iter().any(|it| reason.contains(it))
            }
            Ending::Resignation => {
                let reason = termination();
                matches!(game.result(), GameResult::Win(_))
                    && (matches!(&*reason, "" | "normal") || reason.contains("resign"))
                    && !end()?.is_checkmate()
            }
        })
    }
}
