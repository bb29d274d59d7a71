mod answers;
mod changes;
mod files;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use rand::{RngExt, rngs::StdRng};
use tabiya::{
    Game, Position,
    analysis::{Criterion, Filter, Index, Indexed, Indexer, Scan},
    pgn::{RawGame, Reader},
    toolkit::{Input, Output},
};
use tempfile::TempDir;

use crate::support::{pick, random_game, written};

const NAMES: [&str; 6] = ["Lind, Ada", "lind,ada", "Tobin", "Müller", "O\\\"Hara", "?"];
const TAGS: [(&str, &[&str]); 10] = [
    ("Event", &["Club", "Rated Blitz game", "Spring rapid"]),
    ("White", &NAMES),
    ("Black", &NAMES),
    ("WhiteElo", &["1500", "2100", "2200?", "0"]),
    ("BlackElo", &["1900", "2300", "-"]),
    ("Date", &["2024.03.04", "2023.??.??", "03/04/2024", "????.??.??"]),
    ("UTCDate", &["2022.01.01", "2024.12.31"]),
    ("ECO", &["B20", "C60a", "?"]),
    ("opening", &["Sicilian Defence", "Other"]),
    ("TimeControl", &["180+2", "5+3", "60", "-"]),
];
const OPENINGS: [&str; 4] = ["e4 c5 Nf3 d6", "Nf3 c5 e4", "d4 d5 c4 e6", "f3 e5 g4 Qh4#"];
const ODD_MOVES: [&str; 9] = [
    "1. e4 e5 2. Ke3 *",
    "1. e4 -- 2. Nf3 c5 1-0",
    "1. e4 c5 (1... Ke7) 2. Nf3 0-1",
    "1. e4 c5 3. Nf3 d6 4. d4 *",
    "1. e4 { [%clk 0:05:00] } c5 1-0",
    "1. e4 { [%clk 0:00:05] } c5 { Black lost on time } 1-0",
    "1. e4 c5 2.",
    "1. d4 { never closed",
    "[White \"Tobin\"]\n\n1. e4 c5 *\n\nSome words between the games.",
];

/// Mostly sound games, among which is much that can go wrong.
fn random_games(rng: &mut StdRng, count: usize) -> String {
    let mut text = String::new();
    for _ in 0..count {
        for (name, values) in TAGS {
            if name == "Event" || rng.random_bool(0.7) {
                text += &format!("[{name} \"{}\"]\n", pick(rng, values));
            }
        }
        let result = pick(rng, &["1-0", "0-1", "1/2-1/2", "*"]);
        text += &match rng.random_range(0..10) {
            0 => format!("\n{}\n\n", pick(rng, &ODD_MOVES)),
            1..5 => written(&random_game(rng, 150), result),
            _ => written(&after_opening(rng), result),
        };
    }
    text
}

fn after_opening(rng: &mut StdRng) -> Game {
    let mut game = Game::new(Position::default());
    for word in pick(rng, &OPENINGS).split(' ') {
        game.play(game.position().parse_move(word).unwrap()).unwrap();
    }
    for &mv in Game::random(*game.position(), rng.random_range(0..40), rng.random()).moves() {
        game.play(mv).unwrap();
    }
    game
}

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|it| u8::try_from(it).unwrap()).collect()
}

/// Compresses as the name says.
fn save(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    let mut output = Output::create(&path, &[]).unwrap();
    output.write_all(bytes.as_ref()).unwrap();
    output.finish().unwrap();
    path
}

fn append(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::File::options().append(true).open(path).unwrap().write_all(bytes.as_ref()).unwrap();
}

fn index(path: &Path) -> Indexed {
    Indexer::new(path).write(|_| {}).unwrap()
}

/// Between them they read every kind of column.
fn filters() -> [Filter; 4] {
    [
        Criterion::player("Tobin"),
        Criterion::starts_with("1. e4").unwrap(),
        Criterion::pattern("check or ply == 3".parse().unwrap()),
        Criterion::result("1-0".parse().unwrap()),
    ]
    .map(|criterion| Filter::default().require(criterion))
}

fn describe(game: &RawGame<'_>) -> String {
    format!("{game:?} {} {:?} {:?}", game.line(), game.check(drop), game.warnings())
}

/// Holds the file's index to a plain reading, in searches and in every `step`th game.
#[track_caller]
fn assert_true_to_file(path: &Path, step: u64) {
    let (index, filters) = (Index::open(path).unwrap().unwrap(), filters());
    let (mut reader, mut number) = (Reader::new(Input::open(path).unwrap()), 0);
    let mut expected = filters.each_ref().map(|_| Vec::new());
    while let Some(game) = reader.next_game().unwrap() {
        number += 1;
        if number % step == 0 {
            assert_eq!(index.game(number, describe).unwrap(), Some(describe(&game)), "{path:?}");
        }
        for (filter, found) in filters.iter().zip(&mut expected) {
            found.extend((filter.accepts(&game) == Ok(true)).then_some(number));
        }
    }
    assert_eq!(index.games(), number, "{path:?}");
    assert!([0, number + 1].iter().all(|&it| index.game(it, |_| ()).unwrap().is_none()));
    assert_eq!(filters.map(|filter| index.search(&filter).unwrap()), expected, "{path:?}");
}
