//! A fault is reported with its place and cause, and costs only its own game.

use std::io::{self, Read};

use tabiya::pgn::{ErrorKind, MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TREE_ITEMS, Reader};

use crate::support::{each_game, formatted, line_of, lines, movetext};

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 {fine} *\n";

#[test]
fn each_fault_is_named_and_the_next_game_is_read() {
    for (moves, error) in [
        ("1. e4 e5 2. Bb6", "3:13: move 2. Bb6: no such bishop can move to b6"),
        ("1. e4 Sf6", "3:7: move 1... Sf6: 'S' is not one of the English piece letters"),
        ("1. Cf3", "3:4: move 1. Cf3: 'C' is not one"),
        ("1. Кf3", "3:4: move 1. Кf3: 'К' is not one"),
        ("1. e4 d5 2. Dd3", "3:13: move 2. Dd3: 'D' is not one"),
        ("1. e4 e5 2. N f3", "3:13: move 2. N: this is not a move"),
        ("1. e4 e5 2. S f3", "3:13: move 2. S: this is not a move"),
        ("1. e4 Nc6 2. Bb5 a6 3. bxc6", "3:24: move 3. bxc6:"),
        ("1. e4 e55", "3:7: move 1... e55: this is not a move"),
        ("1. e4 – 2. d4", "3:7: move 1... –: this is not a move"),
        ("1. e4 f6 2. Qh5+ --", "3:18: move 2... --: a player in check cannot pass"),
        ("{é} 1. e4 \x1b\x07oops", "3:13: move 1... oops: this is not a move"),
        ("1. e4 $256", "3:7: move 1... $256: this is not a move"),
        ("1. e4 {open", "3:7: this comment is never closed"),
        ("1. e4 (1. d4 {open)", "3:14: this comment is never closed"),
        ("1. e4 (1. d4 (1. c4) *", "3:7: this variation is never closed"),
        ("1. e4 ) e5", "3:7: this ) closes nothing"),
        ("1. e4 } e5", "3:7: this } closes nothing"),
        ("1. e4 1-0 e5", "3:11: the moves go on after the result"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("[Event \"bad\"]\n\n{moves}{NEXT}").replace('\n', line_end);
            let read = lines(&text);
            assert!(read[0].starts_with(error), "{moves}: {read:?}");
            assert_eq!(read[1..], ["d4"]);
            let checked = each_game(text.as_bytes(), |game| game.check(drop)).unwrap();
            assert_eq!(checked[0].as_ref().unwrap_err().to_string(), read[0]);
        }
    }
}

#[test]
fn faults_before_the_moves() {
    for (start, error) in [
        ("[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"] *", "1:7: invalid FEN"),
        ("[Variant \"Four-player\"] *", "1:11: the variant \"Four-player\" is not supported"),
        ("[Event \"a\"]\n[White \"Qu", "2:1: this tag is not of the form"),
        ("[Event \"a\"]\n[Wh", "2:1: this tag is not of the form"),
        ("[Event club night", "1:1: this tag is not of the form"),
        ("12. Nf3 Nf6", "1:1: the moves start at number 12"),
        ("1. Sf3 d5", "1:4: move 1. Sf3"),
    ] {
        let read = lines(format!("{start}{NEXT}"));
        assert!(read[0].starts_with(error), "{read:?}");
        assert_eq!(read[1..], ["d4"]);
    }
}

#[test]
fn a_lost_brace_never_merges_two_games() {
    let tags = "[Event \"b\"]\n[Site \"b\"]\n[Date \"b\"]\n";
    for next in [
        format!("\n{tags}"),
        format!("\n\n\u{feff}{tags}"),
        "\n\n[White \"a\"]\n[Black \"b\"]".into(),
    ] {
        let read = lines(format!("1. e4 {{open 1-0{next}\n1. d4 {{closed}} d5 *"));
        assert_eq!(read, ["1:7: this comment is never closed with }", "d4 d5"]);
    }
    let read = lines("1. e4 {open 1-0\n\n1. d4 {closed} d5 *");
    assert_eq!(read, ["1:7: this comment is never closed with }", "d4 d5"]);
}

#[test]
fn a_bad_variation_is_a_warning_and_becomes_a_comment() {
    let text = "1. e4 (1. d4 d5 (1... Ke7 {no} 2. c4 (2. a3)) 2. c4) e5 *";
    let mut warnings = Vec::new();
    let plies = each_game(text.as_bytes(), |game| game.check(|it| warnings.push(it.to_string())));
    assert_eq!(plies.unwrap(), [Ok(2)]);
    assert_eq!(warnings, ["1:23: move 1... Ke7: e7 is occupied by the player's own pawn"]);
    let expected = "1. e4 (1. d4 d5 { (1... Ke7 (no) 2. c4 (2. a3)) } 2. c4) 1... e5 *";
    assert_eq!(movetext(&formatted(text)), expected);
    assert_eq!(text.parse::<tabiya::pgn::GameTree>().unwrap().to_string(), formatted(text));
}

#[test]
fn conflicting_results_are_a_warning() {
    let (text, mut warnings) = ("[Result \"1-0\"]\n1. e4 0-1", Vec::new());
    each_game(text.as_bytes(), |game| game.check(|it| warnings.push(it)).unwrap()).unwrap();
    assert!(matches!(warnings[0].kind(), ErrorKind::ConflictingResults { .. }));
    assert_eq!(movetext(&formatted(text)), "1. e4 1-0");
}

fn fault_of(text: impl Read) -> Option<ErrorKind> {
    let read = each_game(text.chain(NEXT.as_bytes()), |game| game.tree().err()).unwrap();
    assert_eq!(read[1..], [None]);
    read[0].as_ref().map(|error| error.kind().clone())
}

#[test]
fn limits_hold_exactly() {
    let nested = |depth| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(fault_of(nested(MAX_NESTING).as_bytes()), None);
    assert_eq!(fault_of(nested(MAX_NESTING + 1).as_bytes()), Some(ErrorKind::TooDeep));
    assert_eq!(lines(nested(MAX_NESTING)), ["e4"]);
    assert!(lines(nested(MAX_NESTING + 1))[0].ends_with("limit of 1000"));

    let tagged = |count| (0..count).map(|it| format!("[T{it} \"\"]\n")).collect::<String>() + "*";
    assert_eq!(fault_of(tagged(MAX_TAGS).as_bytes()), None);
    assert_eq!(fault_of(tagged(MAX_TAGS + 1).as_bytes()), Some(ErrorKind::TooManyTags));

    let noted = format!("1. e4 {}", "{a}".repeat(MAX_TREE_ITEMS));
    assert_eq!(fault_of(noted.as_bytes()), Some(ErrorKind::TooLargeForTree));

    let long =
        |bytes: usize| b"1. e4 {".chain(io::repeat(b'a').take(bytes as u64 - 8)).chain(&b"}"[..]);
    let is_valid = |bytes| each_game(long(bytes), |game| game.check(drop).is_ok()).unwrap();
    assert_eq!(is_valid(MAX_GAME_BYTES), [true]);
    assert_eq!(fault_of(long(MAX_GAME_BYTES + 1)), Some(ErrorKind::TooLong));
    assert_eq!(fault_of(long(3 * MAX_GAME_BYTES)), Some(ErrorKind::TooLong));
}

#[test]
fn a_file_without_games_is_named_for_what_it_is() {
    for (bytes, cause) in [
        (&b"Dear all,\nthe club is closed on 1 May.\n"[..], "no game found"),
        (b"%PDF-1.7\n1. e4 e5", "a PDF document"),
        (b"{\\rtf1 1. e4}", "an RTF document"),
        (b"\0\0\x2c\0\x2e\x01\0\0\0\x05", "a ChessBase database"),
        (b"\x01\x02\x03\x04 \xf0\x05", "binary data"),
        (b"\x1f\x8b\x08\0", "a gzip archive"),
    ] {
        let error = each_game(bytes, line_of).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(lines(" \n").is_empty());
}

#[test]
fn a_failing_source_gives_its_games_and_then_its_error() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut reader = Reader::new(b"1. e4 *\n\n1. d4 d5".chain(Failing));
    assert_eq!(line_of(reader.next_game().unwrap().unwrap()), "e4");
    assert_eq!(
        line_of(reader.next_game().unwrap().unwrap()),
        "3:9: the input is cut off in this game"
    );
    assert_eq!(reader.next_game().unwrap_err().to_string(), "unplugged");
    assert!(reader.next_game().unwrap().is_none());
}

#[test]
fn offsets_and_lines_hold_across_buffers() {
    let game = "[Event \"é\"]\r\n\r\n1. e4 *";
    let text = format!("{game}\r\n\r\n").repeat(12_000);
    let read =
        each_game(text.as_bytes(), |it| (it.offset(), it.line(), it.text() == game)).unwrap();
    assert!(read.into_iter().eq((0..12_000).map(|it| (
        it * (game.len() as u64 + 4),
        it * 4 + 1,
        true
    ))));
}

#[test]
fn a_file_cut_anywhere_does_not_harm_the_one_joined_to_it() {
    let first = "[Event \"a\"]\n[White \"Ann\"]\n[Site \"?\"]\n\n1. e4 { [%clk 0:03:00] } 1... e5 (1... c5) 2. Nf3 $1 1-0\n";
    let second = "[Event \"b\"]\n[White \"Bob\"]\n\n1. d4 { fine } d5 1-0\n";
    for cut in 0..first.len() {
        let text = format!("{}{second}", &first[..cut]);
        let read = |game: tabiya::pgn::RawGame<'_>| {
            (game.tag("White").map(String::from), game.tag("Site").is_some(), line_of(game))
        };
        let last = each_game(text.as_bytes(), read).unwrap().pop();
        assert_eq!(last, Some((Some("Bob".into()), false, "d4 d5".into())), "{text}");
    }
}

#[test]
fn a_comment_that_swallows_moves_is_an_error_if_the_numbers_prove_it() {
    for moves in [
        "1. e4 { good e5 2. Nf3 { ok } Nc6 3. Nc3 *",
        "1. e4 { [%clk 0:03:00] 1... e5 { [%clk 0:03:00] } 2. c4 *",
        "1. e4 { good e5 2. Nf3 { ok } (2. c4) 2... Nc6 *",
    ] {
        assert_eq!(lines(moves), ["1:7: this comment is never closed with }"]);
    }
    assert_eq!(lines("1. e4 { see 1. d4 { too } e5 2. Nf3 *"), ["e4 e5 Nf3"]);
}

#[test]
fn a_comment_that_may_swallow_moves_is_a_warning() {
    for (moves, warnings) in [
        ("1. e4 { good e5 2. Nf3 { ok } Nc6 *", 1),
        ("1. e4 { [%clk 0:03:00] 1... e5 { [%clk 0:03:00] } *", 1),
        ("1. e4 { a { in a note } e5 *", 0),
    ] {
        let mut kinds = Vec::new();
        each_game(moves.as_bytes(), |game| game.check(|it| kinds.push(it.kind().clone())).unwrap())
            .unwrap();
        assert_eq!(kinds, vec![ErrorKind::MovesInComment; warnings], "{moves}");
    }
}
