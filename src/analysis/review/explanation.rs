//! What is wrong with a move: its kind, and one sentence.

/// The kind of thing that is wrong with a move. `Display` gives words such as `hanging piece`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Cause {
    /// The opponent can force mate.
    #[strum(to_string = "mate allowed")]
    MateAllowed,
    /// The mover could have forced mate.
    #[strum(to_string = "mate missed")]
    MateMissed,
    /// The move stalemates the opponent.
    #[strum(to_string = "stalemate")]
    Stalemate,
    /// The opponent's next move takes a man that is not defended well enough.
    #[strum(to_string = "hanging piece")]
    HangingPiece,
    /// The move takes a man, and the recapture costs more.
    #[strum(to_string = "losing capture")]
    LosingCapture,
    /// The opponent wins material by a fork.
    #[strum(to_string = "fork allowed")]
    Fork,
    /// The opponent wins material by a pin.
    #[strum(to_string = "pin allowed")]
    Pin,
    /// The opponent wins material by a skewer.
    #[strum(to_string = "skewer allowed")]
    Skewer,
    /// The opponent wins material by a discovered attack or check.
    #[strum(to_string = "discovery allowed")]
    DiscoveredAttack,
    /// The opponent wins material in another way, or promotes.
    #[strum(to_string = "material lost")]
    MaterialLost,
    /// A capture would have won material at once.
    #[strum(to_string = "capture missed")]
    CaptureMissed,
    /// A fork, a pin or another short line would have won material.
    #[strum(to_string = "tactic missed")]
    TacticMissed,
}

impl Cause {
    /// Whether the explanation shows the better move, and not the reply to the one played.
    pub(super) fn is_missed_chance(self) -> bool {
        matches!(self, Cause::MateMissed | Cause::CaptureMissed | Cause::TacticMissed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Explanation {
    pub(super) cause: Cause,
    pub(super) text: String,
}
