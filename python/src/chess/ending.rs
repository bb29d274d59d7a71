//! How a game ends for python-chess: by the board as it stands, whatever came before.

use pyo3::{prelude::*, sync::PyOnceLock, types::IntoPyDict};
use tabiya::{
    Bitboard, Color, Role,
    variant::{Rules, VariantPosition},
};

use super::{Line, Move, board::Board, generators, overrides, play, state::AnyBoard, values};

/// The winner by a rule that standard chess lacks, or `Some(None)` for a draw by one.
pub fn variant_result(position: &VariantPosition) -> Option<Option<Color>> {
    let winner = position.variant_outcome()?.winner();
    let is_tied = match position.rules {
        Rules::ThreeCheck => position.checks_left.into_iter().all(|left| left == 0),
        Rules::Horde => position.board().occupied().is_empty(),
        Rules::Atomic if position.board().by_role(Role::King).is_empty() => return None,
        // The side that loses its last man is to move, so no game gets here.
        _ if position.rules.is_antichess()
            && position.board().by_color(!position.turn()).is_empty() =>
        {
            return position.board().occupied().is_empty().then_some(Some(position.turn()));
        }
        _ => false,
    };
    Some(winner.filter(|_| !is_tied))
}

/// Whether a variant's goal is reached. A stalemate in antichess does not count.
pub fn is_variant_end(position: &VariantPosition) -> bool {
    if position.rules.is_antichess() {
        Color::ALL.into_iter().any(|color| position.board().by_color(color).is_empty())
    } else {
        position.variant_outcome().is_some()
    }
}

pub fn has_insufficient_material(position: &VariantPosition, color: Color) -> bool {
    match (position.rules, color) {
        (Rules::Horde, Color::Black) => false,
        (Rules::Horde, Color::White) if is_misjudged_horde(position) => true,
        _ => !position.has_winning_material(color),
    }
}

/// A knight and bishops of one shade can mate a bare king, but python-chess says otherwise.
fn is_misjudged_horde(position: &VariantPosition) -> bool {
    let board = position.board();
    let [knights, bishops] = [Role::Knight, Role::Bishop].map(|it| board.pieces(Color::White, it));
    knights.count() == 1
        && bishops.has_several()
        && board.by_color(Color::White) == knights | bishops
        && ((bishops & Bitboard::LIGHT).is_empty() || (bishops & Bitboard::DARK).is_empty())
        && board.by_color(Color::Black).count() == 1
}

/// A member of Python's `Termination`, by its value.
#[derive(Clone, Copy)]
enum Termination {
    Checkmate = 1,
    Stalemate,
    InsufficientMaterial,
    SeventyFiveMoves,
    FivefoldRepetition,
    FiftyMoves,
    ThreefoldRepetition,
    VariantWin,
    VariantLoss,
    VariantDraw,
}

pub struct Outcome(Termination, Option<Color>);

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static MAKE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let winner = self.1.map(|winner| winner == Color::White);
        MAKE.import(py, "tabiya.chess._verdicts", "_outcome")?.call1((self.0 as u8, winner))
    }
}

/// Answers the questions that depend on other questions.
///
/// A user's subclass makes a variant by overriding some of those, so its methods are asked.
pub struct Judge<'a, 'py> {
    line: Line,
    subclass: Option<&'a Bound<'py, Board>>,
}

impl<'a, 'py> Judge<'a, 'py> {
    pub fn of(line: Line) -> Self {
        Judge { line, subclass: None }
    }

    #[inline]
    pub fn of_board(board: &'a Bound<'py, Board>) -> PyResult<Self> {
        let state = board.state();
        Ok(Judge { line: state.line.clone(), subclass: state.traits.is_subclass.then_some(board) })
    }

    #[inline]
    fn ask(&self, method: &str, own: impl FnOnce() -> PyResult<bool>) -> PyResult<bool> {
        match self.subclass {
            Some(board) => board.call_method0(method)?.is_truthy(),
            None => own(),
        }
    }

    fn position(&self) -> &VariantPosition {
        &self.line.position
    }

    #[inline]
    fn has_moves(&self) -> PyResult<bool> {
        let Some(board) = self.subclass else { return Ok(self.position().has_legal_moves()) };
        generators::any(board.call_method0("generate_legal_moves")?.try_iter()?)
    }

    fn is_check(&self) -> PyResult<bool> {
        self.ask("is_check", || Ok(self.position().is_check()))
    }

    #[inline]
    pub fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.is_check()? && !self.has_moves()?)
    }

    pub fn is_stalemate(&self) -> PyResult<bool> {
        Ok(!self.has_moves()?
            && !self.is_check()?
            && !self.ask("is_variant_end", || Ok(is_variant_end(self.position())))?)
    }

    pub fn is_insufficient_material(&self) -> PyResult<bool> {
        let lacks = |color| match self.subclass {
            Some(board) => board
                .call_method1("has_insufficient_material", (color == Color::White,))?
                .is_truthy(),
            None => Ok(has_insufficient_material(self.position(), color)),
        };
        Ok(lacks(Color::White)? && lacks(Color::Black)?)
    }

    pub fn has_made_no_progress(&self, moves: u32) -> PyResult<bool> {
        Ok(has_idled(self.position(), 2 * moves) && self.has_moves()?)
    }

    pub fn is_repetition(&self, count: usize) -> bool {
        self.line.len() + 1 >= count && self.line.times_before(self.position()) + 1 >= count
    }

    pub fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        let holds = |next: &VariantPosition| has_idled(next, 100) && next.has_legal_moves();
        Ok(self.ask("is_fifty_moves", || self.has_made_no_progress(50))?
            || has_idled(self.position(), 99) && self.after_some_move(holds)?)
    }

    pub fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        let third_time = |next: &VariantPosition| self.line.times_before(next) >= 2;
        Ok(self.is_repetition(3) || self.line.len() >= 2 && self.after_some_move(third_time)?)
    }

    fn after_some_move(&self, holds: impl Fn(&VariantPosition) -> bool) -> PyResult<bool> {
        let position = self.position();
        let leads_there = |mv| play::after(position, mv).is_ok_and(|next| holds(&next));
        Ok(match self.subclass {
            Some(board) => overrides::listed(&board.call_method0("generate_legal_moves")?)?
                .into_iter()
                .any(leads_there),
            None => position
                .legal_moves()
                .into_iter()
                .map(|mv| Move::written(mv, position))
                .any(leads_there),
        })
    }

    /// The draw that the side to move can claim.
    pub fn claim(&self) -> PyResult<Option<Outcome>> {
        let draw = if self.ask("can_claim_fifty_moves", || self.can_claim_fifty_moves())? {
            Termination::FiftyMoves
        } else if self
            .ask("can_claim_threefold_repetition", || self.can_claim_threefold_repetition())?
        {
            Termination::ThreefoldRepetition
        } else {
            return Ok(None);
        };
        Ok(Some(Outcome(draw, None)))
    }

    pub fn outcome(&self, claims_draw: bool) -> PyResult<Option<Outcome>> {
        use Termination::*;
        let (us, variant) = (self.position().turn(), variant_result(self.position()));
        let won = |termination, winner| Ok(Some(Outcome(termination, Some(winner))));
        if self.ask("is_variant_loss", || Ok(variant == Some(Some(!us))))? {
            return won(VariantLoss, !us);
        }
        if self.ask("is_variant_win", || Ok(variant == Some(Some(us))))? {
            return won(VariantWin, us);
        }
        let draw = if self.ask("is_variant_draw", || Ok(variant == Some(None)))? {
            VariantDraw
        } else if self.ask("is_checkmate", || self.is_checkmate())? {
            return won(Checkmate, !us);
        } else if self.ask("is_insufficient_material", || self.is_insufficient_material())? {
            InsufficientMaterial
        } else if !self.has_moves()? {
            Stalemate
        } else if self.ask("is_seventyfive_moves", || self.has_made_no_progress(75))? {
            SeventyFiveMoves
        } else if self.ask("is_fivefold_repetition", || Ok(self.is_repetition(5)))? {
            FivefoldRepetition
        } else {
            return if claims_draw { self.claim() } else { Ok(None) };
        };
        Ok(Some(Outcome(draw, None)))
    }

    pub fn result(&self, claims_draw: bool) -> PyResult<&'static str> {
        let winner = match self.subclass {
            Some(board) => {
                let options = [("claim_draw", claims_draw)].into_py_dict(board.py())?;
                let outcome = board.call_method("outcome", (), Some(&options))?;
                let winner =
                    (!outcome.is_none()).then(|| values::choice(&outcome.getattr("winner")?));
                winner.transpose()?.map(|it| it.map(values::color))
            }
            None => self.outcome(claims_draw)?.map(|it| it.1),
        };
        Ok(match winner {
            Some(Some(Color::White)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        })
    }
}

fn has_idled(position: &VariantPosition, plies: u32) -> bool {
    position.setup.halfmove_clock >= plies && position.rules != Rules::Crazyhouse
}
