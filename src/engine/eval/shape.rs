//! The header of a network file: the width and the king zones. `docs/training.md` has the format.

use crate::{Color, File, Piece, Square};

/// Neurons are stored and computed in blocks of this many.
pub(super) const LANES: usize = 64;
/// One for each piece on each square.
const INPUTS_PER_ZONE: usize = 768;
/// The squares of files a to d.
const KING_SQUARES: usize = 32;
/// Sets of output weights, chosen by the number of men.
pub(super) const BUCKETS: usize = 8;

pub(super) const FOREIGN: &str = "it is not a network file of this version";
const DAMAGED: &str = "its length does not fit the network's width and king zones";

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The blocks of hidden neurons for each side.
    pub(super) blocks: usize,
    pub(super) header_length: usize,
    /// Which set of input weights serves for each square of a side's own king.
    zones: [u8; KING_SQUARES],
    zone_count: usize,
}

impl Shape {
    pub(super) const LONGEST_HEADER: usize = 6 + KING_SQUARES;

    /// Reads the first bytes of a file that has `file_length` in all.
    pub(super) const fn read(header: &[u8], file_length: u64) -> Result<Shape, &'static str> {
        let [b'T', b'B', b'N', version @ (1 | 2), low, high, rest @ ..] = header else {
            return Err(FOREIGN);
        };
        let (zones, header_length) = match (version, rest.first_chunk()) {
            (1, _) => ([0; KING_SQUARES], Shape::LONGEST_HEADER - KING_SQUARES),
            (_, Some(zones)) => (*zones, Shape::LONGEST_HEADER),
            (_, None) => return Err(DAMAGED),
        };
        let (mut zone_count, mut square) = (0, 0);
        while square < KING_SQUARES {
            if zones[square] as usize >= zone_count {
                zone_count = zones[square] as usize + 1;
            }
            square += 1;
        }
        let width = u16::from_le_bytes([*low, *high]) as usize;
        let shape = Shape { blocks: width / LANES, header_length, zones, zone_count };
        let numbers = shape.rows() as u64 * width as u64 + BUCKETS as u64;
        let is_whole = file_length == header_length as u64 + 2 * numbers;
        if is_whole && width > 0 && width.is_multiple_of(LANES) && zone_count <= KING_SQUARES {
            Ok(shape)
        } else {
            Err(DAMAGED)
        }
    }

    /// A row for each input comes before it.
    #[inline(always)]
    pub(super) const fn bias_row(&self) -> usize {
        self.zone_count * INPUTS_PER_ZONE
    }

    /// Each bucket has a row for the side to move, and then one for the other side.
    #[inline(always)]
    pub(super) const fn output_row(&self, bucket: usize) -> usize {
        self.bias_row() + 1 + 2 * bucket
    }

    pub(super) const fn rows(&self) -> usize {
        self.output_row(BUCKETS)
    }

    /// How many different [`Viewpoint::index`]es there are.
    pub(super) fn viewpoints(&self) -> usize {
        4 * self.zone_count
    }

    #[inline(always)]
    pub(super) fn viewpoint(&self, color: Color, king: Square) -> Viewpoint {
        let mirror = if king.file() > File::D { Square::H1 } else { Square::A1 };
        let flip = mirror.relative_to(color) as u8;
        let seen = Square::from_low_bits(king as u8 ^ flip);
        Viewpoint {
            color,
            flip,
            zone: self.zones[4 * seen.rank().index() + seen.file().index() % 4],
        }
    }
}

/// How one side sees the board: its own men as White's, and its king in a zone of the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Viewpoint {
    color: Color,
    flip: u8,
    zone: u8,
}

impl Viewpoint {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.zone) * 4 + self.color.index() * 2 + usize::from(self.flip & 1)
    }

    #[inline(always)]
    pub(super) fn input(self, piece: Piece, square: Square) -> usize {
        usize::from(self.zone) * INPUTS_PER_ZONE
            + (usize::from(piece.color != self.color) * 6 + piece.role.index()) * 64
            + (square.index() ^ usize::from(self.flip))
    }
}
