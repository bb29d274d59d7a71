//! A position to look for in games.

use crate::{Game, Position, analysis::ValueError, pgn::GameTree};

/// A position to look for, whatever its move counters. The default is the usual start.
///
/// ```
/// use tabiya::analysis::Target;
///
/// let (one, other) = (Target::from_moves("1.e4 c5 2.Nf3")?, Target::from_moves("Nf3 c5 e4")?);
/// assert!(one.matches(other.position()));
/// # Ok::<(), tabiya::analysis::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    position: Position,
    pieces_only: bool,
}

impl Target {
    /// Reads a FEN. If it has only its first field, then only the pieces count.
    ///
    /// # Errors
    /// Says what is wrong with the FEN.
    pub fn from_fen(fen: &str) -> Result<Target, ValueError> {
        let pieces_only = fen.split_whitespace().count() == 1;
        let with_turn = |turn| format!("{fen} {turn} - -").parse();
        let position =
            if pieces_only { with_turn('b').or_else(|_| with_turn('w')) } else { fen.parse() };
        Ok(Target { position: position.map_err(ValueError::Fen)?, pieces_only })
    }

    /// The position after such moves as `1.e4 c5`.
    ///
    /// # Errors
    /// Says which move is wrong.
    pub fn from_moves(moves: &str) -> Result<Target, ValueError> {
        Ok(Target::from(*read_line(moves)?.position()))
    }

    /// The position or, where only the pieces count, one that has them.
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Whether `position` is the one looked for.
    #[inline]
    #[must_use]
    pub fn matches(&self, position: &Position) -> bool {
        position.board() == self.position.board()
            && (self.pieces_only || position.repeats(&self.position))
    }
}

impl From<Position> for Target {
    fn from(position: Position) -> Target {
        Target { position, pieces_only: false }
    }
}

pub(super) fn read_line(moves: &str) -> Result<Game, ValueError> {
    // The tag makes the reader take any text for moves, and so say what is wrong with it.
    let tree = format!("[Result \"*\"]\n\n{moves}").parse::<GameTree>();
    let game = tree.map(|tree| tree.game_to(tree.end())).map_err(ValueError::Moves)?;
    Some(game)
        .filter(|game| !game.has_null_move())
        .ok_or(ValueError::Malformed("a null move cannot be looked for"))
}
