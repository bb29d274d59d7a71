//! What the variants add to FEN, SAN and UCI. The rest is left to the standard readers and writers.

mod fen;
mod fen_grammar;
mod san;
mod uci;

pub use san::VariantSan;
pub use uci::VariantUci;
