//! `tabiya pgn sort`

use tabiya::{
    analysis::{GameOrder, SortKeys},
    toolkit::{Format, Sorter, original_text},
};

use super::{
    choice,
    shared::{Copying, Files},
    writing::{finish, write_game},
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn sort games.pgn -o by-date.pgn
  tabiya pgn sort --by event,round games.pgn -o by-event.pgn
  tabiya pgn sort --by date --reverse --player Ada games.pgn

Games that lack a value come last. Those that tie keep their order, which --reverse turns round too.")]
pub(in crate::cli) struct Arguments {
    /// What to sort by; later keys break ties
    #[arg(
        long,
        visible_alias = "sort",
        value_name = "KEYS",
        default_value = "date,event,round",
        value_delimiter = ',',
        value_parser = choice::<GameOrder>()
    )]
    by: Vec<GameOrder>,
    /// Sort the other way round
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    pub(super) copying: Copying,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, reverse, copying, files }: &Arguments) -> anyhow::Result<Status> {
    let mut output = files.output_of(Format::Pgn)?;
    let (keys, mut sorter) = (SortKeys::new(by, *reverse), Sorter::default());
    let mut numbers = 1..;
    let summary = files.for_each_game(
        true,
        |game, _| {
            let key = keys.of(game).or_else(|error| {
                if copying.keep_invalid { keys.of_tags(game) } else { Err(error) }
            });
            Ok(Some((key?, original_text(game)?)))
        },
        |(key, text)| sorter.push(keys.with_number(key, numbers.next().unwrap_or(0)), text),
    )?;
    sorter.finish(|text| write_game(&mut output, text))?;
    finish(output, &summary)
}
