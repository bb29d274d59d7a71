//! Finds the tables in some directories, and refuses files that are plainly not whole.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{self, Path, PathBuf},
};

use super::material::MaterialKey;

const SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

/// What a table says of each position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Metric {
    /// Win, draw or loss, in a `.rtbw` file.
    Wdl,
    /// The distance to a capture, a pawn move or mate, in a `.rtbz` file.
    Dtz,
}

impl Metric {
    pub(super) fn signature(self) -> [u8; 4] {
        match self {
            Metric::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Metric::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// A file with the name, the length and the signature of a table.
pub(super) struct Found {
    pub(super) metric: Metric,
    pub(super) material: MaterialKey,
    /// Absolute, because the working directory may change before the file is needed.
    pub(super) path: PathBuf,
    pub(super) length: u64,
}

/// Lists the tables, directory by directory.
pub(super) fn find(paths: &str) -> io::Result<Vec<Found>> {
    let mut tables = Vec::new();
    for directory in paths.split(SEPARATOR).filter(|directory| !directory.is_empty()) {
        let unreadable = |cause| unreadable(directory.as_ref(), &cause);
        for entry in fs::read_dir(directory).map_err(unreadable)? {
            tables.extend(examine(&entry.map_err(unreadable)?.path())?);
        }
    }
    Ok(tables)
}

/// The table in a file, if it has the name of one.
pub(super) fn examine(path: &Path) -> io::Result<Option<Found>> {
    let Some((metric, material)) = identify(path) else { return Ok(None) };
    let unreadable = |cause| unreadable(path, &cause);
    let length = length_if_whole(path, metric).map_err(unreadable)?;
    let length = length.ok_or_else(|| {
        let cause = format!("{path:?} is incomplete or is not a Syzygy table");
        io::Error::new(io::ErrorKind::InvalidData, cause)
    })?;
    Ok(Some(Found { metric, material, path: path::absolute(path).map_err(unreadable)?, length }))
}

fn unreadable(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot read {path:?}: {cause}"))
}

/// Other files, such as the `._KQvK.rtbw` that macOS leaves on a drive, are never opened.
fn identify(path: &Path) -> Option<(Metric, MaterialKey)> {
    let (name, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let metric = match extension {
        "rtbw" => Metric::Wdl,
        "rtbz" => Metric::Dtz,
        _ => return None,
    };
    Some((metric, MaterialKey::from_name(name)?.normalized()))
}

/// A table is whole blocks of 64 bytes and a checksum of 16.
fn length_if_whole(path: &Path, metric: Metric) -> io::Result<Option<u64>> {
    let length = fs::metadata(path)?.len();
    if length < 64 || length % 64 != 16 {
        return Ok(None);
    }
    let mut start = [0; 4];
    File::open(path)?.read_exact(&mut start)?;
    Ok((start == metric.signature()).then_some(length))
}
