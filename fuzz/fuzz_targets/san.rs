//! The first line is a FEN and each other line a move, which is refused or is legal in every notation.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    CastlingStyle, Language, Move, Position, San, UciMove,
    variant::{Rules, VariantPosition, VariantSan, VariantUci},
};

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
    Rules::all().for_each(|rules| play_variant(rules, text));
});

fn play_variant(rules: Rules, text: &str) {
    let fen = text.lines().next().unwrap_or_default();
    let mut position = VariantPosition::from_fen(fen, rules, None).unwrap_or(rules.start());
    for line in text.lines() {
        if let Ok(san) = line.parse::<VariantSan>() {
            let again = san.to_string().parse::<VariantSan>();
            assert_eq!(again.map(|it| it.to_move(&position)), Ok(san.to_move(&position)));
        }
        let _ = position.parse_move_in(line, Language::Russian);
        match position.parse_move(line) {
            Ok(mv) => {
                assert!(position.legal_moves().contains(&mv));
                for san in [position.san(mv), position.long_algebraic(mv)] {
                    assert_eq!(
                        san.to_string().parse::<VariantSan>().unwrap().to_move(&position),
                        Ok(mv)
                    );
                }
                let uci = position.uci(mv).to_string();
                assert_eq!(uci.parse::<VariantUci>().unwrap().to_move(&position), Ok(mv));
                position.play(mv).unwrap();
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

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
