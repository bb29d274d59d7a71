//! A reviewed game as plain values.

use std::path::PathBuf;

use pyo3::{IntoPyObjectExt, prelude::*};
use tabiya::{
    CastlingStyle, Color,
    analysis::review::{Phase, Review, Reviewer, Step},
};

use crate::{
    chess::Move,
    engine::{Bounds, Settings},
    errors,
    job::{Job, thread_count},
    pgn::{game_of, tree_of},
    values::Score,
};

/// The fields of `tabiya.Step`.
#[derive(IntoPyObject)]
struct StepValues {
    ply: usize,
    color: bool,
    fen_before: String,
    #[pyo3(item("move"))]
    played: Move,
    san: String,
    clock: Option<f64>,
    phase_before: String,
    before: Option<Score>,
    after: Option<Score>,
    loss: f64,
    fault: Option<String>,
    cause: Option<String>,
    explanation: Option<String>,
    better: Vec<Move>,
}

impl StepValues {
    fn of(step: &Step, ply: usize, style: CastlingStyle) -> StepValues {
        let position = step.position();
        StepValues {
            ply,
            color: position.turn() == Color::White,
            fen_before: position.to_string(),
            played: Move::of(step.ply(), position, style),
            san: step.ply().san(position).to_string(),
            clock: step.clock().map(|time| time.as_secs_f64()),
            phase_before: Phase::of(position).to_string(),
            before: step.before().eval().map(Score::from),
            after: step.after().eval().map(Score::from),
            loss: step.loss(),
            fault: step.fault().map(|fault| fault.to_string().to_lowercase()),
            cause: step.cause().map(|it| it.to_string()),
            explanation: step.explanation().map(ToString::to_string),
            better: Move::line(position, step.better(), style),
        }
    }
}

fn values(py: Python<'_>, review: &Review, style: CastlingStyle) -> PyResult<Py<PyAny>> {
    let steps = review.steps().iter().zip(1..).map(|(step, ply)| StepValues::of(step, ply, style));
    let [white, black] = Color::ALL.map(|side| review.accuracy(side));
    let annotated = game_of(py, (&review.annotated()).into())?;
    (review.engine(), steps.collect::<Vec<_>>(), white, black, annotated).into_py_any(py)
}

/// A job whose value is the engine's name, the steps, both accuracies and the annotated game.
#[pyfunction]
pub fn start_review(
    game: &Bound<'_, PyAny>,
    engine: Option<PathBuf>,
    bounds: Bounds,
    threads: Option<i64>,
) -> PyResult<Job> {
    let general = tree_of(game)?;
    let refusal = || errors::input("only games of standard chess and Chess960 can be reviewed");
    let (tree, style) =
        (general.to_standard().ok_or_else(refusal)?, general.start().castling_style);
    let limits = bounds.or_usual()?;
    let (settings, engines) = (Settings::of_program(engine), thread_count(threads)?);
    Job::start(move |outbox| {
        outbox.set_total(tree.mainline().count() as u64 + 1);
        let mut reviewer = Reviewer::with_engines(engines, limits, || settings.open())?;
        let reviewed = reviewer.review_with(tree, &outbox.control, &|| outbox.advance(1));
        let review = reviewed.map_err(errors::engine)?;
        outbox.send_with(move |py| values(py, &review, style));
        Ok(())
    })
}
