//! A file's text as UTF-8, however it was packed and encoded.

pub(super) mod archive;
pub(super) mod folder;
mod mail;
pub(super) mod members;
pub(super) mod transcode;
mod zip_archive;
mod zip_bounds;

use std::{
    fmt,
    io::{self, Read},
    path::Path,
};

use self::{
    archive::{Members, Meter},
    transcode::Transcoder,
};
use super::{DiagnosticKind, Encoding, paths::named};

/// Reads a plain, zstd, gzip, bzip2 or zip file as UTF-8. The PGN members of a zip file are joined.
///
/// Text that is not UTF-8 is decoded as [`Input::encoding`] says, or else as its byte order mark or
/// a guess by chardetng says. A damaged archive, or a file that is not text, gives [`io::ErrorKind::InvalidData`].
///
/// ```
/// use tabiya::{pgn::Reader, toolkit::Input};
///
/// let file = &b"[White \"\xcf\xe5\xf2\xf0\xee\xe2, \xc8\xe2\xe0\xed\"]\n\n1. e4 *"[..];
/// let mut reader = Reader::new(Input::new(file)?);
/// assert_eq!(reader.next_game()?.unwrap().tag("White").unwrap(), "Петров, Иван");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Input<'a> {
    members: Members<'a>,
    current: Option<Transcoder<'a>>,
    /// What is left of the blank line between two members.
    gap: &'static [u8],
    encoding: Option<Encoding>,
    is_interactive: bool,
}

impl<'a> Input<'a> {
    /// Opens a file, or joins the PGN files in a folder.
    ///
    /// Those are the files named `.pgn`, with or without an archive's extension after it, or `.zip`.
    /// They come in the order of their names' bytes. Hidden files and other folders are left out.
    ///
    /// # Errors
    /// The file cannot be read or is a damaged archive, or the folder holds no PGN file.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Input<'a>> {
        let path = path.as_ref();
        if !path.is_dir() {
            return members::open_file(path, &Meter::default()).map(Input::of);
        }
        let members = folder::require_pgn_files(path)?.into_iter().flat_map(|file| {
            members::open_file(&file, &Meter::default())
                .unwrap_or_else(|error| Box::new(std::iter::once(Err(named(&file, &error)))))
        });
        Ok(Input::of(Box::new(members)))
    }

    /// As [`Input::open`], with the [encoding](Input::encoding) if one is given.
    pub(crate) fn open_in(path: &Path, encoding: Option<Encoding>) -> io::Result<Input<'a>> {
        Ok(Input { encoding, ..Input::open(path)? })
    }

    /// Reads any stream. A zip archive is first copied to a temporary file.
    ///
    /// # Errors
    /// The stream cannot be read, or is a damaged archive.
    pub fn new(stream: impl Read + Send + 'a) -> io::Result<Input<'a>> {
        members::open_stream(Box::new(stream), &Meter::default()).map(Input::of)
    }

    fn of(members: Members<'a>) -> Input<'a> {
        Input { members, current: None, gap: b"", encoding: None, is_interactive: false }
    }

    /// Decodes with `encoding` in place of a guess. Call it before reading.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Input<'a> {
        Input { encoding: Some(encoding), ..self }
    }

    /// Gives each line as soon as it has come, for a writer who waits for an answer.
    #[must_use]
    pub fn interactive(self) -> Input<'a> {
        Input { is_interactive: true, ..self }
    }

    /// The encoding that was guessed, if any, for the file or for the current member of a zip file.
    #[must_use]
    pub fn guess(&self) -> Option<Encoding> {
        self.current.as_ref()?.guess()
    }

    /// That guess, in words for the user.
    #[must_use]
    pub fn note(&self) -> Option<DiagnosticKind> {
        self.guess().map(DiagnosticKind::GuessedEncoding)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = match &mut self.current {
                Some(current) if self.gap.is_empty() => current.read(buffer)?,
                _ => self.gap.read(buffer)?,
            };
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let Some(member) = self.members.next().transpose()? else { return Ok(0) };
            let mut text = Transcoder::new(member.stream, self.encoding);
            text.is_interactive = self.is_interactive;
            if self.current.replace(text).is_some() {
                self.gap = b"\n\n";
            }
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}
