//! Saved results, and games in other people's files.

use crate::support::{FOOLS_MATE, Home, SHUFFLE};

/// Two games in the manner of the Cute Chess GUI.
const CUTE_CHESS: &str = include_str!("fixtures/cute-chess.pgn");

#[test]
fn every_ending_is_saved_with_its_result_and_is_not_resumed() {
    for (input, result) in [
        (FOOLS_MATE.to_owned(), "0-1"),
        ("e4\nresign\ny\n".to_owned(), "1-0"),
        ("draw\nyes\n".to_owned(), "1/2-1/2"),
        (SHUFFLE.repeat(2) + "draw\n", "1/2-1/2"),
    ] {
        let home = Home::new();
        home.play(&[], input).says("Game over");
        let saved = home.save();
        assert!(
            saved.contains(&format!("[Result \"{result}\"]")) && saved.trim().ends_with(result)
        );
        assert!(!home.play(&[], "").says("to move").out.contains("Resumed"));
        assert_eq!(home.archive(), [saved]);
    }
}

#[test]
fn from_continues_any_game_and_leaves_the_file_unchanged() {
    let home = Home::new();
    home.write("games.pgn", CUTE_CHESS);
    home.play(&["--from", "games.pgn"], "Nc6\n")
        .says("Clocks: white 3:50, black 4:55.")
        .says("Ann (black) to move.");
    assert!(home.save().contains("[Date \"2026.03.02\"]") && !home.save().contains("PlyCount"));
    home.play(&["--from", "games.pgn", "--game", "1", "--black", "Cy"], "c4\n")
        .says("had ended 0-1")
        .says("without clocks")
        .says("Cy (black) to move.");
    home.play(&["--from", "games.pgn", "--game", "3"], "").fails(1, "only 2 games");
    home.play(&["--from", "games.pgn", "--save", "games.pgn"], "").fails(2, "also the save");
    home.play(&["--from", "nowhere.pgn"], "").fails(2, "cannot read nowhere.pgn");
    assert_eq!(home.read("games.pgn"), CUTE_CHESS);
}

#[test]
fn from_reads_files_as_people_save_them() {
    let home = Home::new();
    let game = "[White \"Müller\"]\r\n\r\n1. e4 {best} (1. d4 d5) e5!? 2. Nf3";
    let utf16: Vec<u8> =
        format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = game.chars().map(|character| character as u8).collect();
    for bytes in [utf16, latin1, format!("1. e5 *\n\n{game}").into_bytes()] {
        home.write("game.pgn", bytes);
        home.play(&["--from", "game.pgn"], "").says("Müller (white)").says("after 2. Nf3");
    }
    home.write(
        "game.pgn",
        b"[Black \"\xcf\xe5\xf2\xf0\xee\xe2, \xc8\xe2\xe0\xed\"]\n\n1. e4 e5 2. Nf3 *",
    );
    home.play(&["--from", "game.pgn"], "").says("Петров, Иван (black) to move.");
    home.write("game.pgn", "1. e4 e5 2. Ke3 *");
    home.play(&["--from", "game.pgn"], "").fails(1, "Ke3");
    home.play(&[], "load game.pgn\nNc6\n").says("Ke3").says("6  . . n");
}

#[test]
fn save_never_drops_games_comments_or_variations() {
    let home = Home::new();
    for (text, what) in [
        (CUTE_CHESS, "other games"),
        ("1. e4 {[%clk 0:01:00] best by test} *", "comments"),
        ("{Notes} 1. e4 *", "comments"),
        ("1. e4 ; fine\n*", "comments"),
        ("% private\n1. e4 *", "comments"),
        ("1. e4! *", "comments"),
        ("1. e4 (1. d4) *", "variations"),
        ("1. e4 e5 1-0", "another game"),
    ] {
        home.write("mine.pgn", text);
        home.play(&["--save", "mine.pgn"], "a6\n").fails(2, what).fails(2, "--from");
        home.play(&["--save", "mine.pgn", "--new"], "a3\n").fails(2, what);
        assert_eq!(home.read("mine.pgn"), text);
    }
}

#[test]
fn save_resumes_a_plain_game_and_keeps_its_tags() {
    let home = Home::new();
    home.write("mine.pgn", "[Event \"Club night\"]\n[Board \"4\"]\n\n1. e4 *\n");
    home.play(&["--save", "mine.pgn"], "c5\n").says("Resumed");
    for kept in ["[Event \"Club night\"]", "[Board \"4\"]", "1. e4 c5 *"] {
        assert!(home.read("mine.pgn").contains(kept), "{kept}");
    }
}

#[test]
fn a_copy_never_mixes_two_encodings_in_one_file() {
    let (home, latin1) = (Home::new(), b"[White \"M\xfcller\"]\n\n1. e4 *\n");
    home.write("old.pgn", latin1);
    home.play(&["--white", "Zoë"], "d4\nsave old.pgn\n").says("an old code page");
    assert_eq!(std::fs::read(home.path("old.pgn")).unwrap(), latin1);
    home.play(&["--new"], "d4\nsave old.pgn\n").says("Added the game");
}

#[test]
fn a_copy_is_not_added_where_the_last_game_would_swallow_it() {
    let (home, games) = (Home::new(), "[Event \"Club\"]\n\n1. e4 *\n\n[White \"Ada\"]\n");
    home.write("old.pgn", games);
    home.play(&[], "d4\nsave old.pgn\n").says("would swallow this one");
    assert_eq!(home.read("old.pgn"), games);
}

#[test]
fn the_farewell_names_the_options_that_resuming_needs() {
    Home::new().play(&[], "e4\n").says("Start again to resume it.");
    Home::new().play(&["--save", "ours.pgn"], "e4\n").says("Start again with the same --save to");
}

#[test]
fn the_save_command_adds_to_a_file_and_updates_its_own_copy() {
    let home = Home::new();
    home.write("my games.pgn", CUTE_CHESS);
    home.write("notes.txt", "Buy milk.");
    home.play(&[], "b3\nsave my games.pgn\nb6\nsave \"my games.pgn\"\nsave notes.txt\nsave no/x\n")
        .says("Added the game to the others in my games.pgn.")
        .says("Could not save to notes.txt")
        .says("Could not save to no/x");
    let games = home.read("my games.pgn");
    assert!(games.starts_with(CUTE_CHESS) && games.trim().ends_with("1. b3 b6 *"));
    assert_eq!(games.matches("[Event ").count(), 3);
    assert_eq!(home.read("notes.txt"), "Buy milk.");
    home.play(&["--new"], "load my games.pgn\n").says("after 1... b6");
}
