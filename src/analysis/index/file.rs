//! An open index, and the file of games that it belongs to.

use std::{
    fs::{self, File},
    io::ErrorKind::{InvalidFilename, NotFound},
    path::{Path, PathBuf},
};

use super::{
    directory::{Directory, Settings},
    error::{IndexError, Result},
    source::open_ordinary,
    store::Store,
};
use crate::toolkit::{Pipeline, paths::resolved};

/// The index of a PGN file, which an [`Indexer`](super::Indexer) writes, and a
/// [`Scan`](crate::analysis::Scan) uses by itself. Games are numbered from 1, the invalid too.
///
/// What it reads of itself and of the file is checked, so a damaged index or a changed file gives an
/// error and never a wrong answer.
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
    pub(super) path: PathBuf,
    pub(super) source: File,
    pub(super) store: Store,
    pub(super) directory: Directory,
}

impl Index {
    /// The name of a file's index: its own, with `.tabiya-index` added.
    #[must_use]
    pub fn path_for(games: impl AsRef<Path>) -> PathBuf {
        games.as_ref().with_added_extension("tabiya-index")
    }

    /// The index of a PGN file, if it has one. A link without its own has that of its target.
    ///
    /// # Errors
    /// Says why the index cannot be used.
    pub fn open(games: impl AsRef<Path>) -> Result<Option<Index>> {
        Index::open_with(games.as_ref(), Settings::default())
    }

    /// As [`Index::open`], for games that are read in the language and encoding of `pipeline`.
    ///
    /// # Errors
    /// Says why the index cannot be used.
    pub fn open_for(games: impl AsRef<Path>, pipeline: &Pipeline) -> Result<Option<Index>> {
        Index::open_with(games.as_ref(), Settings::of(pipeline))
    }

    fn open_with(path: &Path, settings: Settings) -> Result<Option<Index>> {
        let index = match Index::load(path)? {
            None if path.is_symlink() => Index::load(&resolved(path))?,
            index => index,
        };
        match index {
            Some(it) if !it.directory.source.is_of(&it.source)? => Err(IndexError::Stale),
            Some(it) if it.directory.settings != settings => Err(IndexError::OtherSettings),
            index => Ok(index),
        }
    }

    /// Opens the index beside `path`, whether or not it is up to date.
    pub(super) fn load(path: &Path) -> Result<Option<Index>> {
        let file = match open_ordinary(&Index::path_for(path)) {
            Err(IndexError::Io(it)) if matches!(it.kind(), NotFound | InvalidFilename) => {
                return Ok(None);
            }
            Err(IndexError::NotAFile) => return Err(IndexError::Damaged),
            file => file?,
        };
        let (store, directory) = Store::open(file)?;
        let (directory, source) = (Directory::from_bytes(&directory)?, open_ordinary(path)?);
        // The games may have been made private since.
        restrict_like(&Index::path_for(path), &source.metadata()?);
        Ok(Some(Index { path: path.to_owned(), source, store, directory }))
    }

    /// How many games the file has.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.directory.games()
    }
}

/// An index holds the games' moves and tags, so those who may not read the games may not read it.
pub(super) fn restrict_like(index: &Path, games: &fs::Metadata) {
    #[cfg(unix)]
    if let Ok(own) = fs::metadata(index) {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let readers = games.mode() & 0o044;
        let is_group_alike =
            || own.gid() == games.gid() || chown(index, None, Some(games.gid())).is_ok();
        let readers = if readers == 0o044 || is_group_alike() { readers } else { 0 };
        let mode = own.mode() & (0o700 | readers | readers >> 1);
        if mode != own.mode() & 0o7777 {
            // Some file systems have no permissions.
            let _ = fs::set_permissions(index, fs::Permissions::from_mode(mode));
        }
    }
    #[cfg(not(unix))]
    let _ = (index, games);
}
