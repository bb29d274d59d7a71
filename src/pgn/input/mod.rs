//! From bytes to the text of one game.

pub(super) mod between;
pub(crate) mod chunk;
pub(crate) mod frame;
pub(super) mod game_buffer;
pub(crate) mod location;
pub(super) mod reader;
pub(crate) mod sniff;
