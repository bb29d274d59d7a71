//! An EPD line that is accepted is written as one line, which reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::Epd;

fuzz_target!(|text: &str| {
    let epd = match text.parse::<Epd>() {
        Ok(epd) => epd,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let best_moves = epd.moves("bm").unwrap_or_default();
    assert!(best_moves.into_iter().all(|mv| epd.position.is_legal(mv)));
    let written = epd.to_string();
    assert!(!written.contains(char::is_control));
    let read: Epd = written.parse().unwrap();
    assert_eq!((read.position, read.to_string()), (epd.position, written));
    assert!(read == epd || text.contains(char::is_control));
});
