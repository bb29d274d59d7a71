//! `tabiya pgn compare`

use std::{
    io::{self, Write},
    mem,
    ops::ControlFlow,
    path::PathBuf,
};

use tabiya::{
    Color,
    analysis::{
        Batch, Deviation, Format, Holes, Repertoire, RepertoireBuilder, Scan, ScanSummary, Verdict,
        Writer,
    },
    pgn::{Error, RawGame},
    toolkit::{Event, Output},
};

use super::{
    shared::Files,
    table::{self, GROUP},
    writing::finish,
};
use crate::cli::{
    columns::Columns,
    reading::report,
    status::{Status, diagnose},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn compare --repertoire white.pgn --white Ada games.pgn
  tabiya pgn compare --repertoire white.pgn --holes --top 20 --elo 1800..2200 dump.pgn.zst

A game leaves the repertoire at the last position that they share, so transpositions count.
With --holes, the opponents choose their replies as they did in the games.")]
pub(in crate::cli) struct Arguments {
    /// The repertoire: games with variations
    #[arg(long, value_name = "FILE")]
    repertoire: PathBuf,
    /// Whose it is, white or black [default: the side with fewer alternatives]
    #[arg(long, value_name = "COLOR")]
    side: Option<Color>,
    /// List the replies that the repertoire lacks, by how often they would be met
    #[arg(long)]
    holes: bool,
    /// Show only the first of those
    #[arg(long, value_name = "N", requires = "holes")]
    top: Option<usize>,
    #[command(flatten)]
    syntax: table::Syntax,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { repertoire: path, side, holes, top, syntax, files } = arguments;
    let (mut output, format) = syntax.open(&files.and_input(Some(path)))?;
    let mut builder = RepertoireBuilder::default();
    let chapters = Scan::from(files.reading.pipeline([path])).validate(false).run(
        |game, warn| game.tree_with_warnings(warn).map(Some),
        |event| report(event, |chapter| builder.add(&chapter).map_err(io::Error::other)),
    )?;
    if chapters.left_out.games() > 0 {
        diagnose(format_args!("{path:?}: note: {}", chapters.left_out));
    }
    let repertoire = builder.build(*side);
    anyhow::ensure!(
        !repertoire.is_empty(),
        "{path:?}: the repertoire has no moves of standard chess"
    );
    if let Some(side) = own_side(&repertoire, files) {
        diagnose(format_args!(
            "note: the repertoire is {side}'s, so only the player's games as {side} count"
        ));
    }
    let mut summary = match holes {
        true => list_holes(&repertoire, top.unwrap_or(usize::MAX), files, &mut output, format)?,
        false => list_games(&repertoire, files, &mut output, format)?,
    };
    summary.games_seen += chapters.invalid_games;
    summary.invalid_games += chapters.invalid_games;
    summary.invalid_files += chapters.invalid_files;
    summary.cut_off_games += chapters.cut_off_games;
    finish(output, &summary)
}

/// The colour that the repertoire is for, if `--player` says whose it is.
fn own_side(repertoire: &Repertoire, files: &Files) -> Option<Color> {
    repertoire.side().filter(|_| files.flags.has("player"))
}

fn is_in_scope(game: &RawGame<'_>, repertoire: &Repertoire, files: &Files) -> bool {
    own_side(repertoire, files).is_none_or(|side| files.flags.query.side_in(game) != Some(!side))
}

/// Games that are printed together, with their numbers.
type Group = [(u64, Deviation)];

fn list_games(
    repertoire: &Repertoire,
    files: &Files,
    output: &mut Output,
    format: Option<Format>,
) -> io::Result<ScanSummary> {
    let shows_progress = !output.is_terminal();
    let deviation = |game: &RawGame<'_>, _: &mut dyn FnMut(Error)| {
        is_in_scope(game, repertoire, files).then(|| repertoire.deviation(game)).transpose()
    };
    let compare = |print: &mut dyn FnMut(&Group) -> io::Result<()>| {
        let mut group = Vec::new();
        let summary = files.scan(shows_progress, |scan, progress| {
            scan.validate(false).run(deviation, |event| {
                let Event::Game(deviation, origin) = event else {
                    return progress.report(event.map(drop), Ok);
                };
                group.push((origin.overall_number, deviation));
                if group.len() == GROUP {
                    print(&mem::take(&mut group))?;
                }
                Ok(ControlFlow::Continue(()))
            })
        })?;
        print(&group).map(|()| summary)
    };
    let Some(format) = format else {
        let mut columns =
            Columns::new([">Game", "White", "Black", "Result", "Left by", "With", "Repertoire"]);
        return compare(&mut |group| columns.print(output, group.iter().map(cells)));
    };
    let mut writer = Writer::new(format, &Batch::of_deviations(&[]), output)?;
    let summary = compare(&mut |group| writer.write(&Batch::of_deviations(group), 0..group.len()))?;
    writer.finish().map(|()| summary)
}

fn cells((number, deviation): &(u64, Deviation)) -> [String; 7] {
    let Deviation { players, result, verdict, place, played, expected, .. } = deviation;
    let [white, black] =
        Color::ALL.map(|side| table::player(players[side].as_deref().unwrap_or("")).into());
    let who = match verdict {
        Verdict::LeftBy(side) => side.to_string(),
        Verdict::LineEnded => "(line ends)".to_owned(),
        Verdict::GameEnded => "(game ends)".to_owned(),
        _ => "(unrelated)".to_owned(),
    };
    let played = place.zip(played.as_ref());
    let played =
        played.map_or(String::new(), |((at, _), san)| format!("{} {san}", at.move_number()));
    [number.to_string(), white, black, result.to_string(), who, played, expected.join(", ")]
}

fn list_holes(
    repertoire: &Repertoire,
    top: usize,
    files: &Files,
    output: &mut Output,
    format: Option<Format>,
) -> io::Result<ScanSummary> {
    let unclear = || io::Error::other("the repertoire may be either side's; give --side");
    let (side, mut holes) = (repertoire.side().ok_or_else(unclear)?, Holes::new(repertoire));
    let summary = files.for_each_game(
        true,
        |game, _| is_in_scope(game, repertoire, files).then(|| repertoire.visits(game)).transpose(),
        |visits| {
            holes.add(visits);
            Ok(())
        },
    )?;
    let holes = holes.likeliest(side, top);
    if let Some(format) = format {
        return format.write(&Batch::of_holes(&holes), output).map(|()| summary);
    }
    let rows = holes.iter().map(|hole| {
        let reply = format!("{} {}", hole.position.move_number(), hole.reply);
        let percent = format!("{:.2}%", 100.0 * hole.probability);
        [percent, hole.games.to_string(), reply, hole.line.clone()]
    });
    Columns::new([">Met in", ">Games", "Reply", "After"]).print(output, rows)?;
    writeln!(output, "\nReplies that {side}'s repertoire lacks").map(|()| summary)
}
