//! Any bytes are refused as a packed position or move, or give one that packs to the same bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{Move, Position};

/// Places in a packed position, each with the bits to flip there.
type Damage = Vec<(u8, u8)>;

fuzz_target!(|input: (u16, Vec<u8>, Damage, [u8; 32], u16)| {
    let (number, choices, damage, bytes, bits) = input;
    let mut position = Position::chess960(number % 960).unwrap();
    for choice in choices {
        let moves = position.legal_moves();
        let Some(&mv) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        position.play_unchecked(mv);
    }
    assert_eq!(Position::unpack(position.pack()), Ok(position));
    // Few random bytes are a position, so a real one is also damaged a little at a time.
    let mut damaged = position.pack();
    check(damaged, bits);
    for (at, flips) in damage {
        damaged[usize::from(at) % damaged.len()] ^= flips;
        check(damaged, bits);
    }
    check(bytes, bits);
});

fn check(bytes: [u8; 32], bits: u16) {
    let Ok(position) = Position::unpack(bytes) else { return };
    assert_eq!(position.pack(), bytes);
    assert_eq!(position.shredder_fen().parse(), Ok(position));
    let moves = position.legal_moves();
    assert!(moves.iter().all(|&mv| Move::unpack(mv.pack()) == Some(mv)));
    if let Some(mv) = Move::unpack(bits) {
        assert_eq!(mv.pack(), bits);
        assert_eq!(position.is_legal(mv), moves.contains(&mv));
        assert_eq!(position.clone().play(mv).is_ok(), moves.contains(&mv));
    }
}
