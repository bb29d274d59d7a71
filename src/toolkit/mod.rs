//! Tools for PGN files of any size.
//!
//! An [`Input`] undoes compression and code pages for a [`Reader`](crate::pgn::Reader). A
//! [`Pipeline`] spreads the games of many files over threads and keeps their order, and reports
//! each fault as a [`Diagnostic`]. An [`Output`] writes a file whole or not at all.

mod diagnostic;
mod encoding;
mod format;
mod input;
pub(crate) mod original;
mod output;
pub mod paths;
pub(crate) mod pipeline;
mod section;
mod sorter;
mod spool;
mod stamp;

pub use diagnostic::{Diagnostic, DiagnosticKind, Severity};
pub use encoding::Encoding;
pub use format::{Format, is_compressed};
pub use input::Input;
pub use original::{can_follow, original_text, text_above, text_below, with_text_below};
pub use output::{
    Addition, Output, append_file, create_file, rename_new, replace_file, require_file, sync_file,
    sync_folder, with_lock,
};
pub use pipeline::{Event, Origin, Pipeline, Worked};
pub use sorter::Sorter;
pub use spool::{Spool, Spooled};
pub use stamp::FileStamp;
