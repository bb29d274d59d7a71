//! `tabiya pgn dedup`

use std::{collections::HashSet, path::PathBuf};

use tabiya::{
    analysis::Sameness,
    toolkit::{Format, Output, original_text},
};
use xxhash_rust::xxh3::xxh3_128;

use super::shared::{Files, finish, write_game};
use crate::cli::status::{Status, counted, diagnose};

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
    #[arg(long, value_name = "FILE")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, dropped, files }: &Arguments) -> anyhow::Result<Status> {
    let mut kept = files.output_of(Format::Pgn)?;
    let mut dropped = files.output_beside(&mut kept, "--dropped", dropped.as_deref())?;
    let is_shown = kept.is_terminal() || dropped.as_ref().is_some_and(Output::is_terminal);
    let (mut seen, mut copies) = (HashSet::new(), 0);
    let summary = files.for_each_game(
        !is_shown,
        |game, _| {
            // A diagram has no moves to compare, so only the very same text is a copy of it.
            let fingerprint =
                if game.is_diagram() { xxh3_128(game.bytes()) } else { by.fingerprint(game)? };
            Ok(Some((fingerprint, original_text(game)?)))
        },
        |(fingerprint, text)| {
            if seen.insert(fingerprint) {
                return write_game(&mut kept, &text);
            }
            copies += 1;
            dropped.as_mut().map_or(Ok(()), |dropped| write_game(dropped, &text))
        },
    )?;
    // The dropped games come first, so that they are safe before the old `-o` file is replaced.
    dropped.into_iter().chain([kept]).try_for_each(|output| finish(output, &summary).map(drop))?;
    let (kept, copies) = (counted(seen.len() as u64, "game"), counted(copies, "duplicate"));
    diagnose(format_args!("{kept} kept, {copies} dropped"));
    Ok(Status::from(&summary))
}
