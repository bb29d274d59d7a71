//! A file of games: finding them in it, and reading one.

mod query;
mod save;

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::{ControlFlow, Range},
    path::{Path, PathBuf},
    sync::Mutex,
};

use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

pub(super) use self::query::Query;
use self::save::Stamp;
use crate::{
    Position,
    analysis::{Indexer, index::Sieve},
    cli::{reading::Reading, saves, status::diagnose},
    engine::Control,
    pgn::{Error, ErrorKind, GameTree, MAX_TREE_ITEMS, Ply, RawGame, Reader},
    text::printable,
    toolkit::{Compression, DiagnosticKind, Encoding, Input, paths::is_standard_stream},
};

#[derive(Debug)]
pub(super) struct GameFile {
    path: PathBuf,
    pub(super) reading: Reading,
    /// Whether edits must go to another file.
    pub(super) is_protected: bool,
    /// How the file was when it was opened, or last saved.
    stamp: Mutex<Stamp>,
    /// What came from a pipe, which cannot be read twice. `path` is then its name.
    copy: Option<TempPath>,
}

/// Where a game is, in the file's text as it is after unpacking and decoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Counted from 1, among all games of the file.
    pub(super) number: u64,
    offset: u64,
    length: u64,
    hash: u64,
}

/// A game as far as it could be read.
pub(super) struct Loaded {
    pub(super) tree: GameTree,
    /// Whether `tree` is all of the game. If not, the remarks say why.
    pub(super) is_whole: bool,
    pub(super) remarks: Vec<String>,
}

impl Entry {
    pub(super) fn new(number: u64, game: &RawGame<'_>) -> Entry {
        let bytes = game.bytes();
        Entry { number, offset: game.offset(), length: bytes.len() as u64, hash: xxh3_64(bytes) }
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
            is_protected: copy.is_some()
                || saves::is_autosave(&path)
                || Compression::of(&path).is_some(),
            stamp: Mutex::new(Stamp::of(&path)?),
            path,
            copy,
        })
    }

    pub(super) fn name(&self) -> String {
        let name = self.path.file_name().filter(|_| self.copy.is_none());
        name.map_or("the input".into(), |name| name.to_string_lossy().into_owned())
    }

    /// Hands `found` the games that `query` chooses, each with its number, until it or `control`
    /// says stop. Returns how many games were looked at, or ruled out by the file's index.
    ///
    /// The list, the search and the explorer all find their games through this.
    pub(super) fn find(
        &self,
        query: &Query,
        control: &Control,
        found: &mut dyn FnMut(u64, &RawGame<'_>) -> ControlFlow<()>,
    ) -> io::Result<u64> {
        let mut chosen = 0;
        let mut judge = |number, game: &RawGame<'_>| {
            // The cheap search goes first, unless the limit must count what passes the filter.
            let may_skip = query.limit.is_none() && !query.is_searched_for(number, game);
            if !may_skip && query.filter.accepts(game).unwrap_or(false) {
                chosen += 1;
                if query.limit.is_none() || query.is_searched_for(number, game) {
                    found(number, game)?;
                }
            }
            let wants_more = !control.is_stopped()
                && query.limit.is_none_or(|limit| chosen < limit)
                && query.number.is_none_or(|wanted| number < wanted);
            if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if query.limit == Some(0) {
            return Ok(0);
        }
        // An index that fails has been spoken of, or was outdated by our own saving.
        let sieve = Some(query.sieve()).filter(Sieve::can_use_index);
        if let Some(sieve) = sieve
            && let Ok(Some(index)) = self.indexer().open()
            && let (games, Ok(mut walk)) = (index.games(), sieve.walk(index, cores()))
        {
            let mut next = || walk.next_game(&mut judge).map_err(io::Error::other);
            while next()?.is_some_and(|flow| flow.is_continue()) {}
            return Ok(games);
        }
        let (mut reader, mut number) =
            (Reader::new(self.text()?).language(self.reading.language), 0);
        while let Some(game) = reader.next_game()? {
            number += 1;
            if judge(number, &game).is_break() {
                break;
            }
        }
        Ok(number)
    }

    fn indexer(&self) -> Indexer {
        self.reading.indexer(Indexer::new(&self.path))
    }

    /// Says on stderr if the file has an index that cannot be used.
    pub(super) fn note_ignored_index(&self) {
        if let Err(cause) = self.indexer().open() {
            let note = DiagnosticKind::IgnoredIndex(cause.to_string());
            diagnose(printable(&format!("{}: note: {note}", self.path.display())));
        }
    }

    /// The game with this number.
    pub(super) fn entry(&self, number: u64) -> io::Result<Entry> {
        self.first(&Query { number: Some(number), ..Query::default() })
    }

    /// The first game that `query` chooses.
    pub(super) fn first(&self, query: &Query) -> io::Result<Entry> {
        let mut first = None;
        let games = self.find(query, &Control::new(), &mut |number, game| {
            first = Some(Entry::new(number, game));
            ControlFlow::Break(())
        })?;
        first.ok_or_else(|| query.nothing_among(games))
    }

    pub(super) fn load(&self, entry: &Entry) -> io::Result<Loaded> {
        const MOST_REMARKS: usize = 3;
        let (text, _) = self.text_of(entry)?;
        let mut reader = Reader::new(text.as_slice()).language(self.reading.language);
        let game = reader.next_game()?.ok_or_else(changed)?;
        let mut remarks = Vec::new();
        let tree = game.tree_with_warnings(|warning| {
            if remarks.len() < MOST_REMARKS {
                remarks.push(format!("Warning: {}", warning.message()));
            }
        });
        match tree {
            Ok(tree) => Ok(Loaded { tree, is_whole: true, remarks }),
            Err(fault) => {
                remarks =
                    vec![format!("Only the moves before a fault are shown: {}", fault.message())];
                if matches!(fault.kind(), ErrorKind::ForeignPieceLetter(_)) {
                    remarks.push("Give --language for other piece letters.".to_owned());
                }
                Ok(Loaded {
                    tree: before_fault(&game).map_err(|_| invalid(entry, &fault))?,
                    is_whole: false,
                    remarks,
                })
            }
        }
    }

    fn text(&self) -> io::Result<Input<'static>> {
        let input = Input::open(&self.path)?;
        Ok(self.reading.encoding.into_iter().fold(input, Input::encoding))
    }

    /// A game's text as UTF-8, and the code page from which it was decoded, if any.
    fn text_of(&self, entry: &Entry) -> io::Result<(Vec<u8>, Option<Encoding>)> {
        // Most files are plain UTF-8, so that the game is found at its offset without reading on.
        let mut text =
            bytes_at(&mut File::open(&self.path)?, entry.offset..entry.offset + entry.length)?;
        if xxh3_64(&text) == entry.hash {
            return Ok((text, None));
        }
        let mut input = self.text()?;
        io::copy(&mut input.by_ref().take(entry.offset), &mut io::sink())?;
        text.clear();
        input.by_ref().take(entry.length).read_to_end(&mut text)?;
        let encoding = self.reading.encoding.or(input.guesses().last().copied());
        if xxh3_64(&text) == entry.hash { Ok((text, encoding)) } else { Err(changed()) }
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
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

/// The tags and the main line of an invalid game, unless it has no position to start from.
fn before_fault(game: &RawGame<'_>) -> Result<GameTree, Error> {
    let (mut tree, mut node) = (GameTree::new(game.start()?), GameTree::ROOT);
    *tree.tags_mut() = game.tags().collect();
    let mut room = MAX_TREE_ITEMS;
    let add: &mut dyn FnMut(&Position, Ply) = &mut |_, ply| {
        let next = if room == 0 { None } else { tree.add_ply(node, ply) };
        (node, room) = (next.unwrap_or(node), room.saturating_sub(1));
    };
    game.replay(add).ok();
    Ok(tree)
}

fn invalid(entry: &Entry, fault: &Error) -> io::Error {
    let cause = format!("game {} cannot be shown: {}", entry.number, fault.message());
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

fn changed() -> io::Error {
    io::Error::other("another program has changed the file")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Criterion, Filter};

    #[test]
    fn the_same_games_are_found_through_an_index() {
        let games = "[White \"Müller\"]\n\n1. e4 c5 1-0\n\n[White \"Ann\"]\n\n1. e4 e4 *\n\n\
            [Event \"Ann's\"]\n\n1. d4 d5 0-1\n\n[Black \"Muller\"]\n\n1. e4 e5 *\n";
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, games).unwrap();
        let (file, all) = (GameFile::open(&path).unwrap(), Query::default());
        let filter = Filter::default().require(Criterion::starts_with("e4").unwrap());
        let e4 = Query { filter, ..Query::default() };
        let find = |query: &Query| {
            let mut found = Vec::new();
            let looked_at = file.find(query, &Control::new(), &mut |number, game| {
                found.push(Entry::new(number, game));
                ControlFlow::Continue(())
            });
            (found, looked_at.unwrap())
        };
        let cases: [(Query, &[u64]); 5] = [
            (all.searching("ann"), &[2, 3]),
            (all.searching("#2"), &[2]),
            (e4.searching("muller"), &[1, 4]),
            (e4.searching("#3"), &[]),
            (Query { limit: Some(1), ..e4.searching("muller") }, &[1]),
        ];
        let plain = cases.each_ref().map(|(query, _)| find(query).0);
        Indexer::new(&path).write(|_| {}).unwrap();
        for ((query, numbers), plain) in cases.iter().zip(plain) {
            assert!(plain.iter().map(|it| &it.number).eq(*numbers), "{query:?}");
            // Only an index knows of the games after the last that is wanted.
            assert_eq!(find(query), (plain, 4), "{query:?}");
        }
        let after_d4 = Position::default().after(Position::default().parse_move("d4").unwrap());
        // The invalid game is left for the explorer to judge.
        assert!(find(&all.through(&after_d4)).0.iter().map(|it| it.number).eq([2, 3]));
    }
}
