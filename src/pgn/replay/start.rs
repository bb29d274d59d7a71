//! The starting position that a game's `Variant` and `FEN` tags describe.

use std::sync::LazyLock;

use crate::{CastlingStyle, Position, pgn::ErrorKind, text::excerpt};

pub(crate) static STANDARD: LazyLock<Position> = LazyLock::new(Position::default);

/// Whether the variant is Chess960, as opposed to standard chess.
pub(crate) fn is_chess960(variant: &str) -> Result<bool, ErrorKind> {
    let letters: String = variant.chars().filter(|it| it.is_alphanumeric()).collect();
    match letters.to_lowercase().replace("chess", "").replace("schach", "").as_str() {
        "" | "standard" | "normal" | "classic" | "classical" | "orthodox" | "regular" | "none"
        | "fromposition" | "setup" | "setupposition" | "customposition" | "odds" | "thematic"
        | "blitz" | "rapid" | "bullet" | "lightning" | "untimed" => Ok(false),
        "960"
        | "9lx"
        | "frc"
        | "dfrc"
        | "fr"
        | "wildfr"
        | "fischer"
        | "fischerandom"
        | "fischerrandom"
        | "fisherrandom"
        | "fisherandom"
        | "fischerrandom960"
        | "960fischerrandom"
        | "doublefischerrandom"
        | "double960"
        | "freestyle"
        | "fischersrandom" => Ok(true),
        _ => Err(ErrorKind::UnsupportedVariant(excerpt(variant))),
    }
}

pub(crate) fn position(fen: &str, is_chess960: bool) -> Result<Position, ErrorKind> {
    match fen.trim() {
        "" | "?" | "-" => Ok(*STANDARD),
        fen if is_chess960 => Position::from_fen(fen, CastlingStyle::Chess960),
        fen => fen.parse(),
    }
    .map_err(ErrorKind::Fen)
}
