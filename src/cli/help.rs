//! The first help screen, with the commands grouped by job. clap itself has only one list of them.

use std::fmt::Write;

use clap::Command;

const JOBS: [(&str, &[&str]); 4] = [
    ("Play and study", &["play", "view", "drill"]),
    ("Files and positions", &["pgn", "fen", "show", "perft"]),
    ("Engine", &["analyse", "uci", "bench", "train"]),
    ("Set-up", &["completions", "man"]),
];

pub(super) fn grouped_by_job(program: Command) -> Command {
    let styles = program.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template =
        "{about}\n{usage-heading} {usage}, or -h for help, -V for the version\n".to_owned();
    for (job, names) in JOBS {
        let _ = write!(template, "\n{header}{job}:{header:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            let _ = write!(template, "\n  {literal}{name:13}{literal:#}{about}");
        }
    }
    program.help_template(template + "{after-help}")
}

#[cfg(test)]
mod tests {
    use super::super::program;

    #[test]
    fn the_help_fits_a_screen_and_has_every_command() {
        let help = program().render_long_help().to_string();
        let most_lines = 23 + usize::from(cfg!(feature = "train"));
        assert!(help.lines().count() <= most_lines, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        for command in program().get_subcommands() {
            assert!(help.contains(&format!("\n  {} ", command.get_name())), "{help}");
        }
    }
}
