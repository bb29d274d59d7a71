//! The library's faults of a placement as the bits of Python's `Status`.

use tabiya::{
    Bitboard, Color, Role, SetupError,
    variant::{PlacementFault, Rules, VariantPosition},
};

const NO_WHITE_KING: u32 = 1 << 0;
const TOO_MANY_KINGS: u32 = 1 << 2;
const TOO_MANY_WHITE_PAWNS: u32 = 1 << 3;
const PAWNS_ON_BACKRANK: u32 = 1 << 5;
const TOO_MANY_WHITE_PIECES: u32 = 1 << 6;
const BAD_CASTLING_RIGHTS: u32 = 1 << 8;
const INVALID_EP_SQUARE: u32 = 1 << 9;
const OPPOSITE_CHECK: u32 = 1 << 10;
const EMPTY: u32 = 1 << 11;
const RACE_CHECK: u32 = 1 << 12;
const RACE_OVER: u32 = 1 << 13;
const RACE_MATERIAL: u32 = 1 << 14;
const TOO_MANY_CHECKERS: u32 = 1 << 15;
const IMPOSSIBLE_CHECK: u32 = 1 << 16;

pub fn status(position: &VariantPosition) -> u32 {
    let has_three_kings = position.board().by_role(Role::King).count() > 2;
    let kings = if has_three_kings && !position.rules.is_antichess() { TOO_MANY_KINGS } else { 0 };
    let all = position.faults().into_iter().fold(kings, |all, fault| all | bits(fault));
    let all = if is_check_by_passer(position) { all & !IMPOSSIBLE_CHECK } else { all };
    match position.rules {
        Rules::Atomic => all & !OPPOSITE_CHECK & !(NO_WHITE_KING << position.turn().index()),
        Rules::RacingKings if position.is_check() => all | TOO_MANY_CHECKERS | IMPOSSIBLE_CHECK,
        Rules::RacingKings => all & !RACE_CHECK,
        _ => all,
    }
}

/// Whether the only check is that of a pawn after its double step. python-chess then looks no further.
fn is_check_by_passer(position: &VariantPosition) -> bool {
    let passed = position.setup.en_passant.map(Bitboard::from);
    passed.map(|it| it.shift((!position.turn()).forward())) == Some(position.checkers())
}

fn bits(fault: PlacementFault) -> u32 {
    // Black's bit follows White's.
    let of = |color: Color, white: u32| white << color.index();
    match fault {
        PlacementFault::Setup(fault) => match fault {
            SetupError::NoKing(color) => of(color, NO_WHITE_KING),
            SetupError::TooManyMen(color) => of(color, TOO_MANY_WHITE_PIECES),
            SetupError::OpponentInCheck(_) => OPPOSITE_CHECK,
            SetupError::PawnOnBackRank(_) => PAWNS_ON_BACKRANK,
            SetupError::CastlingRook(_) => BAD_CASTLING_RIGHTS,
            SetupError::EnPassantRank(_) | SetupError::EnPassantTurn(_) => INVALID_EP_SQUARE,
            // Kings are counted for both sides together.
            _ => 0,
        },
        PlacementFault::Empty => EMPTY,
        PlacementFault::TooManyPawns(color) => of(color, TOO_MANY_WHITE_PAWNS),
        PlacementFault::EnPassantPawn(_) => INVALID_EP_SQUARE,
        PlacementFault::TooManyCheckers => TOO_MANY_CHECKERS | IMPOSSIBLE_CHECK,
        PlacementFault::ImpossibleCheck => IMPOSSIBLE_CHECK,
        PlacementFault::HordeKing => TOO_MANY_KINGS,
        PlacementFault::HordeSize => TOO_MANY_WHITE_PIECES | TOO_MANY_WHITE_PAWNS,
        PlacementFault::RaceCheck => RACE_CHECK,
        PlacementFault::RaceOver => RACE_OVER,
        PlacementFault::RaceMaterial => RACE_MATERIAL,
        _ => 0,
    }
}
