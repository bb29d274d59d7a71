//! `tabiya play`
//!
//! A `Session` joins a match to its autosave and to the engine, takes what players type, and gives
//! replies. The two views only show those.

mod archive;
mod autosave;
mod computer;
mod import;
mod line;
mod odds;
mod options;
mod record;
mod screen;
mod session;
mod sides;
mod start_error;
mod wording;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabiya::{Color, Language, Square, TimeControl, engine::Elo};

use self::{
    screen::Screen,
    session::{Reply, Session},
    start_error::StartError,
};
use super::{
    status::{Status, diagnose, is_of_kind, refuse},
    variant::NamedRules,
    widgets::{LookFlags, Terminal},
};

/// Play a friend at this terminal, or the computer
///
/// The game is saved after every move, and an unfinished one is resumed when you start again.
/// Type `help` during the game for its commands.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya play                                  Start a game, or resume the last one
  tabiya play --white Ann --black Bob --clock 5+3
  tabiya play --new --computer black --elo 1200
  tabiya play --computer black --engine stockfish --book openings.bin --new
  tabiya play --odds white-queen --white-clock 2 --black-clock 10
  tabiya play --chess960 --auto-flip
  tabiya play --variant crazyhouse --clock 3+2
  tabiya play --from games.pgn --game 3        Continue a game from a file
  tabiya play --plain                          A text board and a prompt")]
pub(super) struct Arguments {
    /// White's name [default: Player 1]
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    white: Option<String>,
    /// Black's name [default: Player 2]
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    black: Option<String>,
    /// Let the engine play this side
    #[arg(long, value_name = "SIDE", ignore_case = true, help_heading = "Players")]
    #[arg(value_parser = PossibleValuesParser::new(["white", "black"]).try_map(|it| it.parse::<Color>()))]
    computer: Option<Color>,
    /// Play the computer, held to about this rating [default: full strength]
    #[arg(long, help_heading = "Players")]
    elo: Option<Elo>,
    /// A UCI engine to play the computer's side [default: the built-in one]
    #[arg(long, value_name = "PATH", help_heading = "Players")]
    engine: Option<PathBuf>,
    /// A Polyglot opening book for the computer's side
    #[arg(long, value_name = "FILE", help_heading = "Players")]
    book: Option<PathBuf>,
    /// Minutes for each player, plus seconds a move, such as 5+3
    #[arg(long, value_name = "MIN+SEC", help_heading = "Players")]
    clock: Option<TimeControl>,
    /// White's time, in place of --clock
    #[arg(long, value_name = "MIN+SEC", help_heading = "Players")]
    white_clock: Option<TimeControl>,
    /// Black's time, in place of --clock
    #[arg(long, value_name = "MIN+SEC", help_heading = "Players")]
    black_clock: Option<TimeControl>,

    /// Start afresh, and archive the saved game
    #[arg(long, help_heading = "Game")]
    new: bool,
    /// Play by these rules: chess, chess960 or, for two people, crazyhouse, atomic, antichess,
    /// giveaway, suicide, 3check, kingofthehill, horde or racingkings
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    #[arg(conflicts_with_all = ["chess960", "odds", "from"])]
    variant: Option<NamedRules>,
    /// Start afresh from this position
    #[arg(long, group = "start", help_heading = "Game")]
    fen: Option<String>,
    /// Start afresh with Chess960, from position N (0 to 959) or a random one
    #[arg(long, value_name = "N", group = "start", help_heading = "Game")]
    #[arg(value_parser = clap::value_parser!(u16).range(0..960))]
    chess960: Option<Option<u16>>,
    /// Start afresh without a piece, such as white-queen, black-pawn or the one on g1
    #[arg(long, value_name = "PIECES", group = "start", help_heading = "Game")]
    #[arg(value_delimiter = ',', value_parser = odds::read)]
    odds: Vec<Square>,
    /// Continue a game from a PGN file, which stays unchanged
    #[arg(long, value_name = "FILE", group = "start", help_heading = "Game")]
    from: Option<PathBuf>,
    /// Which game of that file, counting from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "from", help_heading = "Game")]
    #[arg(conflicts_with_all = ["fen", "chess960", "odds"])]
    game: Option<NonZeroUsize>,
    /// Keep the game in this file [default: tabiya/game.pgn in your data directory]
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    save: Option<PathBuf>,

    /// Use the line view: a text board and a prompt, which suits screen readers
    #[arg(long, help_heading = "Display")]
    plain: bool,
    /// The line view's layout; top-down implies --plain
    #[arg(long, value_name = "LAYOUT", default_value = "standard", help_heading = "Display")]
    board: Layout,
    #[command(flatten)]
    look: LookFlags,
    /// The language of the piece letters in moves, such as de for Sf3
    #[arg(long, value_name = "CODE", default_value_t, help_heading = "Display")]
    language: Language,
    /// Turn the board to the player whose move it is
    #[arg(long, help_heading = "Display")]
    auto_flip: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    /// White in capitals at the bottom
    Standard,
    /// Rank 1 at the top, and White in lower case
    TopDown,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut session = Session::start(arguments)?;
    let top_down = arguments.board == Layout::TopDown;
    let has_screen = io::stdin().is_terminal() && Terminal::is_available();
    let played = if arguments.plain || top_down || !has_screen {
        line::run(&mut session, top_down)
    } else {
        Screen::new(&mut session, arguments.look.look(arguments.language)).run()
    };
    let files =
        [("--save", &arguments.save), ("--engine", &arguments.engine), ("--book", &arguments.book)];
    let flags: Vec<_> =
        files.into_iter().filter_map(|(flag, it)| it.as_ref().map(|_| flag)).collect();
    let farewell = session.close(&flags).map_err(|unsaved| {
        if writeln!(io::stdout(), "{unsaved}").is_err() {
            diagnose(unsaved);
        }
        anyhow::anyhow!("the game could not be saved, so it is printed above")
    })?;
    let status = match played {
        Err(cause) if is_of_kind(&cause, io::ErrorKind::InvalidData) => {
            refuse(format_args!("\ntabiya: {cause}"))
        }
        played => played.map(|()| Status::Success)?,
    };
    writeln!(io::stdout(), "{farewell}")?;
    Ok(status)
}
