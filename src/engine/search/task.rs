//! One search's question and totals, as all its threads see them.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::verdicts::Verdicts;
use crate::{
    Game, Move, Position, ZobristHash,
    engine::{
        Control, Limits, Pace, Report, corrections::Corrections, strength::Handicap, table::Table,
        time::TimeBudget,
    },
    syzygy::Tablebases,
};

/// Tablebases, and the most men with which to consult them.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Probes<'a> {
    pub(super) tablebases: &'a Tablebases,
    most_men: usize,
}

impl<'a> Probes<'a> {
    pub(in crate::engine) fn new(tablebases: &'a Tablebases, limit: usize) -> Probes<'a> {
        Probes { tablebases, most_men: limit.min(tablebases.max_pieces()) }
    }

    #[inline(always)]
    pub(super) fn cover(self, position: &Position) -> bool {
        position.board().occupied().count() <= self.most_men
    }
}

pub(in crate::engine) struct Task<'a> {
    pub(super) position: &'a Position,
    /// The earlier positions of the game that could still be repeated.
    pub(super) trail: Vec<ZobristHash>,
    /// The first moves to search.
    pub(super) candidates: Vec<Move>,
    pub(super) verdicts: Verdicts,
    pub(super) limits: &'a Limits,
    pub(super) control: &'a Control,
    pub(super) table: &'a Table,
    pub(super) corrections: &'a Corrections,
    /// The tables to probe below the root.
    pub(super) probes: Option<Probes<'a>>,
    pub(super) handicap: Option<Handicap>,
    pub(super) budget: TimeBudget,
    pub(super) most_nodes: u64,
    start: Instant,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Task<'a> {
    pub(in crate::engine) fn new(
        game: &'a Game,
        limits: &'a Limits,
        control: &'a Control,
        table: &'a Table,
        corrections: &'a Corrections,
        probes: Option<Probes<'a>>,
        handicap: Option<Handicap>,
    ) -> Task<'a> {
        let start = Instant::now();
        let position = game.position();
        let earlier = &game.positions()[..game.moves().len()];
        let reversible =
            &earlier[earlier.len().saturating_sub(position.halfmove_clock() as usize)..];
        let probes = probes.filter(|_| handicap.is_none());

        let mut candidates = position.legal_moves().to_vec();
        if limits.moves.iter().any(|mv| candidates.contains(mv)) {
            candidates.retain(|mv| limits.moves.contains(mv));
        }
        let verdicts = probes
            .filter(|probes| probes.cover(position))
            .map(|probes| Verdicts::new(probes.tablebases, game, &candidates))
            .unwrap_or_default();
        let budget = TimeBudget::new(limits, position.fullmove_number());
        let most_nodes = match limits.pace {
            Pace::NodeTime(node_time) => budget.nodes(node_time),
            _ => limits.nodes,
        };
        Task {
            position,
            trail: reversible.iter().map(Position::zobrist).collect(),
            candidates,
            limits,
            control,
            table,
            corrections,
            probes: probes.filter(|_| verdicts.need_probes()),
            handicap,
            budget,
            most_nodes: most_nodes.unwrap_or(u64::MAX),
            start,
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(verdicts.count() as u64),
            verdicts,
            finished: AtomicBool::new(false),
        }
    }

    fn elapsed(&self) -> Duration {
        match self.limits.pace {
            Pace::NodeTime(node_time) => {
                node_time * u32::try_from(self.nodes.load(Relaxed)).unwrap_or(u32::MAX)
            }
            _ => self.start.elapsed(),
        }
    }

    fn is_out_of_time(&self) -> bool {
        !self.control.is_pondering() && self.budget.is_spent(|| self.elapsed())
    }

    pub(super) fn must_stop(&self) -> bool {
        self.finished.load(Relaxed) || self.control.is_stopped() || self.is_out_of_time()
    }

    /// Ends the helpers' searches even if the caller's progress callback panics.
    pub(in crate::engine) fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.finished)
    }

    pub(in crate::engine) fn add_totals(&self, report: &mut Report) {
        report.nodes = self.nodes.load(Relaxed);
        report.tablebase_hits = self.tablebase_hits.load(Relaxed);
        report.elapsed = self.elapsed();
        if !self.is_self_play() {
            report.hash_permille = self.table.permille_used();
        }
    }

    /// Self-play searches are so short that reporting on them would be much of their cost.
    pub(super) fn is_self_play(&self) -> bool {
        self.limits.pace != Pace::RealTime
    }

    /// Cuts a line off where the game ends by a rule that the search does not see at once.
    pub(super) fn until_game_ends(&self, line: &[Move]) -> Vec<Move> {
        let (mut position, mut trail) = (*self.position, self.trail.clone());
        let last = line.iter().position(|&mv| {
            trail.push(position.zobrist());
            position.play_unchecked(mv);
            let repetitions = trail.iter().filter(|&&hash| hash == position.zobrist()).count();
            position.is_drawn(repetitions + 1)
        });
        line[..last.map_or(line.len(), |last| last + 1)].to_vec()
    }
}
