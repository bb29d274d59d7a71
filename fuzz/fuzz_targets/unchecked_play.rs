//! Any moves, played unchecked, leave a position that every call can take. Run it with a sanitizer.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::fuzz_target;
use tabiya::{CastlingStyle, Game, Move, Position, Setup, book, perft};

fuzz_target!(|input: (u16, Vec<(bool, u16)>)| {
    let mut position = Position::chess960(input.0 % 960).unwrap();
    // Moves can only be had from positions, so illegal ones are taken from earlier turns.
    let mut seen: Vec<Move> = Position::default().legal_moves().to_vec();
    for (passes, age) in input.1 {
        seen.extend(position.legal_moves());
        let mv = seen[seen.len() - 1 - usize::from(age) % seen.len()];
        black_box((position.san(mv).to_string(), position.uci(mv, CastlingStyle::Chess960)));
        black_box(Game::new(position).play(mv).map_err(|cause| cause.to_string())).ok();
        position.play_unchecked(mv);
        position = position.after_null_move().filter(|_| passes).unwrap_or(position);
        black_box((
            position.count_legal_moves(),
            position.legal_captures(),
            position.pinned_men(position.turn()),
        ));
        black_box((position.to_string(), position.shredder_fen(), book::key(&position)));
        black_box((Game::new(position).outcome(), Position::try_from(Setup::from(position)).ok()));
    }
    black_box(perft(&position, 2));
});
