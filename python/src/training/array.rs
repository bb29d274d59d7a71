//! Vectors that become NumPy arrays without a copy.

use std::any::Any;

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyTuple},
};

/// A type that NumPy has too.
pub trait Element: Send + Sync + 'static {
    /// NumPy's code for it, in the machine's byte order.
    const CODE: &str;
}

impl Element for bool {
    const CODE: &str = "b1";
}

impl Element for u8 {
    const CODE: &str = "u1";
}

impl Element for i64 {
    const CODE: &str = "i8";
}

impl Element for f32 {
    const CODE: &str = "f4";
}

/// Owns the memory of a NumPy array, which keeps it alive as its `base`.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Array {
    /// Only NumPy reads and writes it from now on.
    _values: Box<dyn Any + Send + Sync>,
    address: usize,
    code: &'static str,
    shape: Vec<usize>,
}

impl Array {
    pub fn new<T: Element>(mut values: Vec<T>, shape: &[usize]) -> Array {
        assert_eq!(
            values.len(),
            shape.iter().product::<usize>(),
            "the shape must cover the values"
        );
        let address = values.as_mut_ptr().expose_provenance();
        Array { _values: Box::new(values), address, code: T::CODE, shape: shape.to_vec() }
    }

    pub fn flat<T: Element>(values: impl Iterator<Item = T>) -> Array {
        let values: Vec<T> = values.collect();
        let length = values.len();
        Array::new(values, &[length])
    }

    pub fn into_numpy(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        AS_ARRAY.import(py, "numpy", "asarray")?.call1((self,))
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface.set_item("data", (self.address, is_read_only))?;
        interface.set_item("typestr", format!("={}", self.code))?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        Ok(interface)
    }
}
