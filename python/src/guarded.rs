//! A cell for the state of Python objects, which the interpreter's lock guards.
//!
//! PyO3's own cell counts its borrows with atomic instructions, which cost whole programs up to 8%
//! of their time.

#![allow(unsafe_code, reason = "the compiler cannot see the interpreter's lock")]

use std::cell::{Ref, RefCell, RefMut};

use pyo3::{
    PyVisit,
    exceptions::{PyImportError, PyRuntimeError},
    prelude::*,
};

/// A free-threaded interpreter turns its lock on for this module, unless it was told not to.
pub fn require_lock(py: Python<'_>) -> PyResult<()> {
    match py.import("sys")?.getattr("flags")?.getattr_opt("gil")? {
        Some(setting) if setting.eq(0)? => Err(PyImportError::new_err(
            "tabiya needs the interpreter's lock: run Python without PYTHON_GIL=0 or -X gil=0",
        )),
        _ => Ok(()),
    }
}

/// A `RefCell` for a static or for a field of a frozen class.
///
/// Do not keep one anywhere else, nor move one that Python does not own yet out of the lock's reach:
/// its value may share an `Rc` with others.
#[derive(Default)]
pub struct Guarded<T>(RefCell<T>);

// SAFETY: `require_lock` has seen that the interpreter has its lock, and no borrow outlives the proof
// that this thread holds it. Neither a borrow nor a part that is not `Send` can enter
// `Python::detach`, so only one thread at a time touches the value or its count of borrows.
unsafe impl<T> Sync for Guarded<T> {}
// SAFETY: the interpreter frees its objects under the same lock, and a static is never freed.
unsafe impl<T> Send for Guarded<T> {}

impl<T> Guarded<T> {
    pub const fn new(value: T) -> Guarded<T> {
        Guarded(RefCell::new(value))
    }

    #[inline(always)]
    pub fn borrow<'a>(&'a self, _: Python<'a>) -> Ref<'a, T> {
        self.0.borrow()
    }

    #[inline(always)]
    pub fn borrow_mut<'a>(&'a self, _: Python<'a>) -> RefMut<'a, T> {
        self.0.borrow_mut()
    }

    /// For a value that may be borrowed while Python code runs.
    #[inline(always)]
    pub fn try_borrow_mut<'a>(&'a self, _: Python<'a>) -> PyResult<RefMut<'a, T>> {
        self.0.try_borrow_mut().map_err(|_| PyRuntimeError::new_err("this object is in use"))
    }

    /// Nothing while the value is being changed: its object is then in use, and no garbage.
    #[inline(always)]
    pub fn for_collector<'a>(&'a self, _: &'a PyVisit<'_>) -> Option<Ref<'a, T>> {
        self.0.try_borrow().ok()
    }
}
