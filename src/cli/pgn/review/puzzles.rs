//! The file of `--puzzles`, which grows from run to run.

use std::{
    collections::HashSet,
    io::{self, Read, Write},
    path::Path,
};

use tabiya::{
    pgn::{GameTree, Reader},
    toolkit::{Input, Output, paths::named, with_lock},
};

use crate::cli::{
    reading::Reading,
    status::{counted, diagnose},
};

/// Writes the games that the file at `path` has, and then each puzzle whose position is new.
pub(super) fn save(
    puzzles: &[GameTree],
    mut output: Output,
    path: &Path,
    reading: &Reading,
) -> io::Result<()> {
    let added = with_lock(path, || {
        let mut old = Vec::new();
        if output.draft().is_some() && path.metadata().is_ok_and(|it| it.len() > 0) {
            Input::open(path)?.read_to_end(&mut old).map_err(|cause| named(path, &cause))?;
        }
        let (mut games, mut known) = (Reader::new(old.as_slice()), HashSet::new());
        while let Some(game) = games.next_game()? {
            known.extend(game.start().ok().map(|start| start.zobrist()));
        }
        let new: Vec<_> = puzzles.iter().filter(|it| known.insert(it.start().zobrist())).collect();
        if !new.is_empty() {
            let line_ends = old.iter().rev().take(2).take_while(|&&byte| byte == b'\n').count();
            output.write_all(&old)?;
            output.write_all(if old.is_empty() { b"" } else { &b"\n\n"[line_ends..] })?;
            for puzzle in &new {
                write!(output, "{}", puzzle.in_language(reading.language))?;
            }
            output.finish()?;
        }
        io::Result::Ok(new.len())
    })?;
    let found = counted(puzzles.len() as u64, "puzzle");
    diagnose(match added {
        0 if puzzles.is_empty() => format!("{found} found, so none is written"),
        _ if added == puzzles.len() => format!("{found} found"),
        _ => format!("{found} found, {added} of them new"),
    });
    Ok(())
}
