//! `tabiya pgn dedup`

use std::path::PathBuf;

use tabiya::{
    analysis::{Duplicates, Sameness},
    toolkit::{Format, original_text},
};

use super::{
    shared::{Files, finish, write_game},
    spool::Spool,
};
use crate::cli::status::{Status, counted, diagnose};

/// Copy each game once, and drop its other copies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn dedup old.pgn new.pgn -o all.pgn
  tabiya pgn dedup --by moves --dropped copies.pgn games.pgn -o unique.pgn

The fullest copy is the one kept. Copies that each have notes of their own all stay.")]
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
    // The fullest copy may be the last game, so all wait in a temporary file.
    let (mut spool, mut duplicates) = (Spool::new()?, Duplicates::default());
    let summary = files.for_each_game(
        true,
        |game, _| Ok(Some((by.likeness(game)?, original_text(game)?))),
        |(likeness, text)| {
            duplicates.add(likeness);
            spool.push(&text)
        },
    )?;
    for (text, is_kept) in spool.texts()?.zip(duplicates.kept()) {
        let text = text?;
        if let Some(output) = if is_kept { Some(&mut kept) } else { dropped.as_mut() } {
            write_game(output, &text)?;
        }
    }
    // The dropped games come first, so that they are safe before the old `-o` file is replaced.
    let dropped_status = dropped.map(|output| finish(output, &summary)).transpose()?;
    let status = finish(kept, &summary)?;
    let copies = duplicates.kept().filter(|is_kept| !is_kept).count() as u64;
    let kept = counted(summary.games - copies, "game");
    diagnose(format_args!("{kept} kept, {} dropped", counted(copies, "duplicate")));
    Ok(dropped_status.filter(|it| matches!(it, Status::InvalidInput)).unwrap_or(status))
}
