//! When a game is over: mate, the draws, and the material that can still mate.

mod draws;
mod material;
mod outcome;

pub use outcome::{DrawReason, Outcome, WinReason};
