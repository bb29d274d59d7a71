//! Sorting games into the files of one folder.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io, mem,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use tabiya::toolkit::{append_file, paths::named, rename_new, sync_file, sync_folder};
use tempfile::{TempDir, TempPath};

/// Games wait in memory until there is this much, so that no more than one file is ever open.
const WAITING_BYTES: usize = 16 << 20;
const LONGEST_STEM_BYTES: usize = 100;

/// Sorts games into files, which are all in one folder whatever their keys say.
///
/// The files appear when [`Splitter::finish`] is called: all of them or none. No file is ever
/// replaced, not even one that another program has made in the meantime.
pub(super) struct Splitter {
    folder: PathBuf,
    /// Where the files grow until they are finished.
    pub(super) temporary: TempDir,
    extension: String,
    parts: HashMap<String, Part>,
    /// In lower case, as some file systems compare them.
    taken_names: HashSet<String>,
    waiting_bytes: usize,
}

struct Part {
    name: String,
    waiting: Vec<u8>,
}

impl Splitter {
    /// Makes the folder if it is missing. The files are compressed as their `extension` says.
    pub(super) fn new(folder: &Path, extension: String) -> io::Result<Splitter> {
        // Hidden, so that a folder given as input does not include it.
        let temporary = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".tabiya-").tempdir_in(folder))
            .map_err(|error| named(folder, &error))?;
        let (parts, taken_names, waiting_bytes) = Default::default();
        Ok(Splitter {
            folder: folder.into(),
            temporary,
            extension,
            parts,
            taken_names,
            waiting_bytes,
        })
    }

    /// Adds a game to the end of the file for `key`.
    pub(super) fn add(&mut self, key: String, game: String) -> io::Result<()> {
        self.waiting_bytes += game.len();
        if let Some(part) = self.parts.get_mut(&key) {
            part.waiting.extend_from_slice(game.as_bytes());
        } else {
            let name = self.claim_name(&key)?;
            self.parts.insert(key, Part { name, waiting: game.into_bytes() });
        }
        if self.waiting_bytes > WAITING_BYTES { self.flush() } else { Ok(()) }
    }

    /// Gives the files their names, and returns how many they are.
    pub(super) fn finish(mut self) -> io::Result<usize> {
        self.flush()?;
        let mut names: Vec<_> = self.parts.values().map(|part| &part.name).collect();
        // Of two runs that want the same names, the one that is first with one is first with all.
        names.sort_unstable();
        let files: Vec<_> = names.iter().map(|name| self.temporary.path().join(name)).collect();
        sync_files(&files).map_err(|error| named(&self.folder, &error))?;
        // Until they are kept, these are deleted when dropped.
        let mut placed = Vec::new();
        for (name, file) in names.into_iter().zip(files) {
            let path = self.folder.join(name);
            rename_new(&file, &path).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => exists_already(&path),
                _ => named(&path, &error),
            })?;
            placed.push(TempPath::try_from_path(path)?);
        }
        sync_folder(&self.folder);
        placed.iter_mut().for_each(|file| file.disable_cleanup(true));
        Ok(placed.len())
    }

    fn claim_name(&mut self, key: &str) -> io::Result<String> {
        let (stem, extension) = (file_stem(key), &self.extension);
        let mut name = format!("{stem}.{extension}");
        if !self.taken_names.insert(name.to_lowercase()) {
            // No stem has a `~`, and no other part has this number.
            name = format!("{stem}~{}.{extension}", self.parts.len() + 1);
        }
        // This only fails early: `finish` makes sure.
        let path = self.folder.join(&name);
        if path.symlink_metadata().is_ok() { Err(exists_already(&path)) } else { Ok(name) }
    }

    fn flush(&mut self) -> io::Result<()> {
        for part in self.parts.values_mut().filter(|part| !part.waiting.is_empty()) {
            let (path, games) =
                (self.temporary.path().join(&part.name), mem::take(&mut part.waiting));
            append_file(&path, &games).map_err(|error| named(&self.folder, &error))?;
        }
        self.waiting_bytes = 0;
        Ok(())
    }
}

/// Syncs many files at once, so that the disk can take them in one go and not one by one.
fn sync_files(paths: &[PathBuf]) -> io::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(paths.len().clamp(1, 16)).build();
    let sync = |path| sync_file(&File::options().write(true).open(path)?);
    pool.map_err(io::Error::other)?.install(|| paths.par_iter().try_for_each(sync))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn splitter(folder: &Path, games: &[(&str, &str)]) -> Splitter {
        let mut splitter = Splitter::new(folder, "pgn".into()).unwrap();
        games.iter().for_each(|&(key, game)| splitter.add(key.into(), game.into()).unwrap());
        splitter
    }

    #[test]
    fn a_split_that_is_unfinished_or_finds_a_name_taken_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        drop(splitter(folder, &[("Bo", "1. c4 *")]));
        let slow = splitter(folder, &[("Ada", "1. e4 *"), ("Zoe", "1. d4 *")]);
        assert_eq!(splitter(folder, &[("Zoe", "1. e4 *")]).finish().unwrap(), 1);
        assert_eq!(slow.finish().unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.join("Zoe.pgn")).unwrap(), "1. e4 *");
    }
}
