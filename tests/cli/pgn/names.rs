//! Choosing games by names, by pawn structures and in variations, with an index and without.

use super::*;
use crate::{Folder, run_in};

/// The rounds of the chosen games and what is said of them, which an index and `--count` keep.
#[track_caller]
fn chosen(games: &str, flags: &str) -> (String, String) {
    let folder = Folder::new();
    folder.write("g.pgn", games);
    let run = |more: &str| {
        let run = run_in(folder.0.path(), format!("pgn|filter|g.pgn|{flags}{more}").split('|'), "");
        assert_eq!(run.status, 0, "{}", run.errors);
        (run.out, run.errors)
    };
    let (out, errors) = run("");
    folder.run("pgn index g.pgn", "");
    assert_eq!(run(""), (out.clone(), errors.clone()));
    assert_eq!(run("|--count"), (format!("{}\n", rounds(&out).len()), errors.clone()));
    (rounds(&out), errors)
}

#[test]
fn a_name_with_several_spellings_lists_them() {
    let (games, note) = chosen(CLUB, "--player|lind");
    assert_eq!(games, "1234");
    let listed =
        "note: \"lind\" matches 2 spellings: \"Lind, Ada\" (3 games), \"Lind, Adam\" (1 game);";
    assert!(note.starts_with(listed), "{note}");
    for (flags, games) in [
        ("--player|Ada Lind", "123"),
        ("--black|Lind", "2"),
        ("--player|=lind,adam", "4"),
        ("--player|Tobin|--opponent|Lind, Ada", "23"),
        ("--white|Lind|--opponent|петров", "1"),
        ("--player|Tobin|--opponent|Tobin", ""),
        ("--tag|Event~^club", "12"),
        ("--tag|Event~(?-i)^club", ""),
    ] {
        assert_eq!(chosen(CLUB, flags), (games.to_owned(), String::new()), "{flags}");
    }
    assert_eq!(try_pgn("filter --opponent Tobin", CLUB).status, 2);
}

#[test]
fn a_name_without_a_match_gets_the_nearest() {
    for (name, nearest) in
        [("Lindt", "\"LIND,ADA\", \"Lind, Ada\""), ("Tobni", "\"Tobin\""), ("Ada", "\"LIND,ADA\"")]
    {
        let (games, warning) = chosen(CLUB, &format!("--player|{name}"));
        let expected = format!("warning: no game has a player {name:?}; the nearest: {nearest}");
        assert!(games.is_empty() && warning.starts_with(&expected), "{warning}");
    }
    let far = chosen("[White \"Davtyan,Arsen\"]\n\n*", "--player|Carlsen").1;
    assert_eq!(far, "warning: no game has a player \"Carlsen\"\n");
    assert_eq!(chosen(CLUB, "--player|Tobin|--date|1999"), Default::default());
}

#[test]
fn of_two_namesakes_the_flags_say_whose_side_counts() {
    let game = "[Round \"1\"]\n[White \"Lind, Ada\"]\n[Black \"Lind, Eva\"]\n\n1. e4 1-0\n";
    for flags in ["--black|Lind", "--player|Lind|--opponent|Ada Lind"] {
        assert_eq!(chosen(game, &format!("{flags}|--result|win")).0, "");
        assert!(pgn(&format!("stats|--format|csv|{flags}"), game).contains("Black,1,0,0,1"));
    }
}

#[test]
fn a_pawn_structure_is_found_by_its_name_or_its_pawns() {
    let lines = [
        "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. cxd5 exd5 5. Bg5 c6 6. e3 Be7 7. Bd3 O-O",
        "1. e4 c6 2. d4 d5 3. exd5 cxd5 4. Bd3 Nc6 5. c3 Nf6 6. Bf4 Bg4",
        "1. e4 c5 2. Nf3 Nc6 3. d4 cxd4 4. Nxd4 g6 5. c4 Bg7 6. Be3 Nf6 7. Nc3 O-O",
        "1. d4 d5 2. c4 e6 3. cxd5 exd5 4. e4",
    ];
    let games: String =
        (1..).zip(lines).map(|(it, line)| format!("[Round \"{it}\"]\n\n{line} *\n\n")).collect();
    let pawns = "8/ppp2ppp/8/3p4/3P4/8/PP2PPPP/8";
    for (flags, found) in [
        ("--structure|Carlsbad".to_owned(), "12"),
        ("--structure|Maróczy Bind".to_owned(), "3"),
        ("--structure|hedgehog,maroczy".to_owned(), "3"),
        (format!("--structure|{pawns} w - - 0 1"), "14"),
        (format!("--fen|{pawns}"), "14"),
    ] {
        assert_eq!(chosen(&games, &flags).0, found, "{flags}");
    }
    let refusal = try_pgn("filter --structure karlsbadd", &games).errors;
    let names = refusal.lines().next().unwrap().split_once("one of ").unwrap().1;
    assert_eq!(names.split(", ").flat_map(tabiya::analysis::Pattern::structure).count(), 14);
    assert_eq!(try_pgn("filter --structure 8/8/8/8/8/8/P7/K7", &games).status, 2);
}

const BRANCHED: &str = "[Round \"1\"]\n\n1. e4 e5 (1... c5 2. Nf3 (2. Qh5 d5 3. exd5) d6) (1... c5 2. c3) 2. Nf3 1-0\n\n\
    [Round \"2\"]\n\n1. e4 c5 2. Nf3 { (no variation) } 0-1\n\n";
const PASSED_OVER: &str =
    "note: some games have variations, which were not searched; --variations searches them\n";

#[test]
fn filters_look_into_variations_or_say_that_they_do_not() {
    for (flags, in_main_lines, in_all) in [
        ("--moves|1.e4 c5 2.c3", "", "1"),
        ("--fen|rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R", "2", "12"),
        ("--material|KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP", "", "1"),
        ("--where|move p to c5 then capture", "", "1"),
        ("--where|pe5 then pc5", "", ""),
    ] {
        assert_eq!(chosen(BRANCHED, flags), (in_main_lines.into(), PASSED_OVER.into()), "{flags}");
        assert_eq!(
            chosen(BRANCHED, &format!("{flags}|--variations")),
            (in_all.into(), String::new())
        );
    }
    assert_eq!(chosen(BRANCHED, "--moves|1.e4"), ("12".into(), String::new()));
    assert_eq!(chosen(BRANCHED, "--result|0-1|--moves|1.d4"), Default::default());
    assert!(pgn("filter --where Qh5 --variations --mark", BRANCHED).contains("2. Qh5 { MATCH }"));
}

#[test]
fn a_tree_counts_a_variation_once_and_without_a_result() {
    let folder = Folder::new();
    folder.write("g.pgn", BRANCHED);
    for _ in 0..2 {
        let tree = |flags: &str| {
            run_in(folder.0.path(), format!("pgn|tree|g.pgn|--format|csv|{flags}").split('|'), "")
        };
        let rows = |out: String| -> Vec<String> {
            let rows = csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap);
            rows.map(|it| [&it[1], &it[6], &it[7], &it[9], &it[10]].join(",")).collect()
        };
        assert_eq!(
            [tree("--moves|1.e4 c5 2.c3").errors, tree("--depth|1").errors],
            [PASSED_OVER; 2]
        );
        let all = tree("--moves|1.e4|--depth|2|--variations");
        assert_eq!(all.errors, "");
        let expected = [
            "c5,2,0,1,1",
            "c5 Nf3,2,0,1,1",
            "c5 Qh5,1,0,0,1",
            "c5 c3,1,0,0,1",
            "e5,1,1,0,0",
            "e5 Nf3,1,1,0,0",
        ];
        assert_eq!(rows(all.out), expected);
        assert_eq!(rows(tree("--moves|1.e4 c5 2.Qh5|--variations").out), ["d5,1,0,0,1"]);
        folder.run("pgn index g.pgn", "");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_surname_finds_the_games_that_pgn_extract_does() {
    let run = try_pgn(
        &format!("filter|--count|--player|Carlsen|{}", shared_games("masters.pgn.zst")),
        "",
    );
    assert_eq!(run.out, "1850\n");
    assert!(
        run.errors.contains("\"Carlsen,M\" (1849 games), \"Carlsen,6\" (1 game)"),
        "{}",
        run.errors
    );
}
