//! `tabiya pgn filter`

use std::io::Write;

use super::shared::{Files, write_game};
use crate::{
    analysis::Pattern,
    cli::status::Status,
    pgn::{Error, RawGame},
    toolkit::{Format, original_text},
};

/// Copy the games that match, as they were written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn filter --player Ada --result loss games.pgn
  tabiya pgn filter --elo 1800..2200 --speed blitz dump.pgn.zst -o blitz.pgn.zst
  tabiya pgn filter --opening najdorf --date 2024.. --count games.pgn
  tabiya pgn filter --material KRPvKR --tag 'Event~(?i)open' games.pgn
  tabiya pgn filter --where 'flipcolor #Ra-h7 == 2' --mark games.pgn

A filter on tags alone does not replay the moves, so it does not notice an illegal one.")]
pub(in crate::cli) struct Arguments {
    /// Put the comment { MATCH } where --where first matches; this writes the games as `fmt` does
    #[arg(long, requires = "patterns", conflicts_with = "invert")]
    mark: bool,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { mark, files }: &Arguments) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Pgn)?;
    let pattern = files.filters.criteria.pattern().filter(|_| *mark);
    let tally = files.for_each_game(
        !output.is_terminal(),
        |game, warn| {
            pattern
                .as_ref()
                .map_or_else(|| original_text(game), |it| marked(game, it, warn))
                .map(Some)
        },
        |text| write_game(&mut output, &text),
    )?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

fn marked(
    game: &RawGame<'_>,
    pattern: &Pattern,
    warn: &mut dyn FnMut(Error),
) -> Result<String, Error> {
    let mut tree = game.tree_with_warnings(warn)?;
    if let Some(node) = pattern.find_in_tree(&tree) {
        tree.annotations_mut(node).comments.push("MATCH".to_owned());
    }
    Ok(format!("{}\n\n", tree.in_language(game.language()).to_string().trim_end()))
}

/// What every command does for `--count`.
pub(super) fn count(files: &Files) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Text)?;
    let tally = files.count_games()?;
    writeln!(output, "{}", tally.games)?;
    files.finish(output, tally)?;
    Ok(tally.status())
}
