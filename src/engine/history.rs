//! What a thread has learned about moves, and about the errors of its evaluation.

use super::value::{Depth, Value};
use crate::{Bitboard, Color, Move, Position, Role};

/// How well a move has done: positive if it has often refuted the move before it.
pub(super) type Merit = i32;

const MERIT_LIMIT: Merit = 16_384;
const CORRECTION_SLOTS: usize = 1 << 14;

/// A piece and the square where it arrives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a null move, and for the moves before the root. No pawn arrives on its own `a1`.
    pub(super) const NONE: Arrival = Arrival(0);
    const COUNT: usize = 12 * 64;

    #[inline(always)]
    pub(super) fn new(color: Color, mv: Move) -> Arrival {
        Arrival(((color.index() * 6 + mv.role().index()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What the merit of a quiet move depends on, apart from the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) turn: Color,
    /// The squares that the opponent attacks.
    pub(super) threats: Bitboard,
    /// The moves made one and two plies ago.
    pub(super) earlier: [Arrival; 2],
}

impl Context {
    #[inline(always)]
    fn quiet_index(&self, mv: Move) -> usize {
        let threatened = |square| usize::from(self.threats.contains(square));
        let situation = self.turn.index() * 4 + threatened(mv.from()) * 2 + threatened(mv.to());
        (situation * 64 + mv.from().index()) * 64 + mv.to().index()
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
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / MERIT_LIMIT) as i16;
    }
}

pub(super) struct History {
    quiet: Box<[Tally; 8 * 64 * 64]>,
    capture: Box<[[Tally; 6]; Arrival::COUNT]>,
    continuation: Box<[[Tally; Arrival::COUNT]; Arrival::COUNT]>,
    /// Search value minus static evaluation, by side to move and by four aspects of the position.
    correction: Box<[[Tally; CORRECTION_SLOTS]; 8]>,
}

fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}

impl History {
    pub(super) fn new() -> History {
        let zero = Tally::default();
        History {
            quiet: boxed(zero),
            capture: boxed([zero; _]),
            continuation: boxed([zero; _]),
            correction: boxed([zero; _]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.fill(Tally::default());
        self.capture.as_flattened_mut().fill(Tally::default());
        self.continuation.as_flattened_mut().fill(Tally::default());
        self.correction.as_flattened_mut().fill(Tally::default());
    }

    #[inline(always)]
    pub(super) fn quiet(&self, context: &Context, mv: Move) -> Merit {
        let arrival = Arrival::new(context.turn, mv).index();
        let after = |earlier: Arrival| self.continuation[earlier.index()][arrival].get();
        self.quiet[context.quiet_index(mv)].get()
            + after(context.earlier[0])
            + after(context.earlier[1])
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

    /// What to add to the static evaluation, judging by positions like this one.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position, earlier: [Arrival; 2]) -> Value {
        let mut sum = 0;
        for (table, slot) in correction_slots(position, earlier) {
            sum += self.correction[table][slot].get();
        }
        sum / 280
    }

    #[inline(always)]
    pub(super) fn learn_correction(
        &mut self,
        position: &Position,
        earlier: [Arrival; 2],
        error: Value,
        depth: Depth,
    ) {
        let bonus = (error * depth * 2).clamp(-MERIT_LIMIT / 4, MERIT_LIMIT / 4);
        for (table, slot) in correction_slots(position, earlier) {
            self.correction[table][slot].nudge(bonus);
        }
    }
}

/// Slots for the pawn structure, each side's other pieces, and the last two moves.
#[inline(always)]
fn correction_slots(position: &Position, earlier: [Arrival; 2]) -> [(usize, usize); 4] {
    let board = position.board();
    let pawns = board.by_role(Role::Pawn);
    let (white, black) = (board.by_color(Color::White), board.by_color(Color::Black));
    let slot = |aspect: usize, one: u64, other: u64| {
        let mixed = (one ^ one >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (other ^ other >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (aspect * 2 + position.turn().index(), (mixed >> (64 - CORRECTION_SLOTS.ilog2())) as usize)
    };
    let majors = board.straight_sliders();
    [
        slot(0, (pawns & white).0, (pawns & black).0),
        slot(1, (white & !pawns).0, (white & majors).0),
        slot(2, (black & !pawns).0, (black & majors).0),
        slot(3, earlier[0].0.into(), earlier[1].0.into()),
    ]
}
