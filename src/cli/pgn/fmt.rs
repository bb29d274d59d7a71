//! `tabiya pgn fmt`

use std::{io::Write, ops::ControlFlow};

use super::shared::{Files, for_each_game};
use crate::{cli::status::Status, pgn::FormatOptions};

/// Rewrite games in the standard's export format, in UTF-8
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn fmt games.pgn
  tabiya pgn fmt --strip clocks,evals games.pgn -o tidy.pgn
  tabiya pgn fmt --encoding windows-1251 old.pgn -o new.pgn.zst

Invalid games are reported and left out. A variation with a bad move is kept as a comment.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    files: Files,
    /// What to leave out, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    strip: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Clock times, but not the notes beside them
    Clocks,
    /// Evaluations, but not the notes beside them
    Evals,
    /// Whole comments, with any clocks and evaluations
    Comments,
    /// Everything but the main line
    Variations,
    /// Glyphs such as !? and $14
    Nags,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let strips = |part| arguments.strip.contains(&part);
    let options = &FormatOptions {
        strip_clocks: strips(Part::Clocks),
        strip_evals: strips(Part::Evals),
        strip_comments: strips(Part::Comments),
        strip_variations: strips(Part::Variations),
        strip_nags: strips(Part::Nags),
        ..FormatOptions::default()
    };
    let mut output = arguments.files.output()?;
    let tally = for_each_game(
        &arguments.files.pipeline(),
        !arguments.files.prints_to_terminal(),
        || {
            |game, warn| {
                let mut text = Vec::new();
                game.format(options, &mut text, warn)?;
                Ok(Some(text))
            }
        },
        |text, _| output.write_all(&text).map(ControlFlow::Continue),
    )?;
    output.finish()?;
    Ok(tally.status())
}
