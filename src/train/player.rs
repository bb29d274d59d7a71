//! Plays one quick game between engines, for self-play and for matches.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::record::{GameId, Record};
use crate::{
    Color, Game, Position,
    engine::{Control, Engine, Limits, Score, eval::Evaluator, opening, tuning::Parameters},
};

const STANDARD_START: u16 = 518;
const CHESS960_SHARE: f64 = 0.1;
const MATE_SCORE: i16 = 32_000;
const LONGEST_GAME: usize = 400;

/// A game is won once both sides have seen this advantage for four plies.
const WINNING_ADVANTAGE: i16 = 1200;
/// After ply 70, a game is drawn once the score has stayed within this for twelve plies.
const DRAWN_ADVANTAGE: u16 = 12;

pub(crate) struct Player {
    engine: Engine,
    limits: Limits,
    control: Control,
}

impl Player {
    /// Starts no further depth after `nodes`, and stops at many times that.
    pub(crate) fn new(evaluator: Evaluator, nodes: u64) -> Player {
        let mut engine = Engine::with_evaluator(evaluator);
        // A table that fits the cache is faster. If it cannot be had, the default one serves.
        let _ = engine.set_hash((nodes / 4000) as usize);
        let limits =
            Limits { soft_nodes: Some(nodes), ..Limits::default().nodes(nodes.saturating_mul(20)) };
        Player { engine, limits, control: Control::new() }
    }

    pub(crate) fn set_parameters(&mut self, parameters: Parameters) {
        self.engine.parameters = parameters;
    }

    /// The opening of game `id`, and the Chess960 number of its first position.
    fn opening(&mut self, id: GameId) -> (u16, Game) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(id.bits());
        self.engine.new_game();
        let mut number = STANDARD_START;
        let start = |rng: &mut Xoshiro256PlusPlus| {
            number = if rng.random_bool(CHESS960_SHARE) {
                rng.random_range(0..960)
            } else {
                STANDARD_START
            };
            Position::chess960(number)
        };
        let game = opening::random(start, &mut rng, &mut self.engine, &self.limits);
        game.map_or((STANDARD_START, Game::default()), |game| (number, game))
    }

    /// Plays a move, and returns the score that the mover gave the position before it.
    fn play(&mut self, game: &mut Game) -> Option<i16> {
        let report = self.engine.search(game, &self.limits, &self.control, |_| {});
        game.play(report.best_move()?).ok()?;
        Some(match report.lines[0].score {
            Score::Centipawns(score) => score as i16,
            Score::Mate(moves) => moves.signum() as i16 * MATE_SCORE,
        })
    }
}

/// Plays game `id`, with one player on both sides.
pub(crate) fn play_alone(id: GameId, player: &mut Player) -> Record {
    play_out(id, player.opening(id), &mut [player])
}

/// Plays the opening of `id` with both colours, and returns the first player's half points.
pub(crate) fn play_pair(id: GameId, [first, second]: &mut [Player; 2]) -> u8 {
    // Judged once, so that both games have the same opening.
    let opening = second.opening(id);
    let play = |mut players: [&mut Player; 2]| {
        players.iter_mut().for_each(|player| player.engine.new_game());
        play_out(id, opening.clone(), &mut players)
    };
    play([first, second]).half_points(Color::White)
        + play([second, first]).half_points(Color::Black)
}

/// One player takes both sides; of two, the first has White.
fn play_out(id: GameId, (start, mut game): (u16, Game), players: &mut [&mut Player]) -> Record {
    let mut scores = Vec::new();
    let winner = loop {
        if let Some(winner) = verdict(&game, &scores) {
            break winner;
        }
        let mover = &mut players[game.position().turn().index() % players.len()];
        let Some(score) = mover.play(&mut game) else { break None };
        scores.push(score);
    };
    Record::new(id, start, &game, &scores, winner)
}

/// Once the game is over or as good as over: its winner, if it has one.
fn verdict(game: &Game, scores: &[i16]) -> Option<Option<Color>> {
    if let Some(outcome) = game.outcome() {
        return Some(outcome.winner());
    }
    let turn = game.position().turn();
    if let &[.., a, b, c, d] = scores {
        // The last score is that of the side that has just moved.
        let for_turn = [a, -b, c, -d];
        if for_turn.iter().all(|&score| score >= WINNING_ADVANTAGE) {
            return Some(Some(turn));
        }
    }
    let is_level = scores.len() >= 70
        && scores.iter().rev().take(12).all(|score| score.unsigned_abs() <= DRAWN_ADVANTAGE);
    let is_claimable = game.claimable_draw().is_some();
    (is_level || is_claimable || game.moves().len() >= LONGEST_GAME).then_some(None)
}
