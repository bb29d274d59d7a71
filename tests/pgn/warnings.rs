//! A game that may have lost something is valid, but does not pass in silence.

use tabiya::pgn::{ErrorKind, FormatOptions, RawGame};

use crate::support::each_game;

/// The warnings of the first game, on which every way through it must agree.
fn warnings(text: &str) -> Vec<ErrorKind> {
    let read = |game: RawGame<'_>| {
        let (mut checked, mut written) = (Vec::new(), Vec::new());
        let _ = game.check(|it| checked.push(it));
        let _ = game.format(&FormatOptions::default(), &mut Vec::new(), |it| written.push(it));
        assert_eq!(written, checked, "{text}");
        let is_in_variation = |it: &tabiya::pgn::Error| {
            text[..it.offset() as usize].rfind('(') > text[..it.offset() as usize].rfind(')')
        };
        let of_main_line: Vec<_> =
            checked.iter().filter(|it| !is_in_variation(it)).cloned().collect();
        assert_eq!(game.warnings(), of_main_line, "{text}");
        checked.iter().map(|it| it.kind().clone()).collect()
    };
    each_game(text.as_bytes(), read).unwrap().remove(0)
}

#[test]
fn move_numbers_show_a_missing_move() {
    for (moves, number) in [
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3 5. O-O *", 5),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 a6 *", 3),
        ("1.e4 e5 3.Nf3 Nc6 4.Bb5", 3),
        ("1 e4 e5 3 Nf3 Nc6 *", 3),
        ("1) e4 e5 3) Nf3 Nc6 *", 3),
        ("1. e4 { a } 1... e5 { b } 3. Nf3 { c } 3... Nc6 { d } *", 3),
        ("1. e4 e5 3. Nf3 (3. f4) Nc6 *", 3),
        ("1. e4 e5 (1... c5 3. Nf3 d6) 2. Nf3 *", 3),
        ("2. Nf3 Nc6 *", 2),
        // The game is invalid, and the warning says why.
        ("1. e4 e5 2. Nf3 3. Bb5 a6 *", 3),
        ("1. e4 e5 2... Nc6 *", 2),
    ] {
        let text = format!("[Event \"a\"]\n\n{moves}");
        assert_eq!(warnings(&text), [ErrorKind::MissingMove(number)], "{moves}");
    }
    // The spot check reads back a limited way, and may stop anywhere in a number or a comment.
    for length in 1000..1040 {
        let text = |number| format!("1. e4 e5 {number}. Nf3 {{{}}} *", "a".repeat(length));
        assert_eq!(warnings(&text(12)), [ErrorKind::MissingMove(12)]);
        assert_eq!(warnings(&text(2)), []);
    }
    let text = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n40. Ra2 Kd8 42. Ra1 *";
    assert_eq!(warnings(text), [ErrorKind::MissingMove(42)]);
}

#[test]
fn the_warnings_do_not_depend_on_earlier_calls() {
    let text = "1. e4 e5 3. Nf3 Nc6 *\n\n1. d4 (1. e4 e5 3. Nf3) *\n\n[Result \"1-0\"]\n\n1. c4 0-1\n\n\
        [Round \"2\"]\n\n1. e4 { lost 1... e5 2. Nf3 { brace } *";
    let earlier: [fn(&RawGame<'_>); 4] =
        [|_| {}, |it| _ = it.replay(|_, _| {}), |it| _ = it.check(drop), |it| _ = it.tree()];
    for call in earlier {
        let found = each_game(text.as_bytes(), |game| {
            call(&game);
            game.warnings().iter().map(|it| it.kind().name()).collect::<String>()
        });
        assert_eq!(found.unwrap(), ["missing-move", "", "conflicting-results", "moves-in-comment"]);
    }
}

#[test]
fn other_odd_numbers_are_let_pass() {
    for moves in [
        "1. e4 e5 12. Nf3 Nc6 3. Bb5 *",
        "1. e4 1. e5 2. Nf3 2. Nc6 *",
        "1. e4 2. e5 3. Nf3 4. Nc6 5. Bb5 *",
        "1. e4 e5 1. Nf3 Nc6 2. Bb5 *",
        "1. e4 {see 9. d4} 1. ... e5 2. Nf3 N 2... Nc6 ; 9. d4\n*",
        "e4 e5 Nf3 *",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"]\n\n40... Kd8 41. Ra2 (41. Ra3) Kc8 42. Ra1 *",
    ] {
        assert_eq!(warnings(moves), [], "{moves}");
    }
}

#[test]
fn a_game_cut_off_anywhere_is_reported() {
    let game =
        "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 { ok } e5 (1... c5) 2. Nf3 $1 Nc6\n3. Bb5 1-0";
    let next = "[Event \"b\"]\n[Site \"b\"]\n\n1. d4 *\n";
    for cut in "[Event \"a\"]".len()..game.len() {
        let is_reported = |game: RawGame<'_>| game.start().is_err() || !game.warnings().is_empty();
        assert!(each_game(&game.as_bytes()[..cut], is_reported).unwrap()[0], "{}", &game[..cut]);
        let joined = format!("{}{next}", &game[..cut]);
        if cut > game.find("1. e4").unwrap() && !game[..cut].ends_with('\n') {
            assert!(each_game(joined.as_bytes(), is_reported).unwrap()[0], "{joined}");
        }
    }
    assert_eq!(warnings("[Result \"1-0\"]\n\n1. e4 e5 2."), [ErrorKind::Unfinished]);
    assert_eq!(warnings("[Result \"*\"]\n\n1. e4 e5"), [ErrorKind::Unfinished]);
}

#[test]
fn a_result_that_was_only_left_out_is_let_pass() {
    for text in [
        "1. e4 e5",
        "[White \"Ada\"]\n\n1. e4 e5",
        "[Result \"*\"]\n\n1. e4 e5\n",
        "[Result \"1-0\"]\n\n1. e4 e5\n\n[Event \"b\"]\n\n*",
        "[Result \"1-0\"]\n\n1. e4 e5 1:0 {on time}",
        "[Result \"1-0\"]\n\n1. e4 Black resigns",
        "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4#",
        "[Result \"+/-\"]\n\n+/-",
    ] {
        assert_eq!(warnings(text), [], "{text}");
    }
}

#[cfg(feature = "variants")]
#[test]
fn a_diagram_without_kings_keeps_its_tags_and_text() {
    use crate::support::{formatted, lines, movetext, tag};

    for board in ["8/pp3ppp/8/8/8/8/PP3PPP/8", "8/8/8/8/8/8/8/K7", "8/8/8/8/8/8/8/8"] {
        let text = format!("[White \"Lesson\"]\n[FEN \"{board} w - - 0 1\"]\n\n{{Learn this.}} *");
        assert_eq!(warnings(&text), []);
        let written = formatted(&text);
        assert_eq!(movetext(&written), "{ Learn this. } *");
        assert_eq!(tag(&written, "FEN"), tag(&text, "FEN"));
        assert_eq!(formatted(&written), written);
        assert!(lines(&text)[0].contains("has no king"));
        let with_null_moves = text.replace("{Learn this.}", "1. -- {Learn this.} Z0");
        assert_eq!(movetext(&formatted(with_null_moves)), "1. -- { Learn this. } 1... -- *");
    }
    for wrong in ["8/8/8/8/8/8/P7/8 w - - 0 1\"] 1. a5 *", "8/8 w\"] *", "kK6/8/8/8/8/8/8/8 w\"] *"]
    {
        assert_eq!(formatted(format!("[FEN \"{wrong}")), "", "{wrong}");
    }
}

#[test]
fn a_fault_names_its_kind_and_its_place() {
    let text = "1. e4 *\n\n[Event \"é\"]\n\n1. e5 *";
    let read = each_game(text.as_bytes(), |game| (game.offset(), game.end().err())).unwrap();
    let (game, Some(error)) = &read[1] else { panic!("{read:?}") };
    assert_eq!((&text[*game as usize..][..6], error.line()), ("[Event", 5));
    assert_eq!((&text[error.offset() as usize..], error.kind().name()), ("e5 *", "illegal-move"));
}
