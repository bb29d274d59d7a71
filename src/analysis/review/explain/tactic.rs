//! Names the tactic by which a line wins material. The line must take the man that it is aimed at.

use super::{
    Cause,
    gain::{Gain, Sequence, pawns},
};
use crate::{Bitboard, Move, Position, Role, Square, attacks};

/// A tactic, and a phrase such as `a fork of the king and the rook on a1`.
pub(super) type Tactic = (Cause, String);

/// The tactic that the move at `at` starts, and that its side's next move completes.
pub(super) fn find(line: &Sequence, at: usize, gain: &Gain) -> Option<Tactic> {
    let victim = line.captured(at + 2).filter(|_| at + 2 < gain.plies)?;
    let strike = Strike {
        before: &line.positions[at],
        after: &line.positions[at + 1],
        first: line.moves[at],
        reply: line.moves[at + 1],
        capture: line.moves[at + 2],
    };
    // The victim must have been there to be aimed at, and be what is won in the end.
    let was_there =
        strike.after.board().by_color(strike.after.turn()).contains(strike.capture.to());
    if !was_there || !gain.taken.contains(&victim) {
        return None;
    }
    let tactics = [Strike::fork, Strike::discovery, Strike::skewer, Strike::pin];
    tactics.into_iter().find_map(|tactic| tactic(&strike))
}

/// `the king`, `the queen` or such as `the rook on a1`.
pub(super) fn man_on(position: &Position, square: Square) -> String {
    match position.board().role_at(square) {
        Some(Role::King) | None => "the king".to_owned(),
        Some(role) => format!("the {role} on {square}"),
    }
}

/// A move, the reply to it, and the capture that follows.
struct Strike<'a> {
    before: &'a Position,
    /// After the first move, with the victim's side to move.
    after: &'a Position,
    first: Move,
    reply: Move,
    capture: Move,
}

impl Strike<'_> {
    fn fork(&self) -> Option<Tactic> {
        let (forker, victim) = (self.first.to(), self.capture.to());
        let targets = self.targets_of(forker);
        if self.capture.from() != forker || !targets.contains(victim) {
            return None;
        }
        // The other prong is the one that the reply had to see to.
        let other = (targets ^ victim).into_iter().max_by_key(|&square| self.worth(square))?;
        let is_saved = self.after.is_check() || self.worth(other) >= self.worth(victim);
        let is_saved = is_saved || self.reply.from() == other;
        let [other, victim] = [other, victim].map(|square| man_on(self.after, square));
        is_saved.then(|| (Cause::Fork, format!("a fork of {other} and {victim}")))
    }

    fn discovery(&self) -> Option<Tactic> {
        let (board, vacated) = (self.after.board(), self.first.from());
        let sliders = board.by_color(self.before.turn()) ^ self.first.to();
        let (slider, target) = sliders.into_iter().find_map(|slider| {
            let mut targets = self.targets_of(slider).into_iter();
            Some((slider, targets.find(|&it| attacks::between(slider, it).contains(vacated))?))
        })?;
        if target == self.after.king(self.after.turn()) {
            let takes = self.capture.from() == self.first.to();
            return takes.then(|| (Cause::DiscoveredAttack, "a discovered check".to_owned()));
        }
        let takes_target = (self.capture.from(), self.capture.to()) == (slider, target);
        let takes_other = self.reply.from() == target
            && self.capture.from() == self.first.to()
            && self.targets_of(self.first.to()).contains(self.capture.to());
        let phrase = format!("a discovered attack on {}", man_on(self.after, target));
        (takes_target || takes_other).then_some((Cause::DiscoveredAttack, phrase))
    }

    fn skewer(&self) -> Option<Tactic> {
        let (slider, front, victim) = (self.first.to(), self.reply.from(), self.capture.to());
        let is_skewer = self.capture.from() == slider
            && self.behind(slider, front) == Some(victim)
            && self.targets_of(slider).contains(front)
            && self.worth(front) >= self.worth(victim);
        let [front, victim] = [front, victim].map(|square| man_on(self.after, square));
        is_skewer.then(|| (Cause::Skewer, format!("a skewer of {front} and {victim}")))
    }

    fn pin(&self) -> Option<Tactic> {
        let victim = self.capture.to();
        // With a check, it is not the pin that keeps the victim from moving.
        if self.after.is_check() || !self.attacked_by(self.first.to()).contains(victim) {
            return None;
        }
        let ours = self.after.board().by_color(self.before.turn());
        let (pinner, shielded) = ours.into_iter().find_map(|pinner| {
            let shielded = self.behind(pinner, victim)?;
            let matters = self.worth(shielded) > self.worth(victim).max(self.worth(pinner));
            matters.then_some((pinner, shielded))
        })?;
        // A pawn under attack can seldom run, pinned or not.
        if self.after.board().role_at(victim) == Some(Role::Pawn) {
            return None;
        }
        let [victim, shielded] = [victim, shielded].map(|square| man_on(self.after, square));
        let phrase = if pinner == self.first.to() {
            format!("a pin of {victim} to {shielded}")
        } else {
            format!("an attack on {victim}, which is pinned to {shielded}")
        };
        Some((Cause::Pin, phrase))
    }

    /// The victim's men that the man on `square` attacks.
    fn attacked_by(&self, square: Square) -> Bitboard {
        self.attacked_through(square, Bitboard::EMPTY)
    }

    fn attacked_through(&self, square: Square, lifted: Bitboard) -> Bitboard {
        let board = self.after.board();
        let reach = |man| attacks::of(man, square, board.occupied() & !lifted);
        board.piece_at(square).map_or(Bitboard::EMPTY, reach) & board.by_color(self.after.turn())
    }

    /// The man that `front` shields from `slider`.
    fn behind(&self, slider: Square, front: Square) -> Option<Square> {
        (self.attacked_through(slider, front.into()) & !self.attacked_by(slider)).first()
    }

    /// Those of the men attacked from `square` that are under threat: the king, and any whose
    /// capture would win material.
    fn targets_of(&self, square: Square) -> Bitboard {
        let board = self.after.board();
        let is_threatened = |&target: &Square| {
            let occupied = board.occupied() ^ square;
            let defenders = board.attackers(target, self.after.turn(), occupied);
            let attackers = self.after.attackers(target, self.before.turn());
            let is_outnumbered =
                attackers.count() > defenders.count() && self.worth(target) == self.worth(square);
            self.worth(target) > self.worth(square) || defenders.is_empty() || is_outnumbered
        };
        self.attacked_by(square).into_iter().filter(is_threatened).collect()
    }

    fn worth(&self, square: Square) -> i32 {
        match self.after.board().role_at(square) {
            Some(Role::King) => i32::MAX,
            role => role.map_or(0, pawns),
        }
    }
}
