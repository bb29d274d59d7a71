//! A file of games that grows.

use std::{
    io,
    ops::ControlFlow::Continue,
    path::{Path, PathBuf},
};

use super::{DuplicateCounts, Duplicates, Index, IndexError, Indexer, Sameness, Scan};
use crate::{
    pgn::{RawGame, Reader},
    toolkit::{
        Addition, Event, Pipeline, Severity,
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
    /// The file is damaged or cannot be added to, and stays as it was.
    pub fn add(&self, mut new: Duplicates) -> io::Result<DuplicateCounts> {
        Addition::require_possible(self.path(), &[])?;
        with_lock(self.path(), || {
            let (open_end, mut addition) = (self.subtract_from(&mut new)?, None);
            let counts = new.finish(|text, is_kept| match &mut addition {
                _ if !is_kept => Ok(()),
                Some(started) => Addition::push(started, text),
                None => addition.insert(self.start(open_end.as_deref(), text)?).push(text),
            })?;
            addition.map_or(Ok(()), Addition::finish).map(|()| counts)
        })
    }

    /// Returns the last game, if it does not plainly end.
    fn subtract_from(&self, new: &mut Duplicates) -> io::Result<Option<String>> {
        if !self.path().metadata().is_ok_and(|it| it.len() > 0) {
            return Ok(None);
        }
        let read = |game: &RawGame<'_>| {
            let likeness = Sameness::Game.likeness(game).ok();
            let has_ended =
                likeness.is_some() && game.bytes().ends_with(game.result().as_str().as_bytes());
            (likeness, (!has_ended).then(|| game.text().into_owned()))
        };
        let (mut open_end, mut invalid) = (None, 0);
        let summary = Scan::from(self.pipeline.clone()).validate(false).run(
            |game, _| Ok(Some(read(game))),
            |event| {
                match event {
                    Event::Game((likeness, text), _) => {
                        invalid += u64::from(likeness.inspect(|it| new.subtract(it)).is_none());
                        open_end = text;
                    }
                    Event::Diagnostic(it) if it.severity() == Severity::InvalidFile => {
                        return Err(io::Error::other(it.to_string()));
                    }
                    _ => {}
                }
                Ok(Continue(()))
            },
        )?;
        if 2 * invalid > summary.games {
            return Err(self.refusal("most of its games are invalid, or in another language"));
        }
        Ok(open_end)
    }

    fn start(&self, open_end: Option<&str>, first: &str) -> io::Result<Addition> {
        if let Some(last) = open_end {
            let joined = format!("{last}\n\n{first}");
            let mut games = Reader::new(joined.as_bytes());
            games.next_game()?;
            if games.next_game()?.is_none_or(|game| game.text() != first.trim_end()) {
                return Err(self.refusal("its last game does not end, and would swallow the next"));
            }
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
