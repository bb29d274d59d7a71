//! Turns text of any encoding into UTF-8, a line at a time, since joined files mix encodings.

use std::io::{self, Read};

use super::{
    Encoding,
    archive::Stream,
    guess::{Script, guess},
    mail,
};
use crate::{
    pgn::input::sniff::{self, Archive},
    text::utf16::Utf16Reader,
    toolkit::DiagnosticKind,
};

/// Also the sample for a guess. Blocks are filled whole, so the guess does not depend on timing.
const BLOCK: usize = 64 << 10;

pub(crate) struct Transcoder<'a> {
    source: Utf16Reader<Stream<'a>>,
    /// Whole lines up to `ready`, of which `served` bytes are handed out; then a part of a line.
    block: Vec<u8>,
    filled: usize,
    ready: usize,
    served: usize,
    /// Takes the place of the block's lines when they are not UTF-8.
    decoded: io::Cursor<Vec<u8>>,
    is_first: bool,
    is_quoted_printable: bool,
    is_drained: bool,
    /// Comes out after the text that was read before it.
    failure: Option<io::Error>,
    pages: CodePages,
}

#[derive(Default)]
struct CodePages {
    chosen: Option<Encoding>,
    /// One guess for each script, since a merged database may hold Western and Russian games.
    latin: Option<Encoding>,
    other: Option<Encoding>,
    last_used: Option<Encoding>,
    guesses: Vec<Encoding>,
}

impl<'a> Transcoder<'a> {
    pub(crate) fn new(stream: Stream<'a>, encoding: Option<Encoding>) -> Transcoder<'a> {
        let mark = encoding.and_then(Encoding::utf16_mark);
        let stream = match mark {
            Some(mark) => Box::new(mark.chain(stream)),
            None => stream,
        };
        Transcoder {
            source: Utf16Reader::new(stream),
            block: vec![0; BLOCK],
            filled: 0,
            ready: 0,
            served: 0,
            decoded: io::Cursor::default(),
            is_first: true,
            is_quoted_printable: false,
            is_drained: false,
            failure: None,
            pages: CodePages {
                chosen: encoding.filter(|_| mark.is_none()),
                ..CodePages::default()
            },
        }
    }

    /// The encodings that were guessed so far, each once.
    pub(crate) fn guesses(&self) -> &[Encoding] {
        &self.pages.guesses
    }

    fn next_block(&mut self) {
        self.block.copy_within(self.ready..self.filled, 0);
        self.filled -= self.ready;
        while self.filled < BLOCK && !self.is_drained {
            match self.source.read(&mut self.block[self.filled..]) {
                Ok(0) => self.is_drained = true,
                Ok(length) => self.filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.is_drained, self.failure) = (true, Some(error)),
            }
        }
        if std::mem::take(&mut self.is_first) {
            self.is_quoted_printable = mail::is_quoted_printable(&self.block[..self.filled]);
            if let Err(refusal) = sniff::require_text(&self.block[..self.filled]) {
                (self.filled, self.is_drained, self.failure) = (0, true, Some(refusal));
            }
        }
        let bytes = &self.block[..self.filled];
        self.ready = if self.is_drained { bytes.len() } else { whole_lines(bytes) };
        self.served = 0;
        let is_legacy = encoding_rs::Encoding::utf8_valid_up_to(&bytes[..self.ready]) < self.ready;
        // The reader would pass an archive over as prose between games. Its bytes are not UTF-8.
        if is_legacy && let Some((start, archive)) = Archive::within(bytes) {
            let cause = format!(
                "a {} archive is joined to the text, and is not read; name it as a file of its own",
                archive.name()
            );
            self.failure = Some(DiagnosticKind::UnsupportedFormat(cause).into_io_error());
            (self.ready, self.is_drained) = (start, true);
        }
        let lines = &bytes[..self.ready];
        let unquoted = self.is_quoted_printable.then(|| mail::unquote(lines));
        if unquoted.is_some() || is_legacy {
            self.decoded = io::Cursor::new(self.pages.decode(unquoted.as_deref().unwrap_or(lines)));
            self.served = self.ready;
        }
    }
}

/// Up to the last line end or, in a very long line, to the end of a character.
fn whole_lines(bytes: &[u8]) -> usize {
    let last = memchr::memrchr(b'\n', bytes)
        .or_else(|| memchr::memrchr(b'\r', bytes))
        .or_else(|| bytes.iter().rposition(|&it| it < b'0'));
    let lead = || bytes.iter().rposition(|byte| byte & 0xc0 != 0x80).filter(|&at| at > 0);
    last.map(|at| at + 1).or_else(lead).unwrap_or(bytes.len())
}

/// Whether a line is UTF-8, perhaps with a character that was cut in two.
fn is_utf8(line: &[u8]) -> bool {
    let (mut valid, mut broken) = (0, 0);
    for piece in line.utf8_chunks() {
        valid += piece.valid().chars().filter(|it| !it.is_ascii()).count();
        broken += usize::from(!piece.invalid().is_empty());
    }
    broken * 3 <= valid
}

impl CodePages {
    fn decode(&mut self, block: &[u8]) -> Vec<u8> {
        let lines = || block.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        let is_legacy = |line: &[u8]| !line.is_ascii() && !is_utf8(line);
        for (script, known) in [(Script::Latin, &mut self.latin), (Script::Other, &mut self.other)]
        {
            if known.is_none() && self.chosen.is_none() {
                let sample =
                    lines().filter(|line| is_legacy(line) && Script::of(line) == Some(script));
                *known = guess(&sample.collect::<Vec<_>>(), script);
            }
        }
        let mut text = Vec::with_capacity(block.len() + block.len() / 4);
        for line in lines() {
            if is_legacy(line) {
                self.encoding_of(line).decode(line, &mut text);
            } else {
                text.extend_from_slice(String::from_utf8_lossy(line).as_bytes());
            }
        }
        text
    }

    fn encoding_of(&mut self, line: &[u8]) -> Encoding {
        if let Some(chosen) = self.chosen {
            return chosen;
        }
        let by_script = Script::of(line)
            .and_then(|it| if it == Script::Latin { self.latin } else { self.other });
        let known = by_script.or(self.last_used).or(self.latin).or(self.other);
        let encoding = known.unwrap_or(Encoding::WESTERN);
        self.last_used = known;
        if !self.guesses.contains(&encoding) {
            self.guesses.push(encoding);
        }
        encoding
    }
}

impl Read for Transcoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let direct = (&self.block[self.served..self.ready]).read(buffer)?;
            self.served += direct;
            let length = if direct > 0 { direct } else { self.decoded.read(buffer)? };
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            } else if self.is_drained {
                return self.failure.take().map_or(Ok(0), Err);
            }
            self.next_block();
        }
    }
}
