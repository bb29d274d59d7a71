//! Games, points and ratings, added up.

use crate::{
    ByColor, Color,
    analysis::{Date, Rating},
    pgn::{GameResult, RawGame},
};

/// FIDE's bound on how far a performance lies from the opponents' rating.
const WIDEST_GAP: f64 = 800.0;

/// Games by their result, from one side.
///
/// ```
/// use tabiya::{Color, analysis::Record, pgn::Reader};
///
/// let text = "[BlackElo \"1800\"]\n\n1. e4 e5 1-0\n\n[BlackElo \"2000\"]\n\n1. d4 d5 0-1";
/// let (mut games, mut record) = (Reader::new(text.as_bytes()), Record::default());
/// while let Some(game) = games.next_game()? {
///     record.add(&game, Color::White);
/// }
/// assert_eq!((record.wins, record.score(), record.performance()), (1, Some(0.5), Some(1900.0)));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Record {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The games without a result.
    pub unfinished: u64,
    /// The latest year in which one was played.
    pub last_year: Option<u16>,
    /// Of the finished games with a rated opponent, the ratings and the half points scored.
    opponents: Mean,
    rated_half_points: u64,
}

/// The mean of the ratings that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mean {
    sum: u64,
    count: u64,
}

/// All that a [`Record`] needs of one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scoresheet {
    pub(super) result: GameResult,
    pub(super) ratings: ByColor<Option<Rating>>,
    pub(super) date: Option<Date>,
    /// FIDE rates no game unless both players have moved.
    pub(super) was_played: bool,
}

impl Scoresheet {
    pub(super) fn of(game: &RawGame<'_>) -> Scoresheet {
        let ratings = ByColor::from_fn(|side| Rating::of(game, side));
        Scoresheet {
            result: game.result(),
            ratings,
            date: Date::of(game),
            was_played: game.have_both_moved(),
        }
    }
}

impl Mean {
    pub(super) fn add(&mut self, rating: Option<Rating>) {
        if let Some(rating) = rating {
            self.sum = self.sum.saturating_add(rating.points().into());
            self.count += 1;
        }
    }

    pub(super) fn merge(&mut self, other: Mean) {
        (self.sum, self.count) = (self.sum.saturating_add(other.sum), self.count + other.count);
    }

    pub(super) fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

/// What `side` scored, in half points, if the game is finished.
pub(super) fn half_points(result: GameResult, side: Color) -> Option<u32> {
    match result {
        GameResult::Win(winner) => Some(if winner == side { 2 } else { 0 }),
        GameResult::Draw => Some(1),
        GameResult::Unknown => None,
    }
}

impl Record {
    /// Counts a game for `side`, by its tags. The moves are not replayed.
    pub fn add(&mut self, game: &RawGame<'_>, side: Color) {
        self.count(&Scoresheet::of(game), side);
    }

    #[inline]
    pub(super) fn count(&mut self, sheet: &Scoresheet, side: Color) {
        let points = half_points(sheet.result, side);
        // A result cannot be predicted, so no branch is taken on it.
        self.wins += u64::from(points == Some(2));
        self.draws += u64::from(points == Some(1));
        self.losses += u64::from(points == Some(0));
        self.unfinished += u64::from(points.is_none());
        self.last_year = self.last_year.max(sheet.date.map(Date::year));
        if let (Some(points), opponent @ Some(_)) = (points, sheet.ratings[!side])
            && sheet.was_played
        {
            self.opponents.add(opponent);
            self.rated_half_points += u64::from(points);
        }
    }

    /// Adds the games of another.
    pub(super) fn merge(&mut self, other: &Record) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.unfinished += other.unfinished;
        self.last_year = self.last_year.max(other.last_year);
        self.opponents.merge(other.opponents);
        self.rated_half_points += other.rated_half_points;
    }

    /// All the games, finished or not.
    #[must_use]
    pub const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The share of the points in the finished games, from 0 to 1.
    #[must_use]
    pub fn score(&self) -> Option<f64> {
        let finished = self.games() - self.unfinished;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    /// The opponents' average rating, over the finished games in which they had one and both
    /// players moved.
    #[must_use]
    pub fn opponent_rating(&self) -> Option<f64> {
        self.opponents.value()
    }

    /// The rating at which the score in those games is the expected one, by Elo's logistic curve.
    /// It lies within 800 points of [`Record::opponent_rating`].
    #[must_use]
    pub fn performance(&self) -> Option<f64> {
        let share = self.rated_half_points as f64 / 2.0 / self.opponents.count as f64;
        let gap = 400.0 * (share / (1.0 - share)).log10();
        Some(self.opponent_rating()? + gap.clamp(-WIDEST_GAP, WIDEST_GAP))
    }
}
