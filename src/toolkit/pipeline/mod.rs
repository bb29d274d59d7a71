//! Works on games in parallel, and hands over the results in the order of the input.

mod events;
mod feed;
pub(crate) mod guide;
mod items;
mod workers;

use std::{
    fs,
    io::{self, Read},
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use self::{
    events::Consume,
    feed::{Feed, NamedStream},
    guide::Guide,
    workers::WithSlot,
};
pub use self::{
    events::{Event, Origin},
    items::{Item, Items},
};
use super::{Diagnostic, DiagnosticKind, Encoding, input::folder, paths::is_standard_stream};
use crate::{
    Language,
    pgn::{Error, RawGame, input::chunk::CHUNK_BYTES},
};

/// More threads would only wait for their turn to read, and take memory.
const MOST_THREADS: usize = 64;

/// What a worker makes of a game: a value, nothing if the game is not wanted, or why it is invalid.
pub type Worked<T> = Result<Option<T>, Error>;

/// Reads files as an [`Input`](super::Input) does, and spreads their games over threads.
///
/// The results are the same for any number of threads. [`Pipeline::run`] hands them to a function,
/// and [`Pipeline::items`] yields them as an iterator.
///
/// ```
/// use std::ops::ControlFlow;
/// use tabiya::toolkit::{Event, Pipeline};
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("games.pgn"), "1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1")?;
///
/// let mut mates = 0;
/// Pipeline::new([folder.path()]).run(
///     |game, _warn| Ok(game.replay(|_, _| {})?.is_checkmate().then_some(())),
///     |event| {
///         match event {
///             Event::Game(..) => mates += 1,
///             Event::Diagnostic(diagnostic) => eprintln!("{diagnostic}"),
///             _ => {}
///         }
///         Ok(ControlFlow::Continue(()))
///     },
/// )?;
/// assert_eq!(mates, 1);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pipeline {
    files: Vec<PathBuf>,
    threads: NonZeroUsize,
    encoding: Option<Encoding>,
    language: Language,
    batch_bytes: usize,
    /// What `-` stands for in place of standard input.
    stream: Option<NamedStream>,
    guide: Option<Arc<dyn Guide>>,
    /// Each file is read as if it started so many bytes in.
    skipped_bytes: u64,
}

impl Pipeline {
    /// A pipeline on every core. The name `-` stands for standard input, and a folder for the PGN
    /// files in it, as for [`Input::open`](super::Input::open).
    pub fn new(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Pipeline {
        let files = files.into_iter().map(Into::into).collect();
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Pipeline {
            files,
            threads,
            encoding: None,
            language: Language::English,
            batch_bytes: CHUNK_BYTES,
            stream: None,
            guide: None,
            skipped_bytes: 0,
        }
    }

    /// A pipeline that reads `stream` as it would standard input, and reports on it as `name`.
    ///
    /// Clones share the stream, so only one run gets its games.
    pub fn from_stream(name: &str, stream: impl Read + Send + 'static) -> Pipeline {
        Pipeline { stream: Some(NamedStream::new(name, stream)), ..Pipeline::new(["-"]) }
    }

    /// Works on so many threads, but no more than 64. With one, all is done on the caller's.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Pipeline {
        Pipeline { threads, ..self }
    }

    /// Decodes with `encoding` in place of a guess.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Pipeline {
        Pipeline { encoding: Some(encoding), ..self }
    }

    /// Reads moves by the piece letters of `language`.
    #[must_use]
    pub fn language(self, language: Language) -> Pipeline {
        Pipeline { language, ..self }
    }

    /// Gives a thread about so many bytes of games at a time. Slow work is shared better with few.
    #[must_use]
    pub fn batch_bytes(self, batch_bytes: usize) -> Pipeline {
        Pipeline { batch_bytes: batch_bytes.min(CHUNK_BYTES), ..self }
    }

    #[cfg(feature = "analysis")]
    pub(crate) fn guided_by(self, guide: Arc<dyn Guide>) -> Pipeline {
        Pipeline { guide: Some(guide), ..self }
    }

    #[cfg(feature = "analysis")]
    pub(crate) fn skipping(self, skipped_bytes: u64) -> Pipeline {
        Pipeline { skipped_bytes, ..self }
    }

    fn thread_count(&self) -> usize {
        self.threads.get().min(MOST_THREADS)
    }

    /// The files and folders to be read, with `-` for standard input.
    #[must_use]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The size of all the files, unless one is a stream.
    ///
    /// # Errors
    /// Names a file that is missing, or a folder without PGN files.
    pub fn total_bytes(&self) -> io::Result<Option<u64>> {
        total_bytes(&self.listed_files()?)
    }

    /// The files, with each folder replaced by those in it.
    pub(crate) fn listed_files(&self) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.files {
            if is_folder(path) {
                files.extend(folder::require_pgn_files(path).map_err(|it| unreadable(path, &it))?);
            } else {
                files.push(path.clone());
            }
        }
        Ok(files)
    }

    /// Reads every game, or as many as `consume` wants.
    ///
    /// `worker` runs on any thread. It is given each game, and a function to which it passes the
    /// game's warnings; those of [`RawGame::warnings`] are added. `consume` runs on the caller's
    /// thread. To stop for an error of your own, make it part of `T`, and break when it arrives.
    ///
    /// # Errors
    /// A file cannot be read, or `consume` fails. Bad content is an [`Event::Diagnostic`] instead.
    pub fn run<T: Send>(
        &self,
        worker: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        self.run_batched(|| (), |(), game, warn| worker(game, warn), |(), event| consume(event))
    }

    /// As [`Pipeline::run`], with a state for each batch of games, such as a buffer that they share.
    ///
    /// `new` makes the state, `worker` has it for each game of the batch, and then `consume` has it
    /// for each of the batch's events. The last of those is an [`Event::Progress`].
    ///
    /// # Errors
    /// As for [`Pipeline::run`].
    pub fn run_batched<S: Send, T: Send>(
        &self,
        new: impl Fn() -> S + Sync,
        worker: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        let threads = self.thread_count();
        let slots: Vec<_> = (0..workers::slots_for(threads)).map(|_| Mutex::new(None)).collect();
        let lock = |slot: usize| slots[slot].lock().unwrap_or_else(PoisonError::into_inner);
        let with_slot: &WithSlot<'_> = &|slot, work_on_batch| {
            let (mut state, mut values) = (new(), Vec::new());
            work_on_batch(&mut |game, warn| {
                Ok(worker(&mut state, game, warn)?.map(|value| values.push(value)).is_some())
            });
            *lock(slot) = Some((state, values.into_iter()));
        };
        let mut current = None;
        self.run_untyped(threads, with_slot, &mut |slot, event| {
            let (state, values) =
                current.get_or_insert_with(|| lock(slot).take().expect("the batch is done"));
            match event {
                Event::Game((), origin) => {
                    consume(state, Event::Game(values.next().expect("a value was kept"), origin))
                }
                Event::Diagnostic(diagnostic) => consume(state, Event::Diagnostic(diagnostic)),
                Event::Progress(bytes) => {
                    let flow = consume(state, Event::Progress(bytes));
                    current = None;
                    flow
                }
            }
        })
    }

    /// All of [`Pipeline::run`] that need not be compiled again for each caller.
    #[inline(never)]
    fn run_untyped(
        &self,
        threads: usize,
        with_slot: &WithSlot<'_>,
        consume: &mut Consume<'_>,
    ) -> io::Result<()> {
        let files = self.listed_files()?;
        // A missing file is refused before any game is handed over.
        total_bytes(&files)?;
        let folders = self.files.iter().filter(|path| is_folder(path));
        let notes: Vec<_> = folders
            .flat_map(|path| folder::skipped_folders(path).unwrap_or_default())
            .filter(|skipped| !self.files.contains(skipped))
            .map(|skipped| Diagnostic::of_file(skipped.display(), DiagnosticKind::SkippedFolder))
            .collect();
        workers::run(Feed::new(self, files), threads, with_slot, &mut |batches| {
            events::deliver(&notes, batches, consume)
        })
    }
}

fn is_folder(path: &Path) -> bool {
    !is_standard_stream(path) && path.is_dir()
}

fn total_bytes(files: &[PathBuf]) -> io::Result<Option<u64>> {
    let mut total = Some(0);
    for path in files {
        let metadata = (!is_standard_stream(path)).then(|| fs::metadata(path)).transpose();
        let metadata = metadata.map_err(|error| unreadable(path, &error))?;
        let size = metadata.filter(fs::Metadata::is_file).map(|it| it.len());
        total = total.zip(size).map(|(total, size)| total + size);
    }
    Ok(total)
}

fn unreadable(path: &Path, error: &io::Error) -> io::Error {
    Diagnostic::of_file(path.display(), DiagnosticKind::of(error)).into_io_error()
}
