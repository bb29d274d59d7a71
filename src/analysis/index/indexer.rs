//! Decides how much of a file must be read to bring its index up to date.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use super::{
    build::{Build, Indexed},
    directory::{SEGMENT_GAMES, Segment, Settings},
    error::{IndexError, Result},
    file::Index,
    source::open_ordinary,
};
use crate::toolkit::{Pipeline, require_file};

/// Each addition leaves a small segment. So many of those in a row are made into one.
const MOST_SMALL_SEGMENTS: usize = 16;

/// Writes the [`Index`] of one file, for one way of reading it.
///
/// ```
/// use tabiya::{analysis::Indexer, toolkit::Pipeline};
/// # let folder = tempfile::tempdir()?;
///
/// std::fs::write(folder.path().join("partien.pgn"), "1. Sf3 d5 *\n\n1. e4 e5 2. Lc4 *")?;
/// for indexer in Indexer::for_files(&Pipeline::new([folder.path()]).language("de".parse()?))? {
///     assert_eq!(indexer.write(|_bytes_read| {})?.irregular_games, 0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Indexer {
    /// It has one file.
    pipeline: Pipeline,
    on_draft: fn(&Path),
}

impl Indexer {
    /// For English piece letters and a guessed encoding, on every core.
    pub fn new(path: impl Into<PathBuf>) -> Indexer {
        Indexer { pipeline: Pipeline::new([path]), on_draft: |_| {} }
    }

    /// An indexer for each file that `pipeline` reads, with its language, encoding and threads. The
    /// index is the same for any number of threads.
    ///
    /// # Errors
    /// Names a file that is missing, or a folder without PGN files.
    pub fn for_files(pipeline: &Pipeline) -> io::Result<Vec<Indexer>> {
        pipeline.total_bytes()?;
        let for_file = |path| {
            let mut pipeline = pipeline.clone();
            pipeline.files = vec![path];
            Indexer { pipeline, on_draft: |_| {} }
        };
        Ok(pipeline.listed_files()?.into_iter().map(for_file).collect())
    }

    /// Tells `on_draft` the name of each temporary file, so that a signal handler can remove it.
    #[must_use]
    pub fn on_draft(self, on_draft: fn(&Path)) -> Indexer {
        Indexer { on_draft, ..self }
    }

    /// The file of games.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.pipeline.files[0]
    }

    /// Writes the index, whole or not at all. If games were only appended since the last time, it
    /// replays only those and a few before them. `progress` is told how many bytes are done.
    ///
    /// # Errors
    /// The file cannot be indexed, or changes meanwhile, or its folder cannot be written to.
    /// Invalid games are no error.
    pub fn write(&self, mut progress: impl FnMut(u64)) -> Result<Indexed> {
        let file = open_ordinary(self.path())?;
        // A name such as /dev/stdin may lead to an ordinary file, but has no place beside it.
        require_file(self.path()).map_err(|_| IndexError::NotAFile)?;
        // Whatever goes wrong with the old index, reading all the games mends it or says why not.
        self.update(&file, &mut progress)
            .map_or_else(|| self.start(&file)?.finish(&mut progress), Ok)
    }

    fn start<'a>(&self, file: &'a File) -> Result<Build<'a>> {
        Build::start(self.pipeline.clone(), file, self.on_draft)
    }

    /// Keeps as much of the old index as it can, or gives `None`.
    fn update(&self, file: &File, progress: &mut dyn FnMut(u64)) -> Option<Indexed> {
        let old = self.old_index()?;
        let Index { store, directory, .. } = &old;
        if directory.source.has_stamp_of(file).ok()? {
            let mut segments = directory.segments.clone();
            let mut columns = segments.iter_mut().flat_map(Segment::columns_mut);
            columns.try_for_each(|column| store.read_all(*column).map(drop)).ok()?;
            return Some(Indexed::new(directory, directory.games(), store.length));
        }
        let may_seek = directory.is_verbatim;
        let mut extend = |old: Index, may_seek| {
            let kept = kept_segments(&old.directory.segments)?;
            let build = self.start(file).ok()?.keep(&old, kept, may_seek).ok()?;
            // Windows may refuse to replace a file that is open.
            drop(old);
            build.finish(progress).ok()
        };
        // New games that need decoding change how the whole file is read.
        extend(old, may_seek).or_else(|| may_seek.then(|| extend(self.old_index()?, false))?)
    }

    fn old_index(&self) -> Option<Index> {
        let old = Index::load(self.path()).ok()?;
        old.filter(|it| it.directory.settings == Settings::of(&self.pipeline))
    }
}

/// How many segments can be kept, if any. The last cannot, since its last game may have grown.
fn kept_segments(segments: &[Segment]) -> Option<usize> {
    let small = segments.iter().rev().take_while(|it| it.games < SEGMENT_GAMES / 16).count();
    let dropped = if small > MOST_SMALL_SEGMENTS { small } else { 1 };
    segments.len().checked_sub(dropped).filter(|&kept| kept > 0)
}
