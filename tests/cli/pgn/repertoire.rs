//! `compare`.

use super::*;
use crate::Folder;

const REPERTOIRE: &str = "1. e4 c5 (1... e5 2. Nf3 (2. Qh5? Nc6) Nc6 3. Bb5) (1... d6 2. Nf3 c5) \
    2. Nf3 d6 3. d4 *\n";

fn compared(flags: &str, lines: &[&str]) -> crate::Run {
    let folder = Folder::new();
    folder.write("white.pgn", REPERTOIRE);
    let games: String = lines.iter().map(|line| format!("[White \"Ada\"]\n{line} *\n\n")).collect();
    folder.run(&format!("pgn compare --repertoire white.pgn{flags}"), &games)
}

#[test]
fn a_game_leaves_the_repertoire_at_the_last_position_that_they_share() {
    let lines = [
        "1. e4 e6 2. d4",
        "1. e4 e5 2. Qh5 Nc6",
        "1. Nf3 c5 2. e4 d6 3. Bb5+",
        "1. e4 c5 2. Nf3 d6 3. d4 cxd4",
        "[Variant \"Atomic\"]\n1. e4",
        "1. e4 c5",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Ra7",
    ];
    let run = compared("", &lines);
    assert_eq!(
        run.out,
        "\
Game  White  Black  Result  Left by      With       Repertoire
   1  Ada    ?      *       black        1... e6    c5, e5, d6
   2  Ada    ?      *       white        2. Qh5     Nf3
   3  Ada    ?      *       white        3. Bb5+    d4
   4  Ada    ?      *       (line ends)  3... cxd4
   6  Ada    ?      *       (game ends)             Nf3
   7  Ada    ?      *       (unrelated)
"
    );
    assert!(run.status == 0 && run.errors.contains("1 Atomic"), "{}", run.errors);
    let row =
        "1,Ada,,*,black,1,rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1,e6,c5 e5 d6\n";
    assert!(compared(" --format csv", &lines).out.contains(row));
}

#[test]
fn holes_come_by_how_often_they_would_be_met() {
    // Of the replies to 1. e4, three in five are c5. The games with 2. c3 do not thin out 2. Nf3.
    let lines = [
        "1. e4 c5 2. Nf3 Nc6",
        "1. e4 c5 2. c3 d5",
        "1. e4 c5 2. Nf3 d6 3. d4 cxd4",
        "1. e4 e6",
        "1. e4 e5 2. Qh5 g6",
        "1. Nf3 c5 2. e4 Nc6 3. Ng1 Nb8 4. Nf3 Nc6",
        "1. Nf3 c5 2. e4 g6",
    ];
    assert_eq!(
        compared(" --holes", &lines).out,
        "\
Met in  Games  Reply     After
30.00%      2  2... Nc6  1. e4 c5 2. Nf3
20.00%      1  1... e6   1. e4
15.00%      1  2... g6   1. e4 c5 2. Nf3

Replies that white's repertoire lacks
"
    );
    let black = compared(" --holes --side black --top 1 --format csv", &lines).out;
    assert!(black.lines().count() == 2 && black.contains("\n28.571,2,,Nf3,"), "{black}");
}

#[test]
fn a_chapter_may_start_behind_a_move_that_is_marked_as_bad() {
    let folder = Folder::new();
    let after_qh5 = "rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2";
    let chapter = format!("[FEN \"{after_qh5}\"]\n\n2... d6 3. Bc4 *\n\n");
    folder.write("white.pgn", &format!("{REPERTOIRE}\n{chapter}{chapter}"));
    let games = "1. e4 e5 2. Qh5 g6 *\n\n1. e4 e5 2. Qh5 d6 3. d3 *\n";
    let out = folder.run("pgn compare --repertoire white.pgn --side white", games).out;
    assert!(out.contains("2... g6  Nc6, d6\n") && out.ends_with("3. d3    Bc4\n"), "{out}");
}

#[test]
fn a_repertoire_is_an_input_like_any_other() {
    let folder = Folder::new();
    folder.write("old", "old");
    for (text, flags, status, cause) in [
        (REPERTOIRE, "-o rep", 2, "also an input"),
        ("[White \"A\"]\n\n*", "-o old", 2, "no moves"),
        ("1. e4 e5 *", "--holes -o old", 2, "give --side"),
        ("[Result \"1-0\"]\n\n1. e4 e5 2.", "-o old", 1, "left as it was"),
    ] {
        folder.write("rep", text);
        folder.refuses(&format!("pgn compare --repertoire rep {flags}"), CLUB, status, cause);
        assert_eq!(folder.read("old"), "old");
    }
}

#[test]
fn a_players_games_with_the_other_colour_do_not_count() {
    let folder = Folder::new();
    folder.write("white.pgn", REPERTOIRE);
    let games = "[White \"Ada\"]\n1. e4 e6 *\n\n[Black \"Ada\"]\n1. e4 g6 *\n\n";
    let out =
        |flags: &str| folder.run(&format!("pgn compare --repertoire white.pgn {flags}"), games).out;
    for out in [out("--player Ada"), out("--player Ada --holes")] {
        assert!(out.contains("e6") && !out.contains("g6"), "{out}");
    }
    assert!(out("--black Ada --holes").contains("g6"));
}
