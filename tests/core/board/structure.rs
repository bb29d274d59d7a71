//! Pawn structure, material and mirroring, beside their plain definitions.

use tabiya::{Bitboard, Board, Color, Material, Piece, Position, Role, Square, perft};

use crate::random::positions;

fn squares(holds: impl Fn(Square) -> bool) -> Bitboard {
    Square::ALL.into_iter().filter(|&square| holds(square)).collect()
}

#[test]
fn pawn_structure_follows_its_definitions() {
    let files_apart = |a: Square, b: Square| a.file().index().abs_diff(b.file().index());
    for position in positions().iter().step_by(5) {
        let board = position.board();
        for color in Color::ALL {
            let [ours, theirs] = [color, !color].map(|color| board.pieces(color, Role::Pawn));
            let any =
                |pawns: Bitboard, holds: &dyn Fn(Square) -> bool| pawns.into_iter().any(holds);
            let rank = |square: Square| square.rank().relative_to(color);
            let on_file = |pawns, at| any(pawns, &|pawn| files_apart(pawn, at) == 0);
            let stopped = |at| any(theirs, &|it| files_apart(it, at) <= 1 && rank(it) > rank(at));
            let backed = |at| any(ours, &|pawn| files_apart(pawn, at) == 1);
            assert_eq!(board.passed_pawns(color), ours & !squares(stopped), "{position}");
            assert_eq!(board.isolated_pawns(color), ours & !squares(backed), "{position}");
            assert_eq!(board.doubled_pawns(color), ours & squares(|at| on_file(ours ^ at, at)));
            assert_eq!(board.open_files(), squares(|at| !on_file(ours | theirs, at)));
            let half_open = squares(|at| on_file(theirs, at) && !on_file(ours, at));
            assert_eq!(board.half_open_files(color), half_open, "{position}");
        }
    }
}

#[test]
fn material_counts_the_men_and_survives_text() {
    for board in positions().iter().step_by(5).map(Position::board) {
        let material = board.material();
        for (_, piece) in board.iter() {
            assert_eq!(material.count(piece), board.iter().filter(|it| it.1 == piece).count());
        }
        assert_eq!(material.men(), board.iter().count());
        assert_eq!(material.swap_colors(), board.swap_colors().material());
        assert_eq!(material.to_string().parse(), Ok(material));
    }
    assert_eq!("pnk V kqq".parse::<Material>().unwrap().to_string(), "KNPvKQQ");
    for text in ["", "KRK", "KvKvK", "KSvK", &format!("Kv{}", "P".repeat(64)), &"P".repeat(999)] {
        assert!(text.parse::<Material>().is_err(), "{text}");
    }
    assert!(format!("{}vK", "P".repeat(257)).parse::<Material>().is_err());
}

#[test]
fn flips_move_every_square_and_piece() {
    for square in Square::ALL {
        assert_eq!(Some(square.flip_vertical()), square.offset(0, 7 - 2 * square.rank() as i8));
        assert_eq!(Some(square.flip_horizontal()), square.offset(7 - 2 * square.file() as i8, 0));
        assert_eq!(Bitboard::from(square).flip_vertical(), square.flip_vertical().into());
        assert_eq!(Bitboard::from(square).flip_horizontal(), square.flip_horizontal().into());
    }
    let board = *Position::random(3).board();
    let moved = |to: fn(Square) -> Square| board.iter().map(|(at, it)| (to(at), it)).collect();
    assert_eq!(board.flip_vertical(), moved(Square::flip_vertical));
    assert_eq!(board.flip_horizontal(), moved(Square::flip_horizontal));
    let swapped = board.iter().map(|(at, piece)| (at, Piece::new(!piece.color, piece.role)));
    assert_eq!(board.swap_colors(), swapped.collect::<Board>());
}

#[test]
fn a_mirrored_position_has_the_mirrored_play() {
    let mut flipped_moves = 0;
    for position in positions().iter().step_by(3) {
        let (mirrored, flipped) = (position.mirrored(), position.flip_horizontal());
        assert_eq!(mirrored.mirrored(), *position);
        assert_eq!(perft(&mirrored, 1), perft(position, 1));
        assert_eq!(flipped.is_some(), position.castling_rooks().is_empty());
        for mv in position.legal_moves() {
            let mut next = mirrored;
            next.play(mv.mirrored()).unwrap();
            assert!(next.repeats(&position.after(mv).mirrored()), "{mv} in {position}");
            assert_eq!(mv.flip_horizontal().is_none(), mv.castling_side().is_some());
            if let Some(mut next) = flipped {
                next.play(mv.flip_horizontal().unwrap()).unwrap();
                assert_eq!(Some(next), position.after(mv).flip_horizontal());
                flipped_moves += 1;
            }
        }
    }
    assert!(flipped_moves > 10_000);
}
