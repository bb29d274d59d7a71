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
mod writing;

use self::filter::Takes;
use tabiya::toolkit::Format;

use super::{choice::choice, status::Status, wildcards};

// Only the command that is run gets its flags built. A doc comment on its arguments, or on a group
// of flags among them, would take the place of its description.
#[derive(clap::Subcommand)]
#[command(
    defer = true,
    about = "Check, format, search and convert PGN files",
    after_help = "\
Examples:
  tabiya pgn check games.pgn
  tabiya pgn index games.pgn
  tabiya pgn fmt --strip clocks games.pgn.zst -o tidy.pgn
  tabiya pgn stats --player Ada --by opening games.pgn
  tabiya pgn export --format csv --elo 2000.. games.pgn -o games.csv

Files may be plain, zstd, gzip, bzip2 or zip, in any common encoding."
)]
pub(super) enum Action {
    /// Replay every game and its variations, and report what is wrong
    Check(check::Arguments),
    /// Rewrite games in the standard's export format, in UTF-8
    Fmt(fmt::Arguments),
    /// Copy the games that match, as they were written
    Filter(filter::Arguments),
    /// Write an index beside a file, which makes searching it many times as fast
    Index(index::Arguments),
    /// List games, a line each: number, players, ratings, result, date and opening
    List(list::Arguments),
    /// Write a row for each game or move, for pandas, polars, DuckDB or a spreadsheet
    Export(export::Arguments),
    /// Copy each game once, and drop its other copies
    Dedup(dedup::Arguments),
    /// Append to a file the games that it does not have yet
    Add(add::Arguments),
    /// Set, remove and rename tags, and give each player one name
    Edit(edit::Arguments),
    /// Copy games in another order, as they were written
    Sort(sort::Arguments),
    /// Copy games into many files, by their number or by a tag
    Split(split::Arguments),
    /// Count games and points, by opening, player, event, rating, month or speed
    Stats(stats::Arguments),
    /// Show the standings of tournaments, with Buchholz and Sonneborn-Berger
    Crosstable(crosstable::Arguments),
    /// Explore an opening: the moves played from a position, with their games and score
    Tree(tree::Arguments),
    /// Find where games left a repertoire, or the replies that it lacks
    Compare(compare::Arguments),
    /// Merge games into one game with variations, counts and their notes
    Merge(merge::Arguments),
    /// Make a Polyglot opening book
    Book(book::Arguments),
    /// Have an engine mark and explain inaccuracies, mistakes and blunders
    Review(review::Arguments),
    /// Make one web page of games, to play through or to print
    Page(page::Arguments),
}

pub(super) fn run(action: Action) -> anyhow::Result<Status> {
    let takes = match &action {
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
            match action {
                Action::Index(it) => index::run(it),
                $(
                    Action::$variant(mut it) => {
                        wildcards::expand(&mut it.files.inputs)?;
                        if it.files.count { filter::count(&it.files, takes) } else { $module::run(&it) }
                    }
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
