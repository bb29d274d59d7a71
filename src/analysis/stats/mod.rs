//! Counting games and points.

mod book;
mod crosstable;
mod explorer;
mod merge;
mod popularity;
mod record;
mod repertoire;
mod scan;
mod selection;
mod trie;

use std::borrow::Cow;

use arrayvec::ArrayVec;
pub use book::{BookBuilder, BookMoves, BookScope, Weight};
pub use crosstable::{Crosstable, Encounter, Events, Pairing, Standing, System};
pub use explorer::{Branch, Continuation, Explorer, MoveTree};
use hashbrown::{HashMap, hash_map::Entry};
pub use merge::{MergeError, Merger};
pub use record::Record;
use record::Scoresheet;
pub use repertoire::{
    Deviation, Hole, Holes, Repertoire, RepertoireBuilder, RepertoireTooLarge, Verdict, Visits,
};
pub use selection::{Order, Selection};

use super::{
    Date, Rating, Speed,
    facts::{self, names::name_key},
    named::named_enum,
};
use crate::{
    Color,
    openings::Opening,
    pgn::{Error, RawGame},
    variant::Rules,
};

const UNKNOWN: &str = "unknown";
const RATING_BAND: u32 = 100;

named_enum! {
    /// What the rows of [`Stats`] are.
    pub enum Grouping {
        /// The opening's family, by the moves.
        Opening,
        /// The opening's code and full name, by the moves.
        Variation,
        /// Each player or, from one player's side, each opponent.
        Player,
        /// The month.
        Month,
        /// The year.
        Year,
        /// Bullet, blitz and so on.
        Speed,
        /// The colour of the side whose score is counted.
        #[strum(to_string = "color", serialize = "colour")]
        Color,
        /// The tournament or match.
        Event,
        /// The opponent's rating, in bands of 100 points.
        #[strum(to_string = "opponent-rating", serialize = "opponent-elo")]
        #[strum(serialize = "rating", serialize = "elo")]
        OpponentRating,
    }
}

/// What one game adds to [`Stats`]. Any thread can make it, with [`Grouping::entry`].
#[derive(Clone, Debug)]
pub struct StatsEntry {
    sheet: Scoresheet,
    side: Color,
    rows: ArrayVec<(Label, Color), 2>,
}

#[derive(Clone, Debug)]
struct Label {
    /// Equal for all spellings of the text, and in the order of the rows if they have one.
    key: Cow<'static, str>,
    text: Cow<'static, str>,
}

impl Label {
    fn plain(text: impl Into<Cow<'static, str>>) -> Label {
        let text = text.into();
        Label { key: text.clone(), text }
    }

    fn name(name: Cow<'_, str>) -> Label {
        Label { key: name_key(&name).into(), text: name.into_owned().into() }
    }
}

impl Grouping {
    /// Files a game, to be scored from `side`. Without one it is White's, or each player's own.
    ///
    /// # Errors
    /// The game is invalid, or is not of standard chess or Chess960.
    pub fn entry(self, game: &RawGame<'_>, side: Option<Color>) -> Result<StatsEntry, Error> {
        self.entry_under(Rules::Standard, game, side)
    }

    /// [`Grouping::entry`] for the statistics of one variant, whose openings have no names.
    ///
    /// # Errors
    /// The game is invalid, or is of another variant than `rules` and standard chess.
    pub(super) fn entry_under(
        self,
        rules: Rules,
        game: &RawGame<'_>,
        side: Option<Color>,
    ) -> Result<StatsEntry, Error> {
        if game.is_variant() && (rules == Rules::Standard || game.rules()? != rules) {
            game.start()?;
        }
        let opening = match self {
            Grouping::Opening | Grouping::Variation => facts::opening_of(game)?,
            _ => game.plies().map(|_| None)?,
        };
        let rows = self.scorers(side).map(|it| (self.label(game, opening, it, side), it)).collect();
        Ok(StatsEntry { sheet: Scoresheet::of(game), side: side.unwrap_or(Color::White), rows })
    }

    /// The sides that each have a row.
    fn scorers(self, side: Option<Color>) -> impl Iterator<Item = Color> {
        let counts_both = side.is_none() && matches!(self, Grouping::Player | Grouping::Color);
        Color::ALL.into_iter().filter(move |&it| counts_both || it == side.unwrap_or(Color::White))
    }

    fn label(
        self,
        game: &RawGame<'_>,
        opening: Option<&'static Opening>,
        scorer: Color,
        side: Option<Color>,
    ) -> Label {
        let known = || match self {
            Grouping::Opening => Some(Label::plain(opening?.family())),
            Grouping::Variation => Some(Label::plain(opening?.to_string())),
            Grouping::Month => {
                let date = Date::of(game)?;
                Some(Label::plain(format!("{}-{:02}", date.year(), date.month()?)))
            }
            Grouping::Year => Some(Label::plain(Date::of(game)?.year().to_string())),
            Grouping::Speed => Some(Label::plain(Speed::of(game)?.name())),
            Grouping::Event => game.known_tag("Event").map(Label::name),
            Grouping::Player => Some(Label::name(facts::player(
                game,
                if side.is_some() { !scorer } else { scorer },
            ))),
            Grouping::Color => {
                let (key, text) = [("0", "White"), ("1", "Black")][scorer.index()];
                Some(Label { key: key.into(), text: text.into() })
            }
            Grouping::OpponentRating => {
                let first = Rating::of(game, !scorer)?.points() / RATING_BAND * RATING_BAND;
                let text = format!("{first}..{}", first.saturating_add(RATING_BAND - 1));
                Some(Label { key: format!("{first:010}").into(), text: text.into() })
            }
        };
        known().unwrap_or(Label::plain(UNKNOWN))
    }

    /// The order that suits the rows: by name for dates, colours and ratings, and else by games.
    #[must_use]
    pub const fn natural_order(self) -> Order {
        match self {
            Grouping::Month | Grouping::Year | Grouping::Color | Grouping::OpponentRating => {
                Order::Name
            }
            _ => Order::Games,
        }
    }
}

/// A [`Record`] for each row of a [`Grouping`], and their total.
///
/// ```
/// use tabiya::{analysis::{Grouping, Selection, Stats}, pgn::Reader};
///
/// let mut games = Reader::new(&b"1. e4 c5 1-0\n\n1. e4 e6 0-1\n\n1. e4 c5 2. c3 1/2-1/2"[..]);
/// let mut stats = Stats::default();
/// while let Some(game) = games.next_game()? {
///     stats.add(Grouping::Opening.entry(&game, None)?);
/// }
/// let (name, record) = stats.rows(Selection::default())[0];
/// assert_eq!((name, record.games(), record.score()), ("Sicilian Defense", 2, Some(0.75)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats {
    rows: HashMap<Cow<'static, str>, Row>,
    total: Record,
}

#[derive(Clone, Debug)]
struct Row {
    text: Cow<'static, str>,
    /// The number of the game and the side from which the text is.
    source: (u64, Color),
    record: Record,
}

impl Stats {
    /// Counts a game. A row keeps the first spelling of its name.
    pub fn add(&mut self, entry: StatsEntry) {
        self.add_numbered(entry, self.total.games());
    }

    fn add_numbered(&mut self, StatsEntry { sheet, side, rows }: StatsEntry, number: u64) {
        self.total.count(&sheet, side);
        for (label, side) in rows {
            self.row(label, (number, side)).count(&sheet, side);
        }
    }

    /// The record of a row, whose name is spelt as in the earliest `source`.
    fn row(&mut self, Label { key, text }: Label, source: (u64, Color)) -> &mut Record {
        match self.rows.entry(key) {
            Entry::Vacant(place) => {
                &mut place.insert(Row { text, source, record: Record::default() }).record
            }
            Entry::Occupied(row) => {
                let row = row.into_mut();
                if source < row.source {
                    (row.text, row.source) = (text, source);
                }
                &mut row.record
            }
        }
    }

    fn merge(&mut self, mut other: Stats) {
        if other.rows.len() > self.rows.len() {
            std::mem::swap(self, &mut other);
        }
        self.total.merge(&other.total);
        for (key, Row { text, source, record }) in other.rows {
            self.row(Label { key, text }, source).merge(&record);
        }
    }

    /// Every game, once.
    #[must_use]
    pub const fn total(&self) -> &Record {
        &self.total
    }

    /// How many rows there are before any selection.
    #[must_use]
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The name and the record of each selected row.
    #[must_use]
    pub fn rows(&self, selection: Selection) -> Vec<(&str, &Record)> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        selection.apply(&mut rows, |&(key, row)| (key, &row.record));
        rows.into_iter().map(|(_, row)| (&*row.text, &row.record)).collect()
    }
}
