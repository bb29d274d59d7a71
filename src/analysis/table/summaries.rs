//! Statistics, move trees, crosstables and comparisons as batches, for any [`Format`](super::Format).

use super::{Batch, Column, Value, column::ColumnType};
use crate::{
    Color,
    analysis::{Branch, Crosstable, Deviation, Encounter, Hole, Rating, Record},
    openings::Opening,
};

const RECORD: [(&str, ColumnType); 9] = [
    ("games", ColumnType::Integer),
    ("won", ColumnType::Integer),
    ("drawn", ColumnType::Integer),
    ("lost", ColumnType::Integer),
    ("unfinished", ColumnType::Integer),
    ("score", ColumnType::Float),
    ("opponent_rating", ColumnType::Integer),
    ("performance", ColumnType::Integer),
    ("last_year", ColumnType::Integer),
];

const BRANCH: [(&str, ColumnType); 6] = [
    ("depth", ColumnType::Integer),
    ("line", ColumnType::Text),
    ("san", ColumnType::Text),
    ("eco", ColumnType::Text),
    ("opening", ColumnType::FreeText),
    ("rating", ColumnType::Integer),
];

impl Batch {
    /// The [rows of statistics](crate::analysis::Stats::rows): their names in a column called
    /// `heading`, then `games`, `won`, `drawn`, `lost`, `unfinished`, `score` (from 0 to 1),
    /// `opponent_rating`, `performance` and `last_year`.
    #[must_use]
    pub fn of_stats(heading: &str, rows: &[(&str, &Record)]) -> Batch {
        let mut batch =
            Batch::with_columns(&[&[(heading, ColumnType::FreeText)][..], &RECORD].concat());
        for (name, record) in rows {
            batch.push_row(&[&[Value::Text(name)][..], &record_values(record)].concat());
        }
        batch
    }

    /// The [branches of a tree](crate::analysis::MoveTree::branches): `depth`, `line` (the moves up
    /// to and with this one), `san`, `eco`, `opening`, `rating`, and the columns of a record as in
    /// [`Batch::of_stats`].
    #[must_use]
    pub fn of_branches(branches: &[Branch<'_>]) -> Batch {
        let mut batch = Batch::with_columns(&[&BRANCH[..], &RECORD].concat());
        let mut moves = Vec::new();
        for branch in branches {
            moves.truncate(branch.depth.saturating_sub(1));
            moves.push(branch.san);
            let line = moves.join(" ");
            let values = [
                Value::integer(Some(branch.depth)),
                Value::text(branch.ply.and(Some(&*line))),
                Value::text(branch.ply.and(Some(branch.san))),
                Value::text(branch.opening.map(Opening::eco)),
                Value::text(branch.opening.map(Opening::name)),
                rounded(branch.rating),
            ];
            batch.push_row(&[&values[..], &record_values(branch.record)].concat());
        }
        batch
    }

    /// A row for each player: `event`, `date` (of its first game), `place`, `player`, `rating`,
    /// `games`, `points`, `buchholz`, `sonneborn_berger`, `performance` and `results`, such as
    /// `12w1 3b½`.
    #[must_use]
    pub fn of_crosstables(tables: &[Crosstable<'_>]) -> Batch {
        use ColumnType::{Float, FreeText, Integer, Text};
        #[rustfmt::skip]
        let mut batch = Batch::with_columns(&[
            ("event", FreeText), ("date", Text), ("place", Integer), ("player", FreeText),
            ("rating", Integer), ("games", Integer), ("points", Float), ("buchholz", Float),
            ("sonneborn_berger", Float), ("performance", Integer), ("results", FreeText),
        ]);
        for table in tables {
            let date = table.dates.map(|(first, _)| first.to_string());
            for (place, standing) in table.standings.iter().enumerate() {
                let results: Vec<_> =
                    standing.encounters.iter().map(Encounter::to_string).collect();
                batch.push_row(&[
                    Value::text(Some(table.event).filter(|it| !it.is_empty())),
                    Value::text(date.as_deref()),
                    Value::integer(Some(place + 1)),
                    Value::Text(standing.name),
                    Value::integer(standing.rating.map(Rating::points)),
                    Value::integer(Some(results.len())),
                    Value::Float(standing.points),
                    Value::Float(standing.buchholz),
                    Value::Float(standing.sonneborn_berger),
                    rounded(standing.record.performance()),
                    Value::Text(&results.join(" ")),
                ]);
            }
        }
        batch
    }

    /// A row for each game, which comes with its number: `number`, `White`, `Black`, `Result`,
    /// `left_by` (the [verdict's name](crate::analysis::Verdict::name)), `plies` and `fen` (of the
    /// last position in the repertoire), `played` and `expected`.
    #[must_use]
    pub fn of_deviations(games: &[(u64, Deviation)]) -> Batch {
        use ColumnType::{FreeText, Integer, Text};
        #[rustfmt::skip]
        let mut batch = Batch::with_columns(&[
            ("number", Integer), ("White", FreeText), ("Black", FreeText), ("Result", Text),
            ("left_by", Text), ("plies", Integer), ("fen", Text), ("played", Text), ("expected", Text),
        ]);
        for (number, Deviation { players, result, verdict, place, played, expected }) in games {
            batch.push_row(&[
                Value::integer(Some(*number)),
                Value::text(players[Color::White].as_deref()),
                Value::text(players[Color::Black].as_deref()),
                Value::Text(result.as_str()),
                Value::Text(verdict.name()),
                Value::integer(place.map(|(_, plies)| plies)),
                Value::text(place.map(|(position, _)| position.to_string()).as_deref()),
                Value::text(played.as_deref()),
                Value::text(Some(&*expected.join(" ")).filter(|it| !it.is_empty())),
            ]);
        }
        batch
    }

    /// A row for each hole: `percent` (how often it would be met), `games`, `line`, `reply` and
    /// `fen` (before the reply).
    #[must_use]
    pub fn of_holes(holes: &[Hole]) -> Batch {
        use ColumnType::{Float, Integer, Text};
        let columns = [
            ("percent", Float),
            ("games", Integer),
            ("line", Text),
            ("reply", Text),
            ("fen", Text),
        ];
        let mut batch = Batch::with_columns(&columns);
        for hole in holes {
            batch.push_row(&[
                Value::Float(100.0 * hole.probability),
                Value::integer(Some(hole.games)),
                Value::Text(&hole.line),
                Value::Text(&hole.reply),
                Value::Text(&hole.position.to_string()),
            ]);
        }
        batch
    }

    fn with_columns(columns: &[(&str, ColumnType)]) -> Batch {
        let columns = columns.iter().map(|&(name, kind)| Column::new(name.into(), kind)).collect();
        Batch { columns, rows: 0, games: 0 }
    }

    fn push_row(&mut self, values: &[Value<'_>]) {
        self.columns.iter_mut().zip(values).for_each(|(column, &value)| column.push(value));
        self.rows += 1;
    }
}

fn record_values(record: &Record) -> [Value<'static>; RECORD.len()] {
    let count = |games: u64| Value::integer(Some(games));
    [
        count(record.games()),
        count(record.wins),
        count(record.draws),
        count(record.losses),
        count(record.unfinished),
        Value::float(record.score()),
        rounded(record.opponent_rating()),
        rounded(record.performance()),
        Value::integer(record.last_year),
    ]
}

fn rounded(rating: Option<f64>) -> Value<'static> {
    Value::integer(rating.map(|rating| rating.round() as i64))
}
