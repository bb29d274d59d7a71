//! The top of a sorted list, for which an index spares reading the other games.

use std::{
    io,
    ops::{ControlFlow, Range},
};

use super::{Batch, GameOrder, SortKeys, Table, order::key};
use crate::{
    Color,
    analysis::{
        Date, IndexError, Rating, Scan, ScanSummary,
        index::{Matches, Shortcut},
    },
    pgn::{RawGame, Tags},
    toolkit::Event,
};

struct FirstGames<'a> {
    keys: &'a SortKeys,
    tag_names: Vec<&'static str>,
    count: usize,
}

impl SortKeys {
    /// [`Table::scan`] of [`Table::list`], for a caller who keeps only the first `count` games in
    /// this order. Games that an index shows to come later have no rows.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn scan_list(
        &self,
        scan: &Scan,
        count: usize,
        consume: impl FnMut(&mut Batch, Event<'_, Range<usize>>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let names: Option<Vec<_>> = self.orders.iter().map(|it| it.tag_names()).collect();
        let first = names.filter(|_| count < usize::MAX).map(|it| FirstGames {
            keys: self,
            tag_names: it.concat(),
            count,
        });
        Table::list().scan_with_shortcut(scan, first.as_ref().map(|it| it as _), consume)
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
        let SortKeys { table, orders, is_reversed } = self.keys;
        let mut games: Vec<_> = matches.games().collect();
        if games.len() > self.count {
            let mut batch = table.batch();
            let key_of = |game: &RawGame<'_>| {
                let rows = table.append(&mut batch, game).ok()?;
                Some(key(&batch, rows.start, orders, *is_reversed))
            };
            let keys = matches.by_tags(&self.tag_names, key_of)?;
            if keys.values.contains(&None) {
                return Err(IndexError::Damaged);
            }
            games.select_nth_unstable_by_key(self.count, |&game| {
                (keys.of(game), if *is_reversed { !game } else { game })
            });
            games.truncate(self.count);
        }
        games.into_iter().for_each(|game| matches.leave_to_read(game));
        Ok(())
    }
}
