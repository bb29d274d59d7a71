//! Edits to a game's text, of its tags or through its tree, are refused or change nothing else.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    analysis::TagEdits,
    pgn::{Nag, RawGame, Reader, VariantTree},
};

fuzz_target!(|text: &str| {
    let mut reader = Reader::new(text.as_bytes());
    while let Ok(Some(game)) = reader.next_game() {
        let tree = game.variant_tree().ok();
        edit_tags(&game, tree.as_ref());
        if let Some(tree) = tree {
            edit_tree(&game, tree, text.len());
        }
    }
});

fn only_tree(text: &[u8]) -> VariantTree {
    let trees: Vec<_> = Reader::new(text).variant_games().map(Result::unwrap).collect();
    <[VariantTree; 1]>::try_from(trees).unwrap().into_iter().next().unwrap()
}

fn moves_and_notes(mut tree: VariantTree) -> String {
    *tree.tags_mut() = Default::default();
    tree.to_string()
}

fn edit_tags(game: &RawGame<'_>, before: Option<&VariantTree>) {
    const NAME: &str = r#"Zoë "Z" \"#;
    let edits = TagEdits::default().remove("Site").set("White", NAME).unwrap();
    let edited = edits.rename("Event", "Title").unwrap().apply(game);
    if let (Ok(Some(text)), Some(before)) = (edited, before) {
        let after = only_tree(text.as_bytes());
        assert_eq!(["White", "Site"].map(|name| after.tags().get(name)), [Some(NAME), None]);
        assert_eq!(moves_and_notes(after), moves_and_notes(before.clone()), "{text}");
    }
}

fn edit_tree(game: &RawGame<'_>, mut tree: VariantTree, choice: usize) {
    let line: Vec<_> = tree.mainline().chain([VariantTree::ROOT]).collect();
    let node = line[choice / 6 % line.len()];
    let (last_child, moves) =
        (tree[node].children().last().copied(), tree[node].position().legal_moves());
    match (choice % 6, last_child, moves.first()) {
        (0, ..) => tree.annotations_mut(node).set_prose("New"),
        (1, ..) => tree.annotations_mut(node).nags.push(Nag(14)),
        (2, Some(child), _) => tree.remove(child),
        (3, Some(child), _) => tree.promote(child),
        (4, _, Some(&mv)) => drop(tree.add_ply(node, mv)),
        _ => {}
    }
    if let Some(text) = game.with_edits(&tree, "\n") {
        let exported = only_tree(tree.to_string().as_bytes());
        assert_eq!(moves_and_notes(only_tree(&text)), moves_and_notes(exported));
    }
}
