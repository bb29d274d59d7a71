//! Roles and pieces.

use std::{fmt, str::FromStr};

use super::{ByColor, Color};
use crate::ParseValueError;

/// A kind of piece, without its colour.
///
/// ```
/// use tabiya::Role;
///
/// assert_eq!(Role::from_char('n'), Some(Role::Knight));
/// assert_eq!((Role::Knight.char(), Role::Knight.to_string()), ('N', "knight".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All six, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// What a pawn may become, the queen first.
    pub const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

    /// The place in [`Role::ALL`].
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Reads an English piece letter in either case.
    #[inline(always)]
    #[must_use]
    pub const fn from_char(letter: char) -> Option<Role> {
        // A table, because the branches of a `match` cannot be predicted.
        const ROLES: &[Option<Role>; 128] = &{
            let (mut roles, mut index) = ([None; 128], 0);
            while index < Role::ALL.len() {
                let role = Role::ALL[index];
                roles[role.char() as usize] = Some(role);
                roles[role.char().to_ascii_lowercase() as usize] = Some(role);
                index += 1;
            }
            roles
        };
        if letter.is_ascii() { ROLES[letter as usize] } else { None }
    }

    /// The English piece letter, as a capital.
    #[inline(always)]
    #[must_use]
    pub const fn char(self) -> char {
        b"PNBRQK"[self.index()] as char
    }
}

/// The English name, such as `knight`.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// The English name or letter, in any case.
impl FromStr for Role {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Role, ParseValueError> {
        let by_name =
            || Role::ALL.into_iter().find(|role| role.to_string().eq_ignore_ascii_case(name));
        let role = name.parse().ok().and_then(Role::from_char).or_else(by_name);
        role.ok_or(ParseValueError::expected("pawn, knight, bishop, rook, queen or king"))
    }
}

const SYMBOLS: ByColor<[char; 6]> =
    ByColor::new(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']);

/// A role with a colour.
///
/// ```
/// use tabiya::{Color, Piece, Role};
///
/// let piece = Piece::new(Color::Black, Role::Queen);
/// assert_eq!((piece.char(), piece.symbol()), ('q', '♛'));
/// assert_eq!("black queen".parse(), Ok(piece));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whose piece it is.
    pub color: Color,
    /// What kind of piece it is.
    pub role: Role,
}

impl Piece {
    /// The piece of this colour and role.
    #[inline(always)]
    #[must_use]
    pub const fn new(color: Color, role: Role) -> Piece {
        Piece { color, role }
    }

    /// Reads a FEN letter: capitals are White's.
    #[inline]
    #[must_use]
    pub fn from_char(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_char(letter).map(|role| Piece { color, role })
    }

    /// The FEN letter: capitals are White's.
    #[inline]
    #[must_use]
    pub const fn char(self) -> char {
        match self.color {
            Color::White => self.role.char(),
            Color::Black => self.role.char().to_ascii_lowercase(),
        }
    }

    /// Reads a chess symbol, such as `♘`.
    #[must_use]
    pub fn from_symbol(symbol: char) -> Option<Piece> {
        // The parsers ask this of every character of an untidy move.
        if symbol.is_ascii() {
            return None;
        }
        Color::ALL.into_iter().find_map(|color| {
            let index = SYMBOLS[color].iter().position(|&known| known == symbol)?;
            Some(Piece::new(color, Role::ALL[index]))
        })
    }

    /// The chess symbol, such as `♘`.
    #[must_use]
    pub fn symbol(self) -> char {
        SYMBOLS[self.color][self.role.index()]
    }
}

/// The English name, such as `white knight`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.color, self.role))
    }
}

/// The colour and the role with a space between them, or the FEN letter.
impl FromStr for Piece {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Piece, ParseValueError> {
        match name.split_once(' ') {
            Some((color, role)) => Ok(Piece::new(color.parse()?, role.parse()?)),
            None => name
                .parse()
                .ok()
                .and_then(Piece::from_char)
                .ok_or(ParseValueError::expected("a piece, such as white knight or N")),
        }
    }
}
