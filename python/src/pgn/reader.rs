//! `read_game`, `read_headers` and `skip_game`.

use pyo3::{intern, prelude::*, types::PyInt};

use super::{
    classes::{classes, new_headers},
    cursor::{Bookmark, Cursor},
    headers::assign,
    lexer::{self, Token},
    lines::Lines,
    text,
    visitor::Visitor,
};

/// Gives `visit` the name and the value of each tag.
fn read_tags<'py>(
    py: Python<'py>,
    lines: &mut Lines<'py>,
    visit: impl Fn(&Bound<'py, PyAny>, &Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    lines.tags(|line| match lexer::tag(line) {
        Some((name, value)) => visit(&text::string(py, name)?, &text::string(py, value)?),
        None => Ok(()),
    })
}

/// Reads the next game's tags from a text file, and passes over its moves. None at the file's end.
#[pyfunction]
pub fn read_headers<'py>(handle: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = handle.py();
    let Some(mut lines) = Lines::at_next_game(handle)? else { return Ok(None) };
    let headers = new_headers(py, &classes(py)?.headers)?;
    read_tags(py, &mut lines, |name, value| assign(&headers, name, value))?;
    lines.skip_moves().map(|()| Some(headers))
}

/// Passes over the next game of a text file, and says whether there was one.
#[pyfunction]
pub fn skip_game(handle: &Bound<'_, PyAny>) -> PyResult<bool> {
    let Some(mut lines) = Lines::at_next_game(handle)? else { return Ok(false) };
    lines.tags(|_| Ok(()))?;
    lines.skip_moves().map(|()| true)
}

/// Tells a visitor of the next game, and says whether there was one.
#[pyfunction]
pub fn read_game<'py>(handle: &Bound<'py, PyAny>, visitor: Bound<'py, PyAny>) -> PyResult<bool> {
    let py = handle.py();
    let Some(mut lines) = Lines::at_next_game(handle)? else { return Ok(false) };
    let visitor = Visitor::new(visitor)?;
    match read_start(&mut lines, &visitor)? {
        Some(board) => {
            let cursor = visitor.cursor(board)?;
            visitor.board(&cursor)?;
            Movetext { visitor: &visitor, cursor, outer: Vec::new(), skipped: 0 }
                .read(&mut lines)?;
        }
        None => lines.skip_moves()?,
    }
    visitor.call(intern!(py, "end_game")).map(|_| true)
}

/// Reads the tags, and returns the board at the start unless the moves are to be skipped.
fn read_start<'py>(
    lines: &mut Lines<'py>,
    visitor: &Visitor<'py>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = visitor.object.py();
    if visitor.call(intern!(py, "begin_game"))? {
        return lines.tags(|_| Ok(())).map(|()| None);
    }
    // A visitor that keeps the headers itself may change where the game starts.
    let class = &classes(py)?.headers;
    let offered = visitor.object.call_method0(intern!(py, "begin_headers"))?;
    let is_kept = offered.is_instance(class.bind(py))?;
    let headers = if is_kept { offered } else { new_headers(py, class)? };
    read_tags(py, lines, |name, value| {
        visitor.header(name, value)?;
        if is_kept { Ok(()) } else { assign(&headers, name, value) }
    })?;
    if visitor.call(intern!(py, "end_headers"))? {
        return Ok(None);
    }
    let board = headers.call_method1(intern!(py, "_board_for"), (&visitor.object,))?;
    Ok(Some(board).filter(|board| !board.is_none()))
}

struct Movetext<'a, 'py> {
    visitor: &'a Visitor<'py>,
    cursor: Cursor<'py>,
    /// The lines that the open variations interrupt.
    outer: Vec<Bookmark<'py>>,
    /// How many `)` must come before anything counts again.
    skipped: usize,
}

impl<'py> Movetext<'_, 'py> {
    fn read(&mut self, lines: &mut Lines<'py>) -> PyResult<()> {
        while !lines.ends_game() {
            let mut from = if lines.line.starts_with(b"%") { lines.line.len() } else { 0 };
            while let Some((token, length)) = lexer::next_token(&lines.line[from..]) {
                from += length;
                if let Token::Comment = token {
                    let comment;
                    (comment, from) = lines.comment(from)?;
                    if self.skipped == 0 {
                        self.visitor.comment(&comment)?;
                    }
                } else {
                    self.take(token)?;
                }
            }
            lines.advance()?;
        }
        Ok(())
    }

    fn take(&mut self, token: Token<'_>) -> PyResult<()> {
        let (visitor, py) = (self.visitor, self.visitor.object.py());
        match token {
            Token::Open if self.skipped > 0 => self.skipped += 1,
            Token::Close if self.skipped > 0 => {
                self.skipped -= 1;
                if self.skipped == 0 {
                    visitor.call(intern!(py, "end_variation"))?;
                }
            }
            _ if self.skipped > 0 => {}
            Token::Open if self.cursor.has_moves()? => {
                if visitor.call(intern!(py, "begin_variation"))? {
                    self.skipped = 1;
                } else {
                    self.outer.push(self.cursor.branch()?);
                }
            }
            Token::Close => {
                if let Some(interrupted) = self.outer.pop() {
                    visitor.call(intern!(py, "end_variation"))?;
                    self.cursor.resume(interrupted);
                }
            }
            Token::Open | Token::Comment => {}
            Token::Number(digits) => visitor.nag(py.get_type::<PyInt>().call1((digits,))?)?,
            Token::Glyph(nag) => visitor.nag(nag.0)?,
            Token::Result(result) if self.outer.is_empty() => {
                visitor.object.call_method1(intern!(py, "visit_result"), (result,))?;
            }
            Token::Move(san) | Token::Result(san) => self.play(san)?,
        }
        Ok(())
    }

    fn play(&mut self, san: &str) -> PyResult<()> {
        if !self.visitor.skips_san(&self.cursor, san)? {
            match self.visitor.parse(&self.cursor, san)? {
                Some(mv) => {
                    self.visitor.mv(&self.cursor, &mv)?;
                    self.cursor.push(&mv)?;
                }
                None => self.skipped = 1,
            }
        }
        self.visitor.board(&self.cursor)
    }
}
