//! Lists legal moves with AVX-512, which writes all moves to a set of targets without a loop.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{MoveList, Selection, Sink, generate};
use crate::{
    board::{Bitboard, Square},
    rules::{Move, MoveKind, Position},
};

/// Adds the moves that the portable generator would, in the same order.
#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi2")]
pub(super) fn add_legal_moves(position: &Position, moves: &mut MoveList) {
    generate(position, Selection::All, &mut Compressing(moves));
}

/// The same for the noisy moves, or else the quiet ones.
#[cfg(any(test, feature = "engine"))]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi2")]
pub(super) fn add_part<const NOISY: bool>(
    position: &Position,
    threats: Option<Bitboard>,
    moves: &mut MoveList,
) {
    let selection = if NOISY { Selection::Noisy } else { Selection::Quiet };
    super::generator::generate_knowing(position, selection, threats, &mut Compressing(moves));
}

/// Only the functions above make one, so it is proof that the processor has those instructions.
struct Compressing<'a>(&'a mut MoveList);

impl Compressing<'_> {
    /// The numbers of the squares in `targets`, a byte each, lowest first.
    #[inline(always)]
    fn numbers(&self, targets: Bitboard) -> __m512i {
        // SAFETY: `self` is proof of the instructions, and the 64 squares take a byte each.
        unsafe {
            let all = _mm512_loadu_si512(Square::ALL.as_ptr().cast());
            _mm512_maskz_compress_epi8(targets.0, all)
        }
    }

    /// Adds the move `first + factor * number` for each of at most 16 targets.
    #[inline(always)]
    fn add_few(&mut self, targets: Bitboard, first: u16, factor: i16) {
        let numbers = self.numbers(targets);
        // SAFETY: `self` is proof of the instructions. Both callers keep the sum between 1 and
        // `u16::MAX` for every square, so no lane is the zero that a `Move` must not be.
        unsafe {
            let words = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(numbers));
            let scaled = _mm256_mullo_epi16(words, _mm256_set1_epi16(factor));
            let moves = _mm256_add_epi16(scaled, _mm256_set1_epi16(first as i16));
            self.0.add_first(targets.count(), std::mem::transmute::<__m256i, [Move; 16]>(moves));
        }
    }
}

impl Sink for Compressing<'_> {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move) {
        self.0.add(targets, make);
    }

    #[inline(always)]
    fn add_piece(&mut self, kind: MoveKind, from: Square, targets: Bitboard) {
        let first = Move::new(kind, from, Square::A1).bits();
        if kind != MoveKind::Queen {
            return self.add_few(targets, first, 1);
        }
        let numbers = self.numbers(targets);
        // SAFETY: `self` is proof of the instructions. Each lane has the bits of `first`, which is
        // a `Move` and so not zero.
        unsafe {
            let words = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(numbers));
            let moves = _mm512_or_si512(words, _mm512_set1_epi16(first as i16));
            self.0.add_first(targets.count(), std::mem::transmute::<__m512i, [Move; 32]>(moves));
        }
    }

    #[inline(always)]
    fn add_pawns(&mut self, kind: MoveKind, stride: i8, targets: Bitboard) {
        self.add_few(targets, Move::of_pawn(kind, stride, Square::A1).bits(), 65);
    }
}
