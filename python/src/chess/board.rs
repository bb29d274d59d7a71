//! `Board`: a position with its moves. These methods only convert, and call the modules beside.

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyIndexError,
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyBool, PyDict, PyIterator, PyList, PyString, PyTuple, PyType},
};
use tabiya::{
    CastlingSide, CastlingStyle, Color, Role, Square,
    variant::{Rules, VariantPosition},
};

use super::{
    BoardClass, Line, Move,
    base_board::{BaseBoard, chess960_start},
    by_color::{ByColor, Part},
    checked,
    ending::{self, Judge, Outcome},
    epd, fen,
    generate::{self, Between, Moves},
    generators::{LegalMoveGenerator, PseudoLegalMoveGenerator},
    moves::{PyMove, optional_role},
    overrides::{self, Overrides, by_rules, is_overridden},
    play, pocket, san,
    square_set::Squares,
    status::status,
    text,
    values::{self, At, Mask, Side, choice, flag},
};
use crate::{errors, training};

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position, legal or not, and the moves that led to it.
///
/// `Board()` is the usual start, and `Board(None)` is empty. With `chess960`, any king and rook may
/// castle, and that is written as the king's move onto the rook. Boards are equal if their
/// positions and counters are.
#[pyclass(extends = BaseBoard, subclass, module = "tabiya.chess")]
pub struct Board;

type This<'py> = PyRef<'py, Board>;
type Object<'py> = Bound<'py, Board>;
type Iter<'py> = PyResult<Bound<'py, PyIterator>>;

#[inline]
fn position<'a>(this: &'a This<'_>) -> &'a VariantPosition {
    this.as_super().position()
}

/// The position, to ask about `mv`. Only `tabiya.Board` insists that the move be legal.
#[inline]
fn before<'a>(this: &'a This<'_>, mv: Move) -> PyResult<&'a VariantPosition> {
    if this.as_super().traits.is_checked {
        checked::require_legal(position(this), mv)?;
    }
    Ok(position(this))
}

fn edit(this: &Object<'_>, change: impl FnOnce(&mut VariantPosition)) -> PyResult<()> {
    this.as_super().try_borrow_mut()?.edit(change)
}

fn is_subclass(this: &Object<'_>) -> PyResult<bool> {
    Ok(this.as_super().try_borrow()?.traits.is_subclass)
}

#[inline]
fn generated<'py>(
    this: This<'py>,
    (from_mask, to_mask): (Mask, Mask),
    own: impl FnOnce(&VariantPosition, Between) -> Vec<Move>,
    asked: impl FnOnce(&Overrides<'py>, Between) -> PyResult<Vec<Move>>,
) -> Iter<'py> {
    let (py, wanted) = (this.py(), Between(from_mask.0, to_mask.0));
    Move::list(py, by_rules(this, |it| Ok(own(it, wanted)), |it| asked(it, wanted))?)?.try_iter()
}

/// The move that `own` reads, or `checked` for `tabiya.Board`.
#[inline]
fn parsed(
    this: This<'_>,
    text: &str,
    own: fn(&VariantPosition, &str, Option<&Overrides<'_>>) -> PyResult<Move>,
    checked: fn(&VariantPosition, &str) -> PyResult<Move>,
    write: fn(&VariantPosition, Move) -> PyResult<String>,
) -> PyResult<Move> {
    match this.as_super().traits.is_checked {
        false => by_rules(this, |it| own(it, text, None), |it| own(&it.position, text, Some(it))),
        true => by_rules(
            this,
            |it| checked(it, text),
            |it| {
                // It reads more spellings than `own` does.
                let plain = write(&it.position, checked(&it.position, text)?)?;
                own(&it.position, &plain, Some(it))
            },
        ),
    }
}

/// A new board of the class `cls`, whose position is still to be set.
fn blank<'py>(cls: &Bound<'py, PyType>, chess960: bool) -> PyResult<Bound<'py, PyAny>> {
    let mut line = BaseBoard::blank(cls)?.line;
    line.position.castling_style = values::style(chess960);
    BoardClass::of(cls)?.make(cls.py(), line)
}

/// Starts afresh from `start`. A subclass's `method` then places the pieces.
fn start_from(
    this: &Object<'_>,
    start: VariantPosition,
    method: &Bound<'_, PyString>,
) -> PyResult<()> {
    let change = |it: &mut VariantPosition| {
        *it = VariantPosition { castling_style: it.castling_style, ..start }
    };
    let is_usual = || {
        start.board().occupied().is_empty() || start.board() == VariantPosition::default().board()
    };
    if is_subclass(this)? && is_usual() && is_overridden(this, method)? {
        edit(this, change)?;
        return this.call_method0(method).map(drop);
    }
    BaseBoard::set_up(this.as_super(), change)
}

/// Plays a move, through the `push` of a subclass.
#[inline]
fn push_for(this: &Object<'_>, mv: Move) -> PyResult<Move> {
    if is_subclass(this)? {
        this.call_method1(intern!(this.py(), "push"), (mv,))?;
    } else {
        Board::push(this, mv)?;
    }
    Ok(mv)
}

/// Reads a move, through the method `name` of a subclass, and plays it.
#[inline]
fn push_text(
    this: &Object<'_>,
    text: &str,
    name: &Bound<'_, PyString>,
    own: fn(This<'_>, &str) -> PyResult<Move>,
) -> PyResult<Move> {
    let state = this.try_borrow()?;
    if !state.as_super().traits.is_subclass {
        return push_for(this, own(state, text)?);
    }
    drop(state);
    push_for(this, this.call_method1(name, (text,))?.extract()?)
}

fn fen_options(this: &This<'_>, mut options: fen::Options) -> fen::Options {
    options.shredder |= this.as_super().traits.is_checked && checked::needs_files(position(this));
    options
}

fn castling_field(this: &This<'_>, shredder: bool) -> String {
    let mut field = String::new();
    fen::write_castling(position(this), shredder, &mut field);
    field
}

fn counter(name: &str, value: i64) -> PyResult<u32> {
    errors::within(name, value, 0..=u32::MAX.into())
}

#[pymethods]
impl Board {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(fen=..., *, chess960=False)")]
    fn new(
        cls: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Board>> {
        Ok(PyClassInitializer::from(BaseBoard::blank(cls)?).add_subclass(Board))
    }

    #[pyo3(signature = (fen = Some(STARTING_FEN), *, chess960 = false))]
    fn __init__(
        this: &Object<'_>,
        fen: Option<&str>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<()> {
        let (py, traits) = (this.py(), this.as_super().try_borrow()?.traits);
        edit(this, |position| position.castling_style = values::style(chess960))?;
        let is_start = |fen| match traits.rules {
            Rules::Standard if !traits.is_subclass => Ok(fen == STARTING_FEN),
            _ => this.get_type().getattr(intern!(py, "starting_fen"))?.eq(fen),
        };
        match (fen, traits.is_subclass) {
            (None, false) => Board::clear(this),
            (None, true) => this.call_method0(intern!(py, "clear")).map(drop),
            (Some(fen), false) if is_start(fen)? => Board::reset(this),
            (Some(fen), true) if is_start(fen)? => {
                this.call_method0(intern!(py, "reset")).map(drop)
            }
            (Some(fen), false) => Board::set_fen(this, fen),
            (Some(fen), true) => this.call_method1(intern!(py, "set_fen"), (fen,)).map(drop),
        }
    }

    /// A board without pieces.
    #[classmethod]
    #[pyo3(signature = (*, chess960 = false))]
    fn empty<'py>(
        cls: &Bound<'py, PyType>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = blank(cls, chess960)?;
        Board::clear(board.cast()?).map(|()| board)
    }

    /// A new board after `set_epd`, and the operations.
    #[classmethod]
    #[pyo3(signature = (epd, *, chess960 = false))]
    fn from_epd<'py>(
        cls: &Bound<'py, PyType>,
        epd: &str,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let board = blank(cls, chess960)?;
        board.call_method1(intern!(cls.py(), "set_epd"), (epd,)).map(|it| (board, it))
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(this: This<'_>) -> bool {
        position(&this).turn() == Color::White
    }

    #[setter]
    fn set_turn(this: &Object<'_>, color: Side) -> PyResult<()> {
        edit(this, |position| position.setup.turn = color.0)
    }

    /// The bitboard of the rooks that may castle, as it was set. See `clean_castling_rights`.
    #[getter]
    fn castling_rights(this: This<'_>) -> u64 {
        position(&this).setup.castling_rooks.0
    }

    #[setter]
    fn set_castling_rights(this: &Object<'_>, rooks: Mask) -> PyResult<()> {
        edit(this, |position| position.setup.castling_rooks = rooks.0)
    }

    /// The square that a pawn has just passed. `tabiya.Board` has it only if a capture is legal.
    #[getter]
    fn ep_square(this: This<'_>) -> Option<usize> {
        let is_checked = this.as_super().traits.is_checked;
        let passed = position(&this).setup.en_passant;
        passed.filter(|_| !is_checked || Board::has_legal_en_passant(this)).map(Square::index)
    }

    #[setter]
    fn set_ep_square(this: &Object<'_>, square: Option<At>) -> PyResult<()> {
        edit(this, |position| position.setup.en_passant = square.map(|it| it.0))
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(this: This<'_>) -> u32 {
        position(&this).setup.halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(this: &Object<'_>, plies: i64) -> PyResult<()> {
        let plies = counter("halfmove_clock", plies)?;
        edit(this, |position| position.setup.halfmove_clock = plies)
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(this: This<'_>) -> u32 {
        position(&this).setup.fullmove_number
    }

    #[setter]
    fn set_fullmove_number(this: &Object<'_>, number: i64) -> PyResult<()> {
        let number = counter("fullmove_number", number)?;
        edit(this, |position| position.setup.fullmove_number = number)
    }

    /// Whether castling follows Chess960, and is written as the king's move onto its rook.
    #[getter]
    fn chess960(this: This<'_>) -> bool {
        position(&this).castling_style == CastlingStyle::Chess960
    }

    #[setter]
    fn set_chess960(this: &Object<'_>, is_on: &Bound<'_, PyAny>) -> PyResult<()> {
        let style = values::style(flag(is_on)?);
        edit(this, |position| position.castling_style = style)
    }

    /// The list of the moves played, which `push` and `pop` keep up. `tabiya.Board` gives a copy.
    #[getter]
    fn move_stack<'py>(this: &Object<'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, state) = (this.py(), this.as_super().try_borrow()?);
        let is_checked = state.traits.is_checked;
        let list = if let Some(list) = &state.move_stack {
            list.bind(py).clone()
        } else {
            let moves = state.line.moves();
            drop(state);
            let list =
                if is_checked { Move::shared_list(py, moves) } else { Move::list(py, moves) }?
                    .unbind();
            this.as_super().try_borrow_mut()?.move_stack.get_or_insert(list).bind(py).clone()
        };
        Ok(if is_checked { list.get_slice(0, usize::MAX) } else { list })
    }

    #[setter]
    fn set_move_stack(this: &Object<'_>, moves: Py<PyList>) -> PyResult<()> {
        let mut state = this.as_super().try_borrow_mut()?;
        if state.traits.is_checked {
            return Err(errors::input("move_stack: change it with push and pop"));
        }
        let replaced = state.move_stack.replace(moves);
        drop((state, replaced));
        Ok(())
    }

    /// The legal moves, to loop over, `count` or test with `in`.
    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoveGenerator {
        LegalMoveGenerator { board: this.into_any() }
    }

    /// As `legal_moves`, with those that would leave the king in check.
    #[getter]
    fn pseudo_legal_moves(this: Py<Self>) -> PseudoLegalMoveGenerator {
        PseudoLegalMoveGenerator { board: this.into_any() }
    }

    /// Starts afresh from the starting position.
    fn reset(this: &Object<'_>) -> PyResult<()> {
        let start = play::start(this.as_super().try_borrow()?.traits.rules);
        start_from(this, start, intern!(this.py(), "reset_board"))
    }

    /// Starts afresh from an empty board, with White to move.
    fn clear(this: &Object<'_>) -> PyResult<()> {
        let empty = fen::empty(position(&this.try_borrow()?).rules, CastlingStyle::Standard);
        start_from(this, empty, intern!(this.py(), "clear_board"))
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(this: &Object<'_>) -> PyResult<()> {
        let now = *position(&this.try_borrow()?);
        BaseBoard::replace_line(this.as_super(), Line::new(now))
    }

    /// A new board in the position before the first move.
    fn root<'py>(this: &Object<'py>) -> PyResult<Bound<'py, PyAny>> {
        let root = this.as_super().try_borrow()?.line.root();
        BoardClass::of(this)?.make(this.py(), Line::new(root))
    }

    /// A board of its own, with the moves played: all, none, or the last `stack`.
    #[pyo3(signature = (*, stack = isize::MAX), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(
        this: &Object<'py>,
        #[pyo3(from_py_with = moves_to_keep)] stack: isize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, state) = (this.py(), this.as_super().try_borrow()?);
        // As in a slice, a negative count leaves out so many of the first.
        let kept = |all: usize| usize::try_from(stack).unwrap_or(all.saturating_add_signed(stack));
        let line = state.line.shortened(kept(state.line.len()));
        let edited = state.edited_moves(py).filter(|_| stack != 0);
        drop(state);
        let copy = BoardClass::of(this)?.make(py, line)?;
        if let Some(list) = edited {
            let list = list.get_slice(list.len().saturating_sub(kept(list.len())), usize::MAX);
            let duplicate = py.import("copy")?.getattr("copy")?;
            let moves =
                list.iter().map(|mv| duplicate.call1((mv,))).collect::<PyResult<Vec<_>>>()?;
            copy.setattr("move_stack", moves)?;
        }
        Ok(copy)
    }

    /// The plies since the start of the game, by the move number.
    fn ply(this: This<'_>) -> u64 {
        play::ply(position(&this))
    }

    /// Plays a move, or the null move. Only `tabiya.Board` checks that it is legal.
    fn push(this: &Object<'_>, r#move: Move) -> PyResult<()> {
        let mut state = this.as_super().try_borrow_mut()?;
        if state.traits.is_checked {
            checked::require_legal(state.position(), r#move)?;
        }
        state.line.push(r#move)?;
        state.layers = None;
        let Some((list, mv)) = state.move_stack.as_ref().zip(state.line.last()) else {
            return Ok(());
        };
        match state.traits.is_checked {
            true => list.bind(this.py()).append(PyMove::shared(mv)),
            false => list.bind(this.py()).append(mv),
        }
    }

    /// Takes back the last move and returns it, or raises `IndexError`.
    fn pop<'py>(this: &Object<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut state) = (this.py(), this.as_super().try_borrow_mut()?);
        let empty = || PyIndexError::new_err("pop from empty list");
        let mut listed = None;
        if let Some(list) = state.move_stack.as_ref().map(|list| list.bind(py)) {
            let last = list.len().checked_sub(1).ok_or_else(empty)?;
            listed = Some(list.get_item(last)?).filter(|_| !state.traits.is_checked);
            list.del_item(last)?;
        }
        state.layers = None;
        let mv = state.line.pop();
        drop(state);
        let mv = mv.ok_or_else(empty)?;
        listed.map_or_else(|| mv.into_bound_py_any(py), Ok)
    }

    /// The last move. Without one, it raises `IndexError`.
    fn peek(this: This<'_>) -> PyResult<Bound<'_, PyAny>> {
        match this.as_super().move_stack.as_ref().filter(|_| !this.as_super().traits.is_checked) {
            Some(list) => list.bind(this.py()).iter().next_back(),
            None => {
                this.as_super().line.last().map(|it| it.into_bound_py_any(this.py())).transpose()?
            }
        }
        .ok_or_else(values::out_of_range)
    }

    /// The legal moves from a square of `from_mask` to one of `to_mask`.
    ///
    /// For the masks, castling is a move onto the rook.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_legal_moves(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::legal(it).all(wanted),
            Overrides::legal,
        )
    }

    /// The captures among `generate_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_legal_captures(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::legal(it).captures(wanted),
            |it, wanted| it.captures("generate_legal_moves", "generate_legal_ep", wanted),
        )
    }

    /// The captures en passant among `generate_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_legal_ep(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        let own = |it: &VariantPosition, wanted| {
            it.en_passant().map_or(Vec::new(), |_| Moves::legal(it).en_passant(wanted))
        };
        generated(this, (from_mask, to_mask), own, Overrides::legal_en_passant)
    }

    /// As `generate_legal_moves`, whatever becomes of the king, and without drops.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_pseudo_legal_moves(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).on_board(wanted),
            Overrides::pseudo_legal,
        )
    }

    /// The captures among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_pseudo_legal_captures(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).captures(wanted),
            |it, wanted| {
                it.captures("generate_pseudo_legal_moves", "generate_pseudo_legal_ep", wanted)
            },
        )
    }

    /// The captures en passant among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_pseudo_legal_ep(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        let own = |it: &VariantPosition, wanted| {
            it.pseudo_legal_en_passant()
                .map_or(Vec::new(), |_| Moves::pseudo_legal(it).en_passant(wanted))
        };
        generated(this, (from_mask, to_mask), own, |it, wanted| Ok(own(&it.position, wanted)))
    }

    /// The ways to castle among `generate_pseudo_legal_moves`.
    #[pyo3(signature = (from_mask = Mask::ALL, to_mask = Mask::ALL))]
    fn generate_castling_moves(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Iter<'_> {
        generated(
            this,
            (from_mask, to_mask),
            |it, wanted| Moves::pseudo_legal(it).castlings(wanted),
            Overrides::castlings,
        )
    }

    fn _drops(this: This<'_>, to_mask: Mask, are_legal: bool) -> Iter<'_> {
        let moves = if are_legal { Moves::legal } else { Moves::pseudo_legal };
        let (py, drops) = (this.py(), moves(position(&this)).drops(to_mask.0));
        drop(this);
        Move::list(py, drops)?.try_iter()
    }

    fn _drop_squares(this: This<'_>) -> u64 {
        generate::drop_squares(position(&this)).0
    }

    fn _pockets(this: Bound<'_, Self>) -> ByColor {
        ByColor { board: this.into_super().unbind(), part: Part::Pockets }
    }

    fn _checks_left(this: Bound<'_, Self>) -> ByColor {
        ByColor { board: this.into_super().unbind(), part: Part::ChecksLeft }
    }

    /// Equal for positions that repeat each other. It is private, but many engines hash with it.
    fn _transposition_key(this: This<'_>) -> PyResult<Bound<'_, PyTuple>> {
        let (py, normal) = (this.py(), position(&this).normalized());
        drop(this);
        let (board, setup) = (normal.board(), normal.setup);
        let [p, n, b, r, q, k] = Role::ALL.map(|role| board.by_role(role).0);
        let [white, black] = Color::ALL.map(|color| board.by_color(color).0);
        let (turn, passed) = (setup.turn == Color::White, setup.en_passant.map(Square::index));
        let key = (p, n, b, r, q, k, white, black, turn, setup.castling_rooks.0, passed);
        match normal.rules {
            Rules::Crazyhouse | Rules::ThreeCheck => {
                let [first, second] = Color::ALL
                    .map(|it| (pocket::counts(&normal.pockets, it), normal.checks_left[it]));
                (key, normal.promoted.0, first, second).into_pyobject(py)
            }
            _ => key.into_pyobject(py),
        }
    }

    /// Whether the move is among `legal_moves`.
    fn is_legal(this: This<'_>, r#move: Option<Move>) -> PyResult<bool> {
        let Some(mv) = r#move else { return Ok(false) };
        by_rules(this, |it| Ok(play::legal(it, mv).is_some()), |it| it.is_legal(mv))
    }

    /// Whether the move would be legal if the king did not matter.
    fn is_pseudo_legal(this: This<'_>, r#move: Option<Move>) -> PyResult<bool> {
        let Some(mv) = r#move else { return Ok(false) };
        by_rules(this, |it| Ok(play::is_pseudo_legal(it, mv)), |it| it.is_pseudo_legal(mv))
    }

    /// The legal move between two squares, or `IllegalMoveError`. By default a pawn becomes a queen.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        this: This<'_>,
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
    fn is_capture(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_capture(before(&this, r#move)?, r#move))
    }

    /// Whether a pseudo-legal move captures en passant.
    fn is_en_passant(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_en_passant(before(&this, r#move)?, r#move))
    }

    /// Whether a pseudo-legal move is a capture or a pawn's.
    fn is_zeroing(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::is_zeroing(before(&this, r#move)?, r#move))
    }

    /// Whether this position can never recur after a pseudo-legal move.
    fn is_irreversible(this: This<'_>, r#move: Move) -> PyResult<bool> {
        play::is_irreversible(before(&this, r#move)?, r#move)
    }

    /// Whether a pseudo-legal move castles.
    fn is_castling(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(before(&this, r#move)?, r#move).is_some())
    }

    /// Whether a pseudo-legal move castles short.
    fn is_kingside_castling(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(before(&this, r#move)?, r#move) == Some(CastlingSide::King))
    }

    /// Whether a pseudo-legal move castles long.
    fn is_queenside_castling(this: This<'_>, r#move: Move) -> PyResult<bool> {
        Ok(play::castling_side(before(&this, r#move)?, r#move) == Some(CastlingSide::Queen))
    }

    /// Whether a pseudo-legal move gives check.
    fn gives_check(this: This<'_>, r#move: Move) -> PyResult<bool> {
        before(&this, r#move)?;
        by_rules(
            this,
            |it| Ok(play::after(it, r#move)?.is_check()),
            |it| it.after(r#move, || it.says("is_check")),
        )
    }

    /// Whether a pseudo-legal move gives mate.
    fn gives_checkmate(this: This<'_>, r#move: Move) -> PyResult<bool> {
        before(&this, r#move)?;
        by_rules(
            this,
            |it| Ok(play::after(it, r#move)?.is_checkmate()),
            |it| it.after(r#move, || it.says("is_checkmate")),
        )
    }

    /// Whether a pseudo-legal move would leave the mover's king in check.
    fn is_into_check(this: This<'_>, r#move: Move) -> PyResult<bool> {
        by_rules(this, |it| Ok(play::is_into_check(it, r#move)), |it| it.is_into_check(r#move))
    }

    /// Whether the side that is not to move is in check.
    fn was_into_check(this: This<'_>) -> bool {
        play::was_into_check(position(&this))
    }

    /// `checkers` as a bitboard.
    fn checkers_mask(this: This<'_>) -> u64 {
        position(&this).checkers().0
    }

    /// The squares of the pieces that give check to the side to move.
    fn checkers(this: This<'_>) -> Squares {
        Squares(position(&this).checkers())
    }

    /// Whether the side to move is in check.
    fn is_check(this: This<'_>) -> bool {
        position(&this).is_check()
    }

    /// Whether the side to move is in check, and has no move.
    fn is_checkmate(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_checkmate()
    }

    /// Whether the side to move has no move, though not in check.
    fn is_stalemate(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_stalemate()
    }

    /// Whether a variant's own goal is reached, so that no move is legal.
    fn is_variant_end(this: This<'_>) -> bool {
        ending::is_variant_end(position(&this))
    }

    /// Whether the side to move has won by a variant's own rule.
    fn is_variant_win(this: This<'_>) -> bool {
        ending::variant_result(position(&this)) == Some(Some(position(&this).turn()))
    }

    /// Whether the side to move has lost by a variant's own rule.
    fn is_variant_loss(this: This<'_>) -> bool {
        ending::variant_result(position(&this)) == Some(Some(!position(&this).turn()))
    }

    /// Whether the game is drawn by a variant's own rule.
    fn is_variant_draw(this: This<'_>) -> bool {
        ending::variant_result(position(&this)) == Some(None)
    }

    /// Whether this side lacks the men to win, judging by material alone.
    fn has_insufficient_material(this: This<'_>, color: Side) -> bool {
        ending::has_insufficient_material(position(&this), color.0)
    }

    /// Whether both sides lack the men to win.
    fn is_insufficient_material(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.is_insufficient_material()
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, and play can go on.
    fn is_fifty_moves(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.has_made_no_progress(50)
    }

    /// Whether each side has made 75 moves without a capture or a pawn move, and play can go on.
    fn is_seventyfive_moves(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.has_made_no_progress(75)
    }

    /// Whether the position has stood `count` times, this time included.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(this: &Object<'_>, count: isize) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.is_repetition(count.max(0).cast_unsigned()))
    }

    /// Whether the position has stood five times.
    fn is_fivefold_repetition(this: &Object<'_>) -> PyResult<bool> {
        if is_subclass(this)? {
            return this.call_method1("is_repetition", (5,))?.is_truthy();
        }
        Board::is_repetition(this, 5)
    }

    /// Whether the fifty-move rule holds now, or will after a move that the player can announce.
    fn can_claim_fifty_moves(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.can_claim_fifty_moves()
    }

    /// Whether a position stands for the third time now, or will after a move of the player's.
    fn can_claim_threefold_repetition(this: &Object<'_>) -> PyResult<bool> {
        Judge::of_board(this)?.can_claim_threefold_repetition()
    }

    /// Whether the side to move can claim a draw by either rule.
    fn can_claim_draw(this: &Object<'_>) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.claim()?.is_some())
    }

    /// How the game has ended, if it has. With `claim_draw`, a draw that can be claimed counts.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome(
        this: &Object<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<Option<Outcome>> {
        Judge::of_board(this)?.outcome(claim_draw)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(
        this: &Object<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<bool> {
        Ok(Judge::of_board(this)?.result(claim_draw)? != "*")
    }

    /// The `outcome` as `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(
        this: &Object<'_>,
        #[pyo3(from_py_with = flag)] claim_draw: bool,
    ) -> PyResult<&'static str> {
        Judge::of_board(this)?.result(claim_draw)
    }

    /// The bitboard of those `castling_rights` that the pieces bear out.
    fn clean_castling_rights(this: This<'_>) -> u64 {
        position(&this).castling_rooks().0
    }

    /// Whether a side still has the right to castle either way.
    fn has_castling_rights(this: This<'_>, color: Side) -> bool {
        CastlingSide::ALL.into_iter().any(|it| position(&this).castling_rook(color.0, it).is_some())
    }

    /// Whether a side still has the right to castle short.
    fn has_kingside_castling_rights(this: This<'_>, color: Side) -> bool {
        position(&this).castling_rook(color.0, CastlingSide::King).is_some()
    }

    /// Whether a side still has the right to castle long.
    fn has_queenside_castling_rights(this: This<'_>, color: Side) -> bool {
        position(&this).castling_rook(color.0, CastlingSide::Queen).is_some()
    }

    /// Whether a right to castle is one that only Chess960 has.
    fn has_chess960_castling_rights(this: This<'_>) -> bool {
        play::needs_chess960(position(&this))
    }

    /// Whether a pawn could capture en passant if the king did not matter.
    fn has_pseudo_legal_en_passant(this: This<'_>) -> bool {
        position(&this).pseudo_legal_en_passant().is_some()
    }

    /// Whether a pawn can capture en passant.
    fn has_legal_en_passant(this: This<'_>) -> bool {
        position(&this).en_passant().is_some()
    }

    /// What is invalid in the position, as flags. No flag does not prove that a game can reach it.
    fn status(this: This<'_>) -> PyResult<Bound<'_, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (py, bits) = (this.py(), status(position(&this)));
        drop(this);
        CLASS.import(py, "tabiya.chess._verdicts", "_status")?.call1((bits,))
    }

    /// Whether `status` has no flag.
    fn is_valid(this: &Object<'_>) -> PyResult<bool> {
        if is_subclass(this)? {
            return Ok(!this.call_method0("status")?.is_truthy()?);
        }
        Ok(status(position(&this.try_borrow()?)) == 0)
    }

    /// The FEN.
    ///
    /// `shredder` writes each castling right as its rook's file. An en passant square is written
    /// if the capture is legal (`"legal"`), if it is pseudo-legal (`"xfen"`), or always (`"fen"`).
    /// With `promoted`, a `~` follows each piece that was a pawn.
    #[pyo3(signature = (*, shredder = false, en_passant = "legal", promoted = None))]
    fn fen(
        this: This<'_>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
    ) -> String {
        let options = fen_options(&this, fen::Options::new(shredder, en_passant, promoted));
        fen::write(position(&this), options)
    }

    /// The FEN with each castling right as its rook's file, such as `HAha`.
    #[pyo3(signature = (*, en_passant = "legal", promoted = None))]
    fn shredder_fen(
        this: This<'_>,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
    ) -> String {
        Board::fen(this, true, en_passant, promoted)
    }

    /// The castling field of the FEN, such as `KQkq`.
    fn castling_xfen(this: This<'_>) -> String {
        castling_field(&this, false)
    }

    /// The castling field of `shredder_fen`, such as `HAha`.
    fn castling_shredder_fen(this: This<'_>) -> String {
        castling_field(&this, true)
    }

    /// Starts afresh from a FEN, or raises `ValueError` and changes nothing.
    fn set_fen(this: &Object<'_>, fen: &str) -> PyResult<()> {
        let position = read_fen(this, fen)?;
        BaseBoard::start_over(this.as_super(), position)
    }

    /// Sets the rights from the castling field of a FEN, and forgets the moves.
    fn set_castling_fen(this: &Object<'_>, castling_fen: &str) -> PyResult<()> {
        let rooks = fen::read_castling(position(&this.try_borrow()?), castling_fen)?;
        BaseBoard::set_up(this.as_super(), |position| position.setup.castling_rooks = rooks)
    }

    /// Starts afresh from the Chess960 start with this number, and turns `chess960` on.
    fn set_chess960_pos(this: &Object<'_>, scharnagl: i64) -> PyResult<()> {
        let start = chess960_start(scharnagl)?;
        BaseBoard::set_up(this.as_super(), |it| {
            (it.setup, it.promoted) = (start.into(), Default::default());
            it.castling_style = CastlingStyle::Chess960;
        })
    }

    /// The number of the Chess960 start that this is, if any.
    #[pyo3(signature = (*, ignore_turn = false, ignore_castling = false, ignore_counters = true))]
    fn chess960_pos(
        this: This<'_>,
        #[pyo3(from_py_with = flag)] ignore_turn: bool,
        #[pyo3(from_py_with = flag)] ignore_castling: bool,
        #[pyo3(from_py_with = flag)] ignore_counters: bool,
    ) -> Option<u16> {
        let (position, setup) = (position(&this), position(&this).setup);
        let is_start = setup.en_passant.is_none()
            && (ignore_turn || setup.turn == Color::White)
            && (ignore_castling || position.castling_rooks() == setup.board.by_role(Role::Rook))
            && (ignore_counters || (setup.halfmove_clock, setup.fullmove_number) == (0, 1));
        this.as_super().chess960_pos().filter(|_| is_start)
    }

    /// The FEN without its counters, and then the operations, such as `bm=[move]` or `id="1"`.
    ///
    /// An operand is `None`, a number, a string or a move; for `pv`, `am` and `bm` also a list of
    /// moves. The other arguments are those of `fen`.
    #[pyo3(signature = (operations = None, /, *, shredder = false, en_passant = "legal", promoted = None, **more))]
    fn epd(
        this: This<'_>,
        operations: Option<&Bound<'_, PyAny>>,
        #[pyo3(from_py_with = flag)] shredder: bool,
        en_passant: &str,
        #[pyo3(from_py_with = choice)] promoted: Option<bool>,
        more: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<String> {
        let options = fen_options(&this, fen::Options::new(shredder, en_passant, promoted));
        let position = *position(&this);
        drop(this);
        let mut text = fen::without_counters(&position, options);
        for operations in [operations, more.map(Bound::as_any)].into_iter().flatten() {
            epd::write(&position, operations.cast()?, &mut text)?;
        }
        Ok(text)
    }

    /// Starts afresh from an EPD line, and returns its operations. `hmvc` and `fmvn` set the counters.
    fn set_epd<'py>(this: &Object<'py>, epd: &str) -> PyResult<Bound<'py, PyDict>> {
        let (py, rules) = (this.py(), this.as_super().try_borrow()?.traits.rules);
        let set_fen = |fen: &str| this.call_method1(intern!(py, "set_fen"), (fen,));
        let Some((fields, operations)) = epd::split(epd, rules) else {
            return set_fen(epd).map(|_| PyDict::new(py));
        };
        let operations = epd::read(py, operations, || read_fen(this, &format!("{fields} 0 1")))?;
        let counter = |opcode: &str, default: u8| operations.call_method1("get", (opcode, default));
        set_fen(&format!("{fields} {} {}", counter("hmvc", 0)?, counter("fmvn", 1)?))?;
        Ok(operations)
    }

    /// A legal move in SAN, such as `Nf3`. The null move is `--`.
    fn san(this: This<'_>, r#move: Move) -> PyResult<String> {
        before(&this, r#move)?;
        by_rules(this, |it| san::write(it, r#move), |it| san::write_overridden(it, r#move, false))
    }

    /// A legal move in long algebraic notation, such as `Ng1-f3`.
    fn lan(this: This<'_>, r#move: Move) -> PyResult<String> {
        before(&this, r#move)?;
        by_rules(
            this,
            |it| san::write_long(it, r#move),
            |it| san::write_overridden(it, r#move, true),
        )
    }

    /// Plays a move, and returns its SAN.
    fn san_and_push(this: &Object<'_>, r#move: Move) -> PyResult<String> {
        let san = Board::san(this.try_borrow()?, r#move)?;
        push_for(this, r#move).map(|_| san)
    }

    /// Legal moves in sequence from here, as in `1. e4 e5 2. Nf3`.
    fn variation_san(this: &Object<'_>, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let copy = by_rules(
            this.try_borrow()?,
            |_| Ok(None),
            |it| it.board.call_method0("copy").map(Some),
        )?;
        // The iterator may change the board.
        let start = *position(&this.try_borrow()?);
        san::write_line(start, &overrides::listed(variation)?, copy)
    }

    /// The legal move, or the null move, that is written so in SAN.
    ///
    /// It raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san(this: This<'_>, san: &str) -> PyResult<Move> {
        parsed(this, san, san::read_by, checked::read_san, san::write)
    }

    /// Plays the move that `parse_san` reads, and returns it.
    fn push_san(this: &Object<'_>, san: &str) -> PyResult<Move> {
        push_text(this, san, intern!(this.py(), "parse_san"), Board::parse_san)
    }

    /// A move in UCI coordinates, with castling as this board or `chess960` would write it.
    #[pyo3(signature = (r#move, *, chess960 = None))]
    fn uci(
        this: This<'_>,
        r#move: Move,
        #[pyo3(from_py_with = choice)] chess960: Option<bool>,
    ) -> PyResult<String> {
        let position = before(&this, r#move)?;
        let style = chess960.map_or(position.castling_style, values::style);
        Ok(play::respelled(position, r#move, style).to_string())
    }

    /// The legal move, or the null move, that is written so in UCI. Castling may be in either style.
    fn parse_uci(this: This<'_>, uci: &str) -> PyResult<Move> {
        parsed(this, uci, san::read_uci_by, checked::read_uci, |_, mv| Ok(mv.to_string()))
    }

    /// Plays the move that `parse_uci` reads, and returns it.
    fn push_uci(this: &Object<'_>, uci: &str) -> PyResult<Move> {
        push_text(this, uci, intern!(this.py(), "parse_uci"), Board::parse_uci)
    }

    /// A move as the XBoard protocol writes it, which in Chess960 has `O-O` and `O-O-O`.
    #[pyo3(signature = (r#move, chess960 = None))]
    fn xboard(
        this: This<'_>,
        r#move: Move,
        #[pyo3(from_py_with = choice)] chess960: Option<bool>,
    ) -> String {
        let side = play::castling_side(position(&this), r#move);
        match side.filter(|_| chess960.unwrap_or_else(|| Board::chess960(this))) {
            Some(CastlingSide::King) => "O-O".into(),
            Some(CastlingSide::Queen) => "O-O-O".into(),
            None => r#move.xboard(),
        }
    }

    /// As `parse_san`, which reads all that `xboard` writes.
    fn parse_xboard<'py>(this: &Object<'py>, xboard: &str) -> PyResult<Bound<'py, PyAny>> {
        this.call_method1(intern!(this.py(), "parse_san"), (xboard,))
    }

    /// As `push_san`.
    fn push_xboard(this: &Object<'_>, san: &str) -> PyResult<Move> {
        Board::push_san(this, san)
    }

    /// The position as `batches` gives it: a NumPy array of 18 by 8 by 8 bytes.
    #[pyo3(signature = (*, flip = false))]
    fn planes(this: This<'_>, flip: bool) -> PyResult<Bound<'_, PyAny>> {
        let (py, position) = (this.py(), this.as_super().line.to_position()?);
        drop(this);
        training::planes(py, &position, flip).map(Bound::into_any)
    }

    /// The number that `batches` gives a legal move in this position.
    #[pyo3(signature = (r#move, *, flip = false))]
    fn move_index(this: This<'_>, r#move: Move, flip: bool) -> PyResult<usize> {
        let position = this.as_super().line.to_position()?;
        Ok(training::move_index(&position, r#move.resolve_real(&position)?, flip))
    }

    /// The legal move that has this number in `batches`.
    #[pyo3(signature = (index, *, flip = false))]
    fn move_from_index(this: This<'_>, index: i64, flip: bool) -> PyResult<Move> {
        let (position, style) = (this.as_super().line.to_position()?, this.as_super().line.style());
        let found = training::move_at(&position, index, flip);
        Ok(Move::of(found.map_err(errors::IllegalMoveError::new_err)?.into(), &position, style))
    }

    /// For each number of a move, whether it is legal, as `legal` in `batches`.
    #[pyo3(signature = (*, flip = false))]
    fn legal_mask<'py>(this: This<'py>, flip: bool) -> PyResult<Bound<'py, numpy::PyArray1<bool>>> {
        training::legal_mask(this.py(), &this.as_super().line.to_position()?, flip)
    }

    fn _repr_svg_<'py>(this: &Object<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, line) = (this.py(), this.extract::<Line>()?);
        let king = line.position.king(line.position.turn()).filter(|_| line.position.is_check());
        let board = ("board", this.clone().into_any());
        let check = ("check", king.map(Square::index).into_bound_py_any(py)?);
        text::svg(py, [board, ("lastmove", line.last().into_bound_py_any(py)?), check])
    }

    fn __repr__(this: &Object<'_>) -> PyResult<String> {
        let fen = Board::fen(this.try_borrow()?, false, "legal", None);
        let option = if Board::chess960(this.try_borrow()?) { ", chess960=True" } else { "" };
        Ok(format!("{}('{fen}'{option})", this.get_type().name()?))
    }
}

fn read_fen(this: &Object<'_>, text: &str) -> PyResult<VariantPosition> {
    let state = this.as_super().try_borrow()?;
    match state.traits.is_checked {
        true => checked::read_fen(text, state.line.style()),
        false => fen::read(text, state.traits.rules, state.line.style()),
    }
}

/// The argument `stack`: a count, or a boolean for all or none.
fn moves_to_keep(stack: &Bound<'_, PyAny>) -> PyResult<isize> {
    match stack.is_truthy()? {
        true if stack.is_instance_of::<PyBool>() => Ok(isize::MAX),
        true => stack.extract(),
        false => Ok(0),
    }
}
