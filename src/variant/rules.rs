//! The sets of rules, their names and their starting positions.

use std::{fmt, str::FromStr};

use super::{
    VariantPosition,
    exceptions::{horde, racing_kings},
};
use crate::{Bitboard, ParseValueError, Position, Role, notation::Variant};

/// Standard chess, or a variant. Chess960 is a [`CastlingStyle`](crate::CastlingStyle) of any.
///
/// `Display` gives the name for a PGN's `Variant` tag, and `FromStr` reads the spellings of
/// Lichess, Chess.com, WinBoard and UCI engines.
///
/// ```
/// use tabiya::variant::Rules;
///
/// let rules: Rules = "3 Check".parse()?;
/// assert_eq!((rules.to_string().as_str(), rules.keyword()), ("Three-check", "3check"));
/// assert!("Bughouse".parse::<Rules>().is_err());
/// # Ok::<(), tabiya::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Chess.
    #[default]
    Standard,
    /// A captured piece changes sides, and may be dropped on an empty square.
    Crazyhouse,
    /// A capture explodes both pieces, and all but pawns around them.
    Atomic,
    /// Captures are compulsory, the king is an ordinary man, and whoever cannot move wins.
    Antichess,
    /// Antichess with castling.
    Giveaway,
    /// Antichess in which a stalemate is won by the side with fewer men.
    Suicide,
    /// The third check wins.
    ThreeCheck,
    /// A king that reaches one of the four central squares wins.
    KingOfTheHill,
    /// White has 36 pawns and no king, and loses with the last man.
    Horde,
    /// No move may give check, and the first king on the eighth rank wins.
    RacingKings,
}

/// In the enum's order: the tag's value, and the keyword.
const NAMES: [(Rules, &str, &str); 10] = [
    (Rules::Standard, "Standard", "chess"),
    (Rules::Crazyhouse, "Crazyhouse", "crazyhouse"),
    (Rules::Atomic, "Atomic", "atomic"),
    (Rules::Antichess, "Antichess", "antichess"),
    (Rules::Giveaway, "Giveaway", "giveaway"),
    (Rules::Suicide, "Suicide", "suicide"),
    (Rules::ThreeCheck, "Three-check", "3check"),
    (Rules::KingOfTheHill, "King of the Hill", "kingofthehill"),
    (Rules::Horde, "Horde", "horde"),
    (Rules::RacingKings, "Racing Kings", "racingkings"),
];

impl Rules {
    /// Every set of rules, standard chess first.
    pub fn all() -> impl Iterator<Item = Rules> {
        NAMES.into_iter().map(|(rules, ..)| rules)
    }

    /// The name as one word, as the option `UCI_Variant` of engines has it.
    #[must_use]
    pub fn keyword(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// The starting position.
    #[must_use]
    pub fn start(self) -> VariantPosition {
        let mut start = VariantPosition::new(self, Position::default().into());
        match self {
            Rules::Antichess | Rules::Suicide => start.setup.castling_rooks = Bitboard::EMPTY,
            Rules::Horde => horde::set_up(&mut start.setup),
            Rules::RacingKings => start.setup = racing_kings::setup(),
            _ => {}
        }
        start
    }

    /// What a pawn may become, the queen first.
    #[inline(always)]
    #[must_use]
    pub fn promotions(self) -> &'static [Role] {
        use Role::*;
        if self.is_antichess() { &[Queen, Rook, Bishop, Knight, King] } else { &Role::PROMOTIONS }
    }

    /// Suicide starts without the rights, but honours those that a FEN gives.
    pub(super) fn has_castling(self) -> bool {
        !matches!(self, Rules::Antichess | Rules::RacingKings)
    }

    /// Whether this is Antichess, Giveaway or Suicide.
    #[inline(always)]
    #[must_use]
    pub fn is_antichess(self) -> bool {
        matches!(self, Rules::Antichess | Rules::Giveaway | Rules::Suicide)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// Case, spaces, punctuation and the word "chess" do not count. Chess960 reads as `Standard`.
impl FromStr for Rules {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Rules, ParseValueError> {
        let letters: String = name.chars().filter(|it| it.is_alphanumeric()).collect();
        Ok(match &*letters.to_lowercase().replace("chess", "") {
            "crazyhouse" | "house" | "zh" => Rules::Crazyhouse,
            "atomic" | "atom" => Rules::Atomic,
            "anti" => Rules::Antichess,
            "giveaway" => Rules::Giveaway,
            "suicide" => Rules::Suicide,
            "threecheck" | "threechecks" | "3check" | "3checks" => Rules::ThreeCheck,
            "kingofthehill" | "koth" => Rules::KingOfTheHill,
            "horde" => Rules::Horde,
            "racingkings" | "racing" | "race" => Rules::RacingKings,
            _ if name.parse::<Variant>().is_ok() => Rules::Standard,
            _ => {
                return Err(ParseValueError::expected(
                    "one of chess, crazyhouse, atomic, antichess, giveaway, suicide, 3check, \
                     kingofthehill, horde and racingkings",
                ));
            }
        })
    }
}
