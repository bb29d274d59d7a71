//! The `go` command, as the engine reads it.

use std::{iter::Peekable, str::SplitWhitespace, time::Duration};

use super::position::read_move;
use crate::{
    ByColor, Color, Position, UciMove,
    engine::{Clock, Limits},
};

/// The time for a move whose `go` meant to set a limit but gave none that can be used.
const FALLBACK_TIME: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) infinite: bool,
    pub(super) ponder: bool,
    pub(super) perft: Option<u64>,
}

impl Go {
    /// Reads the arguments, and notes what is wrong with them.
    pub(super) fn read(arguments: &str, position: &Position, notes: &mut Vec<String>) -> Go {
        let mut go = Go::default();
        let (mut remaining, mut increments) = (ByColor::default(), ByColor::default());
        let (mut moves_to_go, mut wants_limit) = (None, false);
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                wants_limit = true;
                let number = read_number(&mut words);
                notes.extend(number.is_none().then(|| format!("go {word} needs a number")));
                number
            };
            let count = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
            match word {
                "wtime" => remaining[Color::White] = number().map(Duration::from_millis),
                "btime" => remaining[Color::Black] = number().map(Duration::from_millis),
                "winc" => increments[Color::White] = number().map(Duration::from_millis),
                "binc" => increments[Color::Black] = number().map(Duration::from_millis),
                "movestogo" => moves_to_go = number().map(count),
                "depth" => go.limits.depth = number().map(|plies| count(plies).max(1)),
                "nodes" => go.limits.nodes = number().map(|nodes| nodes.max(1)),
                "mate" => go.limits.mate = number().map(|moves| count(moves).max(1)),
                "movetime" => go.limits.move_time = number().map(Duration::from_millis),
                "perft" => go.perft = number().or(Some(1)),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(text) = words.next_if(|word| word.parse::<UciMove>().is_ok()) {
                        match read_move(position, text) {
                            Ok(mv) => go.limits.moves.push(mv),
                            Err(cause) => notes.push(format!("searchmoves {text}: {cause}")),
                        }
                    }
                }
                _ => {}
            }
        }
        let increment = increments[position.turn()].unwrap_or_default();
        go.limits.clock =
            remaining[position.turn()].map(|remaining| Clock { remaining, increment, moves_to_go });
        if wants_limit && !go.infinite && !is_bounded(&go.limits) {
            go.limits.move_time = Some(FALLBACK_TIME);
        }
        go
    }
}

/// Takes the next word if it is a number. Below zero is zero, and beyond 64 bits is their most.
fn read_number(words: &mut Peekable<SplitWhitespace<'_>>) -> Option<u64> {
    let number = words.peek()?.parse::<f64>().ok().filter(|number| number.is_finite())?;
    words.next();
    Some(number as u64)
}

/// Whether a search ends by itself.
pub(super) fn is_bounded(limits: &Limits) -> bool {
    limits.depth.or(limits.mate).is_some()
        || limits.nodes.is_some()
        || time_allowed(limits).is_some()
}

/// The longest that a search may take.
pub(super) fn time_allowed(limits: &Limits) -> Option<Duration> {
    limits.move_time.into_iter().chain(limits.clock.map(|clock| clock.remaining)).min()
}
