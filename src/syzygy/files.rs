//! Looks over the files before Fathom does, which would print to stdout or pass a fault by.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::OpenError;

const SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };
const RESULTS_SIGNATURE: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DISTANCES_SIGNATURE: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];

pub(super) fn check(paths: &str) -> Result<(), OpenError> {
    let mut has_results = false;
    for directory in paths.split(SEPARATOR).filter(|directory| !directory.is_empty()) {
        let unreadable = |cause| OpenError::Unreadable(directory.into(), cause);
        for entry in fs::read_dir(directory).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            let Some(signature) = expected_signature(&path) else { continue };
            match is_whole(&path, signature) {
                Ok(true) => has_results |= signature == RESULTS_SIGNATURE,
                Ok(false) => return Err(OpenError::Damaged(path)),
                Err(cause) => return Err(OpenError::Unreadable(path, cause)),
            }
        }
    }
    if has_results { Ok(()) } else { Err(OpenError::NoTables) }
}

/// Other files, such as the `._KQvK.rtbw` that macOS leaves on a drive, are never opened.
fn expected_signature(path: &Path) -> Option<[u8; 4]> {
    let (material, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let signature = match extension {
        "rtbw" => RESULTS_SIGNATURE,
        "rtbz" => DISTANCES_SIGNATURE,
        _ => return None,
    };
    material.chars().all(|letter| "KQRBNPv".contains(letter)).then_some(signature)
}

/// A table is whole blocks of 64 bytes and a checksum of 16.
fn is_whole(path: &Path, signature: [u8; 4]) -> io::Result<bool> {
    let length = fs::metadata(path)?.len();
    if length < 64 || length % 64 != 16 {
        return Ok(false);
    }
    let mut start = [0; 4];
    File::open(path)?.read_exact(&mut start)?;
    Ok(start == signature)
}
