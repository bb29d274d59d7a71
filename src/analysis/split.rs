//! Sorting games into the files of one folder.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

/// Games wait in memory until there is this much, so that no more than one file is ever open.
const WAITING_BYTES: usize = 16 << 20;
const LONGEST_STEM_BYTES: usize = 100;

/// How the files of a [`Splitter`] are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Compression {
    /// Zstandard.
    #[value(alias = "zstd")]
    Zst,
    /// Gzip.
    #[value(alias = "gzip")]
    Gz,
}

/// Writes one file for each key, all in one folder, whatever the keys say.
///
/// The files appear when [`Splitter::finish`] is called. No file that exists is replaced.
#[derive(Debug)]
pub(crate) struct Splitter {
    folder: PathBuf,
    drafts: TempDir,
    compression: Option<Compression>,
    parts: HashMap<String, Part>,
    /// In lower case, as some file systems compare them.
    taken_names: HashSet<String>,
    waiting_bytes: usize,
}

#[derive(Debug)]
struct Part {
    name: String,
    waiting: Vec<u8>,
}

impl Splitter {
    /// Makes the folder if it is missing.
    pub(crate) fn new(folder: &Path, compression: Option<Compression>) -> io::Result<Splitter> {
        let drafts = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".tabiya-").tempdir_in(folder))
            .map_err(|error| io::Error::new(error.kind(), format!("{folder:?}: {error}")))?;
        let (parts, taken_names, waiting_bytes) = Default::default();
        Ok(Splitter {
            folder: folder.to_owned(),
            drafts,
            compression,
            parts,
            taken_names,
            waiting_bytes,
        })
    }

    /// The folder in which the files grow until they are finished.
    pub(crate) fn drafts(&self) -> &Path {
        self.drafts.path()
    }

    /// Adds text to the file that is named after `key`.
    pub(crate) fn add(&mut self, key: &str, text: &[u8]) -> io::Result<()> {
        if let Some(part) = self.parts.get_mut(key) {
            part.waiting.extend_from_slice(text);
        } else {
            let name = self.claim_name(key)?;
            self.parts.insert(key.to_owned(), Part { name, waiting: text.to_vec() });
        }
        self.waiting_bytes += text.len();
        if self.waiting_bytes > WAITING_BYTES { self.flush() } else { Ok(()) }
    }

    /// Gives the files their names, and returns how many there are.
    pub(crate) fn finish(mut self) -> io::Result<usize> {
        self.flush()?;
        for Part { name, .. } in self.parts.values() {
            fs::rename(self.drafts.path().join(name), self.folder.join(name))?;
        }
        Ok(self.parts.len())
    }

    fn claim_name(&mut self, key: &str) -> io::Result<String> {
        let extension = match self.compression {
            None => "pgn",
            Some(Compression::Zst) => "pgn.zst",
            Some(Compression::Gz) => "pgn.gz",
        };
        let stem = file_stem(key);
        let mut name = format!("{stem}.{extension}");
        if !self.taken_names.insert(name.to_lowercase()) {
            // No stem has a `~`, and no other part has this number.
            name = format!("{stem}~{}.{extension}", self.parts.len() + 1);
        }
        let path = self.folder.join(&name);
        if path.symlink_metadata().is_ok() {
            let cause = format!("{path:?} exists already; choose another folder");
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
        }
        Ok(name)
    }

    /// Each call appends one compressed frame to a file, which decompressors read as one stream.
    fn flush(&mut self) -> io::Result<()> {
        for part in self.parts.values_mut().filter(|part| !part.waiting.is_empty()) {
            let path = self.drafts.path().join(&part.name);
            let mut file = File::options().create(true).append(true).open(path)?;
            let text = std::mem::take(&mut part.waiting);
            match self.compression {
                None => file.write_all(&text)?,
                Some(Compression::Zst) => file.write_all(&zstd::bulk::compress(&text, 0)?)?,
                Some(Compression::Gz) => {
                    let mut encoder = flate2::write::GzEncoder::new(file, Default::default());
                    encoder.write_all(&text)?;
                    encoder.finish()?;
                }
            }
        }
        self.waiting_bytes = 0;
        Ok(())
    }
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
