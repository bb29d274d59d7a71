//! Rewrites a game in the export format as it is read, without building a tree.

use super::{
    header::TagList,
    writer::{Place, Writer, variation_as_comment},
};
use crate::{
    Language,
    pgn::{
        Error, GamePosition, Nag, RawGame, Tags,
        comments::commands::{self, Command},
        replay::sink::{Line, Sink},
        syntax::characters::{Markup, comment_text, tidy_comment},
    },
};

/// What [`RawGame::format`] leaves out or adds. By default it keeps everything.
///
/// ```
/// use tabiya::pgn::{FormatOptions, Reader};
///
/// let (mut options, mut out) = (FormatOptions::default(), Vec::new());
/// options.strip_clocks = true;
/// let mut reader = Reader::new("1.e2-e4! {[%clk 0:05:00] best}".as_bytes());
/// reader.next_game()?.unwrap().format(&options, &mut out, |warning| eprintln!("{warning}"))?;
/// assert!(out.ends_with(b"1. e4 $1 { best } *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatOptions {
    /// Drops `[%clk]` and the other commands that record time, and keeps the notes around them.
    pub strip_clocks: bool,
    /// Drops `[%eval]`, `[%evp]` and `[%review]`, and keeps the notes around them.
    pub strip_evals: bool,
    /// Drops comments whole, with any commands in them.
    pub strip_comments: bool,
    /// Drops variations.
    pub strip_variations: bool,
    /// Drops glyphs, such as `$1` and `!?`.
    pub strip_nags: bool,
    /// Tags to write in place of the game's own of the same names.
    pub tags: Tags,
    /// Whose piece letters to write. The standard, and most programs, know only the English ones.
    pub language: Language,
}

impl FormatOptions {
    fn strips_commands(&self) -> bool {
        self.strip_clocks || self.strip_evals
    }

    fn strips_command(&self, command: Command<'_>) -> bool {
        let is_among = |names: &[&str]| names.iter().any(|name| command.argument(name).is_some());
        self.strip_clocks && is_among(&["clk", "emt", "egt", "mct", "timestamp"])
            || self.strip_evals && is_among(&["eval", "evp", "review"])
    }
}

struct Formatter<'a> {
    writer: Writer<'a>,
    options: &'a FormatOptions,
    markup: Markup,
    /// Where each open variation starts.
    openings: Vec<Place>,
    warn: &'a mut dyn FnMut(Error),
}

impl Formatter<'_> {
    #[inline(always)]
    fn is_muted(&self) -> bool {
        self.options.strip_variations && !self.openings.is_empty()
    }

    fn write_comment(&mut self, text: &str) {
        let options = self.options;
        if options.strips_commands() {
            self.writer.comment(&commands::without(text, |it| options.strips_command(it)));
        } else {
            self.writer.comment(text);
        }
    }
}

impl<P: GamePosition> Sink<P> for Formatter<'_> {
    fn play_tidy<'a>(&mut self, line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        P::play_tidy(self, line, input)
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) {
        if !self.is_muted() {
            self.writer.ply(before, ply);
        }
    }

    #[inline(never)]
    fn comment(&mut self, text: &[u8]) {
        let options = self.options;
        if options.strip_comments || self.is_muted() {
            return;
        }
        let whole = tidy_comment(text, self.markup).filter(|_| !options.strips_commands());
        if !whole.is_some_and(|text| self.writer.comment_on_one_line(text, text.len())) {
            self.write_comment(&comment_text(text, self.markup));
        }
    }

    fn nag(&mut self, nag: Nag) {
        if !self.options.strip_nags && !self.is_muted() {
            self.writer.nag(nag);
        }
    }

    fn open(&mut self) -> bool {
        self.openings.push(self.writer.place());
        if !self.is_muted() {
            self.writer.open();
        }
        true
    }

    fn close(&mut self) {
        match (self.is_muted(), self.openings.pop()) {
            (false, Some(place)) if self.writer.has_just_opened() => self.writer.rewind(place),
            (false, _) => self.writer.close(),
            (true, _) => {}
        }
    }

    fn abandon(&mut self, text: &[u8]) {
        if let Some(place) = self.openings.pop() {
            self.writer.rewind(place);
        }
        if !self.options.strip_variations && !self.options.strip_comments {
            self.write_comment(&variation_as_comment(text, self.markup));
        }
    }

    fn copies_abandoned_text(&self) -> bool {
        true
    }

    fn warning(&mut self, warning: Error) {
        (self.warn)(warning);
    }
}

impl RawGame<'_> {
    /// Appends the game to `out` in the standard's export format, as UTF-8, with a blank line after.
    ///
    /// A variation with a fault becomes a comment, and `warn` is told as by [`RawGame::check`].
    ///
    /// # Errors
    /// The first fault that makes the game invalid. Then `out` is left as it was.
    pub fn format(
        &self,
        options: &FormatOptions,
        out: &mut Vec<u8>,
        mut warn: impl FnMut(Error),
    ) -> Result<(), Error> {
        let length = out.len();
        self.write(options, out, &mut warn).inspect_err(|_| out.truncate(length))
    }

    fn write(
        &self,
        options: &FormatOptions,
        out: &mut Vec<u8>,
        warn: &mut dyn FnMut(Error),
    ) -> Result<(), Error> {
        let start = self.any_start()?;
        let mut tags: TagList<'_> = Vec::with_capacity(self.frame.tags.len() + 4);
        tags.extend(self.tags().filter(|(name, _)| options.tags.get(name).is_none()));
        tags.extend(options.tags.iter().map(|(name, value)| (name.into(), value.into())));
        match tags.iter_mut().rfind(|(name, _)| name == "Result") {
            Some((_, value)) if Tags::is_blank_result(Some(value)) => {
                *value = self.result().as_str().into()
            }
            Some(_) => {}
            None => tags.push(("Result".into(), self.result().as_str().into())),
        }
        out.reserve(self.bytes().len() + self.bytes().len() / 8);
        let mut formatter = Formatter {
            writer: Writer::new(out, tags, &start, options.language),
            options,
            markup: self.frame.markup,
            openings: Vec::new(),
            warn,
        };
        start.walk(self, &mut formatter)?;
        formatter.writer.finish();
        Ok(())
    }
}
