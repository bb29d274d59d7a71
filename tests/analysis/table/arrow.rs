use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, Date32Array, DictionaryArray, Float64Array, Int16Array, LargeStringArray,
    RecordBatch, StringArray, StringViewArray, TimestampMillisecondArray,
    cast::AsArray,
    types::{Date32Type, Float64Type, Int8Type, Int64Type},
};
use arrow_schema::DataType;
use tabiya::{
    analysis::{Batch, Per, Replay, Table, Value},
    pgn::{ErrorKind, Reader},
};

const GAMES: &str = "[White \"Åda\"] [Date \"2024.03.27\"] [TimeControl \"300+2\"]
1. e4! { [%clk 0:05:00] [%eval 0.3] Hi } e5 { [%eval #-3] } 1-0\n\n[Round \"3\"]\n\n*\n\n1. d4 -- 2. c4 *";

fn batch_of(table: &Table, text: &str) -> Batch {
    let (mut games, mut batch) = (Reader::new(text.as_bytes()), table.batch());
    while let Some(game) = games.next_game().unwrap() {
        table.append(&mut batch, &game).unwrap();
    }
    batch
}

fn texts(array: &dyn Array) -> Vec<&str> {
    array.as_string::<i32>().iter().map(|text| text.unwrap_or("null")).collect()
}

fn integers(array: &dyn Array) -> Vec<i64> {
    array.as_primitive::<Int64Type>().iter().map(|number| number.unwrap_or(-1)).collect()
}

fn is_same(array: &dyn Array, row: usize, value: Value<'_>) -> bool {
    match value {
        Value::Null => array.is_null(row),
        _ if array.is_null(row) => false,
        Value::Integer(it) => array.as_primitive::<Int64Type>().value(row) == it,
        Value::Float(it) => array.as_primitive::<Float64Type>().value(row) == it,
        Value::Boolean(it) => array.as_boolean().value(row) == it,
        Value::Date(it) => array.as_primitive::<Date32Type>().value(row) == it,
        Value::Text(it) => array.as_string::<i32>().value(row) == it,
        Value::Bytes(it) => array.as_binary::<i32>().value(row) == it,
        Value::List(items) => items.iter().eq(texts(&array.as_list::<i32>().value(row))),
        Value::Pairs(names, values) => {
            let entries = array.as_map().value(row);
            names.iter().eq(texts(entries.column(0))) && values.iter().eq(texts(entries.column(1)))
        }
        _ => false,
    }
}

#[test]
fn arrow_has_every_value_of_a_batch() {
    for per in [Per::Game, Per::Move] {
        let names = Table::column_names().into_iter().chain(["White"]);
        let table = Table::new(per, names.filter(|name| Table::new(per, [name]).is_ok())).unwrap();
        let batch = batch_of(&table, GAMES);
        let [Ok(records)] = &batch.clone().into_arrow().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!((records.schema(), records.num_rows()), (table.arrow_schema(), batch.len()));
        for (column, array) in batch.columns().iter().zip(records.columns()) {
            let mut rows = 0..batch.len();
            assert!(rows.all(|row| is_same(array, row, column.get(row))), "{}", column.name());
        }
        assert_eq!(table.batch().into_arrow().count(), 0);
    }
}

#[test]
fn text_reaches_arrow_without_a_copy() {
    let batch = batch_of(&Table::new(Per::Move, ["fen"]).unwrap(), GAMES);
    let Value::Text(first) = batch.columns()[0].get(0) else { panic!() };
    let address = first.as_ptr();
    let records = batch.into_arrow().next().unwrap().unwrap();
    assert_eq!(texts(records.column(0))[0].as_ptr(), address);
}

#[test]
fn a_long_tag_in_a_long_game_is_repeated_a_piece_at_a_time() {
    let text = format!("[Event \"{}\"] {}*", "x".repeat(100_000), "Nf3 Nf6 Ng1 Ng8 ".repeat(125));
    let mut plies = Vec::new();
    for records in batch_of(&Table::new(Per::Move, ["ply", "Event"]).unwrap(), &text).into_arrow() {
        let records = records.unwrap();
        assert!(records.get_array_memory_size() < 20 << 20);
        assert!(texts(&records["Event"]).iter().all(|event| event.len() == 100_000));
        plies.extend(integers(&records["ply"]));
    }
    assert_eq!(plies, Vec::from_iter(1..=500));
}

fn replay(per: Per, columns: &str, games: &RecordBatch) -> (RecordBatch, Vec<(usize, u64, u64)>) {
    let table = Table::new(per, columns.split(',')).unwrap();
    let mut replayed = Replay::new(table, &games.schema(), "pgn").unwrap().run(games, 10).unwrap();
    let errors = replayed.errors.iter().map(|(row, it)| (*row, it.line(), it.column())).collect();
    assert_eq!(replayed.warnings, []);
    (replayed.rows.next().unwrap().unwrap(), errors)
}

#[test]
fn movetext_of_any_text_type_is_replayed_with_the_other_columns() {
    let cells = [Some("1. e4 e5"), None, Some("1. d4\n Ke7 *"), Some("*"), Some("1. c4 1-0\n")];
    let kinds: [ArrayRef; 4] = [
        Arc::new(StringArray::from_iter(cells)),
        Arc::new(LargeStringArray::from_iter(cells)),
        Arc::new(StringViewArray::from_iter(cells)),
        Arc::new(DictionaryArray::<Int8Type>::from_iter(cells)),
    ];
    for movetext in kinds {
        let ids: ArrayRef = Arc::new(StringArray::from(vec!["a", "b", "c", "d", "e"]));
        let games = [("id", ids), ("pgn", movetext)];
        let games = RecordBatch::try_from_iter(games).unwrap();
        let (moves, errors) = replay(Per::Move, "game,uci", &games);
        assert_eq!((moves.num_columns(), errors), (3, vec![(2, 2, 2)]));
        assert_eq!(texts(&moves["id"]), ["a", "a", "e"]);
        assert_eq!(texts(&moves["uci"]), ["e2e4", "e7e5", "c2c4"]);
        assert_eq!(integers(&moves["game"]), [10, 10, 14]);
        let (rows, _) = replay(Per::Game, "plies", &games.slice(1, 4));
        assert_eq!((texts(&rows["id"]), integers(&rows["plies"])), (vec!["d", "e"], vec![0, 1]));
    }
}

#[test]
fn columns_with_capitals_are_the_tags() {
    let text = |text: &str| Arc::new(StringArray::from(vec![text])) as ArrayRef;
    let zoned = |hours: i64, zone: &str| {
        let time = 19_809 * 86_400_000 + hours * 3_600_000;
        Arc::new(TimestampMillisecondArray::from(vec![time]).with_timezone(zone))
    };
    let dates: [ArrayRef; 5] = [
        zoned(-1, "Europe/Berlin"),
        zoned(28, "-05:00"),
        zoned(23, "UTC"),
        Arc::new(Date32Array::from(vec![19_809])),
        Arc::new(TimestampMillisecondArray::from(vec![19_809 * 86_400_000 + 5])),
    ];
    for date in dates {
        let games = RecordBatch::try_from_iter([
            ("pgn", text("1. Ra8#")),
            ("FEN", text("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")),
            ("Event", text(r#"a\\b\"c"#)),
            ("WhiteElo", Arc::new(Int16Array::from(vec![1900]))),
            ("BlackElo", Arc::new(Float64Array::from(vec![1800.0]))),
            ("UTCDate", date),
        ]);
        let columns = "ending,Event,WhiteElo,BlackElo,iso_date";
        let (rows, _) = replay(Per::Game, columns, &games.unwrap());
        assert_eq!(
            [texts(&rows["ending"]), texts(&rows["Event"])],
            [["checkmate"], [r#"a\\b\"c"#]]
        );
        assert_eq!([integers(&rows["WhiteElo"]), integers(&rows["BlackElo"])], [[1900], [1800]]);
        assert_eq!(rows["iso_date"].as_primitive::<Date32Type>().value(0), 19_809);
    }
}

#[test]
fn no_column_of_the_input_is_overwritten_or_hidden() {
    let names = |name: &str, columns: &str| {
        let text = |text: &str| Arc::new(StringArray::from(vec![text])) as ArrayRef;
        let games =
            RecordBatch::try_from_iter([("pgn", text("1. e4")), (name, text("x"))]).unwrap();
        let table = Table::new(Per::Move, columns.split(',')).unwrap();
        let schema = Replay::new(table, &games.schema(), "pgn").ok()?.schema();
        Some(schema.fields().iter().map(|it| it.name().clone()).collect::<Vec<_>>().join(","))
    };
    for (name, columns, expected) in [
        ("game", "game,san", None),
        ("result", "Result", None),
        ("white", "White", None),
        ("game", "san", Some("game,san")),
        ("Result", "Result", Some("Result")),
        ("Result", "result", Some("tag:Result,result")),
        ("FEN", "fen", Some("tag:FEN,fen")),
        ("FEN", "FEN", Some("tag:FEN,FEN")),
        ("FEN", "fen,tag:FEN", Some("fen,tag:FEN")),
    ] {
        assert_eq!(names(name, columns).as_deref(), expected, "{name} beside {columns}");
    }
}

#[test]
fn an_empty_cell_is_a_game_without_moves() {
    let games =
        RecordBatch::try_from_iter([("pgn", Arc::new(StringArray::from(vec![""])) as ArrayRef)]);
    let (rows, errors) = replay(Per::Game, "plies", &games.unwrap());
    assert_eq!((integers(&rows["plies"]), errors), (vec![0], vec![]));
}

#[test]
fn a_cell_is_one_game_and_may_have_its_own_tags() {
    let whole = "[White \"Ada\"]\n\n1. e4 *\n\n";
    let cells: ArrayRef =
        Arc::new(StringArray::from(vec![whole, &whole.repeat(2), "1. e4 * 1. d4 *"]));
    let games = RecordBatch::try_from_iter([("pgn", cells)]).unwrap();
    let table = Table::new(Per::Game, ["White"]).unwrap();
    let mut replayed = Replay::new(table, &games.schema(), "pgn").unwrap().run(&games, 1).unwrap();
    assert_eq!(texts(&replayed.rows.next().unwrap().unwrap()["White"]), ["Ada"]);
    let kinds: Vec<_> = replayed.errors.iter().map(|(_, error)| error.kind()).collect();
    assert_eq!(kinds, [&ErrorKind::MoveAfterResult; 2]);
}

#[test]
fn a_wrong_column_of_movetext_is_refused() {
    let batch = |name: &str, kind| {
        RecordBatch::try_from_iter([(name, arrow_array::new_null_array(&kind, 1))]).unwrap()
    };
    let start = |games: RecordBatch| {
        Replay::new(Table::new(Per::Move, ["fen"]).unwrap(), &games.schema(), "movetext")
    };
    let refusal = |games| start(games).unwrap_err().to_string();
    assert!(refusal(batch("Movetext", DataType::Utf8)).contains("nearest name is \"Movetext\""));
    assert!(refusal(batch("movetext", DataType::Int64)).contains("not text"));
    let replay = start(batch("movetext", DataType::Utf8)).unwrap();
    assert!(replay.run(&batch("movetext", DataType::Int64), 1).is_err());
}
