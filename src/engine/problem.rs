//! A position of a test suite, and what counts as solving it.

use std::{error::Error, fmt, num::NonZeroU16};

use super::{Report, Score};
use crate::{Epd, Move, MoveError, Position, text::excerpt};

/// What an EPD line asks of an engine: a best move (`bm`), a move to avoid (`am`), or a mate (`dm`).
///
/// ```
/// use tabiya::engine::{Engine, Limits, Problem};
/// use tabiya::{Epd, Game};
///
/// let epd: Epd = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; dm 1;".parse()?;
/// let problem = Problem::try_from(&epd)?;
/// let report = Engine::new().analyse(&Game::new(problem.position), &Limits::default().depth(4));
/// assert!(problem.is_solved_by(&report));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The position to search.
    pub position: Position,
    /// If there are any, one of these must be played.
    pub best_moves: Vec<Move>,
    /// None of these may be played.
    pub moves_to_avoid: Vec<Move>,
    /// A mate in at most this many moves must be found.
    pub mate_in: Option<NonZeroU16>,
}

impl Problem {
    /// Whether the search has met every demand.
    #[must_use]
    pub fn is_solved_by(&self, report: &Report) -> bool {
        let Some(mv) = report.best_move() else { return false };
        let mates_in = |most: NonZeroU16| report.lines[0].score >= Score::Mate(most.get().into());
        (self.best_moves.is_empty() || self.best_moves.contains(&mv))
            && !self.moves_to_avoid.contains(&mv)
            && self.mate_in.is_none_or(mates_in)
    }
}

impl TryFrom<&Epd> for Problem {
    type Error = ProblemError;

    fn try_from(epd: &Epd) -> Result<Problem, ProblemError> {
        let mate_in = epd.operands("dm").map(|operands| {
            let text = operands.join(" ");
            text.parse().map_err(|_| ProblemError::MateLength(excerpt(&text)))
        });
        let problem = Problem {
            position: epd.position,
            best_moves: epd.moves("bm").map_err(ProblemError::Move)?,
            moves_to_avoid: epd.moves("am").map_err(ProblemError::Move)?,
            mate_in: mate_in.transpose()?,
        };
        let asks_nothing = problem.best_moves.is_empty()
            && problem.moves_to_avoid.is_empty()
            && problem.mate_in.is_none();
        if asks_nothing { Err(ProblemError::NoDemand) } else { Ok(problem) }
    }
}

/// Why an EPD line is no [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemError {
    /// It has no `bm`, `am` or `dm`.
    NoDemand,
    /// One of its moves is not legal.
    Move(MoveError),
    /// This operand of `dm` is not a number of moves.
    MateLength(String),
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDemand => f.write_str("there is no bm, am or dm to test"),
            Self::Move(cause) => cause.fmt(f),
            Self::MateLength(text) => write!(f, "dm needs a number of moves, not {text:?}"),
        }
    }
}

impl Error for ProblemError {}
