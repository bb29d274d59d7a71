//! A game's text, as it is copied into another file.

use tabiya::{pgn::Reader, toolkit::original_text};

#[test]
fn an_escape_straight_after_the_tags_becomes_no_game() {
    let mut reader = Reader::new(r#"[Site "A"]%[Date "2""#.as_bytes());
    let copy = original_text(&reader.next_game().unwrap().unwrap()).unwrap();
    assert_eq!(copy, "[Site \"A\"]\n\n*\n%[Date \"2\"\n\n");
    assert_eq!(Reader::new(copy.as_bytes()).games().count(), 1);
}
