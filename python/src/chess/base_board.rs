//! The methods of `BaseBoard`: the pieces alone.

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyTuple, PyType},
};
use tabiya::{
    Bitboard, ByColor as Pair, Color, Piece, Position, Role, Square, variant::VariantPosition,
};

use super::{
    BoardClass, Line,
    board::Board,
    by_color::{ByColor, Part},
    checked, chess960,
    class::Traits,
    fen,
    layers::{Layer, Layers},
    pickling,
    piece::{self, PyPiece, piece},
    play,
    square_set::Squares,
    state::{AnyBoard, BaseBoard, blank_position},
    text,
    values::{self, At, Mask, PieceType, Side, choice, flag},
};

const STARTING_PIECES: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

type This<'py> = Bound<'py, BaseBoard>;

fn set_pieces(this: &This<'_>, board: tabiya::Board, promoted: Bitboard) -> PyResult<()> {
    this.set_up(|it| (it.setup.board, it.promoted) = (board, promoted))
}

/// As `set_pieces`, and also empties the pockets and takes back the checks.
fn restock(this: &This<'_>, board: tabiya::Board) -> PyResult<()> {
    this.set_up(|position| {
        let setup = tabiya::Setup { board, ..position.setup };
        *position =
            VariantPosition { setup, ..fen::empty(position.rules, position.castling_style) };
    })
}

/// A copy to edit, which a subclass makes itself.
fn duplicate<'py>(this: &This<'py>) -> PyResult<This<'py>> {
    let copy = if this.traits().is_subclass {
        this.call_method0(intern!(this.py(), "copy"))?
    } else {
        BoardClass::of(this)?.make(this.py(), Line::new(this.position()))?
    };
    Ok(copy.cast_into()?)
}

#[pymethods]
impl BaseBoard {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(board_fen='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR')")]
    fn new(
        cls: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<BaseBoard> {
        BaseBoard::blank(cls)
    }

    #[pyo3(signature = (board_fen = Some(STARTING_PIECES)))]
    fn __init__(this: &This<'_>, board_fen: Option<&str>) -> PyResult<()> {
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
        let board =
            BoardClass::of(cls)?.make(cls.py(), Line::new(blank_position(Traits::of(cls)?)))?;
        board.call_method1(intern!(cls.py(), "set_chess960_pos"), (scharnagl,))?;
        Ok(board)
    }

    /// The bitboard of both sides' pawns.
    #[getter]
    fn pawns(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::Pawn))
    }

    #[setter]
    fn set_pawns(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::Pawn), squares)
    }

    /// The bitboard of both sides' knights.
    #[getter]
    fn knights(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::Knight))
    }

    #[setter]
    fn set_knights(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::Knight), squares)
    }

    /// The bitboard of both sides' bishops.
    #[getter]
    fn bishops(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::Bishop))
    }

    #[setter]
    fn set_bishops(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::Bishop), squares)
    }

    /// The bitboard of both sides' rooks.
    #[getter]
    fn rooks(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::Rook))
    }

    #[setter]
    fn set_rooks(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::Rook), squares)
    }

    /// The bitboard of both sides' queens.
    #[getter]
    fn queens(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::Queen))
    }

    #[setter]
    fn set_queens(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::Queen), squares)
    }

    /// The bitboard of both sides' kings.
    #[getter]
    fn kings(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Role(Role::King))
    }

    #[setter]
    fn set_kings(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Role(Role::King), squares)
    }

    /// The bitboard of all pieces.
    #[getter]
    fn occupied(this: &This<'_>) -> u64 {
        this.state().layer(Layer::Occupied)
    }

    #[setter]
    fn set_occupied(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.state_mut()?.set_layer(Layer::Occupied, squares)
    }

    /// The bitboard of each side's pieces, to index by colour.
    #[getter]
    fn occupied_co(this: Py<Self>) -> ByColor {
        ByColor { board: this, part: Part::Occupied }
    }

    #[setter]
    fn set_occupied_co(this: &This<'_>, sides: [Mask; 2]) -> PyResult<()> {
        let mut state = this.state_mut()?;
        state.set_layer(Layer::Color(Color::Black), sides[0])?;
        state.set_layer(Layer::Color(Color::White), sides[1])
    }

    /// The bitboard of the pieces that were pawns.
    #[getter]
    fn promoted(this: &This<'_>) -> u64 {
        this.position().promoted.0
    }

    #[setter]
    fn set_promoted(this: &This<'_>, squares: Mask) -> PyResult<()> {
        this.edit(|position| position.promoted = squares.0)
    }

    /// Puts the pieces on their usual starting squares.
    fn reset_board(this: &This<'_>) -> PyResult<()> {
        restock(this, *Position::default().board())
    }

    /// Takes every piece off.
    fn clear_board(this: &This<'_>) -> PyResult<()> {
        restock(this, tabiya::Board::default())
    }

    /// How many pieces stand on the board.
    fn piece_count(this: &This<'_>) -> usize {
        this.state().pieces().occupied().count()
    }

    /// `pieces` as a bitboard.
    fn pieces_mask(this: &This<'_>, piece_type: PieceType, color: Side) -> u64 {
        BaseBoard::pieces(this, piece_type, color).0.0
    }

    /// The squares of a side's pieces of one type.
    fn pieces(this: &This<'_>, piece_type: PieceType, color: Side) -> Squares {
        Squares(this.state().pieces().pieces(color.0, piece_type.0))
    }

    /// The piece on a square.
    fn piece_at<'py>(this: &This<'py>, square: At) -> PyResult<Option<Bound<'py, PyPiece>>> {
        let found = this.state().pieces().piece_at(square.0);
        found.map(|it| piece(this.py(), it).cloned()).transpose()
    }

    /// The type of the piece on a square.
    fn piece_type_at(this: &This<'_>, square: At) -> Option<usize> {
        this.state().pieces().role_at(square.0).map(values::piece_type)
    }

    /// The colour of the piece on a square.
    fn color_at(this: &This<'_>, square: At) -> Option<bool> {
        this.state().pieces().piece_at(square.0).map(|piece| piece.color == Color::White)
    }

    /// The square of a side's king. A promoted king does not count.
    fn king(this: &This<'_>, color: Side) -> Option<usize> {
        play::king(&this.position(), color.0).map(Square::index)
    }

    /// `attacks` as a bitboard.
    fn attacks_mask(this: &This<'_>, square: At) -> u64 {
        this.state().attacks_from(square.0).0
    }

    /// The squares that the piece on `square` attacks or defends, pinned or not.
    fn attacks(this: &This<'_>, square: At) -> Squares {
        Squares(this.state().attacks_from(square.0))
    }

    /// `attackers` as a bitboard.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers_mask(this: &This<'_>, color: Side, square: At, occupied: Option<Squares>) -> u64 {
        this.state().attackers_of(color, square, occupied).0
    }

    /// The squares from which a side attacks or defends `square`, pinned or not.
    ///
    /// If `occupied` is given, only its squares block a line.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(this: &This<'_>, color: Side, square: At, occupied: Option<Squares>) -> Squares {
        Squares(this.state().attackers_of(color, square, occupied))
    }

    /// Whether `square` has `attackers`.
    #[pyo3(signature = (color, square, occupied = None))]
    fn is_attacked_by(this: &This<'_>, color: Side, square: At, occupied: Option<Squares>) -> bool {
        this.state().attackers_of(color, square, occupied).any()
    }

    /// `pin` as a bitboard.
    fn pin_mask(this: &This<'_>, color: Side, square: At) -> u64 {
        this.state().pin_line(color, square).0
    }

    /// The whole line on which `square` alone shields the king of `color`, or else every square.
    fn pin(this: &This<'_>, color: Side, square: At) -> Squares {
        Squares(this.state().pin_line(color, square))
    }

    /// Whether `square` alone shields the king of `color` from a bishop, rook or queen.
    fn is_pinned(this: &This<'_>, color: Side, square: At) -> bool {
        this.state().pin_line(color, square) != Bitboard::FULL
    }

    /// Takes the piece off a square, and returns it. A `Board` forgets its moves.
    fn remove_piece_at<'py>(this: &This<'py>, square: At) -> PyResult<Option<Bound<'py, PyPiece>>> {
        let removed = BaseBoard::piece_at(this, square)?;
        BaseBoard::set_piece_at(this, square, None, false).map(|()| removed)
    }

    /// Puts a piece, or `None`, on a square. A `Board` forgets its moves.
    #[pyo3(signature = (square, piece, promoted = false))]
    fn set_piece_at(
        this: &This<'_>,
        square: At,
        piece: Option<&PyPiece>,
        #[pyo3(from_py_with = flag)] promoted: bool,
    ) -> PyResult<()> {
        this.set_up(|position| {
            position.setup.board.set(square.0, piece.map(PyPiece::value));
            position.promoted &= !Bitboard::from(square.0);
            position.promoted.extend(piece.filter(|_| promoted).map(|_| square.0));
        })
    }

    /// The first field of the FEN. With `promoted`, a `~` follows each piece that was a pawn.
    #[pyo3(signature = (*, promoted = None))]
    fn board_fen(this: &This<'_>, #[pyo3(from_py_with = choice)] promoted: Option<bool>) -> String {
        fen::pieces(&this.position(), promoted)
    }

    /// Sets the pieces from the first field of a FEN, or raises `ValueError`.
    fn set_board_fen(this: &This<'_>, fen: &str) -> PyResult<()> {
        let (board, promoted) = fen::read_pieces(fen)?;
        set_pieces(this, board, promoted)
    }

    /// The piece on each occupied square of `mask`, from h8 to a1.
    #[pyo3(signature = (*, mask = Mask::ALL), text_signature = "($self, *, mask=18446744073709551615)")]
    fn piece_map<'py>(this: &This<'py>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        piece::map(this.py(), this.position().board(), mask.0)
    }

    /// Replaces all pieces by those of a mapping from squares.
    fn set_piece_map(this: &This<'_>, pieces: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut board = tabiya::Board::default();
        for item in pieces.call_method0(intern!(this.py(), "items"))?.try_iter()? {
            let (square, piece): (At, Bound<'_, PyPiece>) = item?.extract()?;
            board.set(square.0, Some(piece.get().value()));
        }
        set_pieces(this, board, Bitboard::EMPTY)
    }

    /// Sets the pieces of the Chess960 start with this number, from 0 to 959.
    fn set_chess960_pos(this: &This<'_>, scharnagl: i64) -> PyResult<()> {
        set_pieces(this, *chess960::start(scharnagl)?.board(), Bitboard::EMPTY)
    }

    /// The number of the Chess960 start that the pieces show, if any.
    fn chess960_pos(this: &This<'_>) -> Option<u16> {
        chess960::number_of_pieces(&this.position())
    }

    /// The board as text, with the chess symbols of Unicode and the side `orientation` below.
    #[pyo3(signature = (*, invert_color = false, borders = false, empty_square = "⭘", orientation = true))]
    #[pyo3(
        text_signature = "($self, *, invert_color=False, borders=False, empty_square='\\u2b58', orientation=True)"
    )]
    fn unicode(
        this: &This<'_>,
        #[pyo3(from_py_with = flag)] invert_color: bool,
        #[pyo3(from_py_with = flag)] borders: bool,
        empty_square: &str,
        #[pyo3(from_py_with = flag)] orientation: bool,
    ) -> String {
        let below = values::color(orientation);
        text::unicode(this.state().pieces(), invert_color, borders, empty_square, below)
    }

    /// Passes every bitboard through `f`, such as `flip_vertical`. A `Board` forgets its moves.
    fn apply_transform(this: &This<'_>, f: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut position = this.position();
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
        this.set_up(|it| *it = position)
    }

    /// A copy after `apply_transform`.
    fn transform<'py>(this: &This<'py>, f: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        let copy = duplicate(this)?;
        copy.call_method1(intern!(this.py(), "apply_transform"), (f,)).map(|_| copy)
    }

    /// Reverses the ranks and swaps the colours, the turn and the rights too.
    fn apply_mirror(this: &This<'_>) -> PyResult<()> {
        this.set_up(|VariantPosition { setup, promoted, .. }| {
            (setup.board, setup.turn) = (setup.board.mirrored(), !setup.turn);
            setup.castling_rooks = setup.castling_rooks.flip_vertical();
            setup.en_passant = setup.en_passant.map(Square::flip_vertical);
            *promoted = promoted.flip_vertical();
        })
    }

    /// A copy after `apply_mirror`, with the pockets and the counts of checks swapped too.
    fn mirror<'py>(this: &This<'py>) -> PyResult<Bound<'py, Self>> {
        let copy = duplicate(this)?;
        copy.call_method0(intern!(this.py(), "apply_mirror"))?;
        copy.edit(|position| {
            position.pockets = position.pockets.swap_colors();
            position.checks_left = Pair::from_fn(|color| position.checks_left[!color]);
        })?;
        Ok(copy)
    }

    /// A board of its own.
    fn copy<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        BoardClass::of(this)?.make(this.py(), this.extract()?)
    }

    fn _repr_svg_<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        text::svg(this.py(), [("board", this.clone().into_any())])
    }

    fn __str__(this: &This<'_>) -> String {
        text::grid(|square| this.state().pieces().piece_at(square).map_or('.', Piece::char))
    }

    fn __repr__(this: &This<'_>) -> PyResult<String> {
        let pieces = BaseBoard::board_fen(this, None);
        Ok(format!("{}('{pieces}')", this.get_type().name()?))
    }

    fn __eq__(this: &This<'_>, other: &This<'_>) -> PyResult<bool> {
        let (a, b) = (this.state(), other.state());
        Ok(if this.is_instance_of::<Board>() && other.is_instance_of::<Board>() {
            a.traits.rules == b.traits.rules && a.line.position == b.line.position
        } else {
            a.pieces() == b.pieces()
        })
    }

    fn __copy__<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        this.call_method0(intern!(this.py(), "copy"))
    }

    fn __deepcopy__<'py>(
        this: &This<'py>,
        memo: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let copy = BaseBoard::__copy__(this)?;
        if let Ok(memo) = memo.cast::<PyDict>() {
            memo.set_item(this.as_ptr().addr(), &copy)?;
        }
        Ok(copy)
    }

    fn __reduce__<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (line, attributes) = (this.extract::<Line>()?, pickling::attributes(this, &[])?);
        let edited = this.state().edited_moves(this.py());
        if let Some(edited) = edited {
            attributes.set_item("move_stack", edited)?;
        }
        pickling::reduce(this, (pickling::VERSION, pickling::save(&line), attributes))
    }

    fn __setstate__(this: &This<'_>, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        // Version 0.2 stored the first FEN, whether it is Chess960, and the moves in UCI.
        if let Ok((fen, chess960, moves)) = state.extract::<(String, bool, Vec<String>)>() {
            let mut line = Line::new(checked::read_fen(&fen, values::style(chess960))?);
            moves.iter().try_for_each(|uci| line.push(checked::read_uci(&line.position, uci)?))?;
            return this.replace_line(line);
        }
        pickling::require_version(&state.get_item(0)?)?;
        let (_, line, attributes): (u32, _, Bound<'_, PyDict>) = state.extract()?;
        let traits = this.traits();
        let line = pickling::load(traits.rules, line)?;
        if traits.is_checked {
            line.to_position()?;
        }
        this.replace_line(line)?;
        pickling::set_attributes(this, &attributes)
    }
}
