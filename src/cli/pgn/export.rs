//! `tabiya pgn export`

use std::{io::Write, path::Path};

use clap::ValueEnum;

use super::shared::Files;
use crate::{
    analysis::{Export, Format, Per},
    cli::status::Status,
};

/// Write a row for each game or move, for pandas, DuckDB or a spreadsheet
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn export --format jsonl games.pgn
  tabiya pgn export --select White,Black,WhiteElo,result,opening games.pgn -o games.csv
  tabiya pgn export --format csv --per move --tag 'Site~lichess' dump.pgn.zst -o moves.csv.gz
  tabiya pgn export --format epd --per move --select fen_before,san games.pgn

Columns:
  Any tag, such as WhiteElo; tag:NAME where the name is one of those below
  game, tags, result, eco, opening, speed, plies, moves, san, uci, fen
  Per move also: ply, color, fen_before, clock (seconds), eval (pawns, for White), mate,
  nags, comment

Per move, fen, clock and eval are those after the move.")]
pub(in crate::cli) struct Arguments {
    /// [default: by the extension of -o, or else jsonl]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// What a row describes
    #[arg(long, default_value = "game")]
    per: Per,
    /// The columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    select: Vec<String>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { format, per, select, files }: &Arguments) -> anyhow::Result<Status> {
    let format = format.or_else(|| format_of(files.output.as_ref()?)).unwrap_or(Format::Jsonl);
    let export = Export::new(format, *per, select)?;
    // A missing input is to be refused before the header is out.
    files.pipeline().total_bytes()?;
    let (mut output, mut games) = (files.output()?, 0);
    output.write_all(&export.header())?;
    let tally = files.for_each_game(
        !files.prints_to_terminal(),
        |game, _| export.rows(game).map(Some),
        |rows| {
            games += 1;
            rows.write(games, &mut output)
        },
    )?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

fn format_of(path: &Path) -> Option<Format> {
    let extensions = path.file_name()?.to_str()?.split('.').skip(1);
    extensions.filter_map(|extension| Format::from_str(extension, true).ok()).last()
}
