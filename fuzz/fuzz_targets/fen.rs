//! A FEN that is accepted gives a position that survives writing, and so does each move from it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    CastlingStyle, FenError, Position, Setup,
    variant::{Rules, VariantPosition},
};

fuzz_target!(|text: &str| {
    if let Ok(setup) = text.parse::<Setup>() {
        assert_eq!(Position::try_from(setup).map_err(FenError::from), text.parse());
        assert_eq!(setup.to_string().parse::<Setup>().map(|read| read.board), Ok(setup.board));
    }
    let styles = [CastlingStyle::Standard, CastlingStyle::Chess960];
    for reading in
        styles.map(|style| Position::from_fen(text, style)).into_iter().chain([text.parse()])
    {
        match reading {
            Ok(position) => check(&position),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
    if let Ok(position) = text.parse::<Position>() {
        let general = VariantPosition::from_fen(text, Rules::Standard, None);
        assert_eq!(general.map(|it| it.to_standard()), Ok(Some(position)));
    }
    for rules in Rules::all() {
        for style in [None, Some(CastlingStyle::Chess960)] {
            match VariantPosition::from_fen(text, rules, style) {
                Ok(position) => check_variant(&position),
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
});

fn check_variant(position: &VariantPosition) {
    let read = |fen: String| VariantPosition::from_fen(&fen, position.rules, None);
    assert_eq!(read(position.to_string()), Ok(*position));
    assert_eq!(read(position.shredder_fen()), Ok(*position));
    let (mut moves, mut tried) = (position.legal_moves(), position.pseudo_legal_moves());
    tried.retain(|&mv| position.is_legal(mv));
    moves.sort();
    tried.sort();
    assert_eq!((moves.len(), &moves), (position.count_legal_moves(), &tried));
    assert!(!moves.is_empty() || position.outcome(1).is_some());
    assert!(position.faults().iter().all(|fault| !fault.to_string().is_empty()));
}

fn check(position: &Position) {
    assert_eq!(position.to_string().parse(), Ok(*position));
    assert_eq!(position.shredder_fen().parse(), Ok(*position));
    let moves = position.legal_moves();
    assert_eq!(moves.len(), position.count_legal_moves());
    assert_eq!(moves.is_empty(), !position.has_legal_moves());
    for mv in moves {
        assert!(position.is_legal(mv));
        let next = position.after(mv);
        assert!(next.to_string().parse::<Position>().unwrap().repeats(&next));
    }
}
