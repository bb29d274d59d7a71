//! Arrow's C interfaces in Python capsules, by which tables change hands without a copy.

use std::{
    ffi::CStr,
    sync::{Arc, Mutex},
};

use arrow_array::{
    RecordBatch, RecordBatchReader,
    ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader},
};
use arrow_ipc::{reader::StreamReader, writer::StreamWriter};
use arrow_schema::{ArrowError, SchemaRef, ffi::FFI_ArrowSchema};
use pyo3::{
    prelude::*,
    types::{PyCapsule, PyIterator},
};

use crate::{errors, job::lock};

const STREAM: &CStr = c"arrow_array_stream";
const SCHEMA: &CStr = c"arrow_schema";

/// A record batch.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Rows(pub RecordBatch);

/// The names and types of a table's columns.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Schema(pub SchemaRef);

#[pymethods]
impl Schema {
    fn names(&self) -> Vec<String> {
        self.0.fields().iter().map(|field| field.name().clone()).collect()
    }

    fn export<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.0).map_err(errors::input)?;
        PyCapsule::new_with_value(py, schema, SCHEMA)
    }

    /// A stream that takes each batch from an iterator of `Rows`, when its reader asks for one.
    fn export_stream<'py>(
        &self,
        batches: Bound<'py, PyIterator>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let py = batches.py();
        let reader = Exported { schema: Arc::clone(&self.0), batches: Some(batches.unbind()) };
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
    }
}

struct Exported {
    schema: SchemaRef,
    batches: Option<Py<PyIterator>>,
}

/// A reader lets go of a stream outside any call of ours, where PyO3 would put off the iterator's
/// end, and so that of its job, until the next such call.
impl Drop for Exported {
    fn drop(&mut self) {
        Python::try_attach(|_| self.batches = None);
    }
}

impl Exported {
    fn fetch(&self, py: Python<'_>) -> PyResult<Option<RecordBatch>> {
        let next = self.batches.as_ref().and_then(|batches| batches.bind(py).clone().next());
        let Some(rows) = next else { return Ok(None) };
        let batch = rows?.cast::<Rows>()?.get().0.clone();
        // The reader trusts the schema, and would read other arrays out of their bounds.
        if batch.schema().fields() != self.schema.fields() {
            return Err(errors::input("the columns of the input have changed"));
        }
        Ok(Some(batch))
    }
}

impl Iterator for Exported {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let fetched = Python::try_attach(|py| self.fetch(py).map_err(|cause| cause.to_string()));
        let fetched = fetched.unwrap_or_else(|| Err("Python is shutting down".to_owned()));
        // The message becomes a C string, in a callback where a panic would abort the process.
        fetched
            .map_err(|text| ArrowError::ExternalError(text.replace('\0', " ").into()))
            .transpose()
    }
}

impl RecordBatchReader for Exported {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

/// The record batches of another library's stream.
#[pyclass(frozen, module = "tabiya._native")]
pub struct RowsReader {
    schema: SchemaRef,
    reader: Mutex<RecordBatchStreamReader>,
}

#[pymethods]
impl RowsReader {
    #[new]
    #[expect(unsafe_code, reason = "Arrow's C interface is the only way in without a copy")]
    fn new(capsule: &Bound<'_, PyCapsule>) -> PyResult<RowsReader> {
        let pointer = capsule.pointer_checked(Some(STREAM))?.cast().as_ptr();
        // SAFETY: by Arrow's protocol, a capsule of this name holds a valid stream, which its taker
        // may move out. That leaves a released one behind, which `try_new` refuses.
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer) };
        let reader = capsule.py().detach(|| RecordBatchStreamReader::try_new(stream));
        let reader = reader.map_err(|cause| errors::input(format_args!("not a table: {cause}")))?;
        Ok(RowsReader { schema: reader.schema(), reader: Mutex::new(reader) })
    }

    fn schema(&self) -> Schema {
        Schema(Arc::clone(&self.schema))
    }

    fn __iter__(this: Py<RowsReader>) -> Py<RowsReader> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Rows>> {
        let batch = py.detach(|| lock(&self.reader).next().map(|batch| validated(batch?)));
        Ok(batch.transpose().map_err(errors::input)?.map(Rows))
    }
}

/// The C interface checks nothing, and pyarrow can hold text that is not UTF-8, or wrong offsets.
fn validated(batch: RecordBatch) -> Result<RecordBatch, ArrowError> {
    for (field, column) in batch.schema_ref().fields().iter().zip(batch.columns()) {
        column.to_data().validate_full().map_err(|cause| {
            ArrowError::InvalidArgumentError(format!("the column {:?}: {cause}", field.name()))
        })?;
    }
    Ok(batch)
}

#[pymethods]
impl Rows {
    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        let written = StreamWriter::try_new(Vec::new(), &self.0.schema())
            .and_then(|mut writer| writer.write(&self.0).and_then(|()| writer.into_inner()));
        written.map_err(errors::input)
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Option<Rows>> {
        let read = StreamReader::try_new(bytes, None).and_then(|mut it| it.next().transpose());
        Ok(read.map_err(errors::input)?.map(Rows))
    }
}
