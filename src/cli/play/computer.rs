//! The engine as an opponent and an adviser. It thinks on its own thread, so the clocks keep moving.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::Context;
use tabiya::{
    Game,
    book::Book,
    engine::{Clock, Elo, Engine, Limits, Report, Score},
    play::VariantMatch,
    uci::{AnyEngine, ClientError},
    variant::VariantMove,
};

use crate::cli::widgets::{EngineThread, Task, general_move};

/// What our own engine is called as a player.
pub(super) const BUILT_IN_NAME: &str = "Computer";
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// Nobody wants to wait minutes for the computer in a slow game.
const LONGEST_MOVE: Duration = Duration::from_secs(5);
/// What saving and showing a move may take of the computer's clock.
const OVERHEAD: Duration = Duration::from_millis(150);
const ADVICE: Duration = Duration::from_millis(300);

/// A search for the computer's move.
pub(super) type Thought = Task<Result<VariantMove, ClientError>>;

/// What chooses the computer's moves.
#[derive(Debug)]
pub(super) struct Opponent {
    engine: EngineThread,
    /// The outside engine, if one plays.
    pub(super) program: Option<PathBuf>,
    /// Whether the engine is yet to hear that the game is another. A search may be dropped unrun.
    is_new_game: Arc<AtomicBool>,
    book: Option<Book>,
}

impl Opponent {
    /// Starts the engine, ours unless `program` names another, and checks that it can play at `elo`.
    pub(super) fn open(
        program: Option<&Path>,
        book: Option<&Path>,
        elo: Option<Elo>,
    ) -> anyhow::Result<Opponent> {
        let open_book = |path| Book::open(path).with_context(|| format!("--book {path:?}"));
        let book = book.map(open_book).transpose()?;
        let flag = || format!("--engine {:?}", program.unwrap_or("".as_ref()));
        let mut engine = AnyEngine::open(program).with_context(flag)?;
        engine.set_strength(elo).context("--elo needs an engine that can be weakened")?;
        let (engine, program) = (EngineThread::start(engine)?, program.map(Path::to_owned));
        Ok(Opponent { engine, program, is_new_game: Arc::default(), book })
    }

    pub(super) fn new_game(&self) {
        self.is_new_game.store(true, Relaxed);
    }

    /// The engine's name, unless it is ours.
    pub(super) fn outside_name(&self) -> Option<&str> {
        self.program.as_ref().and(Some(&self.engine.name))
    }

    pub(super) fn switch_to_built_in(&mut self) -> io::Result<()> {
        (self.engine, self.program) = (EngineThread::start(AnyEngine::default())?, None);
        Ok(())
    }

    /// `moves` are those of `game`, as the engine takes them.
    pub(super) fn think(&self, game: &VariantMatch, moves: Game) -> Thought {
        let turn = game.turn();
        let limits = match game.player(turn).clock.zip(game.time_controls()) {
            None => Limits::default().move_time(UNTIMED_MOVE),
            Some((remaining, controls)) => {
                let clock = Clock::new(remaining, controls[turn].increment());
                // Some engines look at nothing else once they are given a time for the move.
                let longest = LONGEST_MOVE.min(remaining / 2);
                Limits::default().clock(clock).overhead(OVERHEAD).move_time(longest)
            }
        };
        let elo = game.computer.as_ref().and_then(|computer| computer.elo);
        let elo = elo.and_then(|elo| Elo::new(elo.clamp(Elo::MIN.get(), Elo::MAX.get())));
        let known = self.book.as_ref().and_then(|book| book.choose_in(&moves, rand::random()));
        let (game, is_new_game) = (moves, Arc::clone(&self.is_new_game));
        self.engine.run(move |engine, reporter| {
            let mut search = || {
                if is_new_game.swap(false, Relaxed) {
                    engine.new_game()?;
                }
                engine.set_strength(elo)?;
                engine.choose_move(&game, &limits, &reporter.control)?.ok_or(ClientError::NoScore)
            };
            let chosen = known.map_or_else(&mut search, Ok);
            reporter.send(chosen.map(|mv| general_move(game.position(), mv)));
        })
    }
}

pub(super) fn hint(game: &Game) -> Option<VariantMove> {
    advice(game).best_move().map(|mv| general_move(game.position(), mv))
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
    Engine::new().analyse(game, &Limits::default().move_time(ADVICE))
}
