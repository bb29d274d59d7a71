//! Every way through a game agrees, and what is written is valid and formats to itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::pgn::{FormatOptions, RawGame, Reader};

fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    while let Ok(Some(game)) = reader.next_game() {
        check(&game);
    }
});

fn check(game: &RawGame<'_>) {
    let mut plies = 0;
    let end = game.replay(|position, ply| {
        assert!(ply.to_move().is_none_or(|mv| position.is_legal(mv)));
        plies += 1;
    });
    let checked = game.check(drop);
    assert_eq!(game.departures().err(), checked.clone().err());
    assert_eq!(checked, end.clone().map(|_| plies));
    let Ok(end) = end else { return };
    let tree = game.tree().unwrap();
    assert_eq!((*tree[tree.end()].position(), tree.result()), (end, game.result()));
    for node in tree.mainline() {
        std::hint::black_box((tree[node].annotations().clock(), tree[node].annotations().eval()));
    }

    let mut stripping = FormatOptions::default();
    (stripping.strip_clocks, stripping.strip_variations) = (true, true);
    for text in
        [formatted(game, &FormatOptions::default()), formatted(game, &stripping), tree.to_string()]
    {
        let mut reader = Reader::new(text.as_bytes());
        let again = reader.next_game().expect(&text).expect(&text);
        assert_eq!((again.replay(|_, _| {}), again.result()), (Ok(end), game.result()), "{text}");
        assert_eq!(formatted(&again, &FormatOptions::default()), text);
        assert!(reader.next_game().unwrap().is_none(), "{text}");
    }
}

fn formatted(game: &RawGame<'_>, options: &FormatOptions) -> String {
    let mut text = Vec::new();
    game.format(options, &mut text, drop).unwrap();
    String::from_utf8(text).unwrap()
}
