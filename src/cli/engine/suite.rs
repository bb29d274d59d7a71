//! `tabiya analyse --epd`

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use anyhow::Context;
use tabiya::{
    Epd, EpdReader, Game, Move,
    engine::{Engine, Limits, Problem},
    text::printable,
    toolkit::{Format, Input},
};

use super::whites_score;
use crate::cli::{
    output,
    status::{Status, diagnose, refuse},
};

/// Prints a line for each position, and then how many were solved.
pub(super) fn run(path: &Path, engine: &mut Engine, limits: &Limits) -> anyhow::Result<Status> {
    let name = printable(&path.to_string_lossy()).into_owned();
    let unreadable = || format!("cannot read {name}");
    let input = match path.to_str() {
        Some("-") => Input::new(io::stdin()).map(Input::interactive),
        _ => File::open(path).and_then(Input::new),
    };
    let mut input = input.with_context(unreadable)?;
    let (mut out, _) = output::open(None, &[path.to_owned()], None, &[Format::Text])?;
    let (mut status, mut tried, mut solved) = (Status::Success, 0_u64, 0_u64);
    for line in EpdReader::new(&mut input) {
        let line = line.with_context(unreadable)?;
        let read = |epd: Epd| anyhow::Ok((Problem::try_from(&epd)?, epd));
        let (problem, epd) = match line.epd.map_err(Into::into).and_then(read) {
            Ok(read) => read,
            Err(cause) => {
                status = refuse(format_args!("{name}:{}: {cause}", line.number));
                continue;
            }
        };
        engine.new_game();
        let mut limits = limits.clone();
        // A mate that is short enough ends the search.
        limits.mate = problem.mate_in.map(|moves| moves.get().into());
        let report = engine.analyse(&Game::new(problem.position), &limits);
        let is_solved = problem.is_solved_by(&report);
        (tried, solved) = (tried + 1, solved + u64::from(is_solved));
        let id = epd.operands("id").map_or(format!("line {}", line.number), |id| id.join(" "));
        let found =
            report.best_move().map_or("none".into(), |mv| problem.position.san(mv).to_string());
        let score = whites_score(&problem.position, report.lines[0].score);
        let verdict = if is_solved { "solved" } else { "FAILED" };
        writeln!(
            out,
            "{verdict}  {found:<7}{score:>7}  {} ({})",
            printable(&id),
            demands(&problem)
        )?;
        out.flush()?;
    }
    input.note().inspect(|note| diagnose(format_args!("{name}: note: {note}")));
    if tried == 0 && status == Status::Success {
        return Ok(refuse(format_args!("{name}: there is no position")));
    }
    writeln!(out, "{solved} of {tried} solved")?;
    out.finish()?;
    Ok(status)
}

fn demands(problem: &Problem) -> String {
    let list = |opcode: &str, moves: &[Move]| {
        let moves: String =
            moves.iter().map(|&mv| format!(" {}", problem.position.san(mv))).collect();
        (!moves.is_empty()).then(|| format!("{opcode}{moves}"))
    };
    let mate = problem.mate_in.map(|moves| format!("dm {moves}"));
    let all = [list("bm", &problem.best_moves), list("am", &problem.moves_to_avoid), mate];
    all.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
