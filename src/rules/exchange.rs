//! Static exchange evaluation: what a run of captures on one square comes to.

use arrayvec::ArrayVec;

use super::{Move, Position};
use crate::board::{Bitboard, Board, Color, Role, Square, attacks};

/// What each kind of piece is worth in an exchange. A king, which is never taken, counts as 0.
///
/// ```
/// use tabiya::{PieceValues, Role};
///
/// assert_eq!(PieceValues::STANDARD.of(Role::Rook), 500);
/// assert_eq!(PieceValues::new(1, 3, 3, 5, 9).of(Role::Queen), 9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceValues([u16; 6]);

impl Position {
    /// How far `side` is ahead in material, by the values that players count with.
    #[must_use]
    pub fn lead_in_pawns(&self, side: Color) -> i32 {
        let count = |side, role| self.board().pieces(side, role).count() as i32;
        let lead = |role| (count(side, role) - count(!side, role)) * PieceValues::STANDARD.of(role);
        Role::ALL.into_iter().map(lead).sum::<i32>() / 100
    }
}

impl PieceValues {
    /// The textbook values in centipawns: 100, 300, 300, 500 and 900.
    pub const STANDARD: PieceValues = PieceValues::new(100, 300, 300, 500, 900);

    /// Values in any unit. Whatever they are, pieces join an exchange in this order.
    #[must_use]
    pub const fn new(pawn: u16, knight: u16, bishop: u16, rook: u16, queen: u16) -> PieceValues {
        PieceValues([pawn, knight, bishop, rook, queen, 0])
    }

    /// The value of one `role`.
    #[inline(always)]
    #[must_use]
    pub const fn of(&self, role: Role) -> i32 {
        self.0[role.index()] as i32
    }
}

impl Default for PieceValues {
    fn default() -> PieceValues {
        PieceValues::STANDARD
    }
}

impl Position {
    /// The material that the legal move `mv` wins, or loses if negative, when both sides take back
    /// on its target with their cheapest man for as long as that pays.
    ///
    /// Men behind a capturer join in. As is usual, pins are ignored, and only `mv` itself promotes.
    ///
    /// ```
    /// use tabiya::{PieceValues, Position};
    ///
    /// let position: Position = "4k3/8/4p3/3p4/8/8/8/3RK3 w - -".parse()?;
    /// let takes = position.parse_move("Rxd5")?;
    /// assert_eq!(position.exchange(takes, &PieceValues::STANDARD), -400);
    /// assert!(!position.exchange_at_least(takes, 0, &PieceValues::STANDARD));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn exchange(&self, mv: Move, values: &PieceValues) -> i32 {
        let mut victims = ArrayVec::<i32, 64>::new();
        let mut exposed = mv.promotion().unwrap_or(mv.role());
        for capturer in Recaptures::after(self, mv) {
            victims.push(values.of(exposed));
            exposed = capturer;
        }
        let loss = victims.into_iter().rfold(0, |reply, victim| (victim - reply).max(0));
        self.immediate_gain(mv, values) - loss
    }

    /// Whether [`Position::exchange`] comes to `threshold` or more. It stops as soon as it knows,
    /// and so is faster.
    #[inline(always)]
    #[must_use]
    pub fn exchange_at_least(&self, mv: Move, threshold: i32, values: &PieceValues) -> bool {
        // The surplus of the side that captured last, should it lose nothing more.
        let mut surplus = i64::from(self.immediate_gain(mv, values)) - i64::from(threshold);
        let mut exposed = i64::from(values.of(mv.promotion().unwrap_or(mv.role())));
        if surplus < 0 || surplus >= exposed {
            return surplus >= 0;
        }
        let mut recaptures = Recaptures::after(self, mv);
        while surplus < exposed
            && let Some(capturer) = recaptures.next()
        {
            (surplus, exposed) = (exposed - surplus - 1, values.of(capturer).into());
        }
        recaptures.last_capturer == self.turn()
    }

    /// The material that `mv` wins before any reply.
    #[inline(always)]
    pub(crate) fn immediate_gain(&self, mv: Move, values: &PieceValues) -> i32 {
        self.captured(mv).map_or(0, |role| values.of(role))
            + mv.promotion().map_or(0, |role| values.of(role) - values.of(Role::Pawn))
    }
}

/// The men that take on one square, the sides in turn and each with its cheapest.
struct Recaptures<'a> {
    board: &'a Board,
    target: Square,
    occupied: Bitboard,
    attackers: Bitboard,
    last_capturer: Color,
}

impl<'a> Recaptures<'a> {
    #[inline(always)]
    fn after(position: &'a Position, mv: Move) -> Recaptures<'a> {
        let (board, target) = (position.board(), mv.to());
        let mut occupied = board.occupied() ^ mv.from();
        if mv.is_en_passant() {
            occupied ^= mv.en_passant_victim();
        }
        let attackers = board.attackers(target, Color::White, occupied)
            | board.attackers(target, Color::Black, occupied);
        Recaptures { board, target, occupied, attackers, last_capturer: position.turn() }
    }
}

impl Iterator for Recaptures<'_> {
    type Item = Role;

    #[inline(always)]
    fn next(&mut self) -> Option<Role> {
        let board = self.board;
        self.attackers &= self.occupied;
        let takers = self.attackers & board.by_color(!self.last_capturer);
        if takers.is_empty() {
            return None;
        }
        let is_among_takers = |&role: &Role| (takers & board.by_role(role)).any();
        let role = Role::ALL.into_iter().find(is_among_takers).unwrap_or(Role::King);
        if role == Role::King && (self.attackers & board.by_color(self.last_capturer)).any() {
            return None;
        }
        self.occupied ^= (takers & board.by_role(role)).first_or_a1();
        self.attackers |= attacks::bishop(self.target, self.occupied) & board.diagonal_sliders()
            | attacks::rook(self.target, self.occupied) & board.straight_sliders();
        self.last_capturer = !self.last_capturer;
        Some(role)
    }
}
