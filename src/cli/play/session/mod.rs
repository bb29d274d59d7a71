//! A match in progress: it takes what the players type, and gives replies for a view to show.

mod saving;

use std::{mem, path::PathBuf, time::Duration};

use super::{
    Match, MatchError,
    command::{Command, HELP},
    computer::{self, Thought},
    record,
    start::random_chess960,
    store::Autosave,
    wording,
};
use crate::{
    Color, IllegalMove, Move, MoveError, Position, Role, Square,
    cli::widgets::{Board, sentence},
};

/// Something for a view to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The board is to be shown anew. Any change to the game has been saved by now.
    Board,
    /// A sentence or two.
    Note(String),
    /// Why a move or a command did nothing.
    Refusal(String),
    /// Why the game is not on disk.
    Warning(String),
    /// The list of commands.
    Help(&'static str),
    /// A FEN or a PGN, to be copied as it is.
    Text(String),
    /// The engine's suggestion, which a note names too.
    Hint(Move),
}

/// A [`Match`] with its autosave and its computer player.
#[derive(Debug)]
pub(crate) struct Session {
    game: Match,
    autosave: Autosave,
    /// Why the last save failed.
    save_failure: Option<String>,
    /// Where the archive's latest game went.
    archived: Option<PathBuf>,
    /// The copies made of this game, so that a later one replaces the earlier.
    copies: Vec<(PathBuf, String)>,
    /// The pawn move that waits for its piece.
    promotion: Option<(Square, Square)>,
    thought: Option<Thought>,
    flipped: bool,
    auto_flip: bool,
    has_quit: bool,
    replies: Vec<Reply>,
}

/// A command's outcome: nothing, or the sentence that refuses it.
type Attempt = Result<(), String>;

impl Session {
    pub(super) fn new(
        game: Match,
        autosave: Autosave,
        auto_flip: bool,
        notes: Vec<String>,
    ) -> Self {
        let mut session = Session {
            game,
            autosave,
            save_failure: None,
            archived: None,
            copies: Vec::new(),
            promotion: None,
            thought: None,
            flipped: false,
            auto_flip,
            has_quit: false,
            replies: notes.into_iter().map(Reply::Note).collect(),
        };
        session.commit();
        session
    }

    /// The match as it stands.
    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    /// Hands over what there is to show, oldest first.
    pub(crate) fn take_replies(&mut self) -> Vec<Reply> {
        mem::take(&mut self.replies)
    }

    /// Whether a player has asked to leave.
    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Carries out a typed line: a move, a command, or the answer to a question.
    pub(crate) fn enter(&mut self, line: &str) {
        let line = line.trim();
        if let Some((from, to)) = self.promotion
            && let Ok(role) = line.trim_start_matches('=').parse()
        {
            let attempt = if Role::PROMOTIONS.contains(&role) {
                self.try_move(self.game.position().find_move(from, to, Some(role)))
            } else {
                Err(Board::refusal(IllegalMove::CannotPromoteTo { role }))
            };
            self.conclude(attempt);
        } else if !line.is_empty() {
            let attempt = Command::parse(line).and_then(|command| self.run(command));
            self.conclude(attempt);
        }
    }

    /// Lets time pass on the clocks.
    pub(crate) fn elapse(&mut self, elapsed: Duration) {
        let before = self.game.verdict;
        self.game.elapse(elapsed);
        if self.game.verdict != before {
            self.commit();
        }
    }

    /// Whether the computer owes a move.
    pub(crate) fn is_thinking(&self) -> bool {
        self.game.is_computers_turn() && !self.game.is_paused()
    }

    /// Starts the computer's search if it is due, and plays its move once that is ready and `wanted`.
    pub(crate) fn attend_to_computer(&mut self, wanted: bool) {
        if !self.is_thinking() {
            return;
        }
        self.thought.get_or_insert_with(|| Thought::start(&self.game));
        let thought = self.thought.take_if(|thought| wanted && thought.is_finished());
        if let Some(mv) = thought.and_then(Thought::into_move) {
            let player = self.game.player(self.game.turn());
            self.note(format!("{player} plays {}.", self.game.position().san(mv)));
            let attempt = self.play(mv);
            self.conclude(attempt);
        }
    }

    /// The side at the bottom of the board, in a view that would put `home` there.
    pub(super) fn bottom(&self, home: Color) -> Color {
        let side = if self.auto_flip { self.game.acting_side() } else { home };
        if self.flipped { !side } else { side }
    }

    pub(super) fn promotion(&self) -> Option<(Square, Square)> {
        self.promotion
    }

    /// Hands the waiting promotion over to a view that asks for the piece itself.
    pub(super) fn take_promotion(&mut self) -> Option<(Square, Square)> {
        self.promotion.take()
    }

    /// Plays a move made on the board.
    pub(super) fn move_piece(&mut self, mv: Move) {
        let attempt = self.require_humans_turn().and_then(|()| self.play(mv));
        self.conclude(attempt);
    }

    pub(super) fn require_humans_turn(&self) -> Attempt {
        self.game.require_in_play().map_err(sentence)?;
        if self.game.is_computers_turn() {
            return Err("It is the computer's move.".to_owned());
        }
        Ok(())
    }

    fn run(&mut self, command: Command) -> Attempt {
        let position = *self.game.position();
        match command {
            Command::Move(text) => self.typed_move(&text)?,
            Command::Help => self.replies.push(Reply::Help(HELP)),
            Command::Moves(square) => {
                self.game.require_in_play().map_err(sentence)?;
                self.note(wording::legal_moves(&position, square));
            }
            Command::Undo => self.undo().map_err(sentence)?,
            Command::Redo => self.redo().map_err(sentence)?,
            Command::Hint => self.hint()?,
            Command::Board => self.replies.push(Reply::Board),
            Command::Flip => {
                self.flipped = !self.flipped;
                self.replies.push(Reply::Board);
            }
            Command::Draw(None) => self.draw()?,
            Command::Draw(Some(text)) => self.draw_with_move(&text)?,
            Command::Accept => self.answer_draw(true)?,
            Command::Decline => self.answer_draw(false)?,
            Command::Resign => {
                self.game.resign(self.game.acting_side()).map_err(sentence)?;
                self.commit();
            }
            Command::Pause => self.set_paused(!self.game.is_paused())?,
            Command::Resume => self.set_paused(false)?,
            Command::Fen => self.replies.push(Reply::Text(position.to_string())),
            Command::Pgn => self.replies.push(Reply::Text(record::write(&self.game))),
            Command::Save(path) => self.save_copy(&path)?,
            Command::Load(path) => {
                let (game, notes) = record::import(&path, None).map_err(sentence)?;
                self.replace_game(game, notes);
            }
            Command::New => {
                let start =
                    if self.game.chess960 { random_chess960() } else { Position::default() };
                self.replace_game(self.game.rematch(start), vec!["A new game begins.".to_owned()]);
            }
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn typed_move(&mut self, text: &str) -> Attempt {
        let found = self.read_move(text)?;
        self.try_move(found)
    }

    fn read_move(&self, text: &str) -> Result<Result<Move, IllegalMove>, String> {
        let found = match self.game.position().parse_move(text) {
            Ok(mv) => Ok(mv),
            Err(MoveError::Illegal(cause)) => Err(cause),
            Err(cause) => return Err(format!("{cause} or a command. Type help for both.")),
        };
        self.require_humans_turn().map(|()| found)
    }

    fn try_move(&mut self, found: Result<Move, IllegalMove>) -> Attempt {
        self.promotion = None;
        if let Err(IllegalMove::PromotionNeeded { from, to }) = found {
            self.promotion = Some((from, to));
            return Ok(());
        }
        self.play(found.map_err(Board::refusal)?)
    }

    fn play(&mut self, mv: Move) -> Attempt {
        self.game.play(mv).map_err(sentence)?;
        self.commit();
        Ok(())
    }

    /// Against the computer this goes back to the person's turn.
    fn undo(&mut self) -> Result<(), MatchError> {
        let mut undone = Vec::new();
        while let Some(mv) = self.game.undo()? {
            undone.insert(0, self.game.position().numbered_line(&[mv]));
            if !self.game.is_computers_turn() || self.game.plies() == 0 {
                break;
            }
        }
        let what = if undone.is_empty() { "the result".to_owned() } else { undone.join(" and ") };
        self.note(format!("Took back {what}."));
        self.commit();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), MatchError> {
        self.game.redo()?;
        let mut redone = Vec::from_iter(wording::last_move(&self.game));
        if self.game.is_computers_turn() && self.game.redo().is_ok() {
            redone.extend(wording::last_move(&self.game));
        }
        self.note(format!("Played {} again.", redone.join(" and ")));
        self.commit();
        Ok(())
    }

    fn hint(&mut self) -> Attempt {
        self.require_humans_turn()?;
        if let Some(mv) = computer::hint(self.game.game()) {
            let san = self.game.position().san(mv);
            self.note(format!("Hint: {san} ({} to {}).", mv.from(), mv.to()));
            self.replies.push(Reply::Hint(mv));
        }
        Ok(())
    }

    fn draw(&mut self) -> Attempt {
        self.require_humans_turn()?;
        let side = self.game.turn();
        self.game.claim_draw().or_else(|_| self.game.offer_draw(side)).map_err(sentence)?;
        if self.game.draw_offer().is_some() && self.game.computer.is_some() {
            return self.answer_draw(computer::accepts_draw(self.game.game()));
        }
        self.commit_offer();
        Ok(())
    }

    /// The rules let a player claim the draw that an announced move would bring about.
    fn draw_with_move(&mut self, text: &str) -> Attempt {
        let mv = self.read_move(text)?.map_err(Board::refusal)?;
        let mut after = self.game.clone();
        after.play(mv).map_err(sentence)?;
        if after.claim_draw().is_err() {
            let san = self.game.position().san(mv);
            return Err(format!("{san} gives no draw to claim. Type draw by itself to offer one."));
        }
        self.game = after;
        self.commit();
        Ok(())
    }

    fn answer_draw(&mut self, accept: bool) -> Attempt {
        let offerer = self.game.draw_offer();
        if accept { self.game.accept_draw() } else { self.game.decline_draw() }
            .map_err(sentence)?;
        if let Some(offerer) = offerer.filter(|_| !accept) {
            self.note(format!("{} declines the draw.", self.game.player(!offerer)));
        }
        self.commit_offer();
        Ok(())
    }

    /// An offer or a refusal leaves the board as it is, unless it ends the game.
    fn commit_offer(&mut self) {
        self.promotion = None;
        if self.game.outcome().is_some() { self.commit() } else { self.save() }
    }

    fn set_paused(&mut self, paused: bool) -> Attempt {
        self.game.require_in_play().map_err(sentence)?;
        if self.game.time_control().is_none() {
            return Err("This game has no clock to stop or start.".to_owned());
        }
        self.game.set_paused(paused);
        self.save();
        Ok(())
    }

    /// Saves a change to the game, and only then lets it be shown.
    fn commit(&mut self) {
        (self.promotion, self.thought) = (None, None);
        self.save();
        self.replies.push(Reply::Board);
        self.archive_if_over();
    }

    fn conclude(&mut self, attempt: Attempt) {
        self.replies.extend(attempt.err().map(Reply::Refusal));
    }

    fn note(&mut self, note: String) {
        self.replies.push(Reply::Note(note));
    }
}
