//! Chess for two players: a [`Match`] with names, clocks and offers.

// The rest is the program `tabiya play`. A `Session` joins a match to its autosave and to the
// engine, takes what players type, and gives replies. The two views only show those.

#![cfg(feature = "play")]
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod clock;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod computer;
#[cfg(feature = "cli")]
mod events;
#[cfg(all(feature = "cli", fuzzing))]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod line;
mod model;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod screen;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod start;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod terms;
mod tree;
#[cfg(feature = "cli")]
mod wording;

pub use clock::TimeControl;
pub use model::{Match, MatchError, Player, PlayerStatus};
#[cfg(feature = "cli")]
pub(crate) use {
    line::LineView,
    screen::{Pieces, Screen},
    session::{Reply, Session},
    start::{Options, Start, StartError},
};
