//! Turns a position into its index in a subtable.
//!
//! The men form groups: the leaders, then each set of identical men. A group's placement on the
//! squares that earlier groups leave free is one digit of the index. The header lists the men, and
//! says which digits belong to the leaders and to the other side's pawns.

use arrayvec::ArrayVec;

use super::{
    combinations, leading_pawns,
    leading_pieces::{self, KING_PLACEMENTS, TRIO_PLACEMENTS},
    material::{MAX_MEN, MaterialKey},
};
use crate::{Bitboard, Board, Color, File, Piece, Role};

/// A board as a table sees it, which may be from Black's side with the colours swapped.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) board: &'a Board,
    pub(super) is_swapped: bool,
}

impl View<'_> {
    pub(super) fn color(self, color: Color) -> Color {
        if self.is_swapped { !color } else { color }
    }

    pub(super) fn squares(self, piece: Piece) -> Bitboard {
        let squares = self.board.pieces(self.color(piece.color), piece.role);
        if self.is_swapped { Bitboard(squares.0.swap_bytes()) } else { squares }
    }
}

pub(super) struct Layout {
    leaders: Leaders,
    leaders_weight: u64,
    followers: ArrayVec<Group, MAX_MEN>,
    size: u64,
}

#[derive(Clone, Copy)]
enum Leaders {
    /// All the pawns of one side.
    Pawns(Piece),
    /// Three men that have no twins.
    Trio([Piece; 3]),
    /// The kings, if every other man has a twin.
    Kings([Piece; 2]),
}

struct Group {
    piece: Piece,
    /// What one step of this group's digit adds to the index.
    weight: u64,
}

impl Layout {
    /// Takes the men of a legal ending, and the digits of the leaders and of any following pawns,
    /// counted from the lowest. `file` is that of the leading pawn.
    pub(super) fn new(men: &[Piece], fixed_digits: &[u8], file: File) -> Option<Layout> {
        let material = MaterialKey::new(men.iter().copied());
        let (leaders, leader_count, leader_placements) = Leaders::new(men, material, file)?;

        let mut placed = leader_count;
        let mut radices = vec![leader_placements];
        let mut followers = ArrayVec::new();
        for twins in men[leader_count..].chunk_by(Piece::eq) {
            let piece = twins[0];
            let is_pawn = piece.role == Role::Pawn;
            if twins.len() != material.count(piece) || is_pawn && placed != leader_count {
                return None;
            }
            radices.push(combinations::count(domain(piece).count() - placed, twins.len()));
            followers.push(Group { piece, weight: 0 });
            placed += twins.len();
        }

        let mut layout = Layout { leaders, leaders_weight: 0, followers, size: 1 };
        let mut other_groups = fixed_digits.len()..radices.len();
        for digit in 0..radices.len() {
            let fixed = fixed_digits.iter().position(|&fixed| usize::from(fixed) == digit);
            let group = fixed.or_else(|| other_groups.next())?;
            match group.checked_sub(1) {
                Some(follower) => layout.followers[follower].weight = layout.size,
                None => layout.leaders_weight = layout.size,
            }
            layout.size *= radices[group];
        }
        Some(layout)
    }

    /// How many indices there are.
    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn leading_pawn(&self) -> Option<Piece> {
        match self.leaders {
            Leaders::Pawns(pawn) => Some(pawn),
            Leaders::Trio(_) | Leaders::Kings(_) => None,
        }
    }

    /// The index of a legal position with this layout's men.
    pub(super) fn index(&self, view: View) -> Option<u64> {
        let square = |piece| view.squares(piece).first_or_a1();
        let (leaders, (symmetry, digit)) = match self.leaders {
            Leaders::Pawns(pawn) => {
                let pawns = view.squares(pawn);
                (pawns, leading_pawns::index(pawns)?)
            }
            Leaders::Trio(trio) => {
                let trio = trio.map(square);
                (Bitboard::from_iter(trio), leading_pieces::index_trio(trio)?)
            }
            Leaders::Kings(kings) => {
                let kings = kings.map(square);
                (Bitboard::from_iter(kings), leading_pieces::index_kings(kings)?)
            }
        };
        let mut index = digit * self.leaders_weight;
        let mut taken = symmetry.squares(leaders);
        for group in &self.followers {
            let twins = symmetry.squares(view.squares(group.piece));
            let free = domain(group.piece) & !taken;
            let places = twins.into_iter().map(|twin| combinations::place(twin, free));
            index += combinations::index(places) * group.weight;
            taken |= twins;
        }
        Some(index)
    }
}

impl Leaders {
    /// The leaders among `men`, how many they are, and in how many ways they can stand.
    fn new(men: &[Piece], material: MaterialKey, file: File) -> Option<(Leaders, usize, u64)> {
        if material.sides_with_pawns() > 0 {
            let pawn = *men.first().filter(|piece| piece.role == Role::Pawn)?;
            let count = material.count(pawn);
            let are_together = men[..count].iter().all(|&piece| piece == pawn);
            let placements = leading_pawns::placements(file, count);
            are_together.then_some((Leaders::Pawns(pawn), count, placements))
        } else if material.unique_men() >= 3 {
            let trio = *men.first_chunk()?;
            let are_unique = trio.iter().all(|&piece| material.count(piece) == 1);
            are_unique.then_some((Leaders::Trio(trio), 3, TRIO_PLACEMENTS))
        } else {
            let kings = *men.first_chunk()?;
            let are_kings = kings.iter().all(|piece| piece.role == Role::King);
            are_kings.then_some((Leaders::Kings(kings), 2, KING_PLACEMENTS))
        }
    }
}

/// The squares where a man can stand.
fn domain(piece: Piece) -> Bitboard {
    if piece.role == Role::Pawn { !Bitboard::BACK_RANKS } else { Bitboard::FULL }
}
