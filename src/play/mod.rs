//! Chess for two players: a [`Match`] with names, clocks and offers.

#![cfg(feature = "play")]
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

pub(crate) mod clock;
pub(crate) mod model;
pub(crate) mod tree;

pub use clock::TimeControl;
pub use model::{Match, MatchError, Player, PlayerStatus};
