//! The starting positions.

use std::sync::LazyLock;

use super::{Position, Setup};
use crate::board::{Bitboard, Color, File, Piece, Rank, Role, Square};

const STANDARD_NUMBER: u16 = 518;

impl Position {
    /// The Chess960 starting position with this number, from 0 to 959, in Scharnagl's numbering.
    ///
    /// ```
    /// # use tabiya::Position;
    /// assert_eq!(Position::chess960(518), Some(Position::default()));
    /// assert_eq!(Position::chess960(960), None);
    /// ```
    #[must_use]
    pub fn chess960(number: u16) -> Option<Position> {
        (number < 960).then(|| start(number))
    }

    /// The number of this Chess960 starting position, if it is one. The counters do not matter.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let start = Position::default();
    /// assert_eq!(start.chess960_number(), Some(518));
    /// assert_eq!(start.after(start.parse_move("e4")?).chess960_number(), None);
    /// # Ok::<(), tabiya::MoveError>(())
    /// ```
    #[must_use]
    pub fn chess960_number(&self) -> Option<u16> {
        let bishop = |shade| {
            let bishops = self.board().pieces(Color::White, Role::Bishop) & shade;
            Some(bishops.first()?.file().index() as u16 / 2)
        };
        // The bishops give the number's last four bits, which leaves sixty rows to try.
        let least = bishop(Bitboard::LIGHT)? + 4 * bishop(Bitboard::DARK)?;
        let row = File::ALL.map(|file| self.board().role_at(Square::new(file, Rank::First)));
        let is_row = |&number: &u16| back_rank(number.into()).into_iter().map(Some).eq(row);
        (least..960).step_by(16).find(is_row).filter(|&number| start(number).repeats(self))
    }
}

impl Default for Position {
    #[inline]
    fn default() -> Position {
        static STANDARD: LazyLock<Position> = LazyLock::new(|| start(STANDARD_NUMBER));
        *STANDARD
    }
}

fn start(number: u16) -> Position {
    let mut setup = Setup::empty();
    for (file, role) in File::ALL.into_iter().zip(back_rank(number.into())) {
        for color in Color::ALL {
            let home = Square::new(file, color.back_rank());
            setup.board.set(home, Some(Piece::new(color, role)));
            let in_front = Square::new(file, Rank::Second.relative_to(color));
            setup.board.set(in_front, Some(Piece::new(color, Role::Pawn)));
        }
    }
    setup.castling_rooks = setup.board.by_role(Role::Rook);
    Position::from_valid(&setup)
}

/// Builds the row from the inside out, by inserting each piece at its place among the earlier ones.
fn back_rank(number: usize) -> Vec<Role> {
    const KNIGHTS: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    let (light_bishop, dark_bishop) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    let (left_knight, right_knight) = KNIGHTS[number / 96];
    let mut row = vec![Role::Rook, Role::King, Role::Rook];
    row.insert(left_knight, Role::Knight);
    row.insert(right_knight, Role::Knight);
    row.insert(number / 16 % 6, Role::Queen);
    row.insert(light_bishop.min(dark_bishop), Role::Bishop);
    row.insert(light_bishop.max(dark_bishop), Role::Bishop);
    row
}
