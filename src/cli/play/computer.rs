//! The engine as an opponent and an adviser. It thinks on its own thread, so the clocks keep moving.

use std::{
    panic,
    thread::{self, JoinHandle},
    time::Duration,
};

use super::Match;
use crate::{
    Game, Move,
    engine::{Clock, Control, Elo, Engine, Limits, Report, Score},
};

const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// Nobody wants to wait minutes for the computer in a slow game.
const LONGEST_MOVE: Duration = Duration::from_secs(5);
/// What saving and showing a move may take of the computer's clock.
const OVERHEAD: Duration = Duration::from_millis(150);
const ADVICE: Duration = Duration::from_millis(300);

/// A search for the computer's move. Dropping it ends the search.
#[derive(Debug)]
pub(super) struct Thought {
    control: Control,
    thread: Option<JoinHandle<Option<Move>>>,
}

impl Thought {
    pub(super) fn start(game: &Match) -> Thought {
        let limits = match game.player(game.turn()).clock.zip(game.time_control()) {
            None => Limits::default().move_time(UNTIMED_MOVE),
            Some((remaining, control)) => {
                let clock = Clock::new(remaining, control.increment());
                Limits::default().clock(clock).overhead(OVERHEAD).move_time(LONGEST_MOVE)
            }
        };
        let elo = game.computer.and_then(|computer| computer.elo);
        let (game, control) = (game.game().clone(), Control::new());
        let shared = control.clone();
        let thread = thread::spawn(move || search(&game, elo, &limits, &shared).best_move());
        Thought { control, thread: Some(thread) }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the move.
    pub(super) fn into_move(mut self) -> Option<Move> {
        self.thread.take()?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.control.stop();
    }
}

pub(super) fn hint(game: &Game) -> Option<Move> {
    advice(game).best_move()
}

/// Whether the computer takes a draw offered by the side to move: when it stands clearly worse,
/// or no better in a long game.
pub(super) fn accepts_draw(game: &Game) -> bool {
    let least_for_offerer = if game.position().fullmove_number() > 30 { -10 } else { 100 };
    advice(game).lines.first().is_some_and(|line| match line.score {
        Score::Centipawns(centipawns) => centipawns >= least_for_offerer,
        Score::Mate(moves) => moves > 0,
    })
}

fn advice(game: &Game) -> Report {
    search(game, None, &Limits::default().move_time(ADVICE), &Control::new())
}

fn search(game: &Game, elo: Option<Elo>, limits: &Limits, control: &Control) -> Report {
    let mut engine = Engine::new();
    engine.set_strength(elo);
    engine.search(game, limits, control, |_: &Report| {})
}
