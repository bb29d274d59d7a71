//! Random games and positions from a seed.

use super::Game;
use crate::{Position, rules::split_mix};

impl Game {
    /// A game of random legal moves from `start`, for tests. It has `plies` moves, or fewer if it
    /// reaches an [outcome](Game::outcome).
    ///
    /// The same arguments give the same game on every machine.
    ///
    /// ```
    /// use tabiya::{Game, Position};
    ///
    /// let game = Game::random(Position::default(), 40, 7);
    /// assert!(game.moves().len() == 40 || game.outcome().is_some());
    /// assert_eq!(game, Game::random(Position::default(), 40, 7));
    /// ```
    #[must_use]
    pub fn random(start: Position, plies: usize, seed: u64) -> Game {
        let mut game = Game::new(start);
        while game.played < plies && game.outcome().is_none() {
            let mut moves = game.position().legal_moves();
            // The generator promises no order.
            moves.sort_unstable();
            let choice = split_mix(seed, 1 + game.played as u64) % moves.len() as u64;
            let mv = moves[choice as usize];
            game.push(mv, game.position().after(mv));
        }
        game
    }
}

impl Position {
    /// A position of standard chess with a legal move, for tests: one from the first 300 plies of
    /// a [random game](Game::random).
    ///
    /// The same seed gives the same position on every machine.
    ///
    /// ```
    /// use tabiya::Position;
    ///
    /// for position in (0..20).map(Position::random) {
    ///     assert_eq!(position.to_string().parse(), Ok(position));
    /// }
    /// ```
    #[must_use]
    pub fn random(seed: u64) -> Position {
        let plies = 1 + split_mix(seed, 0) % 300;
        let mut game = Game::random(Position::default(), plies as usize, seed);
        if game.outcome().is_some() {
            game.undo();
        }
        *game.position()
    }
}
