//! A board and a `Limit` as a request, and the engine's words about it as Python's values.

use std::time::Duration;

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString},
};
use tabiya::{
    ByColor, CastlingStyle, Color, Score,
    uci::{Fact, Request},
    variant::{Rules, VariantPosition},
};

use crate::{
    chess::{Line, Move, fen, play, san},
    errors,
};

/// The flags of `Info`.
const SCORE: u32 = 2;
const PV: u32 = 4;
const REFUTATION: u32 = 8;
const CURRENT_LINE: u32 = 16;

/// The attributes of a `Limit`. People write counts as floats too, such as `1e6`.
#[derive(Default, FromPyObject)]
struct Limit {
    time: Option<f64>,
    depth: Option<f64>,
    nodes: Option<f64>,
    mate: Option<f64>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<f64>,
}

/// One search, which later changes to its board do not touch.
#[pyclass(frozen, module = "tabiya._native.uci")]
pub struct Search {
    pub request: Request,
    pub position: VariantPosition,
    wanted: u32,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (board, limit, root_moves, options, info, *, may_ponder=false, is_analysis=false, lines=None))]
    #[expect(clippy::too_many_arguments, reason = "they are those of `play` and `analysis`")]
    fn new(
        board: &Bound<'_, PyAny>,
        limit: Option<Limit>,
        root_moves: Option<&Bound<'_, PyAny>>,
        options: Vec<(String, String)>,
        info: u32,
        may_ponder: bool,
        is_analysis: bool,
        lines: Option<i64>,
    ) -> PyResult<Search> {
        let line: Line = board.extract()?;
        let mut request = limit.as_ref().map_or_else(|| Ok(Request::default()), Limit::request)?;
        (request.start, request.moves) = history(&line);
        request.is_chess960 = line.position.castling_style == CastlingStyle::Chess960;
        request.variant = Some(board.getattr("uci_variant")?.extract()?).filter(|it| it != "chess");
        (request.is_infinite, request.options) = (limit.is_none(), options);
        (request.may_ponder, request.is_analysis) = (may_ponder, is_analysis);
        request.lines = lines.map(|lines| lines.try_into().unwrap_or(0));
        if let Some(moves) = root_moves {
            for mv in moves.try_iter()? {
                request.first_moves.push(mv?.extract::<Move>()?.to_string());
            }
            if request.first_moves.is_empty() {
                request.first_moves.push(Move::NULL.to_string());
            }
        }
        Ok(Search { request, position: line.position, wanted: info })
    }
}

impl Limit {
    fn request(&self) -> PyResult<Request> {
        let time = |seconds: Option<f64>| {
            let time = seconds.map(|it| Duration::try_from_secs_f64(it.clamp(0.0, f64::MAX)));
            time.transpose().map_err(|_| errors::argument("limit", "expected a number of seconds"))
        };
        let mut request = Request::default();
        request.clocks = ByColor::new(time(self.white_clock)?, time(self.black_clock)?);
        request.increments = ByColor::new(time(self.white_inc)?, time(self.black_inc)?);
        request.move_time = time(self.time)?;
        request.nodes = self.nodes.map(|nodes| nodes as u64);
        [request.depth, request.mate, request.moves_to_go] =
            [self.depth, self.mate, self.remaining_moves].map(|count| count.map(|it| it as u32));
        Ok(request)
    }
}

/// The start and the moves. An engine can follow neither a null move nor an edit of the board, so
/// after one it gets the position alone.
fn history(line: &Line) -> (Option<String>, Vec<String>) {
    let (root, moves) = (line.root(), line.moves());
    let end = moves
        .iter()
        .try_fold(root, |position, &mv| play::after(&position, mv).ok().filter(|_| !mv.is_null()));
    let (start, moves) =
        if end == Some(line.position) { (root, moves) } else { (line.position, Vec::new()) };
    let shredder = start.castling_style == CastlingStyle::Chess960;
    let options =
        fen::Options { shredder, en_passant: fen::EnPassant::Always, ..Default::default() };
    let text = fen::write(&start, options);
    let is_usual =
        start.rules == Rules::Standard && text == tabiya::Position::default().to_string();
    ((!is_usual).then_some(text), moves.iter().map(Move::to_string).collect())
}

impl Search {
    /// The wanted facts as an `InfoDict`. A line with an illegal move is left out.
    pub fn info(&self, py: Python<'_>, facts: &[Fact<'_>]) -> PyResult<Py<PyAny>> {
        let (info, wants) = (PyDict::new(py), |flag| self.wanted & flag != 0);
        let turn = self.position.turn() == Color::White;
        for fact in facts.iter().filter(|_| self.wanted != 0) {
            match *fact {
                Fact::Count(name, count) => info.set_item(PyString::intern(py, name), count)?,
                Fact::Time(time) => info.set_item("time", time.as_millis() as f64 / 1e3)?,
                Fact::Branching(factor) => info.set_item("ebf", factor)?,
                Fact::Text(text) => info.set_item("string", text)?,
                Fact::Wdl([wins, draws, losses]) => {
                    let wdl = module(py)?.call_method1("Wdl", (wins, draws, losses))?;
                    info.set_item("wdl", module(py)?.call_method1("PovWdl", (wdl, turn))?)?;
                }
                Fact::Score(score) if wants(SCORE) => {
                    for (bound, name) in
                        [(Fact::LowerBound, "lowerbound"), (Fact::UpperBound, "upperbound")]
                    {
                        if facts.contains(&bound) {
                            info.set_item(name, true)?;
                        }
                    }
                    let score = match score {
                        Score::Centipawns(lead) => module(py)?.call_method1("Cp", (lead,))?,
                        Score::Mate(moves) => module(py)?.call_method1("Mate", (moves,))?,
                    };
                    info.set_item("score", module(py)?.call_method1("PovScore", (score, turn))?)?;
                }
                Fact::CurrentMove(text) if let Ok(mv) = Move::from_uci(text) => {
                    info.set_item("currmove", mv)?;
                }
                Fact::Pv(ref texts)
                    if wants(PV)
                        && let Ok(line) = self.line(texts) =>
                {
                    info.set_item("pv", line)?;
                }
                Fact::CurrentLine(thread, ref texts)
                    if wants(CURRENT_LINE)
                        && let Ok(line) = self.line(texts) =>
                {
                    inner(&info, "currline")?.set_item(thread, line)?;
                }
                Fact::Refutation(ref texts)
                    if wants(REFUTATION)
                        && let Ok([refuted, line @ ..]) = self.line(texts).as_deref() =>
                {
                    inner(&info, "refutation")?.set_item(*refuted, line.to_vec())?;
                }
                _ => {}
            }
        }
        Ok(info.into_any().unbind())
    }

    /// A wrong move is an error, and a wrong reply is none.
    pub fn best_move(
        &self,
        best: Option<&str>,
        reply: Option<&str>,
    ) -> PyResult<(Option<Move>, Option<Move>)> {
        let Some(best) = best else { return Ok((None, None)) };
        let wrong =
            |cause| errors::engine(format_args!("the engine's best move is wrong: {cause}"));
        let reply = reply.and_then(|reply| self.line(&[best, reply]).ok()?.pop());
        Ok((self.line(&[best]).map_err(wrong)?.pop(), reply))
    }

    fn line(&self, texts: &[&str]) -> PyResult<Vec<Move>> {
        let mut position = self.position;
        let play = |text: &&str| {
            let read = |text: &str| san::read_uci(&position, text);
            let mv = read(text).or_else(|_| read(&text.to_ascii_lowercase()))?;
            position = play::after(&position, mv)?;
            Ok(mv)
        };
        texts.iter().map(play).collect()
    }
}

fn module(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(MODULE.get_or_try_init(py, || py.import("tabiya.chess.engine").map(Bound::unbind))?.bind(py))
}

/// The dict under `key`, which is made if there is none.
fn inner<'py>(info: &Bound<'py, PyDict>, key: &str) -> PyResult<Bound<'py, PyAny>> {
    info.call_method1("setdefault", (key, PyDict::new(info.py())))
}
