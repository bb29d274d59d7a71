//! A save is refused, or gives a match that can be played on and comes back from its own save.

#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use start_error::StartError;
use tabiya::{Color, pgn::VariantTree, play::VariantMatch};

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../src/cli/play/record/save.rs"]
mod save;
#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../src/cli/play/start_error.rs"]
mod start_error;

fn read_save(bytes: &[u8]) -> Option<VariantMatch> {
    Some(save::read_save("game.pgn".as_ref(), bytes).ok()??.game)
}

fuzz_target!(|bytes: &[u8]| {
    let Some(mut game) = read_save(bytes) else { return };
    check(&game);
    if let Some(&mv) = game.position().legal_moves().first() {
        game.elapse(Duration::from_millis(1));
        if game.play(mv).is_ok() {
            check(&game);
        }
    }
    while game.undo().is_ok() {}
    check(&game);
});

fn check(game: &VariantMatch) {
    let text = VariantTree::from(game).to_string();
    let read = read_save(text.as_bytes()).expect(&text);
    assert_eq!(read.game().moves(), game.game().moves());
    assert_eq!((read.position(), read.time_controls()), (game.position(), game.time_controls()));
    for color in Color::ALL {
        assert_eq!(read.player(color).name, game.player(color).name);
    }
    // A finished game is archived as it is, and never written again.
    if game.outcome().is_none() {
        assert_eq!(VariantTree::from(&read).to_string(), text);
    }
}
