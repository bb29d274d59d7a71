//! `tabiya fen`

use std::io::{self, BufRead, Read, Write};

use encoding_rs::{Encoding, UTF_8};

use super::status::{Status, refuse};
use crate::{FenError, Position};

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
    let mut input = io::stdin().lock();
    let Some((encoding, _)) =
        Encoding::for_bom(input.fill_buf()?).filter(|&(found, _)| found != UTF_8)
    else {
        return check_each_line(input);
    };
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    check_each_line(encoding.decode(&bytes).0.as_bytes())
}

fn check_each_line(input: impl BufRead) -> anyhow::Result<Status> {
    let (mut status, mut number) = (Status::Success, 0);
    let mut out = io::stdout().lock();
    for lines in input.split(b'\n') {
        for line in String::from_utf8_lossy(&lines?).trim_end_matches('\r').split('\r') {
            number += 1;
            match line.parse::<Position>() {
                Ok(position) => writeln!(out, "{position}")?,
                Err(FenError::Empty) => {}
                Err(cause) => status = refuse(format_args!("line {number}: {cause}")),
            }
        }
    }
    Ok(status)
}
