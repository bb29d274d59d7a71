//! The part of the exporters that runs for each tag, move and comment.
//!
//! The layout is python-chess's, which differs from the standard's export format that the library
//! writes: tags stay in their order, and a comment is never broken.

use std::{
    cell::OnceCell,
    io::{Cursor, Write},
    mem,
};

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyList, PyTuple},
};
use tabiya::{Color, variant::VariantPosition};

use super::{comments::Comments, text, visitor::is_native};
use crate::chess::{self, Line, Move};

/// The base of `StringExporterMixin`. As with a node, no Python code runs while it is borrowed.
#[pyclass(subclass, module = "tabiya._native.pgn")]
#[derive(Default)]
pub struct Exporter {
    /// The width of a line, if it has a limit.
    #[pyo3(get, set)]
    columns: Option<i64>,
    /// Whether tags are written.
    #[pyo3(get, set)]
    headers: bool,
    /// Whether comments and glyphs are written.
    #[pyo3(get, set)]
    comments: bool,
    /// Whether variations are written.
    #[pyo3(get, set)]
    variations: bool,
    /// Whether the game has had a tag.
    #[pyo3(get, set)]
    found_headers: bool,
    /// Whether the next move gets its number even if it is Black's.
    #[pyo3(get, set)]
    force_movenumber: bool,
    /// How many variations are open.
    #[pyo3(get, set)]
    variation_depth: i64,
    line: Vec<u8>,
    /// The characters in `line`.
    width: usize,
}

impl Exporter {
    fn writes_moves(&self) -> bool {
        self.variations || self.variation_depth == 0
    }

    fn fits(&self, width: usize) -> bool {
        self.columns.is_none_or(|most| (self.width + width) as i64 <= most)
    }

    fn writes_notes(&self) -> bool {
        self.comments && self.writes_moves()
    }
}

/// A token, in parts that need not be joined first.
type Token<'a> = &'a [&'a [u8]];

/// An exporter, with those of its methods that a subclass has overridden.
pub struct Pen<'py> {
    exporter: Bound<'py, Exporter>,
    write_token: Option<Bound<'py, PyAny>>,
    /// Whether no method that ends a line is overridden, once that has been asked.
    ends_lines_itself: OnceCell<bool>,
}

impl<'py> Pen<'py> {
    pub fn of(exporter: &Bound<'py, Exporter>) -> PyResult<Pen<'py>> {
        let method = exporter.getattr(intern!(exporter.py(), "write_token"))?;
        let write_token = (!is_native(&method, exporter)?).then_some(method);
        Ok(Pen { exporter: exporter.clone(), write_token, ends_lines_itself: OnceCell::new() })
    }

    /// For one call of a native method, where it would not pay to look for overrides.
    fn asking(exporter: &Bound<'py, Exporter>) -> Pen<'py> {
        Pen { exporter: exporter.clone(), write_token: None, ends_lines_itself: false.into() }
    }

    fn ends_lines_itself(&self) -> PyResult<bool> {
        if let Some(&is_so) = self.ends_lines_itself.get() {
            return Ok(is_so);
        }
        let (py, mut is_so) = (self.exporter.py(), true);
        for name in
            [intern!(py, "flush_current_line"), intern!(py, "write_line"), intern!(py, "_emit")]
        {
            is_so &= is_native(&self.exporter.getattr(name)?, &self.exporter)?;
        }
        Ok(*self.ends_lines_itself.get_or_init(|| is_so))
    }

    fn emit(&self, line: &[u8]) -> PyResult<()> {
        let py = self.exporter.py();
        let line = text::string(py, text::trim_end(line))?;
        if self.ends_lines_itself()? {
            return Exporter::_emit(&self.exporter, &line);
        }
        self.exporter.call_method1(intern!(py, "_emit"), (line,)).map(drop)
    }

    fn end_line(&self) -> PyResult<()> {
        let mut exporter = self.exporter.borrow_mut();
        if mem::take(&mut exporter.width) == 0 {
            return Ok(());
        }
        let line = mem::replace(&mut exporter.line, Vec::with_capacity(128));
        drop(exporter);
        self.emit(&line)
    }

    fn flush(&self) -> PyResult<()> {
        if self.ends_lines_itself()? {
            return self.end_line();
        }
        self.exporter.call_method0(intern!(self.exporter.py(), "flush_current_line")).map(drop)
    }

    /// Writes tokens, and then says whether the next move needs its number.
    #[inline]
    fn write(
        &self,
        mut exporter: PyRefMut<'py, Exporter>,
        tokens: &[Token<'_>],
        needs_number: Option<bool>,
    ) -> PyResult<()> {
        for token in tokens {
            let width = token.iter().map(|part| text::width(part)).sum();
            if self.write_token.is_some() || !exporter.fits(width) {
                drop(exporter);
                match &self.write_token {
                    Some(method) => {
                        drop(method.call1((text::string(method.py(), &token.concat())?,))?)
                    }
                    None => self.flush()?,
                }
                exporter = self.exporter.borrow_mut();
            }
            if self.write_token.is_none() {
                token.iter().for_each(|part| exporter.line.extend_from_slice(part));
                exporter.width += width;
            }
        }
        exporter.force_movenumber = needs_number.unwrap_or(exporter.force_movenumber);
        Ok(())
    }

    pub fn header(&self, name: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut exporter = self.exporter.borrow_mut();
        if !exporter.headers {
            return Ok(());
        }
        exporter.found_headers = true;
        drop(exporter);
        let (py, name, value) = (name.py(), name.str()?, value.str()?);
        let line = [&b"["[..], &text::bytes(&name)?[..], b" \"", &text::bytes(&value)?[..], b"\"]"]
            .concat();
        if self.ends_lines_itself()? {
            return self.end_line().and_then(|()| self.emit(&line));
        }
        self.exporter.call_method1(intern!(py, "write_line"), (text::string(py, &line)?,)).map(drop)
    }

    pub fn mv(&self, before: &VariantPosition, mv: Move) -> PyResult<()> {
        let exporter = self.exporter.borrow_mut();
        if !exporter.writes_moves() {
            return Ok(());
        }
        let (is_white, san) = (before.turn() == Color::White, chess::san::write(before, mv)?);
        let san: Token<'_> = &[san.as_bytes(), b" "];
        if !is_white && !exporter.force_movenumber {
            return self.write(exporter, &[san], Some(false));
        }
        let mut digits = Cursor::new([0; 10]);
        write!(digits, "{}", before.setup.fullmove_number)?;
        let dots: &[u8] = if is_white { b". " } else { b"... " };
        let number: Token<'_> = &[&digits.get_ref()[..digits.position() as usize], dots];
        self.write(exporter, &[number, san], Some(false))
    }

    pub fn comment(&self, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        if !self.exporter.borrow().writes_notes() {
            return Ok(());
        }
        let comment = Comments::of(comment)?.text(comment.py())?;
        let mut words = text::bytes(&comment)?;
        if words.contains(&b'}') {
            words.to_mut().retain(|&byte| byte != b'}');
        }
        let token: Token<'_> = &[b"{ ", text::trim_end(text::trim_start(&words)), b" } "];
        self.write(self.exporter.borrow_mut(), &[token], Some(true))
    }
}

#[pymethods]
impl Exporter {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Exporter {
        Exporter::default()
    }

    /// The tokens since the last line was written.
    #[getter]
    fn current_line<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let line = this.borrow().line.clone();
        text::string(this.py(), &line)
    }

    #[setter]
    fn set_current_line(this: &Bound<'_, Self>, line: &Bound<'_, PyAny>) -> PyResult<()> {
        let line = text::bytes(line)?.into_owned();
        let mut this = this.borrow_mut();
        (this.width, this.line) = (text::width(&line), line);
        Ok(())
    }

    /// Takes a whole line.
    fn _emit(this: &Bound<'_, Self>, line: &Bound<'_, PyAny>) -> PyResult<()> {
        this.getattr(intern!(this.py(), "lines"))?.cast::<PyList>()?.append(line)
    }

    /// Ends the line of tokens, if one has begun.
    fn flush_current_line(this: &Bound<'_, Self>) -> PyResult<()> {
        Pen::asking(this).end_line()
    }

    /// Writes a line of its own.
    #[pyo3(signature = (line = None))]
    fn write_line(this: &Bound<'_, Self>, line: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let pen = Pen::asking(this);
        pen.flush()?;
        pen.emit(&line.map(text::bytes).transpose()?.unwrap_or_default())
    }

    /// Adds text to the current line, or starts a new one if it does not fit.
    fn write_token(this: &Bound<'_, Self>, token: &Bound<'_, PyAny>) -> PyResult<()> {
        let token = text::bytes(token)?;
        Pen::asking(this).write(this.borrow_mut(), &[&[&token]], None)
    }

    /// Writes a tag on a line of its own.
    fn visit_header(
        this: &Bound<'_, Self>,
        tagname: &Bound<'_, PyAny>,
        tagvalue: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        Pen::of(this)?.header(tagname, tagvalue)
    }

    /// Writes a move, with its number where one is due.
    fn visit_move(this: &Bound<'_, Self>, board: Line, r#move: Move) -> PyResult<()> {
        Pen::of(this)?.mv(&board.position, r#move)
    }

    /// Writes a comment, without any `}` that it has.
    fn visit_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        Pen::of(this)?.comment(comment)
    }

    /// Writes a glyph.
    fn visit_nag(this: &Bound<'_, Self>, nag: &Bound<'_, PyAny>) -> PyResult<()> {
        if !this.borrow().writes_notes() {
            return Ok(());
        }
        let (pen, token) = (Pen::of(this)?, format!("${nag} "));
        pen.write(this.borrow_mut(), &[&[token.as_bytes()]], None)
    }
}
