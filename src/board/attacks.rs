//! The squares that each piece attacks, from tables computed at compile time.
//!
//! ```
//! use tabiya::{Bitboard, Square, attacks};
//!
//! let blocker = Bitboard::from(Square::A3);
//! let reach = attacks::rook(Square::A1, blocker);
//! assert!(reach.contains(Square::A3) && !reach.contains(Square::A4));
//! ```

use super::{Bitboard, Color, Direction, Piece, Role, Square, magics};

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
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(square: Square) -> Bitboard {
    Bitboard(BISHOP.rays[square.index()])
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(square: Square) -> Bitboard {
    Bitboard(ROOK.rays[square.index()])
}

static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static KNIGHT: [u64; 64] =
    leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING: [u64; 64] =
    leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);
static BISHOP: Slider<512> =
    Slider::new([Direction::NorthEast, Direction::NorthWest], magics::BISHOP);
#[allow(long_running_const_eval)]
static ROOK: Slider<4096> = Slider::new([Direction::North, Direction::East], magics::ROOK);

static BETWEEN: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut ray = 0;
    while ray < 64 * 8 {
        let (mut square, direction, mut passed) =
            (Square::ALL[ray / 8], Direction::ALL[ray % 8], 0);
        while let Some(next) = square.step(direction) {
            table[ray / 8][next.index()] = passed;
            passed |= 1 << next.index();
            square = next;
        }
        ray += 1;
    }
    table
};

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

/// Magic lookup with the same number of slots for every square. That wastes address space, but
/// makes the shift a constant and the bounds check needless.
struct Slider<const SLOTS: usize> {
    rays: [u64; 64],
    blockers: [u64; 64],
    magics: [u64; 64],
    attacks: [[u64; SLOTS]; 64],
}

impl<const SLOTS: usize> Slider<SLOTS> {
    const SHIFT: u32 = 64 - SLOTS.ilog2();

    #[inline(always)]
    fn attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let at = square.index();
        let hash = (occupied.0 & self.blockers[at]).wrapping_mul(self.magics[at]);
        Bitboard(self.attacks[at][(hash >> Self::SHIFT) as usize])
    }

    /// Solves the two lines apart and then crosses them, which keeps compilation quick.
    const fn new(axes: [Direction; 2], magics: [u64; 64]) -> Self {
        let mut slider =
            Slider { rays: [0; 64], blockers: [0; 64], magics, attacks: [[0; SLOTS]; 64] };
        let mut at = 0;
        while at < 64 {
            let one = Line::new(Square::ALL[at], axes[0], magics[at]);
            let other = Line::new(Square::ALL[at], axes[1], magics[at]);
            slider.rays[at] = one.cases[0].1 | other.cases[0].1;
            slider.blockers[at] = one.blockers | other.blockers;
            let slots = &mut slider.attacks[at];
            let mut i = 0;
            while i < one.len {
                let (hash, attacks) = one.cases[i];
                let mut j = 0;
                while j < other.len {
                    let case = other.cases[j];
                    slots[(hash.wrapping_add(case.0) >> Self::SHIFT) as usize] = attacks | case.1;
                    j += 1;
                }
                i += 1;
            }
            at += 1;
        }
        slider
    }
}

/// For every set of blockers on one line through a square: its hash and the attacks it leaves.
struct Line {
    blockers: u64,
    cases: [(u64, u64); 64],
    len: usize,
}

impl Line {
    const fn new(square: Square, axis: Direction, magic: u64) -> Line {
        let up = slide(square, axis, 0);
        let down = slide(square, axis.opposite(), 0);
        // A piece on the last square of a ray hides nothing. `axis` leads to higher squares.
        let inner_up = if up == 0 { 0 } else { up ^ (1 << up.ilog2()) };
        let blockers = inner_up | (down & down.wrapping_sub(1));
        let mut line = Line { blockers, cases: [(0, 0); 64], len: 0 };
        let mut subset = 0_u64;
        loop {
            let (above, below) = (subset & up, subset & down | 1);
            let attacks = up & (above ^ above.wrapping_sub(1)) | down & (!0 << below.ilog2());
            line.cases[line.len] = (subset.wrapping_mul(magic), attacks);
            line.len += 1;
            subset = subset.wrapping_sub(blockers) & blockers;
            if subset == 0 {
                return line;
            }
        }
    }
}

const fn slide(mut square: Square, direction: Direction, occupied: u64) -> u64 {
    let mut reached = 0;
    while let Some(next) = square.step(direction) {
        reached |= 1 << next.index();
        if reached & occupied != 0 {
            break;
        }
        square = next;
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_matches_walking<const SLOTS: usize>(slider: &Slider<SLOTS>, first_direction: usize) {
        for square in Square::ALL {
            let (rays, mut occupied) = (slider.rays[square.index()], 0_u64);
            loop {
                let directions = Direction::ALL.into_iter().skip(first_direction).step_by(2);
                let walked = directions.fold(0, |all, way| all | slide(square, way, occupied));
                assert_eq!(slider.attacks(square, Bitboard(occupied)), Bitboard(walked));
                occupied = occupied.wrapping_sub(rays) & rays;
                if occupied == 0 {
                    break;
                }
            }
        }
    }

    #[test]
    fn slider_tables_are_right_for_every_set_of_blockers() {
        assert_matches_walking(&ROOK, 0);
        assert_matches_walking(&BISHOP, 1);
    }

    #[test]
    fn between_is_empty_off_a_line() {
        assert_eq!(between(Square::A1, Square::C3), Square::B2.into());
        assert_eq!(between(Square::A1, Square::B3), Bitboard::EMPTY);
    }
}
