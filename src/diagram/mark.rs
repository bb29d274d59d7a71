//! The arrows and coloured squares that annotators draw, as `[%cal]` and `[%csl]` store them.

use std::{fmt, str::FromStr};

use crate::{ParseValueError, Square};

/// The colour of a highlight or an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tint {
    Yellow,
    Green,
    Red,
    Blue,
    Orange,
    Cyan,
}

impl Tint {
    const ALL: [Tint; 6] =
        [Self::Yellow, Self::Green, Self::Red, Self::Blue, Self::Orange, Self::Cyan];

    /// The name in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["yellow", "green", "red", "blue", "orange", "cyan"][self as usize]
    }

    /// The colour as CSS writes it.
    #[must_use]
    pub fn rgb(self) -> &'static str {
        ["#e8d62a", "#15803d", "#d42a20", "#1d5fc4", "#e8801a", "#12a5b8"][self as usize]
    }
}

/// An arrow or a coloured square. `FromStr` reads `Ge2e4` or `Rd5`, and `Display` gives
/// `green e2-e4` or `red d5`.
///
/// ```
/// use tabiya::{diagram::{Mark, SvgDiagram}, pgn::GameTree};
///
/// let game: GameTree = "1. e4 { [%cal Gg8f6] [%csl Re4] } *".parse()?;
/// let node = &game[game.end()];
/// let marks = Mark::all_in(node.annotations()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(marks[0].to_string(), "red e4");
/// let diagram = marks.into_iter().fold(SvgDiagram::new(node.position().board()), SvgDiagram::mark);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A coloured square.
    Square(Square, Tint),
    /// An arrow from the first square to the second.
    Arrow(Square, Square, Tint),
}

impl FromStr for Mark {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Mark, ParseValueError> {
        let read = || {
            let text = text.to_ascii_lowercase();
            let (initial, squares) = text.split_at_checked(1)?;
            let tint = Tint::ALL.into_iter().find(|tint| tint.name().starts_with(initial))?;
            Some(match squares.split_at_checked(2)? {
                (square, "") => Mark::Square(square.parse().ok()?, tint),
                (from, to) => Mark::Arrow(from.parse().ok()?, to.parse().ok()?, tint),
            })
        };
        read().ok_or(ParseValueError::expected(
            "a colour and one or two squares, such as Rd5 or Ge2e4",
        ))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::Square(square, tint) => write!(f, "{} {square}", tint.name()),
            Mark::Arrow(from, to, tint) => write!(f, "{} {from}-{to}", tint.name()),
        }
    }
}
