//! Reads games, and writes their index a segment at a time.

use std::{
    fs::{self, File},
    io, mem,
    ops::ControlFlow::{Break, Continue},
    path::Path,
};

use super::{
    Index,
    directory::{Directory, SEGMENT_GAMES, Segment},
    error::{IndexError, Result},
    indexer::{Indexed, Indexer, Step},
    kind::Kind,
    lines::Lines,
    notes::Notes,
    places::{self, Place},
    source::{Version, Witness, await_next_tick, stamp},
    store::{Writer, is_index},
    tags::Dictionaries,
};
use crate::{
    pgn::input::{chunk::CHUNK_BYTES, location::Location},
    toolkit::{DiagnosticKind, Event, Output, Severity, output::draft::require_file, paths::named},
};

/// A segment is written once its games take so much memory.
pub(super) const SEGMENT_BYTES: usize = 32 << 20;

/// An index that is being written.
pub(super) struct Build<'a> {
    indexer: &'a Indexer,
    before: fs::Metadata,
    witness: Witness<'a>,
    writer: Writer,
    directory: Directory,
    /// Where reading starts.
    resume: Location,
    /// The offset of the first game that no kept segment has.
    first_new: u64,
    /// The numbers of the kept segments whose games are yet to be found in their places.
    unconfirmed: std::ops::Range<usize>,
    kinds: Vec<u8>,
    places: Vec<Place>,
    lines: Lines,
    tags: Dictionaries,
}

impl<'a> Build<'a> {
    pub(super) fn start(
        indexer: &'a Indexer,
        file: &'a File,
        tell: &mut dyn FnMut(Step<'_>),
    ) -> Result<Build<'a>> {
        let (before, sidecar) = (file.metadata()?, Index::path_for(&indexer.path));
        require_replaceable(&sidecar).map_err(|error| named(&sidecar, &error))?;
        let output = Output::create(&sidecar, std::slice::from_ref(&indexer.path))?;
        if let Some(draft) = output.draft() {
            tell(Step::Draft(draft));
            restrict_like(draft, &before);
        }
        await_next_tick(&before);
        let directory = Directory {
            source: Version { length: before.len(), digest: 0, stamp: stamp(&before) },
            reading: indexer.reading,
            is_verbatim: true,
            guesses: Vec::new(),
            segments: Vec::new(),
        };
        Ok(Build {
            indexer,
            before,
            witness: Witness::new(file),
            writer: Writer::new(output)?,
            directory,
            resume: Location::default(),
            first_new: 0,
            unconfirmed: 0..0,
            kinds: Vec::new(),
            places: Vec::new(),
            lines: Lines::default(),
            tags: Dictionaries::default(),
        })
    }

    /// Takes over the first segments of an index, which must have more.
    ///
    /// With `may_skip`, the file must start with all the bytes that it had. Otherwise the kept games
    /// are unpacked and decoded again, and must come out as they did, but are not replayed.
    pub(super) fn keep(mut self, old: &Index, segments: usize, may_skip: bool) -> Result<Self> {
        let Directory { source, segments: all, .. } = &old.directory;
        let next = all[segments].start;
        if may_skip {
            self.witness.advance_to(next.offset)?;
            // How a file is decoded depends on its start, which must be as it was.
            if next.offset < CHUNK_BYTES as u64 / 2
                || self.witness.clone().digest_to(source.length)? != source.digest
            {
                return Err(IndexError::Stale);
            }
            self.resume = next;
        } else if Witness::new(&old.source).digest_to(source.length)? == source.digest {
            (self.first_new, self.unconfirmed) = (next.offset, 0..segments);
        } else {
            return Err(IndexError::Stale);
        }
        self.directory.segments = all[..segments].to_vec();
        for column in self.directory.segments.iter_mut().flat_map(Segment::columns_mut) {
            *column = self.writer.column(&old.store.read_all(*column)?)?;
        }
        Ok(self)
    }

    pub(super) fn finish(mut self, tell: &mut dyn FnMut(Step<'_>)) -> Result<Indexed> {
        let kept_games = self.directory.games();
        let mut last = self.read_games(tell)?;
        self.confirm(&mut last)?;
        self.end_segment()?;
        self.add(last)?;
        self.end_segment()?;
        self.directory.source.digest = self.witness.digest_to(u64::MAX)?;
        self.directory.is_verbatim &= self.directory.guesses.is_empty();
        let Build { indexer, before, directory, writer, resume, unconfirmed, .. } = self;
        let state = |it: &fs::Metadata| (it.len(), it.modified().ok(), stamp(it));
        if state(&fs::metadata(&indexer.path)?) != state(&before)
            || (resume.offset > 0 && !directory.is_verbatim)
            || !unconfirmed.is_empty()
        {
            return Err(IndexError::Changed);
        }
        let bytes = writer.finish(&directory.to_bytes())?;
        Ok(Indexed::new(&directory, kept_games, bytes))
    }

    /// Adds all batches but the last, which is returned to become a segment of its own.
    fn read_games(&mut self, tell: &mut dyn FnMut(Step<'_>)) -> Result<Notes> {
        let (skipped, first_new) = (self.resume.offset, self.first_new);
        let pipeline = self.indexer.pipeline().skipping(skipped);
        let (mut last, mut games, mut failure) = (Notes::default(), 0, None);
        let mut consume = |notes: &mut Notes, event: Event<'_, ()>| {
            match event {
                Event::Game((), origin) if origin.number == origin.overall_number => games += 1,
                Event::Game(..) => return Err(IndexError::SeveralMembers),
                Event::Diagnostic(report) if report.severity() == Severity::InvalidFile => {
                    return Err(IndexError::Unreadable(report));
                }
                Event::Diagnostic(report) => {
                    if let DiagnosticKind::GuessedEncoding(encoding) = report.kind() {
                        self.directory.guesses.push((games, *encoding));
                    }
                }
                Event::Progress(bytes) => {
                    if !notes.places.is_empty() {
                        self.add(mem::replace(&mut last, mem::take(notes)))?;
                    }
                    tell(Step::Read(skipped + bytes));
                }
            }
            Ok(())
        };
        pipeline.run_batched(
            Notes::default,
            |notes, game, _| {
                notes.take_down(game, game.offset() < first_new);
                Ok(Some(()))
            },
            |notes, event| {
                failure = consume(notes, event).err();
                Ok(if failure.is_some() { Break(()) } else { Continue(()) })
            },
        )?;
        failure.map_or(Ok(last), Err)
    }

    fn watch(&mut self, places: &[Place]) -> io::Result<()> {
        self.directory.is_verbatim = self.directory.is_verbatim && self.witness.has(places)?;
        Ok(())
    }

    /// Takes the kept games out of the notes, and makes sure that they are the old index's.
    fn confirm(&mut self, notes: &mut Notes) -> Result<()> {
        let kept = notes.places.len() - notes.games.len();
        self.watch(&notes.places[..kept])?;
        for place in notes.places.drain(..kept) {
            let number = self.unconfirmed.clone().next().ok_or(IndexError::Stale)?;
            let segment = &self.directory.segments[number];
            self.places.push(place);
            if self.places.len() >= segment.games {
                if !segment.places.holds(&places::to_bytes(&mem::take(&mut self.places))) {
                    return Err(IndexError::Stale);
                }
                self.unconfirmed.next();
            }
        }
        Ok(())
    }

    fn add(&mut self, mut notes: Notes) -> Result<()> {
        if let Some(line) = notes.too_long {
            return Err(IndexError::GameTooLong(line));
        }
        self.confirm(&mut notes)?;
        if !notes.games.is_empty() && !self.unconfirmed.is_empty() {
            return Err(IndexError::Stale);
        }
        notes.places.iter_mut().for_each(|place| *place = place.after(self.resume));
        self.watch(&notes.places)?;
        for (note, place) in notes.games.iter().zip(&notes.places) {
            let game = self.kinds.len();
            let is_regular = note.kind.is_regular() && self.tags.add(game, notes.tags(note));
            if is_regular {
                let (moves, structures) = notes.line(note);
                self.lines.add(game, moves, structures);
            }
            self.kinds.push(if is_regular { note.kind } else { Kind::IRREGULAR }.0);
            self.places.push(*place);
            if game + 1 == SEGMENT_GAMES || self.lines.bytes() + self.tags.bytes() > SEGMENT_BYTES {
                self.end_segment()?;
            }
        }
        Ok(())
    }

    fn end_segment(&mut self) -> io::Result<()> {
        let (games, writer) = (self.kinds.len(), &mut self.writer);
        if games == 0 {
            return Ok(());
        }
        let [lines, moves, buckets, postings] = self.lines.write(writer)?;
        self.directory.segments.push(Segment {
            games,
            irregular: self.kinds.iter().filter(|&&kind| !Kind(kind).is_regular()).count(),
            start: self.places[0].start,
            kinds: writer.column(&self.kinds)?,
            places: writer.column(&places::to_bytes(&self.places))?,
            lines,
            moves,
            buckets,
            postings,
            tags: self.tags.write(games, writer)?,
        });
        self.kinds.clear();
        self.places.clear();
        Ok(())
    }
}

/// The user has not typed this name, so a link by it must not cost them another file.
fn require_replaceable(sidecar: &Path) -> io::Result<()> {
    require_file(sidecar)?;
    if sidecar.is_symlink() && File::open(sidecar).is_ok_and(|target| !is_index(&target)) {
        return Err(io::Error::other("it is a link to a file that is no index"));
    }
    Ok(())
}

/// An index holds the games' moves and tags, so those who may not read the games may not read it.
fn restrict_like(draft: &Path, games: &fs::Metadata) {
    #[cfg(unix)]
    if let Ok(own) = fs::metadata(draft) {
        use std::os::unix::fs::PermissionsExt;
        let readers = games.permissions().mode() & 0o044;
        let mode = own.permissions().mode() & (0o700 | readers | readers >> 1);
        // Some file systems have no permissions.
        let _ = fs::set_permissions(draft, fs::Permissions::from_mode(mode));
    }
    #[cfg(not(unix))]
    let _ = (draft, games);
}
