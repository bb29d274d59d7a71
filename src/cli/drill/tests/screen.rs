use std::{fs, path::PathBuf, thread, time::Duration};

use crossterm::event::KeyCode::Enter;
use tabiya::{Square, analysis::review::Reviewer, engine::Limits, uci::AnyEngine};
use tempfile::TempDir;

use super::super::{
    schedule::{Deck, DrillError, Progress, Queue},
    screen::Screen,
};
use crate::cli::widgets::{
    Program,
    testing::{Window, look},
};

const BACK_RANK: &str = "[White \"Ada\u{1b}[2J\"]\n[Black \"Bo\"]\n\
    [FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# (1. Ra7? { Too slow. }) *";
const PROMOTION: &str = "[FEN \"8/1P3k2/8/8/8/8/8/4K3 w - - 0 1\"]\n\n1. b8=Q *";

fn drill(games: &[&str]) -> (Window<Screen>, PathBuf, TempDir) {
    let (mut deck, folder) = (Deck::default(), tempfile::tempdir().unwrap());
    games.iter().for_each(|game| deck.add(game.parse().unwrap(), None).unwrap());
    let judge = Reviewer::new(AnyEngine::default(), Limits::default().depth(3));
    let (queue, path) = (Queue::all(&deck, &Progress::default()), folder.path().join("progress"));
    (Window::new(Screen::new(queue, path.clone(), judge, look(true)).unwrap()), path, folder)
}

fn await_judge(window: &mut Window<Screen>) {
    while window.program.is_busy() {
        window.program.tick(Duration::ZERO);
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_miss_is_saved_at_once_and_comes_back_until_it_is_solved() {
    let (mut window, path, _folder) = drill(&[BACK_RANK, "1. e4 e5 2. Nf3 *"]);
    window.shows("Ada [2J - Bo");
    window.type_lines("Ra7");
    window.shows("Too slow.");
    assert!(fs::read_to_string(&path).unwrap().contains("\"level\": 0"));
    window.click_on("answer");
    window.shows("The move is Ra8#.");
    assert_eq!(window.highlighted(), [Square::A1, Square::A8]);
    window.click(&[Square::A1, Square::A8]);
    window.shows("It will come back");
    window.press([Enter]);
    window.shows("Repertoire, 2 left");
    window.type_lines("e4\nNf3");
    window.shows("1 solved, 1 missed");
    window.press([Enter]);
    window.type_lines("Ra8\nnext");
    assert!(window.program.is_finished());
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("\"level\": 1") && saved.contains("\"level\": 2"), "{saved}");
}

#[test]
fn the_engine_judges_what_the_file_does_not_have_and_a_typo_is_no_miss() {
    let (mut window, _, _folder) = drill(&[PROMOTION]);
    window.type_lines("Qd4");
    window.shows("0 solved, 0 missed");
    window.type_lines("b8=N");
    await_judge(&mut window);
    window.shows("b8=N is not it.");
    window.click(&[Square::B7, Square::B8]);
    window.press([Enter]);
    window.shows("b8=Q is right.");
}

#[test]
fn a_file_that_turns_newer_meanwhile_is_kept_and_the_grade_waits() {
    let (mut window, path, _folder) = drill(&[BACK_RANK, PROMOTION]);
    let newer = r#"{"format": "tabiya drill progress", "version": 2}"#;
    fs::write(&path, newer).unwrap();
    window.type_lines("Ra8");
    window.shows("Not saved");
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    assert!(matches!(Progress::load(&path), Err(DrillError::Newer { version: 2, .. })));
    fs::remove_file(&path).unwrap();
    assert_ne!(window.program.finish().unwrap(), Progress::default());
}

#[test]
fn a_long_comment_fits_every_window() {
    let game = format!("{{ {} }} 1. e4 *", "word ".repeat(500));
    let (mut window, _, _folder) = drill(&[&game]);
    for size in [(56, 14), (80, 24), (200, 60)] {
        window.size = size;
        window.shows("White to move");
        window.shows("quit");
    }
}

#[test]
fn a_wrong_move_is_shown_its_refutation_from_the_file_or_by_the_engine() {
    let trap = "[FEN \"1r4k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\"]\n\n1. h3 (1. Ra2? Rb1#) *";
    let (mut window, _, _folder) = drill(&[trap, "1. e4 *"]);
    window.type_lines("Ra2");
    window.shows("It is met by 1... Rb1#.");
    assert_eq!(window.highlighted(), [Square::B1, Square::G1, Square::B8]);
    window.program.tick(Duration::from_secs(3));
    assert_eq!(window.highlighted(), []);
    for (lines, reply) in [("Ra3", "It is met by 1... Rb1#."), ("next\nd4", "finds nothing")] {
        window.type_lines(lines);
        await_judge(&mut window);
        for _ in 0..6_000 {
            if window.text().contains(reply) {
                break;
            }
            window.program.tick(Duration::ZERO);
            thread::sleep(Duration::from_millis(10));
        }
        window.shows(reply);
    }
    window.type_lines("anwser");
    window.shows("answer?");
}
