//! Sorting games into the files of one folder.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use tempfile::{TempDir, TempPath};

use crate::{
    pgn::{Error, RawGame},
    toolkit::{
        Compression, original_text,
        output::{
            compression::Sink,
            draft::{DRAFT_PREFIX, sync_files, sync_folder},
        },
        paths::named,
    },
};

/// Games wait in memory until there is this much, so that no more than one file is ever open.
const WAITING_BYTES: usize = 16 << 20;
const LONGEST_STEM_BYTES: usize = 100;

/// Which games share a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplitBy {
    /// So many in a row: `00001.pgn`, `00002.pgn` and so on.
    Games(NonZeroU64),
    /// Those with the same value of this tag. Games without it go to `unknown.pgn`.
    Tag(String),
}

impl SplitBy {
    /// Copies a game for [`Splitter::add`]. This is the part that a pipeline's workers can do.
    ///
    /// # Errors
    /// As for [`original_text`].
    pub fn copy(&self, game: &RawGame<'_>) -> Result<GameCopy, Error> {
        let file = match self {
            SplitBy::Games(games) => FileKey::Count(*games),
            SplitBy::Tag(tag) => {
                FileKey::Value(game.known_tag(tag).unwrap_or_default().trim().to_owned())
            }
        };
        Ok(GameCopy { file, text: original_text(game)? })
    }
}

/// A game as it was written, and what decides its file.
#[derive(Clone, Debug)]
pub struct GameCopy {
    file: FileKey,
    text: String,
}

#[derive(Clone, Debug)]
enum FileKey {
    Count(NonZeroU64),
    Value(String),
}

/// Sorts games into files, which are all in one folder whatever their tags say.
///
/// The files appear when [`Splitter::finish`] is called: all of them or none. No file is ever
/// replaced, not even one that another program has made in the meantime.
///
/// ```
/// use tabiya::{
///     analysis::{SplitBy, Splitter},
///     pgn::Reader,
/// };
/// # let home = tempfile::tempdir()?;
/// # let folder = home.path().join("events");
///
/// let games = "[Event \"Club Open\"]\n\n1. e4 *\n\n[Event \"Blitz\"]\n\n1. d4 *";
/// let (by, mut splitter) = (SplitBy::Tag("Event".into()), Splitter::new(&folder, None)?);
/// let mut reader = Reader::new(games.as_bytes());
/// while let Some(game) = reader.next_game()? {
///     splitter.add(by.copy(&game)?)?;
/// }
/// assert_eq!(splitter.finish()?, [folder.join("Blitz.pgn"), folder.join("Club_Open.pgn")]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Splitter {
    folder: PathBuf,
    drafts: TempDir,
    compression: Option<Compression>,
    parts: HashMap<String, Part>,
    /// In lower case, as some file systems compare them.
    taken_names: HashSet<String>,
    games: u64,
    waiting_bytes: usize,
}

#[derive(Debug)]
struct Part {
    name: String,
    waiting: Vec<u8>,
}

impl Splitter {
    /// Makes the folder if it is missing.
    ///
    /// # Errors
    /// The folder cannot be written to, or the compression is zip, which cannot be added to.
    pub fn new(folder: impl AsRef<Path>, compression: Option<Compression>) -> io::Result<Splitter> {
        if compression == Some(Compression::Zip) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "cannot split into zip files"));
        }
        let folder = folder.as_ref().to_owned();
        let drafts = fs::create_dir_all(&folder)
            .and_then(|()| tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(&folder))
            .map_err(|error| named(&folder, &error))?;
        let (parts, taken_names, games, waiting_bytes) = Default::default();
        Ok(Splitter { folder, drafts, compression, parts, taken_names, games, waiting_bytes })
    }

    /// The folder in which the files grow until they are finished.
    #[cfg(feature = "cli")]
    pub(crate) fn drafts(&self) -> &Path {
        self.drafts.path()
    }

    /// Adds a game to the end of its file.
    ///
    /// # Errors
    /// A file of that name exists already, or the folder cannot be written to.
    pub fn add(&mut self, game: GameCopy) -> io::Result<()> {
        let key = match game.file {
            FileKey::Count(games) => format!("{:05}", self.games / games + 1),
            FileKey::Value(value) => value,
        };
        let length = game.text.len();
        if let Some(part) = self.parts.get_mut(&key) {
            part.waiting.extend_from_slice(game.text.as_bytes());
        } else {
            let name = self.claim_name(&key)?;
            self.parts.insert(key, Part { name, waiting: game.text.into_bytes() });
        }
        (self.games, self.waiting_bytes) = (self.games + 1, self.waiting_bytes + length);
        if self.waiting_bytes > WAITING_BYTES { self.flush() } else { Ok(()) }
    }

    /// Gives the files their names, and returns those in order.
    ///
    /// # Errors
    /// As for [`Splitter::add`]. None of the files is then left.
    pub fn finish(mut self) -> io::Result<Vec<PathBuf>> {
        self.flush()?;
        let mut names: Vec<_> = self.parts.values().map(|part| &part.name).collect();
        // Of two runs that want the same names, the one that is first with one is first with all.
        names.sort_unstable();
        let drafts: Vec<_> = names.iter().map(|name| self.drafts.path().join(name)).collect();
        sync_files(&drafts).map_err(|error| named(&self.folder, &error))?;
        // Until they are kept, these are deleted when dropped.
        let mut placed = Vec::new();
        for (name, draft) in names.into_iter().zip(drafts) {
            let path = self.folder.join(name);
            let draft = TempPath::try_from_path(draft)?;
            draft.persist_noclobber(&path).map_err(|failure| match failure.error.kind() {
                io::ErrorKind::AlreadyExists => exists_already(&path),
                _ => named(&path, &failure.error),
            })?;
            placed.push((TempPath::try_from_path(&path)?, path));
        }
        sync_folder(&self.folder);
        let keep = |(mut file, path): (TempPath, PathBuf)| {
            file.disable_cleanup(true);
            path
        };
        Ok(placed.into_iter().map(keep).collect())
    }

    fn claim_name(&mut self, key: &str) -> io::Result<String> {
        let packed = self.compression.map_or(String::new(), |it| format!(".{}", it.extension()));
        let stem = file_stem(key);
        let mut name = format!("{stem}.pgn{packed}");
        if !self.taken_names.insert(name.to_lowercase()) {
            // No stem has a `~`, and no other part has this number.
            name = format!("{stem}~{}.pgn{packed}", self.parts.len() + 1);
        }
        // Only an early word: `finish` makes sure.
        let path = self.folder.join(&name);
        if path.symlink_metadata().is_ok() { Err(exists_already(&path)) } else { Ok(name) }
    }

    /// Each call appends one compressed frame to a file, which decompressors read as one stream.
    fn flush(&mut self) -> io::Result<()> {
        for part in self.parts.values_mut().filter(|part| !part.waiting.is_empty()) {
            let path = self.drafts.path().join(&part.name);
            let mut append = || {
                let file = File::options().create(true).append(true).open(&path)?;
                let mut sink = Sink::of_file(file, &path)?;
                sink.write_all(&std::mem::take(&mut part.waiting))?;
                sink.finish()
            };
            append().map_err(|error| named(&self.folder, &error))?;
        }
        self.waiting_bytes = 0;
        Ok(())
    }
}

fn exists_already(path: &Path) -> io::Error {
    let cause = format!("{path:?} exists already; choose another folder");
    io::Error::new(io::ErrorKind::AlreadyExists, cause)
}

/// A name that is plain on every system: no path, no hidden file, no flag and no device.
fn file_stem(key: &str) -> String {
    let words = key.split(|it: char| !it.is_alphanumeric() && !matches!(it, '-' | '.' | '+'));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let stem = joined[..joined.floor_char_boundary(LONGEST_STEM_BYTES)]
        .trim_matches(|it: char| !it.is_alphanumeric());
    let before_dot = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    match before_dot.trim_end_matches(char::is_numeric) {
        _ if stem.is_empty() => "unknown".to_owned(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("_{stem}"),
        _ => stem.to_owned(),
    }
}
