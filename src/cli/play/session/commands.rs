//! What a player can type.

use tabiya::Color;

use super::{Attempt, Reply, Session};
use crate::cli::{
    play::{options::random_chess960, record, wording},
    widgets::{sentence, typed_path},
};

const HELP: &str = "\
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

/// Any other line is a move.
#[rustfmt::skip]
const WORDS: [&str; 24] = [
    "moves", "back", "forward", "undo", "redo", "hint", "board", "flip", "draw", "accept",
    "decline", "resign", "pause", "resume", "fen", "pgn", "save", "load", "new", "rematch",
    "review", "view", "help", "quit",
];

impl Session {
    /// Carries out a command, or says how it is used.
    pub(super) fn run(&mut self, line: &str) -> Attempt {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, argument) =
            (word.to_ascii_lowercase(), Some(rest.trim()).filter(|it| !it.is_empty()));
        let command = match word.as_str() {
            "?" => "help",
            "yes" | "y" => "accept",
            "no" => "decline",
            // With more after it, this is a knight's move: `n f3`.
            "n" if argument.is_none() => "decline",
            "analyse" | "analyze" => "view",
            "exit" => "quit",
            word => word,
        };
        let file =
            || argument.map(typed_path).ok_or(format!("Name a file, as in: {word} game.pgn"));
        let plies = || {
            let count =
                argument.map_or(Some(1), |text| text.parse::<isize>().ok().filter(|&it| it > 0));
            count.ok_or(format!("Give a number of plies, as in: {word} 4"))
        };
        let (position, _) = self.shown();
        match command {
            "moves" => {
                let square = argument.map(str::parse).transpose();
                let square = square.map_err(|_| "Name a square, as in: moves e2")?;
                self.game.require_in_play().map_err(sentence)?;
                self.note(wording::legal_moves(&position, square, self.language));
            }
            "draw" => self.draw(argument)?,
            "resign" => self.resign(argument)?,
            "back" => self.step(-plies()?),
            "forward" => self.step(plies()?),
            "save" => self.save_copy(&file()?)?,
            "load" => self.load(&file()?)?,
            _ if argument.is_some() && WORDS.contains(&command) => {
                return Err(format!("Type {word} by itself."));
            }
            "help" => self.replies.push(Reply::Help(HELP)),
            "undo" => self.undo().map_err(sentence)?,
            "redo" => self.redo().map_err(sentence)?,
            "hint" => self.hint()?,
            "board" => self.look_at(self.game.plies()),
            "flip" => {
                self.flipped = !self.flipped;
                self.replies.push(Reply::Board);
            }
            "accept" => self.answer_draw(true)?,
            "decline" => self.answer_draw(false)?,
            "pause" => self.set_paused(!self.game.is_paused())?,
            "resume" => self.set_paused(false)?,
            "fen" => self.replies.push(Reply::Text(position.to_string())),
            "pgn" => self.replies.push(Reply::Text(record::write(&self.game))),
            "new" => {
                let next = self.game.restart(match self.game.odds() {
                    _ if self.game.is_chess960() => random_chess960(),
                    odds if odds.any() => *self.game.start(),
                    _ => position.rules.start(),
                });
                self.replace_game(next, vec!["A new game begins.".to_owned()]);
            }
            "rematch" => {
                let next = self.game.rematch();
                let note =
                    format!("A rematch begins, and {} has white.", next.player(Color::White).name);
                self.replace_game(next, vec![note]);
            }
            "review" | "view" if self.game.outcome().is_none() => {
                return Err(
                    "That is for after the game. Type back to look at earlier moves.".into()
                );
            }
            "review" => self.for_engine().map(|_| self.replies.push(Reply::Review))?,
            "view" => self.replies.push(Reply::View),
            "quit" => self.has_quit = true,
            _ => self.try_move(self.read_move(line, &WORDS)?)?,
        }
        Ok(())
    }
}

#[test]
fn every_word_that_a_hint_may_name_is_a_command_in_the_help() {
    let home = record::tests::Home::new();
    let mut session = home.session(&[]);
    let mut is_a_move = |word| session.run(word).is_err_and(|why| why.contains("is not a move"));
    assert!(is_a_move("xyzzy"));
    for word in WORDS {
        assert!(HELP.contains(word) && !is_a_move(word), "{word}");
    }
}
