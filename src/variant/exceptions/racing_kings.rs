//! Racing Kings: no move may give check, and the first king on the eighth rank wins.

use crate::{
    Bitboard, Color, DrawReason, File, Outcome, Piece, Rank, Role, Setup, Square, WinReason,
    attacks,
    variant::{PlacementFault, VariantMove, VariantPosition, generator::Danger, sink::Sink},
};

/// Black on the left and White on the right, each from the edge inward.
pub(crate) fn setup() -> Setup {
    use Role::*;
    let mut setup = Setup::empty();
    for (rank, outermost) in [(Rank::First, Queen), (Rank::Second, King)] {
        for (file, role) in File::ALL.into_iter().zip([outermost, Rook, Bishop, Knight]) {
            let square = Square::new(file, rank);
            setup.board.set(square, Some(Piece::new(Color::Black, role)));
            setup.board.set(square.flip_horizontal(), Some(Piece::new(Color::White, role)));
        }
    }
    setup
}

#[inline(always)]
pub(crate) fn add_moves(position: &VariantPosition, sink: &mut impl Sink) {
    let (board, us) = (position.board(), position.turn());
    let Some(king) = position.king(!us) else { return position.try_every_move(sink) };
    let danger = Danger::to(king, !us, board);
    // The masks know neither pawns nor a check that already stands.
    if board.by_role(Role::Pawn).any() || danger.evasions != Bitboard::FULL {
        return position.try_every_move(sink);
    }
    let diagonal = attacks::bishop(king, board.occupied());
    let straight = attacks::rook(king, board.occupied());
    let none = Bitboard::EMPTY;
    let checks =
        [none, attacks::knight(king), diagonal, straight, diagonal | straight, attacks::king(king)];
    let mut quiet = WithoutChecks { sink, checks, king, shields: danger.shields, position };
    position.add_safe_moves(!board.by_color(us), &mut quiet);
}

/// Passes on the moves of pieces that give no check to `king`.
struct WithoutChecks<'a, S> {
    sink: &'a mut S,
    /// For each role, the squares from which it would.
    checks: [Bitboard; 6],
    king: Square,
    /// The men that would uncover a check.
    shields: Bitboard,
    position: &'a VariantPosition,
}

impl<S: Sink> Sink for WithoutChecks<'_, S> {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        self.sink.add(targets, make);
    }

    #[inline(always)]
    fn add_piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let mut targets = targets & !self.checks[role.index()];
        if self.shields.contains(from) {
            // It must stay on the line that it closes, toward the king or away.
            let occupied = self.position.board().occupied() ^ from;
            let opened =
                attacks::queen(self.king, occupied) & !attacks::queen(self.king, occupied | from);
            targets &= opened | attacks::between(self.king, from);
        }
        self.sink.add_piece(role, from, targets);
    }
}

#[inline(always)]
pub(crate) fn outcome(position: &VariantPosition) -> Option<Outcome> {
    let finished = position.board().by_role(Role::King) & Rank::Eighth;
    if finished.is_empty() { None } else { finish(position, finished) }
}

/// White moves first, so Black gets one more move to draw level.
#[cold]
fn finish(position: &VariantPosition, finished: Bitboard) -> Option<Outcome> {
    let has_finished = |color| (finished & position.board().by_color(color)).any();
    match Color::ALL.map(has_finished) {
        [true, true] => Some(Outcome::Draw(DrawReason::TiedRace)),
        [false, _] => Some(Outcome::Win(Color::Black, WinReason::Race)),
        _ if position.turn() == Color::Black && can_finish(position) => None,
        _ => Some(Outcome::Win(Color::White, WinReason::Race)),
    }
}

fn can_finish(position: &VariantPosition) -> bool {
    let Some(from) = position.king(position.turn()) else { return false };
    let goals = attacks::king(from) & Rank::Eighth & !position.board().by_color(position.turn());
    let step = |to| VariantMove::Normal { role: Role::King, from, to, promotion: None };
    goals.into_iter().any(|to| position.judge_effect(step(to)).is_ok())
}

pub(crate) fn faults(position: &VariantPosition) -> impl Iterator<Item = PlacementFault> + use<> {
    let (men, at_start) = (position.board().material(), setup().board.material());
    let is_extra = |piece: Piece| piece.role != Role::King && men[piece] > at_start[piece];
    let has_check = Color::ALL.into_iter().any(|color| position.checkers_of(color).any());
    let is_tied = outcome(position) == Some(Outcome::Draw(DrawReason::TiedRace));
    let faults = [
        has_check.then_some(PlacementFault::RaceCheck),
        (is_tied && position.turn() == Color::Black).then_some(PlacementFault::RaceOver),
        position.board().iter().any(|(_, it)| is_extra(it)).then_some(PlacementFault::RaceMaterial),
    ];
    faults.into_iter().flatten()
}
