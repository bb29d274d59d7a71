//! The legal move generator: one pass that hands sets of targets to a sink.
//!
//! Checks and pins become masks first, so that legality is an AND.

#[cfg(target_arch = "x86_64")]
mod count_avx2;
mod move_list;
mod perft;

pub use move_list::{MoveList, Moves};
pub use perft::perft;

use super::{Move, MoveKind, Position, castling::legal_castlings};
use crate::{
    board::{Bitboard, Color, Direction, Rank, Role, Square, attacks},
    cpu::Cpu,
};

/// Which of the legal moves to generate. Always a constant, so the tests on it compile away.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "engine"), allow(dead_code))]
pub(crate) enum Selection {
    All,
    Captures,
    /// Captures and promotions.
    Noisy,
    /// All that are not noisy.
    Quiet,
}

/// Receives moves a set at a time.
trait Sink {
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move);

    /// Whether the rest of the moves may be left out.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move) {
        MoveList::add(self, targets, make);
    }
}

struct Count(usize);

impl Sink for Count {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 += targets.count();
    }
}

struct AnyMove(Bitboard);

impl Sink for AnyMove {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 |= targets;
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.0.any()
    }
}

impl Position {
    /// Every legal move, in no promised order.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.fill_with_legal_moves(Cpu::detect(), &mut moves);
        moves
    }

    /// The legal moves from a square of `origins` to one of `targets`.
    ///
    /// Castling goes from the king's square to where the king lands.
    ///
    /// ```
    /// # use tabiya::{Bitboard, Position, Rank, Square};
    /// let position = Position::default();
    /// assert_eq!(position.legal_moves_between(Square::G1.into(), Bitboard::FULL).len(), 2);
    /// assert_eq!(position.legal_moves_between(Bitboard::FULL, Rank::Fourth.into()).len(), 8);
    /// ```
    #[must_use]
    pub fn legal_moves_between(&self, origins: Bitboard, targets: Bitboard) -> MoveList {
        let mut moves = self.legal_moves();
        moves.retain(|mv| origins.contains(mv.from()) & targets.contains(mv.to()));
        moves
    }

    /// The legal moves that take a piece, en passant included.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/3RK3 w - d6".parse()?;
    /// assert_eq!(position.legal_captures().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn legal_captures(&self) -> MoveList {
        let mut moves = MoveList::default();
        Cpu::detect().run(
            #[inline(always)]
            || self.add_moves(Selection::Captures, &mut moves),
        );
        moves
    }

    /// How many legal moves there are. Much faster than listing them.
    #[inline(always)]
    #[must_use]
    pub fn count_legal_moves(&self) -> usize {
        self.count_on(Cpu::detect())
    }

    /// Whether the side to move has a legal move. It stops at the first that it finds.
    ///
    /// ```
    /// # use tabiya::Position;
    /// assert!(!"k7/2Q5/8/8/8/8/8/K7 b - -".parse::<Position>()?.has_legal_moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn has_legal_moves(&self) -> bool {
        Cpu::detect().run(
            #[inline(always)]
            || {
                let mut found = AnyMove(Bitboard::EMPTY);
                generate(self, Selection::All, &mut found);
                found.is_satisfied()
            },
        )
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_moves()
    }

    /// Whether the side to move is not in check and has no legal move.
    #[must_use]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_moves()
    }

    /// The pieces of the side to move that alone shield their king from a slider.
    #[must_use]
    pub fn pinned(&self) -> Bitboard {
        self.pinned_men(self.turn())
    }

    /// The men of `color` that alone shield their king from a slider, whoever is to move.
    ///
    /// ```
    /// # use tabiya::{Color, Position, Square};
    /// let position: Position = "4k3/8/2n5/1B6/8/8/8/4K3 w - -".parse()?;
    /// assert_eq!(position.pinned_men(Color::Black), Square::C6.into());
    /// assert!(position.pinned_men(Color::White).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn pinned_men(&self, color: Color) -> Bitboard {
        let generator = Generator::new(self, color, Selection::All);
        (generator.diagonal_pins | generator.straight_pins) & generator.ours
    }

    /// The squares that the side not to move attacks, seen through the other king.
    #[inline(always)]
    #[must_use]
    pub fn threats(&self) -> Bitboard {
        threats(self, self.turn())
    }

    #[inline(always)]
    pub(super) fn fill_with_legal_moves(&self, cpu: Cpu, moves: &mut MoveList) {
        cpu.run(
            #[inline(always)]
            move || self.add_moves(Selection::All, moves),
        );
    }

    #[inline(always)]
    pub(super) fn count_on(&self, cpu: Cpu) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(count) = count_avx2::count(cpu, self) {
            return count;
        }
        let _ = cpu;
        self.count_with_generator()
    }

    #[inline(never)]
    fn count_with_generator(&self) -> usize {
        let mut count = Count(0);
        generate(self, Selection::All, &mut count);
        count.0
    }

    /// The whole generator, inlined: for callers that are already inside [`Cpu::run`].
    #[inline(always)]
    pub(crate) fn add_moves(&self, selection: Selection, moves: &mut MoveList) {
        generate(self, selection, moves);
    }
}

#[inline(always)]
fn generate(position: &Position, selection: Selection, sink: &mut impl Sink) {
    // Each arm is inlined with its colour as a constant.
    match position.turn() {
        Color::White => Generator::new(position, Color::White, selection).run(sink),
        Color::Black => Generator::new(position, Color::Black, selection).run(sink),
    }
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
    fn run(&self, sink: &mut impl Sink) {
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
            self.king_moves(wanted, sink);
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
            add_pawns(sink, MoveKind::Pawn, forward, steps & !last_rank);
            let back = forward.opposite();
            sink.add(leaps, |to| {
                Move::new(MoveKind::DoubleStep, to.wrapping_step(back).wrapping_step(back), to)
            });
        }
        if self.selection == Selection::Quiet {
            return;
        }
        add_pawns(sink, MoveKind::Pawn, west, takes_west & !last_rank);
        add_pawns(sink, MoveKind::Pawn, east, takes_east & !last_rank);
        if ((steps | takes_west | takes_east) & last_rank).any() {
            use MoveKind::*;
            for kind in [PromoteQueen, PromoteKnight, PromoteRook, PromoteBishop] {
                add_pawns(sink, kind, west, takes_west & last_rank);
                add_pawns(sink, kind, east, takes_east & last_rank);
                if self.selection != Selection::Captures {
                    add_pawns(sink, kind, forward, steps & last_rank);
                }
            }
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
            add_piece(sink, MoveKind::Knight, from, attacks::knight(from) & allowed);
        }
        for from in self.our(Role::Bishop) & !pins {
            add_piece(sink, MoveKind::Bishop, from, attacks::bishop(from, occupied) & allowed);
        }
        for from in self.our(Role::Rook) & !pins {
            add_piece(sink, MoveKind::Rook, from, attacks::rook(from, occupied) & allowed);
        }
        let queens = self.our(Role::Queen);
        for from in queens & !pins {
            add_piece(sink, MoveKind::Queen, from, attacks::queen(from, occupied) & allowed);
        }
        for from in (self.our(Role::Bishop) | queens) & self.diagonal_pins {
            let kind = if queens.contains(from) { MoveKind::Queen } else { MoveKind::Bishop };
            add_piece(
                sink,
                kind,
                from,
                attacks::bishop(from, occupied) & allowed & self.diagonal_pins,
            );
        }
        for from in (self.our(Role::Rook) | queens) & self.straight_pins {
            let kind = if queens.contains(from) { MoveKind::Queen } else { MoveKind::Rook };
            add_piece(
                sink,
                kind,
                from,
                attacks::rook(from, occupied) & allowed & self.straight_pins,
            );
        }
    }

    #[inline(always)]
    fn king_moves(&self, wanted: Bitboard, sink: &mut impl Sink) {
        let steps = attacks::king(self.king) & wanted;
        let may_castle = matches!(self.selection, Selection::All | Selection::Quiet);
        let rooks = self.position.castling_rooks() & self.us.back_rank();
        // A Chess960 king can castle with its neighbouring rook while it has no step to take.
        let has_rook_beside = may_castle && (attacks::king(self.king) & rooks).any();
        if steps.is_empty() && !has_rook_beside {
            return;
        }
        let danger = threats(self.position, self.us);
        add_piece(sink, MoveKind::King, self.king, steps & !danger);
        if may_castle && !danger.contains(self.king) {
            let add = |mv: Move| sink.add(mv.to().into(), |_| mv);
            legal_castlings(self.position, self.us, danger, self.straight_pins, add);
        }
    }
}

/// What the enemy attacks once our king is lifted, so that it cannot hide behind itself.
#[inline(always)]
fn threats(position: &Position, us: Color) -> Bitboard {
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
    (pawns & !pins).shift(direction) | (pawns & pins).shift(direction) & pins
}

#[inline(always)]
fn add_pawns(sink: &mut impl Sink, kind: MoveKind, direction: Direction, targets: Bitboard) {
    sink.add(targets, |to| Move::new(kind, to.wrapping_step(direction.opposite()), to));
}

#[inline(always)]
fn add_piece(sink: &mut impl Sink, kind: MoveKind, from: Square, targets: Bitboard) {
    sink.add(targets, |to| Move::new(kind, from, to));
}
