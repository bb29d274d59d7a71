//! What a thread has learned about moves, and about the errors of its evaluation.

use super::{
    parameters as param,
    value::{Depth, Value},
};
use crate::{Bitboard, Board, Color, Move, Position, Role, Square};

/// How well a move has done: positive if it has often refuted the move before it.
pub(super) type Merit = i32;

const MERIT_LIMIT: Merit = 16_384;
const CORRECTION_SLOTS: usize = 1 << 14;
const CORRECTION_ASPECTS: usize = 6;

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
    pub(super) fn lands_on(self, square: Square) -> bool {
        self != Arrival::NONE && self.index() % 64 == square.index()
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
    pub(super) earlier: Earlier,
}

/// The moves made one and two plies ago.
pub(super) type Earlier = [Arrival; 2];

impl Context {
    #[inline(always)]
    pub(super) fn new(position: &Position, threats: Bitboard, earlier: Earlier) -> Context {
        Context { turn: position.turn(), threats, earlier }
    }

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
    /// Search value minus static evaluation, by an aspect of the position and the side to move.
    correction: Box<[[[Tally; 2]; CORRECTION_SLOTS]; CORRECTION_ASPECTS]>,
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
            correction: boxed([[zero; 2]; _]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.fill(Tally::default());
        self.capture.as_flattened_mut().fill(Tally::default());
        self.continuation.as_flattened_mut().fill(Tally::default());
        self.correction.as_flattened_mut().as_flattened_mut().fill(Tally::default());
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
    pub(super) fn correction(&self, position: &Position, earlier: Earlier) -> Value {
        let mut sum = 0;
        for (table, slot) in self.correction.iter().zip(correction_slots(position, earlier)) {
            sum += table[slot][position.turn().index()].get();
        }
        sum / param::correction_divisor()
    }

    #[inline(always)]
    pub(super) fn learn_correction(
        &mut self,
        position: &Position,
        earlier: Earlier,
        error: Value,
        depth: Depth,
    ) {
        let bonus = (error * depth * param::correction_rate_percent() / 100)
            .clamp(-MERIT_LIMIT / 4, MERIT_LIMIT / 4);
        for (table, slot) in self.correction.iter_mut().zip(correction_slots(position, earlier)) {
            table[slot][position.turn().index()].nudge(bonus);
        }
    }
}

/// A hash of two words, each bit of which depends on all of theirs.
#[inline(always)]
fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x9e37_79b9_7f4a_7c15) * u128::from(other ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
fn pawn_key(board: &Board) -> u64 {
    mix(board.pieces(Color::White, Role::Pawn).0, board.pieces(Color::Black, Role::Pawn).0)
}

/// Slots for the pawns, each side's other men, the last two moves, and the minor and major pieces.
#[inline(always)]
fn correction_slots(position: &Position, earlier: Earlier) -> [usize; CORRECTION_ASPECTS] {
    let board = position.board();
    let pair = |color, one, other| mix(board.pieces(color, one).0, board.pieces(color, other).0);
    let kings = Color::ALL.map(|color| board.pieces(color, Role::King).0);
    let minor =
        Color::ALL.map(|color| pair(color, Role::Knight, Role::Bishop) ^ kings[color.index()]);
    let major = Color::ALL.map(|color| pair(color, Role::Rook, Role::Queen));
    let slot = |key: u64| (key % CORRECTION_SLOTS as u64) as usize;
    [
        slot(pawn_key(board)),
        slot(mix(minor[0], major[0])),
        slot(mix(minor[1], major[1])),
        slot(mix(earlier[0].0.into(), earlier[1].0.into())),
        slot(mix(minor[0], minor[1])),
        slot(mix(major[0] ^ kings[0], major[1] ^ kings[1])),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn correction_slots_tell_every_kind_of_piece_from_the_others() {
        let slots = ['N', 'B', 'R', 'Q'].map(|piece| {
            let position = format!("7k/8/8/8/8/8/2{piece}5/K7 w - -").parse().unwrap();
            correction_slots(&position, [Arrival::NONE; 2])[1]
        });
        assert_eq!(std::collections::BTreeSet::from(slots).len(), 4);
    }
}
