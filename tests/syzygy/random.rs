//! Seeded random input, which no update of a dependency can change.

use tabiya::{Color, Piece, Position, Role, Setup, Square};

pub struct Random(u64);

impl Random {
    pub fn new(seed: &str) -> Random {
        Random(digest(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A position of an ending such as `KRPvKR`, with either colour as the first side.
    pub fn position(&mut self, ending: &str) -> Position {
        let men = men(ending);
        loop {
            let mut setup = Setup { turn: self.pick(&Color::ALL), ..Setup::empty() };
            setup.halfmove_clock = self.below(100) as u32;
            let is_swapped = self.pick(&[false, true]);
            for &Piece { color, role } in &men {
                // Men on the long diagonal have indices of their own.
                let on_diagonal = Square::ALL[9 * self.below(8)];
                let anywhere = self.pick(&Square::ALL);
                let square = self.pick(&[on_diagonal, anywhere, anywhere, anywhere]);
                let color = if is_swapped { !color } else { color };
                setup.board.set(square, Some(Piece::new(color, role)));
            }
            if let Ok(position) = Position::try_from(setup)
                && position.board().occupied().count() == men.len()
            {
                return position;
            }
        }
    }
}

pub fn men(ending: &str) -> Vec<Piece> {
    let sides = ending.split('v').zip(Color::ALL);
    let letters = sides.flat_map(|(side, color)| side.chars().map(move |letter| (color, letter)));
    letters.map(|(color, letter)| Piece::new(color, Role::from_char(letter).unwrap())).collect()
}

pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
