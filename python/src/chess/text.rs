//! Diagrams and quotations as python-chess prints them.

use std::fmt::{self, Write};

use pyo3::{prelude::*, types::IntoPyDict};
use tabiya::{Board, Color, File, Piece, Rank, Square};

/// A string as Python's `repr` writes it.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.0.contains('\'') && !self.0.contains('"') { '"' } else { '\'' };
        f.write_char(quote)?;
        for symbol in self.0.chars() {
            match (symbol, u32::from(symbol)) {
                ('\'' | '"', _) if symbol != quote => f.write_char(symbol),
                ('\'' | '\\' | '\n' | '\r' | '\t', _) => write!(f, "{}", symbol.escape_default()),
                _ if symbol.escape_debug().len() == 1 => f.write_char(symbol),
                (_, code @ ..=0xff) => write!(f, "\\x{code:02x}"),
                (_, code @ ..=0xffff) => write!(f, "\\u{code:04x}"),
                (_, code) => write!(f, "\\U{code:08x}"),
            }?;
        }
        f.write_char(quote)
    }
}

/// Eight lines of eight characters, with White below.
pub fn grid(cell: impl Fn(Square) -> char) -> String {
    let mut text = String::with_capacity(128);
    for square in Square::ALL.map(Square::flip_vertical) {
        text.extend([cell(square), if square.file() == File::H { '\n' } else { ' ' }]);
    }
    text.pop();
    text
}

pub fn symbol(piece: Piece, inverts_color: bool) -> char {
    Piece::new(if inverts_color { !piece.color } else { piece.color }, piece.role).symbol()
}

pub fn unicode(
    board: &Board,
    inverts_color: bool,
    has_borders: bool,
    empty_square: &str,
    below: Color,
) -> String {
    const RULE: &str = "  -----------------\n";
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if below == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let mut text = String::with_capacity(512);
    for rank in ranks {
        if has_borders {
            text.push_str(RULE);
            text.extend([rank.char(), ' ', '|']);
        }
        for file in files {
            match board.piece_at(Square::new(file, rank)) {
                Some(piece) => text.push(symbol(piece, inverts_color)),
                None => text.push_str(empty_square),
            }
            text.push(if has_borders { '|' } else { ' ' });
        }
        if !has_borders {
            text.pop();
        }
        text.push('\n');
    }
    if has_borders {
        text.extend([RULE, "  "]);
        text.extend(files.into_iter().flat_map(|file| [' ', file.char()]));
    } else {
        text.pop();
    }
    text
}

/// The picture for a notebook, with these arguments of `chess.svg.board`.
pub fn svg<'py>(
    py: Python<'py>,
    arguments: impl IntoIterator<Item = (&'static str, Bound<'py, PyAny>)>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_py_dict(py)?;
    arguments.set_item("size", 390)?;
    py.import("tabiya.chess.svg")?.call_method("board", (), Some(&arguments))
}
