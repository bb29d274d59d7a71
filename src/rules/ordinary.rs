//! Resolves the ordinary moves that fill recorded games, faster than `legality` resolves any.

use std::hint::select_unpredictable;

use super::{Move, MoveKind, Position};
use crate::board::{Bitboard, Color, Role, Square, attacks};

/// What a move's text says of the man that moves.
#[derive(Clone, Copy)]
// With its prefix it then takes 16 bytes of the parser's table.
#[repr(Rust, packed(4))]
pub(crate) struct Mover {
    role: Role,
    captures: bool,
    /// Its column of [`REACH`].
    gait: u8,
    origins: Bitboard,
}

impl Mover {
    pub(crate) const fn new(role: Role, origins: Bitboard, captures: bool) -> Mover {
        let gait = if matches!(role, Role::Pawn) { 6 + captures as u8 } else { role as u8 };
        Mover { role, captures, gait, origins }
    }
}

/// A legal move that is no castling, promotion or en passant, not yet packed into a [`Move`].
#[derive(Clone, Copy)]
pub(crate) struct Ordinary {
    pub(super) role: Role,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) captures: bool,
}

impl Ordinary {
    #[inline(always)]
    pub(super) fn is_double_step(self) -> bool {
        (self.role == Role::Pawn) & (self.from.index() ^ self.to.index() == 16)
    }

    #[inline(always)]
    pub(crate) fn to_move(self) -> Move {
        let plain = MoveKind::plain(self.role);
        let kind = select_unpredictable(self.is_double_step(), MoveKind::DoubleStep, plain);
        Move::new(kind, self.from, self.to)
    }
}

#[repr(align(64))]
struct Reach([[[u64; 8]; 64]; 2]);

/// For each colour and square, from where a man gets there on an empty board: each role's
/// attack, and then a pawn's step and its capture unless they promote.
static REACH: Reach = {
    let (mut reach, mut index) = ([[[0; 8]; 64]; 2], 0);
    while index < 64 * 64 {
        let (to, from) = (index / 64, index % 64);
        let (files, ranks) = (usize::abs_diff(to % 8, from % 8), usize::abs_diff(to / 8, from / 8));
        let (is_diagonal, is_straight) = (files == ranks, files == 0 || ranks == 0);
        let pawn_attacks = to > from && files == 1 && ranks == 1;
        let fits = [
            pawn_attacks,
            files * ranks == 2,
            is_diagonal,
            is_straight,
            is_diagonal || is_straight,
            files < 2 && ranks < 2,
            to < 56 && (to == from + 8 || to == from + 16 && from / 8 == 1),
            to < 56 && pawn_attacks,
        ];
        let mut gait = 0;
        while gait < 8 {
            reach[0][to][gait] |= (fits[gait] as u64) << from;
            reach[1][to ^ 56][gait] |= (fits[gait] as u64) << (from ^ 56);
            gait += 1;
        }
        index += 1;
    }
    Reach(reach)
};

#[inline(always)]
fn reach(color: Color, to: Square, gait: usize) -> Bitboard {
    Bitboard(REACH.0[color.index()][to.index()][gait % 8])
}

impl Position {
    /// False if no other piece of the kind can get to the target. It takes no branch to see that.
    #[inline(always)]
    pub(crate) fn may_have_rival(&self, mv: Move) -> bool {
        let rivals = self.aiming_too(mv);
        let blockers = attacks::between(mv.to(), rivals.first_or_a1()) & self.board().occupied();
        rivals.has_several() | rivals.any() & blockers.is_empty()
    }

    /// The other pieces of the kind that can legally go to the target. A pawn has none.
    pub(crate) fn rivals(&self, mv: Move) -> Bitboard {
        let can_go = |&from: &Square| {
            let mover = Mover::new(mv.role(), from.into(), self.is_capture(mv));
            self.resolve_ordinary(mover, mv.to()).is_some()
        };
        self.aiming_too(mv).into_iter().filter(can_go).collect()
    }

    #[inline(always)]
    fn aiming_too(&self, mv: Move) -> Bitboard {
        let (us, board) = (self.turn(), self.board());
        let others = !(board.by_role(Role::Pawn) | mv.from());
        reach(us, mv.to(), mv.role().index()) & board.pieces(us, mv.role()) & others
    }

    /// [`Position::gives_check`] for an ordinary move, which seldom needs the magic tables.
    #[inline(always)]
    pub(crate) fn ordinary_gives_check(&self, mv: Move) -> bool {
        let (us, board, from) = (self.turn(), self.board(), mv.from());
        let (king, occupied) = (self.king(!us), board.occupied() ^ from);
        let lines = |role: Role| reach(us, king, role.index());
        let is_open = |square| (attacks::between(king, square) & occupied).is_empty();
        let is_diagonal = lines(Role::Bishop).contains(from);
        let behind = select_unpredictable(
            is_diagonal,
            lines(Role::Bishop) & board.diagonal_sliders(),
            lines(Role::Rook) & board.straight_sliders(),
        );
        let may_uncover = (behind & board.by_color(us) & occupied).any()
            & lines(Role::Queen).contains(from)
            & is_open(from);
        if may_uncover {
            return self.gives_check(mv);
        }
        lines(mv.role()).contains(mv.to()) & is_open(mv.to())
    }

    /// What [`Position::resolve`] gives, if just one such man can get to `to`.
    ///
    /// Declines promotion, en passant, a move that only a pin makes unique, and one that does not
    /// capture as `mover` says. It asks `between`, whose table is far smaller than those of magic lookup.
    #[inline(always)]
    pub(crate) fn resolve_ordinary(&self, mover: Mover, to: Square) -> Option<Ordinary> {
        let (us, board) = (self.turn(), self.board());
        let Mover { role, captures, gait, origins } = mover;
        let (occupied, enemies) = (board.occupied(), board.by_color(!us));
        let is_clear = |from| (attacks::between(to, from) & occupied).is_empty();
        let mut movers = origins & reach(us, to, usize::from(gait)) & board.pieces(us, role);
        if movers.has_several() {
            for from in movers {
                movers ^= select_unpredictable(is_clear(from), Bitboard::EMPTY, from.into());
            }
        }
        let from = movers.first().filter(|_| !movers.has_several())?;
        if !is_clear(from) || !select_unpredictable(captures, enemies, !occupied).contains(to) {
            return None;
        }
        let king = select_unpredictable(role == Role::King, to, self.king(us));
        let is_exposed =
            self.is_attacked(king, enemies & !Bitboard::from(to), occupied ^ from | to);
        (!is_exposed).then_some(Ordinary { role, from, to, captures })
    }

    /// Whether one of these `enemies` attacks `square`, if only `occupied` stood in the way.
    #[inline(always)]
    pub(super) fn is_attacked(
        &self,
        square: Square,
        enemies: Bitboard,
        occupied: Bitboard,
    ) -> bool {
        let board = self.board();
        let aiming = |role: Role, men| reach(!self.turn(), square, role.index()) & men;
        let aimed = aiming(Role::Pawn, board.by_role(Role::Pawn))
            | aiming(Role::Knight, board.by_role(Role::Knight))
            | aiming(Role::Bishop, board.diagonal_sliders())
            | aiming(Role::Rook, board.straight_sliders())
            | aiming(Role::King, board.by_role(Role::King));
        for enemy in aimed & enemies {
            if (attacks::between(square, enemy) & occupied).is_empty() {
                return true;
            }
        }
        false
    }
}
