//! Opens compressed files, which are known by their content and not by their names.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use flate2::CrcReader;
use zip::{CompressionMethod, ZipArchive, result::ZipError};

use crate::pgn::input::sniff::Archive;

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

struct Metered<R>(R, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.0.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

pub(crate) fn open_file<'a>(path: &Path, meter: &Meter) -> io::Result<Members<'a>> {
    let mut file = File::open(path)?;
    if file.metadata()?.is_file() {
        let (archive, _) = identify(Box::new(file.try_clone()?))?;
        file.rewind()?;
        if archive == Some(Archive::Zip) {
            return open_zip(file, meter.clone());
        }
    }
    open_stream(Box::new(file), meter)
}

pub(crate) fn open_stream<'a>(stream: Stream<'a>, meter: &Meter) -> io::Result<Members<'a>> {
    match decompress(Box::new(Metered(stream, meter.clone())))? {
        // A zip archive's directory is at its end.
        (Some(Archive::Zip), mut stream) => {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut stream, &mut copy)?;
            open_zip(copy, Meter::default())
        }
        (_, stream) => Ok(Box::new(std::iter::once(Ok(Member { name: None, stream })))),
    }
}

fn identify(mut stream: Stream<'_>) -> io::Result<(Option<Archive>, Stream<'_>)> {
    let mut head = Vec::new();
    (&mut stream).take(4).read_to_end(&mut head)?;
    Ok((Archive::of(&head), Box::new(io::Cursor::new(head).chain(stream))))
}

/// Also returns the format of what is still packed.
fn decompress(stream: Stream<'_>) -> io::Result<(Option<Archive>, Stream<'_>)> {
    let (mut found, mut stream) = identify(stream)?;
    for _ in 0..MOST_LAYERS {
        let Some(archive) = found.filter(|&it| it != Archive::Zip) else { break };
        (found, stream) = identify(Box::new(Explained(decoder(archive, stream)?, archive)))?;
    }
    Ok((found, stream))
}

fn decoder(archive: Archive, stream: Stream<'_>) -> io::Result<Stream<'_>> {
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

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// Words a decoder's errors for people, and marks them as faults of the data.
struct Explained<R>(R, Archive);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let name = self.1.name();
        self.0.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            io::ErrorKind::UnexpectedEof => invalid(format!("the {name} archive is cut off")),
            _ => invalid(format!("the {name} archive is damaged: {error}")),
        })
    }
}

/// Holds a zip member to its checksum.
struct Verified(CrcReader<Stream<'static>>, u32);

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() && self.0.crc().sum() != self.1 => {
                Err(invalid("wrong checksum"))
            }
            length => Ok(length),
        }
    }
}

fn zip_error(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) if error.raw_os_error().is_some() => error,
        _ => invalid(format!("the zip archive is cut off or damaged: {error}")),
    }
}

/// The members whose names say PGN or, if there are none, all of them.
fn open_zip<'a>(file: File, meter: Meter) -> io::Result<Members<'a>> {
    let mut archive = ZipArchive::new(file.try_clone()?).map_err(zip_error)?;
    if ["word/document.xml", "content.xml"].iter().any(|it| archive.index_for_name(it).is_some()) {
        return Err(invalid(
            "this is an Office document, not PGN text; save the games as plain text",
        ));
    }
    let is_file = |name: &str| !name.ends_with('/') && !name.starts_with("__MACOSX/");
    let names =
        (0..archive.len()).filter_map(|index| Some((index, archive.name_for_index(index)?)));
    let (named_pgn, others): (Vec<_>, Vec<_>) = names
        .filter(|(_, name)| is_file(name))
        .map(|(index, name)| (index, name.to_owned()))
        .partition(|(_, name)| name.to_ascii_lowercase().contains(".pgn"));
    let chosen = if named_pgn.is_empty() { others } else { named_pgn };
    if chosen.is_empty() {
        return Err(invalid("the zip archive is empty"));
    }
    Ok(Box::new(chosen.into_iter().map(move |(index, name)| {
        let stream = zip_member(&mut archive, index, &file, &meter)?;
        Ok(Member { name: Some(name), stream })
    })))
}

/// The crate's own reader would borrow the archive, so the member's bytes are read directly.
fn zip_member(
    archive: &mut ZipArchive<File>,
    index: usize,
    file: &File,
    meter: &Meter,
) -> io::Result<Stream<'static>> {
    let member = archive.by_index_raw(index).map_err(zip_error)?;
    let refuse = |cause| Err(invalid(format!("{:?} is {cause}; unpack it first", member.name())));
    if member.encrypted() {
        return refuse("encrypted");
    }
    let mut file = file.try_clone()?;
    file.seek(SeekFrom::Start(member.data_start()))?;
    let packed = Box::new(Metered(file.take(member.compressed_size()), meter.clone()));
    let unpacked = match member.compression() {
        CompressionMethod::STORE => packed,
        CompressionMethod::DEFLATE => decoder(Archive::Zip, packed)?,
        CompressionMethod::BZIP2 => decoder(Archive::Bzip2, packed)?,
        CompressionMethod::ZSTD => decoder(Archive::Zstd, packed)?,
        _ => return refuse("packed by an unsupported method"),
    };
    let verified = Verified(CrcReader::new(unpacked), member.crc32());
    Ok(decompress(Box::new(Explained(verified, Archive::Zip)))?.1)
}
