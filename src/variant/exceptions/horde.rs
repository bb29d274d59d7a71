//! Horde: White has 36 pawns and no king, must mate, and loses with the last man.

use crate::{
    Bitboard, Board, Color, Piece, Rank, Role, Setup, SetupError,
    variant::{PlacementFault, VariantPosition},
};

/// The first four ranks, with `b5`, `c5`, `f5` and `g5`.
const PAWNS: Bitboard = Bitboard(0x0000_0066_ffff_ffff);

/// Replaces White's army in the standard start.
pub(crate) fn set_up(setup: &mut Setup) {
    setup.board.extend(PAWNS.into_iter().map(|it| (it, Piece::new(Color::White, Role::Pawn))));
    setup.castling_rooks &= Rank::Eighth;
}

#[inline(always)]
pub(crate) fn has_won(position: &VariantPosition, color: Color) -> bool {
    position.board().by_color(!color).is_empty()
}

/// What is wrong with White's men.
pub(crate) fn faults(board: &Board) -> impl Iterator<Item = PlacementFault> + use<> {
    let unpromoted = (board.pieces(Color::White, Role::Pawn) & Rank::Eighth).first();
    let faults = [
        board.pieces(Color::White, Role::King).any().then_some(PlacementFault::HordeKing),
        (board.by_color(Color::White).count() > PAWNS.count()).then_some(PlacementFault::HordeSize),
        unpromoted.map(SetupError::PawnOnBackRank).map(PlacementFault::Setup),
    ];
    faults.into_iter().flatten()
}

/// Black can always go on capturing. A small horde mates only a king whom his own men wall in,
/// and a wall is no use if it can capture the checker or step in the way.
pub(crate) fn has_winning_material(board: &Board, color: Color) -> bool {
    let men = board.by_color(color);
    if color == Color::Black || men.is_empty() {
        return men.any();
    }
    let our_bishops = men & board.by_role(Role::Bishop);
    let shade =
        if (our_bishops & Bitboard::LIGHT).any() { Bitboard::LIGHT } else { Bitboard::DARK };
    let [pawns, knights, bishops, rooks, queens, _] =
        Role::ALL.map(|it| board.pieces(!color, it).count());
    let alike = (board.pieces(!color, Role::Bishop) & shade).count();
    let unlike = bishops - alike;

    let queen_mates = pawns + rooks > 0 || alike.max(unlike) > 1;
    let walls = pawns + knights + alike.min(1) + unlike.min(1) + rooks.min(2) + queens.min(1);
    let knight_mates = walls > 2 && (pawns + knights > 0 || rooks > 0 && bishops > 0);
    match Role::ALL.map(|role| board.pieces(color, role).count()) {
        [1, 0, 0, 0, 0, 0] => queen_mates || knight_mates,
        [0, 1, 0, 0, 0, 0] => knight_mates,
        [0, 0, 1, 0, 0, 0] => pawns + unlike > 1,
        [0, 0, 0, 1, 0, 0] => pawns + knights.min(1) + rooks.min(1) > 1,
        [0, 0, 0, 0, 1, 0] => queen_mates,
        [0, 2, 0, 0, 0, 0] => pawns + knights + bishops > 0,
        [0, 1, 1, 0, 0, 0] => pawns + unlike > 0 || knights + rooks + queens > 1,
        [0, 0, 1, 1, 0, 0] => pawns + knights + unlike + rooks + queens > 0,
        [0, 0, _, 0, 0, 0] if !our_bishops.has_both_shades() => pawns + knights + unlike > 1,
        [0, 0, 2, 0, 0, 0] => pawns + bishops > 0 || knights > 0 && rooks + queens > 0,
        _ => true,
    }
}
