//! `tabiya play`: the match, the saves and both views.
#![cfg(feature = "cli")]

mod autosave;
mod line_view;
mod model;
mod records;
mod screen;
mod support;
