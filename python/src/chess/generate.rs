//! The library's moves in python-chess's order, on which seeded programs depend.

use tabiya::{
    Bitboard, Piece, Role, Square,
    variant::{Rules, VariantMove, VariantPosition},
};

use super::{Move, ending};

/// A position's moves, as sets that can be walked in any order.
pub struct Moves<'a> {
    position: &'a VariantPosition,
    /// The origins of all moves but castling, en passant and drops.
    origins: Bitboard,
    targets: [Bitboard; 64],
    /// The king, if it is in check and so moves first.
    first: Bitboard,
    /// Each is a `VariantMove::Castle`, and `passants` each a `VariantMove::EnPassant`.
    castlings: Vec<VariantMove>,
    passants: Vec<VariantMove>,
    drops: [Bitboard; 6],
}

/// Which moves are wanted. Castling counts as a move to the rook's square.
#[derive(Clone, Copy)]
pub struct Between(pub Bitboard, pub Bitboard);

impl Between {
    pub const ANY: Between = Between(Bitboard::FULL, Bitboard::FULL);
}

impl<'a> Moves<'a> {
    pub fn legal(position: &'a VariantPosition) -> Moves<'a> {
        let mut moves = Moves::of(position, position.legal_moves());
        if position.rules != Rules::Atomic && position.is_check() {
            moves.first = position.king(position.turn()).into_iter().collect();
        }
        moves
    }

    pub fn pseudo_legal(position: &'a VariantPosition) -> Moves<'a> {
        let mut moves = Moves::unending(position);
        moves.castlings.retain(|_| !ending::is_variant_end(position));
        moves
    }

    /// The pseudo-legal moves, with castling even if a variant's goal is reached.
    pub fn unending(position: &'a VariantPosition) -> Moves<'a> {
        Moves::of(position, position.pseudo_legal_moves())
    }

    #[inline]
    fn of(position: &'a VariantPosition, list: Vec<VariantMove>) -> Moves<'a> {
        let none = Bitboard::EMPTY;
        let mut moves = Moves {
            position,
            origins: none,
            targets: [none; 64],
            first: none,
            castlings: Vec::new(),
            passants: Vec::new(),
            drops: [none; 6],
        };
        for mv in list {
            match mv {
                VariantMove::Normal { from, to, .. } => {
                    moves.origins |= from;
                    moves.targets[from.index()] |= to;
                }
                VariantMove::Castle { .. } => moves.castlings.push(mv),
                VariantMove::EnPassant { .. } => moves.passants.push(mv),
                VariantMove::Drop { role, to } => moves.drops[role.index()] |= to,
                VariantMove::Null => {}
            }
        }
        moves
    }

    /// Every move, with the drops last.
    pub fn all(&self, wanted: Between) -> Vec<Move> {
        let mut list = self.on_board(wanted);
        if self.position.rules == Rules::Crazyhouse {
            list.extend(self.drops(wanted.0 & wanted.1));
        }
        list
    }

    /// Pieces, castling, pawns' captures, steps, double steps and en passant, each from h8 to a1.
    pub fn on_board(&self, wanted: Between) -> Vec<Move> {
        let mut list = Vec::with_capacity(64);
        let origins = self.origins & wanted.0;
        let targets = |from: Square| self.targets[from.index()] & wanted.1;
        let pawns = origins & self.position.board().by_role(Role::Pawn);
        for pieces in [origins & self.first, origins & !self.first & !pawns] {
            for from in pieces.into_iter().rev() {
                list.extend(targets(from).into_iter().rev().map(|to| Move::plain(from, to)));
            }
        }
        if !self.castlings.is_empty() {
            list.extend(self.castlings(wanted));
        }
        let (mut steps, mut leaps) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let ahead = |set: Bitboard| set.shift(self.position.turn().forward());
        for from in pawns.into_iter().rev() {
            for to in (targets(from) & !Bitboard::from(from.file())).into_iter().rev() {
                self.add_pawn_move(Move::plain(from, to), &mut list);
            }
            steps |= targets(from) & ahead(from.into());
            leaps |= targets(from) & ahead(ahead(from.into()));
        }
        let behind = |set: Bitboard| set.shift((!self.position.turn()).forward());
        for (origins, targets) in [(behind(steps), steps), (behind(behind(leaps)), leaps)] {
            for (from, to) in origins.into_iter().rev().zip(targets.into_iter().rev()) {
                self.add_pawn_move(Move::plain(from, to), &mut list);
            }
        }
        if !self.passants.is_empty() {
            list.extend(self.en_passant(wanted));
        }
        list
    }

    #[inline]
    fn add_pawn_move(&self, mv: Move, list: &mut Vec<Move>) {
        if mv.to.rank() != (!self.position.turn()).back_rank() {
            return list.push(mv);
        }
        let king = self.position.rules.is_antichess().then_some(Role::King);
        let roles = king.into_iter().chain(Role::PROMOTIONS);
        list.extend(roles.map(|role| Move { promotion: Some(role), ..mv }));
    }

    pub fn captures(&self, wanted: Between) -> Vec<Move> {
        let theirs = self.position.board().by_color(!self.position.turn());
        let mut list = self.on_board(Between(wanted.0, wanted.1 & theirs));
        list.extend(self.en_passant(wanted));
        list
    }

    pub fn castlings(&self, wanted: Between) -> Vec<Move> {
        self.rare(&self.castlings, wanted)
    }

    pub fn en_passant(&self, wanted: Between) -> Vec<Move> {
        self.rare(&self.passants, wanted)
    }

    fn rare(&self, moves: &[VariantMove], wanted: Between) -> Vec<Move> {
        let is_wanted = |mv: &&VariantMove| {
            matches!(**mv, VariantMove::Castle { king: from, rook: to } | VariantMove::EnPassant { from, to }
                if wanted.0.contains(from) && wanted.1.contains(to))
        };
        let mut moves: Vec<_> = moves.iter().filter(is_wanted).collect();
        moves.sort_unstable_by(|a, b| b.cmp(a));
        moves.into_iter().map(|&mv| Move::written(mv, self.position)).collect()
    }

    pub fn drops(&self, wanted: Bitboard) -> Vec<Move> {
        let of = |role: Role| {
            (self.drops[role.index()] & wanted).into_iter().map(move |to| Move::dropping(role, to))
        };
        Role::ALL.into_iter().flat_map(of).collect()
    }
}

/// Where the side to move could legally drop a piece, if it had one.
pub fn drop_squares(position: &VariantPosition) -> Bitboard {
    let mut supplied = *position;
    supplied.pockets[Piece::new(position.turn(), Role::Knight)] = 1;
    Moves::legal(&supplied).drops[Role::Knight.index()]
}
