//! Questions about one move.

use pyo3::prelude::*;
use tabiya::CastlingSide;

use super::{Board, This, before};
use crate::chess::{Move, moves::optional_role, overrides::by_rules, play, san, values::At};

#[pymethods]
impl Board {
    /// Whether the move is among `legal_moves`.
    fn is_legal(this: &This<'_>, r#move: Option<Move>) -> PyResult<bool> {
        let Some(mv) = r#move else { return Ok(false) };
        by_rules(this, |it| Ok(play::legal(it, mv).is_some()), |it| it.is_legal(mv))
    }

    /// Whether the move would be legal if the king did not matter.
    fn is_pseudo_legal(this: &This<'_>, r#move: Option<Move>) -> PyResult<bool> {
        let Some(mv) = r#move else { return Ok(false) };
        by_rules(this, |it| Ok(play::is_pseudo_legal(it, mv)), |it| it.is_pseudo_legal(mv))
    }

    /// The legal move between two squares, or `IllegalMoveError`. By default a pawn becomes a queen.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        this: &This<'_>,
        from_square: At,
        to_square: At,
        promotion: Option<i64>,
    ) -> PyResult<Move> {
        let (from, to, role) = (from_square.0, to_square.0, optional_role(promotion)?);
        by_rules(
            this,
            |it| san::find(it, from, to, role, None),
            |it| san::find(&it.position, from, to, role, Some(it)),
        )
    }

    /// Whether a pseudo-legal move captures.
    fn is_capture(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_capture(&before(this, r#move)?, r#move))
    }

    /// Whether a pseudo-legal move captures en passant.
    fn is_en_passant(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_en_passant(&before(this, r#move)?, r#move))
    }

    /// Whether a pseudo-legal move is a capture or a pawn's.
    fn is_zeroing(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_zeroing(&before(this, r#move)?, r#move))
    }

    /// Whether this position can never recur after a pseudo-legal move.
    fn is_irreversible(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        play::is_irreversible(&before(this, r#move)?, r#move)
    }

    /// Whether a pseudo-legal move castles.
    fn is_castling(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(&before(this, r#move)?, r#move).is_some())
    }

    /// Whether a pseudo-legal move castles short.
    fn is_kingside_castling(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(&before(this, r#move)?, r#move) == Some(CastlingSide::King))
    }

    /// Whether a pseudo-legal move castles long.
    fn is_queenside_castling(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(&before(this, r#move)?, r#move) == Some(CastlingSide::Queen))
    }

    /// Whether a pseudo-legal move gives check.
    fn gives_check(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        before(this, r#move)?;
        by_rules(
            this,
            |it| Ok(play::after(it, r#move)?.is_check()),
            |it| it.after(r#move, || it.says("is_check")),
        )
    }

    /// Whether a pseudo-legal move gives mate.
    fn gives_checkmate(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        before(this, r#move)?;
        by_rules(
            this,
            |it| Ok(play::after(it, r#move)?.is_checkmate()),
            |it| it.after(r#move, || it.says("is_checkmate")),
        )
    }

    /// Whether a pseudo-legal move would leave the mover's king in check.
    fn is_into_check(this: &This<'_>, r#move: Move) -> PyResult<bool> {
        by_rules(this, |it| Ok(play::is_into_check(it, r#move)), |it| it.is_into_check(r#move))
    }
}
