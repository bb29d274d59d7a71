//! Questions about games: which to keep, what they add up to, and how well they were played.
//!
//! Nearly everything here looks at one [`RawGame`](crate::pgn::RawGame) and shares no state, so it
//! suits the workers of a [`Pipeline`](crate::toolkit::Pipeline) as well as a plain loop.

#![cfg(feature = "cli")]

pub(crate) mod facts;
mod filter;
pub(crate) mod review;
mod split;
mod stats;
mod table;

use std::{error::Error, fmt};

pub(crate) use facts::{Ending, Sameness, Speed, opening_of, side_of};
pub(crate) use filter::{Criterion, Date, Eco, Filter, Material, Span, Target};
pub(crate) use review::{Analyst, Fault, Review, ReviewPage};
pub use split::{GameCopy, SplitBy, Splitter};
pub(crate) use stats::{Explorer, Grouping, Order, Record, Stats};
pub(crate) use table::{Export, Format, Per};

/// A value for a filter or an export that cannot be read. `Display` says what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ValueError(String);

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
