//! Stepping through a game, and editing it.

use crossterm::event::KeyCode::{self, *};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use ratatui::style::Color as Ink;
use tabiya::{
    Color,
    Square::{A6, A7, C5, C7, D4, D6, D7, E2, E4, E5, E6, E7, E8, F2, F3, F4, G1},
    pgn::GameTree,
};

use super::{ANNOTATED, Folder, Viewer, view};
use crate::cli::widgets::{
    Input, Program,
    testing::{Window, corner, look},
};

#[test]
fn a_file_of_one_game_opens_on_its_board_with_all_its_notes() {
    let folder = Folder::with(ANNOTATED);
    let mut window = folder.view(&[]);
    for text in [
        "Ann 1850 (white)",
        "Best by test.",
        "(1...e5 2.Nf3 (2.f4 exf4)",
        "2...Nc6)",
        "Nf3!?",
        "a6?! ⩲",
        "1-0",
    ] {
        window.shows(text);
    }
    assert!(!window.text().contains("%clk"));
    window.press([Right, Right]);
    for text in ["4:58", "4:41", "B20 Sicilian Defense", "+0.30"] {
        window.shows(text);
    }
    window.press([End]);
    window.shows("Najdorf Variation");
    assert_eq!(window.shows("? help").1, 23);
    window.keys("i");
    window.shows("rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6");
}

#[test]
fn keys_and_the_mouse_step_through_the_game() {
    let folder = Folder::with(ANNOTATED);
    let mut window = folder.view(&[]);
    window.press([End, Right]);
    assert_eq!(window.highlighted(), [A6, A7]);
    window.press([Home, Left]);
    assert_eq!(window.highlighted(), []);
    window.send(Input::Wheel(corner(D4).into(), 1));
    assert_eq!(window.highlighted(), [E2, E4]);
    window.click_on("d6");
    assert_eq!(window.highlighted(), [D6, D7]);
    window.click_on("←");
    assert_eq!(window.highlighted(), [G1, F3]);
    window.keys("m");
    assert_eq!(window.highlighted(), [A6, A7]);
    window.click(&[G1]);
    window.keys("q");
    assert!(window.program.is_finished());
    assert_eq!(folder.text("games.pgn"), ANNOTATED);
}

#[test]
fn down_enters_variations_and_up_leaves_them() {
    let folder = Folder::with(ANNOTATED);
    let mut window = folder.view(&["--ply", "1"]);
    for (keys, squares) in [
        (&[Down][..], [E5, E7]),
        (&[Down], [E6, E7]),
        (&[Up, Right, Down], [F2, F4]),
        (&[Right, Up], [G1, F3]),
        (&[Up], [C5, C7]),
    ] {
        window.press(keys.iter().copied());
        assert_eq!(window.highlighted(), squares, "{keys:?}");
    }
    window.press([Up]);
    window.shows("This is the main line.");
}

#[test]
fn moves_start_variations_which_are_promoted_deleted_and_undone() {
    let folder = Folder::with("1. e4 e5 2. Nf3 *");
    let mut window = folder.view(&[]);
    window.click(&[E2, E4]);
    assert_eq!(window.program.unsaved(), None, "a move of the game is only followed");
    window.click(&[C7, C5]);
    window.type_lines("Nf3\nKe6");
    window.shows("Illegal move");
    window.press([Left]);
    window.type_lines("c3");
    assert_eq!(window.edited(), "1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 *");
    window.keys("p");
    assert_eq!(window.edited(), "1. e4 e5 (1... c5 2. c3 (2. Nf3)) 2. Nf3 *");
    window.keys("uP");
    assert_eq!(window.edited(), "1. e4 c5 (1... e5 2. Nf3) 2. c3 (2. Nf3) *");
    window.press([Left, Delete]);
    assert_eq!(window.program.unsaved(), None, "the game is as it was");
    window.keys("uuuuuu");
    window.shows("There is no edit to undo.");
    window.keys("y");
    assert_eq!(window.edited(), "1. e4 e5 (1... c5) 2. Nf3 *");
}

#[test]
fn a_move_after_the_end_does_not_lengthen_a_finished_game() {
    let folder = Folder::with("1. e4 e5 1-0");
    let mut window = folder.view(&["--ply", "2"]);
    window.type_lines("Nf3");
    window.press([Up]);
    window.type_lines("Bc4");
    assert_eq!(window.edited(), "1. e4 e5 (1... e5 2. Nf3 (2. Bc4)) 1-0");
}

#[test]
fn comments_and_glyphs_are_edited_and_the_clock_stays() {
    let folder = Folder::with("1. e4 {[%clk 0:01:00] Fine} *");
    let mut window = folder.view(&["--ply", "1"]);
    window.type_lines("; by test, quite so\n!!? what");
    window.shows("\"what\" is no glyph.");
    window.control('w');
    window.type_lines("+/-");
    assert_eq!(window.edited(), "1. e4 $5 $16 { [%clk 0:01:00] } { Fine by test, quite so } *");
    window.keys(";never mind");
    window.press([Esc]);
    assert!(!window.edited().contains("never"));
}

#[test]
fn pasted_text_is_never_a_command_and_a_full_line_says_so() {
    let folder = Folder::with("1. e4 *");
    let mut window = folder.view(&["--ply", "1"]);
    window.keys(";");
    window.program.paste("Two lines,\r\nso quit }");
    window.press([Enter]);
    window.program.paste("usq");
    window.shows("> usq");
    assert!(window.edited().contains("Two lines, so quit") && !window.program.is_finished());
    window.program.paste(&"long ".repeat(1000));
    window.shows("The line is full");
    assert_eq!(folder.text("games.pgn"), "1. e4 *");
}

#[test]
fn a_game_that_ends_by_repetition_is_handed_over_at_its_end() {
    let tree = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2-1/2".parse().unwrap();
    let mut window = Window::new(Viewer::after_game(tree, Color::White, look(true), None).unwrap());
    window.keys("i");
    window.shows("Ply 8");
}

#[test]
fn a_move_that_was_undone_in_too_small_a_window_cannot_be_clicked() {
    let folder = Folder::with("1. e4 *");
    let mut window = folder.view(&["--ply", "1"]);
    window.type_lines("c5");
    let place = window.shows("c5");
    window.size = (80, 5);
    window.keys("u");
    window.send(Input::Click(place.into()));
    window.size = (80, 24);
    assert_eq!(window.highlighted(), [E2, E4]);
}

#[test]
fn a_fen_is_analysed_and_a_wrong_one_is_refused() {
    let fen = "8/4P3/8/8/8/8/k7/4K3 w - - 0 1";
    for arguments in [&[fen][..], &["--fen", fen]] {
        let mut window = view(arguments, true).unwrap();
        window.click(&[E7, E8]);
        window.keys("r");
        assert_eq!(window.edited(), "1. e8=R *");
    }
    view(&["startpos", "--variant", "horde"], true).unwrap().shows("Horde");
    assert!(view(&["8/8/8/8/8/8/8/8 w"], true).err().unwrap().starts_with("invalid FEN"));
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    let game = "[White \"A\u{202e}\x1b[2J\"]\n\n1. e4 {\x1b]0;x\x07} (1. d4 {\u{9b}2J}) *\n\n";
    let folder = Folder::with(game.repeat(2));
    let mut window = folder.view(&[]);
    for key in [Down, Enter, Right, Char('i'), Esc, Char(';')] {
        window.press([key]);
        assert!(!window.text().contains(|it| it != '\n' && tabiya::text::steers(it)));
    }
    window.shows("Comment:");
}

#[test]
fn any_input_at_any_size_leaves_a_sound_game_and_needs_no_colour() {
    let mut keys = vec![Up, Down, Left, Right, Right, Right, Home, End, Enter, Esc, Esc, Delete];
    keys.extend("pPuuy;!x ti?l[]m象".chars().map(KeyCode::Char));
    let folder = Folder::with(format!("{ANNOTATED}\n{ANNOTATED}"));
    let path = folder.path("games.pgn");
    let mut window = view(&[path.to_str().unwrap(), "--game", "1"], false).unwrap();
    let (mut random, mut edits) = (StdRng::seed_from_u64(2), 0);
    for _ in 0..600 {
        window.size = (random.random_range(1..130), random.random_range(1..45));
        window.program.tick(std::time::Duration::ZERO);
        match keys[random.random_range(..keys.len())] {
            // This would answer the question whether to save.
            Char('y') => window.control('y'),
            key => window.press([key]),
        }
        assert!(
            window
                .frame()
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Ink::Reset, Ink::Reset))
        );
        if let Some(game) = window.program.unsaved() {
            assert_eq!(game.parse::<GameTree>().unwrap().to_string(), game);
            edits += 1;
        }
        if random.random_bool(0.3) {
            window.press([Esc]);
        }
    }
    assert!(edits > 50, "{edits}");
    assert_eq!(folder.text("games.pgn"), format!("{ANNOTATED}\n{ANNOTATED}"));
}

#[test]
fn a_game_of_crazyhouse_is_stepped_through_edited_and_saved_as_it_was_written() {
    let game = "[Variant \"crazyhouse\"]\n\n1.e4 d5 2.exd5  Qxd5 3.P@e4 {[%clk 0:01:00]} *\n";
    let folder = Folder::with(format!("1. d4 *\n\n{game}"));
    let mut window = folder.view(&["--game", "2", "--ply", "4"]);
    window.shows("Crazyhouse");
    assert_eq!(window.text().matches("♟ 1").count(), 2);
    for key in [" ", "x", "r"] {
        window.keys(key);
        window.shows("That works only in standard");
    }
    window.type_lines("P@c4");
    window.click_on("♟ 1");
    window.click(&[E6]);
    window.keys("s");
    let edited = game.replace(" *", " (3. @c4 @e6) *");
    assert_eq!(folder.text("games.pgn"), format!("1. d4 *\n\n{edited}"));
    for size in [(28, 23), (56, 14), (80, 24)] {
        window.size = size;
        window.shows("Crazyhouse");
    }
    window.keys("[ ]");
    assert!(!window.text().contains("tabiya"), "the engine rests at a variant");
}

#[test]
fn a_score_sheet_is_entered_whole_with_the_tags_first() {
    let (folder, mut window) = (Folder::with(""), view(&["startpos"], true).unwrap());
    window.type_lines("tAnn\nBob\nwon");
    window.shows("A result is");
    window.control('u');
    window.type_lines("1:0\n25.12.2026\nClub\n\n3\n\n\nFEN");
    window.shows("The moves depend");
    window.control('u');
    window.type_lines("Board\n4\n\n1.e4\ne7 to e5\nNf3");
    window.type_lines(&format!("s{}", folder.path("games.pgn").display()));
    assert_eq!(
        folder.text("games.pgn").replace('\n', ""),
        "[Event \"Club\"][Site \"?\"][Date \"2026.12.25\"][Round \"3\"][White \"Ann\"]\
         [Black \"Bob\"][Result \"1-0\"][Board \"4\"]1. e4 e5 2. Nf3 1-0"
    );
}

#[test]
fn tags_and_the_result_are_changed_in_place_as_one_edit() {
    let folder = Folder::with(ANNOTATED);
    let mut window = folder.view(&[]);
    window.type_lines("t Lee\n\n");
    window.control('u');
    window.type_lines("0-1");
    window.click_on("WhiteElo");
    window.control('u');
    window.press([Esc]);
    window.keys("s");
    let edited = ANNOTATED.replace("Ann", "Ann Lee").replace("[WhiteElo \"1850\"]\n", "");
    assert_eq!(folder.text("games.pgn"), edited.replace("1-0", "0-1"));
    window.keys("u");
    window.shows("Ann 1850");
}

#[test]
fn moves_are_typed_in_the_language_asked_for_also_in_an_english_file() {
    for (language, written, typed, shown, saved) in [
        ("de", "1. Sf3 *", "Sf6", "Sf3      Sf6", "1. Sf3 Sf6 *"),
        ("de", "1. Nf3 *", "Sf6", "Sf3      Sf6", "1. Nf3 Nf6 *"),
        ("ru", "1. Nf3 *", "Кf6", "Кf3      Кf6", "1. Nf3 Nf6 *"),
    ] {
        let folder = Folder::with(written);
        let mut window = folder.view(&["--language", language, "--ply", "1"]);
        window.type_lines(typed);
        window.shows(shown);
        window.keys("s");
        assert_eq!(folder.text("games.pgn"), saved);
        window.type_lines("S");
        window.shows("Save in:");
    }
}

#[test]
fn a_result_that_the_mate_contradicts_gets_a_warning() {
    let folder = Folder::with("1. f3 e5 2. g4 Qh4# *");
    let mut window = folder.view(&[]);
    window.type_lines("t\n\n1-0");
    window.press([Esc]);
    window.shows("The result is 1-0, but");
}

#[test]
fn the_help_offers_the_engine_only_where_it_plays() {
    for (tags, has_engine) in [("", true), ("[Variant \"Crazyhouse\"]\n", false)] {
        let folder = Folder::with(format!("{tags}1. e4 *"));
        let mut window = folder.view(&[]);
        window.keys("?");
        assert_eq!(window.text().contains("review the game"), has_engine);
    }
}
