//! `list`, `--game`, `tree --depth`, `merge`, `book`, and tables for programs.

use tabiya::{Position, book::Book, pgn::GameTree};

use super::*;

/// The first word of each line under the heading.
fn numbers(arguments: &str, input: &str) -> String {
    pgn(arguments, input)
        .lines()
        .skip(1)
        .filter_map(|line| line.split_whitespace().next())
        .collect()
}

#[test]
fn a_list_has_a_line_for_each_game_under_its_number_in_the_input() {
    let expected = "\
Game  White       Elo  Black      Elo  Result   Date        Opening
   2  Tobin            LIND,ADA  1910  1/2-1/2  2024        B90 Sicilian Defense: Najdorf Variation
   3  Lind, Ada  1850  Tobin     1700  0-1      2023-12-31  B27a Home brew
";
    assert_eq!(pgn("list --eco B", CLUB), expected);
    let table = pgn("list --format csv --game 3", CLUB);
    let row = "3,\"Lind, Ada\",1850,Tobin,1700,0-1,2023-12-31,Winter Rapid,rapid,4,B27a,Home brew,standard,3";
    assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), [row]);
}

#[test]
fn a_list_is_sorted_as_asked_with_the_unknown_last() {
    for (flags, expected) in [
        ("--sort date", "32145"),
        ("--sort date --reverse", "12354"),
        ("--sort rating", "12345"),
        ("--sort white,plies", "31425"),
        ("--sort result", "14235"),
        ("--reverse --top 2", "54"),
        ("--top 2", "12"),
    ] {
        assert_eq!(numbers(&format!("list {flags}"), CLUB), expected, "{flags}");
    }
    let many = CLUB.repeat(1000);
    assert_eq!(numbers("list --sort plies --reverse --top 2", &many), "49974992");
    assert_eq!(pgn("list --format csv", &many).lines().count(), 5001);
}

#[test]
fn the_top_of_a_long_list_is_its_beginning() {
    let padding = "x".repeat(500);
    let game = |it: usize| {
        let (year, moves) = (1900 + it * 37 % 101, if it % 499 == 498 { "Ke2" } else { "e4" });
        format!("[Date \"{year}\"]\n[Site \"{padding}\"]\n\n1. {moves} *\n\n")
    };
    let games: String = (0..1200).map(game).collect();
    for flags in ["--sort date", "--sort date --reverse", "--sort date --limit 700", "--reverse"] {
        let list = |top| try_pgn(&format!("list -j 2 --format csv {flags}{top}"), &games);
        let (whole, top) = (list(""), list(" --top 15"));
        assert!(top.out.lines().eq(whole.out.lines().take(16)), "{flags}");
        assert!(top.errors == whole.errors && top.errors.contains("Ke2"), "{flags}");
    }
}

#[test]
fn games_are_picked_by_number_and_the_others_are_not_read() {
    assert_eq!(rounds(&pgn("filter --game 4..,1", CLUB)), "145");
    assert_eq!(rounds(&pgn("filter --game 1..3 --player tobin", CLUB)), "23");
    assert_eq!(rounds(&pgn("fmt --game 2", &format!("{ILLEGAL}{CLUB}"))), "1");
    assert_eq!(rounds(&pgn("filter --game 9998 -j 3", &CLUB.repeat(2000))), "3");
    assert!(try_pgn("filter --game 2,9", CLUB).errors.contains("no game 9; the input has 5"));
    assert_eq!(try_pgn("filter --game 5", CLUB).errors, "");
    assert_eq!(try_pgn("filter --game 0", CLUB).status, 2);
}

#[test]
fn a_deep_tree_is_indented_and_has_ratings_and_years() {
    let table = pgn("tree --depth 2 --game 1..3", CLUB).replace(['█', '▒', '░'], "");
    let expected = [
        "Move            Games    Won  Drawn   Lost   Score  Rating  Last",
        "1. e4  B00          2      1      0      1   50.0%    1875  2024",
        "  1... c5  B20      1      0      0      1    0.0%    1700  2023",
        "  1... e5  C20      1      1      0      0  100.0%    2200  2024",
        "1. Nf3  A04         1      0      1      0   50.0%       -  2024",
    ];
    assert_eq!(table.lines().map(str::trim_end).take(5).collect::<Vec<_>>(), expected);
    let table = pgn("tree --depth 3 --top 1 --game 1..3 --format csv", CLUB);
    let lines: Vec<_> = table.lines().filter_map(|line| line.split(',').nth(1)).collect();
    assert_eq!(lines, ["line", "e4", "e4 c5", "e4 c5 Nf3"]);
}

#[test]
fn stats_by_event_and_by_rating_have_a_performance() {
    let expected = "\
event,games,won,drawn,lost,unfinished,score,opponent_rating,performance,last_year
Club Open,2,1,1,0,0,0.75,2200,3000,2024
Winter Rapid,1,0,0,1,0,0.0,1700,900,2023
";
    assert_eq!(pgn("stats --by event --player lind,ada --format csv", CLUB), expected);
    let games: String = [("1801", "1-0"), ("1899", "1/2-1/2"), ("950", "*"), ("0", "1-0")]
        .map(|(rating, result)| format!("[BlackElo \"{rating}\"]\n\n1. e4 e5 {result}\n\n"))
        .concat();
    let table = pgn("stats --by opponent-rating", &games).replace(['█', '▒', '░'], "");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        table.lines().skip(1).take(3).map(words).collect::<Vec<_>>(),
        [
            "900..999 1 0 0 0 - - -",
            "1800..1899 2 1 1 0 75.0% 1850 2041",
            "unknown 1 1 0 0 100.0% - -"
        ]
    );
}

#[test]
fn an_unplayed_game_scores_but_has_no_performance() {
    let games = [(1500, "1. e4 e5 1/2-1/2"), (2300, "1-0"), (2300, "1. e4 1-0")]
        .map(|(rating, moves)| format!("[BlackElo \"{rating}\"]\n\n{moves}\n\n"));
    let table = pgn("stats --by event --format csv", &games.concat());
    assert!(table.contains("unknown,3,2,1,0,0,") && table.ends_with(",1500,1500,\n"), "{table}");
}

#[test]
fn the_extension_of_a_table_is_obeyed_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["stats", "tree", "list", "export"] {
        let write = |name: &str| {
            let path = folder.path().join(name);
            let status = try_pgn(&format!("{command}|-o|{}", path.display()), CLUB).status;
            (status, std::fs::read_to_string(path).unwrap_or_default())
        };
        for format in ["csv", "tsv", "jsonl"] {
            let expected = pgn(&format!("{command} --format {format}"), CLUB);
            assert_eq!(write(&format!("table.{format}")), (0, expected), "{command}");
        }
        assert!(
            write("t.jsonl")
                .1
                .lines()
                .all(|it| serde_json::from_str::<serde_json::Value>(it).is_ok())
        );
        for name in ["table.xlsx", "table.pgn"] {
            assert_eq!(write(name), (2, String::new()), "{command}");
        }
    }
}

#[test]
fn merged_games_have_counts_and_keep_their_notes_once() {
    let games = "[White \"Ada\"] [Round \"1\"] 1. d4 {[%clk 0:01:00] [%emt 0:00:05]} 0-1\n\n\
        [White \"Ada\"] 1. e4! { Best } e5 (1... c6 { Solid }) 1-0\n\n\
        [White \"Ada\"] [Black \"Bo\"] 1. e4! { Best } c5 2. Nf3 1/2-1/2\n\n\
        [White \"Ada\"] 1. e4 { Usual } c5 2. c3 *\n\n";
    let merged = |flags: &str| pgn(flags, games).split_whitespace().collect::<Vec<_>>().join(" ");
    let text = merged("merge");
    assert!(text.contains("[Round \"?\"] [White \"Ada\"] [Black \"?\"] [Result \"*\"]"), "{text}");
    let moves = "{ 4 games: +1 =1 -1 } 1. e4 $1 { 3 games: +1 =1 -0 } { Best } { Usual } \
        (1. d4 { 1 game: +0 =0 -1 } { Ada - ? }) 1... c5 { 2 games: +0 =1 -0 } \
        (1... e5 { 1 game: +1 =0 -0 } { Ada - ? }) (1... c6 { Solid }) \
        2. Nf3 { 1 game: +0 =1 -0 } { Ada - Bo } (2. c3 { 1 game: +0 =0 -0 } { Ada - ? }) *";
    assert!(text.ends_with(moves), "{text}");
    assert!(merged("merge --min-games 2").ends_with("{ Usual } 1... c5 { 2 games: +0 =1 -0 } *"));
    let aside = "1. e4 e5 *\n\n1. d4 (1. e4 { Aside } c5) *\n\n1. e4 e5 *";
    assert!(pgn("merge --min-games 2", aside).contains("{ Aside } 1... e5 *"));
    assert!(pgn("merge --min-games 300", &"1. e4 *\n\n".repeat(300)).contains("1. e4"));
    let shallow: GameTree = merged("merge --depth 1").parse().unwrap();
    assert_eq!(shallow.mainline().count(), 1);
    assert!(pgn("check", &pgn("merge", CLUB)).starts_with("2 valid games"));
}

#[test]
fn a_book_weighs_the_moves_of_the_chosen_side() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    let entries = |flags: &str, games: &str, moves: &[&str]| {
        pgn(&format!("book|{flags}-o|{}", path.display()), games);
        let position =
            moves.iter().fold(Position::default(), |it, mv| it.after(it.parse_move(mv).unwrap()));
        let entries = Book::open(&path).unwrap().entries(&position);
        let mut entries: Vec<_> =
            entries.iter().map(|it| format!("{} {}", position.san(it.mv), it.weight)).collect();
        entries.sort();
        entries.join(", ")
    };
    assert_eq!(entries("", CLUB, &[]), "Nf3 2, e4 2");
    assert_eq!(entries("--weight|score|", CLUB, &["e4"]), "c5 2");
    assert_eq!(entries("--player|tobin|", CLUB, &[]), "Nf3 1");
    assert_eq!(entries("--depth|1|", CLUB, &["e4"]), "");
    assert_eq!(entries("--min-games|2|", CLUB, &["e4"]), "");
    assert_eq!(entries("", "1. e4 (1. d4 d5) *", &["d4"]), "");
    assert_eq!(entries("--variations|", "1. e4 (1. d4 d5) *", &["d4"]), "d5 1");
    assert_eq!(entries("", "1. f3?! e5 *\n\n1. g4 $2 *\n\n1. e4! (1. d4) *", &[]), "e4 1");
    assert_eq!(entries("--variations|", "1. e4 (1. g4?? d5) *", &[]), "e4 1");
    assert_eq!(entries("--variations|", "1. e4 (1. g4?? d5) *", &["g4"]), "d5 1");
    let lopsided = "1. e4 1-0\n\n".repeat(40_000) + &"1. d4 1-0\n\n".repeat(100);
    assert_eq!(entries("--weight|score|", &lopsided, &[]), "d4 164, e4 65535");
    let old = std::fs::read(&path).unwrap();
    let run = try_pgn(&format!("book|--min-games|9|-o|{}", path.display()), CLUB);
    assert_eq!((run.status, std::fs::read(&path).unwrap()), (1, old));
}

#[test]
fn the_root_of_a_tree_cannot_be_inverted() {
    let run = try_pgn("tree --moves 1.e4 --invert", CLUB);
    assert!(run.status == 2 && run.errors.contains("tree's root"), "{}", run.errors);
    assert!(pgn("tree --moves 1.e4 --invert --player nobody", CLUB).contains("c5"));
}
