//! The hidden layer along the line being searched, brought up to date only when it is needed.

use std::sync::Arc;

use super::{
    network::{
        BUILT_IN_SHAPE, Block, CENTIPAWNS_PER_UNIT, HIDDEN_ONE, LANES, Network, OUTPUT_ONE, bucket,
    },
    refresh::RefreshCache,
    shape::Viewpoint,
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
struct Level {
    change: Change,
    viewpoints: ByColor<Viewpoint>,
    is_current: ByColor<bool>,
}

/// Evaluates the positions along the line being searched.
#[derive(Clone)]
pub(in crate::engine) struct Evaluator {
    network: Arc<Network>,
    /// For each side, a row of neurons for each ply.
    neurons: ByColor<Vec<Block>>,
    levels: Vec<Level>,
    cache: RefreshCache,
}

impl Evaluator {
    pub(in crate::engine) fn new(network: Arc<Network>) -> Evaluator {
        let neurons =
            ByColor::from_fn(|_| vec![Block([0; LANES]); (MAX_PLY + 1) * network.shape.blocks]);
        let cache = RefreshCache::new(&network);
        Evaluator { network, neurons, levels: Vec::with_capacity(MAX_PLY + 1), cache }
    }

    pub(in crate::engine) fn reset(&mut self, position: &Position) {
        let unused = (Piece::new(Color::White, Role::Pawn), Square::A1);
        let change =
            Change { lifted: unused, dropped: unused, also_lifted: None, also_dropped: None };
        let viewpoints =
            ByColor::from_fn(|color| self.network.shape.viewpoint(color, position.king(color)));
        self.levels.clear();
        self.levels.push(Level { change, viewpoints, is_current: ByColor::default() });
    }

    #[inline(always)]
    pub(in crate::engine) fn push(&mut self, position: &Position, mv: Move) {
        let us = position.turn();
        let victim_square = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
        let mut change = Change {
            lifted: (Piece::new(us, mv.role()), mv.from()),
            dropped: (Piece::new(us, mv.promotion().unwrap_or(mv.role())), mv.to()),
            also_lifted: position.captured(mv).map(|role| (Piece::new(!us, role), victim_square)),
            also_dropped: None,
        };
        let mut viewpoints = self.levels[self.levels.len() - 1].viewpoints;
        if mv.role() == Role::King {
            viewpoints[us] = self.network.shape.viewpoint(us, mv.to());
            if let Some(side) = mv.castling_side() {
                let rook = Piece::new(us, Role::Rook);
                change.also_lifted = position.castling_rook(us, side).map(|square| (rook, square));
                change.also_dropped = Some((rook, side.rook_target(us)));
            }
        }
        self.levels.push(Level { change, viewpoints, is_current: ByColor::default() });
    }

    #[inline(always)]
    pub(in crate::engine) fn pop(&mut self) {
        self.levels.pop();
    }

    #[inline(always)]
    pub(in crate::engine) fn network_value(&mut self, cpu: Cpu, position: &Position) -> Value {
        // The first arm has a constant width, so its loops unroll.
        match self.network.shape.blocks {
            blocks if blocks == BUILT_IN_SHAPE.blocks => {
                self.forward(cpu, position, BUILT_IN_SHAPE.blocks)
            }
            blocks => self.forward(cpu, position, blocks),
        }
    }

    #[inline(always)]
    fn forward(&mut self, cpu: Cpu, position: &Position, blocks: usize) -> Value {
        for color in Color::ALL {
            self.catch_up(color, position, blocks);
        }
        let (network, top) = (&*self.network, self.levels.len() - 1);
        let bucket = bucket(position.board().occupied().count());
        let mut sum = 0_i32;
        for (side, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let weights = network.row(network.shape.output_row(bucket) + side, blocks);
            sum = sum.wrapping_add(weighted_squares(
                cpu,
                &self.neurons[color][top * blocks..][..blocks],
                weights,
            ));
        }
        let output = sum / HIDDEN_ONE + i32::from(network.output_biases[bucket]);
        (i64::from(output) * i64::from(CENTIPAWNS_PER_UNIT) / i64::from(HIDDEN_ONE * OUTPUT_ONE))
            as Value
    }

    /// Updates from the nearest current ply, unless the king has since left its zone.
    #[inline(always)]
    fn catch_up(&mut self, color: Color, position: &Position, blocks: usize) {
        let top = self.levels.len() - 1;
        let mut base = top;
        while !self.levels[base].is_current[color] {
            if base == 0
                || self.levels[base - 1].viewpoints[color] != self.levels[top].viewpoints[color]
            {
                return self.recompute(color, top, position, blocks);
            }
            base -= 1;
        }
        for ply in base + 1..top + 1 {
            self.update(color, ply, blocks);
        }
    }

    #[inline(always)]
    fn recompute(&mut self, color: Color, ply: Ply, position: &Position, blocks: usize) {
        let viewpoint = self.levels[ply].viewpoints[color];
        let neurons = &mut self.neurons[color][ply * blocks..][..blocks];
        self.cache.fill(neurons, &self.network, viewpoint, position.board());
        self.levels[ply].is_current[color] = true;
    }

    #[inline(always)]
    fn update(&mut self, color: Color, ply: Ply, blocks: usize) {
        let (network, level) = (&*self.network, &mut self.levels[ply]);
        let (change, viewpoint) = (&level.change, level.viewpoints[color]);
        let (before, after) =
            self.neurons[color][(ply - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
        let row = |(piece, square): Placed| network.row(viewpoint.input(piece, square), blocks);
        let (dropped, lifted) = (row(change.dropped), row(change.lifted));
        match (change.also_dropped, change.also_lifted) {
            (Some(rook_to), Some(rook_from)) => {
                apply(before, after, [dropped, row(rook_to)], [lifted, row(rook_from)])
            }
            (None, Some(victim)) => apply(before, after, [dropped], [lifted, row(victim)]),
            _ => apply(before, after, [dropped], [lifted]),
        }
        level.is_current[color] = true;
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
        let zoned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/fixtures/network-v2.bin");
        compare_along_random_lines(Network::built_in());
        compare_along_random_lines(Arc::new(Network::open(zoned.as_ref()).unwrap()));
    }

    fn compare_along_random_lines(network: Arc<Network>) {
        let mut rng = StdRng::seed_from_u64(1);
        let mut incremental = Evaluator::new(network);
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
                    let expected = fresh.network_value(Cpu::PORTABLE, &position);
                    let cpu = *levels.choose(&mut rng).unwrap();
                    let found = simd::run(
                        cpu,
                        #[inline(always)]
                        || incremental.network_value(cpu, &position),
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
