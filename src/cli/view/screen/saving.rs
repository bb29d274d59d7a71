//! Saving when asked to, and asking before edits are left behind.

use crossterm::event::KeyCode;

use super::{Question, Viewer};
use crate::cli::{
    saves,
    view::file::Bookmark,
    widgets::{Input, Prompt, sentence, typed_path},
};

/// A way of leaving the game on the board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Leave {
    Quit,
    Open(Bookmark),
}

impl Viewer {
    pub(super) fn ask_or_leave(&mut self, leave: Leave) {
        if self.editor.is_modified() {
            (self.question, self.shows_list, self.page) =
                (Some(Question::SaveFirst(leave)), false, None);
            self.prompt.take();
            self.board.reset();
        } else {
            self.leave(leave);
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        match leave {
            Leave::Quit => self.has_quit = true,
            Leave::Open(entry) => {
                if let Err(cause) = self.open(&entry) {
                    self.messages.warn(&sentence(cause));
                }
            }
        }
    }

    pub(super) fn answer_save_first(&mut self, leave: Leave, input: Input) -> Result<(), String> {
        let Input::Key(key @ (KeyCode::Char('y' | 'Y' | 'n' | 'N') | KeyCode::Esc)) = input else {
            return Ok(());
        };
        self.question = None;
        match key {
            KeyCode::Char('y' | 'Y') => self.save(Some(leave))?,
            KeyCode::Char(_) => self.leave(leave),
            _ => {}
        }
        Ok(())
    }

    /// Saves the game where it came from, or else where it was saved before, or else asks where.
    pub(super) fn save(&mut self, then: Option<Leave>) -> Result<(), String> {
        let origin = self.origin.as_mut().filter(|origin| origin.is_whole);
        let list = self.list.as_mut().filter(|list| !list.file.is_protected);
        let Some((list, origin)) = list.zip(origin) else {
            if let Some(name) = self.copy_name.clone().filter(|_| !self.copies.is_empty()) {
                return self.save_as(&name, then);
            }
            self.ask_file_name(then);
            return Ok(());
        };
        if !self.editor.was_edited() {
            self.messages.say("There is no edit to save.");
            return Ok(());
        }
        let (old, name) = (origin.entry, list.file.name());
        origin.entry = list.file.replace(&old, self.editor.tree()).map_err(|cause| {
            format!("Not saved: {cause}. Press S to save the game in another file.")
        })?;
        self.messages.say(&format!("Saved game {} in {name}.", old.number));
        let then = match then {
            // The games after the saved one have moved.
            Some(Leave::Open(next)) => list.file.entry(next.number).map(|it| Some(Leave::Open(it))),
            _ => Ok(then),
        };
        self.note_saved();
        if let Some(leave) = then.map_err(sentence)? {
            self.leave(leave);
        }
        Ok(())
    }

    pub(super) fn ask_file_name(&mut self, then: Option<Leave>) {
        self.question = Some(Question::FileName(then));
        self.prompt = Prompt::with(self.copy_name.as_deref().unwrap_or_default());
    }

    /// Writes the game to a new file, or after the games that a file has.
    pub(super) fn save_as(&mut self, name: &str, then: Option<Leave>) -> Result<(), String> {
        let language =
            self.list.as_ref().map(|list| list.file.reading.language).unwrap_or_default();
        let (path, game) = (typed_path(name), self.editor.tree().in_language(language).to_string());
        if name.is_empty() {
            return Err("Type the name of a file.".to_owned());
        } else if saves::is_autosave(&path) {
            return Err("That file is where tabiya play keeps its game. Choose another.".to_owned());
        }
        let mut write = || self.copies.save(&path, game.clone());
        let done = match &self.list {
            Some(list) => list.file.while_adding_to(&path, write),
            None => write(),
        };
        self.messages.say(&done.map_err(|cause| format!("Not saved: {cause}."))?);
        self.copy_name = Some(name.to_owned());
        self.note_saved();
        if let Some(leave) = then {
            self.leave(leave);
        }
        Ok(())
    }

    /// The list's file may have changed too.
    fn note_saved(&mut self) {
        self.editor.mark_saved();
        if let Some((list, origin)) = self.list.as_mut().zip(self.origin) {
            list.read();
            list.select(origin.entry.number);
            self.reference.forget();
        }
    }
}
