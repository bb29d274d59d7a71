//! Sorting a list of games.

use super::{Facts, Rating, names::name_key};
use crate::{
    Color,
    analysis::{Date, named::named_enum},
    pgn::GameResult,
};

named_enum! {
    /// What a list of games is sorted by.
    ///
    /// ```
    /// use tabiya::{analysis::{Facts, GameOrder}, pgn::Reader};
    ///
    /// let (mut games, mut list) = (Reader::new(&b"1. e4 e5 *\n\n1. d4 *"[..]), Vec::new());
    /// while let Some(game) = games.next_game()? {
    ///     list.push((list.len() as u64 + 1, Facts::of(&game)?));
    /// }
    /// GameOrder::sort(&mut list, &[GameOrder::Plies], false);
    /// assert_eq!(list[0].0, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum GameOrder {
        /// As in the input.
        Number = "number",
        /// The oldest first.
        Date = "date",
        /// By White's name.
        White = "white",
        /// By Black's name.
        Black = "black",
        /// The highest average of the known ratings first.
        Rating = "rating" | "elo",
        /// White's wins, then draws, then Black's wins.
        Result = "result",
        /// By the event's name.
        Event = "event",
        /// By the opening's code.
        Eco = "eco",
        /// By the opening's name.
        Opening = "opening",
        /// The shortest first.
        Plies = "plies" | "length",
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(i64),
    Date(Date),
    Name(String),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Directed {
    Ascending(Key),
    Descending(std::cmp::Reverse<Key>),
    Unknown,
}

impl GameOrder {
    /// Sorts numbered games by the first of `orders`, those that tie by the next, and at last by
    /// their numbers. A game that lacks a value comes after those that have it, also when reversed.
    pub fn sort(games: &mut [(u64, Facts)], orders: &[GameOrder], is_reversed: bool) {
        games.sort_by_cached_key(|(number, facts)| {
            let keys = orders.iter().chain([&GameOrder::Number]).map(|it| it.key(*number, facts));
            let directed = |key| match key {
                Some(key) if is_reversed => Directed::Descending(std::cmp::Reverse(key)),
                Some(key) => Directed::Ascending(key),
                None => Directed::Unknown,
            };
            keys.map(directed).collect::<Vec<_>>()
        });
    }

    fn key(self, number: u64, facts: &Facts) -> Option<Key> {
        let name = |name: &Option<String>| name.as_deref().map(name_key).map(Key::Name);
        match self {
            GameOrder::Number => Some(Key::Number(number as i64)),
            GameOrder::Date => facts.date.map(Key::Date),
            GameOrder::White => name(&facts.white),
            GameOrder::Black => name(&facts.black),
            GameOrder::Event => name(&facts.event),
            GameOrder::Eco => name(&facts.eco),
            GameOrder::Opening => name(&facts.opening),
            GameOrder::Plies => Some(Key::Number(facts.plies as i64)),
            GameOrder::Rating => {
                let (white, black) = (facts.white_rating, facts.black_rating);
                let both = [white.or(black)?, black.or(white)?].map(Rating::points);
                Some(Key::Number(-both.map(i64::from).iter().sum::<i64>()))
            }
            GameOrder::Result => Some(Key::Number(match facts.result {
                GameResult::Win(Color::White) => 0,
                GameResult::Draw => 1,
                GameResult::Win(Color::Black) => 2,
                GameResult::Unknown => return None,
            })),
        }
    }
}
