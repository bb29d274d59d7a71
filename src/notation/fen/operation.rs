//! EPD's operations, which may follow any FEN. Their grammar is after section 16.2 of the PGN standard.
//!
//! ```text
//! operations = *(operation | ";") [comment]
//! operation  = opcode *operand (";" | end)
//! opcode     = letter *(letter | digit | "_")
//! operand    = string | 1*(any but a space, a quote or ";")
//! string     = '"' *(any but '"' | '\"' | '\\') '"'
//! ```
//!
//! Beyond the standard are the escapes, curly quotes, comments, and the last `;` being optional.

use std::fmt;

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{is_not, take_till1, take_while},
    character::complete::{char, one_of, satisfy},
    combinator::{all_consuming, eof, opt, recognize, value},
    multi::{fold_many0, many0},
    sequence::{delimited, preceded, terminated},
};

use super::{
    FenError, Parsed,
    grammar::{comment, counter_error, number},
};
use crate::Setup;

/// One EPD operation, such as `bm Nf3 e4;`.
///
/// ```
/// use tabiya::{Epd, Operation, Position};
///
/// let mut epd = Epd::from(Position::default());
/// epd.operations.push(Operation { opcode: "id".into(), operands: vec!["the start".into()] });
/// assert!(epd.to_string().ends_with(r#" w KQkq - id "the start";"#));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    /// The name, such as `bm`. Characters other than letters, digits and `_` are written as `_`.
    pub opcode: String,
    /// The values, without their quotes.
    pub operands: Vec<String>,
}

impl Operation {
    /// Whether the standard gives this opcode text, which is always quoted.
    fn takes_text(&self) -> bool {
        matches!(self.opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
    }

    pub(in crate::notation) fn takes_moves(&self) -> bool {
        matches!(self.opcode.as_str(), "am" | "bm" | "pm" | "pv" | "sm")
    }

    fn is_counter(&self) -> bool {
        matches!(self.opcode.as_str(), "hmvc" | "fmvn")
    }

    pub(super) fn is_well_known(&self) -> bool {
        let is_analysis = self.takes_moves() || matches!(self.opcode.as_str(), "ce" | "dm");
        !self.operands.is_empty() && (is_analysis || self.takes_text() || self.is_counter())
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

/// Moves `hmvc` and `fmvn` into the setup, and returns the other operations.
pub(in crate::notation) fn take_counters(
    mut operations: Vec<Operation>,
    setup: &mut Setup,
) -> Result<Vec<Operation>, FenError> {
    for operation in operations.extract_if(.., |operation| operation.is_counter()) {
        let digits = operation.operands.join(" ");
        let (_, count) =
            all_consuming(number()).parse(&digits).map_err(|_| counter_error(&digits))?;
        match &*operation.opcode {
            "hmvc" => setup.halfmove_clock = count,
            _ => setup.fullmove_number = count,
        }
    }
    Ok(operations)
}

/// The operations, or else the text from the first that is malformed.
pub(in crate::notation) fn read_operations(text: &str) -> Result<Vec<Operation>, &str> {
    match operations(text) {
        Ok(("", operations)) => Ok(operations),
        Ok((malformed, _)) => Err(malformed),
        Err(_) => Err(text),
    }
}

fn operations(text: &str) -> Parsed<'_, Vec<Operation>> {
    let gap = || take_while(|character: char| character.is_whitespace() || character == ';');
    delimited(gap(), many0(terminated(operation, gap())), opt(comment)).parse(text)
}

fn operation(text: &str) -> Parsed<'_, Operation> {
    let spaces = || take_while(char::is_whitespace);
    let end = preceded(spaces(), alt((value((), char(';')), value((), eof))));
    terminated((opcode, many0(preceded(spaces(), operand))), end)
        .map(|(opcode, operands)| Operation { opcode: opcode.to_owned(), operands })
        .parse(text)
}

fn opcode(text: &str) -> Parsed<'_, &str> {
    recognize((satisfy(|first| first.is_ascii_alphabetic()), take_while(is_in_opcode))).parse(text)
}

fn operand(text: &str) -> Parsed<'_, String> {
    alt((string, curly_string, take_till1(ends_bare_operand).map(str::to_owned))).parse(text)
}

fn string(text: &str) -> Parsed<'_, String> {
    let escape = preceded(char('\\'), recognize(one_of("\"\\")));
    let piece = alt((is_not("\"\\"), escape, recognize(char('\\'))));
    let content = fold_many0(piece, String::new, |text, piece| text + piece);
    delimited(char('"'), content, char('"')).parse(text)
}

fn curly_string(text: &str) -> Parsed<'_, String> {
    let content = take_while(|character| character != '”');
    delimited(char('“'), content, char('”')).map(str::to_owned).parse(text)
}

fn is_in_opcode(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn ends_bare_operand(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, ';' | '"' | '“')
}
