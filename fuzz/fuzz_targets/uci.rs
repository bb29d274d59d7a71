//! Any commands end without a hang, in printable lines, with one `bestmove` for each search.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

const COMMANDS: &str =
    "uci isready setoption ucinewgame position go stop ponderhit d debug register quit";

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let (mut input, mut searches) = (Vec::new(), 0);
    for line in bytes.split(|byte| b"\n\r".contains(byte)) {
        let text = String::from_utf8_lossy(line);
        let words: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        if is_costly(&words) {
            return Corpus::Reject;
        }
        input.extend(line);
        match words.iter().find(|&&word| COMMANDS.split(' ').any(|command| command == word)) {
            Some(&"go") if !words.contains(&"perft") => {
                searches += 1;
                input.extend(b" nodes 200");
            }
            Some(&"go") => input.extend(b" perft 2"),
            Some(&"quit") => break,
            _ => {}
        }
        input.push(b'\n');
    }
    let mut output = Vec::new();
    tabiya::uci::serve(&input[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|it: char| it.is_control() && it != '\n'));
    assert_eq!(output.lines().filter(|line| line.starts_with("bestmove ")).count(), searches);
    Corpus::Keep
});

/// Whether an option would open a file, or take much memory or many threads.
fn is_costly(words: &[&str]) -> bool {
    let line = words.concat().to_lowercase();
    let is_large = words.last().and_then(|word| word.parse::<u32>().ok()).is_some_and(|it| it > 4);
    line.contains("bookfile")
        || line.contains("syzygypath")
        || is_large && (line.contains("hash") || line.contains("threads"))
}
