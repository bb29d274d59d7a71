//! Saves: their dates and names, and the files that hold them.

mod save;
#[cfg(test)]
pub(super) mod tests;

use tabiya::{pgn::VariantTree, play::VariantMatch};

pub(super) use self::save::{Saved, read_save, resume};
use super::StartError;

/// Dates a game that begins now.
pub(super) fn stamp(game: &mut VariantMatch) {
    if game.tags().is_empty() {
        let now = jiff::Zoned::now();
        let [date, time] = ["%Y.%m.%d", "%H:%M:%S"].map(|form| now.strftime(form).to_string());
        let roster = [("Event", "Casual game"), ("Site", "?"), ("Date", &date), ("Round", "-")];
        *game.tags_mut() = roster.into_iter().chain([("Time", time.as_str())]).collect();
    }
}

/// `2026-12-25-183000`, from as much of the date and time as is known.
pub(super) fn archive_name(game: &VariantMatch) -> String {
    let moment =
        ["Date", "Time"].map(|name| game.tags().get(name).unwrap_or_default().replace(':', ""));
    let numbers = moment.iter().flat_map(|text| text.split(|it: char| !it.is_ascii_digit()));
    let numbers: Vec<&str> = numbers.filter(|it| (1..=8).contains(&it.len())).take(4).collect();
    if numbers.is_empty() { "undated".to_owned() } else { numbers.join("-") }
}

pub(super) fn write(game: &VariantMatch) -> String {
    VariantTree::from(game).to_string()
}
