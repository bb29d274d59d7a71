//! `stats` and `tree`.

use super::*;

/// The rows under the heading, without padding and bars.
fn rows(arguments: &str) -> Vec<String> {
    let table = pgn(arguments, CLUB).replace(['█', '▒', '░'], "");
    let lines = table.lines().skip(1).take_while(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_table_is_aligned_and_has_bars() {
    let expected = "\
Opponent  Games    Won  Drawn   Lost   Score
Tobin         2      0      1      1   25.0%  ▒▒▒▒▒▒▒▒▒▒░░░░░░░░░░
Петров        1      1      0      0  100.0%  ████████████████████
Total         3      1      1      1   50.0%  ███████▒▒▒▒▒▒░░░░░░░

█ won  ▒ drawn  ░ lost, by lind,ada
";
    assert_eq!(pgn("stats --by player --player lind,ada", CLUB), expected);
}

#[test]
fn stats_group_games_and_score_them_from_the_right_side() {
    assert_eq!(
        rows("stats"),
        ["White 5 2 1 1 62.5%", "Black 5 1 1 2 37.5%", "Total 5 2 1 1 62.5%"]
    );
    assert_eq!(
        rows("stats --player tobin"),
        ["White 1 0 1 0 50.0%", "Black 2 1 0 1 50.0%", "Total 3 1 1 1 50.0%"]
    );
    assert_eq!(rows("stats --by opening")[0], "Sicilian Defense 2 0 1 1 25.0%");
    assert_eq!(rows("stats --by opening --player tobin")[0], "Sicilian Defense 2 1 1 0 75.0%");
    assert_eq!(
        rows("stats --by month")[..3],
        ["2023-12 1 0 0 1 0.0%", "2024-03 1 1 0 0 100.0%", "unknown 3 1 1 0 75.0%"]
    );
    assert_eq!(rows("stats --by year")[1], "2024 2 1 1 0 75.0%");
    assert_eq!(rows("stats --by speed")[1], "blitz 1 1 0 0 100.0%");
    assert_eq!(rows("stats --by player --top 1")[..2], ["Lind, Ada 3 1 1 1 50.0%", "(4 more)"]);
    assert_eq!(rows("stats --player nobody"), ["Total 0 0 0 0 -"]);
}

#[test]
fn the_tree_counts_each_game_once_and_finds_transpositions() {
    let start = [
        "Nf3 A04 Zukertort Opening 2 0 1 0 50.0%",
        "e4 B00 King's Pawn Game 2 1 0 1 50.0%",
        "Total 4 1 1 1 50.0%",
    ];
    assert_eq!(rows("tree"), start);
    let sicilian = rows("tree|--moves|1.e4 c5 2.Nf3|--player|tobin");
    assert!(sicilian[0].starts_with("d6 ") && sicilian[1].starts_with("g6 "));
    assert_eq!(sicilian[2], "Total 2 1 1 0 75.0%");
    assert_eq!(rows("tree --fen 1r2k3/8/8/R7/8/8/8/4K3")[0], "(game ends) 1 1 0 0 100.0%");
}

#[test]
fn rows_can_be_ranked_by_score_and_need_enough_games() {
    let names =
        |arguments| rows(arguments).iter().map(|row| row[..4].to_owned()).collect::<Vec<_>>();
    assert_eq!(names("stats --by month --sort score"), ["2024", "unkn", "2023", "Tota"]);
    assert_eq!(names("stats --by month --sort games"), ["unkn", "2023", "2024", "Tota"]);
    assert_eq!(names("stats --by month --sort score --min-games 2"), ["unkn", "(2 m", "Tota"]);
    assert_eq!(names("tree --min-games 3"), ["(2 m", "Tota"]);
}
