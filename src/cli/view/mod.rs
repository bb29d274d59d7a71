//! `tabiya view`
//!
//! `file/` finds, reads and saves games. An `Editor` holds the one on the board. `screen/` shows
//! it, beside what the engine, the explorer and the tablebases say.

mod choice;
mod editor;
mod engine_lines;
mod file;
mod list;
mod reference;
mod review;
mod screen;
mod tag_form;
#[cfg(test)]
mod tests;

use std::{
    io::{self, ErrorKind::InvalidData},
    num::NonZeroU64,
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, bail};
use tabiya::{
    Position,
    analysis::{Filter, Target},
    engine::Engine,
    pgn::VariantTree,
    syzygy::Tablebases,
    text::printable_lines,
    uci::AnyEngine,
    variant::VariantPosition,
};

use self::{file::GameFile, list::GameList, reference::Reference};
pub(super) use self::{
    review::{review_text, reviewer},
    screen::Viewer,
};
use super::{
    query::QueryFlags,
    reading::Reading,
    saves,
    source::as_fen,
    status::{Status, diagnose, invalid, is_of_kind},
    variant::{NamedRules, VariantFlag},
    widgets::{Look, LookFlags, Terminal},
};

/// Look through games on an analysis board, and annotate them
///
/// It has an engine and an opening explorer. The file changes only when you save. Press ? for the keys.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya view                                  The last game that you played
  tabiya view games.pgn                        A list to search, or the board for one game
  tabiya view games.pgn --player Ada --result loss
  tabiya view games.pgn --game 12 --ply 31
  tabiya view game.pgn --engine stockfish --explorer masters.pgn.zst
  tabiya view '8/8/4k3/8/8/4K3/4P3/8 w - - 0 1' --syzygy tables")]
pub(super) struct Arguments {
    /// A PGN file, - for standard input, or a FEN [default: the last game played]
    #[arg(value_name = "FILE|FEN")]
    subject: Option<PathBuf>,
    /// Open this game of the file, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU64>,
    /// Start after so many half-moves of that game, or else of the first
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    reading: Reading,

    /// A UCI engine to use in place of the built-in one
    #[arg(long, value_name = "PATH", help_heading = "Analysis")]
    engine: Option<PathBuf>,
    /// The games for the explorer [default: those of the list]
    #[arg(long, value_name = "FILE", help_heading = "Analysis")]
    explorer: Option<PathBuf>,
    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(long, value_name = "FOLDERS", help_heading = "Analysis")]
    syzygy: Option<String>,

    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    flags: QueryFlags<false>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let look = arguments.look.look(arguments.reading.language);
    let mut viewer = arguments.viewer(look).map_err(|cause| match cause {
        _ if is_of_kind(&cause, InvalidData) => invalid(format_args!("tabiya: {cause:#}")),
        _ => cause,
    })?;
    let shown = Terminal::take_over().and_then(|mut terminal| terminal.run(&mut viewer));
    rescue(viewer.unsaved());
    shown?;
    Ok(Status::Success)
}

/// Keeps the edits of a session that a signal has ended, since nobody could be asked.
pub(super) fn rescue(unsaved: Option<String>) {
    let Some(game) = unsaved else { return };
    diagnose(printable_lines(&match saves::keep_unsaved(&game) {
        Ok(path) => format!("The edited game was not saved, and is kept in {}.", path.display()),
        Err(cause) => {
            format!("{game}The edited game is printed above, as it cannot be kept: {cause}")
        }
    }));
}

impl Arguments {
    fn viewer(&self, look: Look) -> anyhow::Result<Viewer> {
        let mut viewer = self.empty_viewer(look)?;
        if let Some(position) = self.position()? {
            if self.game.is_some() {
                bail!("--game needs a file of games");
            }
            viewer.show_game(VariantTree::new(position), None);
        } else {
            self.open_file(&mut viewer)?;
        }
        if let Some(ply) = self.ply {
            viewer.go_to_ply(ply)?;
        }
        Ok(viewer)
    }

    fn empty_viewer(&self, look: Look) -> anyhow::Result<Viewer> {
        let tablebases = self.syzygy.as_deref().map(Tablebases::open).transpose();
        let tablebases = tablebases.context("--syzygy")?.map(Arc::new);
        let engine = match &self.engine {
            Some(path) => {
                AnyEngine::open(Some(path)).with_context(|| format!("--engine {path:?}"))?
            }
            None => {
                let mut engine = Engine::new();
                engine.set_tablebases(tablebases.clone());
                engine.into()
            }
        };
        let mut reference = Reference::default();
        reference.tablebases = tablebases;
        if let Some(path) = &self.explorer {
            let file = GameFile::open(path).with_context(|| format!("{path:?}"))?;
            file.note_ignored_index();
            let all = Filter::default().variations(self.flags.query.filter().has_variations());
            reference.games = Some((Arc::new(file), all.into()));
        }
        Ok(Viewer::new(look, engine, self.engine.clone(), reference)?)
    }

    /// The position of `--fen`.
    fn target(&self) -> Option<Target> {
        Target::from_fen(self.flags.values("fen").first()?).ok()
    }

    /// The position that the command line gives in place of a file.
    fn position(&self) -> io::Result<Option<VariantPosition>> {
        let Some(subject) = &self.subject else {
            return Ok(self.target().map(|it| (*it.position()).into()));
        };
        let Some(fen) = as_fen(subject) else { return Ok(None) };
        let variant =
            self.flags.values("variant").first().and_then(|it| it.parse::<NamedRules>().ok());
        let general = VariantFlag { variant }.read(fen);
        let position = general.unwrap_or_else(|| fen.parse::<Position>().map(Into::into));
        position
            .map(Some)
            .map_err(|cause| io::Error::new(InvalidData, format!("invalid FEN: {cause}")))
    }

    fn open_file(&self, viewer: &mut Viewer) -> anyhow::Result<()> {
        let path = self.subject.clone().or_else(saves::last_game);
        let path = path.context("no game has been played yet; name a PGN file or a FEN")?;
        let name = || format!("{path:?}");
        let mut file = GameFile::open(&path).with_context(name)?;
        file.read_as(self.reading);
        // What `tabiya play` has written is its own to change.
        file.is_protected |= self.subject.is_none();
        file.note_ignored_index();
        let file = Arc::new(file);
        let query = self.flags.query.clone();
        viewer.target = self.target();
        if self.game.is_some() || self.ply.is_some() {
            let entry = self.game.map_or_else(|| file.first(&query), |it| file.entry(it.get()));
            let entry = entry.with_context(name)?;
            viewer.show_list(GameList::new(file, query));
            return viewer.open(&entry).with_context(name);
        }
        let mut list = GameList::new(file, query);
        list.await_start().with_context(name)?;
        viewer.show_list(list);
        Ok(())
    }
}
