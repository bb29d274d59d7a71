//! A game's text, as it is copied into another file.

use tabiya::{pgn::Reader, toolkit::original_text};

#[test]
fn an_escape_straight_after_the_tags_becomes_no_game() {
    let mut reader = Reader::new(r#"[Site "A"]%[Date "2""#.as_bytes());
    let copy = original_text(&reader.next_game().unwrap().unwrap()).unwrap();
    assert_eq!(copy, "[Site \"A\"]\n\n*\n%[Date \"2\"\n\n");
    assert_eq!(Reader::new(copy.as_bytes()).games().count(), 1);
}

#[test]
fn half_a_tag_at_the_end_of_a_file_becomes_no_game() {
    let mut reader = Reader::new("1. e4 1-0\n\n[E[Event \"L~= \"*\"".as_bytes());
    let copy = original_text(&reader.next_game().unwrap().unwrap()).unwrap();
    assert!(copy.ends_with("\n%[E[Event \"L~= \"*\"\n\n"), "{copy}");
    assert_eq!(Reader::new(copy.as_bytes()).games().count(), 1);
}
