//! Random play beside two independent libraries.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus};
use tabiya::{CastlingStyle, Color, Position, Square};

use crate::random::{Composed, Played, Scattered, check, samples};

fn agrees_with_shakmaty(ours: &Position) {
    agrees_with_shakmaty_given(ours, ours.en_passant());
}

/// shakmaty judges for itself whether a pawn can take on `passed`.
fn agrees_with_shakmaty_given(ours: &Position, passed: Option<Square>) {
    let mut setup = ours.shredder_fen().parse::<Fen>().unwrap().into_setup();
    setup.ep_square = passed.map(|square| shakmaty::Square::ALL[square.index()]);
    let theirs: Chess = setup
        .position(CastlingMode::Chess960)
        .or_else(shakmaty::PositionError::ignore_invalid_ep_square)
        .or_else(shakmaty::PositionError::ignore_impossible_check)
        .or_else(shakmaty::PositionError::ignore_too_much_material)
        .unwrap();
    let describe = |mv: shakmaty::Move| {
        let mut next = theirs.clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut next, mv);
        let fen = Fen::from_position(&next, EnPassantMode::Legal);
        format!("{} {san} {fen} {}", mv.to_uci(CastlingMode::Chess960), mv.is_zeroing())
    };
    let expected = sorted(theirs.legal_moves().into_iter().map(describe));
    let found = sorted(ours.legal_moves().into_iter().map(|mv| {
        format!(
            "{} {} {} {}",
            ours.uci(mv, CastlingStyle::Chess960),
            ours.san(mv),
            ours.after(mv).x_fen(),
            ours.is_zeroing(mv)
        )
    }));
    assert_eq!(found, expected, "{ours}");
    for (square, same) in Square::ALL.into_iter().zip(shakmaty::Square::ALL) {
        let is_white = ours.board().color_at(square).map(|it| it == Color::White);
        assert_eq!(is_white, theirs.board().color_at(same).map(|it| it.is_white()), "{ours}");
    }
    assert_eq!(ours.checkers().0, theirs.checkers().0, "{ours}");
    assert_eq!(ours.is_checkmate(), theirs.is_checkmate(), "{ours}");
    assert_eq!(ours.is_stalemate(), theirs.is_stalemate(), "{ours}");
    for (color, same) in Color::ALL.into_iter().zip(shakmaty::Color::ALL) {
        assert_eq!(
            ours.has_mating_material(color),
            !theirs.has_insufficient_material(same),
            "{ours}"
        );
    }
}

fn agrees_with_cozy_chess(ours: &Position) {
    let theirs = cozy_chess::Board::from_fen(&ours.shredder_fen(), true).unwrap();
    let mut expected = Vec::new();
    theirs.generate_moves(|moves| {
        expected.extend(moves.into_iter().map(|mv| mv.to_string()));
        false
    });
    let name = |mv| ours.uci(mv, CastlingStyle::Chess960).to_string();
    assert_eq!(sorted(ours.legal_moves().into_iter().map(name)), sorted(expected), "{ours}");
    assert_eq!(
        ours.pinned_men(ours.turn()).0,
        (theirs.pinned() & theirs.colors(theirs.side_to_move())).0
    );
}

fn sorted(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<String> = texts.into_iter().collect();
    texts.sort();
    texts
}

#[test]
fn games_agree_with_shakmaty() {
    check(40, (|Played(all)| all.iter().for_each(agrees_with_shakmaty)) as fn(Played));
}

#[test]
fn compositions_agree_with_shakmaty() {
    let mut seen = [0; 5];
    for Scattered(setup, ours) in samples(2000) {
        agrees_with_shakmaty_given(&ours, setup.en_passant);
        let (moves, passed) = (ours.legal_moves(), setup.en_passant.unwrap());
        let has_room = setup.board.piece_at(passed).is_none()
            && setup.board.piece_at(passed.step(setup.turn.forward()).unwrap()).is_none();
        let features = [
            moves.iter().any(|mv| mv.castling_side().is_some()),
            moves.iter().any(|mv| mv.is_en_passant()),
            has_room && ours.en_passant().is_none() && !ours.is_check(),
            ours.checkers().has_several(),
            ours.pinned_men(ours.turn()).any(),
        ];
        seen.iter_mut().zip(features).for_each(|(count, is_there)| *count += usize::from(is_there));
    }
    // Castling, en passant, en passant that a pin forbids, double check, and pins.
    assert!(seen.iter().all(|&count| count >= 30), "{seen:?}");
    check(500, (|Composed(all)| all.iter().for_each(agrees_with_shakmaty)) as fn(Composed));
}

#[test]
fn games_agree_with_cozy_chess() {
    fn property(Played(all): Played) {
        // cozy-chess refuses a halfmove clock above 100.
        all.iter().filter(|ours| ours.halfmove_clock() <= 100).for_each(agrees_with_cozy_chess);
    }
    check(100, property as fn(Played));
}

#[test]
fn chess960_numbers_agree_with_cozy_chess() {
    for number in 0..960 {
        let theirs = cozy_chess::Board::chess960_startpos(number.into());
        let ours = Position::chess960(number).unwrap();
        assert_eq!(ours.shredder_fen(), format!("{theirs:#}"));
        assert_eq!(ours.fen().parse::<Position>().unwrap().chess960_number(), Some(number));
        assert_eq!(ours.after_null_move().unwrap().chess960_number(), None);
    }
}
