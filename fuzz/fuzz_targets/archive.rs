//! Any file, however it is packed or encoded, comes out as UTF-8 or is refused as invalid data.

#![no_main]

use std::io::{ErrorKind, Read};

use libfuzzer_sys::fuzz_target;
use tabiya::toolkit::Input;

const MOST_BYTES: usize = 1 << 18;

fuzz_target!(|bytes: &[u8]| {
    let mut text = Vec::new();
    let input = Input::new(bytes);
    match input.and_then(|input| input.take(MOST_BYTES as u64).read_to_end(&mut text)) {
        Ok(length) => assert!(length == MOST_BYTES || str::from_utf8(&text).is_ok()),
        Err(error) => assert_eq!(error.kind(), ErrorKind::InvalidData, "{error}"),
    }
});
