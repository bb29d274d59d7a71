use tabiya::{CastlingStyle, MoveError};

use crate::{START, position};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";

#[test]
fn moves_as_people_type_them() {
    let promotes = "1r2k3/P7/8/8/8/8/8/4K3 w - -";
    let pawn_or_bishop = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - -";
    for (fen, texts, san) in [
        (START, &["e4", "E4", "e2e4", "e2-e4", "E2 E4", "e2–e4", "Pe4", " e4!? "][..], "e4"),
        (START, &["Nf3", "nf3", "NF3", "Ngf3", "Ng1-f3", "g1f3", "♘f3", "♞f3", "Nf3+"], "Nf3"),
        (START, &["b4", "B4", "b2b4", "B2B4", "B2-B4"], "b4"),
        (START, &["b1c3", "B1C3"], "Nc3"),
        (CASTLES, &["O-O", "0-0", "o-o", "OO", "e1g1", "e1h1", "O–O"], "O-O"),
        (CASTLES, &["O-O-O", "0-0-0", "ooo", "e1c1", "e1a1"], "O-O-O"),
        (CASTLES, &["Rxa8", "Ra8", "R:a8", "R×a8", "RXA8"], "Rxa8+"),
        (promotes, &["a8=Q", "a8Q", "a8q", "a7a8q", "a8(Q)", "a8/Q"], "a8=Q"),
        (promotes, &["axb8=B", "ab8b", "a7b8b"], "axb8=B"),
        (pawn_or_bishop, &["bxc3", "bc3", "b2c3"], "bxc3"),
        (pawn_or_bishop, &["Bxc3", "Bc3", "d2c3"], "Bxc3"),
        (pawn_or_bishop, &["be3", "BE3"], "Be3"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", &["exd6", "exd6 e.p.", "ed6", "e5d6"], "exd6"),
    ] {
        let position = position(fen);
        for text in texts {
            let found = position.parse_move(text).map(|mv| position.san(mv).to_string());
            assert_eq!(found.as_deref(), Ok(san), "{text}");
        }
    }
}

#[test]
fn other_text_is_never_repaired_into_a_move() {
    for text in ["", "Sf3", "e", "e9", "e2e4e5", "hello", "O", "0000", "e4 e5 Nf3"] {
        assert!(matches!(position(START).parse_move(text), Err(MoveError::Syntax(_))), "{text}");
    }
}

#[test]
fn san_says_just_enough() {
    let queens = "8/8/7k/8/Q2Q4/8/Q7/4K3 w - -";
    for (fen, uci, san, long) in [
        (queens, "d4c4", "Qdc4", "Qd4-c4"),
        (queens, "a2b3", "Q2b3", "Qa2-b3"),
        (queens, "a4c4", "Qa4c4", "Qa4-c4"),
        ("4k3/8/8/8/1b6/2N5/8/4K1N1 w - -", "g1e2", "Ne2", "Ng1-e2"),
        ("1r5k/P5pp/8/8/8/8/8/4K3 w - -", "a7b8r", "axb8=R#", "a7xb8=R#"),
        ("5k2/8/8/8/8/8/8/4K2R w K -", "e1g1", "O-O+", "O-O+"),
    ] {
        let position = position(fen);
        let mv = position.parse_move(uci).unwrap();
        assert_eq!(position.san(mv).to_string(), san);
        assert_eq!(position.long_algebraic(mv).to_string(), long);
    }
}

#[test]
fn uci_castling_follows_the_style() {
    for (fen, standard, chess960) in
        [(CASTLES, "e1g1", "e1h1"), ("4k3/8/8/8/8/8/8/5K1R w H -", "f1h1", "f1h1")]
    {
        let position = position(fen);
        let mv = position.parse_move("O-O").unwrap();
        assert_eq!(position.uci(mv, CastlingStyle::Standard).to_string(), standard);
        assert_eq!(position.uci(mv, CastlingStyle::Chess960).to_string(), chess960);
    }
}
