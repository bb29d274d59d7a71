//! Another engine's `info` lines, gathered into a [`Report`].

use std::collections::BTreeMap;

use super::{Fact, position::read_move};
use crate::{
    Move, Position,
    engine::{Line, Report, Score},
};

/// What another engine has said so far in one search.
#[derive(Default)]
pub(super) struct Gathered {
    totals: Report,
    /// By their `multipv` numbers.
    lines: BTreeMap<u8, Line>,
}

impl Gathered {
    /// Takes in an `info` line, and says whether that changed a line of play.
    pub(super) fn add(&mut self, facts: &[Fact<'_>], position: &Position) -> bool {
        let totals = &mut self.totals;
        let (mut score, mut moves, mut is_bound) = (None, Vec::new(), false);
        let (mut number, mut depth, mut selective_depth) = (1, None, None);
        for fact in facts {
            match *fact {
                Fact::Count("nodes", nodes) => totals.nodes = nodes,
                Fact::Count("hashfull", filled) => totals.hash_permille = filled.min(1000) as u32,
                Fact::Count("tbhits", hits) => totals.tablebase_hits = hits,
                Fact::Count("multipv", rank) => number = rank,
                Fact::Count("depth", plies) => depth = plies.try_into().ok(),
                Fact::Count("seldepth", plies) => selective_depth = plies.try_into().ok(),
                Fact::Time(elapsed) => totals.elapsed = elapsed,
                // Narrow ranges keep a wild number from overflowing a caller's sums.
                Fact::Score(Score::Centipawns(lead)) => {
                    score = Some(Score::Centipawns(lead.clamp(-1 << 20, 1 << 20)));
                }
                Fact::Score(mate @ Score::Mate(-0x7fff..=0x7fff)) => score = Some(mate),
                Fact::LowerBound | Fact::UpperBound => is_bound = true,
                Fact::Pv(ref pv) => moves = legal_start(pv, position),
                _ => {}
            }
        }
        let (Some(score), Ok(number)) = (score, u8::try_from(number.saturating_sub(1))) else {
            return false;
        };
        // A bound, or a score without moves, says less than the line that it would replace.
        let says_less = |old: &Line| {
            !old.moves.is_empty() && (moves.is_empty() || is_bound && old.moves[0] == moves[0])
        };
        if self.lines.get(&number).is_some_and(says_less) {
            return false;
        }
        if number == 0 {
            totals.depth = depth.unwrap_or(totals.depth);
            totals.selective_depth = selective_depth.unwrap_or(totals.depth);
        }
        self.lines.insert(number, Line { score, moves });
        true
    }

    /// The depth, the nodes and the like, without lines.
    pub(super) fn totals(&self) -> &Report {
        &self.totals
    }

    /// The report of a search that goes on, once it has a move.
    pub(super) fn so_far(&self, most_lines: usize) -> Option<Report> {
        self.report(*self.lines.values().next()?.moves.first()?, most_lines)
    }

    /// The report whose first line starts with `best`, unless the engine never gave a score.
    pub(super) fn report(&self, best: Move, most_lines: usize) -> Option<Report> {
        let score = self.lines.values().next()?.score;
        let (chosen, others): (Vec<Line>, Vec<Line>) =
            self.lines.values().cloned().partition(|line| line.moves.first() == Some(&best));
        let mut lines =
            vec![chosen.into_iter().next().unwrap_or(Line { score, moves: vec![best] })];
        for line in others {
            // A depth that was cut short can leave one move under two numbers.
            if !line.moves.is_empty() && lines.iter().all(|kept| kept.moves[0] != line.moves[0]) {
                lines.push(line);
            }
        }
        lines.truncate(most_lines);
        Some(Report { lines, ..self.totals })
    }
}

/// The moves of `pv`, as far as they are legal.
fn legal_start(pv: &[&str], start: &Position) -> Vec<Move> {
    let mut position = *start;
    let play = |text| read_move(&position, text).ok().inspect(|&mv| position.play_unchecked(mv));
    pv.iter().copied().map_while(play).collect()
}
