use ::parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use arrow_array::{RecordBatch, cast::AsArray, types::Int64Type};
use tabiya::{
    analysis::{Per, Table},
    pgn::Reader,
};

use super::*;

/// The rows of the Parquet file that a command writes, if there are any.
fn written(arguments: &str, name: &str, input: &str) -> Option<RecordBatch> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    pgn(&format!("{}|-o|{}", arguments.replace(' ', "|"), path.display()), input);
    let file = std::fs::File::open(path).unwrap();
    ParquetRecordBatchReader::try_new(file, usize::MAX).unwrap().next().map(Result::unwrap)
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
    let expected = batch.into_arrow().next().map(Result::unwrap);
    assert!(expected.is_some() && written(&arguments, "moves.parquet", &games) == expected);
}

#[test]
fn a_limit_is_kept_and_a_file_without_rows_can_be_read() {
    let rows = written("export --format parquet --limit 3", "games", CLUB).unwrap();
    assert_eq!(rows["game"].as_primitive::<Int64Type>().values(), &[1, 2, 3]);
    assert_eq!(written("export --limit 0", "games.PARQUET", CLUB), None);
}

#[test]
fn an_unknown_tag_is_null_and_a_formula_is_left_alone() {
    let game =
        "[Event \"=1\"] [Site \"?\"] [Date \"????.??.??\"] [Round \"-\"] [TimeControl \"-\"] *";
    let rows = written("export", "games.parquet", game).unwrap();
    let cells = ["Event", "Site", "Date", "Round", "TimeControl"]
        .map(|name| rows[name].as_string::<i32>().iter().next().unwrap());
    assert_eq!(cells, [Some("=1"), None, None, None, Some("-")]);
}

#[test]
fn lists_statistics_and_trees_are_tables_too() {
    for (command, rows) in [("list", 5), ("stats", 2), ("tree --top 1", 1)] {
        assert_eq!(written(command, "out.parquet", CLUB).unwrap().num_rows(), rows, "{command}");
    }
}
