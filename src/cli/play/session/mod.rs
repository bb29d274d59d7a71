//! A match in progress: it takes what the players type, and gives replies for a view to show.

mod history;
mod offers;
mod saving;

use std::{
    mem,
    path::{Path, PathBuf},
    time::Duration,
};

use tabiya::{
    Color, Game, IllegalMove, Language, Square, play::VariantMatch, variant::VariantMove,
};

use super::{
    autosave::Autosave,
    command::{Command, HELP, WORDS},
    computer::{self, BUILT_IN_NAME, Opponent, Thought},
    options::{Options, random_chess960},
    record, wording,
};
use crate::cli::{
    play::sides,
    saves::Copies,
    widgets::{Board, Mistake, Typing, for_engine, role_named, sentence, spelled},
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
    autosave: Autosave,
    /// Why the last save failed.
    save_failure: Option<String>,
    /// How long a clock has run since the last save.
    unsaved_time: Duration,
    /// Where the archive's latest game went.
    archived: Option<PathBuf>,
    copies: Copies,
    /// The pawn move that waits for its piece.
    promotion: Option<(Square, Square)>,
    /// The side that is being asked whether it resigns.
    resigning: Option<Color>,
    /// Comes before `opponent`, which waits for its end when both are dropped.
    thought: Option<Thought>,
    opponent: Opponent,
    looks_back_to: Option<usize>,
    flipped: bool,
    auto_flip: bool,
    language: Language,
    has_quit: bool,
    replies: Vec<Reply>,
}

/// A command's outcome: nothing, or the sentence that refuses it.
type Attempt = Result<(), String>;

impl Session {
    pub(super) fn new(
        game: VariantMatch,
        autosave: Autosave,
        opponent: Opponent,
        options: &Options,
        notes: Vec<String>,
    ) -> Self {
        let mut session = Session {
            game,
            autosave,
            save_failure: None,
            unsaved_time: Duration::ZERO,
            archived: None,
            copies: Copies::default(),
            promotion: None,
            resigning: None,
            thought: None,
            opponent,
            looks_back_to: None,
            flipped: false,
            auto_flip: options.auto_flip,
            language: options.language,
            has_quit: false,
            replies: notes.into_iter().map(Reply::Note).collect(),
        };
        if session.game.plies() == 0 {
            session.replies.extend(wording::rules(session.game.position().rules).map(Reply::Note));
        }
        session.record_engine();
        session.commit();
        session
    }

    /// The match as it stands.
    pub(crate) fn game(&self) -> &VariantMatch {
        &self.game
    }

    pub(super) fn language(&self) -> Language {
        self.language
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
        if let Some(attempt) = self.answer_resignation(line) {
            self.conclude(attempt);
        } else if let Some((from, to)) = self.promotion
            && let Some(role) = role_named(line.trim_start_matches('='), self.language)
        {
            let attempt = if self.game.position().rules.promotions().contains(&role) {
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
            if self.unsaved_time >= CLOCK_SAVE_INTERVAL && self.save_failure.is_none() {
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

    /// The outside engine that plays, if one does.
    pub(super) fn program(&self) -> Option<&Path> {
        self.opponent.program()
    }

    /// The side at the bottom of the board, in a view that would put `home` there.
    pub(super) fn bottom(&self, home: Color) -> Color {
        let side = if self.auto_flip { sides::acting_side(&self.game) } else { home };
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

    fn run(&mut self, command: Command) -> Attempt {
        let (position, _) = self.shown();
        match command {
            Command::Move(text) => self.typed_move(&text)?,
            Command::Help => self.replies.push(Reply::Help(HELP)),
            Command::Moves(square) => {
                self.game.require_in_play().map_err(sentence)?;
                self.note(wording::legal_moves(&position, square, self.language));
            }
            Command::Step(plies) => self.step(plies),
            Command::Undo => self.undo().map_err(sentence)?,
            Command::Redo => self.redo().map_err(sentence)?,
            Command::Hint => self.hint()?,
            Command::Board => self.look_at(self.game.plies()),
            Command::Flip => {
                self.flipped = !self.flipped;
                self.replies.push(Reply::Board);
            }
            Command::Draw(argument) => self.draw(argument.as_deref())?,
            Command::Accept => self.answer_draw(true)?,
            Command::Decline => self.answer_draw(false)?,
            Command::Resign(who) => self.resign(who.as_deref())?,
            Command::Pause => self.set_paused(!self.game.is_paused())?,
            Command::Resume => self.set_paused(false)?,
            Command::Fen => self.replies.push(Reply::Text(position.to_string())),
            Command::Pgn => self.replies.push(Reply::Text(record::write(&self.game))),
            Command::Save(path) => self.save_copy(&path)?,
            Command::Load(path) => self.load(&path)?,
            Command::New => {
                let next = self.game.restart(match self.game.odds() {
                    _ if self.game.is_chess960() => random_chess960(),
                    odds if odds.any() => *self.game.start(),
                    _ => position.rules.start(),
                });
                self.replace_game(next, vec!["A new game begins.".to_owned()]);
            }
            Command::Rematch => {
                let next = self.game.rematch();
                let note =
                    format!("A rematch begins, and {} has white.", next.player(Color::White).name);
                self.replace_game(next, vec![note]);
            }
            Command::Review | Command::View if self.game.outcome().is_none() => {
                return Err(
                    "That is for after the game. Type back to look at earlier moves.".to_owned()
                );
            }
            Command::Review => self.for_engine().map(|_| self.replies.push(Reply::Review))?,
            Command::View => self.replies.push(Reply::View),
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn typed_move(&mut self, text: &str) -> Attempt {
        let found = self.read_move(text, &WORDS)?;
        self.try_move(found)
    }

    /// `commands` are what else the text might have been.
    fn read_move(
        &self,
        text: &str,
        commands: &[&str],
    ) -> Result<Result<VariantMove, IllegalMove>, String> {
        let typing = Typing { position: self.game.position(), language: self.language, commands };
        let found = match typing.read(text) {
            Ok(mv) => Ok(mv),
            Err(Mistake::Illegal(cause)) => Err(cause),
            Err(Mistake::Unclear(why)) => return Err(why),
        };
        self.require_humans_turn().map(|()| found)
    }

    fn try_move(&mut self, found: Result<VariantMove, IllegalMove>) -> Attempt {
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
