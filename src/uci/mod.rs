//! The Universal Chess Interface: [`serve`] speaks it as an engine, and [`Client`] to one.
//! An [`AnyEngine`] is either such a client or the built-in engine. A [`Session`] is the client
//! without its program, for callers who carry the lines themselves.
//!
//! ```
//! let mut output = Vec::new();
//! tabiya::uci::serve("position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n".as_bytes(), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).ends_with("bestmove d8h4\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod any_engine;
mod client;
mod error;
mod gathered;
mod go;
mod group;
mod info;
mod position;
mod process;
mod server;
mod session;
mod watch;

pub use any_engine::AnyEngine;
pub use client::Client;
pub use error::ClientError;
pub use server::{genfens::print_openings, serve};
pub use session::{Answer, EngineOption, Fact, Request, Session};

/// Splits `text` around the first whole word that is `keyword`, and trims both parts.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices(keyword).find_map(|(start, _)| {
        let (before, after) = (&text[..start], &text[start + keyword.len()..]);
        let mut neighbours = before.chars().next_back().into_iter().chain(after.chars().next());
        neighbours.all(char::is_whitespace).then(|| (before.trim(), after.trim()))
    })
}

/// Whether two spellings name one option: case and spacing do not count.
fn is_same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.replace(char::is_whitespace, ""));
    one.eq_ignore_ascii_case(&other)
}
