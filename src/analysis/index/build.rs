//! Reads games, and writes their index a segment at a time.

use std::{
    fs::File,
    io, mem,
    ops::ControlFlow::{Break, Continue},
    path::Path,
};

use super::{
    directory::{Directory, SEGMENT_BYTES, SEGMENT_GAMES, Segment, Settings},
    error::{IndexError, Result},
    file::{Index, restrict_like},
    flags::Flags,
    lines::Lines,
    parsed::ParsedBatch,
    places::{self, Place},
    source::{FileHasher, Fingerprint, await_next_tick},
    store::{Writer, is_index},
    tags::Dictionaries,
};
use crate::{
    pgn::input::{chunk::CHUNK_BYTES, location::Location},
    toolkit::{
        DiagnosticKind, Event, FileStamp, Output, Pipeline, Severity, paths::named, require_file,
    },
};

/// What [`Indexer::write`](super::Indexer::write) has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Indexed {
    /// All the games in the file.
    pub games: u64,
    /// Those that were taken over from the old index, without being replayed.
    pub kept_games: u64,
    /// Those that every search must read from the file, such as invalid ones.
    pub irregular_games: u64,
    /// The size of the index.
    pub bytes: u64,
    /// Whether a game can be read without unpacking or decoding all the text before it.
    pub is_seekable: bool,
}

impl Indexed {
    pub(super) fn new(directory: &Directory, kept_games: u64, bytes: u64) -> Indexed {
        Indexed {
            games: directory.games(),
            kept_games,
            irregular_games: directory.segments.iter().map(|it| it.irregular as u64).sum(),
            bytes,
            is_seekable: directory.is_verbatim,
        }
    }
}

/// An index that is being written.
pub(super) struct Build<'a> {
    /// It reads the one file.
    pipeline: Pipeline,
    stamp: FileStamp,
    hasher: FileHasher<'a>,
    writer: Writer,
    directory: Directory,
    /// Where reading starts.
    resume: Location,
    /// The offset of the first game that no kept segment has.
    first_new: u64,
    /// The kept segments whose games have yet to be compared with the file.
    unconfirmed: std::ops::Range<usize>,
    flags: Vec<u8>,
    variations: Vec<u8>,
    places: Vec<Place>,
    lines: Lines,
    tags: Dictionaries,
}

impl<'a> Build<'a> {
    pub(super) fn start(pipeline: Pipeline, file: &'a File, on_draft: fn(&Path)) -> Result<Self> {
        let (metadata, sidecar) = (file.metadata()?, Index::path_for(&pipeline.files[0]));
        require_replaceable(&sidecar).map_err(|error| named(&sidecar, &error))?;
        let output = Output::create(&sidecar, &pipeline.files)?;
        if let Some(draft) = output.draft() {
            on_draft(draft);
            restrict_like(draft, &metadata);
        }
        let stamp = FileStamp::from(&metadata);
        await_next_tick(stamp);
        let directory = Directory {
            source: Fingerprint::new(stamp, 0),
            settings: Settings::of(&pipeline),
            is_verbatim: true,
            guess: None,
            segments: Vec::new(),
        };
        Ok(Build {
            pipeline,
            stamp,
            hasher: FileHasher::new(file),
            writer: Writer::new(output)?,
            directory,
            resume: Location::default(),
            first_new: 0,
            unconfirmed: 0..0,
            flags: Vec::new(),
            variations: Vec::new(),
            places: Vec::new(),
            lines: Lines::default(),
            tags: Dictionaries::default(),
        })
    }

    /// Takes over the first segments of an index, which must have more.
    ///
    /// The file must start with all the bytes that it had. With `may_seek`, reading starts after the
    /// kept games. Otherwise they are decoded again and compared, but not replayed.
    pub(super) fn keep(mut self, old: &Index, segments: usize, may_seek: bool) -> Result<Self> {
        let Directory { source, segments: all, .. } = &old.directory;
        let next = all[segments].start;
        if may_seek {
            self.hasher.advance_to(next.offset)?;
            // How a file is decoded depends on its start, which must be as it was.
            if next.offset < CHUNK_BYTES as u64 / 2
                || self.hasher.clone().digest_to(source.length)? != source.digest
            {
                return Err(IndexError::Stale);
            }
            self.resume = next;
        } else if FileHasher::new(&old.source).digest_to(source.length)? == source.digest {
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

    pub(super) fn finish(mut self, progress: &mut dyn FnMut(u64)) -> Result<Indexed> {
        let kept_games = self.directory.games();
        let mut last = self.read_games(progress)?;
        self.confirm(&mut last)?;
        self.end_segment()?;
        self.add(last)?;
        self.end_segment()?;
        self.directory.source.digest = self.hasher.digest_to(u64::MAX)?;
        self.directory.is_verbatim &= self.directory.guess.is_none();
        let Build { pipeline, stamp, directory, writer, resume, unconfirmed, .. } = self;
        if FileStamp::of(&pipeline.files[0])? != stamp
            || (resume.offset > 0 && !directory.is_verbatim)
            || !unconfirmed.is_empty()
        {
            return Err(IndexError::Changed);
        }
        let bytes = writer.finish(&directory.to_bytes())?;
        Ok(Indexed::new(&directory, kept_games, bytes))
    }

    /// Adds all batches but the last, which is returned to become a segment of its own.
    fn read_games(&mut self, progress: &mut dyn FnMut(u64)) -> Result<ParsedBatch> {
        let (skipped, first_new) = (self.resume.offset, self.first_new);
        let mut pipeline = self.pipeline.clone();
        pipeline.skipped_bytes = skipped;
        let (mut last, mut games, mut failure) = (ParsedBatch::default(), 0, None);
        let mut consume = |batch: &mut ParsedBatch, event: Event<'_, ()>| {
            match event {
                Event::Game((), origin) if origin.number == origin.overall_number => {}
                Event::Game(..) => return Err(IndexError::SeveralMembers),
                Event::Diagnostic(report) if report.severity() == Severity::InvalidFile => {
                    return Err(IndexError::Unreadable(report));
                }
                Event::Diagnostic(report) => {
                    if let DiagnosticKind::GuessedEncoding(encoding) = report.kind() {
                        self.directory.guess = Some((games, *encoding));
                    }
                }
                Event::Progress(bytes) => {
                    games += batch.places.len() as u64;
                    if !batch.places.is_empty() {
                        self.add(mem::replace(&mut last, mem::take(batch)))?;
                    }
                    progress(skipped + bytes);
                }
            }
            Ok(())
        };
        pipeline.run_batched(
            ParsedBatch::default,
            |batch, game, _| {
                let is_indexed = game.offset() < first_new;
                batch.add(game, is_indexed);
                Ok((!is_indexed).then_some(()))
            },
            |batch, event| {
                failure = consume(batch, event).err();
                Ok(if failure.is_some() { Break(()) } else { Continue(()) })
            },
        )?;
        failure.map_or(Ok(last), Err)
    }

    /// Compares games with the bytes at their offsets, which differ if the text was decoded.
    fn check_verbatim(&mut self, places: &[Place]) -> io::Result<()> {
        if let (true, Some(first), Some(last)) =
            (self.directory.is_verbatim, places.first(), places.last())
        {
            let start = first.start.offset;
            self.hasher.advance_to(start)?;
            let bytes = self.hasher.take((last.end() - start) as usize)?;
            let text = |place: &Place| bytes.get((place.start.offset - start) as usize..);
            self.directory.is_verbatim =
                places.iter().all(|it| text(it).is_some_and(|text| it.is_start_of(text)));
        }
        Ok(())
    }

    /// Takes the kept games out of a batch, and checks that their places are as in the old index.
    fn confirm(&mut self, batch: &mut ParsedBatch) -> Result<()> {
        let kept = batch.places.len() - batch.games.len();
        self.check_verbatim(&batch.places[..kept])?;
        for place in batch.places.drain(..kept) {
            let number = self.unconfirmed.clone().next().ok_or(IndexError::Stale)?;
            let segment = &self.directory.segments[number];
            self.places.push(place);
            if self.places.len() >= segment.games {
                if !segment.places.has_content(&places::to_bytes(&mem::take(&mut self.places))) {
                    return Err(IndexError::Stale);
                }
                self.unconfirmed.next();
            }
        }
        Ok(())
    }

    fn add(&mut self, mut batch: ParsedBatch) -> Result<()> {
        if let Some(line) = batch.too_long {
            return Err(IndexError::GameTooLong(line));
        }
        self.confirm(&mut batch)?;
        if !batch.games.is_empty() && !self.unconfirmed.is_empty() {
            return Err(IndexError::Stale);
        }
        batch.places.iter_mut().for_each(|place| *place = place.after(self.resume));
        self.check_verbatim(&batch.places)?;
        for (parsed, place) in batch.games.iter().zip(&batch.places) {
            let game = self.flags.len();
            let is_regular = parsed.flags.is_regular() && self.tags.add(game, batch.tags(parsed));
            if is_regular && parsed.flags.has_line() {
                let (moves, structures) = batch.line(parsed);
                self.lines.add(game, moves, structures);
            }
            if parsed.has_variations {
                self.variations.extend((game as u16).to_le_bytes());
            }
            self.flags.push(if is_regular { parsed.flags } else { Flags::IRREGULAR }.0);
            self.places.push(*place);
            if game + 1 == SEGMENT_GAMES || self.lines.bytes() + self.tags.bytes() > SEGMENT_BYTES {
                self.end_segment()?;
            }
        }
        Ok(())
    }

    fn end_segment(&mut self) -> io::Result<()> {
        let (games, writer) = (self.flags.len(), &mut self.writer);
        if games == 0 {
            return Ok(());
        }
        let [lines, moves, buckets, postings] = self.lines.write(writer)?;
        self.directory.segments.push(Segment {
            games,
            irregular: self.flags.iter().filter(|&&flags| !Flags(flags).is_regular()).count(),
            start: self.places[0].start,
            flags: writer.column(&self.flags)?,
            variations: writer.column(&std::mem::take(&mut self.variations))?,
            places: writer.column(&places::to_bytes(&self.places))?,
            lines,
            moves,
            buckets,
            postings,
            tags: self.tags.write(games, writer)?,
        });
        self.flags.clear();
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
