//! Material that cannot force a win, however much it is. Self-play seldom reaches these endings.

use crate::{
    Board, Color, File, Position, Rank, Role, Square,
    engine::value::{DRAW, Value},
};

/// `value`, but no better than a draw for a side that cannot win.
#[inline(always)]
pub(super) fn limit(position: &Position, value: Value) -> Value {
    let ahead = if value > DRAW { position.turn() } else { !position.turn() };
    let board = position.board();
    let has_major_piece = (board.by_color(ahead) & board.straight_sliders()).any();
    let both_have_pawns =
        board.pieces(ahead, Role::Pawn).any() && board.pieces(!ahead, Role::Pawn).any();
    if has_major_piece || both_have_pawns || can_win(position, ahead) { value } else { DRAW }
}

/// For a side without rook or queen, where at most one side has pawns.
#[cold]
fn can_win(position: &Position, us: Color) -> bool {
    let board = position.board();
    let [pawns, knights, bishops] =
        [Role::Pawn, Role::Knight, Role::Bishop].map(|role| board.pieces(us, role));
    if pawns.any() {
        return knights.any() || !holds_the_corner(board, us, position.king(!us));
    }
    match (knights.count(), bishops.any()) {
        (0, _) => bishops.has_both_shades(),
        (1, has_bishop) => has_bishop,
        // A pawn's moves rob its own king of the stalemate.
        (2, false) => board.pieces(!us, Role::Pawn).any(),
        _ => true,
    }
}

/// Whether the pawns are all on one rook's file, whose last square the defending king has reached
/// and no bishop can drive it from.
fn holds_the_corner(board: &Board, us: Color, defender: Square) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::ALL[7].relative_to(us));
        let is_wrong = |bishop: Square| bishop.is_light() != corner.is_light();
        defender.distance(corner) <= 1
            && board.pieces(us, Role::Pawn).into_iter().all(|pawn| pawn.file() == file)
            && board.pieces(us, Role::Bishop).into_iter().all(is_wrong)
    })
}
