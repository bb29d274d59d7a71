//! `tabiya pgn merge`

use std::io;

use tabiya::{
    analysis::{MergeError, Merger, ScanSummary},
    pgn::Reader,
    toolkit::{Format, Spool, original_text},
};

use super::{
    shared::Files,
    writing::{finish, write_game},
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn merge --black Ada --depth 20 games.pgn -o ada-as-black.pgn
  tabiya pgn merge --opening najdorf --depth 30 --min-games 5 games.pgn

The most played move is the main line. A comment such as { 12 games: +5 =4 -3 } counts White's wins,
draws and losses. Games from different starting positions give one game each.")]
pub(in crate::cli) struct Arguments {
    /// Take only so many half-moves of each game
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Keep only the moves that so many games played
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { depth, min_games, files }: &Arguments) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Pgn)?;
    let depth = depth.unwrap_or(usize::MAX);
    let mut merger = Merger::default().depth(depth);
    let summary = if *min_games > 1 {
        add_frequent_moves(&mut merger, files, depth, *min_games)?
    } else {
        files.for_each_game(
            true,
            |game, warn| game.tree_to_depth(depth, warn).map(Some),
            |game| merger.add(&game).map_err(advise),
        )?
    };
    for game in merger.games(*min_games).map_err(advise)? {
        write_game(&mut output, &game.to_string())?;
    }
    finish(output, &summary)
}

/// Most moves are rare, and only the last game shows which. So the games wait in a temporary file.
fn add_frequent_moves(
    merger: &mut Merger,
    files: &Files,
    depth: usize,
    min_games: u64,
) -> anyhow::Result<ScanSummary> {
    let mut spool = Spool::new()?;
    let summary = files.for_each_game(
        true,
        |game, warn| Ok(Some((game.tree_to_depth(depth, warn)?, original_text(game)?))),
        |(game, text)| {
            merger.preview(&game, min_games);
            spool.push(&text)
        },
    )?;
    for text in spool.finish()? {
        let text = text?;
        if let Some(game) =
            Reader::new(text.as_bytes()).language(files.reading.language).next_game()?
        {
            merger.add(&game.tree_to_depth(depth, drop)?).map_err(advise)?;
        }
    }
    Ok(summary)
}

fn advise(error: MergeError) -> io::Error {
    io::Error::other(format!(
        "{error}; choose a lower --depth, a higher --min-games or fewer games"
    ))
}
