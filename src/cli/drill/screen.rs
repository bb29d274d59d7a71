//! What keys and the mouse do in a drill.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};
use tabiya::{Game, Move, analysis::review::Reviewer, uci::ClientError, variant::VariantMove};

use super::{
    attempt::{Answer, Attempt},
    schedule::{DrillError, Exercise, Grade, Progress, Queue},
};
use crate::cli::widgets::{
    Board, Input, Layout, Look, Messages, MoveList, Page, Program, Prompt, Response, Task,
    general_move, sentence, spelled,
};

/// What a mistyped word is compared with.
const COMMANDS: [&str; 7] = ["answer", "hint", "next", "skip", "flip", "help", "quit"];
/// How long a wrong move and the reply to it stay on the board.
const REFUTATION_TIME: Duration = Duration::from_secs(3);

const HELP: &str = "\
Find the best move, or the move of your repertoire. The other side's moves are played for you.

Click a piece and then its square, drag it there, or type a move such as Nf3.
  arrows, Enter    point at a square; pick a piece up or put it down
  Esc              drop the piece, or clear what you typed
  ^T or answer     show the move, which counts as a miss
  ^N or next       go on; an exercise that is not finished waits for another day
  ^F or flip       turn the board
  ^C or quit       leave; the progress is already saved

A missed exercise comes back after three others, and again the next day.";

/// A move, the attempt after it and what it was worth.
type Verdict = (Move, Attempt, Result<Answer, ClientError>);

/// A wrong move, and the replies that punish it unless it is sound.
type Refutation = (Move, Option<Vec<Move>>);

/// Sets the exercises of a [`Queue`] on a whole terminal.
#[derive(Debug)]
pub(super) struct Screen {
    pub(super) queue: Queue,
    pub(super) attempt: Attempt,
    pub(super) solved: usize,
    pub(super) missed: usize,
    path: PathBuf,
    /// Grades that could not be saved yet. Each new one brings another try.
    unsaved: Vec<(Exercise, Grade, SystemTime)>,
    /// It is gone once it has failed.
    judge: Option<Arc<Mutex<Reviewer>>>,
    judging: Option<Task<Verdict>>,
    /// The search for the last wrong move's refutation, for which nobody has to wait.
    refuting: Option<Task<Option<Refutation>>>,
    /// The game with that move and the reply, and for how much longer the board shows it.
    pub(super) refuted: Option<(Game, Duration)>,
    is_flipped: bool,
    has_quit: bool,
    pub(super) look: Look,
    board: Board,
    pub(super) moves: MoveList,
    pub(super) messages: Messages,
    pub(super) prompt: Prompt,
    /// Each gives a command.
    pub(super) buttons: Vec<(Rect, &'static str)>,
    page: Option<Page>,
}

impl Screen {
    /// There is none for an empty queue. The progress is kept at `path`.
    pub(super) fn new(queue: Queue, path: PathBuf, judge: Reviewer, look: Look) -> Option<Screen> {
        let mut screen = Screen {
            attempt: Attempt::new(queue.current()?.clone()),
            queue,
            solved: 0,
            missed: 0,
            path,
            unsaved: Vec::new(),
            judge: Some(Arc::new(Mutex::new(judge))),
            judging: None,
            refuting: None,
            refuted: None,
            is_flipped: false,
            has_quit: false,
            look,
            board: Board::new(look),
            moves: MoveList::default(),
            messages: Messages::default(),
            prompt: Prompt::default(),
            buttons: Vec::new(),
            page: None,
        };
        screen.set_up();
        Some(screen)
    }

    /// Saves what is left, and returns all of the progress.
    pub(super) fn finish(mut self) -> Result<Progress, DrillError> {
        if self.unsaved.is_empty() { Progress::load(&self.path) } else { self.save() }
    }

    /// The game on the board.
    pub(super) fn shown(&self) -> &Game {
        self.refuted.as_ref().map_or(&self.attempt.game, |(game, _)| game)
    }

    fn set_up(&mut self) {
        self.refuting = None;
        self.board.reset();
        self.board.shows_cursor = false;
        self.board.player = Some(self.attempt.exercise.side);
        self.messages.say(&self.attempt.comment());
    }

    fn reveal(&mut self) {
        let grade = self.attempt.grade;
        let Some(mv) = self.attempt.reveal() else { return };
        self.board.reset();
        self.board.hint = Some(general_move(self.attempt.position(), mv));
        self.refuting = None;
        self.messages.clear();
        let san = spelled(self.attempt.position().san(mv), self.look.language);
        self.messages.say(&format!("The move is {san}. Play it."));
        self.note_progress(grade);
    }

    fn next(&mut self) {
        if self.attempt.is_finished() {
            self.queue.advance(self.attempt.grade);
        } else {
            self.queue.skip();
        }
        self.messages.clear();
        match self.queue.current() {
            Some(exercise) => self.attempt = Attempt::new(exercise.clone()),
            None => self.has_quit = true,
        }
        self.set_up();
    }

    fn enter(&mut self, line: &str) {
        match &*line.trim().to_lowercase() {
            "answer" | "hint" | "show" => self.reveal(),
            "next" | "skip" => self.next(),
            "flip" => self.is_flipped = !self.is_flipped,
            "help" => self.page = Some(Page::new(HELP)),
            "quit" | "exit" | "q" => self.has_quit = true,
            _ if self.attempt.is_finished() => {}
            _ => {
                let position = (*self.attempt.position()).into();
                let response = self.board.enter(line, &position, &COMMANDS);
                self.respond_to(response);
            }
        }
    }

    fn respond_to(&mut self, response: Response) {
        match response {
            Ok(Some(mv)) => self.try_move(mv),
            Err(why) => {
                self.messages.clear();
                self.messages.warn(&why);
            }
            Ok(None) => {}
        }
    }

    fn try_move(&mut self, mv: VariantMove) {
        let position = self.attempt.position();
        let mut moves = position.legal_moves().into_iter();
        let Some(mv) = moves.find(|&it| general_move(position, it) == mv) else { return };
        self.refuting = None;
        let verdict = move |mut attempt: Attempt, judge: Option<&mut Reviewer>| {
            let answer = attempt.play(mv, judge);
            (mv, attempt, answer)
        };
        if self.judge.is_some() && self.attempt.needs_judge(mv) {
            self.messages.clear();
            self.judging = self.ask_judge(move |attempt, judge| verdict(attempt, Some(judge)));
        } else {
            self.take_verdict(verdict(self.attempt.clone(), None));
        }
    }

    /// Shows why `mv` is wrong: at once if the file says, and otherwise when the engine has found out.
    fn refute(&mut self, mv: Move) {
        match self.attempt.written_refutation(mv) {
            Some(replies) => self.show_refutation((mv, Some(replies))),
            None => {
                self.refuting =
                    self.ask_judge(move |it, judge| Some((mv, it.refutation(mv, judge).ok()?)))
            }
        }
    }

    /// In the background, so that a slow engine never keeps the user from quitting.
    fn ask_judge<T: Send + 'static>(
        &self,
        ask: impl FnOnce(Attempt, &mut Reviewer) -> T + Send + 'static,
    ) -> Option<Task<T>> {
        let (judge, attempt) = (self.judge.clone()?, self.attempt.clone());
        Some(Task::spawn(move |reporter| {
            let mut judge = judge.lock().unwrap_or_else(PoisonError::into_inner);
            if !reporter.control.is_stopped() {
                reporter.send(ask(attempt, &mut judge));
            }
        }))
    }

    fn show_refutation(&mut self, (mv, replies): Refutation) {
        let Some(replies) = replies else {
            return self.messages.say("The engine finds nothing wrong with it.");
        };
        let mut game = self.attempt.game.clone();
        let line = spelled(game.position().after(mv).numbered_line(&replies), self.look.language);
        let is_played = [mv].iter().chain(replies.first()).all(|&it| game.play(it).is_ok());
        self.messages.say(&match game.outcome() {
            Some(outcome) if replies.is_empty() => format!("It ends the game: {outcome}."),
            _ if replies.is_empty() => return,
            _ => format!("It is met by {line}."),
        });
        // Whoever has begun the next try needs the position for it.
        if is_played
            && self.board.selected.is_none()
            && !self.board.is_promoting()
            && self.prompt.is_empty()
        {
            self.refuted = Some((game, REFUTATION_TIME));
        }
    }

    fn take_verdict(&mut self, (mv, attempt, answer): Verdict) {
        let before = std::mem::replace(&mut self.attempt, attempt);
        let san = |mv| spelled(before.position().san(mv), self.look.language);
        let played = san(mv);
        self.board.reset();
        self.messages.clear();
        match answer {
            Ok(Answer::Right) => {
                self.messages.say(&format!("{played} is right."));
                self.messages.say(&self.attempt.comment());
            }
            Ok(Answer::AsGood) => {
                let solution = before.expected().map(san).unwrap_or_default();
                self.messages.say(&format!("{played} is as good as {solution}."));
            }
            Ok(Answer::OtherLine) => {
                self.messages.say(&format!(
                    "{played} is in your repertoire, but this line has another move."
                ));
            }
            Ok(Answer::Wrong(comment)) => {
                self.messages.warn(&format!("{played} is not it. Try again."));
                self.messages.say(&comment);
                self.refute(mv);
            }
            Err(cause) => {
                self.judge = None;
                self.messages.warn(&sentence(cause));
                self.messages.say("From now on, only the file's moves count.");
            }
        }
        self.note_progress(before.grade);
    }

    /// A miss is saved at once, so that to quit or to skip does not undo it.
    fn note_progress(&mut self, earlier: Grade) {
        let grade = self.attempt.grade;
        match grade {
            Grade::Missed if earlier != grade => self.missed += 1,
            Grade::Solved if self.attempt.is_finished() => self.solved += 1,
            _ => return,
        }
        self.unsaved.push((self.attempt.exercise.clone(), grade, SystemTime::now()));
        if let Err(cause) = self.save() {
            self.messages.warn(&format!("Not saved: {cause}"));
        }
    }

    fn save(&mut self) -> Result<Progress, DrillError> {
        let progress = Progress::update(&self.path, |progress| {
            for (exercise, grade, time) in &self.unsaved {
                progress.record(exercise, *grade, *time);
            }
        })?;
        self.unsaved.clear();
        Ok(progress)
    }

    /// The command that a key stands for.
    fn shortcut(&self, input: Input) -> Option<&'static str> {
        let is_done = self.attempt.is_finished() && self.prompt.is_empty();
        Some(match input {
            Input::Control('t') => "answer",
            Input::Control('n') => "next",
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) if is_done => "next",
            Input::Control('f') => "flip",
            Input::Key(KeyCode::F(1)) => "help",
            Input::Key(KeyCode::Char('?')) if self.prompt.is_empty() => "help",
            _ => return None,
        })
    }
}

impl Program for Screen {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        let side = self.attempt.exercise.side;
        let bottom = if self.is_flipped { !side } else { side };
        let Some(layout) = Layout::of(frame, bottom) else { return };
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        }
        let game = self.shown();
        let last = game.plies().next_back();
        let last_move = last.and_then(|(before, ply)| Some(general_move(before, ply.to_move()?)));
        let position = (*game.position()).into();
        self.board.draw(frame.buffer_mut(), &layout, &position, last_move);
        self.draw_panel(frame, layout.panel);
    }

    fn handle(&mut self, input: Input) {
        if input.is_quit() {
            return self.enter("quit");
        } else if Page::takes(&mut self.page, input) {
            return;
        } else if !input.follows_click() {
            self.refuted = None;
        }
        match input {
            // What is typed ahead waits in the prompt.
            _ if self.is_busy() => _ = self.prompt.handle(input),
            _ if let Some(command) = input.clicked(&self.buttons).or(self.shortcut(input)) => {
                self.enter(command)
            }
            Input::Key(KeyCode::Enter) if !self.board.is_promoting() && !self.prompt.is_empty() => {
                let line = self.prompt.take();
                self.enter(&line);
            }
            Input::Key(KeyCode::Esc) => {
                self.board.reset();
                self.prompt.take();
            }
            Input::Wheel(_, down) => self.moves.scroll(down),
            _ if !self.board.is_promoting() && self.prompt.handle(input) => {
                self.board.shows_cursor = false
            }
            _ if self.attempt.is_finished() => {}
            _ => {
                let response = self.board.handle(input, &(*self.attempt.position()).into());
                self.respond_to(response);
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.has_quit
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        if let Some(refutation) = self.refuting.as_ref().and_then(Task::poll).flatten() {
            self.show_refutation(refutation);
            return true;
        } else if let Some((_, left)) = &mut self.refuted {
            *left = left.saturating_sub(elapsed);
            return self.refuted.take_if(|(_, left)| left.is_zero()).is_some();
        }
        let Some(verdict) = self.judging.as_ref().and_then(Task::poll) else { return false };
        self.judging = None;
        self.take_verdict(verdict);
        true
    }

    fn is_busy(&self) -> bool {
        self.judging.is_some()
    }
}
