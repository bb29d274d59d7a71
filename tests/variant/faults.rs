use tabiya::{
    CastlingStyle, Square,
    variant::{Rules, Rules::*, VariantPosition},
};

use crate::{
    position,
    random::{game, seeds},
};

fn faults(position: &VariantPosition) -> String {
    position.faults().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn every_position_of_a_game_is_valid() {
    for game in Rules::all().flat_map(|rules| seeds(30).map(move |seed| game(rules, seed))) {
        for position in game.positions() {
            assert_eq!(faults(position), "", "{position:?}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    #[rustfmt::skip]
    let cases = [
        (Standard, "8/8/8/8/8/8/8/8 w", "the board is empty; white has no king; black has no king"),
        (Standard, "k7/8/8/8/8/8/8/K6K w", "white has more than one king"),
        (Standard, "k6P/8/8/8/8/8/8/K7 w", "a pawn stands on a back rank, on h8"),
        (Standard, "k7/8/8/8/8/P7/PPPPPPPP/RNBQKBNR w", "white has more than sixteen men; white has more than eight pawns"),
        (Standard, "k6R/8/8/8/8/8/8/K7 w", "black is in check but is not to move"),
        (Standard, "k7/8/8/8/8/8/8/K7 w - e6", "no pawn has just passed the en passant square e6"),
        (Standard, "k7/8/8/8/8/8/8/K7 w - e3", "the en passant square e3 contradicts the side to move"),
        (Standard, "k3r3/8/8/8/1b6/5n2/8/4K3 w", "more than two pieces give check"),
        (Standard, "k7/8/8/8/8/8/8/r3K2r w", "no last move can have given this check"),
        (Standard, "k7/8/8/3p4/8/8/8/4K2r w - d6", "no last move can have given this check"),
        (Standard, "k1b5/8/8/3p4/8/7K/8/8 w - d6", ""),
        (Crazyhouse, "k7/8/8/8/8/P7/PPPPPPPP/RNBQKBNR w", ""),
        (Crazyhouse, "k7/8/8/8/8/P7/PPPPPPPP/4K3[pppppppp] w", "white has more than eight pawns"),
        (Atomic, "k6R/8/8/8/8/8/8/8 w", ""),
        (Atomic, "k7/8/8/8/8/8/8/7R b", "white has no king"),
        (Atomic, "kK6/8/8/8/8/8/8/R7 w", ""),
        (Antichess, "KKK4r/8/8/8/8/8/8/8 b", ""),
        (Horde, "k7/8/8/8/8/8/8/K7 w", "the horde has a king"),
        (Horde, "k6P/8/8/8/8/8/8/P7 w", "a pawn stands on a back rank, on h8"),
        (Horde, "k7/8/8/PPPPP3/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w", "the horde has more than 36 men"),
        (RacingKings, "8/8/8/8/8/8/k6R/7K b", "a king is in check, which Racing Kings never allows"),
        (RacingKings, "k6K/8/8/8/8/8/8/8 b", "black is to move, but both kings have finished the race"),
        (RacingKings, "8/8/8/8/8/8/k6P/7K b", "a side has a pawn, or more of a piece than it starts the race with"),
    ];
    for (rules, fen, expected) in cases {
        assert_eq!(faults(&position(rules, fen)), expected, "{rules}: {fen}");
    }
}

#[test]
fn rights_that_the_board_rules_out_are_reported_and_ignored() {
    let mut position = position(Standard, "r3k3/8/8/8/8/8/8/1R2K2R w");
    position.setup.castling_rooks =
        [Square::A1, Square::H1, Square::A8, Square::H8].into_iter().collect();
    assert_eq!(faults(&position), "no rook on a1 can castle; no rook on h8 can castle");
    assert_eq!(position.to_string(), "r3k3/8/8/8/8/8/8/1R2K2R w Kq - 0 1");
    position.castling_style = CastlingStyle::Chess960;
    position.setup.castling_rooks = [Square::B1, Square::H1].into_iter().collect();
    assert_eq!(position.castling_rooks(), [Square::B1, Square::H1].into_iter().collect());
}

#[test]
fn a_stale_right_does_not_come_to_life() {
    for (fen, moves) in [("k7/8/8/8/8/8/8/3K3R w", "Ke1 Kb8"), ("k7/8/8/8/8/8/7R/4K3 w", "Rh1 Kb8")]
    {
        let mut position = position(Standard, fen);
        position.setup.castling_rooks = Square::H1.into();
        for text in moves.split(' ') {
            position.play(position.parse_move(text).unwrap()).unwrap();
        }
        assert!(position.parse_move("O-O").is_err(), "{fen}");
    }
}
