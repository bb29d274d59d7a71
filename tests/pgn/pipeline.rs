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
fn a_chunk_may_end_at_any_byte_of_any_damage() {
    let (moves, words) = ("2. Nf3 Nf6 3. Ng1 Ng8 ".repeat(70), "word ".repeat(300));
    for damage in [
        format!("1. e4 {{ open 1-0\n\n1. d4 d5 {moves} }} *"),
        "1. e4 { open 1-0\n\n1. d4 1-0\n\n[Event \"b\"]\n\n1. c4 } *".to_owned(),
        format!("1. e4 *\n\n{{ {words} }}\n\n1. d4 *\n\n{words}\n1. c4 (1. a3"),
        format!(
            "[Event \"cut[Event \"b\"]\r\r; {words}\r[Site \"é\"]\r\r1. e4 {{ [%clk 0[Event \"c\"]\r"
        ),
        format!("> [Event \"a\"]\r\n>\r\n> 1. e4 e5 {moves}\r\n> 1-0\r\n\r\n[Event \"{words}\n"),
    ] {
        // The first chunk is never shorter than 1 KiB.
        let first = format!("[Event \"first\"]\n\n{{{}}} *\n\n", "-".repeat(1024));
        let file = file_of(format!("{first}{damage}\n\n{first}"));
        let whole = each_game(Input::open(&file).unwrap(), summary).unwrap();
        for bytes in first.len()..2 * first.len() + damage.len() {
            let pipeline = Pipeline::new([file.path()]).batch_bytes(bytes);
            assert_eq!(
                summaries(pipeline, 1 + usize::from(bytes % 16 == 0), usize::MAX),
                whole,
                "{bytes}"
            );
        }
    }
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

#[test]
fn no_files_are_no_games() {
    assert!(summaries(Pipeline::new([""; 0]), 2, usize::MAX).is_empty());
}
