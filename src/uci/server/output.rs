//! The output that the server and its worker share.

use std::{
    fmt,
    io::{self, Write},
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Keeps its first error, and then writes no more.
pub(super) struct Output<'a>(Mutex<State<'a>>);

struct State<'a> {
    writer: &'a mut (dyn Write + Send),
    result: io::Result<()>,
}

impl<'a> Output<'a> {
    pub(super) fn new(writer: &'a mut (dyn Write + Send)) -> Output<'a> {
        Output(Mutex::new(State { writer, result: Ok(()) }))
    }

    /// Writes whole lines at once.
    pub(super) fn say(&self, mut lines: String) {
        lines.push('\n');
        if let State { writer, result: result @ Ok(()) } = &mut *self.lock() {
            *result = writer.write_all(lines.as_bytes()).and_then(|()| writer.flush());
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.lock().result.is_err()
    }

    pub(super) fn finish(&self) -> io::Result<()> {
        mem::replace(&mut self.lock().result, Ok(()))
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A remark for the user, as the protocol carries it.
pub(super) fn note(message: impl fmt::Display) -> String {
    format!("info string {message}")
}
