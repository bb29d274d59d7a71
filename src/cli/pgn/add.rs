//! `tabiya pgn add`

use std::path::PathBuf;

use tabiya::{
    analysis::{Database, Sameness},
    toolkit::{Addition, Format, paths::is_standard_stream},
};

use super::{dedup, shared::Files, writing::update_index};
use crate::cli::{
    interrupt::discard_on_signal,
    status::{Status, counted, diagnose, refuse},
};

#[derive(clap::Args)]
#[command(mut_arg("output", |it| it.hide(true)), after_help = "\
Examples:
  tabiya pgn add week.pgn --to club.pgn
  tabiya pgn add --elo 2400.. twic1599g.zip --to masters.pgn.zst

Copies are recognised as by `dedup`. The games that are there stay as they are, so a copy with new
notes or tags is added beside its game. An index is brought up to date.")]
pub(in crate::cli) struct Arguments {
    /// The file that grows; it is made if it is missing
    #[arg(long, value_name = "BASE", conflicts_with = "output")]
    to: PathBuf,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { to, files }: &Arguments) -> anyhow::Result<Status> {
    anyhow::ensure!(!is_standard_stream(to), "standard output cannot be added to; name a file");
    Format::choose(Some(to), None, &[Format::Pgn])?;
    Addition::require_possible(to, &files.inputs)?;
    let (new, summary) = dedup::gather(files, Sameness::Game)?;
    if summary.invalid_files + summary.cut_off_games > 0 {
        return Ok(refuse(format_args!(
            "{to:?} is left as it was, because an input is damaged or cut off; \
            `tabiya pgn filter` copies the games that it has"
        )));
    }
    let base = Database::new(to).read_like(files.pipeline()).on_draft(discard_on_signal);
    let is_new = !to.exists();
    let counts = base.add(new)?;
    let (added, file) = (counted(counts.kept, "game"), if is_new { "the new file " } else { "" });
    diagnose(format_args!(
        "{added} added to {file}{to:?}, {} left out",
        counted(counts.dropped, "duplicate")
    ));
    if counts.fuller > 0 {
        diagnose(format_args!(
            "{} of them had a copy there that lacks a note, a tag, a move or the result; \
            `tabiya pgn dedup` makes one game of each pair",
            counts.fuller
        ));
    }
    update_index(&base, to)?;
    Ok(Status::from(&summary))
}
