//! A position to look for in games.

use crate::analysis::ValueError;
use crate::{Game, Position, pgn::GameTree};

/// A position to look for, whatever its move counters. The default is the usual start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Target {
    position: Position,
    pieces_only: bool,
}

impl Target {
    /// Reads a FEN. If it has only its first field, then only the pieces count.
    pub(crate) fn from_fen(fen: &str) -> Result<Target, ValueError> {
        let pieces_only = fen.split_whitespace().count() == 1;
        let with_turn = |turn| format!("{fen} {turn} - -").parse();
        let position =
            if pieces_only { with_turn('b').or_else(|_| with_turn('w')) } else { fen.parse() };
        Ok(Target { position: position.map_err(ValueError::new)?, pieces_only })
    }

    /// The position after such moves as `1.e4 c5`.
    pub(crate) fn from_moves(moves: &str) -> Result<Target, ValueError> {
        Ok(Target { position: *read_line(moves)?.position(), pieces_only: false })
    }

    #[inline]
    pub(crate) fn is(&self, position: &Position) -> bool {
        position.board() == self.position.board()
            && (self.pieces_only || position.repeats(&self.position))
    }
}

pub(crate) fn read_line(moves: &str) -> Result<Game, ValueError> {
    // The tag makes the reader take any text for moves, and so say what is wrong with it.
    let tree = format!("[Result \"*\"]\n\n{moves}").parse::<GameTree>();
    let game = tree.map_err(|error| ValueError(error.message()))?.to_game();
    game.ok_or_else(|| ValueError::new("a null move cannot be looked for"))
}
