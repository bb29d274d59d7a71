//! The top of a sorted list, for which the other games need no rows and, with an index, no reading.

use std::{
    collections::BinaryHeap,
    io,
    ops::{ControlFlow, Range},
    sync::{PoisonError, RwLock},
};

use super::{Batch, GameOrder, SortKeys, Table, fill, order::key, source::Source};
use crate::{
    Color,
    analysis::{
        Date, IndexError, Rating, Scan, ScanSummary,
        index::{Matches, Shortcut},
    },
    pgn::{RawGame, Tags},
    toolkit::Event,
};

pub(super) struct FirstGames<'a> {
    keys: &'a SortKeys,
    tag_names: Vec<&'static str>,
    count: usize,
    /// The keys of the first games so far, of which the last is on top.
    leaders: RwLock<BinaryHeap<Vec<u8>>>,
}

impl SortKeys {
    /// [`Table::scan`] of a `list`, which is [`Table::list`] or [`SortKeys::list_of`], for a caller
    /// who keeps only the first `count` games in this order. Games that are known to come later have
    /// no rows.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn scan_list(
        &self,
        list: &Table,
        scan: &Scan,
        count: usize,
        consume: impl FnMut(&mut Batch, Event<'_, Range<usize>>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let names: Option<Vec<_>> = self.orders.iter().map(|it| it.tag_names()).collect();
        let first = names.filter(|_| count < usize::MAX).map(|it| FirstGames {
            keys: self,
            tag_names: it.concat(),
            count,
            leaders: RwLock::default(),
        });
        list.scan_for(scan, first.as_ref(), consume)
    }
}

impl FirstGames<'_> {
    /// Needs only the tags. `keys` is an empty batch, or one that was given here before.
    fn key_of(&self, keys: &mut Batch, game: &RawGame<'_>) -> Vec<u8> {
        let SortKeys { table, orders, is_reversed } = self.keys;
        if keys.is_empty() {
            *keys = table.batch();
        }
        for (source, column) in table.sources.iter().zip(&mut keys.columns) {
            let Source::Game(fact) = source else { unreachable!("orders are by games") };
            fill::push_game(column, fact, game, 0);
        }
        keys.rows += 1;
        key(keys, keys.rows - 1, orders, *is_reversed)
    }

    /// Whether the game may be among the first, by those that have been [noted](FirstGames::note).
    pub(super) fn admits(&self, keys: &mut Batch, game: &RawGame<'_>) -> bool {
        let key = self.key_of(keys, game);
        let leaders = self.leaders.read().unwrap_or_else(PoisonError::into_inner);
        // A later game loses a tie, unless the order is reversed.
        let beats = |last: &Vec<u8>| key < *last || self.keys.is_reversed && key == *last;
        leaders.len() < self.count || leaders.peek().is_some_and(beats)
    }

    /// Takes in the row of a game that counts. They must come in the order of the input.
    pub(super) fn note(&self, list: &Batch, row: usize) {
        let key = key(list, row, &self.keys.orders, self.keys.is_reversed);
        let mut leaders = self.leaders.write().unwrap_or_else(PoisonError::into_inner);
        leaders.push(key);
        if leaders.len() > self.count {
            leaders.pop();
        }
    }
}

impl GameOrder {
    /// The tags that the order needs, unless it may need the moves.
    fn tag_names(self) -> Option<Vec<&'static str>> {
        Some(match self {
            GameOrder::Number => Vec::new(),
            GameOrder::Date => Date::TAGS.into(),
            GameOrder::White => vec![Tags::PLAYERS[Color::White]],
            GameOrder::Black => vec![Tags::PLAYERS[Color::Black]],
            GameOrder::Rating => Rating::TAGS.into(),
            GameOrder::Result => vec!["Result"],
            GameOrder::Event => vec!["Event"],
            GameOrder::Round => vec!["Round"],
            GameOrder::Eco | GameOrder::Opening | GameOrder::Plies => return None,
        })
    }
}

impl Shortcut for FirstGames<'_> {
    fn answer(&self, matches: &mut Matches<'_>) -> Result<(), IndexError> {
        let mut games: Vec<_> = matches.games().collect();
        if games.len() > self.count {
            let mut batch = Batch::default();
            let keys = matches.by_tags(&self.tag_names, |game| self.key_of(&mut batch, game))?;
            games.select_nth_unstable_by_key(self.count, |&game| {
                (keys.of(game), if self.keys.is_reversed { !game } else { game })
            });
            games.truncate(self.count);
        }
        games.into_iter().for_each(|game| matches.leave_to_read(game));
        Ok(())
    }
}
