//! The `go` command, read and written.

use std::{iter::Peekable, str::SplitWhitespace, time::Duration};

use super::position::read_move;
use crate::{
    ByColor, CastlingStyle, Color, Position, UciMove,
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

/// The command for a search within `limits`. Both sides get the same clock.
pub(super) fn write(limits: &Limits, position: &Position, style: CastlingStyle) -> String {
    // To many engines a limit of zero is no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    let remaining =
        limits.clock.map(|clock| milliseconds(clock.remaining.saturating_sub(limits.overhead)));
    let increment = limits.clock.map(|clock| clock.increment.as_millis());
    let numbers = [
        ("wtime", remaining),
        ("btime", remaining),
        ("winc", increment),
        ("binc", increment),
        ("movestogo", limits.clock.and_then(|clock| clock.moves_to_go).map(u128::from)),
        ("depth", limits.depth.map(|plies| plies.max(1).into())),
        ("nodes", limits.nodes.map(|nodes| nodes.max(1).into())),
        ("mate", limits.mate.map(|moves| moves.max(1).into())),
        ("movetime", limits.move_time.map(milliseconds)),
    ];
    let mut words = vec!["go".to_owned()];
    words.extend(numbers.into_iter().filter_map(|(name, it)| Some(format!("{name} {}", it?))));
    let mut moves = limits.moves.iter().filter(|&&mv| position.is_legal(mv)).peekable();
    words.extend(moves.peek().map(|_| "searchmoves".to_owned()));
    words.extend(moves.map(|&mv| position.uci(mv, style).to_string()));
    words.join(" ")
}
