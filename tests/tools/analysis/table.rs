use tabiya::{
    Position,
    analysis::{ColumnError, Format, Per, Table, Value, Values},
    pgn::Reader,
};

use super::ask;

/// The rows as CSV, with a space between them.
fn csv(per: Per, columns: &str, game: &str) -> String {
    let table = Table::new(per, columns.split(',')).unwrap();
    let (mut batch, mut text) = (table.batch(), Vec::new());
    let rows = ask(game, |game| table.append(&mut batch, game)).unwrap();
    Format::Csv.write_rows(&batch, rows, &mut text).unwrap();
    String::from_utf8(text).unwrap().lines().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_column_has_a_value_for_each_row_and_an_invalid_game_adds_none() {
    let table = Table::new(Per::Move, Table::column_names()).unwrap();
    let text = "1. e4 { [%clk 0:01:00] Hi } e5! *\n\n1. e4 Ke7 *\n\n[Round \"3\"]\n\n*\n\n1. d4 -- 2. c4 *";
    let (mut games, mut batch, mut places) =
        (Reader::new(text.as_bytes()), table.batch(), Vec::new());
    while let Some(game) = games.next_game().unwrap() {
        places.push(table.append(&mut batch, &game).ok());
    }
    assert_eq!(places, [Some(0..2), None, Some(2..2), Some(2..5)]);
    assert!(batch.columns().iter().all(|column| column.known().len() == 5));
    assert_eq!(batch.columns()[0].values(), &Values::Integer(vec![1, 1, 3, 3, 3]));
    for format in Format::ALL {
        let mut text = Vec::new();
        format.write_rows(&batch, 0..5, &mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap().lines().count(), 5, "{format}");
    }
}

#[test]
fn a_move_is_described() {
    let game = "1. e4 d5 2. exd5 e5 3. dxe6 Qxd2+ *";
    assert_eq!(
        csv(Per::Move, "piece,capture,check,material,legal_moves", game),
        "pawn,false,false,0,20 pawn,false,false,0,20 pawn,true,false,1,31 pawn,false,false,1,28 \
        pawn,true,false,2,31 queen,true,true,1,37"
    );
}

#[test]
fn a_position_is_hashed_and_packed() {
    let table = Table::new(Per::Move, ["hash_before", "packed_before", "hash", "packed"]).unwrap();
    let mut batch = table.batch();
    let end = ask("1. e4 *", |game| table.append(&mut batch, game).and(game.replay(|_, _| {})));
    for (columns, position) in batch.columns().chunks(2).zip([Position::default(), end.unwrap()]) {
        assert_eq!(columns[0].get(0), Value::Integer(position.zobrist().0 as i64));
        assert_eq!(columns[1].get(0), Value::Bytes(&position.pack()));
    }
}

#[test]
fn time_is_spent_against_the_increment_that_the_player_had() {
    let moves = "1. e4 {[%clk 0:05:00]} e5 {[%clk 0:02:30]} 2. Nf3 {[%clk 0:04:52.5]} Nc6 {[%clk 0:02:20]} \
        3. Bc4 {[%clk 0:05:10]} Bc5 *";
    let spent =
        |control| csv(Per::Move, "ply,time_spent", &format!("[TimeControl \"{control}\"] {moves}"));
    assert_eq!(spent("300+3"), "1, 2, 3,10.5 4,10.0 5, 6,");
    for unknown in ["?", "G/5;d3", "2/300+3:60"] {
        assert_eq!(spent(unknown), "1, 2, 3, 4, 5, 6,", "{unknown}");
    }
}

#[test]
fn a_game_has_typed_facts_and_a_rating_of_zero_is_none() {
    let columns = "iso_date,year,base_time,increment,ending,WhiteElo,BlackElo,Year";
    let game = "[Date \"27.03.1924\"] [TimeControl \"3 min + 2 sec\"] [WhiteElo \"0\"] [BlackElo \"1500?\"] 1. e4 1-0";
    assert_eq!(
        Table::new(Per::Game, columns.split(',')).unwrap_err(),
        ColumnError::Repeated("Year".into())
    );
    let columns = columns.replace(",Year", ",Phase");
    assert_eq!(csv(Per::Game, &columns, game), "1924-03-27,1924,180.0,2.0,resignation,,1500,");
    assert_eq!(csv(Per::Game, "iso_date,year", "[Date \"03.04.2024\"] *"), ",2024");
}

#[test]
fn tab_separated_text_is_quoted_where_a_spreadsheet_may_split_it() {
    let table = Table::new(Per::Game, ["White", "plies"]).unwrap();
    for name in ["a,=1", "a;=1"] {
        let (mut batch, mut text) = (table.batch(), Vec::new());
        ask(&format!("[White \"{name}\"] *"), |game| table.append(&mut batch, game)).unwrap();
        Format::Tsv.write(&batch, &mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), format!("White\tplies\n\"{name}\"\t0\n"));
    }
}
