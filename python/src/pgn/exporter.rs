//! The part of the exporters that runs for each tag, move and comment.
//!
//! The layout is python-chess's, which differs from the standard's export format that the library
//! writes: tags stay in their order, and a comment is never broken.

use std::{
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

    fn fits(&self, token: &[u8]) -> bool {
        self.columns.is_none_or(|most| (self.width + text::width(token)) as i64 <= most)
    }

    fn writes_notes(&self) -> bool {
        self.comments && self.writes_moves()
    }
}

fn emit(exporter: &Bound<'_, Exporter>, line: &[u8]) -> PyResult<()> {
    let line = text::string(exporter.py(), text::trim_end(line))?;
    exporter.call_method1(intern!(exporter.py(), "_emit"), (line,)).map(drop)
}

/// An exporter, with its `write_token` if a subclass has one.
pub struct Pen<'py> {
    exporter: Bound<'py, Exporter>,
    write_token: Option<Bound<'py, PyAny>>,
}

impl<'py> Pen<'py> {
    pub fn of(exporter: &Bound<'py, Exporter>) -> PyResult<Pen<'py>> {
        let method = exporter.getattr(intern!(exporter.py(), "write_token"))?;
        let write_token = (!is_native(&method, exporter)?).then_some(method);
        Ok(Pen { exporter: exporter.clone(), write_token })
    }

    /// Writes tokens, and then says whether the next move needs its number.
    fn write(&self, tokens: &[&[u8]], needs_number: Option<bool>) -> PyResult<()> {
        let py = self.exporter.py();
        let mut exporter = self.exporter.borrow_mut();
        for token in tokens {
            if self.write_token.is_some() || !exporter.fits(token) {
                drop(exporter);
                match &self.write_token {
                    Some(method) => method.call1((text::string(py, token)?,))?,
                    None => self.exporter.call_method0(intern!(py, "flush_current_line"))?,
                };
                exporter = self.exporter.borrow_mut();
            }
            if self.write_token.is_none() {
                exporter.line.extend_from_slice(token);
                exporter.width += text::width(token);
            }
        }
        exporter.force_movenumber = needs_number.unwrap_or(exporter.force_movenumber);
        Ok(())
    }

    pub fn header(&self, name: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        if !self.exporter.borrow().headers {
            return Ok(());
        }
        self.exporter.borrow_mut().found_headers = true;
        let (py, name, value) = (name.py(), name.str()?, value.str()?);
        let line = [&b"["[..], &text::bytes(&name)?[..], b" \"", &text::bytes(&value)?[..], b"\"]"]
            .concat();
        self.exporter.call_method1(intern!(py, "write_line"), (text::string(py, &line)?,)).map(drop)
    }

    pub fn mv(&self, before: &VariantPosition, mv: Move) -> PyResult<()> {
        let (is_wanted, is_forced) = {
            let exporter = self.exporter.borrow();
            (exporter.writes_moves(), exporter.force_movenumber)
        };
        if !is_wanted {
            return Ok(());
        }
        let (is_white, san) = (before.turn() == Color::White, chess::san::write(before, mv)? + " ");
        if !is_white && !is_forced {
            return self.write(&[san.as_bytes()], Some(false));
        }
        let mut number = Cursor::new([0; 16]);
        write!(number, "{}", before.setup.fullmove_number)?;
        number.write_all(if is_white { b". " } else { b"... " })?;
        self.write(&[&number.get_ref()[..number.position() as usize], san.as_bytes()], Some(false))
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
        self.write(
            &[&[b"{ ", text::trim_end(text::trim_start(&words)), b" } "].concat()],
            Some(true),
        )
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
        let mut exporter = this.borrow_mut();
        if mem::take(&mut exporter.width) == 0 {
            return Ok(());
        }
        let line = mem::replace(&mut exporter.line, Vec::with_capacity(128));
        drop(exporter);
        emit(this, &line)
    }

    /// Writes a line of its own.
    #[pyo3(signature = (line = None))]
    fn write_line(this: &Bound<'_, Self>, line: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        this.call_method0(intern!(this.py(), "flush_current_line"))?;
        emit(this, &line.map(text::bytes).transpose()?.unwrap_or_default())
    }

    /// Adds text to the current line, or starts a new one if it does not fit.
    fn write_token(this: &Bound<'_, Self>, token: &Bound<'_, PyAny>) -> PyResult<()> {
        Pen { exporter: this.clone(), write_token: None }.write(&[&text::bytes(token)?], None)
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
        let is_wanted = this.borrow().writes_notes();
        if is_wanted {
            Pen::of(this)?.write(&[format!("${nag} ").as_bytes()], None)
        } else {
            Ok(())
        }
    }
}
