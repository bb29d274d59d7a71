//! `dedup` and `split`.

use std::{fs, path::Path};

use super::*;

const COPIES: &str = "\
[White \"lind,ada\"]\n[Black \"Tobin\"]\n[Date \"2023-12-31\"]\n[Round \"03\"]\n\n1. e2-e4 c5 2. Nf3 g6 *\n\n\
[White \"Lind, Ada\"]\n[Black \"Tobin\"]\n[Date \"2022.12.31\"]\n[Round \"7\"]\n\n1. e4 c5 2. Nf3 g6 *\n\n\
[White \"Lind, Ada\"]\n[Black \"Tobin\"]\n[Date \"2023.12.31\"]\n[Round \"8\"]\n\n1. Nf3 c5 2. e4 g6 *\n\n";

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn dedup_keeps_one_copy_and_can_save_the_others() {
    let (folder, games) = (tempfile::tempdir().unwrap(), format!("{CLUB}{COPIES}"));
    let path = folder.path().join("dropped.pgn");
    let run = try_pgn(&format!("dedup|--dropped|{}", path.display()), &games);
    assert_eq!(
        (&*rounds(&run.out), &*run.errors),
        ("1234578", "7 games kept, 1 duplicate dropped\n")
    );
    assert_eq!(rounds(&fs::read_to_string(&path).unwrap()), "03");
    assert_eq!(rounds(&pgn("dedup --by moves", &games)), "123458");
    for clash in ["dedup|--dropped|FILE|FILE", "dedup|--dropped|FILE|-o|FILE"] {
        assert_eq!(try_pgn(&clash.replace("FILE", path.to_str().unwrap()), &games).status, 2);
    }
    assert_eq!(rounds(&fs::read_to_string(&path).unwrap()), "03");
}

#[test]
fn dedup_drops_only_sure_copies_that_hold_nothing_of_their_own() {
    let game = "[Event \"Open\"]\n[Date \"2024.03.27\"]\n[Round \"2\"]\n[White \"Lind, Ada\"]\n\
        [Black \"Müller, Jo\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 \
        7. Bb3 d6 8. c3 O-O 9. h3 Na5 10. Bc2 c5 1-0\n\n";
    let with = |old: &str, new: &str| game.replacen(old, new, 1);
    let keeps = |a: &str, b: &str, kept: &[&str]| {
        assert_eq!(pgn("dedup", &format!("{a}{b}")), kept.concat(), "{a}{b}");
    };
    for (old, new) in [
        ("Lind, Ada", "Lind,A"),
        ("Lind, Ada", "Ada Lind"),
        ("Lind, Ada", "Lind A."),
        ("Müller", "Muller"),
        ("Open", "6th Harbour Open"),
        ("\"2\"", "\"2.14\""),
    ] {
        keeps(game, &with(old, new), &[game]);
    }
    for poorer in [with("03.27", "??.??"), with("1-0", "*"), with("\"2\"", "\"?\"")] {
        keeps(game, &poorer, &[game]);
        keeps(&poorer, game, &[game]);
    }
    let fuller = ["c5 11. d4", "c5 {Mine}", "c5!", "c5 (10... d5)", "c5 {[%clk 0:01:00]}"];
    let fuller = fuller.map(|new| with("c5", new));
    for (index, one) in fuller.iter().enumerate() {
        keeps(game, one, &[one]);
        keeps(one, game, &[one]);
        for other in &fuller[..index] {
            let merged = pgn("dedup", &format!("{one}{other}"));
            assert_eq!(merged.matches("[Event").count(), 1, "{merged}");
            [one, other].iter().for_each(|copy| keeps(&merged, copy, &[&merged]));
        }
    }
    for (old, new) in
        [("1-0", "0-1"), ("\"2\"", "\"3\""), ("Ada", "Adam"), ("03.27", "03.28"), ("c5", "c6")]
    {
        keeps(game, &with(old, new), &[game, &with(old, new)]);
    }
    let chapters = ["[Event \"A\"]\n\n1. e4 *\n\n", "[Event \"B\"]\n\n1. e4 *\n\n"];
    keeps(chapters[0], chapters[1], &chapters);
}

#[test]
fn dedup_merges_the_notes_of_copies_or_keeps_both() {
    let game = |tags: &str, moves: &str| {
        format!("[White \"Ada\"]\n[Black \"Tobin\"]\n{tags}\n{moves}\n\n")
    };
    for variant in ["", "[Variant \"Atomic\"]\n"] {
        let copies = [
            game(
                &format!("{variant}[Annotator \"A\"]\n"),
                "1.e4 {Best [%clk 0:01:00]} e5 (1... c5 {Sharp}) *",
            ),
            game(
                &format!("{variant}[Annotator \"B\"]\n"),
                "1. e4! {[%cal Ge2e4] Best} e5 (1... c5 2. c3) 1-0",
            ),
            game(variant, "{Start} 1. e4 e5 (1... e5 2. f4) *"),
        ];
        let run = try_pgn("dedup", &copies.concat());
        assert_eq!(
            run.errors,
            "1 game kept, 2 duplicates dropped, 2 of them merged into the kept copy\n"
        );
        let moves = "{ Start } 1.e4 $1 {Best [%clk 0:01:00]} { [%cal Ge2e4] } 1... e5 (1... c5 {Sharp} 2. c3) (1... e5 2. f4) 1-0";
        let merged = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            merged.ends_with(moves)
                && merged.contains("\"A; B\"")
                && merged.contains("[Result \"1-0\"]"),
            "{merged}"
        );
    }
    let long = "Nf3 Nf6 Ng1 Ng8 ";
    let evals = |last: &str| {
        format!("{} e4 {{[%eval {last}]}} 1-0", long.replace("f3", "f3 {[%eval 0]}").repeat(24))
    };
    for pair in [
        [game("", "1. e4 {[%clk 0:01:00]} 1-0"), game("", "1. e4 {[%clk 0:02:00]} 1-0")],
        [game("", &evals("0.1")), game("", &evals("0.9"))],
        [game("", "1. e4 {One chapter} *"), game("", "1. e4 {Another} *")],
    ] {
        assert_eq!(pgn("dedup", &pair.concat()), pair.concat());
    }
    let faulty = [game("", "1. e4 (1. Ke2 {One}) 1-0"), game("", "1. e4 (1. Ke2 {Two}) 1-0")];
    let kept = pgn("dedup", &faulty.concat());
    assert!(kept.contains("One") && kept.contains("Two"), "{kept}");
    let others =
        [game("", "1. e4 {One} 1-0"), game("", "1. e4 {Two} 1-0").replace("Ada", "Eva")].concat();
    assert_eq!(pgn("dedup --by moves", &others), others);
}

#[test]
fn split_by_count_loses_nothing_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let split =
        |games| try_pgn(&format!("split|--games|{games}|-o|{}", folder.path().display()), CLUB);
    assert_eq!(split(2).status, 0);
    let again = split(1);
    assert!(again.status == 2 && again.errors.contains("exists already"));
    assert_eq!(names(folder.path()), ["00001.pgn", "00002.pgn", "00003.pgn"]);
    let read = |name: &String| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(names(folder.path()).iter().map(read).collect::<String>(), CLUB);
}

#[test]
fn a_tag_cannot_steer_split_or_merge_two_files() {
    let long = "я".repeat(300);
    let values =
        ["../../up", "/abs/path", "C:\\\\x", "..", "NUL", "-rf", "a b", "a/b", "A B", "a b", &long];
    let games = values.map(|value| format!("[Event \"{value}\"]\n\n*\n\n")).concat();
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("in").join("here");
    pgn(&format!("split|--by|Event|-o|{}", folder.display()), &games);
    let cut = "я".repeat(50);
    let stems = ["A_B~9", "C_x", "_NUL", "a_b", "a_b~8", "abs_path", "rf", "unknown", "up", &cut];
    assert_eq!(names(&folder), stems.map(|stem| format!("{stem}.pgn")));
    assert_eq!(names(outer.path()), ["in"]);
    assert_eq!(fs::read_to_string(folder.join("a_b.pgn")).unwrap().matches("[Event").count(), 2);
}

#[test]
fn split_compresses_on_request() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["zst", "gz"] {
        pgn(&format!("split|--by|event|--compress|{format}|-o|{}", folder.path().display()), CLUB);
        let part = folder.path().join(format!("Club_Open.pgn.{format}"));
        assert!(fs::read_to_string(&part).is_err());
        assert_eq!(rounds(&pgn(&format!("filter|{}", part.display()), "")), "12");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_draft() {
    use std::{
        io::Write,
        os::unix::process::ExitStatusExt,
        process::{Command, Stdio},
    };

    for command in [&["fmt", "-o", "out.pgn"][..], &["split", "--games", "1"]] {
        let folder = tempfile::tempdir().unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        program.arg("pgn").args(command).current_dir(&folder).stdin(Stdio::piped());
        let mut child = program.spawn().unwrap();
        // More than a pipe holds, so the program is at work by the time that this returns.
        let mut input = child.stdin.take().unwrap();
        input.write_all(CLUB.repeat(200).as_bytes()).unwrap();
        let entries = || std::fs::read_dir(&folder).unwrap().count();
        assert_eq!(entries(), 1);
        Command::new("sh").args(["-c", "kill $0", &child.id().to_string()]).status().unwrap();
        assert_eq!((child.wait().unwrap().signal(), entries()), (Some(15), 0));
    }
}

#[test]
fn no_tag_is_lost_with_a_copy() {
    let game = |tags: &str| format!("[White \"Ada\"]\n[Black \"Tobin\"]\n{tags}\n1. e4 1-0\n\n");
    let tags = ["", "[Remark \"one\"]\n", "[WhiteElo \"1850\"]\n", "[Remark \"two\"]\n"];
    let copies = tags.map(game).concat();
    let merged = pgn("dedup", &copies);
    assert_eq!(merged, game("[Remark \"one; two\"]\n[WhiteElo \"1850\"]\n"));
    assert_eq!(pgn("dedup", &format!("{copies}{merged}")), merged);
    let folder = crate::Folder::new();
    folder.write("base.pgn", &game(""));
    for message in ["1 game added", "0 games added"] {
        folder.refuses("pgn add --to base.pgn", &merged, 0, message);
    }
    assert_eq!(folder.run("pgn dedup base.pgn", "").out, merged);
}
