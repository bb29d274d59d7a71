//! Counting games and points.

mod book;
mod crosstable;
mod explorer;
mod merge;
mod popularity;
mod record;
mod repertoire;
mod selection;
mod trie;

use std::{borrow::Cow, collections::HashMap};

use arrayvec::ArrayVec;
pub use book::{BookBuilder, BookMoves, BookScope, Weight};
pub use crosstable::{Crosstable, Encounter, Events, Pairing, Standing, System};
pub use explorer::{Branch, Continuation, Explorer, MoveTree};
pub use merge::{MergeError, Merger};
pub use record::Record;
use record::Scoresheet;
pub use repertoire::{
    Deviation, Hole, Holes, Repertoire, RepertoireBuilder, RepertoireTooLarge, Verdict, Visits,
};
pub use selection::{Order, Selection};

use super::{
    Speed,
    facts::{self, names::name_key},
    named::named_enum,
};
use crate::{
    Color,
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
    pub fn entry_under(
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
        let sheet = Scoresheet::of(game);
        let label = |scorer: Color| match self {
            Grouping::Opening => Some(Label::plain(opening?.family())),
            Grouping::Variation => Some(Label::plain(opening?.to_string())),
            Grouping::Month => {
                Some(Label::plain(format!("{}-{:02}", sheet.date?.year(), sheet.date?.month()?)))
            }
            Grouping::Year => Some(Label::plain(sheet.date?.year().to_string())),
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
                let first = sheet.ratings[!scorer]?.points() / RATING_BAND * RATING_BAND;
                let text = format!("{first}..{}", first.saturating_add(RATING_BAND - 1));
                Some(Label { key: format!("{first:010}").into(), text: text.into() })
            }
        };
        let counts_both = side.is_none() && matches!(self, Grouping::Player | Grouping::Color);
        let side = side.unwrap_or(Color::White);
        let scorers = Color::ALL.into_iter().filter(|&scorer| counts_both || scorer == side);
        let rows = scorers.map(|it| (label(it).unwrap_or(Label::plain(UNKNOWN)), it)).collect();
        Ok(StatsEntry { sheet, side, rows })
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
    rows: HashMap<Box<str>, (Box<str>, Record)>,
    total: Record,
}

impl Stats {
    /// Counts a game. A row keeps the first spelling of its name.
    pub fn add(&mut self, StatsEntry { sheet, side, rows }: StatsEntry) {
        self.total.count(&sheet, side);
        for (Label { key, text }, side) in rows {
            let (_, record) = match self.rows.get_mut(&*key) {
                Some(row) => row,
                None => self.rows.entry(key.into()).or_insert((text.into(), Record::default())),
            };
            record.count(&sheet, side);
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
        selection.apply(&mut rows, |&(key, (_, record))| (key, record));
        rows.into_iter().map(|(_, (label, record))| (&**label, record)).collect()
    }
}
