//! Extended Position Description: a position followed by operations.

mod reader;

use std::{error::Error, fmt, str::FromStr};

pub use self::reader::{EpdLine, EpdReader};
use super::{
    FenError, MoveError,
    fen::{
        self, Operation,
        grammar::read_fields,
        operation::{read_operations, take_counters},
    },
};
use crate::{
    Move, Position,
    text::{
        excerpt,
        lines::{LineError, MAX_LINE_BYTES},
    },
};

/// A position with operations, as in test suites and opening books.
///
/// The operations `hmvc` and `fmvn` are the position's move counters. They are read into the
/// position, and written from it where they differ from 0 and 1.
///
/// `str::parse` takes operands as text; [`Epd::check_moves`] and [`EpdReader`] check that moves are legal.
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

impl Epd {
    /// The operands of the first operation called `opcode`.
    #[must_use]
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let operation = self.operations.iter().find(|operation| operation.opcode == opcode)?;
        Some(&operation.operands)
    }

    /// The operands of `opcode` as alternative moves in the position, as for `bm` and `am`.
    ///
    /// Commas, move numbers and a claim of mate such as `#3` are passed over.
    ///
    /// # Errors
    /// Says why an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let operands = self.operands(opcode).unwrap_or_default();
        written_moves(operands).map(|text| self.position.parse_move(text)).collect()
    }

    /// Checks that the moves of `am`, `bm`, `pm` and `sm` are legal, and those of `pv` in sequence.
    ///
    /// ```
    /// let epd: tabiya::Epd = "4k3/8/8/8/8/8/8/R3K3 w - - pv Ra7 Ke7;".parse()?;
    /// assert!(epd.check_moves().unwrap_err().to_string().starts_with(r#"pv "Ke7": "#));
    /// # Ok::<(), tabiya::EpdError>(())
    /// ```
    ///
    /// # Errors
    /// Names the first operand that is not a legal move, and says why.
    pub fn check_moves(&self) -> Result<(), EpdError> {
        for Operation { opcode, operands } in self.operations.iter().filter(|it| it.takes_moves()) {
            let mut position = self.position;
            for text in written_moves(operands) {
                // A game's record may hold a null move, but no suite asks for one.
                let passed = position.after_null_move().filter(|_| is_null_move(text));
                let after = match passed.filter(|_| matches!(&**opcode, "pv" | "sm")) {
                    Some(after) => after,
                    None => position.after(position.parse_move(text).map_err(|cause| {
                        EpdError::Move { opcode: opcode.clone(), operand: excerpt(text), cause }
                    })?),
                };
                if opcode == "pv" {
                    position = after;
                }
            }
        }
        Ok(())
    }

    /// A line that may be FEN or EPD, with its moves checked.
    ///
    /// # Errors
    /// The position, an operation or one of its moves is wrong.
    pub fn from_line(line: &str) -> Result<Epd, EpdError> {
        let (setup, operations) = fen::read(line, None)?;
        let epd = Epd { position: Position::try_from(setup).map_err(FenError::from)?, operations };
        epd.check_moves().map(|()| epd)
    }
}

/// The moves among operands as suites write them: `Nf3, e4`, `1.e4 e5`, `Qh5 #3`, `Qh5 +-`.
fn written_moves(operands: &[String]) -> impl Iterator<Item = &str> {
    let words = operands.iter().flat_map(|operand| operand.split([',', ' ']));
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let moves = words.map(move |word| match word.split_once('.') {
        Some((number, rest)) if is_number(number) => rest.trim_start_matches('.'),
        _ => word,
    });
    moves.filter(move |word| {
        let is_mate =
            word.strip_prefix('#').is_some_and(|it| is_number(it.trim_start_matches('-')));
        let is_mark = word.chars().all(|it| "!?+-=/".contains(it)) && !is_null_move(word);
        !is_mate && !is_mark && *word != "e.p."
    })
}

fn is_null_move(text: &str) -> bool {
    matches!(text, "--" | "0000")
}

impl From<Position> for Epd {
    fn from(position: Position) -> Epd {
        Epd { position, operations: Vec::new() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(text: &str) -> Result<Epd, EpdError> {
        Epd::read(text, None)
    }
}

impl Epd {
    pub(super) fn read(text: &str, style: Option<crate::CastlingStyle>) -> Result<Epd, EpdError> {
        let (mut setup, rest) = read_fields(text, style)?;
        let operations = read_operations(rest).map_err(|at| EpdError::Operation(excerpt(at)))?;
        let operations = take_counters(operations, &mut setup)?;
        Ok(Epd { position: Position::try_from(setup).map_err(FenError::from)?, operations })
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::four_fields(&self.position.into(), None))?;
        for operation in &self.operations {
            write!(f, " {operation}")?;
        }
        match (self.position.halfmove_clock(), self.position.fullmove_number()) {
            (0, 1) => Ok(()),
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};"),
        }
    }
}

/// Why a text is not an EPD line.
///
/// ```
/// use tabiya::{Epd, EpdError};
///
/// let unclosed = "4k3/8/8/8/8/8/8/R3K3 w - - id \"one;".parse::<Epd>();
/// assert!(matches!(unclosed, Err(EpdError::Operation(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is wrong.
    Position(FenError),
    /// The operation that starts with this text is malformed.
    Operation(String),
    /// An operand that should be a legal move is not.
    Move {
        /// The operation's name, such as `bm`.
        opcode: String,
        /// The move as it is written.
        operand: String,
        /// What is wrong with it.
        cause: MoveError,
    },
    /// The line is beyond the limit of an [`EpdReader`].
    TooLong,
}

impl fmt::Display for EpdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(cause) => cause.fmt(f),
            Self::Operation(text) => {
                write!(f, "the operation {text:?} has no name or an unclosed quote")
            }
            Self::Move { opcode, operand, cause } => write!(f, "{opcode} {operand:?}: {cause}"),
            Self::TooLong => LineError::TooLong(MAX_LINE_BYTES).fmt(f),
        }
    }
}

impl Error for EpdError {}

impl From<FenError> for EpdError {
    fn from(cause: FenError) -> EpdError {
        EpdError::Position(cause)
    }
}
