//! Trees and their parts through serde.

use serde_json::{from_str, to_string};
use tabiya::{
    Score,
    pgn::{GameResult, GameTree, Nag, Ply, Tags, Variant},
};

use crate::random::{AnyTree, holds};

const STORED: &str = include_str!("../data/tree-1.json");

#[test]
fn the_first_version_still_opens() {
    let text = "[White \"Ada\"]\n\n{Intro} 1. e4! {[%clk 0:05:00]} ({Or} 1. d4 --) e5 1-0";
    let tree: GameTree = text.parse().unwrap();
    assert_eq!(from_str::<GameTree>(STORED).unwrap(), tree);
}

#[test]
fn any_tree_survives() {
    fn property(AnyTree(mut tree): AnyTree) -> bool {
        tree.promote_to_mainline(tree.end());
        tree.remove(tree.end());
        from_str::<GameTree>(&to_string(&tree).unwrap()).unwrap() == tree
    }
    holds(100, property as fn(_) -> _);
}

#[test]
fn no_tree_is_too_deep() {
    let (mut tree, mut node) = (GameTree::default(), GameTree::ROOT);
    for _ in 0..10_000 {
        tree.add_ply(node, Ply::Null).unwrap();
        node = tree.add_ply(node, Ply::Null).unwrap();
    }
    assert!(from_str::<GameTree>(&to_string(&tree).unwrap()).unwrap() == tree);
}

#[test]
fn a_damaged_tree_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("\"e5\"", "\"e4\"", "node 2 (\"e4\"): "),
        ("\"e5\"", "\"?\"", "is not a move"),
        ("\"parent\": 1", "\"parent\": 2", "its parent does not come before it"),
        ("\"version\": 1", "\"version\": 2", "version 2"),
        ("RNBQKBNR", "RNBQ1BNR", "white has no king"),
        ("[1]", "[256]", "256"),
    ] {
        let error = from_str::<GameTree>(&STORED.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_small_types_are_what_people_would_write() {
    let tags = Tags::from_iter([("White", "Eve"), ("White", "Ada")]);
    let all =
        (tags, GameResult::Draw, Nag(14), Score::Centipawns(-5), Ply::Null, Variant::Chess960);
    let json = r#"[[["White","Eve"],["White","Ada"]],"1/2-1/2",14,"-0.05",null,"fischerandom"]"#;
    assert_eq!(to_string(&all).unwrap(), json);
    assert_eq!(all, from_str(json).unwrap());
    assert!(from_str::<GameResult>("\"2-0\"").is_err() && from_str::<Score>("\"good\"").is_err());
}
