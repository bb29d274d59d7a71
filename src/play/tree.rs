//! A match as PGN. This format is a promise: see docs/play.md before changing it.

use super::{Match, model::Computer};
use crate::{
    ByColor, Color, DrawReason, Outcome, WinReason,
    pgn::{GameResult, GameTree},
};

pub(crate) const GENERATOR: &str = "tabiya";
pub(crate) const NAME_TAGS: ByColor<&str> = ByColor::new("White", "Black");
pub(crate) const TIME_LEFT_TAGS: ByColor<&str> = ByColor::new("WhiteTimeLeft", "BlackTimeLeft");

/// The game with its names, clocks and result, as `tabiya play` saves it.
impl From<&Match> for GameTree {
    fn from(game: &Match) -> GameTree {
        let mut tree = GameTree::from(game.game());
        let mut tags = game.tags.clone();
        tags.set("Generator", GENERATOR);
        for color in Color::ALL {
            tags.set(NAME_TAGS[color], game.player(color).name);
        }
        if let Some(clock) = &game.clock {
            tags.set("TimeControl", clock.control.to_tag());
            for color in Color::ALL {
                let left = clock.left[color].as_millis() as f64 / 1000.0;
                tags.set(TIME_LEFT_TAGS[color], left.to_string());
            }
            for (ply, node) in tree.mainline().collect::<Vec<_>>().into_iter().enumerate() {
                let mover = !tree[node].position().turn();
                tree.annotations_mut(node).set_clock(Some(clock.after(ply + 1)[mover]));
            }
        }
        if let Some(Computer { color, elo }) = game.computer {
            tags.set("Computer", color.to_string());
            if let Some(elo) = elo {
                tags.set("ComputerElo", elo.to_string());
            }
        }
        if let Some(offerer) = game.draw_offer() {
            tags.set("DrawOffer", offerer.to_string());
        }
        if game.chess960 {
            // Cute Chess knows Chess960 by no other name.
            tags.set("Variant", "fischerandom");
            tags.set("FEN", game.game().start().to_string());
        }
        if let Some(outcome) = game.outcome() {
            let on_time = matches!(
                outcome,
                Outcome::Win(_, WinReason::Timeout)
                    | Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial)
            );
            tags.set("Termination", if on_time { "time forfeit" } else { "normal" });
        }
        *tree.tags_mut() = tags;
        tree.set_result(result(game));
        tree
    }
}

pub(crate) fn result(game: &Match) -> GameResult {
    game.outcome().map_or(GameResult::Unknown, GameResult::from)
}
