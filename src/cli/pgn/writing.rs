//! What the PGN commands do alike when they write games, and when they have written them.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Context;
use tabiya::{
    analysis::{Database, ScanSummary},
    pgn::RawGame,
    text::printable,
    toolkit::{Output, text_above, text_below},
};

use crate::cli::status::{Status, counted, diagnose};

/// Completes an output, unless it is a file and no game could be read, or it would replace a file
/// with what is left of a damaged input, or with nothing chosen.
pub(super) fn finish(output: Output, summary: &ScanSummary) -> anyhow::Result<Status> {
    let is_unreadable = summary.has_invalid_input() && summary.games_seen == summary.invalid_games;
    let cause = match output.replaces() {
        _ if is_unreadable && output.draft().is_some() => "no game could be read",
        Some(_) if summary.invalid_files + summary.cut_off_games > 0 => {
            "an input is damaged or cut off; for the games that it has, name a new file"
        }
        Some(old) if summary.games == 0 && old.metadata().is_ok_and(|it| it.len() > 0) => {
            "no game was chosen"
        }
        _ => return Ok(output.finish().map(|()| Status::from(summary))?),
    };
    if let Some(name) = output.replaces() {
        diagnose(format_args!("{name:?} is left as it was, because {cause}"));
    }
    Ok(Status::InvalidInput)
}

/// Writes a game's original text. On a terminal, its control characters become spaces.
pub(super) fn write_game(output: &mut Output, text: &str) -> io::Result<()> {
    if !output.is_terminal() {
        return output.write_all(text.as_bytes());
    }
    let mut lines = text.lines().flat_map(|line| line.split('\r'));
    lines.try_for_each(|line| writeln!(output, "{}", printable(line)))
}

pub(super) fn update_index(base: &Database, path: &Path) -> anyhow::Result<()> {
    let failure = || format!("cannot bring the index of {path:?} up to date");
    base.update_index().map(drop).with_context(failure)
}

/// Counts the games with text around them, which a command that writes games anew cannot keep.
#[derive(Default)]
pub(super) struct DroppedProse(u64);

impl DroppedProse {
    pub(super) fn is_around(game: &RawGame<'_>) -> bool {
        !(text_above(game).is_empty() && text_below(game).is_empty())
    }

    pub(super) fn count(&mut self, is_around: bool) {
        self.0 += u64::from(is_around);
    }

    pub(super) fn report(self) {
        if self.0 > 0 {
            diagnose(format_args!(
                "note: left out the text above the tags or below the result of {}; \
                in braces it would be a comment, and stay",
                counted(self.0, "game")
            ));
        }
    }
}
