//! Two people at one keyboard: offers, resigning, looking back, and what follows a game.

use crate::support::{FOOLS_MATE, Home, SHUFFLE};

const NAMES: [&str; 4] = ["--white", "Ann", "--black", "Bob"];
const BOB_IS_ASKED: &str = "Ann (white) offers a draw. Bob (black), accept or decline?";

#[test]
fn either_player_resigns_by_side_or_by_name() {
    for (input, announcement) in [
        ("resign black\ny\n", "Bob (black) resigns. Ann (white) wins."),
        ("e4\nresign ann\nYes\n", "Ann (white) resigns. Bob (black) wins."),
        ("resign Cy\n", "Name a side or a player"),
    ] {
        Home::new().play(&NAMES, input).says(announcement);
    }
    Home::new()
        .play(&["--computer", "black"], "resign black\ndraw Computer\n")
        .says("The computer decides");
}

#[test]
fn only_a_yes_confirms_a_resignation() {
    let run = Home::new().play(&NAMES, "resign\nn\nresign\ne4\ny\ndraw white\nresign\naccept\n");
    run.says("Ann (white), do you resign? (y/n)").says("The game goes on.").says("by agreement");
    assert!(!run.out.contains("resigns"));
}

#[test]
fn a_result_that_was_undone_and_replaced_is_archived_once_and_not_lost() {
    let undone = |home: &Home| home.games_in("tabiya/game-undone");
    let home = Home::new();
    home.play(&[], format!("{FOOLS_MATE}undo\nredo\nundo\n")).says("saved");
    let mate = home.archive();
    assert_eq!((mate.len(), undone(&home).len()), (1, 0));
    home.play(&[], "a6\nresign black\ny\n").says("1-0");
    let resigned = vec![home.save()];
    home.play(&[], "").says("to move");
    assert_eq!((home.archive(), undone(&home)), (resigned, mate));

    let home = Home::new();
    home.play(&[], format!("{FOOLS_MATE}undo\na6\nrematch\n")).says("A rematch");
    assert!(home.archive().len() == 1 && home.archive()[0].contains("Qh4#"));
    assert!(undone(&home)[0].contains("a6 *"));
}

#[test]
fn an_offer_made_after_a_move_lasts_until_the_reply() {
    let home = Home::new();
    home.play(&NAMES, "e4\ndraw Ann\n").says(BOB_IS_ASKED);
    home.play(&[], "e5\naccept\n")
        .says(BOB_IS_ASKED)
        .says("The draw offer of Ann (white) has lapsed.")
        .says("No draw has been offered.");
    home.play(&[], "draw black\n").says("Bob (black) offers a draw. Ann (white), accept");
    home.play(&[], "accept\n").says("Draw by agreement.");
}

#[test]
fn undo_and_redo_end_an_offer_for_good() {
    for input in ["e4\ndraw white\nundo\n", "e4\nundo\ndraw\nredo\n"] {
        let home = Home::new();
        home.play(&NAMES, input).says("has lapsed");
        home.play(&[], "accept\n").says("No draw has been offered.");
    }
}

#[test]
fn only_the_player_to_move_claims() {
    let run = Home::new().play(&NAMES, SHUFFLE.repeat(2) + "draw black\n");
    assert!(!run.says("Bob (black) offers a draw.").out.contains("Game over"));
}

#[test]
fn undoing_a_mate_leaves_the_clocks_paused_and_the_result_in_the_archive() {
    let home = Home::new();
    home.play(&["--clock", "1"], format!("{FOOLS_MATE}undo\n"))
        .says("The game that ended 0-1 stays in the archive")
        .says("Paused: move, or type resume.");
    assert!(home.archive()[0].contains("Qh4#") && home.save().contains("[Result \"*\"]"));
    home.play(&[], "resign\ny\nundo\nredo\n").says("Restored the result, 1-0.");
    assert!(home.save().contains("[Result \"1-0\"]"));
}

#[test]
fn a_result_that_could_not_be_saved_outlives_its_undoing() {
    let home = Home::new();
    home.write("folder", "A file, so that nothing can be written below it.");
    let run = home.play(&["--save", "folder/game.pgn"], format!("{FOOLS_MATE}undo\n"));
    assert!(run.fails(2, "Could not save").out.contains("2. g4 Qh4# 0-1"), "{}", run.out);
}

#[test]
fn looking_back_shows_earlier_boards_and_takes_nothing_back() {
    let home = Home::new();
    home.play(&[], "e4\ne5\nNf3\nback 2\nfen\nd5\nback 9\nforward\nback x\nboard\nNc6\n")
        .says("Looking back at 1. e4.")
        .says("\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b")
        .says("This is an earlier position.")
        .says("Looking back at the start.")
        .says("Give a number of plies");
    assert!(home.save().contains("1. e4 e5 2. Nf3 Nc6 *"));
}

#[test]
fn a_finished_game_is_reviewed_and_followed_by_a_rematch() {
    let home = Home::new();
    home.play(&NAMES, format!("review\n{FOOLS_MATE}review\nview\nrematch\n"))
        .says("That is for after the game.")
        .says("Type rematch, review, view")
        .says("Ann (white): accuracy")
        .says("2. g4??")
        .says("tabiya view")
        .says("Bob (white) to move.");
    assert_eq!(home.archive().len(), 1);
}
