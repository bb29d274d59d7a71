//! A progress bar on stderr, which is only drawn on a terminal.

use std::{
    io, mem,
    ops::{ControlFlow, Range},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use tabiya::{
    analysis::Batch,
    toolkit::{Diagnostic, Event},
};

use crate::cli::reading::advise;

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
        Progress::styled(bar, template)
    }

    /// A bar that counts the positions that an engine has searched.
    pub(super) fn of_positions(total: u64) -> Progress {
        Progress::styled(
            ProgressBar::new(total),
            "{wide_bar} {pos}/{len} positions  {per_sec:1}  {eta} left",
        )
    }

    fn styled(bar: ProgressBar, template: &str) -> Progress {
        Progress(bar.with_style(ProgressStyle::with_template(template).expect("it is well formed")))
    }

    pub(super) fn set(&self, bytes: u64) {
        if self.0.elapsed() > PATIENCE {
            self.0.set_position(bytes);
        }
    }

    pub(super) fn advance(&self) {
        self.0.inc(1);
    }

    /// Takes the bar off the screen while `print` runs.
    pub(super) fn make_way<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    /// Follows a scan: as `reading::report`, but above the bar, which it also moves.
    pub(super) fn report<T>(
        &self,
        event: Event<'_, T>,
        consume: impl FnOnce(T) -> io::Result<()>,
    ) -> io::Result<ControlFlow<()>> {
        match event {
            Event::Game(value, _) => consume(value)?,
            Event::Progress(bytes) => self.set(bytes),
            Event::Diagnostic(diagnostic) => self.advise(diagnostic),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Follows the scan of a table, and gives `consume` the rows of many games at once.
    pub(super) fn report_rows(
        &self,
        mut consume: impl FnMut(&Batch, Range<usize>) -> io::Result<()>,
    ) -> impl FnMut(&mut Batch, Event<'_, Range<usize>>) -> io::Result<ControlFlow<()>> {
        let mut waiting = 0..0;
        move |batch, event| {
            match &event {
                Event::Game(rows, _) if rows.start == waiting.end => waiting.end = rows.end,
                Event::Game(rows, _) => consume(batch, mem::replace(&mut waiting, rows.clone()))?,
                Event::Progress(_) => consume(batch, mem::take(&mut waiting))?,
                _ => {}
            }
            self.report(event, |_| Ok(()))
        }
    }

    #[cold]
    fn advise(&self, diagnostic: Diagnostic) {
        match self.0.position() {
            0 => advise(diagnostic),
            _ => self.make_way(|| advise(diagnostic)),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
