//! Unpacks compressed streams, which are known by their content and not by their names.

use std::{
    io::{self, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::{pgn::input::sniff::Archive, toolkit::DiagnosticKind};

pub(crate) type Stream<'a> = Box<dyn Read + Send + 'a>;

/// How often a stream may have been compressed again, as a download sometimes is.
const MOST_LAYERS: usize = 3;
const READ_BYTES: usize = 64 << 10;

/// One text: a whole file, or a member of a zip archive.
pub(crate) struct Member<'a> {
    pub(crate) name: Option<String>,
    pub(crate) stream: Stream<'a>,
}

/// The texts in a file, each of which must be done with before the next is taken.
pub(crate) type Members<'a> = Box<dyn Iterator<Item = io::Result<Member<'a>>> + Send + 'a>;

/// Counts the bytes that are read from a file, before they are decompressed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    pub(crate) fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Metered<R>(pub(super) R, pub(super) Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.0.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

pub(super) fn identify(mut stream: Stream<'_>) -> io::Result<(Option<Archive>, Stream<'_>)> {
    let mut head = Vec::new();
    (&mut stream).take(4).read_to_end(&mut head)?;
    Ok((Archive::of(&head), Box::new(io::Cursor::new(head).chain(stream))))
}

/// Also returns the format of what is still packed.
pub(super) fn decompress(stream: Stream<'_>) -> io::Result<(Option<Archive>, Stream<'_>)> {
    let (mut found, mut stream) = identify(stream)?;
    for _ in 0..MOST_LAYERS {
        let Some(archive) = found.filter(|&it| it != Archive::Zip) else { break };
        (found, stream) = identify(Box::new(Explained(decoder(archive, stream)?, archive)))?;
    }
    Ok((found, stream))
}

pub(super) fn decoder(archive: Archive, stream: Stream<'_>) -> io::Result<Stream<'_>> {
    let stream = BufReader::with_capacity(READ_BYTES, stream);
    Ok(match archive {
        Archive::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(stream)),
        Archive::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(stream)),
        Archive::Zip => Box::new(flate2::bufread::DeflateDecoder::new(stream)),
        Archive::Zstd => {
            let mut decoder = zstd::Decoder::with_buffer(stream)?;
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(decoder)
        }
    })
}

/// Words a decoder's errors for people, and marks them as faults of the data.
pub(super) struct Explained<R>(pub(super) R, pub(super) Archive);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let format = self.1.name();
        self.0.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            io::ErrorKind::UnexpectedEof => {
                DiagnosticKind::ArchiveCutOff { format }.into_io_error()
            }
            _ => {
                DiagnosticKind::ArchiveDamaged { format, cause: error.to_string() }.into_io_error()
            }
        })
    }
}
