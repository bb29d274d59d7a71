//! Snake on the chessboard, where the grid's origin is `a8`.

use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use tabiya::{Bitboard, Direction, Square};

use crate::model::{Element, Food, Heading, Snake};

const START_LENGTH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    HitWall,
    BitItself,
    /// The autopilot found no way to the food.
    GaveUp,
}

pub struct Game {
    pub snake: Snake,
    pub food: Food,
    pub ending: Option<Ending>,
    /// The steps since the last meal.
    pub hunger: usize,
    rng: StdRng,
}

impl From<Heading> for Direction {
    fn from(heading: Heading) -> Direction {
        match heading {
            Heading::Left => Direction::West,
            Heading::Right => Direction::East,
            Heading::Up => Direction::North,
            Heading::Down => Direction::South,
        }
    }
}

/// The element's square as a set, which is empty if it is invisible or off the board.
pub fn place(element: Element) -> Bitboard {
    let offset = i8::try_from(element.x).ok().zip(i8::try_from(-element.y).ok());
    let square = offset.and_then(|(files, ranks)| Square::A8.offset(files, ranks));
    square.filter(|_| element.visible).into_iter().collect()
}

pub fn food_on(square: Square) -> Food {
    let (x, y) = (square.file().index() as i32, 7 - square.rank().index() as i32);
    Food { element: Element { x, y, ..Element::default() } }
}

pub fn body(snake: &Snake) -> Bitboard {
    snake.parts().iter().fold(Bitboard::EMPTY, |body, part| body | place(part.element))
}

impl Game {
    pub fn new(seed: u64) -> Game {
        let mut snake = Snake::new(START_LENGTH, Heading::Down).expect("the length is not 0");
        // Out of the corner, so that the first key is not a matter of life and death.
        snake.advance();
        snake.set_direction(Heading::Right);
        snake.move_by(START_LENGTH - 1);
        let rng = StdRng::seed_from_u64(seed);
        let mut game = Game { snake, food: Food::default(), ending: None, hunger: 0, rng };
        game.drop_food();
        game
    }

    pub fn score(&self) -> usize {
        self.snake.length() - START_LENGTH
    }

    /// Whether the head may turn that way: any but back into the neck.
    pub fn may_turn(&self, heading: Heading) -> bool {
        Direction::from(heading).opposite() != self.snake.direction().into()
    }

    /// The snake after one step that way, or what would stop it.
    pub fn try_step(&self, heading: Heading) -> Result<Snake, Ending> {
        let target = place(self.snake.head().element).shift(heading.into());
        // The tail moves out of the way in the same step.
        let obstacles = body(&self.snake) ^ place(self.snake.tail().element);
        if target.is_empty() {
            return Err(Ending::HitWall);
        }
        if (target & obstacles).any() {
            return Err(Ending::BitItself);
        }
        let mut snake = self.snake.clone();
        snake.set_direction(heading);
        if target == place(self.food.element) {
            snake.advance_and_grow()
        } else {
            snake.advance()
        }
        Ok(snake)
    }

    /// Plays one step, straight on unless there is a turn that is allowed.
    pub fn step(&mut self, turn: Option<Heading>) {
        if self.ending.is_some() {
            return;
        }
        let heading = turn.filter(|&turn| self.may_turn(turn)).unwrap_or(self.snake.direction());
        match self.try_step(heading) {
            Ok(snake) => self.snake = snake,
            Err(ending) => self.ending = Some(ending),
        }
        self.hunger += 1;
        if place(self.snake.head().element) == place(self.food.element) {
            self.food.feed();
            self.hunger = 0;
            self.drop_food();
        }
    }

    fn drop_food(&mut self) {
        match (!body(&self.snake)).into_iter().choose(&mut self.rng) {
            Some(square) => self.food = food_on(square),
            None => self.ending = Some(Ending::Won),
        }
    }

    /// The score, after the reason if the game is over.
    pub fn summary(&self) -> String {
        let reason = match self.ending {
            None => "",
            Some(Ending::Won) => "You win: the board is full! ",
            Some(Ending::HitWall) => "Game over: the snake hit the wall. ",
            Some(Ending::BitItself) => "Game over: the snake bit itself. ",
            Some(Ending::GaveUp) => "Game over: the snake found no way to the food. ",
        };
        format!("{reason}Score: {}", self.score())
    }
}
