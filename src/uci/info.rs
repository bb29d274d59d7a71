//! `info` and `bestmove` lines: a [`Report`] written out.

use super::position::move_texts;
use crate::{
    CastlingStyle, Position,
    engine::{Line, Report, Score},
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
                let [win, draw, loss] = line.score.chances();
                score += &format!(" wdl {win} {draw} {loss}");
            }
            format!(
                "info depth {depth} seldepth {selective_depth} multipv {number} score {score} \
                 nodes {nodes} nps {speed} hashfull {hash_permille} tbhits {tablebase_hits} \
                 time {time} pv {}",
                move_texts(position, &line.moves, self.style).collect::<Vec<_>>().join(" ")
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
