//! Compresses an output as its name says.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::Path,
};

use zip::{
    ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use super::behind::WriteBehind;
use crate::{pgn::input::sniff::Archive, toolkit::format::compression};

/// Adds bytes to the end of a file, which is made if it is missing, compressed as its name says.
///
/// Each call adds one frame, and decompressors read all the frames as one stream.
///
/// # Errors
/// The file cannot be written, or is a zip archive, which cannot be added to.
pub fn append_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if compression(path) == Some(Archive::Zip) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "cannot add to a zip file"));
    }
    let mut sink = Sink::of_file(File::options().create(true).append(true).open(path)?, path)?;
    sink.write_all(bytes)?;
    sink.finish().map(drop)
}

/// Where an output's bytes go, through a compressor or not.
pub(super) enum Sink {
    Stdout(io::Stdout),
    Plain(File),
    Draft(WriteBehind),
    Zstd(zstd::Encoder<'static, File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
    Zip(Box<ZipWriter<File>>),
    /// A pipe cannot seek back to a member's header, so the sizes follow the data.
    ZipStream(Box<ZipWriter<StreamWriter<File>>>),
}

impl Sink {
    /// Compresses into a file of our own as the name `path` says.
    pub(super) fn of_file(file: File, path: &Path) -> io::Result<Sink> {
        Ok(match compression(path) {
            None => Sink::Plain(file),
            Some(Archive::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Sink::Zstd(encoder)
            }
            Some(Archive::Gzip) => {
                Sink::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default()))
            }
            Some(Archive::Bzip2) => {
                Sink::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::default()))
            }
            Some(Archive::Zip) => Sink::Zip(with_member(ZipWriter::new(file), path)?),
        })
    }

    /// As [`Sink::of_file`], for an empty file that will be synced.
    pub(super) fn of_draft(file: File, path: &Path) -> io::Result<Sink> {
        Ok(match Sink::of_file(file, path)? {
            Sink::Plain(file) => Sink::Draft(WriteBehind::new(file)),
            compressed => compressed,
        })
    }

    /// As [`Sink::of_file`], but it never seeks.
    pub(super) fn of_stream(stream: File, path: &Path) -> io::Result<Sink> {
        if compression(path) == Some(Archive::Zip) {
            return with_member(ZipWriter::new_stream(stream), path).map(Sink::ZipStream);
        }
        Sink::of_file(stream, path)
    }

    /// Writes the compressor's last bytes, and gives the file back if there is one.
    pub(super) fn finish(self) -> io::Result<Option<File>> {
        Ok(Some(match self {
            Sink::Stdout(mut stdout) => return stdout.flush().map(|()| None),
            Sink::Plain(file) | Sink::Draft(WriteBehind { file, .. }) => file,
            Sink::Zstd(encoder) => encoder.finish()?,
            Sink::Gzip(encoder) => encoder.finish()?,
            Sink::Bzip2(encoder) => encoder.finish()?,
            Sink::Zip(archive) => archive.finish()?,
            Sink::ZipStream(archive) => archive.finish()?.into_inner(),
        }))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Sink::Stdout(writer) => writer,
            Sink::Plain(writer) => writer,
            Sink::Draft(writer) => writer,
            Sink::Zstd(writer) => writer,
            Sink::Gzip(writer) => writer,
            Sink::Bzip2(writer) => writer,
            Sink::Zip(writer) => writer,
            Sink::ZipStream(writer) => writer,
        }
    }
}

/// Starts the one member: `a.csv` in `a.csv.zip`, and `a.pgn` in `a.zip`.
fn with_member<W: Write + Seek>(
    mut archive: ZipWriter<W>,
    path: &Path,
) -> io::Result<Box<ZipWriter<W>>> {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let member = stem.with_extension(stem.extension().unwrap_or("pgn".as_ref()));
    archive.start_file(member.to_string_lossy(), SimpleFileOptions::default().large_file(true))?;
    Ok(Box::new(archive))
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
