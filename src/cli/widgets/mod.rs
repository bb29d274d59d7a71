//! The parts of the full-screen programs, which `play`, `view` and `drill` share.
//!
//! A [`Program`] runs on a [`Terminal`]. It hands each [`Input`] to its widgets, and draws them in
//! the areas of a [`Layout`]. A widget remembers where it was last drawn, for the mouse.

mod board;
mod buttons;
mod eval_bar;
mod events;
mod input;
mod layout;
mod look;
mod messages;
mod move_list;
mod page;
mod player;
mod prompt;
mod standard;
mod task;
mod terminal;
#[cfg(test)]
pub(super) mod testing;
mod typing;

pub(super) use self::{
    board::{Board, Response, checks_given},
    buttons::{Button, draw_buttons},
    eval_bar::draw_eval_bar,
    events::{BUSY_TICK, Events, TICK, Wake},
    input::Input,
    layout::{Layout, draw_rule},
    look::{Look, LookFlags},
    messages::{Messages, sentence},
    move_list::MoveList,
    page::Page,
    player::{PlayerLine, TIME_TROUBLE, clock_face},
    prompt::{Prompt, typed_path},
    standard::{for_engine, general_move, why_no_engine},
    task::{EngineThread, Reporter, Task},
    terminal::{Program, Terminal},
    typing::{Found, Typing, role_key, role_named, spelled},
};
