//! `tabiya pgn dedup`

use std::{collections::HashSet, io::Write, path::PathBuf};

use super::{
    filter::original_text,
    shared::{Files, counted},
};
use crate::{
    analysis::Sameness,
    cli::status::{Status, diagnose},
    toolkit::Output,
    toolkit::paths::resolved,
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
    #[arg(long, default_value = "game")]
    by: Sameness,
    /// Write the dropped games to this file
    #[arg(long, value_name = "FILE", alias = "duplicates")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, dropped, files }: &Arguments) -> anyhow::Result<Status> {
    if let (Some(kept), Some(dropped)) = (&files.output, dropped) {
        // Only the system knows whether it tells capitals apart, and only for a file that exists.
        let name = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| resolved(path));
        anyhow::ensure!(name(kept) != name(dropped), "-o and --dropped name the same file");
    }
    let (mut output, is_shown) = (files.output()?, files.prints_to_terminal());
    let mut dropped = dropped.as_ref().map(|path| files.create(path)).transpose()?;
    let (mut seen, mut copies) = (HashSet::new(), 0);
    let tally = files.for_each_game(
        !is_shown,
        |game, _| Ok(Some((by.fingerprint(game)?, original_text(game, is_shown)?))),
        |(fingerprint, text)| {
            if seen.insert(fingerprint) {
                return output.write_all(text.as_bytes());
            }
            copies += 1;
            dropped.as_mut().map_or(Ok(()), |file| file.write_all(text.as_bytes()))
        },
    )?;
    dropped.map(Output::finish).transpose()?;
    files.finish(output, tally)?;
    let (kept, copies) = (counted(seen.len() as u64, "game"), counted(copies, "duplicate"));
    diagnose(format_args!("{kept} kept, {copies} dropped"));
    Ok(tally.status())
}
