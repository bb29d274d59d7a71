//! The columns that can be selected, by name.

use std::ops::RangeInclusive;

use super::column::ColumnType;
use crate::{
    Color,
    analysis::{Pattern, Rating, filter::is_in_tag_name, named::named_enum},
    text::{excerpt, nearest},
};

/// The tags that a flat table of games has unless others are selected.
#[rustfmt::skip]
const USUAL_TAGS: [&str; 13] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "ECO",
    "Opening", "TimeControl", "Termination",
];

/// Besides the ratings, the tags that hold a number, each with its range. No game of chess can go
/// on for 18,000 plies.
const NUMERIC_TAGS: [(&str, RangeInclusive<i64>); 3] = [
    ("WhiteRatingDiff", -Rating::HIGHEST..=Rating::HIGHEST),
    ("BlackRatingDiff", -Rating::HIGHEST..=Rating::HIGHEST),
    ("PlyCount", 0..=18_000),
];

named_enum! {
    /// What one row of a [`Table`](super::Table) describes.
    pub enum Per {
        /// A game.
        Game,
        /// A ply of a main line.
        Move,
    }
}

impl Per {
    /// The columns that most people want, none of which is nested but the list of `moves`.
    #[must_use]
    pub fn usual_columns(self) -> Vec<&'static str> {
        match self {
            Per::Game => [
                &["game", "number"][..],
                &USUAL_TAGS,
                &["plies", "moves", "fen", "variant", "start_fen"],
            ]
            .concat(),
            Per::Move => {
                vec![
                    "game", "number", "ply", "fen", "san", "uci", "clock", "eval", "mate",
                    "variant",
                ]
            }
        }
    }
}

/// Where the values of a column come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Game(OfGame),
    Line(OfLine),
    Move(OfMove),
    /// After each move or, with a row per game, at the end.
    After(OfPosition),
    Before(OfPosition),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum OfGame {
    Number,
    InputNumber,
    Tags,
    Tag(String),
    NumericTag(String, RangeInclusive<i64>),
    Rating(Color),
    Variant,
    Result,
    Eco,
    Opening,
    Speed,
    Date,
    PartialDate,
    Year,
    BaseTime,
    Increment,
    Ending,
    MatchPly(Option<Pattern>),
}

/// Of a game's main line as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OfLine {
    Start,
    Plies,
    Moves(Notation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    San,
    Uci,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OfMove {
    Text(Notation),
    Ply,
    Color,
    Piece,
    Capture,
    Check,
    LegalMoves,
    Rating,
    OpponentRating,
    Clock,
    ClockBefore,
    TimeSpent,
    Eval,
    Mate,
    EvalBefore,
    MateBefore,
    WinChance,
    WinChanceLoss,
    Nags,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OfPosition {
    Fen,
    Hash,
    Packed,
    Material,
    Phase,
}

/// Every column that is not a tag. A name matches in any case, and so hides the tag of that name.
const COLUMNS: [(&str, Source); 47] = [
    ("game", Source::Game(OfGame::Number)),
    ("number", Source::Game(OfGame::InputNumber)),
    ("tags", Source::Game(OfGame::Tags)),
    ("variant", Source::Game(OfGame::Variant)),
    ("result", Source::Game(OfGame::Result)),
    ("eco", Source::Game(OfGame::Eco)),
    ("opening", Source::Game(OfGame::Opening)),
    ("iso_date", Source::Game(OfGame::Date)),
    ("partial_date", Source::Game(OfGame::PartialDate)),
    ("year", Source::Game(OfGame::Year)),
    ("speed", Source::Game(OfGame::Speed)),
    ("base_time", Source::Game(OfGame::BaseTime)),
    ("increment", Source::Game(OfGame::Increment)),
    ("ending", Source::Game(OfGame::Ending)),
    ("plies", Source::Line(OfLine::Plies)),
    ("moves", Source::Line(OfLine::Moves(Notation::Uci))),
    ("start_fen", Source::Line(OfLine::Start)),
    ("match_ply", Source::Game(OfGame::MatchPly(None))),
    ("fen", Source::After(OfPosition::Fen)),
    ("hash", Source::After(OfPosition::Hash)),
    ("packed", Source::After(OfPosition::Packed)),
    ("material", Source::After(OfPosition::Material)),
    ("phase", Source::After(OfPosition::Phase)),
    ("san", Source::Move(OfMove::Text(Notation::San))),
    ("uci", Source::Move(OfMove::Text(Notation::Uci))),
    ("ply", Source::Move(OfMove::Ply)),
    ("color", Source::Move(OfMove::Color)),
    ("piece", Source::Move(OfMove::Piece)),
    ("capture", Source::Move(OfMove::Capture)),
    ("check", Source::Move(OfMove::Check)),
    ("fen_before", Source::Before(OfPosition::Fen)),
    ("hash_before", Source::Before(OfPosition::Hash)),
    ("packed_before", Source::Before(OfPosition::Packed)),
    ("legal_moves", Source::Move(OfMove::LegalMoves)),
    ("mover_rating", Source::Move(OfMove::Rating)),
    ("opponent_rating", Source::Move(OfMove::OpponentRating)),
    ("clock", Source::Move(OfMove::Clock)),
    ("clock_before", Source::Move(OfMove::ClockBefore)),
    ("time_spent", Source::Move(OfMove::TimeSpent)),
    ("eval", Source::Move(OfMove::Eval)),
    ("mate", Source::Move(OfMove::Mate)),
    ("eval_before", Source::Move(OfMove::EvalBefore)),
    ("mate_before", Source::Move(OfMove::MateBefore)),
    ("win_chance", Source::Move(OfMove::WinChance)),
    ("win_chance_loss", Source::Move(OfMove::WinChanceLoss)),
    ("nags", Source::Move(OfMove::Nags)),
    ("comment", Source::Move(OfMove::Comment)),
];

/// Why a [`Table`](super::Table) cannot have a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColumnError {
    /// The name is neither that of a column nor like that of a tag.
    #[error(
        "there is no column {name:?}{}. Choose a tag such as WhiteElo, or {}",
        hint(nearest),
        column_names().join(", ")
    )]
    Unknown {
        /// The name that was selected.
        name: String,
        /// The most similar one that exists, or nothing if none is near.
        nearest: &'static str,
    },
    /// The name is not that of one of the [`Features`](super::Features).
    #[error("a position has no column {name:?}{}", hint(nearest))]
    NoFeature {
        /// The name that was selected.
        name: String,
        /// The most similar one that exists, or nothing if none is near.
        nearest: String,
    },
    /// The column describes a move, but the rows are games.
    #[error("the column {0:?} needs a row per move")]
    NeedsMoves(String),
    /// The column is selected more than once.
    #[error("the column {0:?} is selected twice")]
    Repeated(String),
    /// `match_ply` is selected, and there is no pattern.
    #[error("the column \"match_ply\" needs a pattern to match")]
    NeedsPattern,
}

fn hint(nearest: &str) -> String {
    if nearest.is_empty() { String::new() } else { format!("; the nearest name is {nearest:?}") }
}

pub(super) fn column_names() -> Vec<&'static str> {
    COLUMNS.map(|(name, _)| name).into()
}

impl Source {
    pub(super) fn named(name: &str, per: Per) -> Result<Source, ColumnError> {
        let column = COLUMNS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        // Sites spell the tag in many ways, and who asks for it by its own name wants their spelling.
        match (column.filter(|_| name != "Variant").map(|(_, source)| source), per) {
            (Some(Source::Move(OfMove::Text(notation))), Per::Game) => {
                Ok(Source::Line(OfLine::Moves(notation)))
            }
            (Some(Source::Move(_) | Source::Before(_)), Per::Game) => {
                Err(ColumnError::NeedsMoves(name.to_owned()))
            }
            (Some(source), _) => Ok(source),
            (None, _) => Source::of_tag(name).map(Source::Game).ok_or_else(|| {
                let nearest = nearest(name, column_names().into_iter().chain(USUAL_TAGS));
                ColumnError::Unknown { name: excerpt(name), nearest: nearest.unwrap_or_default() }
            }),
        }
    }

    fn of_tag(name: &str) -> Option<OfGame> {
        // Any other word in lower case is more likely a slip than the name of a tag.
        let is_tag = name.starts_with(char::is_uppercase)
            || USUAL_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let tag = name.strip_prefix("tag:").or(is_tag.then_some(name));
        let tag = tag.filter(|tag| !tag.is_empty() && tag.chars().all(is_in_tag_name))?;
        let is_named = |known: &str| known.eq_ignore_ascii_case(tag);
        Some(match Color::ALL.into_iter().find(|side| is_named(Rating::TAGS[side.index()])) {
            Some(side) => OfGame::Rating(side),
            None if let Some((_, range)) = NUMERIC_TAGS.into_iter().find(|it| is_named(it.0)) => {
                OfGame::NumericTag(tag.to_owned(), range)
            }
            None => OfGame::Tag(tag.to_owned()),
        })
    }

    /// The tag that the column copies.
    pub(super) fn tag(&self) -> Option<&str> {
        match self {
            Source::Game(OfGame::Tag(name) | OfGame::NumericTag(name, _)) => Some(name),
            Source::Game(OfGame::Rating(side)) => Some(Rating::TAGS[side.index()]),
            _ => None,
        }
    }

    /// Whether the column has the value of the tag of its name, wherever a game has that tag.
    #[cfg(feature = "arrow")]
    pub(super) fn reads_tag(&self) -> bool {
        self.tag().is_some()
            || matches!(self, Source::Game(OfGame::Result | OfGame::Eco | OfGame::Opening))
    }

    pub(super) fn kind(&self) -> ColumnType {
        use {OfGame as G, OfMove as M, OfPosition as P};
        match self {
            Source::Game(fact) => match fact {
                G::Number => ColumnType::GameNumber,
                G::InputNumber => ColumnType::InputNumber,
                G::Tags => ColumnType::Pairs,
                G::Tag(..) | G::Opening => ColumnType::FreeText,
                G::Variant | G::Result | G::Eco | G::Speed | G::Ending | G::PartialDate => {
                    ColumnType::Text
                }
                G::NumericTag(..) | G::Rating(_) | G::Year | G::MatchPly(_) => ColumnType::Integer,
                G::Date => ColumnType::Date,
                G::BaseTime | G::Increment => ColumnType::Float,
            },
            Source::Line(OfLine::Start) => ColumnType::Text,
            Source::Line(OfLine::Plies) => ColumnType::Integer,
            Source::Line(OfLine::Moves(_)) => ColumnType::List,
            Source::Move(fact) => match fact {
                M::Text(_) | M::Color | M::Piece => ColumnType::Text,
                M::Comment => ColumnType::FreeText,
                M::Ply
                | M::Rating
                | M::OpponentRating
                | M::LegalMoves
                | M::Mate
                | M::MateBefore => ColumnType::Integer,
                M::Capture | M::Check => ColumnType::Boolean,
                M::Clock | M::ClockBefore | M::TimeSpent => ColumnType::Float,
                M::Eval | M::EvalBefore | M::WinChance | M::WinChanceLoss => ColumnType::Hundredths,
                M::Nags => ColumnType::List,
            },
            Source::After(fact) | Source::Before(fact) => match fact {
                P::Fen | P::Phase => ColumnType::Text,
                P::Hash | P::Material => ColumnType::Integer,
                P::Packed => ColumnType::Bytes,
            },
        }
    }
}
