//! Numbers the placements of the pawns that lead a table.
//!
//! The leader is the pawn nearest to the edge, and of those the one furthest back. The board is
//! mirrored to bring it to the queenside, and each of those four files has its own subtables.

use arrayvec::ArrayVec;

use super::{combinations, material::MAX_MEN, symmetry::Symmetry};
use crate::{Bitboard, File, Rank, Square};

pub(super) const FILES: [File; 4] = [File::A, File::B, File::C, File::D];

/// The leader's file, once mirrored.
pub(super) fn file(pawns: Bitboard) -> Option<File> {
    leader(pawns).map(|leader| FILES[distance_from_edge(leader)])
}

/// How many placements of `pawns` have their leader on `file`.
pub(super) fn placements(file: File, pawns: usize) -> u64 {
    placements_before(Square::new(file, Rank::Eighth), pawns)
}

/// How to mirror the board, and the index of the pawns among the placements for their file.
pub(super) fn index(pawns: Bitboard) -> Option<(Symmetry, u64)> {
    let leader = leader(pawns)?;
    let symmetry = Symmetry { flips_files: leader.file() > File::D, ..Symmetry::default() };
    let mut followers: ArrayVec<usize, MAX_MEN> =
        symmetry.squares(pawns ^ leader).into_iter().map(precedence).collect();
    followers.sort_unstable();
    let before = placements_before(symmetry.square(leader), followers.len() + 1);
    Some((symmetry, before + combinations::index(followers)))
}

/// The placements whose leader stands further back on the same file.
fn placements_before(leader: Square, pawns: usize) -> u64 {
    let behind = &Rank::ALL[1..leader.rank().index()];
    let led_from =
        |&rank| combinations::count(precedence(Square::new(leader.file(), rank)), pawns - 1);
    behind.iter().map(led_from).sum()
}

fn leader(pawns: Bitboard) -> Option<Square> {
    pawns.into_iter().max_by_key(|&pawn| precedence(pawn))
}

/// Falls from 47 to 0 along `a2`, `h2`, `a3` … `h7`, `b2` … `e7`. So it is also the number of
/// squares that are left for a leader's followers.
fn precedence(pawn: Square) -> usize {
    let is_kingside = pawn.file() > File::D;
    47 - 12 * distance_from_edge(pawn) - 2 * (pawn.rank().index() - 1) - usize::from(is_kingside)
}

fn distance_from_edge(square: Square) -> usize {
    let file = square.file().index();
    file.min(7 - file)
}
