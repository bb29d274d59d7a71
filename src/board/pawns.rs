//! Pawn structure.

use super::{Bitboard, Board, Color, Direction, Role};

impl Board {
    /// The pawns of `color` with no enemy pawn ahead on their own file or a neighbouring one.
    ///
    /// ```
    /// # use tabiya::{Board, Color, Square};
    /// let board: Board = "8/6p1/8/2P4P/8/8/8/8".parse()?;
    /// assert_eq!(board.passed_pawns(Color::White), Square::C5.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn passed_pawns(&self, color: Color) -> Bitboard {
        let blocked = front_span(!color, self.pieces(!color, Role::Pawn));
        self.pieces(color, Role::Pawn) & !(blocked | beside(blocked))
    }

    /// The pawns of `color` with none of their own on a neighbouring file.
    ///
    /// ```
    /// # use tabiya::{Board, Color, Square};
    /// let board: Board = "8/8/8/8/3P4/6P1/7P/8".parse()?;
    /// assert_eq!(board.isolated_pawns(Color::White), Square::D4.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn isolated_pawns(&self, color: Color) -> Bitboard {
        let pawns = self.pieces(color, Role::Pawn);
        pawns & !beside(files_of(pawns))
    }

    /// The pawns of `color` that share their file with another of their own: both of a pair.
    ///
    /// ```
    /// # use tabiya::{Bitboard, Board, Color, Square};
    /// let board: Board = "8/1pp5/2p5/8/8/8/8/8".parse()?;
    /// assert_eq!(board.doubled_pawns(Color::Black), Bitboard::from(Square::C7) | Square::C6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn doubled_pawns(&self, color: Color) -> Bitboard {
        let pawns = self.pieces(color, Role::Pawn);
        pawns & (front_span(Color::White, pawns) | front_span(Color::Black, pawns))
    }

    /// All squares of the files without a pawn.
    ///
    /// ```
    /// # use tabiya::{Board, Color, File};
    /// let board: Board = "8/pppp1ppp/8/8/8/8/PPP2PPP/8".parse()?;
    /// assert_eq!(board.open_files(), File::E.into());
    /// assert_eq!(board.half_open_files(Color::White), File::D.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn open_files(&self) -> Bitboard {
        !files_of(self.by_role(Role::Pawn))
    }

    /// All squares of the files where the opponent has a pawn and `color` has none.
    #[inline]
    #[must_use]
    pub fn half_open_files(&self, color: Color) -> Bitboard {
        files_of(self.pieces(!color, Role::Pawn)) & !files_of(self.pieces(color, Role::Pawn))
    }
}

/// The squares straight ahead of `pawns`, as `color` walks.
#[inline]
fn front_span(color: Color, pawns: Bitboard) -> Bitboard {
    let mut span = pawns.shift(color.forward()).0;
    for bits in [8, 16, 32] {
        span |= if color == Color::White { span << bits } else { span >> bits };
    }
    Bitboard(span)
}

#[inline]
fn files_of(pawns: Bitboard) -> Bitboard {
    pawns | front_span(Color::White, pawns) | front_span(Color::Black, pawns)
}

#[inline]
fn beside(squares: Bitboard) -> Bitboard {
    squares.shift(Direction::West) | squares.shift(Direction::East)
}
