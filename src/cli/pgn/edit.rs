//! `tabiya pgn edit`

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    mem,
    path::{Path, PathBuf},
};

use anyhow::Context;
use tabiya::{
    analysis::{Database, ScanSummary, TagEdits},
    pgn::{Error, ErrorKind, RawGame},
    text::excerpt,
    toolkit::{
        Event, FileStamp, Format, Input, Output, Severity, original_text,
        paths::is_standard_stream, require_file, text_above, with_lock, with_text_below,
    },
};

use super::{
    shared::Files,
    writing::{finish, update_index, write_game},
};
use crate::cli::{
    interrupt::discard_on_signal,
    output,
    status::{Status, counted, diagnose, refuse},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn edit --names names.tsv --in-place club.pgn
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
    /// Change the file itself, which must be plain UTF-8, and bring any index up to date
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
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
    if !arguments.in_place {
        let mut output = files.and_input(arguments.names.as_deref()).output_of(Format::Pgn)?;
        return copy(arguments, &edits, "", &mut output)?.finish(output, &edits);
    }
    let path = match &files.inputs[..] {
        [path] if !is_standard_stream(path) => path,
        _ => anyhow::bail!("--in-place changes one file; name it"),
    };
    let status = with_lock(path, || replace(arguments, &edits, path))?;
    let base = Database::new(path).read_like(files.pipeline()).on_draft(discard_on_signal);
    update_index(&base, path)?;
    Ok(status)
}

/// Puts the edited copy in the place of its source, unless that would lose anything.
fn replace(arguments: &Arguments, edits: &TagEdits, path: &Path) -> anyhow::Result<Status> {
    let name = || format!("{path:?}");
    require_file(path).with_context(name)?;
    let stamp = FileStamp::of(path).with_context(name)?;
    let mark = byte_order_mark(path).with_context(name)?;
    let (mut output, _) = output::open(Some(path), &[], None, &[Format::Pgn])?;
    let copied = copy(arguments, edits, mark, &mut output)?;
    if copied.lost > 0 {
        let lost = counted(copied.lost, "game");
        return Ok(refuse(format_args!(
            "{path:?} is left as it was, because {lost} would be lost"
        )));
    }
    anyhow::ensure!(
        FileStamp::of(path).ok() == Some(stamp),
        "{path:?}: another program has changed it meanwhile"
    );
    copied.finish(output, edits)
}

/// The mark that a file of plain UTF-8 starts with, if any. A copy of any other file would not be
/// in its code page, or would lack the other members of its archive.
fn byte_order_mark(path: &Path) -> anyhow::Result<&'static str> {
    const MARK: &str = "\u{feff}";
    let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
    let has_mark = file.fill_buf()?.starts_with(MARK.as_bytes());
    while file.read_until(b'\n', &mut line)? > 0 {
        anyhow::ensure!(
            str::from_utf8(&line).is_ok(),
            "--in-place needs plain UTF-8; write a new file with -o"
        );
        line.clear();
    }
    Ok(if has_mark { MARK } else { "" })
}

/// What became of the games.
struct Copied {
    summary: ScanSummary,
    changed: u64,
    /// Those that could not be edited, and were copied as they were.
    refused: u64,
    /// Those that could not be read whole, and are not in the copy.
    lost: u64,
}

/// The copy starts with `mark`.
fn copy(
    arguments: &Arguments,
    edits: &TagEdits,
    mut mark: &str,
    output: &mut Output,
) -> anyhow::Result<Copied> {
    let (mut changed, mut refused, mut lost) = (0, 0, 0);
    let summary = arguments.files.scan(!output.is_terminal(), |scan, progress| {
        scan.validate(!arguments.keep_invalid).run_on_all(
            |game, is_chosen| match if is_chosen { edits.apply(game) } else { Ok(None) } {
                Ok(Some(text)) => Ok((with_heading(text, game), Ok(true))),
                outcome => Ok((with_heading(unchanged(game)?, game), outcome.map(|_| false))),
            },
            |event| {
                match &event {
                    Event::Game((_, Err(cause)), origin) => {
                        let (file, number) = (origin.file, origin.number);
                        progress.make_way(|| {
                            diagnose(format_args!(
                                "{file}: game {number} is left as it was: {cause}"
                            ))
                        });
                        refused += 1;
                    }
                    Event::Diagnostic(it) if it.severity() == Severity::InvalidGame => lost += 1,
                    _ => {}
                }
                progress.report(event, |(text, outcome)| {
                    changed += u64::from(outcome == Ok(true));
                    // A file's heading brings the mark along.
                    let mark = mem::take(&mut mark);
                    output.write_all(mark.as_bytes())?;
                    write_game(output, text.strip_prefix(mark).unwrap_or(&text))
                })
            },
        )
    })?;
    Ok(Copied { summary, changed, refused, lost })
}

impl Copied {
    fn finish(self, output: Output, edits: &TagEdits) -> anyhow::Result<Status> {
        let status = finish(output, &self.summary)?;
        warn_of_unused(&edits.unused_names());
        let games = counted(self.summary.games_seen, "game");
        diagnose(format_args!("{} of {games} changed", self.changed));
        Ok(if self.refused > 0 { Status::InvalidInput } else { status })
    }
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
