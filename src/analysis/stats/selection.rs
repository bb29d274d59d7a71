//! Which rows to show, and in which order.

use std::{borrow::Cow, cmp::Ordering};

use super::Record;
use crate::analysis::{facts::names::folded, named::named_enum};

named_enum! {
    /// Which rows come first. Those that tie are by name.
    pub enum Order {
        /// The most played first.
        Games,
        /// The best score first.
        Score,
        /// By name, date or rating, and White before Black.
        Name,
    }
}

/// Which rows of [`Stats`](super::Stats) or a [`MoveTree`](super::MoveTree) are wanted.
/// The default is all of them, the most played first.
///
/// ```
/// use tabiya::analysis::{Order, Selection};
///
/// let best_ten = Selection::from(Order::Score).min_games(5).top(10);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    order: Order,
    min_games: u64,
    top: usize,
}

impl Selection {
    /// Leaves out the rows with fewer games.
    #[must_use]
    pub const fn min_games(self, min_games: u64) -> Selection {
        Selection { min_games, ..self }
    }

    /// Keeps only so many rows or, in a tree, so many moves in each position.
    #[must_use]
    pub const fn top(self, top: usize) -> Selection {
        Selection { top, ..self }
    }

    /// Sorts and cuts `rows`, of which `describe` gives the name and the record.
    pub(super) fn apply<'a, T>(
        &self,
        rows: &mut Vec<T>,
        describe: impl Fn(&T) -> (&'a str, &'a Record),
    ) {
        rows.retain(|row| describe(row).1.games() >= self.min_games);
        rows.sort_unstable_by(|a, b| self.compare(describe(a), describe(b)));
        rows.truncate(self.top);
    }

    fn compare(&self, (a_name, a): (&str, &Record), (b_name, b): (&str, &Record)) -> Ordering {
        let by_games = || b.games().cmp(&a.games());
        let by_score = || b.score().partial_cmp(&a.score()).unwrap_or(Ordering::Equal);
        match self.order {
            Order::Games => by_games(),
            Order::Score => by_score().then_with(by_games),
            Order::Name => unaccented(a_name).cmp(&unaccented(b_name)),
        }
        .then_with(|| a_name.cmp(b_name))
    }
}

fn unaccented(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { folded(name).into() }
}

impl Default for Selection {
    fn default() -> Selection {
        Selection::from(Order::Games)
    }
}

/// All the rows, in this order.
impl From<Order> for Selection {
    fn from(order: Order) -> Selection {
        Selection { order, min_games: 0, top: usize::MAX }
    }
}
