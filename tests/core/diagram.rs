use tabiya::{
    Board, Position, Square,
    diagram::{FramedDiagram, SvgDiagram, TextDiagram, Tint},
};

fn after_e4() -> Board {
    let start = Position::default();
    *start.after(start.parse_move("e4").unwrap()).board()
}

fn lines(diagram: TextDiagram) -> Vec<String> {
    diagram.to_string().split('\n').map(str::to_owned).collect()
}

#[test]
fn text_has_white_in_capitals_at_the_bottom() {
    let expected = [
        "   a b c d e f g h",
        "8  r n b q k b n r",
        "7  p p p p p p p p",
        "6  . . . . . . . .",
        "5  . . . . . . . .",
        "4  . . . . P . . .",
        "3  . . . . . . . .",
        "2  P P P P . P P P",
        "1  R N B Q K B N R",
    ];
    assert_eq!(lines(TextDiagram::new(&after_e4())), expected);
}

#[test]
fn text_layouts_differ_in_order_and_symbols() {
    let plain = TextDiagram::new(&after_e4());
    let top = |diagram| lines(diagram)[..2].join("|");
    assert_eq!(top(plain.flipped(true)), "   h g f e d c b a|1  R N B K Q B N R");
    assert_eq!(top(plain.top_down(true)), "   a b c d e f g h|1  r n b q k b n r");
    assert_eq!(top(plain.top_down(true).flipped(true)), "   h g f e d c b a|8  R N B K Q B N R");
    assert_eq!(top(plain.unicode(true)), "   a b c d e f g h|8  ♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜");
    assert_eq!(top(plain.unicode(true).top_down(true)), "   a b c d e f g h|1  ♖ ♘ ♗ ♕ ♔ ♗ ♘ ♖");
}

#[test]
fn svg_places_pieces_and_marks_from_either_side() {
    let diagram = SvgDiagram::new(&after_e4())
        .highlight(Square::E2, Tint::Yellow)
        .arrow(Square::E7, Square::E5, Tint::Green)
        .arrow(Square::A1, Square::A1, Tint::Red);
    let (white, black) = (diagram.to_string(), diagram.flipped(true).to_string());
    assert_eq!(white.matches("<g class=").count(), 32);
    assert!(white.contains(r#""white king" transform="translate(400 700)""#));
    assert!(black.contains(r#""white king" transform="translate(300 0)""#));
    assert!(white.contains(r#"<rect x="400" y="600""#));
    assert!(white.contains("translate(450 150) rotate(90.0)"));
    assert!(black.contains("translate(350 650) rotate(-90.0)"));
    assert!(white.contains(r#"<circle cx="50" cy="750""#));
}

#[test]
fn svg_title_stays_text() {
    let svg = SvgDiagram::new(&Board::default()).title("</title><b>&\u{1b}").to_string();
    assert!(svg.contains("<title>&#60;/title&#62;&#60;b&#62;&#38; </title>"));
}

#[test]
fn a_framed_diagram_has_its_colours_and_keeps_text_as_text() {
    let mut diagram = FramedDiagram::default();
    (diagram.board, diagram.borders, diagram.moved) = (after_e4(), true, Square::E4.into());
    diagram.palette.light_moved = "#1234".into();
    diagram.fills.push((Square::A1, r#""/><script>"#.into()));
    diagram.style = Some("</style><script>".into());
    let svg = diagram.to_string();
    assert!(svg.contains(r#"viewBox="0 0 394 394""#) && !svg.contains("<script"));
    assert!(svg.contains(r##"class="square light lastmove e4" fill="#123" opacity="0.267""##));
    assert_eq!((svg.matches("<use ").count(), svg.matches("<g id=").count()), (32, 12));
}
