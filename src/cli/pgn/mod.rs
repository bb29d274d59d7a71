//! `tabiya pgn`

mod book;
mod check;
mod choice;
mod dedup;
mod export;
mod filter;
pub(super) mod filter_flags;
mod fmt;
mod index;
mod list;
mod merge;
mod progress;
mod review;
mod run;
mod shared;
mod split;
mod stats;
mod table;
mod tree;

use choice::choice;

use super::status::Status;
use crate::toolkit::Format;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Check, format, search and convert PGN files
    #[command(
        subcommand,
        after_help = "\
Examples:
  tabiya pgn check games.pgn
  tabiya pgn index games.pgn
  tabiya pgn fmt --strip clocks games.pgn.zst -o tidy.pgn
  tabiya pgn stats --player Ada --by opening games.pgn
  tabiya pgn export --format csv --elo 2000.. games.pgn -o games.csv

Files may be plain, zstd, gzip, bzip2 or zip, in any common encoding."
    )]
    Pgn(Box<Action>),
}

#[derive(clap::Subcommand)]
pub(super) enum Action {
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Filter(filter::Arguments),
    Index(index::Arguments),
    List(list::Arguments),
    Export(export::Arguments),
    Dedup(dedup::Arguments),
    Split(split::Arguments),
    Stats(stats::Arguments),
    Tree(tree::Arguments),
    Merge(merge::Arguments),
    Book(book::Arguments),
    Review(review::Arguments),
}

pub(super) fn run(Command::Pgn(action): Command) -> anyhow::Result<Status> {
    if let Action::Export(export::Arguments { files, .. })
    | Action::Stats(stats::Arguments { files, .. })
    | Action::Tree(tree::Arguments { files, .. }) = &*action
        && is_unreadable_beside_pgn_output(files)?
    {
        return Ok(Status::InvalidInput);
    }
    macro_rules! dispatch {
        ($($variant:ident => $module:ident),*) => {
            match *action {
                Action::Index(it) => index::run(&it),
                $(
                    Action::$variant(it) if it.files.filters.count => filter::count(&it.files),
                    Action::$variant(it) => $module::run(&it),
                )*
            }
        };
    }
    dispatch!(
        Check => check, Fmt => fmt, Filter => filter, Export => export, Dedup => dedup,
        Split => split, Stats => stats, Tree => tree, Review => review,
        List => list, Merge => merge, Book => book
    )
}

/// A table is not written to a `.pgn` file. Scripts know unreadable input by status 1 whatever the
/// output is called, so the first game is looked for before that name is refused.
fn is_unreadable_beside_pgn_output(files: &shared::Files) -> anyhow::Result<bool> {
    let named = Format::choose(files.output.as_deref(), None, &[Format::Text, Format::Pgn]);
    if !named.is_ok_and(|format| format == Format::Pgn) {
        return Ok(false);
    }
    let mut files = files.clone();
    files.filters.limit = Some(1);
    Ok(files.for_each_game(false, |_, _| Ok(Some(())), |()| Ok(()))?.is_unreadable())
}
