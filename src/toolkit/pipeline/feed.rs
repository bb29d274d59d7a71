//! Reads the files of a pipeline one after another, a chunk at a time.

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    vec,
};

use super::{
    Pipeline,
    guide::{Picks, Route, Settings},
};
use crate::{
    pgn::input::chunk::{Chunk, Chunker},
    toolkit::{
        Encoding,
        input::{
            archive::{self, Members, Meter},
            transcode::Transcoder,
        },
        paths::is_standard_stream,
    },
};

/// What came of one read.
pub(super) enum Fed {
    /// A file, or a member of one, with this name starts.
    Start(String),
    /// Its index is ignored, for this reason.
    IgnoredIndex(String),
    /// The load holds games, in which these encodings were guessed for the first time.
    Games(Vec<Encoding>),
    /// The text is read to its end.
    End { has_text: bool },
    /// The rest of the text cannot be read.
    Failure(io::Error),
}

/// A batch's games, which are in one of the two.
#[derive(Default)]
pub(super) struct Load {
    pub(super) chunk: Chunk,
    pub(super) picks: Picks,
}

/// A caller's stream, which the clones of a pipeline share.
#[derive(Clone)]
pub(super) struct NamedStream {
    name: String,
    source: Arc<Mutex<dyn Read + Send>>,
}

impl NamedStream {
    pub(super) fn new(name: &str, source: impl Read + Send + 'static) -> NamedStream {
        NamedStream { name: name.to_owned(), source: Arc::new(Mutex::new(source)) }
    }
}

impl Read for NamedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner).read(buffer)
    }
}

impl fmt::Debug for NamedStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedStream").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(super) struct Feed<'a> {
    pub(super) settings: &'a Pipeline,
    files: vec::IntoIter<PathBuf>,
    meter: Meter,
    name: String,
    members: Option<Members<'static>>,
    chunker: Option<Chunker<Transcoder<'static>>>,
    reported_guesses: usize,
    /// In place of the chunker, in a file that the guide knows.
    route: Option<Box<dyn Route>>,
    /// The size of such files that are done, which the meter has not seen.
    routed_bytes: u64,
    /// What comes right after the start.
    pending: Option<Fed>,
}

impl<'a> Feed<'a> {
    pub(super) fn new(settings: &'a Pipeline, files: Vec<PathBuf>) -> Self {
        Feed {
            settings,
            files: files.into_iter(),
            meter: Meter::default(),
            name: String::new(),
            members: None,
            chunker: None,
            reported_guesses: 0,
            route: None,
            routed_bytes: 0,
            pending: None,
        }
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.meter.bytes() + self.routed_bytes + self.route.as_ref().map_or(0, |it| it.bytes_done())
    }

    pub(super) fn next(&mut self, Load { chunk, picks }: &mut Load) -> Option<Fed> {
        picks.clear();
        if let Some(fed) = self.pending.take() {
            return Some(fed);
        }
        if let Some(route) = &mut self.route {
            let last = match route.next(picks, self.settings.batch_bytes) {
                Ok(true) => return Some(Fed::Games(mem::take(&mut picks.guesses))),
                Ok(false) => Fed::End { has_text: true },
                Err(failure) => Fed::Failure(failure),
            };
            self.routed_bytes += route.bytes_done();
            self.route = None;
            picks.clear();
            return Some(last);
        }
        let Some(chunker) = &mut self.chunker else { return self.start_text().map(Fed::Start) };
        let last = match chunker.next(chunk) {
            Ok(true) => {
                let guesses = chunker.source.guesses()[self.reported_guesses..].to_vec();
                self.reported_guesses += guesses.len();
                return Some(Fed::Games(guesses));
            }
            Ok(false) => Fed::End { has_text: chunker.has_text },
            Err(failure) => Fed::Failure(failure),
        };
        self.chunker = None;
        Some(last)
    }

    fn start_text(&mut self) -> Option<String> {
        let member = loop {
            if let Some(member) = self.members.as_mut().and_then(Iterator::next) {
                break member;
            }
            let path = self.files.next()?;
            let members = if is_standard_stream(&path) {
                let stream = self.settings.stream.clone();
                let stream = stream.unwrap_or_else(|| NamedStream::new("<stdin>", io::stdin()));
                self.name.clone_from(&stream.name);
                archive::open_stream(Box::new(stream), &self.meter)
            } else {
                self.name = path.display().to_string();
                if let Some(name) = self.start_route(&path) {
                    return Some(name);
                }
                self.open_file(&path)
            };
            match members {
                Ok(members) => self.members = Some(members),
                Err(failure) => break Err(failure),
            }
        };
        let mut name = self.name.clone();
        match member {
            Ok(member) => {
                name.extend(member.name.map(|inner| format!("/{inner}")));
                let text = Transcoder::new(member.stream, self.settings.encoding);
                self.chunker = Some(Chunker::new(text, self.settings.batch_bytes));
                self.reported_guesses = 0;
            }
            Err(failure) => self.pending = Some(Fed::Failure(failure)),
        }
        Some(name)
    }

    fn open_file(&self, path: &Path) -> io::Result<Members<'static>> {
        if self.settings.skipped_bytes == 0 {
            return archive::open_file(path, &self.meter);
        }
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(self.settings.skipped_bytes))?;
        archive::open_stream(Box::new(file), &self.meter)
    }

    /// Returns the name of the file's one text, if the guide has a way through it.
    fn start_route(&mut self, path: &Path) -> Option<String> {
        let Pipeline { language, encoding, batch_bytes, ref guide, .. } = *self.settings;
        let threads = self.settings.thread_count();
        match guide.as_ref()?.route(path, Settings { language, encoding, threads, batch_bytes }) {
            Ok(route) => self.route = Some(route?),
            Err(cause) => {
                self.pending = Some(Fed::IgnoredIndex(cause));
                return None;
            }
        }
        let member = || archive::open_file(path, &Meter::default()).ok()?.next()?.ok()?.name;
        Some(member().map_or_else(|| self.name.clone(), |inner| format!("{}/{inner}", self.name)))
    }
}
