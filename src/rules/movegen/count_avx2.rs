//! Counts legal moves with AVX2, for all pieces at once and almost without branches.
//!
//! A vector has one lane for each axis: file, rank, diagonal, antidiagonal. Two sliders never
//! reach one square in the same direction, so the moves are the population count of the lanes.

use std::arch::x86_64::*;

use super::generator::pinned_men;
use crate::{
    board::{Bitboard, Color, Rank, Role, attacks},
    rules::{Position, castling::legal_castlings},
};

const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H: u64 = NOT_A >> 1;
const NOT_AB: u64 = NOT_A & NOT_A << 1;
const NOT_GH: u64 = NOT_H & NOT_H >> 1;

macro_rules! avx2 {
    ($($function:item)*) => { $(#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")] #[inline] $function)* };
}

/// Where sliding may go on, toward higher squares (`UP`) or lower ones.
struct Slide<const UP: bool> {
    /// The empty squares that end a free run of one, two and four steps.
    free: [__m256i; 3],
}

impl<const UP: bool> Slide<UP> {
    avx2! {
        fn new(empty: __m256i) -> Self {
            let one = and(empty, Self::landing());
            let two = and(one, Self::steps(one, 1));
            Slide { free: [one, two, and(two, Self::steps(two, 2))] }
        }

        /// The squares that a step can reach without wrapping around the board.
        fn landing() -> __m256i {
            if UP { lanes([!0, NOT_A, NOT_A, NOT_H]) } else { lanes([!0, NOT_H, NOT_H, NOT_A]) }
        }

        fn steps(squares: __m256i, count: u64) -> __m256i {
            shift(UP, squares, lanes([8 * count, count, 9 * count, 7 * count]))
        }

        fn step(squares: __m256i) -> __m256i {
            and(Self::steps(squares, 1), Self::landing())
        }

        /// A Kogge-Stone fill: the attacks of all the sliders in each lane.
        fn attacks(&self, mut sliders: __m256i) -> __m256i {
            sliders = or(sliders, and(self.free[0], Self::steps(sliders, 1)));
            sliders = or(sliders, and(self.free[1], Self::steps(sliders, 2)));
            sliders = or(sliders, and(self.free[2], Self::steps(sliders, 4)));
            Self::step(sliders)
        }
    }
}

avx2! {
    /// The number of legal moves but for en passant captures.
    pub(super) fn count_for<const WHITE: bool>(position: &Position) -> usize {
        let us = if WHITE { Color::White } else { Color::Black };
        let board = position.board();
        let (ours, theirs) = (splat(board.by_color(us)), splat(board.by_color(!us)));
        let empty = without(splat(Bitboard::FULL), or(ours, theirs));
        let (up, down) = (Slide::<true>::new(empty), Slide::<false>::new(empty));
        // With a blend, the compiler loads both sets at once, which stalls just after a move.
        let rooks = and(splat(board.by_role(Role::Rook)), lanes([!0, !0, 0, 0]));
        let bishops = and(splat(board.diagonal_sliders()), lanes([0, 0, !0, !0]));
        let sliders = or(or(rooks, bishops), splat(board.by_role(Role::Queen)));
        let knights = splat(board.by_role(Role::Knight));
        let king = and(ours, splat(board.by_role(Role::King)));

        let their_sliders = and(sliders, theirs);
        let (hit_up, hit_down) = (up.attacks(their_sliders), down.attacks(their_sliders));
        let king_square = position.king(us);
        // Few sliders are on a line with the king, so following those is quicker than its fills.
        let (mut pinned, mut movable) = (_mm256_setzero_si256(), ours);
        if pinned_men(position, us).any() {
            std::hint::cold_path();
            // A pinned man stands where an enemy ray meets the king's, and stays on that axis.
            let meeting = or(and(hit_up, down.attacks(king)), and(hit_down, up.attacks(king)));
            pinned = union(meeting);
            movable = without(ours, without(pinned, meeting));
        }

        let has_knights = board.by_role(Role::Knight).any();
        let mut hit = or(hit_up, hit_down);
        if has_knights {
            let [leaps_up, leaps_down] = knight_leaps(and(knights, theirs));
            hit = or(hit, or(leaps_up, leaps_down));
        }
        let mut threats = first(union(hit))
            | attacks::pawns(!us, board.pieces(!us, Role::Pawn))
            | attacks::king(position.king(!us));
        let mut allowed = without(splat(Bitboard::FULL), ours);
        let mut others = 0;
        if threats.contains(king_square) {
            let checkers = board.attackers(king_square, !us, board.occupied());
            let evasions = checkers | attacks::between(king_square, checkers.first_or_a1());
            allowed = if checkers.has_several() { _mm256_setzero_si256() } else { splat(evasions) };
            let behind_king = or(Slide::<true>::step(and(hit_up, king)), Slide::<false>::step(and(hit_down, king)));
            threats |= first(union(behind_king));
        } else {
            legal_castlings(position, us, threats, first(pinned), |_| others += 1);
        }
        others += (attacks::king(king_square) & !board.by_color(us) & !threats).count();

        let pawns = and(pawn_moves(us, and(movable, splat(board.by_role(Role::Pawn))), empty, theirs), allowed);
        if (board.pieces(us, Role::Pawn) & Rank::Seventh.relative_to(us)).any() {
            others += 3 * total(byte_counts(and(pawns, splat(Bitboard::BACK_RANKS))));
        }
        let our_sliders = and(sliders, movable);
        let mut counts = byte_counts(pawns);
        let mut add = |targets| counts = _mm256_add_epi8(counts, byte_counts(and(targets, allowed)));
        add(up.attacks(our_sliders));
        add(down.attacks(our_sliders));
        if has_knights {
            let [leaps_up, leaps_down] = knight_leaps(without(and(knights, ours), pinned));
            add(leaps_up);
            add(leaps_down);
        }
        others + total(counts)
    }

    /// The targets of steps, double steps and the two captures. Double steps take the rank's lane.
    fn pawn_moves(us: Color, pawns: __m256i, empty: __m256i, theirs: __m256i) -> __m256i {
        let is_white = us == Color::White;
        let pawns = _mm256_permute4x64_epi64::<0b11_10_00_00>(pawns);
        let fourth_rank = Bitboard::from(Rank::Fourth.relative_to(us)).0;
        let landing = if is_white { [!0, fourth_rank, NOT_A, NOT_H] } else { [!0, fourth_rank, NOT_H, NOT_A] };
        let walkable = and(empty, shift(is_white, empty, lanes([0, 8, 0, 0])));
        let targets = and(_mm256_blend_epi32::<0xf0>(walkable, theirs), lanes(landing));
        and(shift(is_white, pawns, lanes([8, 16, 9, 7])), targets)
    }

    fn knight_leaps(knights: __m256i) -> [__m256i; 2] {
        let distances = lanes([17, 15, 10, 6]);
        [
            and(shift(true, knights, distances), lanes([NOT_A, NOT_H, NOT_AB, NOT_GH])),
            and(shift(false, knights, distances), lanes([NOT_H, NOT_A, NOT_GH, NOT_AB])),
        ]
    }

    fn byte_counts(squares: __m256i) -> __m256i {
        let (low_half, high_half) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let bits_in_nibble = lanes([low_half, high_half, low_half, high_half]);
        let count = |nibbles| _mm256_shuffle_epi8(bits_in_nibble, and(nibbles, _mm256_set1_epi8(15)));
        _mm256_add_epi8(count(squares), count(_mm256_srli_epi16::<4>(squares)))
    }

    fn total(bytes: __m256i) -> usize {
        let halves = _mm_add_epi8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
        let quarters = _mm_add_epi8(halves, _mm_unpackhi_epi64(halves, halves));
        _mm_cvtsi128_si32(_mm_sad_epu8(quarters, _mm_setzero_si128())) as usize
    }

    /// The union of all four lanes, in each of them.
    fn union(squares: __m256i) -> __m256i {
        let pairs = or(squares, _mm256_shuffle_epi32::<0b01_00_11_10>(squares));
        or(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs))
    }

    fn first(squares: __m256i) -> Bitboard {
        Bitboard(_mm256_extract_epi64::<0>(squares) as u64)
    }

    fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
        _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
    }

    fn splat(squares: Bitboard) -> __m256i {
        _mm256_set1_epi64x(squares.0 as i64)
    }

    fn shift(up: bool, squares: __m256i, bits: __m256i) -> __m256i {
        if up { _mm256_sllv_epi64(squares, bits) } else { _mm256_srlv_epi64(squares, bits) }
    }

    fn and(a: __m256i, b: __m256i) -> __m256i {
        _mm256_and_si256(a, b)
    }

    fn or(a: __m256i, b: __m256i) -> __m256i {
        _mm256_or_si256(a, b)
    }

    fn without(squares: __m256i, removed: __m256i) -> __m256i {
        _mm256_andnot_si256(removed, squares)
    }
}
