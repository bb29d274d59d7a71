//! Has engines search each position of a game.

use std::{
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use crate::{
    Game,
    engine::{Engine, Limits, Line, search_thread},
    pgn::{GameTree, NodeId, Ply},
    uci::{Client, ClientError},
};

/// So many positions in a row share an engine's memory. Each stretch starts afresh, so that the
/// result does not depend on which engine got it.
const STRETCH: usize = 8;

/// An engine that a review can ask.
#[derive(Debug)]
pub(crate) enum Analyst {
    /// This crate's engine.
    BuiltIn(Box<Engine>),
    /// Another program.
    Uci(Box<Client>),
}

impl Analyst {
    pub(super) fn name(&self) -> &str {
        match self {
            Analyst::BuiltIn(_) => concat!("tabiya ", env!("CARGO_PKG_VERSION")),
            Analyst::Uci(client) => client.name(),
        }
    }

    fn forget(&mut self) -> Result<(), ClientError> {
        match self {
            Analyst::BuiltIn(engine) => engine.new_game(),
            Analyst::Uci(client) => client.new_game()?,
        }
        Ok(())
    }

    fn best_line(&mut self, game: &Game, limits: &Limits) -> Result<Line, ClientError> {
        let report = match self {
            Analyst::BuiltIn(engine) => engine.analyse(game, limits),
            Analyst::Uci(client) => client.analyse(game, limits)?,
        };
        report.lines.into_iter().next().ok_or(ClientError::NoScore)
    }
}

/// The best line at each of `nodes`, which are the main line from its root.
pub(super) fn analyse(
    tree: &GameTree,
    nodes: &[NodeId],
    analysts: &mut [Analyst],
    limits: &Limits,
    progress: &(impl Fn() + Sync),
) -> Result<Vec<Line>, ClientError> {
    let next_stretch = AtomicUsize::new(0);
    let work = |analyst: &mut Analyst| {
        let mut lines = Vec::new();
        loop {
            let start = next_stretch.fetch_add(STRETCH, Ordering::Relaxed);
            if start >= nodes.len() {
                return Ok(lines);
            }
            analyst.forget()?;
            // Backwards, so that the engine knows what came of each move.
            for at in (start..nodes.len().min(start + STRETCH)).rev() {
                lines.push((at, analyst.best_line(&game_up_to(tree, &nodes[..=at]), limits)?));
                progress();
            }
        }
    };
    let mut lines = thread::scope(|scope| {
        let start = |analyst| {
            search_thread().spawn_scoped(scope, || work(analyst)).map_err(ClientError::Start)
        };
        let mut lines = Vec::new();
        for thread in analysts.iter_mut().map(start).collect::<Result<Vec<_>, _>>()? {
            let found: Result<_, ClientError> =
                thread.join().unwrap_or_else(|it| panic::resume_unwind(it));
            lines.extend(found?);
        }
        Ok::<_, ClientError>(lines)
    })?;
    lines.sort_by_key(|&(at, _)| at);
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}

/// The game along `nodes`, from the last null move on, since a [`Game`] cannot hold one.
fn game_up_to(tree: &GameTree, nodes: &[NodeId]) -> Game {
    let mut game = Game::new(*tree.start());
    for node in nodes.iter().map(|&node| &tree[node]) {
        if node.ply().and_then(Ply::to_move).is_none_or(|mv| game.play(mv).is_err()) {
            game = Game::new(*node.position());
        }
    }
    game
}
