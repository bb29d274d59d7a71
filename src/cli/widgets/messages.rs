//! The replies to the user's last action.

use ratatui::{
    style::{Color as Ink, Style},
    text::Line,
};
use tabiya::text::printable_lines;

use super::{Look, layout::wrap};

#[derive(Debug, Default)]
pub(crate) struct Messages(Vec<(String, Tone)>);

#[derive(Clone, Copy, Debug)]
enum Tone {
    State,
    Note,
    Trouble,
}

impl Messages {
    /// Adds how things stand, in bold.
    pub(crate) fn announce(&mut self, text: &str) {
        self.add(text, Tone::State);
    }

    pub(crate) fn say(&mut self, text: &str) {
        self.add(text, Tone::Note);
    }

    /// Adds a refusal or a failure, in red.
    pub(crate) fn warn(&mut self, text: &str) {
        self.add(text, Tone::Trouble);
    }

    fn add(&mut self, text: &str, tone: Tone) {
        let text = printable_lines(text);
        self.0.retain(|(earlier, _)| *earlier != text);
        self.0.push((text, tone));
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn lines(&self, width: u16, look: Look) -> Vec<Line<'static>> {
        let lines = |(text, tone): &(String, Tone)| {
            let style = match tone {
                Tone::State => Style::new().bold(),
                Tone::Note => Style::new(),
                Tone::Trouble => look.ink(Ink::Red),
            };
            wrap(text, width).into_iter().map(move |line| Line::styled(line, style))
        };
        self.0.iter().flat_map(lines).collect()
    }
}

/// A phrase, such as an error's, as a sentence.
pub(crate) fn sentence(phrase: impl ToString) -> String {
    let phrase = phrase.to_string();
    let mut characters = phrase.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}
