//! What the index knows of a game at a glance.

use crate::{
    Color, Position,
    analysis::{Speed, facts::main_line},
    pgn::{GameResult, RawGame},
};

/// A game's byte in the column `kinds`.
///
/// From the lowest bit: two for the result, one for clock times, one for a last position without a
/// legal move, and three for the speed. The highest says that the game is irregular.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind(pub(super) u8);

const RESULTS: [GameResult; 4] = [
    GameResult::Win(Color::White),
    GameResult::Win(Color::Black),
    GameResult::Draw,
    GameResult::Unknown,
];
const HAS_CLOCKS: u8 = 1 << 2;
const ENDS_STUCK: u8 = 1 << 3;
const SPEED_SHIFT: u32 = 4;

impl Kind {
    /// The index says nothing of such a game but its place, so it is always read from the text.
    /// That goes for every game of which a search could have something to report.
    pub(super) const IRREGULAR: Kind = Kind(1 << 7);
    /// How many different results there are.
    pub(super) const RESULTS: usize = RESULTS.len();

    /// That of a regular game, whose last position is `end`.
    pub(super) fn of(game: &RawGame<'_>, end: &Position) -> Kind {
        let (result, speed) = (game.result(), Speed::of(game));
        let Some(result) = RESULTS.iter().position(|&it| it == result) else {
            return Kind::IRREGULAR;
        };
        let speed = Speed::ALL.iter().position(|&it| Some(it) == speed).map_or(0, |it| it + 1);
        let clocks = if main_line::first_clock(game).is_some() { HAS_CLOCKS } else { 0 };
        let stuck = if end.has_legal_moves() { 0 } else { ENDS_STUCK };
        Kind(result as u8 | clocks | stuck | (speed as u8) << SPEED_SHIFT)
    }

    #[inline]
    pub(super) fn is_regular(self) -> bool {
        self.0 < Kind::IRREGULAR.0
    }

    #[inline]
    pub(super) fn result_number(self) -> usize {
        usize::from(self.0) % Kind::RESULTS
    }

    #[inline]
    pub(super) fn result(self) -> GameResult {
        RESULTS[self.result_number()]
    }

    #[inline]
    pub(super) fn has_clocks(self) -> bool {
        self.0 & HAS_CLOCKS != 0
    }

    /// Whether the game ends in mate or stalemate.
    #[inline]
    pub(super) fn ends_stuck(self) -> bool {
        self.0 & ENDS_STUCK != 0
    }

    #[inline]
    pub(super) fn speed(self) -> Option<Speed> {
        Speed::ALL.get(usize::from(self.0 >> SPEED_SHIFT).wrapping_sub(1)).copied()
    }
}
