//! `tabiya completions` and `tabiya man`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap_complete::Shell;

use super::status::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  tabiya completions bash > ~/.local/share/bash-completion/completions/tabiya")]
    Completions { shell: Shell },
    /// Print the man page, or write one for each command
    #[command(after_help = "\
Examples:
  tabiya man | man -l -
  tabiya man ~/.local/share/man/man1")]
    Man {
        /// The folder to write all pages into
        folder: Option<PathBuf>,
    },
}

pub(super) fn run(command: Command, mut program: clap::Command) -> anyhow::Result<Status> {
    // Collected first, because the generator panics on a closed pipe.
    let mut text = Vec::new();
    match command {
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut program, "tabiya", &mut text)
        }
        Command::Man { folder: None } => clap_mangen::Man::new(program).render(&mut text)?,
        Command::Man { folder: Some(folder) } => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(program, &folder))
            .with_context(|| format!("cannot write into {}", folder.display()))?,
    }
    io::stdout().write_all(&text)?;
    Ok(Status::Success)
}
