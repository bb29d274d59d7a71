//! Tests that need the generator's private entries, or moves that no position hands out.

use std::{env, fs};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{Move, MoveList, Mover, Position, movegen::Selection};
use crate::{Bitboard, CastlingStyle, Color, Piece, Role, Setup, Square, cpu::Cpu};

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
fn the_fast_path_resolves_ordinary_moves_as_the_generator_does() {
    let mut resolved = 0;
    for position in positions(40) {
        let moves = position.legal_moves();
        for (role, to) in Role::ALL.into_iter().flat_map(|role| Square::ALL.map(|to| (role, to))) {
            let is_meant = |mv: &&Move| (mv.role(), mv.to()) == (role, to) && !mv.is_special();
            let meant: Vec<Move> = moves.iter().filter(is_meant).copied().collect();
            for captures in [false, true] {
                let resolve = |origins| {
                    let mv = position.resolve_ordinary(Mover::new(role, origins, captures), to)?;
                    let mut next = position;
                    next.play_ordinary(mv);
                    let expected = position.after(mv.to_move());
                    assert_eq!(
                        (next, next.zobrist()),
                        (expected, expected.zobrist()),
                        "{position}"
                    );
                    Some(mv.to_move())
                };
                let fitting: Vec<Move> = meant
                    .iter()
                    .copied()
                    .filter(|&mv| position.is_capture(mv) == captures)
                    .collect();
                if let Some(mv) = resolve(Bitboard::FULL) {
                    assert_eq!(fitting, [mv], "{position}");
                    resolved += 1;
                }
                for mv in fitting {
                    assert_eq!(resolve(mv.from().into()), Some(mv), "{position}");
                }
            }
        }
    }
    assert!(resolved > 10_000, "{resolved}");
}

fn assert_paths_agree(position: &Position) -> MoveList {
    let portable = position.list_on(Cpu::PORTABLE);
    for cpu in Cpu::available() {
        assert_eq!(position.list_on(cpu), portable, "{position} on {cpu:?}");
        assert_eq!(position.count_on(cpu), portable.len(), "{position} on {cpu:?}");
    }
    portable
}

#[test]
fn tuned_and_portable_paths_agree() {
    positions(200).iter().for_each(|position| drop(assert_paths_agree(position)));
}

#[test]
fn paths_agree_on_scattered_men() {
    let mut rng = StdRng::seed_from_u64(3);
    let (mut double_checks, mut pins) = (0, 0);
    for _ in 0..20_000 {
        let mut setup = Setup { turn: Color::ALL[rng.random_range(0..2)], ..Setup::empty() };
        let men = rng.random_range(0..14);
        let others = (0..men).map(|_| {
            Piece::new(Color::ALL[rng.random_range(0..2)], Role::ALL[rng.random_range(0..5)])
        });
        let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
        for piece in others.chain(kings).collect::<Vec<_>>() {
            setup.board.set(Square::ALL[rng.random_range(0..64)], Some(piece));
        }
        if let Ok(position) = Position::try_from(setup) {
            assert_paths_agree(&position);
            double_checks += usize::from(position.checkers().has_several());
            pins += usize::from(position.pinned_men(position.turn()).any());
        }
    }
    assert!(double_checks > 100 && pins > 100, "{double_checks} and {pins}");
}

/// Compares every path at every node, and returns the number of leaves.
fn perft_on_every_path(position: &Position, depth: u8) -> u64 {
    let moves = assert_paths_agree(position);
    match depth {
        ..=1 => moves.len() as u64,
        _ => moves.iter().map(|&mv| perft_on_every_path(&position.after(mv), depth - 1)).sum(),
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_path_gives_the_published_counts() {
    const MOST_LEAVES: u64 = 300_000;
    let data = env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set");
    let (mut position, mut checked) = (Position::default(), 0);
    for file in fs::read_dir(format!("{data}/perft")).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            if let Some(fen) = line.strip_prefix("epd ") {
                position = Position::from_fen(fen, CastlingStyle::Chess960).unwrap();
            } else if let ["perft", depth, count] = line.split(' ').collect::<Vec<_>>()[..]
                && let count @ ..=MOST_LEAVES = count.parse().unwrap()
            {
                assert_eq!(perft_on_every_path(&position, depth.parse().unwrap()), count);
                checked += 1;
            }
        }
    }
    assert!(checked > 3000, "only {checked} counts were found");
}

#[test]
fn noisy_and_quiet_moves_divide_the_legal_ones() {
    for position in positions(200) {
        let is_noisy = |&mv: &Move| position.is_capture(mv) || mv.promotion().is_some();
        let (noisy, quiet): (Vec<_>, _) = position.legal_moves().into_iter().partition(is_noisy);
        for (selection, expected) in [(Selection::Noisy, noisy), (Selection::Quiet, quiet)] {
            for (cpu, threats) in
                Cpu::available().flat_map(|cpu| [(cpu, None), (cpu, Some(position.threats()))])
            {
                let mut moves = MoveList::default();
                position.add_moves(cpu, selection, threats, &mut moves);
                assert_eq!(sorted(moves), sorted(expected.clone()), "{position}");
            }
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
            for cpu in Cpu::available() {
                let _ = (position.count_on(cpu), position.list_on(cpu));
            }
            let _ = (position.gives_check(mv), position.pack(), position.mirrored());
            let _ = position.exchange(mv, &Default::default());
            let _ = (
                position.legal_captures(),
                position.is_checkmate(),
                position.pinned_men(position.turn()),
            );
            let _ = (position.to_string(), position.shredder_fen(), position.after_null_move());
        }
    }
}
