//! Shuffles a stream of any length in bounded memory.

use std::{io, mem};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Holds some items, and gives up a random one for each further item.
pub struct Shuffler<T> {
    held: Vec<T>,
    capacity: usize,
    rng: Xoshiro256PlusPlus,
}

impl<T> Shuffler<T> {
    /// Each list of `seeds` gives its own order. With no `capacity`, the order stays as it is.
    pub fn new(capacity: usize, seeds: [u64; 3]) -> Shuffler<T> {
        let mix = |mixed: u64, seed| Xoshiro256PlusPlus::seed_from_u64(mixed ^ seed).random();
        let rng = Xoshiro256PlusPlus::seed_from_u64(seeds.into_iter().fold(0, mix));
        Shuffler { held: Vec::new(), capacity, rng }
    }

    pub fn exchange(&mut self, item: T) -> io::Result<Option<T>> {
        if self.held.len() < self.capacity {
            self.held.try_reserve(1)?;
            self.held.push(item);
            return Ok(None);
        }
        Ok(Some(match self.draw() {
            Some(place) => mem::replace(&mut self.held[place], item),
            None => item,
        }))
    }

    /// One of the items that are left at the end.
    pub fn take(&mut self) -> Option<T> {
        self.draw().map(|place| self.held.swap_remove(place))
    }

    fn draw(&mut self) -> Option<usize> {
        let length = self.held.len() as u64;
        (length > 0).then(|| self.rng.random_range(0..length) as usize)
    }
}
