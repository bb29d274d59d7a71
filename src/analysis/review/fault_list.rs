//! A review's worst moves, as lines to read.

use std::io::{self, Write};

use super::{Fault, Review};
use crate::{Color, text::printable};

/// Enough to show the idea.
const BETTER_PLIES: usize = 3;

impl Review {
    /// Lists the faults of `side`, or of both, from `least` up. Returns how many there are.
    pub(crate) fn list_faults(
        &self,
        least: Fault,
        side: Option<Color>,
        out: &mut impl Write,
    ) -> io::Result<u64> {
        let own = self.steps.iter().filter(|step| side.is_none_or(|it| it == step.position.turn()));
        let faults: Vec<_> = own.filter(|step| step.fault() >= Some(least)).collect();
        if faults.is_empty() {
            return Ok(0);
        }
        let [white, black] = ["White", "Black"].map(|side| self.tag(side).unwrap_or("?"));
        let mut heading = vec![format!("{white} - {black} ({})", self.tree.result())];
        heading.extend(["Date", "Site"].iter().filter_map(|name| Some(self.tag(name)?.to_owned())));
        writeln!(out, "{}", printable(&heading.join(", ")))?;
        for step in &faults {
            let better = &step.better[..step.better.len().min(BETTER_PLIES)];
            let (played, better) = (step.marked(), step.position.numbered_line(better));
            writeln!(
                out,
                "  {played:<15} {:>6} → {:<6}  better: {better}",
                step.before, step.after
            )?;
        }
        writeln!(out)?;
        Ok(faults.len() as u64)
    }
}
