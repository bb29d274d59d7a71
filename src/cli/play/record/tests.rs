//! What a session finds in the save that another left.

use std::{fs, path::PathBuf, time::Duration};

use clap::{Args, FromArgMatches};
use tabiya::{ByColor, Color, Square, TimeControl, variant::Rules};
use tempfile::TempDir;

use crate::cli::play::{Arguments, Session};

/// A save as the first release wrote it. It must open for ever, so never edit it.
const FIRST_FORMAT: &str = include_str!("../../../../tests/play/fixtures/first-format.pgn");

/// The second format, which adds odds, a time for each side and an outside engine. Never edit it.
const SECOND_FORMAT: &str = include_str!("../../../../tests/play/fixtures/second-format.pgn");

/// The third format, which adds variants. Never edit it.
const THIRD_FORMAT: &str = include_str!("../../../../tests/play/fixtures/third-format.pgn");

/// A folder for one save.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub(crate) fn session(&self, flags: &[&str]) -> Session {
        let command = Arguments::augment_args(clap::Command::new("play").no_binary_name(true));
        let arguments = Arguments::from_arg_matches(&command.get_matches_from(flags)).unwrap();
        Session::start(&Arguments { save: Some(self.path()), ..arguments }).unwrap()
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("game.pgn")
    }

    fn save(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }
}

fn both(control: &str) -> Option<ByColor<TimeControl>> {
    Some(ByColor::from_fn(|_| control.parse().unwrap()))
}

fn clocks(session: &Session) -> [u128; 2] {
    Color::ALL.map(|color| session.game().player(color).clock.unwrap().as_millis())
}

#[test]
fn a_save_in_the_first_format_always_opens() {
    let home = Home::new();
    fs::write(home.path(), FIRST_FORMAT).unwrap();
    let mut session = home.session(&[]);
    assert_eq!(session.game().player(Color::White).name, "Zoë \"Z\" O'Neil");
    assert_eq!(session.game().time_controls(), both("5+3"));
    assert_eq!(session.game().game().repetitions(), 2);
    assert_eq!(clocks(&session), [271_250, 304_000]);
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&home.save()), words(FIRST_FORMAT));
    session.enter("undo");
    assert_eq!(clocks(&session), [301_000, 302_500]);
    session.enter("e4");
    assert!(session.is_thinking());
}

#[test]
fn a_save_in_the_second_format_always_opens() {
    let game =
        super::read_save("game.pgn".as_ref(), SECOND_FORMAT.as_bytes()).unwrap().unwrap().game;
    assert_eq!(game.odds(), [Square::B1, Square::F2].into_iter().collect());
    assert_eq!(
        game.time_controls(),
        Some(ByColor::new("2".parse().unwrap(), "10+5".parse().unwrap()))
    );
    assert_eq!(
        Color::ALL.map(|color| game.player(color).clock.unwrap().as_millis()),
        [111_500, 601_000]
    );
    assert_eq!(game.computer.as_ref().unwrap().engine.as_deref(), Some("Some Engine 2"));
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&super::write(&game)), words(SECOND_FORMAT));
}

#[test]
fn a_save_in_the_third_format_always_opens() {
    let home = Home::new();
    fs::write(home.path(), THIRD_FORMAT).unwrap();
    let mut session = home.session(&[]);
    assert_eq!(
        session.game().position().to_string(),
        "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 0 3"
    );
    assert_eq!(clocks(&session), [181_500, 170_250]);
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&home.save()), words(THIRD_FORMAT));
    session.enter("@f3");
    assert_eq!(session.game().plies(), 6);
}

#[test]
fn the_clocks_wait_for_the_first_move_and_a_crash_gives_little_time_back() {
    let home = Home::new();
    let mut session = home.session(&["--clock", "1"]);
    session.elapse(Duration::from_secs(100));
    session.enter("e4");
    (0..23).for_each(|_| session.elapse(Duration::from_secs(1)));
    assert_eq!(clocks(&session), [60_000, 37_000]);
    drop(session);
    assert_eq!(clocks(&home.session(&[])), [60_000, 40_000]);
}

#[test]
fn time_spent_on_an_unfinished_move_is_saved_on_leaving() {
    let home = Home::new();
    let mut session = home.session(&["--clock", "1+1"]);
    session.elapse(Duration::from_millis(2_500));
    session.enter("e4");
    session.elapse(Duration::from_millis(59_990));
    session.close(&[]).unwrap();
    let mut session = home.session(&[]);
    session.elapse(Duration::from_secs(100));
    assert_eq!(clocks(&session), [61_000, 10], "the clocks wait for the players");
}

#[test]
fn every_kind_of_game_comes_back_as_it_was() {
    let variants = Rules::all().map(|it| (vec!["--new", "--variant", it.keyword()], "h3\nh5\nKh3"));
    for (start, lines) in variants.chain([
        (vec![], "e4\ndraw\ne5"),
        (vec!["--odds", "a1,f7"], "e4\ndraw white"),
        (vec!["--chess960", "518"], "e4"),
        (vec!["--chess960", "3"], "O-O\nO-O"),
        (vec!["--fen", "4k3/8/8/8/3pP3/8/8/RR2K3 b B e3 0 40"], "dxe3"),
        (vec!["--fen", "4k3/8/8/8/8/8/8/R3K3 w - - 90 70"], ""),
        (vec!["--fen", "k7/7P/8/8/8/8/8/K7[Nq] w - - 0 9"], "h8=Q\nQ@b8"),
        (vec!["--fen", "k7/8/8/8/8/8/8/KQ6 w - - 2+1 0 9"], "Qe4"),
        (vec!["--variant", "antichess", "--fen", "8/P6p/8/8/8/8/8/8 w"], "a8=K"),
    ]) {
        let home = Home::new();
        let names = ["--white", "]{\\ \"; %", "--black", &"李".repeat(200)];
        let mut session = home.session(&[&start[..], &names].concat());
        lines.lines().for_each(|line| session.enter(line));
        let game = session.game().clone();
        drop(session);
        assert_eq!(home.session(&[]).game(), &game, "{}", home.save());
    }
}
