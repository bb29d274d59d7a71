use super::*;

#[test]
fn a_fen_is_drawn_from_either_side() {
    let fen = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1";
    let text = tabiya(&["show", fen], "").out;
    assert!(text.starts_with("   a b c d e f g h\n8  R . . . . . k .\n"));
    assert!(text.ends_with(&format!("\n\nWhite wins by checkmate\n{fen}\n")));
    assert!(
        tabiya(&["show", fen, "--flip", "--unicode"], "").out.contains("\n8  . ♚ . . . . . ♖\n")
    );
    assert!(
        tabiya(&["show", fen, "--svg"], "").out.contains("<rect x=\"600\" y=\"0\""),
        "the check is marked"
    );
}

#[test]
fn a_game_and_a_ply_are_chosen_by_number() {
    let show = |flags: &[&str]| tabiya(&[&["show", "-"], flags].concat(), CLUB).out;
    assert!(show(&[]).contains("Lind, Ada - Петров (1-0), after 4. Qxf7#\n"));
    assert!(
        show(&["--game", "3", "--ply", "2"])
            .contains("after 1... c5\nWhite to move\nrnbqkbnr/pp1ppppp/8/2p5/4P3/")
    );
    assert!(show(&["--game", "4", "--ply", "0"]).contains("at the start\nBlack to move\nr3k3/"));
}

#[test]
fn what_cannot_be_shown_is_explained() {
    let cases: [(&[&str], _, _, _); 6] = [
        (&["-", "--game", "6"], CLUB, 2, "the last is game 5"),
        (&["-", "--ply", "8"], CLUB, 2, "which is at 7"),
        (&["-"], ILLEGAL, 1, ":4:7:"),
        (&["-"], "Dear all,", 1, "no game"),
        (&["8/8/8/8/8/8/8/8 w - -"], "", 1, "invalid FEN"),
        (&["no/such/folder/games.pgn"], "", 2, "games.pgn"),
    ];
    for (arguments, input, status, cause) in cases {
        let run = tabiya(&[&["show"], arguments].concat(), input);
        assert!(
            run.status == status && run.errors.contains(cause),
            "{arguments:?}: {}",
            run.errors
        );
    }
}
