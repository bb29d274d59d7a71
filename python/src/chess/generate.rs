//! The library's moves in python-chess's order, on which seeded programs depend.

use tabiya::{
    Bitboard, Piece, Role, Square,
    variant::{MoveSets, Rules, VariantMove, VariantPosition},
};

use super::{Move, ending};

/// A position's moves, as sets that can be walked in any order.
pub struct Moves<'a> {
    position: &'a VariantPosition,
    sets: MoveSets,
    /// The king, if it is in check and so moves first.
    first: Bitboard,
}

/// Which moves are wanted. Castling counts as a move to the rook's square.
#[derive(Clone, Copy)]
pub struct Between(pub Bitboard, pub Bitboard);

impl Between {
    pub const ANY: Between = Between(Bitboard::FULL, Bitboard::FULL);
}

impl<'a> Moves<'a> {
    #[inline]
    pub fn legal(position: &'a VariantPosition) -> Moves<'a> {
        let moves_first = |_: &Square| position.rules != Rules::Atomic && position.is_check();
        let first = position.king(position.turn()).filter(moves_first).into_iter().collect();
        Moves { position, sets: position.legal_move_sets(), first }
    }

    pub fn pseudo_legal(position: &'a VariantPosition) -> Moves<'a> {
        let mut moves = Moves::unending(position);
        moves.sets.castling_king.take_if(|_| ending::is_variant_end(position));
        moves
    }

    /// The pseudo-legal moves, with castling even if a variant's goal is reached.
    pub fn unending(position: &'a VariantPosition) -> Moves<'a> {
        Moves { position, sets: position.pseudo_legal_move_sets(), first: Bitboard::EMPTY }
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
        let origins = self.sets.origins & wanted.0;
        let targets = |from: Square| self.sets.targets[from.index()] & wanted.1;
        let pawns = origins & self.position.board().by_role(Role::Pawn);
        for pieces in [origins & self.first, origins & !self.first & !pawns] {
            for from in pieces.into_iter().rev() {
                list.extend(targets(from).into_iter().rev().map(|to| Move::plain(from, to)));
            }
        }
        if self.sets.castling_king.is_some() {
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
        if self.sets.en_passant_origins.any() {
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
        let king = self.sets.castling_king.filter(|&king| wanted.0.contains(king));
        let Some(king) = king else { return Vec::new() };
        let castling = |rook| Move::written(VariantMove::Castle { king, rook }, self.position);
        (self.sets.castling_rooks & wanted.1).into_iter().rev().map(castling).collect()
    }

    pub fn en_passant(&self, wanted: Between) -> Vec<Move> {
        let passed = self.position.setup.en_passant.filter(|&to| wanted.1.contains(to));
        let Some(to) = passed else { return Vec::new() };
        let origins = self.sets.en_passant_origins & wanted.0;
        origins.into_iter().rev().map(|from| Move::plain(from, to)).collect()
    }

    pub fn drops(&self, wanted: Bitboard) -> Vec<Move> {
        let of = |role: Role| {
            (self.sets.drops[role.index()] & wanted)
                .into_iter()
                .map(move |to| Move::dropping(role, to))
        };
        Role::ALL.into_iter().flat_map(of).collect()
    }
}

/// Where the side to move could legally drop a piece, if it had one.
pub fn drop_squares(position: &VariantPosition) -> Bitboard {
    let mut supplied = *position;
    supplied.pockets[Piece::new(position.turn(), Role::Knight)] = 1;
    supplied.legal_move_sets().drops[Role::Knight.index()]
}
