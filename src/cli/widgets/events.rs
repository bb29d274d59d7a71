//! What wakes a program: input, the passing of time, or a signal to end.

use std::{
    io, mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use crate::cli::interrupt::signal_flag;

/// Short enough for a clock that shows tenths of a second.
pub(crate) const TICK: Duration = Duration::from_millis(50);
/// How often to look for the result of work in the background.
pub(crate) const BUSY_TICK: Duration = Duration::from_millis(10);

/// Input read on a thread of its own, so that a flag can fall while nobody types.
pub(crate) struct Events<T> {
    inputs: Receiver<io::Result<T>>,
    signalled: Arc<AtomicBool>,
    lap_start: Instant,
}

pub(crate) enum Wake<T> {
    Input(T),
    Tick,
    End,
}

impl<T: Send + 'static> Events<T> {
    pub(crate) fn listen(
        inputs: impl Iterator<Item = io::Result<T>> + Send + 'static,
    ) -> io::Result<Events<T>> {
        let signalled = signal_flag()?;
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut inputs = inputs;
            inputs.try_for_each(|input| sender.send(input))
        })?;
        Ok(Events { inputs: receiver, signalled, lap_start: Instant::now() })
    }

    pub(crate) fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }

    pub(crate) fn wait(&self, longest: Duration) -> io::Result<Wake<T>> {
        if self.is_signalled() {
            return Ok(Wake::End);
        }
        match self.inputs.recv_timeout(longest) {
            Ok(input) => input.map(Wake::Input),
            Err(RecvTimeoutError::Timeout) => Ok(Wake::Tick),
            Err(RecvTimeoutError::Disconnected) => Ok(Wake::End),
        }
    }

    /// The time since the last call.
    pub(crate) fn lap(&mut self) -> Duration {
        let start = mem::replace(&mut self.lap_start, Instant::now());
        self.lap_start - start
    }
}
