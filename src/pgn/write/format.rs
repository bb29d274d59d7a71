//! Rewrites a game in the export format as it is read, without building a tree.

use super::writer::{Place, TagList, Writer, variation_as_comment};
use crate::{
    Position,
    pgn::{
        Error, GameResult, Nag, Ply, RawGame, Tags,
        replay::walk::{Visitor, walk},
        syntax::characters::{Markup, comment_text},
        tree::commands,
    },
};

/// What [`RawGame::format`] leaves out or adds. By default it keeps everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatOptions {
    /// Drops `[%clk]` and the other commands that record time, and keeps the notes around them.
    pub strip_clocks: bool,
    /// Drops `[%eval]` and `[%evp]`, and keeps the notes around them.
    pub strip_evals: bool,
    /// Drops comments whole, with any commands in them.
    pub strip_comments: bool,
    /// Drops variations.
    pub strip_variations: bool,
    /// Drops glyphs, such as `$1` and `!?`.
    pub strip_nags: bool,
    /// Tags to write in place of the game's own of the same names.
    pub tags: Tags,
}

impl FormatOptions {
    fn strips_command(&self, name: &str) -> bool {
        match name {
            "clk" | "emt" | "egt" | "mct" | "timestamp" => self.strip_clocks,
            "eval" | "evp" => self.strip_evals,
            _ => false,
        }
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
        if options.strip_clocks || options.strip_evals {
            self.writer.comment(&commands::without(text, |name| options.strips_command(name)));
        } else {
            self.writer.comment(text);
        }
    }
}

impl Visitor for Formatter<'_> {
    #[inline(always)]
    fn ply(&mut self, before: &Position, ply: Ply) {
        if !self.is_muted() {
            self.writer.ply(before, ply);
        }
    }

    fn comment(&mut self, text: &[u8]) {
        if !self.options.strip_comments && !self.is_muted() {
            self.write_comment(&comment_text(text, self.markup));
        }
    }

    fn nag(&mut self, nag: Nag) {
        if !self.options.strip_nags && !self.is_muted() {
            self.writer.nag(nag);
        }
    }

    fn open(&mut self) {
        self.openings.push(self.writer.place());
        if !self.is_muted() {
            self.writer.open();
        }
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
        let start = self.start()?;
        let mut tags: TagList<'_> = Vec::with_capacity(self.frame.tags.len() + 4);
        tags.extend(self.tags().filter(|(name, _)| options.tags.get(name).is_none()));
        tags.extend(options.tags.iter().map(|(name, value)| (name.into(), value.into())));
        match tags.iter_mut().rfind(|(name, _)| name == "Result") {
            Some((_, value)) if GameResult::is_blank(Some(value)) => {
                *value = self.result().as_str().into()
            }
            Some(_) => {}
            None => tags.push(("Result".into(), self.result().as_str().into())),
        }
        out.reserve(self.bytes().len() + self.bytes().len() / 8);
        let mut formatter = Formatter {
            writer: Writer::new(out, tags, &start),
            options,
            markup: self.frame.markup,
            openings: Vec::new(),
            warn,
        };
        walk(self, &mut formatter)?;
        formatter.writer.finish();
        Ok(())
    }
}
