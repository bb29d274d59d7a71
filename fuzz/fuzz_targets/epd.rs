//! An EPD line that is accepted is written as one line, which reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{Epd, EpdReader};

fuzz_target!(|text: &str| {
    for line in EpdReader::new(text.as_bytes()) {
        match line.unwrap().epd {
            Ok(epd) => assert!(epd.moves("bm").is_ok()),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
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
