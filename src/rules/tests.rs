//! Tests that need the generator's private entries, or moves that no position hands out.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{Move, MoveList, Position, movegen::Selection};
use crate::cpu::Cpu;

/// The perft positions, each followed by a random game of at most `plies`.
fn positions(plies: usize) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(1);
    let lines = include_str!("../../tests/data/perft.txt").lines();
    let mut positions = Vec::new();
    for (fen, _) in lines.filter_map(|line| line.split_once(';')) {
        let next = |last: &Position| last.legal_moves().choose(&mut rng).map(|&mv| last.after(mv));
        positions.extend(std::iter::successors(Some(fen.parse().unwrap()), next).take(plies));
    }
    positions
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.into_iter().collect();
    moves.sort();
    moves
}

fn every_move() -> impl Iterator<Item = Move> {
    (0..=u16::MAX).filter_map(Move::from_bits)
}

#[test]
fn is_legal_agrees_with_the_generator_on_every_move() {
    for position in positions(24) {
        let accepted: Vec<Move> = every_move().filter(|&mv| position.is_legal(mv)).collect();
        assert_eq!(accepted, sorted(position.legal_moves()), "{position}");
    }
}

#[test]
fn a_refused_move_has_a_reason_and_changes_nothing() {
    for position in positions(1) {
        for mv in every_move().filter(|&mv| !position.is_legal(mv)) {
            let mut copy = position;
            assert!(!copy.play(mv).unwrap_err().to_string().is_empty());
            assert_eq!(copy, position);
        }
    }
}

#[test]
fn tuned_and_portable_paths_agree() {
    for position in positions(200) {
        let portable = position.list_on(Cpu::PORTABLE);
        for cpu in Cpu::available() {
            let moves = position.list_on(cpu);
            assert_eq!(moves, portable, "{position} on {cpu:?}");
            assert_eq!(position.count_on(cpu), moves.len(), "{position} on {cpu:?}");
        }
    }
}

#[test]
fn noisy_and_quiet_moves_divide_the_legal_ones() {
    for position in positions(200) {
        let is_noisy = |&mv: &Move| position.is_capture(mv) || mv.promotion().is_some();
        let (noisy, quiet): (Vec<_>, _) = position.legal_moves().into_iter().partition(is_noisy);
        for (selection, expected) in [(Selection::Noisy, noisy), (Selection::Quiet, quiet)] {
            let mut moves = MoveList::default();
            position.add_moves(selection, &mut moves);
            assert_eq!(sorted(moves), sorted(expected), "{position}");
        }
    }
}

#[test]
fn illegal_unchecked_play_never_panics() {
    let mut rng = StdRng::seed_from_u64(2);
    for mut position in positions(3) {
        for _ in 0..300 {
            let Some(mv) = Move::from_bits(rng.random()) else { continue };
            let _ = (position.san(mv).to_string(), position.play(mv).map_err(|it| it.to_string()));
            position.play_unchecked(mv);
            assert!(position.legal_moves().len() <= position.count_on(Cpu::PORTABLE));
            // The vector count may differ on a meaningless board, but must not panic either.
            let _ = position.count_legal_moves();
            let _ = (position.legal_captures(), position.is_checkmate(), position.pinned());
            let _ = (position.to_string(), position.shredder_fen(), position.after_null_move());
        }
    }
}
