use tabiya::variant::Rules::*;

use crate::{played, position};

const FEN: &str = "k7/8/8/8/8/8/8/K7[RPPn] w";

#[test]
fn each_pocket_stands_at_its_own_side_of_the_text() {
    let diagram = position(Crazyhouse, FEN).text_diagram();
    let ends = |diagram: tabiya::diagram::TextDiagram| {
        let text = diagram.to_string();
        assert_eq!(text.lines().count(), 11);
        format!("{}|{}", text.lines().next().unwrap(), text.lines().last().unwrap())
    };
    assert_eq!(ends(diagram), "   [n]|   [R P P]");
    assert_eq!(ends(diagram.flipped(true).unicode(true)), "   [♖ ♙ ♙]|   [♞]");
    assert_eq!(ends(diagram.top_down(true)), "   [r p p]|   [N]");
    assert_eq!(ends(Crazyhouse.start().text_diagram()), "   []|   []");
    assert_eq!(Horde.start().text_diagram().to_string().lines().count(), 9);
}

#[test]
fn a_picture_has_room_for_pockets_only_in_crazyhouse() {
    let diagram = position(Crazyhouse, FEN).svg_diagram(None);
    let svg = diagram.to_string();
    assert!(svg.contains(r#"viewBox="0 -100 800 1000" width="400" height="500""#));
    assert!(svg.contains(r#"class="white pawn" transform="translate(100 800)""#));
    assert!(svg.contains(r#"class="black knight" transform="translate(0 -100)""#));
    assert!(svg.contains(">2</text></g>"));
    let flipped = diagram.flipped(true);
    assert!(flipped.to_string().contains(r#"class="white rook" transform="translate(0 -100)""#));
    assert!(flipped.with_shared_parts().to_string().contains(r##"(#n)" d="M1 1 0 800 1 1""##));
    assert!(Atomic.start().svg_diagram(None).to_string().contains(r#"viewBox="0 0 800 800""#));
}

#[test]
fn a_drop_and_its_check_are_coloured() {
    let game = played(Crazyhouse, FEN, "R@h8");
    let svg = game.position().svg_diagram(game.moves().last().copied()).to_string();
    assert_eq!(svg.matches(r#"opacity=".5""#).count(), 2);
    assert!(svg.contains(r#"<rect x="700" y="0""#) && svg.contains(r#"<rect x="0" y="0""#));
}
