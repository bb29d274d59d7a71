//! What a player can type.

use std::path::PathBuf;

use tabiya::Square;

use crate::cli::widgets::typed_path;

pub(super) const HELP: &str = "\
Type a move as e2e4, Nf3, O-O, e8=Q or, for a drop, N@f3; or one of these:
  moves [SQUARE]   list the legal moves, or those of one piece
  back, forward    look at earlier positions; a number goes that many plies
  undo, redo       take a move back, or play it again
  hint             ask the engine for a good move
  board, flip      show the present position, or turn the board round
  draw [WHO|MOVE]  claim a draw, now or with MOVE; or else offer one
  accept, decline  answer the offer of a draw
  resign [WHO]     give up; WHO is white, black or a name, if not the mover
  pause, resume    stop the clocks, or start them again
  fen, pgn         show the position or the game as text
  save FILE        write a copy of the game, or add it to a PGN file
  load FILE        continue the last game of a PGN file
  new, rematch     start again, or so with colours swapped; archives this game
  review, view     after the game: find its mistakes, or analyse it freely
  help, quit       the game is saved after every move, and on quitting";

/// What a mistyped word is compared with.
#[rustfmt::skip]
pub(super) const WORDS: [&str; 24] = [
    "moves", "back", "forward", "undo", "redo", "hint", "board", "flip", "draw", "accept",
    "decline", "resign", "pause", "resume", "fen", "pgn", "save", "load", "new", "rematch",
    "review", "view", "help", "quit",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Anything that is no other command.
    Move(String),
    Help,
    Moves(Option<Square>),
    /// Looks so many plies ahead, or back if negative.
    Step(isize),
    Undo,
    Redo,
    Hint,
    Board,
    Flip,
    /// With who offers it, or with the move that would bring it about.
    Draw(Option<String>),
    Accept,
    Decline,
    /// With who gives up.
    Resign(Option<String>),
    Pause,
    Resume,
    Fen,
    Pgn,
    Save(PathBuf),
    Load(PathBuf),
    New,
    Rematch,
    Review,
    View,
    Quit,
}

impl Command {
    /// Reads a line, or says how the command is used.
    pub(super) fn parse(line: &str) -> Result<Command, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim());
        let argument = (!rest.is_empty()).then_some(rest);
        let file =
            || argument.map(typed_path).ok_or(format!("Name a file, as in: {word} game.pgn"));
        let plies = || {
            let count = argument.map_or(Some(1), |text| text.parse().ok().filter(|&it| it > 0));
            count.ok_or(format!("Give a number of plies, as in: {word} 4"))
        };
        let bare = match word.as_str() {
            "moves" => return argument.map(square).transpose().map(Command::Moves),
            "draw" => return Ok(Command::Draw(argument.map(str::to_owned))),
            "resign" => return Ok(Command::Resign(argument.map(str::to_owned))),
            "back" => return plies().map(|plies| Command::Step(-plies)),
            "forward" => return plies().map(Command::Step),
            "save" => return file().map(Command::Save),
            "load" => return file().map(Command::Load),
            "help" | "?" => Command::Help,
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            "hint" => Command::Hint,
            "board" => Command::Board,
            "flip" => Command::Flip,
            "accept" | "yes" | "y" => Command::Accept,
            "decline" | "no" => Command::Decline,
            // With more after it, this is a knight's move: `n f3`.
            "n" if argument.is_none() => Command::Decline,
            "pause" => Command::Pause,
            "resume" => Command::Resume,
            "fen" => Command::Fen,
            "pgn" => Command::Pgn,
            "new" => Command::New,
            "rematch" => Command::Rematch,
            "review" => Command::Review,
            "view" | "analyse" | "analyze" => Command::View,
            "quit" | "exit" => Command::Quit,
            _ => return Ok(Command::Move(line.to_owned())),
        };
        argument.map_or(Ok(bare), |_| Err(format!("Type {word} by itself.")))
    }
}

fn square(text: &str) -> Result<Square, String> {
    text.parse().map_err(|_| "Name a square, as in: moves e2".to_owned())
}

#[test]
fn every_word_that_a_hint_may_name_is_a_command_in_the_help() {
    for word in WORDS {
        assert!(HELP.contains(word) && !matches!(Command::parse(word), Ok(Command::Move(_))));
    }
}
