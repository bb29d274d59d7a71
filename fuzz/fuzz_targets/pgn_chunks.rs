//! The pipeline reads what the sequential reader does, wherever in the input its chunks end.

#![no_main]

use std::{fs, num::NonZeroUsize, ops::ControlFlow};

use libfuzzer_sys::fuzz_target;
use tabiya::{
    pgn::{Error, RawGame, Reader},
    toolkit::{Event, Input, Pipeline},
};
use tempfile::NamedTempFile;

fuzz_target!(|bytes: &[u8]| {
    // A chunk ends no earlier than 1 KiB into the file, and looks as far ahead.
    let padding = format!("[Event \"padding\"]\n\n{{{}}} *\n\n", "-".repeat(1024));
    let text = [padding.as_bytes(), bytes, b"\n\n", padding.as_bytes()].concat();
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, &text).unwrap();
    let (mut reader, mut whole) = (Reader::new(Input::open(&file).unwrap()), Vec::new());
    while let Ok(Some(game)) = reader.next_game() {
        whole.push(summary(&game));
    }
    let offset = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (bytes.len() + 1);
    for end in [offset, bytes.len(), 1024 + offset] {
        assert_eq!(in_chunks(&file, padding.len() + end), whole);
    }
});

/// Where a game lies, its line, and what is wrong with it.
type Summary = (u64, usize, u64, Result<usize, Error>, Vec<Error>);

fn summary(game: &RawGame<'_>) -> Summary {
    let mut warnings = Vec::new();
    let plies = game.check(|warning| warnings.push(warning));
    warnings.extend(game.warnings());
    (game.offset(), game.bytes().len(), game.line(), plies, warnings)
}

fn in_chunks(file: &NamedTempFile, bytes: usize) -> Vec<Summary> {
    let mut all = Vec::new();
    let pipeline = Pipeline::new([file.path()]).threads(NonZeroUsize::MIN).batch_bytes(bytes);
    let collect = |event: Event<'_, Summary>| {
        if let Event::Game(summary, _) = event {
            all.push(summary);
        }
        Ok(ControlFlow::Continue(()))
    };
    pipeline.run(|game, _| Ok(Some(summary(game))), collect).unwrap();
    all
}
