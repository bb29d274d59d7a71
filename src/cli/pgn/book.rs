//! `tabiya pgn book`

use std::io::Write;

use tabiya::{
    analysis::{BookBuilder, BookScope, Weight},
    toolkit::Format,
};

use super::{choice, shared::Files, writing::finish};
use crate::cli::status::{Status, counted, diagnose, refuse};

/// What the Polyglot format takes for a move.
const ENTRY_BYTES: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn book --elo 2400.. --min-games 5 --weight score games.pgn -o masters.bin
  tabiya pgn book --player Ada games.pgn -o ada.bin
  tabiya pgn book --variations repertoire.pgn -o repertoire.bin

With --player, --white or --black, the book has only that player's moves.
With --variations, it has the moves of variations too.")]
pub(in crate::cli) struct Arguments {
    /// Take so many half-moves of each game
    #[arg(long, value_name = "N", default_value_t = 30)]
    depth: usize,
    /// Keep only the moves that so many games played
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// What makes a move likely
    #[arg(long, default_value = "games", value_parser = choice::<Weight>())]
    weight: Weight,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { depth, min_games, weight, files } = arguments;
    let mut output = files.output_of(Format::Binary)?;
    anyhow::ensure!(!output.is_terminal(), "a book is not text; name a file with -o book.bin");
    let scope =
        BookScope::default().depth(*depth).variations(files.flags.query.filter().has_variations());
    let mut builder = BookBuilder::default();
    let summary = files.scan(true, |scan, progress| {
        scan.validate(false).seeks_position().run(
            |game, _| scope.moves(game, files.flags.query.side_in(game)).map(Some),
            |event| {
                progress.report(event, |moves| {
                    builder.add(moves);
                    Ok(())
                })
            },
        )
    })?;
    let games = counted(summary.games, "game");
    let Ok(book) = builder.build(*weight, *min_games) else {
        return Ok(refuse(format_args!("no book was written, since no move is left of {games}")));
    };
    output.write_all(book.as_bytes())?;
    let status = finish(output, &summary)?;
    let moves = counted((book.as_bytes().len() / ENTRY_BYTES) as u64, "move");
    diagnose(format_args!("{moves} from {games}"));
    Ok(status)
}
