//! Any bytes are refused as a Polyglot book, or give only legal moves.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Position,
    book::{self, Book},
};

const FENS: [&str; 3] = [
    "startpos",
    "r3k2r/1P6/8/3pP3/8/2N5/6PQ/R3K2R w KQkq d6 0 9",
    "1rk4r/8/8/8/8/8/p7/1RK4R b HBhb - 0 1",
];

fuzz_target!(|bytes: &[u8]| {
    for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
        // No fuzzer would guess a key, so a second book has the position's in every record.
        let mut keyed = bytes.to_vec();
        for record in keyed.chunks_exact_mut(16) {
            record[..8].copy_from_slice(&book::key(&position).to_be_bytes());
        }
        for book in [bytes.to_vec(), keyed].into_iter().flat_map(Book::from_bytes) {
            let entries = book.entries(&position);
            assert!(entries.iter().all(|entry| position.is_legal(entry.mv)));
            let playable = || entries.iter().filter(|entry| entry.weight > 0);
            match book.choose(&position, u64::MAX - bytes.len() as u64) {
                Some(mv) => assert!(playable().any(|entry| entry.mv == mv)),
                None => assert_eq!(playable().count(), 0),
            }
        }
    }
});
