//! `RawGame::with_edits`

use std::{fs, path::Path};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tabiya::pgn::{GameResult, GameTree, Nag, NodeId, Reader};

fn edited(text: &str, edit: impl FnOnce(&mut GameTree, &[NodeId])) -> Option<String> {
    let mut reader = Reader::new(text.as_bytes());
    let game = reader.next_game().unwrap().unwrap();
    let mut tree = game.tree().unwrap();
    let line: Vec<_> = [GameTree::ROOT].into_iter().chain(tree.mainline()).collect();
    edit(&mut tree, &line);
    game.with_edits(&tree, "\n").map(|bytes| String::from_utf8(bytes).unwrap())
}

fn play(tree: &mut GameTree, node: NodeId, san: &str) -> NodeId {
    tree.add_move(node, tree[node].position().parse_move(san).unwrap()).unwrap()
}

const UNTIDY: &str = "{Above}\n[white \"A\"]\n[Тренер \"x\"]\n\n1.e2-e4!  e5 ; Even\n% private\n\
    2.Nf3 {One.\n\nTwo.} $14 (2.Ke3 {no}) (2.f4) {After} Nc6 1:0 {Last}\nHe lost the thread.";

#[test]
fn a_game_may_end_in_a_comment_with_spaces_after_it() {
    for end in [" ", "\t\n", "  \r\n\r\n"] {
        let text = format!("1. e4 ;Best{end}");
        let answered = edited(&text, |tree, line| _ = play(tree, line[1], "e5"));
        assert_eq!(answered.as_deref(), Some("1. e4 ;Best\n1... e5"));
        let silent = edited(&text, |tree, line| tree.annotations_mut(line[1]).set_prose(""));
        assert_eq!(silent.as_deref(), Some("1. e4"));
    }
}

#[test]
fn only_what_was_edited_changes() {
    let changed = |old, new| Some(UNTIDY.replacen(old, new, 1));
    assert_eq!(
        edited(UNTIDY, |tree, line| tree.annotations_mut(line[1]).set_prose("Hi")),
        changed("!  e5", "! { Hi } 1... e5")
    );
    assert_eq!(
        edited(UNTIDY, |tree, line| tree.annotations_mut(line[1]).nags.clear()),
        changed("!  e5", " e5")
    );
    assert_eq!(
        edited(UNTIDY, |tree, line| _ = play(tree, line[1], "c5")),
        changed("Even\n", "Even\n(1... c5)\n")
    );
    assert_eq!(
        edited(UNTIDY, |tree, line| tree.annotations_mut(line[4]).set_prose("New")),
        changed("1:0 {Last}", "{ New } 1:0 ")
    );
    assert_eq!(
        edited(UNTIDY, |tree, _| {
            tree.tags_mut().set("White", "\"B\"");
            tree.tags_mut().set("Annotator", "C");
        }),
        changed("A\"]\n[Тренер \"x\"]", "\\\"B\\\"\"]\n[Тренер \"x\"]\n[Annotator \"C\"]")
    );
    assert_eq!(
        edited(UNTIDY, |tree, _| _ = tree.tags_mut().remove("White")),
        changed("[white \"A\"]\n", "")
    );
}

#[test]
fn a_result_changes_in_both_its_places_and_a_game_never_loses_its_last_tag() {
    let drawn = |text| edited(text, |tree, _| tree.set_result(GameResult::Draw)).unwrap();
    assert_eq!(
        drawn("[Result \"1-0\"]\n\n1.e4 (1.d4 1-0) 1:0 {Why}"),
        "[Result \"1/2-1/2\"]\n\n1.e4 (1.d4 1-0) 1/2-1/2 {Why}"
    );
    assert_eq!(drawn("1. e4 *"), "[Result \"1/2-1/2\"]\n\n1. e4 1/2-1/2");
    let bare = edited("[White \"A\"]\n\n1. e4 *", |tree, _| _ = tree.tags_mut().remove("White"));
    assert_eq!(bare.unwrap(), "[Result \"*\"]\n\n1. e4 *");
}

#[test]
fn text_outlasts_the_moves_around_it() {
    let cut = edited(UNTIDY, |tree, line| tree.remove(line[2])).unwrap();
    assert!(cut.ends_with("1.e2-e4!\n% private\n 1:0 \nHe lost the thread."), "{cut}");
    let promoted = edited(UNTIDY, |tree, line| tree.promote(tree[line[2]].children()[1])).unwrap();
    for kept in ["{One.\n\nTwo.}", "(2.Ke3 {no})", "\n% private\n", "{Last}", "He lost"] {
        assert_eq!(promoted.matches(kept).count(), 1, "{kept} in {promoted}");
    }
    let longer = edited("1. e4 * {Why}", |tree, line| _ = play(tree, line[1], "e5"));
    assert_eq!(longer.unwrap(), "1. e4 {Why} 1... e5 * ");
}

#[test]
fn games_as_people_save_them_take_any_edit() {
    let (mut random, mut games) = (StdRng::seed_from_u64(1), 0);
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    let folders = fs::read_dir(cases).unwrap().filter_map(|it| it.unwrap().path().read_dir().ok());
    let mut paths: Vec<_> = folders.flatten().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let mut refused = Vec::new();
    for path in paths {
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let mut reader = Reader::new(text.as_bytes());
        while let Ok(Some(game)) = reader.next_game() {
            let Ok(original) = game.tree() else { continue };
            games += 1;
            if game.with_edits(&original, "\n").as_deref() != Some(game.bytes()) {
                refused.push(format!("{path:?} without an edit"));
            }
            for _ in 0..20 {
                let mut tree = original.clone();
                (0..3).for_each(|_| edit_at_random(&mut tree, &mut random));
                if game.with_edits(&tree, "\n").is_none() {
                    refused.push(format!("{path:?}: {tree}"));
                    break;
                }
            }
        }
    }
    assert!(games > 100 && refused.is_empty(), "{games} games: {refused:#?}");
}

fn edit_at_random(tree: &mut GameTree, random: &mut StdRng) {
    let mut node = GameTree::ROOT;
    while !tree[node].children().is_empty() && random.random_range(0..8) > 0 {
        node = tree[node].children()[random.random_range(0..tree[node].children().len())];
    }
    match random.random_range(0..6) {
        0 => tree.annotations_mut(node).set_prose("A note"),
        1 if node != GameTree::ROOT => tree.annotations_mut(node).nags = vec![Nag::GOOD],
        2 => tree.promote_to_mainline(node),
        3 => tree.remove(node),
        4 => _ = tree.tags_mut().remove(["Event", "Site", "White"][random.random_range(0..3)]),
        _ => _ = tree[node].position().legal_moves().first().map(|&mv| tree.add_move(node, mv)),
    }
}

#[test]
fn words_after_the_result_are_a_comment_that_stays_as_written() {
    let text = "[White \"A\"]\n\n1. e4 e5 1-0 (on time) {Sad}\nRegards, Bo";
    let tree: GameTree = text.parse().unwrap();
    assert_eq!(tree[tree.end()].annotations().comments, ["(on time)", "Sad"]);
    let with_note = edited(text, |tree, line| tree.annotations_mut(line[1]).nags.push(Nag::GOOD));
    assert_eq!(with_note, Some(text.replace("e4", "e4 $1")));
    let cleared = edited(text, |tree, line| tree.annotations_mut(line[2]).comments.clear());
    assert_eq!(cleared, Some(text.replace("(on time) {Sad}", " ")));
}
