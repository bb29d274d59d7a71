//! A folder as input stands for the PGN files in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::toolkit::{
    Format,
    format::{extension, names_archive},
};

/// The PGN files directly in a folder, in the order of their names' bytes.
pub(crate) fn pgn_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = visible_entries(folder)?;
    // A pipe would be waited on. A broken link stays, so that it is reported.
    files.retain(|path| is_pgn_name(path) && (path.is_file() || !path.exists()));
    Ok(files)
}

/// As [`pgn_files`], but a folder without any is an error.
pub(crate) fn require_pgn_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = pgn_files(folder)?;
    if files.is_empty() {
        let cause = "this directory holds no PGN file; those in its subdirectories are not read";
        return Err(io::Error::new(io::ErrorKind::IsADirectory, cause));
    }
    Ok(files)
}

/// The folders directly in a folder that hold PGN files, which are not read.
pub(crate) fn skipped_folders(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = visible_entries(folder)?;
    folders.retain(|path| path.is_dir() && pgn_files(path).is_ok_and(|files| !files.is_empty()));
    Ok(folders)
}

/// Hidden files are drafts, editors' locks, and the `._` files that macOS leaves beside others.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

/// `a.pgn`, `a.pgn.gz` and the like, or `a.zip`, as weekly collections are named.
///
/// An archive that we cannot open counts too, so that it is reported and not passed over.
pub(super) fn is_pgn_name(path: &Path) -> bool {
    if !names_archive(path) {
        return extension(path) == "pgn";
    }
    let content = path.with_extension("");
    let is_zip = extension(path) == "zip";
    is_pgn_name(&content) || (is_zip && !Format::is_promised_by(&content))
}
