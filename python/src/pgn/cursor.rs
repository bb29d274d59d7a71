//! The board on which a reader or a traversal plays.

use std::mem;

use pyo3::{intern, prelude::*};
use tabiya::variant::VariantPosition;

use crate::chess::{Line, play};

#[allow(clippy::large_enum_variant, reason = "there is one for a whole game")]
pub enum Cursor<'py> {
    /// No Python code looks at it, so the position and those before it are enough.
    Hidden(VariantPosition, Vec<VariantPosition>),
    Shown(Bound<'py, PyAny>),
}

/// Where a line stood when a variation interrupted it.
pub enum Bookmark<'py> {
    /// The plies before its last move, and the positions before and after that.
    Hidden(usize, Box<[VariantPosition; 2]>),
    Shown(Bound<'py, PyAny>),
}

impl<'py> Cursor<'py> {
    pub fn hidden(board: &Bound<'py, PyAny>) -> PyResult<Cursor<'py>> {
        let mut start = board.extract::<Line>()?.position;
        start.setup.castling_rooks = start.castling_rooks();
        Ok(Cursor::Hidden(start, Vec::with_capacity(128)))
    }

    pub fn read<T>(&self, read: impl FnOnce(&VariantPosition) -> PyResult<T>) -> PyResult<T> {
        match self {
            Cursor::Hidden(position, _) => read(position),
            Cursor::Shown(board) => read(&board.extract::<Line>()?.position),
        }
    }

    /// A visitor with a method that takes a board always has one that is shown.
    pub fn board(&self) -> Option<&Bound<'py, PyAny>> {
        if let Cursor::Shown(board) = self { Some(board) } else { None }
    }

    pub fn push(&mut self, mv: &Bound<'py, PyAny>) -> PyResult<()> {
        match self {
            Cursor::Hidden(position, past) => {
                let before = *position;
                play::play(position, mv.extract()?)?;
                past.push(before);
            }
            Cursor::Shown(board) => drop(board.call_method1(intern!(mv.py(), "push"), (mv,))?),
        }
        Ok(())
    }

    pub fn pop(&mut self) -> PyResult<()> {
        match self {
            Cursor::Hidden(position, past) => *position = past.pop().unwrap_or(*position),
            Cursor::Shown(board) => drop(board.call_method0(intern!(board.py(), "pop"))?),
        }
        Ok(())
    }

    pub fn has_moves(&self) -> PyResult<bool> {
        Ok(match self {
            Cursor::Hidden(_, past) => !past.is_empty(),
            Cursor::Shown(board) => board.extract::<Line>()?.last().is_some(),
        })
    }

    /// Goes back before the last move. A board that was shown stays as it is.
    pub fn branch(&mut self) -> PyResult<Bookmark<'py>> {
        let bookmark = match self {
            Cursor::Hidden(position, past) => {
                let before = past.last().unwrap_or(position);
                Bookmark::Hidden(past.len().saturating_sub(1), Box::new([*before, *position]))
            }
            Cursor::Shown(board) => {
                let copy = board.call_method0(intern!(board.py(), "copy"))?;
                Bookmark::Shown(mem::replace(board, copy))
            }
        };
        self.pop().map(|()| bookmark)
    }

    pub fn resume(&mut self, bookmark: Bookmark<'py>) {
        match (self, bookmark) {
            (Cursor::Hidden(position, past), Bookmark::Hidden(plies, last)) => {
                past.truncate(plies);
                past.push(last[0]);
                *position = last[1];
            }
            (cursor, Bookmark::Shown(board)) => *cursor = Cursor::Shown(board),
            (Cursor::Shown(_), Bookmark::Hidden(..)) => unreachable!("a cursor keeps its kind"),
        }
    }
}
