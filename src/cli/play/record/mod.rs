//! Saves: their dates and names, and the way back from PGN to a match.

mod files;
#[cfg(test)]
pub(super) mod tests;

use std::time::Duration;

pub(super) use files::{Saved, append, import, read_save};

use super::{
    Match, TimeControl,
    clock::{self, Clock},
    model::Computer,
    tree::{GENERATOR, NAME_TAGS, TIME_LEFT_TAGS},
};
use crate::{
    Color,
    engine::Elo,
    pgn::{GameTree, Node, Tags},
};

/// The tags that are written from the state of the match, or that further play makes untrue.
#[rustfmt::skip]
const CHANGING_TAGS: [&str; 21] = [
    "White", "Black", "Result", "Generator", "WhiteTimeLeft", "BlackTimeLeft", "Computer",
    "ComputerElo", "DrawOffer", "Variant", "SetUp", "FEN", "Termination",
    "PlyCount", "GameDuration", "GameEndTime", "EndDate", "EndTime", "CurrentPosition",
    "WhiteRatingDiff", "BlackRatingDiff",
];

/// Dates a game that begins now.
pub(super) fn stamp(game: &mut Match) {
    if game.tags.is_empty() {
        let now = jiff::Zoned::now();
        let [date, time] = ["%Y.%m.%d", "%H:%M:%S"].map(|form| now.strftime(form).to_string());
        let roster = [("Event", "Casual game"), ("Site", "?"), ("Date", &date), ("Round", "-")];
        game.tags = roster.into_iter().chain([("Time", time.as_str())]).collect();
    }
}

/// `2026-12-25-183000`, from as much of the date and time as is known.
pub(super) fn archive_name(game: &Match) -> String {
    let moment =
        ["Date", "Time"].map(|name| game.tags.get(name).unwrap_or_default().replace(':', ""));
    let numbers = moment.iter().flat_map(|text| text.split(|it: char| !it.is_ascii_digit()));
    let numbers: Vec<&str> = numbers.filter(|it| (1..=8).contains(&it.len())).take(4).collect();
    if numbers.is_empty() { "undated".to_owned() } else { numbers.join("-") }
}

pub(super) fn write(game: &Match) -> String {
    GameTree::from(game).to_string()
}

fn is_ours(tree: &GameTree) -> bool {
    tree.tags().get("Generator") == Some(GENERATOR)
}

/// The match at the end of the main line, whatever the result says.
fn read(tree: &GameTree) -> Result<Match, String> {
    let tags = tree.tags();
    let mut game = Match::new(*tree.start());
    game.game = tree.to_game().ok_or("the game has a null move")?;
    game.chess960 |= tags.get("Variant").is_some_and(|name| {
        ["960", "random"].into_iter().any(|part| name.to_ascii_lowercase().contains(part))
    });
    for color in Color::ALL {
        game.set_name(color, tags.get(NAME_TAGS[color]).unwrap_or_default());
    }
    // Other programs may mean something else by the names of our tags.
    let no_tags = Tags::default();
    let own = if is_ours(tree) { tags } else { &no_tags };
    let side = |text: &str| text.parse::<Color>().ok();
    let elo = tag(own, "ComputerElo", |text| {
        Elo::new(text.parse::<u16>().ok()?.clamp(Elo::MIN.get(), Elo::MAX.get()))
    })?;
    game.computer = tag(own, "Computer", side)?.map(|color| Computer { color, elo });
    game.draw_offer = tag(own, "DrawOffer", side)?;
    let control = tags.get("TimeControl").and_then(TimeControl::from_tag);
    game.clock = control.map(|control| read_clock(tree, control));
    for color in Color::ALL {
        if let Some(left) = tag(own, TIME_LEFT_TAGS[color], seconds)? {
            game.clock.as_mut().ok_or("the TimeControl tag cannot be read")?.left[color] = left;
        }
    }
    game.tags = tags.clone();
    for name in CHANGING_TAGS.into_iter().chain(control.map(|_| "TimeControl")) {
        game.tags.remove(name);
    }
    Ok(game)
}

/// The value of a tag that need not be there, but must make sense if it is.
fn tag<T>(tags: &Tags, name: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let value = |text| read(text).ok_or_else(|| format!("the {name} tag cannot be read"));
    tags.get(name).map(value).transpose()
}

fn read_clock(tree: &GameTree, control: TimeControl) -> Clock {
    let mut clock = Clock::new(control, 0);
    for (ply, node) in tree.mainline().map(|node| &tree[node]).enumerate() {
        let mover = !node.position().turn();
        if let Some(left) = node.annotations().clock() {
            clock.left[mover] = left;
        } else if let Some(spent) = move_time(node) {
            clock.run(mover, spent);
            clock.left[mover] += control.increment();
        }
        clock.record(ply);
    }
    clock
}

/// The time in a comment by Cute Chess: `12s`, or `+0.31/12 1.5s, White resigns`.
fn move_time(node: &Node) -> Option<Duration> {
    let last_word = node.annotations().comments.first()?.split(',').next()?.rsplit(' ').next()?;
    seconds(last_word.strip_suffix('s')?)
}

fn seconds(text: &str) -> Option<Duration> {
    clock::seconds(text.parse().ok()?)
}
