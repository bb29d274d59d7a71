//! Quick games from random openings, which end as soon as their result is clear.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    player::Player,
    record::{GameId, Record},
};
use crate::{
    Color, Game, Position,
    engine::{Engine, Limits, opening},
};

const STANDARD_START: u16 = 518;
const CHESS960_SHARE: f64 = 0.1;
const JUDGING_NODES: u64 = 2000;
const LONGEST_GAME: usize = 400;

/// A game is won once both sides have seen this advantage for four plies.
const WINNING_ADVANTAGE: i16 = 600;
/// After ply 70, a game is drawn once the score has stayed within this for twelve plies.
const DRAWN_ADVANTAGE: u16 = 12;

/// The opening of game `id`, and the Chess960 number of its first position.
fn opening(id: GameId, judge: &mut Engine) -> (u16, Game) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(id.bits());
    judge.new_game();
    let mut number = STANDARD_START;
    let start = |rng: &mut Xoshiro256PlusPlus| {
        number =
            if rng.random_bool(CHESS960_SHARE) { rng.random_range(0..960) } else { STANDARD_START };
        Position::chess960(number)
    };
    let game = opening::random(start, &mut rng, judge, &Limits::default().nodes(JUDGING_NODES));
    game.map_or((STANDARD_START, Game::default()), |game| (number, game))
}

/// Plays game `id`, with one player on both sides.
pub(super) fn play_alone(id: GameId, player: &mut Player) -> Record {
    play_out(id, opening(id, &mut player.engine), &mut [player])
}

/// Plays the opening of `id` with both colours, and returns the first player's half points.
pub(super) fn play_pair(id: GameId, [first, second]: &mut [Player; 2]) -> u8 {
    // Judged once, so that both games have the same opening.
    let opening = opening(id, &mut second.engine);
    let play = |mut players: [&mut Player; 2]| {
        players.iter_mut().for_each(|player| player.new_game());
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
