//! Moves, which in Python belong to no position.

use std::{
    fmt,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use pyo3::{
    exceptions::{PyAttributeError, PyTypeError, PyValueError},
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyBytes, PyDict, PyList, PyTuple, PyType},
};
use tabiya::{
    CastlingStyle, Position, Role, Square, UciMove,
    pgn::Ply,
    variant::{VariantMove, VariantPosition, VariantUci},
};

use super::{
    packed_moves, pickling,
    pool::{Pool, Reusable},
    text::Quoted,
    values,
};
use crate::{
    errors::{self, IllegalMoveError, InvalidMoveError},
    guarded::Guarded,
};

/// The value of a Python `Move`. A drop has its square twice, and the null move has `a1` twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
    pub drop: Option<Role>,
}

/// Several lists of legal moves, and still small enough for the processor's cache.
static POOL: Guarded<Pool<PyMove, 512>> = Pool::new();

impl Move {
    pub const NULL: Move = Move::plain(Square::A1, Square::A1);

    pub const fn plain(from: Square, to: Square) -> Move {
        Move { from, to, promotion: None, drop: None }
    }

    pub fn dropping(role: Role, to: Square) -> Move {
        Move { drop: Some(role), ..Move::plain(to, to) }
    }

    pub fn is_null(self) -> bool {
        self == Move::NULL
    }

    pub fn of(ply: Ply, before: &Position, style: CastlingStyle) -> Move {
        ply.to_move().map_or(Move::NULL, |mv| before.uci(mv, style).into())
    }

    pub fn written(mv: VariantMove, before: &VariantPosition) -> Move {
        before.uci(mv).into()
    }

    /// Legal moves in sequence.
    pub fn line(start: &Position, moves: &[tabiya::Move], style: CastlingStyle) -> Vec<Move> {
        let mut position = *start;
        let step = |&mv| {
            let written = position.uci(mv, style).into();
            position.play_unchecked(mv);
            written
        };
        moves.iter().map(step).collect()
    }

    pub fn from_uci(uci: &str) -> PyResult<Move> {
        let refusal = |words: &str| InvalidMoveError::new_err(format!("{words}: {}", Quoted(uci)));
        let role = |letter: u8| Role::from_char(letter.into());
        let read = match *uci.as_bytes() {
            [b'0', b'0', b'0', b'0'] => return Ok(Move::NULL),
            [letter, b'@', file, rank] => {
                role(letter).zip(square(file, rank)).map(|(role, to)| Move::dropping(role, to))
            }
            [a, b, c, d] => square(a, b).zip(square(c, d)).map(|(from, to)| Move::plain(from, to)),
            [a, b, c, d, letter @ b'a'..=b'z'] if role(letter).is_some() => {
                let squares = square(a, b).zip(square(c, d));
                squares.map(|(from, to)| Move { from, to, promotion: role(letter), drop: None })
            }
            _ if matches!(uci.chars().count(), 4 | 5) => None,
            _ => return Err(refusal("expected uci string to be of length 4 or 5")),
        };
        match read.ok_or_else(|| refusal("invalid uci"))? {
            mv if mv.from == mv.to && mv.drop.is_none() => {
                Err(refusal("invalid uci (use 0000 for null moves)"))
            }
            mv => Ok(mv),
        }
    }

    pub fn xboard(self) -> String {
        if self.is_null() { "@@@@".into() } else { self.to_string() }
    }

    /// A list of moves that cannot be changed.
    pub fn shared_list(
        py: Python<'_>,
        moves: impl IntoIterator<Item = Move>,
    ) -> PyResult<Bound<'_, PyList>> {
        PyList::new(py, moves.into_iter().map(PyMove::shared).collect::<Vec<_>>())
    }

    /// What this means in `position`, if it is legal there.
    pub fn resolve(self, position: &Position) -> PyResult<Ply> {
        let Move { from, to, promotion, drop } = self;
        let refusal = |words| Err(IllegalMoveError::new_err(format!("{words}, in {position}")));
        match self {
            Move::NULL if position.is_check() => refusal("no null move in check"),
            Move::NULL => Ok(Ply::Null),
            _ if drop.is_some() => refusal("no piece can be dropped"),
            _ => match position.find_move(from, to, promotion) {
                Ok(mv) => Ok(Ply::Move(mv)),
                Err(cause) => Err(errors::of_move(self, position, cause.into())),
            },
        }
    }

    /// As [`Move::resolve`], where a null move makes no sense.
    pub fn resolve_real(self, position: &Position) -> PyResult<tabiya::Move> {
        let refusal = || IllegalMoveError::new_err("a null move is not possible here");
        self.resolve(position)?.to_move().ok_or_else(refusal)
    }

    /// A byte for each field.
    #[inline]
    pub(super) fn code(self) -> u32 {
        let number = |role: Option<Role>| role.map_or(0, values::piece_type) as u8;
        let (from, to) = (self.from.index() as u8, self.to.index() as u8);
        u32::from_le_bytes([from, to, number(self.promotion), number(self.drop)])
    }

    #[inline]
    pub(super) fn from_code(code: u32) -> Move {
        let [from, to, promotion, drop] = code.to_le_bytes().map(usize::from);
        let role = |number: usize| Role::ALL.get(number.wrapping_sub(1)).copied();
        let (from, to) = (Square::ALL[from % 64], Square::ALL[to % 64]);
        Move { from, to, promotion: role(promotion), drop: role(drop) }
    }

    fn from_numbers(
        from: i64,
        to: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<Move> {
        let (from, to) = (values::square(from)?, values::square(to)?);
        Ok(Move { from, to, promotion: optional_role(promotion)?, drop: optional_role(drop)? })
    }

    /// Takes the moves of python-chess too, which another package may hand over.
    #[cold]
    fn from_attributes(value: &Bound<'_, PyAny>) -> PyResult<Move> {
        if !value.hasattr("from_square")? {
            let class = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!("expected a Move, got {class}")));
        }
        let [from, to, promotion, drop] = FIELDS.map(|name| value.getattr(name));
        Move::from_numbers(
            from?.extract()?,
            to?.extract()?,
            promotion?.extract()?,
            drop?.extract()?,
        )
    }
}

/// The square with this name, in lower case only.
pub(super) fn square(file: u8, rank: u8) -> Option<Square> {
    let is_named = matches!((file, rank), (b'a'..=b'h', b'1'..=b'8'));
    is_named.then(|| Square::ALL[usize::from((rank - b'1') * 8 + (file - b'a'))])
}

pub(super) fn optional_role(piece_type: Option<i64>) -> PyResult<Option<Role>> {
    piece_type.filter(|&number| number != 0).map(values::role).transpose()
}

impl From<UciMove> for Move {
    fn from(UciMove { from, to, promotion }: UciMove) -> Move {
        Move { from, to, promotion, drop: None }
    }
}

impl From<VariantUci> for Move {
    fn from(uci: VariantUci) -> Move {
        match uci {
            VariantUci::Move(mv) => mv.into(),
            VariantUci::Drop { role, to } => Move::dropping(role, to),
            VariantUci::Null => Move::NULL,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::NULL => VariantUci::Null,
            Move { drop: Some(role), to, .. } => VariantUci::Drop { role, to },
            Move { from, to, promotion, .. } => VariantUci::Move(UciMove { from, to, promotion }),
        }
        .fmt(f)
    }
}

impl FromPyObject<'_, '_> for Move {
    type Error = PyErr;

    #[inline(always)]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Move> {
        match value.cast::<PyMove>() {
            Ok(object) => Ok(object.get().value()),
            Err(_) => Move::from_attributes(&value),
        }
    }
}

impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyMove>> {
        POOL.borrow_mut(py).object(py, self)
    }
}

/// CPython's hash of a tuple from those of its items, which is xxHash. A real tuple is slower.
#[inline]
fn tuple_hash(items: [u64; 4]) -> u64 {
    const PRIMES: [u64; 3] = [0x9e37_79b1_85eb_ca87, 0xc2b2_ae3d_27d4_eb4f, 0x27d4_eb2f_1656_67c5];
    let mix = |sum: u64, item: u64| {
        sum.wrapping_add(item.wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0])
    };
    items.into_iter().fold(PRIMES[2], mix).wrapping_add(4 ^ PRIMES[2] ^ 3_527_539)
}

const FIELDS: [&str; 4] = ["from_square", "to_square", "promotion", "drop"];

/// A move from one square to another, a drop, or the null move, which alone is false.
///
/// Castling is the king's move: `e1g1` or, on a Chess960 board, onto the rook.
#[pyclass(frozen, subclass, name = "Move", module = "tabiya.chess")]
pub struct PyMove {
    code: AtomicU32,
    /// Whether many hold this one object, so that nobody may change it.
    is_shared: bool,
}

impl Reusable for PyMove {
    type Value = Move;

    fn holding(mv: Move) -> PyMove {
        PyMove { code: mv.code().into(), is_shared: false }
    }

    fn set(&self, mv: Move) {
        self.code.store(mv.code(), Relaxed);
    }
}

impl PyMove {
    #[inline]
    pub fn value(&self) -> Move {
        Move::from_code(self.code.load(Relaxed))
    }

    /// The move may be a node's, whose game keeps the boards that follow it.
    fn edit(&self, mv: Move) -> PyResult<()> {
        self.assign(mv).map(|()| crate::pgn::forget_boards())
    }

    fn assign(&self, mv: Move) -> PyResult<()> {
        let refusal = || PyAttributeError::new_err("this move is shared: change a copy.copy of it");
        (!self.is_shared).then(|| self.set(mv)).ok_or_else(refusal)
    }

    pub fn shared(mv: Move) -> PyMove {
        PyMove { code: mv.code().into(), is_shared: true }
    }

    fn of_class<'py>(class: &Bound<'py, PyType>, mv: Move) -> PyResult<Bound<'py, PyAny>> {
        if class.is(class.py().get_type::<PyMove>()) {
            return Ok(mv.into_pyobject(class.py())?.into_any());
        }
        let object = class.call1((0, 0))?;
        object.cast::<PyMove>()?.get().assign(mv)?;
        Ok(object)
    }
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(from_square, to_square, promotion=None, drop=None)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> PyMove {
        PyMove::holding(Move::NULL)
    }

    #[pyo3(signature = (from_square, to_square, promotion = None, drop = None))]
    fn __init__(
        &self,
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<()> {
        Move::from_numbers(from_square, to_square, promotion, drop).and_then(|mv| self.assign(mv))
    }

    #[classattr]
    fn __match_args__(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(py, FIELDS)
    }

    /// Reads a move such as `e2e4`, `e7e8q`, `N@f3` or `0000`, or raises `InvalidMoveError`.
    #[classmethod]
    fn from_uci<'py>(cls: &Bound<'py, PyType>, uci: &str) -> PyResult<Bound<'py, PyAny>> {
        PyMove::of_class(cls, Move::from_uci(uci)?)
    }

    /// The move that only passes the turn.
    #[classmethod]
    fn null<'py>(cls: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        PyMove::of_class(cls, Move::NULL)
    }

    /// The origin, from 0 for a1 to 63 for h8.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.value().from.index()
    }

    #[setter(from_square)]
    fn set_origin(&self, square: i64) -> PyResult<()> {
        values::square(square).and_then(|from| self.edit(Move { from, ..self.value() }))
    }

    /// The target, from 0 for a1 to 63 for h8.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.value().to.index()
    }

    #[setter(to_square)]
    fn set_target(&self, square: i64) -> PyResult<()> {
        values::square(square).and_then(|to| self.edit(Move { to, ..self.value() }))
    }

    /// The piece type that the pawn becomes, if any.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.value().promotion.map(values::piece_type)
    }

    #[setter]
    fn set_promotion(&self, piece_type: Option<i64>) -> PyResult<()> {
        optional_role(piece_type)
            .and_then(|promotion| self.edit(Move { promotion, ..self.value() }))
    }

    /// The piece type that comes from the pocket, if any.
    #[getter(drop)]
    fn dropped(&self) -> Option<usize> {
        self.value().drop.map(values::piece_type)
    }

    #[setter(drop)]
    fn set_dropped(&self, piece_type: Option<i64>) -> PyResult<()> {
        optional_role(piece_type).and_then(|drop| self.edit(Move { drop, ..self.value() }))
    }

    /// The move in UCI coordinates.
    fn uci(&self) -> String {
        self.value().to_string()
    }

    /// As `uci`, but the null move is `@@@@`.
    fn xboard(&self) -> String {
        self.value().xboard()
    }

    /// The move as two bytes, which `from_packed` reads.
    fn pack(&self) -> [u8; 2] {
        packed_moves::pack_move(self.value())
    }

    /// The move that `pack` gave.
    #[classmethod]
    fn from_packed<'py>(cls: &Bound<'py, PyType>, packed: Vec<u8>) -> PyResult<Bound<'py, PyAny>> {
        let Ok(bytes) = packed[..].try_into() else {
            let given = PyBytes::new(cls.py(), &packed).repr()?;
            return Err(PyValueError::new_err(format!(
                "expected 2 bytes for packed uci move: {given}"
            )));
        };
        PyMove::of_class(cls, packed_moves::unpack_move(bytes))
    }

    fn __bool__(&self) -> bool {
        !self.value().is_null()
    }

    fn __eq__(&self, other: &PyMove) -> bool {
        self.code.load(Relaxed) == other.code.load(Relaxed)
    }

    /// That of the tuple of its fields, so that a set of moves has python-chess's order.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        static NONE: PyOnceLock<isize> = PyOnceLock::new();
        let none = *NONE.get_or_try_init(py, || py.None().bind(py).hash())? as u64;
        let [from, to, promotion, drop] = self.code.load(Relaxed).to_le_bytes().map(u64::from);
        let role = |number| if number == 0 { none } else { number };
        Ok(tuple_hash([from, to, role(promotion), role(drop)]) as isize)
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.value())
    }

    fn __copy__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        if this.is_exact_instance_of::<PyMove>() {
            return Ok(this.get().value().into_pyobject(this.py())?.into_any());
        }
        let copy =
            this.get_type().call_method1(intern!(this.py(), "__new__"), (this.get_type(),))?;
        pickling::set_attributes(&copy, &pickling::attributes(this, &FIELDS)?).map(|()| copy)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        pickling::reduce(this, pickling::attributes(this, &FIELDS)?)
    }

    fn __setstate__(this: &Bound<'_, Self>, state: &Bound<'_, PyDict>) -> PyResult<()> {
        pickling::set_attributes(this, state)
    }
}
