//! The list of games, and its orders.

use super::{Batch, Per, Table, Value};
use crate::{
    analysis::{
        facts::names::{folded, name_key},
        named::named_enum,
    },
    pgn::{Error, GameBuffer, RawGame},
};

#[rustfmt::skip]
const LIST_COLUMNS: [&str; 14] = [
    "number", "White", "WhiteElo", "Black", "BlackElo", "Result", "partial_date", "Event", "speed",
    "plies", "ECO", "Opening", "variant", "Round",
];

impl Table {
    /// The table of `tabiya pgn list`: `number`, `White`, `WhiteElo`, `Black`, `BlackElo`, `Result`,
    /// `partial_date`, `Event`, `speed`, `plies`, `ECO`, `Opening`, `variant` and `Round`.
    #[must_use]
    pub fn list() -> Table {
        Table::with_defaults(Per::Game, &LIST_COLUMNS)
    }
}

fn part_of_list(shown: &[&str], orders: &[GameOrder]) -> Table {
    let mut needed = shown.to_vec();
    orders.iter().flat_map(|it| it.columns()).for_each(|name| needed.push(name));
    let is_needed = |name: &&str| needed.iter().any(|it| it.eq_ignore_ascii_case(name));
    Table::with_defaults(Per::Game, &Vec::from_iter(LIST_COLUMNS.into_iter().filter(is_needed)))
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
        /// By the round and the board, with 2 before 10.
        Round,
        /// By the opening's code.
        Eco,
        /// By the opening's name.
        Opening,
        /// The shortest first.
        #[strum(to_string = "plies", serialize = "length")]
        Plies,
    }
}

impl GameOrder {
    /// The rows of a batch that has the columns of [`Table::list`], sorted by the first of `orders`,
    /// those that tie by the next, and at last by their numbers. A game that lacks a value comes
    /// after those that have it, also when reversed.
    #[must_use]
    pub fn sort(list: &Batch, orders: &[GameOrder], is_reversed: bool) -> Vec<usize> {
        let mut rows: Vec<_> = (0..list.len()).collect();
        let orders = [orders, &[GameOrder::Number]].concat();
        rows.sort_by_cached_key(|&row| key(list, row, &orders, is_reversed));
        rows
    }

    /// The column that it reads, and for ratings a second.
    fn columns(self) -> impl Iterator<Item = &'static str> {
        let (first, second) = match self {
            GameOrder::Date => ("partial_date", None),
            GameOrder::Rating => ("WhiteElo", Some("BlackElo")),
            // The others are named as their columns.
            _ => (self.name(), None),
        };
        [first].into_iter().chain(second)
    }

    /// Writes the row's value as bytes that sort as it does, and of which none starts another's.
    fn write(self, list: &Batch, row: usize, key: &mut Vec<u8>) -> Option<()> {
        let cells = self.columns().filter_map(|it| Some(list.column(it)?.get(row)));
        let mut known = cells.filter(|&it| it != Value::Null);
        match (self, known.next()?) {
            (GameOrder::Rating, Value::Integer(one)) => {
                let other =
                    if let Some(Value::Integer(other)) = known.next() { other } else { one };
                key.extend((!(one + other)).to_be_bytes());
            }
            (_, Value::Integer(number)) => key.extend(number.to_be_bytes()),
            (GameOrder::Date, Value::Text(date)) => key.extend(date.bytes().chain([0])),
            (GameOrder::Result, Value::Text(result)) => {
                key.push(["1-0", "1/2-1/2", "0-1"].iter().position(|&it| it == result)? as u8);
            }
            (GameOrder::Round, Value::Text(round)) => {
                for part in name_key(round)
                    .as_bytes()
                    .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
                {
                    // Of two numbers, the longer is the greater.
                    let digits = &part[part.iter().take_while(|&&it| it == b'0').count()..];
                    let length =
                        part[0].is_ascii_digit().then(|| [b'0', digits.len().min(255) as u8]);
                    key.extend(length.iter().flatten().chain(digits));
                }
                key.push(0);
            }
            (_, Value::Text(text)) => {
                let name = name_key(text);
                key.extend(folded(&name).bytes().chain([0]));
                // Accents only break ties.
                key.extend(name.bytes().filter(|it| !it.is_ascii()).chain([0]));
            }
            _ => return None,
        }
        Some(())
    }
}

pub(super) fn key(list: &Batch, row: usize, orders: &[GameOrder], is_reversed: bool) -> Vec<u8> {
    let mut key = Vec::with_capacity(64);
    for order in orders {
        let start = key.len();
        key.push(0);
        if order.write(list, row, &mut key).is_none() {
            key[start] = 1;
        } else if is_reversed {
            key[start + 1..].iter_mut().for_each(|byte| *byte = !*byte);
        }
    }
    key
}

/// Makes the keys by which a [`Sorter`](crate::toolkit::Sorter) puts games in the order of
/// [`GameOrder::sort`]. Threads can share it.
///
/// ```
/// use tabiya::{analysis::{GameOrder, SortKeys}, pgn::Reader};
///
/// let keys = SortKeys::new(&[GameOrder::Round], false);
/// let mut games = Reader::new(&b"[Round \"10\"] *\n\n[Round \"2.1\"] *"[..]);
/// let tenth = keys.with_number(keys.of(&games.next_game()?.unwrap())?, 1);
/// assert!(keys.with_number(keys.of(&games.next_game()?.unwrap())?, 2) < tenth);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SortKeys {
    pub(super) table: Table,
    pub(super) orders: Vec<GameOrder>,
    pub(super) is_reversed: bool,
}

impl SortKeys {
    /// For the first of `orders`, and for ties the next.
    #[must_use]
    pub fn new(orders: &[GameOrder], is_reversed: bool) -> SortKeys {
        // No two games tie by their numbers.
        let orders: Vec<_> =
            orders.iter().copied().take_while(|&it| it != GameOrder::Number).collect();
        SortKeys { table: part_of_list(&[], &orders), orders, is_reversed }
    }

    /// [`Table::list`] with only the columns that are `shown`, or that this order needs.
    #[must_use]
    pub fn list_of(&self, shown: &[&str]) -> Table {
        part_of_list(&[shown, &["number"]].concat(), &self.orders)
    }

    /// A game's key, which [`SortKeys::with_number`] completes.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn of(&self, game: &RawGame<'_>) -> Result<Vec<u8>, Error> {
        let mut batch = self.table.batch();
        self.table.append(&mut batch, game)?;
        Ok(key(&batch, 0, &self.orders, self.is_reversed))
    }

    /// The key that an invalid game would have without its moves.
    ///
    /// # Errors
    /// It has too many tags.
    pub fn of_tags(&self, game: &RawGame<'_>) -> Result<Vec<u8>, Error> {
        let tags: Vec<_> =
            game.tags().filter(|(name, _)| name != "FEN" && name != "Variant").collect();
        let tags: Vec<_> = tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        self.of(&GameBuffer::default().game(&tags, game.result().as_str()))
    }

    /// Adds the game's place in the input, which breaks ties.
    #[must_use]
    pub fn with_number(&self, mut key: Vec<u8>, number: u64) -> Vec<u8> {
        key.extend(if self.is_reversed { !number } else { number }.to_be_bytes());
        key
    }
}
