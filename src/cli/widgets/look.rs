//! Colour, the style of the pieces, and their letters in moves.

use std::env;

use ratatui::style::{Color as Ink, Style};
use tabiya::{Color, Language, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Pieces {
    /// Made of block characters, as large as the window allows
    #[default]
    Pictures,
    /// The font's chess symbols
    Symbols,
    /// Capitals for White and lower case for Black
    Letters,
}

// Not a doc comment, which clap would take for the description of the whole command.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct LookFlags {
    /// How the full screen draws pieces
    #[arg(long, value_name = "STYLE", default_value = "pictures", help_heading = "Display")]
    pieces: Pieces,
}

impl LookFlags {
    /// The look that these flags and `NO_COLOR` ask for.
    pub(crate) fn look(self, language: Language) -> Look {
        let has_color = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Look { pieces: self.pieces, has_color, language }
    }
}

/// How a program looks. Without colour, pieces are letters and highlights are marks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    pub(super) pieces: Pieces,
    pub(super) has_color: bool,
    /// That of the moves that are typed and shown.
    pub(crate) language: Language,
}

impl Look {
    /// Text in this colour, if there is colour.
    pub(crate) fn ink(self, ink: Ink) -> Style {
        if self.has_color { Style::new().fg(ink) } else { Style::new() }
    }

    /// A piece as one character. The solid symbols serve both sides: the outlined ones are thin,
    /// and look the darker of the two on a dark background.
    pub(crate) fn symbol(self, piece: Piece) -> char {
        let solid = Piece::new(Color::Black, piece.role);
        if self.pieces == Pieces::Letters || !self.has_color {
            piece.char()
        } else {
            solid.symbol()
        }
    }
}
