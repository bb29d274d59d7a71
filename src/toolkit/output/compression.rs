//! Compresses an output as its name says.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use zip::{
    ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

/// A way to compress a file.
///
/// ```
/// use tabiya::toolkit::Compression;
///
/// assert_eq!(Compression::of("games.pgn.ZST"), Some(Compression::Zstd));
/// assert_eq!(Compression::Gzip.extension(), "gz");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// `.zst` or `.zstd`.
    Zstd,
    /// `.gz` or `.gzip`.
    Gzip,
    /// `.bz2`.
    Bzip2,
    /// `.zip`, with one member.
    Zip,
}

/// Extensions of archives that we can neither read nor write.
const UNSUPPORTED: [&str; 10] = ["xz", "lzma", "lz", "lz4", "br", "7z", "rar", "tar", "tgz", "txz"];

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether the name is that of an archive, in a format that we can write or not.
pub(crate) fn names_archive(path: &Path) -> bool {
    Compression::of(path).is_some() || UNSUPPORTED.contains(&&*extension(path))
}

impl Compression {
    /// The compression that a file's extension names.
    pub fn of(path: impl AsRef<Path>) -> Option<Compression> {
        match &*extension(path.as_ref()) {
            "zst" | "zstd" => Some(Self::Zstd),
            "gz" | "gzip" => Some(Self::Gzip),
            "bz2" => Some(Self::Bzip2),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }

    /// The usual extension, without its dot.
    #[must_use]
    pub fn extension(self) -> &'static str {
        match self {
            Self::Zstd => "zst",
            Self::Gzip => "gz",
            Self::Bzip2 => "bz2",
            Self::Zip => "zip",
        }
    }
}

/// Refuses a name such as `games.xz` or `games.tar.gz`.
pub(super) fn require_supported(path: &Path) -> io::Result<()> {
    if UNSUPPORTED.contains(&&*extension(&content_name(path))) {
        return Err(io::Error::other("only .zst, .gz, .bz2 and .zip can be written"));
    }
    Ok(())
}

/// The name without the extension of its compression: `a.csv` for `a.csv.gz`.
pub(super) fn content_name(path: &Path) -> PathBuf {
    if Compression::of(path).is_some() { path.with_extension("") } else { path.to_owned() }
}

/// Where an output's bytes go, through a compressor or not.
pub(crate) enum Sink {
    Stdout(io::Stdout),
    Plain(File),
    Zstd(zstd::Encoder<'static, File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
    Zip(Box<ZipWriter<File>>),
    /// A pipe cannot seek back to a member's header, so the sizes follow the data.
    ZipStream(Box<ZipWriter<StreamWriter<File>>>),
}

impl Sink {
    /// Compresses into a file of our own as the name `path` says.
    pub(crate) fn of_file(file: File, path: &Path) -> io::Result<Sink> {
        Ok(match Compression::of(path) {
            None => Sink::Plain(file),
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Sink::Zstd(encoder)
            }
            Some(Compression::Gzip) => {
                Sink::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default()))
            }
            Some(Compression::Bzip2) => {
                Sink::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::default()))
            }
            Some(Compression::Zip) => Sink::Zip(with_member(ZipWriter::new(file), path)?),
        })
    }

    /// As [`Sink::of_file`], but it never seeks.
    pub(super) fn of_stream(stream: File, path: &Path) -> io::Result<Sink> {
        if Compression::of(path) == Some(Compression::Zip) {
            return with_member(ZipWriter::new_stream(stream), path).map(Sink::ZipStream);
        }
        Sink::of_file(stream, path)
    }

    /// Writes the compressor's last bytes, and gives the file back if there is one.
    pub(crate) fn finish(self) -> io::Result<Option<File>> {
        Ok(Some(match self {
            Sink::Stdout(mut stdout) => return stdout.flush().map(|()| None),
            Sink::Plain(file) => file,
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
