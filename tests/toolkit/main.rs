//! Files on their way in and out, and the pipeline between.

#![cfg(feature = "toolkit")]

mod input;
mod original;
#[cfg(all(unix, feature = "cli"))]
mod output;
mod pipeline;
#[allow(dead_code, reason = "the tests of PGN use the rest")]
#[path = "../pgn/random.rs"]
mod random;
#[allow(dead_code, reason = "the tests of PGN use the rest")]
#[path = "../pgn/support.rs"]
mod support;
