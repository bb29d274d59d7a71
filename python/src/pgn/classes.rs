//! The Python classes whose objects are made and recognised here.

use pyo3::{intern, prelude::*, sync::PyOnceLock, types::PyType};

use super::node::Node;

pub struct Classes {
    pub game: Py<PyType>,
    pub child: Py<PyType>,
    pub headers: Py<PyType>,
    pub base_visitor: Py<PyType>,
    pub skip: Py<PyAny>,
    new_node: Py<PyAny>,
}

/// `tabiya.Game` and its parts.
pub struct Checked {
    pub game: Py<PyType>,
    pub child: Py<PyType>,
    pub headers: Py<PyType>,
}

fn class(module: &Bound<'_, PyModule>, name: &str) -> PyResult<Py<PyType>> {
    Ok(module.getattr(name)?.cast_into()?.unbind())
}

pub fn classes(py: Python<'_>) -> PyResult<&'static Classes> {
    static CLASSES: PyOnceLock<Classes> = PyOnceLock::new();
    CLASSES.get_or_try_init(py, || {
        let module = py.import("tabiya.chess.pgn")?;
        Ok(Classes {
            game: class(&module, "Game")?,
            child: class(&module, "ChildNode")?,
            headers: class(&module, "Headers")?,
            base_visitor: class(&module, "BaseVisitor")?,
            skip: module.getattr("SKIP")?.unbind(),
            new_node: py.get_type::<Node>().getattr("__new__")?.unbind(),
        })
    })
}

pub fn checked(py: Python<'_>) -> PyResult<&'static Checked> {
    static CHECKED: PyOnceLock<Checked> = PyOnceLock::new();
    CHECKED.get_or_try_init(py, || {
        let module = py.import("tabiya._game")?;
        Ok(Checked {
            game: class(&module, "Game")?,
            child: class(&module, "ChildNode")?,
            headers: class(&module, "Tags")?,
        })
    })
}

pub fn is_exactly(object: &Bound<'_, PyAny>, class: &Py<PyType>) -> bool {
    object.get_type_ptr().cast() == class.as_ptr()
}

/// An empty node, without a call of `__init__`.
pub fn new_node<'py>(py: Python<'py>, class: &Py<PyType>) -> PyResult<Bound<'py, Node>> {
    Ok(classes(py)?.new_node.bind(py).call1((class,))?.cast_into()?)
}

/// Headers without any tag, not even those of the roster.
pub fn new_headers<'py>(py: Python<'py>, class: &Py<PyType>) -> PyResult<Bound<'py, PyAny>> {
    class.bind(py).call_method1(intern!(py, "__new__"), (class,))
}
