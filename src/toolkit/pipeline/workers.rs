//! The threads that work on batches of games.
//!
//! Each worker reads its own chunk, in turn, so that the text is still in its cache when it parses
//! it. While it has its turn it also takes a place in the queue of results.
//!
//! Nothing here knows the type of the caller's values, so it is compiled once for all callers. The
//! values of a batch wait in a numbered slot, which the caller keeps.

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
    feed::{Fed, Feed, Load},
    guide::read_game,
};
use crate::{
    ByColor,
    pgn::{
        Error, ErrorKind, RawGame,
        input::{chunk::CHUNK_BYTES, frame::Frame},
    },
    text::excerpt,
};

/// More of them for one game would tell nothing new.
const MOST_WARNINGS: usize = 100;
/// So many batches may wait in the queue, beyond one for each thread.
const SPARE_BATCHES: usize = 4;

/// Works on a game, keeps any value, and says whether there was one.
pub(super) type Work<'a> =
    dyn FnMut(&RawGame<'_>, &mut dyn FnMut(Error)) -> Result<bool, Error> + 'a;
/// Calls its second argument with the [`Work`] that keeps values in the slot of the given number.
pub(super) type WithSlot<'a> = dyn Fn(usize, &mut dyn FnMut(&mut Work<'_>)) + Sync + 'a;

pub(super) struct Batch {
    pub(super) fed: Fed,
    pub(super) games: Vec<Outcome>,
    /// How many games a guide has passed over after those.
    pub(super) passed: u64,
    pub(super) bytes_read: u64,
    pub(super) slot: usize,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// How many games a guide has passed over before this one.
    pub(super) passed: u64,
    pub(super) has_value: bool,
    pub(super) faults: Option<Box<Faults>>,
}

pub(super) struct Faults {
    pub(super) players: Option<ByColor<String>>,
    pub(super) warnings: Vec<Error>,
    pub(super) error: Option<Error>,
}

/// A batch only starts once it is in the queue, so a slot is needed for each place in the queue and
/// for the batch that is being delivered.
pub(super) fn slots_for(threads: usize) -> usize {
    threads + SPARE_BATCHES + 1
}

/// Gives `deliver` the batches in the order of the input. The threads end when it returns.
pub(super) fn run(
    mut feed: Feed<'_>,
    threads: usize,
    with_slot: &WithSlot<'_>,
    deliver: &mut dyn FnMut(&mut dyn Iterator<Item = Batch>) -> io::Result<()>,
) -> io::Result<()> {
    if threads == 1 {
        let mut load = Load::default();
        return deliver(&mut std::iter::from_fn(|| {
            let fed = feed.next(&mut load)?;
            let (games, passed) = process(&mut load, feed.settings, 0, with_slot);
            Some(Batch { fed, games, passed, bytes_read: feed.bytes_read(), slot: 0 })
        }));
    }
    let turn = Mutex::new(Turn { feed, slots: (0..slots_for(threads)).cycle() });
    thread::scope(|scope| {
        let (places, queue) = sync_channel(threads + SPARE_BATCHES);
        for _ in 0..threads {
            let (turn, places) = (&turn, places.clone());
            thread::Builder::new().spawn_scoped(scope, move || work(turn, &places, with_slot))?;
        }
        drop(places);
        deliver(&mut queue.into_iter().map_while(|place: Receiver<_>| place.recv().ok()))
    })
}

/// What only one worker at a time may use.
struct Turn<'a> {
    feed: Feed<'a>,
    slots: std::iter::Cycle<std::ops::Range<usize>>,
}

/// Ends with the input, or as soon as nobody waits for the results.
fn work(
    turn: &Mutex<Turn<'_>>,
    places: &SyncSender<Receiver<Batch>>,
    with_slot: &WithSlot<'_>,
) -> Option<()> {
    let mut load = Load::default();
    loop {
        let mut turn = turn.lock().ok()?;
        let (fed, bytes_read) = (turn.feed.next(&mut load)?, turn.feed.bytes_read());
        let (settings, slot) = (turn.feed.settings, turn.slots.next()?);
        // A huge game keeps the turn until its result is taken, which bounds the memory.
        let is_huge = load.chunk.is_oversized() || load.picks.bytes() > 4 * CHUNK_BYTES;
        let (result, place) = sync_channel(usize::from(!is_huge));
        places.send(place).ok()?;
        let _turn = is_huge.then_some(turn);
        let (games, passed) = process(&mut load, settings, slot, with_slot);
        if is_huge {
            load = Load::default();
        }
        result.send(Batch { fed, games, passed, bytes_read, slot }).ok()?;
    }
}

/// Also returns how many games were passed over at the end.
fn process(
    Load { chunk, picks }: &mut Load,
    Pipeline { language, guide, .. }: &Pipeline,
    slot: usize,
    with_slot: &WithSlot<'_>,
) -> (Vec<Outcome>, u64) {
    let (mut games, mut frame) = (Vec::new(), Frame::default());
    let pass = |games| guide.iter().filter(|_| games > 0).for_each(|guide| guide.pass(games));
    with_slot(slot, &mut |work| {
        while chunk.advance() {
            games.push(outcome(&chunk.game().in_language(*language), work));
        }
        for pick in &picks.games {
            pass(pick.passed);
            let read = |game: &RawGame<'_>| outcome(&game.in_language(*language), work);
            let outcome = read_game(&picks.text[pick.text.clone()], pick.start, &mut frame, read);
            games.push(Outcome { passed: pick.passed, ..outcome.unwrap_or_default() });
        }
    });
    pass(picks.passed_after);
    (games, picks.passed_after)
}

fn outcome(game: &RawGame<'_>, work: &mut Work<'_>) -> Outcome {
    let mut warnings = Vec::new();
    let worked = work(game, &mut |warning| {
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    });
    let (has_value, error) = (matches!(worked, Ok(true)), worked.err());
    // A lesson's diagram has no position to work on, but nothing is wrong with it.
    let is_diagram = error.as_ref().is_some_and(|it| matches!(it.kind(), ErrorKind::Fen(_)))
        && game.is_diagram();
    let error = error.filter(|_| !is_diagram);
    // What a game has lost may be the very reason why it is invalid or unwanted.
    let is_due =
        |warning: &Error| has_value || is_diagram || *warning.kind() == ErrorKind::Unfinished;
    for warning in game.warnings().into_iter().filter(is_due) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    let has_faults = error.is_some() || !warnings.is_empty();
    let faults = has_faults.then(|| Box::new(Faults { players: players(game), warnings, error }));
    Outcome { passed: 0, has_value, faults }
}

fn players(game: &RawGame<'_>) -> Option<ByColor<String>> {
    let name = |tag| game.known_tag(tag).map_or("?".into(), |name| excerpt(&name));
    let (white, black) = (name("White"), name("Black"));
    (white != "?" || black != "?").then(|| ByColor::new(white, black))
}
