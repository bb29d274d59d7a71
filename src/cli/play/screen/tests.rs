//! The full-screen view, on ratatui's test backend.

use std::time::Duration;

use crossterm::event::KeyCode;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use ratatui::style::Color as Ink;
use tabiya::Square::*;

use crate::cli::{
    play::{Reply, Screen, record::tests::Home},
    widgets::{
        Input, Program,
        testing::{Window, corner, look},
    },
};

const PROMOTION: &str = "8/4P3/8/8/8/8/k6p/4K3 w - - 0 1";

fn with_window(flags: &[&str], has_color: bool, test: impl FnOnce(&mut Window<Screen<'_>>)) {
    let home = Home::new();
    let mut session = home.session(flags);
    test(&mut Window::new(Screen::new(&mut session, look(has_color))));
}

#[test]
fn everything_fits_at_80_by_24() {
    let flags = ["--white", "Ann", "--black", "Bartholomew Featherstonehaugh", "--clock", "5+3"];
    with_window(&flags, true, |window| {
        window.type_lines("e4\nd5\nexd5");
        window.program.tick(Duration::from_secs(63));
        for text in [
            "Ann (white)",
            "Bartholomew Feathe…",
            "5:06",
            "4:00",
            "2. exd5",
            "♟ +1",
            "Scandinavian",
        ] {
            window.shows(text);
        }
        assert_eq!(window.shows("? help").1, 23);
    });
}

#[test]
fn all_twelve_pieces_look_different_at_every_size() {
    for size in [(56, 14), (80, 20), (80, 24), (100, 33), (120, 41), (200, 60), (28, 23), (50, 39)]
    {
        with_window(&["--fen", "8/8/1k6/pnbrq3/PNBRQ3/1K6/8/8 w - -"], true, |window| {
            window.size = size;
            let frame = window.frame();
            let on_board = |place: &_| frame[*place].bg != Ink::Reset;
            let board: Vec<_> = frame.area.positions().filter(on_board).collect();
            let (first, last) = (board[0], board[board.len() - 1]);
            let (width, height) = ((last.x + 1 - first.x) / 8, (last.y + 1 - first.y) / 8);
            let mut looks = vec![String::new(); 64];
            for place in board {
                let square = (place.y - first.y) / height * 8 + (place.x - first.x) / width;
                let cell = &frame[place];
                if !cell.symbol().starts_with(|mark: char| mark.is_ascii()) {
                    let (x, y) = ((place.x - first.x) % width, (place.y - first.y) % height);
                    looks[usize::from(square)] += &format!("{x},{y}{}{}", cell.symbol(), cell.fg);
                }
            }
            looks.sort();
            looks.dedup();
            assert_eq!(looks.len(), 13, "{size:?}");
        });
    }
}

#[test]
fn selection_last_move_check_and_hint_are_highlighted() {
    with_window(&[], true, |window| {
        window.click(&[G1]);
        assert_eq!(window.highlighted(), [G1, F3, H3]);
        window.click(&[F2]);
        assert_eq!(window.highlighted(), [F2, F3, F4]);
        window.click(&[F3, E7, E5, G2, G4]);
        assert_eq!(window.highlighted(), [G2, G4]);
        window.control('t');
        assert_eq!(window.highlighted(), [G2, G4, H4, D8]);
        window.click(&[D8, H4]);
        assert_eq!(window.highlighted(), [E1, H4, D8]);
        window.shows("Checkmate!");
    });
}

#[test]
fn pieces_move_by_dragging_and_by_arrow_keys() {
    use KeyCode::{Down, Enter, Left, Up};
    with_window(&[], true, |window| {
        window.press([Enter, Enter, Up, Up, Enter]);
        window.send(Input::Click(corner(E7).into()));
        window.send(Input::Release(corner(E5).into()));
        window.shows("1. e4       e5");
        window.control('f');
        window.press([Up, Up, Up, Up, Left, Left, Enter, Down, Down]);
        window.press([KeyCode::Right, KeyCode::Char(' ')]);
        window.press([Left, Enter, Up, Enter]);
        window.shows("2. Nf3      f6");
    });
}

#[test]
fn a_refused_move_says_why() {
    with_window(&["--fen", "4r1k1/8/8/8/8/8/4N3/4K3 w - -"], true, |window| {
        window.click(&[E2]);
        window.shows("The knight on e2 has no");
        window.click(&[C3]);
        window.shows("pinned");
        window.shows("White to move");
    });
}

#[test]
fn the_king_castles_to_its_square_or_onto_its_rook() {
    with_window(&["--fen", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"], true, |window| {
        window.click(&[E1, G1, E8, A8]);
        window.shows("O-O      O-O-O");
    });
    with_window(&["--fen", "4k3/8/8/8/8/8/8/6KR w H -"], true, |window| {
        window.click(&[G1, H1]);
        window.shows("1. O-O");
    });
}

#[test]
fn the_promotion_chooser_takes_keys_arrows_and_clicks() {
    with_window(&["--fen", PROMOTION], true, |window| {
        window.click(&[E7, E8]);
        window.shows("Promote to");
        window.press([KeyCode::Esc]);
        window.type_lines("e8");
        window.press([KeyCode::Char('n')]);
        window.shows("e8=N");
        window.click(&[H2, H1]);
        window.press([KeyCode::Right, KeyCode::Enter]);
        window.shows("h1=R+");
        window.control('z');
        window.click(&[H2, H1]);
        window.click_on("b     n");
        window.shows("h1=B");
    });
}

#[test]
fn buttons_answer_an_offer_and_start_again() {
    with_window(&[], true, |window| {
        window.type_lines("draw");
        window.control('n');
        window.click_on("y↵ accept");
        window.shows("Draw by agreement.");
        window.click_on("^N new");
        window.shows("White to move");
        window.control('c');
        assert!(window.program.session.has_quit);
    });
}

#[test]
fn clocks_run_pause_and_fall() {
    with_window(&["--clock", "1"], true, |window| {
        window.shows("That starts the clocks.");
        window.type_lines("e4\ne5");
        window.program.tick(Duration::from_millis(50_500));
        window.control('p');
        window.program.tick(Duration::from_secs(60));
        window.shows("Paused");
        window.shows("0:09.5");
        window.control('p');
        window.program.tick(Duration::from_secs(10));
        window.shows("0:00.0");
        window.shows("0-1");
    });
}

#[test]
fn pages_cover_the_board_and_the_move_list_scrolls() {
    with_window(&[], true, |window| {
        window.press([KeyCode::Char('?')]);
        window.shows("arrows, Enter");
        window.shows("help, quit");
        for file in 'a'..='h' {
            window.type_lines(&format!("{file}3\n{file}6"));
        }
        window.type_lines("a4\na5\nb4\nb5\nc4\nc5\nd4\nd5\npgn");
        window.shows("1. a3 a6 2. b3");
        window.press([KeyCode::Esc]);
        window.shows("12. d4");
        window.press([KeyCode::PageUp]);
        window.shows(" 1. a3");
    });
}

#[test]
fn without_colour_letters_and_marks_say_it_all() {
    with_window(&[], false, |window| {
        window.click(&[G1]);
        window.shows("[N]");
        window.shows("* *");
        window.type_lines("f3\ne5\ng4\nQh4");
        window.shows("!K!");
        window.shows("(q)");
        let frame = window.frame();
        assert!(frame.content.iter().all(|cell| (cell.fg, cell.bg) == (Ink::Reset, Ink::Reset)));
    });
}

#[test]
fn the_computer_answers_and_its_pieces_are_not_ours_to_move() {
    with_window(
        &["--computer", "white", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - -"],
        true,
        |window| {
            assert!(window.shows("Computer").1 < window.shows("Player 2").1);
            window.type_lines("Ra2");
            window.shows("It is the computer's move.");
            while window.program.session.is_thinking() {
                window.program.tick(Duration::from_secs(1));
                std::thread::sleep(Duration::from_millis(5));
            }
            window.shows("1. Ra8#");
        },
    );
}

#[test]
fn any_input_at_any_size_leaves_a_working_screen() {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Up};
    let keys =
        [Up, Down, Left, Right, Enter, Esc, Backspace, PageUp, PageDown, Char('?'), Char('象')];
    let lines = ["e8", "undo", "pgn", "draw", "moves", "flip", "resign", &"象é".repeat(40)];
    let mut random = StdRng::seed_from_u64(1);
    for (has_color, fen) in [(true, PROMOTION), (false, "8/4P3/8/8/8/8/k6p/4K3[QQnp] w")] {
        let flags = ["--white", &"象".repeat(40), "--clock", "999", "--fen", fen];
        with_window(&flags, has_color, |window| {
            for _ in 0..150 {
                window.size = (random.random_range(1..140), random.random_range(1..55));
                window.send(Input::Click(
                    (random.random_range(0..60), random.random_range(0..20)).into(),
                ));
                window.press([keys[random.random_range(..keys.len())], Esc]);
                window.type_lines(lines[random.random_range(..lines.len())]);
                window.press([keys[random.random_range(..keys.len())]]);
            }
            window.size = (40, 10);
            window.shows("The board needs 56x14 or 28x23.");
            window.size = (80, 24);
            window.press([Esc]);
            window.shows("? help");
        });
    }
}

#[test]
fn looking_back_changes_nothing_and_allows_no_move() {
    use KeyCode::{Char, End, Home, Left, Right};
    with_window(&["--clock", "5"], true, |window| {
        window.type_lines("e4\ne5\nNf3");
        window.press([Char('<'), Left]);
        window.shows("Looking back at 1. e4.");
        assert_eq!(window.highlighted(), [E2, E4]);
        window.click(&[E7, E6]);
        window.type_lines("Nc6");
        window.shows("This is an earlier position.");
        window.program.tick(Duration::from_secs(30));
        window.shows("4:30");
        window.press([Home]);
        assert_eq!(window.highlighted(), []);
        window.click_on("e5");
        assert_eq!(window.highlighted(), [E5, E7]);
        window.press([Right]);
        window.shows("Black to move.");
        window.send(Input::Wheel(corner(D4).into(), -1));
        window.shows("Looking back at 1... e5.");
        window.press([End]);
        window.type_lines("Nc6");
        window.shows("2. Nf3      Nc6");
    });
}

#[test]
fn the_end_offers_a_rematch_a_review_and_the_analysis_board() {
    with_window(&["--white", "Ann", "--black", "Bob"], true, |window| {
        window.control('r');
        window.shows("That is for after the game.");
        window.type_lines("f3\ne5\ng4\nQh4");
        window.press([KeyCode::Left]);
        window.shows("Looking back at 2. g4.");
        for (button, detour) in [("^R review", Reply::Review), ("^O view", Reply::View)] {
            window.click_on(button);
            assert!(window.program.is_finished());
            assert_eq!(window.program.detour.take(), Some(detour));
        }
        window.click_on("^G rematch");
        assert_eq!(window.shows("Ann (black)").1, 0);
        window.shows("► Bob (white)");
    });
}

#[test]
fn the_prompt_takes_no_more_than_its_limit_and_can_be_edited() {
    use KeyCode::{Backspace, Char, Enter, Left};
    with_window(&[], true, |window| {
        (0..5_000).for_each(|_| window.program.handle(Input::Key(Char('x'))));
        assert_eq!(window.program.prompt.text().len(), 4_096);
        window.control('u');
        window.press([Char('N'), Char('é'), Char('3'), Left, Backspace, Char('f'), Enter]);
        window.shows("1. Nf3");
    });
}

#[test]
fn a_piece_is_dropped_by_clicks_by_dragging_by_keys_and_by_typing() {
    use KeyCode::{Enter, Tab, Up};
    with_window(&["--fen", "7k/8/8/8/8/8/8/K7[NRppb] w - -"], true, |window| {
        window.click_on("♟ 2");
        window.shows("That pocket is black's.");
        window.click_on("♞ 1");
        assert_eq!(window.highlighted().len(), 62);
        window.click(&[C3]);
        window.click_on("♟ 2");
        assert_eq!(window.highlighted().len(), 48, "no back rank, but the last move");
        window.send(Input::Release(corner(E5).into()));
        window.shows("1. N@c3     @e5");
        window.press([Tab, Up, Enter]);
        window.type_lines("B@d6");
        window.shows("2. R@c4     B@d6");
        window.shows("♟ 1");
        window.press([KeyCode::Home]);
        window.shows("♟ 2");
    });
    with_window(&["--fen", "7k/8/8/8/8/8/8/K7[NRR] w - -"], false, |window| {
        window.press([Tab, Tab]);
        window.shows("N1");
        window.shows("[R2]");
    });
}

#[test]
fn antichess_promotes_to_a_king_and_three_check_counts() {
    with_window(&["--variant", "antichess", "--fen", "8/P7/8/8/8/8/7p/8 w"], true, |window| {
        window.click(&[A7, A8]);
        window.press([KeyCode::Char('k')]);
        window.click(&[H2, H1]);
        window.click_on("k   ");
        window.shows("1. a8=K     h1=K");
        assert!(!window.text().contains("hint"));
    });
    with_window(&["--fen", "k7/8/8/8/8/8/8/KQ6 w - - 2+3 0 9"], true, |window| {
        window.shows("Checks: 1 of 3");
        window.type_lines("Qe4");
        window.shows("Checks: 2 of 3");
    });
}

#[test]
fn resigning_waits_for_a_yes() {
    with_window(&[], true, |window| {
        window.type_lines("resign");
        window.shows("resign?");
        window.press([KeyCode::Esc]);
        window.type_lines("resign");
        window.click(&[E2, E4]);
        window.type_lines("y");
        assert_eq!(window.program.session.game().outcome(), None);
        window.type_lines("resign");
        window.click_on("y↵ yes");
        window.shows("1-0");
    });
}

#[test]
fn a_narrow_window_has_the_panel_under_the_board() {
    with_window(&[], false, |window| {
        for size in [(28, 23), (40, 24), (60, 45)] {
            window.size = size;
            assert!(window.shows(" R ").1 < window.shows("Player 2").1, "{size:?}");
            assert_eq!(window.shows("? help").1, size.1 - 1);
        }
        window.click_on(" N ");
        window.shows("[N]");
    });
}
