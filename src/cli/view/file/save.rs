//! Puts an edited game in its place, and leaves every byte that was not edited as it is.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::Path,
    sync::PoisonError,
};

use tabiya::{
    pgn::{Reader, VariantTree},
    toolkit::{FileStamp, Input, Output, is_compressed, paths::resolved, with_lock},
};

use super::{Bookmark, GameFile, bytes_at, changed};

impl GameFile {
    /// Writes `tree` over the game at `entry`, and returns where it is now.
    ///
    /// The file keeps its line ends and its code page. It is replaced whole or not at all.
    pub(crate) fn replace(&self, entry: &Bookmark, tree: &VariantTree) -> io::Result<Bookmark> {
        with_lock(&self.path, || self.rewrite(entry, tree))?;
        self.entry(entry.number)
    }

    fn rewrite(&self, entry: &Bookmark, tree: &VariantTree) -> io::Result<()> {
        self.require_unchanged()?;
        let old_text = self.text_of(entry)?;
        let (place, old_bytes) = self.place_of(entry, &old_text)?;
        let mut file = File::open(&self.path)?;
        let line_end = line_end_of(if old_text.contains(&b'\n') {
            old_text.clone()
        } else {
            bytes_at(&mut file, 0..1 << 16)?
        });
        let mut reader = Reader::new(old_text.as_slice()).language(self.language_of(&old_text));
        let game = reader.next_game()?.ok_or_else(changed)?;
        let edited = game.with_edits(tree, line_end).ok_or_else(|| {
            io::Error::other("the edit does not fit into the game as the file has written it")
        })?;
        let gains_tags = game.tags().next().is_none() && edited.starts_with(b"[");
        let (above, rest) = old_text.split_at(game.offset() as usize);
        let text = [above, &edited, &rest[game.bytes().len()..]].concat();
        let is_utf8 = old_bytes == old_text && !old_text.is_ascii();
        let bytes = if is_utf8 || text.is_ascii() { text } else { self.encoded(text)? };

        let mut output = Output::create(&self.path, &[])?;
        file.rewind()?;
        io::copy(&mut (&file).take(place.start), &mut output)?;
        // Games without tags can share a line, but one with tags needs lines of its own.
        let before = bytes_at(&mut file, place.start.saturating_sub(3)..place.start)?;
        let starts_line = matches!(before[..], [] | [.., b'\n' | b'\r'] | [0xef, 0xbb, 0xbf]);
        let after = bytes_at(&mut file, place.end..place.end + 80)?;
        let ends_line =
            matches!(after.iter().find(|it| !b" \t".contains(it)), None | Some(b'\n' | b'\r'));
        let gap = |is_there: bool| {
            line_end.repeat(if is_there || !gains_tags { 0 } else { 2 }).into_bytes()
        };
        output.write_all(&[gap(starts_line), bytes, gap(ends_line)].concat())?;
        file.seek(SeekFrom::Start(place.end))?;
        io::copy(&mut file, &mut output)?;
        drop(file);
        self.require_unchanged()?;
        output.finish()?;
        self.restamp()
    }

    /// UTF-8 text in the file's code page.
    fn encoded(&self, text: Vec<u8>) -> io::Result<Vec<u8>> {
        let mut input = Input::open(&self.path)?;
        if self.reading.encoding.is_none() {
            io::copy(&mut input, &mut io::sink())?;
        }
        let Some(encoding) = self.reading.encoding.or(input.guess()) else {
            return Ok(text);
        };
        let lacking = || io::Error::other(format!("the file's {encoding} lacks a character"));
        encoding.encode(&String::from_utf8_lossy(&text)).ok_or_else(lacking)
    }

    /// Runs `write`, which adds to the file at `path`. If that is this one, the change is our own.
    pub(crate) fn while_adding_to<T>(
        &self,
        path: &Path,
        write: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        let is_own = resolved(path) == resolved(&self.path) && self.require_unchanged().is_ok();
        let written = write()?;
        if is_own {
            self.restamp()?;
        }
        Ok(written)
    }

    fn require_unchanged(&self) -> io::Result<()> {
        let known = *self.stamp.lock().unwrap_or_else(PoisonError::into_inner);
        if FileStamp::of(&self.path)? == known { Ok(()) } else { Err(changed()) }
    }

    fn restamp(&self) -> io::Result<()> {
        *self.stamp.lock().unwrap_or_else(PoisonError::into_inner) = FileStamp::of(&self.path)?;
        Ok(())
    }

    /// Where the bytes of the game with `text` are in the file itself, and those bytes.
    fn place_of(&self, entry: &Bookmark, text: &[u8]) -> io::Result<(Range<u64>, Vec<u8>)> {
        let unsupported =
            || io::Error::other("a compressed, mailed or UTF-16 file cannot be changed in place");
        if is_compressed(&self.path) {
            return Err(unsupported());
        }
        let mut reader = Reader::new(File::open(&self.path)?);
        for _ in 1..entry.number {
            reader.next_game().map_err(|_| unsupported())?;
        }
        let game = reader.next_game().ok().flatten().ok_or_else(unsupported)?;
        let place = game.offset()..game.offset() + game.bytes().len() as u64;
        let bytes = bytes_at(&mut File::open(&self.path)?, place.clone())?;
        // A code page changes nothing but the bytes beyond ASCII.
        let is_ascii = |byte: &&u8| byte.is_ascii();
        if bytes.iter().filter(is_ascii).eq(text.iter().filter(is_ascii)) {
            Ok((place, bytes))
        } else {
            Err(unsupported())
        }
    }
}

/// That of the first line.
fn line_end_of(text: Vec<u8>) -> &'static str {
    let has_crlf = memchr::memchr(b'\n', &text).is_some_and(|end| text[..end].ends_with(b"\r"));
    if has_crlf { "\r\n" } else { "\n" }
}
