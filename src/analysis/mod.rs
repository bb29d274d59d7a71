//! Questions about games: which to keep, what they add up to, and how well they were played.
//!
//! Nearly everything here looks at one [`RawGame`](crate::pgn::RawGame) and shares no state, so it
//! suits the workers of a [`Pipeline`](crate::toolkit::Pipeline) as well as a plain loop.

#![cfg(feature = "cli")]

mod analyst;
mod column;
mod ending;
mod explorer;
mod export;
pub(crate) mod facts;
mod fault_list;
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

pub(crate) use analyst::Analyst;
pub(crate) use ending::Ending;
pub(crate) use explorer::Explorer;
pub(crate) use export::{Export, Format, Per};
pub(crate) use facts::{opening_of, side_of};
pub(crate) use filter::{Criterion, Filter};
pub(crate) use fingerprint::Sameness;
pub(crate) use material::Material;
pub(crate) use page::ReviewPage;
pub(crate) use review::{Fault, Review};
pub(crate) use span::{Date, Eco, Span};
pub(crate) use speed::Speed;
pub(crate) use split::{Compression, Splitter};
pub(crate) use stats::{Entry, Grouping, Order, Record, Stats};
pub(crate) use target::Target;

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
