//! A file beside a PGN file, which answers questions about its games without replaying their text.
//!
//! An [`indexer`] starts a [`build`], whose workers take [`notes`] on the games. Those are written in
//! segments: [`places`], [`lines`] and [`tags`]. A [`store`] holds them as columns, with a
//! [`directory`]. To search, a [`judge`] gives each game a verdict, a [`sieve`] keeps the games that
//! must be read, and a [`walk`] fetches their [`text`].

mod build;
mod bytes;
mod directory;
mod error;
mod indexer;
mod judge;
mod kind;
mod line;
mod lines;
mod notes;
mod numbering;
mod places;
mod sieve;
mod source;
mod store;
mod tags;
mod text;
mod walk;

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use directory::{Directory, Reading};
pub use error::IndexError;
use error::Result;
#[cfg(feature = "cli")]
pub(crate) use indexer::Step;
pub use indexer::{Indexed, Indexer};
use judge::{Judge, Verdict};
pub(crate) use sieve::Sieve;
use source::open_ordinary;
use store::Store;
use text::Text;

use super::Filter;
use crate::{pgn::RawGame, toolkit::paths::resolved};

/// The index of a PGN file, which an [`Indexer`] writes. Games are numbered from 1, the invalid too.
///
/// What it reads of itself and of the file is checked, so a damaged index or a changed file gives an
/// error and never a wrong answer. To work on many games, see
/// [`Chooser::narrow`](super::Chooser::narrow).
///
/// ```
/// use tabiya::analysis::{Criterion, Filter, Index, Indexer};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 e5 *\n\n1. f3 e5 2. g4 Qh4# 0-1")?;
/// Indexer::new(&path).write(|_| {})?;
///
/// let index = Index::open(&path)?.unwrap();
/// let mates = Filter::default().require(Criterion::pattern("mate".parse()?));
/// assert_eq!(index.search(&mates)?, [2]);
/// assert_eq!(index.game(2, |game| game.result().as_str())?, Some("0-1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Index {
    path: PathBuf,
    source: File,
    store: Store,
    directory: Directory,
}

impl Index {
    /// The name of a file's index: its own, with `.tabiya-index` added.
    #[must_use]
    pub fn path_for(games: impl AsRef<Path>) -> PathBuf {
        games.as_ref().with_added_extension("tabiya-index")
    }

    /// The index of a PGN file, if it has one. A link without its own has that of its target.
    ///
    /// [`Indexer::open`] also takes a language and an encoding.
    ///
    /// # Errors
    /// Says why the index cannot be used.
    pub fn open(games: impl AsRef<Path>) -> Result<Option<Index>> {
        Index::open_for(games.as_ref(), Reading::default())
    }

    fn open_for(path: &Path, reading: Reading) -> Result<Option<Index>> {
        let index = match Index::load(path)? {
            None if path.is_symlink() => Index::load(&resolved(path))?,
            index => index,
        };
        index.map(|index| index.if_current(reading)).transpose()
    }

    fn load(path: &Path) -> Result<Option<Index>> {
        use io::ErrorKind::{InvalidFilename, NotFound};
        let file = match open_ordinary(&Index::path_for(path)) {
            Err(IndexError::Io(it)) if matches!(it.kind(), NotFound | InvalidFilename) => {
                return Ok(None);
            }
            Err(IndexError::NotAFile) => return Err(IndexError::Damaged),
            file => file?,
        };
        let (store, directory) = Store::open(file)?;
        let (directory, source) = (Directory::from_bytes(&directory)?, open_ordinary(path)?);
        Ok(Some(Index { path: path.to_owned(), source, store, directory }))
    }

    fn if_current(self, reading: Reading) -> Result<Index> {
        if !self.directory.source.is_of(&self.source)? {
            Err(IndexError::Stale)
        } else if self.directory.reading != reading {
            Err(IndexError::OtherSettings)
        } else {
            Ok(self)
        }
    }

    /// How many games the file has.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.directory.games()
    }

    /// Reads the game of this number from the file, if there is one, and gives it to `read`.
    ///
    /// # Errors
    /// The index is damaged, or the file has changed.
    pub fn game<T>(&self, number: u64, read: impl FnOnce(&RawGame<'_>) -> T) -> Result<Option<T>> {
        let (game, mut segments) = (number.wrapping_sub(1), self.directory.ranges().enumerate());
        let found = segments.find(|(_, games)| games.contains(&game));
        let Some((segment, games)) = found else { return Ok(None) };
        Text::default().read(self, segment, (game - games.start) as usize, read).map(Some)
    }

    /// The numbers of the games that a filter accepts, in order. It leaves out any game for which
    /// [`Filter::accepts`] fails.
    ///
    /// # Errors
    /// The index is damaged, or the file has changed.
    pub fn search(&self, filter: &Filter) -> Result<Vec<u64>> {
        let (mut found, mut text) = (Vec::new(), Text::default());
        let accepts = |game: &RawGame<'_>| filter.accepts(game) == Ok(true);
        for (segment, games) in self.directory.ranges().enumerate() {
            let judge = Judge::new(&self.store, &self.directory.segments[segment])?;
            let verdicts = judge.verdicts(filter, &[], &vec![true; games.clone().count()])?;
            for (place, (game, verdict)) in games.zip(verdicts).enumerate() {
                let is_accepted = match verdict {
                    Verdict::Maybe => text.read(self, segment, place, accepts)?,
                    verdict => verdict == Verdict::Yes,
                };
                found.extend(is_accepted.then_some(game + 1));
            }
        }
        Ok(found)
    }
}
