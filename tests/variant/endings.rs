use tabiya::{
    Color, DrawReason, Outcome,
    variant::{Rules::*, VariantMove},
};

use crate::{played, position};

#[test]
fn each_way_to_end() {
    #[rustfmt::skip]
    let cases = [
        (Standard, "7k/8/6Q1/8/8/8/8/8 b", "", "draw by stalemate"),
        (Crazyhouse, "kr6/pp6/8/8/8/8/8/K7[Nq] w", "N@c7", "white wins by checkmate"),
        (Crazyhouse, "k7/pp6/8/8/8/8/8/K7[Rn] w", "R@h8", ""),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[N] w", "", "draw by insufficient material"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K6R[] w - - 150 99", "", ""),
        (Atomic, "k7/8/8/8/8/8/8/K6R w", "", "draw by insufficient material"),
        (Atomic, "k7/8/8/8/8/8/8/KQ6 w", "Qb7", "white wins by checkmate"),
        (Atomic, "k7/8/8/8/8/8/8/K5Q1 w - - 149 99", "Qg3", "draw by the 75-move rule"),
        (Antichess, "n7/8/8/8/8/8/8/R7 w", "Rxa8", "black wins by losing every man"),
        (Antichess, "8/8/8/p6p/P6P/p7/P7/8 w", "", "white wins by stalemate"),
        (Antichess, "b7/8/8/8/8/8/8/B7 w", "", "draw by insufficient material"),
        (Giveaway, "8/8/8/p7/P7/P7/8/8 w", "", "white wins by stalemate"),
        (Suicide, "8/8/8/p7/P7/P7/8/8 w", "", "black wins by stalemate"),
        (Suicide, "8/8/8/p7/P7/P7/8/8 b", "", "black wins by stalemate"),
        (Suicide, "8/8/8/p7/P7/8/8/8 w", "", "draw by stalemate"),
        (ThreeCheck, "k7/8/8/8/8/8/8/K6R w", "Rh8 Ka7 Rh7 Ka6 Rh6", "white wins by the third check"),
        (ThreeCheck, "k7/8/8/8/8/8/8/K6N w", "", ""),
        (ThreeCheck, "k7/8/8/8/8/8/8/K7 w", "", "draw by insufficient material"),
        (KingOfTheHill, "8/8/3k4/8/8/8/8/K7 b", "Ke5", "black wins by reaching the hill"),
        (Horde, "k7/P7/8/8/8/8/8/8 b", "Kxa7", "black wins by capturing every man"),
        (Horde, "k7/8/8/8/p7/P7/8/8 w", "", "draw by stalemate"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8", ""),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka8", "draw by a tied race"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8 Ka6", "white wins by finishing the race first"),
        (RacingKings, "3R4/k6K/8/8/8/8/8/8 w", "Kh8", "white wins by finishing the race first"),
        (RacingKings, "8/k6K/8/8/8/8/8/8 b", "Ka8", "black wins by finishing the race first"),
    ];
    for (rules, fen, moves, expected) in cases {
        let outcome = played(rules, fen, moves).outcome();
        assert_eq!(outcome.map_or(String::new(), |it| it.to_string()), expected, "{fen}: {moves}");
    }
}

#[test]
fn who_can_still_win() {
    #[rustfmt::skip]
    let cases = [
        (Crazyhouse, "k7/8/8/8/8/8/8/K6N~ w", [true, true]),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[p] w", [true, true]),
        (Atomic, "kn6/8/8/8/8/8/8/K7 w", [false, false]),
        (Atomic, "k5nn/8/8/8/8/8/8/K7 w", [false, false]),
        (Atomic, "k5nb/8/8/8/8/8/8/K7 w", [false, true]),
        (Atomic, "k6b/8/8/8/8/8/8/K6B w", [false, false]),
        (Atomic, "k6b/8/8/8/8/8/8/K5B1 w", [true, true]),
        (Antichess, "n7/8/8/8/8/8/8/7N w", [true, false]),
        (Antichess, "n7/8/8/8/8/8/8/7N b", [false, true]),
        (Antichess, "b7/8/8/8/8/8/8/6BB w", [false, true]),
        (ThreeCheck, "k7/8/8/8/8/8/8/K6B w", [true, false]),
        (KingOfTheHill, "k7/8/8/8/8/8/8/K7 w", [true, true]),
        (Horde, "k7/8/8/8/8/8/8/7Q w", [false, true]),
        (Horde, "k7/p7/8/8/8/8/8/6Q1 w", [true, true]),
        (Horde, "k7/8/8/8/8/8/8/6RR w", [true, true]),
        (Horde, "k7/8/8/8/8/8/8/6NN w", [false, true]),
    ];
    for (rules, fen, expected) in cases {
        let position = position(rules, fen);
        assert_eq!(Color::ALL.map(|it| position.has_winning_material(it)), expected, "{fen}");
    }
}

#[test]
fn a_knight_and_two_bishops_of_one_shade_mate_a_bare_king() {
    let game = played(Horde, "1kB5/8/B7/8/3N4/8/8/8 w", "Nc6+ Ka8 Bcb7#");
    assert_eq!(game.outcome().unwrap().to_string(), "white wins by checkmate");
    assert!(game.positions()[0].has_winning_material(Color::White));
}

#[test]
fn crazyhouse_repeats_across_captures() {
    let fen = "k5rr/8/8/8/8/8/8/K6R[] w";
    let cycle = "Rxh8 Rxh8 R@h1 Rg8 Kb1 R@h7 Ka1 Rhh8 ";
    assert_eq!(played(Crazyhouse, fen, cycle).repetitions(), 2);
    let thrice = played(Crazyhouse, fen, &cycle.repeat(2));
    assert_eq!(thrice.claimable_draw(), Some(DrawReason::ThreefoldRepetition));
}

#[test]
fn pockets_promotions_and_checks_tell_positions_apart() {
    let repeats = |rules, one, other| position(rules, one).repeats(&position(rules, other));
    assert!(!repeats(Crazyhouse, "k7/8/8/8/8/8/8/K7[P] w", "k7/8/8/8/8/8/8/K7[p] w"));
    assert!(!repeats(Crazyhouse, "k7/8/8/8/8/8/8/KN~6 w", "k7/8/8/8/8/8/8/KN6 w"));
    assert!(repeats(Atomic, "k7/8/8/8/8/8/8/KN~6 w", "k7/8/8/8/8/8/8/KN6 w - - 7 9"));
    assert_eq!(played(ThreeCheck, "k7/8/8/8/8/8/8/K6R w", "Rh8 Ka7 Rh1 Ka8").repetitions(), 1);
}

#[test]
fn a_draw_stays_until_it_is_taken_back() {
    let mut game = played(Horde, "k7/8/8/8/8/8/P7/7R w", &"Rh2 Kb8 Rh1 Ka8 ".repeat(4));
    let fivefold = Some(Outcome::Draw(DrawReason::FivefoldRepetition));
    assert_eq!((game.outcome(), game.claimable_draw()), (fivefold, None));
    game.play(game.position().parse_move("a4").unwrap()).unwrap();
    game.play_unchecked(VariantMove::Null);
    assert_eq!(game.outcome(), fivefold);
    assert_eq!(game.undo(), Some(VariantMove::Null));
    game.undo();
    assert_eq!(game.outcome(), fivefold);
    game.undo();
    assert_eq!((game.outcome(), game.repetitions()), (None, 4));
    while game.undo().is_some() {}
    assert_eq!(game, played(Horde, "k7/8/8/8/8/8/P7/7R w", ""));
}

#[test]
fn a_draw_is_claimed_with_the_move_that_makes_it() {
    let game = played(Atomic, "k7/p7/8/8/8/8/8/K6R w - - 99 80", "");
    let claim = |text| game.claimable_draw_after(game.position().parse_move(text).unwrap());
    assert_eq!((game.claimable_draw(), claim("Rh2")), (None, Some(DrawReason::FiftyMoves)));
    let game = played(Antichess, "startpos", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let back = game.position().parse_move("Ng8").unwrap();
    assert_eq!(game.claimable_draw_after(back), Some(DrawReason::ThreefoldRepetition));
}
