//! Snake on the chessboard, where a collision is one AND of two bitboards.
//!
//! ```text
//! cargo run --example snake
//! cargo run --example snake -- --auto --seed 1
//! ```
//!
//! Arrows or WASD start and steer, Space or P pauses, and Q or Esc quits. The wall or the snake's
//! own body ends the game, and a full board wins it with a score of 61. Without a terminal,
//! `--auto` prints only the result. It gives up after 1,000 steps without a meal.

mod autopilot;
mod game;
mod model;
mod screen;
#[cfg(test)]
mod tests;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::Parser;
use game::Game;
use screen::Session;

/// Snake on the chessboard. Arrows or WASD steer, Space pauses and Q quits.
#[derive(Parser)]
#[command(name = "snake", after_help = "Example: snake --auto --seed 1")]
struct Arguments {
    /// Drop the food on the same squares each time
    #[arg(long)]
    seed: Option<u64>,
    /// Let the snake play by itself; without a terminal, print only the result
    #[arg(long)]
    auto: bool,
}

fn main() -> ExitCode {
    match play(&Arguments::parse()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("snake: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn play(arguments: &Arguments) -> io::Result<()> {
    let game = Game::new(arguments.seed.unwrap_or_else(rand::random));
    let mut session = Session::new(game, arguments.auto);
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        session.run()?;
    } else if arguments.auto {
        while session.game.ending.is_none() {
            session.tick();
        }
    } else {
        return Err(io::Error::other("steering needs a terminal; --auto plays without one"));
    }
    writeln!(io::stdout(), "{}", session.game.summary())
}
