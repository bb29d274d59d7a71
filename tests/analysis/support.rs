use std::{path::Path, process::Command};

use rand::{RngExt, rngs::StdRng};
use tabiya::{Game, Position};

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

/// Runs `tabiya pgn` in a folder.
pub fn pgn(folder: &Path, arguments: &[&str]) -> Run {
    tabiya(folder, &[&["pgn"], arguments].concat())
}

pub fn tabiya(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Run { status: output.status.code().unwrap(), out, errors }
}

pub fn pick<T: Clone>(rng: &mut StdRng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}

/// Now and then from a position in which mate or stalemate is near.
pub fn random_game(rng: &mut StdRng, most_plies: usize) -> Game {
    let start = match rng.random_range(0..8) {
        0 => "k7/2K5/8/1Q6/8/8/8/8 w - - 0 50".parse().unwrap(),
        1 => Position::random(rng.random()),
        _ => Position::default(),
    };
    Game::random(start, rng.random_range(0..=most_plies), rng.random())
}

/// The tags that its start needs, its moves, and a result.
pub fn written(game: &Game, result: &str) -> String {
    let mut text = format!("[Result \"{result}\"]\n");
    if *game.start() != Position::default() {
        text += &format!("[FEN \"{}\"]\n", game.start());
    }
    text += "\n";
    for (position, &mv) in game.positions().iter().zip(game.moves()) {
        text += &format!("{} ", position.san(mv));
    }
    text + result + "\n\n"
}
