//! A pipeline's results as an iterator.

use std::{
    fmt, io,
    iter::FusedIterator,
    mem,
    ops::ControlFlow,
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, sync_channel},
    },
    thread::{self, JoinHandle},
    vec,
};

use super::{Event, Pipeline, Worked};
use crate::{
    pgn::{Error, RawGame},
    toolkit::Diagnostic,
};

/// What [`Items`] yields, in the order of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item<T> {
    /// A worker's value for a game.
    #[non_exhaustive]
    Game {
        /// What the worker made of the game.
        value: T,
        /// The name of the file, as diagnostics give it.
        file: Arc<str>,
        /// The game's place in that file, from 1, counting invalid and unwanted games too.
        number: u64,
    },
    /// Something to tell the user.
    Diagnostic(Diagnostic),
}

/// The results of a [`Pipeline`], which its threads work out a little ahead of being asked for.
///
/// Dropping it stops the threads, and waits for them. Only where an input is a stream, whose next
/// bytes may never come, are they left to end by themselves once that read returns.
///
/// An error is the last item, and means that the system cannot read a file. A worker's panic goes
/// on in the caller of `next`.
///
/// ```
/// use tabiya::toolkit::{Item, Pipeline};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 e5 *\n\n1. f3 e5 2. g4 Qh4# 0-1")?;
/// let mut mates = Pipeline::new([path])
///     .items(|game, _warn| Ok(Some(game.replay(|_, _| {})?).filter(|end| end.is_checkmate())))?;
/// assert!(matches!(mates.next().transpose()?, Some(Item::Game { number: 2, .. })));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Items<T> {
    ready: vec::IntoIter<Item<T>>,
    bytes_read: u64,
    running: Option<Running<T>>,
}

struct Running<T> {
    /// The items of each batch, and the bytes read up to its end.
    batches: Receiver<(Vec<Item<T>>, u64)>,
    thread: JoinHandle<io::Result<()>>,
    is_dropped: Arc<AtomicBool>,
    reads_stream: bool,
}

impl Pipeline {
    /// Starts reading on other threads, and returns the results as an iterator.
    ///
    /// `worker` is as for [`Pipeline::run`]. [`Items`] has an example.
    ///
    /// # Errors
    /// A file is missing, or no thread can be started.
    pub fn items<T: Send + 'static>(
        self,
        worker: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Send + Sync + 'static,
    ) -> io::Result<Items<T>> {
        let reads_stream = self.total_bytes()?.is_none();
        let (sender, batches) = sync_channel(0);
        let is_dropped = Arc::new(AtomicBool::new(false));
        let is_unwanted = Arc::clone(&is_dropped);
        let thread = thread::Builder::new().spawn(move || {
            let (mut batch, mut file) = (Vec::new(), Arc::<str>::from(""));
            self.run(
                |game, warn| match is_unwanted.load(Ordering::Relaxed) {
                    true => Ok(None),
                    false => worker(game, warn),
                },
                |event| {
                    match event {
                        Event::Game(value, origin) => {
                            if *file != *origin.file {
                                file = origin.file.into();
                            }
                            let (file, number) = (Arc::clone(&file), origin.number);
                            batch.push(Item::Game { value, file, number });
                        }
                        Event::Diagnostic(report) => batch.push(Item::Diagnostic(report)),
                        Event::Progress(bytes) => {
                            if sender.send((mem::take(&mut batch), bytes)).is_err() {
                                return Ok(ControlFlow::Break(()));
                            }
                        }
                    }
                    Ok(ControlFlow::Continue(()))
                },
            )
        })?;
        let running = Some(Running { batches, thread, is_dropped, reads_stream });
        Ok(Items { ready: Vec::new().into_iter(), bytes_read: 0, running })
    }
}

impl<T> Items<T> {
    /// How many bytes of all the files are done, out of [`Pipeline::total_bytes`].
    #[must_use]
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }
}

impl<T> Iterator for Items<T> {
    type Item = io::Result<Item<T>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.ready.next() {
                return Some(Ok(item));
            }
            let Ok((batch, bytes_read)) = self.running.as_ref()?.batches.recv() else {
                let ended = self.running.take()?.thread.join();
                return ended.unwrap_or_else(|panic| panic::resume_unwind(panic)).err().map(Err);
            };
            (self.ready, self.bytes_read) = (batch.into_iter(), bytes_read);
        }
    }
}

impl<T> FusedIterator for Items<T> {}

impl<T> Drop for Items<T> {
    fn drop(&mut self) {
        let Some(running) = self.running.take() else { return };
        running.is_dropped.store(true, Ordering::Relaxed);
        drop(running.batches);
        if !running.reads_stream {
            let _ = running.thread.join();
        }
    }
}

impl<T> fmt::Debug for Items<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").field("bytes_read", &self.bytes_read).finish_non_exhaustive()
    }
}
