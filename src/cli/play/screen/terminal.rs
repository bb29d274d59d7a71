//! Running the view on the real terminal, and always giving that back as it was.

use std::{
    io::{self, BufWriter},
    iter, panic,
    sync::atomic::{AtomicBool, Ordering},
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    },
    execute,
    style::ResetColor,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Terminal, backend::CrosstermBackend};

use super::Screen;
use crate::cli::play::events::{Events, THINKING_TICK, TICK, Wake};

const REDRAW: Event = Event::Key(KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL));

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

impl Screen<'_> {
    /// Takes over the terminal, and plays until a player quits.
    pub(crate) fn run(mut self) -> io::Result<()> {
        let _guard = Takeover::begin()?;
        let mut events = Events::listen(iter::repeat_with(event::read))?;
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        // Its `drop` would print to stderr, and so panic, once the terminal has hung up.
        let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
        let (mut is_stale, mut shown) = (true, None);
        while !self.session.has_quit() {
            // An idle screen is left alone, so that text on it can be selected.
            let ticking = Some(self.ticking());
            if is_stale || ticking != shown {
                terminal.draw(|frame| self.draw(frame))?;
                shown = ticking;
            }
            let wake =
                events.wait(if self.session.is_thinking() { THINKING_TICK } else { TICK })?;
            self.elapse(events.lap());
            is_stale = matches!(wake, Wake::Input(_));
            match wake {
                Wake::Input(event) if event == REDRAW => {
                    let size = terminal.size()?;
                    terminal.resize(size.into())?;
                }
                Wake::Input(event) => self.handle(&event),
                Wake::Tick => {}
                Wake::End => break,
            }
        }
        Ok(())
    }

    /// All that can change on the screen without any input.
    fn ticking(&self) -> (usize, Option<String>) {
        let game = self.session.game();
        (game.plies(), game.player(game.turn()).clock.map(crate::play::clock::face))
    }
}

struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Takeover> {
        // The hook runs before the message is printed, which the alternate screen would swallow.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        IS_TAKEN.store(true, Ordering::SeqCst);
        let guard = Takeover;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(guard)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are ignored, since a terminal that fails here is gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture, ResetColor, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
