//! Writes a file whole or not at all, compressed as its name says.

use std::{
    fmt,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::TempPath;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::pipeline::feed::STDIN;

const BUFFER_BYTES: usize = 64 << 10;

/// Standard output, or a file that only takes its name once [`Output::finish`] is called.
///
/// A name that ends in `.zst`, `.gz`, `.bz2` or `.zip` is compressed so.
pub struct Output {
    writer: BufWriter<Sink>,
    /// The draft, which is deleted when dropped, and the name that it is to get.
    draft: Option<(TempPath, PathBuf)>,
}

enum Sink {
    Stdout(io::Stdout),
    Plain(File),
    Zstd(zstd::Encoder<'static, File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
    Zip(Box<ZipWriter<File>>),
}

impl Output {
    /// Standard output, buffered.
    #[must_use]
    pub fn stdout() -> Output {
        Output::of(Sink::Stdout(io::stdout()), None)
    }

    /// Starts a file. `inputs` are the files being read, with `-` for standard input.
    ///
    /// # Errors
    /// The file is one of `inputs` under any name, or cannot be written.
    pub fn create(path: impl AsRef<Path>, inputs: &[PathBuf]) -> io::Result<Output> {
        let path = path.as_ref();
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{path:?}: {error}"));
        Output::start(path, inputs).map_err(named)
    }

    fn start(path: &Path, inputs: &[PathBuf]) -> io::Result<Output> {
        let existing = fs::metadata(path).ok();
        // A device or a pipe cannot be replaced.
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return Ok(Output::of(Sink::new(File::create(path)?, path)?, None));
        }
        if Handle::from_path(path).is_ok_and(|target| is_among(&target, inputs)) {
            return Err(io::Error::other(
                "this is also an input; choose another name for the output",
            ));
        } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut drafts = tempfile::Builder::new();
        let draft =
            drafts.prefix(".tabiya-").suffix(".part").make_in(folder, |it| File::create_new(it))?;
        let (file, draft) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Output::of(Sink::new(file, path)?, Some((draft, target))))
    }

    fn of(sink: Sink, draft: Option<(TempPath, PathBuf)>) -> Output {
        Output { writer: BufWriter::with_capacity(BUFFER_BYTES, sink), draft }
    }

    /// Where the bytes go until [`Output::finish`], if they are to replace a file.
    #[cfg(feature = "cli")]
    pub(crate) fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| &**draft)
    }

    /// Writes what is left and gives the file its name. Without this call nothing is replaced.
    ///
    /// # Errors
    /// The file cannot be written, and what had its name is left alone.
    pub fn finish(self) -> io::Result<()> {
        let file = match self.writer.into_inner().map_err(io::IntoInnerError::into_error)? {
            Sink::Stdout(mut stdout) => return stdout.flush(),
            Sink::Plain(file) => file,
            Sink::Zstd(encoder) => encoder.finish()?,
            Sink::Gzip(encoder) => encoder.finish()?,
            Sink::Bzip2(encoder) => encoder.finish()?,
            Sink::Zip(archive) => archive.finish()?,
        };
        let Some((draft, target)) = self.draft else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(draft.persist(target)?)
    }
}

fn is_among(target: &Handle, inputs: &[PathBuf]) -> bool {
    inputs.iter().any(|input| {
        if input.as_os_str() == STDIN {
            return Handle::stdin().is_ok_and(|stdin| stdin == *target);
        }
        // Opening a pipe only to look at it would take its writer away.
        input.is_file() && Handle::from_path(input).is_ok_and(|input| input == *target)
    })
}

impl Sink {
    fn new(file: File, path: &Path) -> io::Result<Sink> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str().unwrap_or_default() {
            "zst" | "zstd" => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Sink::Zstd(encoder)
            }
            "gz" => Sink::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default())),
            "bz2" => Sink::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::default())),
            "zip" => {
                let stem = Path::new(path.file_stem().unwrap_or_default());
                let member = stem.with_extension(stem.extension().unwrap_or("pgn".as_ref()));
                let mut archive = ZipWriter::new(file);
                let options = SimpleFileOptions::default().large_file(true);
                archive.start_file(member.to_string_lossy(), options)?;
                Sink::Zip(Box::new(archive))
            }
            "xz" | "7z" | "rar" | "lz4" => {
                return Err(io::Error::other("only .zst, .gz, .bz2 and .zip can be written"));
            }
            _ => Sink::Plain(file),
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Sink::Stdout(writer) => writer,
            Sink::Plain(writer) => writer,
            Sink::Zstd(writer) => writer,
            Sink::Gzip(writer) => writer,
            Sink::Bzip2(writer) => writer,
            Sink::Zip(writer) => writer,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("draft", &self.draft).finish_non_exhaustive()
    }
}
