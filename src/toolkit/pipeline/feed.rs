//! Reads the files of a pipeline one after another, a chunk at a time.

use std::{
    fmt,
    io::{self, Read},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    vec,
};

use super::Pipeline;
use crate::{
    Language,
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
    /// The chunk holds games, in which these encodings were guessed for the first time.
    Games(Vec<Encoding>),
    /// The text is read to its end.
    End { has_text: bool },
    /// The rest of the text cannot be read.
    Failure(io::Error),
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
    settings: &'a Pipeline,
    files: vec::IntoIter<PathBuf>,
    meter: Meter,
    name: String,
    members: Option<Members<'static>>,
    chunker: Option<Chunker<Transcoder<'static>>>,
    reported_guesses: usize,
    failure: Option<io::Error>,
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
            failure: None,
        }
    }

    pub(super) fn language(&self) -> Language {
        self.settings.language
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.meter.bytes()
    }

    pub(super) fn next(&mut self, chunk: &mut Chunk) -> Option<Fed> {
        if let Some(failure) = self.failure.take() {
            return Some(Fed::Failure(failure));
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
                archive::open_file(&path, &self.meter)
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
            Err(failure) => self.failure = Some(failure),
        }
        Some(name)
    }
}
