//! Which games of a file are wanted.

use std::io;

use crate::{
    Position,
    analysis::{Criterion, Filter, Span, facts::names::words, index::Sieve},
    pgn::RawGame,
};

#[derive(Clone, Debug, Default)]
pub(in crate::cli::view) struct Query {
    pub(in crate::cli::view) filter: Filter,
    /// How many of the games that pass the filter count.
    pub(in crate::cli::view) limit: Option<u64>,
    /// The number of the one game that is searched for.
    pub(in crate::cli::view) number: Option<u64>,
    /// One for each word that is searched for.
    pub(in crate::cli::view) words: Vec<Criterion>,
    /// Games that never reach this position may be left out.
    pub(in crate::cli::view) through: Option<Position>,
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
        let words = text.split_whitespace().filter(|_| !is_number).flat_map(pieces);
        Query { number, words: words.map(Criterion::mentions).collect(), ..self.clone() }
    }

    /// This query, for one who has no use for games that never reach `position`.
    pub(in crate::cli::view) fn through(&self, position: &Position) -> Query {
        Query { through: Some(*position).filter(|it| *it != Position::default()), ..self.clone() }
    }

    /// What an index may pass over. A limit must count all the games that pass the filter.
    pub(super) fn sieve(&self) -> Sieve {
        let mut sieve = Sieve::new(self.filter.clone());
        if self.limit.is_none() {
            sieve
                .also
                .extend(self.words.iter().cloned().chain(self.through.map(Criterion::reaches)));
            sieve.numbers.extend(self.number.and_then(|it| u32::try_from(it).ok()).map(Span::from));
        }
        sieve
    }

    pub(super) fn is_searched_for(&self, number: u64, game: &RawGame<'_>) -> bool {
        self.number.is_none_or(|wanted| wanted == number)
            && self.words.iter().all(|word| word.holds(game) == Ok(true))
    }

    /// The error for having found nothing in a file of so many games.
    pub(in crate::cli::view) fn nothing_among(&self, games: u64) -> io::Error {
        let cause = match (games, self.number) {
            (0, _) => "it has no game".to_owned(),
            (1, Some(_)) => "it has only 1 game".to_owned(),
            (_, Some(_)) => format!("it has only {games} games"),
            (_, None) => "no game matches the flags".to_owned(),
        };
        // A number past the end is a fault of the command line, as it is for `tabiya show`.
        let is_past_end = games > 0 && self.number.is_some();
        let kind =
            if is_past_end { io::ErrorKind::InvalidInput } else { io::ErrorKind::InvalidData };
        io::Error::new(kind, cause)
    }
}
