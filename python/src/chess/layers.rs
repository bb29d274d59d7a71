//! A board's bitboards as attributes, which a program may set one by one.

use tabiya::{Bitboard, ByColor as Pair, Color, Piece, Role};

/// One of the bitboards that are attributes.
#[derive(Clone, Copy)]
pub enum Layer {
    Role(Role),
    Color(Color),
    Occupied,
}

#[derive(Clone, Copy)]
pub struct Layers {
    roles: [Bitboard; 6],
    colors: Pair<Bitboard>,
    occupied: Bitboard,
}

impl Layers {
    pub fn of(board: &tabiya::Board) -> Layers {
        let roles = Role::ALL.map(|role| board.by_role(role));
        Layers { roles, colors: Pair::from_fn(|it| board.by_color(it)), occupied: board.occupied() }
    }

    pub fn get(&mut self, layer: Layer) -> &mut Bitboard {
        match layer {
            Layer::Role(role) => &mut self.roles[role.index()],
            Layer::Color(color) => &mut self.colors[color],
            Layer::Occupied => &mut self.occupied,
        }
    }

    /// A piece stands where a role and a colour meet.
    pub fn board(&self) -> tabiya::Board {
        let pieces =
            Color::ALL.into_iter().flat_map(|it| Role::ALL.map(|role| Piece::new(it, role)));
        let squares = |piece: Piece| self.roles[piece.role.index()] & self.colors[piece.color];
        pieces.flat_map(|piece| squares(piece).into_iter().map(move |it| (it, piece))).collect()
    }
}
