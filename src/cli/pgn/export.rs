//! `tabiya pgn export`

use tabiya::analysis::{Format, Per, Writer};

use super::{choice, shared::Files, table, writing::finish};
use crate::cli::status::Status;

const FORMATS: [Format; 5] =
    [Format::Jsonl, Format::Csv, Format::Tsv, Format::Epd, Format::Parquet];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn export games.pgn -o games.parquet
  tabiya pgn export --format jsonl games.pgn
  tabiya pgn export --select White,Black,WhiteElo,result,opening games.pgn -o games.csv
  tabiya pgn export --format csv --per move --tag 'Site~lichess' dump.pgn.zst -o moves.csv.gz
  tabiya pgn export --format epd --per move --select fen_before,san games.pgn

Columns:
  Tags       Any tag, such as WhiteElo; tag:NAME where the name is one of those below
  Game       game, number (for --game), tags, variant, result, ending, eco, opening,
             iso_date, partial_date, year, speed, base_time, increment, plies, moves,
             san, uci, start_fen, match_ply (of --where)
  Position   fen, hash, packed, material, phase: after the move, or at the end of the game
  Per move   ply, color, piece, capture, check, legal_moves, nags, comment,
             fen_before, hash_before, packed_before, mover_rating, opponent_rating,
             clock, clock_before, time_spent (seconds),
             eval, eval_before (pawns, for White), mate, mate_before,
             win_chance (percent, for White), win_chance_loss (for the mover)")]
pub(in crate::cli) struct Arguments {
    /// [default: by the extension of -o, or else jsonl]
    #[arg(long, ignore_case = true, value_parser = table::format_among(&FORMATS))]
    pub(super) format: Option<Format>,
    /// What a row describes
    #[arg(long, default_value = "game", value_parser = choice::<Per>())]
    per: Per,
    /// The columns, separated by commas
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    select: Vec<String>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { format, per, select, files }: &Arguments) -> anyhow::Result<Status> {
    let (mut output, format) = table::open(files, *format, &FORMATS)?;
    let table = format.table(*per, select)?.matching(files.flags.query.pattern().cloned())?;
    let shows_progress = !output.is_terminal();
    let mut writer = Writer::new(format, &table.batch(), &mut output)?;
    let summary = files.scan(shows_progress, |scan, progress| {
        table.scan(&scan, progress.report_rows(|batch, rows| writer.write(batch, rows)))
    })?;
    writer.finish()?;
    finish(output, &summary)
}
