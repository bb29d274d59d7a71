//! The wording that both views share.

use tabiya::{Color, DrawReason, Outcome, Position, Square, WinReason, play::Match};

use crate::cli::widgets::{Board, sentence};

/// How the game has ended, or what the player to move should know.
pub(super) fn announcements(game: &Match) -> Vec<String> {
    if let Some(outcome) = game.outcome() {
        return vec![ending(game, outcome)];
    }
    let check = game.position().is_check().then(|| "Check!".to_owned());
    let claim = game.game().claimable_draw();
    let claim = claim.map(|reason| format!("Type draw to claim a draw by {reason}."));
    check.into_iter().chain(claim).collect()
}

fn ending(game: &Match, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(color, reason) => {
            let (winner, loser) = (game.player(color), game.player(!color));
            match reason {
                WinReason::Checkmate => format!("Checkmate! {winner} wins."),
                WinReason::Resignation => format!("{loser} resigns. {winner} wins."),
                WinReason::Timeout => format!("{loser} is out of time. {winner} wins."),
                _ => sentence(outcome),
            }
        }
        Outcome::Draw(DrawReason::Stalemate) => "Stalemate! The game is a draw.".to_owned(),
        Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial) => {
            format!("{} is out of time. {}", game.player(game.turn()), sentence(outcome))
        }
        Outcome::Draw(_) => sentence(outcome),
    }
}

/// The question to the player who has been offered a draw.
pub(super) fn draw_question(game: &Match) -> Option<String> {
    let by = game.draw_offer()?;
    let (offerer, opponent) = (game.player(by), game.player(!by));
    Some(format!("{offerer} offers a draw. {opponent}, accept or decline?"))
}

/// `between Ann (white) and Bob (black), after 1... e5`
pub(super) fn summary(game: &Match) -> String {
    let [white, black] = Color::ALL.map(|color| game.player(color));
    let last = move_before(game, game.plies())
        .map_or("before the first move".into(), |mv| format!("after {mv}"));
    format!("between {white} and {black}, {last}")
}

/// The last of the game's first `plies` moves, with its number.
pub(super) fn move_before(game: &Match, plies: usize) -> Option<String> {
    let ply = plies.checked_sub(1)?;
    Some(game.game().positions()[ply].numbered_line(&game.game().moves()[ply..plies]))
}

/// Which earlier position is on the board.
pub(super) fn looking_back(game: &Match, plies: usize) -> String {
    format!("Looking back at {}.", move_before(game, plies).unwrap_or("the start".to_owned()))
}

/// The legal moves, or those of the piece on `square`.
pub(super) fn legal_moves(position: &Position, square: Option<Square>) -> String {
    let moves = position.legal_moves().into_iter();
    let moves = moves.filter(|mv| square.is_none_or(|square| mv.from() == square));
    let mut names: Vec<String> = moves.map(|mv| position.san(mv).to_string()).collect();
    names.sort();
    let Some(square) = square else { return format!("Legal moves: {}", names.join(" ")) };
    match position.board().role_at(square).filter(|_| !names.is_empty()) {
        Some(role) => format!("The {role} on {square} can play: {}", names.join(" ")),
        None => Board::why_immobile(position, square),
    }
}
