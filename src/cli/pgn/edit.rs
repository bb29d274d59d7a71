//! `tabiya pgn edit`

use std::{io, path::PathBuf};

use anyhow::Context;
use tabiya::{
    analysis::TagEdits,
    pgn::{Error, ErrorKind, RawGame},
    text::excerpt,
    toolkit::{Event, Format, Input, original_text, text_above, with_text_below},
};

use super::shared::{Files, finish, write_game};
use crate::cli::status::{Status, counted, diagnose};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn edit --names names.tsv club.pgn -o tidy.pgn
  tabiya pgn edit --tag 'Event=Club Opn' --set 'Event=Club Open' club.pgn -o tidy.pgn
  tabiya pgn edit --game 7 --set Result=1-0 --remove Annotator club.pgn -o tidy.pgn

Every game is copied, and the chosen ones are edited. Nothing else in or around a game changes.")]
pub(in crate::cli) struct Arguments {
    /// Give a tag a value; a new Result also replaces the one after the moves
    #[arg(long, value_name = "TAG=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// Remove tags, separated by commas
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    remove: Vec<String>,
    /// Give a tag another name
    #[arg(long, value_name = "OLD=NEW", value_parser = pair)]
    rename: Vec<(String, String)>,
    /// Replace players' names by a TSV or CSV file of two columns: as written, and as wanted
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// Also edit games with an illegal move, and do not report them
    #[arg(long)]
    pub(super) keep_invalid: bool,
    #[command(flatten)]
    pub(super) files: Files,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .ok_or("expected a = after the tag")
}

impl Arguments {
    fn edits(&self) -> anyhow::Result<TagEdits> {
        anyhow::ensure!(
            self.names.is_some() || self.set.len() + self.remove.len() + self.rename.len() > 0,
            "say what to change, with --set, --remove, --rename or --names"
        );
        let mut edits = TagEdits::default();
        for (old, new) in &self.rename {
            edits = edits.rename(old, new).context("--rename")?;
        }
        edits = self.remove.iter().fold(edits, |edits, name| edits.remove(name));
        if let Some(path) = &self.names {
            let table = Input::open(path)
                .and_then(io::read_to_string)
                .with_context(|| format!("{path:?}"))?;
            edits = edits.unify_names(&table).with_context(|| format!("{path:?}"))?;
        }
        self.set
            .iter()
            .try_fold(edits, |edits, (name, value)| edits.set(name, value).context("--set"))
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (edits, files) = (arguments.edits()?, &arguments.files);
    let mut output = files.and_input(arguments.names.as_deref()).output_of(Format::Pgn)?;
    let (mut changed, mut refused) = (0, 0);
    let summary = files.scan(!output.is_terminal(), |scan, progress| {
        scan.validate(!arguments.keep_invalid).run_on_all(
            |game, is_chosen| match if is_chosen { edits.apply(game) } else { Ok(None) } {
                Ok(Some(text)) => Ok((with_heading(text, game), Ok(true))),
                outcome => Ok((with_heading(unchanged(game)?, game), outcome.map(|_| false))),
            },
            |event| {
                if let Event::Game((_, Err(cause)), origin) = &event {
                    let (file, number) = (origin.file, origin.number);
                    progress.make_way(|| {
                        diagnose(format_args!("{file}: game {number} is left as it was: {cause}"))
                    });
                    refused += 1;
                }
                progress.report(event, |(text, outcome)| {
                    changed += u64::from(outcome == Ok(true));
                    write_game(&mut output, &text)
                })
            },
        )
    })?;
    let status = finish(output, &summary)?;
    warn_of_unused(&edits.unused_names());
    diagnose(format_args!("{changed} of {} changed", counted(summary.games_seen, "game")));
    Ok(if refused > 0 { Status::InvalidInput } else { status })
}

/// The first is often a spreadsheet's heading, which must not hide a mistyped name.
fn warn_of_unused(names: &[&str]) {
    const MOST_SHOWN: usize = 10;
    if names.is_empty() {
        return;
    }
    let shown: Vec<_> =
        names.iter().take(MOST_SHOWN).map(|it| format!("{:?}", excerpt(it))).collect();
    diagnose(format_args!(
        "warning: {} of --names in no chosen game: {}{}",
        counted(names.len() as u64, "name"),
        shown.join(", "),
        if names.len() > MOST_SHOWN { ", ..." } else { "" }
    ));
}

fn with_heading(mut text: String, game: &RawGame<'_>) -> String {
    text.insert_str(0, &text_above(game));
    text
}

/// Not even a broken tag costs a game its place in the copy.
fn unchanged(game: &RawGame<'_>) -> Result<String, Error> {
    match original_text(game) {
        Err(error) if *error.kind() == ErrorKind::BrokenTag => {
            Ok(with_text_below(&game.text(), game))
        }
        text => text,
    }
}
