//! Turns bytes into UTF-8 text. No other code does.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Encoding, archive::Stream, mail};
use crate::{pgn::input::sniff, toolkit::DiagnosticKind};

/// Also the sample for a guess. Blocks are filled whole, so the guess does not depend on timing.
const BLOCK: usize = 64 << 10;

pub(crate) struct Transcoder<'a> {
    source: DecodeReaderBytes<Stream<'a>, Vec<u8>>,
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
    chosen: Option<Encoding>,
    guessed: Option<Encoding>,
    /// Whether to hand out each line as it comes, and not wait for a whole block.
    pub(super) is_interactive: bool,
}

impl<'a> Transcoder<'a> {
    pub(crate) fn new(stream: Stream<'a>, chosen: Option<Encoding>) -> Transcoder<'a> {
        // This decodes UTF-16, and passes all other bytes on.
        let wide = chosen.and_then(Encoding::wide);
        let source = DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .bom_sniffing(chosen.is_none() || wide.is_some())
            .bom_override(true)
            .utf8_passthru(true)
            .build(stream);
        Transcoder {
            source,
            block: vec![0; BLOCK],
            filled: 0,
            ready: 0,
            served: 0,
            decoded: io::Cursor::default(),
            is_first: true,
            is_quoted_printable: false,
            is_drained: false,
            failure: None,
            chosen,
            guessed: None,
            is_interactive: false,
        }
    }

    /// The encoding that was guessed, once there is one.
    pub(crate) fn guess(&self) -> Option<Encoding> {
        self.guessed
    }

    fn next_block(&mut self) {
        self.block.copy_within(self.ready..self.filled, 0);
        self.filled -= self.ready;
        while self.filled < BLOCK && !self.is_drained {
            match self.source.read(&mut self.block[self.filled..]) {
                Ok(0) => self.is_drained = true,
                Ok(length) => {
                    self.filled += length;
                    if self.is_interactive && matches!(self.block[self.filled - 1], b'\n' | b'\r') {
                        break;
                    }
                }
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
        // The reader would pass such a file over as prose between games.
        if is_legacy && let Some((start, kind)) = sniff::joined_file(bytes) {
            let cause = format!(
                "a {kind} is joined to the text, and is not read; name it as a file of its own"
            );
            self.failure = Some(DiagnosticKind::UnsupportedFormat(cause).into_io_error());
            (self.ready, self.is_drained) = (start, true);
        }
        let lines = &bytes[..self.ready];
        let unquoted = self.is_quoted_printable.then(|| mail::unquote(lines));
        if unquoted.is_some() || is_legacy {
            let lines = unquoted.as_deref().unwrap_or(lines);
            let text = decode(lines, self.chosen, &mut self.guessed);
            self.decoded = io::Cursor::new(text.into_bytes());
            self.served = self.ready;
        }
    }
}

/// Lines that are UTF-8 stay so, since files get joined. The first block with others settles the guess.
fn decode(block: &[u8], chosen: Option<Encoding>, guessed: &mut Option<Encoding>) -> String {
    let lines = || block.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let guess = || Encoding::guess(lines().filter(|line| str::from_utf8(line).is_err()));
    let mut encoding = || chosen.unwrap_or_else(|| *guessed.get_or_insert_with(guess));
    lines()
        .map(|line| str::from_utf8(line).map_or_else(|_| encoding().decode(line), Into::into))
        .collect()
}

/// Up to the last line end or, in a very long line, to the end of a character.
fn whole_lines(bytes: &[u8]) -> usize {
    let last = memchr::memrchr(b'\n', bytes)
        .or_else(|| memchr::memrchr(b'\r', bytes))
        .or_else(|| bytes.iter().rposition(|&it| it < b'0'));
    let lead = || bytes.iter().rposition(|byte| byte & 0xc0 != 0x80).filter(|&at| at > 0);
    last.map(|at| at + 1).or_else(lead).unwrap_or(bytes.len())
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
