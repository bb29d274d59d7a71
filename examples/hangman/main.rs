//! Hangman, with the position of a chess opening as the clue to its name.
//!
//! ```text
//! cargo run --example hangman
//! cargo run --example hangman -- 'Frontend Raccoon'
//! ```
//!
//! Six misses are allowed, and the seventh loses. Spaces, punctuation and digits are shown from the
//! start. Case does not count, nor do accents on Latin and Greek letters, but Cyrillic `и` and `й`
//! differ. A repeated letter, or a line that is not one letter, costs nothing.

mod game;
#[cfg(test)]
mod tests;

use std::{
    io::{self, BufRead, Write},
    process::ExitCode,
};

use clap::Parser;
use game::Hangman;
use rand::{Rng, seq::IteratorRandom};
use tabiya::{Color, Position, diagram::TextDiagram, openings::Opening};

/// Guess a phrase letter by letter. Six misses are allowed, and the seventh loses.
#[derive(Parser)]
#[command(name = "hangman", after_help = "Example: hangman 'Frontend Raccoon'")]
struct Arguments {
    /// What to guess; without it, the name of a chess opening
    phrase: Vec<String>,
}

fn main() -> ExitCode {
    let words = Arguments::parse().phrase;
    let (phrase, clue) = if words.is_empty() {
        let opening = pick_opening(&mut rand::rng());
        (opening.name().to_owned(), clue(opening))
    } else {
        (words.join(" "), String::new())
    };
    let game = match Hangman::new(&phrase) {
        Ok(game) => game,
        Err(error) => {
            eprintln!("hangman: {error}");
            return ExitCode::FAILURE;
        }
    };
    match play(game, &clue, io::stdin().lock(), io::stdout()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("hangman: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Leaves out the variations, whose long names hold nearly every letter.
fn pick_opening(rng: &mut impl Rng) -> &'static Opening {
    let main_lines = Opening::all().iter().filter(|opening| opening.name() == opening.family());
    main_lines.choose(rng).expect("the table has main lines")
}

fn clue(opening: &Opening) -> String {
    let mut position = Position::default();
    let mut moves = Vec::new();
    for &mv in opening.moves() {
        if position.turn() == Color::White {
            moves.push(format!("{}.", position.fullmove_number()));
        }
        moves.push(position.san(mv).to_string());
        position = position.after(mv);
    }
    format!("{}\n\nWhich opening is {}?\n", TextDiagram::new(position.board()), moves.join(" "))
}

fn play(mut game: Hangman, clue: &str, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{clue}{game}")?;
    let mut lines = input.split(b'\n');
    while !game.is_over() {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = lines.next() else { return writeln!(out) };
        writeln!(out, "{}", game.guess(&String::from_utf8_lossy(&line?)))?;
    }
    Ok(())
}
