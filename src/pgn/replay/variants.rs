//! Games that only the general position can hold: those of the variants, and diagrams.

use std::ops::ControlFlow;

use super::{
    position::{GamePosition, Replay},
    sink::Sink,
    start::{Start, names_no_position},
    walk::walk,
};
use crate::{
    Board, CastlingSide, CastlingStyle, Color, FenError, IllegalMove, Role, San, SetupError,
    Square,
    pgn::{Error, ErrorKind, Flow, GameResult, RawGame, Tags, Variant, Visitor},
    text::{ShortText, excerpt},
    variant::{PlacementFault, Rules, VariantMove, VariantPosition, VariantSan},
};

impl RawGame<'_> {
    /// The rules that the `Variant` tag names. Chess960 is standard chess.
    ///
    /// # Errors
    /// The tag names a variant that the crate lacks, such as Bughouse.
    pub fn rules(&self) -> Result<Rules, Error> {
        let Some(name) = self.tag("Variant") else { return Ok(Rules::Standard) };
        name.parse()
            .map_err(|_| self.tag_error("Variant", ErrorKind::UnsupportedVariant(excerpt(&name))))
    }

    /// Whether the game needs a [`VariantPosition`]: it is of a known variant, or is a
    /// [diagram](RawGame::is_diagram). Whatever must give a [`Position`](crate::Position) then fails.
    ///
    /// ```
    /// use tabiya::pgn::Reader;
    ///
    /// let mut reader = Reader::new("[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. @e4".as_bytes());
    /// let game = reader.next_game()?.unwrap();
    /// assert!(game.is_variant() && game.end().is_err());
    /// assert!(game.variant_end()?.0.to_string().contains("[p] b"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn is_variant(&self) -> bool {
        self.known_rules().is_some_and(|rules| rules != Rules::Standard || self.lacks_king())
    }

    /// Whether this is a lesson's diagram: a game of standard chess whose `FEN` lacks a king.
    #[must_use]
    pub fn is_diagram(&self) -> bool {
        self.lacks_king() && self.known_rules() == Some(Rules::Standard)
    }

    /// [`RawGame::rules`], without the cost of finding a fault's place.
    pub(crate) fn known_rules(&self) -> Option<Rules> {
        let name = self.tag("Variant").filter(|name| name != "Standard");
        name.map_or(Some(Rules::Standard), |name| name.parse().ok())
    }

    fn lacks_king(&self) -> bool {
        self.tag("FEN").is_some_and(|fen| {
            let ranks = fen.split_whitespace().next().unwrap_or_default();
            !(ranks.contains('K') && ranks.contains('k'))
                && VariantPosition::from_fen(&fen, Rules::Standard, None)
                    .is_ok_and(|it| Color::ALL.iter().any(|&color| it.king(color).is_none()))
        })
    }

    /// [`RawGame::start`] for a game of any rules, with any placement of pieces.
    ///
    /// # Errors
    /// A broken tag, a FEN that cannot be read, an unsupported variant, or a game beyond the limits.
    pub fn variant_start(&self) -> Result<VariantPosition, Error> {
        self.require_whole()?;
        let rules = self.rules()?;
        let stated = self.tag("Variant").and_then(|name| Variant::stated_by(&name).ok()?);
        let fen = self.tag("FEN").unwrap_or_default();
        let read = |stated| position(&fen, rules, stated);
        let start = read(stated).map_err(|it| self.tag_error("FEN", ErrorKind::Fen(it)))?;
        if stated.is_none()
            && let Ok(chess960) = read(Some(Variant::Chess960))
            && self.castles_as_chess960(&chess960.setup, &start.setup)
        {
            return Ok(chess960);
        }
        Ok(start)
    }

    /// [`RawGame::variant_start`], unless both kings stand and no `Position` could be so either.
    pub(crate) fn valid_variant_start(&self) -> Result<VariantPosition, Error> {
        let start = self.variant_start()?;
        let faults = if self.find_tag("FEN").is_some() { start.faults() } else { Vec::new() };
        let mut causes = faults.iter().filter_map(|fault| match fault {
            PlacementFault::Setup(cause) => Some(*cause),
            _ => None,
        });
        let is_diagram = causes.clone().any(|it| matches!(it, SetupError::NoKing(_)));
        match causes.next().filter(|_| !is_diagram) {
            Some(cause) => Err(self.tag_error("FEN", ErrorKind::Fen(cause.into()))),
            None => Ok(start),
        }
    }

    /// [`RawGame::replay`] for a game of any rules. A pass is [`VariantMove::Null`].
    ///
    /// # Errors
    /// The first fault. By then `visit` has seen the plies before it.
    pub fn variant_replay(
        &self,
        mut visit: impl FnMut(&VariantPosition, VariantMove),
    ) -> Result<VariantPosition, Error> {
        self.play_main_line(&mut visit as &mut dyn FnMut(&VariantPosition, VariantMove))
    }

    /// [`RawGame::end`] for a game of any rules.
    ///
    /// # Errors
    /// The first fault.
    pub fn variant_end(&self) -> Result<(VariantPosition, usize), Error> {
        self.end_in()
    }

    /// [`RawGame::visit`] for a game of any rules.
    ///
    /// # Errors
    /// The first fault that makes the game invalid. By then `visitor` has seen what is before it.
    pub fn variant_visit<V: Visitor<VariantPosition> + ?Sized>(
        &self,
        visitor: &mut V,
    ) -> Result<ControlFlow<()>, Error> {
        self.visit_in(visitor)
    }

    /// Gives the comments of a diagram without moves to a sink that could not take its position.
    pub(super) fn diagram_text<P: GamePosition>(
        &self,
        sink: &mut dyn Sink<P>,
    ) -> Option<Result<Option<GameResult>, Error>> {
        struct Text<'a, P>(&'a mut dyn Sink<P>);
        impl<P: GamePosition> Sink<VariantPosition> for Text<'_, P> {
            fn enters_variations(&self) -> bool {
                false
            }

            fn flow(&self) -> Flow {
                self.0.flow()
            }

            fn comment(&mut self, text: &[u8]) {
                self.0.comment(text);
            }
        }
        let has_moves = || self.tokens(self.movetext()).any(|(_, token)| token.is_move());
        let start = self.variant_start().ok().filter(|_| self.is_diagram() && !has_moves())?;
        sink.warning(self.tag_error("FEN", ErrorKind::Diagram));
        Some(walk(self, &start, &mut Text(sink)).map(|ending| ending.marker))
    }
}

impl Tags {
    /// The position before the first move, as the `Variant` and `FEN` tags alone give it.
    ///
    /// # Errors
    /// A FEN that cannot be read, or an unsupported variant.
    pub fn start(&self) -> Result<VariantPosition, ErrorKind> {
        let name = self.get("Variant").unwrap_or_default();
        let rules = name.parse().map_err(|_| ErrorKind::UnsupportedVariant(excerpt(name)))?;
        let stated = Variant::stated_by(name).ok().flatten();
        position(self.get("FEN").unwrap_or_default(), rules, stated).map_err(ErrorKind::Fen)
    }
}

/// The position of a `FEN` tag's value. Without a variant, the FEN alone decides how to castle.
pub(crate) fn position(
    fen: &str,
    rules: Rules,
    stated: Option<Variant>,
) -> Result<VariantPosition, FenError> {
    let style = stated.map(Variant::castling_style);
    if names_no_position(fen) {
        let castling_style = style.unwrap_or(CastlingStyle::Standard);
        return Ok(VariantPosition { castling_style, ..rules.start() });
    }
    VariantPosition::from_fen(fen, rules, style)
}

impl GamePosition for VariantPosition {
    type Ply = VariantMove;

    fn board(&self) -> &Board {
        self.board()
    }

    fn turn(&self) -> Color {
        self.turn()
    }

    fn fullmove_number(&self) -> u32 {
        self.setup.fullmove_number.max(1)
    }
}

impl Replay<VariantMove> for VariantPosition {
    const PASS: VariantMove = VariantMove::Null;

    fn start_of(game: &RawGame<'_>) -> Result<VariantPosition, Error> {
        game.variant_start()
    }

    fn to_start(self) -> Start {
        Start::General(self)
    }

    fn read_move(&self, san: San) -> Result<VariantMove, IllegalMove> {
        VariantSan::Move(san).to_move(self)
    }

    fn read_drop(&self, role: Role, to: Square) -> Result<VariantMove, IllegalMove> {
        self.find_drop(role, to)
    }

    fn can_castle(&self, side: CastlingSide) -> bool {
        self.find_castling(side).is_ok()
    }

    fn allows(&self, ply: VariantMove) -> bool {
        if ply == VariantMove::Null { !self.is_check() } else { self.is_legal(ply) }
    }

    fn after_ply(&self, ply: VariantMove) -> VariantPosition {
        self.after(ply)
    }

    fn board_san(&self, ply: VariantMove) -> Option<San> {
        if let VariantSan::Move(san) = self.san(ply) { Some(san) } else { None }
    }

    fn ply_text(&self, ply: VariantMove) -> ShortText {
        match self.san(ply) {
            VariantSan::Move(san) => san.word(),
            other => ShortText::default().after_all(&other.to_string()),
        }
    }
}
