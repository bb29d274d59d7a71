//! What a thread has learned about moves.

use super::stack::boxed;
use crate::{Bitboard, Color, Move, Position, Square, cpu};

/// How well a move has done: positive if it has often refuted the move before it.
pub(super) type Merit = i32;

pub(super) const MERIT_LIMIT: Merit = 16_384;

/// A piece and the square where it arrives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a null move, and for the moves before the root. No pawn arrives on its own `a1`.
    pub(super) const NONE: Arrival = Arrival(0);
    /// Room for twelve pieces, rounded up so that a mask can replace the bounds check.
    const COUNT: usize = 16 * 64;

    #[inline(always)]
    pub(super) fn new(color: Color, mv: Move) -> Arrival {
        Arrival(((color.index() * 6 + mv.role().index()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn lands_on(self, square: Square) -> bool {
        self != Arrival::NONE && self.index() % 64 == square.index()
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Arrival::COUNT
    }
}

/// What the merit of a quiet move depends on, apart from the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) turn: Color,
    /// The squares that the opponent attacks.
    pub(super) threats: Bitboard,
    pub(super) earlier: Earlier,
}

/// The moves made one and two plies ago.
pub(super) type Earlier = [Arrival; 2];

impl Context {
    #[inline(always)]
    pub(super) fn new(turn: Color, threats: Bitboard, earlier: Earlier) -> Context {
        Context { turn, threats, earlier }
    }

    /// A king always threatens something, so none stands for threats that were not worked out.
    #[inline(always)]
    pub(super) fn known_threats(&self) -> Option<Bitboard> {
        self.threats.any().then_some(self.threats)
    }

    /// Whether the opponent attacks the target of `mv`, or might through its origin.
    #[inline(always)]
    pub(super) fn may_be_taken(&self, mv: Move) -> bool {
        self.threats.contains(mv.from()) | self.threats.contains(mv.to())
    }

    #[inline(always)]
    fn quiet_index(&self, mv: Move) -> usize {
        let threatened = |square| usize::from(self.threats.contains(square));
        let situation = self.turn.index() * 4 + threatened(mv.from()) * 2 + threatened(mv.to());
        situation << 12 | usize::from(mv.bits()) & 0xfff
    }
}

/// A running average that saturates at the limit.
#[derive(Clone, Copy, Default)]
struct Tally(i16);

impl Tally {
    #[inline(always)]
    fn get(self) -> Merit {
        self.0.into()
    }

    #[inline(always)]
    fn nudge(&mut self, bonus: Merit) {
        self.0 = nudged(self.0, bonus);
    }
}

#[inline(always)]
pub(super) fn nudged(tally: i16, bonus: Merit) -> i16 {
    (Merit::from(tally) + bonus - Merit::from(tally) * bonus.abs() / MERIT_LIMIT) as i16
}

/// The tables that judge the quiet moves of one position.
pub(super) struct QuietMerits<'a> {
    context: Context,
    anywhere: &'a [Tally; 8 * 64 * 64],
    continuations: [&'a [Tally; Arrival::COUNT]; 2],
}

impl QuietMerits<'_> {
    /// Starts loading the continuations of the side to move, a cache line at a time.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        const PER_COLOR: usize = 6 * 64;
        for row in self.continuations {
            let ours = &row[self.context.turn.index() * PER_COLOR..][..PER_COLOR];
            ours.iter().step_by(64 / size_of::<Tally>()).for_each(cpu::prefetch);
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, mv: Move) -> Merit {
        let (arrival, [last, before]) =
            (Arrival::new(self.context.turn, mv).index(), self.continuations);
        self.anywhere[self.context.quiet_index(mv)].get()
            + last[arrival].get()
            + before[arrival].get()
    }
}

pub(super) struct History {
    quiet: Box<[Tally; 8 * 64 * 64]>,
    capture: Box<[[Tally; 6]; Arrival::COUNT]>,
    continuation: Box<[[Tally; Arrival::COUNT]; Arrival::COUNT]>,
}

impl History {
    pub(super) fn new() -> History {
        let zero = Tally::default();
        History { quiet: boxed(zero), capture: boxed([zero; _]), continuation: boxed([zero; _]) }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.fill(Tally::default());
        self.capture.as_flattened_mut().fill(Tally::default());
        self.continuation.as_flattened_mut().fill(Tally::default());
    }

    #[inline(always)]
    pub(super) fn quiet_merits(&self, context: &Context) -> QuietMerits<'_> {
        let after = |back: usize| &self.continuation[context.earlier[back].index()];
        QuietMerits {
            context: *context,
            anywhere: &self.quiet,
            continuations: [after(0), after(1)],
        }
    }

    /// Rewards a quiet move whatever moves came before it.
    #[inline(always)]
    pub(super) fn reward_quiet_anywhere(&mut self, context: &Context, mv: Move, bonus: Merit) {
        self.quiet[context.quiet_index(mv)].nudge(bonus);
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, context: &Context, mv: Move, bonus: Merit) {
        self.reward_quiet_anywhere(context, mv, bonus);
        let arrival = Arrival::new(context.turn, mv).index();
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != Arrival::NONE) {
            self.continuation[earlier.index()][arrival].nudge(bonus);
        }
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Position, mv: Move) -> Merit {
        let victim = position.board().role_or_pawn_at(mv.to());
        self.capture[Arrival::new(position.turn(), mv).index()][victim.index()].get()
    }

    #[inline(always)]
    pub(super) fn reward_capture(&mut self, position: &Position, mv: Move, bonus: Merit) {
        let victim = position.board().role_or_pawn_at(mv.to());
        self.capture[Arrival::new(position.turn(), mv).index()][victim.index()].nudge(bonus);
    }
}
