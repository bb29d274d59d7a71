//! Whole columns of positions: their features, their arrays and their evaluations.

use std::sync::Arc;

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyFloat, PyList, PyString},
};
use rayon::prelude::*;
use tabiya::{Game, Position, Score, analysis::Features, engine::Report};

use crate::{
    arrow::{Rows, Schema},
    chess::Line,
    columns::Columns,
    engine::{Bounds, Settings},
    errors::{self, Fault, FenError},
    job::{Job, Outbox, share, thread_count, thread_pool},
    training::layout::{MOVES, PLANES, View},
};

/// So many rows make one record batch, and one piece of work.
const SLICE: usize = 8192;

enum Cell {
    Missing,
    Fen(String),
    Packed(Vec<u8>),
    /// Or why it is no position of standard chess.
    Board(Result<Position, String>),
}

impl Cell {
    fn of(value: &Bound<'_, PyAny>) -> PyResult<Cell> {
        let is_nan = || value.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan());
        Ok(if let Ok(text) = value.cast::<PyString>() {
            Cell::Fen(text.to_string_lossy().into_owned())
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Cell::Packed(bytes.as_bytes().into())
        } else if value.is_none() || is_nan() || value.get_type().name()? == "NAType" {
            Cell::Missing
        } else {
            let wanted =
                |_| PyTypeError::new_err(format!("expected a FEN or a board, not {value:?}"));
            let position = value.extract::<Line>().map_err(wanted)?.to_position();
            Cell::Board(position.map_err(|cause| cause.value(value.py()).to_string()))
        })
    }

    fn position(&self) -> Result<Option<Position>, String> {
        Ok(Some(match self {
            Cell::Missing => return Ok(None),
            Cell::Fen(text) => text.parse().map_err(|cause| format!("{cause}"))?,
            Cell::Packed(bytes) => {
                let packed = bytes[..].try_into().map_err(|_| "a packed position has 32 bytes")?;
                Position::unpack(packed).map_err(|cause| cause.to_string())?
            }
            Cell::Board(position) => position.clone()?,
        }))
    }
}

/// A column of FENs, packed positions, boards and nulls. It is read by the job that works on it.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Positions {
    cells: Arc<Vec<Cell>>,
    skips_errors: bool,
    threads: usize,
}

#[pymethods]
impl Positions {
    #[new]
    fn new(cells: &Bound<'_, PyList>, skips_errors: bool, threads: Option<i64>) -> PyResult<Self> {
        let cells = Arc::new(cells.iter().map(|it| Cell::of(&it)).collect::<PyResult<_>>()?);
        Ok(Positions { cells, skips_errors, threads: thread_count(threads)?.get() })
    }

    /// A job whose value is a schema and its rows.
    fn start_features(&self, columns: Option<Vec<String>>) -> PyResult<Job> {
        let features = columns.map_or_else(|| Ok(Features::default()), Features::new);
        let features = features.map_err(errors::input)?;
        self.start(move |positions, outbox| {
            let batches =
                positions.par_chunks(SLICE).flat_map_iter(|it| features.batch(it).into_arrow());
            let rows: Result<Vec<_>, _> = batches.map(|rows| rows.map(Rows)).collect();
            let schema = arrow_array::RecordBatchReader::schema(&features.batch(&[]).into_arrow());
            outbox.send((Schema(schema), rows.map_err(errors::input)?));
            Ok(())
        })
    }

    /// A job whose value is an array.
    fn start_planes(&self, flip: bool) -> PyResult<Job> {
        self.start_array(vec![PLANES, 8, 8], move |it, row| View::new(it, flip).write_planes(row))
    }

    /// A job whose value is an array.
    fn start_legal_masks(&self, flip: bool) -> PyResult<Job> {
        self.start_array(vec![MOVES], move |it, row| View::new(it, flip).write_legal(row))
    }

    /// A job whose value is a schema and its rows.
    fn start_evaluations(
        &self,
        engine: Option<std::path::PathBuf>,
        bounds: Bounds,
    ) -> PyResult<Job> {
        let (limits, threads) = (bounds.or_usual()?, self.threads);
        let settings = Settings::for_fresh_searches(engine, &limits);
        self.start(move |positions, outbox| {
            outbox.set_total(positions.len() as u64);
            let reports = share(
                positions,
                threads,
                outbox,
                || settings.open(),
                |engine, position| {
                    let report = position.map(|position| {
                        engine.new_game()?;
                        engine.search(&Game::new(position), &limits, &outbox.control, |_| {})
                    });
                    outbox.advance(1);
                    report.transpose().map_err(errors::engine)
                },
            )?;
            let searches: Vec<_> =
                positions.iter().zip(&reports).map(|(a, b)| a.as_ref().zip(b.as_ref())).collect();
            let rows = searches.chunks(SLICE).map(evaluations).collect::<PyResult<Vec<_>>>()?;
            outbox.send((Schema(evaluations(&[])?.0.schema()), rows));
            Ok(())
        })
    }
}

impl Positions {
    /// Every position, for a caller who needs them at once.
    pub fn all(&self) -> PyResult<Vec<Position>> {
        let each = self.cells.iter().enumerate().map(|(row, cell)| {
            cell.position()
                .map_err(|cause| wrong(row, &cause))?
                .ok_or_else(|| wrong(row, "there is no position"))
        });
        each.collect()
    }

    /// Reads the positions, and gives them to `work` in a pool of threads.
    fn start(
        &self,
        work: impl FnOnce(&[Option<Position>], &Outbox) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Job> {
        let Positions { cells, skips_errors, threads } = self.clone();
        Job::start(move |outbox| {
            thread_pool(threads.min(cells.len().div_ceil(SLICE)))?.install(|| {
                let positions: Vec<_> = cells.par_iter().map(|it| it.position().ok()?).collect();
                let absent = cells.iter().enumerate().filter(|&(row, _)| positions[row].is_none());
                for (row, cause) in absent.filter_map(|(row, it)| Some((row, it.position().err()?)))
                {
                    if !skips_errors {
                        return Err(wrong(row, &cause));
                    }
                    let message = format!("the row with index {row}: {cause} (skipped)");
                    outbox.report(Fault { message, ..Fault::default() }.into_warning());
                }
                work(&positions, outbox)
            })
        })
    }

    /// `write` sets what is not zero in a row of this shape.
    fn start_array<T: Element + Copy + Default + Send + 'static>(
        &self,
        shape: Vec<usize>,
        write: impl Fn(&Position, &mut [T]) + Send + Sync + 'static,
    ) -> PyResult<Job> {
        self.start(move |positions, outbox| {
            let (width, mut array) = (shape.iter().product(), Vec::new());
            let cells = positions.len() * width;
            array.try_reserve_exact(cells).map_err(std::io::Error::from)?;
            array.par_extend(rayon::iter::repeat_n(T::default(), cells));
            let rows = array.par_chunks_mut(width).zip(positions);
            rows.for_each(|(row, position)| position.iter().for_each(|it| write(it, row)));
            let shape = [vec![positions.len()], shape].concat();
            outbox.send_with(|py| {
                // The crate panics where NumPy is missing.
                py.import("numpy")?;
                PyArray1::from_vec(py, array).reshape(shape)?.into_py_any(py)
            });
            Ok(())
        })
    }
}

fn wrong(row: usize, cause: &str) -> PyErr {
    FenError::new_err(format!("the row with index {row}: {cause}"))
}

/// Scores are for White, as in every table.
fn evaluations(searches: &[Option<(&Position, &Report)>]) -> PyResult<Rows> {
    let score = |it: &Option<(&Position, &Report)>| {
        it.and_then(|(position, report)| Some((report.lines.first()?.score, position.turn())))
    };
    let white_chances = |(score, turn): (Score, _)| {
        let own = score.winning_chances();
        if turn == tabiya::Color::White { own } else { 100.0 - own }
    };
    let line = |it: &Option<(&Position, &Report)>| {
        it.and_then(|(position, report)| Some(uci_line(position, &report.lines.first()?.moves)))
    };
    Columns::of(searches)
        .score(["eval", "mate"], |it| score(it).map(|(score, turn)| score.for_side(turn)))
        .floats("win_chance", |it| score(it).map(white_chances))
        .texts("best_move", |it| line(it)?.into_iter().next())
        .lists("line", line)
        .integers("depth", |it| it.map(|(_, report)| report.depth.into()))
        .integers("nodes", |it| it.and_then(|(_, report)| report.nodes.try_into().ok()))
        .finish()
}

/// Moves in sequence from `start`, as the column `uci` has them.
pub fn uci_line(start: &Position, moves: &[tabiya::Move]) -> Vec<String> {
    crate::chess::Move::line(start, moves, start.castling_style())
        .iter()
        .map(ToString::to_string)
        .collect()
}
