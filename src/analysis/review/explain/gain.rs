//! The material that changes hands along a line, counted only where the exchanges are over.

use crate::{Color, Move, PieceValues, Position, Role};

/// A gain that comes later than this is too far off to explain a move.
const LATEST_GAIN: usize = 8;
const LATEST_PAWN: usize = 4;
/// The end of an engine's line is the least reliable part of it.
const HORIZON: usize = 12;

/// The value in pawns that players count with.
pub(super) fn pawns(role: Role) -> i32 {
    PieceValues::STANDARD.of(role) / 100
}

/// The pawns that a move wins, if both sides take back on its square for as long as that pays.
pub(super) fn exchange(position: &Position, mv: Move) -> i32 {
    position.exchange(mv, &PieceValues::STANDARD) / 100
}

/// Legal moves in sequence. The position at an index comes before the move at that index.
pub(super) struct Sequence {
    pub(super) positions: Vec<Position>,
    pub(super) moves: Vec<Move>,
}

/// Material that one side wins and keeps.
pub(super) struct Gain {
    pub(super) pawns: i32,
    /// How many plies it takes.
    pub(super) plies: usize,
    /// The men taken and given, without those that were traded evenly.
    pub(super) taken: Vec<Role>,
    given: Vec<Role>,
    /// Whether the other side has too few quiet moves on the way to have erred in them.
    pub(super) is_forced: bool,
}

impl Sequence {
    pub(super) fn new(start: Position, moves: impl IntoIterator<Item = Move>) -> Sequence {
        let moves: Vec<_> = moves.into_iter().collect();
        let mut positions = vec![start];
        for (at, &mv) in moves.iter().enumerate() {
            positions.push(positions[at].after(mv));
        }
        Sequence { positions, moves }
    }

    pub(super) fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The plies from `from` up to `to`, in numbered SAN.
    pub(super) fn text(&self, from: usize, to: usize) -> String {
        self.positions[from].numbered_line(&self.moves[from..to])
    }

    /// What the move at an index takes, if the line is that long.
    pub(super) fn captured(&self, at: usize) -> Option<Role> {
        self.moves.get(at).and_then(|&mv| self.positions[at].captured(mv))
    }

    /// The pawns that the mover at an index wins, while the line goes on taking on that square.
    pub(super) fn won_on_square(&self, at: usize) -> i32 {
        let (square, side) = (self.moves[at].to(), self.positions[at].turn());
        let plies = self.moves[at..].iter().take_while(|mv| mv.to() == square).count();
        self.balance(side, at + plies) - self.balance(side, at)
    }

    /// The pawns that `side` is up in the end, if the line comes to rest at all.
    pub(super) fn outcome(&self, side: Color) -> Option<i32> {
        self.rests().take_while(|&at| at <= LATEST_GAIN).last().map(|at| self.balance(side, at))
    }

    /// What `side` wins, if the rest of the line gives back a pawn of it at most.
    pub(super) fn gain(&self, side: Color) -> Option<Gain> {
        let least = (self.outcome(side)? - 1).max(1);
        let lasting = self.rests().rev().take_while(|&at| self.balance(side, at) >= least);
        let rest = lasting.last().filter(|&at| at <= LATEST_GAIN)?;
        let plies = (0..rest).rfind(|&at| self.changes_material(at))? + 1;
        // Any line may happen to pick up a pawn in the end, or one that is offered of free will.
        let is_offered = plies > 2
            && !self.changes_material(plies - 2)
            && self.moves[plies - 2].to() == self.moves[plies - 1].to();
        if self.balance(side, plies) == 1 && (plies > LATEST_PAWN || is_offered) {
            return None;
        }
        let captures = |by: Color| -> Vec<Role> {
            let own = (0..plies).filter(|&at| self.positions[at].turn() == by);
            own.filter_map(|at| self.captured(at)).collect()
        };
        let (mut taken, mut given) = (captures(side), captures(!side));
        cancel(&mut taken, &mut given, |a, b| a == b);
        cancel(&mut taken, &mut given, |a, b| pawns(a) == pawns(b));
        let pawns = self.balance(side, plies);
        let mut quiet = (1..plies)
            .filter(|&at| self.positions[at].turn() != side && !self.changes_material(at));
        let is_forced = match pawns {
            1 => quiet.next().is_none(),
            _ => quiet.filter(|&at| !self.positions[at].is_check()).count() <= 1,
        };
        Some(Gain { pawns, plies, taken, given, is_forced })
    }

    fn balance(&self, side: Color, at: usize) -> i32 {
        self.positions[at].lead_in_pawns(side) - self.positions[0].lead_in_pawns(side)
    }

    fn changes_material(&self, at: usize) -> bool {
        self.captured(at).is_some() || self.moves[at].promotion().is_some()
    }

    /// The positions in which no exchange or run of checks is under way, and in which the side
    /// that has gained has no piece hanging.
    fn rests(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.moves.len().min(HORIZON)).filter(|&at| {
            let Some(passed) = self.positions[at].after_null_move() else { return false };
            let position = &self.positions[at];
            let goes_on = match self.positions.get(at + 1) {
                Some(next) => self.changes_material(at) || next.is_check(),
                None => best_exchange(position) > 0,
            };
            let can_strike_back =
                |it: &Position| self.balance(it.turn(), at) < 0 && best_exchange(it) > 1;
            !goes_on && !can_strike_back(position) && !can_strike_back(&passed)
        })
    }
}

/// The most pawns that the side to move wins by an exchange.
fn best_exchange(position: &Position) -> i32 {
    position.legal_moves().iter().map(|&mv| exchange(position, mv)).max().unwrap_or(0)
}

/// Takes the men that make a pair out of both lists.
fn cancel(taken: &mut Vec<Role>, given: &mut Vec<Role>, is_pair: impl Fn(Role, Role) -> bool) {
    taken.retain(|&man| {
        given.iter().position(|&it| is_pair(man, it)).map(|at| given.remove(at)).is_none()
    });
}

impl Gain {
    /// Such as `a rook for a knight and two pawns`.
    pub(super) fn in_words(&self) -> String {
        let taken = listed(&self.taken);
        if self.given.is_empty() { taken } else { format!("{taken} for {}", listed(&self.given)) }
    }
}

fn listed(men: &[Role]) -> String {
    let of_role = |role: Role| match men.iter().filter(|&&man| man == role).count() {
        0 => None,
        1 if role == Role::Queen => Some("the queen".to_owned()),
        1 => Some(format!("a {role}")),
        2 => Some(format!("two {role}s")),
        3 => Some(format!("three {role}s")),
        count => Some(format!("{count} {role}s")),
    };
    Role::ALL.into_iter().rev().filter_map(of_role).collect::<Vec<_>>().join(" and ")
}
