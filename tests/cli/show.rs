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

const LESSON: &str = "{ [%csl Ye4] } 1. e4 { [%cal Gg1f3,Rd2d4] [%csl Bd5, Xd5] } 1... e5 *";

#[test]
fn a_file_gets_the_diagram_that_its_extension_names_with_the_marks_of_that_ply() {
    let folder = Folder::new();
    let run = folder.run("show - --ply 1 -o one.svg", LESSON);
    assert!(run.out.is_empty() && run.errors.contains("such as Rd5"), "{}", run.errors);
    let svg = folder.read("one.svg");
    assert!(svg.starts_with("<svg ") && svg.matches("rotate(").count() == 2);
    assert!(svg.contains(r##"<rect x="300" y="300" width="100" height="100" fill="#1d5fc4""##));
    folder.run("show - --ply 1 -o one.txt", LESSON);
    assert!(folder.read("one.txt").contains("\nMarked: blue d5, green g1-f3, red d2-d4\n"));
    assert!(folder.run("show - --ply 0", LESSON).out.contains("Marked: yellow e4\n"));
    assert!(!folder.run("show -", LESSON).out.contains("Marked"));
}

#[test]
fn a_refused_diagram_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.svg", "old");
    folder.write("game.txt", LESSON);
    folder.refuses("show - -o new.png", LESSON, 2, ".png");
    folder.refuses("show - --unicode -o old.svg", LESSON, 2, "--unicode");
    folder.refuses("show - --ply 9 -o old.svg", LESSON, 2, "beyond the end");
    folder.refuses("show - -o old.svg", ILLEGAL, 1, ":4:7:");
    folder.refuses("show game.txt -o game.txt", "", 2, "input");
    assert_eq!([folder.read("old.svg"), folder.read("game.txt")], ["old", LESSON]);
}

#[test]
fn a_diagram_without_kings_is_drawn_and_survives_a_review() {
    let lesson = "[FEN \"8/8/8/8/3N4/8/8/8 w - - 0 1\"]\n\n{ The knight. [%cal Gd4f5] } *\n\n";
    let run = tabiya(&["show", "-"], lesson);
    assert!(run.out.contains("4  . . . N . . . .") && run.out.ends_with("Marked: green d4-f5\n"));
    assert!(run.status == 0 && run.errors.is_empty(), "{}", run.errors);
    let reviewed = pgn("review --depth 1", &format!("{lesson}[Round \"2\"]\n\n1. e4 *"));
    assert!(reviewed.starts_with(lesson) && reviewed.contains("1. e4 { [%eval"), "{reviewed}");
}

#[test]
fn other_piece_letters_are_read_and_written() {
    assert!(
        tabiya(&["show", "-", "--language", "de"], "1. Sf3 *").out.contains("3  . . . . . N . .")
    );
    assert!(pgn("review --depth 1 --language de", "1. Sf3 *").contains("1. Sf3 "));
}

#[test]
fn marks_in_a_variation_and_faults_of_other_games_do_not_show() {
    let games = "[Round \"1\"]\n\n1. e4 e5\n\n[Round \"2\"]\n\n1. e4 (1. d4 { [%csl Rd4] }) *";
    let run = tabiya(&["show", "-", "--game", "2"], games);
    assert_eq!((run.status, &*run.errors, run.out.contains("Marked")), (0, "", false));
}
