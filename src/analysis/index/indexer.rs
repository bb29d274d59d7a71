//! Decides how much of a file must be read to bring its index up to date.

use std::{
    fs::File,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use super::{
    Index,
    build::Build,
    directory::{Directory, Reading, SEGMENT_GAMES, Segment},
    error::{IndexError, Result},
    source::{open_ordinary, stamp},
};
use crate::{
    Language,
    toolkit::{Encoding, Pipeline, output::draft::require_file},
};

/// Each addition leaves a small segment. So many of those in a row are made into one.
const MOST_SMALL_SEGMENTS: usize = 16;

/// Writes and opens the [`Index`] of one file, for one way of reading it.
///
/// ```
/// use tabiya::analysis::Indexer;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("partien.pgn");
///
/// std::fs::write(&path, "1. Sf3 d5 *\n\n1. e4 e5 2. Lc4 *")?;
/// let indexer = Indexer::new(&path).language("de".parse()?);
/// assert_eq!(indexer.write(|_bytes_read| {})?.irregular_games, 0);
/// assert_eq!(indexer.open()?.unwrap().games(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Indexer {
    pub(super) path: PathBuf,
    pub(super) reading: Reading,
    threads: Option<NonZeroUsize>,
}

/// What [`Indexer::write`] has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Indexed {
    /// All the games in the file.
    pub games: u64,
    /// Those that were taken over from the old index, without being replayed.
    pub kept_games: u64,
    /// Those that every search must read from the file, such as invalid ones.
    pub irregular_games: u64,
    /// The size of the index.
    pub bytes: u64,
    /// Whether a game can be read without unpacking or decoding all the text before it.
    pub is_seekable: bool,
}

/// What a writer tells its caller.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Step<'a> {
    /// A file of this name has been made, and is of no use if the process ends.
    Draft(&'a Path),
    /// So many of the file's bytes are done.
    Read(u64),
}

impl Indexer {
    /// For English piece letters and a guessed encoding, on every core.
    pub fn new(path: impl Into<PathBuf>) -> Indexer {
        Indexer { path: path.into(), reading: Reading::default(), threads: None }
    }

    /// Works on so many threads. The index is the same for any number.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Indexer {
        Indexer { threads: Some(threads), ..self }
    }

    /// Decodes with `encoding` in place of a guess.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Indexer {
        Indexer { reading: Reading { encoding: Some(encoding), ..self.reading }, ..self }
    }

    /// Reads moves by the piece letters of `language`.
    #[must_use]
    pub fn language(self, language: Language) -> Indexer {
        Indexer { reading: Reading { language, ..self.reading }, ..self }
    }

    /// The file's index, if it has one.
    ///
    /// # Errors
    /// Says why the index cannot be used.
    pub fn open(&self) -> Result<Option<Index>> {
        Index::open_for(&self.path, self.reading)
    }

    /// Writes the index, whole or not at all. If games were only appended since the last time, it
    /// replays only those and a few before them. `progress` is told how many bytes are done.
    ///
    /// # Errors
    /// The file cannot be indexed, or changes meanwhile, or its folder cannot be written to.
    /// Invalid games are no error.
    pub fn write(&self, mut progress: impl FnMut(u64)) -> Result<Indexed> {
        self.write_in_steps(&mut |step| {
            if let Step::Read(bytes) = step {
                progress(bytes);
            }
        })
    }

    pub(crate) fn write_in_steps(&self, tell: &mut dyn FnMut(Step<'_>)) -> Result<Indexed> {
        let file = open_ordinary(&self.path)?;
        // A name such as /dev/stdin may lead to an ordinary file, but has no place beside it.
        require_file(&self.path).map_err(|_| IndexError::NotAFile)?;
        // Whatever goes wrong with the old index, reading all the games mends it or says why not.
        self.renew(&file, tell).map_or_else(|| Build::start(self, &file, tell)?.finish(tell), Ok)
    }

    fn renew(&self, file: &File, tell: &mut dyn FnMut(Step<'_>)) -> Option<Indexed> {
        let old = Index::load(&self.path).ok()??;
        let Index { store, directory, .. } = &old;
        if directory.reading != self.reading {
            return None;
        }
        if directory.source.stamp.is_some()
            && directory.source.stamp == stamp(&file.metadata().ok()?)
        {
            let mut columns = directory.segments.iter().flat_map(Segment::columns);
            columns.try_for_each(|column| store.read_all(column).map(drop)).ok()?;
            return Some(Indexed::new(directory, directory.games(), store.length));
        }
        let kept = kept_segments(&directory.segments)?;
        let mut extend = |may_skip| {
            Build::start(self, file, tell).ok()?.keep(&old, kept, may_skip).ok()?.finish(tell).ok()
        };
        // New games that need decoding change how the whole file is read.
        directory.is_verbatim.then(|| extend(true)).flatten().or_else(|| extend(false))
    }

    pub(super) fn pipeline(&self) -> Pipeline {
        let pipeline = Pipeline::new([&self.path]).language(self.reading.language);
        let pipeline = self.threads.into_iter().fold(pipeline, Pipeline::threads);
        self.reading.encoding.into_iter().fold(pipeline, Pipeline::encoding)
    }
}

/// How many segments can be kept, if any. The last cannot, since its last game may have grown.
fn kept_segments(segments: &[Segment]) -> Option<usize> {
    let small = segments.iter().rev().take_while(|it| it.games < SEGMENT_GAMES / 16).count();
    let dropped = if small > MOST_SMALL_SEGMENTS { small } else { 1 };
    segments.len().checked_sub(dropped).filter(|&kept| kept > 0)
}

impl Indexed {
    pub(super) fn new(directory: &Directory, kept_games: u64, bytes: u64) -> Indexed {
        Indexed {
            games: directory.games(),
            kept_games,
            irregular_games: directory.segments.iter().map(|it| it.irregular as u64).sum(),
            bytes,
            is_seekable: directory.is_verbatim,
        }
    }
}
