//! The parallel path gives what the sequential one gives.

use std::{
    fs, io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

use tabiya::{
    pgn::{Error, ErrorKind, RawGame},
    toolkit::{Diagnostic, DiagnosticKind, Event, Input, Pipeline, Severity},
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

fn on_threads(pipeline: Pipeline, threads: usize) -> Pipeline {
    pipeline.threads(NonZeroUsize::new(threads).unwrap())
}

fn numbered_games(count: usize) -> NamedTempFile {
    file_of((1..=count).map(|it| format!("[Round \"{it}\"]\n\n1. e4 *\n\n")).collect::<String>())
}

#[test]
fn each_value_comes_with_its_own_game() {
    let file = numbered_games(5000);
    for threads in [1, 2, 7] {
        let (mut pairs, mut bytes_read) = (Vec::new(), 0);
        let round = |game: &RawGame<'_>| game.tag("Round").unwrap().parse::<u64>().unwrap();
        let run = on_threads(Pipeline::new([file.path()]).batch_bytes(1100), threads).run(
            |game, _| Ok(Some(round(game)).filter(|it| it % 2 == 1)),
            |event| {
                match event {
                    Event::Game(round, origin) => pairs.push((round, origin.number)),
                    Event::Progress(bytes) => bytes_read = bytes,
                    other => panic!("{other:?}"),
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        run.unwrap();
        assert!(pairs.into_iter().eq((1..=5000).step_by(2).map(|it| (it, it))));
        assert_eq!(bytes_read, fs::metadata(&file).unwrap().len());
    }
}

#[test]
fn a_break_stops_the_threads() {
    let (file, calls) = (numbered_games(20_000), AtomicUsize::new(0));
    on_threads(Pipeline::new([file.path()]).batch_bytes(1100), 3)
        .run(|_, _| Ok(Some(calls.fetch_add(1, Ordering::Relaxed))), |_| Ok(ControlFlow::Break(())))
        .unwrap();
    assert!(calls.into_inner() < 2000);
}

#[test]
#[should_panic = "panicked"]
fn a_workers_panic_reaches_the_caller() {
    let file = numbered_games(3);
    let pipeline = on_threads(Pipeline::new([file.path()]), 2);
    pipeline.run::<()>(|_, _| panic!("panicked"), |_| Ok(ControlFlow::Continue(()))).unwrap();
}

#[test]
fn a_batch_keeps_its_state_from_its_worker_to_its_events() {
    let (file, mut rounds) = (numbered_games(3000), Vec::new());
    on_threads(Pipeline::new([file.path()]).batch_bytes(1100), 3)
        .run_batched(
            String::new,
            |text, game, _| {
                let start = text.len();
                *text += &game.tag("Round").unwrap();
                Ok(Some(start..text.len()))
            },
            |text, event| {
                if let Event::Game(range, _) = event {
                    rounds.push(text[range].parse::<u32>().unwrap());
                }
                Ok(ControlFlow::Continue(()))
            },
        )
        .unwrap();
    assert!(rounds.into_iter().eq(1..=3000));
}

/// The `Round` tags of the valid games, and what is reported.
fn rounds_and_reports(pipeline: Pipeline) -> io::Result<(String, Vec<Diagnostic>)> {
    let (mut rounds, mut reports) = (String::new(), Vec::new());
    let round = |game: &RawGame<'_>| Some(game.tag("Round").unwrap_or_default().into_owned());
    pipeline.run(
        |game, warn| game.check(warn).map(|_| round(game)),
        |event| {
            match event {
                Event::Game(round, _) => rounds += &round,
                Event::Diagnostic(report) => reports.push(report),
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok((rounds, reports))
}

#[test]
fn a_diagnostic_has_a_kind_a_file_a_place_and_a_game() {
    let texts =
        [&b"1. e4 *"[..], b"1. e4 (1. e5) *\n\n1. d4 Ke7 *", b"", b"hello", b"\x1f\x8b\x08"];
    let files = texts.map(file_of);
    let (_, reports) = rounds_and_reports(Pipeline::new(files.iter().map(|it| it.path()))).unwrap();
    let [warning, invalid, others @ ..] = &reports[..] else { panic!("{reports:?}") };
    assert_eq!((warning.severity(), warning.game()), (Severity::Warning, Some(1)));
    assert_eq!(invalid.severity(), Severity::InvalidGame);
    assert_eq!(invalid.file(), files[1].path().to_str().unwrap());
    assert_eq!(invalid.game(), Some(2));
    assert_eq!(invalid.place(), Some((3, 7)));
    let DiagnosticKind::Pgn(fault) = invalid.kind() else { panic!("{invalid:?}") };
    assert!(matches!(fault.kind(), ErrorKind::IllegalMove(_)));
    let cut_off = DiagnosticKind::ArchiveCutOff { format: "gzip" };
    let kinds = [DiagnosticKind::Empty, DiagnosticKind::NoGame, cut_off];
    assert!(others.iter().map(Diagnostic::kind).eq(&kinds), "{others:?}");

    let error = rounds_and_reports(Pipeline::new(["missing.pgn"])).unwrap_err();
    let report: Diagnostic = error.downcast().unwrap();
    assert_eq!(report.file(), "missing.pgn");
    assert!(matches!(report.kind(), DiagnosticKind::Io { kind: io::ErrorKind::NotFound, .. }));
}

#[test]
fn a_folder_stands_for_its_pgn_files_in_the_order_of_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = rounds_and_reports(Pipeline::new([folder.path()])).unwrap_err();
    assert!(refusal.to_string().contains("holds no PGN file") && Input::open(&folder).is_err());
    fs::create_dir(folder.path().join("old.pgn")).unwrap();
    for (name, round) in [
        ("d.zip", "4"),
        ("b.pgn.zst", "2"),
        ("a.pgn", "1"),
        ("c.PGN.GZ", "3"),
        ("._a.pgn", "hidden"),
        ("a.pgn.bak", "backup"),
        ("a.csv.zip", "table"),
        ("notes.txt", "notes"),
        ("old.pgn/e.pgn", "inner"),
    ] {
        let mut file = tabiya::toolkit::Output::create(folder.path().join(name), &[]).unwrap();
        io::Write::write_all(&mut file, format!("[Round \"{round}\"]\n\n*").as_bytes()).unwrap();
        file.finish().unwrap();
    }
    let (rounds, reports) = rounds_and_reports(Pipeline::new([folder.path()])).unwrap();
    assert_eq!(rounds, "1234");
    assert!(reports.iter().map(Diagnostic::kind).eq([&DiagnosticKind::SkippedFolder]));
    let round = |game: RawGame<'_>| game.tag("Round").unwrap().into_owned();
    assert_eq!(each_game(Input::open(&folder).unwrap(), round).unwrap().concat(), "1234");
}

#[test]
fn a_stream_is_read_under_its_name() {
    let pipeline = Pipeline::from_stream("<upload>", &b"[Round \"1\"] 1. e4 *\n\n1. e5 *"[..]);
    assert_eq!(pipeline.total_bytes().unwrap(), None);
    let (rounds, reports) = rounds_and_reports(pipeline).unwrap();
    assert_eq!((&*rounds, reports.len()), ("1", 1));
    assert_eq!((reports[0].file(), reports[0].game()), ("<upload>", Some(2)));
}
