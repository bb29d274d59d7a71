use std::{
    fs,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use tabiya::{Color, analysis::review::Reviewer, engine::Limits, uci::AnyEngine};

use super::super::{
    attempt::{Answer, Attempt},
    schedule::{Deck, DrillError, Exercise, Grade, Progress, Queue},
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const FIXTURE: &str = include_str!("../../../../tests/cli/fixtures/progress-v1.json");

fn deck(games: &[&str], side: Option<Color>) -> Deck {
    let mut deck = Deck::default();
    games.iter().for_each(|game| deck.add(game.parse().unwrap(), side).unwrap());
    deck
}

fn line(exercise: &Exercise) -> String {
    let mut attempt = Attempt::new(exercise.clone());
    while let Some(mv) = attempt.reveal() {
        assert_eq!(attempt.play(mv, None).unwrap(), Answer::Right);
    }
    attempt.game.start().numbered_line(attempt.game.moves())
}

fn lines(games: &[&str], side: Option<Color>) -> Vec<String> {
    deck(games, side).exercises().iter().map(line).collect()
}

fn answer(game: &str, text: &str) -> (Answer, Grade, bool) {
    let mut judge = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
    let mut attempt = Attempt::new(deck(&[game], None).exercises()[0].clone());
    let answer = attempt.play(attempt.position().parse_move(text).unwrap(), Some(&mut judge));
    (answer.unwrap(), attempt.grade, attempt.is_finished())
}

#[test]
fn a_repertoire_has_each_sound_line_once_up_to_the_solvers_last_move() {
    let white =
        "1. e4 (1. f3? e5) e5 (1... c5 2. Nf3 d6) (1... f6? 2. d4) (1... e6) 2. Nf3 (2. Bc4) *";
    assert_eq!(
        lines(&[white, white], None),
        ["1. e4 e5 2. Nf3", "1. e4 e5 2. Bc4", "1. e4 c5 2. Nf3", "1. e4 f6 2. d4"]
    );
    assert_eq!(lines(&["1. e4 (1. d4 d5 2. c4) c6 *"], None), ["1. e4 c6", "1. d4 d5"]);
    assert_eq!(lines(&["[Orientation \"black\"]\n\n1. e4 c6 2. d4 *"], None), ["1. e4 c6"]);
    assert_eq!(lines(&["1. e4 c6 2. d4 *", "1. d4 *"], Some(Color::Black)), ["1. e4 c6"]);
    assert_eq!(lines(&["1. e4 -- 2. d4 *", "[Round \"2\"]\n\n*"], None), ["1. e4"]);
}

#[test]
fn a_puzzle_has_one_exercise_for_each_defence() {
    let puzzle = "[FEN \"4k3/8/8/8/8/8/r7/1r2N1K1 b - - 0 1\"]\n\n1... Rxe1# (1... Re2) *";
    assert_eq!(lines(&[puzzle], None), ["1... Rxe1#"]);
    let defences =
        "[FEN \"4k3/8/8/8/8/8/8/RR2K3 w - - 0 1\"]\n\n1. Ra7 Kd8 (1... Kf8 2. Rb8#) 2. Rb8# *";
    assert_eq!(lines(&[defences], None).len(), 2);
}

#[test]
fn an_equally_good_move_solves_a_puzzle_and_is_no_miss_in_a_repertoire() {
    let mates = "[FEN \"6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1\"]\n\n1. Ra8# *";
    assert_eq!(answer(mates, "Rb8"), (Answer::AsGood, Grade::Solved, true));
    let slower = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# *";
    assert_eq!(answer(slower, "Ra7"), (Answer::Wrong(String::new()), Grade::Missed, false));
    let captures = "[FEN \"4k3/7p/8/3q4/8/2N1N3/PPP5/4K3 w - - 0 1\"]\n\n1. Ncxd5 *";
    assert_eq!(answer(captures, "Nexd5"), (Answer::AsGood, Grade::Solved, true));
    let listed =
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 (1. Kd2) (1. Ke2?! { Slow. }) *";
    assert_eq!(answer(listed, "Kd2").0, Answer::AsGood);
    assert_eq!(answer(listed, "Ke2").0, Answer::Wrong("Slow.".into()));
    let tries = captures.replace(" *", " (1. a3 { The queen leaves. }) (1. b3!) *");
    assert_eq!(answer(&tries, "a3").0, Answer::Wrong("The queen leaves.".into()));
    assert_eq!(answer(&tries, "b3").0, Answer::AsGood);
    assert_eq!(answer("1. e4 (1. d4) *", "d4"), (Answer::OtherLine, Grade::Solved, false));
}

#[test]
fn intervals_grow_with_each_success_and_a_miss_starts_them_again() {
    let (deck, mut progress) = (deck(&["1. e4 *"], None), Progress::default());
    let (exercise, mut now) = (&deck.exercises()[0], SystemTime::now());
    let mut days_after = |grade| {
        progress.record(exercise, grade, now);
        let early = progress.clone();
        let days =
            (0..).find(|&days| Queue::due(&deck, &progress, now + DAY * days).len() > 0).unwrap();
        if days > 0 {
            progress.record(exercise, Grade::Solved, now);
            assert_eq!(progress, early, "an early success proves nothing");
        }
        now += DAY * days;
        days
    };
    let (solved, missed) = (Grade::Solved, Grade::Missed);
    let grades = [solved, solved, missed, solved, solved, solved, solved, solved, solved, solved];
    assert_eq!(grades.map(&mut days_after), [3, 7, 0, 1, 3, 7, 21, 60, 180, 180]);
}

#[test]
fn a_miss_comes_first_and_returns_after_three_others() {
    let deck = deck(&["1. a3 *", "1. b3 *", "1. c3 *", "1. d3 *", "1. e3 *"], None);
    let (mut progress, now) = (Progress::default(), SystemTime::now());
    progress.record(&deck.exercises()[2], Grade::Missed, now);
    let (mut queue, mut order) = (Queue::due(&deck, &progress, now), String::new());
    while let Some(exercise) = queue.current() {
        order += &line(exercise)[3..4];
        queue.advance(if order.len() == 1 { Grade::Missed } else { Grade::Solved });
    }
    assert_eq!(order, "cabdce");
}

#[test]
fn the_first_format_opens_and_keeps_the_exercises_of_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    fs::write(&path, FIXTURE).unwrap();
    Progress::update(&path, |_| {}).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), FIXTURE.replace("\r\n", "\n"));
    let deck =
        deck(&["[Event \"Renamed\"]\n\n1. e4 { Best by test. } e5 2. Nf3 *", "1. d4 *"], None);
    let [known, new] = deck.exercises() else { panic!() };
    Progress::update(&path, |it| it.record(new, Grade::Missed, UNIX_EPOCH)).unwrap();
    let progress = Progress::load(&path).unwrap();
    assert_eq!(progress.due(known), Some(UNIX_EPOCH + Duration::from_secs(1_700_000_000)));
    assert_eq!(progress.due(new), Some(UNIX_EPOCH));
}

#[test]
fn a_damaged_or_newer_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    let changed = [
        ("\"version\": 1", "\"version\": 2"),
        ("\"level\": 3", "\"level\": 7"),
        ("1700000000", "-1"),
        ("1700000000", "18446744073709551615"),
        ("drill", "other"),
    ];
    let texts = changed.map(|(old, new)| FIXTURE.replace(old, new));
    let cuts = (0..FIXTURE.trim_end().len()).map(|length| &FIXTURE[..length]);
    for (index, text) in
        texts.iter().map(String::as_str).chain(cuts).chain(["[]", "1. e4 *"]).enumerate()
    {
        fs::write(&path, text).unwrap();
        match Progress::update(&path, |_| {}) {
            Err(DrillError::Newer { version: 2, .. }) if index == 0 => {}
            Err(DrillError::Damaged { .. }) if index > 0 => {}
            other => panic!("{text}: {other:?}"),
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert!(matches!(Progress::load(folder.path()), Err(DrillError::Damaged { .. })));
}

#[test]
fn drills_that_save_at_once_keep_all_their_results() {
    let folder = tempfile::tempdir().unwrap();
    let (path, now) = (&folder.path().join("progress"), SystemTime::now());
    let deck = deck(
        &["1. a3 (1. b3) (1. c3) (1. d3) (1. e3) (1. f3) (1. g3) (1. h3) *"],
        Some(Color::White),
    );
    std::thread::scope(|scope| {
        for exercise in deck.exercises() {
            scope.spawn(move || {
                Progress::update(path, |it| it.record(exercise, Grade::Solved, now))
            });
        }
    });
    assert_eq!(Queue::due(&deck, &Progress::load(path).unwrap(), now).len(), 0);
}

#[test]
fn a_forgotten_repertoire_move_is_a_miss_but_one_of_another_chapter_is_not() {
    assert_eq!(answer("1. e4 *", "d4"), (Answer::Wrong(String::new()), Grade::Missed, false));
    let mut attempt =
        Attempt::new(deck(&["1. e4 *", "1. d4 (1. c4?) *"], None).exercises()[0].clone());
    let mut play = |text| attempt.play(attempt.position().parse_move(text).unwrap(), None).unwrap();
    assert_eq!([play("d4"), play("c4")], [Answer::OtherLine, Answer::Wrong(String::new())]);
}

#[test]
fn a_chapter_from_a_fen_can_be_a_repertoire() {
    let chapter = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 (1. Ke2) *";
    let mut repertoire = Deck::default();
    repertoire.has_no_puzzles = true;
    repertoire.add(chapter.parse().unwrap(), None).unwrap();
    assert_eq!(repertoire.exercises().iter().map(line).collect::<Vec<_>>(), ["1. Ra7", "1. Ke2"]);
    assert_eq!(lines(&[chapter], None), ["1. Ra7"]);
}

#[test]
fn a_puzzle_that_opens_with_the_losers_move_is_set_for_the_winner() {
    for (moves, side) in [
        ("1... Kh8 2. Ra8# *", Color::White),
        ("1... h6 2. Ra7 1-0", Color::White),
        ("1... h6 2. Ra7 *", Color::Black),
        ("1... h6 2. Ra7 g6 1-0", Color::Black),
    ] {
        let puzzle = format!("[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 b - - 0 1\"]\n\n{moves}");
        assert_eq!(deck(&[&puzzle], None).exercises()[0].side, side, "{moves}");
    }
}
