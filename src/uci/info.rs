//! `info` and `bestmove` lines: a [`Report`] written out, and gathered up again.

use std::{collections::BTreeMap, time::Duration};

use super::{
    position::{read_move, write_moves},
    split_at_word,
};
use crate::{
    CastlingStyle, Move, Position,
    engine::{Chances, Line, Report, Score},
};

/// The options that change how a report is written.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub(super) style: CastlingStyle,
    pub(super) shows_wdl: bool,
}

impl Format {
    /// One `info` line for each line of the report.
    pub(super) fn info(self, report: &Report, position: &Position) -> String {
        let Report { depth, selective_depth, nodes, hash_permille, tablebase_hits, .. } = report;
        let (speed, time) = (report.nodes_per_second(), report.elapsed.as_millis());
        let info = |(number, line): (usize, &Line)| {
            let mut score = match line.score {
                Score::Centipawns(advantage) => format!("cp {advantage}"),
                Score::Mate(moves) => format!("mate {moves}"),
            };
            if line.moves.is_empty() {
                return format!("info depth 0 score {score}");
            }
            if self.shows_wdl {
                let Chances { win, draw, loss } = line.score.chances();
                score += &format!(" wdl {win} {draw} {loss}");
            }
            format!(
                "info depth {depth} seldepth {selective_depth} multipv {number} score {score} \
                 nodes {nodes} nps {speed} hashfull {hash_permille} tbhits {tablebase_hits} \
                 time {time} pv{}",
                write_moves(position, &line.moves, self.style)
            )
        };
        (1..).zip(&report.lines).map(info).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn best_move(self, report: &Report, position: &Position) -> String {
        let Some(best) = report.best_move() else { return "bestmove (none)".into() };
        let reply = report.ponder_move().map(|reply| position.after(best).uci(reply, self.style));
        let ponder = reply.map(|reply| format!(" ponder {reply}")).unwrap_or_default();
        format!("bestmove {}{ponder}", position.uci(best, self.style))
    }
}

/// The report for a position without a legal move.
pub(super) fn without_moves(is_check: bool) -> Report {
    let score = if is_check { Score::Mate(0) } else { Score::Centipawns(0) };
    Report { lines: vec![Line { score, moves: Vec::new() }], ..Report::default() }
}

/// What another engine has said so far in one search.
#[derive(Default)]
pub(super) struct Gathered {
    totals: Report,
    /// By their `multipv` numbers.
    lines: BTreeMap<u8, Line>,
}

impl Gathered {
    /// Takes in what follows the word `info`.
    pub(super) fn add(&mut self, info: &str, position: &Position) {
        let info = split_at_word(info, "string").map_or(info, |(before, _)| before);
        let totals = &mut self.totals;
        totals.nodes = field(info, "nodes").unwrap_or(totals.nodes);
        totals.elapsed = field(info, "time").map_or(totals.elapsed, Duration::from_millis);
        totals.hash_permille = field(info, "hashfull").unwrap_or(totals.hash_permille);
        totals.tablebase_hits = field(info, "tbhits").unwrap_or(totals.tablebase_hits);

        // Narrow types keep a wild number from overflowing a caller's sums.
        let centipawns = field::<i64>(info, "cp").map(|it| it.clamp(-1 << 20, 1 << 20) as i32);
        let mate = field::<i16>(info, "mate").map(|moves| Score::Mate(moves.into()));
        let Some(score) = centipawns.map(Score::Centipawns).or(mate) else { return };
        let Ok(number) = u8::try_from(field(info, "multipv").unwrap_or(1_usize).saturating_sub(1))
        else {
            return;
        };
        let moves =
            split_at_word(info, "pv").map_or(Vec::new(), |(_, pv)| legal_start(pv, position));
        let is_bound = info.contains("lowerbound") || info.contains("upperbound");
        // A bound, or a score without moves, says less than the line that it would replace.
        let says_less = |old: &Line| {
            !old.moves.is_empty() && (moves.is_empty() || is_bound && old.moves[0] == moves[0])
        };
        if self.lines.get(&number).is_some_and(says_less) {
            return;
        }
        if number == 0 {
            totals.depth = field(info, "depth").unwrap_or(totals.depth);
            totals.selective_depth = field(info, "seldepth").unwrap_or(totals.depth);
        }
        self.lines.insert(number, Line { score, moves });
    }

    /// The report whose first line starts with `best`, unless the engine never gave a score.
    pub(super) fn finish(self, best: Move) -> Option<Report> {
        let score = self.lines.values().next()?.score;
        let (chosen, others): (Vec<Line>, Vec<Line>) =
            self.lines.into_values().partition(|line| line.moves.first() == Some(&best));
        let mut lines =
            vec![chosen.into_iter().next().unwrap_or(Line { score, moves: vec![best] })];
        for line in others {
            // A depth that was cut short can leave one move under two numbers.
            if !line.moves.is_empty() && lines.iter().all(|kept| kept.moves[0] != line.moves[0]) {
                lines.push(line);
            }
        }
        Some(Report { lines, ..self.totals })
    }
}

fn field<T: std::str::FromStr>(info: &str, name: &str) -> Option<T> {
    split_at_word(info, name)?.1.split_whitespace().next()?.parse().ok()
}

/// The moves of `pv`, as far as they are legal.
fn legal_start(pv: &str, start: &Position) -> Vec<Move> {
    let mut position = *start;
    let play = |text| read_move(&position, text).ok().inspect(|&mv| position.play_unchecked(mv));
    pv.split_whitespace().map_while(play).collect()
}
