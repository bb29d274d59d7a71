//! A game whose tags and moves come apart, as from the columns of a database.

use super::input::{
    frame::{Frame, TagSpan, initial},
    location::{Location, Locator},
};
use crate::pgn::{
    ErrorKind, MAX_GAME_BYTES, MAX_TAGS, RawGame,
    syntax::{characters::blanks, tag_syntax::opens_tag},
};

/// Makes a [`RawGame`] of movetext and separate tags. One buffer serves any number of games in turn.
#[derive(Debug, Default)]
pub(crate) struct GameBuffer {
    /// The movetext comes first, so that the places of faults count from its start.
    text: Vec<u8>,
    frame: Frame,
    locator: Locator,
}

impl GameBuffer {
    /// The game with these tags and moves. If `movetext` starts with tags, those are used instead.
    ///
    /// All of the text is one game, so a second one is a fault of the first.
    pub(crate) fn game(&mut self, tags: &[(&str, &str)], movetext: &str) -> RawGame<'_> {
        let GameBuffer { text, frame, locator } = self;
        text.clear();
        text.extend(movetext.trim_ascii_end().as_bytes());
        let end = text.len();
        if end <= MAX_GAME_BYTES && opens_tag(blanks(text, true).0) && frame.find(text, 0) {
            frame.movetext.end = end;
        } else {
            let mut spans = std::mem::take(&mut frame.tags);
            spans.clear();
            text.extend(b"\n\n");
            spans.extend(tags.iter().map(|(name, value)| append_tag(text, name, value)));
            let fault = (end > MAX_GAME_BYTES).then_some(ErrorKind::TooLong);
            let fault = fault.or((tags.len() > MAX_TAGS).then_some(ErrorKind::TooManyTags));
            *frame = Frame {
                tags: spans,
                initials: tags.iter().fold(0, |all, (name, _)| all | initial(name.as_bytes())),
                movetext: 0..end,
                fault: fault.map(|kind| (0, kind)),
                ..Frame::default()
            };
        }
        *locator = Locator::new(Location::default());
        RawGame::new(text, frame, locator)
    }
}

fn append_tag(text: &mut Vec<u8>, name: &str, value: &str) -> TagSpan {
    let start = text.len();
    text.extend(name.as_bytes());
    // A value is read as it stands in a file, where a backslash is doubled.
    for piece in value.split_inclusive('\\') {
        text.extend(piece.as_bytes());
        text.extend(piece.ends_with('\\').then_some(b'\\'));
    }
    TagSpan { name: start..start + name.len(), value: start + name.len()..text.len() }
}

#[cfg(test)]
mod tests {
    use super::GameBuffer;

    #[test]
    fn tags_apply_and_faults_count_from_the_movetext() {
        let mut buffer = GameBuffer::default();
        let game = buffer.game(&[("FEN", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")], "1. Ra8#");
        assert!(game.end().unwrap().0.is_checkmate());
        assert_eq!(buffer.game(&[], "1. e4 Ke7").end().unwrap_err().column(), 7);
    }
}
