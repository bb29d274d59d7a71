//! A search, as another engine is told of it.

use std::time::Duration;

use super::super::{go, position::move_texts};
use crate::{ByColor, CastlingStyle, Color, Game, Position, engine::Limits};

/// What a [`Session`](super::Session) asks an engine to search. Positions and moves are in the
/// protocol's own words, so they may be those of any variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The FEN where the game began, unless that is the usual position of standard chess.
    pub start: Option<String>,
    /// The moves since then.
    pub moves: Vec<String>,
    /// Whether castling is written as in Chess960.
    pub is_chess960: bool,
    /// The value of `UCI_Variant`, unless the game is standard chess.
    pub variant: Option<String>,
    /// Whether the engine must first forget its earlier searches.
    pub is_new_game: bool,
    /// Whether this is analysis, and no move in a game.
    pub is_analysis: bool,
    /// Whether [`Session::ponder`](super::Session::ponder) may follow.
    pub may_ponder: bool,
    /// How many of the best moves get a line each, if not the engine's default.
    pub lines: Option<usize>,
    /// Names and values of options, for this search alone.
    pub options: Vec<(String, String)>,
    /// The time that each side has left.
    pub clocks: ByColor<Option<Duration>>,
    /// The time that each side gains with a move.
    pub increments: ByColor<Option<Duration>>,
    /// The moves until the clocks are refilled.
    pub moves_to_go: Option<u32>,
    /// The depth, in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The length of the mate to look for, in moves.
    pub mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// Whether the engine must wait for `stop`.
    pub is_infinite: bool,
    /// The first moves to consider, or none for all.
    pub first_moves: Vec<String>,
}

impl Request {
    /// A search of the game's current position, with the engine's default number of lines. Both
    /// sides get the same clock.
    #[must_use]
    pub fn new(game: &Game, limits: &Limits) -> Request {
        let (start, position) = (game.start(), game.position());
        let style = start.castling_style();
        let remaining = limits.clock.map(|clock| clock.remaining.saturating_sub(limits.overhead));
        let increment = limits.clock.map(|clock| clock.increment);
        let first_moves = limits.moves.iter().filter(|&&mv| position.is_legal(mv));
        Request {
            start: match style {
                CastlingStyle::Standard if *start == Position::default() => None,
                CastlingStyle::Standard => Some(start.to_string()),
                CastlingStyle::Chess960 => Some(start.shredder_fen().to_string()),
            },
            moves: move_texts(start, game.moves(), style).collect(),
            is_chess960: style == CastlingStyle::Chess960,
            clocks: ByColor::new(remaining, remaining),
            increments: ByColor::new(increment, increment),
            moves_to_go: limits.clock.and_then(|clock| clock.moves_to_go),
            depth: limits.depth,
            nodes: limits.nodes,
            mate: limits.mate,
            move_time: limits.move_time,
            is_infinite: !go::is_bounded(limits),
            first_moves: first_moves.map(|&mv| position.uci(mv, style).to_string()).collect(),
            ..Request::default()
        }
    }

    /// The search that is expected next, once `mover` has taken `spent` to play the first of `moves`.
    #[must_use]
    pub fn after(&self, moves: [String; 2], mover: Color, spent: Duration) -> Request {
        let mut next = Request { is_new_game: false, first_moves: Vec::new(), ..self.clone() };
        next.moves.extend(moves);
        for side in Color::ALL {
            let gain = self.increments[side].unwrap_or_default();
            let loss = if side == mover { spent } else { Duration::ZERO };
            next.clocks[side] =
                self.clocks[side].map(|left| left.saturating_add(gain).saturating_sub(loss));
        }
        next.moves_to_go = self.moves_to_go.map(|moves| moves.saturating_sub(1));
        next
    }

    /// Whether the two differ in no more than the state of the clocks, which is only ever guessed.
    pub(super) fn is_like(&self, other: &Request) -> bool {
        Request { clocks: other.clocks, moves_to_go: other.moves_to_go, ..self.clone() } == *other
    }

    pub(super) fn position_command(&self) -> String {
        let start = self.start.as_ref().map_or("startpos".into(), |fen| format!("fen {fen}"));
        format!("position {start}{}", list("moves", &self.moves))
    }

    /// The arguments of `go`, each after a space.
    pub(super) fn limits(&self) -> String {
        let milliseconds = |time: Duration| (time.as_micros() + 500) / 1000;
        // To many engines a limit of zero is no limit.
        let limit = |time: Duration| milliseconds(time).max(1);
        let numbers = [
            ("wtime", self.clocks[Color::White].map(limit)),
            ("btime", self.clocks[Color::Black].map(limit)),
            ("winc", self.increments[Color::White].map(milliseconds)),
            ("binc", self.increments[Color::Black].map(milliseconds)),
            ("movestogo", self.moves_to_go.filter(|&moves| moves > 0).map(u128::from)),
            ("depth", self.depth.map(|plies| plies.max(1).into())),
            ("nodes", self.nodes.map(|nodes| nodes.max(1).into())),
            ("mate", self.mate.map(|moves| moves.max(1).into())),
            ("movetime", self.move_time.map(limit)),
        ];
        let numbers = numbers.into_iter().filter_map(|(name, it)| Some(format!(" {name} {}", it?)));
        let infinite = self.is_infinite.then(|| " infinite".into());
        numbers.chain(infinite).chain([list("searchmoves", &self.first_moves)]).collect()
    }
}

fn list(keyword: &str, moves: &[String]) -> String {
    if moves.is_empty() { String::new() } else { format!(" {keyword} {}", moves.join(" ")) }
}
