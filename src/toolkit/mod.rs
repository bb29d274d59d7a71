//! Tools for PGN files of any size.
//!
//! An [`Input`] undoes compression and code pages for a [`Reader`](crate::pgn::Reader). A
//! [`Pipeline`] spreads the games of many files over threads and keeps their order, and reports
//! each fault as a [`Diagnostic`]. An [`Output`] writes a file whole or not at all.

mod diagnostic;
mod input;
pub(crate) mod original;
pub(crate) mod output;
pub(crate) mod paths;
pub(crate) mod pipeline;

pub use diagnostic::{Diagnostic, DiagnosticKind, Place, Severity};
pub use input::{Encoding, Input, ParseEncodingError};
pub use original::original_text;
pub use output::{Compression, FileFormat, Output};
pub use pipeline::{Event, Item, Items, Origin, Pipeline, Worked};
