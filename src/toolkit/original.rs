//! A game's text, for copying into another file.

use std::{borrow::Cow, io::Read};

use crate::pgn::{
    Error, RawGame, Reader,
    input::between::{EVENT, first_game, has_prose, without_padding},
};

/// The game as it was written, any [text below](text_below) it, and a blank line, so that another
/// game can follow it.
///
/// ```
/// use tabiya::{pgn::Reader, toolkit::original_text};
///
/// let mut reader = Reader::new("1.e4   e5 *".as_bytes());
/// assert_eq!(original_text(&reader.next_game()?.unwrap())?, "1.e4   e5 *\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The game was only read in part. Its moves are not replayed, so an illegal one is no error.
pub fn original_text(game: &RawGame<'_>) -> Result<String, Error> {
    game.require_whole()?;
    let mut text = game.text();
    // Tags with nothing after them would join those of the next game, and so would bare moves.
    if text.trim_end().ends_with(']') {
        text = format!("{}\n\n{}", text.trim_end(), game.result()).into();
    } else if game.frame.tags.is_empty() && game.result_marker().is_none() {
        text = format!("{text}\n*").into();
    }
    Ok(with_text_below(&text, game))
}

/// `text`, which stands for `game`, then the game's [`text_below`], and a blank line.
#[must_use]
pub fn with_text_below(text: &str, game: &RawGame<'_>) -> String {
    let (mut below, line_end) = (text_below(game), game.line_end());
    // A `%` straight after the tags escapes its line, but would not after the result that they gain.
    if below.starts_with('%') {
        below = [line_end, &below].concat().into();
    }
    // A comment or half a tag at the end of a file would join the next game, unless it is escaped.
    if below.contains(['{', ';', '[']) {
        let joined = [below.as_bytes(), b"\n\n", EVENT].concat();
        if first_game(&joined, &joined) != Some(EVENT) {
            below = below.lines().flat_map(|line| [line_end, "%", line]).collect::<String>().into();
        }
    }
    [text.trim_ascii_end(), &below, line_end, line_end].concat()
}

/// Whether `game` would still be read as a game of its own, after `games` and a blank line.
///
/// ```
/// use tabiya::toolkit::can_follow;
///
/// let game = "[Event \"Club\"]\n\n1. d4 *";
/// assert!(can_follow(b"1. e4 *", game) && !can_follow(b"[White \"Ada\"]", game));
/// ```
#[must_use]
pub fn can_follow(games: &[u8], game: &str) -> bool {
    let mut reader = Reader::new(games.chain(&b"\n\n"[..]).chain(game.as_bytes()));
    while let Ok(Some(found)) = reader.next_game() {
        if found.offset() >= games.len() as u64 {
            return game.trim_start().starts_with(&*found.text());
        }
    }
    false
}

/// The prose and `%` lines from the end of a game to the next, with the spacing before them.
///
/// ```
/// use tabiya::{pgn::Reader, toolkit::{text_above, text_below}};
///
/// let mut reader = Reader::new("Week 1\n1. e4 *\n\nStudy this.\n\n1. d4 *".as_bytes());
/// let game = reader.next_game()?.unwrap();
/// assert_eq!([text_above(&game), text_below(&game)], ["Week 1\n", "\n\nStudy this."]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub fn text_below<'a>(game: &RawGame<'a>) -> Cow<'a, str> {
    let next = first_game(game.text, &game.text[game.frame.movetext.end..]);
    let end = game.text.len() - next.map_or(0, <[u8]>::len);
    let gap = &game.text[game.frame.start + game.bytes().len()..end];
    if !has_prose(gap) {
        return Cow::default();
    }
    without_padding(&String::from_utf8_lossy(gap)).to_owned().into()
}

/// The heading of a file, if this is its first game and it was read from its start.
#[must_use]
pub fn text_above<'a>(game: &RawGame<'a>) -> Cow<'a, str> {
    let gap = &game.text[..game.frame.start];
    let is_heading = game.frame.is_first && game.locator.start.offset == 0 && has_prose(gap);
    if is_heading { String::from_utf8_lossy(gap) } else { Cow::default() }
}
