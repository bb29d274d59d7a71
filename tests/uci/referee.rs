//! `d` and `go perft`, for front ends that leave the rules to the engine.

use crate::session::{CHECKMATE, STALEMATE, Session, notes, talk};

#[test]
fn d_describes_the_position() {
    let lines = talk("position startpos moves e2e4 f7f6 d1h5\nd");
    assert_eq!(
        lines[lines.len() - 3..],
        [
            "Fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2",
            "Checkers: h5",
            "Status: check",
        ]
    );
    assert!(lines.contains(&"5  . . . . . . . Q".into()), "{lines:#?}");
}

#[test]
fn d_names_every_status() {
    let shuffle = |rounds| format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(rounds));
    let rook = |clock| format!("fen 4k3/8/8/8/8/8/8/R3K3 w - - {clock} 90");
    for (position, status) in [
        ("startpos".into(), "in play"),
        (format!("fen {CHECKMATE}"), "checkmate"),
        (format!("fen {STALEMATE}"), "stalemate"),
        ("fen k7/8/8/8/8/8/8/KN6 w - - 0 1".into(), "draw by insufficient material"),
        (shuffle(2), "draw by threefold repetition can be claimed"),
        (shuffle(4), "draw by fivefold repetition"),
        (rook(100), "draw by the fifty-move rule can be claimed"),
        (rook(150), "draw by the 75-move rule"),
    ] {
        assert_eq!(
            talk(format!("position {position}\nd")).pop(),
            Some(format!("Status: {status}"))
        );
    }
}

#[test]
fn perft_lists_each_move_even_if_quit_follows() {
    let lines = Session::start().send("go perft 3\nquit").rest();
    assert!(lines.contains(&"e2e4: 600".into()));
    assert_eq!(lines[20..], ["", "Nodes searched: 8902"]);
    assert_eq!(talk("go perft 0"), ["", "Nodes searched: 1"]);
    assert_eq!(talk(format!("position fen {CHECKMATE}\ngo perft 2")), ["", "Nodes searched: 0"]);
}

#[test]
fn a_deep_perft_can_be_stopped() {
    assert_eq!(notes(&talk("go perft 30\nstop")), ["perft was stopped"]);
    assert_eq!(notes(&talk("go perft 300")), ["perft ends at depth 64"]);
}
