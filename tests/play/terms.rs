//! Handicaps, the formats of a save, and the limits on what is read.

use crate::support::Home;

#[test]
fn the_sides_keep_their_different_times_on_resuming_and_in_a_rematch() {
    let home = Home::new();
    home.play(&["--clock", "60", "--black-clock", "120+30"], "")
        .says("white 1:00:00, black 2:00:00");
    home.play(&[], "e4\n").says("Resumed");
    home.play(&["--clock", "60"], "").fails(2, "has clocks of 60+0 for white and 120+30 for black");
    home.play(&[], "rematch\n").says("white 2:00:00, black 1:00:00");
    home.play(&["--new", "--white-clock", "5"], "").fails(2, "both sides need a clock");
}

#[test]
fn the_odds_tag_of_another_program_is_kept_and_the_save_resumes() {
    let home = Home::new();
    home.write("old.pgn", "[Odds \"Pawn and move\"]\n\n1. e4 *");
    home.play(&["--from", "old.pgn", "--clock", "60", "--black-clock", "90"], "e5\n");
    assert!(home.save().contains("[SourceOdds \"Pawn and move\"]"), "{}", home.save());
    home.play(&[], "").says("Resumed");
}

#[test]
fn odds_stay_with_the_player_who_gives_them() {
    let home = Home::new();
    home.play(&["--odds", "white-queen,g1"], "e4\n").says("1  R N B . K B . R");
    home.play(&[], "new\n").says("A new game begins.");
    assert!(home.save().contains("[Odds \"d1 g1\"]"));
    home.play(&[], "rematch\n").says("8  r n b . k b . r").says("1  R N B Q K B N R");
    for (odds, cause) in
        [("queen", "such as white-queen"), ("black-king", "a king"), ("e4", "no piece")]
    {
        home.play(&["--odds", odds], "").fails(2, cause);
    }
}

#[test]
fn a_save_names_a_version_only_if_it_needs_the_second() {
    let home = Home::new();
    home.play(&["--clock", "5"], "e4\n").says("saved");
    assert!(!home.save().contains("SaveVersion"));
    home.play(&["--odds", "a8"], "e4\n").says("saved");
    let later = home.save().replace("[SaveVersion \"2\"]", "[SaveVersion \"4\"]");
    home.write("tabiya/game.pgn", &later);
    home.play(&[], "").fails(2, "a later version of tabiya");
    assert_eq!(home.save(), later);
}

#[test]
fn every_name_of_chess960_is_kept() {
    let home = Home::new();
    for name in ["FRC", "Chess960", "Freestyle", "Fischer Random"] {
        home.write("game.pgn", format!("[Variant \"{name}\"]\n\n1. e4 *"));
        home.play(&["--from", "game.pgn"], "pgn\n").says("[Variant \"fischerandom\"]");
    }
}

#[test]
fn an_overlong_line_ends_the_program_with_the_game_saved() {
    let home = Home::new();
    let run = home.play(&[], format!("e4\n{}\ne5\n", "x".repeat(4_097)));
    assert!(run.fails(1, "longer than").out.contains("The game is saved in"));
    assert!(home.save().contains("1. e4 *"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_not_waited_on() {
    let home = Home::new();
    assert!(
        std::process::Command::new("mkfifo").arg(home.path("pipe")).status().unwrap().success()
    );
    std::os::unix::fs::symlink("pipe", home.path("link.pgn")).unwrap();
    for name in ["pipe", "link.pgn"] {
        home.play(&["--save", name], "e4\n").fails(2, "not an ordinary file");
        let run = home.play(&[], format!("save {name}\nload {name}\n"));
        assert_eq!(run.says("Cannot read").out.matches("not an ordinary file").count(), 2);
    }
}
