//! Which piece stands where.

use super::{Bitboard, Color, Piece, Role, Square, attacks};

/// Pieces on squares, with no rule about how many or where. The default board is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
}

impl Board {
    /// The squares of one side's pieces.
    #[inline(always)]
    #[must_use]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    #[must_use]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    /// The squares of one side's pieces of one role.
    #[inline(always)]
    #[must_use]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The squares with a piece on them.
    #[inline(always)]
    #[must_use]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The role of the piece on `square`.
    #[inline(always)]
    #[must_use]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.occupied().contains(square).then_some(self.role_or_pawn_at(square))
    }

    /// Reads the three bits of the role's index without a branch.
    #[inline(always)]
    pub(crate) fn role_or_pawn_at(&self, square: Square) -> Role {
        use Role::*;
        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let bit = |set: Bitboard| usize::from(set.contains(square));
        let index =
            bit(knights | rooks | kings) + 2 * bit(bishops | rooks) + 4 * bit(queens | kings);
        const ROLES: &[Role; 8] = &[Pawn, Knight, Bishop, Rook, Queen, King, King, King];
        ROLES[index]
    }

    /// The piece on `square`.
    #[inline(always)]
    #[must_use]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_white = self.by_color(Color::White).contains(square);
        let color = if is_white { Color::White } else { Color::Black };
        Some(Piece { color, role: self.role_at(square)? })
    }

    /// Puts a piece, or nothing, on `square` in place of what was there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        for piece in [self.piece_at(square), piece].into_iter().flatten() {
            self.toggle(piece, square.into());
        }
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.roles[piece.role.index()] ^= squares;
        self.colors[piece.color.index()] ^= squares;
    }

    /// Every piece with its square, from `a1` to `h8`.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Both sides' bishops and queens.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    /// Both sides' rooks and queens.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// The pieces of `attacker` that attack `square`, if only `occupied` stood in the way.
    #[inline(always)]
    #[must_use]
    pub fn attackers(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard {
        self.by_color(attacker)
            & (attacks::pawn(!attacker, square) & self.by_role(Role::Pawn)
                | attacks::knight(square) & self.by_role(Role::Knight)
                | attacks::king(square) & self.by_role(Role::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }
}

impl Extend<(Square, Piece)> for Board {
    fn extend<I: IntoIterator<Item = (Square, Piece)>>(&mut self, pieces: I) {
        pieces.into_iter().for_each(|(square, piece)| self.set(square, Some(piece)));
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Board {
        let mut board = Board::default();
        board.extend(pieces);
        board
    }
}
