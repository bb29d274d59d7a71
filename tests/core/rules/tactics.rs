//! Checks, attackers, pins, exchanges and masked moves, beside their plain definitions.

use tabiya::{Bitboard, Board, Color, Move, Piece, PieceValues, Position, Role, Square, attacks};

use crate::{position, random::positions};

fn attackers(board: &Board, square: Square, color: Color) -> Bitboard {
    let attacks = |from, piece| attacks::of(piece, from, board.occupied()).contains(square);
    let men = board.iter().filter(|&(from, piece)| piece.color == color && attacks(from, piece));
    men.map(|(from, _)| from).collect()
}

#[test]
fn gives_check_foretells_the_check() {
    let (mut castlings, mut en_passants, mut promotions, mut discoveries) = (0, 0, 0, 0);
    for position in positions() {
        for mv in position.legal_moves() {
            let checkers = position.after(mv).checkers();
            assert_eq!(position.gives_check(mv), checkers.any(), "{mv} in {position}");
            if checkers.any() {
                castlings += usize::from(mv.castling_side().is_some());
                en_passants += usize::from(mv.is_en_passant());
                promotions += usize::from(mv.promotion().is_some());
                discoveries += usize::from(!checkers.contains(mv.to()));
            }
        }
    }
    let counts = [castlings, en_passants, promotions, discoveries];
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn attackers_and_pins_follow_their_definitions() {
    let mut pins = 0;
    for (position, square) in positions().iter().step_by(4).zip(Square::ALL.iter().cycle()) {
        let board = position.board();
        for color in Color::ALL {
            assert_eq!(position.attackers(*square, color), attackers(board, *square, color));
            let king = position.king(color);
            let shields = |&man: &Square| {
                let mut without = *board;
                without.set(man, None);
                attackers(&without, king, !color) != attackers(board, king, !color)
            };
            let pinned: Bitboard = board.by_color(color).into_iter().filter(shields).collect();
            assert_eq!(position.pinned_men(color), pinned, "{position}");
            pins += pinned.count();
        }
    }
    assert!(pins > 100);
}

#[test]
fn masks_choose_among_the_legal_moves() {
    let masks = [Bitboard::FULL, Bitboard::LIGHT, Bitboard(0xf0f0_0ff0_3c3c_f00f), Bitboard::EMPTY];
    for (index, position) in positions().iter().enumerate().step_by(3) {
        let (origins, targets) = (masks[index % 4], masks[index / 4 % 4]);
        let is_chosen = |mv: &Move| origins.contains(mv.from()) && targets.contains(mv.to());
        let expected = position.legal_moves().into_iter().filter(is_chosen);
        assert!(position.legal_moves_between(origins, targets).into_iter().eq(expected));
    }
}

const VALUES: PieceValues = PieceValues::new(100, 330, 340, 540, 1000);

/// What `color` wins by taking on `target` with its cheapest man, if that pays.
fn best_recapture(mut board: Board, target: Square, color: Color) -> i32 {
    let role = |square| board.role_at(square).unwrap();
    let Some(from) = attackers(&board, target, color).into_iter().min_by_key(|&it| role(it)) else {
        return 0;
    };
    if role(from) == Role::King && attackers(&board, target, !color).any() {
        return 0;
    }
    let (victim, capturer) = (role(target), role(from));
    board.set(from, None);
    board.set(target, Some(Piece::new(color, capturer)));
    (VALUES.of(victim) - best_recapture(board, target, !color)).max(0)
}

#[test]
fn exchanges_come_to_what_playing_them_out_does() {
    let balance = |position: &Position, us| -> i32 {
        let value = |piece: Piece| if piece.color == us { 1 } else { -1 } * VALUES.of(piece.role);
        position.board().iter().map(|(_, piece)| value(piece)).sum()
    };
    let mut contested = 0;
    for position in positions().iter().step_by(7) {
        for mv in position.legal_moves() {
            let (us, next) = (position.turn(), position.after(mv));
            let loss = best_recapture(*next.board(), mv.to(), !us);
            let expected = balance(&next, us) - balance(position, us) - loss;
            assert_eq!(position.exchange(mv, &VALUES), expected, "{mv} in {position}");
            for threshold in [i32::MIN, expected - 1, expected, expected + 1, 0, i32::MAX] {
                let found = position.exchange_at_least(mv, threshold, &VALUES);
                assert_eq!(found, expected >= threshold, "{mv} in {position} at {threshold}");
            }
            contested += usize::from(loss > 0 && next.attackers(mv.to(), us).any());
        }
    }
    assert!(contested > 500, "{contested}");
}

#[test]
fn exchanges_come_to_the_expected_material() {
    for (fen, text, expected) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", -440),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "exd6", 0),
        ("r3k3/3p4/8/8/8/8/8/2Q1K3 w - -", "Qc6", -1000),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q", -100),
    ] {
        let position = position(fen);
        assert_eq!(
            position.exchange(position.parse_move(text).unwrap(), &VALUES),
            expected,
            "{fen}"
        );
    }
}
