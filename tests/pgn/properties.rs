//! What holds for any game, and for any damage.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tabiya::{
    Position, Role, San, Square,
    pgn::{Departure, ErrorKind, GameTree},
};

use crate::{
    random::{AnyTree, Damaged, Soup, holds},
    support::{each_game, formatted},
};

#[test]
fn a_tree_survives_writing_and_reading() {
    fn property(AnyTree(mut tree): AnyTree) {
        let text = tree.to_string();
        let read: GameTree = text.parse().unwrap();
        assert_eq!(read.tags().get("White"), tree.tags().get("White"));
        assert_eq!(read.result(), tree.result());
        *tree.tags_mut() = read.tags().clone();
        assert!(read == tree, "{text}");
        assert_eq!(formatted(&text), text);
        assert_eq!(
            each_game(text.as_bytes(), |game| game.end().map(|_| game.warnings())).unwrap(),
            [Ok(vec![])]
        );
        let departures = each_game(text.as_bytes(), |game| game.departures().unwrap()).unwrap();
        let is_null = |kind: &ErrorKind| *kind == ErrorKind::Departure(Departure::NullMove);
        assert!(departures[0].iter().all(|it| is_null(it.kind())), "{departures:?}\n{text}");
    }
    holds(300, property as fn(_));
}

#[test]
fn a_tree_to_a_depth_is_the_whole_one_cut_there() {
    fn property(AnyTree(tree): AnyTree, depth: u8) {
        let (text, depth) = (tree.to_string(), usize::from(depth % 12));
        let mut whole: GameTree = text.parse().unwrap();
        let mut level = vec![GameTree::ROOT];
        for _ in 0..=depth {
            level = level.iter().flat_map(|&node| whole[node].children().to_vec()).collect();
        }
        level.into_iter().for_each(|node| whole.remove(node));
        let cut = each_game(text.as_bytes(), |game| game.tree_to_depth(depth, drop).unwrap());
        assert!(cut.unwrap() == [whole], "{depth}\n{text}");
    }
    holds(300, property as fn(_, _));
}

#[test]
fn formatting_twice_changes_nothing() {
    fn property(Damaged(text): Damaged) -> bool {
        let once = formatted(text);
        formatted(&once) == once
    }
    holds(300, property as fn(_) -> _);
}

#[test]
fn every_way_through_a_game_agrees() {
    fn property(Damaged(text): Damaged) -> bool {
        let agreements = each_game(&text[..], |game| {
            let mut plies = 0;
            let end = game.replay(|_, _| plies += 1);
            let tree = game.tree();
            game.check(drop) == end.clone().map(|_| plies)
                && game.end() == end.clone().map(|end| (end, plies))
                && game.departures().err() == end.clone().err()
                && tree.as_ref().ok().is_none_or(|tree| tree.result() == game.result())
                && tree.map(|tree| *tree[tree.end()].position()) == end
        });
        agreements.unwrap_or_default().into_iter().all(|agrees| agrees)
    }
    holds(300, property as fn(_) -> _);
}

/// Random bytes alone are nearly always refused as binary, so these are set among pieces of PGN.
#[test]
fn arbitrary_bytes_never_panic() {
    static GAMES: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];
    fn property(Soup(text): Soup) {
        let _ = each_game(&text[..], |game| {
            assert!(game.offset() as usize + game.bytes().len() <= 2 * text.len());
            let is_valid = game.check(drop).is_ok();
            assert_eq!(game.departures().is_ok(), is_valid);
            assert_eq!(game.tree().is_ok(), is_valid && game.start().is_ok());
            assert!(game.warnings().iter().all(|it| it.offset() >= game.offset()));
            GAMES[usize::from(is_valid)].fetch_add(1, Relaxed);
        });
        let once = formatted(text);
        assert_eq!(formatted(&once), once);
    }
    holds(3000, property as fn(_));
    assert!(GAMES.iter().all(|count| count.load(Relaxed) > 300), "{GAMES:?}");
}

/// The reader has a fast path of its own, which must accept and refuse what `San` does.
#[test]
fn any_move_text_means_what_it_means_as_san() {
    fn property(AnyTree(tree): AnyTree) {
        let position: &Position = tree[tree.end()].position();
        let mut texts: Vec<String> = Vec::new();
        for to in Square::ALL {
            texts.push(to.to_string());
            texts.extend("acdefgh".chars().map(|file| format!("{file}x{to}")));
            for letter in Role::ALL[1..].iter().map(|role| role.char()) {
                texts.extend(
                    ["", "x", "a", "dx", "1", "4x"].map(|middle| format!("{letter}{middle}{to}+")),
                );
            }
        }
        let game = |(it, glyph)| format!("[FEN \"{position}\"]\n{it}{glyph} {{padding}} *\n");
        let glyphs = ["", "?!", "", "!", " $14"].into_iter().cycle();
        let games: String = texts.iter().zip(glyphs).map(game).collect();
        let ends = each_game(games.as_bytes(), |game| game.replay(|_, _| {}).ok()).unwrap();
        assert_eq!(ends.len(), texts.len());
        for (text, end) in texts.iter().zip(ends) {
            let mv = text.parse::<San>().unwrap().to_move(position).ok();
            assert_eq!(end, mv.map(|mv| position.after(mv)), "{text} in {position}");
        }
    }
    holds(40, property as fn(_));
}
