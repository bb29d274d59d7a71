pub mod plain;

use std::{env, fs, path::Path};

use tabiya::{analysis::Pattern, pgn::Reader};

use crate::support::pgn;

const MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn find(pattern: &str, game: &str) -> Option<usize> {
    let pattern: Pattern = pattern.parse().unwrap_or_else(|mistake| panic!("{mistake}"));
    pattern.find(&Reader::new(game.as_bytes()).next_game().unwrap().unwrap()).unwrap()
}

#[test]
fn operators_bind_in_their_order() {
    for (pattern, ply) in [
        ("#P | p & a-h5 == 9", Some(2)),
        ("B | Q attacks pf7", Some(3)),
        ("#A attacks pf7 == 2", Some(5)),
        ("not wtm and Bc4", Some(3)),
        ("Pe4 or mate and wtm", Some(1)),
        ("Pe4 or Qh5 for 3", Some(3)),
        ("Pe4 next Bc4 for 2", Some(4)),
        ("Pe4 then Qh5 next mate", Some(7)),
        ("flipcolor pe5 then qh4", Some(5)),
        ("btm and flipcolor qh4", Some(5)),
        ("ply == 0", Some(0)),
        ("last and move A to a", None),
        ("bc8 and ba-h8 and aa8 and b1 & N and a-b1 & R", Some(0)),
        (" #[ a1 , b2 ]\n==\t2 ", Some(0)),
    ] {
        assert_eq!(find(pattern, MATE), ply, "{pattern}");
    }
}

#[test]
fn special_moves_go_from_and_to_the_squares_of_the_mover() {
    let game = "1. e4 Nf6 2. e5 d5 3. exd6 -- 4. Nf3 g6 5. Be2 Bg7 6. O-O *";
    assert_eq!(find("move Ke1 to g1", game), Some(10));
    assert_eq!(find("move P to _d6", game), Some(4));
    assert_eq!(find("not move [Aa] to [Aa_]", game), Some(5));
    assert_eq!(find("enpassant and capture", game), Some(4));
    assert_eq!(find("castling and not capture", game), Some(10));
    assert_eq!(find("capture", "[FEN \"k7/8/8/8/8/8/8/5KR1 w G - 0 1\"] 1. O-O *"), None);
}

#[test]
fn the_questions_of_the_manual_find_what_they_say() {
    let manual = include_str!("../../../docs/patterns.md").split("```text").nth(1).unwrap();
    let patterns: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    let shuffle = "Kb1 Kb8 Ka1 Ka8 ".repeat(3);
    let examples = [
        ("k7/4p3/8/8/3P4/8/8/K7 w", &*shuffle, 9),
        ("5rk1/5ppp/8/8/8/3B1N2/8/K7 w", "Bxh7+ Kxh7 Ng5+", 2),
        ("6k1/8/8/8/3n4/8/8/Q3K3 b", "Nc2+", 1),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq", "O-O O-O-O", 1),
        ("k7/8/2p5/3p4/1P1P4/8/8/K7 w", "b5", 0),
        ("7k/R7/8/8/8/8/8/KR6 w", "Rbb7", 1),
        ("4k3/3n1ppp/8/6B1/8/1Q6/8/K2R4 w", "Qb8+ Nxb8 Rd8#", 3),
        ("6rk/6pp/8/6N1/8/8/8/K7 w", "Nf7#", 1),
        ("6k1/5ppp/8/8/8/8/8/KR6 w", "Rb8#", 1),
        ("k7/8/8/3P4/4P3/8/8/K7 w", &*shuffle, 9),
        ("k1b5/8/8/8/8/8/1n6/K1B5 w", "Kxb2", 1),
        ("r5k1/5ppp/8/8/8/8/4PPPP/1R4K1 w", "", 0),
        ("8/k1P5/8/8/8/8/7P/K7 w", "c8=N+", 1),
    ];
    assert_eq!(patterns.len(), examples.len());
    for (pattern, (start, moves, ply)) in patterns.into_iter().zip(examples) {
        let rights = if start.ends_with('q') { "" } else { " -" };
        let game = format!("[FEN \"{start}{rights} - 0 1\"]\n\n{moves} *");
        assert_eq!((find(pattern, &game), find(pattern, MATE)), (Some(ply), None), "{pattern}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (pattern, column, expected) in [
        ("", 1, "a test"),
        ("Pd4 and", 8, "a test"),
        ("Pd9", 3, "a rank"),
        ("Pa-i4", 4, "a file"),
        ("Ph-a4", 2, "lower end"),
        ("[RX]", 2, "men, as in"),
        ("P[c4,x]", 6, "squares"),
        ("P[c4", 5, "`]`"),
        ("(check", 7, "`)`"),
        ("check)", 6, "the end"),
        ("P & isolatd", 5, "but `isolated` is one"),
        ("P & check", 5, "a set"),
        ("#P", 3, "a comparison"),
        ("#P = 2", 4, "a comparison"),
        ("P == 2", 1, "a number"),
        ("#P > 99999999999", 6, "up to"),
        ("check for 0", 11, "from 1"),
        ("not (check then mate)", 5, "one position"),
        ("♔ and é", 1, "a test"),
    ] {
        let mistake = pattern.parse::<Pattern>().unwrap_err();
        assert!(mistake.column() == column && mistake.message().contains(expected), "{mistake}");
    }
    assert!(!"P \x1b[2J".parse::<Pattern>().unwrap_err().to_string().contains('\x1b'));
}

#[test]
fn limits_are_exact_and_the_largest_patterns_run() {
    let nested = |open: &str, close: &str, n| format!("{}mate{}", open.repeat(n), close.repeat(n));
    let long = |length: usize| format!("{:length$}", "mate");
    for (largest, beyond) in [
        (nested("(", ")", Pattern::MAX_NESTING), nested("(", ")", Pattern::MAX_NESTING + 1)),
        (nested("not ", "", Pattern::MAX_NESTING), nested("not ", "", Pattern::MAX_NESTING + 1)),
        (
            nested("flipcolor ", "", Pattern::MAX_FLIPS),
            nested("flipcolor ", "", Pattern::MAX_FLIPS + 1),
        ),
        (long(Pattern::MAX_LENGTH), long(Pattern::MAX_LENGTH + 1)),
    ] {
        assert_eq!(find(&largest, MATE), Some(7));
        assert!(beyond.parse::<Pattern>().unwrap_err().message().contains("at most"));
    }
    assert_eq!(find(&format!("A{}", " attacks A".repeat(199)), MATE), Some(0));
    // Trying each way to place these would never end.
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(200) + "*";
    assert_eq!(find(&format!("{}mate", "K then ".repeat(280)), &shuffle), None);
}

#[test]
fn the_commands_take_patterns_and_mark_the_match() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), format!("{MATE}\n\n1. d4 {{Solid}} d5 *\n")).unwrap();
    let run = |arguments: &[&str]| pgn(folder.path(), &[arguments, &["a.pgn"]].concat());
    assert_eq!(run(&["stats", "--count", "--where", "mate"]).out, "1\n");
    let marked = run(&["filter", "--where", "Qh5", "--where", "Pd4", "--mark"]).out;
    assert!(marked.contains("3. Qh5 { MATCH } 3... Nf6"), "{marked}");
    assert!(marked.contains("1. d4 { Solid } { MATCH } 1... d5 *\n\n"), "{marked}");
    assert_eq!(run(&["filter", "--mark"]).status, 2);
    let refusal = run(&["filter", "--where", "Pd4 and"]);
    assert!(
        refusal.status == 2 && refusal.errors.contains("\n  Pd4 and\n         ^"),
        "{refusal:?}"
    );
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn real_games_give_the_known_counts() {
    let games = Path::new(&env::var_os("TABIYA_TEST_DATA").unwrap()).join("games");
    for case in include_str!("patterns.tsv").lines() {
        let fields: Vec<_> = case.split('\t').collect();
        let run = pgn(&games, &["filter", "--count", "--where", fields[0], "twic.pgn"]);
        assert_eq!(run.out.trim(), fields[1], "{case}");
    }
}
