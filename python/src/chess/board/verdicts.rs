//! Checks, the end of a game, and what is invalid.

use pyo3::{prelude::*, sync::PyOnceLock};

use super::{Board, This};
use crate::chess::{
    ending::{self, Judge, Outcome},
    play,
    square_set::Squares,
    state::AnyBoard,
    status::status,
    values::{Side, flag},
};

#[pymethods]
impl Board {
    /// Whether the side that is not to move is in check.
    fn was_into_check(this: &This<'_>) -> bool {
        play::was_into_check(&this.position())
    }

    /// `checkers` as a bitboard.
    fn checkers_mask(this: &This<'_>) -> u64 {
        this.position().checkers().0
    }

    /// The squares of the pieces that give check to the side to move.
    fn checkers(this: &This<'_>) -> Squares {
        Squares(this.position().checkers())
    }

    /// Whether the side to move is in check.
    fn is_check(this: &This<'_>) -> bool {
        this.position().is_check()
    }

    /// Whether the side to move is in check, and has no move.
    fn is_checkmate(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_checkmate()
    }

    /// Whether the side to move has no move, though not in check.
    fn is_stalemate(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_stalemate()
    }

    /// Whether a variant's own goal is reached, so that no move is legal.
    fn is_variant_end(this: &This<'_>) -> bool {
        ending::is_variant_end(&this.position())
    }

    /// Whether the side to move has won by a variant's own rule.
    fn is_variant_win(this: &This<'_>) -> bool {
        ending::variant_result(&this.position()) == Some(Some(this.position().turn()))
    }

    /// Whether the side to move has lost by a variant's own rule.
    fn is_variant_loss(this: &This<'_>) -> bool {
        ending::variant_result(&this.position()) == Some(Some(!this.position().turn()))
    }

    /// Whether the game is drawn by a variant's own rule.
    fn is_variant_draw(this: &This<'_>) -> bool {
        ending::variant_result(&this.position()) == Some(None)
    }

    /// Whether this side lacks the men to win, judging by material alone.
    fn has_insufficient_material(this: &This<'_>, color: Side) -> bool {
        ending::has_insufficient_material(&this.position(), color.0)
    }

    /// Whether both sides lack the men to win.
    fn is_insufficient_material(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_insufficient_material()
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, and play can go on.
    fn is_fifty_moves(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.has_made_no_progress(50)
    }

    /// Whether each side has made 75 moves without a capture or a pawn move, and play can go on.
    fn is_seventyfive_moves(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.has_made_no_progress(75)
    }

    /// Whether the position has stood `count` times, this time included.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(this: &This<'_>, count: isize) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.is_repetition(count.max(0).cast_unsigned()))
    }

    /// Whether the position has stood five times.
    fn is_fivefold_repetition(this: &This<'_>) -> PyResult<bool> {
        if this.traits().is_subclass {
            return this.call_method1("is_repetition", (5,))?.is_truthy();
        }
        Board::is_repetition(this, 5)
    }

    /// Whether the fifty-move rule holds now, or will after a move that the player can announce.
    fn can_claim_fifty_moves(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.can_claim_fifty_moves()
    }

    /// Whether a position stands for the third time now, or will after a move of the player's.
    fn can_claim_threefold_repetition(this: &This<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.can_claim_threefold_repetition()
    }

    /// Whether the side to move can claim a draw by either rule.
    fn can_claim_draw(this: &This<'_>) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.claim()?.is_some())
    }

    /// How the game has ended, if it has. With `claim_draw`, a draw that can be claimed counts.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<Option<Outcome>> {
        Judge::of_board(this)?.outcome(claim_draw)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.result(claim_draw)? != "*")
    }

    /// The `outcome` as `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<&'static str> {
        Judge::of_board(this)?.result(claim_draw)
    }

    /// What is invalid in the position, as flags. No flag does not prove that a game can reach it.
    fn status<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (py, bits) = (this.py(), status(&this.position()));
        CLASS.import(py, "tabiya.chess._verdicts", "_status")?.call1((bits,))
    }

    /// Whether `status` has no flag.
    fn is_valid(this: &This<'_>) -> PyResult<bool> {
        if this.traits().is_subclass {
            return Ok(!this.call_method0("status")?.is_truthy()?);
        }
        Ok(status(&this.position()) == 0)
    }
}
