//! The replies that a repertoire lacks, and how often they would be met.

use std::cmp::Reverse;

use super::{Choice, Node, Repertoire};
use crate::{
    Color, Position,
    pgn::{Error, Ply, RawGame},
    sort,
};

/// What one game played in the positions of a [`Repertoire`], for [`Holes`].
#[derive(Clone, Debug)]
pub struct Visits(Vec<(usize, Ply)>);

/// Counts what games play in the positions of a [`Repertoire`], to find the replies that it lacks.
#[derive(Clone, Debug)]
pub struct Holes<'a> {
    repertoire: &'a Repertoire,
    /// For each node, the moves played there and their games.
    played: Vec<Vec<(Ply, u64)>>,
    games: u64,
}

/// An opponent's move to which a [`Repertoire`] has no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hole {
    /// The share of games in which it would be met, by a player who keeps to the repertoire and
    /// picks evenly among its choices.
    pub probability: f64,
    /// The games that played it.
    pub games: u64,
    /// The position before it.
    pub position: Position,
    /// The repertoire's moves to that position, such as `1. e4 c5 2. Nf3`.
    pub line: String,
    /// The move in SAN.
    pub reply: String,
}

impl Repertoire {
    /// What the main line played when it first had each of the repertoire's positions.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn visits(&self, game: &RawGame<'_>) -> Result<Visits, Error> {
        let mut visits = Vec::new();
        game.replay_shared(&mut |position, ply| {
            visits.extend(self.place_of(position).filter(|_| ply != Ply::Null).map(|it| (it, ply)));
        })?;
        sort::by_key(&mut visits, |&(place, _)| place);
        visits.dedup_by_key(|&mut (place, _)| place);
        Ok(Visits(visits))
    }

    fn line_to(&self, place: usize) -> String {
        let origins =
            std::iter::successors(self.nodes[place].origin, |&(it, _)| self.nodes[it].origin);
        let mut line = String::new();
        for (parent, ply) in origins.collect::<Vec<_>>().into_iter().rev() {
            let before = &self.nodes[parent].position;
            if line.is_empty() || before.turn() == Color::White {
                line += &(before.move_number() + " ");
            }
            line.extend([&ply.word(before).to_str(), " "]);
        }
        line.trim_end().to_owned()
    }
}

impl<'a> Holes<'a> {
    /// One that has seen no game.
    #[must_use]
    pub fn new(repertoire: &'a Repertoire) -> Holes<'a> {
        Holes { repertoire, played: vec![Vec::new(); repertoire.nodes.len()], games: 0 }
    }

    /// Counts a game.
    ///
    /// # Panics
    /// It may if the visits are of another repertoire.
    pub fn add(&mut self, visits: Visits) {
        self.games += 1;
        for (place, ply) in visits.0 {
            match self.played[place].iter_mut().find(|(known, _)| *known == ply) {
                Some((_, games)) => *games += 1,
                None => self.played[place].push((ply, 1)),
            }
        }
    }

    /// The `most` likely replies of `side`'s opponents that lead out of the repertoire. Where a line
    /// ends, nothing is lacking.
    #[must_use]
    pub fn likeliest(&self, side: Color, most: usize) -> Vec<Hole> {
        let nodes = &self.repertoire.nodes;
        let edges: Vec<_> = (0..nodes.len()).map(|place| self.edges(place, side)).collect();
        let (mut reach, mut holes) = (vec![0.0; nodes.len()], Vec::new());
        let mut is_entered = vec![false; nodes.len()];
        for place in parents_first(&edges) {
            // A chapter that nothing leads to is met as often as the games have it.
            if !std::mem::replace(&mut is_entered[place], true) && nodes[place].origin.is_none() {
                reach[place] = self.games_in(place) as f64 / self.games.max(1) as f64;
            }
            for &Edge { ply, games, share, target } in &edges[place] {
                let probability = reach[place] * share;
                match target {
                    Some(target) => {
                        (reach[target], is_entered[target]) = (reach[target] + probability, true)
                    }
                    None => holes.push((probability, games, place, ply)),
                }
            }
        }
        sort::by_key(&mut holes, |&(probability, games, place, _)| {
            (Reverse((probability.to_bits(), games)), place)
        });
        let hole = |(probability, games, place, ply): (f64, u64, usize, Ply)| {
            let (position, line) = (nodes[place].position, self.repertoire.line_to(place));
            Hole { probability, games, position, line, reply: ply.san(&position).to_string() }
        };
        holes.into_iter().take(most).map(hole).collect()
    }

    fn games_in(&self, place: usize) -> u64 {
        self.played[place].iter().map(|&(_, games)| games).sum()
    }

    fn edges(&self, place: usize, side: Color) -> Vec<Edge> {
        let Node { position, choices, .. } = &self.repertoire.nodes[place];
        if position.turn() == side || choices.is_empty() {
            let share = 1.0 / choices.len() as f64;
            let edge = |it: &Choice| Edge { ply: it.ply, games: 0, share, target: Some(it.target) };
            return choices.iter().map(edge).collect();
        }
        let all = self.games_in(place) as f64;
        let edge = |&(ply, games): &(Ply, u64)| {
            let target = self.repertoire.place_of(&ply.after(position));
            Edge { ply, games, share: games as f64 / all, target }
        };
        self.played[place].iter().map(edge).collect()
    }
}

/// A move from a node, with how likely it is there.
struct Edge {
    ply: Ply,
    games: u64,
    share: f64,
    target: Option<usize>,
}

/// The nodes, each after all that lead to it, except by a repetition.
fn parents_first(edges: &[Vec<Edge>]) -> Vec<usize> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; edges.len()]);
    for root in 0..edges.len() {
        let mut path = Vec::new();
        path.extend(
            (!std::mem::replace(&mut is_seen[root], true)).then(|| (root, edges[root].iter())),
        );
        while let Some((place, rest)) = path.last_mut() {
            match rest.find_map(|edge| edge.target.filter(|&it| !is_seen[it])) {
                Some(next) => {
                    is_seen[next] = true;
                    path.push((next, edges[next].iter()));
                }
                None => {
                    finished.push(*place);
                    path.pop();
                }
            }
        }
    }
    finished.reverse();
    finished
}
