//! The last hidden layer that was computed for each half of the board.
//!
//! When a king crosses the middle, every input of its side changes. Starting from the last position
//! in which it stood on that half leaves only a few men to add and remove.

use super::network::{Block, INPUTS, Network, Viewpoint};
use crate::{Board, Color, Piece, Role};

#[derive(Clone)]
pub(super) struct RefreshCache([Cached; Viewpoint::COUNT]);

#[derive(Clone)]
struct Cached {
    board: Board,
    neurons: Vec<Block>,
}

impl RefreshCache {
    pub(super) fn new(network: &Network) -> RefreshCache {
        let empty = Cached { board: Board::default(), neurons: network.row(INPUTS).to_vec() };
        RefreshCache(std::array::from_fn(|_| empty.clone()))
    }

    /// The hidden layer of `board` as `viewpoint` sees it.
    #[inline(always)]
    pub(super) fn neurons(
        &mut self,
        network: &Network,
        viewpoint: Viewpoint,
        board: &Board,
    ) -> &[Block] {
        let cached = &mut self.0[viewpoint.index()];
        for color in Color::ALL {
            for role in Role::ALL {
                let (then, now) = (cached.board.pieces(color, role), board.pieces(color, role));
                let row = |square| network.row(viewpoint.input(Piece::new(color, role), square));
                for square in now & !then {
                    for (sum, added) in cached.neurons.iter_mut().zip(row(square)) {
                        sum.add(added);
                    }
                }
                for square in then & !now {
                    for (sum, removed) in cached.neurons.iter_mut().zip(row(square)) {
                        sum.subtract(removed);
                    }
                }
            }
        }
        cached.board = *board;
        &cached.neurons
    }
}
