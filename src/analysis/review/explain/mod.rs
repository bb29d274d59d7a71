//! Says what is wrong with a move, where the board and the engine's lines prove it.

mod gain;
mod sentence;
mod tactic;
#[cfg(test)]
mod tests;

pub use self::sentence::Proof;
use self::{
    gain::{Gain, Sequence, exchange, pawns},
    tactic::man_on,
};
use super::{Cause, Explanation, Step};
use crate::{Color, Move, Role, Score};

/// A longer mate is named without its moves.
const LONGEST_SHOWN_MATE: usize = 7;

/// Explains a step whose move was a fault. `last_capture` is the move before it, if that took a man.
pub(super) fn explain(step: &Step, last_capture: Option<Move>) -> Option<Explanation> {
    let played = step.ply.to_move()?;
    let case = Case {
        step,
        mover: step.position.turn(),
        last_capture,
        played: Sequence::new(
            step.position,
            [played].into_iter().chain(step.reply.iter().copied()),
        ),
        best: Sequence::new(step.position, step.best.iter().copied()),
    };
    let (cause, text) = case.mate().or_else(|| case.material())?;
    Some(Explanation { cause, text })
}

/// The two lines from the position before a fault.
struct Case<'a> {
    step: &'a Step,
    mover: Color,
    last_capture: Option<Move>,
    played: Sequence,
    best: Sequence,
}

impl Case<'_> {
    fn mate(&self) -> Option<(Cause, String)> {
        if self.played.positions[1].is_stalemate() {
            return Some((
                Cause::Stalemate,
                "Stalemates the opponent, which is a draw.".to_owned(),
            ));
        }
        let mate = |verb: &str, line: &Sequence, from: usize, loser: Color| {
            let plies = line.moves.len() - from;
            let shown = if plies > LONGEST_SHOWN_MATE {
                format!(", starting with {}", line.text(from, from + 1))
            } else {
                format!(": {}", line.text(from, from + plies))
            };
            let is_mate = line.end().is_checkmate() && line.end().turn() == loser;
            is_mate.then(|| format!("{verb} mate in {}{shown}.", plies.div_ceil(2)))
        };
        let is_mate = |eval| matches!(eval, Some(Score::Mate(_)));
        let allowed =
            is_mate(self.step.after.eval()).then(|| mate("Allows", &self.played, 1, self.mover));
        let missed =
            is_mate(self.step.before.eval()).then(|| mate("Misses", &self.best, 0, !self.mover));
        let allowed = allowed.flatten().map(|text| (Cause::MateAllowed, text));
        allowed.or(missed.flatten().map(|text| (Cause::MateMissed, text)))
    }

    /// Material explains a move if the two lines differ in it, by about as much as the scores do.
    fn material(&self) -> Option<(Cause, String)> {
        let difference = self.best.outcome(self.mover)? - self.played.outcome(self.mover)?;
        let drop = self.step.centipawns_lost();
        // A piece decides a game, so no fall is too large for it.
        let accounts_for_drop = |won: i32| won >= pawns(Role::Knight) || drop <= 300 * won;
        if difference < 1 || drop < 35 * difference || !accounts_for_drop(difference) {
            return None;
        }
        let (lost, missed) = (self.played.gain(!self.mover), self.best.gain(self.mover));
        let size = |gain: &Option<Gain>| gain.as_ref().map_or(0, |gain| gain.pawns);
        // What both lines lose or win is not the fault of the move.
        let is_main_part = |gain: &Gain| {
            2 * difference >= gain.pawns
                && 2 * gain.pawns >= difference
                && accounts_for_drop(gain.pawns)
        };
        if size(&lost) >= size(&missed) {
            self.lost(&lost.filter(is_main_part)?)
        } else {
            self.missed(&missed.filter(is_main_part)?)
        }
    }

    fn lost(&self, gain: &Gain) -> Option<(Cause, String)> {
        let line = &self.played;
        let (played, reply) = (line.moves[0], *line.moves.get(1)?);
        let moves = line.text(1, gain.plies);
        if let Some(promoter) = promoter(line, gain) {
            let text = match line.captured(1).filter(|_| reply.promotion().is_some()) {
                Some(_) => {
                    let man = man_on(&line.positions[1], reply.to());
                    format!("Lets a pawn take {man} and promote: {moves}.")
                }
                None => format!("Lets a pawn promote: {moves}."),
            };
            return (promoter != self.mover).then_some((Cause::MaterialLost, text));
        }
        let (cause, lead) = if takes_at_once(line, 1, gain) {
            let man = man_on(&line.positions[1], reply.to());
            let is_same_man = reply.to() == played.to();
            match line.captured(0) {
                Some(_) if is_same_man => {
                    let (all, cost) = (line.text(0, gain.plies), gain.in_words());
                    return Some((
                        Cause::LosingCapture,
                        format!("A losing capture: {all} gives up {cost}."),
                    ));
                }
                _ if reply.is_en_passant() => {
                    (Cause::HangingPiece, "Overlooks en passant".to_owned())
                }
                _ if let Some(pinned) = pinned_defender(line, 1) => {
                    (Cause::Pin, format!("Leaves {man} hanging, since {pinned} is pinned"))
                }
                _ if is_same_man => {
                    (Cause::HangingPiece, format!("Puts {man} where it can be taken"))
                }
                _ => (Cause::HangingPiece, format!("Leaves {man} hanging")),
            }
        } else if let Some((cause, tactic)) = tactic::find(line, 1, gain) {
            (cause, format!("Allows {tactic}"))
        } else {
            let (all, cost) = (line.text(0, gain.plies), gain.in_words());
            return gain.is_forced.then(|| (Cause::MaterialLost, format!("Loses {cost}: {all}.")));
        };
        Some((cause, format!("{lead}: {moves} wins {}.", gain.in_words())))
    }

    fn missed(&self, gain: &Gain) -> Option<(Cause, String)> {
        let line = &self.best;
        let (best, moves) = (line.moves[0], line.text(0, gain.plies));
        if let Some(promoter) = promoter(line, gain) {
            let text = format!("Misses a promotion: {moves}.");
            return (promoter == self.mover).then_some((Cause::TacticMissed, text));
        }
        // The move took as much itself, so its fault is another.
        if self.played.captured(0).is_some_and(|man| pawns(man) >= gain.pawns) {
            return None;
        }
        let tactic = tactic::find(line, 0, gain).map(|(_, phrase)| phrase);
        // Counted from the middle of an exchange, taking back would look like a win.
        if let Some(last) = self.last_capture
            && (tactic.is_none() || best.to() == last.to())
            && (0..gain.plies).step_by(2).any(|at| line.moves[at].to() == last.to())
        {
            let text = format!("Fails to take {}: {moves}.", man_on(&line.positions[0], last.to()));
            let is_left = self.played.moves[0].to() != last.to();
            let is_plain = is_left && best.to() == last.to() && takes_at_once(line, 0, gain);
            return is_plain.then_some((Cause::CaptureMissed, text));
        }
        let (cause, what) = if takes_at_once(line, 0, gain) {
            (Cause::CaptureMissed, "a capture".to_owned())
        } else {
            let unnamed = gain.is_forced.then(|| "a win of material".to_owned());
            (Cause::TacticMissed, tactic.or(unnamed)?)
        };
        Some((cause, format!("Misses {what}: {moves} wins {}.", gain.in_words())))
    }
}

/// Whether the move at `at` is a sound capture that accounts for most of the gain.
fn takes_at_once(line: &Sequence, at: usize, gain: &Gain) -> bool {
    let won = line.won_on_square(at);
    let is_most = |man: Role| pawns(man) >= gain.pawns || 2 * won > gain.pawns;
    won > 0
        && line.captured(at).is_some_and(|man| is_most(man) && gain.taken.contains(&man))
        && (exchange(&line.positions[at], line.moves[at]) > 0
            || pinned_defender(line, at).is_some())
}

/// The man that would take back after the capture at `at`, if only a pin keeps it from that.
fn pinned_defender(line: &Sequence, at: usize) -> Option<String> {
    let (before, after, square) =
        (&line.positions[at], &line.positions[at + 1], line.moves[at].to());
    let defenders = after.attackers(square, after.turn());
    let can_take_back = after.legal_captures().iter().any(|mv| mv.to() == square);
    // Against a cheaper attacker a defender would not have helped.
    let would_help = pawns(line.moves[at].role()) >= line.captured(at).map_or(0, pawns);
    let pinned = (defenders & after.pinned_men(after.turn())).first()?;
    (!can_take_back && would_help && line.moves[at].role() != Role::King)
        .then(|| man_on(before, pinned))
}

/// The side that promotes last on the way to a gain, which the men taken then do not describe.
fn promoter(line: &Sequence, gain: &Gain) -> Option<Color> {
    let at = line.moves[..gain.plies].iter().rposition(|mv| mv.promotion().is_some())?;
    Some(line.positions[at].turn())
}
