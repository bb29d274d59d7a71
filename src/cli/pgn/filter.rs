//! `tabiya pgn filter`

use std::io::Write;

use tabiya::{
    analysis::{Grouping, Pattern},
    pgn::{Error, RawGame},
    toolkit::{Event, Format, original_text, with_text_below},
};

use super::{
    shared::{Copying, Files},
    writing::{finish, write_game},
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn filter --player Ada --result loss games.pgn
  tabiya pgn filter --elo 1800..2200 --speed blitz dump.pgn.zst -o blitz.pgn.zst
  tabiya pgn filter --opening najdorf --date 2024.. --count games.pgn
  tabiya pgn filter --material KRPvKR --tag 'Event~open' games.pgn
  tabiya pgn filter --where 'flipcolor #Ra-h7 == 2' --mark games.pgn

A chosen game with an illegal move is reported and left out; --keep-invalid copies it for mending.")]
pub(in crate::cli) struct Arguments {
    /// Put the comment { MATCH } where --where first matches; this writes the games as `fmt` does
    #[arg(long, requires = "where", conflicts_with_all = ["invert", "keep_invalid"])]
    mark: bool,
    #[command(flatten)]
    pub(super) copying: Copying,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { mark, copying, files }: &Arguments) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Pgn)?;
    let pattern = files.flags.query.pattern().filter(|_| *mark);
    let copy = |game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| match pattern {
        Some(pattern) => {
            marked(game, pattern, files.flags.query.filter().has_variations(), warn).map(Some)
        }
        None => original_text(game).map(Some),
    };
    let summary = files.scan(!output.is_terminal(), |scan, progress| {
        let scan = scan.validate(!copying.keep_invalid);
        scan.run(copy, |event| progress.report(event, |text| write_game(&mut output, &text)))
    })?;
    finish(output, &summary)
}

fn marked(
    game: &RawGame<'_>,
    pattern: &Pattern,
    has_variations: bool,
    warn: &mut dyn FnMut(Error),
) -> Result<String, Error> {
    let mut tree = game.tree_with_warnings(warn)?;
    let find = if has_variations { Pattern::find_in_variations } else { Pattern::find_in_tree };
    if let Some(node) = find(pattern, &tree) {
        tree.annotations_mut(node).comments.push("MATCH".to_owned());
    }
    Ok(with_text_below(&tree.in_language(game.language()).to_string(), game))
}

/// Which of the chosen games a command works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    All,
    Valid,
    /// Those of the one variant that the flags name, or else as `Standard`.
    OneVariant,
    Standard,
}

/// What every command does for `--count`.
pub(super) fn count(files: &Files, takes: Takes) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Text)?;
    let summary = files.scan(true, |scan, progress| {
        let report = |event: Event<'_, ()>| progress.report(event, Ok);
        match takes {
            Takes::All | Takes::Valid => scan.validate(takes == Takes::Valid).count(report),
            Takes::Standard if files.flags.query.sole_variant().is_some() => {
                scan.run(|game, _| game.start().map(|_| Some(())), report)
            }
            // Statistics tell variants apart by an index too.
            _ => Ok(Grouping::Color.scan(&scan, report)?.1),
        }
    })?;
    writeln!(output, "{}", summary.games)?;
    finish(output, &summary)
}
