use ::parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::{Field, reader::RowIter},
};
use bytes::Bytes;
use tabiya::{
    analysis::{Per, StringSlice, Table, Value as Cell},
    pgn::Reader,
};

use super::*;

/// The Parquet file that a command writes.
fn opened(arguments: &str, name: &str, input: &str) -> SerializedFileReader<Bytes> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    pgn(&format!("{}|-o|{}", arguments.replace(' ', "|"), path.display()), input);
    SerializedFileReader::new(std::fs::read(path).unwrap().into()).unwrap()
}

fn written(arguments: &str, name: &str, input: &str) -> Vec<Vec<(String, Field)>> {
    RowIter::from_file_into(Box::new(opened(arguments, name, input)))
        .map(|row| row.unwrap().into_columns())
        .collect()
}

fn is_same(field: &Field, cell: Cell<'_>) -> bool {
    let texts = |strings: StringSlice<'_>| {
        strings.iter().map(|it| Field::Str(it.into())).collect::<Vec<_>>()
    };
    match (field, cell) {
        (Field::Null, Cell::Null) => true,
        (Field::Long(read), Cell::Integer(number)) => *read == number,
        (Field::Double(read), Cell::Float(number)) => *read == number,
        (Field::Bool(read), Cell::Boolean(truth)) => *read == truth,
        (Field::Date(read), Cell::Date(days)) => *read == days,
        (Field::Str(read), Cell::Text(text)) => read == text,
        (Field::Bytes(read), Cell::Bytes(bytes)) => read.data() == bytes,
        (Field::ListInternal(read), Cell::List(items)) => read.elements() == texts(items),
        (Field::MapInternal(read), Cell::Pairs(names, values)) => {
            read.entries().iter().cloned().eq(texts(names).into_iter().zip(texts(values)))
        }
        _ => false,
    }
}

#[test]
fn a_file_has_the_values_and_types_of_the_table() {
    let (games, mut names) = (CLUB.repeat(120), Table::column_names());
    names.retain(|&name| name != "match_ply");
    let table = Table::new(Per::Move, &names).unwrap();
    let (mut reader, mut batch) = (Reader::new(games.as_bytes()), table.batch());
    while let Some(game) = reader.next_game().unwrap() {
        table.append(&mut batch, &game).unwrap();
    }
    let arguments = format!("export --per move -j 2 --select {}", names.join(","));
    let rows = written(&arguments, "moves.parquet", &games);
    assert_eq!((rows.len(), rows[0].len()), (batch.len(), names.len()));
    for (number, row) in rows.iter().enumerate() {
        for ((name, field), column) in row.iter().zip(batch.columns()) {
            assert!(
                name == column.name() && is_same(field, column.get(number)),
                "{name} {number}: {field}"
            );
        }
    }
}

#[test]
fn a_game_with_long_tags_is_spread_over_row_groups() {
    let game = format!("[Event \"{}\"]\n\n{}*", "x".repeat(1 << 20), "Nf3 Nf6 Ng1 Ng8 ".repeat(10));
    let rows = written("export --per move --select ply,Event", "moves.parquet", &game);
    assert!(rows.iter().map(|row| row[0].1.clone()).eq((1..=40).map(Field::Long)));
    assert!(
        rows.iter().all(|row| matches!(&row[1].1, Field::Str(event) if event.len() == 1 << 20))
    );
}

#[test]
fn values_outlast_their_dictionary_and_a_group_has_their_bounds() {
    // The events soon fill a dictionary, the numbers never repeat, and the ratings have gaps.
    let event = |it: i64| format!("{:04}{}", it / 2, "x".repeat(if it < 2000 { 1200 } else { 0 }));
    let rating = |it: i64| (it % 7 > 0).then_some(1000 + it * 31 % 500);
    let game = |it| {
        let elo = rating(it).unwrap_or(0);
        format!("[Event \"{}\"]\n[WhiteElo \"{elo}\"]\n[Site \"s{}\"]\n\n*\n\n", event(it), it % 90)
    };
    let games: String = (0..3000).map(game).collect();
    let file = opened("export --select number,Event,WhiteElo,Site,moves", "games.parquet", &games);
    let group = file.metadata().row_group(0);
    let [number, _, elo, site] = [0, 1, 2, 3].map(|it| group.column(it).statistics().unwrap());
    assert_eq!(number.max_bytes_opt(), Some(&3000_i64.to_le_bytes()[..]));
    assert_eq!(elo.min_bytes_opt(), Some(&1000_i64.to_le_bytes()[..]));
    assert_eq!(elo.null_count_opt(), Some(429));
    assert_eq!(
        [site.min_bytes_opt(), site.max_bytes_opt()],
        [b"s0", b"s9"].map(|it| Some(&it[..]))
    );
    let rows = RowIter::from_file_into(Box::new(file)).map(|row| row.unwrap().into_columns());
    let is_right = |(row, it): &(Vec<(String, Field)>, i64)| {
        let elo = rating(*it).map_or(Field::Null, Field::Long);
        let expected = [Field::Long(it + 1), Field::Str(event(*it)), elo];
        row.iter().zip(expected).all(|(cell, it)| cell.1 == it) && row[4].1.to_string() == "[]"
    };
    assert_eq!(rows.zip(0..).filter(is_right).count(), 3000);
}

#[test]
fn a_limit_is_kept_and_a_file_without_rows_can_be_read() {
    let rows = written("export --format parquet --limit 3", "games", CLUB);
    assert!(rows.into_iter().map(|row| row[0].1.clone()).eq([1, 2, 3].map(Field::Long)));
    assert!(written("export --limit 0", "games.PARQUET", CLUB).is_empty());
}

#[test]
fn an_unknown_tag_is_null_and_a_formula_is_left_alone() {
    let game =
        "[Event \"=1\"] [Site \"?\"] [Date \"????.??.??\"] [Round \"-\"] [TimeControl \"-\"] *";
    let row =
        &written("export --select Event,Site,Date,Round,TimeControl", "games.parquet", game)[0];
    let cells: Vec<_> = row.iter().map(|(_, field)| field.to_string()).collect();
    assert_eq!(cells, ["\"=1\"", "null", "null", "null", "\"-\""]);
}

#[test]
fn lists_statistics_and_trees_are_tables_too() {
    for (command, rows) in [("list", 5), ("stats", 2), ("tree --top 1", 1)] {
        assert_eq!(written(command, "out.parquet", CLUB).len(), rows, "{command}");
    }
}
