//! The commands on a file that mixes variants.

use super::{pgn, rounds, try_pgn};
use crate::Folder;

const MIXED: &str = r#"[Round "1"] [White "Ada"] [Variant "Standard"]

1. e4 e5 1-0

[Round "2"] [White "Ada"] [Variant "Crazyhouse"] [TimeControl "180+0"]

1. e4 { [%clk 0:03:00] } d5 { [%clk 0:03:00] } 2. exd5 { [%clk 0:02:57] [%eval 1.5] } Qxd5
3. P@e4! { Solid } 0-1

[Round "3"] [White "Ada"] [Variant "atomic"]

1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0

[Round "4"] [White "Ada"] [Variant "King of the Hill"]

1. e4 e5 1-0

[Round "5"] [FEN "8/p7/8/8/8/8/8/N7 w - - 0 1"]

1. Nb3 *

[Round "6"] [FEN "rk6/8/8/8/8/8/8/5KR1 w Ga - 0 1"]

1. O-O *

"#;
const LEFT_OUT: &str = "note: left out 4 games that are not standard chess: 1 Crazyhouse, 1 Atomic, \
    1 King of the Hill, 1 without a king\n";

#[test]
fn the_commands_that_copy_or_list_take_every_variant() {
    assert_eq!(pgn("check", MIXED), "6 valid games, 16 plies, 0 invalid\n");
    for command in ["fmt", "fmt --add-opening", "filter", "dedup", "dedup --by moves"] {
        assert_eq!(pgn("check", &pgn(command, MIXED)), pgn("check", MIXED), "{command}");
    }
    let respelt = MIXED.replace("P@e4", "@e4").replace("Nf3", "Ng1-f3").replace("Nb3", "a1b3");
    assert_eq!(pgn("dedup", &format!("{MIXED}{respelt}")), MIXED);
    assert!(pgn("list", MIXED).lines().nth(4).unwrap().ends_with("(King of the Hill)"));
    assert!(
        crate::tabiya(&["show", "-", "--game", "2", "--ply", "4"], MIXED).out.contains("[Pp] w")
    );
}

#[test]
fn the_commands_that_add_games_up_leave_other_variants_out_and_count_them() {
    let standard = pgn("filter --game 1,6", MIXED);
    for command in [
        "stats",
        "stats --by opening",
        "tree",
        "merge",
        "filter --where wtm",
        "export --format epd",
    ] {
        let run = try_pgn(command, MIXED);
        assert_eq!((run.status, &*run.errors), (0, LEFT_OUT), "{command}");
        assert_eq!(run.out, pgn(command, &standard), "{command}");
    }
    for command in ["stats", "tree", "merge", "book", "review --summary", "export --format epd"] {
        let run = try_pgn(&format!("{command} --count"), MIXED);
        assert_eq!((&*run.out, &*run.errors), ("2\n", LEFT_OUT), "{command}");
    }
    assert_eq!(pgn("stats --variant atomic --count", MIXED), "1\n");
    assert_eq!(pgn("tree --variant atomic --count", MIXED), "0\n");
    let review = try_pgn("review --depth 1 --game 2.. --limit 1 --list blunders", MIXED);
    assert!(review.out.ends_with("in 1 game\n") && review.errors == LEFT_OUT, "{}", review.errors);
    let book = Folder::new().run("pgn book -o book.bin", MIXED);
    assert!(book.status == 0 && book.errors.starts_with(LEFT_OUT), "{}", book.errors);
    let limited = try_pgn("stats --limit 1", MIXED);
    assert_eq!(limited.errors, "");
    let one = try_pgn("stats --by player --variant crazyhouse --format csv", MIXED);
    assert!(one.out.contains("Ada,1,0,0,1,") && one.errors.is_empty(), "{}", one.out);
    let two = try_pgn("stats --variant chess960,atomic", MIXED).errors;
    assert_eq!(two, "note: left out 1 game that is not standard chess: 1 Atomic\n");
}

#[test]
fn a_variant_that_we_lack_is_reported_by_name() {
    for command in ["check", "list", "stats", "filter"] {
        let run = try_pgn(command, &format!("{MIXED}[Variant \"Bughouse\"]\n\n1. e4 *"));
        assert!(
            run.status == 1 && run.errors.contains("\"Bughouse\" is not supported"),
            "{command}"
        );
    }
    assert_eq!(try_pgn("list --variant bughouse", MIXED).status, 2);
}

#[test]
fn filters_choose_alike_with_and_without_an_index() {
    let folder = Folder::new();
    folder.write("mixed.pgn", MIXED);
    assert_eq!(folder.run("pgn index mixed.pgn", "").status, 0);
    for (flags, expected) in [
        ("--variant standard", "15"),
        ("--variant chess960", "6"),
        ("--variant ZH,kingOfTheHill", "24"),
        ("--variant standard --invert", "2346"),
        ("--player ada --result win", "134"),
        ("--plies 5", "23"),
        ("--speed blitz --with-clocks", "2"),
        ("--ending variant-end", "3"),
        ("--ending resignation", "124"),
        ("--ending checkmate,stalemate", ""),
        ("--moves e4", "124"),
        ("--fen rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR", "14"),
        ("--opening king", "1"),
        ("--where capture --invert", "16"),
        ("--where wtm --ending resignation --plies 2", "1"),
    ] {
        let run = |more| folder.run(&format!("pgn filter {flags} mixed.pgn{more}"), "");
        let (indexed, plain) = (run(""), run(" --no-index"));
        let chosen = rounds(&indexed.out.replace("] ", "]\n"));
        assert_eq!((indexed.status, &*chosen), (0, expected), "{flags}");
        assert_eq!((indexed.out, indexed.errors), (plain.out, plain.errors), "{flags}");
        assert_eq!(run(" --count").out, format!("{}\n", expected.len()), "{flags}");
    }
}

#[test]
fn a_column_without_meaning_in_a_variant_is_null() {
    let games = pgn("export --format csv --select variant,ending,eco,plies,material", MIXED);
    let expected = "variant,ending,eco,plies,material\nstandard,resignation,C20,2,0\n\
        crazyhouse,resignation,,5,\natomic,variant-end,,5,\nkingofthehill,resignation,,2,\n\
        standard,,,1,\nchess960,,,1,0\n";
    assert_eq!(games, expected);
    assert_eq!(pgn("export --format csv --game 3 --select Variant", MIXED), "Variant\natomic\n");
    let columns = "san,uci,piece,capture,time_spent,eval,win_chance,hash,phase,nags,comment,fen";
    let moves = pgn(&format!("export --format csv --per move --game 2 --select {columns}"), MIXED);
    let rows: Vec<_> = moves.lines().collect();
    assert!(rows[3].starts_with("exd5,e4d5,pawn,true,3.0,1.50,,,,,,"), "{moves}");
    assert!(
        rows[5].starts_with("P@e4,P@e4,pawn,false,,,,,,$1,Solid,") && rows[5].contains("[p] b"),
        "{moves}"
    );
}

#[test]
fn a_variants_position_or_line_is_refused_as_such() {
    for flags in [
        "--variant|atomic|--fen|8/8/8/8/8/8/8/K7 w - - 0 1",
        "--moves|1.e4 d5 2.exd5 Qxd5 3.@e4",
        "--fen|4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1",
    ] {
        let run = try_pgn(&format!("list|{flags}"), MIXED);
        assert!(run.status == 2 && run.errors.contains("only standard chess"), "{}", run.errors);
    }
    assert!(!try_pgn("list --moves e5", MIXED).errors.contains("only standard"));
}
