mod check_and_fmt;
mod copies;
mod crosstable;
mod database;
mod export;
mod filter;
mod names;
#[cfg(feature = "parquet")]
mod parquet;
mod preparation;
mod prose;
mod repertoire;
mod tables;
mod variants;

use super::{CLUB, pgn, tabiya, try_pgn};

const ILLEGAL: &str = "[White \"Bad\"]\n[Round \"6\"]\n\n1. e4 Ke7 *\n\n";

fn rounds(games: &str) -> String {
    games.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")).collect()
}

fn shared_games(name: &str) -> String {
    format!(
        "{}/games/{name}",
        std::env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set")
    )
}

#[test]
fn every_command_takes_the_filters_and_shows_examples() {
    for command in [
        "check",
        "fmt",
        "filter",
        "export",
        "dedup",
        "split --games 1",
        "stats",
        "tree",
        "review",
        "add --to a.pgn",
        "edit",
        "sort",
        "crosstable",
        "compare --repertoire a.pgn",
    ] {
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
        "sort --by white",
        "crosstable",
        "edit --limit 900 --remove Round",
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
        sort,stats,tree,merge,review --depth 1";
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

#[test]
fn what_is_left_of_a_damaged_input_only_goes_to_a_new_file() {
    let folder = super::Folder::new();
    folder.write("old", "old");
    folder.write("club.pgn", CLUB);
    folder.write("cut.pgn", &CLUB[..CLUB.find("Nxd4").unwrap()]);
    folder.run("pgn filter club.pgn -o cut.pgn.gz", "");
    let packed = std::fs::File::options().write(true).open(folder.0.path().join("cut.pgn.gz"));
    packed.and_then(|file| file.set_len(file.metadata()?.len() - 30)).unwrap();
    for command in [
        "fmt",
        "filter",
        "export",
        "dedup",
        "stats",
        "book",
        "merge",
        "sort",
        "crosstable",
        "edit --remove ECO",
    ] {
        for input in ["cut.pgn", "club.pgn cut.pgn.gz"] {
            folder.refuses(&format!("pgn {command} {input} -o old"), "", 1, "left as it was");
            assert_eq!(folder.read("old"), "old");
        }
    }
    folder.run("pgn filter cut.pgn -o new", "");
    assert_eq!(rounds(&folder.read("new")), "12");
}

#[test]
fn a_fen_without_castling_rights_finds_the_position_with_any() {
    let board = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
    for (rest, count) in
        [("w - - 0 1", "1\n"), ("w KQkq -", "1\n"), ("w K -", "0\n"), ("b - -", "0\n")]
    {
        assert_eq!(pgn(&format!("filter|--count|--fen|{board} {rest}"), CLUB), count, "{rest}");
    }
}

#[test]
fn an_x_fen_finds_its_chess960_game_also_through_an_index() {
    let folder = super::Folder::new();
    let start = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1";
    folder.write("c.pgn", &format!("[Variant \"Chess960\"]\n[FEN \"{start}\"]\n\n1. Nf3 Nf6 *"));
    let fen = "rnbkqb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBKQB1R w KQkq - 2 2";
    for _ in 0..2 {
        let arguments = ["pgn", "filter", "--count", "--fen", fen, "c.pgn"];
        assert_eq!(super::run_in(folder.0.path(), arguments, "").out, "1\n");
        assert_eq!(folder.run("pgn index c.pgn", "").status, 0);
    }
}

#[test]
fn only_the_daily_clocks_of_chess_com_are_no_time_left() {
    for (site, row) in [("ICCF", "e4,3600"), ("Chess.com", "e4,\n")] {
        let game =
            format!("[Site \"{site}\"] [TimeControl \"1/259200\"] 1. e4 {{[%clk 1:00:00]}} *");
        assert!(pgn("export --per move --format csv --select san,clock", &game).contains(row));
    }
}

#[test]
fn a_run_that_chooses_no_game_replaces_no_content() {
    let folder = crate::Folder::new();
    folder.write("old", "old");
    for command in ["filter", "fmt", "sort", "dedup", "merge", "list", "export", "stats", "page"] {
        folder.refuses(
            &format!("pgn {command} --player Lnd -o old"),
            CLUB,
            1,
            "no game was chosen",
        );
        assert_eq!(folder.read("old"), "old", "{command}");
    }
    for _ in ["missing", "empty"] {
        assert_eq!(folder.run("pgn filter --player Lnd -o new", CLUB).status, 0);
    }
}

#[test]
fn check_warns_of_a_result_that_the_last_position_contradicts() {
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n1. Qf7";
    for (game, due, is_seen_by_default) in [
        ("1. f3 e5 2. g4 Qh4# 1-0", "0-1", true),
        ("1. f3 e5 2. g4 Qh4# {Mate} 1/2-1/2", "0-1", true),
        ("[Variant \"Atomic\"]\n1. Nf3 a6 2. Ne5 a5 3. Nxd7# 0-1", "1-0", true),
        ("1. f3 e5 2. g4 Qh4 1-0", "0-1", false),
        (&format!("{stalemate} 1-0"), "1/2-1/2", false),
    ] {
        let warns = |command| try_pgn(command, game).errors.contains(&format!("game as {due}"));
        assert_eq!((warns("check"), warns("check --strict")), (is_seen_by_default, true), "{game}");
    }
    for game in ["1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. g4 Qh4# *", "1. f3 e5# 1-0"] {
        assert!(!try_pgn("check --strict", game).errors.contains("game as"), "{game}");
    }
}
