//! The calm positions of self-play games, in memory, split into training and held-out games.

use std::path::PathBuf;

use anyhow::ensure;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    CENTIPAWNS_PER_LOGIT,
    record::{self, Record},
    sigmoid,
};
use crate::{Bitboard, Color, Move, Piece, Position, Role, Square};

/// One game in this many is held out.
const HELD_OUT_EVERY: u32 = 50;
/// Beyond this, a score is a mate or the hunt of a bare king, and not an evaluation.
const LARGEST_SCORE: u16 = 3000;

/// A position turned so that White is to move, with what is known of its value, in 32 bytes.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    occupied: Bitboard,
    /// Four bits for each occupied square, in order.
    pieces: [u8; 16],
    kings: [Square; 2],
    /// The expected result to learn, from 0 for a loss to 1 for a win.
    pub(crate) target: f32,
}

impl Sample {
    pub(crate) fn new(position: &Position, target: f32) -> Sample {
        let (us, board) = (position.turn(), position.board());
        let occupied =
            board.occupied().into_iter().map(|square| square.relative_to(us)).collect::<Bitboard>();
        let mut pieces = [0; 16];
        for (index, square) in occupied.into_iter().enumerate() {
            let square = square.relative_to(us);
            let code = board.role_or_pawn_at(square) as u8 * 2
                + u8::from(board.by_color(!us).contains(square));
            pieces[index / 2] |= code << (index % 2 * 4);
        }
        let kings = [us, !us].map(|color| position.king(color).relative_to(us));
        Sample { occupied, pieces, kings, target }
    }

    #[inline(always)]
    pub(crate) fn men(&self) -> usize {
        self.occupied.count()
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied.into_iter().enumerate().map(|(index, square)| {
            let code = usize::from(self.pieces[index / 2 % 16] >> (index % 2 * 4) & 15);
            (square, Piece::new(Color::ALL[code % 2], Role::ALL[(code / 2).min(5)]))
        })
    }
}

/// How a position's target is made from its score and from how its game went on.
#[derive(Clone, Copy)]
pub(crate) struct Blend {
    /// The weight of the next position's outlook against this one's score, as in TD(λ). It sees
    /// further than a shallow search, with far less noise than the result.
    pub(crate) lookahead: f32,
    /// The weight of the game's result against that outlook.
    pub(crate) result_share: f32,
}

#[derive(Default)]
pub(crate) struct Dataset {
    pub(crate) training: Vec<Sample>,
    pub(crate) held_out: Vec<Sample>,
    pub(crate) games: usize,
    /// All scored positions, calm or not.
    pub(crate) positions: usize,
    pub(crate) damaged_bytes: usize,
}

impl Dataset {
    pub(crate) fn load(paths: &[PathBuf], blend: Blend) -> anyhow::Result<Dataset> {
        let mut dataset = Dataset::default();
        dataset.damaged_bytes = record::read_files(paths, |record| dataset.add(record, blend))?;
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "too few games to train on some and hold out others"
        );
        Ok(dataset)
    }

    pub(super) fn shuffle(&mut self, seed: u64) {
        self.training.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    }

    fn add(&mut self, record: &Record, blend: Blend) {
        self.games += 1;
        self.positions += record.scored_positions();
        let samples = if record.id.index.is_multiple_of(HELD_OUT_EVERY) {
            &mut self.held_out
        } else {
            &mut self.training
        };
        let mut plies = Vec::with_capacity(record.plies.len());
        record.replay(|position, mv, score| plies.push((*position, mv, score)));
        let mut outlook = None;
        for (position, mv, score) in plies.into_iter().rev() {
            let result = f32::from(record.half_points(position.turn())) / 2.0;
            let opinion = sigmoid(f32::from(score) / CENTIPAWNS_PER_LOGIT);
            let later = outlook.map_or(result, |opponents: f32| 1.0 - opponents);
            let here = *outlook.insert(opinion + blend.lookahead * (later - opinion));
            if is_calm(&position, mv) && score.unsigned_abs() <= LARGEST_SCORE {
                samples.push(Sample::new(&position, here + blend.result_share * (result - here)));
            }
        }
    }
}

/// The search settles checks and exchanges itself, so the evaluation need not learn them.
fn is_calm(position: &Position, best: Move) -> bool {
    !position.is_capture(best) && best.promotion().is_none() && !position.is_check()
}
