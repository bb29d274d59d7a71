//! The native half of `tabiya.chess.pgn`, and of `tabiya.Game`.
//!
//! A game is a tree of Python objects, since programs edit it in place and subclass its nodes.
//! [`tree`] turns it into the library's tree and back.

mod boards;
mod builder;
mod classes;
mod commands;
mod comments;
mod cursor;
mod exporter;
mod files;
mod headers;
mod lexer;
mod lines;
mod mainline;
mod node;
mod reader;
mod text;
mod trail;
mod tree;
mod values;
mod visitor;
mod walk;

pub use self::{
    boards::forget_boards,
    tree::{game_of, tree_of},
};

#[pyo3::pymodule(submodule)]
pub mod pgn {
    #[pymodule_export]
    use super::{
        builder::Builder,
        commands::{split_comment, time_command},
        exporter::Exporter,
        files::{
            count_games, read_text, restore_unread, start_games, text_of, unread_text, write_file,
        },
        headers::{set_header, start_of},
        mainline::{Descent, mainline_length},
        node::Node,
        reader::{read_game, read_headers, skip_game},
        tree::checked_move,
        values::{Notes, clocks, evals, moves, prose},
        walk::{walk_children, walk_mainline, walk_node},
    };
}
