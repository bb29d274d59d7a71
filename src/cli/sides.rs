//! The side that a lesson or a puzzle is meant for.

use tabiya::{
    Color,
    pgn::{GamePosition, GameResult, Tags, Tree},
};

/// The side that an `Orientation` tag names.
pub(super) fn oriented(tags: &Tags) -> Option<Color> {
    tags.get("Orientation")?.parse().ok()
}

/// The side that is to solve a puzzle.
pub(super) fn solver<P: GamePosition>(puzzle: &Tree<P>, ends_in_mate: bool) -> Color {
    // Many puzzles open with the loser's move, and then end with the winner's.
    let last = !puzzle[puzzle.end()].position().turn();
    let is_won = ends_in_mate || puzzle.result() == GameResult::Win(last);
    let likely = if is_won && puzzle.mainline().count() > 1 { last } else { puzzle.start().turn() };
    oriented(puzzle.tags()).unwrap_or(likely)
}
