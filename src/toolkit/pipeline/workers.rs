//! The threads that work on batches of games.
//!
//! Each worker reads its own chunk, in turn, so that the text is still in its cache when it parses
//! it. During its turn it also reserves a place in the queue of results, which keeps their order.
//!
//! Nothing here knows the type of the caller's values, so it is compiled once for all callers. The
//! caller keeps the values of each batch under the batch's id.

use std::{
    io,
    sync::{
        Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use super::{
    Pipeline,
    feed::{Feed, Load},
};
use crate::{
    ByColor,
    pgn::{
        Error, RawGame,
        input::chunk::{CHUNK_BYTES, Chunk},
    },
    text::excerpt,
};

/// More of them for one game would tell nothing new.
const MOST_WARNINGS: usize = 100;
/// So many batches may wait in the queue, beyond one for each thread.
const SPARE_BATCHES: usize = 4;

/// Works on a game, keeps any value, and says whether there was one.
pub(crate) type Work<'a> =
    dyn FnMut(&RawGame<'_>, &mut dyn FnMut(Error)) -> Result<bool, Error> + 'a;
/// Takes a batch's id, and calls its second argument with the [`Work`] for that batch.
pub(super) type WithWork<'a> = dyn Fn(u64, &mut dyn FnMut(&mut Work<'_>)) + Sync + 'a;

pub(super) struct Batch {
    pub(super) id: u64,
    pub(super) load: Load,
    /// How many games it spans.
    pub(super) games: u64,
    /// Of the games that gave a value or a fault.
    pub(super) outcomes: Vec<Outcome>,
}

pub(super) struct Outcome {
    /// The game's index in its batch.
    pub(super) index: u64,
    pub(super) has_value: bool,
    pub(super) faults: Option<Box<Faults>>,
}

pub(super) struct Faults {
    pub(super) players: Option<ByColor<String>>,
    pub(super) warnings: Vec<Error>,
    pub(super) error: Option<Error>,
}

/// Gives `deliver` the batches in the order of the input. The threads end when it returns.
pub(super) fn run(
    mut feed: Feed<'_>,
    with_work: &WithWork<'_>,
    deliver: &mut dyn FnMut(&mut dyn Iterator<Item = Batch>) -> io::Result<()>,
) -> io::Result<()> {
    let (pipeline, threads) = (feed.pipeline, feed.pipeline.thread_count());
    // Only on one thread is a game's number known before it is worked on.
    if threads == 1 || !pipeline.numbers.is_empty() {
        let (mut chunk, last) = (Chunk::default(), pipeline.last_number());
        return deliver(&mut (0..).map_while(|id| {
            let load = (feed.games < last).then(|| feed.next(&mut chunk))??;
            let batch = process(id, load, &mut chunk, pipeline, feed.games, with_work);
            feed.games += batch.games;
            Some(batch)
        }));
    }
    let turn = Mutex::new((feed, 0));
    thread::scope(|scope| {
        let (places, queue) = sync_channel(threads + SPARE_BATCHES);
        for _ in 0..threads {
            let (turn, places) = (&turn, places.clone());
            thread::Builder::new().spawn_scoped(scope, move || work(turn, &places, with_work))?;
        }
        drop(places);
        deliver(&mut queue.into_iter().map_while(|place: Receiver<_>| place.recv().ok()))
    })
}

/// Ends with the input, or as soon as nobody waits for the results. `turn` has the last batch's id.
fn work(
    turn: &Mutex<(Feed<'_>, u64)>,
    places: &SyncSender<Receiver<Batch>>,
    with_work: &WithWork<'_>,
) -> Option<()> {
    let mut chunk = Chunk::default();
    loop {
        let mut turn = turn.lock().ok()?;
        turn.1 += 1;
        let (load, pipeline, id) = (turn.0.next(&mut chunk)?, turn.0.pipeline, turn.1);
        // A huge game keeps the turn until its result is taken, which bounds the memory.
        let is_huge = chunk.is_oversized() || load.excerpt.text_bytes() > 4 * CHUNK_BYTES;
        let (result, place) = sync_channel(usize::from(!is_huge));
        places.send(place).ok()?;
        let _turn = is_huge.then_some(turn);
        let batch = process(id, load, &mut chunk, pipeline, 0, with_work);
        if is_huge {
            chunk = Chunk::default();
        }
        result.send(batch).ok()?;
    }
}

fn process(
    id: u64,
    mut load: Load,
    chunk: &mut Chunk,
    pipeline: &Pipeline,
    games_before: u64,
    with_work: &WithWork<'_>,
) -> Batch {
    let excerpt = std::mem::take(&mut load.excerpt);
    let (mut games, mut outcomes) = (excerpt.games, Vec::new());
    with_work(id, &mut |work| {
        let mut visit = |index, game: &RawGame<'_>| {
            if pipeline.wants_number(games_before + index + 1) {
                outcomes.extend(outcome(index, &game.in_language(pipeline.language), work));
            }
        };
        excerpt.for_each(&mut visit);
        while chunk.advance() {
            visit(games, &chunk.game());
            games += 1;
        }
    });
    Batch { id, load, games, outcomes }
}

fn outcome(index: u64, game: &RawGame<'_>, work: &mut Work<'_>) -> Option<Outcome> {
    let mut warnings = Vec::new();
    let worked = work(game, &mut |warning| {
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    });
    let (has_value, error) = (matches!(worked, Ok(true)), worked.err());
    // An unwanted game is not replayed. It may be unwanted only because it is cut off, though.
    let due = if has_value { game.warnings() } else { Vec::from_iter(game.unfinished()) };
    for warning in due {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    let has_faults = error.is_some() || !warnings.is_empty();
    let faults = has_faults.then(|| Box::new(Faults { players: players(game), warnings, error }));
    (has_value || has_faults).then_some(Outcome { index, has_value, faults })
}

fn players(game: &RawGame<'_>) -> Option<ByColor<String>> {
    let name = |tag| game.known_tag(tag).map_or("?".into(), |name| excerpt(&name));
    let (white, black) = (name("White"), name("Black"));
    (white != "?" || black != "?").then(|| ByColor::new(white, black))
}
