//! The rows of training batches: small while they wait, and arrays when they leave.

use std::{io, thread};

use pyo3::{prelude::*, types::PyDict};
use tabiya::{
    Color, Move, Position,
    analysis::Rating,
    pgn::{Error, GameResult, RawGame},
};

use super::{
    array::Array,
    layout::{MOVES, PLANES, View},
};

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

/// The arrays of one batch, by name.
pub struct Arrays([(&'static str, Array); 10]);

impl Arrays {
    pub fn of(samples: &[Sample], flip: bool, threads: usize) -> io::Result<Arrays> {
        let rows = samples.len();
        let (mut planes, mut legal) = (vec![0; rows * PLANES * 64], vec![false; rows * MOVES]);
        let (mut moves, mut clocks) = (vec![0; rows], vec![0; rows]);
        let share = rows.div_ceil(threads).max(LEAST_ROWS_PER_THREAD);
        let mut parts = (samples.chunks(share).zip(planes.chunks_mut(share * PLANES * 64)))
            .zip(legal.chunks_mut(share * MOVES))
            .zip(moves.chunks_mut(share).zip(clocks.chunks_mut(share)))
            .map(|(((samples, planes), legal), (moves, clocks))| Part {
                samples,
                planes,
                legal,
                moves,
                clocks,
            });
        thread::scope(|scope| {
            let own = parts.next();
            for part in parts {
                thread::Builder::new().spawn_scoped(scope, move || part.fill(flip))?;
            }
            own.into_iter().for_each(|part| part.fill(flip));
            io::Result::Ok(())
        })?;
        let each = || samples.iter();
        Ok(Arrays([
            ("planes", Array::new(planes, &[rows, PLANES, 8, 8])),
            ("move", Array::new(moves, &[rows])),
            ("legal", Array::new(legal, &[rows, MOVES])),
            ("result", Array::flat(each().map(|it| it.points))),
            ("white_rating", Array::flat(each().map(|it| it.ratings[0]))),
            ("black_rating", Array::flat(each().map(|it| it.ratings[1]))),
            ("turn", Array::flat(each().map(|it| it.turn == Color::White))),
            ("halfmove_clock", Array::new(clocks, &[rows])),
            ("number", Array::flat(each().map(|it| it.game.cast_signed()))),
            ("ply", Array::flat(each().map(|it| i64::from(it.ply)))),
        ]))
    }

    pub fn into_dict(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let dict = PyDict::new(py);
        self.0
            .into_iter()
            .try_for_each(|(name, array)| dict.set_item(name, array.into_numpy(py)?))?;
        Ok(dict.into_any().unbind())
    }
}

/// The rows that one thread fills.
struct Part<'a> {
    samples: &'a [Sample],
    planes: &'a mut [u8],
    legal: &'a mut [bool],
    moves: &'a mut [i64],
    clocks: &'a mut [i64],
}

impl Part<'_> {
    fn fill(self, flip: bool) {
        for (row, sample) in self.samples.iter().enumerate() {
            let position = Position::unpack(sample.before).expect("it was packed from a position");
            let view = View::new(&position, flip);
            view.write_planes(&mut self.planes[row * PLANES * 64..][..PLANES * 64]);
            view.write_legal(&mut self.legal[row * MOVES..][..MOVES]);
            self.moves[row] = view.index(sample.mv) as i64;
            self.clocks[row] = position.halfmove_clock().into();
        }
    }
}
