//! A file of games that grows.

use std::{
    io,
    ops::ControlFlow::Continue,
    path::{Path, PathBuf},
};

use super::{DuplicateCounts, Duplicates, Index, IndexError, Indexer, Likeness, Sameness, Scan};
use crate::{
    Language,
    pgn::{ErrorKind, RawGame, Reader},
    toolkit::{
        Addition, Event, Pipeline, Severity, can_follow,
        paths::{named, resolved},
        with_lock,
    },
};

/// A PGN file to which games are added once each. The bytes that it has never change.
///
/// ```
/// use tabiya::{analysis::{Database, Duplicates, Sameness}, pgn::Reader, toolkit::original_text};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 *\n")?;
/// let mut new = Duplicates::new(Default::default())?;
/// let mut games = Reader::new("1. e2-e4 *\n\n1. d4 *".as_bytes());
/// while let Some(game) = games.next_game()? {
///     new.add(Sameness::Game.likeness(&game)?, &original_text(&game)?)?;
/// }
/// assert_eq!(Database::new(&path).add(new)?.kept, 1);
/// assert_eq!(std::fs::read_to_string(&path)?, "1. e4 *\n\n1. d4 *\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Database {
    /// It has one file.
    pipeline: Pipeline,
    on_draft: fn(&Path),
}

/// What decides whether games can follow those of a file.
#[derive(Default)]
struct Contents {
    /// The last game, if it does not plainly end.
    open_end: Option<String>,
    /// Whether it is in English, though it is read in another language.
    is_english: bool,
}

/// One game of the file.
struct Known {
    likeness: Option<Likeness>,
    /// Its text and whether it is cut off, if it does not plainly end.
    open_end: Option<(String, bool)>,
    /// Those of its piece letters that tell a language are of this one.
    letters: Option<Language>,
}

impl Known {
    fn of(game: &RawGame<'_>) -> Known {
        let read = Sameness::Game.likeness(game);
        let has_result = game.bytes().ends_with(game.result().as_str().as_bytes());
        let is_cut_off = || {
            use ErrorKind::{BrokenTag, UnclosedComment, UnclosedVariation};
            let fault = read.as_ref().err().map(|it| it.kind());
            game.unfinished().is_some()
                || matches!(fault, Some(UnclosedComment))
                || !has_result && matches!(fault, Some(BrokenTag | UnclosedVariation))
        };
        let open_end = (read.is_err() || !has_result).then(|| (game.text().into(), is_cut_off()));
        let likeness = read.ok();
        Known { letters: letters(game, likeness.as_ref()), likeness, open_end }
    }
}

/// Whether a game that is read in another language, as `own`, needs that or has English letters.
fn letters(game: &RawGame<'_>, own: Option<&Likeness>) -> Option<Language> {
    if game.language() == Language::English {
        return None;
    }
    let english = game.in_language(Language::English);
    let read = Sameness::Game.likeness(&english).ok();
    if own.is_some() && own != read.as_ref() {
        return Some(game.language());
    }
    let mut tokens = english.tokens(game.movetext());
    let has_piece = tokens.any(|(text, it)| it.is_move() && b"QRBN".contains(&text[0]));
    (read.is_some() && has_piece).then_some(Language::English)
}

impl Database {
    /// The file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Database {
        Database { pipeline: Pipeline::new([path]), on_draft: |_| {} }
    }

    /// Reads it with the language, the encoding and the threads of `pipeline`.
    #[must_use]
    pub fn read_like(self, mut pipeline: Pipeline) -> Database {
        pipeline.files = self.pipeline.files;
        Database { pipeline, on_draft: self.on_draft }
    }

    /// Tells `on_draft` the name of each temporary file, so that a signal handler can remove it.
    #[must_use]
    pub fn on_draft(self, on_draft: fn(&Path)) -> Database {
        Database { on_draft, ..self }
    }

    fn path(&self) -> &Path {
        &self.pipeline.files[0]
    }

    /// Appends those of the games that have anything which the file lacks, under its lock and as
    /// an [`Addition`]. They must have been read with [`Sameness::Game`].
    ///
    /// # Errors
    /// The file is damaged, is cut off, has other piece letters or cannot be added to. It stays as
    /// it was.
    pub fn add(&self, mut new: Duplicates) -> io::Result<DuplicateCounts> {
        Addition::require_possible(self.path(), &[])?;
        with_lock(self.path(), || {
            let (Contents { open_end, is_english }, mut addition) =
                (self.subtract_from(&mut new)?, None);
            let counts = new.finish(|text, is_kept| match &mut addition {
                _ if !is_kept => Ok(()),
                _ if is_english && self.has_foreign_letters(text) => Err(self.refusal(
                    "it has English piece letters, and a new game has others; convert the new \
                    games with `tabiya pgn fmt --output-language en`",
                )),
                Some(started) => Addition::push(started, text),
                None => addition.insert(self.start(open_end.as_deref(), text)?).push(text),
            })?;
            addition.map_or(Ok(()), Addition::finish).map(|()| counts)
        })
    }

    fn has_foreign_letters(&self, text: &str) -> bool {
        let mut games = Reader::new(text.as_bytes()).language(self.pipeline.language);
        let letters = games.next_game().ok().flatten().and_then(|game| Known::of(&game).letters);
        letters.is_some_and(|it| it != Language::English)
    }

    fn subtract_from(&self, new: &mut Duplicates) -> io::Result<Contents> {
        if !self.path().metadata().is_ok_and(|it| it.len() > 0) {
            return Ok(Contents::default());
        }
        let (mut open_end, mut invalid, mut english, mut foreign) = (None, 0, 0_u64, 0_u64);
        let summary = Scan::from(self.pipeline.clone()).validate(false).run(
            |game, _| Ok(Some(Known::of(game))),
            |event| {
                match event {
                    Event::Game(game, _) => {
                        invalid +=
                            u64::from(game.likeness.inspect(|it| new.subtract(it)).is_none());
                        english += u64::from(game.letters == Some(Language::English));
                        foreign += u64::from(game.letters == Some(self.pipeline.language));
                        open_end = game.open_end;
                    }
                    Event::Diagnostic(it) if it.severity() == Severity::InvalidFile => {
                        return Err(io::Error::other(it.to_string()));
                    }
                    _ => {}
                }
                Ok(Continue(()))
            },
        )?;
        if let Some((_, true)) = open_end {
            return Err(
                self.refusal("it is cut off in its last game, which `tabiya pgn check` shows")
            );
        } else if 2 * invalid > summary.games {
            return Err(self.refusal("most of its games are invalid, or in another language"));
        }
        let is_english = self.pipeline.language != Language::English && english >= foreign;
        Ok(Contents { open_end: open_end.map(|(text, _)| text), is_english })
    }

    fn start(&self, open_end: Option<&str>, first: &str) -> io::Result<Addition> {
        if open_end.is_some_and(|last| !can_follow(last.as_bytes(), first)) {
            return Err(self.refusal("its last game does not end, and would swallow the next"));
        }
        let addition = Addition::start(self.path(), self.pipeline.encoding)?;
        (self.on_draft)(addition.draft());
        Ok(addition)
    }

    fn refusal(&self, cause: &str) -> io::Error {
        named(self.path(), &io::Error::other(cause))
    }

    /// Brings the file's index up to date, and says whether it has one.
    ///
    /// # Errors
    /// As for [`Indexer::write`].
    pub fn update_index(&self) -> Result<bool, IndexError> {
        let mut pipeline = self.pipeline.clone();
        pipeline.files.extend(self.path().is_symlink().then(|| resolved(self.path())));
        pipeline.files.retain(|path| path.exists() && Index::path_for(path).exists());
        with_lock(self.path(), || {
            for indexer in Indexer::for_files(&pipeline)? {
                indexer.on_draft(self.on_draft).write(|_| {})?;
            }
            Ok(!pipeline.files.is_empty())
        })
    }
}
