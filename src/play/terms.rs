//! The terms of a match: the variant, the clocks and the odds. A next game inherits them.

use super::{Match, MatchPosition, clock::Clock, player::Computer};
use crate::{Bitboard, ByColor, Color, Position, Setup, Square, TimeControl};

impl<P: MatchPosition> Match<P> {
    /// A match from the standard position without the men on `removed`, unless a king is among
    /// them or a square is empty.
    ///
    /// ```
    /// use tabiya::{Square, play::Match};
    ///
    /// let queen_odds: Match = Match::from_odds(Square::D1.into()).unwrap();
    /// assert_eq!(queen_odds.position().board().piece_at(Square::D1), None);
    /// // The stronger player goes on giving the odds, now with Black.
    /// assert_eq!(queen_odds.rematch().odds(), Square::D8.into());
    /// ```
    #[must_use]
    pub fn from_odds(removed: Bitboard) -> Option<Match<P>> {
        let mut setup = Setup::from(Position::default());
        for square in removed {
            setup.board.piece_at(square)?;
            setup.board.set(square, None);
        }
        setup.castling_rooks &= !removed;
        let mut game = Match::from_start(P::from(Position::try_from(setup).ok()?));
        game.odds = removed;
        Some(game)
    }

    /// The squares whose men were given as odds.
    #[must_use]
    pub fn odds(&self) -> Bitboard {
        self.odds
    }

    /// Whether this is a game of Chess960.
    #[must_use]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Records the game as Chess960, even if it starts from a position of standard chess.
    pub fn mark_as_chess960(&mut self) {
        self.chess960 = !self.start().is_variant();
    }

    /// Each side's time control, in a game with clocks.
    #[must_use]
    pub fn time_controls(&self) -> Option<ByColor<TimeControl>> {
        self.clock.as_ref().map(|clock| clock.controls)
    }

    /// Gives each player a full clock with a time of their own, or takes the clocks away.
    ///
    /// ```
    /// use tabiya::{ByColor, Color, Position, play::Match};
    ///
    /// let mut game = Match::new(Position::default());
    /// game.set_time_controls(Some(ByColor::new("1".parse()?, "5+3".parse()?)));
    /// assert_eq!(game.player(Color::Black).clock.unwrap().as_secs(), 300);
    /// # Ok::<(), tabiya::ParseValueError>(())
    /// ```
    pub fn set_time_controls(&mut self, controls: Option<ByColor<TimeControl>>) {
        self.clock = controls.map(|controls| Clock::new(controls, self.plies()));
    }

    /// The same players on the same sides and clocks, in a new game from `start`.
    #[must_use]
    pub fn restart(&self, start: P) -> Match<P> {
        let mut next = Match::from_start(start);
        next.names = self.names.clone();
        next.computer = self.computer.clone();
        next.chess960 |= self.chess960 && !start.is_variant();
        next.odds = if start == *self.start() { self.odds } else { Bitboard::EMPTY };
        next.set_time_controls(self.time_controls());
        next
    }

    /// A new game from the same start, with colours swapped. Times and odds stay with their players.
    #[must_use]
    pub fn rematch(&self) -> Match<P> {
        let opposite =
            |square: Square| Square::new(square.file(), square.rank().relative_to(Color::Black));
        let odds: Bitboard = self.odds.into_iter().map(opposite).collect();
        let with_odds = Match::from_odds(odds).filter(|_| odds.any());
        let mut next = with_odds.unwrap_or_else(|| Match::from_start(*self.start()));
        next.names = swapped(&self.names);
        next.computer = self.computer.clone().map(|it| Computer { color: !it.color, ..it });
        next.chess960 = self.chess960;
        next.set_time_controls(self.time_controls().as_ref().map(swapped));
        next
    }
}

fn swapped<T: Clone>(sides: &ByColor<T>) -> ByColor<T> {
    ByColor::from_fn(|color| sides[!color].clone())
}
