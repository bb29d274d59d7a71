#[cfg(feature = "arrow")]
mod arrow;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tabiya::{
    Game, Position,
    analysis::{ColumnError, Format, Per, Table, Value},
    pgn::Reader,
};

use super::ask;

/// The rows as CSV, with a space between them.
fn csv(per: Per, columns: &str, game: &str) -> String {
    let table = Table::new(per, columns.split(',')).unwrap();
    let (mut batch, mut text) = (table.batch(), Vec::new());
    ask(game, |game| table.append(&mut batch, game)).unwrap();
    Format::Csv.write(&batch, &mut text).unwrap();
    String::from_utf8(text).unwrap().lines().skip(1).collect::<Vec<_>>().join(" ")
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
    let numbers: Vec<_> = (0..batch.len()).map(|row| batch.columns()[0].get(row)).collect();
    assert_eq!(numbers, [1, 1, 3, 3, 3].map(Value::Integer));
    for (format, lines) in
        [(Format::Csv, 6), (Format::Tsv, 6), (Format::Jsonl, 5), (Format::Epd, 5)]
    {
        let mut text = Vec::new();
        format.write(&batch, &mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap().lines().count(), lines, "{format}");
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
    assert_eq!(csv(Per::Game, "phase", game), "opening");
    assert_eq!(
        csv(Per::Game, "phase,material", "[FEN \"r3k3/8/8/8/8/8/8/4K3 w - -\"] *"),
        "endgame,-5"
    );
}

#[test]
fn moves_and_packed_positions_are_as_the_positions_give_them() {
    let starts = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "1r2k1r1/1p4p1/8/8/8/8/1P4P1/1R2K1R1 w GBgb -",
        "7k/1qq1rr2/1nn1bb2/8/8/1QQ1RRR1/1NNN2B1/K6B w - -",
    ];
    for seed in 0..150 {
        let game = Game::random(starts[seed as usize % 3].parse().unwrap(), 150, seed);
        let (plies, style) =
            (game.positions().iter().zip(game.moves()), game.start().castling_style());
        let (rows, ucis): (Vec<_>, Vec<_>) = plies
            .map(|(before, &mv)| (before.san(mv), before.uci(mv, style)))
            .map(|(san, uci)| (format!("{san},{uci}"), uci.to_string()))
            .unzip();
        let text = format!("[FEN \"{}\"]\n\n{} *", game.start(), ucis.join(" "));
        assert_eq!(csv(Per::Move, "san,uci", &text), rows.join(" "));
        let hex = |it: &Position| it.pack().map(|byte| format!("{byte:02x}")).concat();
        let pairs =
            game.positions().windows(2).map(|it| format!("{},{}", hex(&it[0]), hex(&it[1])));
        assert_eq!(csv(Per::Move, "packed_before,packed", &text), Vec::from_iter(pairs).join(" "));
    }
    assert_eq!(csv(Per::Game, "san", "1. f3 e5 2. g4 Qh4 *"), "f3 e5 g4 Qh4#");
    assert_eq!(csv(Per::Game, "san,plies", "[FEN \"k6R/8/K7/8/8/8/8/8 b\"] *"), ",0");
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
    assert_eq!(spent("300+3"), "1, 2, 3,10.5 4,13.0 5, 6,");
    let berserk = format!("[Site \"https://lichess.org/a\"] [TimeControl \"300+3\"] {moves}");
    assert_eq!(csv(Per::Move, "ply,time_spent", &berserk), "1, 2, 3,10.5 4,10.0 5, 6,");
    for unknown in ["?", "G/5;d3", "2/300+3:60"] {
        assert_eq!(spent(unknown), "1, 2, 3, 4, 5, 6,", "{unknown}");
    }
}

#[test]
fn a_move_has_the_clock_before_it_and_its_players_ratings() {
    let moves =
        "1. e4 {[%clk 0:05:00]} e5 {[%clk 0:02:30]} 2. Nf3 Nc6 {[%clk 0:02:20]} 3. Bc4 Bc5 *";
    let before = |tags| csv(Per::Move, "ply,clock_before", &format!("{tags} {moves}"));
    assert_eq!(before("[TimeControl \"300+3\"]"), "1,300.0 2,300.0 3,300.0 4,150.0 5, 6,140.0");
    assert!(
        before("[Site \"lichess.org\"] [TimeControl \"300\"]").starts_with("1,300.0 2,150.0 3,")
    );
    assert_eq!(before("[Site \"Chess.com\"] [TimeControl \"1/259200\"]"), "1, 2, 3, 4, 5, 6,");
    let late = "[TimeControl \"300\"] [BlackElo \"1900\"] [FEN \"4k3/8/8/8/8/8/R7/4K3 b - - 0 40\"] Kd8 Kd1 *";
    assert_eq!(csv(Per::Move, "mover_rating,opponent_rating,clock_before", late), "1900,, ,1900,");
    assert_eq!(csv(Per::Game, "start_fen,plies", late), "4k3/8/8/8/8/8/R7/4K3 b - - 0 40,2");
    assert_eq!(csv(Per::Game, "start_fen,plies", moves), ",6");
}

#[test]
fn a_command_counts_before_a_programs_own_note() {
    let game = "1. e4 {+5.50/18 1s} {[%eval 0.02]} {[%eval 3.00]} e5 {d=9, tl=9000, wv=0.70,} \
        { [%eval 0.25] [%clk 0:00:08] } 2. Nf3 {+0.50/18 1s} {+0.75/18 1s} *";
    assert_eq!(csv(Per::Move, "eval,clock", game), "0.02, 0.25,8.0 0.50,");
}

#[test]
fn without_clocks_the_time_spent_is_what_a_comment_says() {
    let game = "1. e4 {[%emt 0:01:05]} e5 {+0.31/18 1.2s} 2. Nf3 {d=20, mt=2500, tl=9000,} Nc6 {book} \
        3. Bc4 {Good} {[%emt 0.8]} Bc5 {1/2 5s} 4. c3 {-M4/30 0.004s, White resigns} Nf6 *";
    assert_eq!(csv(Per::Move, "ply,time_spent", game), "1,65.0 2,1.2 3,2.5 4, 5,0.8 6, 7,0.004 8,");
}

#[test]
fn evaluations_become_winning_chances() {
    let game = "1. f3 {[%eval 0]} e5 {[%eval -1]} 2. g4 {[%eval #-1]} Qh4# 0-1";
    assert_eq!(
        csv(Per::Move, "eval_before,mate_before,win_chance,win_chance_loss", game),
        ",,50.00, 0.00,,40.90,0.00 -1.00,,0.00,40.90 ,-1,0.00,0.00"
    );
}

#[test]
fn a_game_has_typed_facts_and_a_rating_of_zero_is_none() {
    let columns = "iso_date,year,base_time,increment,ending,WhiteElo,BlackElo,Year";
    let game = "[Date \"27.03.1924\"] [TimeControl \"3 min + 2 sec\"] [WhiteElo \"0\"] [BlackElo \"1500?\"] 1. e4 1-0";
    assert_eq!(
        Table::new(Per::Game, columns.split(',')).unwrap_err(),
        ColumnError::Repeated("Year".into())
    );
    let columns = columns.replace(",Year", ",Phase,tag:Phase");
    assert_eq!(
        csv(Per::Game, &columns, game),
        "1924-03-27,1924,180.0,2.0,resignation,,1500,opening,"
    );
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

#[test]
fn any_text_comes_back_from_csv_and_json() {
    const PIECES: [&str; 12] =
        ["a", "Z9", ",", ";", "\"", "\\", "é", "=", "-", "@x", "'", "a rather long piece"];
    let mut random = StdRng::seed_from_u64(1);
    let table = Table::new(Per::Move, ["comment", "ply", "White", "clock"]).unwrap();
    for _ in 0..300 {
        let mut text = || {
            let pieces =
                (0..random.random_range(0..3)).map(|_| *PIECES.choose(&mut random).unwrap());
            pieces.collect::<String>()
        };
        let (name, notes) = (text(), [text(), text(), text()]);
        let [a, b, c] = &notes;
        let moves = format!("1. e4 {{ {a} }} e5 {{ {b} }} 2. d4 {{ {c} }} *");
        let mut batch = table.batch();
        let quoted = name.replace('\\', "\\\\").replace('"', "\\\"");
        ask(&format!("[White \"{quoted}\"]\n\n{moves}"), |game| table.append(&mut batch, game))
            .unwrap();
        let written = |format: Format| {
            let mut text = Vec::new();
            format.write(&batch, &mut text).unwrap();
            text
        };
        let guarded = |text: &str| match text.starts_with(['=', '-', '@']) && !"--".contains(text) {
            true => format!("'{text}"),
            false => text.to_owned(),
        };
        let expected = (1..)
            .zip(&notes)
            .map(|(ply, it)| vec![guarded(it), ply.to_string(), guarded(&name), "".into()]);
        for (format, delimiter) in [(Format::Csv, b','), (Format::Tsv, b'\t')] {
            let text = written(format);
            let reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&*text);
            let records: Vec<_> = reader.into_records().map(Result::unwrap).collect();
            assert_eq!(records, expected.clone().collect::<Vec<_>>());
        }
        let json = String::from_utf8(written(Format::Jsonl)).unwrap();
        let text = |cell: &serde_json::Value| cell.as_str().unwrap_or_default().to_owned();
        let rows =
            json.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let rows: Vec<_> = rows.map(|row| (text(&row["comment"]), text(&row["White"]))).collect();
        assert_eq!(rows, notes.map(|note| (note, name.clone())));
    }
}

#[test]
fn numbers_of_every_length_are_written_whole() {
    let game = "1. e4 {[%clk 0:00:00.05] [%eval -0.07]} e5 {[%clk 0:16:39.999] [%eval 12.3]} \
        2. d4 {[%clk 0:16:40] [%eval #-12]} d5 {[%clk 0:01:40.1] [%eval #100]} *";
    assert_eq!(
        csv(Per::Move, "clock,eval,mate", game),
        "0.05,-0.07, 999.999,12.30, 1000.0,,-12 100.1,,100"
    );
    assert_eq!(csv(Per::Move, "mate", game), "\"\" \"\" -12 100");
}

#[test]
fn the_time_spent_follows_the_conventions_of_the_site() {
    let moves =
        "1. f3 {[%clk 0:15:00]} e5 {[%clk 0:15:00]} 2. g4 {[%clk 0:14:58]} Qh4# {[%clk 0:14:59]}";
    let spent = |tags| csv(Per::Move, "ply,time_spent", &format!("{tags} {moves}"));
    let lichess = "[Site \"https://lichess.org/abcd1234\"] [TimeControl \"900+10\"]";
    assert_eq!(spent("[TimeControl \"900+10\"]".to_owned()), "1, 2, 3,12.0 4,11.0");
    assert_eq!(spent(lichess.to_owned()), "1, 2, 3,12.0 4,1.0");
    assert_eq!(spent(format!("{lichess} [WhiteBerserk \"true\"]")), "1, 2, 3,2.0 4,1.0");
    assert_eq!(
        csv(
            Per::Move,
            "ply,clock",
            &format!("[Site \"Chess.com\"] [TimeControl \"1/259200\"] {moves}")
        ),
        "1, 2, 3, 4,"
    );
}
