//! The facts of a game that fit in one byte.

use crate::{
    Color,
    analysis::{Speed, facts::main_line},
    pgn::{GameResult, RawGame},
};

/// A game's byte in the column `flags`.
///
/// From the lowest bit: two for the result, one for clock times, one for a last position without a
/// legal move, and three for the speed. The highest says that the moves are not stored. Alone
/// it marks an irregular game, and with that for the last position a valid game of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flags(pub(super) u8);

const RESULTS: [GameResult; 4] = [
    GameResult::Win(Color::White),
    GameResult::Win(Color::Black),
    GameResult::Draw,
    GameResult::Unknown,
];
const HAS_CLOCKS: u8 = 1 << 2;
const ENDS_WITHOUT_MOVES: u8 = 1 << 3;
const SPEED_SHIFT: u32 = 4;

impl Flags {
    /// The index stores only the place of such a game, so every search reads its text. That goes
    /// for every game with a fault or a warning, which must be reported as without an index.
    pub(super) const IRREGULAR: Flags = Flags(1 << 7);
    /// How many different results there are.
    pub(super) const RESULTS: usize = RESULTS.len();

    /// That of a regular game, with its moves stored.
    pub(super) fn of(game: &RawGame<'_>, ends_without_moves: bool) -> Flags {
        let (result, speed) = (game.result(), Speed::of(game));
        let Some(result) = RESULTS.iter().position(|&it| it == result) else {
            return Flags::IRREGULAR;
        };
        let speed = Speed::ALL.iter().position(|&it| Some(it) == speed).map_or(0, |it| it + 1);
        let clocks = if main_line::first_clock(game).is_some() { HAS_CLOCKS } else { 0 };
        let no_moves = if ends_without_moves { ENDS_WITHOUT_MOVES } else { 0 };
        Flags(result as u8 | clocks | no_moves | (speed as u8) << SPEED_SHIFT)
    }

    /// That of a valid game of a variant, whose tags are stored, but not its moves.
    pub(super) fn of_variant(game: &RawGame<'_>) -> Flags {
        let flags = Flags::of(game, true);
        Flags(flags.0 | Flags::IRREGULAR.0)
    }

    #[inline]
    pub(super) fn is_regular(self) -> bool {
        self != Flags::IRREGULAR
    }

    #[inline]
    pub(super) fn has_line(self) -> bool {
        self.0 < Flags::IRREGULAR.0
    }

    #[inline]
    pub(super) fn result_number(self) -> usize {
        usize::from(self.0) % Flags::RESULTS
    }

    #[inline]
    pub(super) fn result(self) -> GameResult {
        RESULTS[self.result_number()]
    }

    #[inline]
    pub(super) fn has_clocks(self) -> bool {
        self.0 & HAS_CLOCKS != 0
    }

    /// Whether the game ends in mate or stalemate or, without a line, may do so.
    #[inline]
    pub(super) fn ends_without_moves(self) -> bool {
        self.0 & ENDS_WITHOUT_MOVES != 0
    }

    #[inline]
    pub(super) fn speed(self) -> Option<Speed> {
        Speed::ALL.get(usize::from(self.0 >> SPEED_SHIFT & 7).wrapping_sub(1)).copied()
    }
}
