use tabiya::{
    IllegalMove,
    variant::{Rules::*, VariantMove},
};

use crate::{played, position};

#[test]
fn each_refusal_has_its_reason() {
    #[rustfmt::skip]
    let cases = [
        (Standard, "startpos", "N@e4", "pieces are dropped only in Crazyhouse"),
        (Standard, "8/8/8/8/8/8/P7/R7 w", "Ra3", "the path is blocked on a2"),
        (Standard, "8/8/8/8/8/8/8/N1N5 w", "Nb3", "the move is ambiguous between Nab3 and Ncb3"),
        (Standard, "8/P7/8/8/8/8/8/8 w", "a8=K", "a pawn cannot promote to a king"),
        (Standard, "P7/8/8/8/8/8/8/8 w", "a8a1", "a pawn does not move from a8 to a1"),
        (Standard, "8/8/8/8/8/8/8/4K2R w -", "O-O", "kingside castling rights are lost"),
        (Standard, "5r2/8/8/8/8/8/8/4K2R w K", "O-O", "the king would cross an attacked square, f1"),
        (Standard, "4r3/8/8/8/8/8/8/4K2R w K", "e1g1", "the king cannot castle out of check"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[Pn] w", "N@e4", "there is no knight in the pocket"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[P] w", "K@e4", "there is no king in the pocket"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[P] w", "@e8", "a pawn cannot be dropped on rank 1 or 8"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[Q] w", "Q@a8", "a drop needs an empty square, not a8"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K6r[Q] w", "Q@e4", "the king would be in check from the rook on h1"),
        (Crazyhouse, "k7/8/8/8/8/8/8/K7[Q] w", "Q@e9", "\"Q@e9\" is not a move"),
        (Atomic, "k7/8/8/8/8/8/n7/K7 w", "Kxa2", "the king cannot capture, as it would explode"),
        (Atomic, "k7/8/8/8/8/8/n6R/K7 w", "Rxa2", "the capture would explode the player's own king"),
        (Atomic, "8/8/8/8/8/k7/n6R/K7 w", "Rxa2", "the capture would explode the player's own king"),
        (Atomic, "k3r3/8/8/8/3nN3/8/8/3RK3 w", "Rxd4", "the king would be in check from the rook on e8"),
        (Atomic, "8/8/8/8/8/8/8/K7 w", "Ka2", "the game is over: white wins by exploding the king"),
        (Antichess, "n7/8/8/8/8/8/8/R3K3 w", "Ke2", "captures are compulsory, and the rook on a1 has one"),
        (Antichess, "8/8/8/3pP3/8/8/8/8 w - d6", "e6", "captures are compulsory, and the pawn on e5 has one"),
        (Antichess, "1n6/8/8/8/8/8/8/4K2R w K", "O-O", "kingside castling rights are lost"),
        (Giveaway, "7n/8/8/8/8/8/8/4K2R w K", "O-O", "captures are compulsory, and the rook on h1 has one"),
        (Horde, "k7/8/8/8/8/8/P7/P7 w", "a1a3", "the path is blocked on a2"),
        (KingOfTheHill, "k7/8/8/8/4K3/8/8/8 b", "Ka7", "the game is over: white wins by reaching the hill"),
        (RacingKings, "startpos", "Nc3", "no move may give check in Racing Kings"),
        (RacingKings, "8/8/8/8/8/8/k2N3R/7K w", "Nf3", "no move may give check in Racing Kings"),
        (ThreeCheck, "k3r3/8/8/8/8/8/4N3/4K3 w", "Nc3", "the knight on e2 is pinned by the rook on e8"),
    ];
    for (rules, fen, text, reason) in cases {
        let refusal = position(rules, fen).parse_move(text).expect_err(fen);
        assert_eq!(refusal.to_string(), reason, "{text} in {fen}");
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = played(Atomic, "startpos", "e4");
    let before = game.clone();
    assert_eq!(game.play(VariantMove::Null), Err(IllegalMove::Pass));
    assert!(game.play(game.moves()[0]).is_err());
    assert_eq!(game, before);
}

#[test]
fn what_only_a_variant_allows() {
    #[rustfmt::skip]
    let cases = [
        (Standard, "8/8/8/8/8/8/8/P7 w", "a3", "8/8/8/8/8/P7/8/8 b - - 0 1"),
        // Only the king on the highest square has to be safe.
        (Standard, "K7/8/8/8/8/8/7r/K7 w", "a1a2", "K7/8/8/8/8/8/K6r/8 b - - 1 1"),
        (Crazyhouse, "1r5k/P7/8/8/8/8/8/K6r[R] w", "R@b1 Rg8 a8=Q Rxa8", "r6k/8/8/8/8/8/8/KR5r[p] w - - 0 3"),
        (Atomic, "k7/8/4b3/2pn4/2P5/8/8/K2R4 w", "Rxd5", "k7/8/8/2p5/2P5/8/8/K7 b - - 0 1"),
        (Atomic, "8/8/8/8/8/2k5/7r/K7 w", "Kb2", "8/8/8/8/8/2k5/1K5r/8 b - - 1 1"),
        (Atomic, "kn6/8/8/8/8/8/1R6/K6r w", "Rxb8", "8/8/8/8/8/8/8/K6r b - - 0 1"),
        (Atomic, "rn2k3/8/8/8/8/8/8/1R2K3 w q", "Rxb8", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        (Antichess, "8/P7/8/8/8/8/8/7n w", "a8=K", "K7/8/8/8/8/8/8/7n b - - 0 1"),
        (Giveaway, "4rr2/8/8/8/8/8/8/4K2R w K", "O-O", "4rr2/8/8/8/8/8/8/5RK1 b - - 1 1"),
        (Horde, "k7/8/8/8/8/1p6/8/P7 w", "a3", "k7/8/8/8/8/Pp6/8/8 b - - 0 1"),
        (ThreeCheck, "4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6++", "4k3/8/5N2/8/8/8/8/K3R3 b - - 2+3 1 1"),
    ];
    for (rules, fen, moves, after) in cases {
        assert_eq!(played(rules, fen, moves).position().to_string(), after, "{rules}: {moves}");
    }
}
