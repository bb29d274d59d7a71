//! When a session writes, and what it says about it.

use std::{io, mem, path::Path, time::Duration};

use tabiya::{
    play::VariantMatch,
    text::printable_lines,
    toolkit::{paths::resolved, require_file},
};

use super::{Attempt, Reply, Session};
use crate::cli::{
    play::{archive::Shelved, import::import, record, sides},
    saves::Copies,
    widgets::sentence,
};

impl Session {
    /// Saves the clocks a last time, and says where the game is.
    /// `flags` are those that a save does not remember, and that were given.
    pub(crate) fn close(mut self, flags: &[&str]) -> Result<String, String> {
        self.save();
        let path = self.autosave.path().display();
        if self.is_unsaved {
            let game = record::write(&self.game);
            let earlier = self.autosave.shelved().filter(|&earlier| earlier != game.as_bytes());
            let mut games: Vec<_> = earlier.map(String::from_utf8_lossy).collect();
            games.push(game.as_str().into());
            return Err(printable_lines(&games.join("\n")));
        }
        Ok(printable_lines(&match self.archived.filter(|_| self.game.outcome().is_some()) {
            Some(copy) => format!("The game is saved in {path}, and in {}.", copy.display()),
            None if flags.is_empty() => {
                format!("The game is saved in {path}. Start again to resume it.")
            }
            None => format!(
                "The game is saved in {path}. Start again with the same {} to resume it.",
                flags.join(" and ")
            ),
        }))
    }

    pub(super) fn save(&mut self) {
        let game = record::write(&self.game);
        let saved =
            self.archive("The last game").and_then(|()| self.autosave.write(game.as_bytes()));
        self.report(saved);
        self.unsaved_time = Duration::ZERO;
    }

    /// A finished game that cannot be written yet waits on the shelf, where `undo` cannot reach it.
    pub(super) fn archive_if_over(&mut self) {
        if self.game.outcome().is_some() {
            self.shelve();
            if !self.is_unsaved {
                let archived = self.archive("This game");
                self.report(archived);
            }
        }
    }

    pub(super) fn load(&mut self, path: &Path) -> Attempt {
        // Waiting for a pipe would stop the whole program.
        require_file(path).map_err(|cause| format!("Cannot read {}: {cause}.", path.display()))?;
        let (game, notes) = import(path, None, self.language).map_err(sentence)?;
        self.replace_game(game, notes);
        Ok(())
    }

    /// Archives the game in play, and goes on with another.
    pub(super) fn replace_game(&mut self, game: VariantMatch, notes: Vec<String>) {
        if !sides::is_blank(&self.game) {
            self.shelve();
        }
        self.game = game;
        record::stamp(&mut self.game);
        self.opponent.new_game();
        self.record_engine();
        self.copies = Copies::default();
        self.replies.extend(notes.into_iter().map(Reply::Note));
        self.commit();
    }

    /// Writes the game to a new file, or after the games that a file has.
    pub(super) fn save_copy(&mut self, name: &Path) -> Attempt {
        if resolved(name) == self.autosave.path() {
            self.save();
            if !self.is_unsaved {
                self.note(format!("Saved the game in {}.", name.display()));
            }
        } else {
            let saved = self.copies.save(name, record::write(&self.game));
            self.note(
                saved.map_err(|cause| format!("Could not save to {}: {cause}.", name.display()))?,
            );
        }
        Ok(())
    }

    fn shelve(&mut self) {
        self.autosave.shelve(Shelved::new(&self.game, record::write(&self.game).into()));
    }

    fn archive(&mut self, what: &str) -> io::Result<()> {
        while let Some(path) = self.autosave.archive_next()? {
            self.note(format!("{what} is archived as {}.", path.display()));
            self.archived = Some(path);
        }
        Ok(())
    }

    fn report(&mut self, saved: io::Result<()>) {
        let was_unsaved = mem::replace(&mut self.is_unsaved, saved.is_err());
        if let Err(cause) = saved {
            let path = self.autosave.path().display();
            let advice = "Play goes on; type save FILE to keep the game elsewhere.";
            self.replies
                .push(Reply::Warning(format!("Could not save to {path}: {cause}. {advice}")));
        } else if was_unsaved {
            self.note("The game is being saved again.".to_owned());
        }
    }
}
