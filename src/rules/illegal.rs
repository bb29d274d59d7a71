//! The reasons for refusing a move, and their sentences.

use std::{error::Error, fmt};

use super::{CastlingSide, Outcome};
use crate::board::{Bitboard, File, Rank, Role, Square};

/// Why a move cannot be played. `Display` gives a plain sentence for people.
///
/// ```
/// use tabiya::{IllegalMove, Position, Square};
///
/// let refusal = Position::default().find_move(Square::A1, Square::A3, None).unwrap_err();
/// assert_eq!(refusal, IllegalMove::Blocked { square: Square::A2 });
/// assert_eq!(refusal.to_string(), "the path is blocked on a2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IllegalMove {
    /// The starting square is empty.
    NoPiece { square: Square },
    /// The piece on the starting square is the other side's.
    OpponentsPiece { role: Role, square: Square },
    /// The starting square holds another kind of piece than the move names.
    OtherPiece { expected: Role, found: Role, square: Square },
    /// The piece does not move that way.
    CannotMoveSo { role: Role, from: Square, to: Square },
    /// None of the pieces that the move could mean moves that way.
    NoneCanReach { role: Role, to: Square },
    /// A piece stands in the way.
    Blocked { square: Square },
    /// The target holds a piece of the mover's.
    OwnPieceOnTarget { role: Role, square: Square },
    /// A pawn moves diagonally to an empty square.
    NothingToCapture { square: Square },
    /// The piece shields its king.
    Pinned { role: Role, square: Square, pinner: Role, pinner_square: Square },
    /// The king would be attacked by the piece on `square`.
    KingInCheck { attacker: Role, square: Square },
    /// The king or that rook has moved, or the rook is gone.
    CastlingRightLost { side: CastlingSide },
    /// The king is in check.
    CastlingOutOfCheck,
    /// The king would pass an attacked square.
    CastlingThroughCheck { square: Square },
    /// The move is legal once it says what the pawn becomes.
    PromotionNeeded { from: Square, to: Square },
    /// A promotion is given for a move that is not a pawn's to the last rank.
    NotAPromotion,
    /// A pawn would become a pawn or a king.
    CannotPromoteTo { role: Role },
    /// The pieces on all of `origins` could make the move.
    Ambiguous { role: Role, origins: Bitboard, to: Square, capture: bool },
    /// A variant's goal has been reached.
    GameOver { outcome: Outcome },
    /// The move is the null move.
    Pass,
    /// A piece is dropped outside Crazyhouse.
    NoDrops,
    /// Crazyhouse: the mover's pocket lacks the piece.
    NotInPocket { role: Role },
    /// Crazyhouse: a piece is dropped on an occupied square.
    DropOnPiece { square: Square },
    /// Crazyhouse: a pawn is dropped on the first or the eighth rank.
    PawnDropOnBackRank,
    /// Atomic: the king captures.
    KingCannotCapture,
    /// Atomic: the capture is next to the mover's king.
    ExplodesOwnKing,
    /// Antichess: the move takes nothing, but the piece on `square` can.
    CaptureRequired { role: Role, square: Square },
    /// Racing Kings: the move gives check.
    GivesCheck,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoPiece { square } => write!(f, "there is no piece on {square}"),
            Self::OpponentsPiece { role, square } => {
                write!(f, "the {role} on {square} is the opponent's piece")
            }
            Self::OtherPiece { expected, found, square } => {
                write!(f, "the piece on {square} is a {found}, not a {expected}")
            }
            Self::CannotMoveSo { role, from, to } => {
                write!(f, "a {role} does not move from {from} to {to}")
            }
            Self::NoneCanReach { role, to } => write!(f, "no such {role} can move to {to}"),
            Self::Blocked { square } => write!(f, "the path is blocked on {square}"),
            Self::OwnPieceOnTarget { role, square } => {
                write!(f, "{square} is occupied by the player's own {role}")
            }
            Self::NothingToCapture { square } => {
                write!(f, "the pawn has nothing to capture on {square}")
            }
            Self::Pinned { role, square, pinner, pinner_square } => {
                write!(f, "the {role} on {square} is pinned by the {pinner} on {pinner_square}")
            }
            Self::KingInCheck { attacker, square } => {
                write!(f, "the king would be in check from the {attacker} on {square}")
            }
            Self::CastlingRightLost { side } => write!(f, "{side} castling rights are lost"),
            Self::CastlingOutOfCheck => f.write_str("the king cannot castle out of check"),
            Self::CastlingThroughCheck { square } => {
                write!(f, "the king would cross an attacked square, {square}")
            }
            Self::PromotionNeeded { to, .. } => {
                write!(f, "a promotion on {to} needs a piece: queen, rook, bishop or knight")
            }
            Self::NotAPromotion => f.write_str("only a pawn that reaches the last rank promotes"),
            Self::CannotPromoteTo { role } => write!(f, "a pawn cannot promote to a {role}"),
            Self::Ambiguous { role, origins, to, capture } => {
                let name = |from| {
                    let (file, rank) = origin_hint(from, origins);
                    let letter = (role != Role::Pawn).then(|| role.char());
                    let marks = [
                        letter,
                        file.map(File::char),
                        rank.map(Rank::char),
                        capture.then_some('x'),
                    ];
                    format!("{}{to}", marks.into_iter().flatten().collect::<String>())
                };
                let mut names: Vec<String> = origins.into_iter().map(name).collect();
                names.sort();
                let last = names.pop().unwrap_or_default();
                write!(f, "the move is ambiguous between {} and {last}", names.join(", "))
            }
            Self::GameOver { outcome } => write!(f, "the game is over: {outcome}"),
            Self::Pass => f.write_str("a player cannot pass"),
            Self::NoDrops => f.write_str("pieces are dropped only in Crazyhouse"),
            Self::NotInPocket { role } => write!(f, "there is no {role} in the pocket"),
            Self::DropOnPiece { square } => write!(f, "a drop needs an empty square, not {square}"),
            Self::PawnDropOnBackRank => f.write_str("a pawn cannot be dropped on rank 1 or 8"),
            Self::KingCannotCapture => f.write_str("the king cannot capture, as it would explode"),
            Self::ExplodesOwnKing => f.write_str("the capture would explode the player's own king"),
            Self::CaptureRequired { role, square } => {
                write!(f, "captures are compulsory, and the {role} on {square} has one")
            }
            Self::GivesCheck => f.write_str("no move may give check in Racing Kings"),
        }
    }
}

impl Error for IllegalMove {}

/// The least of `from`'s name that tells it apart from the other `origins`, as SAN prescribes.
#[inline]
pub(crate) fn origin_hint(from: Square, origins: Bitboard) -> (Option<File>, Option<Rank>) {
    let rivals = origins & !Bitboard::from(from);
    if rivals.is_empty() {
        (None, None)
    } else if (rivals & from.file()).is_empty() {
        (Some(from.file()), None)
    } else {
        ((rivals & from.rank()).any().then_some(from.file()), Some(from.rank()))
    }
}
