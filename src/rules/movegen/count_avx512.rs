//! Counts legal moves with AVX-512, for all pieces at once and almost without branches.
//!
//! A vector has one lane for each of the eight directions. Two men never reach one square in the
//! same direction, so the moves are the population count of the lanes.

use std::arch::x86_64::*;

use crate::{
    board::{Bitboard, Color, Rank, Role, attacks},
    rules::{Position, castling::legal_castlings},
};

const ALL: u64 = !0;
const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H: u64 = NOT_A >> 1;
const NOT_AB: u64 = NOT_A & NOT_A << 1;
const NOT_GH: u64 = NOT_H & NOT_H >> 1;
const NOT_1: u64 = ALL << 8;
const NOT_8: u64 = ALL >> 8;

/// A way to move for each lane: what it adds to a square's number, and where it can land without
/// having wrapped around the board.
struct Ways {
    strides: [i64; 8],
    landing: [u64; 8],
}

/// North, east, north-east and north-west, and then their opposites.
#[rustfmt::skip]
const STEPS: Ways = Ways {
    strides: [8, 1, 9, 7, -8, -1, -9, -7],
    landing: [NOT_1, NOT_A, NOT_1 & NOT_A, NOT_1 & NOT_H, NOT_8, NOT_H, NOT_8 & NOT_H, NOT_8 & NOT_A],
};

#[rustfmt::skip]
const LEAPS: Ways = Ways {
    strides: [17, 15, 10, 6, -17, -15, -10, -6],
    landing: [
        NOT_1 << 8 & NOT_A, NOT_1 << 8 & NOT_H, NOT_1 & NOT_AB, NOT_1 & NOT_GH,
        NOT_8 >> 8 & NOT_H, NOT_8 >> 8 & NOT_A, NOT_8 & NOT_GH, NOT_8 & NOT_AB,
    ],
};

const STRAIGHT_LANES: [u64; 8] = [ALL, ALL, 0, 0, ALL, ALL, 0, 0];
const PAWN_STEP_LANES: [[u64; 8]; 2] = [[ALL, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, ALL, 0, 0, 0]];
const PAWN_CAPTURE_LANES: [[u64; 8]; 2] =
    [[0, 0, ALL, ALL, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, ALL, ALL]];

macro_rules! avx512 {
    ($($function:item)*) => {
        $(#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512vl,avx512vpopcntdq")] #[inline] $function)*
    };
}

/// Where sliding may go on: the empty squares that end a free run of one, two and four steps.
struct Slide([__m512i; 3]);

impl Slide {
    avx512! {
        fn new(empty: __m512i) -> Slide {
            let one = and(empty, lanes(STEPS.landing));
            let two = and(one, rotate(one, &STEPS, 1));
            Slide([one, two, and(two, rotate(two, &STEPS, 2))])
        }

        /// A Kogge-Stone fill: the attacks of all the sliders in each lane.
        fn attacks(&self, mut sliders: __m512i) -> __m512i {
            sliders = or(sliders, and(self.0[0], rotate(sliders, &STEPS, 1)));
            sliders = or(sliders, and(self.0[1], rotate(sliders, &STEPS, 2)));
            sliders = or(sliders, and(self.0[2], rotate(sliders, &STEPS, 4)));
            go(sliders, &STEPS)
        }
    }
}

avx512! {
    /// The number of legal moves but for en passant captures.
    pub(super) fn count_for<const WHITE: bool>(position: &Position) -> usize {
        let us = if WHITE { Color::White } else { Color::Black };
        let board = position.board();
        let (ours, theirs) = (splat(board.by_color(us)), splat(board.by_color(!us)));
        let [pawns, knights, bishops, rooks, queens, kings] = [
            splat(board.by_role(Role::Pawn)),
            splat(board.by_role(Role::Knight)),
            splat(board.by_role(Role::Bishop)),
            splat(board.by_role(Role::Rook)),
            splat(board.by_role(Role::Queen)),
            splat(board.by_role(Role::King)),
        ];
        let empty = without(splat(Bitboard::FULL), or(ours, theirs));
        let slide = Slide::new(empty);
        // Any other blend lets the compiler load both sets at once, which stalls just after a move.
        let sliders = or(queens, _mm512_ternarylogic_epi64::<0xca>(lanes(STRAIGHT_LANES), rooks, bishops));
        let (king, king_square) = (and(kings, ours), position.king(us));

        let hit = slide.attacks(and(sliders, theirs));
        let seen = slide.attacks(king);
        // Where an enemy ray meets the king's: a pinned piece, or the squares that block a check.
        let meeting = and(hit, opposite(seen));
        // A branch, so that the usual case need not wait for the enemy's fill.
        let (mut pinned, mut movable) = (_mm512_setzero_si512(), ours);
        if _mm512_test_epi64_mask(meeting, ours) != 0 {
            std::hint::cold_path();
            let on_axis = or(meeting, opposite(meeting));
            pinned = union_of_half(on_axis);
            movable = without(ours, without(pinned, on_axis));
        }

        let steppers = and(theirs, or(kings, and(pawns, lanes(PAWN_CAPTURE_LANES[(!us).index()]))));
        let mut threats = union(or(hit, or(go(steppers, &STEPS), go(and(knights, theirs), &LEAPS))));
        let mut allowed = without(splat(Bitboard::FULL), ours);
        let mut others = 0;
        if threats.contains(king_square) {
            std::hint::cold_path();
            let pawn_checks = and(go(king, &STEPS), and(pawns, lanes(PAWN_CAPTURE_LANES[us.index()])));
            let leaper_checks = or(pawn_checks, and(go(king, &LEAPS), knights));
            let checkers = union(and(theirs, or(leaper_checks, and(seen, sliders))));
            let blocks = attacks::between(king_square, checkers.first_or_a1());
            allowed = splat(if checkers.has_several() { Bitboard::EMPTY } else { checkers | blocks });
            threats |= union(go(and(hit, king), &STEPS));
        } else {
            legal_castlings(position, us, threats, first(pinned), |_| others += 1);
        }
        others += (attacks::king(king_square) & !board.by_color(us) & !threats).count();

        let pawn_targets = and(pawn_moves(us, and(pawns, movable), empty, theirs), allowed);
        if (board.pieces(us, Role::Pawn) & Rank::Seventh.relative_to(us)).any() {
            others += 3 * total(_mm512_popcnt_epi64(and(pawn_targets, splat(Bitboard::BACK_RANKS))));
        }
        let steps = or(pawn_targets, and(slide.attacks(and(sliders, movable)), allowed));
        let leaps = and(go(without(and(knights, ours), pinned), &LEAPS), allowed);
        others + total(_mm512_add_epi64(_mm512_popcnt_epi64(steps), _mm512_popcnt_epi64(leaps)))
    }

    /// The targets of steps, double steps and the two captures.
    fn pawn_moves(us: Color, pawns: __m512i, empty: __m512i, theirs: __m512i) -> __m512i {
        let walkable = and(empty, lanes(PAWN_STEP_LANES[us.index()]));
        let prey = and(theirs, lanes(PAWN_CAPTURE_LANES[us.index()]));
        let third_rank = splat(Rank::Third.relative_to(us).into());
        let halfway = and(rotate(pawns, &STEPS, 1), and(walkable, third_rank));
        and(go(or(pawns, halfway), &STEPS), or(walkable, prey))
    }

    fn go(men: __m512i, ways: &Ways) -> __m512i {
        and(rotate(men, ways, 1), lanes(ways.landing))
    }

    fn rotate(squares: __m512i, ways: &Ways, times: i64) -> __m512i {
        let [a, b, c, d, e, f, g, h] = ways.strides;
        let strides = _mm512_setr_epi64(a, b, c, d, e, f, g, h);
        _mm512_rolv_epi64(squares, _mm512_mullox_epi64(strides, _mm512_set1_epi64(times)))
    }

    /// Exchanges the lanes of opposite directions.
    fn opposite(squares: __m512i) -> __m512i {
        _mm512_shuffle_i64x2::<0b01_00_11_10>(squares, squares)
    }

    /// The union of the four lanes of each half, in each of them.
    fn union_of_half(squares: __m512i) -> __m512i {
        let pairs = or(squares, _mm512_shuffle_epi32::<0b01_00_11_10>(squares));
        or(pairs, _mm512_permutex_epi64::<0b01_00_11_10>(pairs))
    }

    fn union(squares: __m512i) -> Bitboard {
        Bitboard(_mm512_reduce_or_epi64(squares) as u64)
    }

    /// The sum of lanes that are each below 256.
    fn total(counts: __m512i) -> usize {
        _mm_cvtsi128_si32(_mm_sad_epu8(_mm512_cvtepi64_epi8(counts), _mm_setzero_si128())) as usize
    }

    fn first(squares: __m512i) -> Bitboard {
        Bitboard(_mm_cvtsi128_si64(_mm512_castsi512_si128(squares)) as u64)
    }

    fn lanes([a, b, c, d, e, f, g, h]: [u64; 8]) -> __m512i {
        _mm512_setr_epi64(a as i64, b as i64, c as i64, d as i64, e as i64, f as i64, g as i64, h as i64)
    }

    fn splat(squares: Bitboard) -> __m512i {
        _mm512_set1_epi64(squares.0 as i64)
    }

    fn and(a: __m512i, b: __m512i) -> __m512i {
        _mm512_and_si512(a, b)
    }

    fn or(a: __m512i, b: __m512i) -> __m512i {
        _mm512_or_si512(a, b)
    }

    fn without(squares: __m512i, removed: __m512i) -> __m512i {
        _mm512_andnot_si512(removed, squares)
    }
}
