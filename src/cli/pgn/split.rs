//! `tabiya pgn split`

use std::{num::NonZeroU64, path::Path};

use super::{
    filter::original_text,
    shared::{Files, counted},
};
use crate::{
    analysis::{Compression, Splitter, facts::known_tag},
    cli::{
        interrupt::discard_on_signal,
        status::{Status, diagnose},
    },
};

/// Copy games into many files, by their number or by a tag
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("how").required(true),
    mut_arg("output", |it| it.value_name("FOLDER").help("The folder for the files [default: the current one]")),
    after_help = "\
Examples:
  tabiya pgn split --games 1000 games.pgn -o parts
  tabiya pgn split --by Event games.pgn -o events
  tabiya pgn split --by ECO --compress zst dump.pgn.zst -o openings

The files appear when all are complete, and never replace others. The moves are not replayed."
)]
pub(in crate::cli) struct Arguments {
    /// So many games to a file: 00001.pgn, 00002.pgn and so on
    #[arg(long, value_name = "N", group = "how")]
    games: Option<NonZeroU64>,
    /// One file for each value of this tag, and unknown.pgn for games without it
    #[arg(long, value_name = "TAG", group = "how")]
    by: Option<String>,
    /// Compress the files
    #[arg(long, value_name = "FORMAT")]
    compress: Option<Compression>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { games, by, compress, files }: &Arguments) -> anyhow::Result<Status> {
    let folder = files.output.as_deref().unwrap_or(Path::new("."));
    // A missing input is to be refused before the folder is made.
    files.pipeline().total_bytes()?;
    let (mut splitter, mut written) = (Splitter::new(folder, *compress)?, 0);
    discard_on_signal(splitter.drafts());
    let tally = files.for_each_game(
        true,
        |game, _| {
            let value = by.as_ref().and_then(|tag| known_tag(game, tag)).unwrap_or_default();
            Ok(Some((value.trim().to_owned(), original_text(game, false)?)))
        },
        |(value, text)| {
            let key = games.map_or(value, |games| format!("{:05}", written / games + 1));
            written += 1;
            splitter.add(&key, text.as_bytes())
        },
    )?;
    let parts = counted(splitter.finish()? as u64, "file");
    diagnose(format_args!("{} written to {parts} in {folder:?}", counted(written, "game")));
    Ok(tally.status())
}
