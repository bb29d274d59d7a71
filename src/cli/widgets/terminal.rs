//! Running a program on the real terminal, and always giving that back as it was.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Stdout},
    iter,
    mem::ManuallyDrop,
    panic,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        Event, KeyCode,
    },
    execute,
    style::ResetColor,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Frame, backend::CrosstermBackend};

use super::{BUSY_TICK, Events, Input, TICK, Wake};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// What fills the terminal and answers the user.
pub(crate) trait Program {
    fn draw(&mut self, frame: &mut Frame<'_>);

    fn handle(&mut self, input: Input);

    /// Takes pasted text, by default as if it were typed.
    fn paste(&mut self, text: &str) {
        for letter in text.replace("\r\n", "\n").replace('\r', "\n").chars() {
            let key = if letter == '\n' { KeyCode::Enter } else { KeyCode::Char(letter) };
            if !self.is_finished() {
                self.handle(Input::Key(key));
            }
        }
    }

    fn is_finished(&self) -> bool;

    /// Lets time pass, and says whether that has changed what is shown.
    fn tick(&mut self, elapsed: Duration) -> bool;

    /// Whether a result is awaited that should be taken up without delay.
    fn is_busy(&self) -> bool {
        false
    }
}

/// The terminal in full-screen mode. Dropping it, or a panic, restores the terminal.
pub(crate) struct Terminal {
    /// Its `drop` would print to stderr, and so panic, once the terminal has hung up.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Events<Event>,
}

impl Terminal {
    /// Whether standard output is a terminal that can show a full screen.
    pub(crate) fn is_available() -> bool {
        io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub(crate) fn take_over() -> io::Result<Terminal> {
        if !Terminal::is_available() {
            return Err(io::Error::other("this command needs a terminal with a full screen"));
        }
        let events = Events::listen(iter::repeat_with(event::read))?;
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let guard = Terminal { screen, events };
        // The hook runs before the message is printed, which the alternate screen would swallow.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        // After a `kill -9` the terminal is still on that screen, and entering it clears nothing.
        execute!(io::stdout(), EnterAlternateScreen, ResetColor, Clear(ClearType::All))?;
        execute!(io::stdout(), EnableMouseCapture)?;
        // The old Windows console lacks this, and a paste then arrives as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(guard)
    }

    /// Shows `program` until it is finished, or a signal ends it. Another may run after it.
    pub(crate) fn run(&mut self, program: &mut dyn Program) -> io::Result<()> {
        let mut is_stale = true;
        self.events.lap();
        while !program.is_finished() {
            // An idle screen is left alone, so that text on it can be selected.
            if is_stale {
                self.screen.draw(|frame| program.draw(frame))?;
            }
            let wake = self.events.wait(if program.is_busy() { BUSY_TICK } else { TICK })?;
            is_stale = program.tick(self.events.lap());
            let event = match wake {
                Wake::Input(event) => event,
                Wake::Tick => continue,
                Wake::End => break,
            };
            match (Input::from_event(&event), event) {
                (Some(Input::Control('l')), _) => {
                    let size = self.screen.size()?;
                    self.screen.resize(size.into())?;
                }
                (Some(input), _) => program.handle(input),
                (_, Event::Paste(text)) => program.paste(&text),
                (_, Event::Resize(..)) => {}
                _ => continue,
            }
            is_stale = true;
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are ignored, since a terminal that fails here is gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, ResetColor, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
