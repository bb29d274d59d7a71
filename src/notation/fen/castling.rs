//! The castling field of a FEN, in its standard, X-FEN and Shredder spellings.

use super::FenError;
use crate::{Bitboard, Board, CastlingSide, Color, File, Position, Role, Square, text::is_dash};

/// Whose conventions to follow for castling, in FEN rights and in UCI moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingStyle {
    /// Rights belong to a king on the `e` file and a corner rook. Castling is written `e1g1`.
    Standard,
    /// Rights belong to any king and rook on the back rank. Castling is written `e1h1`.
    Chess960,
}

/// The rooks that the field names. Rights that the board rules out are dropped.
pub(super) fn read(
    field: &str,
    board: &Board,
    style: Option<CastlingStyle>,
) -> Result<Bitboard, FenError> {
    let (mut chess960, mut standard) = (Bitboard::EMPTY, Bitboard::EMPTY);
    let (mut has_file_letter, mut all_fit) = (false, true);
    for letter in field.chars().filter(|&letter| !is_dash(letter)) {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let king = (board.pieces(color, Role::King) & color.back_rank()).first();
        let rooks = board.pieces(color, Role::Rook);
        let (corner, outermost) = match letter.to_ascii_lowercase() {
            name @ ('k' | 'q') => {
                let side = if name == 'k' { CastlingSide::King } else { CastlingSide::Queen };
                (side.corner(color), king.and_then(|king| side.outermost(king, rooks)))
            }
            name => {
                let file = File::from_char(name).ok_or(FenError::CastlingCharacter(letter))?;
                has_file_letter = true;
                let square = Square::new(file, color.back_rank());
                (square, king.and(rooks.contains(square).then_some(square)))
            }
        };
        match outermost {
            Some(rook) => chess960 |= rook,
            None => all_fit = false,
        }
        if king.map(Square::file) == Some(File::E) && matches!(corner.file(), File::A | File::H) {
            standard |= rooks & corner;
        }
    }
    let is_chess960 =
        style.map_or(has_file_letter || all_fit, |style| style == CastlingStyle::Chess960);
    Ok(if is_chess960 { chess960 } else { standard })
}

/// The letters of the rights: `KQkq` for outermost rooks unless `always_files`, else their files.
pub(super) fn letters(position: &Position, always_files: bool) -> impl Iterator<Item = char> {
    Color::ALL.into_iter().flat_map(move |color| {
        CastlingSide::ALL.into_iter().filter_map(move |side| {
            let rook = position.castling_rook(color, side)?;
            let outermost =
                side.outermost(position.king(color), position.board().pieces(color, Role::Rook));
            let letter = match side {
                _ if always_files || outermost != Some(rook) => rook.file().char(),
                CastlingSide::King => 'k',
                CastlingSide::Queen => 'q',
            };
            Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
        })
    })
}
