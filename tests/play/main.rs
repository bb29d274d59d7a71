//! `tabiya play`: the match, the saves and the line view.
#![cfg(feature = "cli")]

mod autosave;
mod line_view;
mod model;
mod offers;
mod opponents;
mod records;
mod support;
mod terms;
mod variants;
