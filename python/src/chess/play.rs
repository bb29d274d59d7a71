//! What a move of two squares means in a position, legal or not, and what it does there.

use std::sync::LazyLock;

use pyo3::{exceptions::PyAssertionError, prelude::*, types::PyTuple};
use tabiya::{
    Bitboard, CastlingSide, CastlingStyle, Color, File, Piece, Role, Square, attacks,
    variant::{Rules, VariantMove, VariantPosition},
};

use super::{Move, ending, fen, pocket, values};

/// The plies since the start of the game, by the move number.
pub fn ply(position: &VariantPosition) -> u64 {
    2 * u64::from(position.setup.fullmove_number.saturating_sub(1)) + position.turn().index() as u64
}

/// Equality alone passes over what the rules ignore, which a board still shows.
pub fn is_identical(one: &VariantPosition, other: &VariantPosition) -> bool {
    let fields = |it: &VariantPosition| {
        (it.rules, it.setup, it.castling_style, it.promoted, it.pockets, it.checks_left)
    };
    fields(one) == fields(other)
}

/// A tuple that is equal for positions that repeat each other.
pub(super) fn transposition_key<'py>(
    py: Python<'py>,
    position: &VariantPosition,
) -> PyResult<Bound<'py, PyTuple>> {
    let normal = position.normalized();
    let (board, setup) = (normal.board(), normal.setup);
    let [p, n, b, r, q, k] = Role::ALL.map(|role| board.by_role(role).0);
    let [white, black] = Color::ALL.map(|color| board.by_color(color).0);
    let (turn, passed) = (setup.turn == Color::White, setup.en_passant.map(Square::index));
    let key = (p, n, b, r, q, k, white, black, turn, setup.castling_rooks.0, passed);
    if !matches!(normal.rules, Rules::Crazyhouse | Rules::ThreeCheck) {
        return key.into_pyobject(py);
    }
    let [first, second] =
        Color::ALL.map(|it| (pocket::counts(&normal.pockets, it), normal.checks_left[it]));
    (key, normal.promoted.0, first, second).into_pyobject(py)
}

/// The start as python-chess has it, where every kind of antichess honours castling rights.
pub fn start(rules: Rules) -> VariantPosition {
    static USUAL: LazyLock<VariantPosition> = LazyLock::new(VariantPosition::default);
    match rules {
        Rules::Standard => *USUAL,
        Rules::Antichess => VariantPosition { rules: Rules::Giveaway, ..rules.start() },
        Rules::Suicide => VariantPosition { rules, ..Rules::Giveaway.start() },
        _ => rules.start(),
    }
}

/// `mv`, with castling from `e1` or `e8` written in `style`.
#[inline]
pub fn respelled(position: &VariantPosition, mv: Move, style: CastlingStyle) -> Move {
    let board = position.board();
    if !matches!(mv.from, Square::E1 | Square::E8)
        || mv.to.rank() != mv.from.rank()
        || !board.by_role(Role::King).contains(mv.from)
        || mv != Move::plain(mv.from, mv.to)
    {
        return mv;
    }
    let has_rook = board.by_role(Role::Rook).contains(mv.to);
    let file = match (style, mv.to.file()) {
        (CastlingStyle::Standard, File::H) => File::G,
        (CastlingStyle::Standard, File::A) => File::C,
        (CastlingStyle::Chess960, File::G) if !has_rook => File::H,
        (CastlingStyle::Chess960, File::C) if !has_rook => File::A,
        (_, file) => file,
    };
    Move::plain(mv.from, Square::new(file, mv.from.rank()))
}

/// What `mv` means if nothing is special about it, as with most moves. It need not be legal.
#[inline(always)]
pub(super) fn ordinary(position: &VariantPosition, mv: Move) -> Option<VariantMove> {
    let Move { from, to, promotion: None, drop: None } = mv else { return None };
    let ours = position.board().by_color(position.turn());
    let role = position.board().role_at(from)?;
    let may_concern_castling = || {
        (position.setup.castling_rooks & position.turn().back_rank()).any()
            || !attacks::king(from).contains(to)
    };
    let is_ordinary = ours.contains(from)
        && !ours.contains(to)
        && position.setup.en_passant != Some(to)
        && !(role == Role::King && may_concern_castling());
    is_ordinary.then_some(VariantMove::Normal { role, from, to, promotion: None })
}

/// There is none without a piece to move.
#[inline]
fn meaning(position: &VariantPosition, mv: Move) -> Option<VariantMove> {
    let Move { from, to, promotion, drop } = respelled(position, mv, CastlingStyle::Chess960);
    if mv.is_null() {
        return Some(VariantMove::Null);
    }
    if let Some(role) = drop {
        return Some(VariantMove::Drop { role, to });
    }
    let is_onto_own = position.board().by_color(position.turn()).contains(to);
    Some(match position.board().role_at(from)? {
        role if promotion.is_some() => VariantMove::Normal { role, from, to, promotion },
        Role::King if is_onto_own && from != to => VariantMove::Castle { king: from, rook: to },
        Role::Pawn if is_en_passant(position, mv) => VariantMove::EnPassant { from, to },
        role => VariantMove::Normal { role, from, to, promotion },
    })
}

/// What `mv` means, after any change that lets the library play it although it is not even
/// pseudo-legal: the mover takes over the piece, and whatever of his is in its way disappears.
#[inline]
pub(super) fn make_playable(position: &mut VariantPosition, mv: Move) -> Option<VariantMove> {
    if let Some(meant) = ordinary(position, mv) {
        return Some(meant);
    }
    let (us, meant) = (position.turn(), meaning(position, mv)?);
    let board = &mut position.setup.board;
    match meant {
        VariantMove::Drop { to, .. } => board.set(to, None),
        VariantMove::Normal { from, to, .. } if from == to => return Some(VariantMove::Null),
        VariantMove::Normal { to, .. } if board.by_color(us).contains(to) => board.set(to, None),
        _ => {}
    }
    if let Some((from, role)) = meant.from().zip(meant.role())
        && !board.by_color(us).contains(from)
    {
        board.set(from, Some(Piece::new(us, role)));
    }
    Some(meant)
}

/// Plays any move that has a piece to move. After an error the position is as it was.
#[inline]
pub fn play(position: &mut VariantPosition, mv: Move) -> PyResult<()> {
    if let Some(role) = mv.drop.filter(|_| position.rules == Rules::Crazyhouse) {
        pocket::require(pocket::counts(&position.pockets, position.turn()), role)?;
    }
    let clock = position.setup.halfmove_clock;
    let meant = make_playable(position, mv).ok_or_else(|| no_piece(position, mv))?;
    if meant.role() == Some(Role::King) && mv.drop.is_none() && !position.promoted.contains(mv.from)
    {
        // The library would keep the rights of a second king.
        position.setup.castling_rooks &= !Bitboard::from(position.turn().back_rank());
    }
    position.play_unchecked(meant);
    if mv.drop.is_some() {
        // For python-chess not even a pawn's drop is progress.
        position.setup.halfmove_clock = clock.saturating_add(1);
    }
    Ok(())
}

pub fn after(position: &VariantPosition, mv: Move) -> PyResult<VariantPosition> {
    let mut next = *position;
    play(&mut next, mv).map(|()| next)
}

#[cold]
fn no_piece(position: &VariantPosition, mv: Move) -> PyErr {
    let pieces = fen::pieces(position, None);
    PyAssertionError::new_err(format!(
        "push() expects move to be pseudo-legal, but got {mv} in {pieces}"
    ))
}

/// As [`meaning`], unless the board would never write a move so.
#[inline]
fn well_formed(position: &VariantPosition, mv: Move) -> Option<VariantMove> {
    let meant = meaning(position, mv)?;
    let is_right = match meant {
        VariantMove::Drop { .. } => mv.from == mv.to,
        VariantMove::Castle { rook, .. } => {
            rook == mv.to || position.castling_style == CastlingStyle::Standard
        }
        _ => meant.to() == Some(mv.to),
    };
    is_right.then_some(meant)
}

#[inline(always)]
pub fn legal(position: &VariantPosition, mv: Move) -> Option<VariantMove> {
    let meant = ordinary(position, mv).or_else(|| well_formed(position, mv))?;
    position.is_legal(meant).then_some(meant)
}

pub(super) fn is_pseudo_legal(position: &VariantPosition, mv: Move) -> bool {
    well_formed(position, mv).is_some_and(|meant| {
        position.is_pseudo_legal(meant)
            && (meant.castling_side().is_none() || !ending::is_variant_end(position))
    })
}

/// Whether the side that has just moved has left its king in check, and not blown up the other.
pub(super) fn was_into_check(position: &VariantPosition) -> bool {
    position.checkers_of(!position.turn()).any()
        && (position.rules != Rules::Atomic || position.king(position.turn()).is_some())
}

pub(super) fn is_into_check(position: &VariantPosition, mv: Move) -> bool {
    after(position, mv).is_ok_and(|next| was_into_check(&next))
}

fn touched(mv: Move) -> Bitboard {
    Bitboard::from(mv.from) ^ mv.to
}

#[inline]
pub(super) fn is_en_passant(position: &VariantPosition, mv: Move) -> bool {
    position.setup.en_passant == Some(mv.to)
        && position.board().by_role(Role::Pawn).contains(mv.from)
        && matches!(mv.from.index().abs_diff(mv.to.index()), 7 | 9)
        && !position.board().occupied().contains(mv.to)
}

pub(super) fn is_capture(position: &VariantPosition, mv: Move) -> bool {
    (touched(mv) & position.board().by_color(!position.turn())).any() || is_en_passant(position, mv)
}

pub(super) fn is_zeroing(position: &VariantPosition, mv: Move) -> bool {
    (touched(mv) & position.board().by_role(Role::Pawn)).any()
        || is_capture(position, mv)
        || mv.drop == Some(Role::Pawn)
}

pub(super) fn is_irreversible(position: &VariantPosition, mv: Move) -> PyResult<bool> {
    let rights = position.castling_rooks();
    let loses_rights = |color: Color| {
        let kings = position.board().pieces(color, Role::King) & !position.promoted;
        (rights & color.back_rank()).any() && (touched(mv) & (kings | rights)).any()
    };
    Ok(Color::ALL.into_iter().any(loses_rights)
        || position.rules != Rules::Crazyhouse
            && (is_zeroing(position, mv) || position.en_passant().is_some())
        || position.rules == Rules::ThreeCheck && after(position, mv)?.is_check())
}

pub(super) fn castling_side(position: &VariantPosition, mv: Move) -> Option<CastlingSide> {
    let (board, files) = (position.board(), [mv.from, mv.to].map(|it| it.file().index()));
    let is_castling = board.by_role(Role::King).contains(mv.from)
        && (files[0].abs_diff(files[1]) > 1
            || board.pieces(position.turn(), Role::Rook).contains(mv.to));
    is_castling.then_some(if files[1] > files[0] {
        CastlingSide::King
    } else {
        CastlingSide::Queen
    })
}

/// Whether a castling right needs the rules of Chess960.
pub(super) fn needs_chess960(position: &VariantPosition) -> bool {
    let rooks = |is_chess960| {
        VariantPosition { castling_style: values::style(is_chess960), ..*position }.castling_rooks()
    };
    rooks(true) != rooks(false)
}

/// The king that was never a pawn. Unlike the library's, it exists in antichess too.
pub(super) fn king(position: &VariantPosition, color: Color) -> Option<Square> {
    (position.board().pieces(color, Role::King) & !position.promoted).last()
}
