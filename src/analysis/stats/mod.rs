//! Counting games and points.

mod explorer;

use std::{borrow::Cow, cmp::Ordering, collections::HashMap};

pub(crate) use explorer::Explorer;

use super::{Speed, facts, facts::names::name_key};
use crate::{
    Color,
    pgn::{Error, GameResult, RawGame},
};

const UNKNOWN: &str = "unknown";

/// Games by their result, from one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) unfinished: u64,
}

impl Record {
    /// All the games, finished or not.
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    /// The share of the points in the finished games, from 0 to 1.
    pub(crate) fn score(&self) -> Option<f64> {
        let finished = self.games() - self.unfinished;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    fn count(&mut self, result: GameResult, side: Color) {
        *match result {
            GameResult::Win(winner) if winner == side => &mut self.wins,
            GameResult::Win(_) => &mut self.losses,
            GameResult::Draw => &mut self.draws,
            GameResult::Unknown => &mut self.unfinished,
        } += 1;
    }
}

/// What the rows of [`Stats`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Grouping {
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
    #[value(alias = "colour")]
    Color,
}

/// What one game adds to [`Stats`].
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    result: GameResult,
    side: Color,
    rows: arrayvec::ArrayVec<(Row, Color), 2>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Equal for all spellings of the label, and in the order of the rows if they have one.
    key: Cow<'static, str>,
    label: Cow<'static, str>,
}

impl Entry {
    pub(super) fn new(
        game: &RawGame<'_>,
        side: Option<Color>,
        label: impl Into<Cow<'static, str>>,
    ) -> Entry {
        let (side, label) = (side.unwrap_or(Color::White), label.into());
        let rows = [(Row { key: label.clone(), label }, side)].into_iter().collect();
        Entry { result: game.result(), side, rows }
    }
}

impl Grouping {
    /// Files a game, to be scored from `side`. Without one it is White's, or each player's own.
    pub(crate) fn entry(self, game: &RawGame<'_>, side: Option<Color>) -> Result<Entry, Error> {
        let opening = match self {
            Grouping::Opening | Grouping::Variation => facts::opening_of(game)?,
            _ => game.replay(|_, _| {}).map(|_| None)?,
        };
        let label: Option<Cow<'static, str>> = match self {
            Grouping::Opening => opening.map(|opening| opening.family().into()),
            Grouping::Variation => opening.map(|opening| opening.to_string().into()),
            Grouping::Month => facts::date(game)
                .and_then(|it| Some(format!("{}-{:02}", it.year, it.month?).into())),
            Grouping::Year => facts::date(game).map(|date| date.year.to_string().into()),
            Grouping::Speed => Speed::of(game).map(|speed| speed.name().into()),
            Grouping::Player | Grouping::Color => None,
        };
        let mut entry = Entry::new(game, side, label.unwrap_or(UNKNOWN.into()));
        let scorers = Color::ALL.into_iter().filter(|&it| side.is_none_or(|side| side == it));
        let row = |scorer: Color| {
            if self == Grouping::Color {
                let label = ["White", "Black"][scorer.index()].into();
                return (Row { key: ["0", "1"][scorer.index()].into(), label }, scorer);
            }
            let name = facts::player(game, if side.is_some() { !scorer } else { scorer });
            (Row { key: name_key(&name).into(), label: name.into_owned().into() }, scorer)
        };
        if matches!(self, Grouping::Player | Grouping::Color) {
            entry.rows = scorers.map(row).collect();
        }
        Ok(entry)
    }
}

/// Records by row, and their total.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    rows: HashMap<Box<str>, (Box<str>, Record)>,
    total: Record,
}

impl Stats {
    /// Counts a game. A row keeps the first spelling of its name.
    pub(crate) fn add(&mut self, entry: Entry) {
        self.total.count(entry.result, entry.side);
        for (Row { key, label }, side) in entry.rows {
            match self.rows.get_mut(&*key) {
                Some((_, record)) => record,
                None => {
                    &mut self.rows.entry(key.into()).or_insert((label.into(), Record::default())).1
                }
            }
            .count(entry.result, side);
        }
    }

    /// Every game, once.
    pub(crate) fn total(&self) -> Record {
        self.total
    }

    /// The rows. Those that tie are by name.
    pub(crate) fn rows(&self, order: Order) -> Vec<(&str, &Record)> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_unstable_by(|(a_key, (_, a)), (b_key, (_, b))| {
            let by_games = || b.games().cmp(&a.games());
            let by_score = || b.score().partial_cmp(&a.score()).unwrap_or(Ordering::Equal);
            match order {
                Order::Games => by_games(),
                Order::Score => by_score().then_with(by_games),
                Order::Name => Ordering::Equal,
            }
            .then_with(|| a_key.cmp(b_key))
        });
        rows.into_iter().map(|(_, (label, record))| (&**label, record)).collect()
    }
}

/// Which rows of [`Stats`] come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Order {
    /// The most played first.
    Games,
    /// The best score first.
    Score,
    /// By name or date, and White before Black.
    Name,
}
