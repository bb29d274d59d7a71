//! The engine, the explorer, the tablebases and the review.

use crossterm::event::KeyCode::{Enter, Right};
use tabiya::Square::{E2, E4};

use super::{Folder, view};
use crate::cli::widgets::Input;

#[test]
fn the_engine_shows_three_lines_and_a_bar_from_whites_side() {
    let mut window = view(&["r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"], false).unwrap();
    window.keys(" ");
    window.wait_for("#-1   1...Ra1#");
    window.wait_until(|screen| screen.matches(" 1...").count() == 3);
    window.shows("#-1    ░░░░░░░░░░░░░░░░░░░░░");
    window.press([Enter]);
    assert_eq!(window.edited(), "1... Ra1# *");
    window.wait_for("checkmate");
    window.keys(" ");
    assert!(!window.text().contains("tabiya"));
}

#[test]
fn the_explorer_counts_the_games_of_the_list_or_of_another_file() {
    let folder = Folder::with("1. e4 e5 1-0\n\n1. e4 c5 0-1\n\n1. e4 c5 1-0\n\n1. d4 1/2-1/2\n");
    let mut window = folder.view(&["--game", "1"]);
    window.keys("x");
    window.wait_for("Explorer: 4 games");
    window.shows("e4           3  67%  0% 33%");
    window.press([Right]);
    window.wait_for("Explorer: 3 games");
    window.click_on("c5           2");
    assert_eq!(window.edited(), "1. e4 e5 (1... c5) 1-0");

    let start = tabiya::Position::default().to_string();
    let mut window =
        view(&[&start, "--explorer", folder.path("games.pgn").to_str().unwrap()], true).unwrap();
    window.keys("x");
    window.wait_for("Explorer: 4 games");
    window.click_on("67%");
    assert_eq!(window.highlighted(), [E2, E4]);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_tablebases_give_a_verdict_and_rank_the_moves() {
    let tables = std::env::var("TABIYA_TEST_DATA").unwrap() + "/syzygy";
    let mut window = view(&["8/k1P5/8/K7/8/8/8/8 w - - 0 1", "--syzygy", &tables], true).unwrap();
    window.keys("x");
    window.wait_for("Tablebase: white wins");
    window.shows("c8=Q    draws");
    window.click_on("c8=R    wins       DTZ 1");
    window.wait_for("loses");
    window.shows("Tablebase: white wins");
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_winning_move_that_repeats_a_position_twice_only_draws() {
    let tables = std::env::var("TABIYA_TEST_DATA").unwrap() + "/syzygy";
    let folder = Folder::with(
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Rb1 Kd8 2. Ra1 Ke8 3. Rb1 Kd8 4. Ra1 Ke8 *",
    );
    for (ply, verdict) in [("0", "Rb1     wins"), ("8", "Rb1     draws")] {
        let mut window = folder.view(&["--syzygy", &tables, "--ply", ply]);
        window.size = (80, 40);
        window.keys("x");
        let title = window.wait_for("Tablebase: white wins");
        for _ in 0..20 {
            let down = (!window.text().contains(verdict)).into();
            window.send(Input::Wheel(title.into(), down));
        }
        window.shows(verdict);
    }
}

#[test]
fn the_explorer_says_how_many_games_are_invalid() {
    let folder = Folder::with("1. e4 e5 1-0\n\n1. e5 0-1\n");
    let mut window = folder.view(&["--game", "1"]);
    window.keys("x");
    window.wait_for("Explorer: 1 game");
    window.shows("Left out: 1 invalid");
}

#[test]
fn the_wheel_scrolls_the_explorer_under_its_heading() {
    let games: String = "abcdefgh"
        .chars()
        .flat_map(|file| [3, 4].map(|rank| format!("1. {file}{rank} *\n\n")))
        .collect();
    let folder = Folder::with(games);
    let mut window = folder.view(&["--game", "1"]);
    window.keys("x");
    let title = window.wait_for("Explorer: 16 games");
    assert!(!window.text().contains("h4  "));
    window.send(Input::Wheel(title.into(), 99));
    window.shows("Move");
    window.click_on("h4  ");
    assert_eq!(window.edited(), "1. a3 (1. h4) *");
}

#[test]
fn a_review_marks_the_game_as_one_edit() {
    let folder = Folder::with("[FEN \"r3k3/8/8/8/8/8/5PPP/1R4K1 w - - 0 1\"]\n\n1. Rb2 Ra1+ *");
    let mut window = folder.view(&[]);
    window.keys("r;");
    window.shows("Edits must wait");
    window.wait_for("accuracy");
    window.shows("1. Rb2??");
    assert!(window.edited().contains("1. Rb2 $4"), "{}", window.edited());
    window.keys(" u");
    assert_eq!(window.program.unsaved(), None);
}

#[test]
fn the_explorer_looks_into_variations_or_says_that_it_does_not() {
    let folder = Folder::with("1. e4 (1. d4 d5) 1-0\n\n[Variant \"Atomic\"]\n\n1. c4 0-1\n");
    let other = folder.path("games.pgn");
    for flags in [&[][..], &["--limit", "9"], &["--explorer", other.to_str().unwrap()]] {
        let mut window = folder.view(&[&["--game", "1"], flags].concat());
        window.keys("x");
        window.wait_for("Explorer: 1 game");
        window.shows("--variations");
        window.shows("Left out: 1 of variants");
        let mut window = folder.view(&[&["--game", "1", "--variations"], flags].concat());
        window.keys("x");
        window.wait_for("Explorer: 1 game");
        window.shows("d4           1");
        assert!(!window.text().contains("--variations"));
    }
}

#[test]
fn a_game_opens_where_a_variation_has_the_position_and_doubts_are_told() {
    let games = "[White \"Lind, Ann\"]\n\n1. d4 (1. e4) *\n\n[White \"Lind, Bo\"]\n\n1. c4 *\n";
    let (folder, fen) = (Folder::with(games), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b");
    assert!(folder.try_view(&["--fen", fen]).err().unwrap().contains("--variations"));
    assert_eq!(folder.view(&["--fen", fen, "--variations"]).highlighted(), [E2, E4]);
    assert!(folder.try_view(&["--player", "Lund"]).err().unwrap().contains("Lind"));
    let mut list = folder.view(&["--player", "Lind"]);
    assert_eq!(list.text().matches("Ann").count(), 2, "in its row, and among the spellings");
}
