//! `tabiya pgn fmt`

use std::io::Write;

use tabiya::{
    Language,
    analysis::opening_of,
    pgn::{Error, FormatOptions, RawGame, Tags},
    toolkit::Format,
};

use super::{
    shared::Files,
    writing::{DroppedProse, finish},
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn fmt games.pgn
  tabiya pgn fmt --strip clocks,evals games.pgn -o tidy.pgn
  tabiya pgn fmt --add-opening --player Ada games.pgn
  tabiya pgn fmt --encoding windows-1251 old.pgn -o new.pgn.zst
  tabiya pgn fmt --language de --output-language en german.pgn

Invalid games are reported and left out. A variation with a bad move is kept as a comment.")]
pub(in crate::cli) struct Arguments {
    /// What to leave out, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    strip: Vec<Part>,
    /// Add the ECO and Opening tags, by the moves, to games that lack them
    #[arg(long)]
    add_opening: bool,
    /// The language of the piece letters to write; most programs need en [default: that of --language]
    #[arg(long, value_name = "CODE")]
    output_language: Option<Language>,
    #[command(flatten)]
    pub(super) files: Files,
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
    let mut options = FormatOptions::default();
    options.strip_clocks = strips(Part::Clocks);
    options.strip_evals = strips(Part::Evals);
    options.strip_comments = strips(Part::Comments);
    options.strip_variations = strips(Part::Variations);
    options.strip_nags = strips(Part::Nags);
    let mut output = arguments.files.output_of(Format::Pgn)?;
    let mut prose = DroppedProse::default();
    let summary = arguments.files.for_each_game(
        !output.is_terminal(),
        |game, warn| {
            let (mut options, mut text) = (options.clone(), Vec::new());
            options.language = arguments.output_language.unwrap_or(game.language());
            if arguments.add_opening {
                options.tags = opening_tags(game)?;
            }
            game.format(&options, &mut text, warn)?;
            Ok(Some((text, DroppedProse::is_around(game))))
        },
        |(text, has_prose)| {
            prose.count(has_prose);
            output.write_all(&text)
        },
    )?;
    prose.report();
    finish(output, &summary)
}

/// Those of `ECO` and `Opening` that the game lacks.
fn opening_tags(game: &RawGame<'_>) -> Result<Tags, Error> {
    let tags =
        opening_of(game)?.into_iter().flat_map(|it| [("ECO", it.eco()), ("Opening", it.name())]);
    Ok(tags.filter(|(name, _)| game.known_tag(name).is_none()).collect())
}
