//! The pieces as pictures, drawn with quadrant blocks: four dots to a character.

use ratatui::{buffer::Buffer, layout::Rect, style::Style};
use tabiya::Role;

/// Each sheet holds the pawn, knight, bishop, rook, queen and king, side by side.
const SMALL: &[&str] = &[
    ".......... .....#.#.. ....##.... .##.##.##. #..#..#..# ....##....",
    "....##.... ...#####.. ...##..#.. .########. .#.#..#.#. ..######..",
    "...####... .########. ..###.##.. ..######.. .########. ....##....",
    "....##.... .....####. ...####... ..######.. ..######.. ##########",
    "..######.. ..#######. .########. .########. .########. .########.",
];

const MEDIUM: &[&str] = &[
    "............ .....#.#.... .....##..... .##..##..##. ...#....#... .....##.....",
    "............ ...######... ....###..... .##########. #..##..##..# ...######...",
    "....####.... ..##.#####.. ...###..#... ..########.. ##.##..##.## .....##.....",
    "....####.... .##########. ...###.##... ...######... .##########. .####..####.",
    ".....##..... .##...#####. ....####.... ...######... ..########.. ############",
    "....####.... ....######.. .....##..... ..########.. ...######... ..########..",
    "..########.. ..#########. .##########. .##########. .##########. .##########.",
];

const LARGE: &[&str] = &[
    "................ .......#.#...... .......##....... ................ .....#....#..... .......##.......",
    "................ .....######..... ......####...... ..###..##..###.. .#...##..##...#. .....######.....",
    "......####...... ....##.######... .....####..#.... ..############.. .##..##..##..##. .......##.......",
    ".....######..... ..############.. ....####..##.... ...##########... ..##.######.##.. ..####.##.####..",
    ".....######..... .######.######.. ....########.... ....########.... ..############.. .##############.",
    "......####...... ..##...#######.. .....######..... ....########.... ...##########... ..############..",
    "......####...... ......########.. ......####...... ....########.... ....########.... ....########....",
    ".....######..... ....##########.. ....########.... ...##########... ...##########... ...##########...",
    "...##########... ...###########.. ..############.. ..############.. ..############.. ..############..",
];

/// The mark on an empty square that the selected piece can go to.
const SPOT: &[u8] = b"####";

/// Indexed by the dots that are set: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A piece's picture, centred in a square.
pub(super) struct Picture {
    rows: Vec<&'static [u8]>,
    /// The margins, in dots.
    left: usize,
    top: usize,
}

impl Picture {
    /// The largest picture for a square of this many characters, unless none fits.
    pub(super) fn new(role: Role, width: u16, height: u16) -> Option<Picture> {
        let (width, height) = (usize::from(width) * 2, usize::from(height) * 2);
        let sheet = [LARGE, MEDIUM, SMALL].into_iter().find(|sheet| sheet.len() < height)?;
        let rows = sheet.iter().map(|row| row.split(' ').nth(role.index()).map(str::as_bytes));
        let rows: Vec<_> = rows.collect::<Option<_>>()?;
        let left = width.checked_sub(rows[0].len())? / 2;
        Some(Picture { left, top: (height - rows.len()).div_ceil(2), rows })
    }

    /// The mark of a legal move, for a square of this many characters, if that has pictures.
    pub(super) fn spot(width: u16, height: u16) -> Option<Picture> {
        let (left, top) = (usize::from(width).checked_sub(2)?, usize::from(height) - 1);
        (height > 2).then(|| Picture { rows: vec![SPOT; 2], left, top })
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, square: Rect, style: Style) {
        for place in square.positions() {
            let character = self.character(place.x - square.x, place.y - square.y);
            buffer[place].set_char(character).set_style(style);
        }
    }

    /// The character in this column and row of the square.
    fn character(&self, column: u16, row: u16) -> char {
        let is_set = |dot: &usize| {
            let x = (usize::from(column) * 2 + dot % 2).checked_sub(self.left);
            let y = (usize::from(row) * 2 + dot / 2).checked_sub(self.top);
            x.zip(y).and_then(|(x, y)| self.rows.get(y)?.get(x)) == Some(&b'#')
        };
        QUADRANTS[(0..4).filter(is_set).map(|dot| 1 << dot).sum::<usize>()]
    }
}
