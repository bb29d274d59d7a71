//! The starting position that a game's `Variant` and `FEN` tags describe.

use std::sync::LazyLock;

use super::{numbering::counted_tokens, sink::Sink, walk::walk};
use crate::{
    CastlingSide, Color, FenError, Position, Role, San, SanMove, Setup,
    pgn::{Error, ErrorKind, RawGame, Tags, Variant, syntax::token::Token},
    text::excerpt,
};

pub(crate) static STANDARD: LazyLock<Position> = LazyLock::new(Position::default);

#[cfg(feature = "variants")]
pub(crate) type General = crate::variant::VariantPosition;
#[cfg(not(feature = "variants"))]
pub(crate) type General = Position;

/// Where a game starts, in the faster kind of position that can hold it.
pub(crate) enum Start {
    Standard(Position),
    #[cfg(feature = "variants")]
    General(General),
}

impl Start {
    /// Walks `game` from here, and returns the number of plies in its main line.
    pub(crate) fn walk(
        &self,
        game: &RawGame<'_>,
        sink: &mut (impl Sink<Position> + Sink<General>),
    ) -> Result<usize, Error> {
        Ok(match self {
            Start::Standard(start) => walk(game, start, sink)?.plies,
            #[cfg(feature = "variants")]
            Start::General(start) => walk(game, start, sink)?.plies,
        })
    }
}

/// Whether a `FEN` tag's value only stands in for the usual start.
pub(super) fn names_no_position(fen: &str) -> bool {
    Tags::is_unknown(fen) || fen.trim() == "-"
}

/// The position of a `FEN` tag's value. Without a variant, the FEN alone decides how to castle.
pub(crate) fn position(fen: &str, variant: Option<Variant>) -> Result<Position, FenError> {
    match variant {
        _ if names_no_position(fen) => Ok(*STANDARD),
        Some(variant) => Position::from_fen(fen, variant.castling_style()),
        None => fen.parse(),
    }
}

impl RawGame<'_> {
    /// The position before the first move, in standard chess or Chess960.
    ///
    /// # Errors
    /// A broken tag, a wrong FEN, other rules, or a game beyond the limits.
    pub fn start(&self) -> Result<Position, Error> {
        self.require_whole()?;
        self.standard_start().map_err(|(tag, kind)| self.tag_error(tag, kind))
    }

    /// The one place where the reading of a game branches on its rules.
    pub(crate) fn any_start(&self) -> Result<Start, Error> {
        self.require_whole()?;
        match self.standard_start() {
            Ok(start) => Ok(Start::Standard(start)),
            #[cfg(feature = "variants")]
            Err(_) if self.is_variant() => self.valid_variant_start().map(Start::General),
            Err((tag, kind)) => Err(self.tag_error(tag, kind)),
        }
    }

    /// Fails if a tag is broken, or the game was only read in part.
    #[inline]
    pub(crate) fn require_whole(&self) -> Result<(), Error> {
        match &self.frame.fault {
            Some((at, kind)) => Err(self.error(*at, None, kind.clone())),
            None => Ok(()),
        }
    }

    /// The error names the tag that is at fault.
    #[inline(always)]
    fn standard_start(&self) -> Result<Position, (&'static str, ErrorKind)> {
        let variant = match self.tag("Variant") {
            Some(name) => Variant::stated_by(&name)
                .map_err(|_| ("Variant", ErrorKind::UnsupportedVariant(excerpt(&name))))?,
            None => None,
        };
        let Some(fen) = self.tag("FEN") else { return Ok(*STANDARD) };
        let start = position(&fen, variant).map_err(|it| ("FEN", ErrorKind::Fen(it)))?;
        if variant.is_none()
            && let Ok(chess960) = position(&fen, Some(Variant::Chess960))
            && self.castles_as_chess960(&chess960.into(), &start.into())
        {
            return Ok(chess960);
        }
        Ok(start)
    }

    /// Whether a move uses a castling right that `chess960` has and `standard` lacks.
    pub(super) fn castles_as_chess960(&self, chess960: &Setup, standard: &Setup) -> bool {
        let rooks = chess960.castling_rooks & !standard.castling_rooks;
        let castles = |(_, token, ply): (_, Token<'_>, u64)| {
            let Token::Move(San { body, .. }) = token else { return false };
            let color = Color::ALL[(ply % 2) as usize];
            let kings = chess960.board.pieces(color, Role::King) & color.back_rank();
            let Some(king) = kings.last() else { return false };
            (rooks & color.back_rank()).into_iter().any(|rook| match body {
                SanMove::Castle(side) => side == CastlingSide::of_rook(king, rook),
                SanMove::Normal { file, rank, to, .. } => {
                    (file, rank, to) == (Some(king.file()), Some(king.rank()), rook)
                }
            })
        };
        rooks.any() && counted_tokens(self, chess960.turn.index() as u64 + 2).any(castles)
    }
}
