//! `tabiya pgn index`

use std::{
    fs,
    io::{self, ErrorKind, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::Context;
use indicatif::DecimalBytes;
use tabiya::{
    analysis::{Index, IndexError, Indexed, Indexer},
    text::printable,
    toolkit::paths::is_standard_stream,
};

use super::progress::Progress;
use crate::cli::{
    interrupt::discard_on_signal,
    reading::Reading,
    status::{Status, counted, diagnose, refuse},
    wildcards,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn index games.pgn
  tabiya pgn list --where '[Qq] & pinned' games.pgn

The index is FILE.tabiya-index, and can be deleted at any time. Every command uses it by itself, and
gives the same answers as without it. Run this again when the file has changed; if games were only
added at its end, that takes a moment. A search must name the same --encoding and --language.")]
pub(in crate::cli) struct Arguments {
    /// PGN files, plain or compressed, or folders of them
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// The number of threads [default: every core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(mut arguments: Arguments) -> anyhow::Result<Status> {
    wildcards::expand(&mut arguments.inputs)?;
    if arguments.inputs.iter().any(|path| is_standard_stream(path)) {
        anyhow::bail!("standard input cannot be indexed; name a file");
    }
    let (mut pipeline, mut status) =
        (arguments.reading.pipeline(&arguments.inputs), Status::Success);
    if let Some(jobs) = arguments.jobs {
        pipeline = pipeline.threads(jobs);
    }
    for indexer in Indexer::for_files(&pipeline)? {
        let path = indexer.path().to_owned();
        let name = printable(&path.to_string_lossy()).to_string();
        let progress = Progress::new(Some(fs::metadata(&path)?.len()), true);
        match indexer.on_draft(discard_on_signal).write(move |bytes| progress.set(bytes)) {
            Ok(indexed) => report(&name, &path, indexed)?,
            Err(IndexError::Unreadable(report)) => status = refuse(report),
            Err(cause @ (IndexError::GameTooLong(_) | IndexError::SeveralMembers)) => {
                status = refuse(format_args!("{name}: {cause}"));
            }
            Err(IndexError::Io(cause)) if is_refused(&cause) && fs::File::open(&path).is_ok() => {
                let advice = "index a link to the file in a folder that you can write to";
                anyhow::bail!("{cause}; {advice}");
            }
            Err(cause) => return Err(cause).with_context(|| format!("cannot index {path:?}")),
        }
    }
    Ok(status)
}

fn is_refused(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}

fn report(name: &str, path: &Path, indexed: Indexed) -> io::Result<()> {
    let Indexed { games, kept_games, irregular_games, bytes, is_seekable, .. } = indexed;
    let kept = match games - kept_games {
        0 => " (up to date)".to_owned(),
        read if kept_games > 0 => format!(" (the last {read} read)"),
        _ => String::new(),
    };
    let (games, sidecar) = (counted(games, "game"), Index::path_for(path));
    let sidecar = sidecar.to_string_lossy();
    let line = format!("{}: {games}{kept}, {}", printable(&sidecar), DecimalBytes(bytes));
    // A reader that has left must not keep the other files from being indexed.
    match writeln!(io::stdout(), "{line}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => return Err(cause),
        _ => {}
    }
    if irregular_games > 0 {
        diagnose(format_args!(
            "{name}: note: each search will read {} with faults or rare features from the file; \
            `tabiya pgn check` lists the faults",
            counted(irregular_games, "game"),
        ));
    }
    if !is_seekable {
        diagnose(format_args!(
            "{name}: note: the file is compressed or not UTF-8, so a search must still decode it \
            up to the last game that it needs"
        ));
    }
    Ok(())
}
