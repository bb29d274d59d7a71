//! Limited strength, with seeded errors.

use std::collections::BTreeMap;

use tabiya::{
    Color, Game, Position,
    engine::{Elo, Engine, Limits},
};

use crate::{best_move, game};

fn level(rating: u16) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(1).unwrap();
    engine.set_strength(Elo::new(rating));
    engine.set_seed(rating.into());
    engine
}

fn play(engine: &mut Engine, game: &mut Game) {
    game.play(engine.analyse(game, &Limits::default().depth(20)).best_move().unwrap()).unwrap();
}

fn is_over(game: &Game) -> bool {
    game.outcome().is_some() || game.claimable_draw().is_some()
}

fn choices(rating: u16, game: &Game) -> BTreeMap<String, usize> {
    let (mut engine, mut counts) = (level(rating), BTreeMap::new());
    for _ in 0..200 {
        let report = engine.analyse(game, &Limits::default().depth(20));
        *counts.entry(best_move(game, &report)).or_default() += 1;
    }
    counts
}

#[test]
fn a_beginner_mostly_opens_with_a_centre_pawn_but_not_always() {
    let counts = choices(800, &Game::default());
    assert!((120..180).contains(&(counts["e4"] + counts["d4"])) && counts.len() >= 6, "{counts:?}");
    assert_eq!(choices(800, &Game::default()), counts);
}

#[test]
fn a_beginner_sometimes_overlooks_a_threat_and_a_club_player_seldom() {
    let game = game("startpos", "e4 e5 Nf3 Nc6 d4 Nf6 d5");
    let oversights = |rating| -> usize {
        let counts = choices(rating, &game);
        let saves = ["Ne7", "Nb8", "Nb4", "Na5", "Nd4", "Bb4+", "Nxe4", "Nxd5"];
        counts.iter().filter(|(san, _)| !saves.contains(&san.as_str())).map(|(_, n)| n).sum()
    };
    let (beginner, club) = (oversights(600), oversights(1700));
    assert!((30..170).contains(&beginner) && club < 20, "{beginner} and {club}");
}

#[test]
fn a_beginner_mates_a_wandering_king_with_a_queen() {
    let mut engine = level(1000);
    let mut mates = 0;
    for seed in 0..20 {
        let mut game = game("8/8/8/4k3/8/8/8/KQ6 w - -", "");
        while !is_over(&game) {
            if game.position().turn() == Color::White {
                play(&mut engine, &mut game);
            } else {
                let wandering =
                    Game::random(*game.position(), 1, seed << 8 | game.moves().len() as u64);
                game.play(wandering.moves()[0]).unwrap();
            }
        }
        mates += usize::from(game.position().is_checkmate());
    }
    assert!(mates >= 19, "{mates}");
}

#[test]
fn a_level_beats_the_one_400_below() {
    for rating in [800, 1200] {
        let mut engines = [level(rating), level(rating - 400)];
        let mut half_points = 0;
        for stronger in Color::ALL.repeat(10) {
            let mut game = Game::new(Position::default());
            while !is_over(&game) {
                play(&mut engines[usize::from(game.position().turn() != stronger)], &mut game);
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner());
            half_points += winner.map_or(1, |winner| 2 * usize::from(winner == stronger));
        }
        assert!(half_points >= 30, "{rating}: {half_points} of 40");
    }
}
