//! Another engine's `info` lines, gathered into a [`Report`].

use std::{collections::BTreeMap, str::FromStr, time::Duration};

use super::{position::read_move, split_at_word};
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
    /// Takes in what follows the word `info`, and says whether that changed a line.
    pub(super) fn add(&mut self, info: &str, position: &Position) -> bool {
        let info = split_at_word(info, "string").map_or(info, |(before, _)| before);
        let totals = &mut self.totals;
        totals.nodes = field(info, "nodes").unwrap_or(totals.nodes);
        totals.elapsed = field(info, "time").map_or(totals.elapsed, Duration::from_millis);
        totals.hash_permille = field(info, "hashfull").unwrap_or(totals.hash_permille);
        totals.tablebase_hits = field(info, "tbhits").unwrap_or(totals.tablebase_hits);

        // Narrow types keep a wild number from overflowing a caller's sums.
        let centipawns = field::<i64>(info, "cp").map(|it| it.clamp(-1 << 20, 1 << 20) as i32);
        let mate = field::<i16>(info, "mate").map(|moves| Score::Mate(moves.into()));
        let Some(score) = centipawns.map(Score::Centipawns).or(mate) else { return false };
        let Ok(number) = u8::try_from(field(info, "multipv").unwrap_or(1_usize).saturating_sub(1))
        else {
            return false;
        };
        let moves =
            split_at_word(info, "pv").map_or(Vec::new(), |(_, pv)| legal_start(pv, position));
        let is_bound = info.contains("lowerbound") || info.contains("upperbound");
        // A bound, or a score without moves, says less than the line that it would replace.
        let says_less = |old: &Line| {
            !old.moves.is_empty() && (moves.is_empty() || is_bound && old.moves[0] == moves[0])
        };
        if self.lines.get(&number).is_some_and(says_less) {
            return false;
        }
        if number == 0 {
            totals.depth = field(info, "depth").unwrap_or(totals.depth);
            totals.selective_depth = field(info, "seldepth").unwrap_or(totals.depth);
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

/// The value after the word `name`.
pub(super) fn field<T: FromStr>(info: &str, name: &str) -> Option<T> {
    split_at_word(info, name)?.1.split_whitespace().next()?.parse().ok()
}

/// The moves of `pv`, as far as they are legal.
fn legal_start(pv: &str, start: &Position) -> Vec<Move> {
    let mut position = *start;
    let play = |text| read_move(&position, text).ok().inspect(|&mv| position.play_unchecked(mv));
    pv.split_whitespace().map_while(play).collect()
}
