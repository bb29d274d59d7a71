//! `--variant`, for the commands that take one position.

use std::str::FromStr;

use tabiya::{
    CastlingStyle, FenError, ParseValueError, pgn,
    variant::{PlacementFault, Rules, VariantPosition},
};

use super::status::diagnose;

#[derive(clap::Args)]
pub(super) struct VariantFlag {
    /// Play by these rules, with any placement: chess, chess960, crazyhouse, atomic, antichess,
    /// giveaway, suicide, 3check, kingofthehill, horde or racingkings
    #[arg(long, value_name = "NAME", global = true)]
    pub(super) variant: Option<NamedRules>,
}

impl VariantFlag {
    /// The general position, if the flag or the FEN's pockets or checks call for one.
    pub(super) fn read(&self, fen: &str) -> Option<Result<VariantPosition, FenError>> {
        use FenError::*;
        match (self.variant, fen.parse::<VariantPosition>()) {
            (Some(named), _) => Some(named.read(fen)),
            // Pockets after a slash could as well be a ninth rank by mistake.
            (None, _) if !fen.contains(['[', '+']) => None,
            (None, Ok(position)) => (position.rules != Rules::Standard).then_some(Ok(position)),
            (None, Err(cause @ (Pockets(_) | PocketCharacter(_) | Checks(_)))) => Some(Err(cause)),
            (None, Err(_)) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct NamedRules {
    pub(super) rules: Rules,
    pub(super) style: Option<CastlingStyle>,
}

impl NamedRules {
    pub(super) fn read(self, fen: &str) -> Result<VariantPosition, FenError> {
        VariantPosition::from_fen(fen, self.rules, self.style)
    }
}

impl FromStr for NamedRules {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<NamedRules, ParseValueError> {
        let is_chess960 = name.parse() == Ok(pgn::Variant::Chess960);
        Ok(NamedRules {
            rules: name.parse()?,
            style: is_chess960.then_some(CastlingStyle::Chess960),
        })
    }
}

/// What is invalid in the placement. A needless en passant square is dropped, as in any FEN.
fn faults(position: &VariantPosition) -> Option<String> {
    let matters = |fault: &&PlacementFault| !matches!(fault, PlacementFault::EnPassantPawn(_));
    let faults: Vec<_> =
        position.faults().iter().filter(matters).map(|it| it.to_string()).collect();
    (!faults.is_empty()).then(|| faults.join("; "))
}

/// The position, unless its FEN or its placement is invalid.
pub(super) fn valid(read: Result<VariantPosition, FenError>) -> Result<VariantPosition, String> {
    let position = read.map_err(|cause| cause.to_string())?;
    faults(&position).map_or(Ok(position), Err)
}

pub(super) fn warn_of_faults(position: &VariantPosition) {
    if let Some(faults) = faults(position) {
        diagnose(format_args!("warning: the position is invalid: {faults}"));
    }
}
