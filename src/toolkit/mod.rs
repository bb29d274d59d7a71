//! Tools for PGN files of any size.
//!
//! An [`Input`] undoes compression and code pages for a [`Reader`](crate::pgn::Reader). A
//! [`Pipeline`] spreads the games of many files over threads and keeps their order. An [`Output`]
//! writes a file whole or not at all.

mod diagnostic;
mod input;
mod output;
#[cfg(feature = "cli")]
pub(crate) mod paths;
mod pipeline;

pub use diagnostic::{Diagnostic, Severity};
pub use input::{Encoding, Input, ParseEncodingError};
pub use output::Output;
pub use pipeline::{Event, Origin, Pipeline, Worked};
