//! Changing the tags of games, and nothing else.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{ValueError, facts::names::name_key};
use crate::{
    pgn::{GameResult, Header, RawGame, Tags, read_name},
    sort,
    text::{excerpt, steers},
    toolkit::{original_text, with_text_below},
};

/// Changes to tags, which are made in the order in which they were added. Threads can share them.
///
/// ```
/// use tabiya::{analysis::TagEdits, pgn::Reader};
///
/// let edits = TagEdits::default().set("Result", "1-0")?.unify_names("Lind,A\tLind, Ada")?;
/// let mut games = Reader::new("[White \"LIND, A\"]\n\n1.e4  {Mine} *".as_bytes());
/// let text = edits.apply(&games.next_game()?.unwrap())?.unwrap();
/// assert_eq!(text, "[White \"Lind, Ada\"]\n[Result \"1-0\"]\n\n1.e4  {Mine} 1-0\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct TagEdits(Vec<Edit>);

#[derive(Debug)]
enum Edit {
    Set(String, String),
    Remove(String),
    Rename(String, String),
    /// Under the key of each old name.
    Names(HashMap<String, NewName>),
}

#[derive(Debug)]
struct NewName {
    line: usize,
    old: String,
    new: String,
    is_used: AtomicBool,
}

/// Why a game cannot be edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A tag would be renamed over this one, which has another value.
    #[error("it has another value for {0} already")]
    Taken(String),
    /// The moves need the `FEN` or the `Variant` that they have.
    #[error("it would lose its starting position or its rules")]
    ChangesStart,
    /// The tags are so oddly written that the edited ones would be misread.
    #[error("its tags would not read back; format it first")]
    Untidy,
}

impl TagEdits {
    /// Gives a tag this value, and adds it where it is missing. A new `Result` also replaces the
    /// one after the moves.
    ///
    /// # Errors
    /// The name is no tag's, the value has a control character, or a result is none.
    pub fn set(mut self, name: &str, value: &str) -> Result<TagEdits, ValueError> {
        let (name, mut value) = (new_name(name)?, require_text(value)?);
        if name == "Result" {
            const FORM: &str = "a result is 1-0, 0-1, 1/2-1/2 or *";
            value = value.parse::<GameResult>().map_err(|_| ValueError::Malformed(FORM))?.as_str();
        }
        self.0.push(Edit::Set(name, value.to_owned()));
        Ok(self)
    }

    /// Removes every tag of this name, in any case.
    #[must_use]
    pub fn remove(mut self, name: &str) -> TagEdits {
        self.0.push(Edit::Remove(name.trim().to_owned()));
        self
    }

    /// Gives a tag another name.
    ///
    /// # Errors
    /// The new name is no tag's.
    pub fn rename(mut self, old: &str, new: &str) -> Result<TagEdits, ValueError> {
        self.0.push(Edit::Rename(old.trim().to_owned(), new_name(new)?));
        Ok(self)
    }

    /// Replaces players' names. Each line of `table` has a whole name as games spell it, in any
    /// case, and the name that it is to be. A tab, a semicolon or a comma parts them, as in CSV.
    ///
    /// # Errors
    /// A line has not two names, or gives an earlier line's name another new one.
    pub fn unify_names(mut self, table: &str) -> Result<TagEdits, ValueError> {
        let mut names = HashMap::new();
        let lines = table.trim_start_matches('\u{feff}').lines().flat_map(|it| it.split('\r'));
        for (line, text) in (1..).zip(lines) {
            let refusal = |cause: &str| ValueError::Line(line, cause.to_owned());
            let [old, new] = match <[String; 2]>::try_from(cells(text)) {
                Ok(pair) if !pair[0].is_empty() => pair,
                Err(cells) if cells.is_empty() => continue,
                Err(cells) if cells.len() > 2 => {
                    return Err(refusal(&format!(
                        "expected two columns, not {}; part the old and the new name with a tab",
                        cells.len()
                    )));
                }
                _ => return Err(refusal("expected an old and a new name, with a tab between")),
            };
            // Most likely this is one name, and not `Lind` that is to be `Ada`.
            if !text.contains(['\t', ';', '"']) && text.contains(", ") {
                return Err(refusal("this may be one name; put a tab before the new one"));
            }
            require_text(&new).map_err(|cause| refusal(&cause.to_string()))?;
            let row = NewName { line, old, new: new.clone(), is_used: AtomicBool::new(false) };
            let first = names.entry(name_key(&row.old)).or_insert(row);
            if first.new != new {
                let name = excerpt(&first.old);
                return Err(refusal(&format!("line {} has another name for {name:?}", first.line)));
            }
        }
        self.0.push(Edit::Names(names));
        Ok(self)
    }

    /// The old names of [`TagEdits::unify_names`] that no game has had so far, in their order.
    #[must_use]
    pub fn unused_names(&self) -> Vec<&str> {
        let tables = self
            .0
            .iter()
            .filter_map(|it| if let Edit::Names(names) = it { Some(names) } else { None });
        let mut rows: Vec<_> = tables.flat_map(HashMap::values).collect();
        sort::by_key(&mut rows, |row| row.line);
        rows.into_iter().filter(|row| !row.is_used.load(Relaxed)).map(|row| &*row.old).collect()
    }

    /// The edited game as [`original_text`] gives it, or `None` if nothing changes.
    ///
    /// # Errors
    /// The edits would lose something of the game.
    pub fn apply(&self, game: &RawGame<'_>) -> Result<Option<String>, EditError> {
        let old = Header::of(game);
        let mut new = old.clone();
        self.0.iter().try_for_each(|edit| edit.apply(&mut new))?;
        if new == old {
            return Ok(None);
        }
        let may_change_start = ["FEN", "Variant"].iter().any(|it| old.get(it) != new.get(it));
        let board = |game: &RawGame<'_>| {
            game.plies().and(game.variant_start()).ok().map(|it| it.setup.board)
        };
        let text = game.with_header(&old, &new, game.line_end(), |edited| {
            if may_change_start && board(game).is_some_and(|it| Some(it) != board(edited)) {
                return Err(EditError::ChangesStart);
            }
            original_text(edited).map_err(|_| EditError::Untidy)
        });
        text.ok_or(EditError::Untidy)?.map(|text| Some(with_text_below(&text, game)))
    }
}

impl Edit {
    fn apply<'a>(&'a self, header: &mut Header<'a>) -> Result<(), EditError> {
        match self {
            Edit::Set(name, value) => header.set(name.into(), value.into()),
            Edit::Remove(name) => header.remove(name),
            Edit::Rename(old, new) => {
                let Some(value) = header.get(old) else { return Ok(()) };
                if !old.eq_ignore_ascii_case(new) {
                    match header.get(new).filter(|it| !Tags::is_unknown(it)) {
                        Some(other) if other == value || Tags::is_unknown(value) => {
                            header.remove(old)
                        }
                        Some(_) => return Err(EditError::Taken(new.clone())),
                        None => header.remove(new),
                    }
                }
                let renamed = header.0.iter_mut().filter(|it| it.name.eq_ignore_ascii_case(old));
                renamed.for_each(|tag| tag.name = new.into());
            }
            Edit::Names(names) => {
                for tag in Tags::PLAYERS {
                    if let Some(row) = header.get(tag).and_then(|it| names.get(&name_key(it))) {
                        row.is_used.store(true, Relaxed);
                        header.set(tag.into(), (&row.new).into());
                    }
                }
            }
        }
        Ok(())
    }
}

fn new_name(name: &str) -> Result<String, ValueError> {
    let name = name.trim();
    let is_valid = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let form = ValueError::Malformed("a tag's name is a letter, and then letters, digits or _");
    is_valid.then(|| read_name(name.as_bytes()).into_owned()).ok_or(form)
}

fn require_text(value: &str) -> Result<&str, ValueError> {
    let form = ValueError::Malformed("a tag's value is one line, without control characters");
    Some(value.trim()).filter(|it| !it.contains(steers)).ok_or(form)
}

/// The cells of a line, up to the last that is not empty.
fn cells(line: &str) -> Vec<String> {
    let delimiter = [b'\t', b';'].into_iter().find(|it| line.as_bytes().contains(it));
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter.unwrap_or(b',')).build();
    let (mut cells, mut buffer, mut filled) = (Vec::new(), vec![0; line.len() + 1], 0);
    let mut rest = line.as_bytes();
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match result {
            csv_core::ReadFieldResult::InputEmpty => {}
            csv_core::ReadFieldResult::Field { .. } => {
                let cell = String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)]);
                cells.push(cell.trim().to_owned());
            }
            _ => break,
        }
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
