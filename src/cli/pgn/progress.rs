//! A progress bar on stderr, which is only drawn on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::status::diagnose;

/// A shorter run shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(100);

pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new(total_bytes: Option<u64>, is_wanted: bool) -> Progress {
        let (bar, template) = match total_bytes {
            _ if !is_wanted => (ProgressBar::hidden(), ""),
            Some(total) => (
                ProgressBar::new(total),
                "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left",
            ),
            None => (ProgressBar::no_length(), "{decimal_bytes} read  {decimal_bytes_per_sec}"),
        };
        Progress(
            ProgressStyle::with_template(template).into_iter().fold(bar, ProgressBar::with_style),
        )
    }

    pub(super) fn set(&self, bytes: u64) {
        if self.0.elapsed() > PATIENCE {
            self.0.set_position(bytes);
        }
    }

    /// Prints a line above the bar.
    pub(super) fn report(&self, line: &str) {
        if self.0.position() == 0 { diagnose(line) } else { self.0.suspend(|| diagnose(line)) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
