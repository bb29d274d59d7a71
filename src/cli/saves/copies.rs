//! Copies of one game, in files that the user names.

use std::{
    io,
    path::{Path, PathBuf},
};

use tabiya::{
    pgn::Reader,
    toolkit::{Format, can_follow, is_compressed, paths::resolved, require_file},
};

use super::files;

/// The copies made so far, so that a later one replaces the earlier.
#[derive(Debug, Default)]
pub(crate) struct Copies(Vec<(PathBuf, String)>);

impl Copies {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes `game` to a new file, or after the games that a file has, and says which it did.
    pub(crate) fn save(&mut self, name: &Path, game: String) -> io::Result<String> {
        if is_compressed(name) {
            return Err(io::Error::other("a copy is plain PGN, so its name should end in .pgn"));
        }
        Format::choose(Some(name), None, &[Format::Pgn])?;
        // Resolving a name such as that of standard output would hide that it is a stream.
        require_file(name)?;
        let (path, mut done) = (resolved(name), "Saved the game in");
        let earlier = self.0.iter().rfind(|(place, _)| *place == path);
        let earlier = earlier.map_or("", |(_, copy)| copy);
        files::update(&path, |old| {
            let others = old.strip_suffix(earlier.as_bytes()).unwrap_or(&old);
            if !others.trim_ascii().is_empty() {
                done = "Added the game to the others in";
            }
            append(others, &game).map_err(io::Error::other)
        })?;
        self.0.push((path, game));
        Ok(format!("{done} {}.", name.display()))
    }
}

/// A file's bytes with one more game after them, provided that they are PGN and stay readable.
fn append(file: &[u8], game: &str) -> Result<Vec<u8>, &'static str> {
    if file.trim_ascii().is_empty() {
        return Ok(game.into());
    }
    let mut reader = Reader::new(file);
    let first = reader.next_game().ok().flatten();
    let is_pgn =
        first.is_some_and(|game| game.tags().next().is_some() || game.variant_tree().is_ok());
    // Zero bytes mean UTF-16, or no text at all.
    if !is_pgn || file.contains(&0) {
        return Err("the file exists, and is not PGN that a game can be added to");
    } else if !game.is_ascii() && str::from_utf8(file).is_err() {
        return Err("the file is in an old code page, where this game's letters would be garbled");
    } else if !can_follow(file, game) {
        return Err("the file's last game does not end, and would swallow this one");
    }
    let line_ends = file.iter().rev().take(2).take_while(|&&byte| byte == b'\n').count();
    Ok([file, &b"\n\n"[line_ends..], game.as_bytes()].concat())
}
