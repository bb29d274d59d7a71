//! Copies of one game, in files that the user names.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{record, store};
use crate::toolkit::{Compression, FileFormat, output::draft::require_file, paths::resolved};

/// The copies made so far, so that a later one replaces the earlier.
#[derive(Debug, Default)]
pub(in crate::cli) struct Copies(Vec<(PathBuf, String)>);

impl Copies {
    /// Writes `game` to a new file, or after the games that a file has, and says which it did.
    pub(in crate::cli) fn save(&mut self, name: &Path, game: String) -> io::Result<String> {
        if Compression::of(name).is_some() {
            return Err(io::Error::other("a copy is plain PGN, so its name should end in .pgn"));
        }
        FileFormat::choose(Some(name), None, &[FileFormat::Pgn])?;
        // Resolving a name such as that of standard output would hide that it is a stream.
        require_file(name)?;
        let (path, mut done) = (resolved(name), "Saved the game in");
        let earlier = self.0.iter().rfind(|(place, _)| *place == path);
        let earlier = earlier.map_or("", |(_, copy)| copy);
        store::update(&path, |old| {
            let others = old.strip_suffix(earlier.as_bytes()).unwrap_or(&old);
            if !others.trim_ascii().is_empty() {
                done = "Added the game to the others in";
            }
            record::append(others, &game).map_err(io::Error::other)
        })?;
        self.0.push((path, game));
        Ok(format!("{done} {}.", name.display()))
    }
}
