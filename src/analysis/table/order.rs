//! The list of games, and its orders.

use std::cmp::Reverse;

use super::{Batch, Per, Table, Value};
use crate::analysis::{facts::names::name_key, named::named_enum};

#[rustfmt::skip]
const LIST_COLUMNS: [&str; 13] = [
    "number", "White", "WhiteElo", "Black", "BlackElo", "Result", "partial_date", "Event", "speed",
    "plies", "ECO", "Opening", "variant",
];

impl Table {
    /// The table of `tabiya pgn list`: `number`, `White`, `WhiteElo`, `Black`, `BlackElo`, `Result`,
    /// `partial_date`, `Event`, `speed`, `plies`, `ECO`, `Opening` and `variant`.
    #[must_use]
    pub fn list() -> Table {
        Table::with_defaults(Per::Game, &LIST_COLUMNS)
    }
}

named_enum! {
    /// What a list of games is sorted by.
    ///
    /// ```
    /// use tabiya::{analysis::{GameOrder, Table, Value}, pgn::Reader};
    ///
    /// let (table, mut games) = (Table::list(), Reader::new(&b"1. e4 e5 *\n\n1. d4 *"[..]));
    /// let mut list = table.batch();
    /// while let Some(game) = games.next_game()? {
    ///     table.append(&mut list, &game)?;
    /// }
    /// let shortest = GameOrder::sort(&list, &[GameOrder::Plies], false)[0];
    /// assert_eq!(list.columns()[0].get(shortest), Value::Integer(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum GameOrder {
        /// As in the input.
        Number,
        /// The oldest first.
        Date,
        /// By White's name.
        White,
        /// By Black's name.
        Black,
        /// The highest average of the known ratings first.
        #[strum(to_string = "rating", serialize = "elo")]
        Rating,
        /// White's wins, then draws, then Black's wins.
        Result,
        /// By the event's name.
        Event,
        /// By the opening's code.
        Eco,
        /// By the opening's name.
        Opening,
        /// The shortest first.
        #[strum(to_string = "plies", serialize = "length")]
        Plies,
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(i64),
    Text(String),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Directed {
    Ascending(Key),
    Descending(Reverse<Key>),
    Unknown,
}

impl GameOrder {
    /// The rows of a batch that has the columns of [`Table::list`], sorted by the first of `orders`,
    /// those that tie by the next, and at last by their numbers. A game that lacks a value comes
    /// after those that have it, also when reversed.
    #[must_use]
    pub fn sort(list: &Batch, orders: &[GameOrder], is_reversed: bool) -> Vec<usize> {
        let directed = |key| match key {
            Some(key) if is_reversed => Directed::Descending(Reverse(key)),
            Some(key) => Directed::Ascending(key),
            None => Directed::Unknown,
        };
        let mut rows: Vec<_> = (0..list.len()).collect();
        rows.sort_by_cached_key(|&row| {
            let orders = orders.iter().chain([&GameOrder::Number]);
            orders.map(|order| directed(order.key(list, row))).collect::<Vec<_>>()
        });
        rows
    }

    fn key(self, list: &Batch, row: usize) -> Option<Key> {
        let key = |column| match list.column(column)?.get(row) {
            Value::Integer(number) => Some(Key::Number(number)),
            Value::Text(result) if self == GameOrder::Result => ["1-0", "1/2-1/2", "0-1"]
                .iter()
                .position(|&it| it == result)
                .map(|it| Key::Number(it as i64)),
            Value::Text(text) => Some(Key::Text(name_key(text))),
            _ => None,
        };
        match self {
            GameOrder::Date => key("partial_date"),
            GameOrder::Rating => match [key("WhiteElo"), key("BlackElo")] {
                [Some(Key::Number(white)), Some(Key::Number(black))] => {
                    Some(Key::Number(-white - black))
                }
                [Some(Key::Number(only)), _] | [_, Some(Key::Number(only))] => {
                    Some(Key::Number(-2 * only))
                }
                _ => None,
            },
            // The others are named as their columns.
            _ => key(self.name()),
        }
    }
}
