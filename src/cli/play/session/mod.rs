//! A match in progress: it takes what the players type, and gives replies for a view to show.

mod commands;
mod history;
mod offers;
mod saving;
mod start;

use std::{mem, path::PathBuf, time::Duration};

use tabiya::{
    Color, Game, IllegalMove, Language, Square, play::VariantMatch, variant::VariantMove,
};

use super::{
    autosave::Autosave,
    computer::{self, BUILT_IN_NAME, Opponent, Thought},
    sides,
};
use crate::cli::{
    saves::Copies,
    widgets::{Board, Found, Typing, for_engine, role_named, sentence, spelled},
};

/// How much of a running clock a crash can give back.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Something for a view to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The board is to be shown anew. Any change to the game has been saved by now.
    Board,
    /// A sentence or two.
    Note(String),
    /// Why a move or a command did nothing.
    Refusal(String),
    /// Why the game is not on disk, or why the engine has failed.
    Warning(String),
    /// The list of commands.
    Help(&'static str),
    /// A FEN or a PGN, to be copied as it is.
    Text(String),
    /// The engine's suggestion, which a note names too.
    Hint(VariantMove),
    /// The finished game is to be opened on the analysis board.
    View,
    /// The finished game is to be searched for mistakes.
    Review,
}

/// A [`VariantMatch`] with its autosave and its computer player.
#[derive(Debug)]
pub(crate) struct Session {
    game: VariantMatch,
    pub(super) autosave: Autosave,
    /// Whether the last save failed.
    pub(super) is_unsaved: bool,
    /// How long a clock has run since the last save.
    unsaved_time: Duration,
    /// Where the archive's latest game went.
    archived: Option<PathBuf>,
    copies: Copies,
    /// The pawn move that waits for its piece. A view that asks for the piece itself takes it.
    pub(super) promotion: Option<(Square, Square)>,
    /// The side that is being asked whether it resigns.
    resigning: Option<Color>,
    /// Comes before `opponent`, which waits for its end when both are dropped.
    thought: Option<Thought>,
    pub(super) opponent: Opponent,
    /// How many plies lead to the position shown, while that is an earlier one.
    pub(super) looks_back_to: Option<usize>,
    flipped: bool,
    auto_flip: bool,
    pub(super) language: Language,
    pub(super) has_quit: bool,
    pub(super) replies: Vec<Reply>,
}

/// A command's outcome: nothing, or the sentence that refuses it.
type Attempt = Result<(), String>;

impl Session {
    /// The match as it stands.
    pub(crate) fn game(&self) -> &VariantMatch {
        &self.game
    }

    /// Hands over what there is to show, oldest first.
    pub(crate) fn take_replies(&mut self) -> Vec<Reply> {
        mem::take(&mut self.replies)
    }

    /// Carries out a typed line: a move, a command, or the answer to a question.
    pub(crate) fn enter(&mut self, line: &str) {
        let line = line.trim();
        let attempt = if let Some(attempt) = self.answer_resignation(line) {
            attempt
        } else if let Some((from, to)) = self.promotion
            && let Some(role) = role_named(line.trim_start_matches('='), self.language)
        {
            match self.game.position().rules.promotions().contains(&role) {
                true => self.try_move(self.game.position().find_move(from, to, Some(role))),
                false => Err(Board::refusal(IllegalMove::CannotPromoteTo { role })),
            }
        } else if line.is_empty() {
            Ok(())
        } else {
            self.run(line)
        };
        self.conclude(attempt);
    }

    /// Lets time pass on the clocks, once the first move has started them.
    pub(crate) fn elapse(&mut self, elapsed: Duration) {
        if self.game.plies() == 0 {
            return;
        }
        let state = |game: &VariantMatch| (game.outcome(), game.player(game.turn()).clock);
        let (outcome, clock) = state(&self.game);
        self.game.elapse(elapsed);
        if self.game.outcome() != outcome {
            self.commit();
        } else if state(&self.game) != (outcome, clock) {
            self.unsaved_time += elapsed;
            if self.unsaved_time >= CLOCK_SAVE_INTERVAL && !self.is_unsaved {
                self.save();
            }
        }
    }

    /// Whether the computer owes a move.
    pub(crate) fn is_thinking(&self) -> bool {
        sides::is_computers_turn(&self.game) && !self.game.is_paused()
    }

    /// Starts the computer's search if it is due, and plays its move once that is ready and `wanted`.
    pub(crate) fn attend_to_computer(&mut self, wanted: bool) {
        if !self.is_thinking() {
            return;
        }
        if self.thought.is_none() {
            self.thought = self.for_engine().ok().map(|it| self.opponent.think(&self.game, it));
        }
        match self.thought.as_ref().filter(|_| wanted).and_then(Thought::poll) {
            Some(Ok(mv)) => {
                let player = self.game.player(self.game.turn());
                self.note(format!("{player} plays {}.", self.san(mv)));
                let attempt = self.play(mv);
                self.conclude(attempt);
            }
            Some(Err(cause)) => {
                self.thought = None;
                let sequel = match self.opponent.switch_to_built_in() {
                    Ok(()) => "The built-in engine plays on.",
                    Err(_) => {
                        self.game.set_paused(true);
                        "The game is paused."
                    }
                };
                self.record_engine();
                self.replies.push(Reply::Warning(format!("{} {sequel}", sentence(cause))));
            }
            None => {}
        }
    }

    /// Notes in the match which engine plays the computer's side from now on.
    fn record_engine(&mut self) {
        let Some(computer) = &mut self.game.computer else { return };
        let (color, name) = (computer.color, self.opponent.outside_name());
        let before = mem::replace(&mut computer.engine, name.map(str::to_owned));
        // An engine must not get the credit for another's moves.
        if before.is_some_and(|before| before == self.game.player(color).name) {
            self.game.set_name(color, name.unwrap_or(BUILT_IN_NAME));
        }
    }

    /// The side at the bottom of the board, in a view that would put `home` there.
    pub(super) fn bottom(&self, home: Color) -> Color {
        let side = if self.auto_flip { sides::acting_side(&self.game) } else { home };
        if self.flipped { !side } else { side }
    }

    /// Plays a move made on the board.
    pub(super) fn move_piece(&mut self, mv: VariantMove) {
        self.resigning = None;
        let attempt = self.require_humans_turn().and_then(|()| self.play(mv));
        self.conclude(attempt);
    }

    pub(super) fn require_humans_turn(&self) -> Attempt {
        self.game.require_in_play().map_err(sentence)?;
        if self.looks_back_to.is_some() {
            return Err(
                "This is an earlier position. Go forward, or type board, to return to the game."
                    .to_owned(),
            );
        } else if sides::is_computers_turn(&self.game) {
            return Err("It is the computer's move.".to_owned());
        }
        Ok(())
    }

    /// `commands` are what else the text might have been.
    fn read_move(&self, text: &str, commands: &[&str]) -> Result<Found, String> {
        let typing = Typing { position: self.game.position(), language: self.language, commands };
        let found = typing.read(text)?;
        self.require_humans_turn().map(|()| found)
    }

    fn try_move(&mut self, found: Found) -> Attempt {
        self.promotion = None;
        if let Err(IllegalMove::PromotionNeeded { from, to }) = found {
            self.promotion = Some((from, to));
            return Ok(());
        }
        self.play(found.map_err(Board::refusal)?)
    }

    fn play(&mut self, mv: VariantMove) -> Attempt {
        let offerer = self.game.draw_offer();
        self.game.play(mv).map_err(sentence)?;
        self.note_lapsed_offer(offerer);
        self.commit();
        Ok(())
    }

    fn hint(&mut self) -> Attempt {
        self.require_humans_turn()?;
        if let Some(mv) = computer::hint(&self.for_engine()?)
            && let Some((from, to)) = mv.from().zip(mv.to())
        {
            self.note(format!("Hint: {} ({from} to {to}).", self.san(mv)));
            self.replies.push(Reply::Hint(mv));
        }
        Ok(())
    }

    fn for_engine(&self) -> Result<Game, String> {
        for_engine(self.game.game())
    }

    fn san(&self, mv: VariantMove) -> String {
        spelled(self.game.position().san(mv), self.language)
    }

    fn set_paused(&mut self, paused: bool) -> Attempt {
        self.game.require_in_play().map_err(sentence)?;
        if self.game.time_controls().is_none() {
            return Err("This game has no clock to stop or start.".to_owned());
        }
        self.game.set_paused(paused);
        self.save();
        Ok(())
    }

    /// Saves a change to the game, and only then lets it be shown.
    fn commit(&mut self) {
        (self.promotion, self.thought, self.looks_back_to) = (None, None, None);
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
