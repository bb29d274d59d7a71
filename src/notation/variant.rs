//! The rules that a `Variant` tag names.

use std::{fmt, str::FromStr};

use crate::{CastlingStyle, ParseValueError};

/// Standard chess or Chess960. `FromStr` reads every spelling of the two in a `Variant` tag.
///
/// ```
/// use tabiya::pgn::Variant;
///
/// assert_eq!("FRC".parse(), Ok(Variant::Chess960));
/// assert_eq!("From Position".parse(), Ok(Variant::Standard));
/// assert!("Atomic".parse::<Variant>().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Chess, from any position.
    #[default]
    Standard,
    /// Chess960, also with two different back ranks.
    Chess960,
}

impl Variant {
    /// The name to write: `Standard`, or `fischerandom`, the only one that Cute Chess knows.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Variant::Standard => "Standard",
            Variant::Chess960 => "fischerandom",
        }
    }

    pub(crate) fn castling_style(self) -> CastlingStyle {
        match self {
            Variant::Standard => CastlingStyle::Standard,
            Variant::Chess960 => CastlingStyle::Chess960,
        }
    }

    /// The rules that a tag's value names, or `None` if it allows either, as `Blitz` does.
    pub(crate) fn stated_by(value: &str) -> Result<Option<Variant>, ParseValueError> {
        // Nearly every game that a player exports from Lichess has this.
        if value == "Standard" {
            return Ok(Some(Variant::Standard));
        }
        let letters: String = value.chars().filter(|it| it.is_alphanumeric()).collect();
        #[rustfmt::skip]
        let variant = match &*letters.to_lowercase().replace("chess", "").replace("schach", "") {
            "" if letters.is_empty() => None,
            "none" | "fromposition" | "setup" | "setupposition" | "customposition" | "odds"
            | "thematic" | "classical" | "blitz" | "rapid" | "bullet" | "lightning"
            | "untimed" => None,
            "" | "standard" | "normal" | "classic" | "orthodox" | "regular" => {
                Some(Variant::Standard)
            }
            "960" | "9lx" | "frc" | "dfrc" | "fr" | "wildfr" | "fischer" | "fischerandom"
            | "fischerrandom" | "fisherrandom" | "fisherandom" | "fischerrandom960"
            | "960fischerrandom" | "doublefischerrandom" | "double960" | "freestyle"
            | "fischersrandom" => Some(Variant::Chess960),
            _ => return Err(ParseValueError::expected("a name of standard chess or of Chess960")),
        };
        Ok(variant)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Variant {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Variant, ParseValueError> {
        Variant::stated_by(text).map(Option::unwrap_or_default)
    }
}
