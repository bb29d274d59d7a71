//! What `--odds` takes off the board.

use tabiya::{Color, File, Position, Rank, Role, Square};

/// The square of the man that `white-queen`, `black:knight` or `g1` names.
///
/// By custom, odds of a pawn are of the f-pawn, and those of a piece are of the one on the queenside.
pub(super) fn read(text: &str) -> Result<Square, &'static str> {
    let by_name = || {
        let (side, man) = text.split_once(['-', ':', ' '])?;
        let (file, rank) = match man.parse().ok()? {
            Role::Pawn => (File::F, Rank::Second),
            Role::Knight => (File::B, Rank::First),
            Role::Bishop => (File::C, Rank::First),
            Role::Rook => (File::A, Rank::First),
            Role::Queen => (File::D, Rank::First),
            Role::King => (File::E, Rank::First),
        };
        Some(Square::new(file, rank.relative_to(side.parse::<Color>().ok()?)))
    };
    let square = text.parse().ok().or_else(by_name);
    let square = square
        .ok_or("expected a side and a piece, such as white-queen, or a square, such as g1")?;
    match Position::default().board().role_at(square) {
        None => Err("no piece starts on that square"),
        Some(Role::King) => Err("a king cannot be given as odds"),
        Some(_) => Ok(square),
    }
}
