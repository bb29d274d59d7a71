//! Where each variant departs from standard chess.

pub(super) mod antichess;
pub(super) mod atomic;
pub(super) mod crazyhouse;
pub(super) mod horde;
pub(super) mod king_of_the_hill;
pub(super) mod racing_kings;
pub(super) mod three_check;
