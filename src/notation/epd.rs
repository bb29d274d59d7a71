//! Extended Position Description: a position followed by operations.

use std::{error::Error, fmt, str::FromStr};

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{is_not, take_till1, take_while},
    character::complete::{char, one_of, satisfy},
    combinator::{eof, recognize, value},
    multi::{fold_many0, many0},
    sequence::{delimited, preceded},
};

use super::{FenError, MoveError, fen};
use crate::{Move, Position, Setup, text::excerpt};

/// A position with operations, as in test suites and opening books.
///
/// The operations `hmvc` and `fmvn` are the position's move counters. They are read into the
/// position, and written from it where they differ from 0 and 1.
///
/// ```
/// use tabiya::Epd;
///
/// let epd: Epd = r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra7; id "lesson 4";"#.parse()?;
/// assert_eq!(epd.operands("id"), Some(&["lesson 4".to_owned()][..]));
/// assert_eq!(epd.moves("bm")?[0].to_string(), "a1a7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Epd {
    /// The position described.
    pub position: Position,
    /// The operations, in their order.
    pub operations: Vec<Operation>,
}

/// One EPD operation, such as `bm Nf3 e4;`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    /// The name, such as `bm`. Characters other than letters, digits and `_` are written as `_`.
    pub opcode: String,
    /// The values, without their quotes.
    pub operands: Vec<String>,
}

impl Epd {
    /// The operands of the first operation called `opcode`.
    #[must_use]
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let operation = self.operations.iter().find(|operation| operation.opcode == opcode)?;
        Some(&operation.operands)
    }

    /// The operands of `opcode` as alternative moves in the position, as for `bm` and `am`.
    ///
    /// # Errors
    /// Says why an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let operands = self.operands(opcode).unwrap_or_default();
        operands.iter().map(|text| self.position.parse_move(text)).collect()
    }
}

impl Operation {
    /// Whether the standard gives this opcode text, which is always quoted.
    fn takes_text(&self) -> bool {
        matches!(self.opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
    }

    fn is_counter(&self) -> bool {
        matches!(self.opcode.as_str(), "hmvc" | "fmvn")
    }

    pub(super) fn is_well_known(&self) -> bool {
        let is_analysis = matches!(self.opcode.as_str(), "am" | "bm" | "ce" | "dm" | "pv" | "sm");
        !self.operands.is_empty() && (is_analysis || self.takes_text() || self.is_counter())
    }
}

impl From<Position> for Epd {
    fn from(position: Position) -> Epd {
        Epd { position, operations: Vec::new() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(text: &str) -> Result<Epd, EpdError> {
        let (mut setup, rest) = fen::read_fields(text, None)?;
        let mut operations = read_operations(rest)?;
        apply_counters(&mut setup, &operations)?;
        operations.retain(|operation| !operation.is_counter());
        Ok(Epd { position: Position::try_from(setup).map_err(FenError::from)?, operations })
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::four_fields(&self.position, false))?;
        for operation in &self.operations {
            write!(f, " {operation}")?;
        }
        match (self.position.halfmove_clock(), self.position.fullmove_number()) {
            (0, 1) => Ok(()),
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};"),
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode.replace(|character| !is_in_opcode(character), "_"))?;
        for operand in &self.operands {
            let is_bare = !operand.is_empty() && !operand.contains(ends_bare_operand);
            if is_bare && !self.takes_text() {
                write!(f, " {operand}")?;
            } else {
                let escaped = operand.replace('\\', "\\\\").replace('"', "\\\"");
                write!(f, " \"{}\"", escaped.replace(char::is_control, " "))?;
            }
        }
        f.write_str(";")
    }
}

pub(super) fn apply_counters(setup: &mut Setup, operations: &[Operation]) -> Result<(), FenError> {
    for operation in operations.iter().filter(|operation| operation.is_counter()) {
        let counter = if operation.opcode == "hmvc" {
            &mut setup.halfmove_clock
        } else {
            &mut setup.fullmove_number
        };
        *counter = fen::read_counter(&operation.operands.join(" "))?;
    }
    Ok(())
}

pub(super) fn read_operations(mut text: &str) -> Result<Vec<Operation>, EpdError> {
    let mut operations = Vec::new();
    loop {
        text = text
            .trim_start_matches(|character: char| character.is_whitespace() || character == ';');
        if text.is_empty() {
            return Ok(operations);
        }
        let (rest, found) = operation(text).map_err(|_| EpdError::Operation(excerpt(text)))?;
        operations.push(found);
        text = rest;
    }
}

fn is_in_opcode(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn ends_bare_operand(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, ';' | '"' | '“')
}

fn operation(text: &str) -> IResult<&str, Operation, ()> {
    let spaces = || take_while(char::is_whitespace);
    let opcode =
        recognize((satisfy(|first| first.is_ascii_alphabetic()), take_while(is_in_opcode)));
    let operand = alt((quoted, take_till1(ends_bare_operand).map(str::to_owned)));
    let end = preceded(spaces(), alt((value((), char(';')), value((), eof))));
    (opcode, many0(preceded(spaces(), operand)), end)
        .map(|(opcode, operands, ()): (&str, _, _)| Operation {
            opcode: opcode.to_owned(),
            operands,
        })
        .parse(text)
}

fn quoted(text: &str) -> IResult<&str, String, ()> {
    let piece = alt((
        is_not("\"\\"),
        preceded(char('\\'), recognize(one_of("\"\\"))),
        recognize(char('\\')),
    ));
    let straight =
        delimited(char('"'), fold_many0(piece, String::new, |text, piece| text + piece), char('"'));
    let curly = delimited(char('“'), take_while(|character| character != '”'), char('”'));
    alt((straight, curly.map(str::to_owned))).parse(text)
}

/// Why a text is not an EPD line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is wrong.
    Position(FenError),
    /// The operation that starts with this text is malformed.
    Operation(String),
}

impl fmt::Display for EpdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(cause) => cause.fmt(f),
            Self::Operation(text) => {
                write!(f, "the operation {text:?} has no name or an unclosed quote")
            }
        }
    }
}

impl Error for EpdError {}

impl From<FenError> for EpdError {
    fn from(cause: FenError) -> EpdError {
        EpdError::Position(cause)
    }
}
