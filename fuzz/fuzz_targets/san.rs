//! The first line is a FEN and each other line a move, which is refused or is legal in every notation.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{CastlingStyle, Language, Move, Position, San, UciMove};

fuzz_target!(|text: &str| {
    let mut position: Position =
        text.lines().next().and_then(|fen| fen.parse().ok()).unwrap_or_default();
    for line in text.lines() {
        if let Ok(san) = line.parse::<San>() {
            assert_eq!(
                san.to_string().parse::<San>().map(|it| it.to_move(&position)),
                Ok(san.to_move(&position))
            );
        }
        for language in Language::all() {
            if let Ok(mv) = position.parse_move_in(line, language) {
                let text = position.san(mv).in_language(language).to_string();
                assert_eq!(position.parse_move_in(&text, language), Ok(mv));
            }
        }
        match position.parse_move(line) {
            Ok(mv) => {
                check(&position, mv);
                position.play(mv).unwrap();
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});

fn check(position: &Position, mv: Move) {
    assert!(position.legal_moves().contains(&mv));
    assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
    for text in [position.san(mv), position.long_algebraic(mv)].map(|san| san.to_string()) {
        assert_eq!(text.parse::<San>().unwrap().to_move(position), Ok(mv));
        assert_eq!(position.parse_move(&text), Ok(mv));
    }
    for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
        let text = position.uci(mv, style).to_string();
        assert_eq!(text.parse::<UciMove>().unwrap().to_move(position), Ok(mv));
        assert_eq!(position.parse_move(&text), Ok(mv));
    }
}
