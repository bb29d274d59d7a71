//! `tabiya show`

mod scene;

use std::{io::Write, num::NonZeroU32, path::PathBuf};

use tabiya::{
    Position,
    analysis::{Miss, Query, Scan},
    diagram::{Mark, SvgDiagram},
    toolkit::Format,
};

use self::scene::Scene;
use super::{
    output,
    reading::{Reading, report},
    source::as_fen,
    status::{Status, diagnose, invalid_fen},
    variant::{VariantFlag, warn_of_faults},
};

/// Draw a position, or a moment of a game, as text or SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya show '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1'
  tabiya show --variant horde startpos
  tabiya show games.pgn --game 3 --ply 20 --flip
  tabiya show games.pgn --ply 12 -o diagram.svg

The arrows and squares of [%cal] and [%csl] in the move's comment are drawn, or listed in text.")]
pub(super) struct Arguments {
    /// A FEN, a PGN file, or - for PGN on standard input
    #[arg(value_name = "FEN|FILE")]
    source: PathBuf,
    /// Which game of the file [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU32>,
    /// After how many half-moves, with 0 for the start [default: all]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Write to this file: a picture if it ends in .svg, and text if in .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write an SVG picture
    #[arg(long)]
    svg: bool,
    /// Show chess symbols in place of letters
    #[arg(long, conflicts_with = "svg")]
    unicode: bool,
    #[command(flatten)]
    rules: VariantFlag,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let fen = as_fen(&arguments.source);
    let inputs = if fen.is_some() { &[] } else { std::slice::from_ref(&arguments.source) };
    let (asked, writable) = (arguments.svg.then_some(Format::Svg), [Format::Text, Format::Svg]);
    let (mut output, format) = output::open(arguments.output.as_deref(), inputs, asked, &writable)?;
    anyhow::ensure!(
        format == Format::Text || !arguments.unicode,
        "--unicode is for text, not for SVG"
    );
    let of_fen = |fen| match arguments.rules.read(fen) {
        Some(general) => general.inspect(warn_of_faults).map(Scene::of_position),
        None => fen.parse::<Position>().map(Scene::of_position),
    };
    let scene = match fen.map(of_fen) {
        Some(_) if arguments.game.is_some() || arguments.ply.is_some() => {
            anyhow::bail!("--game and --ply need a PGN file, not a FEN")
        }
        Some(scene) => scene.map_err(invalid_fen)?,
        None if arguments.rules.variant.is_some() => {
            anyhow::bail!("--variant needs a FEN or startpos, not a PGN file")
        }
        None => match read_scene(arguments)? {
            Some(scene) => scene,
            None => return Ok(Status::InvalidInput),
        },
    };
    if arguments.ply.is_some_and(|ply| ply > scene.plies) {
        anyhow::bail!("--ply is beyond the end of the game, which is at {}", scene.plies);
    }
    let warn =
        |cause: &_| diagnose(format_args!("warning: an arrow or square is left out: {cause}"));
    let marks: Vec<_> =
        Mark::all_in(&scene.notes).flat_map(|mark| mark.inspect_err(warn)).collect();
    let draw = if format == Format::Svg { svg } else { text };
    writeln!(output, "{}", draw(&scene, &marks, arguments))?;
    output.finish()?;
    Ok(Status::Success)
}

/// Gives nothing if the game is invalid, which has then been reported.
fn read_scene(arguments: &Arguments) -> anyhow::Result<Option<Scene>> {
    let wanted = arguments.game.map_or(1, u32::from);
    let (scan, mut scene) = (Scan::from(arguments.reading.pipeline([&arguments.source])), None);
    let summary = scan.query(Query::default().numbers(wanted).limit(1)).validate(false).run(
        |game, _| Scene::of_game(game, arguments.ply).map(Some),
        |event| report(event.map(|found| scene = Some(found)), Ok),
    )?;
    if let (false, [Miss::Game { games, .. }]) = (summary.has_invalid_input(), &summary.misses[..])
    {
        anyhow::bail!("there is no game {wanted}: the last is game {games}");
    }
    Ok(scene)
}

fn text(scene: &Scene, marks: &[Mark], arguments: &Arguments) -> String {
    let (position, diagram) = (scene.position, scene.position.text_diagram());
    let diagram = diagram.flipped(arguments.flip).unicode(arguments.unicode);
    let mut lines = vec![format!("{diagram}\n")];
    lines.extend(scene.caption.clone());
    let marks: Vec<_> = marks.iter().map(Mark::to_string).collect();
    lines.extend((!marks.is_empty()).then(|| format!("Marked: {}", marks.join(", "))));
    if !scene.is_diagram {
        let mut state = match position.outcome(1) {
            Some(outcome) => outcome.to_string(),
            None if position.is_check() => format!("{} to move, in check", position.turn()),
            None => format!("{} to move", position.turn()),
        };
        state[..1].make_ascii_uppercase();
        lines.extend([state, position.to_string()]);
    }
    lines.join("\n")
}

fn svg(scene: &Scene, marks: &[Mark], arguments: &Arguments) -> String {
    let diagram = scene.position.svg_diagram(scene.last.map(|(_, mv)| mv));
    let diagram = diagram.title(scene.position.to_string());
    let diagram = scene.caption.iter().fold(diagram, SvgDiagram::title).flipped(arguments.flip);
    marks.iter().copied().fold(diagram, SvgDiagram::mark).to_string()
}
