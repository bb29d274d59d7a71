//! The text around games.

use super::*;
use crate::Folder;

const HEADING: &str = "Week 1\n% keep me\n";
const FIRST: &str = "[Event \"A\"]\n[Round \"2\"]\n\n1. e4 1-0\n\nStudy this.\n% and this\n\n";
const LAST: &str = "[Event \"A\"]\n[Round \"1\"]\n\n1. d4 1-0\n\n\nLast words\n\n";

#[test]
fn a_copy_has_the_text_below_its_game() {
    let (games, folder) = (format!("{FIRST}{LAST}"), Folder::new());
    let file = format!("{HEADING}{games}");
    assert_eq!(pgn("edit --set Event=B", &file), file.replace("\"A\"", "\"B\""));
    assert_eq!(pgn("edit --game 2 --remove Site", &file), file);
    assert_eq!([pgn("filter", &file), pgn("dedup", &file)], [&*games; 2]);
    assert_eq!(pgn("sort", &file), format!("{LAST}{FIRST}"));
    for command in ["add --to base.pgn", "split --games 1", "index base.pgn"] {
        assert_eq!(folder.run(&format!("pgn {command}"), &file).status, 0);
    }
    assert_eq!([folder.read("base.pgn"), folder.read("00002.pgn")], [&games, LAST]);
    assert_eq!(folder.run("pgn filter --tag Event=A base.pgn", "").out, games);
    for command in ["fmt", "review --depth 1"] {
        assert!(try_pgn(command, &file).errors.contains("below the result of 2 games"));
    }
}

#[test]
fn no_cut_of_a_long_file_parts_a_game_from_its_text() {
    let long = FIRST.replace("e4", &format!("e4 {{{}}}", "word ".repeat(60_000)));
    let file = format!("{HEADING}{long}{}", LAST.repeat(6_000));
    assert!(pgn("edit --remove Site", &file) == file);
}

#[test]
fn a_comment_below_the_last_game_does_not_join_another() {
    let sorted = pgn("sort", &format!("{FIRST}{LAST}{{Aside}}"));
    assert!(sorted.contains("Aside") && !pgn("fmt", &sorted).contains("Aside"), "{sorted}");
}

#[test]
fn dedup_keeps_the_text_below_every_copy() {
    let game = "[White \"Ada\"]\n[Black \"Tobin\"]\n\n1. e4 1-0\n\n";
    let merged = pgn("dedup", &format!("{game}{game}One\n\n{game}Two\n"));
    assert_eq!(merged, format!("{game}One\n\nTwo\n\n"));
}
