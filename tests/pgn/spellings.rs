//! Braces, words and marks as annotators write them.

use tabiya::{
    Position,
    pgn::{GameTree, Nag},
};

use crate::support::{formatted, lines, movetext, tag};

#[track_caller]
fn assert_formats(text: &str, expected: &str) {
    let written = formatted(text);
    assert_eq!(movetext(&written), expected);
    assert_eq!(text.parse::<GameTree>().unwrap().to_string(), written);
    assert_eq!(formatted(&written), written);
}

#[test]
fn a_comment_goes_on_past_nested_and_escaped_braces() {
    for (comment, expected) in [
        ("a {b} c", "a (b) c"),
        ("a {b {c}} d {e} f", "a (b (c)) d (e) f"),
        ("or 2. d4 {sharp} here", "or 2. d4 (sharp) here"),
        (r"a {b\} c", "a (b) c"),
        (r"a \{b\} c", "a (b) c"),
        (r"a \} b \} c", "a ) b ) c"),
        // These end where the standard says, since no brace would be left over.
        (r"C:\", r"C:\"),
        ("a { b", "a { b"),
    ] {
        let expected = format!("1. e4 {{ {expected} }} 1... e5 {{ z }} 2. Nf3 *");
        assert_formats(&format!("1. e4 {{{comment}}} e5 {{z}} 2. Nf3 *"), &expected);
    }
    let tree: GameTree = r"1. e4 {a \{b\}} *".parse().unwrap();
    assert_eq!(tree[tree.end()].annotations().comments, ["a {b}"]);
    assert_eq!(lines("1. e4 (1. d4 {a {b} ) c}) e5 *"), ["e4 e5"]);
}

#[test]
fn words_and_symbols_become_glyphs() {
    for (spellings, number) in [
        ("RR", 145),
        ("N|TN|novelty|(N)", 146),
        ("D|(D)", 201),
        ("(!)|( ! )|($1)", 1),
        ("²|+=|(+=)", 14),
        ("µ|-/+", 17),
        ("÷|~~|unclear", 13),
        ("zugzwang", 22),
    ] {
        for spelling in spellings.split('|') {
            let expected = format!("1. e4 e5 ${number} 2. f4 *");
            assert_formats(&format!("1. e4 e5 {spelling} 2. f4 *"), &expected);
        }
    }
    assert_formats("1. e4² e5µ *", "1. e4 $14 e5 $17 *");
    assert!(lines("1. e4 e5 2. D d3 *")[0].contains("not a move"));
    for nag in (0..=255).map(Nag) {
        assert!(nag.symbol().is_none_or(|symbol| symbol.parse() == Ok(nag)));
    }
}

#[test]
fn what_a_score_sheet_says_becomes_a_comment() {
    for offer in [" (=)", "(=)", " ( = )"] {
        assert_formats(&format!("1. d4 d5{offer} 2. c4 *"), "1. d4 d5 { Draw offered. } 2. c4 *");
    }
    for words in ["resigns", "Black resigns", "White wins", "Draw agreed"] {
        assert_formats(&format!("1. d4 {words}. 1-0"), &format!("1. d4 {{ {words} }} 1-0"));
    }
}

#[test]
fn null_moves() {
    for pass in ["<>", "&lt;&gt;", "pass"] {
        assert_eq!(lines(format!("1. c4 {pass} 2. Nc3 *")), ["c4 -- Nc3"], "{pass}");
    }
}

#[test]
fn tag_names_may_have_punctuation() {
    for name in ["Rated?", "Elo(FIDE)", "White Elo (FIDE)", "White's club", "A&B", "Time%"] {
        let text = format!("[Event \"a\"]\n[{name} \"yes\"]\n\n1. e4 *");
        assert_eq!((tag(&text, name), lines(&text)), (Some("yes".into()), vec!["e4".into()]));
    }
}

#[test]
fn a_file_and_a_prompt_take_the_same_spellings() {
    let position: Position = "r3k3/1P6/8/3pP3/8/8/8/RN2KB1R w KQq d6 0 1".parse().unwrap();
    for (spellings, standard) in [
        ("b8+=Q|b8+Q|b8#=Q|b8+(Q)|b7-b8+=Q|b8+=Q+|b8=Q†|b8Q ch|b8 = Q|b8♕", "b8=Q+"),
        ("exd6 e.p.|exd6ep|exd6 e. p.|e5 x d6|e✕d6|ехd6", "exd6"),
        ("bf1-c4|bf1c4|bfc4|bc4|Ｂｃ４", "Bc4"),
    ] {
        for spelling in spellings.split('|') {
            assert_eq!(lines(format!("[FEN \"{position}\"]\n1. {spelling} *")), [standard]);
            let typed = position.parse_move(spelling).map(|mv| position.san(mv).to_string());
            assert_eq!(typed.as_deref(), Ok(standard), "{spelling}");
        }
    }
}

#[test]
fn only_the_outermost_of_nested_bad_variations_is_kept() {
    assert_formats(
        "1. e4 (1. d4 (1. c4 (1. e5 {a}) c4) d4) (1. b3 (1. e5) b6) *",
        "1. e4 { (1. d4 (1. c4 (1. e5 (a)) c4) d4) } (1. b3 { (1. e5) } 1... b6) *",
    );
}
