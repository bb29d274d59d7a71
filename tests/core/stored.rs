//! What users may store: packed forms, hashes, book keys and serde's games.
//!
//! The numbers and texts here are promises. If one of these tests fails, mend the code.

use std::collections::HashSet;

use tabiya::{
    CastlingSide, Color, Game, Move, Piece, Position, Role, Setup, SetupError, Square, UnpackError,
    attacks,
};

use crate::{START, position, random::positions};

#[test]
fn hashes_and_packed_positions_never_change() {
    for (fen, hash, packed) in [
        (
            START,
            "918cdfe2540e4030",
            "ffff00000000ffff1c4225c100000000666666667ca88bc70000000001000000",
        ),
        (
            "r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 300",
            "45944a85dc05414d",
            "9100001800000091536ccd9e000000000000000000000000000000002c010000",
        ),
        (
            "1r2k1r1/2q2n2/3b4/8/8/4B3/1Q3N2/2R1K2R w Cg - 70000 80000",
            "323ab0d8e1db8d3c",
            "94221000000824525c4321a897cb000000000000000000007011010080380100",
        ),
    ] {
        let position = position(fen);
        assert_eq!(position.zobrist().to_string(), hash);
        assert_eq!(position.pack().map(|byte| format!("{byte:02x}")).concat(), packed);
    }
}

#[test]
fn packed_moves_never_change() {
    let position = position("1n2k3/P7/8/3pP3/8/2N5/1B4PQ/R3K2R w KQ d6");
    let kinds = "g3 Nb5 Ba3 Rb1 Qh5 Kd1 g4 exd6 O-O O-O-O a8=N a8=B axb8=R a8=Q";
    let packed = kinds.split(' ').map(|text| position.parse_move(text).unwrap().pack());
    let expected = [
        0x1396, 0x24a1, 0x3250, 0x4001, 0x53e7, 0x6103, 0x739e, 0x892b, 0x9106, 0xa102, 0xbc38,
        0xcc38, 0xdc39, 0xec38,
    ];
    assert_eq!(packed.collect::<Vec<_>>(), expected);
}

/// A position in which `us` might play `mv`, with the enemy king on `refuge`.
fn stage(mv: Move, us: Color, refuge: Square, rook: Square) -> Option<Position> {
    let mut setup = Setup { turn: us, ..Setup::empty() };
    let mut put = |square, color, role| setup.board.set(square, Some(Piece::new(color, role)));
    put(refuge, !us, Role::King);
    if mv.role() != Role::King {
        put(refuge.flip_vertical(), us, Role::King);
    }
    put(mv.from(), us, mv.role());
    if mv.castling_side().is_some() {
        put(rook, us, Role::Rook);
        setup.castling_rooks = rook.into();
    } else if mv.is_en_passant() {
        put(Square::new(mv.to().file(), mv.from().rank()), !us, Role::Pawn);
        setup.en_passant = Some(mv.to());
    } else if mv.role() == Role::Pawn && attacks::pawn(us, mv.from()).contains(mv.to()) {
        put(mv.to(), !us, Role::Knight);
    }
    setup.try_into().ok()
}

#[test]
fn exactly_the_moves_that_can_be_legal_unpack() {
    let unpacked: HashSet<Move> = (0..=u16::MAX).filter_map(Move::unpack).collect();
    for &mv in &unpacked {
        let corner = if mv.castling_side() == Some(CastlingSide::King) { 7 } else { 0 };
        let rook = Square::ALL[8 * mv.from().rank().index() + corner];
        let is_legal = |us, refuge| stage(mv, us, refuge, rook).is_some_and(|it| it.is_legal(mv));
        assert!(
            Color::ALL.iter().any(|&us| Square::ALL.iter().any(|&at| is_legal(us, at))),
            "{mv:?}"
        );
    }
    // Knights, bishops, rooks, queens and kings; then for each colour the pawns and castling.
    let pieces = 336 + 560 + 896 + 1456 + 420;
    assert_eq!(unpacked.len(), pieces + 2 * (5 * 22 + 8 + 14 + 4 * 22 + 2 * 7));
    for mv in positions().iter().flat_map(Position::legal_moves) {
        assert_eq!(Move::unpack(mv.pack()), Some(mv));
    }
}

#[test]
fn positions_survive_packing_and_other_bytes_are_refused() {
    let (mut accepted, mut refused) = (0, 0);
    for (index, position) in positions().iter().enumerate() {
        let mut bytes = position.pack();
        assert_eq!(Position::unpack(bytes), Ok(*position));
        bytes[index / 8 % 32] ^= 1 << (index % 8);
        match Position::unpack(bytes) {
            Ok(other) => {
                assert_eq!(other.pack(), bytes);
                assert_eq!(other.repeats(position), index / 8 % 32 >= 24, "{position}");
                accepted += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(accepted > 1000 && refused > 1000);
    let no_king = UnpackError::Unplayable(SetupError::NoKing(Color::White));
    assert_eq!(Position::unpack([0; 32]), Err(no_king));
    assert_eq!(Position::unpack([0xff; 32]), Err(UnpackError::Malformed));
}

#[test]
fn random_games_are_legal_and_follow_their_seed() {
    let games: Vec<Game> =
        (0..20).map(|seed| Game::random(Position::default(), 400, seed)).collect();
    for game in &games {
        let mut replayed = Game::default();
        for &mv in game.moves() {
            assert_eq!(replayed.outcome(), None);
            replayed.play(mv).unwrap();
        }
        assert!(game.moves().len() == 400 || game.outcome().is_some());
    }
    assert!(games.iter().any(|game| game.outcome().is_some()));
    assert_eq!(Game::random(Position::default(), 9, 3).moves(), &games[3].moves()[..9]);
    let distinct: HashSet<Position> = (0..100).map(Position::random).collect();
    assert!(distinct.len() > 95 && distinct.iter().all(Position::has_legal_moves));
}

#[cfg(feature = "book")]
mod book {
    use tabiya::book::{Book, BookMove, key};

    use super::*;

    /// The keys are python-chess's.
    #[test]
    fn a_forbidden_en_passant_capture_counts_in_the_key() {
        for (before, text, after, expected) in [
            (
                "7k/2p5/8/K2P3r/8/8/8/8 b",
                "c5",
                "7k/8/8/K1pP3r/8/8/8/8 w - c6",
                0x31e3_0644_7b4f_e2ae,
            ),
            (
                "4r2k/3p4/8/4P3/8/8/8/4K3 b",
                "d5",
                "4r2k/8/8/3pP3/8/8/8/4K3 w - d6",
                0xccc1_0c96_ec17_72c4,
            ),
            (
                "4b2k/3p4/8/4P3/K7/8/8/8 b",
                "d5",
                "4b2k/8/8/3pP3/K7/8/8/8 w - d6",
                0x7240_ae56_cf0d_a6b6,
            ),
            (
                "7k/3p4/8/P7/8/8/8/4K3 b",
                "d5",
                "7k/8/8/P2p4/8/8/8/4K3 w - d6",
                0x2d22_1066_a21f_522d,
            ),
        ] {
            let played = position(before).after(position(before).parse_move(text).unwrap());
            assert_eq!([key(&played), key(&position(after))], [expected; 2], "{after}");
            assert_eq!(played.en_passant(), None);
            assert_eq!(played, position(&played.to_string()));
            let later = played.after(played.legal_moves()[0]);
            assert_eq!(key(&later), key(&position(&later.to_string())));
        }
    }

    #[test]
    fn a_written_book_holds_its_moves() {
        let position = position("4k3/P7/8/8/8/8/8/4K2R w K -");
        let filed = |text| BookMove::new(&position, position.parse_move(text).unwrap());
        let moves = [("O-O", 2), ("a8=N", 60_000), ("O-O", 3), ("a8=N", 60_000)];
        let book = Book::from_moves(moves.map(|(text, weight)| (filed(text), weight))).unwrap();
        let key = key(&position).to_be_bytes();
        let rests = [[0x1c, 0x38, 0xff, 0xff, 0, 0, 0, 0], [0x01, 0x07, 0, 5, 0, 0, 0, 0]];
        assert_eq!(book.as_bytes(), [key, rests[0], key, rests[1]].concat());
        assert_eq!(book.entries(&position).len(), 2);
        assert_eq!(
            Book::from_moves([]).unwrap_err().to_string(),
            "there is no move to put in the book"
        );
    }
}

#[cfg(feature = "serde")]
mod serde {
    use serde_json::{from_str, to_string};
    use tabiya::{DrawReason, Outcome, WinReason};

    use super::*;

    const FIRST_FORMAT: &str = r#"{"version":1,"start":"4k3/P7/8/8/8/8/8/4K2R w K - 0 1","moves":["e1g1","e8e7","a7a8q"]}"#;

    #[test]
    fn the_first_format_still_opens() {
        let game: Game = from_str(FIRST_FORMAT).unwrap();
        assert_eq!(game.position().to_string(), "Q7/4k3/8/8/8/8/8/5RK1 b - - 0 2");
        assert_eq!(to_string(&game).unwrap(), FIRST_FORMAT);
        let outcomes =
            [Outcome::Win(Color::White, WinReason::Timeout), Outcome::Draw(DrawReason::FiftyMoves)];
        let text = r#"[{"win":["white","timeout"]},{"draw":"fifty-moves"}]"#;
        assert_eq!(to_string(&outcomes).unwrap(), text);
        assert_eq!(from_str::<[Outcome; 2]>(text).unwrap(), outcomes);
    }

    #[test]
    fn games_survive_json() {
        for (start, seed) in positions().iter().step_by(40).zip(0..) {
            let game = Game::random(*start, 30, seed);
            assert_eq!(from_str::<Game>(&to_string(&game).unwrap()).unwrap(), game);
        }
    }

    #[test]
    fn a_wrong_game_is_refused_with_its_cause() {
        for (right, wrong, cause) in [
            ("e8e7", "e8f7", "ply 2, e8f7, is illegal: "),
            (":1,", ":2,", "the game has format version 2"),
            ("4k3", "8", "black has no king"),
        ] {
            let error = from_str::<Game>(&FIRST_FORMAT.replace(right, wrong)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_game_keeps_its_null_moves_and_the_chess960_rights_of_0_2() {
        let stored = r#"{"version":1,"start":"4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1","moves":["0000","e8e7","e1b1"]}"#;
        let game: tabiya::Game = serde_json::from_str(stored).unwrap();
        assert_eq!(game.position().to_string(), "8/4k3/8/8/8/8/8/2KR4 b - - 3 2");
        assert_eq!(serde_json::to_string(&game).unwrap(), stored.replace(" Q ", " B "));
    }
}
