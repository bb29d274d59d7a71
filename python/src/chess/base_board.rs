//! `BaseBoard`: the pieces alone. It also holds the state of its subclasses.
//!
//! No Python code may run while a board is borrowed, since that code may use the board.

use std::{collections::HashMap, sync::LazyLock};

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyValueError,
    intern,
    prelude::*,
    types::{PyDict, PyList, PyTuple, PyType},
};
use tabiya::{
    Bitboard, ByColor as Pair, CastlingStyle, Color, Piece, Position, Role, Square, attacks,
    variant::VariantPosition,
};

use super::{
    BoardClass, Line, Move, PyMove, bitboards,
    board::Board,
    by_color::{ByColor, Part},
    checked,
    class::Traits,
    fen,
    layers::{Layer, Layers},
    pickling::{self, SavedLine},
    piece::{PyPiece, piece},
    play,
    square_set::Squares,
    text,
    values::{self, At, Kind, Mask, Side, choice, flag},
};

const STARTING_PIECES: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/// Any pieces on any squares, from the first field of a FEN. `None` gives an empty board.
#[pyclass(subclass, dict, weakref, module = "tabiya.chess")]
pub struct BaseBoard {
    pub line: Line,
    pub traits: Traits,
    /// The list `move_stack`, once somebody has asked for it.
    pub move_stack: Option<Py<PyList>>,
    /// The bitboards while they are set one by one, and so contradict each other.
    pub layers: Option<Box<Layers>>,
}

impl BaseBoard {
    pub fn holding(line: Line, traits: Traits) -> BaseBoard {
        BaseBoard { line, traits, move_stack: None, layers: None }
    }

    /// What `__new__` gives.
    pub fn blank(class: &Bound<'_, PyType>) -> PyResult<BaseBoard> {
        let traits = Traits::of(class)?;
        let empty = fen::empty(traits.rules, CastlingStyle::Standard);
        let position = if traits.is_checked { VariantPosition::default() } else { empty };
        Ok(BaseBoard::holding(Line::new(position), traits))
    }

    #[inline]
    pub fn position(&self) -> &VariantPosition {
        &self.line.position
    }

    #[inline]
    fn pieces_now(&self) -> &tabiya::Board {
        self.position().board()
    }

    fn edited(&self, change: impl FnOnce(&mut VariantPosition)) -> PyResult<VariantPosition> {
        let mut position = *self.position();
        change(&mut position);
        if self.traits.is_checked { checked::legalized(&position) } else { Ok(position) }
    }

    /// Changes the position, and keeps the moves that led to it.
    pub fn edit(&mut self, change: impl FnOnce(&mut VariantPosition)) -> PyResult<()> {
        self.edited(change).map(|position| self.line.position = position)
    }

    /// Changes the position, and forgets the moves.
    pub fn set_up(
        this: &Bound<'_, Self>,
        change: impl FnOnce(&mut VariantPosition),
    ) -> PyResult<()> {
        let position = this.try_borrow()?.edited(change)?;
        BaseBoard::start_over(this, position)
    }

    /// Sets the position, and forgets the moves through the `clear_stack` of a subclass.
    pub fn start_over(this: &Bound<'_, Self>, position: VariantPosition) -> PyResult<()> {
        let mut state = this.try_borrow_mut()?;
        let is_asked = state.traits.is_subclass && this.is_instance_of::<Board>();
        if !is_asked {
            drop(state);
            return BaseBoard::replace_line(this, Line::new(position));
        }
        (state.line.position, state.layers) = (position, None);
        drop(state);
        this.call_method0(intern!(this.py(), "clear_stack")).map(drop)
    }

    /// The list `move_stack`, if it holds anything but the moves that were pushed.
    pub fn edited_moves<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyList>> {
        let list = self.move_stack.as_ref().filter(|_| !self.traits.is_checked)?.bind(py);
        let value = |it: Bound<'_, PyAny>| Some(it.cast_exact::<PyMove>().ok()?.get().value());
        let pushed = self.line.steps().map(|(_, mv)| Some(mv));
        (!list.iter().rev().map(value).eq(pushed)).then(|| list.clone())
    }

    pub fn replace_line(this: &Bound<'_, Self>, line: Line) -> PyResult<()> {
        let mut state = this.try_borrow_mut()?;
        (state.line, state.layers) = (line, None);
        if state.traits.is_checked {
            state.move_stack = None;
        }
        let Some(list) = &state.move_stack else { return Ok(()) };
        let (list, moves) = (list.bind(this.py()).clone(), state.line.moves());
        drop(state);
        list.set_slice(0, usize::MAX, &*Move::list(this.py(), moves)?)
    }

    #[inline]
    pub fn layer(&self, layer: Layer) -> u64 {
        match (&self.layers, layer) {
            (Some(layers), _) => *{ **layers }.get(layer),
            (None, Layer::Role(role)) => self.pieces_now().by_role(role),
            (None, Layer::Color(color)) => self.pieces_now().by_color(color),
            (None, Layer::Occupied) => self.pieces_now().occupied(),
        }
        .0
    }

    pub fn set_layer(&mut self, layer: Layer, squares: Mask) -> PyResult<()> {
        let mut layers = self.layers.as_deref().copied().unwrap_or(Layers::of(self.pieces_now()));
        *layers.get(layer) = squares.0;
        self.edit(|position| position.setup.board = layers.board())?;
        self.layers = Some(Box::new(layers));
        Ok(())
    }

    fn set_pieces(
        this: &Bound<'_, Self>,
        board: tabiya::Board,
        promoted: Bitboard,
    ) -> PyResult<()> {
        BaseBoard::set_up(this, |it| (it.setup.board, it.promoted) = (board, promoted))
    }

    /// As `set_pieces`, and also empties the pockets and takes back the checks.
    fn restock(this: &Bound<'_, Self>, board: tabiya::Board) -> PyResult<()> {
        BaseBoard::set_up(this, |position| {
            let setup = tabiya::Setup { board, ..position.setup };
            *position =
                VariantPosition { setup, ..fen::empty(position.rules, position.castling_style) };
        })
    }

    /// A copy to edit, which a subclass makes itself.
    fn duplicate<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let state = this.try_borrow()?;
        let (position, is_subclass) = (*state.position(), state.traits.is_subclass);
        drop(state);
        let copy = if is_subclass {
            this.call_method0(intern!(this.py(), "copy"))?
        } else {
            BoardClass::of(this)?.make(this.py(), Line::new(position))?
        };
        Ok(copy.cast_into()?)
    }

    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let board = self.pieces_now();
        let piece = board.piece_at(square);
        piece.map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, board.occupied()))
    }

    #[inline]
    pub fn attackers_of(&self, color: Side, square: At, occupied: Option<Squares>) -> Bitboard {
        let board = self.pieces_now();
        board.attackers(square.0, color.0, occupied.map_or(board.occupied(), |it| it.0))
    }

    pub fn pin_line(&self, color: Side, square: At) -> Bitboard {
        let king =
            play::king(self.position(), color.0).filter(|_| !self.traits.rules.is_antichess());
        let line = king.and_then(|king| bitboards::pin(self.pieces_now(), color.0, king, square.0));
        line.unwrap_or(Bitboard::FULL)
    }
}

pub fn chess960_start(number: i64) -> PyResult<Position> {
    let refusal = || format!("chess960 position index not 0 <= {number} <= 959");
    let start = u16::try_from(number).ok().and_then(Position::chess960);
    start.ok_or_else(|| PyValueError::new_err(refusal()))
}

#[pymethods]
impl BaseBoard {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(board_fen=...)")]
    fn new(
        cls: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<BaseBoard> {
        BaseBoard::blank(cls)
    }

    #[pyo3(signature = (board_fen = Some(STARTING_PIECES)))]
    fn __init__(this: &Bound<'_, Self>, board_fen: Option<&str>) -> PyResult<()> {
        match board_fen {
            Some(STARTING_PIECES) => BaseBoard::reset_board(this),
            Some(fen) => BaseBoard::set_board_fen(this, fen),
            None => BaseBoard::clear_board(this),
        }
    }

    /// A board without pieces.
    #[classmethod]
    fn empty<'py>(cls: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        cls.call1((cls.py().None(),))
    }

    /// The Chess960 start with this number, from 0 to 959. The usual start is 518.
    #[classmethod]
    fn from_chess960_pos<'py>(
        cls: &Bound<'py, PyType>,
        scharnagl: i64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = BoardClass::of(cls)?.make(cls.py(), BaseBoard::blank(cls)?.line)?;
        board.call_method1(intern!(cls.py(), "set_chess960_pos"), (scharnagl,))?;
        Ok(board)
    }

    /// The bitboard of both sides' pawns.
    #[getter]
    fn pawns(&self) -> u64 {
        self.layer(Layer::Role(Role::Pawn))
    }

    #[setter]
    fn set_pawns(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::Pawn), squares)
    }

    /// The bitboard of both sides' knights.
    #[getter]
    fn knights(&self) -> u64 {
        self.layer(Layer::Role(Role::Knight))
    }

    #[setter]
    fn set_knights(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::Knight), squares)
    }

    /// The bitboard of both sides' bishops.
    #[getter]
    fn bishops(&self) -> u64 {
        self.layer(Layer::Role(Role::Bishop))
    }

    #[setter]
    fn set_bishops(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::Bishop), squares)
    }

    /// The bitboard of both sides' rooks.
    #[getter]
    fn rooks(&self) -> u64 {
        self.layer(Layer::Role(Role::Rook))
    }

    #[setter]
    fn set_rooks(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::Rook), squares)
    }

    /// The bitboard of both sides' queens.
    #[getter]
    fn queens(&self) -> u64 {
        self.layer(Layer::Role(Role::Queen))
    }

    #[setter]
    fn set_queens(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::Queen), squares)
    }

    /// The bitboard of both sides' kings.
    #[getter]
    fn kings(&self) -> u64 {
        self.layer(Layer::Role(Role::King))
    }

    #[setter]
    fn set_kings(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Role(Role::King), squares)
    }

    /// The bitboard of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.layer(Layer::Occupied)
    }

    #[setter]
    fn set_occupied(&mut self, squares: Mask) -> PyResult<()> {
        self.set_layer(Layer::Occupied, squares)
    }

    /// The bitboard of each side's pieces, to index by colour.
    #[getter]
    fn occupied_co(this: Py<Self>) -> ByColor {
        ByColor { board: this, part: Part::Occupied }
    }

    #[setter]
    fn set_occupied_co(this: &Bound<'_, Self>, sides: [Mask; 2]) -> PyResult<()> {
        let mut state = this.try_borrow_mut()?;
        state.set_layer(Layer::Color(Color::Black), sides[0])?;
        state.set_layer(Layer::Color(Color::White), sides[1])
    }

    /// The bitboard of the pieces that were pawns.
    #[getter]
    fn promoted(&self) -> u64 {
        self.position().promoted.0
    }

    #[setter]
    fn set_promoted(&mut self, squares: Mask) -> PyResult<()> {
        self.edit(|position| position.promoted = squares.0)
    }

    /// Puts the pieces on their usual starting squares.
    fn reset_board(this: &Bound<'_, Self>) -> PyResult<()> {
        BaseBoard::restock(this, *Position::default().board())
    }

    /// Takes every piece off.
    fn clear_board(this: &Bound<'_, Self>) -> PyResult<()> {
        BaseBoard::restock(this, tabiya::Board::default())
    }

    /// How many pieces stand on the board.
    fn piece_count(&self) -> usize {
        self.pieces_now().occupied().count()
    }

    /// `pieces` as a bitboard.
    pub fn pieces_mask(&self, piece_type: Kind, color: Side) -> u64 {
        self.pieces(piece_type, color).0.0
    }

    /// The squares of a side's pieces of one type.
    pub fn pieces(&self, piece_type: Kind, color: Side) -> Squares {
        Squares(self.pieces_now().pieces(color.0, piece_type.0))
    }

    /// The piece on a square.
    fn piece_at<'py>(&self, py: Python<'py>, square: At) -> PyResult<Option<Bound<'py, PyPiece>>> {
        self.pieces_now().piece_at(square.0).map(|it| piece(py, it)).transpose()
    }

    /// The type of the piece on a square.
    fn piece_type_at(&self, square: At) -> Option<usize> {
        self.pieces_now().role_at(square.0).map(values::piece_type)
    }

    /// The colour of the piece on a square.
    fn color_at(&self, square: At) -> Option<bool> {
        self.pieces_now().piece_at(square.0).map(|piece| piece.color == Color::White)
    }

    /// The square of a side's king. A promoted king does not count.
    fn king(&self, color: Side) -> Option<usize> {
        play::king(self.position(), color.0).map(Square::index)
    }

    /// `attacks` as a bitboard.
    fn attacks_mask(&self, square: At) -> u64 {
        self.attacks_from(square.0).0
    }

    /// The squares that the piece on `square` attacks or defends, pinned or not.
    fn attacks(&self, square: At) -> Squares {
        Squares(self.attacks_from(square.0))
    }

    /// `attackers` as a bitboard.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers_mask(&self, color: Side, square: At, occupied: Option<Squares>) -> u64 {
        self.attackers_of(color, square, occupied).0
    }

    /// The squares from which a side attacks or defends `square`, pinned or not.
    ///
    /// If `occupied` is given, only its squares block a line.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(&self, color: Side, square: At, occupied: Option<Squares>) -> Squares {
        Squares(self.attackers_of(color, square, occupied))
    }

    /// Whether `square` has `attackers`.
    #[pyo3(signature = (color, square, occupied = None))]
    fn is_attacked_by(&self, color: Side, square: At, occupied: Option<Squares>) -> bool {
        self.attackers_of(color, square, occupied).any()
    }

    /// `pin` as a bitboard.
    fn pin_mask(&self, color: Side, square: At) -> u64 {
        self.pin_line(color, square).0
    }

    /// The whole line on which `square` alone shields the king of `color`, or else every square.
    fn pin(&self, color: Side, square: At) -> Squares {
        Squares(self.pin_line(color, square))
    }

    /// Whether `square` alone shields the king of `color` from a bishop, rook or queen.
    fn is_pinned(&self, color: Side, square: At) -> bool {
        self.pin_line(color, square) != Bitboard::FULL
    }

    /// Takes the piece off a square, and returns it. A `Board` forgets its moves.
    fn remove_piece_at<'py>(
        this: &Bound<'py, Self>,
        square: At,
    ) -> PyResult<Option<Bound<'py, PyPiece>>> {
        let removed = this.try_borrow()?.piece_at(this.py(), square)?;
        BaseBoard::set_piece_at(this, square, None, false).map(|()| removed)
    }

    /// Puts a piece, or `None`, on a square. A `Board` forgets its moves.
    #[pyo3(signature = (square, piece, promoted = false))]
    fn set_piece_at(
        this: &Bound<'_, Self>,
        square: At,
        piece: Option<&PyPiece>,
        #[pyo3(from_py_with = flag)] promoted: bool,
    ) -> PyResult<()> {
        BaseBoard::set_up(this, |position| {
            position.setup.board.set(square.0, piece.map(PyPiece::value));
            position.promoted &= !Bitboard::from(square.0);
            position.promoted.extend(piece.filter(|_| promoted).map(|_| square.0));
        })
    }

    /// The first field of the FEN. With `promoted`, a `~` follows each piece that was a pawn.
    #[pyo3(signature = (*, promoted = None))]
    fn board_fen(&self, #[pyo3(from_py_with = choice)] promoted: Option<bool>) -> String {
        fen::pieces(self.position(), promoted)
    }

    /// Sets the pieces from the first field of a FEN, or raises `ValueError`.
    fn set_board_fen(this: &Bound<'_, Self>, fen: &str) -> PyResult<()> {
        let (board, promoted) = fen::read_pieces(fen)?;
        BaseBoard::set_pieces(this, board, promoted)
    }

    /// The piece on each occupied square of `mask`, from h8 to a1.
    #[pyo3(signature = (*, mask = Mask::ALL))]
    fn piece_map<'py>(this: &Bound<'py, Self>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let (board, map) = (*this.try_borrow()?.pieces_now(), PyDict::new(this.py()));
        for square in (board.occupied() & mask.0).into_iter().rev() {
            if let Some(found) = board.piece_at(square) {
                map.set_item(square.index(), piece(this.py(), found)?)?;
            }
        }
        Ok(map)
    }

    /// Replaces all pieces by those of a mapping from squares.
    fn set_piece_map(this: &Bound<'_, Self>, pieces: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut board = tabiya::Board::default();
        for item in pieces.call_method0(intern!(this.py(), "items"))?.try_iter()? {
            let (square, piece): (At, Bound<'_, PyPiece>) = item?.extract()?;
            board.set(square.0, Some(piece.get().value()));
        }
        BaseBoard::set_pieces(this, board, Bitboard::EMPTY)
    }

    /// Sets the pieces of the Chess960 start with this number, from 0 to 959.
    fn set_chess960_pos(this: &Bound<'_, Self>, scharnagl: i64) -> PyResult<()> {
        BaseBoard::set_pieces(this, *chess960_start(scharnagl)?.board(), Bitboard::EMPTY)
    }

    /// The number of the Chess960 start that the pieces show, if any.
    pub fn chess960_pos(&self) -> Option<u16> {
        static NUMBERS: LazyLock<HashMap<tabiya::Board, u16>> = LazyLock::new(|| {
            (0..).map_while(|number| Some((*Position::chess960(number)?.board(), number))).collect()
        });
        let may_be_start = self.piece_count() == 32 && self.position().promoted.is_empty();
        may_be_start.then(|| NUMBERS.get(self.pieces_now()).copied()).flatten()
    }

    /// The board as text, with the chess symbols of Unicode and the side `orientation` below.
    #[pyo3(signature = (*, invert_color = false, borders = false, empty_square = "⭘", orientation = true))]
    #[pyo3(
        text_signature = "($self, *, invert_color=False, borders=False, empty_square=..., orientation=True)"
    )]
    fn unicode(
        &self,
        #[pyo3(from_py_with = flag)] invert_color: bool,
        #[pyo3(from_py_with = flag)] borders: bool,
        empty_square: &str,
        #[pyo3(from_py_with = flag)] orientation: bool,
    ) -> String {
        let below = values::color(orientation);
        text::unicode(self.pieces_now(), invert_color, borders, empty_square, below)
    }

    /// Passes every bitboard through `f`, such as `flip_vertical`. A `Board` forgets its moves.
    fn apply_transform(this: &Bound<'_, Self>, f: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut position = *this.try_borrow()?.position();
        let moved = |squares: Bitboard| PyResult::Ok(f.call1((squares.0,))?.extract::<Mask>()?.0);
        let mut layers = Layers::of(position.board());
        for layer in Role::ALL.map(Layer::Role).into_iter().chain(Color::ALL.map(Layer::Color)) {
            *layers.get(layer) = moved(*layers.get(layer))?;
        }
        position.setup.board = layers.board();
        position.promoted = moved(position.promoted)?;
        position.setup.castling_rooks = moved(position.setup.castling_rooks)?;
        if let Some(passed) = position.setup.en_passant {
            position.setup.en_passant = moved(passed.into())?.last();
        }
        BaseBoard::set_up(this, |it| *it = position)
    }

    /// A copy after `apply_transform`.
    fn transform<'py>(
        this: &Bound<'py, Self>,
        f: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Self>> {
        let copy = BaseBoard::duplicate(this)?;
        copy.call_method1(intern!(this.py(), "apply_transform"), (f,)).map(|_| copy)
    }

    /// Reverses the ranks and swaps the colours, the turn and the rights too.
    fn apply_mirror(this: &Bound<'_, Self>) -> PyResult<()> {
        BaseBoard::set_up(this, |VariantPosition { setup, promoted, .. }| {
            (setup.board, setup.turn) = (setup.board.mirrored(), !setup.turn);
            setup.castling_rooks = setup.castling_rooks.flip_vertical();
            setup.en_passant = setup.en_passant.map(Square::flip_vertical);
            *promoted = promoted.flip_vertical();
        })
    }

    /// A copy after `apply_mirror`, with the pockets and the counts of checks swapped too.
    fn mirror<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let copy = BaseBoard::duplicate(this)?;
        copy.call_method0(intern!(this.py(), "apply_mirror"))?;
        copy.try_borrow_mut()?.edit(|position| {
            position.pockets = position.pockets.swap_colors();
            position.checks_left = Pair::from_fn(|color| position.checks_left[!color]);
        })?;
        Ok(copy)
    }

    /// A board of its own.
    fn copy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        BoardClass::of(this)?.make(this.py(), this.extract()?)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        text::svg(this.py(), [("board", this.clone().into_any())])
    }

    fn __str__(&self) -> String {
        text::grid(|square| self.pieces_now().piece_at(square).map_or('.', Piece::char))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let pieces = this.try_borrow()?.board_fen(None);
        Ok(format!("{}('{pieces}')", this.get_type().name()?))
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        let (a, b) = (this.try_borrow()?, other.try_borrow()?);
        Ok(if this.is_instance_of::<Board>() && other.is_instance_of::<Board>() {
            a.traits.rules == b.traits.rules && a.position() == b.position()
        } else {
            a.pieces_now() == b.pieces_now()
        })
    }

    fn __copy__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.call_method0(intern!(this.py(), "copy"))
    }

    fn __deepcopy__<'py>(
        this: &Bound<'py, Self>,
        memo: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let copy = BaseBoard::__copy__(this)?;
        if let Ok(memo) = memo.cast::<PyDict>() {
            memo.set_item(this.as_ptr().addr(), &copy)?;
        }
        Ok(copy)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (line, attributes) = (this.extract::<Line>()?, pickling::attributes(this, &[])?);
        let edited = this.try_borrow()?.edited_moves(this.py());
        if let Some(edited) = edited {
            attributes.set_item("move_stack", edited)?;
        }
        pickling::reduce(this, (pickling::save(&line), attributes))
    }

    fn __setstate__(this: &Bound<'_, Self>, state: (SavedLine, Bound<'_, PyDict>)) -> PyResult<()> {
        let traits = this.try_borrow()?.traits;
        let line = pickling::load(traits.rules, state.0)?;
        if traits.is_checked {
            line.to_position()?;
        }
        BaseBoard::replace_line(this, line)?;
        pickling::set_attributes(this, &state.1)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.move_stack)
    }

    fn __clear__(&mut self) {
        self.move_stack = None;
    }
}
