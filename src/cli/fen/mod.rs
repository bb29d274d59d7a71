//! `tabiya fen`

mod general;

use std::io::{self, Write};

use tabiya::{
    CastlingStyle, Epd, EpdError, EpdLine, EpdReader, MoveError, Position,
    toolkit::{Input, Output},
};

use super::{
    status::{Status, diagnose, invalid, invalid_fen, refuse},
    variant::VariantFlag,
};

const NO_POSITION: &str = "warning: the input holds no position";

/// Check a FEN, list its legal moves, or play moves from it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya fen check '4k3/8/8/8/8/8/8/R3K3 w Q -'
  tabiya fen check < positions.epd
  tabiya fen moves '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1'
  tabiya fen apply '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1' O-O-O e8e7
  tabiya fen apply --variant crazyhouse startpos e4 d5 exd5 Qxd5 @e4")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    rules: VariantFlag,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the normalised FEN, or say what is wrong with it
    Check {
        /// Without one, each line of standard input is checked, with the moves of EPD operations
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
    let action = &arguments.action;
    let fen = match action {
        Action::Check { fen: None } => return check_input(&arguments.rules),
        Action::Check { fen: Some(fen) } | Action::Moves { fen } | Action::Apply { fen, .. } => fen,
    };
    if let Some(read) = arguments.rules.read(fen) {
        return general::run(read, action);
    }
    let mut position = match action {
        Action::Check { .. } => Epd::from_line(fen).map_err(invalid_epd)?.position,
        _ => fen.parse::<Position>().map_err(invalid_fen)?,
    };
    if Position::from_fen(fen, CastlingStyle::Chess960).is_ok_and(|chess960| chess960 != position) {
        diagnose("note: a stale castling right is dropped; for Chess960, give its rook's file");
    }
    let mut out = io::stdout().lock();
    match action {
        Action::Check { .. } => {
            note_if_unreachable(&position, "");
            writeln!(out, "{position}")?;
        }
        Action::Moves { .. } => {
            for mv in position.legal_moves() {
                writeln!(out, "{}", position.san(mv))?;
            }
        }
        Action::Apply { moves, .. } => {
            for text in moves {
                position.play_unchecked(position.parse_move(text).map_err(bad_move(text))?);
            }
            writeln!(out, "{position}")?;
        }
    }
    Ok(Status::Success)
}

fn invalid_epd(cause: EpdError) -> anyhow::Error {
    match cause {
        EpdError::Position(cause) => invalid_fen(cause),
        _ => invalid(format_args!("invalid EPD: {cause}")),
    }
}

fn bad_move(text: &str) -> impl Fn(MoveError) -> anyhow::Error {
    move |cause| invalid(format_args!("move {text:?}: {cause}"))
}

fn note_if_unreachable(position: &Position, place: impl std::fmt::Display) {
    if let Some(cause) = position.unreachable() {
        diagnose(format_args!("{place}note: no game reaches this position: {cause}"));
    }
}

fn check_input(rules: &VariantFlag) -> anyhow::Result<Status> {
    let mut output = Output::open(None, &["-".into()])?;
    let mut input = Input::new(io::stdin())?.interactive();
    let status = match rules.variant {
        Some(rules) => general::check_lines(rules, &mut input, &mut output)?,
        None => check_lines(&mut input, &mut output)?,
    };
    input.note().inspect(|note| diagnose(format_args!("note: {note}")));
    output.finish()?;
    Ok(status)
}

fn check_lines(input: &mut Input<'_>, output: &mut Output) -> anyhow::Result<Status> {
    let (mut status, mut lines) = (Status::Success, EpdReader::new(input).peekable());
    if lines.peek().is_none() {
        diagnose(NO_POSITION);
    }
    for line in lines {
        let EpdLine { number, epd, .. } = line?;
        match epd {
            // Whoever writes the lines may be waiting for each answer.
            Ok(epd) => {
                note_if_unreachable(&epd.position, format_args!("line {number}: "));
                writeln!(output, "{}", epd.position).and_then(|()| output.flush())?;
            }
            Err(cause) => status = refuse(format_args!("line {number}: {cause}")),
        }
    }
    Ok(status)
}
