//! `tabiya pgn filter`

use std::io::Write;

use super::shared::Files;
use crate::{
    cli::status::Status,
    pgn::{Error, ErrorKind, RawGame},
    text::printable,
};

/// Copy the games that match, as they were written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn filter --player Ada --result loss games.pgn
  tabiya pgn filter --elo 1800..2200 --speed blitz dump.pgn.zst -o blitz.pgn.zst
  tabiya pgn filter --opening najdorf --date 2024.. --count games.pgn
  tabiya pgn filter --material KRPvKR --tag 'Event~(?i)open' games.pgn

A filter on tags alone does not replay the moves, so it does not notice an illegal one.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { files }: &Arguments) -> anyhow::Result<Status> {
    let (mut output, is_shown) = (files.output()?, files.prints_to_terminal());
    let tally = files.for_each_game(
        !is_shown,
        |game, _| original_text(game, is_shown).map(Some),
        |text| output.write_all(text.as_bytes()),
    )?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

/// What every command does for `--count`.
pub(super) fn count(files: &Files) -> anyhow::Result<Status> {
    let (mut output, mut games) = (files.output()?, 0_u64);
    let tally = files.for_each_game(
        true,
        |game, _| ensure_whole(game).map(Some),
        |()| {
            games += 1;
            Ok(())
        },
    )?;
    writeln!(output, "{games}")?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

/// A game that cannot be replayed can still be copied, but not one that was only read in part.
fn ensure_whole(game: &RawGame<'_>) -> Result<(), Error> {
    match game.start() {
        Err(error)
            if !matches!(error.kind(), ErrorKind::UnsupportedVariant(_) | ErrorKind::Fen(_)) =>
        {
            Err(error)
        }
        _ => Ok(()),
    }
}

/// The game as it was written, and a blank line. If it `is_shown`, it cannot steer the terminal.
pub(super) fn original_text(game: &RawGame<'_>, is_shown: bool) -> Result<String, Error> {
    ensure_whole(game)?;
    let mut text = game.text();
    // Tags with nothing after them would join those of the next game.
    if text.trim_end().ends_with(']') {
        text = format!("{}\n\n{}", text.trim_end(), game.result()).into();
    }
    if is_shown {
        let lines = text.lines().flat_map(|line| line.split('\r')).chain([""]);
        return Ok(lines.map(|line| printable(line) + "\n").collect());
    }
    let has_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    Ok([&*text, if has_crlf { "\r\n\r\n" } else { "\n\n" }].concat())
}

#[cfg(test)]
mod tests {
    use super::original_text;
    use crate::pgn::Reader;

    #[test]
    fn only_text_for_a_terminal_loses_its_control_characters() {
        let mut reader = Reader::new("[Event \"\x1b[2J\"]\r\n\r\n1. e4 {\u{9b}} *".as_bytes());
        let game = reader.next_game().unwrap().unwrap();
        assert_eq!(original_text(&game, true).unwrap(), "[Event \" [2J\"]\n\n1. e4 { } *\n\n");
        assert_eq!(original_text(&game, false).unwrap(), format!("{}\r\n\r\n", game.text()));
    }
}
