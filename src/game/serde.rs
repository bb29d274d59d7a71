//! A game for serde: its starting position and its moves.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Game;
use crate::{Position, UciMove, notation::Ply};

const VERSION: u32 = 1;
const NULL_MOVE: &str = "0000";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Stored {
    version: u32,
    start: Position,
    moves: Vec<String>,
}

/// `{"version": 1, "start": FEN, "moves": ["e2e4", ...]}`. What could be redone is left out.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let style = self.root().castling_style();
        let text = |(before, ply): (&Position, Ply)| {
            ply.to_move().map_or(NULL_MOVE.to_owned(), |mv| before.uci(mv, style).to_string())
        };
        let moves = self.plies().map(text).collect();
        Stored { version: VERSION, start: *self.root(), moves }.serialize(serializer)
    }
}

/// Plays the moves, and refuses the game if one is illegal.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let Stored { version, start, moves } = Stored::deserialize(deserializer)?;
        if version != VERSION {
            let cause =
                format!("the game has format version {version}, and only {VERSION} is known");
            return Err(D::Error::custom(cause));
        }
        let mut game = Game::new(start);
        for (written, ply) in moves.into_iter().zip(1_usize..) {
            if written == NULL_MOVE && game.play_ply(Ply::Null) {
                continue;
            }
            let written: UciMove = written.parse().map_err(D::Error::custom)?;
            written.to_move(game.position()).and_then(|mv| game.play(mv)).map_err(|cause| {
                D::Error::custom(format_args!("ply {ply}, {written}, is illegal: {cause}"))
            })?;
        }
        Ok(game)
    }
}
