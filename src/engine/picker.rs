//! Hands out moves best first, generating and sorting no more than the search asks for.

use arrayvec::ArrayVec;

use super::{
    exchange,
    history::{Context, History, Merit},
    parameters as param,
    table::Table,
    value::Value,
};
use crate::{
    Bitboard, Move, MoveList, Position, Role, attacks, cpu::Cpu, rules::movegen::Selection,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Hashed,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// The ranks are compared in vectors of this many.
const LANES: usize = 8;

/// A move below its merit in one word, so that picking the best is a plain maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    /// Stands for a move that has been handed out.
    const TAKEN: Ranked = Ranked(i32::MIN);

    #[inline(always)]
    fn new(merit: Merit, index: usize) -> Ranked {
        Ranked(merit << 9 | index as i32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & 511) as usize
    }

    #[inline(always)]
    fn merit(self) -> Merit {
        self.0 >> 9
    }
}

/// For each role, the squares where a cheaper enemy piece attacks it.
struct Perils([Bitboard; 6]);

impl Perils {
    #[inline(always)]
    fn new(position: &Position) -> Perils {
        let (board, them) = (position.board(), !position.turn());
        let by_pawn = attacks::pawns(them, board.pieces(them, Role::Pawn));
        let mut by_minor = by_pawn;
        for knight in board.pieces(them, Role::Knight) {
            by_minor |= attacks::knight(knight);
        }
        for bishop in board.pieces(them, Role::Bishop) {
            by_minor |= attacks::bishop(bishop, board.occupied());
        }
        let mut by_rook = by_minor;
        for rook in board.pieces(them, Role::Rook) {
            by_rook |= attacks::rook(rook, board.occupied());
        }
        Perils([Bitboard::EMPTY, by_pawn, by_pawn, by_minor, by_rook, Bitboard::EMPTY])
    }

    /// Puts escapes first, where late-move pruning cannot lose them, and walks into peril last.
    #[inline(always)]
    fn relief(&self, mv: Move) -> Merit {
        let perils = self.0[mv.role().index()];
        let change =
            Merit::from(perils.contains(mv.from())) - Merit::from(perils.contains(mv.to()));
        change * param::order_threat_factor() * exchange::worth(mv.role())
    }
}

/// For each role, the unguarded squares from which it attacks the enemy king.
struct SafeChecks([Bitboard; 6]);

impl SafeChecks {
    #[inline(always)]
    fn new(position: &Position, threats: Bitboard) -> SafeChecks {
        let (them, occupied) = (!position.turn(), position.board().occupied());
        let king = position.king(them);
        let diagonal = attacks::bishop(king, occupied) & !threats;
        let straight = attacks::rook(king, occupied) & !threats;
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king) & !threats);
        SafeChecks([pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY])
    }

    #[inline(always)]
    fn bonus(&self, mv: Move) -> Merit {
        Merit::from(self.0[mv.role().index()].contains(mv.to())) * param::order_check_bonus()
    }
}

pub(super) struct Picker {
    stage: Stage,
    hashed: Option<Move>,
    killer: Option<Move>,
    /// What a noisy move must win to be tried early; by default, its history decides.
    threshold: Option<Value>,
    wants_quiet: bool,
    /// What the last quiet move was ranked by.
    quiet_rank: Merit,
    moves: MoveList,
    /// The rank of each of the moves, filled up to whole vectors.
    ranks: ArrayVec<[Ranked; LANES], { MoveList::CAPACITY.div_ceil(LANES) }>,
    /// The best of them, whose hash entry is on its way from memory.
    upcoming: Ranked,
    /// Losing noisy moves, best first. Any beyond its capacity are simply tried early.
    postponed: ArrayVec<Move, 32>,
    postponed_tried: usize,
}

#[inline(always)]
pub(super) fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) | mv.promotion().is_some()
}

impl Picker {
    /// Every legal move. The two given need not be legal.
    #[inline(always)]
    pub(super) fn all(hashed: Option<Move>, killer: Option<Move>) -> Picker {
        Picker {
            stage: Stage::Hashed,
            hashed,
            killer: killer.filter(|_| killer != hashed),
            threshold: None,
            wants_quiet: true,
            quiet_rank: Merit::MAX,
            moves: MoveList::default(),
            ranks: ArrayVec::new(),
            upcoming: Ranked::TAKEN,
            postponed: ArrayVec::new(),
            postponed_tried: 0,
        }
    }

    /// Leaves only the captures and promotions that win at least `threshold`.
    #[inline(always)]
    pub(super) fn restrict_to_winning(&mut self, threshold: Value) {
        self.threshold = Some(threshold);
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move, a quiet one of this history, came no earlier than its history alone
    /// would put it. Hashed moves, killers, checks and escapes do, and say nothing of later moves.
    #[inline(always)]
    pub(super) fn gave_ordinary_quiet(&self, history: Merit) -> bool {
        self.quiet_rank <= history + param::order_threat_factor() * exchange::worth(Role::Pawn)
    }

    /// Whether the last move was a noisy one that has passed the exchange test.
    #[inline(always)]
    pub(super) fn gave_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        cpu: Cpu,
        position: &Position,
        history: &History,
        context: &Context,
        table: &Table,
    ) -> Option<Move> {
        cpu.run(
            #[inline(always)]
            move || self.advance(cpu, position, history, context, table),
        )
    }

    #[inline(always)]
    fn advance(
        &mut self,
        cpu: Cpu,
        position: &Position,
        history: &History,
        context: &Context,
        table: &Table,
    ) -> Option<Move> {
        if self.stage == Stage::Hashed {
            self.stage = Stage::ListNoisy;
            if let Some(mv) = self.hashed
                && (self.wants_quiet || is_noisy(position, mv))
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            position.add_moves(cpu, Selection::Noisy, context.known_threats(), &mut self.moves);
            self.rank(
                position,
                table,
                #[inline(always)]
                |mv| {
                    let is_underpromotion = mv.promotion().is_some_and(|role| role != Role::Queen);
                    let gain = if is_underpromotion { -1000 } else { exchange::gain(position, mv) };
                    gain * param::order_victim_factor()
                        + history.capture(position, mv) / param::order_capture_history_divisor()
                        - mv.role().index() as Merit
                },
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, merit)) = self.take_best(position, table) {
                let threshold = self.threshold.unwrap_or(-merit / param::order_exchange_divisor());
                if exchange::wins_at_least(position, mv, threshold)
                    || self.threshold.is_none() && self.postponed.try_push(mv).is_err()
                {
                    return Some(mv);
                }
            }
            self.stage = Stage::Killer;
        }
        if self.stage == Stage::Killer && self.wants_quiet {
            self.stage = Stage::ListQuiet;
            self.killer =
                self.killer.filter(|&mv| !is_noisy(position, mv) && position.is_legal(mv));
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.stage == Stage::ListQuiet && self.wants_quiet {
            self.stage = Stage::Quiet;
            let (perils, checks) =
                (Perils::new(position), SafeChecks::new(position, context.threats));
            let merits = history.quiet_merits(context);
            self.moves = MoveList::default();
            position.add_moves(cpu, Selection::Quiet, context.known_threats(), &mut self.moves);
            self.rank(
                position,
                table,
                #[inline(always)]
                move |mv| merits.of(mv) + perils.relief(mv) + checks.bonus(mv),
            );
        }
        if self.stage == Stage::Quiet && self.wants_quiet {
            while let Some((mv, rank)) = self.take_best(position, table) {
                if Some(mv) != self.killer {
                    self.quiet_rank = rank;
                    return Some(mv);
                }
            }
        }
        self.stage = Stage::BadNoisy;
        self.postponed_tried += 1;
        self.postponed.get(self.postponed_tried - 1).copied()
    }

    #[inline(always)]
    fn rank(&mut self, position: &Position, table: &Table, merit: impl Fn(Move) -> Merit) {
        self.ranks.clear();
        for _ in 0..self.moves.len().div_ceil(LANES) {
            self.ranks.push([Ranked::TAKEN; LANES]);
        }
        let (hashed, ranks) = (self.hashed, self.ranks.as_flattened_mut());
        for (index, (rank, &mv)) in ranks.iter_mut().zip(&self.moves[..]).enumerate() {
            let ranked = Ranked::new(merit(mv), index);
            *rank = if Some(mv) == hashed { Ranked::TAKEN } else { ranked };
        }
        self.look_ahead(position, table);
    }

    #[inline(always)]
    fn look_ahead(&mut self, position: &Position, table: &Table) {
        let mut best = [Ranked::TAKEN.0; LANES];
        for vector in &self.ranks {
            for lane in 0..LANES {
                best[lane] = best[lane].max(vector[lane].0);
            }
        }
        self.upcoming = Ranked(best.into_iter().fold(Ranked::TAKEN.0, i32::max));
        if self.upcoming != Ranked::TAKEN {
            table.prefetch(position.likely_zobrist_after(self.moves[self.upcoming.index()]));
        }
    }

    #[inline(always)]
    fn take_best(&mut self, position: &Position, table: &Table) -> Option<(Move, Merit)> {
        let best = Some(self.upcoming).filter(|&best| best != Ranked::TAKEN)?;
        self.ranks.as_flattened_mut()[best.index()] = Ranked::TAKEN;
        self.look_ahead(position, table);
        Some((self.moves[best.index()], best.merit()))
    }
}
