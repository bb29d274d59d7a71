//! The computer's side with an outside engine, or with a book.

use tabiya::{
    Position,
    book::{Book, BookMove},
};

use crate::support::Home;

fn install_book(home: &Home) {
    let start = Position::default();
    let book = Book::from_moves([(BookMove::new(&start, start.parse_move("Na3").unwrap()), 1)]);
    home.write("book.bin", book.unwrap().as_bytes());
}

#[test]
fn the_computer_plays_from_its_book() {
    let home = Home::new();
    install_book(&home);
    home.play(&["--computer", "white", "--book", "book.bin"], "").says("plays Na3.");
    home.write("book.bin", "no book");
    home.play(&["--book", "book.bin"], "").fails(2, "book.bin");
}

/// An engine that gives `answer` to every search.
#[cfg(unix)]
fn install_engine(home: &Home, answer: &str) {
    let script = format!(
        "#!/bin/sh\nwhile read -r word rest; do case $word in\n\
         uci) echo 'id name Stub 1'; echo uciok;;\nisready) echo readyok;;\nucinewgame) echo new >> told;;\n\
         go) {answer};;\nquit) exit;;\nesac; done\n"
    );
    home.write("script", script);
    // A copy made by another process, since a file that we had open for writing may not be run yet.
    let mut copy = std::process::Command::new("install");
    assert!(copy.args([home.path("script"), home.path("stub")]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn an_outside_engine_plays_and_must_be_named_again_to_resume() {
    let home = Home::new();
    install_engine(&home, "echo bestmove h7h5");
    home.play(&["--engine", "./stub"], "e4\n").says("Stub 1 (black) plays h5.");
    assert!(home.save().contains("[ComputerEngine \"Stub 1\"]") && !home.save().contains("./stub"));
    home.play(&[], "").fails(2, "is against Stub 1; give its program with --engine");
    home.play(&["--engine", "./stub"], "").says("Resumed");
    home.play(&["--engine", "./stub", "--elo", "900"], "").fails(2, "can be weakened");
    home.play(&["--new", "--engine", "./nothing"], "").fails(2, "cannot be started");
    assert!(home.save().contains("1. e4 h5 *"));
}

#[cfg(unix)]
#[test]
fn the_built_in_engine_takes_over_from_one_that_fails() {
    for answer in ["exit 3", "echo bestmove a1a8"] {
        let home = Home::new();
        install_engine(&home, answer);
        let run = home.play(&["--engine", "./stub"], "e4\n");
        assert!(run.says("(black) plays").err.contains("The built-in engine plays on."));
        assert!(!home.save().contains("Stub"));
    }
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_told_of_a_new_game() {
    let home = Home::new();
    install_engine(&home, "echo go >> told; echo bestmove h7h5");
    home.play(&["--engine", "./stub"], "e4\nresign\nyes\nnew\nd4\n").says("plays h5.");
    assert!(home.read("told").ends_with("go\nnew\ngo\n"), "{}", home.read("told"));
}

#[cfg(unix)]
#[test]
fn an_outside_engine_reviews_its_game() {
    let home = Home::new();
    install_engine(
        &home,
        "echo go >> asked; echo info depth 1 score cp 0 pv h7h5; echo bestmove h7h5",
    );
    home.play(&["--engine", "./stub"], "e4\nresign\nyes\nreview\n").says("Reviewing");
    assert!(home.read("asked").lines().count() > 1);
}

#[test]
fn a_game_from_a_file_is_played_on_as_the_flags_say() {
    let home = Home::new();
    let tags =
        "[Black \"Stub\"] [Computer \"black\"] [ComputerElo \"2000\"] [ComputerEngine \"Stub\"]";
    home.write("old.pgn", format!("{tags} [Generator \"tabiya\"] 1. e4 e5 *"));
    install_book(&home);
    home.play(&["--from", "old.pgn", "--book", "book.bin", "--elo", "600"], "Nf3\n")
        .says("(black) plays");
    assert!(home.save().contains("[ComputerElo \"600\"]") && !home.save().contains("Stub"));
}
