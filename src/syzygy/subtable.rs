//! The values for one side to move and, with pawns, for one file of the leading pawn.

use super::{
    Wdl,
    blocks::{Blocks, Section},
    cursor::Cursor,
    files::Metric,
    layout::{Layout, View},
    storage::Storage,
};
use crate::Color;

// The flags of a subtable. All but the last concern only distances.
const BLACK_TO_MOVE: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const SINGLE_VALUE: u8 = 128;

pub(super) struct Subtable {
    layout: Layout,
    flags: u8,
    values: Values,
    /// From stored values to distances: for wins, losses, cursed wins and blessed losses.
    maps: Option<[Vec<u16>; 4]>,
}

enum Values {
    Single(u16),
    Compressed(Box<Blocks>),
}

impl Subtable {
    pub(super) fn read(header: &mut Cursor, metric: Metric, layout: Layout) -> Option<Subtable> {
        let flags = header.byte()?;
        let values = if flags & SINGLE_VALUE == 0 {
            Values::Compressed(Box::new(Blocks::read(header, layout.size())?))
        } else {
            // The byte is there for distances too, but their single value is always zero.
            let value = header.byte()?;
            Values::Single(if metric == Metric::Wdl { value.into() } else { 0 })
        };
        Some(Subtable { layout, flags, values, maps: None })
    }

    pub(super) fn read_maps(&mut self, header: &mut Cursor) -> Option<()> {
        if !self.has(HAS_MAPS) {
            return Some(());
        }
        let is_wide = self.has(WIDE_MAPS);
        if is_wide {
            header.align_to_word();
        }
        let mut number = || if is_wide { header.word() } else { header.byte().map(u16::from) };
        for map in self.maps.insert(Default::default()) {
            *map = (0..number()?).map(|_| number()).collect::<Option<_>>()?;
        }
        Some(())
    }

    /// Notes that the share of a section comes next after `offset`, and returns where it ends.
    pub(super) fn place(&mut self, section: Section, offset: u64) -> u64 {
        match &mut self.values {
            Values::Single(_) => offset,
            Values::Compressed(blocks) => blocks.place(section, offset),
        }
    }

    /// The side to move for which distances are stored.
    pub(super) fn turn(&self) -> Color {
        if self.has(BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    pub(super) fn result(&self, storage: &Storage, view: View) -> Option<Wdl> {
        use Wdl::*;
        let value = self.value(storage, view)?;
        [Loss, BlessedLoss, Draw, CursedWin, Win].get(usize::from(value)).copied()
    }

    /// How many more plies it takes than the fewest that are possible with this result.
    pub(super) fn extra_plies(&self, storage: &Storage, view: View, result: Wdl) -> Option<u32> {
        let (map, is_in_plies) = match result {
            Wdl::Win => (0, self.has(WINS_IN_PLIES)),
            Wdl::Loss => (1, self.has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss => (3, false),
            Wdl::Draw => return None,
        };
        let value = self.value(storage, view)?;
        let distance = match &self.maps {
            Some(maps) => *maps[map].get(usize::from(value))?,
            None => value,
        };
        Some(u32::from(distance) * if is_in_plies { 1 } else { 2 })
    }

    fn value(&self, storage: &Storage, view: View) -> Option<u16> {
        match &self.values {
            Values::Single(value) => Some(*value),
            Values::Compressed(blocks) => blocks.value(storage, self.layout.index(view)?),
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}
