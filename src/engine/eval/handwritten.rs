//! A small tapered evaluation: a weighted count of features, fitted to self-play games.

use std::fmt;

use crate::{
    Bitboard, Color, Direction, Piece, Position, Rank, Role, Square, attacks,
    engine::{exchange::worth, value::Value},
};

/// Where each group of features starts.
const MATERIAL: usize = 0;
const PLACEMENT: usize = MATERIAL + 6;
const MOBILITY: usize = PLACEMENT + 6 * 32;
const PASSED: usize = MOBILITY + 4 * 16;
const PASSED_KING_DISTANCE: usize = PASSED + 2 * 8;
const SUPPORTED: usize = PASSED_KING_DISTANCE + 2 * 8;
const KING_ATTACK: usize = SUPPORTED + 8;
const SAFE_CHECK: usize = KING_ATTACK + 6;
const THREAT: usize = SAFE_CHECK + 6;
const OPEN_FILE: usize = THREAT + 6 * 6;
const ISOLATED: usize = OPEN_FILE + 6 * 2;
const DOUBLED: usize = ISOLATED + 1;
const SHELTER: usize = DOUBLED + 1;
const BISHOP_PAIR: usize = SHELTER + 1;
const TEMPO: usize = BISHOP_PAIR + 1;
pub(crate) const FEATURES: usize = TEMPO + 1;

pub(crate) const FULL_PHASE: Value = 24;

/// Each feature's worth in the middlegame and in the endgame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights(pub(crate) Box<[[i16; 2]; FEATURES]>);

/// A line for each feature, with its two weights.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|[middle, end]| writeln!(f, "{middle} {end}"))
    }
}

impl Weights {
    /// Reads what `Display` writes.
    pub(crate) fn parse(text: &str) -> Option<Weights> {
        let numbers: Vec<i16> =
            text.split_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let (pairs, []) = numbers.as_chunks() else { return None };
        pairs.to_vec().try_into().ok().map(Weights)
    }

    /// Knows only the customary piece values and that mobility is good: where learning starts.
    pub(crate) fn material() -> Weights {
        let mut weights = Box::new([[0; 2]; FEATURES]);
        for role in Role::ALL {
            weights[MATERIAL + role.index()] = [worth(role) as i16; 2];
        }
        for (index, weight) in weights[MOBILITY..PASSED].iter_mut().enumerate() {
            *weight = [3 * (index % 16) as i16 - 15; 2];
        }
        Weights(weights)
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, position: &Position) -> Value {
        let (mut middle, mut end) = (0, 0);
        features(
            position,
            #[inline(always)]
            |feature, count| {
                middle += Value::from(self.0[feature][0]) * count;
                end += Value::from(self.0[feature][1]) * count;
            },
        );
        let phase = phase(position);
        (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE
    }
}

/// From `FULL_PHASE` with all pieces on the board down to 0 with only pawns.
#[inline(always)]
pub(crate) fn phase(position: &Position) -> Value {
    let count = |role| position.board().by_role(role).count() as Value;
    (count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen))
        .min(FULL_PHASE)
}

/// Reports how often each feature occurs: positive for the side to move, negative for the other.
#[inline(always)]
pub(crate) fn features(position: &Position, mut report: impl FnMut(usize, Value)) {
    report(TEMPO, 1);
    for color in Color::ALL {
        let sign = if color == position.turn() { 1 } else { -1 };
        let mut count = |feature: usize, times: usize| report(feature, sign * times as Value);
        pawn_features(position, color, &mut count);
        piece_features(position, color, &mut count);
    }
}

#[inline(always)]
fn placement(role: Role, color: Color, square: Square) -> usize {
    let file = square.file().index();
    PLACEMENT
        + role.index() * 32
        + square.rank().relative_to(color).index() * 4
        + file.min(7 - file)
}

#[inline(always)]
fn widened(squares: Bitboard) -> Bitboard {
    squares.shift(Direction::East) | squares.shift(Direction::West)
}

#[inline(always)]
fn ahead_of(square: Square, color: Color) -> Bitboard {
    attacks::between(square, Square::new(square.file(), Rank::Eighth.relative_to(color)))
}

#[inline(always)]
fn pawn_features(position: &Position, color: Color, count: &mut impl FnMut(usize, usize)) {
    let board = position.board();
    let (ours, theirs) = (board.pieces(color, Role::Pawn), board.pieces(!color, Role::Pawn));
    let guarded = attacks::pawns(color, ours);
    count(MATERIAL, ours.count());
    for pawn in ours {
        let (rank, ahead) = (pawn.rank().relative_to(color).index(), ahead_of(pawn, color));
        count(placement(Role::Pawn, color, pawn), 1);
        count(SUPPORTED + rank, (guarded | widened(ours)).contains(pawn).into());
        count(ISOLATED, (widened(pawn.file().into()) & ours).is_empty().into());
        count(DOUBLED, (ahead & ours).any().into());
        if ((ahead | widened(ahead)) & theirs).is_empty() {
            let stop = pawn.wrapping_step(color.forward());
            count(PASSED + 8 * usize::from(board.occupied().contains(stop)) + rank, 1);
            count(PASSED_KING_DISTANCE + rank, position.king(color).distance(stop));
            count(PASSED_KING_DISTANCE + 8 + rank, position.king(!color).distance(stop));
        }
    }
    let around_king = attacks::king(position.king(color));
    count(SHELTER, ((around_king | around_king.shift(color.forward())) & ours).count());
    threat_features(position, color, Role::Pawn, guarded, count);
}

#[inline(always)]
fn piece_features(position: &Position, color: Color, count: &mut impl FnMut(usize, usize)) {
    let board = position.board();
    let (occupied, pawns, enemy_king) =
        (board.occupied(), board.by_role(Role::Pawn), position.king(!color));
    let pawn_guarded = attacks::pawns(!color, board.pieces(!color, Role::Pawn));
    let free = !pawn_guarded & !board.pieces(color, Role::Pawn);
    let safe = free & !attacks::king(enemy_king) & !board.by_color(color);
    count(BISHOP_PAIR, board.pieces(color, Role::Bishop).has_several().into());
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        let piece = Piece::new(color, role);
        let mut all_reach = Bitboard::EMPTY;
        for square in board.pieces(color, role) {
            let reach = attacks::of(piece, square, occupied);
            all_reach |= reach;
            count(MATERIAL + role.index(), 1);
            count(placement(role, color, square), 1);
            if (board.pieces(color, Role::Pawn) & square.file()).is_empty() {
                count(OPEN_FILE + 2 * role.index() + usize::from((pawns & square.file()).any()), 1);
            }
            if role != Role::King {
                count(MOBILITY + (role.index() - 1) * 16 + (reach & free).count().min(15), 1);
                count(KING_ATTACK + role.index(), (reach & attacks::king(enemy_king)).count());
            }
        }
        count(
            SAFE_CHECK + role.index(),
            (all_reach & safe & attacks::of(piece, enemy_king, occupied)).count(),
        );
        threat_features(position, color, role, all_reach & !pawn_guarded, count);
    }
}

#[inline(always)]
fn threat_features(
    position: &Position,
    color: Color,
    attacker: Role,
    reach: Bitboard,
    count: &mut impl FnMut(usize, usize),
) {
    for victim in reach & position.board().by_color(!color) {
        count(THREAT + attacker.index() * 6 + position.board().role_or_pawn_at(victim).index(), 1);
    }
}
