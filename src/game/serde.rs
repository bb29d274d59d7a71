//! A game for serde: its starting position and its moves.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Game;
use crate::{Position, UciMove};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Stored {
    version: u32,
    start: Position,
    moves: Vec<UciMove>,
}

/// `{"version": 1, "start": FEN, "moves": ["e2e4", ...]}`. What could be redone is left out.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let style = self.start().castling_style();
        let played = self.positions().iter().zip(self.moves());
        let moves = played.map(|(before, &mv)| before.uci(mv, style)).collect();
        Stored { version: VERSION, start: *self.start(), moves }.serialize(serializer)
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
            written.to_move(game.position()).and_then(|mv| game.play(mv)).map_err(|cause| {
                D::Error::custom(format_args!("ply {ply}, {written}, is illegal: {cause}"))
            })?;
        }
        Ok(game)
    }
}
