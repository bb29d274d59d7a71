//! Whole games from the library's reader, and to its writer.

use std::{
    io::{self, Write},
    mem,
    ops::ControlFlow,
    path::PathBuf,
};

use pyo3::{IntoPyObjectExt, prelude::*};
use tabiya::{
    analysis::Scan,
    pgn::{Error, RawGame, Reader, VariantTree},
    toolkit::{Event, Format, Output},
};

use super::{
    node::Handle,
    tree::{fill, game_of, tree_of, unread},
};
use crate::{
    errors::{self, Fault},
    job::{Job, Outbox},
    reading::{Reading, relay},
};

fn read_tree(game: &RawGame<'_>, warn: &mut dyn FnMut(Error)) -> Result<VariantTree, Error> {
    if game.is_variant() {
        // A tree would take any placement, where every other call refuses one that cannot be played.
        game.plies()?;
        game.variant_tree_with_warnings(warn)
    } else {
        game.tree_with_warnings(warn).map(|tree| VariantTree::from(&tree))
    }
}

/// Fills an empty `tabiya.Game` from the text of one game.
#[pyfunction]
pub fn read_text(game: &Handle<'_>, pgn: &str) -> PyResult<()> {
    let (mut reader, mut warnings) = (Reader::new(pgn.as_bytes()), Vec::new());
    // Text in memory can fail only by what it holds.
    let no_pgn =
        |cause: io::Error| Fault { message: cause.to_string(), ..Fault::default() }.into_error();
    let tree = match reader.next_game().map_err(no_pgn)? {
        Some(game) => read_tree(&game, &mut |warning| warnings.push(warning)),
        None => pgn.parse(),
    };
    let tree = tree.map_err(|cause| Fault::in_text(cause).into_error())?;
    if reader.next_game().map_err(no_pgn)?.is_some() {
        return Err(errors::input("the text has more than one game; read_games reads them all"));
    }
    for warning in warnings {
        let warning = Fault::in_text(warning).into_warning().into_value(game.py());
        game.py().import("warnings")?.call_method1("warn", (warning, game.py().None(), 2))?;
    }
    fill(game, tree)
}

/// The PGN of a game whose nodes have not been made, if that holds all of them. It makes a pickle
/// several times smaller.
#[pyfunction]
pub fn unread_text(game: &Handle<'_>) -> Option<String> {
    let tree = unread(game)?;
    let text = tree.to_string();
    let mut again = reread(&text).ok()?;
    again.tags_mut().clone_from(tree.tags());
    (again == *tree).then_some(text)
}

/// The inverse of [`unread_text`].
#[pyfunction]
pub fn restore_unread(game: &Handle<'_>, text: &str) -> PyResult<()> {
    fill(game, reread(text)?)
}

/// Reads a game that was written here, whose warnings were given when it was first read.
fn reread(text: &str) -> PyResult<VariantTree> {
    let mut reader = Reader::new(text.as_bytes());
    let tree = reader.next_game()?.map_or_else(|| text.parse(), |it| read_tree(&it, &mut drop));
    tree.map_err(|cause| {
        errors::input(format_args!("the game would not read back: {}", cause.kind()))
    })
}

/// A game in the standard's export format. With `is_to_keep`, it must read back.
#[pyfunction]
pub fn text_of(game: &Bound<'_, PyAny>, is_to_keep: bool) -> PyResult<String> {
    let text = tree_of(game)?.to_string();
    if is_to_keep {
        reread(&text)?;
    }
    Ok(text)
}

/// The games that have been read from one file, and not yet sent.
#[derive(Default)]
struct Batch {
    file: String,
    trees: Vec<VariantTree>,
}

impl Batch {
    fn send(&mut self, outbox: &Outbox) {
        if !self.trees.is_empty() {
            let Batch { file, trees } = mem::take(self);
            outbox.send_with(|py| {
                let games = trees.into_iter().map(|tree| game_of(py, tree));
                (file, games.collect::<PyResult<Vec<_>>>()?).into_py_any(py)
            });
        }
    }
}

/// A job whose values are a file's name with some of its games.
#[pyfunction]
pub fn start_games(reading: &Reading) -> PyResult<Job> {
    let reading = reading.clone();
    Job::start(move |outbox| {
        let mut batch = Batch::default();
        reading.scan(outbox, |scan| {
            scan.run(
                |game, warn| read_tree(game, warn).map(Some),
                |event| {
                    match &event {
                        Event::Game(_, origin) if origin.file == batch.file => {}
                        Event::Game(_, origin) => {
                            batch.send(outbox);
                            origin.file.clone_into(&mut batch.file);
                        }
                        // The games before a fault go out first, since it may end the job.
                        _ => batch.send(outbox),
                    }
                    Ok(relay(outbox, &event.map(|tree| batch.trees.push(tree))))
                },
            )
        })
    })
}

/// The games in a file, valid or not. A rest that cannot be read counts as one more.
#[pyfunction]
pub fn count_games(py: Python<'_>, path: PathBuf) -> PyResult<u64> {
    let scan = Scan::new([path]).validate(false);
    let found = py.detach(|| scan.run(|_, _| Ok(None::<()>), |_| Ok(ControlFlow::Continue(()))))?;
    Ok(found.games_seen + found.invalid_files.min(found.games_seen))
}

/// Writes games' texts to a file, whole or not at all, and compressed as its name asks.
#[pyfunction]
pub fn write_file(path: PathBuf, texts: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = texts.py();
    Format::choose(Some(&path), None, &[Format::Pgn]).map_err(errors::input)?;
    let mut output = py.detach(|| Output::create(path, &[]))?;
    for text in texts.try_iter()? {
        let text: String = text?.extract()?;
        py.detach(|| output.write_all(text.as_bytes()))?;
    }
    Ok(py.detach(|| output.finish())?)
}
