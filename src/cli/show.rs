//! `tabiya show`

use std::{
    io::Write,
    num::{NonZeroU64, NonZeroUsize},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    output,
    status::{Status, diagnose, refuse},
};
use crate::{
    Color, Game, Move, Position,
    analysis::facts::{numbered, player},
    diagram::{Mark, SvgDiagram, TextDiagram},
    pgn::{Annotations, Error, GameTree, Ply, RawGame},
    text::printable,
    toolkit::{Encoding, Event, FileFormat, Pipeline, Severity},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Show(Arguments),
}

/// Draw a position, or a moment of a game, as text or SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya show '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1'
  tabiya show games.pgn --game 3 --ply 20 --flip
  tabiya show games.pgn --ply 12 -o diagram.svg

The arrows and squares of [%cal] and [%csl] in the move's comment are drawn, or listed in text.")]
pub(super) struct Arguments {
    /// A FEN, a PGN file, or - for PGN on standard input
    #[arg(value_name = "FEN|FILE")]
    source: PathBuf,
    /// Which game of the file [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU64>,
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
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

struct Scene {
    position: Position,
    last_move: Option<Move>,
    /// Which game this is, and where in it.
    caption: Option<String>,
    /// What the comments say about the last move.
    notes: Annotations,
    plies: usize,
}

pub(super) fn run(Command::Show(arguments): Command) -> anyhow::Result<Status> {
    let fen = as_fen(&arguments.source);
    let inputs = if fen.is_some() { &[] } else { std::slice::from_ref(&arguments.source) };
    let (asked, writable) =
        (arguments.svg.then_some(FileFormat::Svg), [FileFormat::Text, FileFormat::Svg]);
    let (mut output, format) = output::open(arguments.output.as_deref(), inputs, asked, &writable)?;
    anyhow::ensure!(
        format == FileFormat::Text || !arguments.unicode,
        "--unicode is for text, not for SVG"
    );
    let scene = match fen.map(str::parse) {
        Some(_) if arguments.game.is_some() || arguments.ply.is_some() => {
            anyhow::bail!("--game and --ply need a PGN file, not a FEN")
        }
        Some(Ok(position)) => Scene {
            position,
            last_move: None,
            caption: None,
            notes: Annotations::default(),
            plies: 0,
        },
        Some(Err(cause)) => return Ok(refuse(format_args!("invalid FEN: {cause}"))),
        None => match read_scene(&arguments)? {
            Some(scene) => scene,
            None => return Ok(Status::InvalidInput),
        },
    };
    if arguments.ply.is_some_and(|ply| ply > scene.plies) {
        anyhow::bail!("--ply is beyond the end of the game, which is at {}", scene.plies);
    }
    let mut marks = Vec::new();
    for mark in Mark::all_in(&scene.notes) {
        match mark {
            Ok(mark) => marks.push(mark),
            Err(cause) => {
                diagnose(format_args!("warning: an arrow or square is left out: {cause}"))
            }
        }
    }
    let draw = if format == FileFormat::Svg { svg } else { text };
    writeln!(output, "{}", draw(&scene, &marks, &arguments))?;
    output.finish()?;
    Ok(Status::Success)
}

/// The argument, if it names no file and is a FEN or looks meant as one.
fn as_fen(source: &Path) -> Option<&str> {
    let text = source.to_str().filter(|_| !source.exists())?;
    let board = text.split_whitespace().next()?;
    let is_like_board =
        board.matches('/').count() >= 3 && !board.starts_with('/') && !board.contains('.');
    (is_like_board || text.parse::<Position>().is_ok()).then_some(text)
}

/// Gives nothing if the game is invalid, which has then been reported.
fn read_scene(arguments: &Arguments) -> anyhow::Result<Option<Scene>> {
    let pipeline = Pipeline::new([&arguments.source]).threads(NonZeroUsize::MIN);
    let pipeline = arguments.encoding.into_iter().fold(pipeline, Pipeline::encoding);
    let (wanted, games) = (arguments.game.map_or(1, u64::from), AtomicU64::new(0));
    let worker = |game: &RawGame<'_>, _: &mut dyn FnMut(Error)| {
        let is_wanted = games.fetch_add(1, Ordering::Relaxed) + 1 == wanted;
        is_wanted.then(|| scene_of(game, arguments.ply)).transpose()
    };
    let (mut scene, mut is_invalid) = (None, false);
    pipeline.run(worker, |event| {
        match event {
            Event::Game(found, _) => scene = Some(found),
            Event::Diagnostic(diagnostic) => {
                is_invalid = diagnostic.severity() != Severity::Note;
                diagnose(diagnostic);
            }
            Event::Progress(_) => {}
        }
        Ok(if scene.is_some() || is_invalid {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    anyhow::ensure!(
        scene.is_some() || is_invalid,
        "there is no game {wanted}: the last is game {games:?}"
    );
    Ok(scene)
}

fn scene_of(game: &RawGame<'_>, wanted: Option<usize>) -> Result<Scene, Error> {
    let (mut plies, mut last, mut stop) = (0, None::<(Position, Ply)>, None);
    let end = game.replay(|position, ply| {
        if wanted.is_none_or(|wanted| plies < wanted) {
            last = Some((*position, ply));
        } else {
            stop.get_or_insert(*position);
        }
        plies += 1;
    })?;
    let [white, black] = Color::ALL.map(|side| player(game, side));
    let moment = last.map_or("at the start".to_owned(), |(before, ply)| {
        format!("after {}", numbered(&before, ply))
    });
    let caption = format!("{white} - {black} ({}), {moment}", game.result());
    // A game too large for a tree is still shown.
    let notes = game.tree().ok().map(|tree| {
        let node = tree.mainline().take(wanted.unwrap_or(plies)).last().unwrap_or(GameTree::ROOT);
        tree[node].annotations().clone()
    });
    Ok(Scene {
        notes: notes.unwrap_or_default(),
        position: stop.unwrap_or(end),
        last_move: last.and_then(|(_, ply)| ply.to_move()),
        caption: Some(printable(&caption).into_owned()),
        plies,
    })
}

fn text(Scene { position, caption, .. }: &Scene, marks: &[Mark], arguments: &Arguments) -> String {
    let diagram =
        TextDiagram::new(position.board()).flipped(arguments.flip).unicode(arguments.unicode);
    let mut state = match Game::new(*position).outcome() {
        Some(outcome) => outcome.to_string(),
        None if position.is_check() => format!("{} to move, in check", position.turn()),
        None => format!("{} to move", position.turn()),
    };
    state[..1].make_ascii_uppercase();
    let caption = caption.as_ref().map_or(String::new(), |caption| format!("{caption}\n"));
    let marks: Vec<_> = marks.iter().map(Mark::to_string).collect();
    let marks =
        if marks.is_empty() { String::new() } else { format!("Marked: {}\n", marks.join(", ")) };
    format!("{diagram}\n\n{caption}{marks}{state}\n{position}")
}

fn svg(
    Scene { position, last_move, caption, .. }: &Scene,
    marks: &[Mark],
    arguments: &Arguments,
) -> String {
    let title = caption.clone().unwrap_or_else(|| position.to_string());
    let diagram = SvgDiagram::of_moment(position, *last_move).flipped(arguments.flip).title(title);
    marks.iter().copied().fold(diagram, SvgDiagram::mark).to_string()
}
