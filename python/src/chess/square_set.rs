//! `SquareSet`: a bitboard with the methods of a set.

use std::{
    iter::successors,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use pyo3::{
    exceptions::{PyKeyError, PyTypeError},
    intern,
    prelude::*,
    types::{PyDict, PyInt, PyIterator, PyTuple, PyType},
};
use tabiya::{Bitboard, Square, attacks};

use super::{
    bitboards, pickling,
    pool::{Pool, Reusable},
    text,
    values::{At, Mask},
};
use crate::guarded::Guarded;

/// A set of squares. As an argument it is also a bitboard, or any iterable of squares.
#[derive(Clone, Copy)]
pub struct Squares(pub Bitboard);

impl FromPyObject<'_, '_> for Squares {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Squares> {
        let py = value.py();
        if let Ok(set) = value.cast::<SquareSet>() {
            return Ok(Squares(set.get().value()));
        }
        if value.is_instance_of::<PyInt>() {
            return Ok(Squares(value.extract::<Mask>()?.0));
        }
        if let Some(to_int) = value.getattr_opt(intern!(py, "__int__"))? {
            match to_int.call0() {
                // A NumPy array has the method, but is no number.
                Err(cause) if cause.is_instance_of::<PyTypeError>(py) => {}
                number => return Ok(Squares(number?.extract::<Mask>()?.0)),
            }
        }
        let squares = value.try_iter()?.map(|square| Ok(square?.extract::<At>()?.0));
        squares.collect::<PyResult<_>>().map(Squares)
    }
}

impl<'py> IntoPyObject<'py> for Squares {
    type Target = SquareSet;
    type Output = Bound<'py, SquareSet>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, SquareSet>> {
        static POOL: Guarded<Pool<SquareSet, 64>> = Pool::new();
        POOL.borrow_mut(py).object(py, self.0)
    }
}

/// A set of squares, from a bitboard or an iterable of squares.
///
/// It has the methods and operators of `set`, and `int` gives its bitboard.
#[pyclass(frozen, subclass, module = "tabiya.chess")]
pub struct SquareSet(AtomicU64);

impl Reusable for SquareSet {
    type Value = Bitboard;

    fn holding(squares: Bitboard) -> SquareSet {
        SquareSet(squares.0.into())
    }

    fn set(&self, squares: Bitboard) {
        self.0.store(squares.0, Relaxed);
    }
}

impl SquareSet {
    fn value(&self) -> Bitboard {
        Bitboard(self.0.load(Relaxed))
    }

    fn of_class<'py>(class: &Bound<'py, PyType>, set: Bitboard) -> PyResult<Bound<'py, PyAny>> {
        if class.is(class.py().get_type::<SquareSet>()) {
            Ok(Squares(set).into_pyobject(class.py())?.into_any())
        } else {
            class.call1((set.0,))
        }
    }
}

/// The subsets of a bitboard, in rising order.
#[pyclass(module = "tabiya.chess")]
struct Subsets(Box<dyn Iterator<Item = u64> + Send + Sync>);

#[pymethods]
impl Subsets {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<u64> {
        self.0.next()
    }
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(squares=0)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> SquareSet {
        SquareSet::holding(Bitboard::EMPTY)
    }

    #[pyo3(signature = (squares = Squares(Bitboard::EMPTY)))]
    fn __init__(&self, squares: Squares) {
        self.set(squares.0);
    }

    /// The rank, file or diagonal through two squares, if they share one.
    #[classmethod]
    fn ray<'py>(cls: &Bound<'py, PyType>, a: At, b: At) -> PyResult<Bound<'py, PyAny>> {
        SquareSet::of_class(cls, bitboards::line(a.0, b.0))
    }

    /// The squares strictly between two, if they share a rank, file or diagonal.
    #[classmethod]
    fn between<'py>(cls: &Bound<'py, PyType>, a: At, b: At) -> PyResult<Bound<'py, PyAny>> {
        SquareSet::of_class(cls, attacks::between(a.0, b.0))
    }

    /// The set of one square.
    #[classmethod]
    fn from_square<'py>(cls: &Bound<'py, PyType>, square: At) -> PyResult<Bound<'py, PyAny>> {
        SquareSet::of_class(cls, square.0.into())
    }

    /// The bitboard.
    #[getter]
    fn mask(&self) -> u64 {
        self.value().0
    }

    #[setter]
    fn set_mask(&self, mask: Mask) {
        self.set(mask.0);
    }

    /// Adds a square.
    fn add(&self, square: At) {
        self.set(self.value() | square.0);
    }

    /// Takes a square out, if it is there.
    fn discard(&self, square: At) {
        self.__isub__(Squares(square.0.into()));
    }

    /// Takes a square out, or raises `KeyError`.
    fn remove(&self, square: At) -> PyResult<()> {
        let missing = || PyKeyError::new_err(square.0.index());
        self.__contains__(square).then(|| self.discard(square)).ok_or_else(missing)
    }

    /// Takes the lowest square out and returns it, or raises `KeyError`.
    fn pop(&self) -> PyResult<usize> {
        let empty = || PyKeyError::new_err("pop from empty SquareSet");
        let square = self.value().first().ok_or_else(empty)?;
        self.discard(At(square));
        Ok(square.index())
    }

    /// Takes every square out.
    fn clear(&self) {
        self.set(Bitboard::EMPTY);
    }

    /// Whether no square is in both.
    fn isdisjoint(&self, other: Squares) -> bool {
        (self.value() & other.0).is_empty()
    }

    /// Whether `other` has every square of this set.
    fn issubset(&self, other: Squares) -> bool {
        (self.value() & !other.0).is_empty()
    }

    /// Whether this set has every square of `other`.
    fn issuperset(&self, other: Squares) -> bool {
        (other.0 & !self.value()).is_empty()
    }

    /// The squares that are in either.
    fn union(&self, other: Squares) -> Squares {
        Squares(self.value() | other.0)
    }

    /// The squares that are in both.
    fn intersection(&self, other: Squares) -> Squares {
        Squares(self.value() & other.0)
    }

    /// The squares that are not in `other`.
    fn difference(&self, other: Squares) -> Squares {
        Squares(self.value() & !other.0)
    }

    /// The squares that are in just one of the two.
    fn symmetric_difference(&self, other: Squares) -> Squares {
        Squares(self.value() ^ other.0)
    }

    /// Adds the squares of each of `others`.
    #[pyo3(signature = (*others))]
    fn update(&self, others: Vec<Squares>) {
        others.into_iter().for_each(|other| self.__ior__(other));
    }

    /// Keeps only the squares that are in each of `others`.
    #[pyo3(signature = (*others))]
    fn intersection_update(&self, others: Vec<Squares>) {
        others.into_iter().for_each(|other| self.__iand__(other));
    }

    /// Takes out the squares of `other`.
    fn difference_update(&self, other: Squares) {
        self.__isub__(other);
    }

    /// Keeps the squares that are in just one of the two.
    fn symmetric_difference_update(&self, other: Squares) {
        self.__ixor__(other);
    }

    /// An equal set of its own.
    fn copy(&self) -> Squares {
        Squares(self.value())
    }

    /// The set with its ranks reversed.
    fn mirror(&self) -> Squares {
        Squares(self.value().flip_vertical())
    }

    /// For each of the 64 squares, whether it is in the set.
    fn tolist(&self) -> [bool; 64] {
        Square::ALL.map(|square| self.value().contains(square))
    }

    /// Iterates over the bitboard of every subset, the empty one first.
    fn carry_rippler(&self) -> Subsets {
        let all = self.mask();
        let next = move |&subset: &u64| (subset != all).then(|| subset.wrapping_sub(all) & all);
        Subsets(Box::new(successors(Some(0), next)))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        text::svg(this.py(), [("squares", this.clone().into_any())])
    }

    fn __contains__(&self, square: At) -> bool {
        self.value().contains(square.0)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        bitboards::iterator(py, self.value().into_iter())
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        bitboards::iterator(py, self.value().into_iter().rev())
    }

    fn __len__(&self) -> usize {
        self.value().count()
    }

    fn __bool__(&self) -> bool {
        self.value().any()
    }

    fn __eq__(&self, other: Squares) -> bool {
        self.value() == other.0
    }

    fn __or__(&self, other: Squares) -> Squares {
        self.union(other)
    }

    fn __and__(&self, other: Squares) -> Squares {
        self.intersection(other)
    }

    fn __sub__(&self, other: Squares) -> Squares {
        self.difference(other)
    }

    fn __xor__(&self, other: Squares) -> Squares {
        self.symmetric_difference(other)
    }

    fn __lshift__(&self, shift: u32) -> Squares {
        Squares(Bitboard(self.mask().unbounded_shl(shift)))
    }

    fn __rshift__(&self, shift: u32) -> Squares {
        Squares(Bitboard(self.mask().unbounded_shr(shift)))
    }

    fn __invert__(&self) -> Squares {
        Squares(!self.value())
    }

    fn __ior__(&self, other: Squares) {
        self.set(self.union(other).0);
    }

    fn __iand__(&self, other: Squares) {
        self.set(self.intersection(other).0);
    }

    fn __isub__(&self, other: Squares) {
        self.set(self.difference(other).0);
    }

    fn __ixor__(&self, other: Squares) {
        self.set(self.symmetric_difference(other).0);
    }

    fn __ilshift__(&self, shift: u32) {
        self.set(self.__lshift__(shift).0);
    }

    fn __irshift__(&self, shift: u32) {
        self.set(self.__rshift__(shift).0);
    }

    fn __int__(&self) -> u64 {
        self.mask()
    }

    fn __index__(&self) -> u64 {
        self.mask()
    }

    fn __str__(&self) -> String {
        text::grid(|square| if self.value().contains(square) { '1' } else { '.' })
    }

    fn __repr__(&self) -> String {
        let [a, b, c, d] = [48, 32, 16, 0].map(|shift| self.mask() >> shift & 0xffff);
        format!("SquareSet(0x{a:04x}_{b:04x}_{c:04x}_{d:04x})")
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        pickling::reduce(this, pickling::attributes(this, &["mask"])?)
    }

    fn __setstate__(this: &Bound<'_, Self>, state: &Bound<'_, PyDict>) -> PyResult<()> {
        pickling::set_attributes(this, state)
    }
}
