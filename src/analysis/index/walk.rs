//! The way through one file, from each game that must be read to the next.

use std::{io, iter::Peekable};

use super::{
    Index,
    error::{IndexError, Result},
    text::Text,
};
use crate::toolkit::pipeline::guide::{Picks, Route};

/// Games by their places in a segment.
pub(super) type Picked = Vec<u16>;

/// A game to be read.
#[derive(Clone, Copy)]
struct Stop {
    segment: usize,
    place: usize,
    /// Counted from 0 through the file.
    game: u64,
}

pub(crate) struct Walk {
    index: Index,
    stops: Peekable<Box<dyn Iterator<Item = Stop> + Send>>,
    /// How many games have been read or passed.
    done: u64,
    /// How many of the guesses have been reported.
    guessed: usize,
    text: Text,
}

impl Walk {
    /// Takes the picked games of each segment.
    pub(super) fn new(index: Index, picked: Vec<Picked>) -> Walk {
        let firsts: Vec<u64> = index.directory.ranges().map(|games| games.start).collect();
        let stops = (0..).zip(firsts).zip(picked).flat_map(|((segment, first), picked)| {
            let stop =
                move |it: u16| Stop { segment, place: it.into(), game: first + u64::from(it) };
            picked.into_iter().map(stop)
        });
        let stops: Box<dyn Iterator<Item = Stop> + Send> = Box::new(stops);
        Walk { index, stops: stops.peekable(), done: 0, guessed: 0, text: Text::default() }
    }

    /// Gives `read` the next game, if there is one, with its number.
    #[cfg(feature = "cli")]
    pub(crate) fn next_game<T>(
        &mut self,
        read: impl FnOnce(u64, &crate::pgn::RawGame<'_>) -> T,
    ) -> Result<Option<T>> {
        let Some(Stop { segment, place, game }) = self.stops.next() else { return Ok(None) };
        self.text.read(&self.index, segment, place, |it| read(game + 1, it)).map(Some)
    }

    /// A batch never runs past a guess, which is thus reported where it would be without an index.
    fn fill(&mut self, picks: &mut Picks, bytes: usize) -> Result<bool> {
        let (games, guesses) = (self.index.games(), &self.index.directory.guesses[self.guessed..]);
        let due = guesses.iter().take_while(|(before, _)| *before <= self.done).count();
        if self.done == games && due == 0 {
            return Ok(false);
        }
        picks.guesses.extend(guesses[..due].iter().map(|(_, encoding)| *encoding));
        self.guessed += due;
        let end = guesses.get(due).map_or(games, |(before, _)| games.min(*before));
        while let Some(Stop { segment, place, game }) = self.stops.next_if(|it| it.game < end) {
            let (start, text) = self.text.game(&self.index, segment, place)?;
            picks.push(game - self.done, start, text);
            self.done = game + 1;
            if picks.bytes() >= bytes {
                return Ok(true);
            }
        }
        picks.passed_after = end - self.done;
        self.done = end;
        Ok(true)
    }
}

impl Route for Walk {
    fn next(&mut self, picks: &mut Picks, bytes: usize) -> io::Result<bool> {
        self.fill(picks, bytes).map_err(|error| match error {
            IndexError::Damaged => io::Error::other("its index changed while it was being read"),
            error => io::Error::other(error.to_string()),
        })
    }

    fn bytes_done(&self) -> u64 {
        let share = self.done as f64 / self.index.games().max(1) as f64;
        (share * self.index.directory.source.length as f64) as u64
    }
}
