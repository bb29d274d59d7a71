//! The reviews of many games as one table.

use std::{num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use pyo3::prelude::*;
use tabiya::{
    ByColor, Color,
    analysis::review::{Review, Reviewer, Step},
    pgn::GameTree,
    toolkit::Event,
};

use crate::{
    arrow::{Rows, Schema},
    columns::Columns,
    engine::{Bounds, Settings},
    errors,
    job::{Job, Outbox, share},
    positions::uci_line,
    reading::{Reading, relay},
};

/// A game to review, with its `game` and `number`.
struct Chosen {
    tree: GameTree,
    numbers: [u64; 2],
}

/// A job whose value is a schema and its rows.
#[pyfunction]
pub fn start_reviews(reading: &Reading, engine: Option<PathBuf>, bounds: Bounds) -> PyResult<Job> {
    let (reading, limits) = (reading.clone(), bounds.or_usual()?);
    let settings = Settings::of_program(engine);
    Job::start(move |outbox| {
        // All are read first, so that an invalid game is not found after hours of search.
        let games = read(&reading, outbox)?;
        outbox.set_total(games.iter().map(|it| it.tree.mainline().count() as u64 + 1).sum());
        let threads = reading.threads.get();
        let each = NonZeroUsize::new(threads / games.len().max(1)).unwrap_or(NonZeroUsize::MIN);
        let open = || Reviewer::with_engines(each, limits.clone(), || settings.open());
        let reviews = share(&games, threads, outbox, open, |reviewer, game| {
            let review =
                reviewer.review_with(game.tree.clone(), &outbox.control, &|| outbox.advance(1));
            Ok(rows(Some(&review.map_err(errors::engine)?), game.numbers)?.0)
        })?;
        let schema = rows(None, [0; 2])?.0.schema();
        let joined =
            reviews.chunks(256).map(|it| arrow_select::concat::concat_batches(&schema, it));
        let joined: Result<Vec<_>, _> = joined.map(|it| it.map(Rows)).collect();
        outbox.send((Schema(schema), joined.map_err(errors::input)?));
        Ok(())
    })
}

fn read(reading: &Reading, outbox: &Outbox) -> PyResult<Vec<Chosen>> {
    let mut games = Vec::new();
    reading.scan(outbox, |scan| {
        // Progress counts positions, not bytes.
        outbox.set_total(0);
        scan.run(
            |game, _| game.tree().map(Some),
            |event| {
                Ok(match event {
                    Event::Game(tree, origin) => {
                        let numbers = [games.len() as u64 + 1, origin.overall_number];
                        games.push(Chosen { tree, numbers });
                        ControlFlow::Continue(())
                    }
                    Event::Progress(_) => relay::<()>(outbox, &Event::Progress(0)),
                    diagnostic => relay(outbox, &diagnostic),
                })
            },
        )
    })?;
    Ok(games)
}

fn rows(review: Option<&Review>, [game, number]: [u64; 2]) -> PyResult<Rows> {
    let steps: Vec<(&Step, i64)> = review.iter().flat_map(|it| it.steps()).zip(1..).collect();
    let [white, black] = Color::ALL.map(|side| review?.accuracy(side));
    let accuracy = ByColor::new(white, black);
    Columns::of(&steps)
        .integers("game", |_| game.try_into().ok())
        .integers("number", |_| number.try_into().ok())
        .integers("ply", |&(_, ply)| Some(ply))
        .score(["engine_eval_before", "engine_mate_before"], |(step, _)| step.before().eval())
        .score(["engine_eval", "engine_mate"], |(step, _)| step.after().eval())
        .floats("loss", |(step, _)| Some(step.loss()))
        .texts("fault", |(step, _)| Some(step.fault()?.to_string().to_lowercase()))
        .texts("cause", |(step, _)| Some(step.cause()?.to_string()))
        .texts("explanation", |(step, _)| Some(step.explanation()?.to_string()))
        .lists("better", |(step, _)| Some(uci_line(step.position(), step.better())))
        .floats("accuracy", |(step, _)| accuracy[step.position().turn()])
        .finish()
}
