//! Questions about games: which to keep, what they add up to, and how well they were played.
//!
//! Nearly everything here looks at one [`RawGame`](crate::pgn::RawGame) and shares no state, so it
//! suits the workers of a [`Pipeline`](super::Pipeline) as well as a plain loop.

mod column;
mod ending;
mod explorer;
mod export;
pub(crate) mod facts;
mod filter;
mod fingerprint;
mod material;
mod names;
mod page;
mod review;
mod span;
mod speed;
mod split;
mod stats;
mod target;

use std::{error::Error, fmt};

pub use ending::Ending;
pub use explorer::Explorer;
pub use export::{Export, Format, Per, Rows};
pub use facts::{opening_of, side_of};
pub use filter::{Criterion, Filter};
pub use fingerprint::Sameness;
pub use material::Material;
pub use page::ReviewPage;
pub use review::{Analyst, Review};
pub use span::{Date, Eco, Span};
pub use speed::Speed;
pub use split::{Compression, Splitter};
pub use stats::{Entry, Grouping, Record, Stats};
pub use target::Target;

/// A value for a filter or an export that cannot be read. `Display` says what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(String);

impl ValueError {
    fn new(cause: impl fmt::Display) -> ValueError {
        ValueError(cause.to_string())
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ValueError {}
