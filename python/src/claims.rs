//! Draws and outcomes as python-chess has them: by the position on the board alone.

use tabiya::{DrawReason, Game, Outcome};

pub fn holds(game: &Game, reason: DrawReason) -> bool {
    reason.holds(game.position(), game.repetitions())
}

/// Whether `reason` holds now, or would after a move that the player announces.
pub fn can_claim(game: &Game, reason: DrawReason) -> bool {
    let mut ahead = game.clone();
    holds(game, reason)
        || game.position().legal_moves().into_iter().any(|mv| {
            let is_claim = ahead.play(mv).is_ok() && holds(&ahead, reason);
            ahead.undo();
            is_claim
        })
}

pub fn claim(game: &Game) -> Option<DrawReason> {
    let reasons = [DrawReason::FiftyMoves, DrawReason::ThreefoldRepetition];
    reasons.into_iter().find(|&reason| can_claim(game, reason))
}

pub fn outcome(game: &Game, claims_draw: bool) -> Option<Outcome> {
    let on_board = game.position().outcome(game.repetitions());
    on_board.or_else(|| claims_draw.then(|| claim(game))?.map(Outcome::Draw))
}
