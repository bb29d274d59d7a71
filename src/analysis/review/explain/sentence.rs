//! Reads an explanation's own sentence: its cause, and the moves that it quotes.

use super::{Cause, Explanation};
use crate::{Move, Position, analysis::review::Step};

/// How the sentences start. The first that fits counts.
const STARTS: [(&str, Cause); 17] = [
    ("A losing capture", Cause::LosingCapture),
    ("Allows mate", Cause::MateAllowed),
    ("Allows a fork", Cause::Fork),
    ("Allows a pin", Cause::Pin),
    ("Allows an attack", Cause::Pin),
    ("Allows a skewer", Cause::Skewer),
    ("Allows a discovered", Cause::DiscoveredAttack),
    ("Fails to take ", Cause::CaptureMissed),
    ("Leaves ", Cause::HangingPiece),
    ("Lets a pawn ", Cause::MaterialLost),
    ("Loses ", Cause::MaterialLost),
    ("Misses mate", Cause::MateMissed),
    ("Misses a capture", Cause::CaptureMissed),
    ("Misses ", Cause::TacticMissed),
    ("Overlooks en passant", Cause::HangingPiece),
    ("Puts ", Cause::HangingPiece),
    ("Stalemates the opponent, which is a draw", Cause::Stalemate),
];

/// An explanation, taken apart at the moves that prove it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof<'a> {
    /// The words before the moves.
    pub lead: &'a str,
    /// Whether the moves answer the one played. If not, they start from the position before it.
    pub is_reply: bool,
    /// Each is legal after the last.
    pub moves: Vec<Move>,
    /// The rest of the sentence.
    pub rest: &'a str,
}

impl Explanation {
    /// The explanation that `text` starts with.
    pub(in crate::analysis::review) fn starting(text: &str) -> Option<Explanation> {
        let &(_, cause) = STARTS.iter().find(|(start, _)| text.starts_with(start))?;
        let first_move = words(text).find(|(_, word)| word.ends_with('.'))?;
        let (at, last) = words(text).find(|(_, word)| word.ends_with('.') && !is_number(word))?;
        let text = &text[..at + last.len()];
        let is_pin = cause == Cause::HangingPiece && text.contains(" is pinned:");
        let cause = if is_pin { Cause::Pin } else { cause };
        // People's sentences may start alike, but seldom go on with numbered moves.
        (is_number(first_move.1) || cause == Cause::Stalemate)
            .then(|| Explanation { cause, text: text.to_owned() })
    }
}

impl Step {
    /// The moves that the [explanation](Step::explanation) quotes, with the words around them.
    #[must_use]
    pub fn proof(&self) -> Option<Proof<'_>> {
        let text = self.explanation()?;
        let (start, number) = words(text).find(|(_, word)| is_number(word))?;
        let is_reply = number != self.position.move_number();
        let mut position: Position =
            if is_reply { self.ply.after(&self.position) } else { self.position };
        let (mut moves, mut end) = (Vec::new(), start);
        for (at, word) in words(text).filter(|&(at, word)| at > start && !is_number(word)) {
            let san = word.trim_end_matches('.');
            let Ok(mv) = position.parse_move(san) else { break };
            position.play_unchecked(mv);
            moves.push(mv);
            end = at + san.len();
        }
        Some(Proof { lead: &text[..start], is_reply, moves, rest: &text[end..] })
    }
}

/// Each word, and where it starts.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split(' ')
        .scan(0, |next, word| Some((std::mem::replace(next, *next + word.len() + 1), word)))
}

/// `12.` or `12...`
fn is_number(word: &str) -> bool {
    word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok()
}
