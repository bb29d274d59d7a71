//! Iterative deepening: one depth after another, until the limits say enough.

use super::{Worker, root::RootMove};
use crate::engine::{
    Line, Pace, Report, Score,
    time::Confidence,
    value::{DRAW, Depth, MAX_PLY, mated_at},
};
use crate::sort;

const MAX_DEPTH: Depth = MAX_PLY as Depth - 8;

impl Worker<'_> {
    /// Searches until the leading thread is done, and reports the last depth that it finished.
    pub(in crate::engine) fn assist(mut self) -> Option<Report> {
        if self.task.must_stop() || self.task.candidates.is_empty() {
            return None;
        }
        let (mut moves, mut report) = (self.root_moves(), None);
        for depth in 1..=MAX_DEPTH {
            self.search_depth(&mut moves, 1, depth);
            if self.stopped {
                break;
            }
            self.describe(&moves[..1], depth, report.get_or_insert_default());
        }
        self.publish_nodes();
        report
    }

    /// Searches, decides when to stop, and reports.
    pub(in crate::engine) fn lead(mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = self.root_moves();
        if moves.is_empty() {
            let value = if self.task.position.is_check() { mated_at(0) } else { DRAW };
            let line = Line { score: Score::from_value(value), moves: Vec::new() };
            return Report { lines: vec![line], ..Report::default() };
        }
        let lines = self.task.limits.lines.clamp(1, moves.len());
        let mut report = Report::default();
        let mut stable_depths = 0;
        for depth in 1..=MAX_DEPTH {
            let (previous_best, previous_value) = (moves[0].mv, moves[0].value);
            self.best_move_changes /= 2.0;
            self.search_depth(&mut moves, lines, depth);
            self.publish_nodes();
            // Half a depth can still find a better move, but not a whole set of lines.
            let has_news = lines == 1 && moves[0].mv != previous_best;
            if !self.stopped || has_news || depth == 1 {
                self.describe(&moves[..lines], depth, &mut report);
            }
            if self.stopped {
                break;
            }
            self.task.add_totals(&mut report);
            progress(&report);
            stable_depths = if moves[0].mv == previous_best { stable_depths + 1 } else { 0 };
            let confidence = Confidence {
                stable_depths,
                best_move_share: moves[0].nodes as f64 / self.nodes as f64,
                score_drop: f64::from(previous_value - moves[0].value),
                drop_since_last_move: f64::from(
                    self.last_value.map_or(0, |last| last - moves[0].value),
                ),
                best_move_changes: self.best_move_changes,
            };
            if self.has_reached_limit(&report) || self.has_thought_enough(&report, &confidence) {
                break;
            }
        }
        *self.last_value = Some(moves[0].value);
        if let Some(mate) = self.overlooked_mate(&report) {
            report.lines.retain(|line| line.moves.first() != mate.moves.first());
            report.lines.insert(0, mate);
            report.lines.truncate(lines);
            progress(&report);
        }
        report
    }

    /// The mate that was asked for, where the search has given it up.
    fn overlooked_mate(&self, report: &Report) -> Option<Line> {
        let most = self.task.limits.mate?;
        let is_given_up = !has_mate(report, most) && report.depth >= depth_for_mate(most);
        is_given_up.then(|| self.task.short_mate(most))?
    }

    fn has_reached_limit(&self, report: &Report) -> bool {
        let limits = self.task.limits;
        let soft_nodes = match (self.task.handicap, limits.pace) {
            (Some(handicap), _) => handicap.soft_nodes,
            (None, Pace::SoftNodes(nodes)) => nodes,
            _ => u64::MAX,
        };
        let settles_mate = |most| has_mate(report, most) || report.depth >= depth_for_mate(most);
        limits.depth.is_some_and(|depth| report.depth >= depth)
            || report.nodes >= soft_nodes.min(self.task.most_nodes)
            || limits.mate.is_some_and(settles_mate)
            || self.task.must_stop()
    }

    fn has_thought_enough(&self, report: &Report, confidence: &Confidence) -> bool {
        let has_one_move = self.task.candidates.len() == 1 || self.task.verdicts.leave_one_move();
        let is_forced = has_one_move && report.depth >= 4;
        let is_mate_certain = matches!(report.lines[0].score, Score::Mate(moves) if report.depth >= 2 * moves.unsigned_abs() + 8);
        self.task.budget.is_on_clock()
            && !self.task.control.is_pondering()
            && (is_forced
                || is_mate_certain
                || self.task.budget.is_enough(report.elapsed, confidence))
    }

    fn describe(&self, best: &[RootMove], depth: Depth, report: &mut Report) {
        let line = |root: &RootMove| Line {
            score: Score::from_value(self.task.verdicts.shown_value(root.mv, root.value)),
            moves: if self.task.is_self_play() {
                vec![root.mv]
            } else {
                self.task.until_game_ends(&[&[root.mv], &root.replies[..]].concat())
            },
        };
        report.depth = depth as u32;
        report.selective_depth = self.selective_depth.max(1) as u32;
        report.lines = best.iter().map(line).collect();
        // A limited level may prefer a worse move, which must stay first.
        if self.task.handicap.is_none() {
            sort::by_key(&mut report.lines, |line| std::cmp::Reverse(line.score));
        }
    }
}

fn has_mate(report: &Report, most: u32) -> bool {
    matches!(report.lines[0].score, Score::Mate(moves) if moves.unsigned_abs() <= most)
}

/// Pruning hides some mates until well past their own depth.
fn depth_for_mate(moves: u32) -> u32 {
    moves.saturating_mul(4).saturating_add(8)
}
