//! A board as lines of text.

use std::fmt;

use crate::{Board, Color, File, Material, Piece, Rank, Square};

/// A board as nine lines of text, with no line end after the last.
///
/// ```
/// use tabiya::{Position, diagram::TextDiagram};
///
/// let text = TextDiagram::new(Position::default().board()).to_string();
/// assert!(text.starts_with("   a b c d e f g h\n8  r n b q k b n r\n"));
/// assert!(text.ends_with("\n1  R N B Q K B N R"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TextDiagram {
    board: Board,
    pockets: Option<Material>,
    flipped: bool,
    top_down: bool,
    unicode: bool,
}

impl TextDiagram {
    /// White in capitals at the bottom, and `.` for an empty square.
    pub fn new(board: &Board) -> TextDiagram {
        TextDiagram {
            board: *board,
            pockets: None,
            flipped: false,
            top_down: false,
            unicode: false,
        }
    }

    /// Turns the board by half a circle, as the opponent sees it.
    pub fn flipped(self, flipped: bool) -> TextDiagram {
        TextDiagram { flipped, ..self }
    }

    /// Puts rank 1 at the top, with the files still from `a` to `h`, and White in lower case.
    pub fn top_down(self, top_down: bool) -> TextDiagram {
        TextDiagram { top_down, ..self }
    }

    /// Shows chess symbols such as `♘` in place of letters.
    pub fn unicode(self, unicode: bool) -> TextDiagram {
        TextDiagram { unicode, ..self }
    }

    /// Adds a line at either end, with the pieces that this side may drop: `[Q P P]`.
    pub fn pockets(self, pockets: Option<Material>) -> TextDiagram {
        TextDiagram { pockets, ..self }
    }

    fn pocket(&self, color: Color) -> Option<String> {
        let symbols = self.pockets?.each(color).map(|piece| self.symbol(piece).to_string());
        Some(format!("   [{}]", symbols.collect::<Vec<_>>().join(" ")))
    }

    fn symbol(&self, piece: Piece) -> char {
        if self.unicode {
            piece.symbol()
        } else if self.top_down {
            Piece::new(!piece.color, piece.role).char()
        } else {
            piece.char()
        }
    }
}

impl fmt::Display for TextDiagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut files, mut ranks) = (File::ALL, Rank::ALL);
        if self.flipped {
            files.reverse();
        }
        if self.flipped == self.top_down {
            ranks.reverse();
        }
        let top = if ranks[0] == Rank::First { Color::White } else { Color::Black };
        if let Some(pocket) = self.pocket(top) {
            writeln!(f, "{pocket}")?;
        }
        f.write_str("  ")?;
        for file in files {
            write!(f, " {file}")?;
        }
        for rank in ranks {
            write!(f, "\n{rank} ")?;
            for file in files {
                let piece = self.board.piece_at(Square::new(file, rank));
                write!(f, " {}", piece.map_or('.', |piece| self.symbol(piece)))?;
            }
        }
        self.pocket(!top).map_or(Ok(()), |pocket| write!(f, "\n{pocket}"))
    }
}
