//! `tabiya fen`

use std::io::{self, BufRead, Write};

use super::status::{Status, refuse};
use crate::Position;

/// Check a FEN, list its legal moves, or play moves from it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya fen check '4k3/8/8/8/8/8/8/R3K3 w Q -'
  tabiya fen check < positions.epd
  tabiya fen moves '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1'
  tabiya fen apply '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1' O-O-O e8e7")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the normalised FEN, or say what is wrong with it
    Check {
        /// Without one, each line of standard input is checked
        fen: Option<String>,
    },
    /// List the legal moves, one a line
    Moves { fen: String },
    /// Play moves and print the resulting FEN
    Apply {
        fen: String,
        /// In SAN, long algebraic or UCI notation
        #[arg(required = true)]
        moves: Vec<String>,
    },
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let (fen, action) = match &arguments.action {
        Action::Check { fen: None } => return check_lines(),
        action @ (Action::Check { fen: Some(fen) }
        | Action::Moves { fen }
        | Action::Apply { fen, .. }) => (fen, action),
    };
    let mut position: Position = match fen.parse() {
        Ok(position) => position,
        Err(cause) => return Ok(refuse(format_args!("invalid FEN: {cause}"))),
    };
    let mut out = io::stdout().lock();
    match action {
        Action::Check { .. } => writeln!(out, "{position}")?,
        Action::Moves { .. } => {
            for mv in position.legal_moves() {
                writeln!(out, "{}", position.san(mv))?;
            }
        }
        Action::Apply { moves, .. } => {
            for text in moves {
                match position.parse_move(text) {
                    Ok(mv) => position.play_unchecked(mv),
                    Err(cause) => return Ok(refuse(format_args!("move {text:?}: {cause}"))),
                }
            }
            writeln!(out, "{position}")?;
        }
    }
    Ok(Status::Success)
}

fn check_lines() -> anyhow::Result<Status> {
    let mut status = Status::Success;
    let mut out = io::stdout().lock();
    for (index, line) in io::stdin().lock().split(b'\n').enumerate() {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        if line.trim().is_empty() {
            continue;
        }
        match line.parse::<Position>() {
            Ok(position) => writeln!(out, "{position}")?,
            Err(cause) => status = refuse(format_args!("line {}: {cause}", index + 1)),
        }
    }
    Ok(status)
}
