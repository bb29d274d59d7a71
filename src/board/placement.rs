//! Which piece stands where.

use super::{Bitboard, Color, Piece, Role, Square, attacks};

/// Pieces on squares, with no rule about how many or where. The default board is empty.
///
/// ```
/// use tabiya::{Board, Color, Piece, Role, Square};
///
/// let mut board = Board::default();
/// board.set(Square::D5, Some(Piece::new(Color::White, Role::Queen)));
/// assert_eq!(board.role_at(Square::D5), Some(Role::Queen));
/// assert_eq!(board.to_string(), "8/8/8/3Q4/8/8/8/8");
/// ```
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

    /// The colour of the piece on `square`.
    #[inline]
    #[must_use]
    pub fn color_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.by_color(color).contains(square))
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

    /// The board once `from` is empty and `piece` stands on `to`, whatever was on either.
    ///
    /// All eight sets change alike, so this takes a few vector instructions and no branch.
    #[cfg(feature = "scan")]
    #[inline(always)]
    pub(crate) fn with_man_moved(mut self, piece: Piece, from: Square, to: Square) -> Board {
        /// For each piece, a board with one on every square.
        static FILLED: [[Board; 6]; 2] = {
            let empty = Board { roles: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2] };
            let (mut boards, mut number) = ([[empty; 6]; 2], 0);
            while number < 12 {
                boards[number / 6][number % 6].roles[number % 6] = Bitboard::FULL;
                boards[number / 6][number % 6].colors[number / 6] = Bitboard::FULL;
                number += 1;
            }
            boards
        };
        let (filled, to) = (&FILLED[piece.color.index()][piece.role.index()], Bitboard::from(to));
        let kept = !(to | from);
        for role in 0..6 {
            self.roles[role] = self.roles[role] & kept | filled.roles[role] & to;
        }
        for color in 0..2 {
            self.colors[color] = self.colors[color] & kept | filled.colors[color] & to;
        }
        self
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

    /// The board with the ranks reversed. The pieces keep their colours.
    #[must_use]
    pub fn flip_vertical(&self) -> Board {
        self.map(Bitboard::flip_vertical)
    }

    /// The board with the files reversed.
    #[must_use]
    pub fn flip_horizontal(&self) -> Board {
        self.map(Bitboard::flip_horizontal)
    }

    /// The same pieces on the same squares, each with the other colour.
    #[must_use]
    pub fn swap_colors(&self) -> Board {
        let [white, black] = self.colors;
        Board { colors: [black, white], ..*self }
    }

    /// The board as the other side has it: the ranks are reversed and the colours swapped.
    ///
    /// ```
    /// # use tabiya::Board;
    /// let board: Board = "k7/8/8/8/8/8/4P3/4K3".parse()?;
    /// assert_eq!(board.mirrored().to_string(), "4k3/4p3/8/8/8/8/8/K7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn mirrored(&self) -> Board {
        self.flip_vertical().swap_colors()
    }

    fn map(&self, transform: fn(Bitboard) -> Bitboard) -> Board {
        Board { roles: self.roles.map(transform), colors: self.colors.map(transform) }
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
