//! The rows of training batches: small while they wait, and arrays when they leave.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};
use rayon::{ThreadPool, prelude::*};
use tabiya::{
    Color, Move, Position,
    analysis::Rating,
    pgn::{Error, GameResult, RawGame},
};

use super::layout::{MOVES, PLANES, View};

/// Fewer rows than this are not worth a thread.
const LEAST_ROWS_PER_THREAD: usize = 1024;

/// One move of a game. What is unknown is NaN.
#[derive(Clone, Copy)]
pub struct Sample {
    before: [u8; 32],
    mv: Move,
    turn: Color,
    ply: u32,
    pub game: u64,
    points: f32,
    ratings: [f32; 2],
}

impl Sample {
    pub const BYTES: usize = 59;

    pub fn to_bytes(self) -> Vec<u8> {
        let floats = [self.points, self.ratings[0], self.ratings[1]].map(f32::to_le_bytes);
        let (mv, ply, game) =
            (self.mv.pack().to_le_bytes(), self.ply.to_le_bytes(), self.game.to_le_bytes());
        [&self.before[..], &mv, &[self.turn.index() as u8], &ply, &game, floats.as_flattened()]
            .concat()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Sample> {
        fn next<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let bytes = &mut bytes;
        Some(Sample {
            before: next(bytes)?,
            mv: Move::unpack(u16::from_le_bytes(next(bytes)?))?,
            turn: *Color::ALL.get(usize::from(u8::from_le_bytes(next(bytes)?)))?,
            ply: u32::from_le_bytes(next(bytes)?),
            game: u64::from_le_bytes(next(bytes)?),
            points: f32::from_le_bytes(next(bytes)?),
            ratings: [next(bytes)?, next(bytes)?].map(f32::from_le_bytes),
        })
    }
}

/// Adds a sample for each move of the main line but null moves, or none if the game is invalid.
pub fn collect(game: &RawGame<'_>, samples: &mut Vec<Sample>) -> Result<(), Error> {
    let points = match game.result() {
        GameResult::Win(Color::White) => 1.0,
        GameResult::Win(Color::Black) => 0.0,
        GameResult::Draw => 0.5,
        GameResult::Unknown => f32::NAN,
    };
    let ratings =
        Color::ALL.map(|side| Rating::of(game, side).map_or(f32::NAN, |it| it.points() as f32));
    let (earlier, mut ply) = (samples.len(), 0);
    let replayed = game.replay(|position, played| {
        ply += 1;
        samples.extend(played.to_move().map(|mv| Sample {
            before: position.pack(),
            mv,
            turn: position.turn(),
            ply,
            game: 0,
            points,
            ratings,
        }));
    });
    replayed.map(drop).inspect_err(|_| samples.truncate(earlier))
}

/// The rows of one batch, with the arrays that take time to fill.
pub struct Arrays {
    samples: Vec<Sample>,
    planes: Vec<u8>,
    legal: Vec<bool>,
    moves: Vec<i64>,
    clocks: Vec<i64>,
}

impl Arrays {
    pub fn of(samples: Vec<Sample>, flip: bool, pool: &ThreadPool) -> Arrays {
        let rows = samples.len();
        let (mut planes, mut legal) = (vec![0; rows * PLANES * 64], vec![false; rows * MOVES]);
        let (moves, clocks) = pool.install(|| {
            (&samples, planes.par_chunks_mut(PLANES * 64), legal.par_chunks_mut(MOVES))
                .into_par_iter()
                .with_min_len(LEAST_ROWS_PER_THREAD)
                .map(|(sample, planes, legal)| {
                    let position =
                        Position::unpack(sample.before).expect("it was packed from a position");
                    let view = View::new(&position, flip);
                    view.write_planes(planes);
                    view.write_legal(legal);
                    (view.index(sample.mv) as i64, i64::from(position.halfmove_clock()))
                })
                .unzip()
        });
        Arrays { samples, planes, legal, moves, clocks }
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        // The crate panics where NumPy is missing.
        py.import("numpy")?;
        let (dict, rows, each) = (PyDict::new(py), self.samples.len(), || self.samples.iter());
        let floats = |value: fn(&Sample) -> f32| PyArray1::from_iter(py, each().map(value));
        dict.set_item(
            "planes",
            PyArray1::from_vec(py, self.planes).reshape([rows, PLANES, 8, 8])?,
        )?;
        dict.set_item("move", PyArray1::from_vec(py, self.moves))?;
        dict.set_item("legal", PyArray1::from_vec(py, self.legal).reshape([rows, MOVES])?)?;
        dict.set_item("result", floats(|it| it.points))?;
        dict.set_item("white_rating", floats(|it| it.ratings[0]))?;
        dict.set_item("black_rating", floats(|it| it.ratings[1]))?;
        dict.set_item("turn", PyArray1::from_iter(py, each().map(|it| it.turn == Color::White)))?;
        dict.set_item("halfmove_clock", PyArray1::from_vec(py, self.clocks))?;
        dict.set_item("number", PyArray1::from_iter(py, each().map(|it| it.game.cast_signed())))?;
        dict.set_item("ply", PyArray1::from_iter(py, each().map(|it| i64::from(it.ply))))?;
        Ok(dict.into_any().unbind())
    }
}
