//! The wording that both views share.

use tabiya::{
    Color, DrawReason, Language, Outcome, Square, WinReason,
    play::VariantMatch,
    variant::{Rules, VariantMove, VariantPosition},
};

use crate::cli::widgets::{Board, sentence, spelled};

/// How the game has ended, or what the player to move should know.
pub(super) fn announcements(game: &VariantMatch) -> Vec<String> {
    if let Some(outcome) = game.outcome() {
        return vec![ending(game, outcome)];
    }
    let check = game.position().is_check().then(|| "Check!".to_owned());
    let claim = game.game().claimable_draw();
    let claim = claim.map(|reason| format!("Type draw to claim a draw by {reason}."));
    check.into_iter().chain(claim).collect()
}

fn ending(game: &VariantMatch, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(color, reason) => {
            let (winner, loser) = (game.player(color), game.player(!color));
            match reason {
                WinReason::Checkmate => format!("Checkmate! {winner} wins."),
                WinReason::Resignation => format!("{loser} resigns. {winner} wins."),
                WinReason::Timeout => format!("{loser} is out of time. {winner} wins."),
                _ => format!("{winner} wins by {reason}."),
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
pub(super) fn draw_question(game: &VariantMatch) -> Option<String> {
    let by = game.draw_offer()?;
    let (offerer, opponent) = (game.player(by), game.player(!by));
    Some(format!("{offerer} offers a draw. {opponent}, accept or decline?"))
}

/// How a variant is played, for those who start a game of it.
pub(super) fn rules(rules: Rules) -> Option<String> {
    let gist = match rules {
        Rules::Crazyhouse => "what you capture is yours to drop, as in N@f3",
        Rules::Atomic => "a capture explodes all but pawns around it",
        _ if rules.is_antichess() => "you must capture, and win by losing every man",
        Rules::ThreeCheck => "the third check wins",
        Rules::KingOfTheHill => "a king on d4, e4, d5 or e5 wins",
        Rules::Horde => "White must mate, and Black must capture every man",
        Rules::RacingKings => "the first king on the eighth rank wins, and no move may check",
        _ => return None,
    };
    Some(format!("{rules}: {gist}."))
}

/// The name of the rules, unless they are those of standard chess.
pub(super) fn variant(game: &VariantMatch) -> Option<String> {
    match game.position().rules {
        Rules::Standard => game.is_chess960().then(|| "Chess960".to_owned()),
        rules => Some(rules.to_string()),
    }
}

/// `game between Ann (white) and Bob (black), after 1... e5`
pub(super) fn summary(game: &VariantMatch, language: Language) -> String {
    let [white, black] = Color::ALL.map(|color| game.player(color));
    let kind = variant(game).map(|name| format!(" of {name}")).unwrap_or_default();
    let last = move_before(game, game.plies(), language)
        .map_or("before the first move".into(), |mv| format!("after {mv}"));
    format!("game{kind} between {white} and {black}, {last}")
}

/// The last of the game's first `plies` moves, with its number.
pub(super) fn move_before(game: &VariantMatch, plies: usize, language: Language) -> Option<String> {
    let ply = plies.checked_sub(1)?;
    Some(numbered(&game.game().positions()[ply], game.game().moves()[ply], language))
}

/// `1... e5`
pub(super) fn numbered(before: &VariantPosition, mv: VariantMove, language: Language) -> String {
    let dots = if before.turn() == Color::White { "." } else { "..." };
    format!("{}{dots} {}", before.setup.fullmove_number, spelled(before.san(mv), language))
}

/// Which earlier position is on the board.
pub(super) fn looking_back(game: &VariantMatch, plies: usize, language: Language) -> String {
    let place = move_before(game, plies, language).unwrap_or("the start".to_owned());
    format!("Looking back at {place}.")
}

/// The legal moves, or those of the piece on `square`.
pub(super) fn legal_moves(
    position: &VariantPosition,
    square: Option<Square>,
    language: Language,
) -> String {
    let moves = position.legal_moves().into_iter();
    let moves = moves.filter(|mv| square.is_none() || mv.from() == square);
    let mut names: Vec<String> = moves.map(|mv| spelled(position.san(mv), language)).collect();
    names.sort();
    let Some(square) = square else { return format!("Legal moves: {}", names.join(" ")) };
    match position.board().role_at(square).filter(|_| !names.is_empty()) {
        Some(role) => format!("The {role} on {square} can play: {}", names.join(" ")),
        None => Board::why_immobile(position, square),
    }
}
