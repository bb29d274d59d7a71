//! Recognising a game that has been seen before.

use xxhash_rust::xxh3::xxh3_128;

use super::names::name_key;
use crate::{
    Color,
    analysis::{facts, filter::Extent},
    pgn::{Error, RawGame},
};

/// What two games must share to count as one. Notes and the spelling of moves never count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Sameness {
    /// The players, the date and the moves.
    #[default]
    Game,
    /// The moves alone, from the same starting position.
    Moves,
}

impl Sameness {
    /// A number that such games share. It is wide enough that no others will by chance.
    pub(crate) fn fingerprint(self, game: &RawGame<'_>) -> Result<u128, Error> {
        let mut bytes = Vec::with_capacity(512);
        if self == Sameness::Game {
            for side in Color::ALL {
                bytes.extend(name_key(&facts::player(game, side)).bytes().chain([0]));
            }
            let (first, last) = facts::date(game).map_or((0, 0), Extent::extent);
            bytes.extend([first, last].into_iter().flat_map(u32::to_le_bytes));
        }
        bytes.extend(game.start()?.zobrist().0.to_le_bytes());
        game.replay(|_, ply| bytes.extend(ply.to_move().map_or(0, |mv| mv.bits()).to_le_bytes()))?;
        Ok(xxh3_128(&bytes))
    }
}
