//! A match as PGN, and back. This format is a promise: see docs/play.md before changing it.

use std::time::Duration;

use super::{
    Match, MatchError,
    clock::Clock,
    kinds::{History, MatchPosition},
    player::Computer,
};
use crate::{
    Bitboard, ByColor, Color, DrawReason, Outcome, Square, TimeControl, WinReason,
    notation::time_control,
    pgn::{GamePosition, GameResult, Node, Tags, Tree, Variant},
};

const GENERATOR: &str = "tabiya";
/// A save is written in the earliest version that can hold it. The first has no such tag.
const VERSION: u32 = 3;
const TIME_FORFEIT: &str = "time forfeit";

const TIME_LEFT_TAGS: ByColor<&str> = ByColor::new("WhiteTimeLeft", "BlackTimeLeft");
/// As Cute Chess names them.
const TIME_CONTROL_TAGS: ByColor<&str> = ByColor::new("WhiteTimeControl", "BlackTimeControl");

/// The tags that are written from the state of the match, or that further play makes untrue.
#[rustfmt::skip]
const CHANGING_TAGS: [&str; 23] = [
    "White", "Black", "Result", "Generator", "SaveVersion", "WhiteTimeLeft", "BlackTimeLeft",
    "Computer", "ComputerElo", "ComputerEngine", "DrawOffer", "Variant", "SetUp", "FEN",
    "Termination", "PlyCount", "GameDuration", "GameEndTime", "EndDate", "EndTime",
    "CurrentPosition", "WhiteRatingDiff", "BlackRatingDiff",
];

/// The game with its names, clocks and result, as `tabiya play` saves it.
impl<P: MatchPosition> From<&Match<P>> for Tree<P> {
    fn from(game: &Match<P>) -> Tree<P> {
        let mut tree = game.game.tree();
        *tree.tags_mut() = game.written_tags();
        if let Some(clock) = &game.clock {
            for (ply, node) in tree.mainline().collect::<Vec<_>>().into_iter().enumerate() {
                let mover = !tree[node].position().turn();
                tree.annotations_mut(node).set_clock(Some(clock.after(ply + 1)[mover]));
            }
        }
        tree.set_result(game.outcome().map_or(GameResult::Unknown, GameResult::from));
        tree
    }
}

/// The match at the end of the main line, from a save or from any other game.
///
/// The clocks come from `%clk` comments, or from the move times that Cute Chess writes. A result
/// that the board does not show is taken for a fallen flag if `Termination` says so, and otherwise
/// for a resignation or an agreement.
impl<P: MatchPosition> TryFrom<&Tree<P>> for Match<P> {
    type Error = MatchError;

    fn try_from(tree: &Tree<P>) -> Result<Match<P>, MatchError> {
        let tags = tree.tags();
        // Other programs may mean something else by the names of our tags.
        let no_tags = Tags::default();
        let own = if Match::is_save(tree) { tags } else { &no_tags };
        let version = tag(own, "SaveVersion", |text| text.parse::<u32>().ok())?.unwrap_or(1);
        if version > VERSION {
            return Err(MatchError::LaterVersion);
        }
        let mut game = Match::from_start(*tree.start());
        game.game = P::Game::of(tree).ok_or(MatchError::NullMove)?;
        game.tags = tags.clone();
        for name in CHANGING_TAGS {
            game.tags.remove(name);
        }
        game.chess960 |=
            tags.get("Variant").is_some_and(|name| name.parse().ok() == Some(Variant::Chess960));
        for color in Color::ALL {
            game.set_name(color, tags.get(Tags::PLAYERS[color]).unwrap_or_default());
        }
        if version >= 2
            && let Some(odds) = tag(own, "Odds", |text| read_odds(text, tree))?
        {
            game.odds = odds;
            game.tags.remove("Odds");
        }
        let side = |text: &str| text.parse::<Color>().ok();
        let elo = tag(own, "ComputerElo", |text| text.parse().ok())?;
        let engine = own.get("ComputerEngine").map(str::to_owned);
        game.computer = tag(own, "Computer", side)?.map(|color| Computer { color, elo, engine });
        game.read_clocks(tree, own)?;
        game.verdict = verdict(tree).filter(|_| game.game.outcome().is_none());
        game.draw_offer = tag(own, "DrawOffer", side)?.filter(|_| game.outcome().is_none());
        Ok(game)
    }
}

impl Match {
    /// Whether a game was written from a match, and not by another program.
    #[must_use]
    pub fn is_save<P: GamePosition>(tree: &Tree<P>) -> bool {
        tree.tags().get("Generator") == Some(GENERATOR)
    }
}

impl<P: MatchPosition> Match<P> {
    fn written_tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        let mut is_second_version = self.odds.any();
        tags.set("Generator", GENERATOR);
        for color in Color::ALL {
            tags.set(Tags::PLAYERS[color], self.player(color).name);
        }
        if let Some(Clock { controls, left, .. }) = &self.clock {
            let are_equal = controls[Color::White] == controls[Color::Black];
            is_second_version |= !are_equal;
            remove_time_controls(&mut tags);
            for color in Color::ALL {
                let name = if are_equal { "TimeControl" } else { TIME_CONTROL_TAGS[color] };
                tags.set(name, controls[color].to_tag());
                tags.set(
                    TIME_LEFT_TAGS[color],
                    (left[color].as_millis() as f64 / 1000.0).to_string(),
                );
            }
        }
        if let Some(Computer { color, elo, engine }) = &self.computer {
            tags.set("Computer", color.to_string());
            tags.extend(elo.map(|elo| ("ComputerElo", elo.to_string())));
            tags.extend(engine.as_ref().map(|name| ("ComputerEngine", name)));
            is_second_version |= engine.is_some();
        }
        let version = if self.start().is_variant() { 3 } else { 1 + u32::from(is_second_version) };
        // From the second version on the tag is ours, and would be misread if another program wrote it.
        if version >= 2
            && let Some(foreign) = tags.remove("Odds")
        {
            tags.set("SourceOdds", foreign);
        }
        if self.odds.any() {
            let squares: Vec<_> = self.odds.into_iter().map(|square| square.to_string()).collect();
            tags.set("Odds", squares.join(" "));
        }
        if version >= 2 {
            tags.set("SaveVersion", version.to_string());
        }
        if let Some(offerer) = self.draw_offer {
            tags.set("DrawOffer", offerer.to_string());
        }
        if self.chess960 {
            tags.set("Variant", Variant::Chess960.as_str());
            tags.set("FEN", self.start().to_string());
        }
        if let Some(outcome) = self.outcome() {
            let on_time = matches!(
                outcome,
                Outcome::Win(_, WinReason::Timeout)
                    | Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial)
            );
            tags.set("Termination", if on_time { TIME_FORFEIT } else { "normal" });
        }
        tags
    }

    /// A time control that a clock cannot keep stays among the tags.
    fn read_clocks(&mut self, tree: &Tree<P>, own: &Tags) -> Result<(), MatchError> {
        let read = |name| tree.tags().get(name).and_then(TimeControl::from_tag);
        let control = |color| read(TIME_CONTROL_TAGS[color]).or_else(|| read("TimeControl"));
        if let Some((white, black)) = control(Color::White).zip(control(Color::Black)) {
            self.clock = Some(replay_clock(tree, ByColor::new(white, black)));
            remove_time_controls(&mut self.tags);
        }
        for color in Color::ALL {
            if let Some(left) = tag(own, TIME_LEFT_TAGS[color], seconds)? {
                self.clock.as_mut().ok_or(MatchError::Tag("TimeControl"))?.left[color] = left;
            }
        }
        Ok(())
    }
}

fn remove_time_controls(tags: &mut Tags) {
    for name in ["TimeControl", TIME_CONTROL_TAGS[Color::White], TIME_CONTROL_TAGS[Color::Black]] {
        tags.remove(name);
    }
}

/// The value of a tag that need not be there, but must make sense if it is.
fn tag<T>(
    tags: &Tags,
    name: &'static str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, MatchError> {
    tags.get(name).map(|text| read(text).ok_or(MatchError::Tag(name))).transpose()
}

/// The squares of an `Odds` tag, if the game starts without just those men.
fn read_odds<P: MatchPosition>(text: &str, tree: &Tree<P>) -> Option<Bitboard> {
    let squares = text.split_whitespace().map(|square| square.parse::<Square>().ok());
    let odds = squares.collect::<Option<Bitboard>>()?;
    (Match::<P>::from_odds(odds)?.position() == tree.start()).then_some(odds)
}

fn verdict(tree: &Tree<impl GamePosition>) -> Option<Outcome> {
    let on_time =
        tree.tags().get("Termination").is_some_and(|it| it.eq_ignore_ascii_case(TIME_FORFEIT));
    Some(match tree.result() {
        GameResult::Win(winner) if on_time => Outcome::Win(winner, WinReason::Timeout),
        GameResult::Win(winner) => Outcome::Win(winner, WinReason::Resignation),
        GameResult::Draw if on_time => Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial),
        GameResult::Draw => Outcome::Draw(DrawReason::Agreement),
        GameResult::Unknown => return None,
    })
}

fn replay_clock(tree: &Tree<impl GamePosition>, controls: ByColor<TimeControl>) -> Clock {
    let mut clock = Clock::new(controls, 0);
    for (ply, node) in tree.mainline().map(|node| &tree[node]).enumerate() {
        let mover = !node.position().turn();
        if let Some(left) = node.annotations().clock() {
            clock.left[mover] = left;
        } else if let Some(spent) = move_time(node) {
            clock.run(mover, spent);
            clock.left[mover] += controls[mover].increment();
        }
        clock.record(ply);
    }
    clock
}

/// The time in a comment by Cute Chess: `12s`, or `+0.31/12 1.5s, White resigns`.
fn move_time(node: &Node<impl GamePosition>) -> Option<Duration> {
    let last_word = node.annotations().comments.first()?.split(',').next()?.rsplit(' ').next()?;
    seconds(last_word.strip_suffix('s')?)
}

fn seconds(text: &str) -> Option<Duration> {
    time_control::seconds(text.parse().ok()?)
}
