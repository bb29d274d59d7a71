//! `tabiya pgn dedup`

use std::{collections::HashSet, io, path::PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use super::shared::{Files, Tally, counted, write_game};
use crate::{
    analysis::Sameness,
    cli::status::{Status, diagnose},
    toolkit::{FileFormat, Output, original_text},
};

/// Copy each game once, and drop its later copies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn dedup old.pgn new.pgn -o all.pgn
  tabiya pgn dedup --by moves --dropped copies.pgn games.pgn -o unique.pgn

The first copy is the one kept, so name the file with the better notes first.")]
pub(in crate::cli) struct Arguments {
    /// What copies have in common
    #[arg(long, default_value = "game", value_parser = super::choice::<Sameness>())]
    by: Sameness,
    /// Write the dropped games to this file
    #[arg(long, value_name = "FILE", alias = "duplicates")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, dropped, files }: &Arguments) -> anyhow::Result<Status> {
    let kept = files.output_of(FileFormat::Pgn)?;
    let dropped = dropped.as_ref().map(|path| files.second_output(path)).transpose()?;
    anyhow::ensure!(
        dropped.as_ref().is_none_or(|dropped| !dropped.clashes_with(&kept)),
        "the kept games and --dropped go to the same file"
    );
    let is_shown = kept.is_terminal() || dropped.as_ref().is_some_and(Output::is_terminal);
    let mut outputs = Outputs([Some(kept), dropped]);
    let (mut seen, mut copies) = (HashSet::new(), 0);
    let tally = files.for_each_game(
        !is_shown,
        |game, _| {
            // A diagram has no moves to compare, so only the very same text is a copy of it.
            let fingerprint =
                if game.is_diagram() { xxh3_128(game.bytes()) } else { by.fingerprint(game)? };
            Ok(Some((fingerprint, original_text(game)?)))
        },
        |(fingerprint, text)| {
            let is_copy = !seen.insert(fingerprint);
            copies += u64::from(is_copy);
            outputs.write(usize::from(is_copy), &text)
        },
    )?;
    outputs.finish(files, tally)?;
    let (kept, copies) = (counted(seen.len() as u64, "game"), counted(copies, "duplicate"));
    diagnose(format_args!("{kept} kept, {copies} dropped"));
    Ok(tally.status())
}

/// For the kept games and the dropped ones. When the reader of one leaves, as `head` does, the run
/// goes on for the other.
struct Outputs([Option<Output>; 2]);

impl Outputs {
    fn write(&mut self, which: usize, game: &str) -> io::Result<()> {
        let Some(output) = &mut self.0[which] else { return Ok(()) };
        match write_game(output, game) {
            Err(error) if is_closed_pipe(&error) && self.0.iter().all(Option::is_some) => {
                self.0[which] = None;
                Ok(())
            }
            written => written,
        }
    }

    /// The dropped games come first, so that they are safe before the old `-o` file is replaced.
    fn finish(self, files: &Files, tally: Tally) -> io::Result<()> {
        for output in self.0.into_iter().rev().flatten() {
            files
                .finish(output, tally)
                .or_else(|it| if is_closed_pipe(&it) { Ok(()) } else { Err(it) })?;
        }
        Ok(())
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
