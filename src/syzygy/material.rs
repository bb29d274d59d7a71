//! The men of an ending, which name its table.

use crate::{Board, Color, Piece, Role, cpu::Cpu};

/// No table has more men, kings included.
pub(super) const MAX_MEN: usize = 7;

/// A [`Material`](crate::Material) in four bits to a role, which is quick to compare at each probe.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MaterialKey([u32; 2]);

impl MaterialKey {
    /// Counts at most [`MAX_MEN`] pieces.
    pub(super) fn new(pieces: impl IntoIterator<Item = Piece>) -> MaterialKey {
        let mut material = MaterialKey::default();
        for piece in pieces {
            material.0[piece.color.index()] += 1 << (4 * piece.role.index());
        }
        material
    }

    pub(super) fn on(board: &Board) -> MaterialKey {
        let digit = |color, role: Role| board.pieces(color, role).count() << (4 * role.index());
        let side = |color| Role::ALL.into_iter().map(|role| digit(color, role) as u32).sum();
        Cpu::detect().run(
            #[inline(always)]
            || MaterialKey([side(Color::White), side(Color::Black)]),
        )
    }

    /// Reads a name such as `KRPvKR`, if a table can have it.
    pub(super) fn from_name(name: &str) -> Option<MaterialKey> {
        let (white, black) = name.split_once('v')?;
        let mut pieces = Vec::new();
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            pieces.push(Piece::new(color, Role::King));
            for letter in letters.strip_prefix('K')?.chars() {
                let role = Role::from_char(letter).filter(|_| "QRBNP".contains(letter))?;
                pieces.push(Piece::new(color, role));
            }
        }
        (3..=MAX_MEN).contains(&pieces.len()).then(|| MaterialKey::new(pieces))
    }

    pub(super) fn count(self, piece: Piece) -> usize {
        (self.0[piece.color.index()] >> (4 * piece.role.index()) & 15) as usize
    }

    pub(super) fn men(self) -> usize {
        self.counts().sum()
    }

    /// The men that have no twin, kings included.
    pub(super) fn unique_men(self) -> usize {
        self.counts().filter(|&count| count == 1).count()
    }

    pub(super) fn sides_with_pawns(self) -> usize {
        let has_pawns = |&color: &Color| self.count(Piece::new(color, Role::Pawn)) > 0;
        Color::ALL.into_iter().filter(has_pawns).count()
    }

    pub(super) fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The same for an ending and for its twin with the colours swapped, which share a table.
    pub(super) fn normalized(self) -> MaterialKey {
        let [white, black] = self.0;
        MaterialKey([white.max(black), white.min(black)])
    }

    fn counts(self) -> impl Iterator<Item = usize> {
        let of = move |color| Role::ALL.map(|role| self.count(Piece::new(color, role)));
        Color::ALL.into_iter().flat_map(of)
    }
}
