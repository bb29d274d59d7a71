//! A player that finds its way with flood fills on bitboards.

use tabiya::Bitboard;

use crate::{
    game::{Ending, Game, body, place},
    model::{Heading, Snake},
};

/// After this many steps without a meal the short way is given up for a roundabout one.
const PATIENCE: usize = 64;
/// After this many the game is given up, so it always ends.
pub const HUNGER_LIMIT: usize = 1000;

/// The steps from `start` to `goal` over `open` squares. The whole front advances in four shifts.
pub fn distance(start: Bitboard, goal: Bitboard, open: Bitboard) -> Option<usize> {
    let (mut reached, mut steps) = (start, 0);
    while (reached & goal).is_empty() {
        let around = Heading::ALL.iter().fold(reached, |all, &way| all | reached.shift(way.into()));
        let next = reached | around & (open | goal);
        if next == reached {
            return None;
        }
        (reached, steps) = (next, steps + 1);
    }
    Some(steps)
}

/// Plays one step toward the food that keeps the tail in reach: a snake can always follow that.
pub fn step(game: &mut Game) {
    if game.hunger >= HUNGER_LIMIT {
        game.ending.get_or_insert(Ending::GaveUp);
    }
    let cost = |snake: &Snake| {
        let (head, open) = (place(snake.head().element), !body(snake));
        let to_tail = distance(head, place(snake.tail().element), open);
        let to_food = distance(head, place(game.food.element), open).unwrap_or(usize::MAX);
        // Straying from the tail now and then reshapes a snake that is going round in circles.
        let strays =
            game.hunger > PATIENCE && to_food > 0 && game.hunger.count_ones().is_multiple_of(2);
        let detour = usize::MAX - to_tail.unwrap_or(0);
        (to_tail.is_none(), if strays { detour } else { to_food }, detour)
    };
    let options = Heading::ALL.into_iter().filter_map(|way| game.try_step(way).ok());
    let best = options.min_by_key(cost);
    game.step(best.map(|snake| snake.direction()));
}
