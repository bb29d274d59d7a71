//! The client's half of the protocol, without any input or output.

mod fact;
pub(super) mod option;
mod request;

use std::{collections::VecDeque, fmt};

pub use fact::Fact;
pub use option::EngineOption;
use option::{CHESS960, LINES, PONDER, Slot, VARIANT};
pub use request::Request;

use super::ClientError;
use crate::text::excerpt;

const ANALYSIS: &str = "UCI_AnalyseMode";
const OPPONENT: &str = "UCI_Opponent";

/// A talk with one engine, for a caller who carries the lines. [`Client`](super::Client) carries
/// them to a program; an event loop or a network could instead.
///
/// Each command stops the search before it, and waits its turn. So the answers come in the order
/// of the commands.
///
/// ```
/// use tabiya::{Game, engine::Limits, uci::{Answer, Request, Session}};
///
/// let mut session = Session::default();
/// session.search(&Request::new(&Game::default(), &Limits::default().depth(9)))?;
/// session.ping();
/// let lines: Vec<_> = std::iter::from_fn(|| session.next_line()).collect();
/// assert_eq!(lines, ["position startpos", "go depth 9", "stop"]);
/// assert_eq!(session.hear("bestmove e2e4"), Answer::BestMove(Some("e2e4"), None));
/// assert_eq!(session.next_line().unwrap(), "isready");
/// # Ok::<(), tabiya::uci::ClientError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Session {
    id: Vec<(String, String)>,
    slots: Vec<Slot>,
    script: VecDeque<Cue>,
    /// Whether the script ends with a search that has not been told to stop.
    is_searching: bool,
    /// That search, if it is on the opponent's time.
    pondered: Option<Request>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cue {
    Say(String),
    /// Waits for a line with this first word, and gives it to the caller.
    Await(&'static str),
    /// The same for an answer that only the session asked for.
    Skip(&'static str),
}

/// What a line from the engine means to the caller of a [`Session`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer<'a> {
    /// Nothing, though the session may now have more to say.
    Nothing,
    /// The line answers no question.
    Unexpected,
    /// The engine has answered [`Session::introduce`] or [`Session::ping`].
    Ready,
    /// News of the oldest search that has not ended.
    Info(Vec<Fact<'a>>),
    /// That search has ended, with this move and this expected reply.
    BestMove(Option<&'a str>, Option<&'a str>),
}

impl Session {
    /// What the engine has said of itself, such as `("name", "Stockfish 16")`.
    #[must_use]
    pub fn id(&self) -> &[(String, String)] {
        &self.id
    }

    /// The options that the engine has announced.
    pub fn options(&self) -> impl Iterator<Item = &EngineOption> {
        self.slots.iter().map(|slot| &slot.option)
    }

    /// The option of this name, in any case.
    #[must_use]
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options().find(|option| option.is_named(name))
    }

    /// Whether all is said, and all is answered.
    #[must_use]
    pub fn is_idle(&self) -> bool {
        self.script.is_empty()
    }

    /// Asks for the engine's name and options.
    pub fn introduce(&mut self) {
        self.queue([Cue::Say("uci".into()), Cue::Await("uciok")]);
    }

    /// Asks whether the engine has done all that it was told.
    pub fn ping(&mut self) {
        self.queue([Cue::Say("isready".into()), Cue::Await("readyok")]);
    }

    /// Makes the engine forget its earlier searches. There is no answer.
    pub fn new_game(&mut self) {
        self.queue(["ucinewgame", "isready"].map(|line| Cue::Say(line.into())));
        self.script.push_back(Cue::Skip("readyok"));
    }

    /// Sets an option for all later searches, or presses a button. There is no answer.
    ///
    /// # Errors
    /// There is no such option, it is [managed](EngineOption::MANAGED), or the value does not suit it.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), ClientError> {
        let value = value.to_string();
        let place = self.users_place(name, &value)?;
        let slot = &mut self.slots[place];
        let command = slot.set(&value);
        slot.chosen = Some(value).filter(|_| !slot.option.is_button());
        self.queue(command.map(Cue::Say));
        Ok(())
    }

    /// Starts a search or, if the engine is pondering on just this one, lets that count.
    ///
    /// # Errors
    /// As for [`Session::set_option`], also where the request's variant, castling or number of lines
    /// needs an option. Nothing is then said.
    pub fn search(&mut self, request: &Request) -> Result<(), ClientError> {
        if self.pondered.take_if(|pondered| pondered.is_like(request)).is_some() {
            self.script.pop_back();
            self.script.extend([Cue::Say("ponderhit".into()), Cue::Await("bestmove")]);
            return Ok(());
        }
        if (request.position_command() + &request.limits()).contains(char::is_control) {
            return Err(ClientError::ControlCharacter);
        }
        let mut values = self.values_for(request)?;
        let opponent = values.iter().position(|(it, _)| self.slots[*it].option.is_named(OPPONENT));
        let opponent = opponent.map(|index| values.remove(index));
        values.into_iter().for_each(|(place, value)| self.set(place, &value));
        if request.is_new_game {
            self.new_game();
        }
        // An engine may forget its opponent with the game.
        if let Some((place, value)) = opponent {
            let slot = &mut self.slots[place];
            if request.is_new_game && slot.option.default.as_ref() != Some(&value) {
                slot.current = None;
            }
            self.set(place, &value);
        }
        self.go(request, "go", Cue::Await("bestmove"));
        Ok(())
    }

    /// Lets an idle engine think on the opponent's time, with the options of its last search.
    /// `expected` comes from [`Request::after`]. There is no answer.
    pub fn ponder(&mut self, expected: Request) {
        if self.is_idle() {
            self.go(&expected, "go ponder", Cue::Skip("bestmove"));
            self.pondered = Some(expected);
        }
    }

    /// Makes the last search end as soon as it can.
    pub fn stop(&mut self) {
        self.pondered = None;
        if std::mem::take(&mut self.is_searching) {
            self.script.insert(self.script.len() - 1, Cue::Say("stop".into()));
        }
    }

    /// The next line to send. Take all of them after each command, and after each line heard.
    pub fn next_line(&mut self) -> Option<String> {
        match self.script.pop_front_if(|cue| matches!(cue, Cue::Say(_)))? {
            Cue::Say(line) => Some(line),
            _ => None,
        }
    }

    /// Takes in a line from the engine.
    pub fn hear<'a>(&mut self, line: &'a str) -> Answer<'a> {
        let (word, rest) = first_word(line);
        let (awaited, is_wanted) = match self.script.front() {
            Some(&Cue::Await(awaited)) => (awaited, true),
            Some(&Cue::Skip(awaited)) => (awaited, false),
            _ => ("", false),
        };
        match (word, awaited) {
            ("", _) => Answer::Nothing,
            _ if word == awaited => {
                self.script.pop_front();
                if self.is_idle() {
                    (self.is_searching, self.pondered) = (false, None);
                }
                match word {
                    _ if !is_wanted => Answer::Nothing,
                    "bestmove" => best_move(rest),
                    _ => Answer::Ready,
                }
            }
            (_, "uciok") => {
                self.learn(word, rest);
                Answer::Nothing
            }
            ("info", "bestmove") if is_wanted => Answer::Info(Fact::read_all(rest)),
            ("info", _) => Answer::Nothing,
            _ => Answer::Unexpected,
        }
    }

    fn learn(&mut self, word: &str, rest: &str) {
        if word == "id" {
            let (key, value) = first_word(rest);
            self.id.push((key.into(), value.into()));
        } else if word == "option" {
            self.slots.extend(EngineOption::read(rest).map(Slot::new));
        }
    }

    fn queue(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.stop();
        self.script.extend(cues);
    }

    fn set(&mut self, place: usize, value: &str) {
        let command = self.slots[place].set(value);
        self.queue(command.map(Cue::Say));
    }

    fn go(&mut self, request: &Request, go: &str, end: Cue) {
        let commands = [request.position_command(), format!("{go}{}", request.limits())];
        self.queue(commands.map(Cue::Say).into_iter().chain([end]));
        self.is_searching = true;
    }

    /// The place in `slots` of an option that can take this value.
    fn place(&self, name: &str, value: &str) -> Result<usize, ClientError> {
        let place = self.options().position(|option| option.is_named(name));
        let place = place.ok_or_else(|| ClientError::NoSuchOption(excerpt(name)))?;
        self.slots[place].option.check(value).map(|()| place)
    }

    fn users_place(&self, name: &str, value: &str) -> Result<usize, ClientError> {
        match self.option(name).filter(|option| option.is_managed()) {
            Some(option) => Err(ClientError::Managed(excerpt(&option.name))),
            None => self.place(name, value),
        }
    }

    /// The value of each option for this search, which undoes what held only for an earlier one.
    fn values_for(&self, request: &Request) -> Result<Vec<(usize, String)>, ClientError> {
        let usual = |slot: &Slot| match &slot.chosen {
            None if slot.option.is_button() => None,
            None if slot.option.is_named(ANALYSIS) => Some(request.is_analysis.to_string()),
            None => slot.option.default.clone(),
            chosen => chosen.clone(),
        };
        let mut values: Vec<_> = self.slots.iter().map(usual).collect();
        let standard = || "chess".to_owned();
        let managed = [
            (PONDER, Some(request.may_ponder.to_string()), false),
            (LINES, request.lines.map(|lines| lines.to_string()), request.lines > Some(1)),
            (
                VARIANT,
                Some(request.variant.clone().unwrap_or_else(standard)),
                request.variant.is_some(),
            ),
            (CHESS960, Some(request.is_chess960.to_string()), request.is_chess960),
        ];
        for (name, value, is_needed) in managed {
            if let Some(value) = value.filter(|_| is_needed || self.option(name).is_some()) {
                let place = self.place(name, &value)?;
                values[place] = Some(value);
            }
        }
        for (name, value) in &request.options {
            values[self.users_place(name, value)?] = Some(value.clone());
        }
        Ok(values.into_iter().enumerate().filter_map(|(place, it)| Some((place, it?))).collect())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Reads what follows the word `bestmove`.
fn best_move(text: &str) -> Answer<'_> {
    let mut words = text.split_whitespace();
    let is_move = |word: &&str| !matches!(*word, "(none)" | "NULL");
    let best = words.next().filter(is_move);
    let reply = words.skip_while(|&word| word != "ponder").nth(1).filter(is_move);
    Answer::BestMove(best, reply)
}
