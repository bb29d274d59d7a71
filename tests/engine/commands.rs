//! The engine's commands, on the real binary.
#![cfg(feature = "cli")]

use std::{fs, path::Path, process::Command};

use tabiya::Position;

fn tabiya(folder: &Path, arguments: &[&str], variable: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let output = command.current_dir(folder).args(arguments).env(variable, "1").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The count changes with the engine's play, and only with that.
#[test]
fn the_bench_count_is_pinned_for_every_instruction_set() {
    for variable in ["TABIYA_ANY", "TABIYA_NO_AVX512", "TABIYA_PORTABLE"] {
        let (_, out, _) = tabiya(Path::new("."), &["bench"], variable);
        let speed = out.strip_prefix("1476604 nodes ").and_then(|it| it.strip_suffix(" nps\n"));
        assert!(speed.is_some_and(|it| it.parse::<u64>().is_ok()), "{out} with {variable}");
    }
}

#[test]
fn a_suite_counts_what_is_solved_and_names_bad_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let lines = [
        "bm Ra8#; id \"back\u{1b}rank\";",
        "am Ra8;",
        "dm 1;",
        "bm Ra7 Ra8; dm 2;",
        "id \"none\";",
        "bm Qa8;",
        "dm x;",
    ];
    let suite = lines.map(|operations| format!("{mate} {operations}\n")).concat();
    let suite = format!("# comment\n{suite}5r1k/6pp/7N/8/2Q5/8/8/K7 w - - dm 1;\n");
    fs::write(folder.path().join("suite.epd"), suite).unwrap();
    let (status, out, errors) =
        tabiya(folder.path(), &["analyse", "--epd", "suite.epd", "--depth", "6"], "X");
    let verdicts: Vec<&str> = out.lines().map(|line| &line[..6]).collect();
    assert_eq!(verdicts, ["solved", "FAILED", "solved", "solved", "FAILED", "3 of 5"]);
    assert!(out.starts_with("solved  Ra8#        #1  back rank (bm Ra8#)\n"), "{out}");
    let places: Vec<&str> = errors.lines().map(|line| &line[..11]).collect();
    assert_eq!((status, places), (1, vec!["suite.epd:6", "suite.epd:7", "suite.epd:8"]));
}

#[test]
fn genfens_gives_the_same_openings_for_a_seed_as_openbench_calls_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.epd"), "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n").unwrap();
    let fens = |command: &str| -> Vec<Position> {
        let (status, out, _) = tabiya(folder.path(), &[command, "quit"], "X");
        assert_eq!(status, 0);
        out.lines()
            .map(|line| line.strip_prefix("info string genfens ").unwrap().parse().unwrap())
            .collect()
    };
    let first = fens("genfens 3 seed 18446744073709551615 book None");
    assert!(first.len() == 3 && first[0] != first[1]);
    assert_eq!(fens("genfens 3 seed 18446744073709551615 book None"), first);
    assert_ne!(fens("genfens 3 seed 2 book None"), first);
    let from_book = fens("genfens 2 seed 2 book book.epd");
    assert_eq!(fens("genfens 2 seed 2 book book.epd randmoves=8 more"), from_book);
    assert_eq!(fens("genfens 3 seed 18446744073709551615 randmoves=8"), first);
    assert!(
        from_book.len() == 2
            && from_book.iter().all(|position| position.board().occupied().count() <= 18)
    );
    let (status, out, errors) =
        tabiya(folder.path(), &["genfens", "2", "seed", "2", "book", "lost.epd"], "X");
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(errors.contains("cannot use \"lost.epd\""), "{errors}");
}
