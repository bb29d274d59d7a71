use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tabiya::{
    Color,
    analysis::review::{Fault, Phase, Review, Reviewer, Step},
    engine::{Control, Limits},
    pgn::GameTree,
    uci::{AnyEngine, ClientError},
};

fn reviewer() -> Reviewer {
    Reviewer::new(AnyEngine::default(), Limits::default().depth(3))
}

fn fools_mate() -> GameTree {
    "1. f3 e5 2. g4 Qh4# 0-1".parse().unwrap()
}

#[test]
fn a_review_reports_each_position_and_can_be_cancelled() {
    let (control, seen) = (Control::new(), AtomicUsize::new(0));
    let review = reviewer().review_with(fools_mate(), &control, &|| _ = seen.fetch_add(1, Relaxed));
    assert_eq!((review.unwrap().steps().len(), seen.into_inner()), (4, 5));
    let cancelled = reviewer().review_with(fools_mate(), &control, &|| control.stop());
    assert!(matches!(cancelled, Err(ClientError::Cancelled)));
}

#[test]
fn a_review_without_a_limit_is_refused() {
    let endless = Reviewer::new(AnyEngine::default(), Limits::default()).review(fools_mate());
    assert!(matches!(endless, Err(ClientError::NoLimit)));
}

#[test]
fn the_phase_follows_the_pieces_and_the_move_number() {
    for (fen, phase) in [
        ("rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w - - 0 12", Phase::Opening),
        ("rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w - - 0 13", Phase::Middlegame),
        ("rnb1k3/8/8/8/8/8/8/RNB1K2R w - - 0 5", Phase::Middlegame),
        ("rnb1k3/pppppppp/8/8/8/8/8/RNB1K3 w - - 0 5", Phase::Endgame),
    ] {
        assert_eq!(Phase::of(&fen.parse().unwrap()), phase, "{fen}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_review_opens_whole_or_is_refused() {
    use tabiya::analysis::review::Summary;

    let stored = include_str!("fixtures/review-v1.json");
    let review: Review = serde_json::from_str(stored).unwrap();
    assert_eq!(review.steps()[2].explanation().unwrap(), "Allows mate in 1: 2... Qh4#.");
    let again = serde_json::to_value(&review).unwrap();
    assert_eq!(again["faults"][0]["explanation"]["cause"], "mate_allowed");
    assert_eq!(serde_json::from_value::<Review>(again).unwrap().steps(), review.steps());
    for (old, new, cause) in [
        ("1,\n  \"engine", "2,\n  \"engine", "newer"),
        ("Qd8h4", "Qd8d1", "illegal"),
        ("\"lines\": [", "\"lines\": [], \"other\": [", "one line for each"),
    ] {
        let error = serde_json::from_str::<Review>(&stored.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let mut summary = Summary::default();
    summary.add(&review, None);
    let json = serde_json::to_string(&summary).unwrap();
    assert_eq!(serde_json::from_str::<Summary>(&json).unwrap(), summary);
}

#[test]
fn a_daily_game_has_no_time_left() {
    for (site, control, has_clock) in
        [("Chess.com", "1/259200", false), ("ICCF", "1/259200", true), ("Chess.com", "300", true)]
    {
        let game =
            format!("[Site \"{site}\"] [TimeControl \"{control}\"] 1. d4 {{[%clk 0:00:04]}} *");
        let review = reviewer().review(game.parse().unwrap()).unwrap();
        assert_eq!(review.steps()[0].clock().is_some(), has_clock);
    }
}

const SCHOLAR: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 (3... g6 { Mine }) 4. Qxf7# 1-0";

fn reviewed(depth: u32, game: &str) -> Review {
    let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(depth));
    reviewer.review(game.parse().unwrap()).unwrap()
}

fn annotated(depth: u32, game: &str) -> String {
    reviewed(depth, game).annotated().to_string()
}

#[test]
fn a_review_reads_back_from_its_game() {
    let evaluated = "1. f3 { [%eval -0.7] } e6 { [%eval -0.3,40] } 2. g4 d6 3. Kf2 Qh4+ *";
    let stalemate = "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w - - 0 1\"] 1. Qc7 1/2-1/2";
    for game in [SCHOLAR, evaluated, stalemate, "1. e4 -- 2. Ba6 *"] {
        let review = reviewed(4, game);
        let text = review.annotated().to_string();
        let read = Review::written_in(&text.parse().unwrap()).unwrap();
        let facts = |it: &Review| -> Vec<_> {
            let fault = |it: &Step| it.fault().map(|fault| (fault, it.better().to_vec()));
            let why = |it: &Step| (it.cause(), it.explanation().map(str::to_owned));
            it.steps().iter().map(|it| (it.before(), it.after(), fault(it), why(it))).collect()
        };
        assert_eq!(facts(&read), facts(&review), "{text}");
        assert!(read.is_earlier() && !review.is_earlier() && read.engine() == review.engine());
        assert!(read.faults(Fault::Blunder, None).count() > 0, "{text}");
        assert_eq!(read.annotated().to_string(), text);
        let bare = read.without_verdicts().to_string();
        assert!(
            !bare.contains('$') && bare.matches('(').count() == game.matches('(').count(),
            "{bare}"
        );
    }
}

#[test]
fn a_game_that_is_not_wholly_reviewed_has_no_review() {
    let text = annotated(3, "1. f3 e5 2. g4 *");
    let marked_by_another = text.split_once("{ Blunder").unwrap().0.to_owned() + "*";
    for text in [text.replace("*\n", "2... d6 *"), text.replace("Accuracy", "X"), marked_by_another]
    {
        assert!(Review::written_in(&text.parse().unwrap()).is_none(), "{text}");
    }
}

#[test]
fn a_fault_is_read_back_after_its_words_were_changed() {
    let text = annotated(3, "1. f3 e5 2. g4 *").replace("better", "wiser");
    let review = Review::written_in(&text.parse().unwrap()).unwrap();
    assert_eq!(review.steps()[2].fault(), Some(Fault::Blunder));
}

#[test]
fn a_quick_review_never_replaces_a_deep_one() {
    let named = |text: String| text.replace("[Annotator \"tabiya", "[Annotator \"other");
    let (quick, deep) = (annotated(1, SCHOLAR), named(annotated(5, SCHOLAR)));
    assert_eq!(annotated(1, &deep), deep);
    assert_eq!(
        named(annotated(5, &quick)).matches("[%eval").count(),
        deep.matches("[%eval").count()
    );
    assert_eq!(reviewed(5, &quick).steps()[5].better(), reviewed(5, SCHOLAR).steps()[5].better());

    // Only the moves that were added since get the quick verdict.
    let start = annotated(5, "1. f3 e5 2. g4 *");
    let start = start.trim_end().trim_end_matches('*');
    let longer = annotated(1, &format!("{start} 2... d6 *"));
    let moves = |text: &str| text.split_once("\n\n").unwrap().1.replace('\n', " ");
    assert!(
        moves(&longer).starts_with(moves(start).trim()) && longer.contains("d6 $4"),
        "{longer}"
    );
}

#[test]
fn a_review_of_release_0_2_is_read_and_outlives_a_quick_one() {
    let old = "[Annotator \"tabiya 0.2.0\"] [WhiteAccuracy \"41.0\"] [BlackAccuracy \"99.0\"]
        1. f3 { [%eval -0.70] } e5 { [%eval -0.65] } 2. g4 $4 { [%eval #-1] }
        { Blunder. e4 was better. Allows mate in 1: 2... Qh4#. } (2. e4 Bc5 { [%eval -0.65] }) Qh4# 0-1";
    for review in [Review::written_in(&old.parse().unwrap()).unwrap(), reviewed(2, old)] {
        let step = &review.steps()[2];
        assert_eq!(step.position().numbered_line(step.better()), "2. e4 Bc5");
        assert_eq!(review.accuracy(Color::White), Some(41.0));
    }
}

#[test]
fn an_evaluation_that_may_be_deeper_stays_through_any_number_of_reviews() {
    let once = annotated(2, "1. e4 {[%eval 7.31,40]} e5 {[%eval 7.32]} 2. d4 {[%eval 7.33,1]} *");
    let twice = annotated(3, &once);
    assert!(twice.contains("[%eval 7.31,40]") && twice.contains("[%eval 7.32]"), "{twice}");
    assert!(!once.contains("7.33") && !twice.contains(",2]"), "{twice}");
    assert_eq!((twice.matches("[%review").count(), twice.matches(",3]").count()), (2, 4));
}

#[cfg(feature = "serde")]
#[test]
fn an_earlier_review_is_stored_too() {
    let text = annotated(4, SCHOLAR);
    for review in [Review::written_in(&text.parse().unwrap()).unwrap(), reviewed(1, &text)] {
        let again: Review = serde_json::from_str(&serde_json::to_string(&review).unwrap()).unwrap();
        assert!(again.is_earlier() && again.count(Color::Black, Fault::Blunder) == 1);
        assert_eq!(serde_json::to_value(&again).unwrap(), serde_json::to_value(&review).unwrap());
    }
}
