//! Adds text to a file of games, whole or not at all.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use flate2::Crc;

use super::{
    BUFFER_BYTES,
    draft::Draft,
    identity::{Identity, require_no_input},
    sink::Sink,
};
use crate::toolkit::{Encoding, FileStamp, Input, format::extension, paths::named};

/// Games on their way to the end of a file, in its compression, encoding and line ends.
///
/// The file's own bytes are copied to a draft, which takes its place only if the new games read
/// back from it. Hold [`with_lock`](super::with_lock) from reading the file to [`Addition::finish`].
///
/// ```
/// use tabiya::toolkit::Addition;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 *\r\n")?;
/// let mut addition = Addition::start(&path, None)?;
/// addition.push("1. d4 *\n\n")?;
/// addition.finish()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "1. e4 *\r\n\r\n1. d4 *\r\n\r\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Addition {
    path: PathBuf,
    stamp: Option<FileStamp>,
    chosen: Option<Encoding>,
    old: Layout,
    draft: Draft,
    writer: BufWriter<Sink>,
    is_empty: bool,
    /// Of the added text.
    added: Crc,
}

/// How a file's text is written.
#[derive(Default)]
struct Layout {
    length: u64,
    /// It is `None` for UTF-8.
    encoding: Option<Encoding>,
    has_crlf: Option<bool>,
    /// How many line ends it ends with.
    last_line_ends: usize,
}

impl Addition {
    /// Refuses a name to which nothing can be added, or which is one of `inputs`.
    ///
    /// # Errors
    /// Says why, with the name.
    pub fn require_possible(path: &Path, inputs: &[PathBuf]) -> io::Result<()> {
        let require = || {
            crate::toolkit::format::require_supported(path)?;
            super::require_file(path)?;
            if extension(path) == "zip" {
                return Err(io::Error::other("cannot add to a zip file"));
            }
            require_no_input(Identity::of_path(path).as_ref(), inputs)
        };
        require().map_err(|cause| named(path, &cause))
    }

    /// Starts on a file, which is made if it is missing. Text that is not UTF-8 is in `encoding`,
    /// or else as guessed.
    ///
    /// # Errors
    /// The file cannot be read, or cannot be replaced.
    pub fn start(path: &Path, encoding: Option<Encoding>) -> io::Result<Addition> {
        Addition::require_possible(path, &[])?;
        let start = || {
            let (stamp, (draft, mut file)) = (FileStamp::of(path).ok(), Draft::start(path)?);
            let mut old = Layout::default();
            if stamp.is_some_and(|it| it.length > 0) {
                old = Layout::of(path, encoding)?;
                io::copy(&mut File::open(path)?, &mut file)?;
            }
            let writer = BufWriter::with_capacity(BUFFER_BYTES, Sink::of_file(file, path)?);
            let (path, added) = (path.to_owned(), Crc::new());
            Ok(Addition {
                path,
                stamp,
                chosen: encoding,
                old,
                draft,
                writer,
                is_empty: true,
                added,
            })
        };
        start().map_err(|cause| named(path, &cause))
    }

    /// Where the bytes go until [`Addition::finish`].
    #[must_use]
    pub fn draft(&self) -> &Path {
        &self.draft.path
    }

    /// Adds a game, which ends in a blank line.
    ///
    /// # Errors
    /// The file's code page lacks a character, or the draft cannot be written.
    pub fn push(&mut self, game: &str) -> io::Result<()> {
        let is_first = self.is_empty && self.old.length > 0;
        let gap = if is_first { 2_usize.saturating_sub(self.old.last_line_ends) } else { 0 };
        let mut text = "\n".repeat(gap) + &game.replace("\r\n", "\n");
        if *self.old.has_crlf.get_or_insert_with(|| game.ends_with("\r\n")) {
            text = text.replace('\n', "\r\n");
        }
        self.is_empty = false;
        self.added.update(text.as_bytes());
        let bytes = match self.old.encoding {
            Some(encoding) => encoding.encode(&text).ok_or_else(|| {
                io::Error::other(format!(
                    "its {encoding} cannot hold a new game; convert it to UTF-8"
                ))
            }),
            None => Ok(text.into_bytes()),
        };
        bytes.and_then(|it| self.writer.write_all(&it)).map_err(|cause| named(&self.path, &cause))
    }

    /// Replaces the file. Without this call it stays as it was.
    ///
    /// # Errors
    /// The file has changed meanwhile, cannot be written, or would not give the games back.
    pub fn finish(self) -> io::Result<()> {
        let Addition { path, stamp, chosen, old, draft, writer, added, .. } = self;
        let finish = || {
            let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
            if checksum_after(&draft.path, chosen, old.length).ok() != Some(added.sum()) {
                return Err(io::Error::other(
                    "new games would not read back from it; convert it to UTF-8, packed as its name says",
                ));
            } else if FileStamp::of(&path).ok() != stamp {
                return Err(io::Error::other("another program has changed it meanwhile"));
            }
            file.map_or(Ok(()), |file| draft.replace(file))
        };
        finish().map_err(|cause| named(&path, &cause))
    }
}

impl std::fmt::Debug for Addition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Addition").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Layout {
    fn of(path: &Path, chosen: Option<Encoding>) -> io::Result<Layout> {
        // Only a guess shows that the file is not UTF-8.
        let (mut layout, mut guessing) = (Layout::default(), Input::open(path)?);
        if chosen.is_none() {
            each_block(&mut guessing, |block| layout.note(block))?;
        } else {
            let _ = io::copy(&mut guessing, &mut io::sink());
            each_block(&mut Input::open_in(path, chosen)?, |block| layout.note(block))?;
        }
        layout.encoding = guessing.guess().map(|guess| chosen.unwrap_or(guess));
        Ok(layout)
    }

    fn note(&mut self, block: &[u8]) {
        self.length += block.len() as u64;
        let first_end = || memchr::memchr2(b'\r', b'\n', block);
        self.has_crlf = self.has_crlf.or_else(|| first_end().map(|at| block[at] == b'\r'));
        let ends = block.iter().rev().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let earlier = if ends.clone().count() == block.len() { self.last_line_ends } else { 0 };
        self.last_line_ends = earlier + ends.filter(|&&byte| byte == b'\n').count();
    }
}

fn each_block(input: &mut dyn Read, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    while let block @ [_, ..] = input.fill_buf()? {
        visit(block);
        let length = block.len();
        input.consume(length);
    }
    Ok(())
}

/// The checksum of a file's text after its first `skipped` bytes.
fn checksum_after(path: &Path, encoding: Option<Encoding>, skipped: u64) -> io::Result<u32> {
    let (mut input, mut checksum) = (Input::open_in(path, encoding)?, Crc::new());
    each_block(&mut input.by_ref().take(skipped), |_| {})?;
    each_block(&mut input, |block| checksum.update(block))?;
    Ok(checksum.sum())
}
