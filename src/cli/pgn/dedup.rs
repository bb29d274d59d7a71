//! `tabiya pgn dedup`

use std::{io, path::PathBuf};

use tabiya::{
    analysis::{Duplicates, Sameness, ScanSummary},
    toolkit::{Format, original_text},
};

use super::{
    shared::Files,
    writing::{finish, write_game},
};
use crate::cli::status::{Status, counted, diagnose};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn dedup old.pgn new.pgn -o all.pgn
  tabiya pgn dedup --by moves --dropped copies.pgn games.pgn -o unique.pgn

The fullest copy is kept, and gets the notes of the others. Where it cannot, those stay too.")]
pub(in crate::cli) struct Arguments {
    /// What copies have in common
    #[arg(long, default_value = "game", value_parser = super::choice::<Sameness>())]
    by: Sameness,
    /// Write the dropped games to this file
    #[arg(long, value_name = "FILE")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, dropped, files }: &Arguments) -> anyhow::Result<Status> {
    let mut kept = files.output_of(Format::Pgn)?;
    let mut dropped = files.output_beside(&mut kept, "--dropped", dropped.as_deref())?;
    let (duplicates, summary) = gather(files, *by)?;
    let counts = duplicates.finish(|text, is_kept| {
        let output = if is_kept { Some(&mut kept) } else { dropped.as_mut() };
        output.map_or(Ok(()), |output| write_game(output, text))
    })?;
    // The dropped games come first, so that they are safe before the old `-o` file is replaced.
    let dropped_status = dropped.map(|output| finish(output, &summary)).transpose()?;
    let status = finish(kept, &summary)?;
    let (kept, copies) = (counted(counts.kept, "game"), counted(counts.dropped, "duplicate"));
    let merged = (counts.merged > 0)
        .then(|| format!(", {} of them merged into the kept copy", counts.merged));
    diagnose(format_args!("{kept} kept, {copies} dropped{}", merged.unwrap_or_default()));
    Ok(dropped_status.filter(|it| matches!(it, Status::InvalidInput)).unwrap_or(status))
}

pub(super) fn gather(files: &Files, by: Sameness) -> io::Result<(Duplicates, ScanSummary)> {
    let mut duplicates = Duplicates::new(files.reading.language)?;
    let summary = files.for_each_game(
        true,
        |game, _| Ok(Some((by.likeness(game)?, original_text(game)?))),
        |(likeness, text)| duplicates.add(likeness, &text),
    )?;
    Ok((duplicates, summary))
}
