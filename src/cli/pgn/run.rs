//! What every PGN command prints around its scan: diagnostics, progress and misses.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use tabiya::{
    analysis::{Scan, ScanSummary},
    pgn::{Error, RawGame},
    toolkit::Worked,
};

use super::{progress::Progress, shared::Files};
use crate::cli::{reading::report_remarks, status::diagnose};

impl Files {
    /// Gives the chosen games to `work`, on any thread, and its values to `consume` in order. The
    /// work must replay a game, and so fail on an invalid one.
    pub(super) fn for_each_game<T: Send>(
        &self,
        shows_progress: bool,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<ScanSummary> {
        self.scan(shows_progress, |scan, progress| {
            scan.validate(false).run(work, |event| progress.report(event, &mut consume))
        })
    }

    /// Gives `run` the scan that the flags ask for, and reports what that did not find.
    pub(super) fn scan(
        &self,
        shows_progress: bool,
        run: impl FnOnce(Scan, &Progress) -> io::Result<ScanSummary>,
    ) -> io::Result<ScanSummary> {
        let (scan, progress) = self.prepare(shows_progress)?;
        let summary = run(scan, &progress)?;
        drop(progress);
        report_remarks(&summary);
        Ok(summary)
    }

    fn prepare(&self, shows_progress: bool) -> io::Result<(Scan, Progress)> {
        let is_typed = self.inputs == [Path::new("-")] && io::stdin().is_terminal();
        if is_typed {
            diagnose("Reading PGN from the keyboard; end it with Ctrl-D, or name a file.");
        }
        let progress = Progress::new(self.pipeline().total_bytes()?, shows_progress && !is_typed);
        let scan = Scan::from(self.pipeline()).query(self.flags.query.clone());
        Ok((scan.use_index(!self.no_index), progress))
    }
}
