//! The squares that each piece attacks, from tables computed at compile time.
//!
//! ```
//! use tabiya::{Bitboard, Square, attacks};
//!
//! let blocker = Bitboard::from(Square::A3);
//! let reach = attacks::rook(Square::A1, blocker);
//! assert!(reach.contains(Square::A3) && !reach.contains(Square::A4));
//! ```

use super::{
    Bitboard, Color, Piece, Role, Square,
    tables::{self, BISHOP, ROOK},
};

/// The squares where a pawn could capture.
#[inline(always)]
#[must_use]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][square.index()])
}

/// The squares where any of these pawns could capture.
#[inline(always)]
#[must_use]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let [west, east] = color.capture_directions();
    pawns.shift(west) | pawns.shift(east)
}

/// The squares a knight's move away.
#[inline(always)]
#[must_use]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

/// The neighbouring squares.
#[inline(always)]
#[must_use]
pub fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

/// The diagonals from `square`, each up to and including its first occupied square.
#[inline(always)]
#[must_use]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP.attacks(square, occupied)
}

/// The file and rank from `square`, each way up to and including the first occupied square.
#[inline(always)]
#[must_use]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK.attacks(square, occupied)
}

/// The attacks of a bishop and a rook together.
#[inline(always)]
#[must_use]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The attacks of any piece.
#[inline(always)]
#[must_use]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares strictly between two on one file, rank or diagonal; otherwise none.
#[inline(always)]
#[must_use]
pub fn between(a: Square, b: Square) -> Bitboard {
    tables::between(a, b)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(square: Square) -> Bitboard {
    BISHOP.rays(square)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(square: Square) -> Bitboard {
    ROOK.rays(square)
}

static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static KNIGHT: [u64; 64] =
    leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING: [u64; 64] =
    leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);

const fn leaps(offsets: &[(i8, i8)]) -> [u64; 64] {
    let mut table = [0; 64];
    let mut leap = 0;
    while leap < 64 * offsets.len() {
        let (files, ranks) = offsets[leap / 64];
        if let Some(target) = Square::ALL[leap % 64].offset(files, ranks) {
            table[leap % 64] |= 1 << target.index();
        }
        leap += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;
    use crate::Direction;

    fn walk(
        from: Square,
        direction: Direction,
        occupied: Bitboard,
    ) -> impl Iterator<Item = Square> {
        let step = move |at: &Square| at.step(direction).filter(|_| !occupied.contains(*at));
        successors(from.step(direction), step)
    }

    fn assert_matches_walking(attacks: fn(Square, Bitboard) -> Bitboard, first_direction: usize) {
        for square in Square::ALL {
            let (rays, mut occupied) = (attacks(square, Bitboard::EMPTY), Bitboard::EMPTY);
            loop {
                let directions = Direction::ALL.into_iter().skip(first_direction).step_by(2);
                let walked = directions.flat_map(|way| walk(square, way, occupied)).collect();
                assert_eq!(attacks(square, occupied), walked);
                occupied = Bitboard(occupied.0.wrapping_sub(rays.0)) & rays;
                if occupied.is_empty() {
                    break;
                }
            }
        }
    }

    #[test]
    fn slider_tables_are_right_for_every_set_of_blockers() {
        assert_matches_walking(rook, 0);
        assert_matches_walking(bishop, 1);
        for square in Square::ALL {
            assert_eq!(straights(square), rook(square, Bitboard::EMPTY));
            assert_eq!(diagonals(square), bishop(square, Bitboard::EMPTY));
        }
    }

    #[test]
    fn between_is_empty_off_a_line() {
        assert_eq!(between(Square::A1, Square::C3), Square::B2.into());
        assert_eq!(between(Square::A1, Square::B3), Bitboard::EMPTY);
    }
}
