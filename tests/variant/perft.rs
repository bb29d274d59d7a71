use std::{env, fs};

use tabiya::variant::{Rules, perft};

use crate::position;

#[test]
fn counts_from_the_start() {
    for (rules, depth, leaves) in [
        (Rules::Standard, 5, 4_865_609),
        (Rules::Crazyhouse, 5, 4_888_832),
        (Rules::Atomic, 5, 4_864_979),
        (Rules::Antichess, 5, 2_732_672),
        (Rules::ThreeCheck, 5, 4_865_609),
        (Rules::KingOfTheHill, 5, 4_865_609),
        (Rules::Horde, 5, 265_223),
        (Rules::RacingKings, 4, 296_242),
    ] {
        assert_eq!(perft(&rules.start(), depth), leaves, "{rules}");
        assert_eq!(perft(&rules.start(), 0), 1);
    }
}

#[test]
fn standard_rules_give_the_standard_counts() {
    let lines = include_str!("../data/perft.txt").lines().filter(|line| !line.starts_with('#'));
    for (fen, counts) in lines.filter_map(|line| line.split_once(';')) {
        for (depth, count) in (1..=4).zip(counts.split_whitespace()) {
            assert_eq!(perft(&position(Rules::Standard, fen), depth).to_string(), count, "{fen}");
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn published_suites() {
    let data = env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set");
    let mut checked = 0;
    for file in fs::read_dir(format!("{data}/variant-perft")).unwrap() {
        let path = file.unwrap().path();
        let rules: Rules = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
        let mut start = rules.start();
        for line in fs::read_to_string(path).unwrap().lines() {
            if let Some(fen) = line.strip_prefix("epd ") {
                let style = Some(tabiya::CastlingStyle::Chess960);
                start = tabiya::variant::VariantPosition::from_fen(fen, rules, style).unwrap();
            } else if let Some(numbers) = line.strip_prefix("perft ") {
                let (depth, count) = numbers.split_once(' ').unwrap();
                assert_eq!(perft(&start, depth.parse().unwrap()).to_string(), count, "{start:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "only {checked} counts were found");
}
