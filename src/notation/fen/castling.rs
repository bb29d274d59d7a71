//! The castling field of a FEN, in its standard, X-FEN and Shredder spellings.

use nom::{Parser, character::complete::anychar, combinator::map_opt, multi::fold_many0};

use super::{FenError, FenText, Parsed};
use crate::{Bitboard, Board, CastlingSide, Color, File, Role, Setup, Square, text::is_dash};

/// Whose conventions to follow for castling, in FEN rights and in UCI moves.
///
/// ```
/// use tabiya::{CastlingStyle, Position};
///
/// let fen = "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1";
/// assert!(Position::from_fen(fen, CastlingStyle::Chess960)?.castling_rooks().any());
/// assert!(Position::from_fen(fen, CastlingStyle::Standard)?.castling_rooks().is_empty());
/// # Ok::<(), tabiya::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingStyle {
    /// Rights belong to a king on the `e` file and a corner rook. Castling is written `e1g1`.
    Standard,
    /// Rights belong to any king and rook on the back rank. Castling is written `e1h1`.
    Chess960,
}

/// What the field says, before it is compared with the board.
#[derive(Clone, Copy, Default)]
pub(super) struct Rights {
    /// `K`, `Q`, `k` and `q`, each as its corner.
    sides: Bitboard,
    /// The file letters, each as its square on a back rank.
    files: Bitboard,
}

/// Rights in any order. A dash may stand for each that is missing, as in `K--q`.
#[inline(always)]
pub(super) fn rights(text: &str) -> Parsed<'_, Rights> {
    let join = |all: Rights, one: Rights| Rights {
        sides: all.sides | one.sides,
        files: all.files | one.files,
    };
    fold_many0(map_opt(anychar, right), Rights::default, join).parse(text)
}

#[inline(always)]
fn right(letter: char) -> Option<Rights> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let none = Rights::default();
    Some(match letter.to_ascii_lowercase() {
        'k' => Rights { sides: CastlingSide::King.corner(color).into(), ..none },
        'q' => Rights { sides: CastlingSide::Queen.corner(color).into(), ..none },
        dash if is_dash(dash) => none,
        name => {
            Rights { files: Square::new(File::from_char(name)?, color.back_rank()).into(), ..none }
        }
    })
}

/// Why a field holds no [`rights`].
pub(super) fn error(field: &str) -> FenError {
    FenError::CastlingCharacter(field.chars().find(|&it| right(it).is_none()).unwrap_or(' '))
}

impl Rights {
    /// The rooks that may castle. Rights that the board rules out are dropped.
    #[inline(always)]
    pub(super) fn rooks(self, board: &Board, style: Option<CastlingStyle>) -> Bitboard {
        let named = self.sides | self.files;
        let standard = named & standard_rooks(board);
        if standard == named || style == Some(CastlingStyle::Standard) {
            return standard;
        }
        let (chess960, all_fit) = self.chess960_rooks(board);
        let is_meant = self.files.any() || all_fit && looks_like_chess960(board, chess960);
        if style.is_some() || is_meant { chess960 } else { standard }
    }

    /// Also says whether each side that is named has a rook.
    fn chess960_rooks(self, board: &Board) -> (Bitboard, bool) {
        let (mut found, mut all_fit) = (Bitboard::EMPTY, true);
        for color in Color::ALL {
            let (king, rooks) = (back_rank_king(board, color), board.pieces(color, Role::Rook));
            if king.is_some() {
                found |= self.files & rooks & color.back_rank();
            }
            for side in CastlingSide::ALL {
                match king.and_then(|king| side.outermost(king, rooks)) {
                    _ if !self.sides.contains(side.corner(color)) => {}
                    Some(rook) => found |= rook,
                    None => all_fit = false,
                }
            }
        }
        (found, all_fit)
    }
}

#[inline(always)]
fn back_rank_king(board: &Board, color: Color) -> Option<Square> {
    (board.pieces(color, Role::King) & color.back_rank()).first()
}

/// The rooks that could castle in standard chess.
#[inline(always)]
fn standard_rooks(board: &Board) -> Bitboard {
    let mut rooks = Bitboard::EMPTY;
    for color in Color::ALL {
        if back_rank_king(board, color).map(Square::file) == Some(File::E) {
            let [king, queen] = CastlingSide::ALL.map(|side| side.corner(color));
            rooks |= board.pieces(color, Role::Rook) & (Bitboard::from(king) | queen);
        }
    }
    rooks
}

/// Whether rights that only Chess960 allows are meant, and not left over after a king has moved.
fn looks_like_chess960(board: &Board, rooks: Bitboard) -> bool {
    let is_at_home = |color: Color| (board.by_color(color) & color.back_rank()).count() == 8;
    let files = |color: Color| {
        let own = rooks & color.back_rank();
        [own.first(), back_rank_king(board, color), own.last()].map(|it| it.map(Square::file))
    };
    let [white, black] = Color::ALL.map(files);
    let is_in_corners = (white[0], white[2]) == (Some(File::A), Some(File::H));
    Color::ALL.into_iter().all(is_at_home) || rooks.count() == 4 && white == black && !is_in_corners
}

/// How castling rights are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Letters {
    /// `KQkq` for the outermost rooks, and files for the others.
    Sides,
    Files,
}

impl Letters {
    /// Sides, unless they would be read as stale rights.
    #[inline]
    pub(super) fn that_read_back(Setup { board, castling_rooks, .. }: &Setup) -> Letters {
        let is_standard = (*castling_rooks & !standard_rooks(board)).is_empty();
        if is_standard || looks_like_chess960(board, *castling_rooks) {
            Letters::Sides
        } else {
            Letters::Files
        }
    }
}

/// Adds the field.
#[inline]
pub(super) fn write(setup: &Setup, letters: Letters, text: &mut FenText) {
    let start = text.len();
    for color in Color::ALL {
        let mut rights = setup.castling_rooks & color.back_rank();
        while let Some(rook) = rights.last() {
            rights ^= rook;
            let king = back_rank_king(&setup.board, color).filter(|_| letters == Letters::Sides);
            let rooks = setup.board.pieces(color, Role::Rook);
            let is_outermost = |side: CastlingSide| {
                king.and_then(|king| side.outermost(king, rooks)) == Some(rook)
            };
            let letter = match CastlingSide::ALL.into_iter().find(|&side| is_outermost(side)) {
                Some(CastlingSide::King) => 'k',
                Some(CastlingSide::Queen) => 'q',
                None => rook.file().char(),
            };
            text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    if text.len() == start {
        text.push('-');
    }
}
