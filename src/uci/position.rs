//! The `position` command, moves in coordinates, and the description that `d` prints.

use super::split_at_word;
use crate::{
    CastlingStyle, Game, Move, MoveError, Outcome, Position, UciMove, WinReason,
    diagram::TextDiagram, text::excerpt,
};

const NULL_MOVE: &str = "0000";

/// The game that the arguments describe, or why they describe none.
pub(super) fn read(
    arguments: &str,
    style: CastlingStyle,
    notes: &mut Vec<String>,
) -> Result<Game, String> {
    let (start, moves) = split_at_word(arguments, "moves").unwrap_or((arguments, ""));
    let mut game = Game::new(read_start(start, style, notes)?);
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        play(&mut game, text).map_err(|cause| {
            format!("illegal move {:?} at ply {number}: {cause}", excerpt(text))
        })?;
    }
    Ok(game)
}

fn read_start(
    text: &str,
    style: CastlingStyle,
    notes: &mut Vec<String>,
) -> Result<Position, String> {
    if let Some((_, fen)) = split_at_word(text, "fen") {
        let start =
            Position::from_fen(fen, style).map_err(|cause| format!("invalid FEN: {cause}"))?;
        if style == CastlingStyle::Standard
            && Position::from_fen(fen, CastlingStyle::Chess960) != Ok(start)
        {
            notes.push("Chess960 castling rights are ignored while UCI_Chess960 is off".into());
        }
        return Ok(start);
    }
    let (_, rest) = split_at_word(text, "startpos").ok_or("position needs startpos or fen")?;
    // Skipping these as unknown words would answer for some other position.
    if rest.split_whitespace().any(|word| word.parse::<UciMove>().is_ok()) {
        return Err("the word \"moves\" must come before the moves".into());
    }
    Ok(Position::default())
}

fn play(game: &mut Game, text: &str) -> Result<(), Box<dyn std::error::Error>> {
    if text == NULL_MOVE {
        // Nothing before a null move can be repeated after it.
        *game = game.position().after_null_move().ok_or("a king in check cannot pass")?.into();
        return Ok(());
    }
    Ok(game.play(read_move(game.position(), text)?)?)
}

/// The legal move that `text` names in coordinates.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    Ok(text.to_ascii_lowercase().parse::<UciMove>()?.to_move(position)?)
}

/// The words for moves in sequence from `start`.
pub(super) fn move_texts(
    start: &Position,
    moves: &[Move],
    style: CastlingStyle,
) -> impl Iterator<Item = String> {
    moves.iter().scan(*start, move |position, &mv| {
        let text = position.uci(mv, style).to_string();
        position.play_unchecked(mv);
        Some(text)
    })
}

pub(super) fn describe(game: &Game) -> String {
    let position = game.position();
    let checkers: String = position.checkers().into_iter().map(|by| format!(" {by}")).collect();
    let status = match (game.outcome(), game.claimable_draw()) {
        (Some(Outcome::Win(_, WinReason::Checkmate)), _) => "checkmate".into(),
        _ if position.is_stalemate() => "stalemate".into(),
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(reason)) => format!("draw by {reason} can be claimed"),
        (None, None) if position.is_check() => "check".into(),
        (None, None) => "in play".into(),
    };
    let board = TextDiagram::new(position.board());
    format!("{board}\n\nFen: {position}\nCheckers:{checkers}\nStatus: {status}")
}
