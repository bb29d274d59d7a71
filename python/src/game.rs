//! `Game`, and files of games.

use std::{io::Write, mem, path::PathBuf};

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyList, PyType},
};
use tabiya::{
    CastlingStyle,
    pgn::{Error, GameResult, GameTree, RawGame, Reader, Tags, Variant},
    toolkit::{Event, Output},
};

use crate::{
    chess::Line,
    errors::{self, Fault},
    job::{Job, Outbox},
    node::{Node, add_ply, seconds_left},
    reading::{Reading, relay},
    values::Score,
};

/// A game with its tags, comments and variations. It is also the node before its first move.
///
/// `Game(pgn)` reads the text of one game, `Game()` is empty, and `str(game)` writes PGN.
#[pyclass(frozen, extends = Node, module = "tabiya")]
pub struct Game {
    /// Once it has been asked for, this holds the tags in place of the tree.
    headers: PyOnceLock<Py<PyDict>>,
}

impl Game {
    fn initializer(tree: GameTree) -> PyClassInitializer<Game> {
        PyClassInitializer::from(Node::root(tree)).add_subclass(Game { headers: PyOnceLock::new() })
    }

    pub fn of(py: Python<'_>, tree: GameTree) -> PyResult<Bound<'_, Game>> {
        Bound::new(py, Game::initializer(tree))
    }

    /// A copy of the game as it now is.
    pub fn tree(game: &Bound<'_, Game>) -> PyResult<GameTree> {
        let mut tree = game.as_super().get().read(GameTree::clone);
        if let Some(headers) = game.get().headers.get(game.py()) {
            let pairs = headers.bind(game.py()).items().iter();
            *tree.tags_mut() = pairs.map(|pair| tag(&pair)).collect::<PyResult<Tags>>()?;
        }
        Ok(tree)
    }
}

/// A name and a value from `headers`, where a number is as good as its text.
fn tag(pair: &Bound<'_, PyAny>) -> PyResult<(String, String)> {
    let (name, value): (String, Bound<'_, PyAny>) = pair.extract()?;
    Ok((name, if value.is_none() { "?".to_owned() } else { value.str()?.extract()? }))
}

fn read_one(py: Python<'_>, pgn: &str) -> PyResult<GameTree> {
    let (mut reader, mut warnings) = (Reader::new(pgn.as_bytes()), Vec::new());
    let tree = match reader.next_game()? {
        Some(game) => game.tree_with_warnings(|warning| warnings.push(warning)),
        None => pgn.parse(),
    };
    let tree = tree.map_err(|cause| Fault::in_text(cause).into_error())?;
    if reader.next_game()?.is_some() {
        return Err(errors::input("the text has more than one game; read_games reads them all"));
    }
    for warning in warnings {
        let warning = Fault::in_text(warning).into_warning().into_value(py);
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Ok(tree)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (pgn = None))]
    fn new(py: Python<'_>, pgn: Option<&str>) -> PyResult<PyClassInitializer<Game>> {
        let tree = pgn.map(|pgn| read_one(py, pgn)).transpose()?;
        Ok(Game::initializer(tree.unwrap_or_default()))
    }

    /// The moves played on a board, and the result if the game has ended by itself.
    #[staticmethod]
    fn from_board<'py>(py: Python<'py>, board: Line) -> PyResult<Bound<'py, Game>> {
        let game = board.to_game()?;
        let mut tree = GameTree::new(*game.root());
        game.plies().fold(GameTree::ROOT, |node, (_, ply)| add_ply(&mut tree, node, ply));
        tree.set_result(
            game.position()
                .outcome(game.repetitions())
                .map_or(GameResult::Unknown, GameResult::from),
        );
        if board.style() == CastlingStyle::Chess960 {
            tree.tags_mut().set("Variant", Variant::Chess960.to_string());
        }
        Game::of(py, tree)
    }

    /// The tags, as a dict to read and change. A new `FEN` does not change the starting position.
    #[getter]
    fn headers(this: &Bound<'_, Game>) -> PyResult<Py<PyDict>> {
        let py = this.py();
        let headers = this.get().headers.get_or_try_init(py, || {
            let (tags, headers) =
                (this.as_super().get().read(|it| it.tags().clone()), PyDict::new(py));
            tags.iter().try_for_each(|(name, value)| headers.set_item(name, value))?;
            PyResult::Ok(headers.unbind())
        })?;
        Ok(headers.clone_ref(py))
    }

    /// A new list of the main line's moves.
    #[getter]
    fn moves<'py>(this: &Bound<'py, Game>) -> PyResult<Bound<'py, PyList>> {
        this.as_super().get().mainline_moves(this.py())
    }

    /// For each of `moves`, what people wrote after it.
    #[getter]
    fn comments(this: &Bound<'_, Game>) -> Vec<String> {
        this.as_super().get().along(|tree, id| tree[id].annotations().prose())
    }

    /// For each of `moves`, the seconds that the mover had left, if the game says.
    #[getter]
    fn clocks(this: &Bound<'_, Game>) -> Vec<Option<f64>> {
        this.as_super().get().along(|tree, id| seconds_left(tree[id].annotations()))
    }

    /// For each of `moves`, the evaluation after it for White, if the game says.
    #[getter]
    fn evals(this: &Bound<'_, Game>) -> Vec<Option<Score>> {
        this.as_super().get().along(|tree, id| tree[id].eval().map(Score::from))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Game>) -> PyResult<Bound<'py, PyAny>> {
        this.as_super().get().end().board(this.py())?.call_method0("_repr_svg_")
    }

    fn __str__(this: &Bound<'_, Game>) -> PyResult<String> {
        Ok(Game::tree(this)?.to_string().trim_end().to_owned())
    }

    fn __repr__(this: &Bound<'_, Game>) -> PyResult<String> {
        let tree = Game::tree(this)?;
        let [white, black] = ["White", "Black"].map(|name| tree.tags().get(name).unwrap_or("?"));
        Ok(format!("<Game {white:?} - {black:?}, {}>", tree.result()))
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Game>,
    ) -> PyResult<(Bound<'py, PyType>, (String,), Py<PyDict>)> {
        Ok((this.get_type(), (Game::__str__(this)?,), Game::headers(this)?))
    }

    /// PGN fills in and sorts the tags, so a pickle keeps them beside it.
    fn __setstate__(this: &Bound<'_, Game>, headers: &Bound<'_, PyDict>) -> PyResult<()> {
        let own = Game::headers(this)?.into_bound(this.py());
        own.clear();
        own.update(headers.as_mapping())
    }
}

fn read_tree(game: &RawGame<'_>, warn: &mut dyn FnMut(Error)) -> Result<GameTree, Error> {
    let tree = game.tree_with_warnings(&mut *warn);
    // A pipeline passes over a lesson's diagram in silence, but here it is a game that goes missing.
    tree.inspect_err(|cause| {
        if game.is_diagram() {
            warn(cause.clone());
        }
    })
}

fn send_games(outbox: &Outbox, trees: Vec<GameTree>) {
    if !trees.is_empty() {
        outbox.send_with(|py| {
            let games = trees.into_iter().map(|tree| Game::of(py, tree));
            Ok(PyList::new(py, games.collect::<PyResult<Vec<_>>>()?)?.into_any().unbind())
        });
    }
}

/// A job whose values are lists of games.
#[pyfunction]
pub fn start_games(reading: &Reading) -> PyResult<Job> {
    let reading = reading.clone();
    Job::start(move |outbox| {
        let mut trees = Vec::new();
        reading.scan(outbox, |scan| {
            scan.run(
                |game, warn| read_tree(game, warn).map(Some),
                |event| {
                    // The games before a fault go out first, since it may end the job.
                    if !matches!(event, Event::Game(..)) {
                        send_games(outbox, mem::take(&mut trees));
                    }
                    Ok(relay(outbox, &event.map(|tree| trees.push(tree))))
                },
            )
        })
    })
}

/// Writes texts to a file, whole or not at all, and compressed as its name asks.
#[pyfunction]
pub fn write_file(path: PathBuf, texts: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = texts.py();
    let mut output = py.detach(|| Output::create(path, &[]))?;
    for text in texts.try_iter()? {
        let text: String = text?.extract()?;
        py.detach(|| output.write_all(text.as_bytes()))?;
    }
    Ok(py.detach(|| output.finish())?)
}
