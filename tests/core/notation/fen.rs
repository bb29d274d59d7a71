use tabiya::{Bitboard, CastlingStyle, FenError, Position, Rank, Setup, SetupError, Square};

use crate::{START, position};

#[test]
fn fens_as_people_write_them() {
    for line in include_str!("../../data/fen.tsv").lines() {
        let [text, expected, why] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {line}");
        };
        let found = text.parse::<Position>().map_or("ERROR".into(), |it| it.to_string());
        assert_eq!(found, expected, "{why}");
    }
}

#[test]
fn wrapping_from_other_programs_is_ignored() {
    for text in
        [format!("\"{START}\""), format!("\u{feff}{START}\r\n"), START.replace(' ', "\u{a0}")]
    {
        assert_eq!(position(&text), Position::default(), "{text:?}");
    }
}

#[test]
fn errors_name_the_cause() {
    for (text, expected) in [
        (" ", "the FEN is empty"),
        ("8/8 w", "the board needs 8 ranks, but has 2"),
        ("4k3/8/8/8/8/7/8/4K3 w", "rank 3 needs 8 files, but has 7"),
        ("4k3/8/8/8/8/8/8/4K2S w", "'S' is neither a piece letter nor a digit from 1 to 8"),
        ("4k3/8/8/8/8/8/8/4K3", "the side to move is missing: add w or b after the board"),
        ("4k3/8/8/8/8/8/8/4K3 s", "the side to move is \"s\", not w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "'Z' is not a castling letter"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "the en passant field \"e9\" is not a square"),
        ("4k3/8/8/8/8/8/8/4K3 w - e5", "the en passant square e5 is not on rank 3 or 6"),
        ("4k3/8/8/8/8/8/8/4K3 w - e3", "the en passant square e3 contradicts the side to move"),
        (
            "4k3/8/8/8/8/8/8/4K3 w - - -1",
            "the move counter \"-1\" is not a number from 0 to 4294967295",
        ),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4", "unexpected text after the position: \"e4\""),
        ("8/8/8/8/8/8/8/4K3 w", "black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "white has more than one king"),
        ("4k3/8/8/8/8/8/PPPPPPPP/NNNNKNNN b", ""),
        ("4k3/8/8/8/8/P7/PPPPPPPP/NNNNKNNN b", "white has more than sixteen men"),
        ("8/8/8/8/8/8/4k3/4K3 w", "black is in check but is not to move"),
        ("4k3/8/8/8/8/8/8/p3K3 w", "a pawn stands on a back rank, on a1"),
    ] {
        let found = text.parse::<Position>().err().map(|cause| cause.to_string());
        assert_eq!(found.unwrap_or_default(), expected, "{text}");
    }
}

#[test]
fn either_reading_of_castling_can_be_forced() {
    let rooks = |fen, style| Position::from_fen(fen, style).unwrap().castling_rooks();
    let shuffled = "4k3/8/8/8/8/8/8/1R2K2R w KQ -";
    assert_eq!(rooks(shuffled, CastlingStyle::Standard), Square::H1.into());
    assert_eq!(rooks(shuffled, CastlingStyle::Chess960), Bitboard::from(Square::B1) | Square::H1);
    assert!(position(&shuffled.replace("KQ", "HB")).needs_chess960());
    assert!(!Position::default().needs_chess960());

    let castled = "4k3/8/8/8/8/8/8/R4RK1 w KQ -";
    assert_eq!(position(castled).castling_rooks(), Bitboard::EMPTY);
    assert_eq!(rooks(castled, CastlingStyle::Chess960), Square::A1.into());
}

#[test]
fn a_setup_cannot_castle_with_anything_else() {
    let setup = Setup { castling_rooks: Square::B1.into(), ..Position::default().into() };
    assert_eq!(Position::try_from(setup), Err(SetupError::CastlingRook(Square::B1)));
}

#[test]
fn counters_stop_at_their_limit() {
    let last = position("4k3/8/8/8/8/8/8/4K3 b - - 4294967295 4294967295");
    let next = last.after(last.legal_moves()[0]);
    assert_eq!((next.halfmove_clock(), next.fullmove_number()), (u32::MAX, u32::MAX));
}

#[test]
fn a_rank_is_exactly_eight_pieces_and_gaps() {
    let read = |rank: &str| format!("k7/8/8/8/{rank}/8/8/7K w").parse::<Position>();
    for character in '\0'..='\u{17f}' {
        assert_eq!(read(&format!("2{character}5")).is_ok(), "PNBRQpnbrq1".contains(character));
    }
    for (rank, files) in [("", 0), ("7", 7), ("8p", 9), ("78", 15), ("88", 16), ("888", 24)] {
        assert_eq!(read(rank), Err(FenError::RankLength(Rank::Fourth, files)));
    }
    assert_eq!(read("44"), read("8"));
}

#[test]
fn a_setup_is_read_and_written_without_the_rules() {
    for fen in [
        START,
        "8/8/8/8/8/8/8/8 b - e5 7 0",
        "pppppppp/8/8/8/8/8/8/KK5P w - - 0 1",
        "4k3/8/8/8/8/8/8/RR2K2R w HB - 0 1",
    ] {
        let setup: Setup = fen.parse().unwrap();
        assert_eq!(setup.to_string(), fen);
        assert_eq!(Position::try_from(setup).map_err(FenError::from), fen.parse());
    }
    assert_eq!("8/8 w".parse::<Setup>(), Err(FenError::RankCount(2)));
    let crowded = format!("{} w - e3 0 1", ["RRRRKrrr"; 8].join("/")).parse().unwrap();
    let longest = Setup { castling_rooks: !Bitboard::EMPTY, ..crowded }.to_string();
    assert!(longest.ends_with(" w HGFEDCBAhgfedcba e3 0 1"), "{longest}");
}

#[test]
fn the_longest_and_the_shortest_fen_are_written_whole() {
    let ranks = format!("rrrrrrrr/{}RRRRRRRR", "pPnNbBqQ/".repeat(6));
    let mut setup: Setup = format!("{ranks} b").parse().unwrap();
    setup.castling_rooks = Bitboard::from(Rank::First) | Rank::Eighth;
    (setup.en_passant, setup.halfmove_clock, setup.fullmove_number) =
        (Some(Square::E3), u32::MAX, 1_000_000_000);
    assert_eq!(setup.to_string(), format!("{ranks} b HGFEDCBAhgfedcba e3 4294967295 1000000000"));
    let empty = "8/8/8/8/8/8/8/8 w - - 0 1";
    assert_eq!(empty.parse::<Setup>().unwrap().to_string(), empty);
}

#[test]
fn a_stale_right_is_dropped_and_chess960_rights_read_back() {
    for (fen, chess960) in [
        ("2k5/2p5/8/8/8/8/8/R5K1 w Q - 0 1", "A"),
        ("4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1", "B"),
        ("r4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 1", "HAha"),
    ] {
        assert!(fen.parse::<Position>().unwrap().castling_rooks().is_empty(), "{fen}");
        let position = Position::from_fen(fen, tabiya::CastlingStyle::Chess960).unwrap();
        assert_eq!(position.to_string().split(' ').nth(2), Some(chess960));
        assert_eq!((position.to_string().parse(), &*position.x_fen()), (Ok(position), fen));
    }
}

#[test]
fn checks_and_material_show_positions_that_no_game_reaches() {
    use tabiya::{Color, Game, Unreachable::*};
    for (fen, cause) in [
        ("4k3/8/8/8/1b5b/4r3/8/4K3 w", Some(Checks)),
        ("4k3/8/8/8/8/3n4/5p2/4K3 w", Some(Checks)),
        ("4k3/8/8/8/8/8/8/r3K2r w", Some(Checks)),
        ("4k3/8/8/8/1b6/4r3/8/4K3 w", None),
        ("4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w", Some(Material(Color::White))),
        ("qq2k3/pppppppp/8/8/8/8/8/4K3 w", Some(Material(Color::Black))),
        ("qq2k3/ppppppp1/8/8/8/8/8/4K3 w", None),
    ] {
        assert_eq!(position(fen).unreachable(), cause, "{fen}");
    }
    for seed in 0..200 {
        let game = Game::random(Position::default(), 300, seed);
        assert_eq!(game.positions().iter().find(|it| it.unreachable().is_some()), None);
    }
}
