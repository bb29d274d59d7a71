//! The symmetries of chess, for moves and positions.

use super::{Move, Position, Setup};
use crate::Square;

impl Move {
    /// The same move in [`Position::mirrored`]: `e2e4` becomes `e7e5`.
    #[inline]
    #[must_use]
    pub fn mirrored(self) -> Move {
        self.with_squares(self.from().flip_vertical(), self.to().flip_vertical())
    }

    /// The same move in [`Position::flip_horizontal`]: `e2e4` becomes `d2d4`. Castling has none.
    #[inline]
    #[must_use]
    pub fn flip_horizontal(self) -> Option<Move> {
        let flipped = self.with_squares(self.from().flip_horizontal(), self.to().flip_horizontal());
        self.castling_side().is_none().then_some(flipped)
    }
}

impl Position {
    /// The same play with the colours swapped: the ranks are reversed, and the other side is to
    /// move. The move counters stay.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let position: Position = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 9".parse()?;
    /// let mirrored = position.mirrored();
    /// assert_eq!(mirrored.to_string(), "4k2r/4p3/8/8/8/8/8/4K3 b k - 0 9");
    /// assert_eq!(mirrored.san(position.parse_move("e4")?.mirrored()).to_string(), "e5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn mirrored(&self) -> Position {
        Position::from_valid(&Setup {
            board: self.board().mirrored(),
            turn: !self.turn(),
            castling_rooks: self.castling_rooks().flip_vertical(),
            en_passant: self.en_passant().map(Square::flip_vertical),
            ..Setup::from(*self)
        })
    }

    /// The same play with the files reversed. There is none while a side keeps a right to castle,
    /// because castling is not symmetric.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let position: Position = "k7/8/8/8/8/8/4P3/4K3 w - - 0 1".parse()?;
    /// assert_eq!(position.flip_horizontal(), "7k/8/8/8/8/8/3P4/3K4 w - - 0 1".parse().ok());
    /// assert_eq!(Position::default().flip_horizontal(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn flip_horizontal(&self) -> Option<Position> {
        self.castling_rooks().is_empty().then(|| {
            Position::from_valid(&Setup {
                board: self.board().flip_horizontal(),
                en_passant: self.en_passant().map(Square::flip_horizontal),
                ..Setup::from(*self)
            })
        })
    }
}
