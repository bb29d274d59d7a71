//! The men on the board, wherever they stand.

use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use super::{Board, ByColor, Color, Piece, Role};
use crate::ParseValueError;

/// A material signature: how many men of each kind each side has.
///
/// It is written as tablebases name their endings, with White's men first.
///
/// ```
/// use tabiya::{Color, Material, Piece, Position, Role};
///
/// let position: Position = "1r2k3/8/8/8/8/8/4P3/R3K3 w - -".parse()?;
/// let material = position.board().material();
/// assert_eq!(material.to_string(), "KRPvKR");
/// assert_eq!(material.count(Piece::new(Color::White, Role::Pawn)), 1);
/// assert_eq!(material.swap_colors(), "KRvKRP".parse::<Material>()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Material(ByColor<[u8; 6]>);

impl Board {
    /// The men on this board, without their squares.
    #[inline]
    #[must_use]
    pub fn material(&self) -> Material {
        let count = |color| Role::ALL.map(|role| self.pieces(color, role).count() as u8);
        Material(ByColor::from_fn(count))
    }
}

impl Material {
    /// How many there are of `piece`.
    #[inline]
    #[must_use]
    pub fn count(self, piece: Piece) -> usize {
        self[piece].into()
    }

    /// How many men both sides have, kings and pawns included.
    #[inline]
    #[must_use]
    pub fn men(self) -> usize {
        self.0.into_iter().flatten().map(usize::from).sum()
    }

    /// Each kind that `color` has, from king to pawn, with how many.
    pub(crate) fn kinds(self, color: Color) -> impl Iterator<Item = (Piece, usize)> {
        let pieces = Role::ALL.into_iter().rev().map(move |role| Piece::new(color, role));
        pieces.map(move |piece| (piece, self.count(piece))).filter(|&(_, count)| count > 0)
    }

    /// The men of `color`, one by one, from king to pawn.
    pub(crate) fn each(self, color: Color) -> impl Iterator<Item = Piece> {
        self.kinds(color).flat_map(|(piece, count)| std::iter::repeat_n(piece, count))
    }

    /// The same men, each with the other colour.
    #[inline]
    #[must_use]
    pub fn swap_colors(self) -> Material {
        Material(ByColor::from_fn(|color| self.0[!color]))
    }
}

impl Index<Piece> for Material {
    type Output = u8;

    #[inline(always)]
    fn index(&self, piece: Piece) -> &u8 {
        &self.0[piece.color][piece.role.index()]
    }
}

impl IndexMut<Piece> for Material {
    #[inline(always)]
    fn index_mut(&mut self, piece: Piece) -> &mut u8 {
        &mut self.0[piece.color][piece.role.index()]
    }
}

/// Such as `KRPvKR`: White's men, then Black's, each from king to pawn.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |color| self.each(color).map(|piece| piece.role.char()).collect::<String>();
        f.pad(&Color::ALL.map(letters).join("v"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({self})")
    }
}

/// At most 64 letters in any order and case, with a `v` after White's. A side may lack its king,
/// as on a [`Board`].
impl FromStr for Material {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Material, ParseValueError> {
        let side = |letters: &str| {
            let mut counts = [0_u8; 6];
            for letter in letters.trim().chars() {
                let count = &mut counts[Role::from_char(letter)?.index()];
                *count = count.checked_add(1)?;
            }
            Some(counts)
        };
        text.split_once(['v', 'V'])
            .and_then(|(white, black)| Some(Material(ByColor::new(side(white)?, side(black)?))))
            .filter(|material| material.men() <= 64)
            .ok_or(ParseValueError::expected("each side's men with a v between, such as KRPvKR"))
    }
}
