//! `tabiya fen --variant`

use std::io::{self, BufReader, Write};

use tabiya::{
    EpdLine, FenError,
    text::lines::{LineError, Lines},
    toolkit::{Input, Output},
    variant::VariantPosition,
};

use super::{Action, bad_move};
use crate::cli::{
    status::{Status, diagnose, invalid_fen, refuse},
    variant::{NamedRules, valid, warn_of_faults},
};

pub(super) fn run(
    read: Result<VariantPosition, FenError>,
    action: &Action,
) -> anyhow::Result<Status> {
    let mut position = match action {
        Action::Check { .. } => valid(read).map_err(invalid_fen)?,
        _ => read.inspect(warn_of_faults).map_err(invalid_fen)?,
    };
    let mut out = io::stdout().lock();
    match action {
        Action::Check { .. } => writeln!(out, "{position}")?,
        Action::Moves { .. } => {
            let moves = position.legal_moves();
            moves.into_iter().try_for_each(|mv| writeln!(out, "{}", position.san(mv)))?;
        }
        Action::Apply { moves, .. } => {
            for text in moves {
                position = position.after(position.parse_move(text).map_err(bad_move(text))?);
            }
            writeln!(out, "{position}")?;
        }
    }
    Ok(Status::Success)
}

/// Checks each line's position. The moves of EPD operations are not looked at.
pub(super) fn check_lines(
    rules: NamedRules,
    input: &mut Input<'_>,
    output: &mut Output,
) -> anyhow::Result<Status> {
    let (mut status, mut is_empty) = (Status::Success, true);
    for (line, number) in Lines::new(BufReader::new(input)).zip(1_u64..) {
        let line = match line {
            Err(cause @ LineError::TooLong(_)) => {
                return Ok(refuse(format_args!("line {number}: {cause}")));
            }
            line => line?,
        };
        let Some(fen) = EpdLine::content(&line) else { continue };
        is_empty = false;
        match valid(rules.read(fen)) {
            Ok(position) => writeln!(output, "{position}").and_then(|()| output.flush())?,
            Err(cause) => status = refuse(format_args!("line {number}: {cause}")),
        }
    }
    if is_empty {
        diagnose(super::NO_POSITION);
    }
    Ok(status)
}
