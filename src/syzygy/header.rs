//! Reads the start of a file, which describes its subtables.

use super::{
    blocks::Section,
    cursor::Cursor,
    files::Metric,
    layout::{Layout, View},
    leading_pawns,
    material::MaterialKey,
    subtable::Subtable,
};
use crate::{Color, Piece, Position, Role};

/// More than the largest codes and maps can fill.
pub(super) const MAX_HEADER_BYTES: u64 = 256 << 10;

const HAS_TWO_SIDES: u8 = 1;
const HAS_PAWNS: u8 = 2;

pub(super) struct Header {
    /// With the colours that the subtables use.
    material: MaterialKey,
    leading_pawn: Option<Piece>,
    /// For how many sides to move there are subtables.
    sides: usize,
    /// By the file of the leading pawn, and then by the side to move.
    subtables: Vec<Subtable>,
    /// Where the last block ends.
    pub(super) data_end: u64,
}

impl Header {
    /// `None` unless `bytes` start a table of the given metric and ending.
    pub(super) fn read(bytes: &[u8], metric: Metric, ending: MaterialKey) -> Option<Header> {
        let cursor = &mut Cursor::new(bytes);
        let (signature, flags) = (cursor.array()?, cursor.byte()?);
        let sides = if metric == Metric::Wdl && !ending.is_symmetric() { 2 } else { 1 };
        if signature != metric.signature()
            || (flags & HAS_PAWNS != 0) != (ending.sides_with_pawns() > 0)
            || metric == Metric::Wdl && (flags & HAS_TWO_SIDES != 0) != (sides == 2)
        {
            return None;
        }
        let (material, layouts) = read_layouts(cursor, ending, sides)?;
        let leading_pawn = layouts.first()?.leading_pawn();
        if layouts.iter().any(|layout| layout.leading_pawn() != leading_pawn) {
            return None;
        }
        cursor.align_to_word();

        let subtables = layouts.into_iter().map(|layout| Subtable::read(cursor, metric, layout));
        let mut subtables: Vec<Subtable> = subtables.collect::<Option<_>>()?;
        if metric == Metric::Dtz {
            subtables.iter_mut().try_for_each(|subtable| subtable.read_maps(cursor))?;
            cursor.align_to_word();
        }

        let mut place = |section, start| {
            subtables.iter_mut().fold(start, |offset, subtable| subtable.place(section, offset))
        };
        let lengths_start = place(Section::Signposts, cursor.offset());
        let data_start = place(Section::Lengths, lengths_start);
        let data_end = place(Section::Data, data_start);
        Some(Header { material, leading_pawn, sides, subtables, data_end })
    }

    /// The subtable for a position with the given men, and how that subtable sees the board.
    pub(super) fn select<'a>(
        &self,
        position: &'a Position,
        material: MaterialKey,
    ) -> Option<(&Subtable, View<'a>)> {
        // With the same men on both sides, only White to move is stored.
        let is_swapped =
            material != self.material || material.is_symmetric() && position.turn() == Color::Black;
        let view = View { board: position.board(), is_swapped };
        let file = match self.leading_pawn {
            Some(pawn) => leading_pawns::file(view.squares(pawn))?.index(),
            None => 0,
        };
        let side = if self.sides == 2 { view.color(position.turn()).index() } else { 0 };
        Some((self.subtables.get(file * self.sides + side)?, view))
    }
}

/// Every byte here serves White to move with its low half, and Black to move with its high half.
fn read_layouts(
    cursor: &mut Cursor,
    ending: MaterialKey,
    sides: usize,
) -> Option<(MaterialKey, Vec<Layout>)> {
    let files = if ending.sides_with_pawns() > 0 { 4 } else { 1 };
    let mut first_material = None;
    let mut layouts = Vec::new();
    for file in leading_pawns::FILES.into_iter().take(files) {
        let digits = cursor.take(ending.sides_with_pawns().max(1))?;
        let men = cursor.take(ending.men())?;
        for side in 0..sides {
            let half = |byte: &u8| byte >> (4 * side) & 15;
            let digits: Vec<u8> = digits.iter().map(half).collect();
            let men: Vec<Piece> = men.iter().map(half).map(piece).collect::<Option<_>>()?;
            let material = MaterialKey::new(men.iter().copied());
            if material.normalized() != ending
                || material != *first_material.get_or_insert(material)
            {
                return None;
            }
            layouts.push(Layout::new(&men, &digits, file)?);
        }
    }
    Some((first_material?, layouts))
}

fn piece(code: u8) -> Option<Piece> {
    let role = *Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(if code & 8 == 0 { Color::White } else { Color::Black }, role))
}
