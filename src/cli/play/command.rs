//! What a player can type.

use std::path::PathBuf;

use crate::Square;

pub(super) const HELP: &str = "\
Type a move as e2e4, e2-e4, Nf3, O-O or e8=Q, or one of these:
  moves [SQUARE]   list the legal moves, or those of one piece
  undo, redo       take a move back, or play it again
  hint             ask the engine for a good move
  board, flip      show the board, or turn it round
  draw [MOVE]      claim a draw, now or with MOVE; or else offer one
  accept, decline  answer the offer of a draw
  resign           give up the game
  pause, resume    stop the clocks, or start them again
  fen, pgn         show the position or the game as text
  save FILE        write a copy of the game, or add it to a PGN file
  load FILE        continue the last game of a PGN file
  new              start again; this game goes to the archive
  help, quit       the game is saved after every move, and on quitting";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Anything that is no other command.
    Move(String),
    Help,
    Moves(Option<Square>),
    Undo,
    Redo,
    Hint,
    Board,
    Flip,
    /// With the move that would bring the draw about.
    Draw(Option<String>),
    Accept,
    Decline,
    Resign,
    Pause,
    Resume,
    Fen,
    Pgn,
    Save(PathBuf),
    Load(PathBuf),
    New,
    Quit,
}

impl Command {
    /// Reads a line, or says how the command is used.
    pub(super) fn parse(line: &str) -> Result<Command, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim());
        let argument = (!rest.is_empty()).then_some(rest);
        let file = || argument.map(path).ok_or(format!("Name a file, as in: {word} game.pgn"));
        let bare = match word.as_str() {
            "moves" => return argument.map(square).transpose().map(Command::Moves),
            "draw" => return Ok(Command::Draw(argument.map(str::to_owned))),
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
            "resign" => Command::Resign,
            "pause" => Command::Pause,
            "resume" => Command::Resume,
            "fen" => Command::Fen,
            "pgn" => Command::Pgn,
            "new" => Command::New,
            "quit" | "exit" => Command::Quit,
            _ => return Ok(Command::Move(line.to_owned())),
        };
        argument.map_or(Ok(bare), |_| Err(format!("Type {word} by itself.")))
    }
}

fn square(text: &str) -> Result<Square, String> {
    text.parse().map_err(|_| "Name a square, as in: moves e2".to_owned())
}

/// A file name as people type it at a shell: perhaps in quotes, perhaps under `~`.
fn path(text: &str) -> PathBuf {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}
