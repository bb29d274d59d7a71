//! Any text is refused as a flag's or a tag's value, or gives one that survives writing.

#![no_main]

use std::{
    fmt::{Debug, Display},
    str::FromStr,
};

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Material, Score, TimeControl,
    analysis::{Date, Facts, Query, TagEdits},
    diagram::Mark,
    pgn::{GameResult, Nag, Reader},
    variant::Rules,
};

const TAGS: [&str; 8] =
    ["White", "WhiteElo", "Date", "Round", "TimeControl", "Termination", "Variant", "ECO"];

fuzz_target!(|text: &str| {
    survives::<Date>(text);
    survives::<GameResult>(text);
    let _ = text.parse::<Mark>();
    survives::<Material>(text);
    survives::<Nag>(text);
    survives::<Rules>(text);
    survives::<Score>(text);
    survives::<TimeControl>(text);
    if let Some(control) = TimeControl::from_tag(text) {
        assert_eq!(TimeControl::from_tag(&control.to_tag()), Some(control));
    }
    if let Ok(edits) = TagEdits::default().unify_names(text) {
        assert!(edits.unused_names().iter().all(|name| !name.is_empty()));
    }

    let tags = TAGS.map(|name| format!("[{name} \"{text}\"]\n")).concat();
    let pgn = format!("{tags}\n1. e4 {{{text}}} e5 *");
    let mut reader = Reader::new(pgn.as_bytes());
    let Ok(Some(game)) = reader.next_game() else { return };
    let _ = Facts::of(&game);
    for flag in Query::FLAGS {
        if let Ok(query) = Query::from_flags([(flag, text)]) {
            let _ = query.filter().accepts(&game);
        }
    }
});

fn survives<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}
