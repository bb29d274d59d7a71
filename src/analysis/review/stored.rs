//! A review for serde. What is read is checked against the game, since all else relies on it.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Explanation, Fault, Review};
use crate::{
    Move,
    engine::{Line, Score},
    pgn::GameTree,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u32,
    engine: Cow<'a, str>,
    game: Cow<'a, GameTree>,
    /// One for each position of the main line. There are none if the review was read from the game.
    lines: Vec<StoredLine>,
    #[serde(default)]
    depths: Cow<'a, [u32]>,
    #[serde(default)]
    faults: Vec<StoredFault>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    #[serde(with = "StoredScore")]
    score: Score,
    moves: Vec<Move>,
}

/// For the side to move.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Score", rename_all = "snake_case")]
enum StoredScore {
    Centipawns(i32),
    Mate(i32),
}

#[derive(Serialize, Deserialize)]
struct StoredFault {
    /// From 1.
    ply: usize,
    fault: Fault,
    explanation: Option<Explanation>,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = |it: &Line| StoredLine { score: it.score, moves: it.moves.clone() };
        let faults = (1..).zip(&self.steps).filter_map(|(ply, step)| {
            Some(StoredFault { ply, fault: step.fault()?, explanation: step.explanation.clone() })
        });
        Stored {
            version: VERSION,
            engine: Cow::Borrowed(&self.engine),
            game: Cow::Borrowed(&self.tree),
            lines: self.lines.iter().map(line).collect(),
            depths: Cow::Borrowed(&self.depths),
            faults: faults.collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Review {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Review, D::Error> {
        let Stored { version, engine, game, lines, depths, .. } =
            Stored::deserialize(deserializer)?;
        if version != VERSION {
            return Err(D::Error::custom(format_args!(
                "a review of version {version} needs a newer tabiya"
            )));
        }
        let plies = game.mainline().count();
        if lines.is_empty()
            && let Some(review) = Review::written_in(&game)
        {
            return Ok(review);
        }
        if lines.len() != plies + 1 && lines.len() + plies > 0 {
            return Err(D::Error::custom("a review needs one line for each position of its game"));
        }
        for (node, line) in [GameTree::ROOT].into_iter().chain(game.mainline()).zip(&lines) {
            let mut position = *game[node].position();
            line.moves.iter().try_for_each(|&mv| position.play(mv)).map_err(|cause| {
                D::Error::custom(format_args!("a line of the review is illegal: {cause}"))
            })?;
        }
        let lines = lines.into_iter().map(|StoredLine { score, moves }| Line { score, moves });
        Ok(Review::new(
            game.into_owned(),
            engine.into_owned(),
            lines.collect(),
            depths.into_owned(),
        ))
    }
}
