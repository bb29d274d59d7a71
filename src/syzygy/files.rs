//! Finds the tables in some directories, and refuses files that are plainly not whole.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{self, Path, PathBuf},
};

use super::{OpenError, material::MaterialKey};

const SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

/// What a table says of each position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Win, draw or loss, in a `.rtbw` file.
    Results,
    /// The distance to a capture, a pawn move or mate, in a `.rtbz` file.
    Distances,
}

impl Kind {
    pub(super) fn signature(self) -> [u8; 4] {
        match self {
            Kind::Results => [0x71, 0xe8, 0x23, 0x5d],
            Kind::Distances => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// A file with the name, the length and the signature of a table.
pub(super) struct Found {
    pub(super) kind: Kind,
    pub(super) material: MaterialKey,
    /// Absolute, because the working directory may change before the file is needed.
    pub(super) path: PathBuf,
    pub(super) length: u64,
}

/// Lists the tables, directory by directory.
pub(super) fn find(paths: &str) -> Result<Vec<Found>, OpenError> {
    let mut tables = Vec::new();
    for directory in paths.split(SEPARATOR).filter(|directory| !directory.is_empty()) {
        let unreadable = |cause| OpenError::Unreadable(directory.into(), cause);
        for entry in fs::read_dir(directory).map_err(unreadable)? {
            tables.extend(examine(&entry.map_err(unreadable)?.path())?);
        }
    }
    Ok(tables)
}

/// The table in a file, if it has the name of one.
pub(super) fn examine(path: &Path) -> Result<Option<Found>, OpenError> {
    let Some((kind, material)) = identify(path) else { return Ok(None) };
    let unreadable = |cause| OpenError::Unreadable(path.into(), cause);
    let length = length_if_whole(path, kind).map_err(unreadable)?;
    let length = length.ok_or_else(|| OpenError::Damaged(path.into()))?;
    Ok(Some(Found { kind, material, path: path::absolute(path).map_err(unreadable)?, length }))
}

/// Other files, such as the `._KQvK.rtbw` that macOS leaves on a drive, are never opened.
fn identify(path: &Path) -> Option<(Kind, MaterialKey)> {
    let (name, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let kind = match extension {
        "rtbw" => Kind::Results,
        "rtbz" => Kind::Distances,
        _ => return None,
    };
    Some((kind, MaterialKey::from_name(name)?.normalized()))
}

/// A table is whole blocks of 64 bytes and a checksum of 16.
fn length_if_whole(path: &Path, kind: Kind) -> io::Result<Option<u64>> {
    let length = fs::metadata(path)?.len();
    if length < 64 || length % 64 != 16 {
        return Ok(None);
    }
    let mut start = [0; 4];
    File::open(path)?.read_exact(&mut start)?;
    Ok((start == kind.signature()).then_some(length))
}
