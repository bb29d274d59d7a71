use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tabiya::{Bitboard, File, Square};

use crate::{
    autopilot,
    game::{Ending, Game, body, food_on, place},
    model::{Element, Food, Heading, Heading::*, Part, Snake},
    screen::Session,
};

fn cells(snake: &Snake) -> Vec<(i32, i32)> {
    snake.parts().iter().map(|part| (part.element.x, part.element.y)).collect()
}

fn head(game: &Game) -> Square {
    place(game.snake.head().element).first().unwrap()
}

/// A snake along the eighth rank from `a8`, with the food out of its way.
fn game_of_length(length: usize) -> Game {
    let mut game = Game::new(0);
    game.snake = Snake::new(length, Right).unwrap();
    game.food = food_on(Square::H1);
    game
}

fn steer(game: &mut Game, turns: &[Heading]) {
    turns.iter().for_each(|&turn| game.step(Some(turn)));
}

#[test]
fn elements_have_defaults_that_can_be_overridden() {
    assert_eq!(Element::default(), Element { x: 0, y: 0, visible: true });
    assert_eq!(Part::default(), Part { element: Element::default(), direction: Right });
    let element = Element { x: -2, visible: false, ..Element::default() };
    let mut part = Part { element, direction: Up };
    part.move_by(1);
    assert_eq!(part.element, Element { x: -2, y: -1, visible: false });
}

#[test]
fn feeding_hides_the_food() {
    let mut food = Food::default();
    assert!(food.element.visible);
    food.feed();
    assert_eq!(food.element, Element { visible: false, ..Element::default() });
}

#[test]
fn a_part_moves_its_way_and_by_default_stays() {
    for (direction, end) in [(Left, (-3, 0)), (Right, (3, 0)), (Up, (0, -3)), (Down, (0, 3))] {
        let mut part = Part { direction, ..Part::default() };
        part.move_by(Default::default());
        assert_eq!(part.element, Element::default());
        part.move_by(3);
        assert_eq!((part.element.x, part.element.y), end);
    }
}

#[test]
fn a_new_snake_lies_in_a_row_with_its_tail_at_the_origin() {
    let snake = Snake::new(5, Heading::default()).unwrap();
    assert_eq!(cells(&snake), [(4, 0), (3, 0), (2, 0), (1, 0), (0, 0)]);
    assert_eq!((snake.length(), snake.direction(), snake.head()), (5, Right, &snake.parts()[0]));
    assert_eq!(cells(&Snake::new(2, Up).unwrap()), [(0, -1), (0, 0)]);
    assert_eq!(cells(&Snake::new(1, Left).unwrap()), [(0, 0)]);
    assert_eq!(Snake::new(0, Right), None);
}

#[test]
fn only_the_head_turns_and_the_rest_follow_on_its_square() {
    let mut snake = Snake::new(4, Right).unwrap();
    snake.set_direction(Down);
    assert_eq!((snake.direction(), snake.head().direction), (Down, Down));
    assert_eq!(snake.parts()[1].direction, Right);
    snake.advance();
    assert_eq!(cells(&snake), [(3, 1), (3, 0), (2, 0), (1, 0)]);
    snake.set_direction(Left);
    snake.move_by(2);
    assert_eq!(cells(&snake), [(1, 1), (2, 1), (3, 1), (3, 0)]);
}

#[test]
fn eating_adds_a_part_behind_the_tail_in_its_direction() {
    let mut snake = Snake::new(2, Right).unwrap();
    snake.set_direction(Down);
    snake.eat();
    assert_eq!(cells(&snake), [(1, 0), (0, 0), (-1, 0)]);
    assert_eq!((snake.length(), snake.tail().direction), (3, Right));
}

#[test]
fn in_the_game_it_grows_into_the_square_that_the_tail_left() {
    let mut game = game_of_length(3);
    game.food = food_on(Square::C6);
    steer(&mut game, &[Down, Down]);
    // Straight behind the tail, which has just turned on c8, would be off the board.
    assert_eq!(cells(&game.snake), [(2, 2), (2, 1), (2, 0), (1, 0)]);
    assert_eq!(game.summary(), "Score: 1");
}

#[test]
fn the_wall_and_the_body_end_the_game_but_the_leaving_tail_does_not() {
    let play = |length, turns: &[Heading]| {
        let mut game = game_of_length(length);
        steer(&mut game, turns);
        (game.ending, head(&game))
    };
    assert_eq!(play(3, &[Up, Down]), (Some(Ending::HitWall), Square::C8));
    assert_eq!(play(8, &[Right]), (Some(Ending::HitWall), Square::H8));
    assert_eq!(play(5, &[Down, Left, Up]), (Some(Ending::BitItself), Square::D7));
    assert_eq!(play(4, &[Down, Left, Up]), (None, Square::C8));
    assert_eq!(play(3, &[Left]), (None, Square::D8), "it cannot reverse");
}

#[test]
fn keys_steer_pause_and_quit() {
    let mut session = Session::new(game_of_length(3), false);
    let mut head_after = |keys: &[KeyCode]| {
        assert!(keys.iter().all(|&key| session.press(key.into())));
        session.tick();
        head(&session.game)
    };
    assert_eq!(head_after(&[]), Square::C8, "it waits for the first key");
    assert_eq!(head_after(&[KeyCode::Down, KeyCode::Char('a')]), Square::C7);
    assert_eq!(head_after(&[]), Square::B7, "a quick second key is kept for the next step");
    assert_eq!(head_after(&[KeyCode::Char(' ')]), Square::B7);
    assert_eq!(head_after(&[KeyCode::Char('p')]), Square::A7);
    assert!(!session.press(KeyCode::Char('q').into()));
    assert!(!session.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
}

#[test]
fn the_flood_fill_goes_round_walls() {
    let wall = Bitboard::from(File::B);
    let distance = |open| autopilot::distance(Square::A1.into(), Square::C1.into(), open);
    assert_eq!(distance(Bitboard::FULL), Some(2));
    assert_eq!(distance(!wall | Square::B3), Some(6));
    assert_eq!(distance(!wall), None);
}

fn autoplay(seed: u64) -> Game {
    let mut game = Game::new(seed);
    while game.ending.is_none() {
        assert!((place(game.food.element) & !body(&game.snake)).any(), "food is on a free square");
        assert!(game.hunger <= autopilot::HUNGER_LIMIT);
        autopilot::step(&mut game);
    }
    game
}

#[test]
fn the_autopilot_always_ends_and_a_full_board_wins() {
    let games: Vec<_> = (0..20).map(autoplay).collect();
    for game in &games {
        assert_eq!(game.ending == Some(Ending::Won), body(&game.snake) == Bitboard::FULL);
        assert!(game.score() > 30, "{}", game.summary());
    }
    assert!(games.iter().any(|game| game.summary() == "You win: the board is full! Score: 61"));
}

#[test]
fn a_seed_repeats_the_game() {
    assert_eq!(autoplay(7).snake, autoplay(7).snake);
    assert_ne!(autoplay(7).snake, autoplay(8).snake);
}
