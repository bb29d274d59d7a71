//! Every sentence that explains an illegal move.

use crate::{START, position};

fn assert_refusals(fen: &str, cases: &[(&str, &str)]) {
    for (text, sentence) in cases {
        let found = position(fen).parse_move(text).map_err(|cause| cause.to_string());
        assert_eq!(found, Err(sentence.to_string()), "{text} in {fen}");
    }
}

#[test]
fn the_wrong_piece_or_way() {
    assert_refusals(
        START,
        &[
            ("e3e4", "there is no piece on e3"),
            ("e7e5", "the pawn on e7 is the opponent's piece"),
            ("Bg1-f3", "the piece on g1 is a knight, not a bishop"),
            ("g1g3", "a knight does not move from g1 to g3"),
            ("e5", "a pawn does not move from e2 to e5"),
            ("Nd4", "no such knight can move to d4"),
            ("Qd4", "the path is blocked on d2"),
            ("Nd2", "d2 is occupied by the player's own pawn"),
            ("exd3", "the pawn has nothing to capture on d3"),
            ("O-O", "the path is blocked on f1"),
        ],
    );
    assert_refusals(
        "4k3/8/8/8/3p4/4p3/3PP3/4K3 w - -",
        &[("e4", "the path is blocked on e3"), ("d4", "the path is blocked on d4")],
    );
}

#[test]
fn the_safety_of_the_king() {
    assert_refusals(
        "4kr2/8/8/8/1b6/2N5/8/4K3 w - -",
        &[
            ("Nd5", "the knight on c3 is pinned by the bishop on b4"),
            ("Kf1", "the king would be in check from the rook on f8"),
        ],
    );
    let from_the_rook = "the king would be in check from the rook on h5";
    assert_refusals("7k/8/8/K6r/8/8/P7/8 w - -", &[("a3", from_the_rook)]);
    assert_refusals("7k/8/8/K1pP3r/8/8/8/8 w - c6", &[("dxc6", from_the_rook)]);
}

#[test]
fn castling() {
    assert_refusals(
        "4kr2/8/8/8/8/8/8/R3K2R w K -",
        &[
            ("O-O-O", "queenside castling rights are lost"),
            ("e1c1", "queenside castling rights are lost"),
            ("O-O", "the king would cross an attacked square, f1"),
        ],
    );
    assert_refusals(
        "k3r3/8/8/8/8/8/8/4K2R w K -",
        &[("O-O", "the king cannot castle out of check")],
    );
    assert_refusals(
        "k5r1/8/8/8/8/8/8/4K2R w K -",
        &[("O-O", "the king would be in check from the rook on g8")],
    );
    assert_refusals(
        "4k3/8/8/8/8/8/8/qRK5 w B -",
        &[("O-O-O", "the king would be in check from the queen on a1")],
    );
}

#[test]
fn promotion() {
    assert_refusals(
        "4k3/P7/8/8/8/8/4P3/4K3 w - -",
        &[
            ("a8", "a promotion on a8 needs a piece: queen, rook, bishop or knight"),
            ("a8=K", "a pawn cannot promote to a king"),
            ("e4=Q", "only a pawn that reaches the last rank promotes"),
        ],
    );
}

#[test]
fn ambiguity() {
    assert_refusals(
        "4k3/8/8/8/8/5N2/8/1N2K3 w - -",
        &[("Nd2", "the move is ambiguous between Nbd2 and Nfd2")],
    );
    assert_refusals(
        "8/8/7k/8/Q1pQ4/8/Q7/4K3 w - -",
        &[("Qc4", "the move is ambiguous between Q2xc4, Qa4xc4 and Qdxc4")],
    );
}
