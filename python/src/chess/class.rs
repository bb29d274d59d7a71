//! Which Python class a board has, and what follows from that.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::PyType,
};
use tabiya::variant::Rules;

use super::{
    Line,
    board::Board,
    checked::CheckedBoard,
    state::{AnyBoard, BaseBoard},
};

/// What a board's class decides.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub rules: Rules,
    /// Whether it is `tabiya.Board`, which stays legal.
    pub is_checked: bool,
    /// Whether it is a user's, which may override methods that others call.
    pub is_subclass: bool,
}

impl Traits {
    pub fn of(class: &Bound<'_, PyType>) -> PyResult<Traits> {
        let py = class.py();
        if class.is(py.get_type::<Board>()) || class.is(py.get_type::<BaseBoard>()) {
            return Ok(Traits::default());
        }
        if class.is(py.get_type::<CheckedBoard>()) {
            return Ok(Traits { is_checked: true, ..Traits::default() });
        }
        let is_checked = class.is_subclass_of::<CheckedBoard>()?;
        let rules = match class.getattr_opt(intern!(py, "_tabiya_rules"))? {
            Some(keyword) if !is_checked => {
                let keyword: &str = keyword.extract()?;
                let rules = Rules::all().find(|rules| keyword == rules.keyword());
                rules.ok_or_else(|| PyValueError::new_err("no such rules"))?
            }
            _ => Rules::Standard,
        };
        let is_ours =
            class.getattr(intern!(py, "__module__"))?.eq(intern!(py, "tabiya.chess.variant"))?;
        Ok(Traits { rules, is_checked, is_subclass: !is_ours })
    }
}

/// A class of boards, to make more of.
pub struct BoardClass {
    pub class: Py<PyType>,
    pub rules: Rules,
    pub is_checked: bool,
    is_subclass: bool,
}

impl BoardClass {
    fn new(class: Bound<'_, PyType>, traits: Traits) -> BoardClass {
        let Traits { rules, is_checked, is_subclass } = traits;
        BoardClass { class: class.unbind(), rules, is_checked, is_subclass }
    }

    /// `chess.Board`.
    pub fn plain(py: Python<'_>) -> BoardClass {
        BoardClass::new(py.get_type::<Board>(), Traits::default())
    }

    /// `tabiya.Board`.
    pub fn checked(py: Python<'_>) -> BoardClass {
        let traits = Traits { is_checked: true, ..Traits::default() };
        BoardClass::new(py.get_type::<CheckedBoard>(), traits)
    }

    pub fn of_rules(py: Python<'_>, rules: Rules) -> PyResult<BoardClass> {
        if rules == Rules::Standard {
            return Ok(BoardClass::plain(py));
        }
        let variants = py.import("tabiya.chess.variant")?;
        BoardClass::of(&variants.call_method1("find_variant", (rules.to_string(),))?)
    }

    /// Of a board, or of a class of boards.
    pub fn of(value: &Bound<'_, PyAny>) -> PyResult<BoardClass> {
        if let Ok(board) = value.cast::<BaseBoard>() {
            return Ok(BoardClass::new(board.get_type(), board.traits()));
        }
        match value.cast::<PyType>() {
            Ok(class) if class.is_subclass_of::<BaseBoard>()? => {
                Ok(BoardClass::new(class.clone(), Traits::of(class)?))
            }
            _ => Err(PyTypeError::new_err("expected a board, or a class of boards")),
        }
    }

    /// A new board. For `tabiya.Board` the position must be legal.
    pub fn make<'py>(&self, py: Python<'py>, line: Line) -> PyResult<Bound<'py, PyAny>> {
        let BoardClass { rules, is_checked, is_subclass, .. } = *self;
        let (class, traits) = (self.class.bind(py), Traits { rules, is_checked, is_subclass });
        let base = |line| PyClassInitializer::from(BaseBoard::holding(line, traits));
        let board = match (is_subclass, is_checked) {
            (false, true) => {
                let board = base(line).add_subclass(Board).add_subclass(CheckedBoard);
                return Ok(Bound::new(py, board)?.into_any());
            }
            (false, _) if class.is(py.get_type::<Board>()) => {
                return Ok(Bound::new(py, base(line).add_subclass(Board))?.into_any());
            }
            (false, _) => class.call_method1(intern!(py, "__new__"), (class,))?,
            // As in python-chess, a subclass sets up its own attributes in `__init__`.
            (true, false) => class.call1((py.None(),))?,
            (true, true) => class.call0()?,
        };
        board.cast::<BaseBoard>()?.replace_line(line)?;
        Ok(board)
    }
}
