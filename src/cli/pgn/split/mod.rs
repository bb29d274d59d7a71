//! `tabiya pgn split`

mod splitter;

use std::{num::NonZeroU64, path::Path};

use tabiya::{
    analysis::TagCensus,
    pgn::{Error, RawGame},
    toolkit::{Format, original_text, paths::is_standard_stream},
};

use self::splitter::Splitter;
use super::shared::{Copying, Files};
use crate::cli::{
    interrupt::{discard_on_signal, without_interruption},
    status::{Status, counted, diagnose},
};

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("how").required(true),
    mut_arg("output", |it| it.value_name("FOLDER").help("The folder for the files [default: the current one]")),
    after_help = "\
Examples:
  tabiya pgn split --games 1000 games.pgn -o parts
  tabiya pgn split --by Event games.pgn -o events
  tabiya pgn split --by ECO --compress zst dump.pgn.zst -o openings

The files appear when all are complete, and never replace others."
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
    pub(super) copying: Copying,
    #[command(flatten)]
    pub(super) files: Files,
}

#[derive(Clone, Copy, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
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

pub(super) fn run(
    Arguments { games, by, compress, copying, files }: &Arguments,
) -> anyhow::Result<Status> {
    let folder = files.output.as_deref().unwrap_or(Path::new("."));
    let is_marked = folder.to_string_lossy().ends_with(std::path::is_separator);
    anyhow::ensure!(
        folder.is_dir()
            || is_marked
            || !(Format::is_promised_by(folder) || is_standard_stream(folder)),
        "split writes a folder of files, not {folder:?}; end the name with / if that is meant"
    );
    // A missing input is refused before the folder is made.
    files.pipeline().total_bytes()?;
    let census = TagCensus::new(by);
    let extension = compress.map_or("pgn".to_owned(), |packing| format!("pgn.{packing}"));
    let (mut splitter, mut earlier) = (Splitter::new(folder, extension)?, 0);
    discard_on_signal(splitter.temporary.path());
    let copy = |game: &RawGame<'_>, _: &mut dyn FnMut(Error)| {
        census.note(game);
        let value = by.as_ref().and_then(|tag| game.known_tag(tag)).unwrap_or_default();
        Ok(Some((value.trim().to_owned(), original_text(game)?)))
    };
    let mut add = |(value, text)| {
        let key = games.map_or(value, |games| format!("{:05}", earlier / games + 1));
        earlier += 1;
        splitter.add(key, text)
    };
    let summary = files.scan(true, |scan, progress| {
        scan.validate(!copying.keep_invalid).run(copy, |event| progress.report(event, &mut add))
    })?;
    for missing in census.missing(&[]) {
        diagnose(format_args!("warning: {missing}"));
    }
    let parts = counted(without_interruption(|| splitter.finish())? as u64, "file");
    diagnose(format_args!("{} written to {parts} in {folder:?}", counted(summary.games, "game")));
    Ok(Status::from(&summary))
}
