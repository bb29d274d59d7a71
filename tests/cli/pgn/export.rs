use serde_json::{Value, json};

use super::*;

fn rows(arguments: &str, input: &str) -> Vec<Value> {
    pgn(arguments, input).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_json_row_has_tags_moves_and_the_final_position() {
    let game = "[White \"A \\\"B\\\"\"]\n[x \"1\"]\n[X \"2\"]\n\n1. e4 -- *\n\n[Round \"2\"]\n\n*";
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    let rows = rows("export --select tags,moves,fen", game);
    assert_eq!(
        rows[0],
        json!({"tags": {"White": "A \"B\"", "x": "2", "x#1": "1"}, "moves": ["e2e4", "0000"], "fen": fen})
    );
    assert_eq!(rows[1]["moves"], json!([]));
}

#[test]
fn number_counts_the_games_that_are_left_out_too() {
    let games = "1. e4 1-0\n\n1. d4 d5 0-1\n\n1. c4 1-0\n\n1. f4 0-1";
    let text = pgn("export --format csv --per move --select game,number,san --result 0-1", games);
    assert_eq!(text, "game,number,san\n1,2,d4\n1,2,d5\n2,4,f4\n");
}

#[test]
fn selected_columns_have_their_types() {
    let rows = rows(
        "export --select game,WhiteElo,white,eco,opening,plies,Site,tag:FEN --player tobin",
        CLUB,
    );
    let expected = json!({"game": 1, "WhiteElo": null, "white": "Tobin", "eco": "B90", "plies": 10,
        "opening": "Sicilian Defense: Najdorf Variation", "Site": null, "tag:FEN": null});
    assert_eq!(rows[0], expected);
    assert_eq!((&rows[1]["game"], &rows[1]["WhiteElo"]), (&json!(2), &json!(1850)));
}

#[test]
fn castling_and_promotion_are_written_as_engines_expect() {
    let games = "[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O Ke7 2. a8=N *\n\n\
        [Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/1K5R w H - 0 1\"]\n\n1. O-O *";
    let expected = "uci\tsan\ne1g1 e8e7 a7a8n\tO-O Ke7 a8=N\nb1h1\tO-O\n";
    assert_eq!(pgn("export --format tsv --select uci,san", games), expected);
}

#[test]
fn a_row_per_move_has_its_clock_and_evaluation() {
    let table = pgn("export --format csv --per move", CLUB);
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(lines[0], "game,number,ply,fen,san,uci,clock,eval,mate,variant");
    assert_eq!(
        lines[1],
        "1,1,1,rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1,e4,e2e4,180.0,0.30,,standard"
    );
    assert!(
        lines[2].ends_with(",e5,e7e5,178.5,,,standard")
            && lines[6].ends_with(",Nf6,g8f6,,,1,standard")
    );
    assert!(lines[8].starts_with("2,2,1,"));
    assert_eq!(lines.len(), 1 + 7 + 10 + 4 + 5 + 8);
}

#[test]
fn epd_has_the_position_and_the_other_columns_as_operations() {
    let text = pgn("export --format epd --per move --select fen_before,san,game,White", CLUB);
    let first =
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - sm e4; game 1; White \"Lind, Ada\";";
    assert_eq!(text.lines().next(), Some(first));
    let last: tabiya::Epd = pgn("export --format epd --limit 1", CLUB).parse().unwrap();
    assert!(last.position.is_checkmate() && last.position.fullmove_number() == 4);
}

#[test]
fn a_formula_is_defused_and_a_number_is_not() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("@SUM(1,2)", "\"'@SUM(1,2)\""),
        ("+5+cmd", "'+5+cmd"),
        ("-inf", "'-inf"),
        ("a;=1", "\"a;=1\""),
        ("say \\\"hi\\\"", "\"say \"\"hi\"\"\""),
        ("+5", "+5"),
        ("-0.5", "-0.5"),
        ("-", "-"),
    ];
    let games = cases.map(|(value, _)| format!("[Event \"{value}\"]\n\n*\n\n")).concat();
    let table = pgn("export --format csv --select Event", &games);
    assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), cases.map(|(_, cell)| cell));
}

#[test]
fn the_output_name_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.tsv");
    pgn(&format!("export|-o|{}", path.display()), CLUB);
    assert!(std::fs::read_to_string(path).unwrap().starts_with("game\tnumber\tEvent\t"));
}

#[test]
fn a_wrong_column_is_refused() {
    for (select, cause) in
        [("clock", "a row per move"), ("mvoes", "no column"), ("fen,FEN", "twice")]
    {
        let run = try_pgn(&format!("export --select {select}"), CLUB);
        assert!(run.status == 2 && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn a_move_has_its_glyphs_and_its_notes_without_commands() {
    let game = "1. e4?? +- { [%clk 0:01:00] Bold, } { no? } e5 { [%eval 1] } *";
    let expected = [
        json!({"nags": ["$4", "$18"], "comment": "Bold, no?"}),
        json!({"nags": [], "comment": null}),
    ];
    assert_eq!(rows("export --per move --select nags,comment", game), expected);
}

#[test]
fn a_selected_tag_or_column_that_no_game_has_gets_a_warning() {
    for (arguments, warning) in [
        (
            "export --per move --select game,Clok",
            "no game has a tag \"Clok\"; the nearest name is \"clock\"",
        ),
        ("export --select WhitElo", "the nearest name is \"WhiteElo\""),
        (
            "export --per move --select clock --game 2",
            "no game has a value for the column \"clock\"",
        ),
        ("filter --tag Evnt=Club", "no game has a tag \"Evnt\"; the nearest name is \"Event\""),
    ] {
        let run = try_pgn(arguments, CLUB);
        assert!(run.status == 0 && run.errors.contains(warning), "{arguments}: {}", run.errors);
    }
    for arguments in ["export --format csv", "export --per move --select Termination,clock"] {
        assert_eq!(try_pgn(arguments, CLUB).errors, "", "{arguments}");
    }
}

#[test]
fn json_has_the_columns_of_csv_in_every_row() {
    let header = pgn("export --format csv --limit 0", CLUB);
    let mut expected: Vec<_> = header.trim().split(',').collect();
    expected.sort_unstable();
    for row in rows("export", CLUB) {
        assert_eq!(row.as_object().unwrap().keys().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn unknown_is_null_in_every_format() {
    let game = "[Site \"?\"] [Date \"????.??.??\"] [Round \"-\"] [TimeControl \"?\"] *";
    let select = "export --select Site,Date,Round,TimeControl";
    assert_eq!(pgn(&format!("{select} --format csv"), game).lines().last(), Some(",,,"));
    assert_eq!(
        rows(select, game),
        [json!({"Site": null, "Date": null, "Round": null, "TimeControl": null})]
    );
}

#[test]
fn a_long_csv_file_of_free_text_shows_its_quotes_early() {
    let games = "[White \"Ada\"]\n\n*\n\n".repeat(20_010);
    let quoted = |select: &str, first: &str| -> Vec<(usize, String)> {
        let table =
            pgn(&format!("export --format csv --select {select}"), &format!("{first}{games}"));
        table.lines().map(str::to_owned).enumerate().filter(|(_, it)| it.contains('"')).collect()
    };
    assert_eq!(quoted("Site,White,plies", ""), [(20_001, ",\"Ada\",0".into())]);
    assert_eq!(quoted("White", "[White \"Lind, Ada\"]\n\n*\n\n"), [(1, "\"Lind, Ada\"".into())]);
    assert_eq!(quoted("result,plies", ""), []);
}

#[cfg(not(feature = "parquet"))]
#[test]
fn parquet_names_the_feature_that_it_needs() {
    let run = try_pgn("export --format parquet", CLUB);
    assert!(run.status == 2 && run.errors.contains("the feature `parquet`"), "{}", run.errors);
}

#[test]
fn a_game_has_the_ply_at_which_it_matches_a_pattern() {
    let game = "1. e4 f6 2. Qh5+ g6 *";
    assert_eq!(rows("export --select match_ply --where check", game), [json!({"match_ply": 3})]);
    let run = try_pgn("export --select match_ply", game);
    assert!(run.status == 2 && run.errors.contains("needs a pattern"), "{}", run.errors);
}

#[test]
fn a_number_out_of_range_is_unknown() {
    let cell = |column: &str, tag: &str, note: &str| {
        let game = format!("[{tag}]\n\n1. e4 {{ {note} }} *");
        let table = pgn(&format!("export --format tsv --per move --select {column},ply"), &game);
        table.lines().nth(1).unwrap().split('\t').next().unwrap().to_owned()
    };
    for (column, tag, known, unknown) in [
        ("WhiteElo", "WhiteElo", "4999=4999 1,850=1850 1850.0=1850", "0 -5 5000 65535 0.001 18.5"),
        ("WhiteRatingDiff", "WhiteRatingDiff", "+12=12 -350=-350", "-32768 99999"),
        ("PlyCount", "PlyCount", "0=0 81=81", "-1 65535"),
        ("Round", "Round", "1=1 3.2=3.2 40000=40000", "- 0 -1 4294967295"),
        ("year", "Date", "1475.??.??=1475", "1111.11.11 2999.01.01 9999.99.99"),
        ("base_time", "TimeControl", "300+2=300.0", "-300+2 2147483647 300+99999999"),
    ] {
        for (written, value) in known.split(' ').filter_map(|it| it.split_once('=')) {
            assert_eq!(cell(column, &format!("{tag} \"{written}\""), ""), value);
        }
        for written in unknown.split(' ') {
            assert_eq!(cell(column, &format!("{tag} \"{written}\""), ""), "", "{written}");
        }
    }
    for (column, note, value) in [
        ("clock", "[%clk 1200:00:00]", "4320000.0"),
        ("clock", "[%clk 0:75:00]", ""),
        ("clock", "[%clk 1193046:28:15]", ""),
        ("clock", "tl=18446744073709551615", ""),
        ("time_spent", "[%emt 0:00:99]", ""),
        ("eval", "[%eval 199.99] [%clk 0:01:00]", "199.99"),
        ("eval", "[%eval 327.67] [%clk 0:01:00]", ""),
        ("eval", "+999.99/12 1.0s", ""),
        ("mate", "[%eval #549]", "549"),
        ("mate", "[%eval #-32000]", ""),
    ] {
        assert_eq!(cell(column, "Event \"?\"", note), value, "{note}");
    }
    let unrated = "[WhiteElo \"9999\"]\n[BlackElo \"9999\"]\n\n1. e4 e5 1-0";
    assert_eq!(pgn("filter --elo 2000..", unrated), "");
    assert!(pgn("stats --by rating", unrated).contains("unknown"));
}
