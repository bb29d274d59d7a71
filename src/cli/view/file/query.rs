//! Which games of a file are wanted.

use std::io;

use memchr::memmem;

use crate::{
    analysis::{Filter, facts::names::words},
    pgn::RawGame,
};

#[derive(Clone, Debug, Default)]
pub(in crate::cli::view) struct Query {
    pub(in crate::cli::view) filter: Filter,
    /// How many of the games that pass the filter count.
    pub(in crate::cli::view) limit: Option<u64>,
    /// The number of the one game that is searched for.
    pub(in crate::cli::view) number: Option<u64>,
    /// Each must be part of some tag's value. They are in lower case, without accents.
    pub(in crate::cli::view) words: Vec<String>,
}

impl Query {
    /// This query, narrowed by a typed search: words, or `#` and a game's number.
    pub(in crate::cli::view) fn searching(&self, text: &str) -> Query {
        let number = text.trim().strip_prefix('#').and_then(|digits| digits.parse().ok());
        // Results and dates, such as `1-0` and `2024.03`, are looked for in one piece.
        let pieces = |word: &str| {
            if word.contains(char::is_alphabetic) { words(word) } else { vec![word.to_owned()] }
        };
        let is_number = number.is_some() || text.trim() == "#";
        let words = text.split_whitespace().filter(|_| !is_number).flat_map(pieces).collect();
        Query { number, words, ..self.clone() }
    }

    pub(super) fn is_searched_for(&self, number: u64, game: &RawGame<'_>) -> bool {
        if self.words.is_empty() {
            return self.number.is_none_or(|wanted| wanted == number);
        }
        let mut values = String::with_capacity(256);
        for (_, value) in game.tags() {
            if value.is_ascii() && !value.contains('\'') {
                values.push_str(&value);
            } else {
                values.push_str(&words(&value).join(" "));
            }
            values.push('\n');
        }
        values.make_ascii_lowercase();
        self.words.iter().all(|word| memmem::find(values.as_bytes(), word.as_bytes()).is_some())
    }

    /// The error for having found nothing in a file of so many games.
    pub(in crate::cli::view) fn nothing_among(&self, games: u64) -> io::Error {
        let cause = match (games, self.number) {
            (0, _) => "it has no game".to_owned(),
            (1, Some(_)) => "it has only 1 game".to_owned(),
            (_, Some(_)) => format!("it has only {games} games"),
            (_, None) => "no game matches the flags".to_owned(),
        };
        io::Error::new(io::ErrorKind::InvalidData, cause)
    }
}
