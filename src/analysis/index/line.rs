//! Replays one game's stored moves.

use std::ops::ControlFlow;

use crate::{Bitboard, Board, Color, Move, Piece, Position, Role};

/// One game's main line, as it is stored.
pub(in crate::analysis) struct Line<'a> {
    pub(in crate::analysis) start: &'a Position,
    pub(in crate::analysis) moves: &'a [[u8; 2]],
}

impl Line<'_> {
    #[inline(always)]
    pub(in crate::analysis) fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map_while(|&bits| Move::from_bits(u16::from_le_bytes(bits)))
    }

    /// Shows `decide` each position, the first and the last included, until it gives an answer.
    #[inline(always)]
    pub(in crate::analysis) fn positions<T>(
        &self,
        mut decide: impl FnMut(&Position) -> Option<T>,
    ) -> Option<T> {
        let (mut position, mut moves) = (*self.start, self.moves());
        loop {
            if let Some(answer) = decide(&position) {
                return Some(answer);
            }
            position.play_unchecked(moves.next()?);
        }
    }

    /// Shows `visit` each move with the board before it, and returns the last board unless it stops.
    ///
    /// Without rights, counters and a hash to keep, a usual move takes no branch at all. That makes a
    /// search for a pattern nearly twice as fast as with [`Line::positions`].
    #[inline(always)]
    pub(super) fn boards<T>(
        &self,
        mut visit: impl FnMut(Board, Move) -> ControlFlow<T>,
    ) -> ControlFlow<T, Board> {
        let (mut board, mut us) = (*self.start.board(), self.start.turn());
        for mv in self.moves() {
            visit(board, mv)?;
            board = match mv.is_special() {
                true => after_special(board, us, mv, self.start.castling_rooks()),
                false => board.with_man_moved(Piece::new(us, mv.role()), mv.from(), mv.to()),
            };
            us = !us;
        }
        ControlFlow::Continue(board)
    }
}

/// A rook that castles is one of those that could at the start.
#[inline(always)]
fn after_special(board: Board, us: Color, mv: Move, rooks: Bitboard) -> Board {
    let (from, to) = (mv.from(), mv.to());
    let man = Piece::new(us, mv.promotion().unwrap_or(mv.role()));
    if let Some(side) = mv.castling_side() {
        // In Chess960 each may land where the other stood, so the rook is lifted first.
        let (rook, target) = (rooks & us.back_rank() & side.beyond(from), side.rook_target(us));
        let board = board.with_man_moved(man, rook.first_or_a1(), from);
        let board = board.with_man_moved(man, from, to);
        board.with_man_moved(Piece::new(us, Role::Rook), target, target)
    } else if mv.is_en_passant() {
        board.with_man_moved(man, mv.en_passant_victim(), to).with_man_moved(man, from, to)
    } else {
        board.with_man_moved(man, from, to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn the_boards_are_those_of_the_positions() {
        let fens = [
            "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 9",
            "1rk4r/8/8/8/8/8/8/1RK4R b HBhb - 0 1",
            "2rk1r2/8/8/8/8/8/8/5KR1 w Gc - 0 1",
            "6kr/8/8/8/8/8/8/RK6 w Ah - 0 1",
        ];
        let mut special_moves = 0;
        for (fen, seed) in fens.into_iter().cycle().zip(0..800) {
            let game = Game::random(fen.parse().unwrap(), 12, seed);
            let moves: Vec<_> = game.moves().iter().map(|mv| mv.pack().to_le_bytes()).collect();
            let mut boards = Vec::new();
            let end = Line { start: game.start(), moves: &moves }.boards(|board, mv| {
                special_moves += usize::from(mv.is_special());
                boards.push(board);
                ControlFlow::<()>::Continue(())
            });
            boards.extend(end.continue_value());
            assert!(boards.iter().eq(game.positions().iter().map(Position::board)), "{game:?}");
        }
        assert!(special_moves > 200);
    }
}
