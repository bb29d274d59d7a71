//! A file of games: finding them in it, and reading one.

mod save;

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::{ControlFlow, Range},
    path::{Path, PathBuf},
    sync::Mutex,
};

use tabiya::{
    Color, Language, Position,
    analysis::{Criterion, Index, Query, Scan, ScanSummary},
    engine::Control,
    pgn::{Error, ErrorKind, MAX_TREE_ITEMS, RawGame, Reader, VariantTree},
    text::printable,
    toolkit::{
        Diagnostic, DiagnosticKind, Event, FileStamp, Pipeline, Severity, Worked, is_compressed,
        paths::is_standard_stream,
    },
};
use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::{
    reading::{Reading, letters_in, remarks},
    saves,
    status::{counted, diagnose},
};

#[derive(Debug)]
pub(super) struct GameFile {
    path: PathBuf,
    pub(super) reading: Reading,
    /// That of `--language`, which the file need not be in.
    asked_language: Language,
    /// Whether edits must go to another file.
    pub(super) is_protected: bool,
    /// How the file was when it was opened, or last saved.
    stamp: Mutex<FileStamp>,
    /// What came from a pipe, which cannot be read twice. `path` is then its name.
    copy: Option<TempPath>,
}

/// Where a game is, in its text as that is after unpacking and decoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bookmark {
    /// Counted from 1, among all games of the file.
    pub(super) number: u64,
    offset: u64,
    length: u64,
    hash: u64,
}

/// What a game must have to be of use, so that an index may skip the others.
#[derive(Clone, Copy)]
pub(super) enum Sought<'a> {
    Words(&'a [Criterion]),
    Position(&'a Position),
}

/// A game as far as it could be read.
pub(super) struct Loaded {
    pub(super) tree: VariantTree,
    /// Whether `tree` is all of the game. If not, the remarks say why.
    pub(super) is_whole: bool,
    pub(super) remarks: Vec<String>,
    /// That of the player whom the flags name.
    pub(super) side: Option<Color>,
}

impl Bookmark {
    /// Its number is 0, since only the scan's event tells that.
    pub(super) fn of(game: &RawGame<'_>) -> Bookmark {
        let (offset, bytes) = (game.offset(), game.bytes());
        Bookmark { number: 0, offset, length: bytes.len() as u64, hash: xxh3_64(bytes) }
    }
}

/// A scan that has chosen no game.
#[derive(Debug, thiserror::Error)]
pub(super) struct NoMatch(pub(super) ScanSummary);

impl fmt::Display for NoMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.games_seen == 0 {
            return f.write_str("it has no game");
        }
        f.write_str("no game matches the flags")?;
        remarks(&self.0).try_for_each(|(_, remark)| write!(f, "; {remark}"))
    }
}

impl From<NoMatch> for io::Error {
    fn from(cause: NoMatch) -> io::Error {
        invalid(cause)
    }
}

impl GameFile {
    pub(super) fn open(path: &Path) -> io::Result<GameFile> {
        let is_stdin = is_standard_stream(path);
        let copy = if is_stdin {
            Some(spooled(io::stdin().lock())?)
        } else if fs::metadata(path)?.is_file() {
            File::open(path).map(|_| None)?
        } else {
            Some(spooled(File::open(path)?)?)
        };
        let path = copy.as_deref().unwrap_or(path).to_owned();
        Ok(GameFile {
            reading: Reading::default(),
            asked_language: Language::English,
            is_protected: copy.is_some() || saves::is_autosave(&path) || is_compressed(&path),
            stamp: Mutex::new(FileStamp::of(&path)?),
            path,
            copy,
        })
    }

    /// Reads the file as the flags say, but in English if none of its first games has other letters.
    pub(super) fn read_as(&mut self, reading: Reading) {
        const GAMES_TRIED: u32 = 50;
        self.asked_language = reading.language;
        self.reading = Reading { language: Language::English, ..reading };
        let has_asked = |game: &RawGame<'_>| {
            Ok((self.language_of(game.bytes()) == reading.language).then_some(()))
        };
        // A file that cannot be read is reported when its games are listed.
        if reading.language != Language::English
            && self.first_value(&Query::default().numbers(1..=GAMES_TRIED), has_asked).is_ok()
        {
            self.reading = reading;
        }
    }

    /// The piece letters of one game: those asked for if it has any, and otherwise the file's.
    fn language_of(&self, game: &[u8]) -> Language {
        let own = letters_in(game, self.asked_language).filter(|&it| it == self.asked_language);
        own.unwrap_or(self.reading.language)
    }

    pub(super) fn name(&self) -> String {
        let name = self.path.file_name().filter(|_| self.copy.is_none());
        name.map_or("the input".into(), |name| name.to_string_lossy().into_owned())
    }

    fn pipeline(&self) -> Pipeline {
        self.reading.pipeline([&self.path])
    }

    /// Gives the games that `query` chooses to `work`, and its values with their games' numbers to
    /// `found`, until that or `control` says stop. `work` gives nothing for a game that is not sought.
    pub(super) fn find<T: Send>(
        &self,
        query: &Query,
        sought: Sought<'_>,
        control: &Control,
        work: impl Fn(&RawGame<'_>) -> Worked<T> + Sync,
        mut found: impl FnMut(u64, T) -> ControlFlow<()>,
    ) -> io::Result<ScanSummary> {
        let scan = Scan::from(self.pipeline()).query(query.clone()).validate(false);
        let (scan, hints) = match sought {
            Sought::Words(words) => (scan, words.to_vec()),
            Sought::Position(&it) => (scan.seeks_position(), vec![Criterion::reaches(it)]),
        };
        // The limit counts all the chosen games, whatever the work makes of them.
        let hints = hints.into_iter().filter(|_| !query.has_limit());
        hints.fold(scan, Scan::hint).run(
            |game, _| Ok(Some(work(game)?).filter(|value| value.is_some() || query.has_limit())),
            |event| match event {
                _ if control.is_stopped() => Ok(ControlFlow::Break(())),
                Event::Game(Some(value), origin) => Ok(found(origin.overall_number, value)),
                Event::Diagnostic(fault) if spoils_file(&fault) => {
                    Err(invalid(fault.kind().clone()))
                }
                _ => Ok(ControlFlow::Continue(())),
            },
        )
    }

    /// Says on stderr if the file has an index that cannot be used.
    pub(super) fn note_ignored_index(&self) {
        if let Err(cause) = Index::open_for(&self.path, &self.pipeline()) {
            let note = DiagnosticKind::IgnoredIndex(cause.to_string());
            diagnose(printable(&format!("{}: note: {note}", self.path.display())));
        }
    }

    /// The game with this number.
    pub(super) fn entry(&self, number: u64) -> io::Result<Bookmark> {
        self.first(&numbered(number)).map_err(|error| match error.downcast() {
            // That is a fault of the command line, as it is for `tabiya show`.
            Ok(NoMatch(ScanSummary { games_seen: games @ 1.., .. })) => io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("it has only {}", counted(games, "game")),
            ),
            Ok(no_match) => no_match.into(),
            Err(error) => error,
        })
    }

    /// The first game that `query` chooses.
    pub(super) fn first(&self, query: &Query) -> io::Result<Bookmark> {
        let (number, entry) = self.first_value(query, |game| Ok(Some(Bookmark::of(game))))?;
        Ok(Bookmark { number, ..entry })
    }

    /// The first value that [`GameFile::find`] finds, and the number of its game.
    fn first_value<T: Send>(
        &self,
        query: &Query,
        work: impl Fn(&RawGame<'_>) -> Worked<T> + Sync,
    ) -> io::Result<(u64, T)> {
        let mut first = None;
        let summary =
            self.find(query, Sought::Words(&[]), &Control::new(), work, |number, value| {
                first = Some((number, value));
                ControlFlow::Break(())
            })?;
        first.ok_or_else(|| NoMatch(summary).into())
    }

    pub(super) fn load(&self, entry: &Bookmark, query: &Query) -> io::Result<Loaded> {
        const MOST_REMARKS: usize = 3;
        let text = self.text_of(entry)?;
        let language = self.language_of(&text);
        let mut reader = Reader::new(text.as_slice()).language(language);
        let game = reader.next_game()?.ok_or_else(changed)?;
        let (mut remarks, side) = (Vec::new(), query.side_in(&game));
        let tree = game.variant_tree_with_warnings(|warning| {
            if remarks.len() < MOST_REMARKS {
                remarks.push(format!("Warning: {}", warning.message()));
            }
        });
        let fault = match tree {
            Ok(tree) => return Ok(Loaded { tree, is_whole: true, remarks, side }),
            Err(fault) => fault,
        };
        let (number, cause) = (entry.number, fault.message());
        remarks = vec![format!("Only the moves before a fault can be played: {cause}")];
        if matches!(fault.kind(), ErrorKind::ForeignPieceLetter(_)) {
            remarks.push("Give --language for other piece letters.".to_owned());
        }
        let tree = before_fault(&game, &fault, language)
            .map_err(|_| invalid(format!("game {number} cannot be shown: {cause}")))?;
        Ok(Loaded { tree, is_whole: false, remarks, side })
    }

    /// A game's text as UTF-8.
    fn text_of(&self, entry: &Bookmark) -> io::Result<Vec<u8>> {
        // Most files are plain UTF-8, so that the game is found at its offset without reading on.
        let text =
            bytes_at(&mut File::open(&self.path)?, entry.offset..entry.offset + entry.length)?;
        if xxh3_64(&text) == entry.hash {
            return Ok(text);
        }
        match self.first_value(&numbered(entry.number), |game| Ok(Some(game.bytes().to_vec()))) {
            Ok((_, text)) if xxh3_64(&text) == entry.hash => Ok(text),
            Err(cause) if cause.kind() != io::ErrorKind::InvalidData => Err(cause),
            _ => Err(changed()),
        }
    }
}

/// A file without games is not spoiled: the scan's summary tells of that.
fn spoils_file(fault: &Diagnostic) -> bool {
    let lacks_games = matches!(fault.kind(), DiagnosticKind::Empty | DiagnosticKind::NoGame);
    fault.severity() == Severity::InvalidFile && !lacks_games
}

fn numbered(number: u64) -> Query {
    Query::default().numbers(u32::try_from(number).unwrap_or(u32::MAX))
}

/// As many of the bytes at `place` as the file has.
fn bytes_at(file: &mut File, place: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(place.start))?;
    file.take(place.end - place.start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn spooled(mut source: impl Read) -> io::Result<TempPath> {
    let mut copy = tempfile::NamedTempFile::new()?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy.into_temp_path())
}

/// An invalid game up to its fault, with the rest of its text as a comment, so that a copy lacks nothing.
fn before_fault(
    game: &RawGame<'_>,
    fault: &Error,
    language: Language,
) -> Result<VariantTree, Error> {
    let length = fault.offset().saturating_sub(game.offset()) as usize;
    let (sound, rest) = game.bytes().split_at_checked(length).unwrap_or_default();
    let mut reader = Reader::new(sound).language(language);
    let read = reader.next_game().ok().flatten().and_then(|it| it.variant_tree().ok());
    let (mut tree, unread) = match read.filter(|_| game.variant_start().is_ok()) {
        Some(tree) => (tree, rest),
        None => (bare_moves(game)?, game.bytes()),
    };
    *tree.tags_mut() = game.tags().collect();
    let unread = String::from_utf8_lossy(unread);
    tree.annotations_mut(tree.end()).comments.push(format!("Not read: {unread}"));
    Ok(tree)
}

/// The main line as far as it is legal, unless the game has no position to start from.
fn bare_moves(game: &RawGame<'_>) -> Result<VariantTree, Error> {
    let (mut tree, mut node) = (VariantTree::new(game.variant_start()?), VariantTree::ROOT);
    let mut room = MAX_TREE_ITEMS;
    game.variant_replay(|_, ply| {
        let next = if room == 0 { None } else { tree.add_ply(node, ply) };
        (node, room) = (next.unwrap_or(node), room.saturating_sub(1));
    })
    .ok();
    Ok(tree)
}

fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

fn changed() -> io::Error {
    io::Error::other("another program has changed the file")
}
