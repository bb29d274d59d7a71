//! A snake on an endless grid. The origin is top left, and y grows downward.

/// Anything with a place on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub x: i32,
    pub y: i32,
    pub visible: bool,
}

impl Default for Element {
    fn default() -> Element {
        Element { x: 0, y: 0, visible: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Food {
    pub element: Element,
}

impl Food {
    pub fn feed(&mut self) {
        self.element.visible = false;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    Left,
    #[default]
    Right,
    Up,
    Down,
}

impl Heading {
    pub const ALL: [Heading; 4] = [Heading::Left, Heading::Right, Heading::Up, Heading::Down];
}

/// One segment of a snake. Its direction is the way that it will go next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub element: Element,
    pub direction: Heading,
}

impl Part {
    /// Shifts the part in its direction, or against it for negative steps.
    pub fn move_by(&mut self, steps: i32) {
        match self.direction {
            Heading::Left => self.element.x -= steps,
            Heading::Right => self.element.x += steps,
            Heading::Up => self.element.y -= steps,
            Heading::Down => self.element.y += steps,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    /// Head first, and never empty.
    parts: Vec<Part>,
}

impl Snake {
    /// A straight snake with its tail at the origin. There is none of length 0.
    pub fn new(length: usize, direction: Heading) -> Option<Snake> {
        let mut head = Part { direction, ..Part::default() };
        head.move_by(length.checked_sub(1)?.try_into().ok()?);
        let mut snake = Snake { parts: vec![head] };
        (1..length).for_each(|_| snake.eat());
        Some(snake)
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn head(&self) -> &Part {
        &self.parts[0]
    }

    pub fn tail(&self) -> &Part {
        &self.parts[self.length() - 1]
    }

    pub fn length(&self) -> usize {
        self.parts.len()
    }

    pub fn direction(&self) -> Heading {
        self.head().direction
    }

    pub fn set_direction(&mut self, direction: Heading) {
        self.parts[0].direction = direction;
    }

    /// Adds a part straight behind the tail.
    pub fn eat(&mut self) {
        let mut part = *self.tail();
        part.move_by(-1);
        self.parts.push(part);
    }

    /// Moves one step. Each part arrives where the one before it stood, and turns as that one did.
    pub fn advance(&mut self) {
        let mut ahead = self.direction();
        for part in &mut self.parts {
            part.move_by(1);
            std::mem::swap(&mut part.direction, &mut ahead);
        }
    }

    pub fn move_by(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.advance());
    }

    /// Moves one step and grows into the square that the tail has left, which is always free.
    pub fn advance_and_grow(&mut self) {
        let tail = *self.tail();
        self.advance();
        self.parts.push(tail);
    }
}
