//! `tabiya pgn`

mod add;
mod book;
mod check;
mod compare;
mod crosstable;
mod dedup;
mod edit;
mod export;
mod filter;
mod fmt;
mod index;
mod list;
mod merge;
mod page;
mod progress;
mod review;
mod run;
mod shared;
mod sort;
mod split;
mod stats;
mod table;
mod tree;

use self::filter::Takes;
use tabiya::toolkit::Format;

use super::{choice::choice, status::Status};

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
    Add(add::Arguments),
    Edit(edit::Arguments),
    Sort(sort::Arguments),
    Split(split::Arguments),
    Stats(stats::Arguments),
    Crosstable(crosstable::Arguments),
    Tree(tree::Arguments),
    Compare(compare::Arguments),
    Merge(merge::Arguments),
    Book(book::Arguments),
    Review(review::Arguments),
    Page(page::Arguments),
}

pub(super) fn run(Command::Pgn(action): Command) -> anyhow::Result<Status> {
    let takes = match &*action {
        Action::Filter(filter::Arguments { copying, .. })
        | Action::Sort(sort::Arguments { copying, .. })
        | Action::Split(split::Arguments { copying, .. })
            if copying.keep_invalid =>
        {
            Takes::All
        }
        Action::Edit(edit) if edit.keep_invalid => Takes::All,
        Action::Crosstable(_) => Takes::All,
        Action::Stats(_) => Takes::OneVariant,
        Action::Tree(_) | Action::Compare(_) | Action::Merge(_) | Action::Book(_) => {
            Takes::Standard
        }
        Action::Review(review) if review.only_lists() => Takes::Standard,
        Action::Export(export) if export.format == Some(Format::Epd) => Takes::Standard,
        _ => Takes::Valid,
    };
    macro_rules! dispatch {
        ($($variant:ident => $module:ident),*) => {
            match *action {
                Action::Index(it) => index::run(&it),
                $(
                    Action::$variant(it) if it.files.count => filter::count(&it.files, takes),
                    Action::$variant(it) => $module::run(&it),
                )*
            }
        };
    }
    dispatch!(
        Check => check, Fmt => fmt, Filter => filter, Export => export, Dedup => dedup,
        Split => split, Stats => stats, Tree => tree, Review => review, Page => page,
        List => list, Merge => merge, Book => book, Add => add, Edit => edit, Sort => sort,
        Crosstable => crosstable, Compare => compare
    )
}
