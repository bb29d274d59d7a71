//! The move generator of the general position, which hands sets of targets to a sink.
//!
//! Checks and pins become masks. What masks cannot say is rare, and is tried move by move.

use super::{
    MoveSets, Rules, VariantMove, VariantPosition,
    exceptions::{antichess, atomic, crazyhouse, racing_kings},
    sink::{Count, Origins, Sink, Tally, Tried},
};
use crate::{Bitboard, Board, Color, File, Rank, Role, Square, attacks, cpu::Cpu};

impl VariantPosition {
    /// Every legal move, in no promised order. There is none once a variant's goal is reached.
    #[must_use]
    pub fn legal_moves(&self) -> Vec<VariantMove> {
        let mut moves = Vec::with_capacity(64);
        self.add_legal_moves(&mut moves);
        moves
    }

    /// Appends [`VariantPosition::legal_moves`], for a loop that keeps its buffer.
    pub(super) fn add_legal_moves(&self, moves: &mut Vec<VariantMove>) {
        Cpu::detect().run(
            #[inline(always)]
            || self.add_legal(moves),
        );
    }

    /// The legal moves as sets. Much faster than listing them.
    #[must_use]
    pub fn legal_move_sets(&self) -> MoveSets {
        let mut sets = MoveSets::EMPTY;
        Cpu::detect().run(
            #[inline(always)]
            || self.add_legal(&mut sets),
        );
        sets
    }

    /// How many legal moves there are. Much faster than listing them.
    #[inline]
    #[must_use]
    pub fn count_legal_moves(&self) -> usize {
        count_legal_moves(self)
    }

    /// Whether the side to move has a legal move.
    #[must_use]
    pub fn has_legal_moves(&self) -> bool {
        self.has_plain_king_step() || self.count_legal_moves() > 0
    }

    /// A quick yes for most positions under rules that add no goal. A no proves nothing.
    fn has_plain_king_step(&self) -> bool {
        let (board, us) = (self.board(), self.turn());
        let can_step = |king: Square| {
            let is_safe = |to| board.attackers(to, !us, board.occupied() ^ king).is_empty();
            (attacks::king(king) & !board.by_color(us)).into_iter().any(is_safe)
        };
        matches!(self.rules, Rules::Standard | Rules::Crazyhouse)
            && self.king(us).is_some_and(can_step)
    }

    /// The moves that the pieces can make, whatever becomes of either king, whether or not a
    /// capture is due, and even if the game is over. Castling is never out of or through check.
    #[must_use]
    pub fn pseudo_legal_moves(&self) -> Vec<VariantMove> {
        let mut moves = Vec::with_capacity(64);
        self.add_pseudo_legal(&mut moves);
        moves
    }

    /// The [pseudo-legal moves](VariantPosition::pseudo_legal_moves) as sets.
    #[must_use]
    pub fn pseudo_legal_move_sets(&self) -> MoveSets {
        let mut sets = MoveSets::EMPTY;
        self.add_pseudo_legal(&mut sets);
        sets
    }

    fn add_pseudo_legal(&self, sink: &mut impl Sink) {
        let ours = self.board().by_color(self.turn());
        self.add_men(ours, !ours, sink);
        self.add_en_passant(sink);
        self.add_castlings(sink);
        crazyhouse::add_drops(self, Bitboard::FULL, sink);
    }

    /// The square where a pawn can legally capture en passant.
    #[must_use]
    pub fn en_passant(&self) -> Option<Square> {
        let mut legal = Count(0);
        self.add_en_passant(&mut Tried(self, &mut legal));
        self.setup.en_passant.filter(|_| legal.0 > 0 && self.require_in_play().is_ok())
    }

    /// The square where a pawn could capture en passant if the kings did not matter.
    #[must_use]
    pub fn pseudo_legal_en_passant(&self) -> Option<Square> {
        let mut found = Count(0);
        self.add_en_passant(&mut found);
        self.setup.en_passant.filter(|_| found.0 > 0)
    }

    /// Those of `origins` with a pseudo-legal move to one of `targets`, castling aside.
    pub(super) fn reaching(&self, origins: Bitboard, targets: Bitboard) -> Bitboard {
        let (mut found, ours) = (Origins(Bitboard::EMPTY), self.board().by_color(self.turn()));
        self.add_men(origins & ours, targets & !ours, &mut found);
        if self.setup.en_passant.is_some_and(|square| targets.contains(square)) {
            self.add_en_passant(&mut found);
        }
        found.0 & origins
    }

    #[inline(always)]
    fn add_legal(&self, sink: &mut impl Tally) {
        if self.goal_outcome().is_some() {
            return;
        }
        if self.rules.is_antichess() {
            return antichess::add_moves(self, sink);
        }
        let (board, us) = (self.board(), self.turn());
        if board.pieces(us, Role::King).has_several() || board.pieces(!us, Role::King).has_several()
        {
            return self.try_every_move(sink);
        }
        let wanted = match self.rules {
            Rules::RacingKings => return racing_kings::add_moves(self, sink),
            Rules::Atomic => {
                atomic::add_captures(self, sink);
                !board.occupied()
            }
            _ => !board.by_color(us),
        };
        self.add_safe_moves(wanted, sink);
        self.add_en_passant(&mut Tried(self, sink));
        self.add_castlings(sink);
    }

    /// The slow way, which is right for every placement.
    #[inline(always)]
    pub(super) fn try_every_move(&self, sink: &mut impl Sink) {
        std::hint::cold_path();
        for mv in self.pseudo_legal_moves() {
            Tried(self, sink).add_one(mv);
        }
    }

    /// The moves and drops to `wanted` that leave no check, but for castling and en passant.
    #[inline(always)]
    pub(super) fn add_safe_moves(&self, wanted: Bitboard, sink: &mut impl Sink) {
        let (board, us) = (self.board(), self.turn());
        let (ours, kings) = (board.by_color(us), board.pieces(us, Role::King));
        let (king, mut danger) = (kings.first_or_a1(), Danger::NONE);
        if kings.any() {
            let mut steps = attacks::king(king) & wanted;
            for to in steps {
                if self.king_attackers(us, to, board.occupied() ^ king).any() {
                    steps ^= to;
                }
            }
            sink.add_piece(Role::King, king, steps);
            if !atomic::shelters(self, us, king) {
                danger = Danger::to(king, us, board);
            }
        }
        // First the free men, then each pinned one along its ray.
        let (mut origins, mut ray) = (ours & !kings & !danger.shields, Bitboard::FULL);
        let mut pinners = danger.pinners.into_iter();
        loop {
            self.add_men(origins, wanted & danger.evasions & ray, sink);
            let Some(pinner) = pinners.next() else { break };
            ray = attacks::between(king, pinner) | pinner;
            origins = ours & ray;
        }
        crazyhouse::add_drops(self, danger.evasions, sink);
    }

    /// The moves of our men on `origins` to `targets`, but for castling and en passant.
    #[inline(always)]
    pub(super) fn add_men(&self, origins: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let (board, occupied) = (self.board(), self.board().occupied());
        self.add_pawns(origins & board.by_role(Role::Pawn), targets, sink);
        for from in origins & board.by_role(Role::Knight) {
            sink.add_piece(Role::Knight, from, attacks::knight(from) & targets);
        }
        for from in origins & board.by_role(Role::Bishop) {
            sink.add_piece(Role::Bishop, from, attacks::bishop(from, occupied) & targets);
        }
        for from in origins & board.by_role(Role::Rook) {
            sink.add_piece(Role::Rook, from, attacks::rook(from, occupied) & targets);
        }
        for from in origins & board.by_role(Role::Queen) {
            sink.add_piece(Role::Queen, from, attacks::queen(from, occupied) & targets);
        }
        for from in origins & board.by_role(Role::King) {
            sink.add_piece(Role::King, from, attacks::king(from) & targets);
        }
    }

    /// A pawn on its first rank may step twice, as in Horde. One on its last cannot move.
    #[inline(always)]
    fn add_pawns(&self, pawns: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let (us, empty) = (self.turn(), !self.board().occupied());
        let (forward, last_rank) = (us.forward().stride(), Bitboard::from((!us).back_rank()));
        // A rotation goes either way, so both colours share this code.
        let advance = |set: Bitboard, stride: i8| Bitboard(set.0.rotate_left(stride as u32));
        let (pawns, prey) = (pawns & !last_rank, self.board().by_color(!us) & targets);
        let steps = advance(pawns, forward) & empty;
        let near_home = Bitboard::from(Rank::Second.relative_to(us)) | Rank::Third.relative_to(us);
        let leaps = advance(steps & near_home, forward) & empty & targets;
        let west = advance(pawns & !Bitboard::from(File::A), forward - 1) & prey;
        let east = advance(pawns & !Bitboard::from(File::H), forward + 1) & prey;
        let steps = steps & targets;

        let by = |stride: i8, promotion: Option<Role>| {
            move |to: Square| {
                let from = Square::from_low_bits((to as u8).wrapping_sub(stride as u8));
                VariantMove::Normal { role: Role::Pawn, from, to, promotion }
            }
        };
        sink.add(steps & !last_rank, by(forward, None));
        sink.add(leaps, by(2 * forward, None));
        sink.add(west & !last_rank, by(forward - 1, None));
        sink.add(east & !last_rank, by(forward + 1, None));
        if ((steps | west | east) & last_rank).any() {
            std::hint::cold_path();
            for (stride, targets) in [(forward, steps), (forward - 1, west), (forward + 1, east)] {
                for &role in self.rules.promotions() {
                    sink.add(targets & last_rank, by(stride, Some(role)));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_en_passant(&self, sink: &mut impl Sink) {
        let Some(to) = self.setup.en_passant else { return };
        let (board, us) = (self.board(), self.turn());
        let capturers = attacks::pawn(!us, to) & board.pieces(us, Role::Pawn);
        if capturers.any() && self.setup.plausible_en_passant() == Ok(Some(to)) {
            sink.add(capturers, |from| VariantMove::EnPassant { from, to });
        }
    }
}

#[inline(never)]
fn count_legal_moves(position: &VariantPosition) -> usize {
    Cpu::detect().run(
        #[inline(always)]
        || {
            let mut count = Count(0);
            position.add_legal(&mut count);
            count.0
        },
    )
}

/// The checks on a king, and the lines to it that one man blocks.
pub(super) struct Danger {
    /// Where another man must land to answer every check; everywhere without one.
    pub(super) evasions: Bitboard,
    /// The men of either side that alone stand between the king and an enemy slider.
    pub(super) shields: Bitboard,
    /// The sliders behind those shields that are the king's own men.
    pub(super) pinners: Bitboard,
}

impl Danger {
    const NONE: Danger =
        Danger { evasions: Bitboard::FULL, shields: Bitboard::EMPTY, pinners: Bitboard::EMPTY };

    #[inline(always)]
    pub(super) fn to(king: Square, color: Color, board: &Board) -> Danger {
        let mut danger = Danger::NONE;
        let lined_up = attacks::pawn(color, king) & board.by_role(Role::Pawn)
            | attacks::knight(king) & board.by_role(Role::Knight)
            | attacks::king(king) & board.by_role(Role::King)
            | attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::straights(king) & board.straight_sliders();
        for enemy in lined_up & board.by_color(!color) {
            let between = attacks::between(king, enemy);
            let blockers = between & board.occupied();
            if blockers.is_empty() {
                danger.evasions &= between | enemy;
            } else if !blockers.has_several() {
                danger.shields |= blockers;
                if (blockers & board.by_color(color)).any() {
                    danger.pinners |= enemy;
                }
            }
        }
        danger
    }
}
