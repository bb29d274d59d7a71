use tabiya::{Bitboard, Color, Direction, Piece, Role, Square, attacks};

use crate::random::check;

/// What a slider sees, found one step at a time.
fn walk(from: Square, occupied: Bitboard, diagonal: bool) -> Bitboard {
    let mut seen = Bitboard::EMPTY;
    for direction in Direction::ALL {
        let (files, ranks) = direction.offset();
        let mut next = from.step(direction).filter(|_| (files * ranks != 0) == diagonal);
        while let Some(square) = next {
            seen |= square;
            next = square.step(direction).filter(|_| !occupied.contains(square));
        }
    }
    seen
}

#[test]
fn sliders_stop_at_the_first_man() {
    fn property(dense: u64, thinning: u64) {
        for occupied in [dense, dense & thinning].map(Bitboard) {
            for from in Square::ALL {
                let [bishop, rook] = [true, false].map(|diagonal| walk(from, occupied, diagonal));
                assert_eq!(attacks::bishop(from, occupied), bishop);
                assert_eq!(attacks::rook(from, occupied), rook);
                assert_eq!(attacks::queen(from, occupied), bishop | rook);
            }
        }
    }
    check(2000, property as fn(u64, u64));
}

#[test]
fn leapers_stay_on_the_board() {
    let total = |role| {
        let piece = Piece::new(Color::Black, role);
        Square::ALL
            .iter()
            .map(|&from| attacks::of(piece, from, Bitboard::FULL).count())
            .sum::<usize>()
    };
    assert_eq!([Role::Pawn, Role::Knight, Role::King].map(total), [98, 336, 420]);
    assert_eq!(attacks::pawn(Color::White, Square::H2), Square::G3.into());
}

#[test]
fn between_needs_a_line() {
    assert_eq!(attacks::between(Square::A1, Square::D4), Bitboard::from(Square::B2) | Square::C3);
    assert!(attacks::between(Square::A1, Square::B3).is_empty());
    assert!(attacks::between(Square::A1, Square::A1).is_empty());
}

#[test]
fn sets_subtract_and_shift() {
    let mut set = Bitboard::FULL - Bitboard::LIGHT;
    assert!(set == Bitboard::DARK && set - Square::H1 == set);
    set -= Square::A1;
    assert_eq!(set.count(), 31);
    set = Square::H1.into();
    assert_eq!([set << 1, set >> 7], [Square::A2.into(), Square::A1.into()]);
    assert_eq!([set << 64, set >> 8, set >> u32::MAX], [Bitboard::EMPTY; 3]);
    set <<= 16;
    set >>= 8;
    assert_eq!(set, Square::H2.into());
}

#[test]
fn squares_have_names_and_colours() {
    for square in Square::ALL {
        assert_eq!(square.to_string().parse(), Ok(square));
        assert_eq!(square.is_light(), Bitboard::LIGHT.contains(square));
    }
    assert!(Square::H1.is_light());
    for name in ["", "e", "i1", "a9", "a0", "e44", "é"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
}
