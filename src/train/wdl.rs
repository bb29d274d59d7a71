//! Fits the model that turns a score into the chances of a win, a draw and a loss.

use std::{collections::BTreeMap, io};

use super::{invalid, record::Records};
use crate::engine::WdlModel;

/// Games are adjudicated beyond this, so their results would only repeat the score.
const MOST_ADVANTAGE: u16 = 600;

/// How often each score was followed by a loss, a draw and a win.
#[derive(Clone, Debug, Default)]
pub struct WdlSamples(BTreeMap<i16, [f64; 3]>);

impl WdlSamples {
    /// Counts the games of a sample file, and returns how many of its bytes belong to none.
    ///
    /// # Errors
    /// It has no whole game.
    pub fn add_file(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut records = Records::new(bytes);
        for record in records.by_ref() {
            record.replay(|position, _, score| {
                if score.unsigned_abs() < MOST_ADVANTAGE {
                    let half_points = usize::from(record.half_points(position.turn()));
                    self.0.entry(score).or_default()[half_points] += 1.0;
                }
            });
        }
        if records.skipped_bytes == bytes.len() {
            return Err(invalid("it holds no self-play game of this version"));
        }
        Ok(records.skipped_bytes)
    }

    /// How many positions have been counted.
    #[must_use]
    pub fn positions(&self) -> u64 {
        self.0.values().flatten().sum::<f64>() as u64
    }

    /// The model under which the games' results are likeliest, to the nearest centipawn.
    #[must_use]
    pub fn fit(&self) -> WdlModel {
        let surprise = |model: &WdlModel| -> f64 {
            let of_score = |(&score, [losses, draws, wins]): (&i16, &[f64; 3])| {
                let (win, loss) =
                    (model.win_chance(score.into()), model.win_chance(-f64::from(score)));
                -(wins * win.ln() + losses * loss.ln() + draws * (1.0 - win - loss).max(1e-9).ln())
            };
            self.0.iter().map(of_score).sum()
        };
        let mut best = WdlModel { even_odds: 100.0, spread: 100.0 };
        loop {
            let steps = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
            let neighbours = steps.map(|(odds, spread)| WdlModel {
                even_odds: best.even_odds + odds,
                spread: best.spread + spread,
            });
            let is_sane = |model: &WdlModel| {
                (1.0..2000.0).contains(&model.even_odds) && (1.0..2000.0).contains(&model.spread)
            };
            match neighbours
                .into_iter()
                .filter(is_sane)
                .find(|model| surprise(model) < surprise(&best))
            {
                Some(better) => best = better,
                None => return best,
            }
        }
    }
}
