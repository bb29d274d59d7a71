//! Reads the files of a pipeline one after another, a batch of games at a time.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom},
    mem,
    path::{Path, PathBuf},
    vec,
};

use super::{
    Pipeline,
    excerpt::{Excerpt, Excerpts, Lookup},
};
use crate::{
    pgn::input::chunk::{Chunk, Chunker},
    toolkit::{
        DiagnosticKind,
        input::{
            archive::{Members, Meter},
            members,
            transcode::Transcoder,
        },
        paths::is_standard_stream,
    },
};

/// What one read gave, besides any games in the chunk.
#[derive(Default)]
pub(super) struct Load {
    /// The name of a file, or of a member of one, that starts here.
    pub(super) new_file: Option<String>,
    /// What to report about the file.
    pub(super) reports: Vec<DiagnosticKind>,
    /// At the end of a file, what to report if it had no game.
    pub(super) if_no_game: Option<DiagnosticKind>,
    pub(super) excerpt: Excerpt,
    /// Of all the files, as they are on disk.
    pub(super) bytes_read: u64,
}

/// Where the games of the current file come from.
enum Source {
    Text { chunker: Box<Chunker<Transcoder<'static>>>, has_guessed: bool },
    Excerpts(Excerpts),
}

pub(super) struct Feed<'a> {
    pub(super) pipeline: &'a Pipeline,
    /// The games so far. They are only counted on one thread.
    pub(super) games: u64,
    lookup: &'a Lookup<'a>,
    files: vec::IntoIter<PathBuf>,
    meter: Meter,
    /// The bytes that excerpts stand for, which the meter does not see.
    looked_up_bytes: u64,
    name: String,
    members: Option<Members<'static>>,
    source: Option<Source>,
}

impl<'a> Feed<'a> {
    pub(super) fn new(pipeline: &'a Pipeline, files: Vec<PathBuf>, lookup: &'a Lookup<'a>) -> Self {
        Feed {
            pipeline,
            games: 0,
            lookup,
            files: files.into_iter(),
            meter: Meter::default(),
            looked_up_bytes: 0,
            name: String::new(),
            members: None,
            source: None,
        }
    }

    pub(super) fn next(&mut self, chunk: &mut Chunk) -> Option<Load> {
        let mut load = Load::default();
        let source = match self.source.take() {
            Some(source) => source.read(chunk, &mut load),
            None => self.open_next(&mut load)?.map(Some),
        };
        match source {
            Ok(source) => self.source = source,
            Err(failure) => load.reports.push(DiagnosticKind::of(&failure)),
        }
        self.looked_up_bytes += load.excerpt.file_bytes;
        Some(Load { bytes_read: self.meter.bytes() + self.looked_up_bytes, ..load })
    }

    /// Opens the next member of the current file, or else the next file.
    fn open_next(&mut self, load: &mut Load) -> Option<io::Result<Source>> {
        let member = loop {
            if let Some(member) = self.members.as_mut().and_then(Iterator::next) {
                break member;
            }
            let path = self.files.next()?;
            let members = if is_standard_stream(&path) {
                let stream = self.pipeline.stream();
                self.name.clone_from(&stream.name);
                members::open_stream(Box::new(stream), &self.meter)
            } else {
                self.name = path.display().to_string();
                match (self.lookup)(&path, self.games) {
                    Ok(Some(excerpts)) => {
                        load.new_file = Some(self.name_of(only_member(&path)));
                        return Some(Ok(Source::Excerpts(excerpts)));
                    }
                    Ok(None) => {}
                    Err(cause) => load.reports.push(DiagnosticKind::IgnoredIndex(cause)),
                }
                self.open_file(&path)
            };
            match members {
                Ok(members) => self.members = Some(members),
                Err(failure) => break Err(failure),
            }
        };
        load.new_file = Some(self.name_of(member.as_ref().ok().and_then(|it| it.name.clone())));
        Some(member.map(|member| {
            let text = Transcoder::new(member.stream, self.pipeline.encoding);
            let chunker = Box::new(Chunker::new(text, self.pipeline.batch_bytes));
            Source::Text { chunker, has_guessed: false }
        }))
    }

    fn name_of(&self, member: Option<String>) -> String {
        member.map_or_else(|| self.name.clone(), |member| format!("{}/{member}", self.name))
    }

    fn open_file(&self, path: &Path) -> io::Result<Members<'static>> {
        if self.pipeline.skipped_bytes == 0 {
            return members::open_file(path, &self.meter);
        }
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(self.pipeline.skipped_bytes))?;
        members::open_stream(Box::new(file), &self.meter)
    }
}

impl Source {
    /// Reads one batch, and returns itself unless it has ended.
    fn read(mut self, chunk: &mut Chunk, load: &mut Load) -> io::Result<Option<Source>> {
        let guess = match &mut self {
            Source::Excerpts(excerpts) => {
                let Some(excerpt) = excerpts.next().transpose()? else { return Ok(None) };
                load.excerpt = excerpt;
                load.excerpt.guess
            }
            Source::Text { chunker, has_guessed } => {
                if !chunker.next(chunk)? {
                    use DiagnosticKind::{Empty, NoGame};
                    load.if_no_game = Some(if chunker.has_text { NoGame } else { Empty });
                    return Ok(None);
                }
                chunker.source.guess().filter(|_| !mem::replace(has_guessed, true))
            }
        };
        load.reports.extend(guess.map(DiagnosticKind::GuessedEncoding));
        Ok(Some(self))
    }
}

fn only_member(path: &Path) -> Option<String> {
    members::open_file(path, &Meter::default()).ok()?.next()?.ok()?.name
}
