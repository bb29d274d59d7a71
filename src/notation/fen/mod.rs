//! Forsyth-Edwards Notation.

mod board;
mod castling;
mod error;
pub(crate) mod grammar;
pub(super) mod operation;

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;

pub(crate) use self::castling::Letters;
pub use self::{castling::CastlingStyle, error::FenError, operation::Operation};
use crate::{Color, Position, Setup, text::excerpt};

/// Holds a FEN whose every field is as long as it can be.
pub(crate) type FenText = ArrayString<128>;

/// The result of a parser within a field. The grammar supplies the error message.
pub(crate) type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

impl Position {
    /// Reads a FEN with the castling rights taken in the given style.
    ///
    /// `str::parse` chooses the style itself. Editors leave rights set after a king has moved, so
    /// it takes Chess960 only with a sign of it: file letters, two full back ranks, or all four
    /// rights on matching files off the corners. Either way, rights and an en passant square that
    /// the board rules out are dropped, the fields after the side to move may be missing, and EPD
    /// operations may follow. `startpos` is the standard start.
    ///
    /// ```
    /// use tabiya::{CastlingStyle, Position};
    ///
    /// let castled = "r4rk1/8/8/8/8/8/8/R3K2R w KQq - 0 12";
    /// assert!(castled.parse::<Position>()?.to_string().contains(" KQ "));
    /// assert!(Position::from_fen(castled, CastlingStyle::Chess960)?.to_string().contains(" HAa "));
    /// # Ok::<(), tabiya::FenError>(())
    /// ```
    ///
    /// # Errors
    /// Names the field that is wrong, or says why the position cannot be played.
    pub fn from_fen(text: &str, style: CastlingStyle) -> Result<Position, FenError> {
        read_position(text, Some(style))
    }

    /// The FEN, as `Display` writes it.
    #[must_use]
    pub fn fen(&self) -> String {
        self.fen_with(None)
    }

    /// The FEN with every castling right as its rook's file, such as `HAha`.
    #[must_use]
    pub fn shredder_fen(&self) -> String {
        self.fen_with(Some(Letters::Files))
    }

    /// The FEN with `KQkq` for the outermost rooks, for a reader that knows whether it is Chess960.
    #[must_use]
    pub fn x_fen(&self) -> String {
        self.fen_with(Some(Letters::Sides))
    }

    fn fen_with(&self, letters: Option<Letters>) -> String {
        write(&Setup::from(*self), letters).as_str().to_owned()
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        read_position(text, None)
    }
}

/// The FEN, with an en passant square only if the capture is legal. Chess960 rights are in X-FEN,
/// or are file letters where they could be taken for stale ones.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Setup::from(*self), f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// Reads a FEN as [`Position`] does, but without asking whether it can be played.
///
/// Castling rights that the board rules out are dropped here too.
///
/// ```
/// use tabiya::{Position, Setup};
///
/// let skeleton: Setup = "8/pp3ppp/4p3/8/3P4/8/PP3PPP/8 b".parse()?;
/// assert_eq!(skeleton.to_string(), "8/pp3ppp/4p3/8/3P4/8/PP3PPP/8 b - - 0 1");
/// assert!(Position::try_from(skeleton).is_err());
/// # Ok::<(), tabiya::FenError>(())
/// ```
impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Setup, FenError> {
        Ok(read(text, None)?.0)
    }
}

/// The FEN, with every field as it stands. A castling right off the back ranks has no letter.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, None))
    }
}

fn write(setup: &Setup, letters: Option<Letters>) -> FenText {
    let mut text = four_fields(setup, letters);
    for counter in [setup.halfmove_clock, setup.fullmove_number] {
        text.push(' ');
        push_digits(&mut text, counter);
    }
    text
}

/// `write!` would take longer over the two counters than all the rest does.
fn push_digits(text: &mut FenText, number: u32) {
    if number >= 10 {
        push_digits(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// The fields that FEN and EPD share.
pub(super) fn four_fields(setup: &Setup, letters: Option<Letters>) -> FenText {
    let mut text = board::write(&setup.board);
    push_state(&mut text, setup, letters);
    text
}

/// Adds the side to move, the castling rights and the en passant square, each after a space.
/// Without a choice of `letters`, the rights are written so that they read back the same.
pub(crate) fn push_state(text: &mut FenText, setup: &Setup, letters: Option<Letters>) {
    text.push_str(if setup.turn == Color::White { " w " } else { " b " });
    castling::write(setup, letters.unwrap_or_else(|| Letters::that_read_back(setup)), text);
    text.push(' ');
    match setup.en_passant {
        Some(square) => text.push_str(&square.name().to_str()),
        None => text.push('-'),
    }
}

fn read_position(text: &str, style: Option<CastlingStyle>) -> Result<Position, FenError> {
    Ok(Position::try_from(read(text, style)?.0)?)
}

/// A FEN, and any EPD operations after it but for the counters.
#[inline]
pub(crate) fn read(
    text: &str,
    style: Option<CastlingStyle>,
) -> Result<(Setup, Vec<Operation>), FenError> {
    let (mut setup, rest) = grammar::read_fields(text, style)?;
    let operations = if rest.is_empty() { Vec::new() } else { operations(rest, &mut setup)? };
    Ok((setup, operations))
}

fn operations(text: &str, setup: &mut Setup) -> Result<Vec<Operation>, FenError> {
    // Without a semicolon anywhere, this is more likely a stray word or a list of moves.
    let is_epd = |all: &Vec<_>| text.contains(';') || all.iter().all(Operation::is_well_known);
    match operation::read_operations(text) {
        Ok(operations) if is_epd(&operations) => operation::take_counters(operations, setup),
        Ok(_) => Err(FenError::TrailingText(excerpt(text))),
        Err(malformed) => Err(FenError::TrailingText(excerpt(malformed))),
    }
}
