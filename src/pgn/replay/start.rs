//! The starting position that a game's `Variant` and `FEN` tags describe.

use std::sync::LazyLock;

use super::numbering::counted_tokens;
use crate::{
    CastlingSide, CastlingStyle, Color, FenError, Position, San, SanMove,
    pgn::{Error, ErrorKind, RawGame, Tags, Variant, syntax::token::Token},
    text::excerpt,
};

pub(crate) static STANDARD: LazyLock<Position> = LazyLock::new(Position::default);

/// The position of a `FEN` tag's value. Without a variant, the FEN alone decides how to castle.
pub(crate) fn position(fen: &str, variant: Option<Variant>) -> Result<Position, FenError> {
    match variant {
        _ if Tags::is_unknown(fen) || fen.trim() == "-" => Ok(*STANDARD),
        Some(Variant::Chess960) => Position::from_fen(fen, CastlingStyle::Chess960),
        Some(Variant::Standard) => Position::from_fen(fen, CastlingStyle::Standard),
        None => fen.parse(),
    }
}

impl RawGame<'_> {
    /// The position before the first move.
    ///
    /// # Errors
    /// A broken tag, a wrong FEN, an unsupported variant, or a game beyond the limits.
    pub fn start(&self) -> Result<Position, Error> {
        if let Some((at, kind)) = &self.frame.fault {
            return Err(self.error(*at, None, kind.clone()));
        }
        let unsupported =
            |name: &str| self.tag_error("Variant", ErrorKind::UnsupportedVariant(excerpt(name)));
        let variant = match self.tag("Variant") {
            Some(name) => Variant::stated_by(&name).map_err(|_| unsupported(&name))?,
            None => None,
        };
        let Some(fen) = self.tag("FEN") else { return Ok(*STANDARD) };
        let start =
            position(&fen, variant).map_err(|it| self.tag_error("FEN", ErrorKind::Fen(it)))?;
        if variant.is_none()
            && let Ok(chess960) = position(&fen, Some(Variant::Chess960))
            && chess960 != start
            && self.castles_as_chess960(&chess960, &start)
        {
            return Ok(chess960);
        }
        Ok(start)
    }

    /// [`RawGame::start`], or `None` for a diagram.
    pub(crate) fn start_unless_diagram(&self) -> Result<Option<Position>, Error> {
        self.start()
            .map(Some)
            .or_else(|error| if self.is_diagram() { Ok(None) } else { Err(error) })
    }

    /// Whether a move uses a castling right that `chess960` has and `standard` lacks.
    fn castles_as_chess960(&self, chess960: &Position, standard: &Position) -> bool {
        counted_tokens(self, chess960).any(|(_, token, ply)| {
            let Token::Move(San { body, .. }) = token else { return false };
            let color = Color::ALL[(ply % 2) as usize];
            CastlingSide::ALL.into_iter().any(|side| {
                let rook = chess960.castling_rook(color, side);
                let castles = match body {
                    SanMove::Castle(written) => written == side,
                    SanMove::Normal { file, rank, to, .. } => {
                        let king = chess960.king(color);
                        (file, rank, Some(to)) == (Some(king.file()), Some(king.rank()), rook)
                    }
                };
                castles && rook != standard.castling_rook(color, side)
            })
        })
    }
}
