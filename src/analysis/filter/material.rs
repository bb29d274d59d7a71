//! The pieces on the board, wherever they stand.

use std::str::FromStr;

use crate::analysis::ValueError;
use crate::{Board, Color, Role};

/// The exact pieces of two sides, read from such text as `KRPvKR`. Either colour may have either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    sides: [[usize; 6]; 2],
    men: usize,
}

impl Material {
    /// Whether `board` has these pieces and no others.
    #[inline]
    pub(crate) fn is_on(&self, board: &Board) -> bool {
        board.occupied().count() == self.men && {
            let [white, black] =
                Color::ALL.map(|color| Role::ALL.map(|role| board.pieces(color, role).count()));
            self.sides == [white, black] || self.sides == [black, white]
        }
    }
}

impl FromStr for Material {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Material, ValueError> {
        let side = |letters: &str| {
            let mut counts = [0; 6];
            for letter in letters.trim().chars() {
                counts[Role::from_char(letter)?.index()] += 1;
            }
            (counts[Role::King.index()] == 1).then_some(counts)
        };
        let sides =
            text.split_once(['v', 'V']).and_then(|(one, other)| Some([side(one)?, side(other)?]));
        let expected = "material is each side's pieces with its king, and a v between: KRPvKR";
        let sides = sides.ok_or_else(|| ValueError::new(expected))?;
        Ok(Material { sides, men: sides.as_flattened().iter().sum() })
    }
}
