//! Works on games in parallel, and hands over the results in the order of the input.
//!
//! The [`feed`] reads batches of games, the [`workers`] work on them, and [`run`] makes the events.

pub(crate) mod excerpt;
mod feed;
mod run;
pub(crate) mod workers;

use std::{
    fmt, fs,
    io::{self, Read},
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, PoisonError},
    thread,
};

pub use self::run::{Event, Origin, Worked};
use super::{Diagnostic, DiagnosticKind, Encoding, input::folder, paths::is_standard_stream};
use crate::{Language, pgn::input::chunk::CHUNK_BYTES};

/// More threads would only wait for their turn to read, and take memory.
const MOST_THREADS: usize = 64;

/// Reads files as an [`Input`](super::Input) does, and spreads their games over threads.
///
/// The results are the same for any number of threads.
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
    pub(crate) files: Vec<PathBuf>,
    threads: NonZeroUsize,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) language: Language,
    pub(crate) batch_bytes: usize,
    /// What `-` stands for in place of standard input.
    stream: Option<NamedStream>,
    /// If there are any, only the games with these overall numbers are worked on, on one thread.
    pub(crate) numbers: Vec<RangeInclusive<u64>>,
    /// Each file is read as if it started so many bytes in.
    pub(crate) skipped_bytes: u64,
}

/// Counting them takes some twenty system calls.
static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));

impl Pipeline {
    /// A pipeline on every core. The name `-` stands for standard input, and a folder for the PGN
    /// files in it, as for [`Input::open`](super::Input::open).
    pub fn new(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Pipeline {
        let files = files.into_iter().map(Into::into).collect();
        Pipeline {
            files,
            threads: *CORES,
            encoding: None,
            language: Language::English,
            batch_bytes: CHUNK_BYTES,
            stream: None,
            numbers: Vec::new(),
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

    /// The size of all the files, unless one is a stream.
    ///
    /// # Errors
    /// Names a file that is missing, or a folder without PGN files.
    pub fn total_bytes(&self) -> io::Result<Option<u64>> {
        let mut total = Some(0);
        for path in &self.listed_files()? {
            let metadata = (!is_standard_stream(path)).then(|| fs::metadata(path)).transpose();
            let metadata = metadata.map_err(|error| unreadable(path, &error))?;
            let size = metadata.filter(fs::Metadata::is_file).map(|it| it.len());
            total = total.zip(size).map(|(total, size)| total + size);
        }
        Ok(total)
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

    /// A note for each folder of games that lies inside a named one, and so is not read.
    fn skipped_folders(&self) -> Vec<Diagnostic> {
        let folders = self.files.iter().filter(|path| is_folder(path));
        folders
            .flat_map(|path| folder::skipped_folders(path).unwrap_or_default())
            .filter(|skipped| !self.files.contains(skipped))
            .map(|skipped| Diagnostic::of_file(skipped.display(), DiagnosticKind::SkippedFolder))
            .collect()
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.get().min(MOST_THREADS)
    }

    #[inline]
    pub(crate) fn wants_number(&self, number: u64) -> bool {
        self.numbers.is_empty() || self.numbers.iter().any(|range| range.contains(&number))
    }

    fn last_number(&self) -> u64 {
        self.numbers.iter().map(|range| *range.end()).max().unwrap_or(u64::MAX)
    }

    fn stream(&self) -> NamedStream {
        self.stream.clone().unwrap_or_else(|| NamedStream::new("<stdin>", io::stdin()))
    }
}

/// A caller's stream, which the clones of a pipeline share.
#[derive(Clone)]
struct NamedStream {
    name: String,
    source: Arc<Mutex<dyn Read + Send>>,
}

impl NamedStream {
    fn new(name: &str, source: impl Read + Send + 'static) -> NamedStream {
        NamedStream { name: name.to_owned(), source: Arc::new(Mutex::new(source)) }
    }
}

impl Read for NamedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner).read(buffer)
    }
}

impl fmt::Debug for NamedStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

fn is_folder(path: &Path) -> bool {
    !is_standard_stream(path) && path.is_dir()
}

fn unreadable(path: &Path, error: &io::Error) -> io::Error {
    Diagnostic::of_file(path.display(), DiagnosticKind::of(error)).into_io_error()
}
