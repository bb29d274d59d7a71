//! A game's text, for copying into another file.

use crate::pgn::{Error, RawGame};

/// The game as it was written, and a blank line, so that another game can follow it.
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
    Ok([&*text, game.line_end(), game.line_end()].concat())
}
