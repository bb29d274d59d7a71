use tabiya::analysis::{Duplicates, Sameness};

use crate::ask;

/// How many of the games are kept, and how many of the others had something of their own.
fn kept_and_merged(games: [&str; 2]) -> (u64, u64) {
    let mut duplicates = Duplicates::new(Default::default()).unwrap();
    for game in games {
        let text = format!("[White \"Ada\"]\n[Black \"Tobin\"]\n{game} 1-0\n\n");
        duplicates.add(ask(&text, |it| Sameness::Game.likeness(it)).unwrap(), &text).unwrap();
    }
    let counts = duplicates.finish(|_, _| Ok(())).unwrap();
    (counts.kept, counts.merged)
}

#[test]
fn the_spacing_of_clocks_and_evaluations_does_not_count() {
    let tidy = "1. e4 { [%eval 0.17] [%clk 0:05:00] } e5 {[%clk 0:04:59]}";
    let loose = "1. e4 {[%clk\n0:05:00][%eval  0.17]} e5 {  [%clk 0:04:59 ]}";
    assert_eq!(kept_and_merged([tidy, loose]), (1, 0));
    assert_eq!(kept_and_merged([tidy, &tidy.replace("0.17", "0.18")]), (2, 0));
    assert_eq!(kept_and_merged([tidy, &tidy.replace("04:59", "04:58")]), (2, 0));
}

#[test]
fn a_tag_that_the_kept_copy_lacks_is_merged_into_it() {
    let [elo, eco] = ["[WhiteElo \"1800\"]\n1. e4", "[ECO \"B00\"]\n1. e4"];
    assert_eq!(kept_and_merged([elo, eco]), (1, 1));
    assert_eq!(kept_and_merged([elo, "[whiteelo \"1810\"]\n1. e4"]), (1, 0));
}
