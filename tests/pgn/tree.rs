//! Reading, editing and writing game trees.

use std::time::Duration;

use tabiya::{
    Color, Game, Score,
    pgn::{ErrorKind, GameResult, GameTree, Nag, Ply},
};

use crate::support::movetext;

#[test]
fn annotations_belong_to_their_nodes() {
    let tree: GameTree =
        "{intro} 1. e4!? {first} ({instead} 1. d4 $14) {second} e5 *".parse().unwrap();
    let &[e4, d4] = tree[GameTree::ROOT].children() else { panic!("two first moves") };
    assert_eq!(tree[GameTree::ROOT].annotations().comments, ["intro"]);
    assert_eq!(tree[e4].annotations().comments, ["first", "second"]);
    assert_eq!(tree[e4].annotations().nags, [Nag::INTERESTING]);
    assert_eq!(tree[d4].annotations().comments_before, ["instead"]);
    assert_eq!(tree[d4].annotations().nags, [Nag(14)]);
    assert_eq!(tree[tree.end()].parent(), Some(e4));
}

#[test]
fn lines_are_added_promoted_and_removed() {
    let mut tree: GameTree = "1. e4 e5 2. Nf3 *".parse().unwrap();
    let e4 = tree.mainline().next().unwrap();
    let c5 = tree.add_move(e4, tree[e4].position().parse_move("c5").unwrap()).unwrap();
    tree.add_ply(c5, Ply::Null).unwrap();
    assert!(tree.add_move(c5, tree[e4].ply().unwrap().to_move().unwrap()).is_err());
    tree.promote(c5);
    assert_eq!(movetext(&tree.to_string()), "1. e4 c5 (1... e5 2. Nf3) 2. -- *");
    assert!(tree.game_to(tree.end()).has_null_move());
    tree.remove(c5);
    assert_eq!(tree, "1. e4 e5 2. Nf3 *".parse().unwrap());
}

#[test]
fn clocks_and_evaluations() {
    let text = "1. e4 {note [%clk\n1:02:03.5] [%eval -0.29,18]} e5 {[%eval #-3]} {[%clk 4:05]} *";
    let mut tree: GameTree = text.parse().unwrap();
    let (e4, e5) = (tree.mainline().next().unwrap(), tree.end());
    assert_eq!(tree[e4].annotations().clock(), Some(Duration::from_millis(3_723_500)));
    assert_eq!(tree[e4].annotations().eval(), Some(Score::Centipawns(-29)));
    assert_eq!(tree[e5].annotations().clock(), Some(Duration::from_secs(245)));
    assert_eq!(tree[e5].annotations().eval(), Some(Score::Mate(-3)));
    tree.annotations_mut(e4).set_clock(Some(Duration::from_millis(61_250)));
    tree.annotations_mut(e4).set_eval(None);
    tree.annotations_mut(e5).set_clock(None);
    tree.annotations_mut(e5).set_eval(Some(Score::Centipawns(5)));
    assert_eq!(
        movetext(&tree.to_string()),
        "1. e4 { note } { [%clk 0:01:01.25] } 1... e5 { [%eval 0.05] } *"
    );
}

#[test]
fn converts_from_and_to_a_game() {
    let mut game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30".parse().unwrap());
    game.play(game.position().parse_move("Ra8").unwrap()).unwrap();
    let read: GameTree = GameTree::from(&game).to_string().parse().unwrap();
    assert_eq!(read.result(), GameResult::Win(Color::White));
    assert_eq!(read.game_to(read.end()), game);
}

#[test]
fn no_text_can_break_what_is_written() {
    let mut tree: GameTree = "1. e4 *".parse().unwrap();
    tree.tags_mut().set("White", "a\"]\n\n[Event \"b\\");
    tree.tags_mut().set("1 \"odd\"]", "c");
    tree.annotations_mut(GameTree::ROOT).comments.push("d} 1. d4 {\n\n[Event \"e\"]".into());
    let read: GameTree = tree.to_string().parse().unwrap();
    assert_eq!(read.tags().get("White"), Some("a\"]  [Event \"b\\"));
    assert_eq!(read.tags().get("Tag1__odd__"), Some("c"));
    assert_eq!(read[GameTree::ROOT].annotations().comments, ["d) 1. d4 { [Event \"e\"]"]);
    assert_eq!(read.game_to(read.end()), tree.game_to(tree.end()));
}

#[test]
fn a_text_without_a_game_is_an_error() {
    assert_eq!(*"hello".parse::<GameTree>().unwrap_err().kind(), ErrorKind::NoGame);
}

#[test]
fn a_nested_variation_can_become_the_main_line() {
    let mut tree: GameTree = "1. e4 e5 (1... c5 2. Nf3 (2. c3)) *".parse().unwrap();
    let c5 = tree[tree.mainline().next().unwrap()].children()[1];
    tree.promote_to_mainline(tree[c5].children()[1]);
    assert!(tree.to_string().ends_with("1. e4 c5 (1... e5) 2. c3 (2. Nf3) *\n\n"));
}

#[test]
fn prose_is_replaced_around_the_commands() {
    let mut tree: GameTree =
        "1. e4 {a [%cal Ge2e4] b [%clk 0:01:00]} {c [%cal Rd2d4]} *".parse().unwrap();
    let notes = tree.annotations_mut(tree.end());
    notes.set_prose(" new ");
    assert_eq!(notes.comments, ["[%cal Ge2e4] [%clk 0:01:00]", "[%cal Rd2d4]", "new"]);
    assert!(notes.commands("cal").eq(["Ge2e4", "Rd2d4"]));
}

#[test]
fn the_game_up_to_a_node_holds_its_null_moves() {
    let tree: GameTree = "1. e4 e5 2. -- Nc6 3. Nf3 *".parse().unwrap();
    let games = tree.mainline().map(|node| (tree.game_to(node), node));
    let lengths = games.map(|(game, node)| {
        assert_eq!(game.position(), tree[node].position());
        game.moves().len()
    });
    assert!(lengths.eq([1, 2, 0, 1, 2]));
    let mut game = tree.game_to(tree.end());
    assert_eq!(GameTree::from(&game).to_string(), tree.to_string());
    let undone: Vec<_> = std::iter::from_fn(|| game.undo_ply()).map(|it| it == Ply::Null).collect();
    assert_eq!((undone, game), (vec![false, false, true, false, false], Game::default()));
}
