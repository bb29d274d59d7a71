//! `Board`: a position with its moves, under python-chess's names.

use std::fmt::Write;

use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    prelude::*,
    types::{PyDict, PyList, PyTuple, PyType},
};
use tabiya::{
    CastlingSide, CastlingStyle, Color, DrawReason, Game, MoveError, Position, Role, San, attacks,
    diagram::{SvgDiagram, TextDiagram},
    pgn::{GameResult, Ply},
};

use crate::{
    claims,
    errors::{self, FenError},
    moves::{LegalMoves, Move},
    training, values,
};

/// Room for any FEN, so that writing one allocates once.
const FEN_BYTES: usize = 128;

/// A legal position, and the moves that led to it.
///
/// `Board()` is the usual start. With `chess960`, or where the castling rights need it, castling is
/// written as the king's move onto its rook. Boards are equal if their positions are.
#[pyclass(module = "tabiya")]
#[derive(Clone)]
pub struct Board {
    pub history: Game,
    pub style: CastlingStyle,
}

impl Board {
    pub fn starting_at(start: Position, style: CastlingStyle) -> Board {
        Board { history: Game::new(start), style }
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    fn written(&self, ply: Ply) -> Move {
        Move::of(ply, self.position(), self.style)
    }

    fn play(&mut self, mv: Move) -> PyResult<Move> {
        let is_played = self.history.play_ply(mv.resolve(self.position())?);
        debug_assert!(is_played, "a resolved move is legal");
        Ok(mv)
    }

    fn found(&self, text: &str, mv: Result<tabiya::Move, MoveError>) -> PyResult<Move> {
        let mv = mv.map_err(|cause| errors::of_move(text.trim(), self.position(), cause))?;
        Ok(self.written(mv.into()))
    }

    /// Whether the move is legal, is no null move, and passes the test.
    fn is_such(&self, mv: &Move, test: impl Fn(tabiya::Move) -> bool) -> PyResult<bool> {
        Ok(mv.resolve(self.position())?.to_move().is_some_and(test))
    }

    fn may_castle(&self, color: bool, side: CastlingSide) -> bool {
        self.position().castling_rook(values::color(color), side).is_some()
    }
}

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = "startpos", *, chess960 = false))]
    fn new(fen: &str, chess960: bool) -> PyResult<Board> {
        let start =
            if chess960 { Position::from_fen(fen, CastlingStyle::Chess960) } else { fen.parse() };
        let start = start.map_err(|cause| FenError::new_err(cause.to_string()))?;
        let style = if chess960 { CastlingStyle::Chess960 } else { start.castling_style() };
        Ok(Board::starting_at(start, style))
    }

    /// The Chess960 start with this number, from 0 to 959. The usual start is 518.
    #[staticmethod]
    fn from_chess960_pos(number: i64) -> PyResult<Board> {
        let start = Position::chess960(errors::within("number", number, 0..=959)?);
        Ok(Board::starting_at(start.unwrap_or_default(), CastlingStyle::Chess960))
    }

    /// The position that `pack` gave, or that a table has in the column `packed`.
    #[staticmethod]
    fn unpack(packed: &[u8]) -> PyResult<Board> {
        let bytes =
            packed.try_into().map_err(|_| errors::input("a packed position has 32 bytes"))?;
        let start = Position::unpack(bytes).map_err(errors::input)?;
        Ok(Board::starting_at(start, start.castling_style()))
    }

    /// The position as 32 bytes, which are the same in every version.
    fn pack(&self) -> [u8; 32] {
        self.position().pack()
    }

    /// The position's hash as a signed number, as a table has it in the column `hash`.
    fn zobrist(&self) -> i64 {
        self.position().zobrist().0.cast_signed()
    }

    /// The FEN. It names an en passant square only if the capture is legal.
    fn fen(&self) -> String {
        let mut fen = String::with_capacity(FEN_BYTES);
        let _ = write!(fen, "{}", self.position());
        fen
    }

    /// The FEN with each castling right as its rook's file, such as `HAha`.
    fn shredder_fen(&self) -> String {
        self.position().shredder_fen()
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        self.position().board().to_string()
    }

    /// The FEN without its two counters.
    fn epd(&self) -> String {
        self.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
    }

    /// Starts afresh from a FEN.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        *self = Board::new(fen, self.chess960())?;
        Ok(())
    }

    /// Starts afresh from the usual position.
    fn reset(&mut self) {
        self.history = Game::new(Position::default());
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        self.position().turn() == Color::White
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// The square onto which a pawn can legally capture en passant.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(|square| square.index())
    }

    /// Whether castling is written as the king's move onto its rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.style == CastlingStyle::Chess960
    }

    /// The plies since the start of the game, by the move number.
    fn ply(&self) -> u64 {
        values::ply(self.position())
    }

    /// The legal moves, to loop over, count, index or test with `in`.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves { position: *self.position(), style: self.style }
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Move::list(py, self.history.plies().map(|(before, ply)| Move::of(ply, before, self.style)))
    }

    /// Plays a legal move, or a null move out of check. Any other raises `IllegalMoveError`.
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        // pyo3 would say that python-chess's "'Move' object is not an instance of 'Move'".
        let mv = r#move.cast::<Move>().map_err(|_| {
            PyTypeError::new_err("push takes a tabiya.Move; for any other, use push_uci(str(move))")
        })?;
        self.play(*mv.get()).map(drop)
    }

    /// Takes back the last move, and returns it.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let ply = self.history.undo_ply().ok_or_else(no_moves)?;
        self.written(ply).shared(py).cloned()
    }

    /// The last move.
    fn peek(&self) -> PyResult<Move> {
        let (before, ply) = self.history.plies().next_back().ok_or_else(no_moves)?;
        Ok(Move::of(ply, before, self.style))
    }

    /// The legal move that is written so in SAN, such as `Nf3`. The null move is `--`.
    fn parse_san(&self, san: &str) -> PyResult<Move> {
        if san == "--" {
            return Move::NULL.resolve(self.position()).map(|_| Move::NULL);
        }
        let read = san.parse::<San>().map_err(MoveError::from);
        self.found(san, read.and_then(|read| Ok(read.to_move(self.position())?)))
    }

    /// The legal move that is written so in UCI coordinates, such as `g1f3`.
    fn parse_uci(&self, uci: &str) -> PyResult<Move> {
        Ok(self.written(Move::from_uci(uci)?.resolve(self.position())?))
    }

    /// The legal move that a person means by text such as `nf3`, `e2-e4` or `Bxc6!?`.
    fn parse_move(&self, text: &str) -> PyResult<Move> {
        self.found(text, self.position().parse_move(text))
    }

    /// The legal move between two squares. A pawn becomes a queen unless `promotion` is given.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        &self,
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
    ) -> PyResult<Move> {
        let queen = values::piece_type(Role::Queen) as i64;
        let queening = Move::new(from_square, to_square, promotion.or(Some(queen)))?;
        let plain = Move::new(from_square, to_square, promotion)?;
        let meant = if self.is_legal(&queening) { queening } else { plain };
        Ok(self.written(meant.resolve(self.position())?))
    }

    /// Plays a move in SAN, and returns it.
    fn push_san(&mut self, san: &str) -> PyResult<Move> {
        let mv = self.parse_san(san)?;
        self.play(mv)
    }

    /// Plays a move in UCI coordinates, and returns it.
    fn push_uci(&mut self, uci: &str) -> PyResult<Move> {
        let mv = self.parse_uci(uci)?;
        self.play(mv)
    }

    /// A legal move in SAN.
    fn san(&self, r#move: &Move) -> PyResult<String> {
        Ok(r#move.resolve(self.position())?.san(self.position()).to_string())
    }

    /// A legal move in long algebraic notation, such as `Ng1-f3`.
    fn lan(&self, r#move: &Move) -> PyResult<String> {
        Ok(self.position().long_algebraic(r#move.resolve_real(self.position())?).to_string())
    }

    /// A legal move in UCI coordinates, with castling as this board writes it.
    fn uci(&self, r#move: &Move) -> PyResult<String> {
        Ok(self.written(r#move.resolve(self.position())?).to_string())
    }

    /// Moves in sequence from here, as in `1. e4 e5 2. Nf3`.
    fn variation_san(&self, moves: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut position, mut line) = (*self.position(), Vec::new());
        for mv in moves.try_iter()? {
            let mv = mv?.cast::<Move>()?.get().resolve_real(&position)?;
            position.play_unchecked(mv);
            line.push(mv);
        }
        Ok(self.position().numbered_line(&line))
    }

    /// Whether the move is among `legal_moves`.
    fn is_legal(&self, r#move: &Move) -> bool {
        r#move.is_legal(self.position())
    }

    /// Whether a legal move captures.
    fn is_capture(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| self.position().is_capture(mv))
    }

    /// Whether a legal move captures en passant.
    fn is_en_passant(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, tabiya::Move::is_en_passant)
    }

    /// Whether a legal move castles.
    fn is_castling(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| mv.castling_side().is_some())
    }

    /// Whether a legal move castles short.
    fn is_kingside_castling(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| mv.castling_side() == Some(CastlingSide::King))
    }

    /// Whether a legal move castles long.
    fn is_queenside_castling(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| mv.castling_side() == Some(CastlingSide::Queen))
    }

    /// Whether a legal move is a capture or a pawn's, and so sets `halfmove_clock` to zero.
    fn is_zeroing(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| self.position().after(mv).halfmove_clock() == 0)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Move) -> PyResult<bool> {
        self.is_such(r#move, |mv| self.position().gives_check(mv))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.position().is_checkmate()
    }

    /// Whether the side to move has no move, and is not in check.
    fn is_stalemate(&self) -> bool {
        self.position().is_stalemate()
    }

    /// Whether neither side has the men to mate.
    fn is_insufficient_material(&self) -> bool {
        self.position().is_insufficient_material()
    }

    /// Whether this side lacks the men to mate.
    fn has_insufficient_material(&self, color: bool) -> bool {
        !self.position().has_mating_material(values::color(color))
    }

    /// Whether each side has made 50 moves without a capture or a pawn move.
    fn is_fifty_moves(&self) -> bool {
        claims::holds(&self.history, DrawReason::FiftyMoves)
    }

    /// Whether each side has made 75 moves without a capture or a pawn move.
    fn is_seventyfive_moves(&self) -> bool {
        claims::holds(&self.history, DrawReason::SeventyFiveMoves)
    }

    /// Whether the position has stood `count` times, this time included.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.history.repetitions() >= count
    }

    /// Whether the position has stood five times.
    fn is_fivefold_repetition(&self) -> bool {
        claims::holds(&self.history, DrawReason::FivefoldRepetition)
    }

    /// Whether the fifty-move rule holds now, or will after a move that the player can announce.
    fn can_claim_fifty_moves(&self) -> bool {
        claims::can_claim(&self.history, DrawReason::FiftyMoves)
    }

    /// Whether a position stands for the third time now, or will after a move of the player's.
    fn can_claim_threefold_repetition(&self) -> bool {
        claims::can_claim(&self.history, DrawReason::ThreefoldRepetition)
    }

    /// Whether the side to move can claim a draw by either rule.
    fn can_claim_draw(&self) -> bool {
        claims::claim(&self.history).is_some()
    }

    /// How the game has ended, if it has. With `claim_draw`, a draw that can be claimed counts.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        claims::outcome(&self.history, claim_draw)
            .map(|outcome| values::outcome(py, outcome))
            .transpose()
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        claims::outcome(&self.history, claim_draw).is_some()
    }

    /// The `outcome` as `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        claims::outcome(&self.history, claim_draw)
            .map_or(GameResult::Unknown, GameResult::from)
            .as_str()
    }

    /// The piece on a square.
    fn piece_at(&self, py: Python<'_>, square: i64) -> PyResult<Option<Py<PyAny>>> {
        let piece = self.position().board().piece_at(values::square(square)?);
        piece.map(|piece| Ok(values::piece(py, piece)?.clone_ref(py))).transpose()
    }

    /// The type of the piece on a square.
    fn piece_type_at(&self, square: i64) -> PyResult<Option<usize>> {
        Ok(self.position().board().role_at(values::square(square)?).map(values::piece_type))
    }

    /// The colour of the piece on a square.
    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        let piece = self.position().board().piece_at(values::square(square)?);
        Ok(piece.map(|piece| piece.color == Color::White))
    }

    /// The piece on each occupied square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for (square, piece) in self.position().board().iter() {
            map.set_item(square.index(), values::piece(py, piece)?)?;
        }
        Ok(map)
    }

    /// The squares of a side's pieces of one type.
    fn pieces(&self, piece_type: i64, color: bool) -> PyResult<Vec<usize>> {
        let role = values::role(piece_type)?;
        Ok(values::squares(self.position().board().pieces(values::color(color), role)))
    }

    /// The square of a side's king.
    fn king(&self, color: bool) -> usize {
        self.position().king(values::color(color)).index()
    }

    /// The squares that the piece on `square` attacks or defends, pinned or not.
    fn attacks(&self, square: i64) -> PyResult<Vec<usize>> {
        let (board, square) = (self.position().board(), values::square(square)?);
        let attacked = board.piece_at(square).map(|it| attacks::of(it, square, board.occupied()));
        Ok(attacked.map(values::squares).unwrap_or_default())
    }

    /// The squares from which a side attacks or defends `square`.
    fn attackers(&self, color: bool, square: i64) -> PyResult<Vec<usize>> {
        let attackers = self.position().attackers(values::square(square)?, values::color(color));
        Ok(values::squares(attackers))
    }

    /// Whether a side attacks or defends `square`.
    fn is_attacked_by(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(!self.attackers(color, square)?.is_empty())
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> Vec<usize> {
        values::squares(self.position().checkers())
    }

    /// Whether a side still has the right to castle either way.
    fn has_castling_rights(&self, color: bool) -> bool {
        CastlingSide::ALL.into_iter().any(|side| self.may_castle(color, side))
    }

    /// Whether a side still has the right to castle short.
    fn has_kingside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::King)
    }

    /// Whether a side still has the right to castle long.
    fn has_queenside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::Queen)
    }

    /// The position as `batches` gives it: a NumPy array of 18 by 8 by 8 bytes.
    #[pyo3(signature = (*, flip = false))]
    fn planes<'py>(&self, py: Python<'py>, flip: bool) -> PyResult<Bound<'py, PyAny>> {
        training::planes(py, self.position(), flip).map(Bound::into_any)
    }

    /// The number that `batches` gives a legal move in this position.
    #[pyo3(signature = (r#move, *, flip = false))]
    fn move_index(&self, r#move: &Move, flip: bool) -> PyResult<usize> {
        Ok(training::move_index(self.position(), r#move.resolve_real(self.position())?, flip))
    }

    /// A board with the ranks reversed and the colours swapped, without moves.
    fn mirror(&self) -> Board {
        Board::starting_at(self.position().mirrored(), self.style)
    }

    /// The board before its first move.
    fn root(&self) -> Board {
        Board::starting_at(*self.history.root(), self.style)
    }

    /// A board of its own, with the moves played unless `stack` is false.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Board {
        if stack { self.clone() } else { Board::starting_at(*self.position(), self.style) }
    }

    /// The board as an SVG picture, with the last move and a check marked.
    #[pyo3(signature = (*, flipped = false))]
    pub fn svg(&self, flipped: bool) -> String {
        let last_move = self.history.plies().next_back().and_then(|(_, ply)| ply.to_move());
        let diagram = SvgDiagram::of_moment(self.position(), last_move);
        diagram.flipped(flipped).title(self.fen()).to_string()
    }

    /// The board as text, with the chess symbols of Unicode.
    #[pyo3(signature = (*, flipped = false))]
    fn unicode(&self, flipped: bool) -> String {
        TextDiagram::new(self.position().board()).unicode(true).flipped(flipped).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    fn __str__(&self) -> String {
        TextDiagram::new(self.position().board()).to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}'{})", self.fen(), if self.chess960() { ", chess960=True" } else { "" })
    }

    fn __eq__(&self, other: &Board) -> bool {
        self.position() == other.position()
    }

    fn __copy__(&self) -> Board {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>, State) {
        let plies = self.history.plies();
        let moves = plies.map(|(before, ply)| Move::of(ply, before, self.style).to_string());
        (
            py.get_type::<Board>(),
            PyTuple::empty(py),
            (self.root().fen(), self.chess960(), moves.collect()),
        )
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let (fen, chess960, moves) = state;
        *self = Board::new(&fen, chess960)?;
        moves.iter().try_for_each(|uci| self.push_uci(uci).map(drop))
    }
}

/// What a pickle holds: the first FEN, whether it is Chess960, and the moves in UCI.
type State = (String, bool, Vec<String>);
