mod copies;
mod export;
mod filter;
#[cfg(feature = "parquet")]
mod parquet;
mod preparation;
mod tables;

use super::{CLUB, pgn, tabiya, try_pgn};

const ILLEGAL: &str = "[White \"Bad\"]\n[Round \"6\"]\n\n1. e4 Ke7 *\n\n";

fn rounds(games: &str) -> String {
    games.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")).collect()
}

#[test]
fn every_command_takes_the_filters_and_shows_examples() {
    for command in
        ["check", "fmt", "filter", "export", "dedup", "split --games 1", "stats", "tree", "review"]
    {
        assert_eq!(pgn(&format!("{command} --player tobin --count"), CLUB), "3\n");
        assert!(pgn(&format!("{command} --help"), "").contains("Examples:\n  tabiya pgn "));
    }
    assert!(pgn("check --player tobin --limit 2", CLUB).starts_with("2 valid games, 14 plies"));
    assert_eq!(rounds(&pgn("fmt --ending checkmate", CLUB)), "1");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let many = CLUB.repeat(400);
    for command in [
        "filter --sample 0.5 --limit 700",
        "export --format csv --per move",
        "dedup",
        "stats --by player",
        "tree",
    ] {
        let [one, three] = [1, 3].map(|jobs| pgn(&format!("{command} -j {jobs}"), &many));
        assert!(one == three && !one.is_empty(), "{command}");
    }
}

#[test]
fn every_command_reports_an_invalid_game_alike_and_uses_the_rest() {
    let games = format!("{CLUB}\n{ILLEGAL}");
    let report = try_pgn("check", &games).errors;
    assert!(report.contains("game 6 (Bad - ?): move 1... Ke7"), "{report}");
    let commands = "filter,filter --count,filter --tag Round~.,filter --plies 1..,list,fmt,export,\
        stats,tree,merge,review --depth 1";
    for command in commands.split(',') {
        let run = try_pgn(command, &games);
        assert_eq!((run.status, run.out), (1, pgn(command, CLUB)), "{command}");
        assert_eq!(run.errors, report, "{command}");
    }
    let folder = tempfile::tempdir().unwrap();
    for (number, (flag, status, written)) in
        [("", 1, 5), ("|--keep-invalid", 0, 6)].iter().enumerate()
    {
        let parts = folder.path().join(number.to_string());
        let run = try_pgn(&format!("split|--games|1|-o|{}{flag}", parts.display()), &games);
        assert_eq!((run.status, parts.read_dir().unwrap().count()), (*status, *written));
    }
    assert!(try_pgn("dedup", &games).errors.starts_with(&report));
}

#[test]
fn tags_cannot_steer_the_terminal() {
    let game = "[White \"a\u{1b}[2J\u{9b}\u{202e}\u{7f}b\"]\n\n1. e4 *";
    for command in [
        "pgn stats --by player",
        "pgn export",
        "pgn export --format csv",
        "pgn export --format epd --select White",
        "show -",
    ] {
        let out = tabiya(&command.split(' ').collect::<Vec<_>>(), game).out;
        assert!(
            out.contains("[2J") && !out.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7f}']),
            "{out:?}"
        );
    }
}

#[test]
fn openings_are_added_only_where_they_are_missing() {
    let named = pgn("fmt --add-opening", CLUB);
    assert!(named.contains("[ECO \"B90\"]\n[Opening \"Sicilian Defense: Najdorf Variation\"]\n"));
    assert!(named.contains("[ECO \"B27a\"]\n[Opening \"Home brew\"]\n"));
    assert_eq!(named.matches("[ECO ").count(), 4);
    assert_eq!(pgn("fmt --add-opening", &named), named);
}

#[test]
fn a_copied_game_of_tags_alone_stays_a_game() {
    assert_eq!(
        pgn("filter", "[White \"T\"]\n[Result \"1-0\"]\n"),
        "[White \"T\"]\n[Result \"1-0\"]\n\n1-0\n\n"
    );
}

#[test]
fn unreadable_input_leaves_the_old_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    std::fs::write(&path, "old").unwrap();
    for command in ["fmt", "filter", "export", "dedup", "stats", "review"] {
        let run = tabiya(&["pgn", command, "-o", path.to_str().unwrap()], "hello");
        assert_eq!(
            (run.status, std::fs::read_to_string(&path).unwrap().as_str()),
            (1, "old"),
            "{command}"
        );
    }
}
