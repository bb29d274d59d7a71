use tabiya::{CastlingStyle, Epd, Operation, Position, San, Setup, UciMove};

use crate::random::{Composed, Mangled, Played, check, samples};

macro_rules! for_random_positions {
    ($property:ident) => {
        check(30, (|Played(all)| all.iter().for_each($property)) as fn(Played));
        check(1000, (|Composed(all)| all.iter().for_each($property)) as fn(Composed));
    };
}

#[test]
fn positions_survive_fen_and_epd() {
    fn property(&position: &Position) {
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(position.shredder_fen().parse(), Ok(position));
        let epd = Epd { position, operations: Vec::new() };
        assert_eq!(epd.to_string().parse(), Ok(epd));
    }
    for_random_positions!(property);
}

#[test]
fn moves_survive_every_notation() {
    fn property(position: &Position) {
        for mv in position.legal_moves() {
            for text in [position.san(mv), position.long_algebraic(mv)].map(|san| san.to_string()) {
                assert_eq!(text.parse::<San>().unwrap().to_move(position), Ok(mv), "{position}");
                assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position}");
            }
            for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
                let text = position.uci(mv, style).to_string();
                assert_eq!(
                    text.parse::<UciMove>().unwrap().to_move(position),
                    Ok(mv),
                    "{position}"
                );
                assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position}");
            }
        }
    }
    for_random_positions!(property);
}

#[test]
fn the_incremental_hash_equals_a_fresh_one() {
    fn property(position: &Position) {
        let successors = position.legal_moves().into_iter().map(|mv| position.after(mv));
        for next in successors.chain(position.after_null_move()) {
            assert_eq!(Position::try_from(Setup::from(next)).unwrap().zobrist(), next.zobrist());
            assert_ne!(next.zobrist(), position.zobrist());
        }
    }
    for_random_positions!(property);
}

#[test]
fn every_view_of_the_moves_agrees() {
    fn property(position: &Position) {
        let mut moves = position.legal_moves();
        assert_eq!(position.count_legal_moves(), moves.len());
        assert_eq!(position.has_legal_moves(), !moves.is_empty());
        assert!(moves.iter().all(|&mv| position.is_legal(mv)));
        moves.retain(|mv| position.captured(mv).is_some());
        assert_eq!(position.legal_captures(), moves);
        assert_eq!(position.after_null_move().is_none(), position.is_check());
    }
    for_random_positions!(property);
}

#[test]
fn epd_operands_survive_quoting() {
    fn property(operand: String) {
        let operands = vec![operand.replace(char::is_control, "")];
        let operation =
            |opcode: &str| Operation { opcode: opcode.into(), operands: operands.clone() };
        let epd =
            Epd { position: Position::default(), operations: ["c0", "x"].map(operation).into() };
        assert_eq!(epd.to_string().parse(), Ok(epd));
    }
    check(1000, property as fn(String));
}

/// Whatever a parser accepts, it must also read back from its own output. Says which accepted.
fn read_as_everything(text: &str) -> [bool; 5] {
    let position = text.parse::<Position>().inspect(|&position| {
        assert_eq!(position.to_string().parse(), Ok(position));
    });
    let epd = text.parse::<Epd>().inspect(|epd| {
        assert_eq!(epd.to_string().parse::<Epd>().map(|again| again.position), Ok(epd.position));
    });
    let san = text.parse::<San>().inspect(|&san| assert_eq!(san.to_string().parse(), Ok(san)));
    let uci = text.parse::<UciMove>().inspect(|&uci| assert_eq!(uci.to_string().parse(), Ok(uci)));
    let typed = Position::default().parse_move(text);
    match &typed {
        Ok(mv) => assert!(Position::default().is_legal(*mv)),
        Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
    }
    [position.is_ok(), epd.is_ok(), san.is_ok(), uci.is_ok(), typed.is_ok()]
}

#[test]
fn arbitrary_text_never_panics() {
    let lossy = samples(3000).map(|bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned());
    let mangled = samples(30_000).map(|Mangled(text)| text);
    let mut accepted = [0; 5];
    for text in lossy.chain(samples(3000)).chain(mangled) {
        for (count, is_read) in accepted.iter_mut().zip(read_as_everything(&text)) {
            *count += usize::from(is_read);
        }
    }
    assert!(accepted.iter().all(|&count| count >= 100), "too few texts get far: {accepted:?}");
}
