//! Keys and the mouse, without the differences between terminals.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position as Point, Rect};

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    /// A letter with Ctrl.
    Control(char),
    /// The left button went down.
    Click(Point),
    /// Another button went down.
    OtherClick,
    Drag(Point),
    Release(Point),
    /// The wheel turned down by this many rows, or up if negative.
    Wheel(Point, isize),
}

impl Input {
    pub(super) fn from_event(event: &Event) -> Option<Input> {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                // AltGr arrives as Ctrl and Alt on Windows, and makes ordinary characters.
                let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
                Some(match key.code {
                    // What some terminals send for Backspace, and for a pasted line end.
                    KeyCode::Char('h') if is_control => Input::Key(KeyCode::Backspace),
                    KeyCode::Char('j') if is_control => Input::Key(KeyCode::Enter),
                    KeyCode::Char(letter) if is_control => Input::Control(letter),
                    code => Input::Key(code),
                })
            }
            Event::Mouse(mouse) => {
                let point = Point::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(point)),
                    MouseEventKind::Down(_) => Some(Input::OtherClick),
                    MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(point)),
                    MouseEventKind::Up(MouseButton::Left) => Some(Input::Release(point)),
                    MouseEventKind::ScrollUp => Some(Input::Wheel(point, -1)),
                    MouseEventKind::ScrollDown => Some(Input::Wheel(point, 1)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// What this clicks, of the things that were drawn in `places`.
    pub(crate) fn clicked<T: Copy>(self, places: &[(Rect, T)]) -> Option<T> {
        let Input::Click(point) = self else { return None };
        places.iter().find(|(place, _)| place.contains(point)).map(|&(_, thing)| thing)
    }

    /// Whether this only goes on from a click.
    pub(crate) fn follows_click(self) -> bool {
        matches!(self, Input::Drag(_) | Input::Release(_))
    }

    /// Whether this is one of the keys that end every program: Ctrl with C, D or Q.
    pub(crate) fn is_quit(self) -> bool {
        matches!(self, Input::Control('c' | 'd' | 'q'))
    }
}
