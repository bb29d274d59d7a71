//! Hands out moves best first, generating and sorting no more than the search asks for.

use std::hint::select_unpredictable;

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
const LANES: usize = 16;

/// A move below its merit in one word, so that picking the best is a plain maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    /// Below any move's.
    const NONE: Ranked = Ranked(i32::MIN);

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

    /// The highest of `ranks` below this one. Marking those taken would be simpler, but a vector
    /// load stalls on a lane that has just been written.
    #[inline(always)]
    fn next_among(self, ranks: &[[Ranked; LANES]]) -> Ranked {
        let (below, mut gaps) = (self.0 - 1, [u32::MAX; LANES]);
        for vector in ranks {
            for lane in 0..LANES {
                // A higher rank wraps around, to a gap beyond that of `NONE`.
                gaps[lane] = gaps[lane].min(below.wrapping_sub(vector[lane].0) as u32);
            }
        }
        let gap = gaps.into_iter().fold(u32::MAX, u32::min);
        Ranked(below.saturating_sub_unsigned(gap))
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
    /// The rank of each of the moves, and a vector's worth of padding.
    ranks: ArrayVec<Ranked, { MoveList::CAPACITY + LANES }>,
    /// The best that is left, whose hash entry is on its way from memory.
    upcoming: Ranked,
    /// The second best, until the best has been handed out.
    runner_up: Option<Ranked>,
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
            upcoming: Ranked::NONE,
            runner_up: None,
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
            let merits = history.quiet_merits(context);
            merits.prefetch();
            let (perils, checks) =
                (Perils::new(position), SafeChecks::new(position, context.threats));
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
        let (hashed, mut best, mut second) = (self.hashed, Ranked::NONE.0, Ranked::NONE.0);
        for (index, &mv) in self.moves.iter().enumerate() {
            let rank = Ranked::new(merit(mv), index);
            let rank = select_unpredictable(Some(mv) == hashed, Ranked::NONE, rank);
            self.ranks.push(rank);
            (best, second) = (best.max(rank.0), second.max(best.min(rank.0)));
        }
        let _ = self.ranks.try_extend_from_slice(&[Ranked::NONE; LANES]);
        self.runner_up = Some(Ranked(second));
        self.look_ahead(Ranked(best), position, table);
    }

    #[inline(always)]
    fn look_ahead(&mut self, upcoming: Ranked, position: &Position, table: &Table) {
        self.upcoming = upcoming;
        if upcoming != Ranked::NONE {
            table.prefetch(position.likely_zobrist_after(self.moves[upcoming.index()]));
        }
    }

    #[inline(always)]
    fn take_best(&mut self, position: &Position, table: &Table) -> Option<(Move, Merit)> {
        let best = Some(self.upcoming).filter(|&best| best != Ranked::NONE)?;
        let next = match self.runner_up.take() {
            Some(second) => second,
            None => best.next_among(self.ranks.as_chunks().0),
        };
        self.look_ahead(next, position, table);
        Some((self.moves[best.index()], best.merit()))
    }
}
