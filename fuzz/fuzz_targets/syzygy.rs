//! Any bytes are refused as a table, or rank only legal moves.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use tabiya::{Game, Position, syzygy::Tablebases};

const ENDINGS: [(&str, &str); 4] = [
    ("KRvK", "8/8/8/8/8/2k5/8/KR6 w - -"),
    ("KPvK", "8/8/8/4k3/8/8/1P6/K7 w - -"),
    ("KNNvK", "8/8/8/8/8/3k4/8/KNN5 b - -"),
    ("KPvKP", "8/6p1/8/4k3/8/8/1P6/K7 b - -"),
];

const SIGNATURES: [(&str, [u8; 4]); 2] =
    [("rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("rtbz", [0xd7, 0x66, 0x0c, 0xa5])];

fuzz_target!(|bytes: &[u8]| {
    // Only a file with its signature, and 16 bytes more than a multiple of 64, is read at all.
    let mut bytes = bytes.to_vec();
    bytes.resize(bytes.len().saturating_sub(16).max(1).next_multiple_of(64) + 16, 0);
    let (folder, mut paths) = (tempfile::tempdir().unwrap(), Vec::new());
    for (extension, signature) in SIGNATURES {
        bytes[..4].copy_from_slice(&signature);
        for (ending, _) in ENDINGS {
            let path = folder.path().join(ending).with_extension(extension);
            fs::write(&path, &bytes).unwrap();
            paths.push(path);
        }
    }
    let tables = Tablebases::from_files(&paths, |_, _| {});
    for (_, fen) in ENDINGS {
        let game = Game::random(fen.parse::<Position>().unwrap(), 4, bytes.len() as u64);
        for (position, _) in game.plies() {
            let _ = (tables.stored_wdl(position), tables.probe_dtz(position));
        }
        let ranked = tables.ranked_moves_in(&game).unwrap_or_default();
        assert!(ranked.iter().all(|it| game.position().is_legal(it.mv)));
    }
});
