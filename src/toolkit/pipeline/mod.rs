//! Works on games in parallel, and hands over the results in the order of the input.
//!
//! Each worker reads its own chunk, in turn, so that the text is still in its cache when it parses
//! it. While it has its turn it also takes a place in the queue of results.

pub(super) mod feed;

use std::{
    fs, io,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use self::feed::{Fed, Feed, STDIN};
use super::{Diagnostic, Encoding, Severity};
use crate::{
    pgn::{
        Error, ErrorKind, RawGame,
        input::chunk::{CHUNK_BYTES, Chunk},
    },
    text::excerpt,
};

/// More of them for one game would tell nothing new.
const MOST_WARNINGS: usize = 100;
/// More threads would only wait for their turn to read, and take memory.
const MOST_THREADS: usize = 64;

/// What a worker makes of a game: a value, nothing if the game is not wanted, or why it is invalid.
pub type Worked<T> = Result<Option<T>, Error>;

/// Where a game comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin<'a> {
    /// The name of the file, as diagnostics give it.
    pub file: &'a str,
    /// The game's place in that file, from 1, counting invalid and unwanted games too.
    pub number: u64,
}

/// What a [`Pipeline`] hands over, in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, T> {
    /// A worker's value for a game.
    Game(T, Origin<'a>),
    /// Something to tell the user.
    Diagnostic(Diagnostic),
    /// So many bytes of all the files are done, as they are on disk.
    Progress(u64),
}

/// Reads files as an [`Input`](super::Input) does, and spreads their games over threads.
///
/// The events are the same for any number of threads.
///
/// ```no_run
/// use std::ops::ControlFlow;
/// use tabiya::toolkit::{Event, Pipeline};
///
/// let mut mates = 0;
/// Pipeline::new(["games.pgn.zst"]).run(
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
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pipeline {
    files: Vec<PathBuf>,
    threads: NonZeroUsize,
    encoding: Option<Encoding>,
    batch_bytes: usize,
}

struct Batch<T> {
    fed: Fed,
    games: Vec<Outcome<T>>,
    bytes_read: u64,
}

struct Outcome<T> {
    value: Option<T>,
    faults: Option<Box<Faults>>,
}

struct Faults {
    players: String,
    warnings: Vec<Error>,
    error: Option<Error>,
}

impl Pipeline {
    /// A pipeline on every core. The name `-` stands for standard input.
    pub fn new(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Pipeline {
        let files = files.into_iter().map(Into::into).collect();
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Pipeline { files, threads, encoding: None, batch_bytes: CHUNK_BYTES }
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

    /// Gives a thread about so many bytes of games at a time. Slow work is shared better with few.
    #[must_use]
    pub fn batch_bytes(self, batch_bytes: usize) -> Pipeline {
        Pipeline { batch_bytes: batch_bytes.min(CHUNK_BYTES), ..self }
    }

    /// The files to be read, with `-` for standard input.
    #[must_use]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The size of all the files, unless one is a stream.
    ///
    /// # Errors
    /// Names a file that is missing or is a folder.
    pub fn total_bytes(&self) -> io::Result<Option<u64>> {
        let mut total = Some(0);
        for path in &self.files {
            let metadata = (path.as_os_str() != STDIN).then(|| fs::metadata(path)).transpose();
            let metadata = metadata.map_err(|error| named(path.display(), &error))?;
            if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
                return Err(named(path.display(), &io::ErrorKind::IsADirectory.into()));
            }
            let size = metadata.filter(fs::Metadata::is_file).map(|it| it.len());
            total = total.zip(size).map(|(total, size)| total + size);
        }
        Ok(total)
    }

    /// Reads every game, or as many as `consume` wants.
    ///
    /// `worker` runs on any thread. It is given each game, and a function to which it passes the
    /// game's warnings. `consume` runs on the caller's thread. To stop for an error of your own,
    /// make it part of `T`, and break when it arrives.
    ///
    /// # Errors
    /// A file cannot be read, or `consume` fails. Bad content is a [`Diagnostic`] instead.
    pub fn run<T: Send>(
        &self,
        worker: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        self.total_bytes()?;
        let mut feed = Feed::new(&self.files, self.encoding, self.batch_bytes);
        if self.threads.get() == 1 {
            let mut chunk = Chunk::default();
            let batches = std::iter::from_fn(|| {
                let fed = feed.next(&mut chunk)?;
                Some(process(fed, feed.bytes_read(), &mut chunk, &worker))
            });
            return deliver(batches, &mut consume);
        }
        let threads = self.threads.get().min(MOST_THREADS);
        let feed = Mutex::new(feed);
        thread::scope(|scope| {
            let (places, queue) = sync_channel(threads + 4);
            for _ in 0..threads {
                let (feed, places, worker) = (&feed, places.clone(), &worker);
                thread::Builder::new().spawn_scoped(scope, move || work(feed, &places, worker))?;
            }
            drop(places);
            deliver(
                queue.into_iter().map_while(|place: Receiver<_>| place.recv().ok()),
                &mut consume,
            )
        })
    }
}

fn named(name: impl std::fmt::Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), Diagnostic::new(Severity::InvalidFile, name, error).to_string())
}

/// Ends with the input, or as soon as nobody waits for the results.
fn work<T>(
    feed: &Mutex<Feed<'_>>,
    places: &SyncSender<Receiver<Batch<T>>>,
    worker: &impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T>,
) -> Option<()> {
    let mut chunk = Chunk::default();
    loop {
        let mut turn = feed.lock().ok()?;
        let (fed, bytes_read) = (turn.next(&mut chunk)?, turn.bytes_read());
        // A huge game keeps the turn until its result is taken, which bounds the memory.
        let is_huge = chunk.is_oversized();
        let (result, place) = sync_channel(usize::from(!is_huge));
        places.send(place).ok()?;
        let _turn = is_huge.then_some(turn);
        let batch = process(fed, bytes_read, &mut chunk, worker);
        if is_huge {
            chunk = Chunk::default();
        }
        result.send(batch).ok()?;
    }
}

fn process<T>(
    fed: Fed,
    bytes_read: u64,
    chunk: &mut Chunk,
    worker: &impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T>,
) -> Batch<T> {
    let mut games = Vec::new();
    while chunk.advance() {
        let (game, mut warnings) = (chunk.game(), Vec::new());
        let mut warn =
            |warning| warnings.extend((warnings.len() < MOST_WARNINGS).then_some(warning));
        let (value, error) = match worker(&game, &mut warn) {
            Ok(value) => (value, None),
            Err(error) => (None, Some(error)),
        };
        let has_faults = error.is_some() || !warnings.is_empty();
        let faults =
            has_faults.then(|| Box::new(Faults { players: players(&game), warnings, error }));
        games.push(Outcome { value, faults });
    }
    Batch { fed, games, bytes_read }
}

fn players(game: &RawGame<'_>) -> String {
    match ["White", "Black"].map(|side| game.tag(side).map_or("?".into(), |name| excerpt(&name))) {
        [white, black] if white == "?" && black == "?" => String::new(),
        [white, black] => format!(" ({white} - {black})"),
    }
}

fn deliver<T>(
    batches: impl Iterator<Item = Batch<T>>,
    consume: &mut impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
) -> io::Result<()> {
    macro_rules! emit {
        ($event:expr) => {
            if consume($event)?.is_break() {
                return Ok(());
            }
        };
    }
    let (mut file, mut number) = (String::new(), 0);
    for batch in batches {
        let about_file =
            |severity, cause: &str| Event::Diagnostic(Diagnostic::new(severity, &file, cause));
        match batch.fed {
            Fed::Start(name) => (file, number) = (name, 0),
            Fed::Games(guesses) => {
                for guess in guesses {
                    let note =
                        format!("reading text that is not UTF-8 as {guess}, which is a guess");
                    emit!(about_file(Severity::Note, &note));
                }
            }
            Fed::End { .. } if number > 0 => {}
            Fed::End { has_text: true } => {
                emit!(about_file(Severity::InvalidFile, &ErrorKind::NoGame.to_string()));
            }
            Fed::End { has_text: false } => {
                emit!(about_file(Severity::InvalidFile, "no game found: the input is empty"));
            }
            Fed::Failure(failure) if failure.kind() == io::ErrorKind::InvalidData => {
                emit!(about_file(Severity::InvalidFile, &failure.to_string()));
            }
            Fed::Failure(failure) => return Err(named(&file, &failure)),
        }
        for Outcome { value, faults } in batch.games {
            number += 1;
            if let Some(faults) = faults {
                let warnings = faults.warnings.iter().map(|it| (Severity::Warning, it));
                for (severity, fault) in
                    warnings.chain(faults.error.iter().map(|it| (Severity::InvalidGame, it)))
                {
                    let place = format_args!("{file}:{}:{}", fault.line(), fault.column());
                    let cause =
                        format_args!("game {number}{}: {}", faults.players, fault.message());
                    emit!(Event::Diagnostic(Diagnostic::new(severity, place, cause)));
                }
            }
            if let Some(value) = value {
                emit!(Event::Game(value, Origin { file: &file, number }));
            }
        }
        emit!(Event::Progress(batch.bytes_read));
    }
    Ok(())
}
