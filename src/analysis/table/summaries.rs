//! Statistics and move trees as batches, for any [`Format`](super::Format).

use super::{Batch, Column, Value, column::ColumnType};
use crate::{
    analysis::{Branch, Record},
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
