//! The hidden layer along the line being searched, brought up to date only when it is needed.

use std::sync::Arc;

use super::{
    network::{
        BUILT_IN_SHAPE, Block, CENTIPAWNS_PER_UNIT, HIDDEN_ONE, Network, OUTPUT_ONE, bucket,
    },
    refresh::RefreshCache,
    shape::{LANES, Viewpoint},
    simd::weighted_squares,
};
use crate::{
    ByColor, Color, Move, Piece, Position, Role, Square,
    cpu::Cpu,
    engine::{
        stack::Stack,
        value::{MAX_PLY, Ply, Value},
    },
    rules::MoveKind,
};

/// How a ply differs from the one before it.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Change {
    mv: Move,
    mover: Color,
    victim: Option<Role>,
    /// Where the rook stood, if the move castles.
    rook: Square,
    /// Whether the mover's king has left its zone, which changes all the inputs of its side.
    is_new_view: bool,
    is_applied: ByColor<bool>,
}

/// Evaluates the positions along the line being searched.
#[derive(Clone)]
pub(in crate::engine) struct Evaluator {
    network: Arc<Network>,
    /// For each side, a row of neurons for each ply.
    neurons: ByColor<Vec<Block>>,
    changes: Stack<Change>,
    top: Ply,
    cache: RefreshCache,
}

impl Evaluator {
    pub(in crate::engine) fn new(network: Arc<Network>) -> Evaluator {
        let neurons =
            ByColor::from_fn(|_| vec![Block([0; LANES]); (MAX_PLY + 1) * network.shape.blocks]);
        let unused = Change {
            mv: Move::new(MoveKind::King, Square::A1, Square::A1),
            mover: Color::White,
            victim: None,
            rook: Square::A1,
            is_new_view: false,
            is_applied: ByColor::default(),
        };
        Evaluator {
            cache: RefreshCache::new(&network),
            network,
            neurons,
            changes: Stack::new(unused),
            top: 0,
        }
    }

    /// Makes the next position that is evaluated or moved from the root.
    pub(in crate::engine) fn reset(&mut self) {
        self.top = 0;
        self.changes[0].is_applied = ByColor::default();
    }

    #[inline(always)]
    pub(in crate::engine) fn push(&mut self, position: &Position, mv: Move) {
        let (mover, mut rook, mut is_new_view) = (position.turn(), Square::A1, false);
        if mv.role() == Role::King {
            let shape = &self.network.shape;
            is_new_view = shape.viewpoint(mover, mv.from()) != shape.viewpoint(mover, mv.to());
            if let Some(side) = mv.castling_side() {
                rook = position.castling_rook(mover, side).unwrap_or(rook);
            }
        }
        let (victim, is_applied) = (position.captured(mv), ByColor::default());
        self.top += 1;
        self.changes[self.top] = Change { mv, mover, victim, rook, is_new_view, is_applied };
    }

    #[inline(always)]
    pub(in crate::engine) fn pop(&mut self) {
        self.top -= 1;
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
        let (network, top) = (&*self.network, self.top);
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

    /// Updates from the nearest ply that is up to date, unless the king has since left its zone.
    #[inline(always)]
    fn catch_up(&mut self, color: Color, position: &Position, blocks: usize) {
        let viewpoint = self.network.shape.viewpoint(color, position.king(color));
        let (top, mut base) = (self.top, self.top);
        while !self.changes[base].is_applied[color] {
            if (base == 0) | (self.changes[base].is_new_view & (self.changes[base].mover == color))
            {
                let neurons = &mut self.neurons[color][top * blocks..][..blocks];
                self.cache.fill(neurons, &self.network, viewpoint, position.board());
                self.changes[top].is_applied[color] = true;
                return;
            }
            base -= 1;
        }
        for ply in base + 1..top + 1 {
            self.update(color, viewpoint, ply, blocks);
        }
    }

    #[inline(always)]
    fn update(&mut self, color: Color, viewpoint: Viewpoint, ply: Ply, blocks: usize) {
        let (network, Change { mv, mover, victim, rook, .. }) = (&*self.network, self.changes[ply]);
        let (before, after) =
            self.neurons[color][(ply - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
        let row = |owner, role, square| {
            network.row(viewpoint.input(Piece::new(owner, role), square), blocks)
        };
        let dropped = row(mover, mv.promotion().unwrap_or(mv.role()), mv.to());
        let lifted = row(mover, mv.role(), mv.from());
        if let Some(victim) = victim {
            let square = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
            apply(before, after, [dropped], [lifted, row(!mover, victim, square)]);
        } else if let Some(side) = mv.castling_side() {
            let rook_dropped = row(mover, Role::Rook, side.rook_target(mover));
            apply(before, after, [dropped, rook_dropped], [lifted, row(mover, Role::Rook, rook)]);
        } else {
            apply(before, after, [dropped], [lifted]);
        }
        self.changes[ply].is_applied[color] = true;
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
            incremental.reset();
            while let Some(&position) = line.last().filter(|_| line.len() < MAX_PLY) {
                if rng.random_bool(0.3) {
                    let mut fresh = unused.clone();
                    fresh.reset();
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
