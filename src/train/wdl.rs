//! Fits the model that turns a score into the chances of a win, a draw and a loss.

use std::{collections::BTreeMap, path::PathBuf};

use super::record;
use crate::engine::WdlModel;

/// The model under which the games' results are likeliest, to the nearest centipawn.
pub(crate) fn fit(paths: &[PathBuf]) -> anyhow::Result<WdlModel> {
    let mut results: BTreeMap<i16, [f64; 3]> = BTreeMap::new();
    record::read_files(paths, |record| {
        record.replay(|position, _, score| {
            if score.unsigned_abs() < 1000 {
                let half_points = usize::from(record.half_points(position.turn()));
                results.entry(score).or_default()[half_points] += 1.0;
            }
        });
    })?;
    let surprise = |model: &WdlModel| -> f64 {
        let of_score = |(&score, [losses, draws, wins]): (&i16, &[f64; 3])| {
            let (win, loss) = (model.win_chance(score.into()), model.win_chance(-f64::from(score)));
            -(wins * win.ln() + losses * loss.ln() + draws * (1.0 - win - loss).max(1e-9).ln())
        };
        results.iter().map(of_score).sum()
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
        match neighbours.into_iter().filter(is_sane).find(|model| surprise(model) < surprise(&best))
        {
            Some(better) => best = better,
            None => return Ok(best),
        }
    }
}
