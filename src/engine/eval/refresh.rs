//! The last hidden layer that was computed for each viewpoint.
//!
//! When a king leaves its zone, every input of its side changes. Starting from the last position
//! in which it stood in the new zone leaves only a few men to add and remove.

use arrayvec::ArrayVec;

use super::{
    network::{Block, Network},
    shape::Viewpoint,
};
use crate::{Board, Color, Role};

#[derive(Clone)]
pub(super) struct RefreshCache(Vec<Cached>);

#[derive(Clone)]
struct Cached {
    board: Board,
    neurons: Vec<Block>,
}

impl RefreshCache {
    pub(super) fn new(network: &Network) -> RefreshCache {
        let biases = network.row(network.shape.bias_row(), network.shape.blocks);
        let empty = Cached { board: Board::default(), neurons: biases.to_vec() };
        RefreshCache(vec![empty; network.shape.viewpoints()])
    }

    /// Writes the hidden layer of `board`, as `viewpoint` sees it, to `neurons`.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        neurons: &mut [Block],
        network: &Network,
        viewpoint: Viewpoint,
        board: &Board,
    ) {
        let (cached, blocks) = (&mut self.0[viewpoint.index()], neurons.len());
        let mut changed = cached.board.by_color(Color::White) ^ board.by_color(Color::White);
        for role in Role::ALL {
            changed |= cached.board.by_role(role) ^ board.by_role(role);
        }
        let (mut added, mut removed) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        for (rows, board) in [(&mut added, board), (&mut removed, &cached.board)] {
            for square in changed & board.occupied() {
                if let Some(piece) = board.piece_at(square) {
                    rows.push(network.row(viewpoint.input(piece, square), blocks));
                }
            }
        }
        cached.board = *board;
        for (index, (neuron, cached)) in neurons.iter_mut().zip(&mut cached.neurons).enumerate() {
            let mut sum = *cached;
            for row in &added {
                sum.add(&row[index]);
            }
            for row in &removed {
                sum.subtract(&row[index]);
            }
            (*neuron, *cached) = (sum, sum);
        }
    }
}
