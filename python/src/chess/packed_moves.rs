//! Moves in the bytes of python-chess 2. The library's [`tabiya::Move::pack`] is another format.
//!
//! A variation is a stream of bits, the lowest of each byte first, and ends with a 1. A move is the
//! index of its man among those of the side to move, the index of its target among the man's
//! `targets`, and for a promotion the role. Each index has just the bits that its set needs. In
//! Crazyhouse the index after the last man's marks a drop, whose role and square follow. A move
//! that needs no bit is a 0.

use pyo3::{exceptions::PyValueError, prelude::*};
use tabiya::{
    Bitboard, CastlingStyle, Role, Square,
    variant::{Rules, VariantMove, VariantPosition},
};

use super::{Move, play, san, values};

/// Marks a drop or, without a role, the null move.
const NO_ORIGIN: u16 = 1 << 15;

/// Six bits each of the origin and the target, three of a piece type, and `NO_ORIGIN`.
pub fn pack_move(mv: Move) -> [u8; 2] {
    let from = if mv.drop.is_some() { mv.to } else { mv.from };
    let role = mv.drop.or(mv.promotion).map_or(0, values::piece_type);
    let bits = (from.index() | mv.to.index() << 6 | role << 12) as u16;
    (if mv.drop.is_some() || mv.is_null() { bits | NO_ORIGIN } else { bits }).to_le_bytes()
}

pub fn unpack_move(bytes: [u8; 2]) -> Move {
    let bits = u16::from_le_bytes(bytes);
    let [from, to] = [bits, bits >> 6].map(|it| Square::ALL[usize::from(it & 63)]);
    let role = Role::ALL.get(usize::from(bits >> 12 & 7).wrapping_sub(1)).copied();
    match bits & NO_ORIGIN {
        0 => Move { from, to, promotion: role, drop: None },
        _ => role.map_or(Move::NULL, |role| Move::dropping(role, to)),
    }
}

/// The men of the side to move, and how many choices those and a drop are.
fn origins(position: &VariantPosition) -> (Bitboard, usize) {
    let men = position.board().by_color(position.turn());
    (men, men.count() + usize::from(position.rules == Rules::Crazyhouse))
}

/// Where a man could go if the king did not matter, and for a king the rooks that have a right.
fn targets(position: &VariantPosition, from: Square) -> Bitboard {
    let (sets, home) = (position.pseudo_legal_move_sets(), position.turn().back_rank());
    let mut targets = sets.targets[from.index()];
    targets.extend(position.setup.en_passant.filter(|_| sets.en_passant_origins.contains(from)));
    if (position.board().by_role(Role::King) & home & !position.promoted).contains(from) {
        targets |= position.castling_rooks() & home;
    }
    targets
}

fn index_in(set: Bitboard, square: Square) -> usize {
    set.into_iter().take_while(|&it| it < square).count()
}

/// The bits that tell so many choices apart.
fn width(choices: usize) -> usize {
    choices.next_power_of_two().ilog2() as usize
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    length: usize,
}

impl Writer {
    fn write(&mut self, index: usize, choices: usize) {
        for bit in 0..width(choices) {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= u8::from(index >> bit & 1 == 1) << (self.length % 8);
            self.length += 1;
        }
    }

    fn write_move(&mut self, position: &VariantPosition, mv: VariantMove) {
        let ((men, choices), start) = (origins(position), self.length);
        match mv {
            VariantMove::Normal { from, to, .. }
            | VariantMove::EnPassant { from, to }
            | VariantMove::Castle { king: from, rook: to } => {
                let targets = targets(position, from);
                self.write(index_in(men, from), choices);
                self.write(index_in(targets, to), targets.count());
            }
            VariantMove::Drop { role, to } => {
                self.write(men.count(), choices);
                self.write(role.index(), Role::ALL.len());
                self.write(to.index(), Square::ALL.len());
            }
            VariantMove::Null => unreachable!("the null move is never legal"),
        }
        if let Some(role) = mv.promotion() {
            self.write(role.index(), Role::ALL.len());
        }
        if self.length == start {
            self.write(0, 2);
        }
    }
}

pub fn pack(mut position: VariantPosition, moves: &[Move]) -> PyResult<Vec<u8>> {
    let mut writer = Writer::default();
    for &mv in moves {
        let mv = play::respelled(&position, mv, CastlingStyle::Chess960);
        let legal =
            play::legal(&position, mv).ok_or_else(|| san::illegal_in_line(mv, &position))?;
        writer.write_move(&position, legal);
        play::play(&mut position, mv)?;
    }
    writer.write(1, 2);
    Ok(writer.bytes)
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// The bits before the final 1 that are still to be read.
    left: std::ops::Range<usize>,
}

impl Reader<'_> {
    fn read(&mut self, choices: usize) -> Option<usize> {
        let mut index = 0;
        for bit in 0..width(choices) {
            let place = self.left.next()?;
            index |= usize::from(self.bytes[place / 8] >> (place % 8) & 1) << bit;
        }
        (index < choices).then_some(index)
    }

    fn read_role(&mut self) -> Option<Role> {
        self.read(Role::ALL.len()).map(|index| Role::ALL[index])
    }

    /// It need not be legal.
    fn read_move(&mut self, position: &VariantPosition) -> Option<Move> {
        let ((men, choices), start) = (origins(position), self.left.start);
        let Some(from) = men.into_iter().nth(self.read(choices)?) else {
            return Some(Move::dropping(
                self.read_role()?,
                Square::ALL[self.read(Square::ALL.len())?],
            ));
        };
        let targets = targets(position, from);
        let mut mv = Move::plain(from, targets.into_iter().nth(self.read(targets.count())?)?);
        let is_pawn = position.board().by_role(Role::Pawn).contains(from);
        if is_pawn && mv.to.rank() == (!position.turn()).back_rank() {
            mv.promotion = Some(self.read_role()?);
        }
        let is_whole = self.left.start > start || self.read(2)? == 0;
        is_whole.then(|| play::respelled(position, mv, position.castling_style))
    }
}

pub fn unpack(mut position: VariantPosition, bytes: &[u8]) -> PyResult<Vec<Move>> {
    let marker = bytes.last().and_then(|last| last.checked_ilog2());
    let marker =
        marker.ok_or_else(|| PyValueError::new_err("missing end marker in packed variation"))?;
    let mut reader = Reader { bytes, left: 0..8 * (bytes.len() - 1) + marker as usize };
    let mut moves = Vec::new();
    while !reader.left.is_empty() {
        let mv = reader.read_move(&position).ok_or_else(|| {
            PyValueError::new_err(format!("invalid packed variation after {} moves", moves.len()))
        })?;
        if play::legal(&position, mv).is_none() {
            return Err(san::illegal_in_line(format_args!("{mv} in packed variation"), &position));
        }
        play::play(&mut position, mv)?;
        moves.push(mv);
    }
    Ok(moves)
}
