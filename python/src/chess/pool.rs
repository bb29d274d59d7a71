//! Reuses small Python objects. Making and freeing a move costs more than generating it.
//!
//! Moves and sets of squares can be changed in place, so one object cannot serve all who hold an
//! equal value. But an object that nobody but the pool holds can take a new value unnoticed.

use pyo3::{PyClass, ffi, prelude::*, pyclass::boolean_struct::True};

use crate::guarded::Guarded;

/// A class whose objects are a plain value. Making one must run no Python code, which might
/// come back to the pool.
pub trait Reusable: PyClass<Frozen = True> + Into<PyClassInitializer<Self>> + Sync {
    type Value;

    fn holding(value: Self::Value) -> Self;
    fn set(&self, value: Self::Value);
}

pub struct Pool<T, const SIZE: usize> {
    objects: [Option<Py<T>>; SIZE],
    next: usize,
}

impl<T: Reusable, const SIZE: usize> Pool<T, SIZE> {
    pub const fn new() -> Guarded<Self> {
        Guarded::new(Pool { objects: [const { None }; SIZE], next: 0 })
    }

    #[inline(always)]
    pub fn object<'py>(&mut self, py: Python<'py>, value: T::Value) -> PyResult<Bound<'py, T>> {
        self.next = (self.next + 1) % SIZE;
        match &mut self.objects[self.next] {
            Some(object) if is_unused(object.bind(py)) => {
                object.get().set(value);
                Ok(object.bind(py).clone())
            }
            slot => Ok(slot.insert(Py::new(py, T::holding(value))?).bind(py).clone()),
        }
    }
}

#[inline]
#[allow(unsafe_code, reason = "pyo3 has no safe way to read a count of references")]
fn is_unused<T>(object: &Bound<'_, T>) -> bool {
    // SAFETY: a `Bound` points to a live object, and proves that this thread is attached.
    unsafe { ffi::Py_REFCNT(object.as_ptr()) == 1 }
}
