use tabiya::{Color, DrawReason, Game, Outcome, Position, WinReason};

use crate::{START, position};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn verdict(game: &Game) -> (Option<DrawReason>, Option<Outcome>) {
    (game.claimable_draw(), game.outcome())
}

#[test]
fn undo_and_redo_walk_the_history() {
    let mut played = game(START, "e4 e5");
    let (end, last) = (*played.position(), played.moves()[1]);
    assert_eq!(played.redo(), None);
    assert_eq!(played.undo(), Some(last));
    assert_eq!((played.moves().len(), played.positions().len()), (1, 2));
    assert_eq!(played.redo(), Some(last));
    assert_eq!(played.position(), &end);
    while played.undo().is_some() {}
    assert_eq!(played.position(), &Position::default());

    assert!(played.play(last).is_err());
    assert!(played.clone().redo().is_some(), "a refused move keeps what can be redone");
    played.play(played.position().parse_move("d4").unwrap()).unwrap();
    assert_eq!(played, game(START, "d4"));
}

#[test]
fn repetition_is_claimed_at_three_and_ends_the_game_at_five() {
    let after = |rounds| verdict(&game(START, &SHUFFLE.repeat(rounds)));
    assert_eq!(after(1), (None, None));
    assert_eq!(after(2), (Some(DrawReason::ThreefoldRepetition), None));
    assert_eq!(after(3), (Some(DrawReason::ThreefoldRepetition), None));
    assert_eq!(after(4), (None, Some(Outcome::Draw(DrawReason::FivefoldRepetition))));
}

#[test]
fn rights_and_the_turn_tell_positions_apart() {
    let repetitions = |fen, moves| game(fen, moves).repetitions();
    assert_eq!(repetitions("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8"), 1);
    assert_eq!(repetitions("4k3/8/8/8/8/8/8/4K2R w - -", "Rh2 Kd8 Rh1 Ke8"), 2);
    assert_eq!(repetitions("4k3/8/8/8/8/8/8/4K2R w - -", "Rh2 Kd8 Rh3 Ke8 Rh1"), 1);
}

#[test]
fn en_passant_counts_only_when_it_is_legal() {
    let moves = "c5 Ka6 Kg8 Ka5 Kh8";
    assert_eq!(game("7k/2p5/8/K2P4/7r/8/8/8 b - -", moves).repetitions(), 1);
    assert_eq!(game("7k/2p5/8/K2P3r/8/8/8/8 b - -", moves).repetitions(), 2);
}

#[test]
fn move_counters_draw_unless_the_last_move_mates() {
    let after =
        |clock, text| verdict(&game(&format!("k7/8/1K6/8/8/8/6P1/7R w - - {clock} 90"), text));
    assert_eq!(after(98, "Rh2"), (None, None));
    assert_eq!(after(99, "Rh2"), (Some(DrawReason::FiftyMoves), None));
    assert_eq!(after(148, "Rh2"), (Some(DrawReason::FiftyMoves), None));
    assert_eq!(after(149, "Rh2"), (None, Some(Outcome::Draw(DrawReason::SeventyFiveMoves))));
    assert_eq!(after(149, "g3"), (None, None));
    for clock in [99, 149] {
        assert_eq!(
            after(clock, "Rh8"),
            (None, Some(Outcome::Win(Color::White, WinReason::Checkmate)))
        );
    }
}

#[test]
fn outcomes_read_as_phrases() {
    for (fen, expected) in [
        ("8/8/8/8/8/1k6/8/K6r w", Some("black wins by checkmate")),
        ("k7/2Q5/8/8/8/8/8/K7 b", Some("draw by stalemate")),
        ("k7/8/8/8/8/8/8/K7 w", Some("draw by insufficient material")),
        ("k7/8/8/8/8/8/8/KN6 w", Some("draw by insufficient material")),
        ("kb6/8/8/8/8/8/8/K1B5 w", Some("draw by insufficient material")),
        ("kb6/8/8/8/8/8/8/KB6 w", None),
        ("kn6/8/8/8/8/8/8/KN6 w", None),
        ("k7/8/8/8/8/8/8/KNN5 w", None),
    ] {
        assert_eq!(game(fen, "").outcome().map(|it| it.to_string()).as_deref(), expected, "{fen}");
    }
}

#[test]
fn a_move_can_be_announced_to_claim_a_draw() {
    let claim =
        |game: Game, text| game.claimable_draw_after(game.position().parse_move(text).unwrap());
    let shuffled = |rounds| game(START, &(SHUFFLE.repeat(rounds) + "Nf3 Nf6 Ng1"));
    assert_eq!(claim(shuffled(0), "Ng8"), None);
    assert_eq!(claim(shuffled(1), "Ng8"), Some(DrawReason::ThreefoldRepetition));
    assert_eq!(claim(shuffled(1), "Nh5"), None);
    assert_eq!(claim(shuffled(3), "Ng8"), None, "the fifth time needs no claim");
    let late = |clock| game(&format!("k7/8/1K6/8/8/8/6P1/7R w - - {clock} 90"), "");
    assert_eq!(claim(late(98), "Rh2"), None);
    assert_eq!(claim(late(99), "Rh2"), Some(DrawReason::FiftyMoves));
    assert_eq!([claim(late(99), "g3"), claim(late(99), "Rh8#")], [None; 2]);
    assert_eq!(late(99).claimable_draw_after(shuffled(0).moves()[0]), None);
}

#[test]
fn a_game_that_is_played_past_its_end_keeps_its_outcome() {
    let mut game = Game::default();
    for text in "Nf3 Nf6 Ng1 Ng8 ".repeat(4).split_whitespace().chain(["f3", "e5", "g4", "Qh4#"]) {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let fivefold = Some(Outcome::Draw(DrawReason::FivefoldRepetition));
    for _ in 0..5 {
        assert_eq!(game.outcome(), fivefold);
        game.undo();
    }
    assert_eq!(game.outcome(), None);
    for text in ["e5", "e4"] {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
        assert_eq!(game.outcome(), None);
    }
}
