//! `tabiya pgn split`

use std::{num::NonZeroU64, path::Path};

use super::shared::Files;
use crate::{
    analysis::{SplitBy, Splitter, TagCensus},
    cli::{
        interrupt::{discard_on_signal, without_interruption},
        status::{Status, counted, diagnose},
    },
    toolkit::{Compression, output::format::names_format, paths::is_standard_stream},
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
    compress: Option<Packing>,
    #[command(flatten)]
    pub(super) files: Files,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Packing {
    /// Zstandard
    #[value(alias = "zstd")]
    Zst,
    /// Gzip
    #[value(alias = "gzip")]
    Gz,
    /// Bzip2
    #[value(alias = "bzip2")]
    Bz2,
}

pub(super) fn run(Arguments { games, by, compress, files }: &Arguments) -> anyhow::Result<Status> {
    let folder = files.output.as_deref().unwrap_or(Path::new("."));
    let is_marked = folder.to_string_lossy().ends_with(std::path::is_separator);
    anyhow::ensure!(
        folder.is_dir() || is_marked || !(names_format(folder) || is_standard_stream(folder)),
        "split writes a folder of files, not {folder:?}; end the name with / if that is meant"
    );
    // A missing input or a bad flag is to be refused before the folder is made.
    files.pipeline().total_bytes()?;
    files.filters.filter()?;
    let census = TagCensus::new(by);
    let by = games.map_or_else(|| SplitBy::Tag(by.clone().unwrap_or_default()), SplitBy::Games);
    let compression = compress.map(|packing| match packing {
        Packing::Zst => Compression::Zstd,
        Packing::Gz => Compression::Gzip,
        Packing::Bz2 => Compression::Bzip2,
    });
    let mut splitter = Splitter::new(folder, compression)?;
    discard_on_signal(splitter.drafts());
    let tally = files.for_each_game(
        true,
        |game, _| {
            census.note(game);
            by.copy(game).map(Some)
        },
        |game| splitter.add(game),
    )?;
    for missing in census.missing(&[]) {
        diagnose(format_args!("warning: {missing}"));
    }
    let parts = counted(without_interruption(|| splitter.finish())?.len() as u64, "file");
    diagnose(format_args!("{} written to {parts} in {folder:?}", counted(tally.games, "game")));
    Ok(tally.status())
}
