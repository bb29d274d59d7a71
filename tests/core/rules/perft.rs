use std::{env, fs};

use tabiya::{CastlingStyle, Position, perft};

#[test]
fn known_counts() {
    let lines = include_str!("../../data/perft.txt").lines().filter(|line| !line.starts_with('#'));
    for (fen, counts) in lines.filter_map(|line| line.split_once(';')) {
        for (depth, count) in (0..).zip(["1"].into_iter().chain(counts.split_whitespace())) {
            assert_eq!(perft(&crate::position(fen), depth).to_string(), count, "{fen}");
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn published_suites() {
    const MOST_LEAVES: u64 = 3_000_000;
    let data = env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set");
    let mut checked = 0;
    for file in fs::read_dir(format!("{data}/perft")).unwrap() {
        let mut position = Position::default();
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            if let Some(fen) = line.strip_prefix("epd ") {
                position = Position::from_fen(fen, CastlingStyle::Chess960).unwrap();
            } else if let Some(numbers) = line.strip_prefix("perft ") {
                let (depth, count) = numbers.split_once(' ').unwrap();
                let count: u64 = count.parse().unwrap();
                if count <= MOST_LEAVES {
                    assert_eq!(perft(&position, depth.parse().unwrap()), count, "{position}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 3000, "only {checked} counts were found");
}
