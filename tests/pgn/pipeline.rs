//! The parallel path gives what the sequential one gives.

use std::{fs, num::NonZeroUsize, ops::ControlFlow};

use tabiya::{
    pgn::{Error, RawGame},
    toolkit::{Event, Input, Pipeline},
};
use tempfile::NamedTempFile;

use crate::{
    random::{Damaged, holds},
    support::{each_game, line_of},
};

fn file_of(text: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

fn summary(game: RawGame<'_>) -> String {
    let tags: Vec<_> = game.tags().collect();
    format!("{} {} {:?} {tags:?} {}", game.offset(), game.line(), game.text(), line_of(game))
}

fn summaries(pipeline: Pipeline, threads: usize, limit: usize) -> Vec<String> {
    let mut all = Vec::new();
    let worker = |game: &RawGame<'_>, _: &mut dyn FnMut(Error)| Ok(Some(summary(*game)));
    let consume = |event: Event<'_, String>| {
        if let Event::Game(summary, origin) = event {
            all.push(summary);
            assert_eq!(origin.number, all.len() as u64);
        }
        Ok(if all.len() == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    pipeline.threads(NonZeroUsize::new(threads).unwrap()).run(worker, consume).unwrap();
    all
}

#[test]
fn damaged_input_reads_the_same_wherever_it_is_cut() {
    fn property(Damaged(text): Damaged) -> bool {
        let file = file_of(&text);
        let whole = each_game(Input::open(&file).unwrap(), summary).unwrap_or_default();
        (1..text.len()).step_by(211).all(|bytes| {
            let pipeline = Pipeline::new([file.path()]).batch_bytes(bytes);
            summaries(pipeline, 1 + bytes % 3, usize::MAX) == whole
        })
    }
    holds(100, property as fn(_) -> _);
}

#[test]
fn files_with_no_evident_boundary_are_cut_too() {
    for game in
        ["1. e4 e5 *\n", "[White \"a\"] 1. e4 * ", "[Event \"a\"]\r\r1. e4\r\r", "[Site \"a\"]\n\n"]
    {
        let file = file_of(game.repeat(600));
        let whole = each_game(Input::open(&file).unwrap(), summary).unwrap();
        assert_eq!(whole.len(), 600);
        assert_eq!(summaries(Pipeline::new([file.path()]).batch_bytes(1500), 3, usize::MAX), whole);
    }
}

#[test]
fn a_run_stops_early_even_with_a_huge_game_waiting() {
    let huge = format!("[Event \"a\"]\n\n1. e4 {{{}}} *\n\n", "a".repeat(700_000));
    let file = file_of(("[Event \"b\"]\n\n1. d4 *\n\n".repeat(10) + &huge).repeat(3));
    for limit in [1, 11, 33] {
        assert_eq!(summaries(Pipeline::new([file.path()]), 4, limit).len(), limit);
    }
}
