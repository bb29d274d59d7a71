//! Chess for two players at one terminal: a [`Match`] with names, clocks and offers.
//!
//! The rest of this module is the program `tabiya play`, and no part of the library's API. A
//! `Session` joins a match to its autosave and to the engine, takes what players type, and gives
//! replies. The line view and the full-screen view only show those.

mod clock;
mod command;
mod computer;
mod events;
mod line;
mod model;
mod record;
mod screen;
mod session;
mod start;
mod store;
mod wording;

pub use clock::{ParseTimeControlError, TimeControl};
pub use model::{Match, MatchError, Player, PlayerStatus};
#[doc(hidden)]
pub use {
    line::LineView,
    screen::{Pieces, Screen},
    session::{Reply, Session},
    start::{Options, Start, StartError},
};
