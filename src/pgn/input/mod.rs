//! From bytes to the text of one game.

pub(crate) mod between;
pub(crate) mod chunk;
pub(crate) mod frame;
pub(crate) mod location;
pub(crate) mod sniff;
