//! The command line: definitions and printing, with no chess logic.

mod choice;
mod columns;
#[cfg(windows)]
mod console;
mod drill;
mod engine;
mod faults;
mod fen;
mod help;
mod html;
mod interrupt;
mod manual;
mod output;
mod perft;
mod pgn;
mod play;
mod query;
mod reading;
mod saves;
mod show;
mod sides;
mod source;
mod status;
#[cfg(feature = "train")]
mod train;
mod variant;
mod view;
mod widgets;
mod wildcards;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// A chess engine, a PGN and FEN toolkit, and a game for two at one terminal.
#[derive(Parser)]
#[command(
    name = "tabiya",
    version,
    after_help = "\
Examples: tabiya play; tabiya view games.pgn; tabiya pgn check games.pgn
Each command's --help has more. With no command, it speaks UCI to a chess GUI.
Exit status: 0 for success, 1 for invalid input, 2 for a usage or I/O error."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(Box<play::Arguments>),
    View(Box<view::Arguments>),
    #[command(subcommand)]
    Pgn(Box<pgn::Action>),
    Show(show::Arguments),
    #[command(flatten)]
    Engine(engine::Command),
    Drill(drill::Arguments),
    Fen(fen::Arguments),
    Perft(perft::Arguments),
    #[cfg(feature = "train")]
    Train(train::Arguments),
    #[command(flatten)]
    Manual(manual::Command),
}

fn program() -> clap::Command {
    help::grouped_by_job(Arguments::command())
}

/// Runs the command that the process was started with.
pub(super) fn main() -> ExitCode {
    interrupt::exit_on_panic();
    interrupt::survive_size_limit();
    if let Some(result) = engine::openbench() {
        return status::exit_code(result);
    }
    let arguments = Arguments::from_arg_matches(&program().get_matches());
    let command = arguments.unwrap_or_else(|cause| cause.exit()).command;
    // Chess GUIs pass no arguments.
    status::exit_code(match command.unwrap_or(Command::Engine(engine::Command::Uci)) {
        Command::Play(arguments) => play::run(&arguments),
        Command::View(arguments) => view::run(&arguments),
        Command::Pgn(action) => pgn::run(*action),
        Command::Show(arguments) => show::run(&arguments),
        Command::Engine(command) => engine::run(command),
        #[cfg(feature = "train")]
        Command::Train(arguments) => train::run(arguments),
        Command::Manual(command) => manual::run(command, program()),
        Command::Drill(arguments) => drill::run(&arguments),
        Command::Fen(arguments) => fen::run(arguments),
        Command::Perft(arguments) => perft::run(&arguments),
    })
}
