//! How positions and moves become numbers. Trained networks depend on it, so it never changes.

use std::sync::LazyLock;

use tabiya::{
    Bitboard, CastlingSide, CastlingStyle, Color, Move, Position, Rank, Role, Square, UciMove,
};

pub const PLANES: usize = 18;
pub const MOVES: usize = 1968;

/// What a pawn becomes, in the order of the promotions' indices.
const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Every move of a queen or a knight, by origin and then by target; and then every promotion.
pub fn all_moves() -> impl Iterator<Item = UciMove> {
    let pairs = || Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| (from, to)));
    let plain = pairs().filter(|&(from, to)| {
        let files = from.file().index().abs_diff(to.file().index());
        let ranks = from.rank().index().abs_diff(to.rank().index());
        from != to && (files == 0 || ranks == 0 || files == ranks || files * ranks == 2)
    });
    let promoting = pairs().filter(|&(from, to)| {
        let is_last = |rank: Rank| Color::ALL.into_iter().any(|side| side.back_rank() == rank);
        from.distance(to) == 1 && is_last(to.rank()) && from.rank() != to.rank()
    });
    let promotions = promoting
        .flat_map(|(from, to)| PROMOTIONS.map(|role| UciMove { from, to, promotion: Some(role) }));
    plain.map(|(from, to)| UciMove { from, to, promotion: None }).chain(promotions)
}

fn slot(mv: UciMove) -> usize {
    (mv.promotion.map_or(0, Role::index) * 64 + mv.from.index()) * 64 + mv.to.index()
}

static INDICES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut indices = vec![0; Role::ALL.len() * 64 * 64];
    all_moves().zip(0..).for_each(|(mv, index)| indices[slot(mv)] = index);
    indices
});

static ORIGINS: LazyLock<Vec<Square>> = LazyLock::new(|| all_moves().map(|mv| mv.from).collect());

/// A position as a network sees it.
pub struct View<'a> {
    position: &'a Position,
    /// The side that is shown as White, playing up the board.
    bottom: Color,
}

impl View<'_> {
    /// With `flip`, the side to move is always at the bottom.
    pub fn new(position: &Position, flip: bool) -> View<'_> {
        View { position, bottom: if flip { position.turn() } else { Color::White } }
    }

    pub fn index(&self, mv: Move) -> usize {
        let UciMove { from, to, promotion } = self.position.uci(mv, CastlingStyle::Standard);
        let (from, to) = (from.relative_to(self.bottom), to.relative_to(self.bottom));
        INDICES[slot(UciMove { from, to, promotion })].into()
    }

    /// The legal move that has this index.
    pub fn find(&self, index: i64) -> Option<Move> {
        let index = usize::try_from(index).ok()?;
        let from = ORIGINS.get(index)?.relative_to(self.bottom);
        let moves = self.position.legal_moves();
        moves.iter().copied().find(|&mv| mv.from() == from && self.index(mv) == index)
    }

    /// Sets the legal moves in a row that is all false.
    pub fn write_legal(&self, row: &mut [bool]) {
        self.position.legal_moves().iter().for_each(|&mv| row[self.index(mv)] = true);
    }

    /// Sets the ones in planes that are all zero.
    pub fn write_planes(&self, planes: &mut [u8]) {
        let (position, sides) = (self.position, [self.bottom, !self.bottom]);
        let (planes, _) = planes.as_chunks_mut::<64>();
        let mut planes = planes.iter_mut();
        let mut write = |set: Bitboard| {
            let Some(plane) = planes.next() else { return };
            if set == Bitboard::FULL {
                return plane.fill(1);
            }
            set.into_iter().for_each(|square| plane[square.relative_to(self.bottom).index()] = 1);
        };
        let all_if = |holds: bool| if holds { Bitboard::FULL } else { Bitboard::EMPTY };
        for side in sides {
            Role::ALL.into_iter().for_each(|role| write(position.board().pieces(side, role)));
        }
        write(all_if(position.turn() == Color::White));
        for side in sides {
            for wing in CastlingSide::ALL {
                write(all_if(position.castling_rook(side, wing).is_some()));
            }
        }
        write(position.en_passant().map_or(Bitboard::EMPTY, Bitboard::from));
    }
}
