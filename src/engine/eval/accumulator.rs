//! The hidden layer along the line being searched, brought up to date only when it is needed.

use std::sync::Arc;

use super::{
    network::{Block, CENTIPAWNS_PER_UNIT, HIDDEN_ONE, LANES, Network, OUTPUT_ONE, Viewpoint},
    refresh::RefreshCache,
    simd::weighted_squares,
};
use crate::{
    ByColor, Color, Move, Piece, Position, Role, Square,
    cpu::Cpu,
    engine::value::{MAX_PLY, Ply, Value},
};

type Placed = (Piece, Square);

/// How a ply differs from the one before it.
#[derive(Clone, Copy)]
struct Change {
    lifted: Placed,
    dropped: Placed,
    /// What is captured, or the castling rook.
    also_lifted: Option<Placed>,
    also_dropped: Option<Placed>,
}

#[derive(Clone, Copy)]
struct Step {
    change: Change,
    viewpoints: ByColor<Viewpoint>,
    is_current: ByColor<bool>,
}

#[derive(Clone)]
pub(crate) struct Accumulators {
    network: Arc<Network>,
    /// For each side, a row of neurons for each ply.
    neurons: ByColor<Vec<Block>>,
    steps: Vec<Step>,
    cache: RefreshCache,
}

impl Accumulators {
    pub(crate) fn new(network: Arc<Network>) -> Accumulators {
        let neurons =
            ByColor::from_fn(|_| vec![Block([0; LANES]); (MAX_PLY + 1) * network.width().blocks()]);
        let cache = RefreshCache::new(&network);
        Accumulators { network, neurons, steps: Vec::with_capacity(MAX_PLY + 1), cache }
    }

    pub(crate) fn reset(&mut self, position: &Position) {
        let unused = (Piece::new(Color::White, Role::Pawn), Square::A1);
        let change =
            Change { lifted: unused, dropped: unused, also_lifted: None, also_dropped: None };
        let viewpoints = ByColor::from_fn(|color| Viewpoint::new(color, position.king(color)));
        self.steps.clear();
        self.steps.push(Step { change, viewpoints, is_current: ByColor::default() });
    }

    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position, mv: Move) {
        let us = position.turn();
        let victim_square = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
        let mut change = Change {
            lifted: (Piece::new(us, mv.role()), mv.from()),
            dropped: (Piece::new(us, mv.promotion().unwrap_or(mv.role())), mv.to()),
            also_lifted: position.captured(mv).map(|role| (Piece::new(!us, role), victim_square)),
            also_dropped: None,
        };
        let mut viewpoints = self.steps[self.steps.len() - 1].viewpoints;
        if mv.role() == Role::King {
            viewpoints[us] = Viewpoint::new(us, mv.to());
            if let Some(side) = mv.castling_side() {
                let rook = Piece::new(us, Role::Rook);
                change.also_lifted = position.castling_rook(us, side).map(|square| (rook, square));
                change.also_dropped = Some((rook, side.rook_target(us)));
            }
        }
        self.steps.push(Step { change, viewpoints, is_current: ByColor::default() });
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.steps.pop();
    }

    /// The value of `position`, which the pushed moves lead to. Null moves need no push.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, cpu: Cpu, position: &Position) -> Value {
        let (us, top, blocks) =
            (position.turn(), self.steps.len() - 1, self.network.width().blocks());
        for color in Color::ALL {
            self.catch_up(color, position);
        }
        let ([ours, theirs], bias) = self.network.output(position.board().occupied().count());
        let neurons = |color| &self.neurons[color][top * blocks..][..blocks];
        let sum = weighted_squares(cpu, neurons(us), ours).wrapping_add(weighted_squares(
            cpu,
            neurons(!us),
            theirs,
        ));
        ((i64::from(sum / HIDDEN_ONE + bias) * i64::from(CENTIPAWNS_PER_UNIT))
            / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as Value
    }

    /// Updates from the nearest current ply, unless the king has since crossed the middle.
    #[inline(always)]
    fn catch_up(&mut self, color: Color, position: &Position) {
        let top = self.steps.len() - 1;
        let mut base = top;
        while !self.steps[base].is_current[color] {
            if base == 0
                || self.steps[base - 1].viewpoints[color] != self.steps[top].viewpoints[color]
            {
                return self.recompute(color, top, position);
            }
            base -= 1;
        }
        for ply in base + 1..top + 1 {
            self.update(color, ply);
        }
    }

    #[inline(always)]
    fn recompute(&mut self, color: Color, ply: Ply, position: &Position) {
        let (network, viewpoint) = (&*self.network, self.steps[ply].viewpoints[color]);
        let blocks = network.width().blocks();
        let neurons = &mut self.neurons[color][ply * blocks..][..blocks];
        neurons.copy_from_slice(self.cache.neurons(network, viewpoint, position.board()));
        self.steps[ply].is_current[color] = true;
    }

    #[inline(always)]
    fn update(&mut self, color: Color, ply: Ply) {
        let (network, step) = (&*self.network, &mut self.steps[ply]);
        let (blocks, change, viewpoint) =
            (network.width().blocks(), &step.change, step.viewpoints[color]);
        let (before, after) =
            self.neurons[color][(ply - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
        let row = |(piece, square): Placed| network.row(viewpoint.input(piece, square));
        let (dropped, lifted) = (row(change.dropped), row(change.lifted));
        match (change.also_dropped, change.also_lifted) {
            (Some(rook_to), Some(rook_from)) => {
                apply(before, after, [dropped, row(rook_to)], [lifted, row(rook_from)])
            }
            (None, Some(victim)) => apply(before, after, [dropped], [lifted, row(victim)]),
            _ => apply(before, after, [dropped], [lifted]),
        }
        step.is_current[color] = true;
    }
}

#[inline(always)]
fn apply<const ADDED: usize, const REMOVED: usize>(
    before: &[Block],
    after: &mut [Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, (before, after)) in before.iter().zip(after).enumerate() {
        let mut sum = *before;
        for row in &added {
            sum.add(&row[index]);
        }
        for row in &removed {
            sum.subtract(&row[index]);
        }
        *after = sum;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::{super::simd, *};

    #[test]
    fn incremental_tuned_values_equal_recomputed_portable_ones() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut incremental = Accumulators::new(Network::built_in());
        let unused = incremental.clone();
        let levels: Vec<Cpu> = Cpu::available().collect();
        let (mut castlings, mut en_passants, mut promotions) = (0, 0, 0);
        for game in 0..300 {
            let mut line =
                vec![Position::chess960(if game % 2 == 0 { 518 } else { game * 3 }).unwrap()];
            incremental.reset(&line[0]);
            while let Some(&position) = line.last().filter(|_| line.len() < MAX_PLY) {
                if rng.random_bool(0.3) {
                    let mut fresh = unused.clone();
                    fresh.reset(&position);
                    let expected = fresh.evaluate(Cpu::PORTABLE, &position);
                    let cpu = *levels.choose(&mut rng).unwrap();
                    let found = simd::run(
                        cpu,
                        #[inline(always)]
                        || incremental.evaluate(cpu, &position),
                    );
                    assert_eq!(found, expected, "{position} with {cpu:?}");
                }
                if line.len() > 1 && rng.random_bool(0.1) {
                    line.pop();
                    incremental.pop();
                    continue;
                }
                let moves = position.legal_moves();
                let rare =
                    moves.iter().find(|mv| mv.castling_side().is_some() || mv.is_en_passant());
                let Some(&mv) = rare.or(moves.choose(&mut rng)) else { break };
                castlings += usize::from(mv.castling_side().is_some());
                en_passants += usize::from(mv.is_en_passant());
                promotions += usize::from(mv.promotion().is_some());
                incremental.push(&position, mv);
                line.push(position.after(mv));
            }
        }
        assert!(castlings.min(en_passants).min(promotions) >= 20);
    }
}
