//! The rules of a match, with time in the test's hands.

use std::time::Duration;

use tabiya::{
    ByColor,
    Color::{self, Black, White},
    DrawReason, Outcome, Position, Role, Square, TimeControl, WinReason,
    pgn::GameTree,
    play::{Match, MatchError, PlayerStatus},
};

use crate::support::{FOOLS_MATE, SHUFFLE};

fn timed(start: Position) -> Match {
    let mut game = Match::new(start);
    game.set_time_controls(Some(ByColor::from_fn(|_| "1+2".parse().unwrap())));
    game
}

fn play(game: &mut Match, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

fn think(game: &mut Match, seconds: u64) {
    game.elapse(Duration::from_secs(seconds));
}

fn clocks(game: &Match) -> [u64; 2] {
    Color::ALL.map(|color| game.player(color).clock.unwrap().as_secs())
}

fn statuses(game: &Match) -> [PlayerStatus; 2] {
    Color::ALL.map(|color| game.player(color).status)
}

#[test]
fn time_controls_are_minutes_and_seconds() {
    for (text, base, increment) in [("5+3", 300, 3), ("10", 600, 0), (" 0.5 + 1 ", 30, 1)] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!((control.base().as_secs(), control.increment().as_secs()), (base, increment));
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    for text in ["", "0", "0+5", "-1", "5+-1", "5+", "5+3+1", "five", "nan", "inf", "1e30"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn only_the_movers_clock_runs_and_a_move_adds_the_increment() {
    let mut game = timed(Position::default());
    think(&mut game, 10);
    assert_eq!(clocks(&game), [50, 60]);
    play(&mut game, "e4");
    think(&mut game, 5);
    assert_eq!(clocks(&game), [52, 55]);
}

#[test]
fn a_flag_falls_at_zero_and_loses() {
    let mut game = timed(Position::default());
    game.elapse(Duration::from_millis(59_999));
    assert_eq!(game.outcome(), None);
    game.elapse(Duration::from_millis(1));
    assert_eq!(game.outcome(), Some(Outcome::Win(Black, WinReason::Timeout)));
    assert_eq!(game.play(game.position().parse_move("e4").unwrap()), Err(MatchError::GameOver));
}

#[test]
fn a_fallen_flag_draws_if_the_opponent_cannot_mate() {
    let draw = Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial);
    for (fen, outcome) in [
        ("4k3/8/8/8/8/8/8/Q3K3 w - -", draw),
        ("4k3/8/8/8/8/8/8/Q3K3 b - -", Outcome::Win(White, WinReason::Timeout)),
        ("4kn2/8/8/8/8/8/P7/4K3 w - -", Outcome::Win(Black, WinReason::Timeout)),
    ] {
        let mut game = timed(fen.parse().unwrap());
        think(&mut game, 61);
        assert_eq!(game.outcome(), Some(outcome), "{fen}");
    }
}

#[test]
fn clocks_stand_still_in_a_pause_and_after_the_end() {
    let mut game = timed(Position::default());
    game.set_paused(true);
    think(&mut game, 100);
    assert_eq!(clocks(&game), [60, 60]);
    play(&mut game, FOOLS_MATE);
    assert!(!game.is_paused());
    think(&mut game, 100);
    assert_eq!(clocks(&game), [64, 64]);
    assert_eq!(game.outcome(), Some(Outcome::Win(Black, WinReason::Checkmate)));
}

#[test]
fn undo_and_redo_take_the_clocks_along() {
    let mut game = timed(Position::default());
    assert_eq!(game.undo(), Err(MatchError::NothingToUndo));
    think(&mut game, 10);
    play(&mut game, "e4");
    think(&mut game, 20);
    let undone = game.undo().unwrap();
    assert_eq!((game.turn(), clocks(&game)), (White, [60, 60]));
    assert_eq!(game.redo().ok(), undone);
    assert_eq!((game.turn(), clocks(&game)), (Black, [52, 60]));
    game.undo().unwrap();
    play(&mut game, "d4");
    assert_eq!(game.redo(), Err(MatchError::NothingToRedo));
    assert_eq!(clocks(&game), [62, 60]);
}

#[test]
fn undo_takes_back_a_resignation_before_any_move() {
    let mut game = Match::new(Position::default());
    play(&mut game, "e4");
    game.resign(Black).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(White, WinReason::Resignation)));
    assert_eq!(game.resign(White), Err(MatchError::GameOver));
    assert_eq!(game.offer_draw(game.turn()), Err(MatchError::GameOver));
    assert_eq!(game.undo(), Ok(None));
    assert_eq!((game.outcome(), game.turn()), (None, Black));
}

#[test]
fn an_offer_stands_until_the_opponent_answers_or_moves() {
    let mut game = Match::new(Position::default());
    assert_eq!(game.accept_draw(), Err(MatchError::NoOffer));
    game.offer_draw(game.turn()).unwrap();
    game.offer_draw(game.turn()).unwrap();
    play(&mut game, "e4");
    assert_eq!((game.draw_offer(), game.outcome()), (Some(White), None));
    play(&mut game, "e5");
    assert_eq!(game.draw_offer(), None);
    game.offer_draw(game.turn()).unwrap();
    game.decline_draw().unwrap();
    assert_eq!((game.draw_offer(), game.outcome()), (None, None));
    game.offer_draw(game.turn()).unwrap();
    play(&mut game, "Nf3");
    game.offer_draw(game.turn()).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::Agreement)));
    assert_eq!(statuses(&game), [PlayerStatus::Drew; 2]);
}

#[test]
fn an_offer_does_not_outlive_a_mate() {
    let mut game = Match::new(Position::default());
    play(&mut game, "f3 e5 g4");
    game.offer_draw(game.turn()).unwrap();
    play(&mut game, "Qh4");
    assert_eq!(game.accept_draw(), Err(MatchError::NoOffer));
}

#[test]
fn threefold_repetition_and_fifty_moves_need_a_claim() {
    for (fen, moves, reason) in [
        (Position::default().to_string(), SHUFFLE.repeat(2), DrawReason::ThreefoldRepetition),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 80".into(), "Ra2".into(), DrawReason::FiftyMoves),
    ] {
        let mut game = Match::new(fen.parse().unwrap());
        play(&mut game, &moves);
        assert_eq!(game.outcome(), None);
        game.claim_draw().unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Draw(reason)));
    }
}

#[test]
fn players_have_a_status_and_captures() {
    let mut game = Match::new(Position::default());
    assert_eq!(statuses(&game), [PlayerStatus::ToMove, PlayerStatus::Waiting]);
    play(&mut game, "e4 a6 e5 d5 exd6 Qxd6 Bxa6 Qxd2");
    assert_eq!(statuses(&game), [PlayerStatus::InCheck, PlayerStatus::Waiting]);
    play(&mut game, "Qxd2");
    assert_eq!(game.captures(White), [Role::Queen, Role::Pawn, Role::Pawn]);
    assert_eq!(game.captures(Black), [Role::Pawn, Role::Pawn]);
    game.resign(Black).unwrap();
    assert_eq!(statuses(&game), [PlayerStatus::Won, PlayerStatus::Lost]);
}

#[test]
fn names_stay_text() {
    let mut game = Match::new(Position::default());
    game.set_name(White, " Ann\n\x1b[2JLee ");
    game.set_name(Black, "  ");
    assert_eq!(game.player(White).to_string(), "Ann [2JLee (white)");
    assert_eq!(game.player(Black).to_string(), "Player 2 (black)");
}

#[test]
fn a_player_may_move_and_then_offer_a_draw_but_not_claim_one() {
    let mut game = Match::new(Position::default());
    play(&mut game, "e4");
    assert_eq!((game.claim_draw(), game.draw_offer()), (Err(MatchError::NothingToClaim), None));
    game.offer_draw(White).unwrap();
    game.accept_draw().unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::Agreement)));
}

#[test]
fn a_match_becomes_pgn_with_its_names_clocks_and_result() {
    let mut game = timed(Position::default());
    game.set_name(White, "Ann");
    play(&mut game, "e4");
    game.resign(Black).unwrap();
    let tree = GameTree::from(&game);
    assert_eq!(tree.tags().get("White"), Some("Ann"));
    assert_eq!(
        tree.tags().get("TimeControl").and_then(TimeControl::from_tag),
        game.time_controls().map(|it| it[Color::White])
    );
    assert!(tree.to_string().ends_with("1. e4 { [%clk 0:01:02] } 1-0\n\n"));
}

#[test]
fn a_time_control_is_typed_in_minutes_and_tagged_in_seconds() {
    let blitz = TimeControl::new(Duration::from_secs(180), Duration::from_secs(2));
    assert_eq!((TimeControl::from_tag("180+2"), "3+2".parse().ok()), (blitz, blitz));
    assert_eq!(TimeControl::new(Duration::ZERO, Duration::ZERO), None);
    assert_eq!(TimeControl::new(Duration::MAX, Duration::ZERO), None);
}

#[test]
fn undoing_a_finished_game_pauses_it_and_keeps_its_result() {
    let endings: [fn(&mut Match); 4] = [
        |game| play(game, "Qh4"),
        |game| game.resign(Black).unwrap(),
        |game| think(game, 100),
        |game| game.offer_draw(White).and_then(|()| game.accept_draw()).unwrap(),
    ];
    for end in endings {
        let mut game = timed(Position::default());
        play(&mut game, "f3 e5 g4");
        think(&mut game, 5);
        end(&mut game);
        let finished = GameTree::from(&game);
        game.undo().unwrap();
        game.undo().unwrap();
        think(&mut game, 1_000);
        assert_eq!(game.outcome(), None);
        assert_eq!(game.redo_outcome(), Err(MatchError::NothingToRedo));
        game.redo().unwrap();
        game.redo_outcome().map(drop).or_else(|_| game.redo().map(drop)).unwrap();
        assert_eq!(GameTree::from(&game), finished);
        game.undo().unwrap();
        play(&mut game, "a6");
        assert_eq!(
            (game.is_paused(), game.redo_outcome()),
            (false, Err(MatchError::NothingToRedo))
        );
    }
}

#[test]
fn a_move_from_before_the_clock_can_be_redone() {
    let mut game = Match::new(Position::default());
    play(&mut game, "e4 e5");
    game.undo().unwrap();
    game.set_time_controls(Some(ByColor::from_fn(|_| "1+1".parse().unwrap())));
    game.redo().unwrap();
    assert_eq!((game.game().moves().len(), clocks(&game)), (2, [60, 60]));
}

#[test]
fn increments_stop_at_the_longest_time_that_a_save_can_hold() {
    let mut game = Match::new(Position::default());
    game.set_time_controls(Some(ByColor::from_fn(|_| "60000+5".parse().unwrap())));
    play(&mut game, "e4");
    assert_eq!(clocks(&game), [3_600_000, 3_600_000]);
}

#[test]
fn each_side_has_its_own_time_and_keeps_it_in_a_rematch() {
    let mut game = Match::new(Position::default());
    game.set_name(White, "Ann");
    game.set_time_controls(Some(ByColor::new("1+1".parse().unwrap(), "5+10".parse().unwrap())));
    play(&mut game, "e4 e5");
    assert_eq!(clocks(&game), [61, 310]);
    let rematch = game.rematch();
    assert_eq!((clocks(&rematch), rematch.player(Black).name), ([300, 60], "Ann"));
}

#[test]
fn odds_take_men_and_their_castling_rights() {
    let game: Match = Match::from_odds([Square::A1, Square::F7].into_iter().collect()).unwrap();
    assert_eq!(
        game.position().to_string(),
        "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"
    );
    assert_eq!(
        *game.rematch().position(),
        "1nbqkbnr/pppppppp/8/8/8/8/PPPPP1PP/RNBQKBNR w KQk - 0 1".parse().unwrap()
    );
    assert_eq!(
        [Square::E1, Square::E4].map(|square| <Match>::from_odds(square.into())),
        [None, None]
    );
}

#[test]
fn a_match_comes_back_from_its_pgn_with_the_reason_for_its_result() {
    let endings: [fn(&mut Match); 4] = [
        |game| game.offer_draw(White).unwrap(),
        |game| game.resign(White).unwrap(),
        |game| think(game, 100),
        |game| play(game, "Qh4"),
    ];
    for end in endings {
        let mut game = timed(Position::default());
        play(&mut game, "f3 e5 g4");
        end(&mut game);
        assert_eq!(Match::try_from(&GameTree::from(&game)), Ok(game));
    }
}
