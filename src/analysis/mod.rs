//! Questions about games: which to keep, what they add up to, and how well they were played.
//!
//! All that `tabiya pgn` does is here, as calls that return values and print nothing.
//!
//! | To | Use |
//! |---|---|
//! | Read a game's facts | [`Facts`], or one of [`Rating`], [`Date`], [`TimeControl`], [`Speed`], [`Ending`] |
//! | Choose games | [`Filter`], [`Criterion`], [`Pattern`] |
//! | Read files of games | [`Scan`], with a [`Query`] |
//! | Search a large file at once | [`Indexer`], [`Index`] |
//! | Get typed columns, or CSV, JSON, Parquet and Arrow | [`Table`], [`Features`], [`Batch`], [`Format`] |
//! | Count games and points | [`Grouping`], [`Stats`], [`Record`], [`Events`] |
//! | Prepare an opening | [`Explorer`], [`Repertoire`], [`Merger`], [`BookScope`] |
//! | Keep a file of games | [`Duplicates`], [`Database`], [`TagEdits`], [`SortKeys`] |
//!
//! The work on one [`RawGame`](crate::pgn::RawGame) shares no state, so it suits the workers of a
//! [`Scan`] as well as a plain loop. Its result then goes to a value
//! that adds games up, in their order:
//!
//! ```
//! use tabiya::{
//!     analysis::{Criterion, Filter, Grouping, Selection, Stats, side_of},
//!     pgn::Reader,
//! };
//!
//! let file = r#"[White "Ada"] 1. e4 c5 1-0
//!
//! [Black "Ada"] 1. e4 c5 2. c3 1/2-1/2"#;
//! let (filter, mut stats) = (Filter::default().require(Criterion::player("ada")), Stats::default());
//! let mut games = Reader::new(file.as_bytes());
//! while let Some(game) = games.next_game()? {
//!     if filter.accepts(&game)? {
//!         stats.add(Grouping::Opening.entry(&game, side_of(&game, &["ada"]))?);
//!     }
//! }
//! let (opening, record) = stats.rows(Selection::default())[0];
//! assert_eq!((opening, record.score()), ("Sicilian Defense", Some(0.75)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod duplicates;
mod edit;
mod error;
mod facts;
mod filter;
mod index;
mod left_out;
mod named;
mod pattern;
#[cfg(feature = "analysis")]
pub mod review;
mod scan;
mod stats;
mod summary;
mod table;

pub use database::Database;
pub use duplicates::{DuplicateCounts, Duplicates, Likeness};
pub use edit::{EditError, TagEdits};
pub use error::ValueError;
pub use facts::{
    Date, Ending, Facts, MissingPlayer, MissingTag, Phase, Rating, Sameness, Speed, Spellings,
    TagCensus, TimeControl, opening_of,
};
pub use filter::{Criterion, Eco, Filter, FlagError, Query, Span, Target, side_of};
pub use index::{Index, IndexError, Indexed, Indexer};
pub use left_out::LeftOut;
pub use pattern::{Pattern, PatternError};
pub use scan::Scan;
pub use stats::{
    BookBuilder, BookMoves, BookScope, Branch, Continuation, Crosstable, Deviation, Encounter,
    Events, Explorer, Grouping, Hole, Holes, MergeError, Merger, MoveTree, Order, Pairing, Record,
    Repertoire, RepertoireBuilder, RepertoireTooLarge, Selection, Standing, Stats, StatsEntry,
    System, Verdict, Visits, Weight,
};
pub use summary::{Miss, ScanSummary};
#[cfg(feature = "arrow")]
pub use table::{ArrowBatches, Movetext, Replay, Replayed};
pub use table::{
    Batch, Column, ColumnError, Features, Format, GameOrder, Per, SortKeys, StringSlice, Table,
    Value, Writer,
};
