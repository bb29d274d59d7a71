//! A position to look for in games.

use crate::{CastlingStyle, Game, Position, analysis::ValueError, pgn::GameTree};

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
    detail: Detail,
}

/// How much of a position must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Detail {
    Pieces,
    /// Programs that read diagrams write `-` for the rights that they cannot see.
    AllButCastling,
    /// The FEN gives other castling rights, as in this position, if it is of a Chess960 game.
    AllOr(Position),
    #[default]
    All,
}

impl Target {
    /// Reads a FEN. If it has only its first field, then only the pieces count. If it names no
    /// castling right, any will do.
    ///
    /// # Errors
    /// Says what is wrong with the FEN.
    pub fn from_fen(fen: &str) -> Result<Target, ValueError> {
        let pieces_only = fen.split_whitespace().count() == 1;
        let with_turn = |turn| format!("{fen} {turn} - -").parse();
        let position =
            if pieces_only { with_turn('b').or_else(|_| with_turn('w')) } else { fen.parse() };
        let position: Position = position.map_err(ValueError::Fen)?;
        let detail = match fen.split_whitespace().nth(2) {
            _ if pieces_only => Detail::Pieces,
            None | Some("-") => Detail::AllButCastling,
            Some(_) => match Position::from_fen(fen, CastlingStyle::Chess960) {
                Ok(other) if !other.repeats(&position) => Detail::AllOr(other),
                _ => Detail::All,
            },
        };
        Ok(Target { position, detail })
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
            && match self.detail {
                Detail::Pieces => true,
                Detail::AllButCastling => {
                    position.turn() == self.position.turn()
                        && self
                            .position
                            .en_passant()
                            .is_none_or(|it| position.en_passant() == Some(it))
                }
                Detail::AllOr(other) => {
                    position.repeats(&other) || position.repeats(&self.position)
                }
                Detail::All => position.repeats(&self.position),
            }
    }
}

impl From<Position> for Target {
    fn from(position: Position) -> Target {
        Target { position, detail: Detail::All }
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
