//! The standard traits of the small types.

use std::fmt::{Debug, Display};

use tabiya::{
    Bitboard, Board, ByColor, Color, Epd, File, Game, ParseValueError, Piece, Position, Rank, Role,
    Score, Square,
    pgn::{self, GameResult, GameTree, Nag, Ply, Tags},
};

fn assert_round_trip<T>(values: impl IntoIterator<Item = T>, wrong: &str)
where
    T: std::str::FromStr<Err = ParseValueError> + Display + Debug + PartialEq,
{
    for value in values {
        assert_eq!(value.to_string().parse(), Ok(value));
    }
    for text in [wrong, "", "é"] {
        assert!(text.parse::<T>().unwrap_err().to_string().starts_with("expected "));
    }
}

fn pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)))
}

#[test]
fn what_is_displayed_can_be_parsed() {
    assert_round_trip(File::ALL, "i");
    assert_round_trip(Rank::ALL, "9");
    assert_round_trip(Color::ALL, "red");
    assert_round_trip(Role::ALL, "S");
    assert_round_trip(pieces(), "white");
    assert_round_trip(
        [GameResult::Win(Color::Black), GameResult::Draw, GameResult::Unknown],
        "2-0",
    );
    assert_round_trip([Nag(0), Nag(255)], "$256");
    assert_round_trip([Score::Centipawns(-17), Score::Mate(-3)], "NaN");
}

#[test]
fn letters_and_symbols_are_parsed_too() {
    assert_eq!(("B".parse(), "B".parse()), (Ok(Color::Black), Ok(Role::Bishop)));
    assert_eq!(
        ("n".parse(), "?!".parse()),
        (Ok(Piece::new(Color::Black, Role::Knight)), Ok(Nag::DUBIOUS))
    );
    assert!(pieces().all(|piece| Piece::from_symbol(piece.symbol()) == Some(piece)));
}

#[test]
fn names_and_moves_line_up_in_columns() {
    let start = Position::default();
    let mv = start.parse_move("Nf3").unwrap();
    let (uci, pass) = (start.uci(mv, start.castling_style()), Ply::Null.san(&start));
    assert_eq!(format!("{:3}|{mv:>5}|{uci:5}|{pass:3}|", mv.to()), "f3 | g1f3|g1f3 |-- |");
}

#[test]
fn collections_collect_and_extend() {
    let start = Position::default();
    assert_eq!(start.board().iter().collect::<Board>(), *start.board());
    let mut squares = Bitboard::from(Square::A1);
    squares.extend([Square::H1]);
    assert!(squares.into_iter().rev().eq([Square::H1, Square::A1]));
    assert_eq!(format!("{squares:#x}"), "0x81");
    assert!(ByColor::new(1, 2).map(|it| it * 10).into_iter().eq([10, 20]));
    let mut tags = Tags::from_iter([("white", "Ada")]);
    tags.extend([("White", "Bo")]);
    assert_eq!((tags.len(), tags.get("White")), (2, Some("Bo")));
    assert_eq!(Epd::from(start).to_string().parse::<Position>(), Ok(start));
}

#[test]
fn games_and_errors_cross_threads() {
    let game = Game::default();
    let shared: (GameTree, Option<pgn::Error>) =
        ((&game).into(), "1. e5".parse::<GameTree>().err());
    let seen = std::thread::scope(|scope| {
        scope.spawn(|| (shared.0.game_to(shared.0.end()), shared.1.is_some())).join()
    });
    assert_eq!(seen.unwrap(), (game, true));
}

#[test]
fn a_board_is_written_and_read_without_its_kings() {
    let board: Board = "8/8/8/3Q4/8/8/8/p7".parse().unwrap();
    assert_eq!(board.role_at(Square::D5), Some(Role::Queen));
    assert_eq!(board.to_string(), "8/8/8/3Q4/8/8/8/p7");
}

#[test]
fn a_displayed_move_names_no_other() {
    let position: Position = "4k3/8/8/8/8/8/8/R4K1R w HA - 0 1".parse().unwrap();
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
    }
}

#[test]
fn games_are_equal_whatever_was_undone() {
    let mut game = Game::default();
    game.play(game.position().legal_moves()[0]).unwrap();
    assert_ne!(game, Game::default());
    game.undo();
    assert_eq!(game, Game::default());
}
