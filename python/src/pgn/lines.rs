//! A text file, line by line.
//!
//! Only `readline` is called, and never beyond a game's end, so `tell` and `seek` work on any file.

use pyo3::{exceptions::PyTypeError, intern, prelude::*, types::PyString};

use super::text;

pub struct Lines<'py> {
    readline: Bound<'py, PyAny>,
    /// With its line end. It is empty at the end of the file.
    pub line: Vec<u8>,
}

impl<'py> Lines<'py> {
    /// At the first line of the next game, if there is one.
    pub fn at_next_game(file: &Bound<'py, PyAny>) -> PyResult<Option<Lines<'py>>> {
        let readline = file.getattr(intern!(file.py(), "readline"))?;
        let mut lines = Lines { readline, line: Vec::with_capacity(256) };
        lines.advance()?;
        let marks = lines.line.chunks(3).take_while(|it| *it == "\u{feff}".as_bytes()).count();
        lines.line.drain(..3 * marks);
        while lines.is_blank() || lines.is_ignored() {
            lines.advance()?;
        }
        Ok((!lines.line.is_empty()).then_some(lines))
    }

    pub fn advance(&mut self) -> PyResult<()> {
        self.readline.py().check_signals()?;
        let line = self.readline.call0()?;
        if !line.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("a PGN file must be opened in text mode"));
        }
        self.line.clear();
        self.line.extend_from_slice(&text::bytes(&line)?);
        Ok(())
    }

    fn is_blank(&self) -> bool {
        !self.line.is_empty() && text::trim_start(&self.line).is_empty()
    }

    fn is_ignored(&self) -> bool {
        matches!(self.line[..], [b'%' | b';', ..])
    }

    /// Whether the game is over at this line, unless a comment is open.
    pub fn ends_game(&self) -> bool {
        text::trim_start(&self.line).is_empty()
    }

    /// Gives `visit` each line that starts as a tag does. One blank line may follow each.
    pub fn tags(&mut self, mut visit: impl FnMut(&[u8]) -> PyResult<()>) -> PyResult<()> {
        let mut follows_blank = false;
        loop {
            if self.line.starts_with(b"[") {
                follows_blank = false;
                visit(&self.line)?;
            } else if !follows_blank && self.is_blank() {
                follows_blank = true;
            } else if !self.is_ignored() {
                return Ok(());
            }
            self.advance()?;
        }
    }

    /// Reads a comment that starts at `from`, and returns it with where the line then goes on.
    pub fn comment(&mut self, mut from: usize) -> PyResult<(Bound<'py, PyAny>, usize)> {
        let (py, mut earlier) = (self.readline.py(), Vec::new());
        from += usize::from(self.line.get(from) == Some(&b' '));
        while from < self.line.len() {
            let rest = &self.line[from..];
            if let Some(length) = rest.iter().position(|&byte| byte == b'}') {
                let mut words = rest[..length].strip_suffix(b" ").unwrap_or(&rest[..length]);
                if !earlier.is_empty() {
                    earlier.extend_from_slice(words);
                    words = &earlier;
                }
                return Ok((text::string(py, words)?, from + length + 1));
            }
            earlier.extend_from_slice(rest);
            self.advance()?;
            from = 0;
        }
        Ok((text::string(py, &earlier)?, from))
    }

    /// Goes to the end of the game without looking at its moves.
    pub fn skip_moves(&mut self) -> PyResult<()> {
        let mut is_in_comment = false;
        while !self.line.is_empty() && (is_in_comment || !self.ends_game()) {
            if is_in_comment || !self.is_ignored() {
                is_in_comment = ends_in_comment(&self.line, is_in_comment);
            }
            self.advance()?;
        }
        Ok(())
    }
}

fn ends_in_comment(line: &[u8], mut is_in_comment: bool) -> bool {
    // Without a `;`, the last brace decides.
    if !line.contains(&b';') {
        let last = line.iter().rfind(|byte| matches!(byte, b'{' | b'}'));
        return last.map_or(is_in_comment, |&brace| brace == b'{');
    }
    for byte in line {
        match byte {
            b'{' | b'}' => is_in_comment = *byte == b'{',
            b';' if !is_in_comment => break,
            _ => {}
        }
    }
    is_in_comment
}
