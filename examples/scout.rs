//! What an opponent plays with each colour, and how it goes for them.
//!
//! ```sh
//! cargo run --release --no-default-features --features scan --example scout 'Lind, Ada' games.pgn
//! ```

use std::{error::Error, ops::ControlFlow};

use tabiya::{
    ByColor, Color, Position,
    analysis::{Criterion, Explorer, Filter, MoveTree, Scan, Selection, side_of},
    toolkit::Event,
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let player = [arguments.next().ok_or("usage: scout PLAYER FILE...")?];
    let explorer = Explorer::new(Position::default()).depth(6);
    let mut trees = ByColor::<MoveTree>::default();

    let filter = Filter::default().require(Criterion::player(&player[0]));
    Scan::new(arguments).query(filter).run(
        |game, _| {
            let Some(side) = side_of(game, &player) else { return Ok(None) };
            Ok(explorer.continuation(game, Some(side))?.map(|line| (side, line)))
        },
        |event| {
            match event {
                Event::Game((side, line), _) => trees[side].add(line),
                Event::Diagnostic(diagnostic) => eprintln!("{diagnostic}"),
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;

    for side in Color::ALL {
        println!("{} games as {side}", trees[side].total().games());
        for branch in trees[side].branches(Selection::default().min_games(2).top(2)) {
            let (indent, record) = ("  ".repeat(branch.depth), branch.record);
            println!(
                "{indent}{}  +{} ={} -{}",
                branch.san, record.wins, record.draws, record.losses
            );
        }
    }
    Ok(())
}
