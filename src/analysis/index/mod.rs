//! A file beside a PGN file, which answers questions about its games without replaying their text.
//!
//! Games are stored in segments of columns: [`flags`], [`places`], [`lines`] and [`tags`]. The
//! [`store`] checks each page that is read, and the [`directory`] says where the columns are.
//!
//! To write, the [`indexer`] decides what can be kept, and a [`build`] adds the [`parsed`] games.
//! To [`search`], we [`evaluate`] a filter on the columns, and [`fetch`] the games that are left.
//! Work that needs no text is done on the columns too, for the games that are sure [`matches`].

mod build;
mod bytes;
mod directory;
mod error;
mod evaluate;
mod fetch;
mod file;
mod flags;
mod indexer;
mod line;
mod lines;
mod matches;
mod parsed;
mod places;
mod search;
mod source;
mod store;
mod tags;

pub use build::Indexed;
pub use error::IndexError;
pub use file::Index;
pub use indexer::Indexer;
pub(super) use matches::{Matches, Shared, Shortcut, Tally};
pub(super) use search::Search;
