//! Moves with their numbers, as a book prints them.

use crate::{Color, Move, Position};

impl Position {
    /// Legal moves in sequence from here, in numbered SAN.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let start = Position::default();
    /// let e4 = start.parse_move("e4")?;
    /// let e5 = start.after(e4).parse_move("e5")?;
    /// assert_eq!(start.numbered_line(&[e4, e5]), "1. e4 e5");
    /// assert_eq!(start.after(e4).numbered_line(&[e5]), "1... e5");
    /// # Ok::<(), tabiya::MoveError>(())
    /// ```
    #[must_use]
    pub fn numbered_line(&self, moves: &[Move]) -> String {
        let (mut position, mut words) = (*self, Vec::new());
        for &mv in moves {
            if position.turn() == Color::White || words.is_empty() {
                words.push(position.move_number());
            }
            words.push(position.san(mv).to_string());
            position.play_unchecked(mv);
        }
        words.join(" ")
    }

    /// `12.` for White and `12...` for Black.
    #[must_use]
    pub fn move_number(&self) -> String {
        let dots = if self.turn() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.fullmove_number())
    }
}
