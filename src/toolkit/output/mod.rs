//! Writes every output, under one set of rules.
//!
//! - A file is written whole or not at all, and a link to it stays a link ([`draft`]).
//! - A stream, a pipe or a device is written to where it is ([`stream`]).
//! - An output is never one of the inputs ([`identity`]).
//! - The extension is obeyed or refused ([`Format`](super::Format)).

mod addition;
mod behind;
mod draft;
mod identity;
mod lock;
mod sink;
mod stream;
mod volume;

use std::{
    fmt,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

pub use self::{
    addition::Addition,
    draft::{create_file, replace_file, require_file},
    lock::with_lock,
    sink::append_file,
    volume::{rename_new, sync_file, sync_folder},
};
use self::{
    draft::Draft,
    identity::{Identity, require_no_input},
    sink::Sink,
};
use super::paths::{is_standard_stream, named};

const BUFFER_BYTES: usize = 64 << 10;

/// Standard output, or a file that only takes its name once [`Output::finish`] is called.
///
/// A name that ends in `.zst`, `.gz`, `.bz2` or `.zip` is compressed so. A link to a file stays a
/// link. A name that is, or links to, a stream, a pipe or a device is written to, and never replaced.
///
/// ```
/// use std::io::{self, Write};
/// use tabiya::toolkit::{Input, Output};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.pgn.zst");
///
/// let mut output = Output::create(&path, &[])?;
/// writeln!(output, "1. e4 e5 *")?;
/// assert!(!path.exists());
/// output.finish()?;
/// assert_eq!(io::read_to_string(Input::open(&path)?)?, "1. e4 e5 *\n");
/// # Ok::<(), io::Error>(())
/// ```
pub struct Output {
    writer: BufWriter<Sink>,
    /// As the user gave it. Standard output has none.
    name: Option<PathBuf>,
    draft: Option<Draft>,
    /// Of the stream, or of the file that is to be replaced.
    identity: Option<Identity>,
    is_terminal: bool,
    /// Whether it is no error that the reader of a pipe has left.
    outlives_reader: bool,
}

impl Output {
    /// Standard output, buffered. [`Output::open`] also makes sure that it is not an input.
    #[must_use]
    pub fn stdout() -> Output {
        Output {
            writer: BufWriter::with_capacity(BUFFER_BYTES, Sink::Stdout(io::stdout())),
            name: None,
            draft: None,
            identity: Identity::of_stdout(),
            is_terminal: io::stdout().is_terminal(),
            outlives_reader: false,
        }
    }

    /// Starts a file. `inputs` are the files and folders being read, with `-` for standard input.
    ///
    /// # Errors
    /// The file is one of `inputs` under any name, or cannot be written.
    pub fn create(path: impl AsRef<Path>, inputs: &[PathBuf]) -> io::Result<Output> {
        let path = path.as_ref();
        Output::start(path, inputs).map_err(|error| named(path, &error))
    }

    /// What a command's `-o` names: standard output for nothing or `-`, or else as [`Output::create`].
    ///
    /// # Errors
    /// As for [`Output::create`], also where the shell has sent standard output to an input.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> io::Result<Output> {
        if let Some(path) = path.filter(|path| !is_standard_stream(path)) {
            return Output::create(path, inputs);
        }
        let output = Output::stdout();
        require_no_input(output.identity.as_ref(), inputs)
            .map_err(|error| io::Error::other(format!("standard output: {error}")))?;
        Ok(output)
    }

    fn start(path: &Path, inputs: &[PathBuf]) -> io::Result<Output> {
        super::format::require_supported(path)?;
        let identity = Identity::of_path(path);
        require_no_input(identity.as_ref(), inputs)?;
        let (is_terminal, sink, draft) = if stream::is_stream(path) {
            let stream = stream::open(path)?;
            (stream.is_terminal(), Sink::of_stream(stream, path)?, None)
        } else {
            let (draft, file) = Draft::start(path)?;
            (false, Sink::of_draft(file, path)?, Some(draft))
        };
        let writer = BufWriter::with_capacity(BUFFER_BYTES, sink);
        Ok(Output {
            writer,
            name: Some(path.to_owned()),
            draft,
            identity,
            is_terminal,
            outlives_reader: false,
        })
    }

    /// Whether the bytes reach a terminal, which would obey control characters in them.
    #[must_use]
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Where the bytes go until [`Output::finish`], if they are to replace a file.
    #[must_use]
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.path)
    }

    /// The name of the file that [`Output::finish`] would replace, if there is one.
    #[must_use]
    pub fn replaces(&self) -> Option<&Path> {
        self.name.as_deref().filter(|_| self.draft.is_some() && self.identity.is_some())
    }

    /// Whether one of the two would replace the other, or write into the middle of it.
    #[must_use]
    pub fn clashes_with(&self, other: &Output) -> bool {
        let mut drafts = self.draft.iter().zip(&other.draft);
        (self.identity.is_some() && self.identity == other.identity)
            || (self.name.is_none() && other.name.is_none())
            || drafts.any(|(one, other)| one.has_target_of(other))
    }

    /// Lets the run go on for its other output when the reader of this one leaves, as `head` does.
    pub fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    /// Writes what is left and gives the file its name. Without this call nothing is replaced.
    ///
    /// # Errors
    /// The file cannot be written, and what had its name is left alone.
    pub fn finish(self) -> io::Result<()> {
        let Output { writer, name, draft, outlives_reader, .. } = self;
        let finish = || {
            let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
            draft.zip(file).map_or(Ok(()), |(draft, file)| draft.replace(file))
        };
        finish().or_else(|error| name_error(error, name.as_deref(), outlives_reader))
    }
}

/// Adds the file's name to an error. A closed pipe is no error if the output `outlives_reader`.
#[cold]
fn name_error(error: io::Error, name: Option<&Path>, outlives_reader: bool) -> io::Result<()> {
    match name {
        _ if outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Some(name) => Err(named(name, &error)),
        None => Err(error),
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).or_else(|error| {
            name_error(error, self.name.as_deref(), self.outlives_reader).map(|()| bytes.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer
            .flush()
            .or_else(|error| name_error(error, self.name.as_deref(), self.outlives_reader))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("name", &self.name).finish_non_exhaustive()
    }
}
