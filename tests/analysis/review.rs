use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tabiya::{
    analysis::review::{Phase, ReviewError, Reviewer},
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
    assert!(matches!(cancelled, Err(ReviewError::Cancelled)));
}

#[test]
fn a_review_without_a_limit_is_refused() {
    let endless = Reviewer::new(AnyEngine::default(), Limits::default()).review(fools_mate());
    assert!(matches!(endless, Err(ReviewError::Engine(ClientError::NoLimit))));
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
    use tabiya::analysis::review::{Review, Summary};

    let stored = include_str!("fixtures/review-v1.json");
    let review: Review = serde_json::from_str(stored).unwrap();
    assert_eq!(
        review.steps()[2].explanation().unwrap().to_string(),
        "Allows mate in 1: 2... Qh4#."
    );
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
