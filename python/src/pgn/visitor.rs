//! Calls a Python visitor. What it has not overridden is done without a call into Python.

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    intern,
    prelude::*,
    types::{PyCFunction, PyString},
};

use super::{builder::Builder, classes::classes, cursor::Cursor, exporter::Pen};
use crate::chess;

/// One of a visitor's methods.
enum Hook<'py> {
    /// That of `BaseVisitor`.
    Default,
    Builder(Bound<'py, Builder>),
    Exporter(Pen<'py>),
    Python(Bound<'py, PyAny>),
}

/// Whether `method` is one that a native class has given to `object`.
pub fn is_native(method: &Bound<'_, PyAny>, object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(method.is_instance_of::<PyCFunction>()
        && method.getattr(intern!(method.py(), "__self__"))?.is(object))
}

impl<'py> Hook<'py> {
    fn of(visitor: &Bound<'py, PyAny>, name: &Bound<'py, PyString>) -> PyResult<Hook<'py>> {
        let py = visitor.py();
        let Some(method) = visitor.getattr_opt(name)? else { return Ok(Hook::Default) };
        if is_native(&method, visitor)? {
            if let Ok(builder) = visitor.cast() {
                return Ok(Hook::Builder(builder.clone()));
            } else if let Ok(exporter) = visitor.cast() {
                return Ok(Hook::Exporter(Pen::of(exporter)?));
            }
        }
        let default = classes(py)?.base_visitor.bind(py).getattr(name)?;
        let is_default =
            method.getattr_opt(intern!(py, "__func__"))?.is_some_and(|it| it.is(default));
        Ok(if is_default { Hook::Default } else { Hook::Python(method) })
    }
}

/// A visitor with the methods that are called for each move.
pub struct Visitor<'py> {
    pub object: Bound<'py, PyAny>,
    begin_parse_san: Hook<'py>,
    parse_san: Hook<'py>,
    visit_header: Hook<'py>,
    visit_move: Hook<'py>,
    visit_board: Hook<'py>,
    visit_comment: Hook<'py>,
}

fn is_skip(answer: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(answer.is(&classes(answer.py())?.skip))
}

impl<'py> Visitor<'py> {
    pub fn new(object: Bound<'py, PyAny>) -> PyResult<Visitor<'py>> {
        let (py, hook) = (object.py(), |name| Hook::of(&object, name));
        Ok(Visitor {
            begin_parse_san: hook(intern!(py, "begin_parse_san"))?,
            parse_san: hook(intern!(py, "parse_san"))?,
            visit_header: hook(intern!(py, "visit_header"))?,
            visit_move: hook(intern!(py, "visit_move"))?,
            visit_board: hook(intern!(py, "visit_board"))?,
            visit_comment: hook(intern!(py, "visit_comment"))?,
            object,
        })
    }

    pub fn cursor(&self, board: Bound<'py, PyAny>) -> PyResult<Cursor<'py>> {
        let hooks = [&self.begin_parse_san, &self.parse_san, &self.visit_move, &self.visit_board];
        if hooks.iter().any(|hook| matches!(hook, Hook::Python(_))) {
            return Ok(Cursor::Shown(board));
        }
        Cursor::hidden(&board)
    }

    /// Calls a method without arguments, and says whether it answered `SKIP`.
    pub fn call(&self, name: &Bound<'py, PyString>) -> PyResult<bool> {
        is_skip(&self.object.call_method0(name)?)
    }

    pub fn header(&self, name: &Bound<'py, PyAny>, value: &Bound<'py, PyAny>) -> PyResult<()> {
        match &self.visit_header {
            Hook::Builder(builder) => Builder::visit_header(builder, name, value),
            Hook::Exporter(pen) => pen.header(name, value),
            Hook::Python(method) => method.call1((name, value)).map(drop),
            Hook::Default => Ok(()),
        }
    }

    pub fn skips_san(&self, cursor: &Cursor<'py>, san: &str) -> PyResult<bool> {
        let Hook::Python(method) = &self.begin_parse_san else { return Ok(false) };
        is_skip(&method.call1((cursor.board(), san))?)
    }

    /// The move, or none once the visitor has been told why not.
    pub fn parse(&self, cursor: &Cursor<'py>, san: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = self.object.py();
        let parsed = match &self.parse_san {
            Hook::Python(method) => method.call1((cursor.board(), san)),
            _ => cursor.read(|position| chess::san::read(position, san)?.into_bound_py_any(py)),
        };
        match parsed {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                self.object.call_method1(intern!(py, "handle_error"), (error,)).map(|_| None)
            }
            parsed => parsed.map(Some),
        }
    }

    pub fn mv(&self, cursor: &Cursor<'py>, mv: &Bound<'py, PyAny>) -> PyResult<()> {
        match &self.visit_move {
            Hook::Builder(builder) => Builder::add_move(builder, mv),
            Hook::Exporter(pen) => cursor.read(|position| pen.mv(position, mv.extract()?)),
            Hook::Python(method) => method.call1((cursor.board(), mv)).map(drop),
            Hook::Default => Ok(()),
        }
    }

    pub fn board(&self, cursor: &Cursor<'py>) -> PyResult<()> {
        let Hook::Python(method) = &self.visit_board else { return Ok(()) };
        method.call1((cursor.board(),)).map(drop)
    }

    pub fn comment(&self, comment: &Bound<'py, PyAny>) -> PyResult<()> {
        match &self.visit_comment {
            Hook::Builder(builder) => Builder::visit_comment(builder, comment),
            Hook::Exporter(pen) => pen.comment(comment),
            Hook::Python(method) => method.call1((comment,)).map(drop),
            Hook::Default => Ok(()),
        }
    }

    pub fn nag(&self, nag: impl IntoPyObject<'py>) -> PyResult<()> {
        self.object.call_method1(intern!(self.object.py(), "visit_nag"), (nag,)).map(drop)
    }
}
