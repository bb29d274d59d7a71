use std::collections::{HashMap, HashSet};

use tabiya::{
    Game, Position,
    analysis::{BookBuilder, BookScope, Weight},
    book::{Book, BookMove},
};

use crate::ask;

#[test]
fn a_move_counts_once_for_each_game_that_has_it() {
    let shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *".to_owned();
    let random = |seed| {
        let game = Game::random(Position::default(), 30, seed);
        let plies = game.positions().iter().zip(game.moves());
        plies.fold("1.".to_owned(), |text, (before, &mv)| format!("{text} {}", before.san(mv)))
    };
    let (mut builder, mut counts) = (BookBuilder::default(), HashMap::new());
    // Enough that the builder sorts the popular moves several times on the way.
    for (text, copies) in (0..60).map(random).chain([shuffle]).zip((1..).step_by(3)) {
        let mut played = HashSet::new();
        let note = |before: &Position, ply: tabiya::pgn::Ply| {
            played.insert(BookMove::new(before, ply.to_move().unwrap()));
        };
        ask(&text, |game| game.replay(note)).unwrap();
        played.into_iter().for_each(|mv| *counts.entry(mv).or_default() += copies);
        let moves = ask(&text, |game| BookScope::default().moves(game, None)).unwrap();
        (0..copies).for_each(|_| builder.add(moves.clone()));
    }
    assert_eq!(builder.build(Weight::Games, 1).unwrap(), Book::from_moves(counts).unwrap());
}
