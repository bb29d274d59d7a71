//! The export format, and departures from it.

use tabiya::pgn::{Departure, ErrorKind, FormatOptions};

use crate::support::{each_game, formatted, formatted_with, movetext, tag};

#[test]
fn writes_the_export_format() {
    let text = "[eco \"C50\"]\n[white \"A \"B\" \\ C\"]\n[Annotator \"D\"]\n\n\
        1.e2-e4! e5 ;a } b\n2.nf3(2.f4{gambit}exf4(2...d5))Nc6 3.Bc4 Nd4?? 4.Nxe5 Qg5 5.Nxf7 Qxg2 \
        6.Rf1 Qxe4 7.Be2 Nf3 0:1";
    let expected = "\
[Event \"?\"]
[Site \"?\"]
[Date \"????.??.??\"]
[Round \"?\"]
[White \"A \\\"B\\\" \\\\ C\"]
[Black \"?\"]
[Result \"0-1\"]
[Annotator \"D\"]
[ECO \"C50\"]

1. e4 $1 e5 { a ) b } 2. Nf3 (2. f4 { gambit } 2... exf4 (2... d5)) 2... Nc6 3.
Bc4 Nd4 $4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1

";
    assert_eq!(formatted(text), expected);
}

#[test]
fn a_starting_position_gets_the_tags_that_it_needs() {
    let text = formatted("[FEN \"1k6/8/8/8/8/8/8/1K4R1 b G -\"]\n1... Kb7 2. O-O");
    assert_eq!(tag(&text, "FEN").unwrap(), "1k6/8/8/8/8/8/8/1K4R1 b G - 0 1");
    assert_eq!(tag(&text, "SetUp").unwrap(), "1");
    assert_eq!(tag(&text, "Variant").unwrap(), "fischerandom");
    assert_eq!(movetext(&text), "1... Kb7 2. O-O *");
}

#[test]
fn strips_only_what_is_asked() {
    let text = "1. e4! {[%eval 0.2] best [%clk 0:05:00] by test} (1. d4 {[%emt 0:0:1]}) e5 {[%clk 0:04:59]} *";
    let stripped = |set: fn(&mut FormatOptions)| {
        let mut options = FormatOptions::default();
        set(&mut options);
        movetext(&formatted_with(text, &options)).replace('\n', " ")
    };
    assert_eq!(
        stripped(|it| it.strip_clocks = true),
        "1. e4 $1 { [%eval 0.2] best by test } (1. d4) 1... e5 *"
    );
    assert_eq!(stripped(|it| it.strip_comments = true), "1. e4 $1 (1. d4) 1... e5 *");
    assert_eq!(
        stripped(|it| (it.strip_evals, it.strip_variations, it.strip_nags) = (true, true, true)),
        "1. e4 { best [%clk 0:05:00] by test } 1... e5 { [%clk 0:04:59] } *"
    );
}

#[test]
fn given_tags_replace_the_games_own() {
    let mut options = FormatOptions::default();
    options.tags.set("eco", "B00");
    let text = formatted_with("[ECO \"A00\"]\n1. e4", &options);
    assert!(text.contains("[ECO \"B00\"]") && !text.contains("A00"));
}

#[test]
fn control_characters_are_not_written() {
    let text = formatted("[White \"a\x1b[2Jb\"]\n1. e4 {c\x07d\u{9b}e}");
    assert!(text.contains("\"a [2Jb\"") && text.contains("{ c d e }"), "{text}");
}

#[test]
fn a_long_comment_is_wrapped_outside_its_commands() {
    let text = formatted(format!("1. e4 {{{}}}", "word [%clk 0:05:00] 100 % ".repeat(40)));
    assert_eq!(text.matches("[%clk 0:05:00]").count(), 40);
    assert!(text.lines().all(|line| line.len() < 80 && !line.starts_with('%')));
}

#[test]
fn each_departure_is_found_alone() {
    let clean =
        formatted("[Date \"2024.01.??\"][ECO \"A\"][Opening \"B\"] 1. e4 $1 {a} e5 2. Nf3 1-0");
    let departures = |text: &str| {
        let found =
            each_game(text.as_bytes(), |game| game.departures().unwrap()).unwrap().remove(0);
        found.iter().map(|error| error.kind().clone()).collect::<Vec<_>>()
    };
    assert_eq!(departures(&clean), []);
    assert_eq!(departures(&clean.replace('\n', "\r\n")), []);
    let fen = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]";
    for (old, new, departure) in [
        ("[Round \"?\"]\n", "", Departure::MissingTag("Round")),
        ("ECO", "Zone", Departure::TagOrder),
        ("[Site ", "[site ", Departure::TagForm),
        ("\"B\"", "\"B\"s\"", Departure::TagForm),
        ("2024.01.??", "1/1/24", Departure::DateForm),
        ("[ECO \"A\"]", fen, Departure::MissingSetUp),
        ("]\n\n", "]\n", Departure::BlankLines),
        ("1. e4", "1.e4", Departure::Spacing),
        ("{ a }", &format!("{{{}}}", "a ".repeat(40)), Departure::LongLine),
        ("1... ", "", Departure::MoveNumber),
        ("2. ", "3. ", Departure::MoveNumber),
        ("Nf3", "Ngf3+", Departure::MoveSpelling("Nf3".parse().unwrap())),
        ("Nf3", "--", Departure::NullMove),
        ("$1", "!", Departure::Symbol),
        ("e5", "e5 ,", Departure::Filler),
        (" 1-0\n", "\n", Departure::Result),
    ] {
        assert_eq!(
            departures(&clean.replace(old, new)),
            [ErrorKind::Departure(departure)],
            "{new}"
        );
    }
}

#[test]
fn a_blank_result_tag_does_not_take_an_earlier_one_with_it() {
    let once = formatted("[Event \"a\"]\n[Result \"adjourned\"]\n[Result \"?\"]\n\n1. e4 *");
    assert!(once.contains("[Result \"adjourned\"]\n[Result \"*\"]\n"), "{once}");
    assert_eq!(formatted(&once), once);
}

#[test]
fn stripping_adjacent_commands_leaves_one_space() {
    let mut options = FormatOptions::default();
    options.strip_clocks = true;
    let text = formatted_with("1. e4 {a [%clk 0:01:00][%emt 0:00:01]b} *", &options);
    assert_eq!(movetext(&text), "1. e4 { a b } *");
}

#[test]
fn a_mate_is_marked_wherever_its_line_ends() {
    let written = |moves: &str, options: &FormatOptions| {
        let text = formatted_with(format!("1. f3 e5 2. g4 {moves} *"), options);
        movetext(&text).replace('\n', " ").replace("1. f3 e5 2. g4 ", "")
    };
    let mut options = FormatOptions::default();
    assert_eq!(written("Qh4+ $1 {a}", &options), "Qh4# $1 { a } *");
    assert_eq!(written("Qh4 (2... d5)", &options), "Qh4# (2... d5) *");
    assert_eq!(written("d5 (2... Qh4) 3. c3", &options), "d5 (2... Qh4#) 3. c3 *");
    assert_eq!(written("d5 (2... Qh4 3. a3) 3. c3", &options), "d5 { (2... Qh4 3. a3) } 3. c3 *");
    assert_eq!(written("d5 3. d4 Qh4#", &options), "d5 3. d4 Qh4+ *");
    options.strip_variations = true;
    assert_eq!(written("Qh4 (2... d5) (2... Ke6)", &options), "Qh4# *");
}
