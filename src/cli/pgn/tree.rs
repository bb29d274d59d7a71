//! `tabiya pgn tree`

use std::io;

use tabiya::{
    Color,
    analysis::{Batch, Branch, Explorer, MoveTree, Order, Record},
};

use super::{
    shared::Files,
    table::{self, Row, Scores},
    writing::finish,
};
use crate::cli::status::Status;

/// About a gigabyte, with the rows that are made of them.
const MOST_MOVES: usize = 4_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn tree games.pgn
  tabiya pgn tree --moves '1.e4 c5' --elo 2000.. games.pgn
  tabiya pgn tree --black Ada --moves '1.d4' --depth 8 --min-games 3 games.pgn

Here --moves or --fen names the position to explore, and games count by whatever order they
reached it. The score is that of --player, --white or --black if one is given, and otherwise White's.
With --depth, --sort, --min-games and --top apply in each position.")]
pub(in crate::cli) struct Arguments {
    /// Follow the games for so many half-moves, up to 100, and show for each move the average
    /// rating of those who played it and the last year
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: Option<u8>,
    #[command(flatten)]
    rows: table::Rows,
    #[command(flatten)]
    syntax: table::Syntax,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { depth, rows, syntax, files }: &Arguments) -> anyhow::Result<Status> {
    let mut files = files.clone();
    let root = files.flags.take_root()?;
    let explorer = Explorer::new(root)
        .depth(depth.unwrap_or(1).into())
        .variations(files.flags.query.filter().has_variations());
    let ((mut output, format), mut tree) = (syntax.open(&files)?, MoveTree::default());
    let summary = files.scan(true, |scan, progress| {
        let summary;
        (tree, summary) = explorer.scan(&scan, |event| progress.report(event, require_room))?;
        require_room(&tree).map(|()| summary)
    })?;
    let branches = tree.branches(rows.selection(Order::Games));
    if let Some(format) = format {
        format.write(&Batch::of_branches(&branches), &mut output)?;
    } else {
        let row =
            |label, rating, record| Row { label, record, further: [rating, last_year(record)] };
        let rows = branches.iter().map(|it| row(label(it, depth.is_some()), it.rating, it.record));
        let scores = Scores {
            heading: "Move",
            further: depth.and(Some(["Rating", "Last"])),
            rows,
            hidden: tree.first_move_count() - branches.iter().filter(|it| it.depth == 1).count(),
            total: row("Total".to_owned(), None, tree.total()),
            whose: table::scorer(&files.flags.query.players()),
        };
        scores.print(&mut output)?;
    }
    finish(output, &summary)
}

fn require_room(tree: &MoveTree) -> io::Result<()> {
    if tree.move_count() > MOST_MOVES {
        return Err(io::Error::other(format!(
            "the games have more different moves than the limit of {MOST_MOVES}; \
            choose a lower --depth or fewer games"
        )));
    }
    Ok(())
}

fn last_year(record: &Record) -> Option<f64> {
    record.last_year.map(f64::from)
}

fn label(branch: &Branch<'_>, is_indented: bool) -> String {
    let Branch { san, move_number, depth, .. } = *branch;
    let dots = if branch.mover == Color::White { "." } else { "..." };
    match (branch.ply, branch.opening) {
        (None, _) => "(game ends)".to_owned(),
        // Names would push a deep tree's numbers off the screen.
        (_, opening) if is_indented => {
            let eco = opening.map_or(String::new(), |opening| format!("  {}", opening.eco()));
            format!("{}{move_number}{dots} {san}{eco}", "  ".repeat(depth - 1))
        }
        (_, Some(opening)) => table::fitted(&format!("{san:<6} {opening}")).into(),
        (_, None) => san.to_owned(),
    }
}
