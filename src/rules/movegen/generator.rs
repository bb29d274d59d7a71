//! The legal move generator: one pass that hands sets of targets to a sink.
//!
//! Checks and pins become masks first, so that legality is an AND.

use super::{Selection, Sink};
use crate::{
    board::{Bitboard, Color, Direction, Rank, Role, Square, attacks},
    rules::{Move, MoveKind, Position, castling::legal_castlings},
};

#[inline(always)]
pub(super) fn generate(position: &Position, selection: Selection, sink: &mut impl Sink) {
    generate_knowing(position, selection, None, sink);
}

/// For a caller that may already have the position's [`threats`].
#[inline(always)]
pub(super) fn generate_knowing(
    position: &Position,
    selection: Selection,
    threats: Option<Bitboard>,
    sink: &mut impl Sink,
) {
    // Each arm is inlined with its colour as a constant.
    match position.turn() {
        Color::White => Generator::new(position, Color::White, selection).run(threats, sink),
        Color::Black => Generator::new(position, Color::Black, selection).run(threats, sink),
    }
}

#[inline(always)]
pub(super) fn pinned_men(position: &Position, color: Color) -> Bitboard {
    let generator = Generator::new(position, color, Selection::All);
    (generator.diagonal_pins | generator.straight_pins) & generator.ours
}

struct Generator<'a> {
    position: &'a Position,
    selection: Selection,
    us: Color,
    king: Square,
    ours: Bitboard,
    theirs: Bitboard,
    /// Where a piece other than the king must land to answer a check; everywhere without one.
    evasions: Bitboard,
    /// The rays from the king through a pinned piece, up to and including the pinner.
    diagonal_pins: Bitboard,
    straight_pins: Bitboard,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    fn new(position: &'a Position, us: Color, selection: Selection) -> Generator<'a> {
        let (board, king) = (position.board(), position.king(us));
        let (ours, theirs) = (board.by_color(us), board.by_color(!us));
        let leapers = theirs
            & (attacks::knight(king) & board.by_role(Role::Knight)
                | attacks::pawn(us, king) & board.by_role(Role::Pawn));
        let mut evasions = Bitboard::FULL;
        for checker in leapers {
            evasions &= checker;
        }
        let (diagonal_pins, straight_pins) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut this = Generator {
            position,
            selection,
            us,
            king,
            ours,
            theirs,
            evasions,
            diagonal_pins,
            straight_pins,
        };
        this.diagonal_pins = this.trace(attacks::diagonals(king) & board.diagonal_sliders());
        this.straight_pins = this.trace(attacks::straights(king) & board.straight_sliders());
        this
    }

    /// Follows enemy sliders on a line with the king: notes their checks and returns their pins.
    #[inline(always)]
    fn trace(&mut self, sliders: Bitboard) -> Bitboard {
        let mut pins = Bitboard::EMPTY;
        for slider in sliders & self.theirs {
            let between = attacks::between(self.king, slider);
            let blockers = between & self.occupied();
            if blockers.is_empty() {
                self.evasions &= between | slider;
            } else if !blockers.has_several() {
                // A lone enemy blocker leaves none of ours on the ray, which then binds nothing.
                pins |= between | slider;
            }
        }
        pins
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    #[inline(always)]
    fn our(&self, role: Role) -> Bitboard {
        self.ours & self.position.board().by_role(role)
    }

    #[inline(always)]
    fn run(&self, threats: Option<Bitboard>, sink: &mut impl Sink) {
        let wanted = match self.selection {
            Selection::All => !self.ours,
            Selection::Captures | Selection::Noisy => self.theirs,
            Selection::Quiet => !self.occupied(),
        };
        self.pawn_moves(sink);
        if sink.is_satisfied() {
            return;
        }
        self.piece_moves(wanted & self.evasions, sink);
        if !sink.is_satisfied() {
            self.king_moves(wanted, threats, sink);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, sink: &mut impl Sink) {
        let (pawns, forward) = (self.our(Role::Pawn), self.us.forward());
        let [west, east] = self.us.capture_directions();
        let walkers = pawns & !self.diagonal_pins;
        let takers = pawns & !self.straight_pins;
        let steps = advance(walkers, forward, self.straight_pins) & !self.occupied();
        let prey = self.theirs & self.evasions;
        let takes_west = advance(takers, west, self.diagonal_pins) & prey;
        let takes_east = advance(takers, east, self.diagonal_pins) & prey;
        let third_rank = Rank::Third.relative_to(self.us);
        let leaps = (steps & third_rank).shift(forward) & !self.occupied() & self.evasions;
        let steps = steps & self.evasions;
        let last_rank = Bitboard::from((!self.us).back_rank());

        if matches!(self.selection, Selection::All | Selection::Quiet) {
            sink.add_pawns(MoveKind::Pawn, forward.stride(), steps & !last_rank);
            sink.add_pawns(MoveKind::DoubleStep, 2 * forward.stride(), leaps);
        }
        if self.selection == Selection::Quiet {
            return;
        }
        sink.add_pawns(MoveKind::Pawn, west.stride(), takes_west & !last_rank);
        sink.add_pawns(MoveKind::Pawn, east.stride(), takes_east & !last_rank);
        if ((steps | takes_west | takes_east) & last_rank).any() {
            let steps = if self.selection == Selection::Captures { Bitboard::EMPTY } else { steps };
            sink.add_promotions([
                (west, takes_west & last_rank),
                (east, takes_east & last_rank),
                (forward, steps & last_rank),
            ]);
        }
        if let Some(to) = self.position.en_passant() {
            let capturers = self.position.en_passant_capturers(to);
            sink.add(capturers, |from| Move::new(MoveKind::EnPassant, from, to));
        }
    }

    #[inline(always)]
    fn piece_moves(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let occupied = self.occupied();
        let pins = self.diagonal_pins | self.straight_pins;
        for from in self.our(Role::Knight) & !pins {
            sink.add_piece(MoveKind::Knight, from, attacks::knight(from) & allowed);
        }
        for from in self.our(Role::Bishop) & !pins {
            sink.add_piece(MoveKind::Bishop, from, attacks::bishop(from, occupied) & allowed);
        }
        for from in self.our(Role::Rook) & !pins {
            sink.add_piece(MoveKind::Rook, from, attacks::rook(from, occupied) & allowed);
        }
        let queens = self.our(Role::Queen);
        for from in queens & !pins {
            sink.add_piece(MoveKind::Queen, from, attacks::queen(from, occupied) & allowed);
        }
        for from in (self.our(Role::Bishop) | queens) & self.diagonal_pins {
            let kind = if queens.contains(from) { MoveKind::Queen } else { MoveKind::Bishop };
            sink.add_piece(
                kind,
                from,
                attacks::bishop(from, occupied) & allowed & self.diagonal_pins,
            );
        }
        for from in (self.our(Role::Rook) | queens) & self.straight_pins {
            let kind = if queens.contains(from) { MoveKind::Queen } else { MoveKind::Rook };
            sink.add_piece(
                kind,
                from,
                attacks::rook(from, occupied) & allowed & self.straight_pins,
            );
        }
    }

    #[inline(always)]
    fn king_moves(&self, wanted: Bitboard, known: Option<Bitboard>, sink: &mut impl Sink) {
        let steps = attacks::king(self.king) & wanted;
        let may_castle = matches!(self.selection, Selection::All | Selection::Quiet);
        let rooks = self.position.castling_rooks() & self.us.back_rank();
        // A Chess960 king can castle with its neighbouring rook while it has no step to take.
        let has_rook_beside = may_castle && (attacks::king(self.king) & rooks).any();
        if steps.is_empty() && !has_rook_beside {
            return;
        }
        let danger = match known {
            Some(threats) => threats,
            None => threats(self.position, self.us),
        };
        sink.add_piece(MoveKind::King, self.king, steps & !danger);
        if may_castle && !danger.contains(self.king) {
            let add = |mv: Move| sink.add(mv.to().into(), |_| mv);
            legal_castlings(self.position, self.us, danger, self.straight_pins, add);
        }
    }
}

/// What the enemy attacks once our king is lifted, so that it cannot hide behind itself.
#[inline(always)]
pub(super) fn threats(position: &Position, us: Color) -> Bitboard {
    let board = position.board();
    let (theirs, occupied) = (board.by_color(!us), board.occupied() ^ position.king(us));
    let mut threats =
        attacks::pawns(!us, theirs & board.by_role(Role::Pawn)) | attacks::king(position.king(!us));
    for from in theirs & board.by_role(Role::Knight) {
        threats |= attacks::knight(from);
    }
    for from in theirs & board.diagonal_sliders() {
        threats |= attacks::bishop(from, occupied);
    }
    for from in theirs & board.straight_sliders() {
        threats |= attacks::rook(from, occupied);
    }
    threats
}

/// Shifts pawns, keeping those on a pin ray only if they stay on one.
#[inline(always)]
fn advance(pawns: Bitboard, direction: Direction, pins: Bitboard) -> Bitboard {
    // What the rotation wraps around the board, the shift drops.
    let onto_pin = Bitboard(pins.0.rotate_right(direction.stride().rem_euclid(64) as u32));
    (pawns & (!pins | onto_pin)).shift(direction)
}
