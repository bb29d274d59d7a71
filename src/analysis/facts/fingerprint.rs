//! Recognising a game that has been seen before.

use xxhash_rust::xxh3::xxh3_128;

use super::{Date, main_line, names::name_key, player, variant};
use crate::{
    Color,
    analysis::named::named_enum,
    pgn::{Error, RawGame},
};

named_enum! {
    /// What two games must share to count as one. Notes and the spelling of moves never count.
    ///
    /// ```
    /// use tabiya::{analysis::Sameness, pgn::Reader};
    ///
    /// let mut games = Reader::new(&b"1. e4 { Best by test } e5 *\n\n1. e2-e4 e7-e5 *"[..]);
    /// let first = Sameness::Moves.fingerprint(&games.next_game()?.unwrap())?;
    /// assert_eq!(Sameness::Moves.fingerprint(&games.next_game()?.unwrap())?, first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum Sameness {
        /// The players, the date and the moves.
        Game,
        /// The moves alone, from the same starting position.
        Moves,
    }
}

impl Sameness {
    /// A number that such games share. It is wide enough that no others will by chance.
    ///
    /// Another version of this crate may give other numbers, so they are not for storing.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn fingerprint(self, game: &RawGame<'_>) -> Result<u128, Error> {
        let mut bytes = Vec::with_capacity(512);
        if self == Sameness::Game {
            for side in Color::ALL {
                bytes.extend(name_key(&player(game, side)).bytes().chain([0]));
            }
            let (first, last) = Date::of(game).map_or((0, 0), Date::bounds);
            bytes.extend([first, last].into_iter().flat_map(u32::to_le_bytes));
        }
        if game.is_variant() {
            main_line::each_variant_position(game, |it| {
                bytes.extend(variant::key(it).to_le_bytes())
            })?;
            return Ok(xxh3_128(&bytes));
        }
        bytes.extend(game.start()?.zobrist().0.to_le_bytes());
        game.replay_shared(&mut |_, ply| {
            bytes.extend(ply.to_move().map_or(0, |mv| mv.bits()).to_le_bytes());
        })?;
        Ok(xxh3_128(&bytes))
    }
}
